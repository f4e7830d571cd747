//! Draws particles over the finished scene, each as a small shape at one depth and in one light.
//!
//! Only [`PARTICLE_RENDERER`] leads here, so a game that has no particles links none of this.

mod draw;
mod queries;

pub(crate) use queries::{colour_indices, floor_under, shade_at};

use super::frame::View;
use super::{Band, Changes, Plan};
use crate::math::{Point, Rect};
use crate::memory::{Capacities, Pool};
use crate::pack::Particles;
use crate::world::{Particle, WorldState};

/// No part of a particle is further than this from its pixel.
const RADIUS: i32 = Particles::MAX_SIZE as i32 / 2;

pub(crate) struct ParticleRenderer {
    /// Adds what particles change to a frame's changes. The words are kept from frame to frame.
    add_changes: fn(&WorldState<'_>, Point, &mut [u32], &mut Changes),
    draw: fn(&Plan<'_>, &WorldState<'_>, &mut Band<'_>),
}

pub(crate) static PARTICLE_RENDERER: ParticleRenderer =
    ParticleRenderer { add_changes, draw: draw::draw };

/// What a view needs to draw its particles.
#[derive(Clone, Copy)]
pub(crate) struct ParticleLayer<'f> {
    renderer: &'static ParticleRenderer,
    world: &'f WorldState<'f>,
}

impl ParticleRenderer {
    /// The pool's version and the blocks that held particles, as they were in the last frame.
    pub(super) const fn words(capacities: &Capacities) -> usize {
        if capacities.of(Pool::Particles) == 0 { 0 } else { 1 + Changes::BLOCKS }
    }

    /// Adds the world's particles to a frame.
    pub(super) fn extract<'f>(
        &'static self,
        world: &'f WorldState<'f>,
        view: &mut View<'f>,
        last: &mut [u32],
        changes: &mut Changes,
    ) {
        (self.add_changes)(world, view.origin(), last, changes);
        let layer = Some(ParticleLayer { renderer: self, world });
        match view {
            View::Iso(view) => view.particles = layer,
            View::Room(view) => view.particles = layer,
        }
    }
}

impl Plan<'_> {
    #[inline(always)]
    pub(super) fn draw_particles(&self, layer: Option<ParticleLayer<'_>>, band: &mut Band<'_>) {
        if let Some(ParticleLayer { renderer, world }) = layer {
            (renderer.draw)(self, world, band);
        }
    }
}

impl Particle {
    /// Its pixel, on a screen whose top left is the map pixel `origin`.
    #[inline(always)]
    fn on_screen(&self, origin: Point) -> Point {
        let along = |own: i16, origin: i32| i32::from(own.wrapping_sub(origin as i16));
        Point::new(along(self.pixel[0], origin.x), along(self.pixel[1], origin.y))
    }
}

fn add_changes(world: &WorldState<'_>, origin: Point, last: &mut [u32], changes: &mut Changes) {
    let (pool, Some((version, blocks))) = (&world.particles, last.split_first_mut()) else {
        return;
    };
    if core::mem::replace(version, pool.version) == pool.version && changes.rects().is_empty() {
        return;
    }
    let mut areas = pool.alive().iter().map(|it| {
        let (Point { x, y }, [first, last]) =
            (it.on_screen(origin), pool.kinds[usize::from(it.kind)].kind.sizes);
        let radius = (i32::from(first.max(last)) / 2).min(RADIUS);
        Rect { left: x - radius, top: y - radius, right: x + radius + 1, bottom: y + radius + 1 }
    });
    changes.add_scattered(&mut areas, blocks);
}
