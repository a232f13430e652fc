#include "linearized.h"

__extension__ typedef unsigned __int128 wide;

static int degree_of(wide a)
{
    const uint64_t high = (uint64_t)(a >> 64);
    return high != 0 ? 127 - __builtin_clzll(high) : 63 - __builtin_clzll((uint64_t)a);
}

void study_wide_invert(size_t limbs, coset_limb *element)
{
    wide u = 0;
    wide v = limbs == 2 ? (wide)1 << 64 | COSET_GF64_TAIL : (wide)1 << 96 | COSET_GF96_TAIL;
    wide u_factor = 1;
    wide v_factor = 0;
    copy_bytes(&u, element, limbs * sizeof *element);
    while (u != 1) {
        int shift = degree_of(u) - degree_of(v);
        if (shift < 0) {
            const wide old[] = {u, u_factor};
            u = v;
            u_factor = v_factor;
            v = old[0];
            v_factor = old[1];
            shift = -shift;
        }
        u ^= v << shift;
        u_factor ^= v_factor << shift;
    }
    copy_bytes(element, &u_factor, limbs * sizeof *element);
}

void study_linearized_trim(const study_linearized_ring *ring, study_linearized *a, size_t terms)
{
    const size_t limbs = ring->field.limbs;
    while (terms > 0 && rank_zero_mask(limbs, a->coefficients + (terms - 1) * limbs)) {
        terms--;
    }
    a->terms = terms;
}

void study_linearized_monomial(const study_linearized_ring *ring, study_linearized *out,
                               const coset_limb *c)
{
    copy_bytes(out->coefficients, c, rank_bytes(&ring->field, 1));
    study_linearized_trim(ring, out, 1);
}

static void widen(const study_linearized_ring *ring, study_linearized *a, size_t terms)
{
    if (terms > a->terms) {
        zero_bytes(a->coefficients + a->terms * ring->field.limbs,
                   rank_bytes(&ring->field, terms - a->terms));
        a->terms = terms;
    }
}

/* `a` itself or, for Algorithm 12, a copy in `room` with leading zeros. */
static const study_linearized *padded(const study_linearized_ring *ring, study_linearized *room,
                                      const study_linearized *a)
{
    if (ring->padded_terms == 0) {
        return a;
    }
    study_linearized_copy(ring, room, a);
    widen(ring, room, ring->padded_terms);
    return room;
}

void study_linearized_add(const study_linearized_ring *ring, study_linearized *sum,
                          const study_linearized *a)
{
    study_linearized room;
    a = padded(ring, &room, a);
    widen(ring, sum, a->terms);
    for (size_t i = 0; i < a->terms * ring->field.limbs; i++) {
        sum->coefficients[i] ^= a->coefficients[i];
    }
    study_linearized_trim(ring, sum, sum->terms);
}

/* Each Frobenius power of `b` comes from the last, where the paper starts afresh. */
void study_linearized_product(const study_linearized_ring *ring, study_linearized *out,
                              const study_linearized *a, const study_linearized *b)
{
    const coset_rank_field *field = &ring->field;
    study_linearized room;
    study_linearized power;
    a = padded(ring, &room, a);
    study_linearized_copy(ring, &power, b);
    widen(ring, &power, ring->padded_terms);
    out->terms = 0;
    if (a->terms == 0 || power.terms == 0) {
        return;
    }
    widen(ring, out, ring->padded_terms != 0 ? ring->padded_terms : a->terms + b->terms - 1);
    for (size_t j = 0; j < a->terms; j++) {
        const size_t count = min_size(power.terms, out->terms - j);
        if (j > 0) {
            rank_square(field, power.coefficients, count);
        }
        rank_add_multiple(field, out->coefficients + j * field->limbs,
                          a->coefficients + j * field->limbs, power.coefficients, count);
    }
    study_linearized_trim(ring, out, out->terms);
}

/* Clears the quotient to its full length, and gives the inverse of b's leading coefficient. */
static void begin_division(const study_linearized_ring *ring, study_linearized *q,
                           const study_linearized *a, const study_linearized *b,
                           coset_limb *inverse)
{
    const size_t limbs = ring->field.limbs;
    q->terms = 0;
    widen(ring, q, a->terms < b->terms ? 0 : a->terms - b->terms + 1);
    copy_bytes(inverse, b->coefficients + (b->terms - 1) * limbs, limbs * sizeof *inverse);
    study_wide_invert(limbs, inverse);
}

void study_left_divide(const study_linearized_ring *ring, study_linearized *q, study_linearized *a,
                       const study_linearized *b)
{
    const coset_rank_field *field = &ring->field;
    const size_t limbs = field->limbs;
    coset_limb inverse[COSET_MOST_LIMBS];
    begin_division(ring, q, a, b, inverse);
    while (a->terms >= b->terms) {
        const size_t shift = a->terms - b->terms;
        coset_limb *const term = q->coefficients + shift * limbs;
        coset_limb power[COSET_MOST_LIMBS];
        rank_add_multiple(field, term, inverse, a->coefficients + (a->terms - 1) * limbs, 1);
        for (size_t i = b->terms - 1; i < 32 * limbs; i++) {
            rank_square(field, term, 1);
        }
        copy_bytes(power, term, rank_bytes(field, 1));
        for (size_t j = 0; j < b->terms; j++) {
            rank_add_multiple(field, a->coefficients + (shift + j) * limbs, power,
                              b->coefficients + j * limbs, 1);
            rank_square(field, power, 1);
        }
        study_linearized_trim(ring, a, a->terms);
    }
}

void study_right_divide(const study_linearized_ring *ring, study_linearized *q, study_linearized *a,
                        const study_linearized *b)
{
    /* Row i is the Frobenius power i of b, and then of the inverse, so one inversion serves. */
    enum {
        LONGEST_SIDE = STUDY_MOST_TERMS / 2 + 1
    };
    coset_limb powers[LONGEST_SIDE * LONGEST_SIDE * COSET_MOST_LIMBS];
    const coset_rank_field *field = &ring->field;
    const size_t limbs = field->limbs;
    const size_t stride = (b->terms + 1) * limbs;
    copy_bytes(powers, b->coefficients, rank_bytes(field, b->terms));
    begin_division(ring, q, a, b, powers + b->terms * limbs);
    for (size_t i = 1; i < q->terms; i++) {
        copy_bytes(powers + i * stride, powers + (i - 1) * stride, stride * sizeof *powers);
        rank_square(field, powers + i * stride, b->terms + 1);
    }
    while (a->terms >= b->terms) {
        const size_t shift = a->terms - b->terms;
        const coset_limb *const row = powers + shift * stride;
        coset_limb *const term = q->coefficients + shift * limbs;
        rank_add_multiple(field, term, row + b->terms * limbs,
                          a->coefficients + (a->terms - 1) * limbs, 1);
        rank_add_multiple(field, a->coefficients + shift * limbs, term, row, b->terms);
        study_linearized_trim(ring, a, a->terms);
    }
}

/* As printed, the loop tests its inputs, and returns the wrong remainder for the zero message. */
void study_right_euclid(const study_linearized_ring *ring, study_linearized *r, study_linearized *v,
                        const study_linearized *a, const study_linearized *b, size_t stop)
{
    const coset_limb one[COSET_MOST_LIMBS] = {1};
    study_linearized remainders[2];
    study_linearized factors[2];
    size_t last = 1;
    study_linearized_copy(ring, &remainders[0], a);
    study_linearized_copy(ring, &remainders[1], b);
    factors[0].terms = 0;
    study_linearized_monomial(ring, &factors[1], one);
    for (; remainders[last].terms > stop; last ^= 1) {
        study_linearized q;
        study_linearized product;
        study_right_divide(ring, &q, &remainders[last ^ 1], &remainders[last]);
        study_linearized_product(ring, &product, &q, &factors[last]);
        study_linearized_add(ring, &factors[last ^ 1], &product);
    }
    study_linearized_copy(ring, r, &remainders[last]);
    study_linearized_copy(ring, v, &factors[last]);
}
