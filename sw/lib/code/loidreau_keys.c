/* The matrix K takes a word y to the spectrum of y P. One elimination on K gives both keys, so
 * neither a generator matrix nor the inverse of P is ever formed. */
#include "code/loidreau.h"
#include "common/observer.h"

/* A seed fails with a probability near n / 2^m, or 2^-37 for the toy, whose P is small. */
enum {
    MOST_SEEDS = 32
};

uint32_t coset_loidreau_secrets_bytes(const coset_loidreau_code *code)
{
    return loidreau_bytes(code, code->n + (code->n + 1U) * code->lambda) + COSET_SEED_BYTES;
}

coset_loidreau_secrets coset_loidreau_expand(const coset_backend *backend,
                                             const coset_loidreau_code *code, const uint8_t *seed,
                                             void *memory)
{
    const size_t limbs = code->m / 32U;
    const size_t bytes = (size_t)coset_loidreau_secrets_bytes(code);
    coset_loidreau_secrets secrets = {.points = memory};
    secrets.subspace = secrets.points + code->n * limbs;
    secrets.scrambler = secrets.subspace + code->lambda * limbs;
    secrets.next_seed = (uint8_t *)memory + bytes - COSET_SEED_BYTES;

    backend->keccak->shake256(memory, bytes, &(coset_span){seed, COSET_SEED_BYTES}, 1);
    /* P hides the choice of both bases, so they may as well be in echelon form. */
    coset_rank_set_identity_if(limbs, secrets.points, code->n, UINT32_MAX);
    coset_rank_set_identity_if(limbs, secrets.subspace, code->lambda, UINT32_MAX);
    return secrets;
}

/* Replaces each row of bits by the sum of the points that it selects. The points begin with the
 * identity, so the limbs that lie within the first n bits are right already. */
static void sum_points(size_t limbs, coset_limb *rows, size_t count, const coset_limb *points,
                       size_t n)
{
    for (; count > 0; count--, rows += limbs) {
        coset_limb selected[COSET_MOST_LIMBS];
        copy_bytes(selected, rows, limbs * sizeof *rows);
        for (size_t limb = n / 32; limb < limbs; limb++) {
            uint32_t sum = 0;
            for (size_t j = 0; j < n; j++) {
                sum ^= points[j * limbs + limb] & rank_bit_mask(selected, j);
            }
            rows[limb] = sum;
        }
    }
}

/* Writes `count` columns of K, from `first`, into rows of `stride` elements. It uses up those rows
 * of the scrambler. */
static void write_columns(const coset_context *context, const coset_loidreau_code *code,
                          const coset_loidreau_secrets *secrets, size_t first, size_t count,
                          coset_limb *out, size_t stride)
{
    const coset_rank_field field = loidreau_field(context->backend, code);
    coset_limb *const sums = secrets->scrambler + first * code->lambda * field.limbs;
    sum_points(field.limbs, sums, count * code->lambda, secrets->points, code->n);
    for (size_t i = 0; i < code->n; i++, out += stride * field.limbs) {
        coset_notify(&context->observer, "parity check");
        zero_bytes(out, rank_bytes(&field, count));
        rank_add_product(&field, out, sums, secrets->subspace, count, code->lambda);
        rank_square(&field, sums, count * code->lambda);
    }
}

/* Leaves R above W in the last k columns of `matrix`, and the next seed to try in `seed` if this
 * one is rejected. */
static int try_seed(const coset_context *context, const coset_loidreau_code *code, uint8_t *seed,
                    coset_limb *matrix)
{
    const coset_rank_field field = loidreau_field(context->backend, code);
    const size_t n = code->n;
    const size_t checks = n - code->k;
    const coset_loidreau_secrets secrets =
        coset_loidreau_expand(context->backend, code, seed, matrix + n * n * field.limbs);
    write_columns(context, code, &secrets, code->k, checks, matrix, n);
    write_columns(context, code, &secrets, 0, code->k, matrix + checks * field.limbs, n);

    uint32_t singular = 0;
    for (size_t pivot = 0; pivot < n; pivot++) {
        if (coset_notify(&context->observer, "elimination") != COSET_OK) {
            return COSET_ERROR_CANCELLED;
        }
        singular |= coset_rank_eliminate(&field, matrix, n, pivot, pivot < checks ? 0 : checks,
                                         min_size(pivot, checks));
    }
    /* Declassified: the bare fact that a candidate was rejected. */
    if (ct_declassify_mask(singular)) {
        copy_bytes(seed, secrets.next_seed, COSET_SEED_BYTES);
        return COSET_ERROR_RANDOM;
    }
    return COSET_OK;
}

int coset_loidreau_keygen(const coset_context *context, const coset_loidreau_code *code,
                          const uint8_t *seed, const coset_sink *public_key, uint8_t *secret_part)
{
    const coset_rank_field field = loidreau_field(context->backend, code);
    coset_limb *const matrix = context->workspace;
    int status = COSET_ERROR_RANDOM;
    copy_bytes(secret_part, seed, COSET_SEED_BYTES);
    for (unsigned tried = 0; tried < MOST_SEEDS && status == COSET_ERROR_RANDOM; tried++) {
        status = try_seed(context, code, secret_part, matrix);
    }
    field.kernels->wipe();
    if (status != COSET_OK) {
        return status;
    }

    uint8_t *const rows = secret_part + COSET_SEED_BYTES;
    const size_t row_bytes = rank_bytes(&field, code->k);
    for (size_t i = 0; i < code->n; i++) {
        const coset_limb *const row = matrix + ((i + 1) * code->n - code->k) * field.limbs;
        copy_bytes(rows + i * row_bytes, row, row_bytes);
    }
    const size_t public_bytes = (size_t)(code->n - code->k) * row_bytes;
    /* Declassified: this is the public key. */
    COSET_DECLASSIFY(rows, public_bytes);
    return public_key->write(public_key->user, rows, public_bytes) == 0 ? COSET_OK
                                                                        : COSET_ERROR_STREAM;
}

void coset_loidreau_load(const coset_context *context, const coset_loidreau_code *code,
                         coset_limb *key, const uint8_t *secret_part)
{
    const coset_rank_field field = loidreau_field(context->backend, code);
    const size_t stored = (size_t)code->n * code->k;
    const size_t checks = (size_t)code->n - code->k;
    const coset_loidreau_secrets secrets =
        coset_loidreau_expand(context->backend, code, secret_part, context->workspace);
    copy_bytes(key, secret_part + COSET_SEED_BYTES, rank_bytes(&field, stored));
    write_columns(context, code, &secrets, code->k, checks, key + stored * field.limbs, checks);
    coset_wipe(context->workspace, context->workspace_bytes);
    field.kernels->wipe();
}
