//! Blob shadows on the tops of crates and lifts, which show where a jump will land.
//!
//! A sprite has one light all over, so the rows that a blob covers are drawn again in a dimmer one.

use crate::math::Rect;
use crate::pack::format::{ActorFlags, VIEW_BITS, ViewBox};
use crate::render::frame::{IsoView, SpriteInstance, outline_of};
use crate::render::packed_light::{self, EACH, ROUNDING, WHOLE};
use crate::render::plan::Plan;
use crate::render::shape::{AxisPlane, Interval, PIXEL, square_root};

/// The rim of a blob and then its middle: each one's radius in 16ths, and its darkness in 32nds.
const RINGS: [(i32, u32); 2] = [(15, 12), (11, 22)];

/// The sum of light that is left of a tint in a shadow that lets `share` of [`WHOLE`] through.
pub(super) fn dimmed(tint: u32, share: u32) -> u32 {
    // The sum's rounding is dimmed along with it, so that part is put back.
    packed_light::dimmed(packed_light::exposed(tint, 0), share)
        + packed_light::dimmed(ROUNDING, WHOLE - share)
        + EACH
}

impl Plan<'_> {
    /// Gives `redraw` each row within `part` of a shadow on a sprite's top, and the share of light
    /// that is left there. Both rectangles are in plan space.
    #[inline(never)]
    pub(super) fn shade_top(
        &self,
        view: &IsoView<'_>,
        sprite: &SpriteInstance,
        part: &Rect,
        redraw: &mut dyn FnMut(u32, &Rect),
    ) {
        let ViewBox { min: [u, v, _], max } = sprite.body;
        let plane = AxisPlane { axis: AxisPlane::FLOOR, at: max[2] };
        let takes_shadows =
            sprite.has(ActorFlags::RECEIVES_SHADOWS) && !sprite.has(ActorFlags::UNLIT);
        for (ring, darkness) in RINGS.into_iter().filter(|_| takes_shadows) {
            for (_, caster) in
                view.each_sprite().filter(|(_, it)| it.shades_a_body() && it.ground == plane.at)
            {
                let top = outline_of(&ViewBox { min: [u, v, plane.at], max });
                let Some(rows) = caster.blob_outline().intersection(&top).map(|it| it.y) else {
                    continue;
                };
                let (centre, radius) = caster.blob();
                let share = WHOLE - ((darkness * u32::from(caster.opacity) + 16) >> 5);
                for y in rows.start.max(part.top + self.origin.y)
                    ..rows.end.min(part.bottom + self.origin.y)
                {
                    let mut row =
                        top.row(y).intersection(chord(plane, centre, (radius * ring) >> 4, y));
                    if !sprite.is_box() {
                        let [u, v, _] = sprite.body.centre();
                        row = row.intersection(chord(plane, [u, v], max[0] - u, y));
                    }
                    let (left, right, top) =
                        (row.start - self.origin.x, row.end - self.origin.x, y - self.origin.y);
                    let row = Rect { left, top, right, bottom: top + 1 }.intersection(part);
                    if !row.is_empty() {
                        redraw(share, &row);
                    }
                }
            }
        }
    }
}

/// The columns of a row of the map that a disc on a floor covers.
#[inline(never)]
fn chord(plane: AxisPlane, centre: [i32; 2], radius: i32, row: i32) -> Interval {
    // The disc is an ellipse of `across^2 + 4 down^2 = 2 radius^2`, here in 16ths of a pixel.
    let [x, y] = plane.on_map(centre);
    let sixteenths = |length: i32| (length.unsigned_abs() >> (VIEW_BITS - 4)).min(1 << 14);
    let (down, radius) = (sixteenths(row * PIXEL + PIXEL / 2 - y), sixteenths(radius));
    let half = (square_root((2 * radius * radius).saturating_sub(4 * down * down)) as i32)
        << (VIEW_BITS - 4);
    Interval::of_pixels(x - half, x + half)
}
