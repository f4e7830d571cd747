//! What one ray sees, and how much light falls there.

use super::{Actor, Light, Plane, Point, Scene, Shape};

/// Less than any length that matters, and more than any rounding error.
const TINY: f64 = 1e-7;
/// Toward the viewer, along each axis.
const NEARER: Point = [-1.0, 1.0, 1.0];

/// What lies at one place on the screen.
#[derive(Clone, Copy, Debug)]
pub struct Seen {
    /// The axis that the nearest plane is flat along.
    pub facing: Option<usize>,
    /// The light on that plane, from 0 to 255 a channel.
    pub light: [f64; 3],
    /// The same with no shadows from bodies in the air, as those fade with height.
    pub brightest: [f64; 3],
    /// Whether a sprite is in front of it. Unknown where a body is neither in front of a plane nor
    /// behind it.
    pub sprite: Option<bool>,
}

/// Casts rays into a scene.
pub struct Caster<'a> {
    scene: &'a Scene,
    /// Each with the corners of what sprites are sorted against: itself, or the box that it closes.
    planes: Vec<(Plane, [Point; 2])>,
    /// The actors that are not in the air.
    standing: Vec<Actor>,
}

impl<'a> Caster<'a> {
    /// Takes the scene's boxes apart.
    pub fn new(scene: &'a Scene) -> Self {
        let mut planes: Vec<_> =
            scene.planes.iter().map(|it| (it.clone(), [it.min, it.max])).collect();
        for block in &scene.blocks {
            planes.extend(block.planes().map(|side| {
                let closed = block.sides[..5] == [true; 5];
                let whole = if closed { [block.min, block.max] } else { [side.min, side.max] };
                (side, whole)
            }));
        }
        let stands = |actor: &&Actor| {
            let [x, y, z] = actor.at;
            let underfoot = |plane: &Plane| crossing(plane, actor.at, [x, y, z + 1.0]) == Some(0.0);
            planes.iter().any(|(plane, _)| underfoot(plane))
                || scene
                    .actors
                    .iter()
                    .any(|it| actor.at == [it.at[0], it.at[1], it.at[2] + it.height])
        };
        let standing = scene.actors.iter().filter(stands).copied().collect();
        Self { scene, planes, standing }
    }

    /// Looks at a place on the screen, in pixels from its top left corner.
    pub fn look(&self, place: [f64; 2]) -> Seen {
        self.look_beside(place, [0.0; 2])
    }

    /// The same, but with the light that falls on that plane `slide` pixels away, even if something
    /// hides it there.
    pub fn look_beside(&self, place: [f64; 2], slide: [f64; 2]) -> Seen {
        let (scene, centre) = (self.scene, self.scene.centre());
        let place =
            [0, 1].map(|axis| centre[axis] + place[axis] - f64::from(scene.screen[axis] / 2));
        let (ground, above) = (scene.unproject(place, 0.0), scene.unproject(place, 1.0));
        let crossed = self
            .planes
            .iter()
            .filter_map(|(plane, whole)| Some((crossing(plane, ground, above)?, plane, whole)));
        let crossed: Vec<_> = crossed.collect();
        // Of planes equally near, `max_by` takes the last, as the scene format does.
        let nearest = crossed.iter().max_by(|a, b| a.0.total_cmp(&b.0));

        // At other scales, a sprite's place and size are each rounded to a pixel.
        let doubt = if scene.scales() == [1.0; 2] { 0.0 } else { 1.0 };
        let mut sprite = Some(false);
        for actor in scene.actors.iter().filter(|actor| self.covers(actor, place, doubt)) {
            let orders: Vec<_> =
                crossed.iter().map(|(.., whole)| is_in_front(actor, whole)).collect();
            if self.covers(actor, place, -doubt) && orders.iter().all(|order| *order == Some(true))
            {
                sprite = Some(true);
                break;
            } else if nearest.is_none_or(|it| is_in_front(actor, it.2) != Some(false)) {
                sprite = None;
            }
        }
        let light = nearest.map(|(_, plane, _)| {
            let moved = [place[0] + slide[0], place[1] + slide[1]];
            let (from, to, flat) =
                (scene.unproject(moved, 0.0), scene.unproject(moved, 1.0), plane.flat());
            let mut point =
                scene.unproject(moved, (plane.min[flat] - from[flat]) / (to[flat] - from[flat]));
            point[flat] = plane.min[flat];
            [&scene.actors, &self.standing].map(|bodies| self.light_on(plane, point, bodies))
        });
        let [light, brightest] = light.unwrap_or_default();
        Seen { facing: nearest.map(|it| it.1.flat()), light, brightest, sprite }
    }

    fn covers(&self, actor: &Actor, place: [f64; 2], margin: f64) -> bool {
        let feet = self.scene.project(actor.at).map(f64::floor);
        let [width, height] = actor.sprite.map(|side| f64::from(side) * self.scene.zoom);
        (place[0] - feet[0]).abs() < width / 2.0 + margin
            && (-margin..height + margin).contains(&(feet[1] - place[1]))
    }

    fn light_on(&self, plane: &Plane, point: Point, bodies: &[Actor]) -> [f64; 3] {
        let mut sum = [2.55 * f64::from(self.scene.global); 3];
        let flat = plane.flat();
        for light in self.scene.lights.iter().filter(|_| plane.receives_lights) {
            let strength = falloff(light, point) * f64::from(light.intensity) / 100.0;
            let faces_it = (light.at[flat] - point[flat]) * NEARER[flat] > 0.0;
            if strength > 0.0
                && faces_it
                && !(plane.receives_shadows && self.is_blocked(point, light.at, bodies))
            {
                sum = [0, 1, 2]
                    .map(|channel| sum[channel] + strength * f64::from(light.colour[channel]));
            }
        }
        sum.map(|channel| channel.min(255.0))
    }

    fn is_blocked(&self, from: Point, to: Point, bodies: &[Actor]) -> bool {
        let between =
            |plane: &Plane| crossing(plane, from, to).is_some_and(|at| at > 0.0 && at < 1.0);
        self.planes.iter().any(|(plane, _)| plane.casts && between(plane))
            || bodies.iter().any(|actor| passes_through(actor, from, to))
    }
}

fn falloff(light: &Light, point: Point) -> f64 {
    let distance = (0..3).map(|axis| (light.at[axis] - point[axis]).powi(2)).sum::<f64>().sqrt();
    let full = light.size * f64::from(light.decay) / 100.0;
    match distance {
        _ if light.size == 0.0 || distance <= full => 1.0,
        _ if distance >= light.size => 0.0,
        _ => (light.size - distance) / (light.size - full),
    }
}

/// Where the line through two points meets a closed part of `plane`: 0 is `from` and 1 is `to`.
fn crossing(plane: &Plane, from: Point, to: Point) -> Option<f64> {
    let flat = plane.flat();
    let share = (plane.min[flat] - from[flat]) / (to[flat] - from[flat]);
    let on_plane =
        plane.axes().map(|axis| from[axis] + share * (to[axis] - from[axis]) - plane.min[axis]);
    let within = |at: [f64; 2], size: [f64; 2]| {
        (0..2).all(|n| (-TINY..=size[n] + TINY).contains(&(on_plane[n] - at[n])))
    };
    let hole = plane.holes.iter().rfind(|hole| within(hole.at, hole.size));
    let size = plane.axes().map(|axis| plane.max[axis] - plane.min[axis]);
    (within([0.0; 2], size) && !hole.is_some_and(|hole| hole.open)).then_some(share)
}

/// Whether a body stands between two points. One that holds the light does not.
fn passes_through(actor: &Actor, from: Point, light: Point) -> bool {
    let ([min, max], step) = (actor.bounds(), [0, 1, 2].map(|axis| light[axis] - from[axis]));
    let (mut enters, mut leaves) = (0.0, f64::INFINITY);
    let mut limit =
        |a: f64, b: f64| (enters, leaves) = (a.min(b).max(enters), a.max(b).min(leaves));
    for axis in 0..3 {
        limit((min[axis] - from[axis]) / step[axis], (max[axis] - from[axis]) / step[axis]);
    }
    if let Shape::Cylinder(radius) = actor.shape {
        let [x, y] = [0, 1].map(|axis| from[axis] - actor.at[axis]);
        let (length, along) = (step[0].powi(2) + step[1].powi(2), x * step[0] + y * step[1]);
        let square = along * along - length * (x * x + y * y - radius * radius);
        if square < 0.0 {
            return false;
        }
        limit((-along - square.sqrt()) / length, (-along + square.sqrt()) / length);
    }
    enters < leaves && leaves < 1.0
}

/// Which side of a plane the body is on; failing that, what the other axes agree on.
fn is_in_front(actor: &Actor, [min, max]: &[Point; 2]) -> Option<bool> {
    let body = actor.bounds();
    let along = |axis: usize| match (body[0][axis] >= max[axis], body[1][axis] <= min[axis]) {
        (true, _) => Some(NEARER[axis] > 0.0),
        (_, true) => Some(NEARER[axis] < 0.0),
        _ => None,
    };
    let side = (0..3).find(|&axis| min[axis] == max[axis]).and_then(along);
    side.or((0..3).filter_map(along).map(Some).reduce(|a, b| a.filter(|_| a == b)).flatten())
}
