#include "code/goppa_key.h"

#include "common/ct.h"

void coset_goppa_read_support(const coset_goppa_code *code, coset_gf *support,
                              const uint8_t *control)
{
    const size_t points = goppa_points(code);
    const unsigned last_layer = 2U * code->support_bits - 2;

    support[0] = 0;
    for (size_t half = 1, bit = (size_t)1 << (code->m - 1); half < points; half *= 2, bit /= 2) {
        for (size_t x = 0; x < half; x++) {
            support[half + x] = (coset_gf)(support[x] | bit);
        }
    }
    for (unsigned layer = 0; layer <= last_layer; layer++) {
        const size_t stride = (size_t)1 << min_size(layer, last_layer - layer);
        for (size_t x = 0; x < points; control++) {
            for (unsigned bit = 0; bit < 8; bit++, x = (x + stride + 1) & ~stride) {
                const coset_gf change =
                    (coset_gf)((support[x] ^ support[x + stride]) & ct_bit_mask(*control, bit));
                support[x] ^= change;
                support[x + stride] ^= change;
            }
        }
    }
}
