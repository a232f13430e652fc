/* cfs_run CHECK BACKEND [SCHEME MESSAGE [SECRET-KEY-IN-HEX]]
 *   whole   generates a key unless one is given, loads it, signs and verifies
 *   fields  searches once in each field
 *   stack   does as `whole`, but for verifying, on painted stacks */
#include "../../lib/programs/painted_stack.h"
#include "../../lib/programs/tainted.h"
#include "backend/cfs_kernels.h"

static kem_run run;
static coset_context contexts[COSET_VERIFY + 1];
static uint8_t digest[COSET_DIGEST_BYTES];
static uint8_t *signature;
static coset_sign_result result;

static void begin(const char *backend, const char *scheme, const char *message)
{
    begin_run(&run, scheme, backend, 1);
    free(run.ciphertext - 1); /* it is empty, so nothing would point into its block */
    run.context[COSET_KEYGEN].random.read = read_secret;
    for (coset_operation operation = COSET_SIGN; operation <= COSET_VERIFY; operation++) {
        coset_context *context = &contexts[operation];
        context->backend = backend_named(backend);
        context->workspace_bytes = coset_workspace_bytes(context->backend, run.scheme, operation);
        context->workspace = allocate(context->workspace_bytes, 0);
    }
    signature = allocate(run.info->signature_bytes, 1);
    coset_digest(NULL, (const uint8_t *)message, strlen(message), digest, sizeof digest);
}

static int carry_out(coset_operation operation)
{
    const coset_scheme_info *info = run.info;
    if (operation == COSET_SIGN) {
        return coset_sign(&contexts[operation], run.key, NULL, digest, sizeof digest, signature,
                          info->signature_bytes, &result);
    }
    if (operation == COSET_VERIFY) {
        return coset_verify(&contexts[operation], run.scheme, run.public_key,
                            info->public_key_bytes, digest, sizeof digest, signature,
                            info->signature_bytes);
    }
    return perform(&run, (int)operation);
}

static void whole(const char *secret_key)
{
    for (size_t i = 0; secret_key != NULL && i < run.info->secret_key_bytes; i++) {
        const char digits[] = {secret_key[2 * i], secret_key[2 * i + 1], 0};
        run.secret_key[i] = (uint8_t)strtoul(digits, NULL, 16);
    }
    require(secret_key != NULL || carry_out(COSET_KEYGEN) == COSET_OK, "keygen succeeds");
    VALGRIND_MAKE_MEM_UNDEFINED(run.secret_key, run.info->secret_key_bytes);
    require(carry_out(COSET_KEY_LOAD) == COSET_OK, "the key loads");
    require(carry_out(COSET_SIGN) == COSET_OK, "signing succeeds");
    if (secret_key == NULL) {
        require(carry_out(COSET_VERIFY) == COSET_OK, "the signature is valid");
        for (int fill = 0; fill <= UINT8_MAX; fill += UINT8_MAX) {
            memset(signature, fill, run.info->signature_bytes);
            require(carry_out(COSET_VERIFY) == COSET_ERROR_INVALID, "extreme ranks are refused");
        }
    }
}

static void fields(const coset_cfs_kernels *kernels)
{
    const coset_cfs_code codes[] = {{10, 4, 2}, {16, 9, 2}, {18, 9, 2}, {20, 8, 2}, {20, 8, 1}};
    for (size_t i = 0; i < sizeof codes / sizeof *codes; i++) {
        coset_cfs_job job = {.code = codes[i]};
        VALGRIND_MAKE_MEM_UNDEFINED(job.goppa, sizeof job - offsetof(coset_cfs_job, goppa));
        const coset_cfs_plan plan = kernels->plan(&job.code);
        void *scratch = allocate(plan.scratch_bytes, 0);
        uint32_t found = 0;
        require(kernels->search(&job, 1, plan.range, scratch, &found) == COSET_OK && found > 0,
                "the search ends");
        free(scratch);
        (void)kernels->multiplier(job.code.m)(job.goppa[0], job.goppa[1]);
    }
}

static const coset_operation secret_steps[] = {COSET_KEYGEN, COSET_KEY_LOAD, COSET_SIGN};

static int carry_out_step(int step)
{
    return carry_out(secret_steps[step]);
}

int main(int argc, char **argv)
{
    require(argc == 3 || argc >= 5, "usage: cfs_run CHECK BACKEND [SCHEME MESSAGE [KEY]]");
    if (argc == 3) {
        fields(backend_named(argv[2])->cfs);
        return puts("passed") < 0;
    }
    begin(argv[2], argv[3], argv[4]);
    if (strcmp(argv[1], "stack") == 0) {
        print_stack_use(carry_out_step, sizeof secret_steps / sizeof *secret_steps);
        return 0;
    }
    whole(argv[5]);
    return puts("passed") < 0;
}
