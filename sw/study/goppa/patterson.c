#include "patterson.h"

/* Euclid's algorithm on g and some v. Each remainder is its factor times v, modulo g. */
typedef struct {
    study_polynomial remainder, last_remainder;
    study_polynomial factor, last_factor; /* zero above their degrees */
} euclid;

/* The rows of the scratch. */
enum {
    EUCLID_ROWS = 0, /* four */
    PRODUCT_ROWS = 4,
    EVEN_ROW = 6,
    ODD_ROW = 7,
};

static coset_gf *row(const study_patterson *ring, int number)
{
    return ring->scratch + number * (ring->goppa.degree + 1);
}

static euclid start_euclid(const study_patterson *ring, study_polynomial value)
{
    const euclid state = {
        .remainder = study_copy(row(ring, EUCLID_ROWS), value),
        .last_remainder = study_copy(row(ring, EUCLID_ROWS + 1), ring->goppa),
        .factor = {row(ring, EUCLID_ROWS + 2), 0},
        .last_factor = {row(ring, EUCLID_ROWS + 3), -1},
    };
    zero_elements(state.factor.at, 2 * (ring->goppa.degree + 1));
    state.factor.at[0] = 1;
    return state;
}

static void step_euclid(const study_field *field, euclid *state)
{
    const study_polynomial quotient = study_divide(field, &state->last_remainder, state->remainder);
    study_add_product(field, state->last_factor.at, quotient, state->factor);
    state->last_factor.degree = quotient.degree + state->factor.degree;
    swap_polynomials(&state->remainder, &state->last_remainder);
    swap_polynomials(&state->factor, &state->last_factor);
}

/* Replaces t coefficients with their inverse modulo g. If there is none, gives false and zeros. */
static bool invert(const study_patterson *ring, coset_gf *value)
{
    const int t = ring->goppa.degree;
    euclid state = start_euclid(ring, study_trimmed(value, t));
    while (state.remainder.degree > 0) {
        step_euclid(ring->field, &state);
    }
    zero_elements(value, t);
    if (state.remainder.degree < 0) {
        return false;
    }
    study_add_scaled(ring->field, value, state.factor.at, state.factor.degree + 1,
                     log_of_inverse(ring->field, state.remainder.at[0]));
    return true;
}

/* Writes `p` as even^2 + Y odd^2, in the rows of those names. */
static void halve(const study_patterson *ring, study_polynomial p)
{
    coset_gf *const halves[] = {row(ring, EVEN_ROW), row(ring, ODD_ROW)};
    zero_elements(halves[0], 2 * (ring->goppa.degree + 1));
    for (unsigned i = 0; (int)i <= p.degree; i++) {
        halves[i % 2][i / 2] = square_root(ring->field, p.at[i]);
    }
}

/* a b modulo g, as t coefficients in the product's rows. Each operand has t too. */
static coset_gf *multiply(const study_patterson *ring, coset_gf *a, coset_gf *b)
{
    const int t = ring->goppa.degree;
    coset_gf *const product = row(ring, PRODUCT_ROWS);
    zero_elements(product, 2 * t);
    study_add_product(ring->field, product, study_trimmed(a, t), study_trimmed(b, t));
    study_polynomial rest = study_trimmed(product, 2 * t);
    study_divide(ring->field, &rest, ring->goppa);
    return product;
}

/* g = even^2 + Y odd^2 is zero modulo g, so the root is even / odd. */
void study_patterson_prepare(const study_patterson *ring)
{
    halve(ring, ring->goppa);
    invert(ring, row(ring, ODD_ROW));
    copy_elements(ring->root_of_y, multiply(ring, row(ring, EVEN_ROW), row(ring, ODD_ROW)),
                  ring->goppa.degree);
}

static study_polynomial square_root_modulo_g(const study_patterson *ring, coset_gf *value)
{
    const int t = ring->goppa.degree;
    halve(ring, (study_polynomial){value, t - 1});
    coset_gf *const root = multiply(ring, row(ring, ODD_ROW), ring->root_of_y);
    const coset_gf *const even = row(ring, EVEN_ROW);
    for (int i = 0; i < t; i++) {
        root[i] ^= even[i];
    }
    return study_trimmed(root, t);
}

/* The countermeasure against timing the locator's degree. Where Euclid's algorithm would end with
 * a degree below t, the remainder gets arbitrary terms up to the degree that is usual there. */
static bool pad_if_short(const study_patterson *ring, euclid *state)
{
    const int t = ring->goppa.degree;
    study_polynomial *const remainder = &state->remainder;
    if (2 * remainder->degree >= t || 2 * state->factor.degree + 1 == t) {
        return false;
    }
    while (++remainder->degree < state->last_remainder.degree) {
        const int i = remainder->degree;
        remainder->at[i] = ring->field->antilog[state->last_remainder.at[i]];
    }
    remainder->degree--;
    return true;
}

static void spread_squares(const study_field *field, coset_gf *out, study_polynomial p)
{
    for (int i = 0; i <= p.degree; i++) {
        out[2 * i] = mul_nnn(field, p.at[i], p.at[i]);
    }
}

/* The locator is a^2 + Y b^2, where a = b sqrt(Y + 1 / syndrome) modulo g. */
bool study_patterson_locator(const study_patterson *ring, coset_gf *polynomial, bool pads)
{
    const int t = ring->goppa.degree;
    bool is_exact = invert(ring, polynomial);
    if (!is_exact && !pads) {
        polynomial[0] = 1; /* a codeword has no errors */
        return true;
    }
    polynomial[1] ^= 1;
    euclid state = start_euclid(ring, square_root_modulo_g(ring, polynomial));
    for (;; step_euclid(ring->field, &state)) {
        if (pads && pad_if_short(ring, &state)) {
            is_exact = false;
        }
        if (state.remainder.degree <= t / 2) {
            break;
        }
    }
    zero_elements(polynomial, t + 1);
    spread_squares(ring->field, polynomial, state.remainder);
    spread_squares(ring->field, polynomial + 1, state.factor);
    return is_exact;
}
