//! The shadows of upright cylinders and turned boxes.
//!
//! Each starts as the shadow of its bounding box, and is cut by planes through the light: the two
//! that graze its sides, and one for each straight stretch of the rims that are seen against the
//! light. A cylinder's rims are polygons, with more sides the larger their shadow.

use super::lighting::BLUR;
use super::shadow::{Receiver, Shape};
use super::store::OutlineKind;
use crate::math::Angle;
use crate::pack::format::ViewBox;
use crate::render::frame::SpriteInstance;
use crate::render::shape::{AxisPlane, FAR, PIXEL, Ratio, excess_bits, square_root};
use crate::world::Shadows;

/// A horizontal direction has length `1 << UNIT_BITS`.
pub(super) const UNIT_BITS: u32 = 10;

/// The directions that are each 32nd of a turn from `+u` toward `+v`.
static DIRECTIONS: [[i16; 2]; 32] = {
    const COSINES: [i16; 9] = [1024, 1004, 946, 851, 724, 569, 392, 200, 0];
    let mut table = [[0; 2]; 32];
    let mut step = 0;
    while step < 8 {
        let (u, v) = (COSINES[step], COSINES[8 - step]);
        (table[step], table[step + 8]) = ([u, v], [-v, u]);
        (table[step + 16], table[step + 24]) = ([-u, -v], [v, -u]);
        step += 1;
    }
    table
};

/// `length` along a direction.
#[cfg_attr(target_os = "none", inline(never))]
#[cfg_attr(not(target_os = "none"), inline)]
pub(super) fn along(direction: [i32; 2], length: i32) -> [i32; 2] {
    let part = |unit: i32| (length >> UNIT_BITS) * unit + (((length & 1023) * unit) >> UNIT_BITS);
    [part(direction[0]), part(direction[1])]
}

/// True only if a sprite's body is a cylinder that holds a light, and so casts nothing from it.
#[inline(always)]
pub(super) fn holds(sprite: &SpriteInstance, light: [i32; 3]) -> bool {
    sprite.body.surrounds(light) && sprite.casts(Shadows::Body) && !sprite.is_box() && {
        let prism = Prism::new(&sprite.body, light);
        let radius = (sprite.caster_size[0] >> prism.shift) as u32;
        prism.distance_squared() <= radius * radius
    }
}

/// Which of a prism's rims may bound its shadow on a piece.
#[derive(Clone, Copy)]
struct Rims {
    top: bool,
    bottom: bool,
    /// A side whose plane passes nearer the light than this, as [`Prism::beyond`] measures, is left
    /// out. It lies almost along a side of the shadow, so it would cut next to nothing.
    grazing: i32,
}

impl Rims {
    const BOTH: Self = Self { top: true, bottom: true, grazing: 0 };
}

/// An upright prism as a light sees it.
pub(super) struct Prism {
    /// The middle of its base, and the height of its top.
    base: [i32; 3],
    top: i32,
    /// Lengths from the light are shifted down by this, to fit 15 bits horizontally.
    shift: u32,
    /// From the light to its middle, horizontally.
    away: [i32; 2],
    /// From the light up to its base and its top.
    rims: [i32; 2],
}

/// One upright side of a prism.
struct Side {
    normal: [i32; 2],
    /// From the prism's middle.
    offset: i32,
    /// From the light, as [`Prism::beyond`] measures.
    distance: i32,
}

impl Prism {
    pub(super) fn new(bounds: &ViewBox, light: [i32; 3]) -> Self {
        let [u, v, _] = bounds.centre();
        let (away, rims) =
            ([u - light[0], v - light[1]], [bounds.min[2] - light[2], bounds.max[2] - light[2]]);
        let across = (bounds.max[0] - bounds.min[0]) | (bounds.max[1] - bounds.min[1]);
        let size = away[0].abs() | away[1].abs() | across | ((rims[0].abs() | rims[1].abs()) >> 3);
        let shift = excess_bits(size as u32, 15);
        let (away, rims) =
            ([away[0] >> shift, away[1] >> shift], [rims[0] >> shift, rims[1] >> shift]);
        Self { base: [u, v, bounds.min[2]], top: bounds.max[2], shift, away, rims }
    }

    /// The horizontal distance from the light to its middle, shifted; and the direction.
    pub(super) fn bearing(&self) -> (i32, [i32; 2]) {
        let distance = square_root(self.distance_squared());
        let unit = Ratio::new(1 << UNIT_BITS, distance);
        (distance as i32, [unit.of(self.away[0]), unit.of(self.away[1])])
    }

    pub(super) fn unshifted(&self, length: i32) -> i32 {
        length.saturating_mul(1 << self.shift)
    }

    fn distance_squared(&self) -> u32 {
        (self.away[0] * self.away[0]) as u32 + (self.away[1] * self.away[1]) as u32
    }

    /// How far a side, `offset` from the middle along `normal`, is beyond the light along `normal`.
    fn beyond(&self, normal: [i32; 2], offset: i32) -> i32 {
        normal[0] * self.away[0] + normal[1] * self.away[1] + ((offset >> self.shift) << UNIT_BITS)
    }

    fn spans_light_height(&self) -> bool {
        self.rims[0] <= 0 && self.rims[1] >= 0
    }

    fn point(&self, [du, dv]: [i32; 2], height: i32) -> [i32; 3] {
        [self.base[0] + du, self.base[1] + dv, height]
    }
}

impl Receiver<'_, '_> {
    /// A body that holds the light, as one carrying a torch does, casts nothing from it.
    pub(super) fn cast_body(&mut self, instance: &SpriteInstance) {
        if !instance.is_box() {
            self.cast_cylinder(instance);
        } else if !instance.turn.to_bits().is_multiple_of(Angle::from_degrees(90).to_bits()) {
            self.cast_turned_box(instance);
        } else if !instance.body.touches(&ViewBox::at(self.light)) {
            self.cast_box(&instance.body, instance.opacity);
        }
    }

    #[inline(never)]
    fn cast_cylinder(&mut self, instance: &SpriteInstance) -> Option<()> {
        let radius = Some(instance.caster_size[0]).filter(|&it| it > 0)?;
        let mut shape = self.bound(&instance.body, Some(radius))?;
        let prism = Prism::new(&instance.body, self.light);
        let small_radius = (radius >> prism.shift) as u32;
        let (mut filled, mut rims) = (!prism.spans_light_height(), Rims::BOTH);
        if let Some(tangent_squared @ 1..) =
            prism.distance_squared().checked_sub(small_radius * small_radius)
        {
            let (distance, [u, v]) = prism.bearing();
            let of_radius = |length: u32| Ratio::new(length, distance as u32).of(radius);
            let back = along([u, v], -of_radius(small_radius));
            let aside = along([-v, u], of_radius(square_root(tangent_squared)));
            let sides = [
                [back[0] - aside[0], back[1] - aside[1]],
                [back[0] + aside[0], back[1] + aside[1]],
            ];
            let sides = self.in_front_of_wall(sides, &prism, small_radius);
            if !self.cut_to_sides(&mut shape, &prism, sides) {
                self.finish(&shape, false, OutlineKind::Plain, 0);
                return None;
            }
            (filled, rims) = (true, self.rims_on_piece(&prism, (distance, [u, v]), radius));
        }
        // An octagon is 8% too large at its corners, and each doubling of sides quarters that.
        let stride =
            match (radius + shape.spread[1].of(radius).min(4 * radius.min(FAR / 8))) / PIXEL {
                ..16 => 4,
                16..56 => 2,
                _ => 1,
            };
        filled = filled && self.cut_to_polygon(&mut shape, &prism, radius, (stride, rims));
        self.finish(&shape, filled, OutlineKind::solid(instance.opacity), instance.opacity);
        Some(())
    }

    /// A long shadow crosses several pieces, and its ends fall on only one or two. This leaves out
    /// the rims whose shadows miss the piece. Those would cut no pixel from it.
    #[inline(never)]
    fn rims_on_piece(
        &self,
        prism: &Prism,
        (distance, forward): (i32, [i32; 2]),
        radius: i32,
    ) -> Rims {
        let (piece, base, height) = (self.piece, prism.base, self.light[2]);
        let (grazing, margin) = (distance << (UNIT_BITS - 3), if self.soft { BLUR } else { 0 });
        // How far beyond the prism's middle the piece starts and ends, as the light sees it.
        let (mut nearest, mut furthest) = (-2 * margin, 2 * margin);
        for (axis, unit) in forward.into_iter().enumerate() {
            let (low, high) = (piece.min[axis] - base[axis], piece.max[axis] - base[axis]);
            if (low.abs() | high.abs()) >> (30 - UNIT_BITS) != 0 {
                return Rims { grazing, ..Rims::BOTH };
            }
            let (low, high) = ((low * unit) >> UNIT_BITS, (high * unit) >> UNIT_BITS);
            (nearest, furthest) = (nearest + low.min(high), furthest + low.max(high));
        }
        let rise = if self.plane.axis == AxisPlane::FLOOR { 0 } else { margin };
        let (lowest, highest) = (piece.min[2] - rise, piece.max[2] + rise);
        // How far beyond the middle a ray to a point of the piece is as it comes down to `plane_z`.
        let crossing = |plane_z: i32, (beyond, at): (i32, i32)| {
            let share = Ratio::new((plane_z - at) as u32, (height - at) as u32);
            beyond - share.of(prism.unshifted(distance).min(FAR) + beyond)
        };
        Rims {
            top: highest > prism.top
                || height > prism.top && crossing(prism.top, (furthest, highest)) > -radius,
            bottom: height < base[2]
                || lowest < base[2] && crossing(base[2], (nearest, lowest)) < radius,
            grazing,
        }
    }

    /// Cuts by the rims of a polygon with a side at every `stride`th point of the compass.
    #[inline(never)]
    fn cut_to_polygon(
        &mut self,
        shape: &mut Shape,
        prism: &Prism,
        radius: i32,
        (stride, rims): (usize, Rims),
    ) -> bool {
        // On a floor, the bounds are the octagon already.
        let bounded = if self.plane.axis == AxisPlane::FLOOR { 0 } else { 4 };
        if bounded == 0 && stride == 4 || !(rims.top || rims.bottom) {
            return true;
        }
        let mut step = 0;
        while let Some(&[u, v]) = DIRECTIONS.get(step) {
            let normal = [u.into(), v.into()];
            if (step % 4) | bounded != 0
                && !self.cut_to_rims_inline(shape, prism, (normal, radius), rims)
            {
                return false;
            }
            step += stride;
        }
        true
    }

    /// Where a light would graze a cylinder behind the wall that it cuts through, its shadow ends
    /// at the wall instead.
    fn in_front_of_wall(
        &self,
        mut sides: [[i32; 2]; 2],
        prism: &Prism,
        small_radius: u32,
    ) -> [[i32; 2]; 2] {
        let (plane, gap) = (self.plane, self.plane.gap(&prism.base));
        for (side, sign) in sides.iter_mut().zip([-1, 1]) {
            if plane.axis != AxisPlane::FLOOR && plane.gap(&prism.point(*side, 0)) < 0 {
                let inside = (gap.unsigned_abs() >> prism.shift).min(small_radius);
                let half_chord = square_root(small_radius * small_radius - inside * inside);
                side[1 - plane.axis] = sign * prism.unshifted(half_chord as i32);
                side[plane.axis] = plane.at - prism.base[plane.axis];
            }
        }
        sides
    }

    #[cold]
    #[inline(never)]
    fn cast_turned_box(&mut self, instance: &SpriteInstance) -> Option<()> {
        let mut shape = self.bound(&instance.body, None)?;
        let prism = Prism::new(&instance.body, self.light);
        let [cos, sin] =
            [instance.turn.cos(), instance.turn.sin()].map(|it| it.to_bits() >> (16 - UNIT_BITS));
        let normals = [[cos, sin], [-sin, cos], [-cos, -sin], [sin, -cos]];
        let offset = |side: usize| instance.caster_size[side % 2];
        let faces_light = |side: usize| prism.beyond(normals[side % 4], offset(side)) < 0;
        // Between this side and the next, anticlockwise.
        let corner = |side: usize| {
            let (a, b) = (
                along(normals[side], offset(side)),
                along(normals[(side + 1) % 4], offset(side + 1)),
            );
            [a[0] + b[0], a[1] + b[1]]
        };
        let (mut first, mut last) = (None, None);
        for side in 0..4 {
            match (faces_light(side), faces_light(side + 1)) {
                (true, false) => first = first.or(Some(side)),
                (false, true) => last = last.or(Some(side)),
                _ => {}
            }
        }
        let filled = match (first, last) {
            (Some(first), Some(last)) => {
                self.cut_to_sides(&mut shape, &prism, [corner(first), corner(last)])
            }
            _ => !prism.spans_light_height(),
        } && (0..4).all(|side| {
            self.cut_to_rims(&mut shape, &prism, normals[side], offset(side))
                && (!faces_light(side)
                    || self.cut_to_face(&mut shape, &prism, normals[side], offset(side)))
        });
        self.finish(&shape, filled, OutlineKind::solid(instance.opacity), instance.opacity);
        Some(())
    }

    /// Keeps what is between the upright planes from the light through two points of a prism's
    /// base, given from its middle: the one at the lesser bearing first.
    pub(super) fn cut_to_sides(
        &mut self,
        shape: &mut Shape,
        prism: &Prism,
        [first, last]: [[i32; 2]; 2],
    ) -> bool {
        let (first, last) = (prism.point(first, prism.base[2]), prism.point(last, prism.base[2]));
        let [u, v, _] = self.light;
        self.cut_by_plane(shape, [first[1] - v, u - first[0], 0], first)
            && self.cut_by_plane(shape, [v - last[1], last[0] - u, 0], last)
    }

    /// Keeps what is behind one side of a prism.
    pub(super) fn cut_to_face(
        &mut self,
        shape: &mut Shape,
        prism: &Prism,
        normal: [i32; 2],
        offset: i32,
    ) -> bool {
        self.cut_by_plane(
            shape,
            [normal[0], normal[1], 0],
            prism.point(along(normal, offset), prism.base[2]),
        )
    }

    /// Cuts by the top and bottom edges of one side of a prism, where they are seen against the light.
    #[inline(never)]
    pub(super) fn cut_to_rims(
        &mut self,
        shape: &mut Shape,
        prism: &Prism,
        normal: [i32; 2],
        offset: i32,
    ) -> bool {
        self.cut_to_rims_inline(shape, prism, (normal, offset), Rims::BOTH)
    }

    #[inline(always)]
    fn cut_to_rims_inline(
        &mut self,
        shape: &mut Shape,
        prism: &Prism,
        (normal, offset): ([i32; 2], i32),
        rims: Rims,
    ) -> bool {
        let (beyond, [bottom, top]) = (prism.beyond(normal, offset), prism.rims);
        // From above, the shadow of a base that is no higher than the receiver falls below it.
        let (top_shows, bottom_shows) = match beyond {
            _ if beyond.abs() <= rims.grazing => return true,
            1.. => (top < 0, bottom > 0),
            _ => (top > 0, bottom < 0 && prism.base[2] > self.piece.min[2]),
        };
        let side = Side { normal, offset, distance: beyond.abs() };
        (!(top_shows && rims.top) || self.cut_to_rim(shape, prism, &side, true))
            && (!(bottom_shows && rims.bottom) || self.cut_to_rim(shape, prism, &side, false))
    }

    #[inline(never)]
    fn cut_to_rim(&mut self, shape: &mut Shape, prism: &Prism, side: &Side, top: bool) -> bool {
        let (rise, up, height) = match top {
            true => (prism.rims[1].abs(), side.distance, prism.top),
            false => (prism.rims[0].abs(), -side.distance, prism.base[2]),
        };
        let through = prism.point(along(side.normal, side.offset), height);
        self.cut_by_plane(shape, [side.normal[0] * rise, side.normal[1] * rise, up], through)
    }

    /// Keeps what is behind a plane. False if nothing is left.
    fn cut_by_plane(&mut self, shape: &mut Shape, normal: [i32; 3], through: [i32; 3]) -> bool {
        let plane = self.plane;
        let (flat, mut point) = (plane.flat(&normal), plane.flat(&through));
        let (out, drop) = (normal[plane.axis], plane.at - through[plane.axis]);
        // Slide down to the plane within the plane, along whichever axis is the shorter way.
        let steeper = flat[1].abs() > flat[0].abs();
        let (tilt, mut slide) = (if steeper { flat[1] } else { flat[0] }, 0);
        if drop != 0 && out != 0 {
            slide = Ratio::new(out.unsigned_abs(), tilt.unsigned_abs()).of_size(drop.unsigned_abs())
                as i32;
        }
        if tilt == 0 || slide >= FAR / 2 {
            return out.signum() * drop.signum() <= 0;
        }
        *(if steeper { &mut point[1] } else { &mut point[0] }) +=
            if drop ^ out ^ tilt < 0 { slide } else { -slide };
        self.cut(shape, point, [-flat[1], flat[0]])
    }
}
