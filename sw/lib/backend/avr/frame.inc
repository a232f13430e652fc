/* For functions that need every register. */
#define SPL 0x3D
#define SPH 0x3E
#define SREG 0x3F
#define ZERO r1

/* A section each, so that the linker drops what an image does not call. */
.macro function name
    .section .text.\name, "ax", @progbits
    .global \name
    .type \name, @function
\name:
.endm

.macro save_registers
    .irp saved, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 28, 29
        push \saved
    .endr
.endm

.macro restore_registers
    .irp saved, 29, 28, 17, 16, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2
        pop \saved
    .endr
.endm

.macro stack_pointer_to_y
    in r28, SPL
    in r29, SPH
.endm

.macro y_to_stack_pointer
    in r0, SREG
    cli
    out SPH, r29
    out SREG, r0
    out SPL, r28
.endm
