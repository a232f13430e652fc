/* Runs every finder and Patterson's algorithm with each array in an allocation of exactly its
 * stated size, for the sanitizers. Usage: study_bounds MODULUS M T SHORT_BY */
#include <stdio.h>
#include <stdlib.h>

#include "goppa/methods.h"
#include "goppa/patterson.h"

enum {
    ROUNDS = 40,
    MOST_ELEMENTS = 1 << 16
};

static coset_gf *elements(size_t count)
{
    coset_gf *memory = count <= MOST_ELEMENTS ? calloc(count, sizeof *memory) : NULL;
    if (memory == NULL) {
        abort();
    }
    return memory;
}

static unsigned draw(uint32_t *state, unsigned bound)
{
    *state = *state * 1664525 + 1013904223;
    return (*state >> 8) % bound;
}

/* Of degree t. Rounds differ in how many roots are planted, and in how often they repeat. */
static void make_polynomial(const study_finder *finder, uint32_t *state, unsigned round)
{
    const unsigned t = finder->code->t;
    const unsigned size = finder->field.order + 1;
    const unsigned planted = round % 2 ? t : draw(state, t + 1);
    coset_gf *const p = finder->polynomial;
    for (unsigned i = 0; i <= t; i++) {
        p[i] = (coset_gf)(i < t - planted ? draw(state, size) : i == t - planted);
    }
    for (unsigned degree = t - planted; degree < t; degree++) {
        const coset_gf root = (coset_gf)draw(state, round % 3 ? size : 4);
        for (unsigned i = degree + 2; i-- > 0;) {
            p[i] = (coset_gf)(mul_nnn(&finder->field, p[i], root) ^ (i > 0 ? p[i - 1] : 0));
        }
    }
}

static unsigned count_roots(study_finder *finder, uint32_t scratch_elements,
                            void (*method)(study_finder *, study_polynomial, coset_gf *))
{
    const int terms = finder->code->t + 1;
    coset_gf *copy = elements((size_t)terms);
    coset_gf *scratch = elements(scratch_elements);
    finder->count = 0;
    method(finder, study_copy(copy, study_trimmed(finder->polynomial, terms)), scratch);
    free(scratch);
    free(copy);
    return finder->count;
}

/* The polynomial stands for g, which need not be irreducible for the bounds to hold. */
static void run_patterson(const study_finder *finder, uint32_t *state, unsigned round)
{
    const unsigned t = finder->code->t;
    const study_patterson ring = {&finder->field,
                                  {finder->polynomial, (int)t},
                                  elements(t),
                                  elements(STUDY_PATTERSON_ROWS * (t + (size_t)1))};
    coset_gf *syndrome = elements(t + 1);
    for (unsigned i = draw(state, t + 1); i-- > 0;) {
        syndrome[i] = (coset_gf)draw(state, finder->field.order + 1);
    }
    study_patterson_prepare(&ring);
    study_patterson_locator(&ring, syndrome, round % 4 < 2);
    free(syndrome);
    free(ring.scratch);
    free(ring.root_of_y);
}

int main(int count, char **arguments)
{
    if (count != 5) {
        return 2;
    }
    const coset_goppa_code code = {.modulus = (uint16_t)strtol(arguments[1], NULL, 0),
                                   .m = (uint8_t)strtol(arguments[2], NULL, 0),
                                   .t = (uint16_t)strtol(arguments[3], NULL, 0)};
    const uint32_t short_by = (uint32_t)strtol(arguments[4], NULL, 0);
    const size_t size = (size_t)1 << code.m;
    study_finder finder = {
        .method = {.finder = STUDY_DCMP_DIV, .a = 1, .b = 3, .points = (uint16_t)size},
        .code = &code,
        .polynomial = elements(code.t + 1U),
        .roots = elements(code.t + 1U),
        .logs = elements(2 * size),
        .quadratic = elements(size),
    };
    study_finder_prepare(&finder);
    study_finder plain = finder;
    plain.quadratic = NULL;
    const uint32_t bta = study_bta_scratch_elements(&code) - short_by;
    const uint32_t dcmp = study_dcmp_scratch_elements(&code) - short_by;
    uint32_t state = code.t;
    bool agree = true;
    for (unsigned round = 0; round < ROUNDS; round++) {
        make_polynomial(&finder, &state, round);
        const unsigned roots = count_roots(&finder, dcmp, study_dcmp);
        agree &= count_roots(&finder, dcmp, study_dcmp_div) == roots &&
                 count_roots(&finder, bta, study_bta) == roots &&
                 count_roots(&plain, bta, study_bta) == roots;
        run_patterson(&finder, &state, round);
    }
    free(finder.quadratic);
    free(finder.logs);
    free(finder.roots);
    free(finder.polynomial);
    return puts(agree ? "agree" : "differ") < 0;
}
