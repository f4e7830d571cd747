//! The memory that the linker script lays out.

use core::slice;
use isolume_core::{Game, MemoryStorage, Saves};
use isolume_embedded::boards::JOURNAL_BYTES;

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

/// Slots in RAM, as large as a board's, for a game that saves. They start with `contents`.
///
/// # Safety
/// Call it once.
pub unsafe fn saves<G: Game>(contents: &[u8]) -> Saves<'static> {
    const BYTES: usize = JOURNAL_BYTES / 2;
    static mut BUFFERS: [[u8; BYTES]; 2] = [[0; _]; _];
    static mut STORAGE: Option<MemoryStorage<&'static mut [u8]>> = None;
    if G::SAVE_NAME.is_none() {
        return Saves::default();
    }
    let (buffers, storage) = (&raw mut BUFFERS, &raw mut STORAGE);
    // SAFETY: the caller takes them only once.
    let ([slots, buffer], storage) = unsafe { (&mut *buffers, &mut *storage) };
    let slots =
        MemoryStorage::holding(&mut slots[..], contents).unwrap_or_else(|it| crate::fail(&it));
    Saves::new(storage.insert(slots), &mut buffer[..G::SAVE_BYTES.min(BYTES)])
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
