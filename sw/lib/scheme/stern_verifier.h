/* The verifier's moves. A failure is left in the session's status. */
#ifndef COSET_STERN_VERIFIER_H
#define COSET_STERN_VERIFIER_H

#include "scheme/stern_round.h"

/* The session's vectors follow it. */
typedef struct {
    stern_session session;
    const coset_source *in;
    coset_shake sponges[2];
} stern_verifier;

uint32_t coset_stern_verifier_bytes(const coset_scheme *scheme, unsigned rounds);

/* Reads the public key. With no message, it is for identification. */
void coset_stern_verifier_begin(stern_verifier *verifier, const coset_context *context,
                                const coset_scheme *scheme, unsigned rounds,
                                coset_input *public_key, const uint8_t *message_digest);

void coset_stern_receive(stern_verifier *verifier, uint8_t *out, size_t bytes);
void coset_stern_receive_salt(stern_verifier *verifier);

/* Reads the answers of the rounds from `first` up to `end`, and moves the chain on over their
 * commitments. `first_hash` is what an AGS prover claimed for them. The caller checks the chain. */
void coset_stern_check_group(stern_verifier *verifier, unsigned first, unsigned end,
                             const uint8_t *first_hash);

void coset_stern_check_chain(stern_verifier *verifier, const uint8_t *claimed);

#endif
