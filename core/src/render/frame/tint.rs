//! The one colour of light that a sprite takes.

use super::view::in_slots;
use super::{
    FrameKey, IsoView, LightInstance, SceneGeometry, SharedFrame, SpriteInstance, caster_bounds,
    each_blocker,
};
use crate::math::Rect;
use crate::pack::format::{ActorFlags, NONE, Piece, ViewBox};
use crate::render::Stats;
use crate::render::packed_light::{self, WHOLE};
use crate::render::plan::Cache;
use crate::render::shape::{Shaft, each, excess_bits};

/// In place of a sprite's tint, which each plan that shows it must then find. The next change to any
/// light counts as changing it.
pub(super) const UNTINTED: u32 = u32::MAX;

/// Whether a frame that is all drawn again leaves tints to its plans. It needs none to know what has
/// changed, and a large screen's plans are made on several threads.
#[inline(always)]
pub(super) fn defers_tints(screen: &Rect) -> bool {
    cfg!(not(target_os = "none")) && screen.width() * screen.height() >= SharedFrame::LEAST_PIXELS
}

impl IsoView<'_> {
    #[inline(always)]
    pub(crate) fn may_lack_tints(&self) -> bool {
        defers_tints(&self.key.window)
    }

    /// A sprite's tint, which is worked out now if extraction left it to the plans.
    pub(crate) fn tint_of(
        &self,
        sprite: &SpriteInstance,
        cache: &mut Cache<'_>,
        stats: &mut Stats,
    ) -> u32 {
        if sprite.tint != UNTINTED {
            return sprite.tint;
        }
        tint(sprite, (self.lights, self.light_slots), (&self.geometry, &self.key), cache, stats)
    }
}

/// The sum of the global light and of the lights, in the given slots, that reach a sprite.
#[inline(never)]
pub(super) fn tint(
    sprite: &SpriteInstance,
    (lights, slots): (&[LightInstance], &[u16]),
    (geometry, key): (&SceneGeometry<'_>, &FrameKey),
    cache: &mut Cache<'_>,
    stats: &mut Stats,
) -> u32 {
    if sprite.has(ActorFlags::UNLIT) {
        return 0xff * packed_light::EACH;
    }
    let (body, centre) = (&sprite.body, sprite.body.centre());
    let mut sum = packed_light::of_global(&geometry.scene.shading, key.global());
    for (slot, source) in
        in_slots(lights, slots).filter(|_| sprite.has(ActorFlags::RECEIVES_LIGHTS))
    {
        let distance = source.distance_squared(each(|axis| centre[axis] - source.position[axis]));
        let light = distance.map_or(0, |it| source.light_at(it));
        if light != 0 {
            let mut share = WHOLE;
            if sprite.has(ActorFlags::RECEIVES_SHADOWS) {
                // The cache's space is kept for lights that move, which need it for every face.
                let cached = match source.baked {
                    NONE => cache.casters((geometry, key), (slot, source), stats),
                    _ => None,
                };
                let cached = cached
                    .filter(|it| it.bounds.surrounds(body.min) && it.bounds.surrounds(body.max));
                share = points_seen(body, source.position, cached.map(|it| it.pieces), geometry);
            }
            sum = packed_light::added(sum, packed_light::dimmed(light, share));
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
    geometry: &SceneGeometry<'_>,
) -> u32 {
    let step = each(|axis| (body.max[axis] - body.min[axis]) >> 5);
    let centre_ray = Ray::new(body.centre(), light);
    let mut samples = VisibilitySamples { body, light, step, centre_ray, seen: (1 << WHOLE) - 1 };
    // The points stop short of the body's sides, so what it stands on or leans against is left out.
    let points = ViewBox {
        min: each(|axis| body.min[axis] + step[axis]),
        max: each(|axis| body.min[axis] + 31 * step[axis]),
    };
    let between = caster_bounds(light, &points, geometry.extent.max[2]);
    geometry.each_caster(&between, casters, &mut |_, piece| samples.block_with(piece));
    samples.seen.count_ones()
}

/// Whether any piece stands between a point and a light.
pub(crate) fn is_point_shaded(
    point: [i32; 3],
    light: [i32; 3],
    geometry: &SceneGeometry<'_>,
) -> bool {
    let (ray, mut is_shaded) = (Ray::new(point, light), false);
    let between = caster_bounds(light, &ViewBox::at(point), geometry.extent.max[2]);
    geometry.each_caster(&between, None, &mut |_, piece| {
        each_blocker(piece, light, |blocker| is_shaded = is_shaded || ray.hits(blocker));
    });
    is_shaded
}

/// What a light can see of a body.
struct VisibilitySamples<'a> {
    body: &'a ViewBox,
    light: [i32; 3],
    /// A 32nd of the body.
    step: [i32; 3],
    centre_ray: Ray,
    /// A bit for each point.
    seen: u32,
}

impl VisibilitySamples<'_> {
    #[inline(never)]
    fn block_with(&mut self, piece: &Piece) {
        each_blocker(piece, self.light, |blocker| self.block(blocker));
    }

    #[inline(never)]
    fn block(&mut self, blocker: &ViewBox) {
        let (body, step, light) = (self.body, self.step, self.light);
        let half_size = [(step[0].max(step[1]) + 1) << 4, (step[2] + 1) << 4];
        if self.seen == 0 || !self.centre_ray.hits(&blocker.grown(half_size)) {
            return;
        }
        if Shaft::new(light, body).is_blocked_by(blocker) {
            self.seen = 0;
        }
        let mut n = 0;
        while self.seen >> n != 0 {
            let along = |axis: usize, stride: u32| {
                body.min[axis] + step[axis] * (2 * (n * stride % 16) + 1) as i32
            };
            if self.seen >> n & 1 != 0
                && Ray::new([along(0, 7), along(1, 11), along(2, 1)], light).hits(blocker)
            {
                self.seen ^= 1 << n;
            }
            n += 1;
        }
    }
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
        let (near, far) = (
            excess_bits(a.leave | b.leave | c.leave, 15),
            excess_bits(a.length | b.length | c.length, 15),
        );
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
