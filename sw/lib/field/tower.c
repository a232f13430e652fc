#include "field/tower.h"

#include "common/ct.h"

static uint32_t bit(unsigned position)
{
    return (uint32_t)1 << position;
}

static coset_gf coefficient(const coset_tower *tower, uint32_t element, unsigned j)
{
    return coset_gf_truncate(&tower->base, (uint16_t)(element >> j * tower->base.m));
}

static uint32_t scale(const coset_tower *tower, uint32_t element, coset_gf factor)
{
    uint32_t scaled = 0;
    for (unsigned j = tower->degree; j-- > 0;) {
        scaled <<= tower->base.m;
        scaled |= coset_gf_mul(&tower->base, coefficient(tower, element, j), factor);
    }
    return scaled;
}

uint32_t coset_tower_mul(const coset_tower *tower, uint32_t a, uint32_t b)
{
    const unsigned top = tower->degree - 1U;
    const uint32_t below_top = bit(top * tower->base.m) - 1;
    uint32_t product = scale(tower, a, coefficient(tower, b, top));
    for (unsigned j = top; j-- > 0;) {
        const uint32_t overflow = scale(tower, tower->tail, coefficient(tower, product, top));
        product = (product & below_top) << tower->base.m;
        product ^= overflow ^ scale(tower, a, coefficient(tower, b, j));
    }
    return product;
}

uint32_t coset_convert(const coset_conversion *conversion, uint32_t element)
{
    uint32_t image = 0;
    for (unsigned j = 0; j < conversion->bits; j++) {
        image ^= conversion->column[j] & ct_bit_mask(element, 0);
        element >>= 1;
    }
    return image;
}

/* Gives the rank of a public map, and its inverse if it has one. */
static unsigned invert(coset_conversion *inverse, const coset_conversion *map)
{
    /* Throughout, `map` takes preimage[j] to image[j]. */
    uint32_t image[COSET_TOWER_MAX_BITS];
    uint32_t preimage[COSET_TOWER_MAX_BITS];
    uint8_t pivot[COSET_TOWER_MAX_BITS] = {0};
    unsigned rank = 0;
    for (unsigned j = 0; j < map->bits; j++) {
        image[j] = map->column[j];
        preimage[j] = bit(j);
    }
    for (unsigned j = 0; j < map->bits; j++) {
        if (image[j] == 0) {
            continue;
        }
        while ((image[j] & bit(pivot[j])) == 0) {
            pivot[j]++;
        }
        for (unsigned other = 0; other < map->bits; other++) {
            if (other != j && (image[other] & bit(pivot[j])) != 0) {
                image[other] ^= image[j];
                preimage[other] ^= preimage[j];
            }
        }
        rank++;
    }
    inverse->bits = map->bits;
    for (unsigned j = 0; j < map->bits; j++) {
        inverse->column[pivot[j]] = preimage[j];
    }
    return rank;
}

/* Berlekamp's criterion: the ring is a field when squaring loses nothing and fixes only 0 and 1. */
static bool is_field(const coset_tower *tower, uint8_t bits)
{
    coset_conversion square = {.bits = bits};
    coset_conversion square_plus_one = {.bits = bits};
    coset_conversion unused;
    for (unsigned j = 0; j < bits; j++) {
        square.column[j] = coset_tower_mul(tower, bit(j), bit(j));
        square_plus_one.column[j] = square.column[j] ^ bit(j);
    }
    return invert(&unused, &square) == bits && invert(&unused, &square_plus_one) == bits - 1U;
}

static bool map_x_to(coset_isomorphism *out, const coset_tower *tower, uint32_t root,
                     uint32_t flat_modulus)
{
    const unsigned bits = out->to_tower.bits;
    uint32_t power = 1;
    for (unsigned j = 0; j < bits; j++) {
        out->to_tower.column[j] = power;
        power = coset_tower_mul(tower, power, root);
    }
    if (flat_modulus != COSET_ANY_MODULUS && coset_convert(&out->to_tower, flat_modulus) != power) {
        return false;
    }
    if (invert(&out->to_flat, &out->to_tower) != bits) {
        return false;
    }
    out->flat_modulus = bit(bits) | coset_convert(&out->to_flat, power);
    return true;
}

bool coset_tower_derive(coset_isomorphism *out, const coset_tower *tower, uint32_t flat_modulus)
{
    const unsigned l = tower->base.m;
    const unsigned bits = l * tower->degree;
    if (l < 1 || l > COSET_GF_MAX_BITS || tower->degree < 2 || bits > COSET_TOWER_MAX_BITS ||
        tower->base.modulus >> l != 1 || tower->tail >> bits != 0 ||
        (flat_modulus != COSET_ANY_MODULUS && flat_modulus >> bits != 1) ||
        !is_field(tower, (uint8_t)bits)) {
        return false;
    }
    out->to_tower.bits = (uint8_t)bits;
    for (uint32_t trial = 0; trial < bit(bits); trial++) {
        if (map_x_to(out, tower, (bit(l) + trial) & (bit(bits) - 1), flat_modulus)) {
            return true;
        }
    }
    return false;
}
