/* The table's functions, for a back end that has defined add_product_in, add_multiple_in and
 * square_in. Those are inlined with a constant for `limbs`, so each field gets its own code. */
#ifndef COSET_RANK_BODY_H
#define COSET_RANK_BODY_H

#define FOR_FIELD(kernel, ...) (limbs == 2 ? kernel(2, __VA_ARGS__) : kernel(3, __VA_ARGS__))

static void add_product(size_t limbs, coset_limb *out, const coset_limb *matrix,
                        const coset_limb *vector, size_t rows, size_t columns)
{
    FOR_FIELD(add_product_in, out, matrix, vector, rows, columns);
}

static void add_multiple(size_t limbs, coset_limb *out, const coset_limb *factor,
                         const coset_limb *in, size_t count)
{
    FOR_FIELD(add_multiple_in, out, factor, in, count);
}

static void square(size_t limbs, coset_limb *elements, size_t count)
{
    FOR_FIELD(square_in, elements, count);
}

#endif
