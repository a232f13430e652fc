/* The SoC's custom instructions, each with a twin in constant-time C that gives the same bits.
 * docs/instructions.md describes them. A build that defines COSET_SMALL_INSTRUCTIONS or
 * COSET_WIDE_INSTRUCTIONS as 1 gets the hardware from the two macros, and others the twins. */
#ifndef COSET_INSTRUCTIONS_H
#define COSET_INSTRUCTIONS_H

#include <stdint.h>

/* By degree, and modulus where there are two. */
typedef enum {
    COSET_GF5,
    COSET_GF6,
    COSET_GF10,
    COSET_GF12_1941,
    COSET_GF12_1009,
    COSET_GF16,
    COSET_GF18,
    COSET_GF20,
    COSET_SMALL_FIELDS
} coset_small_field;

typedef enum {
    COSET_WIDE_CLEAR = 0,
    COSET_WIDE_LOAD_LEFT = 1,
    COSET_WIDE_LOAD_TOPS = 2,
    COSET_WIDE_MULTIPLY = 3,
    COSET_WIDE_MULTIPLY_ADD = 4,
    COSET_WIDE_SHIFT_OUT = 5,
    COSET_WIDE_READ = 8,    /* plus a word, 0 to 5 */
    COSET_WIDE_READ64 = 16, /* plus 0 or 1 */
    COSET_WIDE_READ96 = 20, /* plus 0 to 2 */
} coset_wide_op;

/* The twin's registers. Begin and end with COSET_WIDE_CLEAR, which also wipes the hardware's. */
typedef struct {
    uint32_t left[3];
    uint32_t right[3];
    uint32_t sum[6];
} coset_wide_state;

/* `field` and `op` are public; all else may be secret. */
uint32_t coset_small_twin(coset_small_field field, uint32_t a, uint32_t b);
uint32_t coset_wide_twin(coset_wide_state *state, unsigned op, uint32_t a, uint32_t b);

/* `funct7` must be a constant. */
#define COSET_INSTRUCTION(qualifier, funct3, funct7, a, b)               \
    __extension__({                                                      \
        uint32_t result_;                                                \
        __asm__ qualifier(".insn r 0x0B, %3, %4, %0, %z1, %z2"           \
                          : "=r"(result_)                                \
                          : "rJ"(a), "rJ"(b), "i"(funct3), "i"(funct7)); \
        result_;                                                         \
    })

#if COSET_SMALL_INSTRUCTIONS
#define COSET_SMALL_PRODUCT(field, a, b) COSET_INSTRUCTION(, 0, field, a, b)
#else
#define COSET_SMALL_PRODUCT(field, a, b) coset_small_twin(field, a, b)
#endif

#if COSET_WIDE_INSTRUCTIONS
#define COSET_WIDE(state, op, a, b) ((void)(state), COSET_INSTRUCTION(volatile, 1, op, a, b))
#else
#define COSET_WIDE(state, op, a, b) coset_wide_twin(state, op, a, b)
#endif

#endif
