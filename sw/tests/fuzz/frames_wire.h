/* The host's end of the wire, written from docs/formats.md and not with the device's code. */
#ifndef FUZZ_FRAMES_WIRE_H
#define FUZZ_FRAMES_WIRE_H

#include "frame.h"
#include "script.h"

/* The host may send more than a device takes. */
#define WIRE_LONGEST_PAYLOAD (LINK_CHUNK_BYTES + 64)

/* frames.c defines these. The first is called when the device waits, and must queue some bytes. */
void host_speaks(void);
void host_hears(frame_header header, byte_string payload);

void wire_reset(void);

/* Queues a frame with the right CRC, whatever its header says. */
void wire_queue_frame(frame_header header, byte_string payload);

/* Queues bytes of the script as they are. */
void wire_queue_noise(size_t length);

/* Lets the script edit the queued bytes. */
void wire_damage(void);

#endif
