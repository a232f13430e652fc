#include "tower_field.h"

#include "backend/cfs_kernels.h"
#include "log_tables.h"

study_tower_tables study_tower;

bool study_tower_fill(void)
{
    const coset_tower tower = {{BASE_MODULUS, BASE_BITS}, 2, 1 << BASE_BITS | 1 << TAIL_LOG};
    const study_log_tables tables = {tower.base, study_tower.log, study_tower.antilog};
    const bool has_base_x = study_log_tables_fill(&tables) == 2;
    for (size_t i = 0; i < BASE_ORDER; i++) {
        study_tower.antilog[BASE_ORDER + i] = study_tower.antilog[i];
    }
    study_tower.log[0] = 2 * BASE_ORDER;
    for (uint32_t a = 0; a <= BASE_ORDER; a++) {
        study_tower.root[base_product(a, a, 0)] = (uint16_t)a;
    }
    return has_base_x && coset_tower_derive(&study_tower.flat, &tower, coset_cfs_modulus(STUDY_M));
}
