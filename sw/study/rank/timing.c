#include <stdlib.h>
#include <string.h>

#include "paper_kem.h"
#include "service_platform.h"

static const coset_backend *backend_named(const char *name)
{
    const coset_backend *backend = coset_backend_at(0);
    for (size_t i = 1; backend != NULL && strcmp(backend->name, name) != 0; i++) {
        backend = coset_backend_at(i);
    }
    return backend;
}

uint64_t study_time_paper_kem(const char *scheme_name, const char *backend_name, bool padded,
                              const uint8_t *secret_key, const uint8_t *ciphertext,
                              uint8_t *shared_secret)
{
    const coset_scheme *scheme = study_paper_kem(coset_scheme_by_name(scheme_name), padded);
    const coset_scheme_info *sizes = &scheme->info;
    coset_context context = {.backend = backend_named(backend_name)};
    const size_t key_bytes = coset_key_bytes(context.backend, scheme);
    coset_key *key = aligned_alloc(COSET_ALIGNMENT, key_bytes);
    context.workspace_bytes = coset_workspace_bytes(context.backend, scheme, COSET_KEY_LOAD);
    context.workspace = aligned_alloc(COSET_ALIGNMENT, context.workspace_bytes);

    uint64_t ticks = 0;
    if (context.backend != NULL && coset_key_load(&context, scheme, key, key_bytes, secret_key,
                                                  sizes->secret_key_bytes) == COSET_OK) {
        const uint64_t start = platform_cycles();
        const int status = coset_decap(&context, key, ciphertext, sizes->ciphertext_bytes,
                                       shared_secret, sizes->shared_secret_bytes);
        ticks = status == COSET_OK ? platform_cycles() - start : 0;
        coset_key_wipe(key);
    }
    free(context.workspace);
    free(key);
    return ticks;
}
