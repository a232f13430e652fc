/* The regions are those of my_soc.py, and the symbols those that LiteX's start-up code expects. */
MEMORY
{
    rom : ORIGIN = 0x00000000, LENGTH = 0x10000
    sram : ORIGIN = 0x10000000, LENGTH = 0x8000
}

ENTRY(_start)

SECTIONS
{
    .text : { KEEP(*crt0*(.text)) *(.text .text.* .rodata .rodata.* .srodata*) . = ALIGN(4); } > rom
    .data : { _fdata = .; *(.data .data.* .sdata*) . = ALIGN(4); _edata = .; } > sram AT > rom
    .bss : { _fbss = .; *(.bss .bss.* .sbss*) . = ALIGN(4); _ebss = .; } > sram
}

_fdata_rom = LOADADDR(.data);
_fstack = ORIGIN(sram) + LENGTH(sram);
