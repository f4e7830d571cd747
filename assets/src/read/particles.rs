//! `<particles>`.

use isolume_core::{Particles, Rgb};

use super::elements::{AXES, followed};
use super::{COORDINATE, LENGTH};
use crate::model::{Actor, Emitter, Geometry, Layout};
use crate::xml::{Fields, value};

/// The most colours of emissive particles that a scene's palette keeps exactly.
const MOST_KEPT: usize = 32;
/// How far above a scene's highest plane its rain starts, in units.
const SKY: f64 = 48.0;

/// What each `type` starts from.
#[derive(Clone, Copy)]
struct Preset {
    kind: Particles,
    /// Births a second from one point.
    rate: f64,
    /// If it fills the scene unless it is placed: births a second for each 100 by 100 units.
    density: Option<f64>,
}

const PRESETS: [(&str, Preset); 4] = [
    ("sparks", Preset { kind: Particles::SPARKS, rate: 18.0, density: None }),
    ("smoke", Preset { kind: Particles::SMOKE, rate: 6.0, density: None }),
    ("rain", Preset { kind: Particles::RAIN, rate: 2.0, density: Some(24.0) }),
    ("dust", Preset { kind: Particles::DUST, rate: 2.0, density: Some(3.0) }),
];

/// `actors` and `has_all_actors` are as for a camera.
pub(super) fn emitter(
    fields: &Fields<'_>,
    (geometry, layout): (&Geometry, &Layout),
    actors: &[Actor],
    has_all_actors: bool,
) -> Option<Emitter> {
    fields.required("type")?;
    let preset = fields.keyword("type", &PRESETS)?;
    let follow = followed(fields, actors, has_all_actors);
    let origin = AXES.map(|name| fields.number(name, COORDINATE));
    let size = ["width", "depth", "height"].map(|name| fields.number(name, LENGTH));
    let is_placed = follow.is_some() || [origin, size].iter().any(|it| it[..2] != [None; 2]);
    let [mut least, mut extent] = [[0.0; 3]; 2];
    if preset.density.is_some() && !is_placed {
        [least, extent] = whole_scene(geometry, layout);
        if preset.kind == Particles::RAIN {
            (least[2], extent[2]) = (least[2] + extent[2] + SKY, 0.0);
        }
    }
    let origin = [0, 1, 2].map(|axis| origin[axis].unwrap_or(least[axis]));
    let size = [0, 1, 2].map(|axis| size[axis].unwrap_or(extent[axis]));
    let usual = preset.rate.max(preset.density.unwrap_or(0.0) * size[0] * size[1] / 10_000.0);
    let emitter = Emitter {
        id: fields.string("id"),
        follow,
        origin,
        size,
        rate: fields.number("rate", 0.0..=1_000_000.0).unwrap_or(usual),
        kind: kind(fields, preset.kind),
        at: fields.node.at,
    };
    fields.warn_of_others();
    Some(emitter)
}

fn kind(fields: &Fields<'_>, mut kind: Particles) -> Particles {
    let most = f64::from(Particles::MAX_RATE);
    if let Some(colours) = fields.parsed("colors", colours) {
        kind = kind.with_colours(&colours);
    }
    if let Some(speed) = fields.number("speed", 0.0..=most) {
        kind = kind.with_speed(speed.round() as i16);
    }
    if let Some([x, y, z]) = fields.parsed("velocity", velocity) {
        kind = kind.with_velocity(x, y, z);
    }
    if let Some(gravity) = fields.number("gravity", -most..=most) {
        kind = kind.with_gravity(gravity.round() as i16);
    }
    if let Some(ticks) = fields.whole("life", 1..=u8::MAX.into()) {
        kind = kind.with_life(ticks as u8);
    }
    if let Some([first, last]) = fields.parsed("size", sizes) {
        kind = kind.with_size(first, last);
    }
    kind.with_emissive(fields.switch("emissive").unwrap_or(kind.is_emissive()))
}

fn colours(text: &str) -> value::Parsed<Vec<Rgb>> {
    let colours = value::words(text).map(|it| value::colour(it).map(Rgb::from));
    match colours.collect::<Result<Vec<_>, _>>()? {
        colours if (1..=4).contains(&colours.len()) => Ok(colours),
        _ => {
            Err(("is not one to four colours", "list those that it goes through as it ages".into()))
        }
    }
}

fn velocity(text: &str) -> value::Parsed<[i16; 3]> {
    let most = Particles::MAX_RATE;
    let parts = value::list(text).map(|it| Some(value::number(it).ok()?.round() as i16));
    let parts =
        parts.map(|it| it.filter(|it| (-most..=most).contains(it))).collect::<Option<Vec<_>>>();
    parts.and_then(|it| it.try_into().ok()).ok_or_else(|| {
        ("is not a velocity", format!("write x,y,z, each from -{most} to {most}, as in 4,0,16"))
    })
}

fn sizes(text: &str) -> value::Parsed<[u8; 2]> {
    let most = Particles::MAX_SIZE;
    let size = |it: &str| it.parse().ok().filter(|it| (1..=most).contains(it));
    match value::words(text).map(size).collect::<Option<Vec<_>>>().as_deref() {
        Some(&[size]) => Ok([size; 2]),
        Some(&[first, last]) => Ok([first, last]),
        _ => Err((
            "is not a size",
            format!("write pixels from 1 to {most}, or a first and a last, as in 2,6"),
        )),
    }
}

/// The least corner and the size of the box that holds a scene's planes, or of a room's picture.
fn whole_scene(geometry: &Geometry, layout: &Layout) -> [[f64; 3]; 2] {
    if let Some(room) = &layout.room {
        let [width, height] = room.size.map(f64::from);
        // The lower half is taken for the ground, and the upper half for the air above it.
        return [[0.0, height / 2.0, 0.0], [width, height / 2.0, height]];
    }
    let corners = geometry.planes.iter().flat_map(|plane| {
        let mut far = plane.origin;
        plane.facing.axes().into_iter().zip(plane.size).for_each(|(axis, size)| far[axis] += size);
        [plane.origin, far]
    });
    let along = |axis: usize| corners.clone().map(move |it| it[axis]);
    let least = [0, 1, 2].map(|axis| along(axis).min().unwrap_or(0));
    let size = [0, 1, 2].map(|axis| along(axis).max().unwrap_or(0) - least[axis]);
    [least, size].map(|it| it.map(f64::from))
}

/// The colours of the emissive particles, for the palette to keep.
pub(super) fn glowing_colours(emitters: &[Emitter]) -> Vec<[u8; 3]> {
    let mut colours = Vec::new();
    for colour in
        emitters.iter().filter(|it| it.kind.is_emissive()).flat_map(|it| it.kind.colours())
    {
        if colours.len() < MOST_KEPT && !colours.contains(&colour.into()) {
            colours.push(colour.into());
        }
    }
    colours
}
