//! Warnings about attributes and children that are plainly meant for the engine, but do nothing.
//!
//! Anything that the engine does not know is a game's own data, so only the names that other
//! engines and other elements use for the same purpose draw a warning.

use super::{BODY, HEAD};
use crate::diagnostic::Report;
use crate::xml::{Fields, Node, value};

/// Some elements, attributes that they do not have, and the remedy. A name that ends in `=` counts
/// only with a number, since a game may well have its own `direction="left"` or `size="large"`.
const ATTRIBUTES: &[(&str, &str, &str)] = &[
    ("light", "radius range= reach= distance=", "its reach is `size`"),
    ("light", "brightness strength= power= energy=", "use `intensity`, in percent"),
    ("light", "falloff attenuation", "use `decay`"),
    ("light", "on active visible hidden", "use `enabled`"),
    ("light", "rgb tint", "use `color`"),
    ("light", "x y z", "only a light in <body> has a position"),
    ("light", "angle= direction cone", "a light shines every way; put walls round it"),
    ("light", "shadows castShadows", "set `castShadows` on what the light falls on"),
    (
        "floor",
        "size= depth= length= sizex sizey sizez w= h=",
        "use `width` along x and `height` along y",
    ),
    (
        "wall",
        "width= length= depth= thickness= sizex sizey sizez w= h=",
        "use `size` along it and `height` up it, or a <box>",
    ),
    (
        "box stairs",
        "size= width= depth= length= height= w= d= h=",
        "use `sizex`, `sizey` and `sizez`",
    ),
    (
        "wall",
        "dir axis orientation rotation angle=",
        "use direction=\"horizontal\" or \"vertical\"",
    ),
    ("floor box", "orientation rotation angle=", "floors and boxes always lie along the axes"),
    (
        "floor wall box stairs hole",
        "texture image color colour",
        "name a <materialDefinition> with `src`",
    ),
    ("floor wall box", "visible hidden", "use src=\"invisible\""),
    ("hole", "x= y= z=", "use `u` and `v`, from the plane's own corner"),
    ("hole", "closed", "use `open`"),
    (
        "object character",
        "angle= rotation rotate= facing= heading= direction=",
        "use `orientation`",
    ),
    ("object character objectDefinition", "visible", "use `hidden`"),
    (
        "object character objectDefinition",
        "src sprite sheet anchor flip mirror",
        "art is set in the definition's <displayModel>",
    ),
    ("object character floor wall box", "opacity= alpha=", "make the art itself partly clear"),
    ("hotspot", "to at", "only an <exit> leads to another scene"),
    ("walkbox", "scale=", "write each corner as x,y,scale"),
    ("walkbehind", "base= key", "it takes `baseline`, and `points` or a `src` with clear parts"),
    ("object character", "anim", "use `animation`"),
    ("event", "size= radius= sizex sizey sizez points", "use `width`, `depth` and `height`"),
    ("walkbehind", "x= y=", "only a cut-out, which has a `src`, has a position"),
    ("layer", "speed= scroll= factor=", "use `parallax`"),
    (
        AREAS,
        "x= y= z= width= height= depth= radius=",
        "an area is the polygon in `points`, on the ground",
    ),
    ("camera", "target lookAt", "use `follow`, or `x`, `y` and `z`"),
    ("camera", "zoom angle rotation", "the view cannot turn; `zoom` goes on the scene"),
    ("scene", "background", "only a <room> has a background"),
    ("scene", "grid= cellsize tilesize", "use `gridsize`"),
    ("scene room", "ambient", "add <light intensity=\"...\"/> to <head>"),
    ("room", "gridsize levelsize projection", "only a <scene> has a grid"),
];

const AREAS: &str = "walkbox obstacle walkbehind tint hotspot exit";
/// Elements that belong in <head>, in <body> or in a definition, besides those in [`HEAD`] and [`BODY`].
const OTHER_HOMES: [(&str, &str); 7] = [
    ("emissive cycle hud noiseDefinition font sound music", "<head>"),
    (AREAS, "<body>"),
    ("scaling layer tilemap", "<body>"),
    ("hole", "<wall>, <floor> or <box>"),
    ("displayModel collisionModel frameSound", "<objectDefinition>"),
    ("sprite animation", "<displayModel>"),
    ("cylinder", "<collisionModel>"),
];
/// Elements that other engines have and this one does not, and the remedy.
const MISSING: [(&str, &str); 3] = [
    ("ramp slope stair steps", "use <stairs>"),
    ("ceiling roof", "use a <floor> with a `z`"),
    ("pointlight spotlight", "use a <light>"),
];
/// An element that has one of these is the engine's, whatever else a game might call by its name.
const TELLTALES: &str =
    "x y z u v definition src points intensity colors method radius sizex frames";

/// Warns about those of an element's unread attributes that are plainly meant for the engine.
pub(super) fn warn_of_attributes(fields: &Fields<'_>) {
    let known = ATTRIBUTES.iter().filter(|(elements, ..)| is_listed(elements, &fields.node.name));
    for attribute in fields.other_attributes() {
        let is_number = value::number(&attribute.value).is_ok();
        let matches = |name: &str| match name.strip_suffix('=') {
            Some(name) => is_number && name.eq_ignore_ascii_case(&attribute.name),
            None => name.eq_ignore_ascii_case(&attribute.name),
        };
        if let Some((.., remedy)) =
            known.clone().find(|(_, names, _)| names.split(' ').any(matches))
        {
            fields.warn_of_unknown(attribute, remedy);
        }
    }
}

/// Warns about the engine's elements at any depth among an element's unread children.
pub(super) fn warn_of_children(fields: &Fields<'_>) {
    let is_plane = is_listed("floor wall box stairs", &fields.node.name);
    // An <entity> and a <frameSound> are checked when they are read.
    let is_read_later =
        |it: &Node| it.is("entity") || it.is("frameSound") && fields.node.is("objectDefinition");
    for child in fields.other_children().into_iter().filter(|it| !is_read_later(it)) {
        warn_if_misplaced(child, is_plane, fields.report);
    }
}

/// With `by_name_alone`, the element need not have any of the engine's attributes.
fn warn_if_misplaced(node: &Node, by_name_alone: bool, report: &Report) {
    let listed = [(&HEAD[..], "<head>"), (&BODY, "<body>")]
        .into_iter()
        .find(|(names, _)| names.iter().any(|it| node.is(it)));
    let other = || OTHER_HOMES.into_iter().find(|(names, _)| is_listed(names, &node.name));
    let is_plain = by_name_alone || node.attributes.iter().any(|it| is_listed(TELLTALES, &it.name));
    let missing = MISSING.into_iter().find(|(names, _)| is_plain && is_listed(names, &node.name));
    if let Some((_, remedy)) = missing {
        let cause = format!("the engine has no <{}>", node.name);
        return report.warning("misplaced", node.at, cause, remedy);
    }
    match listed.map(|it| it.1).or_else(|| other().map(|it| it.1)).filter(|_| is_plain) {
        Some(home) => {
            let cause = format!("<{}> has no effect here", node.name);
            report.warning("misplaced", node.at, cause, format!("put it directly in {home}"));
        }
        None => node.children.iter().for_each(|child| warn_if_misplaced(child, false, report)),
    }
}

fn is_listed(names: &str, name: &str) -> bool {
    names.split(' ').any(|it| it.eq_ignore_ascii_case(name))
}
