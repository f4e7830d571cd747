//! A Cortex-M, whose stopwatch is SysTick. Under `-icount` its clock is a count of instructions.

use core::arch::{asm, naked_asm};
use core::sync::atomic::{AtomicU32, Ordering::Relaxed};
use cortex_m::peripheral::{SYST, syst::RegisterBlock};
use cortex_m_rt::exception;

const PERIOD: u32 = 1 << 24;
/// Interrupt on wrapping, and count the processor's clock.
const STOPPED: u32 = 0b110;
const RUNNING: u32 = 0b111;

static WRAPS: AtomicU32 = AtomicU32::new(0);

fn systick() -> &'static RegisterBlock {
    // SAFETY: every Cortex-M has these registers, and nothing else here uses them.
    unsafe { &*SYST::PTR }
}

/// Starts the stopwatch. The profiler knows this function and the next by name.
#[unsafe(no_mangle)]
#[inline(never)]
pub fn stopwatch_start() {
    // SAFETY: the interrupt that this enables only counts.
    unsafe { systick().csr.write(RUNNING) }
}

/// Stops the stopwatch.
#[unsafe(no_mangle)]
#[inline(never)]
pub fn stopwatch_stop() {
    // SAFETY: stopping a timer harms nothing.
    unsafe { systick().csr.write(STOPPED) }
}

/// Reads the stopped stopwatch, and sets it back to zero.
pub fn stopwatch_take() -> u64 {
    let counted = (PERIOD - systick().cvr.read()) % PERIOD;
    let wraps = WRAPS.load(Relaxed);
    WRAPS.store(0, Relaxed);
    // SAFETY: any period and count are valid.
    unsafe {
        systick().rvr.write(PERIOD - 1);
        systick().cvr.write(0);
    }
    u64::from(wraps) * u64::from(PERIOD) + u64::from(counted)
}

/// Runs two instructions, `rounds` times.
#[inline(always)]
pub fn spin(rounds: u32) {
    // SAFETY: it only counts a register down.
    unsafe { asm!("2:", "subs {0}, #1", "bne 2b", inout(reg) rounds => _, options(nomem, nostack)) }
}

#[exception]
fn SysTick() {
    WRAPS.store(WRAPS.load(Relaxed) + 1, Relaxed);
}

/// Starts a fresh stack, as the fault may be that the old one overflowed.
#[unsafe(no_mangle)]
#[unsafe(naked)]
extern "C" fn HardFault() -> ! {
    naked_asm!("ldr r0, =_stack_start", "mov sp, r0", "bl {}", sym crate::fault)
}
