/* The service over a byte stream that may lose, repeat or damage bytes.
 *
 * A firmware defines the functions of service_platform.h, compiles every C file of this folder
 * (not of native/) with sw/lib and sw/lib/include on the include path, and runs:
 *
 *     static service_state service;
 *     static link_state link;
 *
 *     service_start(&service, &config);
 *     for (;;)
 *         link_serve(&link, &service);
 *
 * The two sides take turns, so the device never has to receive while it computes. */
#ifndef SERIAL_LINK_H
#define SERIAL_LINK_H

#include "frame.h"
#include "service.h"

/* Starts out zero. The members are private. */
typedef struct {
    link_frame received;
    link_frame sent;       /* kept until it is answered, in case it must be repeated */
    uint32_t exchange;     /* the host's name for the request in hand; 0 before the first */
    uint32_t sequence;     /* of the last frame accepted from the host */
    uint32_t input_offset; /* input bytes handed to the service so far */
    uint16_t unread;       /* input bytes at the end of `received` that it has yet to take */
    uint16_t unsent;       /* output bytes gathered in `sent` */
    bool abandoned;        /* the host cancelled, or began another request */
    bool request_waiting;  /* `received` holds that other request */
} link_state;

/* Waits for one request, runs it and sends its reply. */
void link_serve(link_state *link, service_state *service);

#endif
