/* Edited secret and public keys, loaded and then used. */
#include "calls.h"
#include "scheme/scheme.h"

enum {
    PATIENCE = 100
};

static outcome use_secret_key(const coset_backend *backend, const sample *valid,
                              byte_string secret_key, const coset_sign_options *options)
{
    coset_key *key;
    const int status = call_load(backend, valid->scheme, secret_key, &key);
    if (status != COSET_OK) {
        return (outcome){.status = status};
    }
    const outcome result = valid->is_kem ? call_decap(key, valid->made.sent)
                                         : call_sign(key, options, valid->digest, PATIENCE);
    coset_key_wipe(key);
    require(is_clear((byte_string){(uint8_t *)key, coset_key_bytes(backend, valid->scheme)}),
            "a wipe clears the whole key");
    return result;
}

static void fuzz_secret_key(const sample *valid, bool masked)
{
    const byte_string secret_key = script_variant(valid->secret_key);
    const coset_sign_options options = {.masked = masked && valid->scheme->family->can_mask};
    const outcome first = use_secret_key(coset_backend_at(0), valid, secret_key, &options);
    for (size_t i = 1; coset_backend_at(i) != NULL && first.status != COSET_ERROR_CANCELLED; i++) {
        const outcome other = use_secret_key(coset_backend_at(i), valid, secret_key, NULL);
        require(other.status == COSET_ERROR_CANCELLED || is_same_outcome(first, other),
                "back ends agree on a secret key");
    }
    if (is_same(secret_key, valid->secret_key) && first.status != COSET_ERROR_CANCELLED) {
        require(valid->is_kem ? is_same(first.shared_secret, valid->made.shared_secret)
                              : is_same_outcome(first, valid->made),
                "the true secret key works");
    }
}

static void fuzz_public_key(const sample *valid, input_route route)
{
    const byte_string public_key = script_variant(valid->public_key);
    const bool is_true = is_same(public_key, valid->public_key);
    if (!valid->is_kem) {
        /* A signature may use only some columns of the key, so an edited one may accept it. */
        const int verdict = call_verify(valid->scheme, public_key, valid->digest, valid->made.sent);
        require(!is_true || verdict == COSET_OK, "the true public key verifies");
        return;
    }
    const outcome first = call_encap(NULL, valid->scheme, public_key, FROM_MEMORY);
    require(!is_true || is_same_outcome(first, valid->made), "the true public key encapsulates");
    for (size_t i = 0; coset_backend_at(i) != NULL; i++) {
        require(is_same_outcome(first,
                                call_encap(coset_backend_at(i), valid->scheme, public_key, route)),
                "back ends and routes agree on a public key");
    }
}

void fuzz_scheme(const coset_scheme *scheme)
{
    const uint8_t choice = script_byte();
    if (choice % 2 == 0) {
        fuzz_secret_key(sample_of(scheme), choice / 2 % 2);
    } else {
        fuzz_public_key(sample_of(scheme), (input_route)(choice / 2 % 3));
    }
}
