/* The list of back ends on x86-64. Link it in place of portable/registry.c. */
#include "backend/backend.h"
#include "backend/x86/kernels.h"

COSET_DECLARE_OTHER_KERNELS(avx2);

static const coset_backend avx2_backend = {
    .name = "avx2",
    .keccak = &coset_avx2_keccak,
    .goppa = &coset_avx2_goppa,
    .keygen = &coset_avx2_keygen,
    .encode = &coset_avx2_encode,
    COSET_OTHER_KERNELS(avx2),
};

/* The compiler's run-time library asks the CPU once, and checks that the system saves the wide
 * registers. Asking on every call would trap to the hypervisor in a virtual machine. */
static bool runs_avx2(void)
{
    __builtin_cpu_init();
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
           __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt") &&
           __builtin_cpu_supports("pclmul");
}

const coset_backend *coset_backend_at(size_t index)
{
    const size_t portable_index = runs_avx2() ? 1 : 0;
    if (index < portable_index) {
        return &avx2_backend;
    }
    return index == portable_index ? &coset_portable_backend : NULL;
}
