//! Light that varies within a patch: steep falloff, bumps, and soft and fading shadows.
//! A face that has none of these never comes here.

use super::Scratch;
use super::detailed_light::DetailedLight;
use super::fast::Tile;
use super::mask::ScanBuffers;
use super::sums::DETAILS;
use crate::math::{Point, Rect};
use crate::render::frame::IsoView;
use crate::render::packed_light::WHOLE;
use crate::render::plan::{Face, FaceLight, Plan};
use core::mem::replace;

impl Plan<'_> {
    /// Adds a light and its shadows. The dark mask holds none but those. Unless the light needs detail
    /// [`FaceLight::ANYWHERE`], it adds only the parts that do, and leaves those in the dark mask.
    #[cold]
    #[inline(never)]
    pub(super) fn add_light_in_detail(
        &self,
        view: &IsoView<'_>,
        face: &Face,
        lit: &FaceLight,
        tile: &Tile,
        scratch: &mut Scratch,
    ) {
        let light = DetailedLight::new(self, view, face, lit);
        // If most patches will need details and there are too many, give up before doing the work.
        if light.is_mostly_detailed() && tile.patches().len() * tile.strips().len() > DETAILS {
            return scratch.sums.abandon();
        }
        let soft = view.key.lighting.soft_shadows();
        let (Rect { left, top, right, bottom }, Point { x, y }) =
            (*tile.area(), view.key.softness());
        let area = Rect { left: left - x, top: top - y, right: right + x, bottom: bottom + y };
        let (reach, all) = (&Tile::new(tile.origin(), &area), lit.shadows.of(self.outlines));
        let scan = &mut ScanBuffers { edges: self.edges, spans: &mut scratch.spans };
        if scratch.dark.draw(reach, all, scan) {
            self.draw_opaque_silhouettes(view, all, reach, &mut scratch.dark, scan);
        }
        let shadows = || all.iter().filter(|it| it.hex.may_overlap(reach.area()));
        let opacities = shadows().fold(0_u32, |all, it| all | 1 << (it.opacity % 32));

        // Fading shadows go darkest first, each lighting what no darker one has claimed.
        let (mut is_faded, fading) = (false, opacities & ((1 << WHOLE) - 2));
        let opacities = if fading == 0 { 0..0 } else { 1..WHOLE };
        for opacity in opacities.rev().filter(|it| fading >> it & 1 != 0) {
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
            light.add(tile, scratch, WHOLE - opacity, soft);
        }
        let anywhere = lit.detailed >= FaceLight::ANYWHERE;
        if anywhere {
            scratch.spare.fill(u32::MAX);
        }
        if anywhere || light.sift(tile, scratch) {
            if is_faded {
                scratch.spare.remove(tile, &scratch.claimed);
            }
            light.add(tile, scratch, WHOLE, soft);
            if !anywhere {
                scratch.dark.add(tile, &scratch.spare);
                scratch.has_shadows = true;
            }
        }
        if is_faded {
            scratch.dark.add(tile, &scratch.claimed);
        }
    }
}
