#include "scheme/stern_prover.h"

#include "common/ct.h"

static COSET_NOINLINE void send(stern_prover *prover, const uint8_t *data, size_t bytes)
{
    if (bytes > 0 && prover->session.status == COSET_OK) {
        /* Declassified: it is what the prover publishes. */
        COSET_DECLASSIFY(data, bytes);
        if (prover->out->write(prover->out->user, data, bytes) != 0) {
            stern_fail(&prover->session, COSET_ERROR_STREAM);
        }
    }
}

static COSET_NOINLINE void send_seed(stern_prover *prover, unsigned seed)
{
    send(prover, stern_seed(&prover->session, seed),
         coset_stern_seed_bytes(&prover->session, seed));
}

static void send_commitment(stern_prover *prover)
{
    send(prover, prover->session.commitments, prover->session.digest_bytes);
}

void coset_stern_send_chain(stern_prover *prover)
{
    send(prover, prover->session.chain, prover->session.digest_bytes);
}

static stern_role role_of(bool masked)
{
    return masked ? ROLE_MASKED_PROVER : ROLE_PROVER;
}

uint32_t coset_stern_prover_bytes(const coset_scheme *scheme, unsigned rounds, bool masked)
{
    return aligned_size(sizeof(stern_prover)) +
           (uint32_t)coset_stern_vector_bytes(scheme, rounds, role_of(masked));
}

/* Hashes fresh randomness with the key and the chain, so that a weak source alone is not fatal. */
static void draw_hedged(stern_session *session, const coset_source *random, const stern_key *key,
                        stern_tag tag, uint8_t *out, size_t bytes)
{
    copy_bytes(session->scratch, key->seed, COSET_SEED_BYTES);
    stern_fail(session, coset_draw_seed(random, session->scratch + COSET_SEED_BYTES));
    coset_stern_hash(session, tag, out, bytes, session->scratch, 2 * COSET_SEED_BYTES,
                     session->chain, session->digest_bytes);
}

void coset_stern_prover_begin(stern_prover *prover, const coset_context *context,
                              const coset_key *key, unsigned rounds, bool masked,
                              const uint8_t *message_digest, const coset_sink *out)
{
    const stern_key *body = coset_key_body(key);
    stern_session *session = &prover->session;
    coset_stern_begin(session, context, key->scheme, rounds, role_of(masked),
                      (uint8_t *)prover + aligned_size(sizeof *prover));
    prover->out = out;
    /* No step writes to a, nor to an e or m that is not masked. */
    session->circulant = (uint8_t *)body->vectors;
    uint8_t *message = session->circulant + coset_factor_bytes(session->set.k);
    uint8_t *error = session->circulant + stern_key_error_at(session->set.k);
    uint8_t *salt = session->header_and_salt + STERN_HEADER_BYTES;
    coset_stern_bind(session, body->vectors + stern_key_digest_at(session->set.k), message_digest);

    draw_hedged(session, &context->random, body, TAG_HEDGE, session->scratch,
                (size_t)session->digest_bytes + session->salt_bytes);
    copy_bytes(session->master_seed, session->scratch, session->digest_bytes);
    copy_bytes(salt, session->scratch + session->digest_bytes, session->salt_bytes);
    if (masked) {
        draw_hedged(session, &context->random, body, TAG_MASK_SEED, session->mask_seed,
                    session->digest_bytes);
        coset_stern_split(session, SHARED_MESSAGE, message);
        coset_stern_split(session, SHARED_ERROR, error);
    } else {
        session->shares->message = message;
        session->shares->error = error;
    }
    send(prover, salt, session->salt_bytes);
}

/* Draws the round's seeds and permutation. Then for AGS the shared half is u, and `opened` is v.
 * For Stern, `opened` is the vector of rho. */
static void draw_round(stern_prover *prover, unsigned round)
{
    stern_session *session = &prover->session;
    const size_t seed_bytes = session->set.seed_bytes;
    const size_t u_bytes = session->set.is_ags ? session->short_bytes : 0;
    session->index = (uint16_t)round;
    coset_stern_hash(session, TAG_ROUND, session->scratch, STERN_COMMITMENTS * seed_bytes + u_bytes,
                     session->master_seed, session->digest_bytes, NULL, 0);
    copy_bytes(session->seeds, session->scratch, STERN_COMMITMENTS * seed_bytes);
    if (session->set.is_ags) {
        coset_stern_split(session, SHARED_HALF, session->scratch + STERN_COMMITMENTS * seed_bytes);
        coset_stern_draw_blinding(session);
    } else {
        coset_stern_draw_vector(session, RHO);
    }
    coset_stern_draw_permutation(session);
}

static COSET_NOINLINE void add_error(stern_session *session)
{
    coset_stern_refresh(session, SHARED_ERROR);
    coset_stern_run_step(session, STEP_ADD_ERROR);
}

/* Adds f, the permuted error, to `opened`. */
static void add_f(stern_session *session)
{
    coset_stern_run_step(session, STEP_CLEAR_WORD);
    add_error(session);
    coset_stern_add_permuted(session);
}

static void send_f(stern_prover *prover)
{
    stern_session *session = &prover->session;
    zero_bytes(session->opened, session->long_bytes);
    add_f(session);
    /* Declassified: this branch publishes f. */
    COSET_DECLASSIFY(session->opened, session->long_bytes);
    send(prover, session->scratch,
         coset_huffman_encode(session->scratch, session->opened, 2 * (size_t)session->set.k));
}

static void send_shared(stern_prover *prover, stern_vector vector, size_t bytes)
{
    zero_bytes(prover->session.opened, prover->session.long_bytes);
    coset_stern_join(&prover->session, vector, prover->session.opened);
    send(prover, prover->session.opened, bytes);
}

static COSET_NOINLINE void absorb_commitment(stern_prover *prover, unsigned which)
{
    coset_stern_commit(&prover->session, which, prover->session.commitments);
    coset_shake_absorb(&prover->sponge, prover->session.commitments, prover->session.digest_bytes);
}

void coset_stern_commit_first(stern_prover *prover, unsigned first, unsigned end)
{
    stern_session *session = &prover->session;
    coset_stern_begin_group(session, &prover->sponge, TAG_FIRST_HASH, first);
    for (unsigned round = first; round < end && session->status == COSET_OK; round++) {
        draw_round(prover, round);
        if (session->set.is_ags) {
            absorb_commitment(prover, 0);
            coset_stern_run_step(session, STEP_ENCODE);
            coset_stern_add_permuted(session);
            absorb_commitment(prover, 1);
        } else {
            coset_stern_find_y(session);
            coset_stern_run_step(session, STEP_SYNDROME);
            coset_stern_find_t(session);
            absorb_commitment(prover, 0);
            absorb_commitment(prover, 1);
            add_f(session);
            absorb_commitment(prover, 2);
        }
    }
    coset_shake_squeeze(&prover->sponge, session->chain, session->digest_bytes);
}

void coset_stern_commit_second(stern_prover *prover, unsigned first, unsigned end)
{
    stern_session *session = &prover->session;
    coset_stern_begin_group(session, &prover->sponge, TAG_SECOND_HASH, first);
    for (unsigned round = first; round < end && session->status == COSET_OK; round++) {
        draw_round(prover, round);
        coset_stern_run_step(session, STEP_ENCODE);
        add_error(session);
        coset_stern_add_permuted(session);
        absorb_commitment(prover, 2);
    }
    coset_shake_squeeze(&prover->sponge, session->chain, session->digest_bytes);
}

static void answer_ags(stern_prover *prover, unsigned branch)
{
    stern_session *session = &prover->session;
    coset_stern_run_step(session, STEP_ENCODE);
    coset_stern_add_permuted(session);
    coset_stern_commit(session, 1 - branch, prover->session.commitments);
    send_commitment(prover);
    if (branch == 0) {
        send_seed(prover, THETA);
        coset_stern_refresh(session, SHARED_MESSAGE);
        coset_stern_run_step(session, STEP_ADD_MESSAGE);
        send_shared(prover, SHARED_HALF, session->short_bytes);
    } else {
        send_seed(prover, RHO);
        send(prover, session->opened, session->long_bytes);
        send_f(prover);
    }
}

/* A repaired set sends rho for the vector that it gives. */
static void send_rho_or_opened(stern_prover *prover)
{
    if (prover->session.set.is_repaired) {
        send_seed(prover, RHO);
    } else {
        send(prover, prover->session.opened, prover->session.long_bytes);
    }
}

static void answer_stern(stern_prover *prover, unsigned branch)
{
    stern_session *session = &prover->session;
    const bool is_repaired = session->set.is_repaired;
    if (branch != 0 || !is_repaired) {
        coset_stern_find_y(session);
    }
    if (branch == 2) {
        coset_stern_run_step(session, STEP_SYNDROME);
    }
    coset_stern_find_t(session);
    if (branch == 0) {
        add_f(session);
    }
    coset_stern_commit(session, 2 - branch, prover->session.commitments);
    send_commitment(prover);

    if (branch == 2) {
        send_seed(prover, TAU);
        send_rho_or_opened(prover);
        send_f(prover);
        return;
    }
    send_seed(prover, THETA);
    if (!is_repaired) {
        coset_stern_draw_vector(session, RHO); /* t has taken the place of y */
    }
    if (branch == 0) {
        send_rho_or_opened(prover);
        return;
    }
    if (!is_repaired) {
        coset_stern_find_y(session);
    }
    send_seed(prover, TAU);
    add_error(session);
    send_shared(prover, SHARED_WORD, session->long_bytes);
}

void coset_stern_answer(stern_prover *prover, unsigned first, unsigned end)
{
    stern_session *session = &prover->session;
    for (unsigned round = first; round < end && session->status == COSET_OK; round++) {
        const unsigned branch = *coset_stern_challenges(session, TAG_BRANCHES, round);
        draw_round(prover, round);
        if (session->set.is_ags) {
            answer_ags(prover, branch);
        } else {
            answer_stern(prover, branch);
        }
    }
}
