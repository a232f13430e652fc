/* What the public calls need to know of a scheme. */
#ifndef COSET_SCHEME_H
#define COSET_SCHEME_H

#include "backend/backend.h"
#include "common/input.h"

/* A loaded key is this header and, COSET_ALIGNMENT bytes from its start, the family's part. */
struct coset_key {
    uint32_t loaded; /* a magic number */
    uint32_t bytes;
    uint32_t decap_workspace_bytes;
    const coset_scheme *scheme;
    const coset_backend *backend;
};

static inline const void *coset_key_body(const coset_key *key)
{
    return (const uint8_t *)key + COSET_ALIGNMENT;
}

/* The code that a family of parameter sets shares. Before it runs, api.c has checked every
 * pointer and length and, except for decap, has filled in context->backend. Afterwards api.c
 * clears the outputs of a failed call, and the workspace and stack of keygen and encap.
 * load and decap leave no secret behind by themselves, since they know how little to wipe. */
typedef struct {
    int (*runs_on)(const coset_backend *backend, const coset_scheme *scheme);
    uint32_t (*workspace_bytes)(const coset_backend *backend, const coset_scheme *scheme,
                                coset_operation operation);
    uint32_t (*key_body_bytes)(const coset_backend *backend, const coset_scheme *scheme);
    int (*keygen)(const coset_context *context, const coset_scheme *scheme,
                  const coset_sink *public_key, uint8_t *secret_key);
    int (*load)(const coset_context *context, const coset_scheme *scheme, void *key_body,
                const uint8_t *secret_key);
    void (*forget)(const coset_key *key);
    int (*encap)(const coset_context *context, const coset_scheme *scheme, coset_input *public_key,
                 uint8_t *ciphertext, uint8_t *shared_secret);
    int (*decap)(const coset_context *context, const coset_key *key, const uint8_t *ciphertext,
                 uint8_t *shared_secret);
} coset_family;

struct coset_scheme {
    coset_scheme_info info;
    const coset_family *family;
    const void *parameters; /* of the type that the family names */
};

#endif
