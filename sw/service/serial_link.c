/* The host numbers its frames, and the device answers each with one frame of the same number.
 * Only the host has a clock: it repeats a frame until the answer comes. */
#include "serial_link.h"

#include "common/bytes.h"

enum {
    HOST_REQUEST = 0x01,
    HOST_CONTINUE = 0x02,
    HOST_CANCEL = 0x03,

    DEVICE_REPLY = 0x41,
    DEVICE_OUTPUT = 0x42,
    DEVICE_WANTS_INPUT = 0x43,
    DEVICE_WANTS_RANDOM = 0x44,
    DEVICE_ALIVE = 0x45,

    NOTICE_DAMAGED = 0x61,
    NOTICE_UNKNOWN_EXCHANGE = 0x62,
    NOTICE_OTHER_VERSION = 0x63,
};

enum {
    WANT_BYTES = 10,
    FAILED = -1
};

/* Deals with damage and repeats until the host starts a request or, if one is `running`,
 * continues or cancels it. */
static void await_host(link_state *link, bool running)
{
    const frame_header *header = &link->received.header;
    for (;;) {
        const frame_verdict verdict = frame_receive(&link->received);
        if (verdict != FRAME_INTACT) {
            frame_send_notice(verdict == FRAME_DAMAGED ? NOTICE_DAMAGED : NOTICE_OTHER_VERSION, 0,
                              0);
            continue;
        }
        /* Answering our own frames would never end on a line that echoes. */
        if (header->type >= DEVICE_REPLY || header->exchange == 0) {
            continue;
        }
        if (header->exchange != link->exchange) {
            if (header->type == HOST_REQUEST) {
                link->request_waiting = true;
                link->abandoned = true;
                return;
            }
            frame_send_notice(NOTICE_UNKNOWN_EXCHANGE, header->exchange, header->sequence);
            continue;
        }
        const bool cancels = header->type == HOST_CANCEL;
        const bool continues =
            header->type == HOST_CONTINUE && header->sequence == link->sequence + 1;
        if (running && (cancels || continues)) {
            link->sequence = header->sequence;
            link->abandoned = cancels;
            return;
        }
        if (cancels || header->sequence == link->sequence) {
            frame_send(&link->sent);
        }
    }
}

static void answer(link_state *link, uint8_t type, size_t length)
{
    link->sent.header =
        (frame_header){LINK_VERSION, type, (uint16_t)length, link->exchange, link->sequence};
    frame_send(&link->sent);
}

/* Sends what is in `sent`, and waits for the host to go on. */
static int take_turn(link_state *link, uint8_t type, size_t length)
{
    if (link->abandoned) {
        coset_wipe(link->sent.payload, length);
        return FAILED;
    }
    answer(link, type, length);
    await_host(link, true);
    frame_clear(&link->sent);
    /* Input that was read ahead is gone. It will be asked for again, by its offset. */
    link->unread = 0;
    return link->abandoned ? FAILED : 0;
}

static int flush_output(void *user)
{
    link_state *link = user;
    const size_t length = link->unsent;
    link->unsent = 0;
    return length == 0 ? 0 : take_turn(link, DEVICE_OUTPUT, length);
}

static int write_output(void *user, const uint8_t *data, size_t length)
{
    link_state *link = user;
    while (length > 0) {
        if (link->unsent == LINK_CHUNK_BYTES && flush_output(link) != 0) {
            return FAILED;
        }
        const size_t part = min_size(length, LINK_CHUNK_BYTES - (size_t)link->unsent);
        copy_bytes(link->sent.payload + link->unsent, data, part);
        link->unsent += (uint16_t)part;
        data += part;
        length -= part;
    }
    return 0;
}

/* Gives how many bytes the host sent, which is 0 at the end of its data and on any failure. */
static size_t want(link_state *link, uint8_t type, uint32_t offset, uint32_t draw_bytes)
{
    if (flush_output(link) != 0) {
        return 0;
    }
    store_le32(link->sent.payload, offset);
    store_le32(link->sent.payload + 4, draw_bytes);
    store_le16(link->sent.payload + 8, LINK_CHUNK_BYTES);
    return take_turn(link, type, WANT_BYTES) == 0 ? link->received.header.length : 0;
}

static int read_input(void *user, uint8_t *out, size_t length)
{
    link_state *link = user;
    while (length > 0) {
        if (link->unread == 0) {
            link->unread = (uint16_t)want(link, DEVICE_WANTS_INPUT, link->input_offset, 0);
        }
        const size_t part = min_size(length, link->unread);
        if (part == 0) {
            return FAILED;
        }
        copy_bytes(out, link->received.payload + link->received.header.length - link->unread, part);
        link->unread -= (uint16_t)part;
        link->input_offset += (uint32_t)part;
        out += part;
        length -= part;
    }
    return 0;
}

static int draw_random(void *user, uint8_t *out, size_t length)
{
    link_state *link = user;
    for (size_t done = 0; done < length;) {
        const size_t part = want(link, DEVICE_WANTS_RANDOM, (uint32_t)done, (uint32_t)length);
        if (part == 0 || part > length - done) {
            return FAILED;
        }
        copy_bytes(out + done, link->received.payload, part);
        done += part;
    }
    return 0;
}

static int show_life(void *user)
{
    return flush_output(user) != 0 ? FAILED : take_turn(user, DEVICE_ALIVE, 0);
}

void link_serve(link_state *link, service_state *service)
{
    if (!link->request_waiting) {
        await_host(link, false);
    }
    frame_clear(&link->sent);
    link->exchange = link->received.header.exchange;
    link->sequence = link->received.header.sequence;
    link->input_offset = 0;
    link->unread = 0;
    link->abandoned = false;
    link->request_waiting = false;

    const service_channel channel = {
        .input = {read_input, link},
        .random = {draw_random, link},
        .output = {write_output, link},
        .flush = flush_output,
        .alive = show_life,
        .user = link,
    };
    const size_t reply_bytes =
        service_handle(service, link->received.payload, link->received.header.length, &channel,
                       link->sent.payload, LINK_CHUNK_BYTES);

    if (link->request_waiting) {
        coset_wipe(link->sent.payload, reply_bytes);
    } else {
        frame_clear(&link->received);
        answer(link, DEVICE_REPLY, reply_bytes);
    }
}
