/* The parts of a round that the prover computes and the verifier computes again. They work on
 * the round that the session's index names. */
#ifndef COSET_STERN_ROUND_H
#define COSET_STERN_ROUND_H

#include "scheme/stern_shares.h"

/* The length of THETA, RHO or TAU in commitments and answers: 0 if the set does without it. */
size_t coset_stern_seed_bytes(const stern_session *session, unsigned seed);

/* Expands theta. */
void coset_stern_draw_permutation(stern_session *session);

/* Expands a seed to `opened`. */
void coset_stern_draw_vector(stern_session *session, unsigned seed);

/* Sets `opened` to the mask v of AGS, which is zero in a set of the paper. */
void coset_stern_draw_blinding(stern_session *session);

/* Adds the permutation of the shared word to `opened`. */
void coset_stern_add_permuted(stern_session *session);

/* Stern. From the vector in `opened`, which is t in a repaired set and y in one of the paper,
 * the first sets the shared word to y. The second then leaves t in `opened`. */
void coset_stern_find_y(stern_session *session);
void coset_stern_find_t(stern_session *session);

/* Commitment 0 hashes theta and, in Stern's protocol, the shared half. The others hash `opened`. */
void coset_stern_commit(stern_session *session, unsigned which, uint8_t *commitment);

/* Hashes a public key, which may lie in two places. */
void coset_stern_digest_key(stern_session *session, uint8_t *digest, const uint8_t *circulant,
                            const uint8_t *image);

/* Starts the chain, for the signature of a message or, if that is NULL, for identification. */
void coset_stern_bind(stern_session *session, const uint8_t *key_digest,
                      const uint8_t *message_digest);

/* The bits of the public key's second part: the word x of AGS, or Stern's syndrome. */
static inline size_t stern_image_bits(const stern_session *session)
{
    return (size_t)session->set.k * (session->set.is_ags ? 2 : 1);
}

#endif
