//! The RAM that drawing needs, and what is left over.

use isolume_core::Scratch;
use isolume_embedded::{Painter, boards::BAND_PIXELS};

unsafe extern "C" {
    static mut __sheap: u32;
    static mut _ram_end: u32;
}

const CORES: usize = if cfg!(feature = "second-core") { 2 } else { 1 };

static mut EASELS: [(Scratch, [u8; BAND_PIXELS]); CORES] =
    [const { (Scratch::new(), [0; BAND_PIXELS]) }; CORES];

/// A painter, and the RAM that neither statics nor the stack use.
///
/// # Safety
/// Call it once.
pub(crate) unsafe fn take() -> (Painter<'static>, &'static mut [u32]) {
    let (easels, start, end) = (&raw mut EASELS, &raw mut __sheap, &raw mut _ram_end);
    // SAFETY: the linker puts nothing between `start` and `end`, and this runs only once.
    let (easels, spare) = unsafe {
        (&mut *easels, core::slice::from_raw_parts_mut(start, (end.addr() - start.addr()) / 4))
    };
    let [(scratch, band), _others @ ..] = easels;
    let painter = Painter::new(scratch, band);
    #[cfg(feature = "second-core")]
    let painter = {
        let [(scratch, band)] = _others;
        painter.with_second_core(crate::second_core::start(), scratch, band)
    };
    (painter, spare)
}

/// Moves a pack to RAM if there is room, so that texels and shade tables miss no cache.
pub(crate) fn near(pack: &'static [u8], spare: &'static mut [u32]) -> &'static [u8] {
    match bytemuck::cast_slice_mut(spare).get_mut(..pack.len()) {
        Some(copy) => {
            copy.copy_from_slice(pack);
            copy
        }
        None => pack,
    }
}
