//! The one colour of light that a sprite takes.

use super::{Figure, Lamp, Scenery, Setting, each_blocker};
use crate::pack::format::{ViewBox, actor_flag};
use crate::render::level::{self, WHOLE};
use crate::render::plan::Cache;
use crate::render::shape::{Shaft, each, excess};

/// The saturated sum of the global light and the lamps that can see a figure.
#[inline(never)]
pub(super) fn tint(
    figure: &Figure,
    global: u32,
    lamps: &[Lamp],
    scenery: &Scenery<'_>,
    setting: &Setting,
    cache: &Cache<'_>,
) -> u32 {
    if figure.has(actor_flag::UNLIT) {
        return 0xff * level::EACH;
    }
    let centre = figure.body.centre();
    let mut sum = global;
    for lamp in lamps.iter().filter(|it| it.is_on() && figure.has(actor_flag::RECEIVES_LIGHTS)) {
        let distance = lamp.distance_squared(each(|axis| centre[axis] - lamp.position[axis]));
        let light = distance.map_or(0, |it| lamp.light_at(it));
        if light != 0 {
            let mut share = WHOLE;
            if figure.has(actor_flag::RECEIVES_SHADOWS) {
                let casters = cache.peek(scenery, setting, lamp, &figure.body);
                share = points_seen(&figure.body, lamp.position, casters, scenery);
            }
            sum = level::saturated(sum + level::dimmed(light, share));
        }
    }
    sum
}

/// How many of [`WHOLE`] points spread through a body a light can see. No two share a coordinate,
/// so a shadow's edge from any direction takes them one at a time, and the sprite fades.
#[inline(never)]
fn points_seen(
    body: &ViewBox,
    light: [i32; 3],
    casters: Option<&[u16]>,
    scenery: &Scenery<'_>,
) -> u32 {
    let step = each(|axis| (body.max[axis] - body.min[axis]) >> 5);
    let half_size = [(step[0].max(step[1]) + 1) << 4, (step[2] + 1) << 4];
    let centre_ray = Ray::new(body.centre(), light);
    let mut seen = (1_u32 << WHOLE) - 1;
    scenery.each_caster(light, body, casters, &mut |_, piece| {
        each_blocker(piece, light, |blocker| {
            if seen == 0 || !centre_ray.hits(&blocker.grown(half_size)) {
                return;
            }
            if Shaft::new(light, body).is_blocked_by(blocker) {
                seen = 0;
                return;
            }
            for n in 0..WHOLE as i32 {
                let along = |axis: usize, stride: i32| {
                    body.min[axis] + step[axis] * (2 * (n * stride % 16) + 1)
                };
                if seen >> n & 1 != 0
                    && Ray::new([along(0, 7), along(1, 11), along(2, 1)], light).hits(blocker)
                {
                    seen ^= 1 << n;
                }
            }
        });
    });
    seen.count_ones()
}

/// The line between two points, less its ends.
struct Ray {
    from: [i32; 3],
    length: [i32; 3],
}

impl Ray {
    #[inline(always)]
    fn new(from: [i32; 3], to: [i32; 3]) -> Self {
        Self { from, length: [to[0] - from[0], to[1] - from[1], to[2] - from[2]] }
    }

    /// Grazing an edge counts, so that no ray slips through a joint.
    #[inline(never)]
    fn hits(&self, solid: &ViewBox) -> bool {
        let slab = |axis: usize| {
            Slab::new(
                solid.min[axis] - self.from[axis],
                solid.max[axis] - self.from[axis],
                self.length[axis],
            )
        };
        let Some(a) = slab(0) else { return false };
        let Some(b) = slab(1) else { return false };
        let Some(c) = slab(2) else { return false };
        // Two scales keep the products in 32 bits, and near things exact under a distant sun.
        let (near, far) =
            (excess(a.leave | b.leave | c.leave, 15), excess(a.length | b.length | c.length, 15));
        let (a, b, c) = (a.shrunk(near, far), b.shrunk(near, far), c.shrunk(near, far));
        a.overlaps(b) && b.overlaps(c) && c.overlaps(a)
    }
}

/// Where a ray enters and leaves a box along one axis, mirrored so that it runs forward.
#[derive(Clone, Copy)]
struct Slab {
    enter: u32,
    leave: u32,
    length: u32,
}

impl Slab {
    #[inline(always)]
    fn new(low: i32, high: i32, length: i32) -> Option<Self> {
        let (enter, leave, length) =
            if length < 0 { (-high, -low, -length) } else { (low, high, length) };
        let slab = Self {
            enter: enter.max(0) as u32,
            leave: leave.min(length) as u32,
            length: length as u32,
        };
        (leave > 0 && enter < length).then_some(slab)
    }

    #[inline(always)]
    fn shrunk(self, near: u32, far: u32) -> Self {
        Self {
            enter: self.enter >> near,
            leave: (self.leave >> near) + 1,
            length: self.length >> far,
        }
    }

    /// Whether the ray is ever in both at once.
    #[inline(always)]
    fn overlaps(self, other: Self) -> bool {
        self.enter * other.length <= other.leave * (self.length + 1)
            && other.enter * self.length <= self.leave * (other.length + 1)
    }
}
