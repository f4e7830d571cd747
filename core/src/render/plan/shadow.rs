//! Projects boxes from a light onto a plane.
//!
//! Each point of a caster lands further from the light's foot by a factor that depends only on its
//! height above the plane. So a box's shadow is a rectangle, cut by at most two lines through the
//! foot. Positions are worked out as displacements from the caster, which makes them exact where
//! it touches the plane (no acne and no gap) and keeps them accurate under a distant sun. Away
//! from there every side is pushed out by a hair, more than the error, so joints cannot leak.

use super::store::{OutlineKind, PlanLists, push};
use crate::math::Point;
use crate::pack::format::{Edge, Piece, VIEW_BITS, ViewBox};
use crate::render::frame::{caster_bounds, each_blocker};
use crate::render::packed_light::WHOLE;
use crate::render::shape::{AxisPlane, FAR, Hex, Interval, PIXEL, Ratio, Shaft};

/// In 65536ths of a pixel a row. An edge that is any flatter counts as horizontal.
const FLATTEST: u32 = 1 << 27;
/// How far a slanted edge is pushed out, in 65536ths of a pixel.
const BIAS: i32 = 1 << 10;

/// The part of a plane that one light's shadows are being thrown on.
pub(super) struct Receiver<'s, 'p> {
    pub(super) plane: AxisPlane,
    pub(super) light: [i32; 3],
    /// The light's foot on the plane.
    pub(super) foot: [i32; 2],
    height: i32,
    /// The whole piece, whatever part of it is in the plan.
    pub(super) piece: &'s ViewBox,
    pub(super) soft: bool,
    /// On the map.
    area: &'s Hex,
    /// Holds the same, along each of the plane's coordinates.
    limits: [Interval; 2],
    /// The light's foot on the map.
    foot_on_map: [i32; 2],
    pub(super) origin: Point,
    pub(super) lists: &'s mut PlanLists<'p>,
    /// One shadow covers all of it.
    pub(super) all_dark: bool,
}

/// A shadow being cut to shape.
pub(super) struct Shape {
    pub(super) hex: Hex,
    /// Nothing has been cut from the screen's area yet.
    whole: bool,
    first_edge: usize,
    /// How far the caster's lowest and highest points are displaced, per unit from the foot.
    pub(super) spread: [Ratio; 2],
}

impl<'s, 'p> Receiver<'s, 'p> {
    #[inline(never)]
    pub(super) fn new(
        receiver: &'s Piece,
        light: [i32; 3],
        area: &'s Hex,
        soft: bool,
        origin: Point,
        lists: &'s mut PlanLists<'p>,
    ) -> Self {
        let plane = AxisPlane::of(receiver);
        let (foot, mut limits) = (plane.flat(&light), plane.within(area));
        if !soft {
            let (min, max) = (plane.flat(&receiver.view.min), plane.flat(&receiver.view.max));
            let own = |n: usize| limits[n].intersection(Interval::new(min[n], max[n]));
            limits = [own(0), own(1)];
        }
        Self {
            plane,
            light,
            foot,
            height: plane.gap(&light),
            piece: &receiver.view,
            soft,
            area,
            limits,
            foot_on_map: plane.on_map(foot),
            origin,
            lists,
            all_dark: false,
        }
    }

    /// What a caster must come between the light and. One that only touches the receiver's rim, as
    /// a floor does a wall's, shades none of it.
    #[inline(always)]
    pub(super) fn target(&self) -> ViewBox {
        self.plane.flat_box([self.limits[0].grown(-1), self.limits[1].grown(-1)])
    }

    /// The pyramid of light that a caster must enter to shade it. No caster rises above `ceiling`.
    #[inline(always)]
    pub(super) fn shaft(&self, ceiling: i32) -> Shaft {
        let target = self.target();
        let mut shaft = Shaft::new(self.light, &target);
        if self.light[2] > ceiling {
            shaft.bounds = caster_bounds(self.light, &target, ceiling);
        }
        self.plane.keep_beyond(&mut shaft.bounds);
        shaft
    }

    #[inline(never)]
    pub(super) fn cast_piece(&mut self, piece: &Piece) {
        each_blocker(piece, self.light, |blocker| self.cast_box(blocker, WHOLE as u16));
    }

    pub(super) fn cast_box(&mut self, solid: &ViewBox, opacity: u16) {
        if let Some(mut shape) = self.bound(solid, None) {
            let filled = self.cut_to_wedge(&mut shape, solid);
            self.finish(&shape, filled, OutlineKind::solid(opacity), opacity);
        }
    }

    /// Starts a shape as the bounds of a box's shadow. With a radius, it is the shadow of the
    /// cylinder in that box.
    pub(super) fn bound(&mut self, solid: &ViewBox, radius: Option<i32>) -> Option<Shape> {
        let plane = self.plane;
        let [low, high] = plane.gaps(solid);
        if high <= 0 || low >= self.height || self.all_dark {
            return None;
        }
        let spread = |gap: i32| match self.height - gap {
            _ if gap <= 0 => Ratio::ZERO,
            rest => Ratio::new(gap as u32, rest.max(0) as u32),
        };
        let spread = [spread(low), spread(high)];
        let (min, max) = (plane.flat(&solid.min), plane.flat(&solid.max));
        let along = |n: usize| {
            let edge_on = min[n] == self.foot[n] && max[n] == self.foot[n];
            let (range, limit) =
                (shadow_range(min[n], max[n], self.foot[n], &spread), self.limits[n]);
            (!edge_on && !range.intersection(limit).is_empty())
                .then(|| range.intersection(limit.grown(PIXEL)))
        };
        let mut hex = Hex::of_box(&plane.flat_box([along(0)?, along(1)?]));

        // The same again for the map's own axes trims the corners that the wedge will cut off.
        let [foot_x, foot_y] = self.foot_on_map;
        let [x, y] = plane.on_map([(min[0] + max[0]) >> 1, (min[1] + max[1]) >> 1]);
        let (length, breadth) = (max[0] - min[0], max[1] - min[1]);
        let half_height = match radius {
            _ if plane.axis != AxisPlane::FLOOR => (length >> 2) + (breadth >> 1),
            Some(radius) => (radius >> 8) * 181 + (((radius & 255) * 181) >> 8),
            None => (length + breadth) >> 2,
        } + 2;
        let pixels = |range: Interval| Interval::of_pixels(range.start, range.end);
        hex.y = hex.y.intersection(pixels(shadow_range(
            y - half_height,
            y + half_height,
            foot_y,
            &spread,
        )));
        if plane.axis == AxisPlane::FLOOR {
            hex.x = hex.x.intersection(pixels(shadow_range(
                x - 2 * half_height,
                x + 2 * half_height,
                foot_x,
                &spread,
            )));
        }
        let whole = hex.contains(self.area);
        Some(Shape {
            hex: hex.intersection(self.area)?,
            whole,
            first_edge: self.lists.edges.len(),
            spread,
        })
    }

    /// Cuts along the two lines from the light's foot that graze a box. False if nothing is left.
    fn cut_to_wedge(&mut self, shape: &mut Shape, solid: &ViewBox) -> bool {
        let (min, max, foot) =
            (self.plane.flat(&solid.min), self.plane.flat(&solid.max), self.foot);
        let (after, before) =
            ([min[0] >= foot[0], min[1] >= foot[1]], [max[0] <= foot[0], max[1] <= foot[1]]);
        if shape.spread[0] == shape.spread[1] || !(after[0] || after[1] || before[0] || before[1]) {
            return true;
        }
        let nearest = |n: usize| if after[n] { min[n] } else { max[n] };
        let grazed = |n: usize, if_after: i32, if_before: i32| match (after[1 - n], before[1 - n]) {
            (true, _) => if_after,
            (_, true) => if_before,
            _ => nearest(n),
        };
        let first = [grazed(0, max[0], min[0]), grazed(1, min[1], max[1])];
        let last = [grazed(0, min[0], max[0]), grazed(1, max[1], min[1])];
        self.cut(shape, first, [first[0] - foot[0], first[1] - foot[1]])
            && self.cut(shape, last, [foot[0] - last[0], foot[1] - last[1]])
    }

    /// Keeps the side of a line on the plane that lies anticlockwise of its direction, taking the
    /// plane's first coordinate as rightward and its second as upward. False if nothing is left.
    #[inline(never)]
    pub(super) fn cut(&mut self, shape: &mut Shape, through: [i32; 2], [ds, dt]: [i32; 2]) -> bool {
        // The direction on the map, with `y` doubled. A wall is mirrored there, so it is reversed.
        let (dx, dy) = match self.plane.axis {
            0 => (-ds, 2 * dt - ds),
            1 => (-ds, 2 * dt + ds),
            _ => (ds + dt, dt - ds),
        };
        let [x, y] = self.plane.on_map(through);
        let steepness = match dy {
            0 => FLATTEST,
            _ => {
                let ratio = Ratio::new(dx.unsigned_abs(), dy.unsigned_abs());
                ratio.of_size_inline(1 << 15).min(FLATTEST / 4) * 4
            }
        };
        let hex = &mut shape.hex;
        if steepness >= FLATTEST {
            let rows = match dx {
                0 => hex.y,
                1.. => hex.y.intersection(Interval::of_pixels(y - 2, FAR)),
                _ => hex.y.intersection(Interval::of_pixels(-FAR, y + 2)),
            };
            shape.whole &= rows == hex.y;
            hex.y = rows;
            return !rows.is_empty();
        }
        let slope = if (dx < 0) == (dy < 0) { steepness as i32 } else { -(steepness as i32) };
        let ends = dy > 0;

        // Every row is stepped from the one through `through`, so that every plan agrees.
        let to_middle = ((slope >> 4) * (PIXEL / 2 - (y & (PIXEL - 1)))) >> 4;
        let bias = BIAS + (steepness >> 7) as i32;
        let nudge = to_middle + 0x8000 + if ends { bias } else { -bias };
        let (x, down) = (x - self.origin.x * PIXEL, hex.y.start - (y >> VIEW_BITS));
        let exact = (x << 8).wrapping_add(nudge).wrapping_add(slope.wrapping_mul(down));

        // How far, at its leftmost and its rightmost, the edge is out beyond the shape's sides.
        // These are in 16ths of a pixel. They are exact on one row, so a single pixel needs no edge.
        let first = match (x.unsigned_abs() >> 21) | (steepness >> 21) | (down.unsigned_abs() >> 9)
        {
            0 => exact >> 12,
            _ => far_column(x, nudge, slope, down),
        };
        let rows = (hex.y.end - 1 - hex.y.start) as u32;
        let run = ((steepness >> 12) * rows + (((steepness & 0xfff) * rows) >> 12)) as i32;
        let leftmost = if slope < 0 { first - run } else { first };
        let error = 2 * rows.min(1) as i32;
        let left = (hex.x.start - self.origin.x + 1) * 16 - error;
        let right = (hex.x.end - self.origin.x) * 16 + error;
        if leftmost >= right || leftmost + run < left {
            return ends == (leftmost >= right);
        }
        // Rows at either end that are surely beyond. Leaving them out saves time and overflow.
        let (beyond_left, beyond_right) = (left - leftmost, leftmost + run - right);
        let rows_beyond = |distance: i32| match distance > (steepness >> 10) as i32 {
            true => Ratio::new(distance as u32, steepness).of_size(4095) as i32,
            false => 0,
        };
        let (off_left, off_right) = (rows_beyond(beyond_left), rows_beyond(beyond_right));
        let (off_top, off_bottom) =
            if slope < 0 { (off_right, off_left) } else { (off_left, off_right) };
        let rows = Interval::new(hex.y.start + off_top, hex.y.end - off_bottom);
        let x = exact.wrapping_add(slope.wrapping_mul(off_top));
        if ends == (slope >= 0) {
            hex.y.start = rows.start
        } else {
            hex.y.end = rows.end
        }

        let bottom = (rows.end - self.origin.y) as u16 | (u16::from(ends) * Edge::ENDS);
        let edge = Edge { x, slope, top: (rows.start - self.origin.y) as u16, bottom };
        shape.whole = false;
        !hex.y.is_empty() && push(&mut self.lists.edges, edge, &mut self.lists.overflowed)
    }

    /// Lists a shape if anything is left of it, or else takes back its edges.
    pub(super) fn finish(&mut self, shape: &Shape, filled: bool, kind: OutlineKind, opacity: u16) {
        let lists = &mut *self.lists;
        if !filled {
            lists.edges.set_len(shape.first_edge);
        } else if shape.whole && kind == OutlineKind::Plain {
            self.all_dark = true;
        } else {
            lists.add_outline(&shape.hex, self.origin, shape.first_edge, kind, opacity);
        }
    }
}

/// Where an edge is, in 16ths of a pixel, `down` rows below a point that is far away or on a very
/// flat edge. That needs 64 bits, which cost a Cortex-M0 ten times as much.
#[inline(never)]
fn far_column(x: i32, nudge: i32, slope: i32, down: i32) -> i32 {
    let column = (i64::from(x) << 8) + i64::from(nudge) + i64::from(slope) * i64::from(down);
    (column >> 12).clamp((-FAR).into(), FAR.into()) as i32
}

/// The range that the shadow of `low..high` covers, for a coordinate at which the foot is `foot`.
#[inline(always)]
fn shadow_range(low: i32, high: i32, foot: i32, spread: &[Ratio; 2]) -> Interval {
    Interval::new(low - displacement(foot - low, spread), high + displacement(high - foot, spread))
}

/// How much further out the shadow is of a side that is `outward` from the foot.
#[cfg_attr(target_os = "none", inline(never))]
#[cfg_attr(not(target_os = "none"), inline)]
fn displacement(outward: i32, [near, far]: &[Ratio; 2]) -> i32 {
    let bias = |moved: i32| if moved == 0 { 0 } else { 2 + (moved >> 12) };
    if outward > 0 {
        let moved = far.of_size_inline(outward as u32) as i32;
        bias(moved) + moved
    } else if near.is_zero() {
        0
    } else {
        let moved = near.of_size(outward.unsigned_abs()) as i32;
        bias(moved) - moved
    }
}
