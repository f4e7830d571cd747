//! The one colour of light that a sprite takes.

use super::{Figure, Lamp, Scenery, each_blocker};
use crate::pack::format::{ViewBox, actor_flag};
use crate::render::level::{self, WHOLE};

/// The saturated sum of the global light and the lamps that can see a figure.
pub(super) fn tint(figure: &Figure, global: u32, lamps: &[Lamp], scenery: &Scenery<'_>) -> u32 {
    if figure.has(actor_flag::UNLIT) {
        return 0xff * level::EACH;
    }
    let centre = figure.body.centre();
    let mut sum = global;
    for lamp in lamps.iter().filter(|it| it.is_on() && figure.has(actor_flag::RECEIVES_LIGHTS)) {
        let squared = |axis: usize| lamp.squared(centre[axis] - lamp.position[axis], axis);
        let light = (0..3)
            .try_fold(0, |sum, axis| Some(sum + squared(axis)?))
            .map_or(0, |it| lamp.light_at(it));
        if light != 0 {
            let shaded = figure.has(actor_flag::RECEIVES_SHADOWS);
            let share =
                if shaded { points_seen(&figure.body, lamp.position, scenery) } else { WHOLE };
            sum = level::saturated(sum + level::dimmed(light, share));
        }
    }
    sum
}

/// How many of [`WHOLE`] points spread through a body a light can see. No two share a coordinate,
/// so a shadow's edge from any direction takes them one at a time, and the sprite fades.
fn points_seen(body: &ViewBox, light: [i32; 3], scenery: &Scenery<'_>) -> u32 {
    let step = [0, 1, 2].map(|axis| (body.max[axis] - body.min[axis]) >> 5);
    let half_size = [(step[0].max(step[1]) + 1) << 4, (step[2] + 1) << 4];
    let centre_ray = Ray::new(body.centre(), light);
    let mut seen = (1_u32 << WHOLE) - 1;
    scenery.each_caster(light, body, &mut |piece| {
        each_blocker(piece, light, |blocker| {
            if seen == 0 || !centre_ray.hits(&blocker.grown(half_size)) {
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
        // For each axis, mirrored to run forward: where the ray enters and leaves, and its length.
        let mut slabs = [[0_u32; 3]; 3];
        let (mut furthest, mut longest) = (0, 0);
        for (axis, slab) in slabs.iter_mut().enumerate() {
            let (low, high) =
                (solid.min[axis] - self.from[axis], solid.max[axis] - self.from[axis]);
            let length = self.length[axis];
            let (enter, leave, length) =
                if length < 0 { (-high, -low, -length) } else { (low, high, length) };
            if leave <= 0 || enter >= length {
                return false;
            }
            *slab = [enter.max(0) as u32, leave.min(length) as u32, length as u32];
            (furthest, longest) = (furthest | slab[1], longest | slab[2]);
        }
        // Two scales keep the products in 32 bits, and near things exact under a distant sun.
        let excess =
            |size: u32| (0..16).step_by(2).find(|&bits| size >> bits >> 15 == 0).unwrap_or(16);
        let (near, far) = (excess(furthest), excess(longest));
        let [a, b, c] =
            slabs.map(|[enter, leave, length]| [enter >> near, (leave >> near) + 1, length >> far]);
        let overlap = |a: [u32; 3], b: [u32; 3]| {
            a[0] * b[2] <= b[1] * (a[2] + 1) && b[0] * a[2] <= a[1] * (b[2] + 1)
        };
        overlap(a, b) && overlap(b, c) && overlap(c, a)
    }
}
