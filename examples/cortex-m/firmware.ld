/* The budgets are enforced here. The board has more RAM, but the firmware is given only `ram_size`
   of it, a symbol that the link command defines. No heap exists, so a call to malloc cannot link. */
ENTRY(reset)

MEMORY {
  FLASH (rx) : ORIGIN = DEFINED(flash_origin) ? flash_origin : 0x00000000, LENGTH = 4M
  RAM (rw)   : ORIGIN = DEFINED(ram_origin) ? ram_origin : 0x20000000, LENGTH = ram_size
}

SECTIONS {
  .vectors : { KEEP(*(.vectors)) } > FLASH
  /* With all that it takes from the C library and the compiler's. */
  .core : { *.a:(.text* .rodata*) } > FLASH
  .text : { *(.text*) } > FLASH
  .rodata : { *(.rodata*) } > FLASH
  /DISCARD/ : { *(.ARM.exidx*) }

  /* First, so that an overflow leaves RAM and does not run into the data. */
  .stack (NOLOAD) : { stack_bottom = .; . += 12K; stack_top = .; } > RAM
  .data : ALIGN(4) { data_start = .; *(.data*) data_end = .; } > RAM AT > FLASH
  data_image = LOADADDR(.data);
  .bss (NOLOAD) : { bss_start = .; *(.bss* COMMON) bss_end = .; } > RAM

  arena_start = ALIGN(8);
  arena_end = ORIGIN(RAM) + LENGTH(RAM);
}

ASSERT(SIZEOF(.core) <= 128K, "Undula's core is over 128 KB of flash")
