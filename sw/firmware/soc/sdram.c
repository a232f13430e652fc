/* Takes the SDRAM through LiteDRAM's start-up sequence, then hands it to the controller. */
#include <stdbool.h>
#include <stddef.h>

#include "halt_codes.h"
#include "hardware.h"

enum {
    DFII_CONTROL_SEL = 1,
    DFII_CONTROL_CKE = 2,
    DFII_CONTROL_ODT = 4,
    DFII_CONTROL_RESET_N = 8,
};

enum {
    DFII_COMMAND_CS = 1,
    DFII_COMMAND_WE = 2,
    DFII_COMMAND_CAS = 4,
    DFII_COMMAND_RAS = 8,
};

static const struct {
    bool is_control;
    uint8_t value;
    uint16_t address;
    uint16_t wait_cycles;
} steps[] = {SDRAM_START_UP};

static uint32_t pattern(uint32_t offset, uint32_t inversion)
{
    return (offset * 0x9E3779B1U >> 1 ^ offset) ^ inversion;
}

/* Tries each address line, and each data line both ways. Keys live here, and a wrong bit in one
 * would look like a bad ciphertext. */
static void test(uint32_t inversion)
{
    for (uint32_t offset = 0; offset < MAIN_RAM_SIZE; offset += offset == 0 ? 4 : offset) {
        REGISTER(MAIN_RAM_BASE + offset) = pattern(offset, inversion);
    }
    flush_data_cache();
    for (uint32_t offset = 0; offset < MAIN_RAM_SIZE; offset += offset == 0 ? 4 : offset) {
        if (REGISTER(MAIN_RAM_BASE + offset) != pattern(offset, inversion)) {
            halt(HALT_SDRAM, MAIN_RAM_BASE + offset);
        }
    }
}

void sdram_start(void)
{
    for (size_t i = 0; i < sizeof steps / sizeof *steps; i++) {
        REGISTER(CSR_SDRAM_DFII_PI0_ADDRESS) = steps[i].address;
        REGISTER(CSR_SDRAM_DFII_PI0_BADDRESS) = 0;
        if (steps[i].is_control) {
            REGISTER(CSR_SDRAM_DFII_CONTROL) = steps[i].value;
        } else {
            REGISTER(CSR_SDRAM_DFII_PI0_COMMAND) = steps[i].value;
            REGISTER(CSR_SDRAM_DFII_PI0_COMMAND_ISSUE) = 1;
        }
        const uint32_t began = cycle_counter();
        while (cycle_counter() - began < steps[i].wait_cycles) {
        }
    }
    REGISTER(CSR_SDRAM_DFII_CONTROL) = DFII_CONTROL_SEL;
    test(0);
    test(UINT32_MAX);
}
