#include "calls.h"

#include "scheme/scheme.h"

static sample samples[UINT8_MAX + 1];

coset_context new_context(const coset_backend *backend, uint32_t workspace_bytes)
{
    uint64_t *random_state = (void *)new_string(sizeof(uint64_t)).data;
    *random_state = 1;
    return (coset_context){.backend = backend,
                           .workspace = new_string(workspace_bytes).data,
                           .workspace_bytes = workspace_bytes,
                           .random = {read_repeatable, random_state}};
}

static coset_context context_for(const coset_backend *backend, const coset_scheme *scheme,
                                 coset_operation operation)
{
    return new_context(backend, coset_workspace_bytes(backend, scheme, operation));
}

static int read_rest(void *user, uint8_t *out, size_t length)
{
    byte_string *rest = user;
    if (length > rest->length) {
        return -1;
    }
    memcpy(out, rest->data, length);
    *rest = (byte_string){rest->data + length, rest->length - length};
    return 0;
}

coset_source source_of(byte_string *rest)
{
    return (coset_source){read_rest, rest};
}

static void require_length_check(int status, bool has_right_length)
{
    require(has_right_length ? status == COSET_OK || status == COSET_ERROR_ENCODING
                             : status == COSET_ERROR_LENGTH,
            "data is refused for its length if that is wrong, and otherwise only for its encoding");
}

static outcome checked(outcome result)
{
    require(result.status == COSET_OK || (is_clear(result.sent) && is_clear(result.shared_secret)),
            "an error clears the outputs");
    return result;
}

int call_load(const coset_backend *backend, const coset_scheme *scheme, byte_string secret_key,
              coset_key **key)
{
    const coset_context context = context_for(backend, scheme, COSET_KEY_LOAD);
    const byte_string memory = new_string(coset_key_bytes(backend, scheme));
    *key = (void *)memory.data;
    const int status =
        coset_key_load(&context, scheme, *key, memory.length, secret_key.data, secret_key.length);
    require_length_check(status, secret_key.length == scheme->info.secret_key_bytes);
    return checked((outcome){.status = status, .sent = memory}).status;
}

outcome call_encap(const coset_backend *backend, const coset_scheme *scheme, byte_string public_key,
                   input_route route)
{
    const coset_context context = context_for(backend, scheme, COSET_ENCAP);
    const bool has_right_length = public_key.length == scheme->info.public_key_bytes;
    const byte_string sent = new_string(scheme->info.ciphertext_bytes);
    const byte_string secret = new_string(scheme->info.shared_secret_bytes);
    coset_public_key key;
    int status;
    if (route == FROM_STREAM && has_right_length) {
        const coset_source source = source_of(&public_key);
        status = coset_encap_stream(&context, scheme, &source, sent.data, sent.length, secret.data,
                                    secret.length);
        require(status != COSET_OK || public_key.length == 0, "a key is read to its end");
    } else if (route == FROM_LOADED_KEY &&
               coset_public_key_load(backend, scheme, &key, public_key.data, public_key.length) ==
                   COSET_OK) {
        status =
            coset_encap_loaded(&context, &key, sent.data, sent.length, secret.data, secret.length);
    } else {
        status = coset_encap(&context, scheme, public_key.data, public_key.length, sent.data,
                             sent.length, secret.data, secret.length);
    }
    require_length_check(status, has_right_length);
    return checked((outcome){status, sent, secret});
}

outcome call_decap(const coset_key *key, byte_string ciphertext)
{
    const coset_context context = context_for(key->backend, key->scheme, COSET_DECAP);
    const byte_string secret = new_string(key->scheme->info.shared_secret_bytes);
    const int status =
        coset_decap(&context, key, ciphertext.data, ciphertext.length, secret.data, secret.length);
    require_length_check(status, ciphertext.length == key->scheme->info.ciphertext_bytes);
    return checked((outcome){.status = status, .shared_secret = secret});
}

static int lose_patience(void *user, const char *stage)
{
    (void)stage;
    uint32_t *patience = user;
    *patience -= *patience > 0;
    return *patience == 0;
}

outcome call_sign(const coset_key *key, const coset_sign_options *options, byte_string digest,
                  uint32_t patience)
{
    coset_context context =
        new_context(key->backend, coset_sign_workspace_bytes(key->backend, key->scheme, options));
    context.observer = (coset_observer){lose_patience, &patience};
    byte_string signature = new_string(key->scheme->info.signature_bytes);
    coset_sign_result result;
    const int status = coset_sign(&context, key, options, digest.data, digest.length,
                                  signature.data, signature.length, &result);
    require(status == COSET_OK || status == COSET_ERROR_UNSIGNABLE ||
                (status == COSET_ERROR_CANCELLED && patience == 0),
            "a key that loads signs, or is found to be damaged");
    if (status == COSET_OK) {
        signature.length = result.signature_bytes;
    }
    return checked((outcome){.status = status, .sent = signature});
}

int call_verify(const coset_scheme *scheme, byte_string public_key, byte_string digest,
                byte_string signature)
{
    const coset_scheme_info *info = &scheme->info;
    int verdict = COSET_OK;
    for (size_t i = 0; coset_backend_at(i) != NULL; i++) {
        const coset_context context = context_for(coset_backend_at(i), scheme, COSET_VERIFY);
        const int status =
            coset_verify(&context, scheme, public_key.data, public_key.length, digest.data,
                         digest.length, signature.data, signature.length);
        require(i == 0 || status == verdict, "back ends agree on a signature");
        verdict = status;
    }
    if (public_key.length != info->public_key_bytes) {
        require_length_check(verdict, false);
        return verdict;
    }
    require_length_check(verdict == COSET_ERROR_INVALID ? COSET_OK : verdict,
                         digest.length == COSET_DIGEST_BYTES &&
                             signature.length >= info->shortest_signature_bytes &&
                             signature.length <= info->signature_bytes);
    const coset_context context = context_for(NULL, scheme, COSET_VERIFY);
    const coset_source sources[] = {source_of(&public_key), source_of(&signature)};
    require(coset_verify_stream(&context, scheme, &sources[0], digest.data, digest.length,
                                &sources[1], (uint32_t)signature.length) == verdict,
            "streams give the verdict that memory gives");
    return verdict;
}

bool is_same_outcome(outcome a, outcome b)
{
    return a.status == b.status && is_same(a.sent, b.sent) &&
           is_same(a.shared_secret, b.shared_secret);
}

static sample generate(const coset_scheme *scheme)
{
    sample valid = {.scheme = scheme,
                    .is_kem = scheme->info.ciphertext_bytes > 0,
                    .public_key = new_string(scheme->info.public_key_bytes),
                    .secret_key = new_string(scheme->info.secret_key_bytes),
                    .message = new_string(COSET_DIGEST_BYTES),
                    .digest = new_string(COSET_DIGEST_BYTES)};
    const coset_context context = context_for(NULL, scheme, COSET_KEYGEN);
    read_repeatable(context.random.user, valid.message.data, valid.message.length);
    require(coset_digest(NULL, valid.message.data, valid.message.length, valid.digest.data,
                         valid.digest.length) == COSET_OK,
            "a message is hashed");
    require(coset_keygen(&context, scheme, valid.public_key.data, valid.public_key.length,
                         valid.secret_key.data, valid.secret_key.length) == COSET_OK,
            "a key is generated");
    for (size_t i = 0; coset_backend_at(i) != NULL; i++) {
        require(i < MOST_BACKENDS && call_load(coset_backend_at(i), scheme, valid.secret_key,
                                               &valid.loaded[i]) == COSET_OK,
                "a sound key loads");
    }
    require(valid.loaded[0] != NULL, "there is a back end");
    valid.made = valid.is_kem ? call_encap(NULL, scheme, valid.public_key, FROM_MEMORY)
                              : call_sign(valid.loaded[0], NULL, valid.digest, UINT32_MAX);
    require(valid.made.status == COSET_OK, "a sound key works");
    return valid;
}

const sample *sample_of(const coset_scheme *scheme)
{
    sample *valid = &samples[(uint8_t)scheme->info.id];
    if (valid->scheme == NULL) {
        const size_t count = string_count();
        *valid = generate(scheme);
        keep_strings_since(count);
    }
    return valid;
}
