//! The elements of `<body>` that are not planes.

use isolume_core::MAX_SCREEN;
use isolume_core::format::{CameraSettings, camera_bounds};

use super::colours::{WHITE, given_intensity};
use super::definitions::{Definitions, read_traits};
use super::{COORDINATE, LENGTH, custom, mistakes, platforms};
use crate::model::{Actor, Camera, Event, Light};
use crate::xml::{Fields, Text, value};
use crate::{limits, suggest};

pub(super) const AXES: [&str; 3] = ["x", "y", "z"];

pub(super) fn actor(
    fields: &Fields<'_>,
    definitions: &mut Definitions<'_>,
    is_in_room: bool,
) -> Option<Actor> {
    fields.ignore(&["animated"]);
    let position = AXES.map(|axis| fields.number(axis, LENGTH).unwrap_or(0.0));
    let path = fields.node.is("platform").then(|| platforms::path(fields, position));
    let is_character = fields.switch("dynamic").unwrap_or(false) || fields.node.is("character");
    let is_character = is_character && path.is_none();
    let orientation = fields.parsed("orientation", value::number).unwrap_or(0.0).rem_euclid(360.0);
    let name = fields.required("definition")?;
    let (id, definition) = definitions.get(name, is_character, fields.report);
    let names = definition.directions[0].animations.iter().map(|it| it.name.as_str());
    let animation = fields.text("animation").and_then(|Text { value, at }| {
        let found = names.clone().position(|name| name.eq_ignore_ascii_case(value));
        if found.is_none() && !definition.is_stand_in {
            let all = format!("it has: {}", names.clone().collect::<Vec<_>>().join(", "));
            let cause = format!("`{}` has no animation called `{value}`", definition.name);
            fields.report.error(at, cause, suggest::remedy(value, names, &all));
        }
        found
    });
    let prop = is_in_room.then(|| super::room::prop(fields, position[1])).flatten();
    let mut traits = definition.traits;
    // Its body would not be where it is seen.
    traits.flags.solid &= prop.is_none_or(|it| it.parallax == [1.0; 2]);
    let mut traits = read_traits(fields, traits);
    traits.pushable &= path.is_none();
    Some(Actor {
        prop,
        id: fields.string("id"),
        definition: id,
        position,
        orientation,
        is_character,
        animation: animation.unwrap_or(0),
        scale: fields.number("scale", 0.05..=8.0).unwrap_or(1.0),
        scaled: fields.switch("scaled").unwrap_or(true),
        traits,
        path,
        custom: custom::read(fields),
        at: fields.node.at,
    })
}

pub(super) fn light(fields: &Fields<'_>) -> Light {
    fields.ignore(&["type"]);
    Light {
        id: fields.string("id"),
        position: AXES.map(|axis| fields.number(axis, COORDINATE).unwrap_or(0.0)),
        size: fields.number("size", LENGTH).unwrap_or(0.0),
        colour: fields.parsed("color", value::colour).unwrap_or(WHITE),
        intensity: given_intensity(fields, fields.percent("intensity")),
        decay: fields.percent("decay").unwrap_or(0.0),
        flicker: fields.percent("flicker").unwrap_or(0.0),
        bump: fields.switch("bump").unwrap_or(false),
        enabled: fields.switch("enabled").unwrap_or(true),
        custom: custom::read(fields),
        at: fields.node.at,
    }
}

/// `has_all_actors` is false if an error has left some out, so that `follow` may name one of those.
pub(super) fn camera(fields: &Fields<'_>, actors: &[Actor], has_all_actors: bool) -> Camera {
    let follow = followed(fields, actors, has_all_actors);
    // With no place of its own, a camera that follows starts on its target.
    let placed = AXES.iter().any(|axis| fields.has(axis));
    let start = follow.filter(|_| !placed).map_or([0.0; 3], |index| actors[index].position);
    let position = [0, 1, 2].map(|n| fields.number(AXES[n], COORDINATE).unwrap_or(start[n]));
    let settings = camera_settings(fields);
    mistakes::warn_of_attributes(fields);
    Camera { id: fields.string("id"), position, follow, settings, at: fields.node.at }
}

/// The index of the actor that `follow` names. See [`camera`].
pub(super) fn followed(
    fields: &Fields<'_>,
    actors: &[Actor],
    has_all_actors: bool,
) -> Option<usize> {
    fields.text("follow").and_then(|Text { value, at }| {
        let found = actors.iter().position(|actor| actor.id.as_deref() == Some(value));
        if found.is_none() && has_all_actors {
            let ids = actors.iter().filter_map(|actor| actor.id.as_deref());
            let remedy = suggest::remedy(value, ids, "give the id of an object or character");
            fields.report.error(at, format!("there is no `{value}` to follow"), remedy);
        }
        found
    })
}

fn camera_settings(fields: &Fields<'_>) -> CameraSettings {
    let dead_zone = fields.parsed("deadZone", |text| value::size(text, MAX_SCREEN));
    let mut settings = CameraSettings {
        elasticity: fields.whole("elasticity", 0..=u16::MAX.into()).unwrap_or(0) as u16,
        ..CameraSettings::default()
    };
    settings.limits.dead_zone = dead_zone.unwrap_or_default().map(|it| it as u16);
    let kinds = [("scene", camera_bounds::SCENE), ("none", camera_bounds::NONE)];
    settings.bounds = fields.keyword("bounds", &kinds).unwrap_or(camera_bounds::SCENE).into();
    if let Some(bounds) = fields.child("bounds").map(|it| Fields::new(it, fields.report)) {
        if fields.has("bounds") {
            fields.error("the camera has both `bounds` and <bounds>", "remove one");
        }
        let sizes = ["width", "depth", "height"];
        for (axis, (name, size)) in AXES.into_iter().zip(sizes).enumerate() {
            let (least, size) = (bounds.number(name, COORDINATE), bounds.number(size, LENGTH));
            let start = least.unwrap_or(0.0);
            let ends = match (least, size) {
                (None, None) => [-limits::REACH, limits::REACH],
                _ => [start, start + size.unwrap_or(0.0)],
            };
            [settings.limits.corners[0][axis], settings.limits.corners[1][axis]] =
                ends.map(|it| it.round() as i16);
        }
        bounds.warn_of_others();
        settings.bounds = camera_bounds::WITHIN.into();
    }
    settings
}

pub(super) fn event(fields: &Fields<'_>) -> Option<Event> {
    let errors = fields.report.error_count();
    let [origin, size] = [AXES, ["width", "depth", "height"]]
        .map(|names| names.map(|name| fields.number(name, LENGTH).unwrap_or(0.0)));
    if size.contains(&0.0) && fields.report.error_count() == errors {
        let cause = "this event's region is empty, so nothing can enter it";
        fields.report.warning(
            "event",
            fields.node.at,
            cause,
            "give a width, depth and height above 0",
        );
    }
    let name = fields.required("name")?.value.to_owned();
    let mut custom = custom::read(fields);
    custom.attributes.insert(0, ("name".into(), name.clone()));
    Some(Event { name, origin, size, custom, at: fields.node.at })
}
