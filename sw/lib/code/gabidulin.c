/* The spectrum S of an error obeys sum_j span_j S_(i-j)^(2^j) = 0, where `span` is the linearized
 * polynomial that vanishes on the error's entries. Berlekamp-Massey finds it from the first n - k
 * places, and the recurrence gives the rest. So no roots are found, and no system is solved. */
#include "code/gabidulin.h"

#include "common/observer.h"

/* `window` and `previous` slide down through zeroed memory, one element in each step. */
typedef struct {
    const coset_rank_field *field;
    size_t terms;         /* the radius, plus one */
    coset_limb *span;     /* of x^(2^j), at j */
    coset_limb *window;   /* S_(i-j)^(2^j), at j */
    coset_limb *previous; /* `span` as it was before it last grew, brought up to step i */
} recurrence;

static size_t terms_of(size_t n, size_t k)
{
    return (n - k) / 2 + 1;
}

size_t coset_gabidulin_scratch_elements(size_t n, size_t k)
{
    return 3 * terms_of(n, k) + n + (n - k);
}

/* x^2 composed with a polynomial, cut to `terms`. */
static coset_limb *advanced(const coset_rank_field *field, coset_limb *polynomial, size_t terms)
{
    rank_square(field, polynomial, terms - 1);
    return polynomial - field->limbs;
}

static void swap_if(coset_limb *a, coset_limb *b, size_t limbs, uint32_t mask)
{
    for (const coset_limb *const end = a + limbs; a != end; a++, b++) {
        const uint32_t from_a = *a;
        const uint32_t from_b = *b;
        const uint32_t change = (from_a ^ from_b) & mask;
        *a = from_a ^ change;
        *b = from_b ^ change;
    }
}

/* It divides by nothing, so `span` comes out scaled. Its first term is never zero. */
static void berlekamp_massey(recurrence *r, const coset_limb *syndromes, size_t count)
{
    const coset_rank_field *field = r->field;
    const size_t limbs = field->limbs;
    coset_limb previous_discrepancy[COSET_MOST_LIMBS] = {1};
    uint32_t length = 0;
    r->span[0] = r->previous[0] = 1;
    for (size_t i = 0; i < count; i++) {
        const size_t terms = min_size(i + 2, r->terms);
        coset_limb discrepancy[COSET_MOST_LIMBS] = {0};
        r->window = advanced(field, r->window, terms);
        rank_add_if(limbs, r->window, syndromes + i * limbs, UINT32_MAX);
        r->previous = advanced(field, r->previous, terms);
        rank_square(field, previous_discrepancy, 1);
        rank_add_product(field, discrepancy, r->span, r->window, 1, terms);

        const uint32_t steps = (uint32_t)i + 1;
        const uint32_t grows =
            ~rank_zero_mask(limbs, discrepancy) & ct_less_mask(2 * length, steps);
        length = ct_select(grows, steps - length, length);
        /* The update is symmetric in the two pairs, so the one to keep can be swapped in first. */
        swap_if(r->span, r->previous, terms * limbs, grows);
        swap_if(discrepancy, previous_discrepancy, limbs, grows);
        coset_rank_scale(field, r->span, previous_discrepancy, terms);
        rank_add_multiple(field, r->span, discrepancy, r->previous, terms);
    }
}

static void add_continuation(recurrence *r, coset_limb *out, size_t count)
{
    const coset_rank_field *field = r->field;
    coset_limb *const taps = r->span + field->limbs;
    coset_rank_invert(field, r->span);
    coset_rank_scale(field, taps, r->span, r->terms - 1);
    for (; count > 0; count--, out += field->limbs) {
        r->window = advanced(field, r->window, r->terms);
        rank_add_product(field, r->window, taps, r->window + field->limbs, 1, r->terms - 1);
        rank_add_if(field->limbs, out, r->window, UINT32_MAX);
    }
}

void coset_gabidulin_correct(const coset_rank_field *field, size_t n, size_t k,
                             coset_limb *spectrum, coset_limb *scratch,
                             const coset_observer *observer)
{
    recurrence r = {.field = field, .terms = terms_of(n, k), .span = scratch};
    r.window = r.span + (r.terms + n) * field->limbs;
    r.previous = r.window + (r.terms + n - k) * field->limbs;
    zero_bytes(scratch, rank_bytes(field, coset_gabidulin_scratch_elements(n, k)));

    coset_notify(observer, "key equation");
    berlekamp_massey(&r, spectrum, n - k);
    coset_notify(observer, "error spectrum");
    add_continuation(&r, spectrum + (n - k) * field->limbs, k);
}
