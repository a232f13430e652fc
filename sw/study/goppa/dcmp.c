/* Fedorenko and Trifonov's decomposition f(Y) = f_3 Y^3 + sum Y^(5i) A_i(Y), with affine A_i, and
 * Strenzke's hybrids of it. Points come in Gray-code order, so one addition steps each A_i. */
#include "common/ct.h"
#include "methods.h"

enum {
    BLOCK = 5,       /* coefficients that an A_i takes */
    LINEAR_TERMS = 4 /* Y, Y^2, Y^4 and Y^8 */
};

typedef struct {
    unsigned index; /* of the last point that was tried */
    int blocks;
    coset_gf *values; /* each A_i at that point */
    coset_gf *steps;  /* for each bit of a point, what it adds to each A_i */
    unsigned log_cubic;
    coset_gf cubic_mask;
    bool skips_cubic;
} gray_walk;

uint32_t study_dcmp_scratch_elements(const coset_goppa_code *code)
{
    return (code->m + UINT32_C(1)) * (code->t / BLOCK + 1U);
}

static coset_gf gray(unsigned index)
{
    return (coset_gf)(index ^ index >> 1);
}

/* Sets the walk up for `p`, at the point where it stands. */
static void decompose(const study_finder *finder, gray_walk *walk, study_polynomial p)
{
    const study_field field = finder->field;
    const int blocks = p.degree / BLOCK + 1;
    walk->blocks = blocks;
    walk->steps = walk->values + blocks;
    zero_elements(walk->steps, finder->code->m * blocks);
    for (int i = 0; i < blocks; i++) {
        walk->values[i] = p.at[BLOCK * i];
    }
    coset_gf *change = walk->steps;
    for (unsigned bit = 1; bit <= field.order; bit <<= 1, change += blocks) {
        unsigned log_power = field.log[bit];
        for (int power = 1; power < 1 << LINEAR_TERMS; power *= 2) {
            for (int i = 0; BLOCK * i + power <= p.degree; i++) {
                change[i] ^= mul_nln(&field, log_power, p.at[BLOCK * i + power]);
            }
            log_power = mul_lll(&field, log_power, log_power);
        }
        for (int i = 0; (gray(walk->index) & bit) != 0 && i < blocks; i++) {
            walk->values[i] ^= change[i];
        }
    }
    /* The countermeasure: a zero f_3 gets a dummy logarithm, and its product is masked away. */
    const coset_gf cubic = p.degree >= 3 ? p.at[3] : 0;
    walk->log_cubic = field.log[cubic];
    walk->cubic_mask = (coset_gf)~ct_zero_mask(cubic);
    walk->skips_cubic = (finder->method.switches & STUDY_UNMASKED) != 0 && cubic == 0;
}

/* Moves each A_i on to the point of the walk's index, which is not 0, and gives f there. */
static COSET_ALWAYS_INLINE coset_gf step(const study_field field, const gray_walk *walk)
{
    const coset_gf *change = walk->steps;
    for (unsigned rest = walk->index; rest % 2 == 0; rest /= 2) {
        change += walk->blocks;
    }
    const unsigned log_x = field.log[gray(walk->index)];
    const unsigned log_x2 = mul_lll(&field, log_x, log_x);
    const unsigned log_x3 = mul_lll(&field, log_x2, log_x);
    const unsigned log_x5 = mul_lll(&field, log_x3, log_x2);

    coset_gf *value = walk->values;
    coset_gf sum = *value ^= *change;
    if (!walk->skips_cubic) {
        sum ^= mul_nll(&field, walk->log_cubic, log_x3) & walk->cubic_mask;
    }
    unsigned log_power = 0;
    for (const coset_gf *const last = value + walk->blocks - 1; value != last;) {
        log_power = mul_lll(&field, log_power, log_x5);
        sum ^= mul_nln(&field, log_power, *++value ^= *++change);
    }
    return sum;
}

/* Walks on, and lists each root. If it `stops` at one, it gives true. */
static bool walk_on(study_finder *finder, gray_walk *walk, bool stops)
{
    while (++walk->index < finder->method.points) {
        const coset_gf value = step(finder->field, walk);
        list_if_root(finder, gray(walk->index), value);
        if (stops && value == 0) {
            return true;
        }
    }
    return false;
}

void study_dcmp(study_finder *finder, study_polynomial p, coset_gf *scratch)
{
    gray_walk walk = {.values = scratch};
    list_if_root(finder, 0, p.at[0]);
    decompose(finder, &walk, p);
    walk_on(finder, &walk, false);
}

/* Between restarts the walk keeps an earlier `p`, which has the same roots ahead of it. */
void study_dcmp_div(study_finder *finder, study_polynomial p, coset_gf *scratch)
{
    const study_method *method = &finder->method;
    gray_walk walk = {.values = scratch};
    if (p.at[0] == 0) {
        list_if_root(finder, 0, 0);
        study_divide_by_root(&finder->field, &p, 0);
    }
    while (p.degree > method->b) {
        /* A degree of 5k + 4 fills its last block. */
        const int most = p.degree - BLOCK * method->a;
        const int restart = (most + 1) / BLOCK * BLOCK - 1;
        decompose(finder, &walk, p);
        while (p.degree > restart && p.degree > method->b) {
            if (!walk_on(finder, &walk, true)) {
                return;
            }
            study_divide_by_root(&finder->field, &p, gray(walk.index));
        }
    }
    if (method->finder == STUDY_DCMP_DIV_BTZ2) {
        study_bta(finder, p, scratch);
    } else if (p.degree > 0) {
        decompose(finder, &walk, p);
        walk_on(finder, &walk, false);
    }
}
