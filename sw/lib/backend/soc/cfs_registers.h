/* Written from rtl/cfs/registers.toml by scripts/registers.py.
 * Addresses count words. */
#ifndef COSET_CFS_REGISTERS_H
#define COSET_CFS_REGISTERS_H

#define CFS_IDENTITY 0x43465301U
#define CFS_ID 0x0
#define CFS_FIELD 0x1
#define CFS_SHAPE 0x2
#define CFS_SHAPE_T_LOW 0
#define CFS_SHAPE_T_MASK 0xFFU
#define CFS_SHAPE_MULTIPLIERS_LOW 8
#define CFS_SHAPE_MULTIPLIERS_MASK 0xFF00U
#define CFS_STATUS 0x3
#define CFS_STATUS_BUSY_LOW 0
#define CFS_STATUS_BUSY_MASK 0x1U
#define CFS_STATUS_FOUND_LOW 1
#define CFS_STATUS_FOUND_MASK 0x2U
#define CFS_STATUS_REFUSED_LOW 2
#define CFS_STATUS_REFUSED_MASK 0x4U
#define CFS_COMMAND 0x4
#define CFS_COMMAND_OP_LOW 0
#define CFS_COMMAND_OP_MASK 0x3U
#define CFS_FIRST 0x5
#define CFS_END 0x6
#define CFS_ATTEMPT 0x7
#define CFS_OFFSET 0x8
#define CFS_GOPPA 0x10
#define CFS_SYNDROME 0x20
#define CFS_OP_WIPE 0U
#define CFS_OP_ONE_GUESS 1U
#define CFS_OP_TWO_GUESSES 2U

#endif
