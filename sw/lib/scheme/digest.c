/* The digest of a message, which is what schemes sign. */
#include "common/bytes.h"
#include "common/shake.h"
#include "scheme/call.h"

int coset_digest(const coset_backend *backend, const uint8_t *message, size_t message_bytes,
                 uint8_t *digest, size_t digest_bytes)
{
    int status = message != NULL || message_bytes == 0 ? COSET_OK : COSET_ERROR_ARGUMENT;
    status = check_buffer(status, digest, digest_bytes, COSET_DIGEST_BYTES);
    if (status == COSET_OK) {
        const coset_span part = {message, message_bytes};
        or_fastest(backend, NULL)->keccak->shake256(digest, digest_bytes, &part, message_bytes > 0);
    }
    return clear_on_error(status, digest, digest_bytes);
}

int coset_digest_stream(const coset_backend *backend, const coset_source *message,
                        uint64_t message_bytes, uint8_t *digest, size_t digest_bytes)
{
    int status = can_read(message) ? COSET_OK : COSET_ERROR_ARGUMENT;
    status = check_buffer(status, digest, digest_bytes, COSET_DIGEST_BYTES);
    coset_shake shake;
    uint8_t block[COSET_SHAKE256_RATE];
    coset_shake_init(&shake, or_fastest(backend, NULL)->keccak);
    while (status == COSET_OK && message_bytes > 0) {
        const size_t step = message_bytes < sizeof block ? (size_t)message_bytes : sizeof block;
        if (message->read(message->user, block, step) != 0) {
            status = COSET_ERROR_STREAM;
            break;
        }
        coset_shake_absorb(&shake, block, step);
        message_bytes -= step;
    }
    if (status == COSET_OK) {
        coset_shake_squeeze(&shake, digest, digest_bytes);
    }
    coset_wipe(block, sizeof block);
    coset_wipe(&shake, sizeof shake);
    return clear_on_error(status, digest, digest_bytes);
}
