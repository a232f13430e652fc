/* The hot routines of field/gf.h and field/slice.h. None branches or skips on an element. */
#include "backend/avr/frame.inc"

#define PLANES 13

/* coset_gf coset_gf_mul(const coset_field *field, coset_gf a, coset_gf b), from b's lowest bit. */
#define MODULUS 18
#define B 20
#define A 22
#define PRODUCT 24
#define TERM 26
#define BITS_LEFT r30

/* sum ^= value, if the carry is set. */
.macro add_if_carry sum, value
    sbc r0, r0
    movw TERM, \value
    .irp i, 0, 1
        and TERM + \i, r0
        eor \sum + \i, TERM + \i
    .endr
.endm

function coset_gf_mul
    movw r30, r24
    ld MODULUS, Z
    ldd MODULUS + 1, Z + 1
    ldd BITS_LEFT, Z + 2
    clr PRODUCT
    clr PRODUCT + 1
    rjmp 2f
1:  lsl A
    rol A + 1
    /* Adding the modulus makes a number smaller just when it has the modulus's top bit. */
    movw TERM, A
    eor TERM, MODULUS
    eor TERM + 1, MODULUS + 1
    cp TERM, A
    cpc TERM + 1, A + 1
    add_if_carry A, MODULUS
2:  lsr B + 1
    ror B
    add_if_carry PRODUCT, A
    dec BITS_LEFT
    brne 1b
    ret

/* void coset_slice_add_scalar(coset_slice *out, const coset_slice *in, coset_gf value,
 *                             uint32_t lanes) */
#define VALUE 20
#define LANES 16

function coset_slice_add_scalar
    movw r30, r24
    movw r26, r22
    ldi r25, PLANES
1:  lsr VALUE + 1
    ror VALUE
    sbc r24, r24
    .irp i, 0, 1, 2, 3
        ld r0, X+
        mov r22, LANES + \i
        and r22, r24
        eor r0, r22
        st Z+, r0
    .endr
    dec r25
    brne 1b
    ret

/* void name(coset_slice *out, const coset_slice *a, const coset_slice *b,
 *           const coset_slice *addend)
 * Horner's rule on eight lanes at a time. `a` and the product stay in registers, and multiplying
 * by z only renames those. The pointers and the number of the byte in hand stay on the stack. */
#define LEFT 2
#define SUM(i) (15 + ((i) + 1 + plane) % degree)
#define FACTOR r0
#define BYTE_AT 1
#define ADDEND_AT 2
#define B_AT 4
#define A_AT 6
#define OUT_AT 8
#define FRAME_BYTES 9

/* Leaves r1 zero. */
.macro point_to argument
    ldd r30, Y + \argument
    ldd r31, Y + \argument + 1
    ldd r0, Y + BYTE_AT
    clr r1
    add r30, r0
    adc r31, r1
.endm

.macro each_plane action, count=degree
    .set i, 0
    .rept \count
        \action
        .set i, i + 1
    .endr
.endm

.macro load_left
    ldd LEFT + i, Z + 4 * i
.endm

.macro fold_overflow
    .if i > 0 && ((polynomial >> i) & 1) && plane < degree - 1
        eor SUM(i), SUM(0)
    .endif
.endm

.macro add_term
    .if plane == degree - 1
        mov SUM(i), LEFT + i
        and SUM(i), FACTOR
    .else
        mov r1, LEFT + i
        and r1, FACTOR
        eor SUM(i), r1
    .endif
.endm

.macro add_addend
    ldd r0, Z + 4 * i
    eor SUM(i), r0
.endm

.macro store_sum
    .if i < degree
        std Z + 4 * i, SUM(i)
    .else
        std Z + 4 * i, ZERO
    .endif
.endm

.macro slice_product name, modulus, m
function \name
    .set polynomial, \modulus
    .set degree, \m
    save_registers
    .irp argument, 25, 24, 23, 22, 21, 20, 19, 18
        push \argument
    .endr
    ldi r18, 3
    push r18
    stack_pointer_to_y
1:  point_to A_AT
    each_plane load_left
    point_to B_AT
    .set plane, degree
    .rept degree
        .set plane, plane - 1
        each_plane fold_overflow
        ldd FACTOR, Z + 4 * plane
        each_plane add_term
    .endr
    point_to ADDEND_AT
    each_plane add_addend
    point_to OUT_AT
    each_plane store_sum, PLANES
    ldd r18, Y + BYTE_AT
    subi r18, 1
    std Y + BYTE_AT, r18
    brcs 2f
    rjmp 1b
2:  adiw r28, FRAME_BYTES
    y_to_stack_pointer
    restore_registers
    ret
.endm

slice_product coset_avr_mul_add_gf9, 0x211, 9
slice_product coset_avr_mul_add_gf12, 0x1009, 12
slice_product coset_avr_mul_add_gf13, 0x201B, 13
slice_product coset_avr_mul_add_dags_gf10, 0x46F, 10
slice_product coset_avr_mul_add_dags_gf12, 0x1941, 12
