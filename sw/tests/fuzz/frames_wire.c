#include "frames_wire.h"

#include "common/bytes.h"
#include "service_platform.h"

enum {
    START = 0xC5,
    END = 0xDA,
    LONGEST_FRAME = FRAME_HEADER_BYTES + WIRE_LONGEST_PAYLOAD + FRAME_CHECK_BYTES,
    LONGEST_PACKED = 2 * LONGEST_FRAME
};

static uint8_t queued[LONGEST_PACKED];
static size_t queued_count;
static size_t taken_count;
static uint8_t heard[LONGEST_PACKED];
static size_t heard_count;
static uint64_t cycles;

static uint32_t crc_of(const uint8_t *data, size_t length)
{
    uint32_t crc = UINT32_MAX;
    for (size_t i = 0; i < length; i++) {
        crc ^= data[i];
        for (int bit = 0; bit < 8; bit++) {
            crc = crc >> 1 ^ (crc & 1) * 0xEDB88320U;
        }
    }
    return ~crc;
}

void wire_reset(void)
{
    queued_count = taken_count = heard_count = 0;
    cycles = 0;
}

void wire_queue_frame(frame_header header, byte_string payload)
{
    uint8_t frame[LONGEST_FRAME];
    const size_t checked = sizeof header + payload.length;
    memcpy(frame, &header, sizeof header);
    copy_bytes(frame + sizeof header, payload.data, payload.length);
    store_le32(frame + checked, crc_of(frame, checked));
    memset(queued, 0, sizeof queued);
    queued[0] = START;
    for (size_t i = 0; i < checked + FRAME_CHECK_BYTES; i++) {
        const size_t group = 1 + i / 7 * 8;
        queued[group] |= (uint8_t)(frame[i] >> 7 << i % 7);
        queued[group + 1 + i % 7] = frame[i] & 0x7F;
        queued_count = group + 2 + i % 7;
    }
    queued[queued_count++] = END;
}

void wire_queue_noise(size_t length)
{
    queued_count = length;
    script_read(queued, length);
}

void wire_damage(void)
{
    script_edit((byte_string){queued, queued_count});
}

uint8_t platform_get_byte(void)
{
    while (taken_count == queued_count) {
        queued_count = taken_count = 0;
        require(heard_count == 0, "the device ends a frame before it listens");
        host_speaks();
    }
    return queued[taken_count++];
}

static void unpack_heard(void)
{
    uint8_t frame[LONGEST_PACKED];
    size_t count = 0;
    for (size_t i = 0; i < heard_count - 1; i++) {
        if (i % 8 != 0) {
            frame[count++] = (uint8_t)(heard[1 + i] | heard[1 + i / 8 * 8] >> (i % 8 - 1) << 7);
        }
    }
    frame_header header;
    require(count >= sizeof header + FRAME_CHECK_BYTES, "the device sends whole frames");
    count -= FRAME_CHECK_BYTES;
    memcpy(&header, frame, sizeof header);
    require(load_le32(frame + count) == crc_of(frame, count) && header.version == LINK_VERSION &&
                header.length == count - sizeof header && header.length <= LINK_CHUNK_BYTES,
            "the device sends sound frames");
    host_hears(header, (byte_string){frame + sizeof header, header.length});
}

void platform_put_byte(uint8_t byte)
{
    require(heard_count < sizeof heard &&
                (heard_count == 0 ? byte == START : byte < 0x80 || byte == END),
            "the device sends markers around each frame, and nowhere else");
    if (byte == END) {
        unpack_heard();
        heard_count = 0;
    } else {
        heard[heard_count++] = byte;
    }
}

/* Time passes with each look at the clock, so that signs of life come at the same points. */
uint64_t platform_cycles(void)
{
    return cycles++;
}

void platform_settle(void)
{
}

void platform_resume(void)
{
}

void platform_stack_paint(void)
{
}

uint32_t platform_stack_peak(void)
{
    return 0;
}

void platform_stack_scrub(void)
{
}
