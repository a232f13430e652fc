/* The four operations on one scheme, each buffer on the heap at exactly its size. */
#ifndef KEM_RUN_H
#define KEM_RUN_H

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "coset.h"

enum {
    OPERATIONS = COSET_DECAP + 1,
    SECRET_BYTES = 32
};

typedef struct {
    const coset_scheme *scheme;
    const coset_scheme_info *info;
    coset_context context[OPERATIONS];
    uint64_t random_state;
    coset_key *key;
    size_t key_bytes;
    uint8_t *public_key;
    uint8_t *secret_key;
    uint8_t *ciphertext;
    uint8_t *sent;
    uint8_t *received;
} kem_run;

static inline void require(int condition, const char *claim)
{
    if (!condition) {
        (void)fprintf(stderr, "failed: %s\n", claim);
        exit(1);
    }
}

static inline int read_repeatable(void *user, uint8_t *out, size_t length)
{
    uint64_t *state = user;
    for (size_t i = 0; i < length; i++) {
        *state = *state * 6364136223846793005U + 1442695040888963407U;
        out[i] = (uint8_t)(*state >> 56);
    }
    return 0;
}

/* The block ends with the buffer, and starts `offset` bytes before it. */
static inline void *allocate(size_t bytes, size_t offset)
{
    void *block = NULL;
    require(posix_memalign(&block, COSET_ALIGNMENT, offset + bytes) == 0, "there is memory");
    return (uint8_t *)block + offset;
}

static inline const coset_backend *backend_named(const char *name)
{
    for (size_t i = 0;; i++) {
        require(coset_backend_at(i) != NULL, "this CPU runs the back end");
        if (strcmp(coset_backend_name(coset_backend_at(i)), name) == 0) {
            return coset_backend_at(i);
        }
    }
}

/* Byte strings start `offset` bytes past an aligned address. */
static inline void begin_run(kem_run *run, const char *name, const char *backend_name,
                             size_t offset)
{
    const coset_backend *backend = backend_named(backend_name);
    *run = (kem_run){.scheme = coset_scheme_by_name(name), .random_state = 1};
    require(run->scheme != NULL, "the scheme exists");
    run->info = coset_scheme_describe(run->scheme);
    for (int operation = 0; operation < OPERATIONS; operation++) {
        coset_context *context = &run->context[operation];
        context->backend = backend;
        context->workspace_bytes =
            coset_workspace_bytes(backend, run->scheme, (coset_operation)operation);
        context->workspace = allocate(context->workspace_bytes, 0);
        context->random = (coset_source){read_repeatable, &run->random_state};
    }
    run->key_bytes = coset_key_bytes(backend, run->scheme);
    run->key = allocate(run->key_bytes, 0);
    run->public_key = allocate(run->info->public_key_bytes, offset);
    run->secret_key = allocate(run->info->secret_key_bytes, offset);
    run->ciphertext = allocate(run->info->ciphertext_bytes, offset);
    run->sent = allocate(SECRET_BYTES, offset);
    run->received = allocate(SECRET_BYTES, offset);
}

static inline int perform(kem_run *run, int operation)
{
    const coset_context *context = &run->context[operation];
    const coset_scheme_info *info = run->info;
    switch (operation) {
    case COSET_KEYGEN:
        return coset_keygen(context, run->scheme, run->public_key, info->public_key_bytes,
                            run->secret_key, info->secret_key_bytes);
    case COSET_KEY_LOAD:
        return coset_key_load(context, run->scheme, run->key, run->key_bytes, run->secret_key,
                              info->secret_key_bytes);
    case COSET_ENCAP:
        return coset_encap(context, run->scheme, run->public_key, info->public_key_bytes,
                           run->ciphertext, info->ciphertext_bytes, run->sent, SECRET_BYTES);
    default:
        return coset_decap(context, run->key, run->ciphertext, info->ciphertext_bytes,
                           run->received, SECRET_BYTES);
    }
}

#endif
