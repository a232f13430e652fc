/* Seven bytes travel as eight: first their top bits, then their low seven. Only the two markers
 * have the top bit set, so a receiver finds the next frame after any damage, and no payload can
 * pass for a frame. Unlike escaping, this takes the same time and room whatever the payload. */
#include "frame.h"

#include "common/bytes.h"
#include "common/ct.h"
#include "crc32.h"
#include "service_platform.h"

enum {
    MARKER_BIT = 0x80,
    START_MARKER = 0xC5,
    END_MARKER = 0xDA,
    GROUP_BYTES = 7,
    OVERHEAD_BYTES = FRAME_HEADER_BYTES + FRAME_CHECK_BYTES,
};

_Static_assert(sizeof(frame_header) == FRAME_HEADER_BYTES, "the header has no padding");
_Static_assert(LINK_CHUNK_BYTES % 4 == 0 && LINK_CHUNK_BYTES >= 128, "see frame.h");

/* Unpacks up to the next marker, and gives it. A byte too many counts as an unknown marker. */
static uint8_t unpack(uint8_t *out, size_t capacity, size_t *count)
{
    uint8_t *const first = out;
    const uint8_t *const last = out + capacity;
    unsigned top_bits = 0;
    unsigned left_in_group = 0;
    uint8_t byte;
    while (((byte = platform_get_byte()) & MARKER_BIT) == 0) {
        if (left_in_group == 0) {
            top_bits = byte;
            left_in_group = GROUP_BYTES;
        } else if (out == last) {
            byte = MARKER_BIT;
            break;
        } else {
            *out++ = (uint8_t)(byte | top_bits << 7);
            top_bits >>= 1;
            left_in_group--;
        }
    }
    *count = (size_t)(out - first);
    return byte;
}

static frame_verdict judge(const link_frame *frame, size_t count)
{
    if (count <= FRAME_CHECK_BYTES) {
        return FRAME_DAMAGED;
    }
    const size_t checked = count - FRAME_CHECK_BYTES;
    const uint32_t check = load_le32((const uint8_t *)frame + checked);
    /* Whether the wire damaged a frame says nothing about its payload. */
    if (!ct_declassify_mask(ct_equal_mask(service_crc32(frame->words, checked), check))) {
        return FRAME_DAMAGED;
    }
    if (frame->header.version != LINK_VERSION) {
        return FRAME_OTHER_VERSION;
    }
    const bool whole = count >= OVERHEAD_BYTES && frame->header.length == count - OVERHEAD_BYTES;
    return whole ? FRAME_INTACT : FRAME_DAMAGED;
}

frame_verdict frame_receive(link_frame *frame)
{
    frame_clear(frame);
    bool started = false;
    for (;;) {
        size_t count;
        const uint8_t marker = unpack((uint8_t *)frame, sizeof *frame, &count);
        const bool complete = started && marker == END_MARKER;
        const frame_verdict verdict = complete ? judge(frame, count) : FRAME_DAMAGED;
        if (verdict != FRAME_INTACT) {
            coset_wipe(frame, count);
        }
        if (marker == END_MARKER) {
            return verdict;
        }
        started = marker == START_MARKER;
    }
}

/* `words` has room for the check after its `count` bytes. */
static void seal_and_send(uint32_t *words, size_t count)
{
    uint8_t *next = (uint8_t *)words;
    store_le32(next + count, service_crc32(words, count));
    count += FRAME_CHECK_BYTES;

    platform_put_byte(START_MARKER);
    while (count > 0) {
        const size_t group = min_size(count, GROUP_BYTES);
        unsigned top_bits = 0;
        for (size_t i = group; i > 0; i--) {
            top_bits = top_bits << 1 | next[i - 1] >> 7;
        }
        platform_put_byte((uint8_t)top_bits);
        for (size_t i = 0; i < group; i++) {
            platform_put_byte(*next++ & (MARKER_BIT - 1));
        }
        count -= group;
    }
    platform_put_byte(END_MARKER);
}

void frame_send(link_frame *frame)
{
    frame->header.version = LINK_VERSION;
    seal_and_send(frame->words, FRAME_HEADER_BYTES + (size_t)frame->header.length);
}

void frame_send_notice(uint8_t type, uint32_t exchange, uint32_t sequence)
{
    union {
        frame_header header;
        uint32_t words[OVERHEAD_BYTES / 4];
    } notice = {.header = {LINK_VERSION, type, 0, exchange, sequence}};
    seal_and_send(notice.words, FRAME_HEADER_BYTES);
}

void frame_clear(link_frame *frame)
{
    coset_wipe(frame, OVERHEAD_BYTES + (size_t)frame->header.length);
}
