//! A 32-bit RISC-V, whose stopwatch is its count of instructions retired.

use core::arch::{asm, global_asm};
use core::sync::atomic::{AtomicU32, Ordering::Relaxed};

global_asm!(
    ".section .text.start, \"ax\"",
    ".global _start",
    "_start:",
    "   la t0, 2f",
    "   csrw mtvec, t0",
    // Lock the 32 MB of code below the stack as read and execute only.
    "   li t0, (0x80000000 + 0x1000000 - 1) >> 2",
    "   csrw pmpaddr0, t0",
    "   li t0, 0x9d",
    "   csrw pmpcfg0, t0",
    "   la sp, _stack_start",
    "   call main",
    ".align 2",
    "2: la sp, _stack_start",
    "   call {fault}",
    fault = sym crate::fault,
);

/// The reading so far, less the count at the last start if it is running. One stretch between a
/// start and a take stays below 2^32, so the counter's low word is enough.
static READING: AtomicU32 = AtomicU32::new(0);

fn retired() -> u32 {
    let count;
    // SAFETY: reading a counter has no effects.
    unsafe { asm!("csrr {}, minstret", out(reg) count, options(nostack)) };
    count
}

/// Starts the stopwatch. The profiler knows this function and the next by name.
#[unsafe(no_mangle)]
#[inline(never)]
pub fn stopwatch_start() {
    READING.store(READING.load(Relaxed).wrapping_sub(retired()), Relaxed);
}

/// Stops the stopwatch.
#[unsafe(no_mangle)]
#[inline(never)]
pub fn stopwatch_stop() {
    READING.store(retired().wrapping_add(READING.load(Relaxed)), Relaxed);
}

/// Reads the stopped stopwatch, and sets it back to zero.
pub fn stopwatch_take() -> u64 {
    READING.swap(0, Relaxed).into()
}

/// Runs two instructions, `rounds` times.
#[inline(always)]
pub fn spin(rounds: u32) {
    // SAFETY: it only counts a register down.
    unsafe {
        asm!("2:", "addi {0}, {0}, -1", "bnez {0}, 2b", inout(reg) rounds => _, options(nomem, nostack))
    }
}
