
/* The stack is lowest, so that overflowing it runs off the end of RAM and faults. */
SECTIONS {
  .stack ORIGIN(RAM) (NOLOAD) : {
    _stack_end = .;
    KEEP(*(.stack))
    . = ALIGN(8);
    _stack_start = .;
  } > RAM
} INSERT BEFORE .data;

/* The pools are highest, so that the free RAM follows on from them. */
SECTIONS {
  .pools (NOLOAD) : ALIGN(4) { _pools = .; KEEP(*(.pools)) } > RAM
} INSERT AFTER .uninit;

/* Flash is read through a 16 KB cache, which a frame's code would overrun many times. So the
   renderer runs from RAM, but for what is marked #[cold] and these parts, which run once a frame,
   seldom, or in one small loop. `measure --profile` shows where each function lies. */
SECTIONS {
  .flash_code : ALIGN(4) {
    *(.text.unlikely.* .text.*isolume_core*render*Renderer* .text.*isolume_core*render*room*)
    *(.text.*render*frame*extract* .text.*render*frame*changes* .text.*render*frame*sprite*)
    *(.text.*render*frame*order* .text.*render*pick* .text.*render*silhouette*)
    *(.rodata.*render*silhouette* .text.*memmove* .text.*u64_div_rem*)
    . = ALIGN(4);
  } > FLASH
} INSERT AFTER .text;

/* This is copied to RAM with .data. */
SECTIONS {
  .ram_code : ALIGN(4) {
    *(.text.*isolume_core*render* .text.*isolume_core*grid* .rodata.*isolume_core*render*)
    *(.text.*isolume_embedded*painter*Easel* .text.*isolume_embedded*display*ColourTable*)
    *(.text.*isolume_embedded*panel*Display*send*)
    *(.text.*compiler_builtins* .text.__aeabi_* .text.mem*)
    . = ALIGN(4);
  } > RAM AT > FLASH
} INSERT AFTER .data;

/* Where `emulate` and `measure` put their jobs. */
_job = 0x10080000;
_sampling = 0x10f00000;
