/* Edited signatures, digests and signed messages, and identifications with one edited message. */
#include "calls.h"
#include "common/bytes.h"
#include "coset_identify.h"
#include "coset_nist.h"
#include "scheme/call.h"

static void fuzz_signature(const sample *valid, bool edits_digest)
{
    const byte_string signature = script_variant(valid->made.sent);
    const byte_string digest = edits_digest ? script_variant(valid->digest) : valid->digest;
    const bool is_true = is_same(signature, valid->made.sent) && is_same(digest, valid->digest);
    const int verdict = call_verify(valid->scheme, valid->public_key, digest, signature);
    require((verdict == COSET_OK) == is_true, "only the true signature verifies");
}

static void *lend_memory(size_t bytes)
{
    return new_string(bytes).data;
}

static byte_string signed_message_of(const sample *valid)
{
    const byte_string signature = valid->made.sent;
    const size_t start = COSET_NIST_LENGTH_BYTES + signature.length;
    const byte_string whole = new_string(start + valid->message.length);
    store_le32(whole.data, (uint32_t)signature.length);
    memcpy(whole.data + COSET_NIST_LENGTH_BYTES, signature.data, signature.length);
    memcpy(whole.data + start, valid->message.data, valid->message.length);
    return whole;
}

static void fuzz_signed_message(const sample *valid)
{
    const byte_string original = signed_message_of(valid);
    const byte_string variant = script_variant(original);
    const byte_string opened = new_string(valid->message.length);
    memset(opened.data, 0, opened.length);
    const coset_nist_binding binding = {valid->scheme->info.name, NULL, lend_memory};
    unsigned long long length = 1;
    const int status = coset_nist_open(binding, opened.data, &length, variant.data, variant.length,
                                       valid->public_key.data);
    require((status == COSET_OK) == is_same(variant, original),
            "only the true signed message opens");
    require(status == COSET_OK ? length == opened.length && is_same(opened, valid->message)
                               : length == 0 && is_clear(opened),
            "opening gives the message, or writes none");
}

/* Takes the turns that follow the prover's first, and gives whether the verifier accepts. */
static bool converse(byte_string prover, byte_string verifier, uint8_t *start,
                     const coset_sink *out, unsigned edited_turn, bool *was_edited)
{
    uint8_t *const *next = (uint8_t *const *)out->user;
    for (unsigned turn = 0; !coset_verifier_has_accepted((void *)verifier.data); turn++) {
        byte_string message = {start, (size_t)(*next - start)};
        if (turn == edited_turn) {
            const byte_string variant = script_variant(message);
            *was_edited = !is_same(variant, message);
            message = variant;
        }
        const coset_source in = source_of(&message);
        start = *next;
        const int status = turn % 2 ? coset_prover_step((void *)prover.data, &in, out)
                                    : coset_verifier_step((void *)verifier.data, &in, out);
        require(status == COSET_OK || is_clear(turn % 2 ? prover : verifier),
                "an error wipes the side that met it");
        if (status != COSET_OK || message.length > 0) {
            return false;
        }
    }
    require(is_clear(prover), "the prover wipes itself after its last message");
    return true;
}

static void fuzz_identification(const sample *valid, int masked)
{
    const coset_scheme *scheme = valid->scheme;
    const unsigned rounds = coset_identify_rounds(scheme);
    const unsigned groups = 1 + script_byte() % rounds;
    const unsigned edited_turn = script_byte();
    const coset_context context = new_context(NULL, 0);
    const byte_string prover = new_string(coset_prover_bytes(scheme, groups, masked));
    const byte_string verifier = new_string(coset_verifier_bytes(scheme, groups));
    /* Room for what the prover promises to send at most, and two challenges a round. */
    const byte_string talk =
        new_string(coset_identify_most_bytes(scheme, groups) + 2 * sizeof(uint16_t) * rounds);
    uint8_t *next = talk.data;
    const coset_sink out = {coset_write_to_memory, (void *)&next};
    require(coset_verifier_start(&context, (void *)verifier.data, verifier.length, scheme,
                                 valid->public_key.data, valid->public_key.length,
                                 groups) == COSET_OK &&
                coset_prover_start(&context, (void *)prover.data, prover.length, valid->loaded[0],
                                   groups, masked, &out) == COSET_OK,
            "both sides start");
    bool was_edited = false;
    const bool accepts = converse(prover, verifier, talk.data, &out, edited_turn, &was_edited);
    require(accepts || was_edited, "the true prover passes");
    /* A round that does not open the shifted word cannot show that its shift was edited. */
    require(!accepts || !was_edited || edited_turn % 2, "only the prover's true messages pass");
}

void fuzz_scheme(const coset_scheme *scheme)
{
    if (scheme->family->verify == NULL) {
        return;
    }
    const uint8_t choice = script_byte();
    if (choice % 4 == 3 && coset_identify_rounds(scheme) > 0) {
        fuzz_identification(sample_of(scheme), choice / 4 % 2);
    } else if (choice % 8 == 5) {
        fuzz_signed_message(sample_of(scheme));
    } else {
        fuzz_signature(sample_of(scheme), choice % 8 == 2);
    }
}
