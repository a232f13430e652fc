#include "code/huffman.h"

#include "common/bytes.h"

typedef struct {
    uint8_t block;
    uint8_t weight;
    uint8_t length;
    uint16_t code; /* its highest bit goes first */
} entry;

/* Shortest first, so that a search ends early. Every string of bits begins with one of them. */
static const entry table[16] = {
    {0x0, 0, 1, 0x000}, {0x1, 1, 3, 0x004}, {0x2, 1, 3, 0x005},  {0x4, 1, 3, 0x006},
    {0x8, 1, 4, 0x00E}, {0x3, 2, 6, 0x03C}, {0x5, 2, 7, 0x07A},  {0x6, 2, 7, 0x07B},
    {0x9, 2, 7, 0x07C}, {0xA, 2, 7, 0x07D}, {0xC, 2, 7, 0x07E},  {0x7, 3, 9, 0x1FC},
    {0xB, 3, 9, 0x1FD}, {0xD, 3, 9, 0x1FE}, {0xE, 3, 10, 0x3FE}, {0xF, 4, 10, 0x3FF},
};

size_t coset_huffman_encode(uint8_t *code, const uint8_t *word, size_t bits)
{
    size_t bytes = 0;
    uint8_t place = 0;
    for (size_t i = 0; i < (bits + 3) / 4; i++) {
        const uint8_t block = i % 2 == 0 ? word[i / 2] & 0xF : word[i / 2] >> 4;
        const entry *found = table;
        while (found->block != block) {
            found++;
        }
        for (unsigned bit = 1U << (found->length - 1); bit != 0; bit >>= 1) {
            if (place == 0) {
                code[bytes++] = 0;
                place = 1;
            }
            if (found->code & bit) {
                code[bytes - 1] |= place;
            }
            place = (uint8_t)(place << 1);
        }
    }
    return bytes;
}

typedef struct {
    const coset_source *source;
    uint8_t buffer[16];
    uint8_t next;
    uint8_t filled;
    uint8_t place; /* in buffer[next] */
} bit_reader;

/* Gives the next bit, or -1. The code is known to have at least `ahead` more. */
static int read_bit(bit_reader *reader, size_t ahead)
{
    if (reader->next == reader->filled) {
        reader->next = 0;
        reader->filled = (uint8_t)min_size(bytes_for_bits(ahead), sizeof reader->buffer);
        if (reader->source->read(reader->source->user, reader->buffer, reader->filled) != 0) {
            return -1;
        }
    }
    const int bit = (reader->buffer[reader->next] & reader->place) != 0;
    reader->place = (uint8_t)(reader->place << 1);
    if (reader->place == 0) {
        reader->place = 1;
        reader->next++;
    }
    return bit;
}

static const entry *read_entry(bit_reader *reader, size_t blocks_left)
{
    unsigned code = 0;
    unsigned length = 0;
    for (const entry *candidate = table;; candidate++) {
        for (; length < candidate->length; length++) {
            const int bit = read_bit(reader, blocks_left);
            if (bit < 0) {
                return NULL;
            }
            code = code << 1 | (unsigned)bit;
        }
        if (candidate->code == code) {
            return candidate;
        }
    }
}

bool coset_huffman_decode(uint8_t *word, size_t bits, size_t weight, const coset_source *code)
{
    bit_reader reader = {.source = code, .place = 1};
    const size_t blocks = (bits + 3) / 4;
    size_t ones = 0;
    for (size_t i = 0; i < blocks; i++) {
        const entry *found = read_entry(&reader, blocks - i);
        if (found == NULL || found->block >> min_size(bits - 4 * i, 4) != 0) {
            return false;
        }
        word[i / 2] = i % 2 == 0 ? found->block : (uint8_t)(word[i / 2] | found->block << 4);
        ones += found->weight;
    }
    return ones == weight && (reader.place == 1 || reader.buffer[reader.next] < reader.place);
}
