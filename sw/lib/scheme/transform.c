/* A loaded key is the public key's digest and the rejection secret, then the code's expansion. */
#include "scheme/transform.h"

#include "common/bytes.h"
#include "common/ct.h"
#include "common/observer.h"
#include "common/shake.h"
#include "common/wipe.h"

enum {
    DIGEST_BYTES = COSET_SEED_BYTES,
    SECRETS_BYTES = DIGEST_BYTES + COSET_SEED_BYTES,
};

_Static_assert(SECRETS_BYTES % COSET_ALIGNMENT == 0, "the code's expansion must be aligned");

typedef enum {
    FOR_KEYGEN = 1,
    FOR_PUBLIC_KEY = 2,
    FOR_ERROR = 3,
    FOR_SECRET = 4,
    FOR_REJECTION = 5,
} hash_purpose;

typedef struct {
    uint32_t *message;
    uint32_t *word;
    uint32_t *error;
    uint8_t *noise;
    coset_context scratch;
} buffers;

static const coset_transform_parameters *parameters_of(const coset_scheme *scheme)
{
    return scheme->parameters;
}

/* The secret and the rejection key hash equally many bytes. */
static size_t hashed_message_bytes(const coset_transform_parameters *sizes)
{
    return max_size(bytes_for_bits(sizes->message_bits), COSET_SEED_BYTES);
}

static uint32_t message_room(const coset_transform_parameters *sizes)
{
    return aligned_size((uint32_t)hashed_message_bytes(sizes));
}

static uint32_t word_room(const coset_transform_parameters *sizes)
{
    return aligned_size((uint32_t)bytes_for_bits(sizes->word_bits));
}

static uint32_t bit_string_bytes(const coset_transform_parameters *sizes)
{
    return message_room(sizes) + 2 * word_room(sizes);
}

static uint32_t buffer_bytes(const coset_transform_parameters *sizes)
{
    return bit_string_bytes(sizes) + aligned_size(sizes->noise_bytes);
}

static buffers lay_out(const coset_context *context, const coset_transform_parameters *sizes)
{
    uint8_t *const start = context->workspace;
    buffers in = {.message = context->workspace, .scratch = *context};
    in.word = (uint32_t *)(start + message_room(sizes));
    in.error = (uint32_t *)(start + message_room(sizes) + word_room(sizes));
    in.noise = start + bit_string_bytes(sizes);
    in.scratch.workspace = start + buffer_bytes(sizes);
    in.scratch.workspace_bytes -= (size_t)buffer_bytes(sizes);
    coset_wipe(start, (size_t)bit_string_bytes(sizes));
    return in;
}

uint32_t coset_transform_workspace_bytes(const coset_backend *backend, const coset_scheme *scheme,
                                         coset_operation operation)
{
    const coset_transform_parameters *sizes = parameters_of(scheme);
    if (operation > COSET_DECAP) {
        return 0;
    }
    const bool has_buffers = operation == COSET_ENCAP || operation == COSET_DECAP;
    return (has_buffers ? buffer_bytes(sizes) : 0) +
           sizes->code->scratch_bytes(backend, scheme, operation);
}

uint32_t coset_transform_key_body_bytes(const coset_backend *backend, const coset_scheme *scheme)
{
    return SECRETS_BYTES + parameters_of(scheme)->code->key_bytes(backend, scheme);
}

/* ---- The public key's digest, taken as the key streams past ---- */

typedef struct {
    coset_shake shake;
    const coset_keccak_kernels *keccak;
    const coset_sink *sink;
    const coset_source *source;
} hashing_stream;

static void start_hashing(hashing_stream *stream, const coset_backend *backend,
                          const coset_scheme *scheme)
{
    const uint32_t domain = coset_domain(scheme, FOR_PUBLIC_KEY);
    stream->keccak = backend->keccak;
    coset_shake_init(&stream->shake, backend->keccak);
    coset_shake_absorb(&stream->shake, (const uint8_t *)&domain, sizeof domain);
}

static void hash_piece(hashing_stream *stream, const uint8_t *data, size_t length)
{
    coset_shake *shake = &stream->shake;
    if (stream->keccak->absorb_long != NULL) {
        shake->offset = stream->keccak->absorb_long(shake->lanes, shake->offset, data, length);
    } else {
        coset_shake_absorb(shake, data, length);
    }
}

static int hash_and_write(void *user, const uint8_t *data, size_t length)
{
    hashing_stream *stream = user;
    hash_piece(stream, data, length);
    return stream->sink->write(stream->sink->user, data, length);
}

static int read_and_hash(void *user, uint8_t *out, size_t length)
{
    hashing_stream *stream = user;
    const int status = stream->source->read(stream->source->user, out, length);
    if (status == 0) {
        hash_piece(stream, out, length);
    }
    return status;
}

static void hash(const coset_backend *backend, uint32_t domain, coset_span first, coset_span second,
                 uint8_t *out, size_t out_bytes)
{
    const coset_span parts[] = {{(const uint8_t *)&domain, sizeof domain}, first, second};
    backend->keccak->shake256(out, out_bytes, parts, second.data != NULL ? 3 : 2);
}

static void digest_in_memory(const coset_backend *backend, const coset_scheme *scheme,
                             const uint8_t *public_key, uint8_t *digest)
{
    hash(backend, coset_domain(scheme, FOR_PUBLIC_KEY),
         (coset_span){public_key, (size_t)scheme->info.public_key_bytes}, (coset_span){0}, digest,
         DIGEST_BYTES);
}

void coset_transform_digest_public_key(const coset_backend *backend, coset_public_key *key)
{
    digest_in_memory(backend, key->scheme, key->bytes, key->digest);
}

/* ---- Keys ---- */

int coset_transform_keygen(const coset_context *context, const coset_scheme *scheme,
                           const coset_sink *public_key, uint8_t *secret_key)
{
    int status = coset_draw_seed(&context->random, secret_key);
    if (status != COSET_OK) {
        return status;
    }
    uint8_t *const digest = secret_key + COSET_SEED_BYTES;
    uint8_t derived[2 * COSET_SEED_BYTES]; /* the rejection secret, then the code's seed */
    hash(context->backend, coset_domain(scheme, FOR_KEYGEN),
         (coset_span){secret_key, COSET_SEED_BYTES}, (coset_span){0}, derived, sizeof derived);
    copy_bytes(digest + DIGEST_BYTES, derived, COSET_SEED_BYTES);

    hashing_stream stream = {.sink = public_key};
    const coset_sink sink = {hash_and_write, &stream};
    start_hashing(&stream, context->backend, scheme);
    status = parameters_of(scheme)->code->keygen(context, scheme, derived + COSET_SEED_BYTES, &sink,
                                                 secret_key + COSET_TRANSFORM_CODE_AT);
    coset_shake_squeeze(&stream.shake, digest, DIGEST_BYTES);
    coset_wipe(derived, sizeof derived);
    return status;
}

int coset_transform_load(const coset_context *context, const coset_scheme *scheme, void *key_body,
                         const uint8_t *secret_key)
{
    /* With a blank rejection secret, anyone could compute the rejection keys. */
    if (coset_seed_is_blank(secret_key + COSET_SEED_BYTES + DIGEST_BYTES)) {
        return COSET_ERROR_ENCODING;
    }
    copy_bytes(key_body, secret_key + COSET_SEED_BYTES, SECRETS_BYTES);
    return parameters_of(scheme)->code->load(context, scheme, (uint8_t *)key_body + SECRETS_BYTES,
                                             secret_key + COSET_TRANSFORM_CODE_AT);
}

static const void *expanded_code(const coset_key *key)
{
    return (const uint8_t *)coset_key_body(key) + SECRETS_BYTES;
}

void coset_transform_forget(const coset_key *key)
{
    const coset_transform_code *code = parameters_of(key->scheme)->code;
    if (code->forget != NULL) {
        code->forget(key->backend, key->scheme, expanded_code(key));
    }
}

/* ---- Encapsulation and decapsulation ---- */

static void derive_error(const coset_scheme *scheme, const buffers *in, const uint8_t *digest,
                         uint32_t *error)
{
    const coset_transform_parameters *sizes = parameters_of(scheme);
    const coset_span message = {(const uint8_t *)in->message, bytes_for_bits(sizes->message_bits)};
    coset_notify(&in->scratch.observer, "error");
    hash(in->scratch.backend, coset_domain(scheme, FOR_ERROR), (coset_span){digest, DIGEST_BYTES},
         message, in->noise, sizes->noise_bytes);
    sizes->code->sample(in->scratch.backend, scheme, in->noise, error, in->scratch.workspace);
}

static void derive_secret(const coset_scheme *scheme, const buffers *in, uint32_t purpose,
                          const uint8_t *ciphertext, uint8_t *shared_secret)
{
    coset_notify(&in->scratch.observer, "hash");
    hash(in->scratch.backend, coset_domain(scheme, purpose),
         (coset_span){(const uint8_t *)in->message, hashed_message_bytes(parameters_of(scheme))},
         (coset_span){ciphertext, (size_t)scheme->info.ciphertext_bytes}, shared_secret,
         COSET_TRANSFORM_SECRET_BYTES);
}

static void cut_to(uint32_t *string, size_t bits)
{
    if (bits % 32 != 0) {
        string[bits / 32] &= (UINT32_C(1) << bits % 32) - 1;
    }
}

static int draw_message(const coset_source *random, uint32_t *message, size_t bits)
{
    if (random->read(random->user, (uint8_t *)message, bytes_for_bits(bits)) != 0) {
        return COSET_ERROR_RANDOM;
    }
    uint32_t set_bits = 0;
    for (size_t i = 0; i < words_for_bits(bits); i++) {
        set_bits |= message[i];
    }
    cut_to(message, bits);
    /* Declassified: only a dead source gives nothing but zeros, and that message is not used. */
    return ct_declassify_mask(ct_zero_mask(set_bits)) ? COSET_ERROR_RANDOM : COSET_OK;
}

static COSET_NOINLINE int encode_streamed(const coset_scheme *scheme, const buffers *in,
                                          const coset_source *public_key, uint8_t *digest)
{
    hashing_stream stream = {.source = public_key};
    const coset_source source = {read_and_hash, &stream};
    coset_input input = {.source = &source};
    start_hashing(&stream, in->scratch.backend, scheme);
    const int status =
        parameters_of(scheme)->code->encode(&in->scratch, scheme, &input, in->message, in->word);
    coset_shake_squeeze(&stream.shake, digest, DIGEST_BYTES);
    return status;
}

static int encode(const coset_scheme *scheme, const buffers *in, coset_input *public_key,
                  uint8_t *digest)
{
    coset_notify(&in->scratch.observer, "encode");
    if (public_key->source != NULL) {
        return encode_streamed(scheme, in, public_key->source, digest);
    }
    if (public_key->digest != NULL) {
        copy_bytes(digest, public_key->digest, DIGEST_BYTES);
    } else {
        digest_in_memory(in->scratch.backend, scheme, public_key->next, digest);
    }
    return parameters_of(scheme)->code->encode(&in->scratch, scheme, public_key, in->message,
                                               in->word);
}

int coset_transform_encap(const coset_context *context, const coset_scheme *scheme,
                          coset_input *public_key, uint8_t *ciphertext, uint8_t *shared_secret)
{
    const coset_transform_parameters *sizes = parameters_of(scheme);
    const buffers in = lay_out(context, sizes);
    _Alignas(uint32_t) uint8_t digest[DIGEST_BYTES];
    int status = draw_message(&context->random, in.message, sizes->message_bits);
    if (status == COSET_OK) {
        status = encode(scheme, &in, public_key, digest);
    }
    if (status != COSET_OK) {
        return status;
    }
    derive_error(scheme, &in, digest, in.error);
    for (size_t i = 0; i < words_for_bits(sizes->word_bits); i++) {
        in.word[i] ^= in.error[i];
    }
    copy_bytes(ciphertext, in.word, (size_t)scheme->info.ciphertext_bytes);
    /* Declassified: this is the ciphertext. */
    COSET_DECLASSIFY(ciphertext, scheme->info.ciphertext_bytes);
    derive_secret(scheme, &in, FOR_SECRET, ciphertext, shared_secret);
    return COSET_OK;
}

/* The message of the codeword word + error. */
static void read_message(const coset_transform_parameters *sizes, const buffers *in)
{
    const size_t words = words_for_bits(sizes->word_bits);
    const unsigned shift = sizes->message_at % 32U;
    size_t at = sizes->message_at / 32U;
    for (size_t i = 0; i < words_for_bits(sizes->message_bits); i++, at++) {
        in->message[i] = (in->word[at] ^ in->error[at]) >> shift;
        if (shift != 0 && at + 1 < words) {
            in->message[i] |= (in->word[at + 1] ^ in->error[at + 1]) << (32 - shift);
        }
    }
    cut_to(in->message, sizes->message_bits);
}

/* The word is a codeword plus the decoded error, so encrypting its message again gives the word
 * exactly if it gives that error. */
static uint32_t encrypts_alike(const coset_scheme *scheme, const buffers *in, const uint8_t *digest)
{
    const coset_transform_parameters *sizes = parameters_of(scheme);
    uint32_t *const derived = in->word;
    coset_wipe(derived, (size_t)word_room(sizes));
    derive_error(scheme, in, digest, derived);
    uint32_t difference = 0;
    for (size_t i = 0; i < words_for_bits(sizes->word_bits); i++) {
        difference |= derived[i] ^ in->error[i];
    }
    return ct_zero_mask(difference);
}

static COSET_NOINLINE int open_word(const coset_key *key, const buffers *in,
                                    const uint8_t *ciphertext, uint8_t *shared_secret)
{
    const coset_scheme *scheme = key->scheme;
    const uint8_t *secrets = coset_key_body(key);
    const coset_transform_parameters *sizes = parameters_of(scheme);
    uint32_t accepted = 0;
    copy_bytes(in->word, ciphertext, (size_t)scheme->info.ciphertext_bytes);
    const int status = sizes->code->decode(&in->scratch, scheme, expanded_code(key), in->word,
                                           in->error, &accepted);
    if (status != COSET_OK) {
        return status;
    }
    read_message(sizes, in);
    accepted &= encrypts_alike(scheme, in, secrets);
    for (size_t i = 0; i < (hashed_message_bytes(sizes) + 3) / 4; i++) {
        const uint32_t rejection =
            i < COSET_SEED_BYTES / 4 ? load_le32(secrets + DIGEST_BYTES + 4 * i) : 0;
        in->message[i] = ct_select(accepted, in->message[i], rejection);
    }
    derive_secret(scheme, in, ct_select(accepted, FOR_SECRET, FOR_REJECTION), ciphertext,
                  shared_secret);
    return COSET_OK;
}

int coset_transform_decap(const coset_context *context, const coset_key *key,
                          const uint8_t *ciphertext, uint8_t *shared_secret)
{
    const coset_transform_parameters *sizes = parameters_of(key->scheme);
    if (has_padding_set(ciphertext, sizes->word_bits)) {
        return COSET_ERROR_ENCODING;
    }
    coset_context call = *context;
    call.backend = key->backend;
    call.workspace_bytes = (size_t)key->decap_workspace_bytes;
    const buffers in = lay_out(&call, sizes);
    const int status = open_word(key, &in, ciphertext, shared_secret);
    coset_wipe(call.workspace, call.workspace_bytes);
    coset_wipe_stack();
    return status;
}
