/* NIST's calls, on top of the public ones. */
#include "common/bytes.h"
#include "coset_nist.h"

static int read_randombytes(void *user, uint8_t *out, size_t length)
{
    const coset_nist_binding *binding = user;
    return binding->randombytes(out, length);
}

/* Without memory the context is left empty, so that the call fails and clears its outputs. */
static coset_context borrow(coset_nist_binding *binding, uint32_t bytes)
{
    coset_context context = {.random = {read_randombytes, binding}};
    context.workspace = binding->memory(bytes);
    context.workspace_bytes = context.workspace != NULL ? bytes : 0;
    return context;
}

static int verdict(const coset_context *context, int status)
{
    return context->workspace != NULL ? status : COSET_ERROR_WORKSPACE;
}

int coset_nist_keypair(coset_nist_binding binding, unsigned char *pk, unsigned char *sk)
{
    const coset_scheme *scheme = coset_scheme_by_name(binding.scheme);
    const coset_scheme_info *info = coset_scheme_describe(scheme);
    if (info == NULL) {
        return COSET_ERROR_ARGUMENT;
    }
    const coset_context context =
        borrow(&binding, coset_workspace_bytes(NULL, scheme, COSET_KEYGEN));
    return verdict(&context, coset_keygen(&context, scheme, pk, info->public_key_bytes, sk,
                                          info->secret_key_bytes));
}

int coset_nist_enc(coset_nist_binding binding, unsigned char *ct, unsigned char *ss,
                   const unsigned char *pk)
{
    const coset_scheme *scheme = coset_scheme_by_name(binding.scheme);
    const coset_scheme_info *info = coset_scheme_describe(scheme);
    if (info == NULL) {
        return COSET_ERROR_ARGUMENT;
    }
    const coset_context context =
        borrow(&binding, coset_workspace_bytes(NULL, scheme, COSET_ENCAP));
    return verdict(&context, coset_encap(&context, scheme, pk, info->public_key_bytes, ct,
                                         info->ciphertext_bytes, ss, info->shared_secret_bytes));
}

int coset_nist_dec(coset_nist_binding binding, unsigned char *ss, const unsigned char *ct,
                   const unsigned char *sk)
{
    const coset_scheme *scheme = coset_scheme_by_name(binding.scheme);
    const coset_scheme_info *info = coset_scheme_describe(scheme);
    if (info == NULL) {
        return COSET_ERROR_ARGUMENT;
    }
    const uint32_t key_bytes = coset_key_bytes(NULL, scheme);
    const uint32_t workspace_bytes = max_u32(coset_workspace_bytes(NULL, scheme, COSET_KEY_LOAD),
                                             coset_workspace_bytes(NULL, scheme, COSET_DECAP));
    coset_context context = borrow(&binding, workspace_bytes + key_bytes);
    int status = COSET_ERROR_WORKSPACE;
    if (context.workspace != NULL) {
        coset_key *key = (coset_key *)((uint8_t *)context.workspace + workspace_bytes);
        context.workspace_bytes = workspace_bytes;
        status = coset_key_load(&context, scheme, key, key_bytes, sk, info->secret_key_bytes);
        if (status == COSET_OK) {
            status = coset_decap(&context, key, ct, info->ciphertext_bytes, ss,
                                 info->shared_secret_bytes);
            coset_key_wipe(key);
        }
    }
    if (status != COSET_OK) {
        coset_wipe(ss, info->shared_secret_bytes);
    }
    return status;
}
