/* Every way to multiply that the bench compares. */
#include "backend/backend.h"
#include "bench.h"
#include "bitsliced.h"
#include "field/slice.h"
#include "field/tower.h"
#include "scalar.h"

#ifdef __x86_64__
#include "backend/x86/vector.h"
#endif

/* The paper's tower is B^2 + P1 B + P0 over GF(2^6). */
enum {
    P1 = 36,
    P0 = 2,
    PLANES = BENCH_BLOCKS * 12,
    TABLE_ENTRIES = 1 << (BENCH_IS_SMALL ? 6 : 12)
};

/* Operands and product, in the form that a method wants them. */
static _Alignas(64) union {
    bench_vector elements;
    coset_vector_plane plane[PLANES];
    uint64_t word[PLANES * COSET_VECTOR_LANES / STUDY_LANES];
    coset_slice slice[BENCH_ELEMENTS / COSET_LANES];
} left, right, result;

static uint16_t log_table[TABLE_ENTRIES];
static coset_gf antilog_table[TABLE_ENTRIES];
static coset_wide_state wide;
static coset_isomorphism isomorphism;

#define WITH_TABLES(field) ((study_field){{field, log_table, antilog_table}, &wide})

static void fill_gf6(const bench_case *chosen, size_t count)
{
    (void)chosen, (void)count;
    study_log_tables_fill(&WITH_TABLES(STUDY_GF6).tables);
}

static void fill_gf12(const bench_case *chosen, size_t count)
{
    (void)chosen, (void)count;
    study_log_tables_fill(&WITH_TABLES(STUDY_GF12).tables);
}

#define SCALAR_STEP(name, product)                           \
    static void name(const bench_case *chosen, size_t count) \
    {                                                        \
        (void)chosen;                                        \
        study_carryless_clear(&wide);                        \
        for (size_t i = 0; i < count; i++) {                 \
            const coset_gf a = bench_a.element[i];           \
            const coset_gf b = bench_b.element[i];           \
            bench_product.element[i] = (coset_gf)(product);  \
        }                                                    \
        study_carryless_clear(&wide);                        \
    }

#define SCALAR_STEPS(name, method)                                             \
    SCALAR_STEP(name##_gf6, study_mul(method, WITH_TABLES(STUDY_GF6), a, b))   \
    SCALAR_STEP(name##_gf12, study_mul(method, WITH_TABLES(STUDY_GF12), a, b)) \
    SCALAR_STEP(name##_tower, study_tower_mul(method, WITH_TABLES(STUDY_GF6), P1, P0, a, b))

SCALAR_STEPS(log, STUDY_LOG)
SCALAR_STEPS(conditional, STUDY_CONDITIONAL)
SCALAR_STEPS(clmul_conditional, STUDY_CLMUL_CONDITIONAL)
SCALAR_STEPS(unconditional, STUDY_UNCONDITIONAL)
SCALAR_STEPS(clmul_unconditional, STUDY_CLMUL_UNCONDITIONAL)

static COSET_ALWAYS_INLINE void mul_pairs(coset_field field, size_t count)
{
    study_carryless_clear(&wide);
    for (size_t i = 0; i < count; i += 2) {
        const uint64_t a = (uint64_t)bench_a.element[i + 1] << 32 | bench_a.element[i];
        const uint64_t b = (uint64_t)bench_b.element[i + 1] << 32 | bench_b.element[i];
        const uint64_t products = study_reduce_pair(field, study_carryless_pair(&wide, a, b));
        bench_product.element[i] = (coset_gf)products;
        bench_product.element[i + 1] = (coset_gf)(products >> 32);
    }
    study_carryless_clear(&wide);
}

static void pairs(const bench_case *chosen, size_t count)
{
    if (chosen->m == 6) {
        mul_pairs(STUDY_GF6, count);
    } else {
        mul_pairs(STUDY_GF12, count);
    }
}

static void slice64(const bench_case *chosen, size_t count)
{
    study_slice(left.word, bench_a.element, count / STUDY_LANES, chosen->m);
    study_slice(right.word, bench_b.element, count / STUDY_LANES, chosen->m);
}

static void mul64(const bench_case *chosen, size_t count)
{
    study_bitsliced_mul(result.word, left.word, right.word, count / STUDY_LANES, chosen->m);
}

static void unslice64(const bench_case *chosen, size_t count)
{
    study_unslice(bench_product.element, result.word, count / STUDY_LANES, chosen->m);
}

/* For GF(2^6), then GF(2^12). */
static const coset_vector_kernels *portable[2], *fastest[2];

#define VECTOR_STEPS(kernels)                                                                      \
    static void kernels##_slice(const bench_case *chosen, size_t count)                            \
    {                                                                                              \
        (kernels)[chosen->m == 12]->slice(left.plane, bench_a.block, count / COSET_VECTOR_LANES);  \
        (kernels)[chosen->m == 12]->slice(right.plane, bench_b.block, count / COSET_VECTOR_LANES); \
    }                                                                                              \
    static void kernels##_mul(const bench_case *chosen, size_t count)                              \
    {                                                                                              \
        (kernels)[chosen->m == 12]->mul(result.plane, left.plane, right.plane,                     \
                                        count / COSET_VECTOR_LANES);                               \
    }                                                                                              \
    static void kernels##_unslice(const bench_case *chosen, size_t count)                          \
    {                                                                                              \
        (kernels)[chosen->m == 12]->unslice(bench_product.block, result.plane,                     \
                                            count / COSET_VECTOR_LANES);                           \
    }

VECTOR_STEPS(portable)
VECTOR_STEPS(fastest)

static bool has_avx2(void)
{
    return fastest[0] != portable[0];
}

static void to_flat(const bench_case *chosen, size_t count)
{
    (void)chosen;
    for (size_t i = 0; i < count; i++) {
        left.elements.element[i] =
            (coset_gf)coset_convert(&isomorphism.to_flat, bench_a.element[i]);
        right.elements.element[i] =
            (coset_gf)coset_convert(&isomorphism.to_flat, bench_b.element[i]);
    }
}

static void mul_flat(const bench_case *chosen, size_t count)
{
    (void)chosen;
    for (size_t i = 0; i < count; i++) {
        result.elements.element[i] = study_unconditional_mul(STUDY_GF12, left.elements.element[i],
                                                             right.elements.element[i]);
    }
}

static void to_tower(const bench_case *chosen, size_t count)
{
    (void)chosen;
    for (size_t i = 0; i < count; i++) {
        bench_product.element[i] =
            (coset_gf)coset_convert(&isomorphism.to_tower, result.elements.element[i]);
    }
}

/* The instruction takes GF(2^6) in bytes, four to a word. */
static void pack_bytes(const bench_case *chosen, size_t count)
{
    (void)chosen;
    for (size_t i = 0; i < count / 4; i++) {
        left.elements.pair[i] = bench_a.pair[2 * i] | bench_a.pair[2 * i + 1] << 8;
        right.elements.pair[i] = bench_b.pair[2 * i] | bench_b.pair[2 * i + 1] << 8;
    }
}

static void instruction_gf6(const bench_case *chosen, size_t count)
{
    (void)chosen;
    for (size_t i = 0; i < count / 4; i += 4) {
        COSET_UNROLL
        for (size_t j = 0; j < 4; j++) {
            result.elements.pair[i + j] = COSET_SMALL_PRODUCT(COSET_GF6, left.elements.pair[i + j],
                                                              right.elements.pair[i + j]);
        }
    }
}

static void unpack_bytes(const bench_case *chosen, size_t count)
{
    (void)chosen;
    for (size_t i = 0; i < count / 4; i++) {
        bench_product.pair[2 * i] = result.elements.pair[i] & 0x00FF00FF;
        bench_product.pair[2 * i + 1] = result.elements.pair[i] >> 8 & 0x00FF00FF;
    }
}

static void instruction_gf12(const bench_case *chosen, size_t count)
{
    (void)chosen;
    for (size_t i = 0; i < count / 2; i += 4) {
        COSET_UNROLL
        for (size_t j = 0; j < 4; j++) {
            bench_product.pair[i + j] =
                COSET_SMALL_PRODUCT(COSET_GF12_1941, bench_a.pair[i + j], bench_b.pair[i + j]);
        }
    }
}

/* The library's own products, which on the AVR are in assembly. */
SCALAR_STEP(library_gf6, coset_gf_mul(&STUDY_GF6, a, b))
SCALAR_STEP(library_gf12, coset_gf_mul(&STUDY_GF12, a, b))

static void slice32(const bench_case *chosen, size_t count)
{
    (void)chosen;
    for (size_t i = count; i-- > 0;) {
        coset_slices_shift_in(&left.slice[i / COSET_LANES], 1, bench_a.element[i]);
        coset_slices_shift_in(&right.slice[i / COSET_LANES], 1, bench_b.element[i]);
    }
}

static void mul32(const bench_case *chosen, size_t count)
{
    (void)chosen;
    for (size_t i = 0; i < count / COSET_LANES; i++) {
        coset_slice_mul(&result.slice[i], &left.slice[i], &right.slice[i], &STUDY_GF12);
    }
}

static void unslice32(const bench_case *chosen, size_t count)
{
    (void)chosen;
    for (size_t i = 0; i < count; i++) {
        bench_product.element[i] = coset_slices_get(result.slice, i);
    }
}

void bench_cases_start(void)
{
    const coset_tower tower = {STUDY_GF6, 2, P1 << 6 | P0};
    coset_tower_derive(&isomorphism, &tower, STUDY_GF12.modulus);
    for (size_t i = 0; i < 2; i++) {
        const uint16_t modulus = i == 0 ? STUDY_GF6.modulus : STUDY_GF12.modulus;
        portable[i] = coset_portable_vector_kernels(modulus);
#ifdef __x86_64__
        fastest[i] = coset_x86_vector_kernels(coset_backend_at(0), modulus);
#else
        fastest[i] = portable[i];
#endif
    }
}

/* The machines that have a step. */
#define ANY(step) step
#define SMALL(step) (BENCH_IS_SMALL ? (step) : NULL)
#define LARGE(step) (BENCH_IS_SMALL ? NULL : (step))

/* clang-format off */
#define SCALAR_CASES(name, where, step, runs_here)                                                 \
    {"gf6 " name, 6, 1, {NULL, where(step##_gf6), NULL}, runs_here},                               \
    {"gf12 " name, 12, 1, {NULL, where(step##_gf12), NULL}, runs_here},                            \
    {"tower " name, 12, 1, {NULL, where(step##_tower), NULL}, runs_here}

/* The three that are compared most closely run one after the other. */
#define SLICED_CASES(field, m)                                                                     \
    {field " vector-portable", m, COSET_VECTOR_LANES,                                              \
     {portable_slice, LARGE(portable_mul), portable_unslice}, NULL},                               \
    {field " bitsliced", m, STUDY_LANES, {slice64, mul64, unslice64}, NULL},                       \
    {field " vector-avx2", m, COSET_VECTOR_LANES,                                                  \
     {fastest_slice, LARGE(fastest_mul), fastest_unslice}, has_avx2}
/* clang-format on */

/* An AVR has no carry-less or small-field instruction, no room for the tables of GF(2^12), and
 * no flash for the unrolled vector product. */
const bench_case bench_cases[] = {
    {"gf6 log", 6, 1, {fill_gf6, log_gf6, NULL}, NULL},
    {"gf12 log", 12, 1, {LARGE(fill_gf12), LARGE(log_gf12), NULL}, NULL},
    {"tower log", 12, 1, {fill_gf6, log_tower, NULL}, NULL},
    SCALAR_CASES("conditional", ANY, conditional, NULL),
    SCALAR_CASES("clmul-conditional", LARGE, clmul_conditional, study_carryless_runs),
    SCALAR_CASES("unconditional", ANY, unconditional, NULL),
    SCALAR_CASES("clmul-unconditional", LARGE, clmul_unconditional, study_carryless_runs),
    {"gf6 clmul-pair", 6, 2, {NULL, LARGE(pairs), NULL}, study_carryless_runs},
    {"gf12 clmul-pair", 12, 2, {NULL, LARGE(pairs), NULL}, study_carryless_runs},
    SLICED_CASES("gf6", 6),
    SLICED_CASES("gf12", 12),
    {"gf6 instruction", 6, 16, {pack_bytes, LARGE(instruction_gf6), unpack_bytes}, NULL},
    {"gf12 instruction", 12, 8, {NULL, LARGE(instruction_gf12), NULL}, NULL},
    {"gf6 assembly", 6, 1, {NULL, SMALL(library_gf6), NULL}, NULL},
    {"gf12 assembly", 12, 1, {NULL, SMALL(library_gf12), NULL}, NULL},
    {"gf12 assembly-sliced",
     12,
     COSET_LANES,
     {SMALL(slice32), SMALL(mul32), SMALL(unslice32)},
     NULL},
    {"tower converted", 12, 1, {to_flat, mul_flat, to_tower}, NULL},
    {NULL, 0, 0, {NULL, NULL, NULL}, NULL},
};
