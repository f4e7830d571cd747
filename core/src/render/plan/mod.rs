//! Works out, for one rectangle, what hides and what shades each piece and sprite in it.
//!
//! Hiding and shading are the same problem with the eye in a different place, and both end as a
//! list of convex [`Outline`]s to take away. Nothing is sorted, so long walls, crossing planes and
//! rings of boxes need no special case. For pieces, and lights that have not moved, the compiler has
//! made those lists already, and a plan only copies them.

mod baked;
mod blob;
mod body;
mod cache;
mod lighting;
mod live;
pub mod offline;
mod shadow;
mod silhouette;
mod store;
mod visibility;

pub(crate) use crate::pack::format::Edge;
pub(crate) use cache::Cache;
pub(crate) use silhouette::Card;
pub(crate) use store::{Blob, Face, FaceLight, Outline, OutlineKind, PlanStore, PlannedSprite};
pub(crate) use visibility::occluding_part;

use super::Stats;
use super::frame::{IsoView, View};
use super::shape::{Hex, shifted};
use crate::math::{Point, Rect};
use crate::pack::format::Fragment;
use store::PlanLists;

/// All that is needed to draw one rectangle of a frame. Drawing only reads it, so several cores
/// can draw parts of it at once, each with its own [`Scratch`](super::Scratch).
pub struct Plan<'p> {
    /// On the screen.
    rect: Rect,
    pub(super) view: Option<&'p View<'p>>,
    /// The map pixel that is the origin of plan space. Its coordinates are multiples of 8.
    pub(super) origin: Point,
    pub(super) faces: &'p [Face],
    pub(super) face_lights: &'p [FaceLight],
    pub(super) outlines: &'p [Outline],
    pub(super) edges: &'p [Edge],
    pub(super) sprites: &'p [PlannedSprite],
}

/// A plan being made.
struct Planner<'p, 'v> {
    view: &'v IsoView<'v>,
    /// The plan's rectangle, on the map.
    area: Hex,
    origin: Point,
    /// In plan space, the pixels where an outline can affect the plan.
    clip: Rect,
    lists: PlanLists<'p>,
    /// Whether its faces are the scene's baked fragments.
    is_baked: bool,
    /// The plan is one pixel, so there is no smaller one to ask for.
    is_single_pixel: bool,
}

impl Planner<'_, '_> {
    #[inline]
    fn has_failed(&self) -> bool {
        self.lists.overflowed && !self.is_single_pixel
    }
}

impl Plan<'_> {
    /// Lends a plan to `visit` and says how full it was, in 256ths; or gives `None` to ask for a
    /// smaller rectangle. A single pixel always succeeds.
    #[inline(never)]
    pub(super) fn lend(
        view: Option<&View<'_>>,
        rect: Rect,
        cache: &mut Cache<'_>,
        store: &mut PlanStore<'_>,
        stats: &mut Stats,
        visit: &mut dyn FnMut(&Plan<'_>),
    ) -> Option<u32> {
        let on_map = shifted(&rect, view.map_or(Point::zero(), View::origin));
        // The margin keeps all outlines of any fragment that reaches into the plan positive.
        const MARGIN: i32 = Fragment::MAX_SIZE + 2 * Fragment::MARGIN;
        let origin = Point::new((on_map.left - MARGIN) & !7, (on_map.top - MARGIN) & !7);
        let is_single_pixel = rect.width() == 1 && rect.height() == 1;
        let mut lists = store.lists(view.and_then(View::iso).map_or(0, IsoView::sprite_count));
        if let Some(View::Iso(view)) = view {
            let area = Hex::of_rect(&on_map);
            let clip = shifted(&area.grown(view.key.softness()).rect(), -origin);
            // Only the live path can promise that a single pixel fits, as it lists no outline that
            // merely comes near.
            let is_baked = !is_single_pixel
                && !view.geometry.fragment_tree.is_empty()
                && !view.live_area.meets(&on_map);
            let mut planner =
                Planner { view, area, origin, clip, lists, is_baked, is_single_pixel };
            planner.find_visible();
            planner.find_light(cache, stats);
            lists = planner.lists;
        }
        if lists.overflowed && !is_single_pixel {
            return None;
        }
        if let Some(view) = view.and_then(View::iso).filter(|it| it.may_lack_tints()) {
            for sprite in lists.sprites.iter_mut() {
                sprite.tint =
                    view.tint_of(&view.sprites[usize::from(sprite.instance)], cache, stats);
            }
        }
        stats.dropped = stats.dropped.wrapping_add(lists.overflowed.into());
        stats.plans = stats.plans.wrapping_add(1);
        stats.peak_pieces = stats.peak_pieces.max(lists.faces.len() as u16);
        stats.peak_outlines = stats.peak_outlines.max(lists.outlines.len() as u16);
        let PlanLists { faces, face_lights, outlines, edges, sprites, .. } = &lists;
        visit(&Plan { rect, view, origin, faces, face_lights, outlines, edges, sprites });
        Some(lists.fullness())
    }

    /// The part of the screen that it covers.
    pub fn rect(&self) -> Rect {
        self.rect
    }

    /// Cuts its rectangle, from the top, into bands of at most `pixels` pixels, at the rows where
    /// drawing is quickest.
    pub fn bands(&self, pixels: usize) -> impl Iterator<Item = Rect> + use<> {
        let whole = self.rect;
        let width = (whole.width() as usize).min(pixels).max(1);
        let rows = (pixels / width).min(whole.height() as usize + 1) as i32;
        let odd = self.view.map_or(0, |it| it.origin().y & 1);
        let band_at = move |left: i32, top: i32| {
            // Cells are two rows high, and one that is cut is drawn twice.
            let rows = if rows > 1 { rows - ((top + rows + odd) & 1) } else { rows };
            let (right, bottom) =
                (whole.right.min(left + width as i32), whole.bottom.min(top + rows));
            Some(Rect { left, top, right, bottom }).filter(|it| !it.is_empty())
        };
        core::iter::successors(band_at(whole.left, whole.top), move |last| {
            band_at(last.right, last.top).or_else(|| band_at(whole.left, last.bottom))
        })
    }

    /// What to add to a point on the screen to have it in plan space.
    pub(super) fn offset(&self) -> Point {
        self.view.map_or(Point::zero(), View::origin) - self.origin
    }
}
