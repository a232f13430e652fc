/* void coset_avr_keccak_permute(uint64_t state[25]): Keccak-f[1600] in place, in constant time.
 *
 * A round makes two passes. The first follows pi's one long cycle, a lane at a time, and does
 * theta and rho on the way. The second does chi and iota on one byte of every lane at a time, and
 * gathers the column parities. So the only other memory is the next round's theta, 40 bytes. */
#include "backend/avr/frame.inc"

#define THETA_BYTES 40 /* at Y + 1 */

/* The first pass keeps two lanes in eight registers each. */
#define LANE_A 2
#define LANE_B 10

/* The second keeps five bytes of each of these. */
#define ROW 2
#define PARITY 7
#define EARLIER 12 /* the parities of the byte before */
#define CONSTANT r17

#define BYTES_LEFT r22
#define ROUNDS_LEFT r23
#define NEXT_CONSTANT r24

/* Z is the state's address plus `at`, which the assembler tracks. */
.macro move_to offset
    .if (\offset) != at
        subi r30, lo8(at - (\offset))
        sbci r31, hi8(at - (\offset))
        .set at, \offset
    .endif
.endm

/* A displacement is at most 63. */
.macro reach first, last
    .if (\first) < at || (\last) > at + 63
        move_to \first
    .endif
.endm

.macro load_lane lane, x, y
    .set address, 8 * \x + 40 * \y
    reach address, address + 7
    .irp i, 0, 1, 2, 3, 4, 5, 6, 7
        ldd \lane + \i, Z + address - at + \i
        ldd r0, Y + 1 + 8 * \x + \i
        eor \lane + \i, r0
    .endr
.endm

/* Rotating by whole bytes is free. */
.macro store_lane lane, x, y, bytes
    .set address, 8 * \x + 40 * \y
    reach address, address + 7
    .irp i, 0, 1, 2, 3, 4, 5, 6, 7
        std Z + address - at + (\i + \bytes) % 8, \lane + \i
    .endr
.endm

.macro rotate_left lane
    lsl \lane
    .irp i, 1, 2, 3, 4, 5, 6, 7
        rol \lane + \i
    .endr
    adc \lane, ZERO
.endm

.macro rotate_right lane
    bst \lane, 0
    .irp i, 7, 6, 5, 4, 3, 2, 1, 0
        ror \lane + \i
    .endr
    bld \lane + 7, 7
.endm

/* Rotates the lane from (lane_x, lane_y), and swaps it for the one whose place it takes. */
.macro step_of_pi held, spare
    .set step, step + 1
    .set distance, step * (step + 1) / 2 % 64
    .set whole_bytes, (distance + 3) / 8
    .if distance >= 8 * whole_bytes
        .rept distance - 8 * whole_bytes
            rotate_left \held
        .endr
    .else
        .rept 8 * whole_bytes - distance
            rotate_right \held
        .endr
    .endif
    .set next_y, (2 * lane_x + 3 * lane_y) % 5
    .set lane_x, lane_y
    .set lane_y, next_y
    .if step < 24
        load_lane \spare, lane_x, lane_y
    .endif
    store_lane \held, lane_x, lane_y, whole_bytes
.endm

.macro load_row y
    reach 40 * \y, 40 * \y + 32
    .irp x, 0, 1, 2, 3, 4
        ldd ROW + \x, Z + 40 * \y - at + 8 * \x
    .endr
.endm

.macro add_to_parity x, y, value
    .if \y == 0
        mov PARITY + \x, \value
    .else
        eor PARITY + \x, \value
    .endif
.endm

/* `result` starts out as the byte of column x + 1. */
.macro chi_byte x, y, result
    com \result
    and \result, ROW + (\x + 2) % 5
    eor \result, ROW + \x
    .if \x == 0 && \y == 0
        eor \result, CONSTANT
    .endif
    std Z + 40 * \y - at + 8 * \x, \result
    add_to_parity \x, \y, \result
.endm

.macro chi_row y
    load_row \y
    movw r18, ROW
    movw r20, ROW + 2
    chi_byte 0, \y, r19
    chi_byte 1, \y, r20
    chi_byte 2, \y, r21
    mov r0, ROW + 4
    chi_byte 3, \y, r0
    chi_byte 4, \y, r18
.endm

.macro parity_row y
    load_row \y
    .irp x, 0, 1, 2, 3, 4
        add_to_parity \x, \y, ROW+\x
    .endr
.endm

.macro fetch_constant
    movw r26, r30
    movw r30, NEXT_CONSTANT
    lpm CONSTANT, Z+
    movw NEXT_CONSTANT, r30
    movw r30, r26
.endm

/* Runs `each_row` on every byte of every row, and leaves theta at Y + 1. */
.macro second_pass each_row, each_byte
    move_to 0
    .irp x, 0, 1, 2, 3, 4
        clr EARLIER + \x
    .endr
    ldi BYTES_LEFT, 8
1:  \each_byte
    .irp y, 0, 1, 2, 3, 4
        \each_row \y
    .endr
    .irp x, 0, 1, 2, 3, 4
        lsl EARLIER + \x
        mov EARLIER + \x, PARITY + \x
        mov r0, PARITY + \x
        rol r0
        eor r0, PARITY + (\x + 3) % 5
        std Y + 1 + 8 * ((\x + 4) % 5), r0
    .endr
    move_to 1
    .set at, 0
    adiw r28, 1
    dec BYTES_LEFT
    breq 2f
    rjmp 1b
2:  sbiw r28, 8
    sbiw r30, 8
    /* The top bit of each parity wraps round. */
    .irp x, 0, 1, 2, 3, 4
        clr r18
        lsl EARLIER + \x
        rol r18
        ldd r0, Y + 1 + 8 * ((\x + 4) % 5)
        eor r0, r18
        std Y + 1 + 8 * ((\x + 4) % 5), r0
    .endr
.endm

function coset_avr_keccak_permute
    save_registers
    stack_pointer_to_y
    sbiw r28, THETA_BYTES
    y_to_stack_pointer
    movw r30, r24
    .set at, 0
    ldi r24, lo8(round_constants)
    ldi r25, hi8(round_constants)
    ldi ROUNDS_LEFT, 24
    second_pass parity_row

.Lround:
    load_lane LANE_A, 0, 0
    store_lane LANE_A, 0, 0, 0
    .set lane_x, 1
    .set lane_y, 0
    .set step, 0
    load_lane LANE_A, lane_x, lane_y
    .rept 12
        step_of_pi LANE_A, LANE_B
        step_of_pi LANE_B, LANE_A
    .endr
    second_pass chi_row, fetch_constant
    dec ROUNDS_LEFT
    breq .Ldone
    jmp .Lround

.Ldone:
    .irp scratch, 18, 19, 20, 21
        clr \scratch
    .endr
    adiw r28, 1
    .rept THETA_BYTES
        st Y+, ZERO
    .endr
    sbiw r28, 1
    y_to_stack_pointer
    restore_registers
    ret

/* FIPS 202's shift register gives bits 0, 1, 3, 7, 15, 31 and 63 of each constant. */
    .section .progmem.data.coset_avr_keccak, "a", @progbits
round_constants:
    .set register, 1
    .rept 24
        .set bits, 0
        .irp j, 0, 1, 2, 3, 4, 5, 6
            .set bits, bits | ((register & 1) << \j)
            .set register, (register << 1) ^ ((register >> 7) * 0x171)
        .endr
        .byte (bits & 3) | ((bits & 4) << 1) | ((bits & 8) << 4), (bits & 16) << 3
        .byte 0, (bits & 32) << 2, 0, 0, 0, (bits & 64) << 1
    .endr
