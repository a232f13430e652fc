/* The prover's moves, each for the rounds from `first` up to `end`. A failure is left in the
 * session's status. */
#ifndef COSET_STERN_PROVER_H
#define COSET_STERN_PROVER_H

#include "scheme/stern_round.h"

/* The body of a loaded key. */
typedef struct {
    uint8_t seed[COSET_SEED_BYTES];
    uint8_t vectors[]; /* a in the room of a factor; then m, e and the public key's digest */
} stern_key;

static inline size_t stern_key_error_at(size_t k)
{
    return coset_factor_bytes(k) + bytes_for_bits(k);
}

static inline size_t stern_key_digest_at(size_t k)
{
    return stern_key_error_at(k) + bytes_for_bits(2 * k);
}

/* The session's vectors follow it. */
typedef struct {
    stern_session session;
    const coset_sink *out;
    coset_shake sponge;
} stern_prover;

uint32_t coset_stern_prover_bytes(const coset_scheme *scheme, unsigned rounds, bool masked);

/* Draws the randomness and sends the salt. With no message, it is for identification. The prover
 * points into `key`. */
void coset_stern_prover_begin(stern_prover *prover, const coset_context *context,
                              const coset_key *key, unsigned rounds, bool masked,
                              const uint8_t *message_digest, const coset_sink *out);

/* Each replaces the chain by a hash over it and commitments. Only AGS has the second. */
void coset_stern_commit_first(stern_prover *prover, unsigned first, unsigned end);
void coset_stern_commit_second(stern_prover *prover, unsigned first, unsigned end);

void coset_stern_send_chain(stern_prover *prover);
void coset_stern_answer(stern_prover *prover, unsigned first, unsigned end);

#endif
