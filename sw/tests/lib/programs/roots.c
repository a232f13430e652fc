/* roots SCHEME BACKEND: reads polynomials of t + 1 coefficients, two bytes each, and writes the
 * bitmap of each one's roots. Under Valgrind, the coefficients count as secret. */
#include <valgrind/memcheck.h>

#include "code/goppa_key.h"
#include "kem_run.h"
#include "scheme/goppa_kem.h"

void coset_taint_declassify(const void *memory, size_t bytes);

void coset_taint_declassify(const void *memory, size_t bytes)
{
    (void)memory;
    (void)bytes;
}

int main(int argc, char **argv)
{
    static void *plan;
    static uint8_t *scratch;
    static uint16_t *polynomial;
    static uint32_t *roots;
    require(argc == 3, "usage: roots SCHEME BACKEND");
    const coset_goppa_code *code = coset_goppa_code_of(coset_scheme_by_name(argv[1]));
    const coset_roots_kernels *kernels = backend_named(argv[2])->goppa->roots;
    const size_t polynomial_bytes = (code->t + 1U) * sizeof *polynomial;
    const size_t roots_bytes = goppa_root_words(code) * sizeof *roots;
    plan = allocate(kernels->plan_bytes(code), 0);
    scratch = allocate(kernels->scratch_bytes(code), 0);
    polynomial = allocate(polynomial_bytes, 2);
    roots = allocate(roots_bytes, 0);

    kernels->make_plan(code, plan);
    while (fread(polynomial, polynomial_bytes, 1, stdin) == 1) {
        memset(scratch, 0xEE, kernels->scratch_bytes(code));
        VALGRIND_MAKE_MEM_UNDEFINED(polynomial, polynomial_bytes);
        require(kernels->find(code, plan, polynomial, roots, scratch) == COSET_OK, "it succeeds");
        for (size_t i = 0; i < kernels->scratch_bytes(code); i++) {
            require(scratch[i] == 0, "the scratch is left clear");
        }
        VALGRIND_MAKE_MEM_DEFINED(roots, roots_bytes);
        require(fwrite(roots, roots_bytes, 1, stdout) == 1, "the roots are written");
    }
    return 0;
}
