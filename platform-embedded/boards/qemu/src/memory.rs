//! The memory that the linker script lays out.

use core::slice;

unsafe extern "C" {
    static mut _stack_end: u32;
    static mut _stack_start: u32;
    static mut __sheap: u32;
    static mut _ram_end: u32;
}

const PAINT: u32 = 0xcccc_cccc;

/// The RAM that neither statics nor the stack use.
///
/// # Safety
/// Call it once.
pub unsafe fn spare() -> &'static mut [u32] {
    let (start, end) = (&raw mut __sheap, &raw mut _ram_end);
    // SAFETY: the linker puts nothing between these, and the caller takes it only once.
    unsafe { slice::from_raw_parts_mut(start, (end.addr() - start.addr()) / 4) }
}

/// Marks the unused stack, for [`deepest_stack`].
#[inline(never)]
pub fn paint_stack() {
    let (here, mut word) = (0_u8, &raw mut _stack_end);
    let own_frame = (&raw const here).addr() - 64;
    while word.addr() < own_frame {
        // SAFETY: it lies in the stack, below everything in use.
        unsafe { word.write_volatile(PAINT) };
        word = word.wrapping_add(1);
    }
}

/// The most bytes of stack that have been in use since [`paint_stack`].
pub fn deepest_stack() -> usize {
    let mut word = &raw mut _stack_end;
    // SAFETY: it stops at this function's own frame at the latest.
    while unsafe { word.read_volatile() } == PAINT {
        word = word.wrapping_add(1);
    }
    (&raw mut _stack_start).addr() - word.addr()
}
