//! Inner loops for desktops, written once over [`lanes::Lanes`] and built for SSE2, AVX2 and NEON.

mod groups;
mod lanes;
mod light;
mod lookup;
mod mask;
#[cfg(target_arch = "aarch64")]
mod neon;
mod packed_light;
mod pixels;
mod selection;
mod shade;
mod silhouette;
mod sprite;
#[cfg(target_arch = "x86_64")]
mod x86;

use crate::pack::format::{PATCH_PIXELS, Silhouette};
use crate::render::draw::fast::Tile;
use crate::render::draw::light::LightJob;
use crate::render::draw::mask::{Mask, MaskStrip, ScanBuffers};
use crate::render::draw::pixels::{RimPatch, ScaledLight};
use crate::render::draw::shade::ShadeJob;
use crate::render::draw::sprite::SpriteJob;
use crate::render::draw::sums::{Details, Strip, Sums};
use crate::render::plan::{Card, Outline};
use core::ops::Range;
#[cfg(target_arch = "aarch64")]
use neon::{Baseline, Half, clip_hex, detect_vectors};
#[cfg(target_arch = "x86_64")]
use {
    crate::render::draw::Vectors,
    x86::{Avx2, Baseline, Half, clip_hex, detect_vectors},
};

pub(super) use selection::{limit, selected};

/// Builds each loop for every set that the CPU may have, and picks one when it is called.
macro_rules! dispatch {
    ($($module:ident::$name:ident($($argument:ident: $type:ty),*) $(-> $result:ty)?;)*) => {$(
        #[inline(always)]
        pub(super) fn $name($($argument: $type),*) $(-> $result)? {
            #[cfg(target_arch = "x86_64")]
            if selected() >= Vectors::Avx2 {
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
    shade::shade(job: &mut ShadeJob<'_>);
    sprite::shade_sprite(job: &mut SpriteJob<'_>);
    pixels::add_scaled(strip: &mut Strip, patch: usize, light: &ScaledLight, details: &mut Details);
    pixels::add_rim(rim: &RimPatch<'_>, extras: &mut [u32; PATCH_PIXELS]);
    light::make_headroom(sums: &mut Sums, tile: &Tile, columns: Range<usize>);
    light::add_light(job: &mut LightJob<'_>);
    light::begin(sums: &mut Sums, tile: &Tile, cover: &Mask, global: u32) -> bool;
    mask::draw_outlines(mask: &mut Mask, tile: &Tile, outlines: &[Outline], scan: &mut ScanBuffers<'_>, set: bool) -> bool;
    mask::trace(tile: &Tile, outline: &Outline, scan: &mut ScanBuffers<'_>) -> Range<usize>;
    mask::fill(strips: &mut [MaskStrip], word: u32);
}

/// SSE2 cannot shift each word by its own count, so without AVX2 this runs the portable version.
#[cfg(target_arch = "x86_64")]
#[inline(always)]
pub(super) fn draw_silhouette(
    mask: &mut Mask,
    tile: &Tile,
    shadow: (&Outline, &Card),
    shape: &Silhouette,
    scan: &mut ScanBuffers<'_>,
) {
    #[target_feature(enable = "avx2,bmi1,bmi2")]
    fn avx2(
        mask: &mut Mask,
        tile: &Tile,
        shadow: (&Outline, &Card),
        shape: &Silhouette,
        scan: &mut ScanBuffers<'_>,
    ) {
        silhouette::draw_silhouette::<Avx2>(mask, tile, shadow, shape, scan);
    }
    if selected() >= Vectors::Avx2 {
        // SAFETY: the CPU has these instructions.
        unsafe { avx2(mask, tile, shadow, shape, scan) }
    } else {
        mask.trace_silhouette(tile, shadow, shape, scan);
    }
}

#[cfg(target_arch = "aarch64")]
dispatch! {
    silhouette::draw_silhouette(mask: &mut Mask, tile: &Tile, shadow: (&Outline, &Card), shape: &Silhouette, scan: &mut ScanBuffers<'_>);
}
