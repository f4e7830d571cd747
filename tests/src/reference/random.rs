//! Seeded scenes full of what renderers get wrong.

use fastrand::Rng;

use super::{Actor, Block, Hole, Light, Plane, Point, Scene, Shape};

const EXTENT: f64 = 16_384.0;

/// What a random scene holds besides its planes and boxes.
#[derive(Clone, Copy, Debug, Default)]
pub struct Ingredients {
    /// Point lights.
    pub lamps: usize,
    /// Suns, near and far.
    pub suns: usize,
    /// Characters, some standing on others.
    pub actors: usize,
}

/// The same scene for the same seed.
pub fn random_scene(seed: u64, ingredients: Ingredients) -> Scene {
    let mut rng = Rng::with_seed(seed);
    let zoom = [1.0, 1.0, 1.0, 0.25, 0.5, 0.7, 1.5, 2.0][rng.usize(..8)];
    let mut scene =
        Scene { pixel_projection: rng.bool(), zoom, global: rng.u8(..40), ..Scene::default() };
    // The scene is about as large as the screen, whatever the zoom.
    let span = (128.0 / scene.scales()[0]).round();
    let far = EXTENT - 2.0 * span;
    let mut start = || [0.0, 0.0, far, (rng.f64() * far).round()][rng.usize(..4)];
    let origin = [start(), start(), (start() / 2.0).round()];
    scene.camera = [origin[0] + span / 2.0, origin[1] + span / 2.0, origin[2] + span / 10.0];
    // On a coarse grid, planes often meet, share edges and lie in one another.
    let cell = if rng.bool() { 1.0 } else { (span / 12.0).round() };
    let mut maker = Maker { rng, scene, origin, span, cell };

    maker.ground();
    (0..maker.rng.usize(2..7)).for_each(|_| maker.plane());
    (0..maker.rng.usize(..5)).for_each(|_| maker.block());
    if maker.rng.u8(..4) == 0 {
        maker.ring();
    }
    (0..ingredients.actors).for_each(|_| maker.actor());
    (0..ingredients.lamps).for_each(|_| maker.lamp());
    (0..ingredients.suns).for_each(|_| maker.sun());
    maker.scene
}

struct Maker {
    rng: Rng,
    scene: Scene,
    origin: Point,
    span: f64,
    cell: f64,
}

impl Maker {
    /// A length between two shares of the span, in 16ths of a unit, which the engine holds exactly.
    fn length(&mut self, least: f64, most: f64) -> f64 {
        ((least + self.rng.f64() * (most - least)) * self.span * 16.0).round() / 16.0
    }

    fn snapped(&self, length: f64) -> f64 {
        (length / self.cell).round() * self.cell
    }

    fn one_in(&mut self, chances: u8) -> bool {
        self.rng.u8(..chances) == 0
    }

    /// The corners of a box on the grid, often on the ground, with sides up to `most` of the span.
    fn corners(&mut self, most: f64) -> [Point; 2] {
        let lift = if self.one_in(3) { 0.3 } else { 0.0 };
        let offset = [0.8, 0.8, lift].map(|most| self.length(0.0, most));
        let size = [most, most, 0.35].map(|most| self.length(0.03, most));
        let min = [0, 1, 2].map(|axis| self.origin[axis] + self.snapped(offset[axis]));
        [min, [0, 1, 2].map(|axis| min[axis] + self.snapped(size[axis]).max(self.cell))]
    }

    fn ground(&mut self) {
        let ([x, y, z], span) = (self.origin, self.span);
        let middle = x + self.snapped(span / 2.0);
        let floors = match self.rng.u8(..3) {
            0 => vec![([0.0, 0.0, z], [EXTENT, EXTENT, z])],
            1 => {
                vec![([x, y, z], [middle, y + span, z]), ([middle, y, z], [x + span, y + span, z])]
            }
            _ => vec![([x, y, z], [x + span, y + span, z])],
        };
        self.scene.planes.extend(floors.into_iter().map(|(min, max)| Plane::new(min, max)));
    }

    fn plane(&mut self) {
        let ([min, mut max], flat) = (self.corners(0.8), self.rng.usize(..3));
        max[flat] = min[flat];
        if flat == 2 && min[2] == self.origin[2] {
            max[2] += self.snapped(self.span / 6.0);
        }
        let mut plane = Plane::new([min[0], min[1], if flat == 2 { max[2] } else { min[2] }], max);
        let axes = plane.axes();
        for _ in 0..self.rng.usize(..3) {
            let whole = axes.map(|axis| plane.max[axis] - plane.min[axis]);
            let size = whole.map(|side| (side * f64::from(self.rng.u8(3..9)) / 16.0).max(1.0));
            let at = [0, 1].map(|n| (whole[n] - size[n]) * f64::from(self.rng.u8(..5)) / 4.0);
            plane.holes.push(Hole { at, size, open: !self.one_in(3) });
        }
        if flat < 2 && self.one_in(5) {
            plane.holes.iter_mut().for_each(|hole| hole.at[0] += min[axes[0]]);
            (plane.min[axes[0]], plane.max[axes[0]]) = (0.0, EXTENT);
        }
        [plane.casts, plane.receives_lights, plane.receives_shadows] =
            [(); 3].map(|()| !self.one_in(12));
        self.scene.planes.push(plane);
    }

    fn block(&mut self) {
        let [min, max] = self.corners(0.3);
        let mut block = Block::new(min, max);
        block.sides[5] = self.one_in(3);
        if self.one_in(4) {
            block.sides[self.rng.usize(..5)] = false;
        }
        self.scene.blocks.push(block);
    }

    /// Three bars, each in front of the next: no order of painting draws them rightly.
    fn ring(&mut self) {
        let (unit, inset) = ((self.span / 14.0).round(), (self.span * 0.4).round());
        let bars = [([0, 0, 2], [4, 1, 3]), ([1, 0, 1], [2, 4, 2]), ([2, 2, 0], [3, 3, 4])];
        for (min, max) in bars {
            let place = |at: [i8; 3]| {
                [0, 1, 2].map(|axis| {
                    self.origin[axis] + unit * f64::from(at[axis]) + [inset, inset, 0.0][axis]
                })
            };
            self.scene.blocks.push(Block::new(place(min), place(max)));
        }
    }

    fn anywhere(&mut self, highest: f64) -> Point {
        let offset = [self.length(0.1, 0.9), self.length(0.1, 0.9), self.length(0.0, highest)];
        [0, 1, 2].map(|axis| self.origin[axis] + offset[axis])
    }

    fn actor(&mut self) {
        let (height, radius) = (self.length(0.08, 0.22), self.length(0.02, 0.05));
        let shape = if self.rng.bool() {
            Shape::Cylinder(radius)
        } else {
            Shape::Box([2.0 * radius, self.length(0.04, 0.12)])
        };
        let at = match (
            self.rng.u8(..5),
            self.scene.actors.last().copied(),
            self.scene.blocks.last().copied(),
        ) {
            (0, Some(below), _) => [below.at[0], below.at[1], below.at[2] + below.height],
            (1, _, Some(Block { min, max, .. })) => {
                [(min[0] + max[0]) / 2.0, (min[1] + max[1]) / 2.0, max[2]]
            }
            (2, ..) => self.anywhere(0.2),
            _ => self.anywhere(0.0),
        };
        let sprite = [8 * self.rng.u32(1..4), 4 * self.rng.u32(3..9)];
        self.scene.actors.push(Actor { at, shape, height, sprite });
    }

    fn lamp(&mut self) {
        let mut at = self.anywhere(0.5);
        let plane = self.scene.planes[self.rng.usize(..self.scene.planes.len())].clone();
        match (self.rng.u8(..8), self.scene.blocks.first()) {
            (0, Some(Block { min, max, .. })) => {
                at = [0, 1, 2].map(|axis| (min[axis] + max[axis]) / 2.0)
            }
            (1, _) => at[plane.flat()] = plane.min[plane.flat()],
            (2, _) => {
                at = [0, 1, 2]
                    .map(|axis| self.origin[axis] + self.snapped(at[axis] - self.origin[axis]))
            }
            _ => {}
        }
        let most = [0.3, 0.8, 0.8, 1.5, 12.0][self.rng.usize(..5)];
        let (size, decay) =
            (self.length(0.1, most), [0, 0, 100, self.rng.u8(..=100)][self.rng.usize(..4)]);
        self.light(at, size, decay);
    }

    fn sun(&mut self) {
        let reach = [1.0, 8.0, 200.0][self.rng.usize(..3)];
        let offset = [
            self.length(-reach, reach),
            self.length(-reach, reach),
            self.length(0.2 * reach, reach),
        ];
        let at = [0, 1, 2].map(|axis| {
            (self.scene.camera[axis].round() + offset[axis]).clamp(-32_000.0, 32_000.0)
        });
        self.light(at, 0.0, 0);
    }

    fn light(&mut self, at: Point, size: f64, decay: u8) {
        // What a body does to a light that it holds, or nearly holds, is not the ray caster's to say.
        let holds = |[min, max]: [Point; 2]| {
            (0..3).all(|axis| (min[axis] - 1.0..max[axis] + 1.0).contains(&at[axis]))
        };
        if !self.scene.actors.iter().map(Actor::bounds).any(holds) {
            let (colour, intensity) = ([(); 3].map(|()| self.rng.u8(64..)), self.rng.u8(40..=100));
            self.scene.lights.push(Light { at, size, decay, intensity, colour });
        }
    }
}
