#include "scheme/stern_session.h"

#include "common/ct.h"
#include "common/observer.h"

/* Gives the bytes of all vectors, and points the session at them unless `memory` is NULL. */
static size_t lay_out(stern_session *session, const coset_stern_parameters *set, unsigned rounds,
                      bool masked, uint8_t *memory)
{
    const size_t shares = masked ? 2 : 1;
    const size_t long_room = stern_long_room(set->k);
    const size_t short_room = coset_factor_bytes(set->k);
    const size_t partners = (2 * (size_t)set->k + 31) / 32 * 32;
    const size_t permutation_bytes =
        set->is_repaired ? partners * sizeof(uint16_t) : 2 * COSET_FEISTEL_TABLE_BYTES;

    /* The long vectors come first, to keep their alignment. */
    const size_t shorts_at = (2 * shares + 1) * long_room;
    const size_t scratch_at = shorts_at + (2 * shares + 1) * short_room;
    const size_t mask_seed_at = scratch_at + stern_scratch_room(set->k);
    const size_t permutation_at = mask_seed_at + (masked ? 2U * set->seed_bytes : 0);
    const size_t shifts_at = permutation_at + (rounds > 0 ? permutation_bytes : 0);
    const size_t branches_at = shifts_at + (set->is_ags ? rounds : 0) * sizeof(uint16_t);
    if (memory != NULL) {
        for (size_t i = 0; i < shares; i++) {
            uint8_t *longs = memory + (2 * i + 1) * long_room;
            uint8_t *shorts = memory + shorts_at + (2 * i + 1) * short_room;
            session->shares[i] =
                (stern_share){longs, shorts, longs + long_room, shorts + short_room};
        }
        session->opened = memory;
        session->circulant = memory + shorts_at;
        session->scratch = memory + scratch_at;
        session->mask_seed = memory + mask_seed_at;
        session->permutation = memory + permutation_at;
        session->shifts = (void *)(memory + shifts_at);
        session->branches = (void *)(memory + branches_at);
    }
    return branches_at + rounds * sizeof(uint16_t);
}

size_t coset_stern_vector_bytes(const coset_scheme *scheme, unsigned rounds, bool masked)
{
    return lay_out(NULL, scheme->parameters, rounds, masked, NULL);
}

void coset_stern_begin(stern_session *session, const coset_context *context,
                       const coset_scheme *scheme, unsigned rounds, bool masked, uint8_t *vectors)
{
    const coset_stern_parameters *set = scheme->parameters;
    zero_bytes(session, sizeof *session);
    session->set = *set;
    session->backend = context->backend;
    session->observer = context->observer;
    session->short_bytes = bytes_for_bits(set->k);
    session->long_bytes = bytes_for_bits(2 * (size_t)set->k);
    session->digest_bytes = (uint8_t)(2 * set->seed_bytes);
    session->salt_bytes = set->is_repaired ? session->digest_bytes : 0;
    session->share_count = masked ? 2 : 1;
    session->header_and_salt[1] = (uint8_t)scheme->info.id;
    zero_bytes(vectors, lay_out(session, set, rounds, masked, vectors));
}

static void enter(stern_session *session, const char *stage)
{
    if (session->stage != stage) {
        session->stage = stage;
        stern_fail(session, coset_notify(&session->observer, stage));
    }
}

void coset_stern_enter_hashing(stern_session *session)
{
    static const char stage[] = "hashing";
    enter(session, stage);
}

void coset_stern_enter_arithmetic(stern_session *session)
{
    static const char stage[] = "arithmetic";
    enter(session, stage);
}

/* Gives the length of the header and the salt. */
static size_t write_header(stern_session *session, stern_tag tag)
{
    coset_stern_enter_hashing(session);
    session->header_and_salt[0] = (uint8_t)tag;
    store_le16(session->header_and_salt + 2, session->index);
    return (size_t)STERN_HEADER_BYTES + session->salt_bytes;
}

void coset_stern_hash(stern_session *session, stern_tag tag, uint8_t *out, size_t out_bytes,
                      const uint8_t *first, size_t first_bytes, const uint8_t *second,
                      size_t second_bytes)
{
    const coset_span parts[] = {{session->header_and_salt, write_header(session, tag)},
                                {first, first_bytes},
                                {second, second_bytes}};
    session->backend->keccak->shake256(out, out_bytes, parts, second != NULL ? 3 : 2);
}

void coset_stern_begin_group(stern_session *session, coset_shake *sponge, stern_tag tag,
                             unsigned first_round)
{
    session->index = (uint16_t)first_round;
    const size_t header_bytes = write_header(session, tag);
    coset_shake_init(sponge, session->backend->keccak);
    coset_shake_absorb(sponge, session->header_and_salt, header_bytes);
    coset_shake_absorb(sponge, session->chain, session->digest_bytes);
}

/* Gives false past the last block, which no honest seed reaches. */
static bool next_block(stern_session *session, stern_sampler *sampler)
{
    if (sampler->next_block == UINT8_MAX) {
        stern_fail(session, COSET_ERROR_RANDOM);
        return false;
    }
    coset_stern_hash(session, sampler->tag, session->scratch, COSET_SHAKE256_RATE, sampler->seed,
                     sampler->seed_bytes, &sampler->next_block, 1);
    sampler->next_block++;
    return true;
}

void coset_stern_sample(stern_session *session, stern_sampler *sampler, uint16_t *out, size_t count,
                        unsigned most, unsigned rise)
{
    const uint16_t *const end = out + count;
    const uint8_t *const block_end = session->scratch + COSET_SHAKE256_RATE;
    const uint8_t *unread = block_end - sampler->unread_bytes;
    uint32_t held = sampler->held;
    unsigned held_count = sampler->held_count;
    unsigned width = 0;
    unsigned mask = 0;
    while (out != end) {
        while (COSET_RARELY(most > mask)) {
            mask = 2 * mask + 1;
            width++;
        }
        if (held_count < width) {
            if (COSET_RARELY(unread == block_end)) {
                if (!next_block(session, sampler)) {
                    return;
                }
                unread = session->scratch;
            }
            held |= (uint32_t)load_le16(unread) << held_count;
            held_count += 16;
            unread += 2;
        }
        const unsigned candidate = (unsigned)(held & mask);
        held >>= width;
        held_count -= width;
        *out = (uint16_t)candidate;
        /* Declassified: that a candidate was too large says nothing of the one that is kept. */
        unsigned is_kept = (unsigned)(((uint32_t)candidate - most - 1) >> 31);
        COSET_DECLASSIFY(&is_kept, sizeof is_kept);
        out += is_kept;
        most += is_kept & rise;
    }
    sampler->unread_bytes = (uint8_t)(block_end - unread);
    sampler->held = held;
    sampler->held_count = (uint8_t)held_count;
}

uint16_t *coset_stern_challenges(const stern_session *session, stern_tag tag)
{
    return tag == TAG_SHIFTS ? session->shifts : session->branches;
}

unsigned coset_stern_largest_challenge(const stern_session *session, stern_tag tag)
{
    if (tag == TAG_SHIFTS) {
        return session->set.k - 1U;
    }
    return session->set.is_ags ? 1 : 2;
}

void coset_stern_draw_challenges(stern_session *session, stern_tag tag, const uint8_t *digest,
                                 unsigned first, unsigned end)
{
    stern_sampler sampler = {.tag = tag, .seed = digest, .seed_bytes = session->digest_bytes};
    session->index = (uint16_t)first;
    coset_stern_sample(session, &sampler, coset_stern_challenges(session, tag) + first, end - first,
                       coset_stern_largest_challenge(session, tag), 0);
}
