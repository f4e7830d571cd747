//! Lending work to the second core.

use crate::chip::{hal, registers};
use core::arch::asm;
use core::ptr::null_mut;
use core::sync::atomic::{AtomicPtr, Ordering};
use cortex_m::asm::sev;
use hal::multicore::{Multicore, StackAllocation};
use isolume_embedded::SecondCore;

type Work<'a> = &'a mut (dyn FnMut() + Send);

/// The first core sets this, and the second clears it once the work is done.
static WORK: AtomicPtr<()> = AtomicPtr::new(null_mut());

pub(crate) struct Core1;

/// The end of `stack` is guarded: by the HAL on an RP2040, and by [`serve`] on an RP2350.
pub(crate) fn start(stack: &'static mut [u32]) -> &'static mut Core1 {
    let mut chip = registers();
    let mut fifo = hal::Sio::new(chip.SIO).fifo;
    let mut cores = Multicore::new(&mut chip.PSM, &mut chip.PPB, &mut fifo);
    // The HAL needs the stack to be aligned as its guard is.
    let stack = stack.as_mut_ptr_range();
    let start = stack.start.map_addr(|it| it.next_multiple_of(32)).cast::<usize>();
    let end = stack.end.map_addr(|it| it & !31).cast();
    // SAFETY: this memory is borrowed for good, and used for nothing else.
    let stack = unsafe { StackAllocation::from_raw_parts(start, end) };
    let limit = start.addr() as u32;
    let started = cores.cores()[1].spawn(stack, move || serve(limit));
    assert!(started.is_ok(), "the second core did not start");
    // Once it has done any work it has left the start-up code, which is in flash.
    Core1.join(&mut || (), &mut || ());
    // SAFETY: a reference to nothing needs only to be aligned.
    unsafe { core::ptr::NonNull::dangling().as_mut() }
}

/// This is in RAM, so that a core with no work reads no flash, even if it is woken.
#[unsafe(link_section = ".ram_only.second_core")]
#[inline(never)]
fn serve(_stack_limit: u32) {
    #[cfg(not(rp2040))]
    // SAFETY: nothing below the limit is in use.
    unsafe {
        asm!("msr MSPLIM, {}", in(reg) _stack_limit, options(nomem, nostack, preserves_flags));
    }
    loop {
        // SAFETY: `join` keeps the work alive, and leaves it alone, until it is cleared.
        match unsafe { WORK.load(Ordering::Acquire).cast::<Work<'_>>().as_mut() } {
            Some(work) => {
                work();
                WORK.store(null_mut(), Ordering::Release);
            }
            // SAFETY: it only waits. `cortex_m`'s own would be a call into flash.
            None => unsafe { asm!("wfe", options(nostack, preserves_flags)) },
        }
    }
}

impl SecondCore for Core1 {
    fn join(&mut self, here: &mut dyn FnMut(), mut there: Work<'_>) {
        WORK.store((&raw mut there).cast(), Ordering::Release);
        cortex_m::asm::dsb();
        sev();
        here();
        while !WORK.load(Ordering::Acquire).is_null() {}
    }
}
