/* The prover and the verifier of coset_identify.h, as state machines. */
#include "coset_identify.h"
#include "scheme/call.h"
#include "scheme/stern_prover.h"
#include "scheme/stern_verifier.h"

/* The numbers are unlikely to lie about in memory that was never started. */
typedef enum {
    AWAITS_NOTHING = 0, /* wiped, or in mid-turn */
    AWAITS_SHIFTS = 0x5D01,
    AWAITS_BRANCHES,
    AWAITS_FIRST_HASH,
    AWAITS_SECOND_HASH,
    AWAITS_ANSWERS,
    HAS_ACCEPTED,
} awaited;

typedef struct {
    size_t bytes; /* of the whole side */
    awaited state;
    uint16_t groups;
    uint16_t group;
    uint16_t first; /* the group's rounds */
    uint16_t end;
} progress;

/* A stern_prover follows. */
struct coset_prover {
    progress at;
};

/* A stern_verifier follows. */
struct coset_verifier {
    progress at;
    coset_source random;
    uint8_t first_hash[STERN_MOST_DIGEST_BYTES];
    uint8_t second_hash[STERN_MOST_DIGEST_BYTES];
};

static stern_prover *inner_prover(coset_prover *prover)
{
    return (void *)((uint8_t *)prover + aligned_size(sizeof *prover));
}

static stern_verifier *inner_verifier(coset_verifier *verifier)
{
    return (void *)((uint8_t *)verifier + aligned_size(sizeof *verifier));
}

unsigned coset_identify_rounds(const coset_scheme *scheme)
{
    if (scheme == NULL || scheme->family->bit != COSET_FAMILY_STERN) {
        return 0;
    }
    return ((const coset_stern_parameters *)scheme->parameters)->identification_rounds;
}

/* Gives 0 if the scheme cannot identify in that many groups. */
static unsigned largest_group(const coset_scheme *scheme, unsigned groups)
{
    const unsigned rounds = coset_identify_rounds(scheme);
    return groups == 0 || groups > rounds ? 0 : (rounds + groups - 1) / groups;
}

uint32_t coset_identify_most_bytes(const coset_scheme *scheme, unsigned groups)
{
    if (largest_group(scheme, groups) == 0) {
        return 0;
    }
    const coset_stern_parameters *set = scheme->parameters;
    const uint32_t rounds = set->identification_rounds;
    const uint32_t k = set->k;
    const uint32_t w = set->w;
    const uint32_t seed = set->seed_bytes;
    const uint32_t digests = set->is_repaired + (set->is_ags ? 2 : 1) * groups + rounds;
    return 2 * seed * digests +
           rounds * (uint32_t)COSET_STERN_LONGEST_ANSWER(set->is_ags, set->is_repaired, k, w, seed);
}

uint32_t coset_prover_bytes(const coset_scheme *scheme, unsigned groups, int masked)
{
    const unsigned rounds = largest_group(scheme, groups);
    return rounds == 0 ? 0
                       : aligned_size(sizeof(coset_prover)) +
                             aligned_size(coset_stern_prover_bytes(scheme, rounds, masked != 0));
}

uint32_t coset_verifier_bytes(const coset_scheme *scheme, unsigned groups)
{
    const unsigned rounds = largest_group(scheme, groups);
    return rounds == 0 ? 0
                       : aligned_size(sizeof(coset_verifier)) +
                             aligned_size(coset_stern_verifier_bytes(scheme, rounds));
}

static int check_room(size_t bytes, uint32_t needed)
{
    if (needed == 0) {
        return COSET_ERROR_UNSUPPORTED;
    }
    return bytes < needed ? COSET_ERROR_WORKSPACE : COSET_OK;
}

/* Gives false after the last group. */
static bool next_group(progress *at, stern_session *session)
{
    if (at->group == at->groups) {
        return false;
    }
    session->first_held = at->first = at->end;
    at->end =
        (uint16_t)stern_group_start(session->set.identification_rounds, at->groups, ++at->group);
    return true;
}

static COSET_NOINLINE void commit_to_next_group(coset_prover *prover)
{
    stern_prover *inner = inner_prover(prover);
    progress *at = &prover->at;
    if (inner->session.status == COSET_OK && next_group(at, &inner->session)) {
        coset_stern_commit_first(inner, at->first, at->end);
        coset_stern_send_chain(inner);
        at->state = inner->session.set.is_ags ? AWAITS_SHIFTS : AWAITS_BRANCHES;
    }
}

static COSET_NOINLINE int end_prover_turn(coset_prover *prover)
{
    const int status = inner_prover(prover)->session.status;
    inner_prover(prover)->session.backend->stern->wipe_stack();
    if (status != COSET_OK || !coset_prover_is_waiting(prover)) {
        coset_wipe(prover, prover->at.bytes);
    }
    return status;
}

int coset_prover_start(const coset_context *context, coset_prover *prover, size_t prover_bytes,
                       const coset_key *key, unsigned groups, int masked, const coset_sink *out)
{
    if (context == NULL || !is_usable(prover) || !is_loaded(key) || !can_write(out)) {
        return clear_on_error(COSET_ERROR_ARGUMENT, prover, prover_bytes);
    }
    const uint32_t needed = coset_prover_bytes(key->scheme, groups, masked);
    const int status = check_room(prover_bytes, needed);
    if (status != COSET_OK) {
        return clear_on_error(status, prover, prover_bytes);
    }
    prover->at = (progress){.bytes = (size_t)needed, .groups = (uint16_t)groups};
    coset_context call = *context;
    call.backend = key->backend;
    coset_stern_prover_begin(inner_prover(prover), &call, key, largest_group(key->scheme, groups),
                             masked != 0, NULL, out);
    commit_to_next_group(prover);
    return end_prover_turn(prover);
}

int coset_prover_is_waiting(const coset_prover *prover)
{
    return is_usable(prover) &&
           (prover->at.state == AWAITS_SHIFTS || prover->at.state == AWAITS_BRANCHES);
}

static void receive_challenges(stern_session *session, const progress *at, stern_tag tag,
                               const coset_source *in)
{
    uint16_t *challenges = coset_stern_challenges(session, tag, at->first);
    const size_t count = (size_t)(at->end - at->first);
    if (in->read(in->user, (uint8_t *)challenges, count * sizeof *challenges) != 0) {
        stern_fail(session, COSET_ERROR_STREAM);
    }
    for (size_t i = 0; i < count; i++) {
        if (challenges[i] > coset_stern_largest_challenge(session, tag)) {
            stern_fail(session, COSET_ERROR_INVALID);
        }
    }
}

int coset_prover_step(coset_prover *prover, const coset_source *in, const coset_sink *out)
{
    if (!coset_prover_is_waiting(prover)) {
        return COSET_ERROR_ARGUMENT;
    }
    if (!can_read(in) || !can_write(out)) {
        return clear_on_error(COSET_ERROR_ARGUMENT, prover, prover->at.bytes);
    }
    stern_prover *inner = inner_prover(prover);
    progress *at = &prover->at;
    const stern_tag tag = at->state == AWAITS_SHIFTS ? TAG_SHIFTS : TAG_BRANCHES;
    /* From here on, not even a source or sink that calls back can offer a second challenge. */
    at->state = AWAITS_NOTHING;
    inner->out = out;
    receive_challenges(&inner->session, at, tag, in);
    if (tag == TAG_SHIFTS) {
        coset_stern_commit_second(inner, at->first, at->end);
        coset_stern_send_chain(inner);
        at->state = AWAITS_BRANCHES;
    } else {
        coset_stern_answer(inner, at->first, at->end);
        commit_to_next_group(prover);
    }
    return end_prover_turn(prover);
}

int coset_verifier_start(const coset_context *context, coset_verifier *verifier,
                         size_t verifier_bytes, const coset_scheme *scheme,
                         const uint8_t *public_key, size_t public_key_bytes, unsigned groups)
{
    const uint32_t needed = coset_verifier_bytes(scheme, groups);
    int status = context != NULL && is_usable(verifier) && can_read(&context->random)
                     ? check_public_key(scheme, public_key, public_key_bytes)
                     : COSET_ERROR_ARGUMENT;
    if (status == COSET_OK) {
        status = check_room(verifier_bytes, needed);
    }
    if (status == COSET_OK) {
        *verifier = (coset_verifier){
            .at = {.bytes = (size_t)needed, .state = AWAITS_FIRST_HASH, .groups = (uint16_t)groups},
            .random = context->random,
        };
        coset_context call = *context;
        call.backend = or_fastest(context->backend, scheme);
        coset_input key = {.next = public_key};
        stern_verifier *inner = inner_verifier(verifier);
        coset_stern_verifier_begin(inner, &call, scheme, largest_group(scheme, groups), &key, NULL);
        status = inner->session.status;
    }
    return clear_on_error(status, verifier, verifier_bytes);
}

/* Reads a hash, and only then draws the challenges that it commits to. */
static void challenge(coset_verifier *verifier, uint8_t *hash, stern_tag tag, const coset_sink *out)
{
    stern_verifier *inner = inner_verifier(verifier);
    stern_session *session = &inner->session;
    progress *at = &verifier->at;
    uint8_t seed[COSET_SEED_BYTES];
    coset_stern_receive(inner, hash, session->digest_bytes);
    if (session->status == COSET_OK) {
        stern_fail(session, coset_draw_seed(&verifier->random, seed));
    }
    if (session->status == COSET_OK) {
        coset_stern_draw_challenges(session, tag, seed, at->first, at->end);
    }
    const uint16_t *challenges = coset_stern_challenges(session, tag, at->first);
    const size_t bytes = (size_t)(at->end - at->first) * sizeof *challenges;
    if (session->status == COSET_OK &&
        out->write(out->user, (const uint8_t *)challenges, bytes) != 0) {
        stern_fail(session, COSET_ERROR_STREAM);
    }
    at->state = tag == TAG_SHIFTS ? AWAITS_SECOND_HASH : AWAITS_ANSWERS;
}

int coset_verifier_step(coset_verifier *verifier, const coset_source *in, const coset_sink *out)
{
    if (!is_usable(verifier) || verifier->at.state < AWAITS_FIRST_HASH ||
        verifier->at.state > AWAITS_ANSWERS) {
        return COSET_ERROR_ARGUMENT;
    }
    progress *at = &verifier->at;
    if (!can_read(in) || !can_write(out)) {
        return clear_on_error(COSET_ERROR_ARGUMENT, verifier, at->bytes);
    }
    stern_verifier *inner = inner_verifier(verifier);
    const bool is_ags = inner->session.set.is_ags;
    inner->in = in;
    if (at->state == AWAITS_SECOND_HASH) {
        challenge(verifier, verifier->second_hash, TAG_BRANCHES, out);
        return clear_on_error(inner->session.status, verifier, at->bytes);
    }
    if (at->state == AWAITS_FIRST_HASH) {
        coset_stern_receive_salt(inner);
    } else {
        coset_stern_check_group(inner, at->first, at->end, verifier->first_hash);
        coset_stern_check_chain(inner, is_ags ? verifier->second_hash : verifier->first_hash);
    }
    if (next_group(at, &inner->session)) {
        challenge(verifier, verifier->first_hash, is_ags ? TAG_SHIFTS : TAG_BRANCHES, out);
    } else if (inner->session.status == COSET_OK) {
        at->state = HAS_ACCEPTED;
    }
    return clear_on_error(inner->session.status, verifier, at->bytes);
}

int coset_verifier_has_accepted(const coset_verifier *verifier)
{
    return is_usable(verifier) && verifier->at.state == HAS_ACCEPTED;
}
