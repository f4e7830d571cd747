
/* The stack is lowest, so that overflowing it runs off the end of RAM and faults. */
_stack_end = ORIGIN(STACK);
_stack_start = ORIGIN(STACK) + LENGTH(STACK);

/* Flash is read through a 16 KB cache, which a frame's code would overrun many times.
   So the renderer, the way to the panel and the arithmetic routines are copied to RAM with .data. */
SECTIONS {
  .ram_code : ALIGN(4) {
    *(.text.*isolume_core*render* .text.*isolume_core*grid* .rodata.*isolume_core*render*)
    *(.text.*isolume_embedded*painter* .text.*isolume_embedded*display*ColourTable*)
    *(.text.*isolume_embedded*panel*Display* .text.*isolume_pico*link*)
    *(.text.*compiler_builtins* .text.__aeabi_* .text.mem*)
    . = ALIGN(4);
  } > RAM AT > FLASH
} INSERT AFTER .data;

/* Where `emulate` puts the benchmark's job. */
_job = 0x10080000;
