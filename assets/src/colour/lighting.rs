//! What a scene's colours depend on.

use isolume_core::Fx;

use super::cluster::Point;
use super::{ArtColours, Histogram, Rgb};
use crate::model::{Colours, Plane, Scene, dimmed};

/// A scene's art and lights, and where they meet.
#[derive(Debug)]
pub(crate) struct Lighting<'a> {
    pub(super) art: &'a ArtColours,
    /// Each art colour, and how many of this scene's pixels it stands for.
    pub(super) counts: Vec<(Rgb, u64)>,
    pub(super) head: &'a Colours,
    /// The global light's colour times its intensity.
    pub(super) global: Rgb,
    pub(super) lights: Vec<PointLight>,
    /// The least and greatest corners of each plane.
    pub(super) surfaces: Vec<[Point; 2]>,
}

/// A point light.
#[derive(Clone, Copy, Debug)]
pub(super) struct PointLight {
    /// Its colour times its intensity.
    pub colour: Rgb,
    pub position: Point,
    /// Infinite for a sun.
    pub reach: f32,
    /// The fraction of its reach at which it starts to fade.
    pub decay: f32,
}

impl<'a> Lighting<'a> {
    /// `usage` counts the art that this scene shows.
    pub fn of(scene: &'a Scene, art: &'a ArtColours, usage: &Histogram) -> Self {
        let lit_room = scene.layout.room.as_ref().filter(|it| it.is_lit);
        // On a background, a light is where it would be drawn.
        let place =
            |[x, y, z]: [f64; 3]| if lit_room.is_some() { [x, y - z, 0.0] } else { [x, y, z] };
        let lights = scene.lights.iter().map(|light| PointLight {
            // One that starts dark is there to be turned up.
            colour: dimmed(
                light.colour,
                if light.intensity > 0.0 { light.intensity } else { 100.0 },
            ),
            position: place(light.position).map(|at| at as f32),
            reach: if light.size > 0.0 { light.size as f32 } else { f32::INFINITY },
            decay: light.decay as f32 / 100.0,
        });
        let background = lit_room.map(|it| [[0.0; 3], [it.size[0] as f32, it.size[1] as f32, 0.0]]);
        let tiles = scene.geometry.tilemaps.iter().flat_map(|it| &it.drawn).map(|piece| {
            let units = |it: Fx| it.to_bits() as f32 / 65_536.0;
            [piece.bounds.min, piece.bounds.max].map(|it| <[Fx; 3]>::from(it).map(units))
        });
        let surfaces =
            scene.geometry.planes.iter().map(corners).chain(background).chain(tiles).collect();
        Self { lights: lights.collect(), surfaces, ..Self::unplaced(&scene.colours, art, usage) }
    }

    /// For a scene with no planes or point lights of its own.
    pub fn unplaced(head: &'a Colours, art: &'a ArtColours, usage: &Histogram) -> Self {
        let (counts, global) = (art.counts(usage), head.global_light());
        Self { art, counts, head, global, lights: Vec::new(), surfaces: Vec::new() }
    }

    /// The art colours that this scene shows.
    pub(super) fn used_colours(&self) -> impl Iterator<Item = Rgb> {
        self.counts.iter().filter(|(_, count)| *count > 0).map(|&(colour, _)| colour)
    }
}

fn corners(plane: &Plane) -> [Point; 2] {
    let mut far = plane.origin;
    for (axis, length) in plane.facing.axes().into_iter().zip(plane.size) {
        far[axis] += length;
    }
    [plane.origin, far].map(|corner| corner.map(|at| at as f32))
}
