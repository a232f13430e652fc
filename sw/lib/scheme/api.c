/* The public calls: they check their arguments, run the scheme's family, and clean up. */
#include "common/bytes.h"
#include "common/wipe.h"
#include "scheme/scheme.h"

#define KEY_IS_LOADED UINT32_C(0xC05E7CE1)

_Static_assert(sizeof(coset_key) <= COSET_ALIGNMENT, "the key's body must follow its header");

const coset_backend *coset_backend_for(const coset_scheme *scheme)
{
    const coset_backend *backend = coset_backend_at(0);
    for (size_t next = 1; scheme != NULL && !scheme->family->runs_on(backend, scheme); next++) {
        backend = coset_backend_at(next);
    }
    return backend;
}

static const coset_backend *or_fastest(const coset_backend *backend, const coset_scheme *scheme)
{
    return backend != NULL ? backend : coset_backend_for(scheme);
}

const char *coset_backend_name(const coset_backend *backend)
{
    return or_fastest(backend, NULL)->name;
}

uint32_t coset_workspace_bytes(const coset_backend *backend, const coset_scheme *scheme,
                               coset_operation operation)
{
    if (scheme == NULL) {
        return 0;
    }
    return aligned_size(
        scheme->family->workspace_bytes(or_fastest(backend, scheme), scheme, operation));
}

uint32_t coset_key_bytes(const coset_backend *backend, const coset_scheme *scheme)
{
    if (scheme == NULL) {
        return 0;
    }
    return COSET_ALIGNMENT +
           aligned_size(scheme->family->key_body_bytes(or_fastest(backend, scheme), scheme));
}

static COSET_ALWAYS_INLINE bool is_usable(const void *memory)
{
    return memory != NULL && (uintptr_t)memory % COSET_ALIGNMENT == 0;
}

static COSET_ALWAYS_INLINE bool is_loaded(const coset_key *key)
{
    return is_usable(key) && key->loaded == KEY_IS_LOADED;
}

/* Fills `call` with the context as a family sees it: a back end chosen, and just as much
 * workspace as the operation needs. */
static int begin_call(coset_context *call, const coset_context *context, const coset_scheme *scheme,
                      coset_operation operation)
{
    if (context == NULL || scheme == NULL ||
        (operation != COSET_KEY_LOAD && context->random.read == NULL)) {
        return COSET_ERROR_ARGUMENT;
    }
    const uint32_t needed = coset_workspace_bytes(context->backend, scheme, operation);
    if (needed > 0 && !is_usable(context->workspace)) {
        return COSET_ERROR_ARGUMENT;
    }
    if (context->workspace_bytes < needed) {
        return COSET_ERROR_WORKSPACE;
    }
    *call = *context;
    call->backend = or_fastest(context->backend, scheme);
    call->workspace_bytes = needed;
    return COSET_OK;
}

/* Keeps an earlier error. */
static int check_buffer(int status, const void *buffer, size_t bytes, uint32_t expected)
{
    if (status != COSET_OK) {
        return status;
    }
    if (buffer == NULL) {
        return COSET_ERROR_ARGUMENT;
    }
    return bytes == expected ? COSET_OK : COSET_ERROR_LENGTH;
}

static int check_public_key(const coset_scheme *scheme, const uint8_t *public_key, size_t bytes)
{
    if (scheme == NULL) {
        return COSET_ERROR_ARGUMENT;
    }
    return check_buffer(COSET_OK, public_key, bytes, scheme->info.public_key_bytes);
}

static int clear_on_error(int status, void *output, size_t bytes)
{
    if (COSET_RARELY(status != COSET_OK)) {
        coset_wipe(output, bytes);
    }
    return status;
}

static void end_call(const coset_context *call)
{
    coset_wipe(call->workspace, call->workspace_bytes);
    coset_wipe_stack();
}

int coset_keygen_stream(const coset_context *context, const coset_scheme *scheme,
                        const coset_sink *public_key, uint8_t *secret_key, size_t secret_key_bytes)
{
    coset_context call;
    int status = public_key != NULL && public_key->write != NULL
                     ? begin_call(&call, context, scheme, COSET_KEYGEN)
                     : COSET_ERROR_ARGUMENT;
    if (status == COSET_OK) {
        status = check_buffer(status, secret_key, secret_key_bytes, scheme->info.secret_key_bytes);
    }
    if (status == COSET_OK) {
        status = scheme->family->keygen(&call, scheme, public_key, secret_key);
        end_call(&call);
    }
    return clear_on_error(status, secret_key, secret_key_bytes);
}

static int write_to_memory(void *user, const uint8_t *data, size_t length)
{
    uint8_t **next = (uint8_t **)user;
    copy_bytes(*next, data, length);
    *next += length;
    return 0;
}

int coset_keygen(const coset_context *context, const coset_scheme *scheme, uint8_t *public_key,
                 size_t public_key_bytes, uint8_t *secret_key, size_t secret_key_bytes)
{
    uint8_t *next = public_key;
    const coset_sink sink = {write_to_memory, (void *)&next};
    int status = check_public_key(scheme, public_key, public_key_bytes);
    if (status == COSET_OK) {
        status = coset_keygen_stream(context, scheme, &sink, secret_key, secret_key_bytes);
    }
    clear_on_error(status, public_key, public_key_bytes);
    return clear_on_error(status, secret_key, secret_key_bytes);
}

int coset_key_load(const coset_context *context, const coset_scheme *scheme, coset_key *key,
                   size_t key_bytes, const uint8_t *secret_key, size_t secret_key_bytes)
{
    coset_context call;
    int status =
        is_usable(key) ? begin_call(&call, context, scheme, COSET_KEY_LOAD) : COSET_ERROR_ARGUMENT;
    if (status == COSET_OK) {
        status = check_buffer(status, secret_key, secret_key_bytes, scheme->info.secret_key_bytes);
    }
    if (status == COSET_OK && key_bytes < coset_key_bytes(call.backend, scheme)) {
        status = COSET_ERROR_WORKSPACE;
    }
    if (status == COSET_OK) {
        /* A back end leaves gaps, in which an earlier key must not live on. */
        coset_wipe(key, key_bytes);
        *key = (coset_key){
            .loaded = KEY_IS_LOADED,
            .bytes = coset_key_bytes(call.backend, scheme),
            .decap_workspace_bytes = coset_workspace_bytes(call.backend, scheme, COSET_DECAP),
            .scheme = scheme,
            .backend = call.backend,
        };
        status = scheme->family->load(&call, scheme, (uint8_t *)key + COSET_ALIGNMENT, secret_key);
        if (status != COSET_OK) {
            coset_key_wipe(key);
        }
    }
    return clear_on_error(status, key, key_bytes);
}

void coset_key_wipe(coset_key *key)
{
    if (is_loaded(key)) {
        key->scheme->family->forget(key);
        coset_wipe(key, key->bytes);
    }
}

/* `status` is the verdict on the public key's arguments. */
static int encap_from(int status, const coset_context *context, const coset_scheme *scheme,
                      coset_input *public_key, uint8_t *ciphertext, size_t ciphertext_bytes,
                      uint8_t *shared_secret, size_t shared_secret_bytes)
{
    coset_context call;
    if (status == COSET_OK) {
        status = begin_call(&call, context, scheme, COSET_ENCAP);
    }
    if (status == COSET_OK) {
        const coset_scheme_info *info = &scheme->info;
        status = check_buffer(status, ciphertext, ciphertext_bytes, info->ciphertext_bytes);
        status =
            check_buffer(status, shared_secret, shared_secret_bytes, info->shared_secret_bytes);
    }
    if (status == COSET_OK) {
        status = scheme->family->encap(&call, scheme, public_key, ciphertext, shared_secret);
        end_call(&call);
    }
    clear_on_error(status, ciphertext, ciphertext_bytes);
    return clear_on_error(status, shared_secret, shared_secret_bytes);
}

int coset_encap(const coset_context *context, const coset_scheme *scheme, const uint8_t *public_key,
                size_t public_key_bytes, uint8_t *ciphertext, size_t ciphertext_bytes,
                uint8_t *shared_secret, size_t shared_secret_bytes)
{
    coset_input input = {.next = public_key};
    return encap_from(check_public_key(scheme, public_key, public_key_bytes), context, scheme,
                      &input, ciphertext, ciphertext_bytes, shared_secret, shared_secret_bytes);
}

int coset_encap_stream(const coset_context *context, const coset_scheme *scheme,
                       const coset_source *public_key, uint8_t *ciphertext, size_t ciphertext_bytes,
                       uint8_t *shared_secret, size_t shared_secret_bytes)
{
    coset_input input = {.source = public_key};
    const int status =
        public_key != NULL && public_key->read != NULL ? COSET_OK : COSET_ERROR_ARGUMENT;
    return encap_from(status, context, scheme, &input, ciphertext, ciphertext_bytes, shared_secret,
                      shared_secret_bytes);
}

/* With accelerators a decapsulation is so short that these checks show, so the key's header
 * holds all that they need. */
int coset_decap(const coset_context *context, const coset_key *key, const uint8_t *ciphertext,
                size_t ciphertext_bytes, uint8_t *shared_secret, size_t shared_secret_bytes)
{
    int status;
    if (COSET_RARELY(context == NULL || !is_loaded(key) || !is_usable(context->workspace) ||
                     ciphertext == NULL || shared_secret == NULL)) {
        status = COSET_ERROR_ARGUMENT;
    } else if (COSET_RARELY(context->workspace_bytes < key->decap_workspace_bytes)) {
        status = COSET_ERROR_WORKSPACE;
    } else if (COSET_RARELY(ciphertext_bytes != key->scheme->info.ciphertext_bytes ||
                            shared_secret_bytes != key->scheme->info.shared_secret_bytes)) {
        status = COSET_ERROR_LENGTH;
    } else {
        status = key->scheme->family->decap(context, key, ciphertext, shared_secret);
    }
    return clear_on_error(status, shared_secret, shared_secret_bytes);
}
