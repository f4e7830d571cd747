/* QEMU's `virt` machine has only RAM. It loads every section in place and clears the rest.
   The stack lies just above the code, which `riscv.rs` makes read-only, so overflowing it faults. */
MEMORY {
  CODE  : ORIGIN = 0x80000000, LENGTH = 32M
  STACK : ORIGIN = 0x82000000, LENGTH = 64K
  RAM   : ORIGIN = 0x82010000, LENGTH = 16M - 64K
}
_stack_end = ORIGIN(STACK);
_stack_start = ORIGIN(STACK) + LENGTH(STACK);
_ram_end = ORIGIN(RAM) + LENGTH(RAM);
_job = _ram_end;

ENTRY(_start);
SECTIONS {
  .text : { KEEP(*(.text.start)) *(.text .text.*) } > CODE
  .rodata : { *(.srodata .srodata.* .rodata .rodata.*) } > CODE
  .data : { *(.sdata .sdata.* .data .data.*) } > RAM
  .bss (NOLOAD) : { *(.sbss .sbss.* .bss .bss.*) . = ALIGN(4); __sheap = .; } > RAM
  /DISCARD/ : { *(.eh_frame .eh_frame_hdr) }
}
