//! Inner loops for desktops, written once over [`lanes::Lanes`] and built for SSE2, AVX2 and NEON.

mod choice;
mod groups;
mod lanes;
mod level;
mod light;
mod mask;
#[cfg(target_arch = "aarch64")]
mod neon;
mod pixels;
mod rows;
mod shade;
mod silhouette;
mod sprite;
#[cfg(target_arch = "x86_64")]
mod x86;

use crate::pack::format::{PATCH_PIXELS, Silhouette};
use crate::render::draw::light::Pass;
use crate::render::draw::mask::{Block, Mask, Pen, Tile};
use crate::render::draw::pixels::Pixels;
use crate::render::draw::shade::Cells;
use crate::render::draw::sprite::Stamp;
use crate::render::draw::sums::Sums;
use crate::render::plan::{Card, Outline};
use core::ops::Range;
#[cfg(target_arch = "aarch64")]
use neon::{Baseline, Half, ask_cpu, cropped};
#[cfg(target_arch = "x86_64")]
use {
    crate::bench::Vectors,
    x86::{Avx2, Baseline, Half, ask_cpu, cropped},
};

pub(super) use choice::{chosen, limit};

/// Builds each loop for every set that the CPU may have, and picks one when it is called.
macro_rules! dispatch {
    ($($module:ident::$name:ident($($argument:ident: $type:ty),*) $(-> $result:ty)?;)*) => {$(
        #[inline(always)]
        pub(super) fn $name($($argument: $type),*) $(-> $result)? {
            #[cfg(target_arch = "x86_64")]
            if chosen() >= Vectors::Avx2 {
                #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt")]
                fn avx2($($argument: $type),*) $(-> $result)? {
                    $module::$name::<Avx2>($($argument),*)
                }
                // SAFETY: the CPU has these instructions.
                return unsafe { avx2($($argument),*) };
            }
            #[inline(never)]
            fn baseline($($argument: $type),*) $(-> $result)? {
                $module::$name::<Baseline>($($argument),*)
            }
            baseline($($argument),*)
        }
    )*};
}

dispatch! {
    shade::shade(cells: &mut Cells<'_>);
    sprite::shade_sprite(stamp: &mut Stamp<'_>);
    pixels::shade_details(cells: &mut Cells<'_>);
    pixels::add_pixels(pixels: &Pixels<'_>, extras: &mut [u32; PATCH_PIXELS]);
    light::add_lamp(pass: &mut Pass<'_>);
    light::begin(sums: &mut Sums, tile: &Tile, cover: &Mask, global: u32) -> bool;
    mask::draw_outlines(mask: &mut Mask, tile: &Tile, outlines: &[Outline], pen: &mut Pen<'_>, set: bool) -> bool;
    mask::trace(tile: &Tile, outline: &Outline, pen: &mut Pen<'_>) -> Range<usize>;
    mask::fill(blocks: &mut [Block], word: u32);
}

/// SSE2 cannot shift each word by its own count, and so gains nothing.
#[cfg(target_arch = "x86_64")]
#[inline(always)]
pub(super) fn draw_silhouette(
    mask: &mut Mask,
    tile: &Tile,
    shadow: (&Outline, &Card),
    shape: &Silhouette,
    pen: &mut Pen<'_>,
) {
    #[target_feature(enable = "avx2,bmi1,bmi2")]
    fn avx2(
        mask: &mut Mask,
        tile: &Tile,
        shadow: (&Outline, &Card),
        shape: &Silhouette,
        pen: &mut Pen<'_>,
    ) {
        silhouette::draw_silhouette::<Avx2>(mask, tile, shadow, shape, pen);
    }
    if chosen() >= Vectors::Avx2 {
        // SAFETY: the CPU has these instructions.
        unsafe { avx2(mask, tile, shadow, shape, pen) }
    } else {
        mask.trace_silhouette(tile, shadow, shape, pen);
    }
}

#[cfg(target_arch = "aarch64")]
dispatch! {
    silhouette::draw_silhouette(mask: &mut Mask, tile: &Tile, shadow: (&Outline, &Card), shape: &Silhouette, pen: &mut Pen<'_>);
}
