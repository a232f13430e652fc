#include "finder.h"

#include "code/goppa_sizes.h"
#include "log_tables.h"
#include "methods.h"

typedef struct {
    uint8_t *memory;
    uint32_t used;
} placer;

static void *place(placer *next, uint32_t bytes)
{
    const uint32_t at = next->used;
    next->used += aligned_size(bytes);
    return next->memory != NULL && bytes > 0 ? next->memory + at : NULL;
}

static coset_gf *place_elements(placer *next, uint32_t count)
{
    return place(next, count * (uint32_t)sizeof(coset_gf));
}

/* A copy of the polynomial, and then the method's own. */
static uint32_t scratch_elements(const study_finder *finder)
{
    const uint32_t copy = finder->code->t + 1U;
    const uint32_t bta = study_bta_scratch_elements(finder->code);
    const uint32_t dcmp = study_dcmp_scratch_elements(finder->code);
    switch (finder->method.finder) {
    case STUDY_BTA:
    case STUDY_BTZ2:
        return copy + bta;
    case STUDY_DCMP:
    case STUDY_DCMP_DIV:
        return copy + dcmp;
    case STUDY_DCMP_DIV_BTZ2:
        return copy + max_u32(bta, dcmp);
    default:
        return copy;
    }
}

uint32_t study_finder_place(study_finder *finder, uint8_t *memory)
{
    const coset_goppa_code *code = finder->code;
    const uint8_t kind = finder->method.finder;
    const uint32_t size = UINT32_C(1) << code->m;
    const bool solves_quadratics = kind == STUDY_BTZ2 || kind == STUDY_DCMP_DIV_BTZ2;
    placer next = {memory, 0};
    finder->polynomial = place_elements(&next, code->t + 1U);
    finder->roots = place_elements(&next, code->t + 1U);
    if (kind == STUDY_CT) {
        finder->ct_bits = place(&next, size / 8);
        finder->ct_plan = place(&next, finder->ct->plan_bytes(code));
        finder->scratch = place(&next, finder->ct->scratch_bytes(code));
    } else {
        finder->scratch = place_elements(&next, scratch_elements(finder));
    }
    finder->logs = place_elements(&next, kind != STUDY_CT || finder->for_decoder ? 2 * size : 0);
    finder->quadratic = place_elements(&next, solves_quadratics ? size : 0);
    return next.used;
}

void study_finder_prepare(study_finder *finder)
{
    const unsigned size = 1U << finder->code->m;
    if (finder->logs != NULL) {
        const study_log_tables tables = {goppa_field(finder->code), finder->logs,
                                         finder->logs + size};
        study_log_tables_fill(&tables);
        tables.log[0] = 0;
        finder->field = (study_field){tables.log, tables.antilog, size - 1};
    }
    if (finder->quadratic != NULL) {
        zero_elements(finder->quadratic, (int)size);
        for (coset_gf z = 1; z < (coset_gf)size; z += 2) {
            finder->quadratic[mul_nnn(&finder->field, z, z) ^ z] = z;
        }
    }
    if (finder->method.finder == STUDY_CT) {
        finder->ct->make_plan(finder->code, finder->ct_plan);
    }
}

static COSET_NOINLINE void find_on_log_tables(study_finder *finder)
{
    const int terms = (int)finder->code->t + 1;
    const study_polynomial p =
        study_copy(finder->scratch, study_trimmed(finder->polynomial, terms));
    coset_gf *const scratch = p.at + terms;
    finder->count = 0;
    switch (finder->method.finder) {
    case STUDY_EVAL:
        study_eval(finder, p);
        break;
    case STUDY_EVAL_DIV:
        study_eval_div(finder, p);
        break;
    case STUDY_BTA:
    case STUDY_BTZ2:
        study_bta(finder, p, scratch);
        break;
    case STUDY_DCMP:
        study_dcmp(finder, p, scratch);
        break;
    default:
        study_dcmp_div(finder, p, scratch);
    }
}

int study_find_roots(study_finder *finder)
{
    if (finder->method.finder == STUDY_CT) {
        return finder->ct->find(finder->code, finder->ct_plan, finder->polynomial, finder->ct_bits,
                                finder->scratch);
    }
    find_on_log_tables(finder);
    return COSET_OK;
}

void study_list_roots(study_finder *finder)
{
    if (finder->method.finder != STUDY_CT) {
        return;
    }
    finder->count = 0;
    for (size_t word = 0; word < goppa_root_words(finder->code); word++) {
        coset_gf x = (coset_gf)(32 * word);
        /* Faulty hardware must not overrun the list. */
        for (uint32_t bits = finder->ct_bits[word]; bits != 0; bits >>= 1, x++) {
            if ((bits & 1) != 0 && finder->count <= finder->code->t) {
                finder->roots[finder->count++] = x;
            }
        }
    }
}
