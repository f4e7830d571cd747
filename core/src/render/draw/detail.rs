//! Light that varies from pixel to pixel: sharp rims, bumps and fading shadows, and the soft
//! edges of shadows among those.
//! A face that has none of these never comes here.

use super::Scratch;
use super::detailed_light::DetailedLight;
use super::fast::Tile;
use super::mask::{STRIPS, ScanBuffers, word_set};
use crate::math::Rect;
use crate::render::frame::IsoView;
use crate::render::packed_light::WHOLE;
use crate::render::plan::{Face, FaceLight, Outline, Plan};
use core::mem::replace;

impl Plan<'_> {
    /// Adds a light whose opaque shadows are in the dark mask. Unless the light needs detail
    /// [`FaceLight::ANYWHERE`], it adds only the parts that do, and makes the spare mask those parts
    /// and the shadows.
    #[inline(never)]
    pub(super) fn add_light_in_detail(
        &self,
        view: &IsoView<'_>,
        face: &Face,
        lit: &FaceLight,
        (tile, has_fading_shadows): (&Tile, bool),
        scratch: &mut Scratch,
    ) -> Option<()> {
        let mut light = DetailedLight::new(self, view, face, lit)?;
        let is_faded = has_fading_shadows
            && self.add_fading_shadows(
                view,
                &mut light,
                lit.shadows.of(self.outlines),
                tile,
                scratch,
            );
        let mut words = [0; STRIPS];
        if lit.has(FaceLight::ANYWHERE) {
            scratch.spare.fill(u32::MAX);
            words = [word_set(tile.words()); STRIPS];
        } else {
            light.sift(tile, scratch, &mut words);
        }
        if is_faded {
            scratch.spare.remove(tile, &scratch.claimed);
        }
        light.add(tile, scratch, &words, WHOLE);
        if is_faded {
            scratch.spare.add(tile, &scratch.claimed);
        }
        Some(())
    }

    /// Adds what fading shadows let through of a light. If there are any, it says so, and makes the
    /// claimed mask their pixels. They go darkest first, each lighting what no darker one has claimed.
    #[cold]
    #[inline(never)]
    fn add_fading_shadows(
        &self,
        view: &IsoView<'_>,
        light: &mut DetailedLight<'_>,
        all: &[Outline],
        tile: &Tile,
        scratch: &mut Scratch,
    ) -> bool {
        let shadows = || all.iter().filter(|it| it.hex.may_overlap(tile.area()));
        let opacities = shadows().fold(0_u32, |all, it| all | 1 << (it.opacity % 32));
        let mut is_faded = false;
        for opacity in (1..WHOLE).rev().filter(|it| opacities >> it & 1 != 0) {
            scratch.spare.fill(0);
            let scan = &mut ScanBuffers { edges: self.edges, spans: &mut scratch.spans };
            let mut area = Rect::default();
            for shadow in shadows().filter(|it| u32::from(it.opacity) == opacity) {
                self.draw_shadow(view, shadow, tile, &mut scratch.spare, scan);
                area = area.union(tile.within(&shadow.hex).area());
            }
            if area.is_empty() {
                continue;
            }
            if !replace(&mut is_faded, true) {
                scratch.claimed.fill(0);
            }
            let tile = &tile.clipped(&area);
            scratch.spare.remove(tile, &scratch.claimed);
            scratch.claimed.add(tile, &scratch.spare);
            light.add(tile, scratch, &[word_set(tile.words()); STRIPS], WHOLE - opacity);
        }
        is_faded
    }
}
