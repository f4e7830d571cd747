//! `<scene>`: its settings, head and body.

use std::collections::HashSet;
use std::rc::Rc;

use super::definitions::Definitions;
use super::frames::Frames;
use super::head::Head;
use super::materials::Materials;
use super::planes::Planes;
use super::room::{self, Layouts};
use super::{BODY, HEAD, Reader, SHADOWS, custom, elements, particles, warn_of_misplaced};
use crate::diagnostic::Report;
use crate::limits;
use crate::model::{Custom, Geometry, Projection, Scene, Shadows, View};
use crate::xml::{Fields, Node};

const ACTORS: [&str; 3] = ["object", "character", "platform"];
const ROOM_ONLY: [&str; 3] = ["obstacle", "tint", "walkbehind"];

impl Reader<'_> {
    pub(super) fn scene(&mut self, name: String, root: &Node, placeholders: bool) -> Option<Scene> {
        let report = self.report;
        let fields = Fields::new(root, report);
        fields.ignore(&["cubeSize", "prerender", "maxelementspercell"]);
        let (head, body) = (fields.child("head"), fields.child("body"));
        let Some(body) = body else {
            let remedy = match root.is("definitions") {
                true => "this is a definitions file: name the scene that includes it",
                false => "put the floors, walls and the rest inside <body>...</body>",
            };
            fields.error(format!("<{}> has no <body>", root.name), remedy);
            return None;
        };
        let mut geometry = self.empty_geometry(&fields);
        let head = Head::read(head, &mut self.files, placeholders, report);
        super::fonts::read(&head, &mut self.files, &mut self.library, report);
        super::audio::declare(&head, &mut self.library.audio, &mut self.files, report);
        self.library.story.elements.extend_from_slice(&head.story);
        let (body, tiles) = match root.is("room") {
            true => (Node::clone(body), Vec::new()),
            false => self.tilemaps(body, &head, &mut geometry),
        };
        let body = Fields::new(&body, report);
        let view = geometry.view;
        let layout = Layouts::new(&head, &mut self.library, view.zoom, report).read(&fields, &body);
        if layout.room.is_none() {
            let materials =
                &mut Materials::new(&head, &mut self.library, self.options, view, report);
            Planes { geometry: &mut geometry, materials }.read(&body);
        }

        let frames = Frames::new(&head, &mut self.library, view);
        let mut definitions =
            Definitions::new(frames, if layout.room.is_some() { 64 } else { geometry.grid_size });
        tiles.into_iter().for_each(|it| definitions.add_tile(it));
        let each = |name, most| each(body.children_up_to(name, most), report);
        let actors = in_order(&body, &ACTORS, limits::ELEMENTS);
        let is_room = layout.room.is_some();
        let actors: Vec<_> =
            actors.filter_map(|it| elements::actor(&it, &mut definitions, is_room)).collect();
        let has_all_actors =
            actors.len() == ACTORS.iter().flat_map(|name| body.children(name)).count();
        let events = each("event", limits::ELEMENTS).filter_map(|it| elements::event(&it));
        let emitters = each("particles", limits::EMITTERS).filter_map(|it| {
            particles::emitter(&it, (&geometry, &layout), &actors, has_all_actors)
        });
        let emitters = emitters.collect();
        let mut scene = Scene {
            name,
            shadows: fields.keyword("shadows", &SHADOWS).unwrap_or(Shadows::Body),
            dither: fields.switch("dither").unwrap_or(true),
            soft_shadows: fields.switch("softShadows").unwrap_or(false),
            definitions: definitions.finish(root.at, report),
            lights: each("light", limits::ELEMENTS).map(|it| elements::light(&it)).collect(),
            cameras: each("camera", limits::CAMERAS)
                .map(|it| elements::camera(&it, &actors, has_all_actors))
                .collect(),
            events: events.collect(),
            emitters,
            actors,
            geometry,
            layout,
            colours: head.colours,
            custom: Custom::default(),
            at: root.at,
        };
        warn_of_ignored(&[fields.other_children(), body.other_children()].concat(), report);
        scene.colours.particles = particles::glowing_colours(&scene.emitters);
        scene.custom = custom::read(&fields);
        scene.custom.children.extend(custom::read(&body).children);
        self.files.inputs.extend(head.media.borrow().inputs().map(Into::into));
        warn_of_repeated_ids(&scene, report);
        room::warn_of_unwalkable_starts(&scene.layout, &scene.actors, report);
        if scene.layout.room.is_some() {
            room::light(&mut scene);
        }
        if scene.colours.global.is_none() && scene.lights.is_empty() && !report.has_errors() {
            let remedy = "add <light intensity=\"100\"/> to <head>";
            report.warning("dark", root.at, "the scene has no light, so it is black", remedy);
        }
        Some(scene)
    }

    fn empty_geometry(&self, fields: &Fields<'_>) -> Geometry {
        let zoom = self.options.zoom.or(fields.number("zoom", limits::ZOOM)).unwrap_or(1.0);
        let (planes, boxes, flights, tilemaps) = Default::default();
        if fields.node.is("room") {
            let view = View { projection: Projection::Pixel, zoom };
            return Geometry {
                view,
                grid_size: 1,
                cell_height: 1,
                planes,
                boxes,
                flights,
                tilemaps,
            };
        }
        let projections = [("ffilmation", Projection::Ffilmation), ("pixel", Projection::Pixel)];
        let projection =
            fields.keyword("projection", &projections).unwrap_or(Projection::Ffilmation);
        // After a bad size nothing is snapped, as complaints about snapping would be false.
        let cell = |name| {
            fields.text(name).map_or(64, |_| fields.whole(name, 1..=limits::CELL).unwrap_or(1))
                as i32
        };
        let (grid_size, cell_height) = (cell("gridsize"), cell("levelsize"));
        let view = View { projection, zoom };
        Geometry { view, grid_size, cell_height, planes, boxes, flights, tilemaps }
    }
}

fn each<'a>(nodes: Vec<&'a Rc<Node>>, report: &'a Report) -> impl Iterator<Item = Fields<'a>> {
    nodes.into_iter().map(move |node| Fields::new(node, report))
}

/// The children with any of several names, as the file orders them. More than `most` is an error,
/// and the rest are left out.
pub(super) fn in_order<'a>(
    parent: &Fields<'a>,
    names: &[&'static str],
    most: usize,
) -> impl Iterator<Item = Fields<'a>> + use<'a> {
    let mut nodes: Vec<_> = names.iter().flat_map(|name| parent.children(name)).collect();
    nodes.sort_by_key(|node| node.at.offset);
    if let Some(extra) = nodes.get(most) {
        let cause = format!("there are {} <{}> elements", nodes.len(), names.join("> or <"));
        parent.report.error(extra.at, cause, format!("the limit is {most}; split the scene"));
        nodes.truncate(most);
    }
    each(nodes, parent.report)
}

/// Warns of elements that are only custom data where they are, but look as if they should do more.
fn warn_of_ignored(others: &[&Rc<Node>], report: &Report) {
    let with_children =
        || others.iter().flat_map(|&node| std::iter::once(node).chain(&node.children));
    warn_of_misplaced(with_children(), &HEAD, "head", report);
    warn_of_misplaced(others.iter().copied(), &["dialogue", "translation"], "head", report);
    warn_of_misplaced(with_children(), &BODY, "body", report);
    warn_of_misplaced(others.iter().copied(), &["hole"], "wall>, <floor> or <box", report);
    warn_of_misplaced(
        others.iter().copied(),
        &["entity"],
        "objectDefinition>, <object> or <character",
        report,
    );
    for node in others.iter().filter(|node| ROOM_ONLY.iter().any(|name| node.is(name))) {
        let cause = format!("<{}> has no effect here", node.name);
        report.warning("misplaced", node.at, cause, "it works only in the <body> of a <room>");
    }
    for node in others.iter().filter(|node| node.is("generator")) {
        let remedy = "write out the elements that it would make";
        report.warning("misplaced", node.at, "generators are not run", remedy);
    }
}

fn warn_of_repeated_ids(scene: &Scene, report: &Report) {
    let mut ids = scene.ids();
    ids.sort_by_key(|(_, at)| at.offset);
    let mut seen = HashSet::new();
    for (id, at) in ids.into_iter().filter(|(id, _)| !seen.insert(*id)) {
        let cause = format!("the id `{id}` is used more than once");
        report.warning("id", at, cause, "rename one: looking it up finds only one of them");
    }
}
