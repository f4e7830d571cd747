//! The objects of an object layer, with their templates applied.

use std::rc::Rc;

use super::tileset::{self, Tileset};
use super::{OFFSET, Properties, Reader, TileRef, class_of, split_id};
use crate::art::ArtError;
use crate::diagnostic::Location;
use crate::limits;
use crate::xml::{Fields, Node, value};

#[derive(Clone)]
pub(crate) struct Object {
    /// The number by which Tiled knows it.
    pub id: String,
    pub name: String,
    /// This and `properties` include its tile's.
    pub class: String,
    pub properties: Properties,
    /// Along the columns and the rows, where a cell is as long as it is high in pixels.
    pub position: [f64; 2],
    /// In the same units, or for a tile in pixels of the picture. It may be 0.
    pub size: [f64; 2],
    /// Degrees clockwise on the picture, about its position.
    pub rotation: f64,
    pub is_visible: bool,
    pub shape: ObjectShape,
    pub at: Location,
}

#[derive(Clone)]
pub(crate) enum ObjectShape {
    /// Also an ellipse, a text, or with no size a point.
    Rectangle,
    /// Its corners, from the object's position.
    Polygon(Vec<[f64; 2]>),
    Tile(TileRef),
}

impl Object {
    /// How an error names it.
    pub fn describe(&self, layer: &str) -> String {
        match self.name.is_empty() {
            true => format!("layer `{layer}`, object {}", self.id),
            false => format!("layer `{layer}`, object `{}`", self.name),
        }
    }
}

impl Reader<'_> {
    /// A layer's objects, in drawing order.
    pub(super) fn objects(&mut self, layer: &Fields<'_>, name: &str) -> Vec<Object> {
        let mut objects = Vec::new();
        for node in layer.children_up_to("object", limits::ELEMENTS) {
            match self.object(node) {
                Ok(object) => objects.push(object),
                Err(error) => {
                    let id = node.attribute("id").map_or("", |it| &it.value);
                    let cause = format!("layer `{name}`, object {id}: {error}");
                    self.report.error(node.at, cause, error.help());
                }
            }
        }
        if layer.string("draworder").is_none_or(|it| it != "index") {
            objects.sort_by(|a, b| a.position[1].total_cmp(&b.position[1]));
        }
        objects
    }

    fn object(&mut self, own: &Rc<Node>) -> Result<Object, ArtError> {
        let report = self.report;
        let source = Fields::foreign(own, report).text("template");
        let template =
            source.map(|it| tileset::load(it, "template", self.files, report)).transpose()?;
        let part = |name: &str| template.as_ref()?.children.iter().find(|it| it.is(name));
        let (mut node, mut properties) = (Node::clone(own), Properties::of(own));
        if let Some(base) = part("object") {
            // The first of two attributes or shapes is the one that is read.
            node.attributes.extend(base.attributes.iter().cloned());
            node.children.extend(base.children.iter().cloned());
            properties = properties.over(&Properties::of(base));
        }
        let fields = Fields::foreign(&node, report);
        let tile = match (fields.whole("gid", 0..=u32::MAX), part("tileset")) {
            (None, _) => None,
            (Some(id), Some(tileset)) if own.attribute("gid").is_none() => {
                Some(self.template_tile(tileset, id))
            }
            (Some(id), _) => Some(self.tile(id).ok_or_else(|| {
                let cause = format!("no tileset has tile {}", split_id(id).0);
                ArtError::new(cause, "add its tileset to the map, or delete the object")
            })?),
        };
        let mut class = class_of(&fields);
        if let Some(TileRef { tileset, id, .. }) = tile {
            properties = properties.over(&self.tilesets[tileset].properties_of(id));
            if class.is_empty() {
                class = self.tilesets[tileset].class_of(id).into();
            }
        }
        let number = |name| fields.number(name, OFFSET).unwrap_or(0.0);
        Ok(Object {
            id: fields.string("id").unwrap_or_default(),
            name: fields.string("name").unwrap_or_default(),
            class,
            properties,
            position: ["x", "y"].map(number),
            size: ["width", "height"].map(number),
            rotation: number("rotation"),
            is_visible: fields.switch("visible").unwrap_or(true),
            shape: tile.map_or_else(|| outline(&fields), ObjectShape::Tile),
            at: own.at,
        })
    }

    /// A template numbers its tiles by a `<tileset>` of its own.
    fn template_tile(&mut self, node: &Node, global_id: u32) -> TileRef {
        let fields = Fields::foreign(node, self.report);
        let path = fields.text("source").map(|it| self.files.resolve(it));
        let known = self.tilesets.iter().position(|it| path.is_some() && it.path == path);
        let tileset = known.unwrap_or_else(|| {
            self.tilesets.push(Tileset::read(node, self.files, self.report));
            self.tilesets.len() - 1
        });
        let (id, flips) = split_id(global_id);
        let first = fields.whole("firstgid", 1..=u32::MAX).unwrap_or(1);
        TileRef { tileset, id: id.wrapping_sub(first), flips }
    }
}

fn outline(object: &Fields<'_>) -> ObjectShape {
    let polygon = object.node.children.iter().find(|it| it.is("polygon") || it.is("polyline"));
    let corners = polygon.and_then(|it| {
        let parse = |text: &str| text.split_whitespace().map(value::pair).collect();
        Fields::foreign(it, object.report).parsed("points", parse)
    });
    corners.map_or(ObjectShape::Rectangle, ObjectShape::Polygon)
}
