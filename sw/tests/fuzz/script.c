/* libFuzzer's entry points, and the script. Two variables steer a run, and no input's meaning:
 *
 *     COSET_FUZZ_SCHEMES   the ids that mutations may choose, with spaces between
 *     COSET_FUZZ_SECONDS   the processor time after which to stop */
#include "script.h"

#include <signal.h>
#include <time.h>

#include "common/bytes.h"

enum {
    MOST_STRINGS = 4096,
    MOST_EDITS = 16,
    LONGEST_LITERAL = 16
};

int LLVMFuzzerInitialize(int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t most);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed);

static const uint8_t *script;
static size_t script_left;
static void *blocks[MOST_STRINGS];
static size_t block_count;
static uint8_t ids[UINT8_MAX];
static size_t id_count;
static clock_t deadline;

bool script_has_more(void)
{
    return script_left > 0;
}

uint8_t script_byte(void)
{
    if (script_left == 0) {
        return 0;
    }
    script_left--;
    return *script++;
}

uint32_t script_number(size_t bytes)
{
    uint32_t number = 0;
    for (size_t i = 0; i < bytes; i++) {
        number |= (uint32_t)script_byte() << 8 * i;
    }
    return number;
}

void script_read(uint8_t *out, size_t length)
{
    for (size_t i = 0; i < length; i++) {
        out[i] = script_byte();
    }
}

/* The noise differs from one string to the next, so two calls that read it will disagree. */
static byte_string new_string_at(size_t length, size_t offset)
{
    require(block_count < MOST_STRINGS, "the fuzzer has room for its buffers");
    uint8_t *data = allocate(length, offset);
    blocks[block_count++] = data - offset;
    memset(data, (int)(block_count * 74 + 1) & UINT8_MAX, length);
    return (byte_string){data, length};
}

byte_string new_string(size_t length)
{
    return new_string_at(length, 0);
}

size_t string_count(void)
{
    return block_count;
}

void keep_strings_since(size_t count)
{
    block_count = count;
}

bool is_same(byte_string a, byte_string b)
{
    return a.length == b.length && (a.length == 0 || memcmp(a.data, b.data, a.length) == 0);
}

bool is_clear(byte_string string)
{
    return string.length == 0 ||
           (string.data[0] == 0 && memcmp(string.data, string.data + 1, string.length - 1) == 0);
}

static void edit_once(byte_string string)
{
    const uint8_t choice = script_byte();
    const size_t distance = script_number(string.length > UINT16_MAX ? 3 : 2) % string.length;
    /* Padding bits lie at the end, which is so as easy to find as the start. */
    const size_t at = choice & 4 ? string.length - 1 - distance : distance;
    const size_t room = string.length - at;
    const size_t detail = choice >> 3;
    uint8_t *const here = string.data + at;
    if (choice % 4 == 0) {
        *here ^= (uint8_t)(1U << detail % 8);
    } else if (choice % 4 == 1) {
        script_read(here, min_size(room, 1 + detail % LONGEST_LITERAL));
    } else if (choice % 4 == 2) {
        const uint8_t fillers[] = {0, UINT8_MAX, script_byte(), 0};
        memset(here, fillers[detail % 4], min_size(room, script_number(2) << detail / 4));
    } else {
        const size_t from = script_number(2) % string.length;
        const size_t length = min_size(script_number(2), min_size(room, string.length - from));
        memmove(here, string.data + from, length);
    }
}

void script_edit(byte_string string)
{
    for (unsigned left = script_byte() % MOST_EDITS; left > 0; left--) {
        if (string.length > 0 && script_has_more()) {
            edit_once(string);
        }
    }
}

byte_string script_variant(byte_string original)
{
    const uint8_t choice = script_byte();
    size_t length = original.length;
    if (choice >> 2 == 1) {
        length = script_number(2);
    } else if (choice >> 2 == 2) {
        length += script_byte();
    } else if (choice >> 2 == 3) {
        length -= min_size(length, script_byte());
    }
    const byte_string variant = new_string_at(length, choice % 4);
    memcpy(variant.data, original.data, min_size(length, original.length));
    script_edit(variant);
    return variant;
}

int LLVMFuzzerInitialize(int *argc, char ***argv)
{
    (void)argc;
    (void)argv;
    for (char *next = getenv("COSET_FUZZ_SCHEMES"); next && *next && id_count < sizeof ids;) {
        ids[id_count++] = (uint8_t)strtoul(next, &next, 10);
    }
    const char *seconds = getenv("COSET_FUZZ_SECONDS");
    deadline = seconds ? (clock_t)strtol(seconds, NULL, 10) * CLOCKS_PER_SEC : 0;
    return 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed)
{
    size = LLVMFuzzerMutate(data, size, most);
    if (size > 0 && id_count > 0 && memchr(ids, data[0], id_count) == NULL) {
        data[0] = ids[seed % id_count];
    }
    return size;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    script = data;
    script_left = size;
    const coset_scheme *scheme = coset_scheme_by_id(script_byte());
    if (scheme != NULL) {
        fuzz_scheme(scheme);
    }
    while (block_count > 0) {
        free(blocks[--block_count]);
    }
    /* libFuzzer's own limit counts time on the wall, of which a busy machine gives it little. */
    if (deadline > 0 && clock() >= deadline) {
        (void)raise(SIGUSR1);
    }
    return 0;
}
