//! The parts of a scene that cannot be seen, as wire frames.

use isolume_core::format::{NONE, Plane, facing};
use isolume_core::{Fx, Rgb, World};

use super::pen::{Pen, circle, to_f64, world_point};

/// Grid lines nearer than this, in the window's pixels, are thinned out.
const MIN_SPACING: f64 = 4.0;

fn planes<'a>(pen: &Pen<'_>, world: &World<'a>) -> &'a [Plane] {
    pen.scene.planes.of(world.pack().tables().planes)
}

/// The cells of every floor, and the edges of every plane and hole.
pub(super) fn grid(pen: &mut Pen<'_>, world: &World<'_>) {
    let cell = to_f64(pen.scene.cell.x).max(1.0);
    let step = cell * (MIN_SPACING / (cell * pen.ground_scale)).ceil();
    let lines = |from: f64, to: f64| {
        let all = ((from / step) as i32 + 1..).map(move |line| f64::from(line) * step);
        all.take_while(move |&at| at < to)
    };
    let colour = Rgb::hex(0x3c8ca0);
    for plane in planes(pen, world).iter().filter(|it| it.facing == u32::from(facing::FLOOR)) {
        let ([x0, y0, z], [x1, y1, _]) =
            (world_point(plane.bounds.min), world_point(plane.bounds.max));
        lines(x0, x1).for_each(|x| pen.line([x, y0, z], [x, y1, z], colour));
        lines(y0, y1).for_each(|y| pen.line([x0, y, z], [x1, y, z], colour));
    }
    for plane in planes(pen, world) {
        pen.bounds(plane.bounds, Rgb::hex(0x80e0ff));
    }
    // The holes in no plane are the switches of areas.
    for hole in pen.scene.holes.of(world.pack().tables().holes).iter().filter(|it| it.plane != NONE)
    {
        pen.bounds(hole.bounds, Rgb::hex(0xffa040));
    }
}

/// Draws bodies: green for what is solid, grey for what is not, and yellow for event regions.
pub(super) fn bodies(pen: &mut Pen<'_>, world: &World<'_>) {
    for (_, bounds, _) in world.regions() {
        pen.bounds(bounds, Rgb::hex(0xffe040));
    }
    for (_, actor) in world.actors().filter(|(_, actor)| !actor.is_hidden()) {
        let (size, turn) = world.body_shape(actor);
        let ([x, y, z], [width, depth, height]) =
            (world_point(actor.position()), world_point(size));
        let colour = Rgb::hex(if actor.is_solid() { 0x50ff70 } else { 0xa0a0a0 });
        let Some(turn) = turn else {
            pen.prism(&circle([x, y, z], width), height, colour);
            continue;
        };
        let (sin, cos) = (to_f64(turn.sin()), to_f64(turn.cos()));
        let corners = [(-width, -depth), (width, -depth), (width, depth), (-width, depth)];
        let corners = corners.map(|(u, v)| [x + u * cos - v * sin, y + u * sin + v * cos, z]);
        pen.prism(&corners, height, colour);
    }
}

/// Each light, and rings on the floor below it where it starts to fade and where it ends.
pub(super) fn lights(pen: &mut Pen<'_>, world: &World<'_>) {
    for (_, light) in world.lights().filter(|(_, light)| light.is_on()) {
        let (at, colour) = (light.position(), light.colour());
        let floors = planes(pen, world).iter().filter(|it| it.facing == u32::from(facing::FLOOR));
        let below = floors.map(|it| it.bounds).filter(|it| {
            (it.min.x..=it.max.x).contains(&at.x) && (it.min.y..=it.max.y).contains(&at.y)
        });
        let floor = below.map(|it| it.min.z).filter(|&z| z <= at.z).max().unwrap_or(at.z);
        let (centre, size) = (world_point(at), to_f64(light.size()));
        let foot = [centre[0], centre[1], to_f64(floor)];
        pen.line(centre, foot, colour);
        pen.polygon(&circle(centre, 4.0 / pen.ground_scale), colour);
        for (reach, colour) in
            [(size * to_f64(light.decay()), colour.dimmed(Fx::ONE.half())), (size, colour)]
        {
            let square = reach.powi(2) - (centre[2] - foot[2]).powi(2);
            if square > 0.0 {
                pen.polygon(&circle(foot, square.sqrt()), colour);
            }
        }
    }
}

/// The cell that each light is in. A light needs a new cache entry when it leaves it.
pub(super) fn light_cells(pen: &mut Pen<'_>, world: &World<'_>) {
    let cell = world_point(pen.scene.cell).map(|side| side.max(1.0));
    for (_, light) in world.lights().filter(|(_, it)| it.is_on() && it.size() > Fx::ZERO) {
        let at = world_point(light.position());
        let min = [0, 1, 2].map(|axis| (at[axis] / cell[axis]).floor() * cell[axis]);
        pen.cuboid(min, [0, 1, 2].map(|axis| min[axis] + cell[axis]), light.colour());
    }
}
