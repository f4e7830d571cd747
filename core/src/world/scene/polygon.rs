//! Points, segments and polygons on the ground, in 64-bit integers.

use crate::math::{Fx, Vec3, hypot};
use crate::pack::format::Corner;

const SHARE_BITS: u32 = 24;
/// The whole of something, as a share.
pub(crate) const WHOLE: u32 = 1 << SHARE_BITS;
/// Nearer than this to an outline, in 65536ths of a pixel, is on it. Rounding never exceeds it.
const TOLERANCE: i32 = 1 << 9;

/// `part / whole` as a share, limited to 0 to [`WHOLE`].
#[inline(never)]
pub(crate) fn share(mut part: i64, mut whole: i64) -> u32 {
    if part <= 0 || part >= whole {
        return if part <= 0 { 0 } else { WHOLE };
    }
    while whole >> (63 - SHARE_BITS) != 0 {
        (part, whole) = (part >> 8, whole >> 8);
    }
    // Long division, as the general 64-bit kind would add a kilobyte to firmware.
    (0..SHARE_BITS).fold(0, |share, _| {
        let fits = 2 * part >= whole;
        part = 2 * part - if fits { whole } else { 0 };
        2 * share + u32::from(fits)
    })
}

/// The value a `share` of the way from one to another, rounded to the nearest.
#[inline(never)]
pub(crate) fn mix(from: Fx, to: Fx, share: u32) -> Fx {
    let change =
        ((to.wide() - from.wide()) * i64::from(share) + i64::from(WHOLE / 2)) >> SHARE_BITS;
    Fx::from_bits((from.wide() + change) as i32)
}

/// One copy of a multiplication, which is long on a Cortex-M0.
#[inline(never)]
pub(crate) fn times(one: Fx, other: Fx) -> Fx {
    one * other
}

/// The difference between two points, in 65536ths.
#[derive(Clone, Copy)]
pub(crate) struct Offset(i32, i32);

impl Offset {
    #[inline(never)]
    pub(crate) fn dot(self, other: Self) -> i64 {
        i64::from(self.0) * i64::from(other.0) + i64::from(self.1) * i64::from(other.1)
    }

    pub(crate) fn cross(self, other: Self) -> i64 {
        self.dot(Self(other.1, -other.0))
    }

    pub(crate) fn squared(self) -> i64 {
        self.dot(self)
    }

    pub(crate) fn length(self) -> Fx {
        hypot(Fx::from_bits(self.0), Fx::from_bits(self.1))
    }

    /// The change over this offset in something that has these slopes.
    pub(crate) fn along(self, [x, y]: [i32; 2]) -> i64 {
        self.dot(Self(x, y))
    }
}

impl Corner {
    /// The ground under a point, brought near enough to every corner for an [`Offset`] to hold.
    #[inline(never)]
    pub(crate) fn under(point: Vec3) -> Self {
        let near = |it: Fx| it.max(Fx::from_int(-8192)).min(Fx::from_int(20_000));
        Self { x: near(point.x), y: near(point.y) }
    }

    /// The share of a light's strength that arrives here, by distance along the ground.
    pub(crate) fn nearness(self, light: Vec3, size: Fx, decay: Fx) -> u32 {
        let distance = self.to(Self::under(light)).length().wide();
        let fade = size.wide() - times(size, decay).wide();
        if size == Fx::ZERO { WHOLE } else { share(size.wide() - distance, fade) }
    }

    pub(crate) fn point(self) -> Vec3 {
        Vec3::new(self.x, self.y, Fx::ZERO)
    }

    pub(crate) fn to(self, other: Self) -> Offset {
        Offset(other.x.to_bits() - self.x.to_bits(), other.y.to_bits() - self.y.to_bits())
    }

    pub(crate) fn toward(self, other: Self, share: u32) -> Self {
        Self { x: mix(self.x, other.x, share), y: mix(self.y, other.y, share) }
    }

    pub(crate) fn nearest_on(self, [from, to]: [Self; 2]) -> Self {
        from.toward(to, share(from.to(self).dot(from.to(to)), from.to(to).squared()))
    }
}

pub(crate) fn edges(polygon: &[Corner]) -> impl Iterator<Item = [Corner; 2]> {
    let mut last = polygon.last().copied().unwrap_or_default();
    polygon.iter().map(move |&corner| [core::mem::replace(&mut last, corner), corner])
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Side {
    Outside,
    On,
    Inside,
}

#[inline(never)]
pub(crate) fn side(polygon: &[Corner], point: Corner) -> Side {
    let mut inside = false;
    for [from, to] in edges(polygon) {
        let (start, end, edge) = (point.to(from), point.to(to), from.to(to));
        if start.1.min(end.1) > TOLERANCE
            || start.1.max(end.1) < -TOLERANCE
            || start.0.max(end.0) < -TOLERANCE
        {
            continue;
        }
        let cross = start.cross(edge);
        if start.0.min(end.0) <= TOLERANCE
            && cross.abs() <= i64::from(edge.0.abs().max(edge.1.abs())) * i64::from(TOLERANCE)
        {
            return Side::On;
        }
        // A ray to the right crosses the outline an odd number of times from inside.
        inside ^= (start.1 > 0) != (end.1 > 0) && (cross > 0) == (edge.1 > 0);
    }
    if inside { Side::Inside } else { Side::Outside }
}

/// The point of a polygon's outline that is nearest to `point`, and the square of its distance.
#[inline(never)]
pub(crate) fn nearest(polygon: &[Corner], point: Corner) -> (Corner, i64) {
    let mut best = (point, i64::MAX);
    for edge in edges(polygon) {
        let near = point.nearest_on(edge);
        let squared = point.to(near).squared();
        if squared < best.1 {
            best = (near, squared);
        }
    }
    best
}

/// [`WHOLE`] inside a polygon, falling evenly to 0 at `blend` outside it.
#[inline(never)]
pub(crate) fn weight(polygon: &[Corner], blend: Fx, point: Corner) -> u32 {
    let beyond = |gap: fn(Offset) -> i32| {
        polygon.iter().all(|&corner| gap(point.to(corner)) > blend.to_bits())
    };
    if side(polygon, point) != Side::Outside {
        WHOLE
    } else if beyond(|it| it.0) || beyond(|it| -it.0) {
        0
    } else {
        WHOLE - share(point.to(nearest(polygon, point).0).length().wide() + 1, blend.wide())
    }
}
