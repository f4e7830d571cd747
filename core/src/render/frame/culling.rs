//! Rejects, in a few instructions each, the lights and actors that cannot affect the screen.
//!
//! The tests are made in whole world units, so that nothing is projected until it has passed.

use super::{LightInstance, SceneGeometry};
use crate::math::{Fx, Rect, Vec3};
use crate::pack::format::{ActorFlags, VIEW_BITS, map_pixel, scaled};
use crate::render::shape::{FAR, Interval, PIXEL, Ratio};
use crate::world::{Actor, Light};

/// Fractional bits of [`CullRegion::rise`].
const RISE_BITS: u32 = 12;
/// Actors that are more than this many world units above the scene's planes are never culled.
const HEADROOM: Fx = Fx::from_int(32);
/// More than the rounding of a position, the spill of a light and the softness of a shadow, in pixels.
const SLACK: i32 = 8;

/// A rectangle of the map, as bounds on two sums of world coordinates.
pub(super) struct CullRegion {
    /// The range of `x + y`, which runs across the map.
    across: Interval,
    /// The range of `y - x - z * rise`, which runs down the map at half the scale.
    down: Interval,
    rise: i32,
    /// The heights of the lowest plane, and of the highest actor that may be culled.
    floor: i32,
    ceiling: Fx,
}

/// How far in pixels an actor's sprite, body or blob can reach from its position, at a scale of 1.
#[cold]
#[inline(never)]
pub(super) fn largest_actor(geometry: &SceneGeometry<'_>) -> i32 {
    let (all, projection, mut largest) = (geometry.tables(), &geometry.scene.projection, 0);
    let mut add_picture = |width: u16, height: u16, [left, up]: [i16; 2]| {
        let (left, up) = (i32::from(left), i32::from(up));
        let half_width = left.max(i32::from(width) - left);
        // A silhouette is turned toward the light, which makes it wider and taller on the map.
        largest = largest.max((up.max(i32::from(height) - up) + half_width).max(2 * half_width));
    };
    for sprite in all.steps.iter().filter_map(|it| all.sprites.get(it.sprite as usize)) {
        add_picture(sprite.width, sprite.height, sprite.anchor);
    }
    for silhouette in all.silhouettes {
        add_picture(silhouette.width, silhouette.height, silhouette.anchor);
    }
    for body in all.definitions {
        let radius =
            scaled(body.half_width.max(body.half_depth), projection.horizontal) >> VIEW_BITS;
        let height = scaled(body.height, projection.vertical) >> VIEW_BITS;
        largest = largest.max(4 * radius + 4).max(height + 2 * radius + 3);
    }
    largest
}

/// Grows `region` to hold everything that can shade the screen's `window` from a light: on the map,
/// a caster lies between the light and the pixel that it shades. `size` is as [`largest_actor`].
#[inline(never)]
pub(super) fn add_caster_region(
    region: &mut Rect,
    window: &Rect,
    light: &LightInstance,
    size: i32,
    geometry: &SceneGeometry<'_>,
) {
    // The rays of a high light matter only until they rise above every actor that may be culled.
    let (extent, headroom) =
        (&geometry.extent, scaled(HEADROOM, geometry.scene.projection.vertical));
    let bottom = extent.min[2] - 2 * SLACK * PIXEL;
    let rise = extent.max[2] + headroom + size.min(1 << 16) * PIXEL - bottom;
    let share =
        Ratio::new((rise + (rise >> 9)) as u32, (light.position[2] - bottom).max(rise) as u32);
    let at = map_pixel(light.position, 0);
    let toward = |side: i32, light: i32| side + share.of(light - side);
    region.left = region.left.min(toward(window.left, at.x));
    region.top = region.top.min(toward(window.top, at.y));
    region.right = region.right.max(toward(window.right, at.x));
    region.bottom = region.bottom.max(toward(window.bottom, at.y));
}

#[inline(always)]
fn across(position: &Vec3) -> i32 {
    position.x.floor() + position.y.floor()
}

impl CullRegion {
    /// The region within `margin` pixels of a rectangle of the map.
    #[inline(never)]
    pub(super) fn around(rect: &Rect, margin: i32, geometry: &SceneGeometry<'_>) -> Self {
        let (scene, margin) = (geometry.scene, margin + SLACK);
        let [level, upright] = [scene.projection.horizontal, scene.projection.vertical];
        let rise = Ratio::new(upright.to_bits() as u32, level.to_bits() as u32).of(2 << RISE_BITS);
        let rise = Some(rise).filter(|&it| it <= 8 << RISE_BITS);
        let side = |pixels: i32, outward: i32| {
            let units = geometry.unscale[0].of(pixels);
            if rise.is_some() {
                units + outward * (SLACK + 4 + (units.abs() >> 12))
            } else {
                outward * FAR
            }
        };
        Self {
            across: Interval::new(side(rect.left - margin, -1), side(rect.right + margin, 1)),
            down: Interval::new(
                side(2 * (rect.top - margin), -1),
                side(2 * (rect.bottom + margin), 1),
            ),
            rise: rise.unwrap_or(0),
            floor: scene.bounds.min.z.floor(),
            ceiling: scene.bounds.max.z + HEADROOM,
        }
    }

    /// A test that every light passes that [`CullRegion::may_be_lit_by`] does. It is made on every
    /// light in the world each frame, so it looks only across the map.
    #[inline(always)]
    pub(super) fn light_filter(&self) -> impl Fn(&Light) -> bool + Copy + use<> {
        let (middle, half_width) = self.middle_and_half_width();
        move |light| {
            // A sun's size of 0 wraps round to a reach that nothing is beyond.
            let reach = (light.size().to_bits() as u32).wrapping_sub(1) >> 15;
            (across(&light.position()) - middle).unsigned_abs() <= half_width + 4 + reach
        }
    }

    /// The same for [`CullRegion::may_hold`]. Actors with more than a given scale pass too.
    #[inline(always)]
    pub(super) fn actor_filter(&self, scale: Fx) -> impl Fn(&Actor) -> bool + Copy + use<> {
        let ((middle, half_width), ceiling) = (self.middle_and_half_width(), self.ceiling);
        move |actor| {
            (across(&actor.position) - middle).unsigned_abs() <= half_width
                || actor.position.z > ceiling
                || actor.scale > scale
                || actor.flags.contains(ActorFlags::SEE_THROUGH)
        }
    }

    #[inline(always)]
    fn middle_and_half_width(&self) -> (i32, u32) {
        let Interval { start, end } = self.across;
        // Nothing is further out than this, and the limit keeps a sun's reach above every distance.
        let (start, end) = (start.clamp(-1 << 16, 1 << 16), end.clamp(-1 << 16, 1 << 16));
        ((start + end) >> 1, start.abs_diff(end) / 2 + 1)
    }

    /// Whether some of a light may fall in the region.
    #[inline(always)]
    pub(super) fn may_be_lit_by(&self, light: &Light) -> bool {
        let (position, size) = (light.position(), light.size().floor() + 1);
        // On the map a sphere is under 1.5 of its radius wide, and its height follows the projection.
        light.size() == Fx::ZERO
            || self.is_across(&position, size + (size >> 1)) && {
                let radius = ((size * self.rise) >> RISE_BITS) + size + (size >> 1);
                let height = position.z.floor();
                self.is_down(&position, [height; 2], radius)
            }
    }

    /// Whether an actor stands in the region, or is over ground in it, where its blob would fall.
    #[inline(always)]
    pub(super) fn may_hold(&self, actor: &Actor) -> bool {
        let (position, height) = (&actor.position, actor.position.z.floor());
        position.z > self.ceiling
            || actor.flags.contains(ActorFlags::SEE_THROUGH)
            || self.is_across(position, 0)
                && self.is_down(position, [height.min(self.floor), height], 0)
    }

    #[inline(always)]
    fn is_across(&self, position: &Vec3, radius: i32) -> bool {
        let across = across(position);
        (self.across.start - radius <= across) & (across <= self.across.end + radius)
    }

    /// Whether a vertical line between two heights comes within `radius` of the region's rows.
    #[cfg_attr(target_os = "none", inline(never))]
    fn is_down(&self, position: &Vec3, [low, high]: [i32; 2], radius: i32) -> bool {
        let ground = position.y.floor() - position.x.floor();
        let down = |height: i32| ground - ((height * self.rise) >> RISE_BITS);
        // The last term covers the rounding of `rise`.
        let radius = radius + ((low.abs() | high.abs()) >> 9);
        self.down.start - radius <= down(low) && down(high) <= self.down.end + radius
    }
}
