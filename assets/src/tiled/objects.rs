//! Turns the objects that have one of the engine's classes into the elements of a scene's `<body>`.

use std::rc::Rc;

use super::Site;
use super::grid;
use super::layout::FAR;
use super::pictures::turned;
use super::tmx::{Content, Map, Object, ObjectShape, Properties};
use crate::diagnostic::Location;
use crate::room::polygon;
use crate::xml::Node;
use crate::{limits, suggest};

/// Each class, which is also the name of its element, and the properties that it cannot do without.
const CLASSES: [(&str, &[&str]); 9] = [
    ("light", &[]),
    ("character", &["definition"]),
    ("object", &["definition"]),
    ("platform", &["definition"]),
    ("particles", &[]),
    ("camera", &[]),
    ("event", &["name"]),
    ("exit", &["to", "at"]),
    ("hotspot", &[]),
];
/// The reach of a light that is only a point, and the height of an event, in cells.
const LIGHT_CELLS: f64 = 4.0;
const EVENT_CELLS: f64 = 2.0;

/// Whether an object of this class is the game's to move or remove.
pub(super) fn is_actor(class: &str) -> bool {
    ["character", "object", "platform"].iter().any(|it| it.eq_ignore_ascii_case(class))
}

/// An object's position in columns and rows.
pub(super) fn in_cells(map: &Map, position: [f64; 2]) -> [f64; 2] {
    position.map(|it| it / f64::from(map.cell_size[1]))
}

pub(super) fn set_position(properties: &mut Properties, position: [f64; 3], at: Location) {
    for (axis, value) in ["x", "y", "z"].into_iter().zip(position) {
        properties.set(axis, value.clamp(0.0, limits::EXTENT.into()), at);
    }
}

impl Site<'_> {
    /// The elements for all the objects but those that are drawn with their tile's picture.
    /// `is_defined` says whether the scene has an object definition of some name.
    pub fn elements(&self, is_defined: &dyn Fn(&str) -> bool) -> Vec<Rc<Node>> {
        let mut elements = Vec::new();
        for (index, layer) in self.map.layers.iter().enumerate() {
            if let Content::Objects(objects) = &layer.content {
                elements
                    .extend(objects.iter().filter_map(|it| self.element(index, it, is_defined)));
            }
        }
        elements
    }

    /// The name and the attributes of the element that draws a tile object.
    pub fn actor_of(&self, object: &Object) -> (&'static str, Properties) {
        match CLASSES.iter().find(|it| it.0.eq_ignore_ascii_case(&object.class)) {
            // Its name and its properties are for the light, or whatever else it is.
            Some((class, _)) if !is_actor(class) => ("object", Properties::default()),
            class => (class.map_or("object", |it| it.0), self.attributes(object, "id")),
        }
    }

    /// An object's properties, with its name as the attribute `name_as`.
    fn attributes(&self, object: &Object, name_as: &str) -> Properties {
        let mut properties = object.properties.clone();
        properties.resolve_references(|id| self.names.get(id).copied());
        if !object.name.is_empty() {
            properties.set_default(name_as, &object.name, object.at);
        }
        properties
    }

    fn element(
        &self,
        index: usize,
        object: &Object,
        is_defined: &dyn Fn(&str) -> bool,
    ) -> Option<Rc<Node>> {
        let (layer, at) = (&self.map.layers[index], object.at);
        let is_tile = matches!(object.shape, ObjectShape::Tile(_));
        let warn = |cause: String, remedy: String| {
            self.report.warning(
                "object",
                at,
                format!("{}: {cause}", object.describe(&layer.name)),
                remedy,
            );
        };
        let known = CLASSES.into_iter().find(|it| it.0.eq_ignore_ascii_case(&object.class));
        let mut properties = self.attributes(
            object,
            if known.is_some_and(|it| it.0 == "event") { "name" } else { "id" },
        );
        if known.is_none() && !is_tile && is_defined(&object.class) {
            properties.set_default("definition", &object.class, at);
        }
        let has_definition = properties.get("definition").is_some();
        let Some((class, needs)) = known.or(has_definition.then_some(("object", &[]))) else {
            let near = suggest::nearest(&object.class, CLASSES.map(|it| it.0))?;
            warn(
                format!("the class `{}` places nothing", object.class),
                format!("did you mean `{near}`?"),
            );
            return None;
        };
        if is_tile && is_actor(class) && !has_definition {
            return None;
        } else if let Some(missing) = needs.iter().find(|it| properties.get(it).is_none()) {
            let remedy = match *missing {
                "name" => "give it a name in Tiled".into(),
                _ => format!("give it a custom property called `{missing}`"),
            };
            warn(format!("this {class} has no `{missing}`, so it is left out"), remedy);
            return None;
        }
        let outline = self.outline(object, layer.offset);
        if outline.iter().flatten().any(|it| it.abs() > FAR) {
            warn(
                "it is far outside the map, so it is left out".into(),
                "move it in, or delete it".into(),
            );
            return None;
        }
        self.place(class, index, &outline, &mut properties, at);
        Some(properties.element(class, at))
    }

    /// Gives a platform the points after its first. Its property `rise` lifts the last.
    pub fn add_path(
        &self,
        platform: &mut Properties,
        start: [f64; 3],
        mut path: Vec<[f64; 3]>,
        at: Location,
    ) {
        if let Some(rise) = platform.length("rise", self.report) {
            let [x, y, z] = path.pop().unwrap_or(start);
            path.push([x, y, z + rise]);
        }
        for position in path {
            let mut point = Properties::default();
            set_position(&mut point, position, at);
            platform.add_child("point", point, at);
        }
    }

    /// An object's corners in the picture, or just its position if it has no extent on the ground.
    fn outline(&self, object: &Object, offset: [f64; 2]) -> Vec<[f64; 2]> {
        let [width, height] = object.size;
        let corners = match &object.shape {
            ObjectShape::Polygon(corners) if !corners.is_empty() => corners.clone(),
            ObjectShape::Rectangle if width > 0.0 && height > 0.0 => {
                vec![[0.0, 0.0], [width, 0.0], [width, height], [0.0, height]]
            }
            _ => vec![[0.0; 2]],
        };
        let drawn = |[x, y]: [f64; 2]| {
            let place = [object.position[0] + x, object.position[1] + y];
            self.layout.grid.point(in_cells(self.map, place), offset)
        };
        let pivot = drawn([0.0; 2]);
        let rotated = |point: [f64; 2]| {
            let arm = turned([0, 1].map(|n| point[n] - pivot[n]), object.rotation);
            [0, 1].map(|n| pivot[n] + arm[n])
        };
        corners.into_iter().map(drawn).map(rotated).collect()
    }

    /// Gives an element the attributes that say where it is and how large.
    fn place(
        &self,
        class: &str,
        layer: usize,
        outline: &[[f64; 2]],
        properties: &mut Properties,
        at: Location,
    ) {
        let [min, max] = polygon::bounds(outline);
        let middle = if class == "platform" { outline[0] } else { polygon::between(min, max, 0.5) };
        let level = self.level_at(layer, middle);
        let in_world = |point| grid::in_units(grid::under(point, level), &self.projection);
        let ([x, y, ground], cell) = (in_world(middle), self.layout.grid.side() * self.units()[0]);
        let mut corners: Vec<_> =
            outline.iter().map(|&it| in_world(it)).map(|[x, y, _]| [x, y]).collect();
        if corners.len() < 3 {
            let square = [[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]];
            corners = square.map(|[dx, dy]| [x + dx * cell, y + dy * cell]).into();
        }
        let [min, max] = polygon::bounds(&corners).map(|it| it.map(|at| at.max(0.0)));
        let above = properties.length("z", self.report);
        let z = ground + above.unwrap_or(if class == "light" { cell } else { 0.0 });
        let is_placed = !(class == "camera" && properties.get("follow").is_some());
        match class {
            "light" => {
                let radius = (max[0] - min[0]).max(max[1] - min[1]) / 2.0;
                let radius = if outline.len() < 3 { LIGHT_CELLS * cell } else { radius };
                // The pool of light on the ground is as large as the object.
                let reach = libm::hypot(radius, z - ground).round().min(limits::EXTENT.into());
                properties.set_default("size", reach, at);
                properties.set_default("intensity", 100, at);
            }
            "event" => {
                let size = [max[0] - min[0], max[1] - min[1], EVENT_CELLS * cell];
                for (name, length) in ["width", "depth", "height"].into_iter().zip(size) {
                    properties.set_default(name, length, at);
                }
                return set_position(properties, [min[0], min[1], z], at);
            }
            "particles" if outline.len() > 2 => {
                properties.set_default("width", max[0] - min[0], at);
                properties.set_default("depth", max[1] - min[1], at);
                return set_position(properties, [min[0], min[1], z], at);
            }
            "platform" => {
                let path: Vec<_> = outline[1..]
                    .iter()
                    .map(|&it| in_world(it))
                    .map(|[x, y, _]| [x, y, z])
                    .collect();
                self.add_path(properties, [x, y, z], path, at);
            }
            "exit" | "hotspot" => {
                let points: Vec<_> = corners.iter().map(|[x, y]| format!("{x},{y}")).collect();
                properties.set("points", points.join(" "), at);
                if class == "exit" {
                    properties.set("z", z, at);
                }
                return;
            }
            _ => {}
        }
        // A camera that follows starts on its target, wherever its object lies.
        if is_placed {
            set_position(properties, [x, y, z], at);
        }
    }
}
