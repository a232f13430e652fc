/* Coset: code-based cryptography for small machines.
 *
 * C11, freestanding, no heap. The caller owns all memory. Every call returns
 * COSET_OK or a negative error, and on error clears its output buffers. */
#ifndef COSET_H
#define COSET_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

enum {
    COSET_OK = 0,
    COSET_ERROR_ARGUMENT = -1,  /* a null or misaligned pointer, or a key that is not loaded */
    COSET_ERROR_LENGTH = -2,    /* a buffer is not of the scheme's size */
    COSET_ERROR_ENCODING = -3,  /* padding bits are set */
    COSET_ERROR_WORKSPACE = -4, /* the workspace or key memory is too small */
    COSET_ERROR_RANDOM = -5,    /* the random source failed or is stuck */
    COSET_ERROR_STREAM = -6,    /* a source or sink failed */
    COSET_ERROR_CANCELLED = -7, /* the observer asked to stop */
    COSET_ERROR_HARDWARE = -8,  /* an accelerator refused a job or did not finish it */
};

const char *coset_error_text(int error);

/* ---- Schemes ---- */

typedef struct coset_scheme coset_scheme;

/* Later releases may append fields. */
typedef struct {
    const char *name;
    const char *kind;   /* "kem" */
    const char *status; /* "unaudited", "legacy", "disputed" or "broken" */
    uint16_t id;        /* names the scheme in frames; never reused */
    uint32_t public_key_bytes;
    uint32_t secret_key_bytes;
    uint32_t ciphertext_bytes;
    uint32_t shared_secret_bytes;
} coset_scheme_info;

/* Each gives NULL when there is no such scheme. */
const coset_scheme *coset_scheme_at(size_t index);
const coset_scheme *coset_scheme_by_name(const char *name);
const coset_scheme *coset_scheme_by_id(uint16_t id);

const coset_scheme_info *coset_scheme_describe(const coset_scheme *scheme);

/* ---- Back ends ---- */

typedef struct coset_backend coset_backend;

/* The back ends that this machine can run, fastest first; NULL past the end.
 * The last is always "portable". All give the same bytes. */
const coset_backend *coset_backend_at(size_t index);
const char *coset_backend_name(const coset_backend *backend);

/* The fastest back end that can run `scheme`: an accelerator may lack its field. */
const coset_backend *coset_backend_for(const coset_scheme *scheme);

/* ---- What a call may use ---- */

/* Moves exactly `length` bytes and returns 0, or fails with any other value. */
typedef struct {
    int (*read)(void *user, uint8_t *out, size_t length);
    void *user;
} coset_source;

typedef struct {
    int (*write)(void *user, const uint8_t *data, size_t length);
    void *user;
} coset_sink;

/* Called as each stage begins, and again and again during a long one, at points
 * that depend on no secret. `stage` is a static string for people to read.
 * Returning non-zero cancels key generation. */
typedef struct {
    int (*notify)(void *user, const char *stage);
    void *user;
} coset_observer;

/* Workspaces and key memory are aligned to this many bytes. */
#define COSET_ALIGNMENT 64

/* Zero the fields that you do not set. */
typedef struct {
    const coset_backend *backend; /* NULL means coset_backend_for(scheme) */
    void *workspace;              /* holds no secret once a call returns */
    size_t workspace_bytes;
    coset_source random;
    coset_observer observer;
} coset_context;

typedef enum {
    COSET_KEYGEN = 0,
    COSET_KEY_LOAD = 1,
    COSET_ENCAP = 2,
    COSET_DECAP = 3,
} coset_operation;

uint32_t coset_workspace_bytes(const coset_backend *backend, const coset_scheme *scheme,
                               coset_operation operation);

/* ---- Keys ---- */

int coset_keygen(const coset_context *context, const coset_scheme *scheme, uint8_t *public_key,
                 size_t public_key_bytes, uint8_t *secret_key, size_t secret_key_bytes);

int coset_keygen_stream(const coset_context *context, const coset_scheme *scheme,
                        const coset_sink *public_key, uint8_t *secret_key, size_t secret_key_bytes);

/* A secret key, expanded by one back end. It does not point into `secret_key`. */
typedef struct coset_key coset_key;

uint32_t coset_key_bytes(const coset_backend *backend, const coset_scheme *scheme);

/* Wipe a loaded key before its memory is loaded again: an accelerator may hold a copy. */
int coset_key_load(const coset_context *context, const coset_scheme *scheme, coset_key *key,
                   size_t key_bytes, const uint8_t *secret_key, size_t secret_key_bytes);

/* Clears a loaded key, and any copy of it in an accelerator. */
void coset_key_wipe(coset_key *key);

/* Clears memory in a way that the compiler cannot drop. */
void coset_wipe(void *memory, size_t bytes);

/* ---- Key encapsulation ---- */

int coset_encap(const coset_context *context, const coset_scheme *scheme, const uint8_t *public_key,
                size_t public_key_bytes, uint8_t *ciphertext, size_t ciphertext_bytes,
                uint8_t *shared_secret, size_t shared_secret_bytes);

/* Reads the public key once, front to back, after all randomness is drawn. */
int coset_encap_stream(const coset_context *context, const coset_scheme *scheme,
                       const coset_source *public_key, uint8_t *ciphertext, size_t ciphertext_bytes,
                       uint8_t *shared_secret, size_t shared_secret_bytes);

/* Runs on the back end that loaded `key`. A ciphertext that does not decode gives
 * COSET_OK and the rejection key, in the same time. */
int coset_decap(const coset_context *context, const coset_key *key, const uint8_t *ciphertext,
                size_t ciphertext_bytes, uint8_t *shared_secret, size_t shared_secret_bytes);

#ifdef __cplusplus
}
#endif

#endif
