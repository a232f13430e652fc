/* Written from rtl/keccak/registers.toml by scripts/registers.py.
 * Addresses count words. */
#ifndef COSET_KECCAK_REGISTERS_H
#define COSET_KECCAK_REGISTERS_H

#define KECCAK_IDENTITY 0x4B454301U
#define KECCAK_ID 0x0
#define KECCAK_START 0x1
#define KECCAK_START_RATE_LOW 0
#define KECCAK_START_RATE_MASK 0x3FU
#define KECCAK_ABSORB 0x2
#define KECCAK_FINISH 0x3
#define KECCAK_SQUEEZE 0x4

#endif
