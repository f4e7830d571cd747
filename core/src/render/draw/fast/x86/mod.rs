//! Inner loops for x86-64, written once over [`Lanes`] and built for SSE2 and for AVX2.
//!
//! None uses AVX2's gathers, which on many CPUs are slower than loading the words one by one.

mod cpu;
mod groups;
mod lanes;
mod light;
mod mask;
mod rows;
mod shade;
mod silhouette;
mod sprite;

use crate::bench::Vectors;
use crate::pack::format::Silhouette;
use crate::render::draw::light::Pass;
use crate::render::draw::mask::{Block, Mask, Pen, Tile};
use crate::render::draw::shade::Cells;
use crate::render::draw::sprite::Stamp;
use crate::render::draw::sums::Sums;
use crate::render::plan::{Card, Outline};
use core::ops::Range;
use lanes::{Avx2, Sse2};

pub(super) use cpu::{chosen, limit};

/// Builds each loop twice, and picks one when it is called.
macro_rules! dispatch {
    ($($module:ident::$name:ident($($argument:ident: $type:ty),*) $(-> $result:ty)?;)*) => {$(
        #[inline(always)]
        pub(super) fn $name($($argument: $type),*) $(-> $result)? {
            #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt")]
            fn avx2($($argument: $type),*) $(-> $result)? {
                $module::$name::<Avx2>($($argument),*)
            }
            #[inline(never)]
            fn sse2($($argument: $type),*) $(-> $result)? {
                $module::$name::<Sse2>($($argument),*)
            }
            if chosen() >= Vectors::Avx2 {
                // SAFETY: the CPU has these instructions.
                unsafe { avx2($($argument),*) }
            } else {
                sse2($($argument),*)
            }
        }
    )*};
}

dispatch! {
    shade::shade(cells: &mut Cells<'_>);
    sprite::shade_sprite(stamp: &mut Stamp<'_>);
    light::add_lamp(pass: &mut Pass<'_>);
    light::begin(sums: &mut Sums, tile: &Tile, cover: &Mask, global: u32) -> bool;
    mask::draw_outlines(mask: &mut Mask, tile: &Tile, outlines: &[Outline], pen: &mut Pen<'_>, set: bool) -> bool;
    mask::trace(tile: &Tile, outline: &Outline, pen: &mut Pen<'_>) -> Range<usize>;
    mask::fill(blocks: &mut [Block], word: u32);
}

/// SSE2 cannot shift each word by its own count, and so gains nothing.
#[inline(always)]
pub(super) fn draw_silhouette(
    mask: &mut Mask,
    tile: &Tile,
    shadow: (&Outline, &Card),
    shape: &Silhouette,
    pen: &mut Pen<'_>,
) {
    if chosen() >= Vectors::Avx2 {
        // SAFETY: the CPU has these instructions.
        unsafe { silhouette::draw(mask, tile, shadow, shape, pen) }
    } else {
        mask.trace_silhouette(tile, shadow, shape, pen);
    }
}
