# make OUTPUT=<the output_dir of LiteX's Builder> LITEX=<the folder of the litex package>
COSET := ../..
LIBRARY := $(COSET)/sw/lib
CPU := $(LITEX)/soc/cores/cpu/vexriscv

# The SoC's registry of back ends takes the portable one's place.
SOURCES := $(filter-out %/portable/registry.c, $(wildcard $(addprefix $(LIBRARY)/, \
	common/*.c field/*.c code/*.c scheme/*.c backend/portable/*.c backend/soc/*.c)))

# mem.h defines COSET_GOPPA_BASE, which turns the driver on.
CFLAGS := -march=rv32im -misa-spec=2.2 -mabi=ilp32 -O2 -ffreestanding \
	-fno-tree-loop-distribute-patterns -ffunction-sections -fdata-sections \
	-I$(LIBRARY) -I$(LIBRARY)/include -I"$(OUTPUT)/software/include" -include generated/mem.h \
	-I"$(LITEX)/soc/software/include" -I"$(CPU)"

# memory.c has memcpy and memset, for a firmware with no C library.
firmware:
	riscv64-unknown-elf-gcc $(CFLAGS) -c "$(CPU)/crt0.S" -o "$(OUTPUT)/crt0.o"
	riscv64-unknown-elf-gcc $(CFLAGS) -nostdlib -Wl,--gc-sections -T firmware.ld \
		"$(OUTPUT)/crt0.o" main.c $(COSET)/sw/firmware/soc/memory.c $(SOURCES) \
		-lgcc -o "$(OUTPUT)/firmware.elf"
	riscv64-unknown-elf-objcopy -O binary "$(OUTPUT)/firmware.elf" "$(OUTPUT)/firmware.bin"

.PHONY: firmware
