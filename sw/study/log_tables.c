#include "log_tables.h"

#include "fields/iterative.h"

coset_gf study_log_tables_fill(const study_log_tables *tables)
{
    const coset_field field = tables->field;
    const coset_gf order = coset_gf_truncate(&field, UINT16_MAX);
    for (coset_gf base = 1; base <= order; base++) {
        unsigned exponent = 0;
        coset_gf power = 1;
        do {
            tables->antilog[exponent] = power;
            tables->log[power] = (uint16_t)exponent++;
            power = base < 4 ? study_conditional_mul(field, power, base, 2)
                             : coset_gf_mul(&field, power, base);
        } while (power != 1 && exponent < order);
        if (power == 1 && exponent == order) {
            tables->antilog[order] = 1;
            return base;
        }
    }
    return 0;
}
