//! The narrow phase: the shapes that collide, and how far two of them overlap as seen from above.

use crate::math::{Angle, Bounds, Fx, Unit, Vec3, hypot};
use crate::pack::format::{Tables, body_shape};
use crate::world::{Actor, WorldState};

/// An upright cylinder or box. A piece of a plane is a box with no thickness.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Collider {
    /// The centre of its base.
    pub(crate) base: Vec3,
    pub(crate) height: Fx,
    /// Half its extent along its own two axes.
    pub(crate) half: [Fx; 2],
    /// The first axis of a box; `None` for a cylinder.
    pub(crate) axis: Option<Unit>,
}

/// The shortest direction out of an overlap.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Overlap {
    pub(crate) depth: Fx,
    /// Away from the obstacle.
    pub(crate) normal: Unit,
    /// How wide the contact is; 0 at a corner. Of two equally deep contacts the wider is resolved
    /// first, which is what keeps a body from catching on the joints of a wall.
    pub(crate) breadth: Fx,
}

/// Smaller bodies collide as if this large, which bounds the substeps in a move.
const LEAST: Fx = Fx::lit("0.5");

impl Collider {
    pub(crate) fn cylinder(base: Vec3, radius: Fx, height: Fx) -> Self {
        Self { base, height: height.max(LEAST), half: [radius.max(LEAST); 2], axis: None }
    }

    /// Most actors are unscaled cylinders, which need no more than their definition's numbers.
    #[inline(always)]
    pub(crate) fn of(world: &WorldState<'_>, actor: &Actor) -> Self {
        match actor.record(&world.pack.tables) {
            Some(it) if it.shape != body_shape::BOX && actor.scale == Fx::ONE => {
                Self::cylinder(actor.position, it.half_width, it.height)
            }
            _ => Self::of_any_shape(actor, &world.pack.tables),
        }
    }

    #[inline(never)]
    fn of_any_shape(actor: &Actor, all: &Tables<'_>) -> Self {
        let body = actor.shape(all);
        let mut half = [body.half_width.max(LEAST), body.half_depth.max(LEAST)];
        let axis = body.turn.map(|turn| match turn.to_bits() & 0x7fff {
            0 => Unit::X,
            0x4000 => {
                half.reverse();
                Unit::X
            }
            bits => Unit::at(Angle::from_bits(bits)),
        });
        Self { base: body.base, height: body.height.max(LEAST), half, axis }
    }

    pub(crate) fn of_bounds(Bounds { min, max }: &Bounds) -> Self {
        let half = [(max.x - min.x).half(), (max.y - min.y).half()];
        let base = Vec3::new(min.x + half[0], min.y + half[1], min.z);
        Self { base, height: max.z - min.z, half, axis: Some(Unit::X) }
    }

    pub(crate) fn at(&self, base: Vec3) -> Self {
        Self { base, ..*self }
    }

    pub(crate) fn top(&self) -> Fx {
        self.base.z + self.height
    }

    /// The furthest that it may go along each axis in one substep.
    pub(crate) fn max_substep(&self) -> Fx {
        self.half[0].min(self.half[1]).half()
    }

    /// A radius in whole units that holds it, however it is turned.
    pub(crate) fn bounding_radius(&self) -> i32 {
        let [a, b] = self.half;
        if self.axis.is_none() { a.ceil() } else { (a.max(b) + a.min(b).half()).ceil() }
    }

    /// How far it extends from its centre in one direction.
    pub(crate) fn extent(&self, direction: Unit) -> Fx {
        let Some(axis) = self.axis else { return self.half[0] };
        if axis == Unit::X && (direction.x == 0 || direction.y == 0) {
            return self.half[usize::from(direction.x == 0)];
        }
        direction.dot(axis.times(self.half[0])).abs()
            + direction.dot(axis.across().times(self.half[1])).abs()
    }

    /// The places at which this would overlap `other`, seen from above: a box along the axes of
    /// `other`, given by its half sizes, grown all round by a radius.
    pub(crate) fn configuration_obstacle(&self, other: &Self) -> ([Fx; 2], Fx) {
        let axis = other.axis.unwrap_or(Unit::X);
        let (mut half, mut radius) = ([Fx::ZERO; 2], Fx::ZERO);
        for body in [self, other] {
            match body.axis {
                Some(_) => {
                    half = [half[0] + body.extent(axis), half[1] + body.extent(axis.across())]
                }
                None => radius += body.half[0],
            }
        }
        (half, radius)
    }

    /// Whether it is a box along the axes that holds all of `area`, seen from above.
    pub(crate) fn is_under(&self, area: &Bounds) -> bool {
        let holds = |point: Vec3| {
            (point.x - self.base.x).abs() <= self.half[0]
                && (point.y - self.base.y).abs() <= self.half[1]
        };
        self.axis == Some(Unit::X) && holds(area.min) && holds(area.max)
    }

    /// Whether the two share any volume.
    #[inline(never)]
    pub(crate) fn intersects(&self, other: &Self) -> bool {
        self.base.z < other.top() && other.base.z < self.top() && self.overlap(other).is_some()
    }

    /// How this overlaps `other` from above. Touching is not overlapping.
    pub(crate) fn overlap(&self, other: &Self) -> Option<Overlap> {
        let offset = Vec3::new(self.base.x - other.base.x, self.base.y - other.base.y, Fx::ZERO);
        match (self.axis, other.axis) {
            (None, None) => from_point(offset.x, offset.y, self.half[0] + other.half[0]),
            (None, Some(axis)) => disc_from_box(offset, self.half[0], other.half, axis),
            (Some(axis), None) => disc_from_box(-offset, other.half[0], self.half, axis)
                .map(|it| Overlap { normal: it.normal.reversed_if(true), ..it }),
            (Some(own), Some(axis)) => self.box_from_box(other, offset, [own, axis]),
        }
    }

    fn box_from_box(&self, other: &Self, offset: Vec3, axes: [Unit; 2]) -> Option<Overlap> {
        let mut least = Overlap { depth: Fx::MAX, normal: Unit::X, breadth: Fx::MAX };
        for axis in &axes[usize::from(axes[0] == axes[1])..] {
            for direction in [*axis, axis.across()] {
                let apart = direction.dot(offset);
                let depth = self.extent(direction) + (other.extent(direction) - apart.abs());
                if depth <= Fx::ZERO {
                    return None;
                } else if depth < least.depth {
                    let normal = direction.reversed_if(apart < Fx::ZERO);
                    least = Overlap { depth, normal, breadth: least.depth };
                } else {
                    least.breadth = least.breadth.min(depth);
                }
            }
        }
        Some(least)
    }
}

/// How a disc at `(x, y)` overlaps the origin.
fn from_point(x: Fx, y: Fx, radius: Fx) -> Option<Overlap> {
    let (x_size, y_size) = (x.to_bits().unsigned_abs(), y.to_bits().unsigned_abs());
    let size = radius.to_bits() as u32;
    // Comparing squares, in 1024ths of a unit, rejects most misses without a square root.
    let square = |it: u32| (it >> 6) * (it >> 6);
    if x_size.max(y_size) >= size
        || (size < 1 << 21 && square(x_size) + square(y_size) > square(size + 64))
    {
        return None;
    }
    let distance = hypot(x, y);
    (distance < radius).then(|| Overlap {
        depth: radius - distance,
        normal: Unit::toward(x, y, distance),
        breadth: Fx::ZERO,
    })
}

fn disc_from_box(offset: Vec3, radius: Fx, half: [Fx; 2], axis: Unit) -> Option<Overlap> {
    let square = axis == Unit::X;
    let (x, y) =
        if square { (offset.x, offset.y) } else { (axis.dot(offset), axis.across().dot(offset)) };
    let (past_x, past_y) = (x.abs() - half[0], y.abs() - half[1]);
    let mut overlap = if past_x > Fx::ZERO && past_y > Fx::ZERO {
        from_point(past_x, past_y, radius)?
    } else {
        let (past, normal) = if past_x > past_y { (past_x, Unit::X) } else { (past_y, Unit::Y) };
        (past < radius).then(|| Overlap { depth: radius - past, normal, breadth: Fx::MAX })?
    };
    let signed = |part: i32, side: Fx| if side < Fx::ZERO { -part } else { part };
    let normal = Unit { x: signed(overlap.normal.x, x), y: signed(overlap.normal.y, y) };
    overlap.normal = if square { normal } else { normal.turned(axis) };
    Some(overlap)
}
