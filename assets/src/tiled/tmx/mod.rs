//! A `.tmx` file and the files that it names, as plain data in Tiled's own terms.

mod cells;
mod json;
mod object;
mod properties;
mod tileset;

use std::rc::Rc;

pub(super) use object::{Object, ObjectShape};
pub(crate) use properties::Properties;
pub(super) use tileset::{ImageSource, Tileset};

use crate::art::Rgba;
use crate::diagnostic::{Location, Report};
use crate::limits;
use crate::read::Files;
use crate::xml::{Fields, Node};

/// How far from the map's corner a layer, an object or a tile's picture may be, in pixels.
const OFFSET: std::ops::RangeInclusive<f64> = -100_000.0..=100_000.0;

pub(super) struct Map {
    /// A cell's width and height in pixels.
    pub cell_size: [u32; 2],
    /// The first column and row, and those just past the last.
    pub extent: [[i32; 2]; 2],
    /// The rows that it says it has, even if it is infinite.
    pub rows: i32,
    pub tilesets: Vec<Tileset>,
    /// In drawing order, with groups flattened.
    pub layers: Vec<Layer>,
    pub properties: Properties,
    pub at: Location,
}

/// A layer, with all that it takes from the groups around it.
#[derive(Clone)]
pub(super) struct Layer {
    pub name: String,
    pub class: String,
    /// In pixels of the picture.
    pub offset: [f64; 2],
    /// Its `height` property, in pixels.
    pub height: Option<f64>,
    /// What its pixels are multiplied by. The alpha includes its opacity.
    pub tint: Rgba,
    pub is_visible: bool,
    pub properties: Properties,
    pub content: Content,
    pub at: Location,
}

#[derive(Clone)]
pub(super) enum Content {
    /// The cells that are not empty, by column and row, in drawing order.
    Tiles(Vec<([i32; 2], TileRef)>),
    /// In drawing order.
    Objects(Vec<Object>),
    Image {
        source: Option<ImageSource>,
        repeats: [bool; 2],
    },
}

/// A tile, and how it is flipped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct TileRef {
    pub tileset: usize,
    pub id: u32,
    /// Horizontally, vertically and diagonally.
    pub flips: [bool; 3],
}

/// Reads a map. Faults are reported.
pub(super) fn read(root: &Node, files: &mut Files, report: &Report) -> Option<Map> {
    let (fields, errors) = (Fields::foreign(root, report), report.error_count());
    check_orientation(&fields)?;
    let cell_size = ["tilewidth", "tileheight"]
        .map(|name| fields.required_number(name, 2.0..=limits::TILEMAP_CELL) as u32);
    let mut reader =
        Reader { files, report, tilesets: Vec::new(), first_ids: Vec::new(), cells: 0, tiles: 0 };
    for node in fields.children_up_to("tileset", limits::TILESETS) {
        let first = Fields::foreign(node, report).whole("firstgid", 1..=u32::MAX).unwrap_or(1);
        reader.first_ids.push((first, reader.tilesets.len()));
        reader.tilesets.push(Tileset::read(node, reader.files, report));
    }
    reader.first_ids.sort_unstable();

    let whole = Layer {
        name: String::new(),
        class: String::new(),
        offset: [0.0; 2],
        height: None,
        tint: [255; 4],
        is_visible: true,
        properties: Properties::default(),
        content: Content::Tiles(Vec::new()),
        at: root.at,
    };
    let mut layers = Vec::new();
    reader.add_layers(root, &whole, &mut layers)?;
    let extent = match fields.switch("infinite") {
        Some(true) => painted_extent(&layers),
        _ => [[0; 2], size(&fields)],
    };
    let (tilesets, properties) = (reader.tilesets, Properties::of(root));
    let rows = fields.whole("height", 0..=1 << 20).unwrap_or(0) as i32;
    let map = Map { cell_size, extent, rows, tilesets, layers, properties, at: root.at };
    (report.error_count() == errors).then_some(map)
}

fn check_orientation(map: &Fields<'_>) -> Option<()> {
    if !map.node.is("map") {
        let cause = format!("this is not a Tiled map: it starts with <{}>", map.node.name);
        map.error(cause, "name the .tmx file that Tiled saved");
        return None;
    }
    let orientation = map.required("orientation")?;
    let remedy = match orientation.value.to_ascii_lowercase().as_str() {
        "isometric" => return Some(()),
        "staggered" => {
            "in Tiled, make a new map with the orientation Isometric, and paint it with the same tileset"
        }
        "orthogonal" => {
            "in Tiled's Map Properties, set Orientation to Isometric and use diamond tiles; or \
             export the map as an image, for the background of a <room>"
        }
        _ => {
            "in Tiled, make a new map with the orientation Isometric, and paint it with diamond tiles"
        }
    };
    let cause = format!("this map is {}, and only isometric maps can be read", orientation.value);
    map.report.error(orientation.at, cause, remedy);
    None
}

/// The `width` and `height` of a map, a layer or a chunk, in cells.
fn size(fields: &Fields<'_>) -> [i32; 2] {
    ["width", "height"].map(|name| fields.required_number(name, 1.0..=limits::EXTENT.into()) as i32)
}

fn painted_extent(layers: &[Layer]) -> [[i32; 2]; 2] {
    let cells = layers.iter().flat_map(|layer| match &layer.content {
        Content::Tiles(cells) => &cells[..],
        _ => &[],
    });
    extent_of(cells.map(|it| it.0)).unwrap_or([[0; 2], [1; 2]])
}

/// The least column and row of some cells, and those just past the greatest.
pub(super) fn extent_of(cells: impl Iterator<Item = [i32; 2]>) -> Option<[[i32; 2]; 2]> {
    cells.map(|cell| [cell, cell.map(|it| it + 1)]).reduce(|[min, max], [start, end]| {
        [[0, 1].map(|n| min[n].min(start[n])), [0, 1].map(|n| max[n].max(end[n]))]
    })
}

/// What Tiled calls an element's class, which before version 1.9 and after it is saved as `type`.
fn class_of(fields: &Fields<'_>) -> String {
    fields.string("class").or_else(|| fields.string("type")).unwrap_or_default()
}

/// `rrggbb` or `aarrggbb`, with or without a `#`.
fn colour(text: &str) -> crate::xml::value::Parsed<Rgba> {
    let digits = text.trim_start_matches('#');
    match (u32::from_str_radix(digits, 16).map(u32::to_be_bytes), digits.len()) {
        (Ok([_, red, green, blue]), 6) => Ok([red, green, blue, 255]),
        (Ok([alpha, red, green, blue]), 8) => Ok([red, green, blue, alpha]),
        _ => Err(("is not a colour", "write #rrggbb or #aarrggbb".into())),
    }
}

/// The product of two colours.
pub(super) fn tinted(colour: Rgba, tint: Rgba) -> Rgba {
    [0, 1, 2, 3].map(|n| ((u32::from(colour[n]) * u32::from(tint[n]) + 127) / 255) as u8)
}

struct Reader<'a> {
    files: &'a mut Files,
    report: &'a Report,
    /// The map's own, and then those that only templates use.
    tilesets: Vec<Tileset>,
    /// The first global id of each of the map's own tilesets, and its index, in rising order.
    first_ids: Vec<(u32, usize)>,
    /// How many cells have been read so far, and how many of them hold a tile.
    cells: usize,
    tiles: usize,
}

impl Reader<'_> {
    fn add_layers(&mut self, parent: &Node, group: &Layer, layers: &mut Vec<Layer>) -> Option<()> {
        let kinds = ["layer", "objectgroup", "imagelayer", "group"];
        for node in parent.children.iter().filter(|it| kinds.iter().any(|kind| it.is(kind))) {
            let fields = Fields::foreign(node, self.report);
            let mut layer = self.layer(&fields, group);
            if node.is("group") {
                self.add_layers(node, &layer, layers)?;
                continue;
            } else if layers.len() == limits::TILEMAP_LAYERS {
                let cause = format!("with layer `{}`, the map has too many layers", layer.name);
                fields.error(cause, format!("the limit is {}", limits::TILEMAP_LAYERS));
                return None;
            }
            layer.content = if node.is("layer") {
                Content::Tiles(self.cells(&fields, &layer.name)?)
            } else if node.is("objectgroup") {
                Content::Objects(self.objects(&fields, &layer.name))
            } else {
                let repeats = ["repeatx", "repeaty"].map(|it| fields.switch(it).unwrap_or(false));
                Content::Image { source: self.image_source(fields.child("image")), repeats }
            };
            layers.push(layer);
        }
        Some(())
    }

    fn image_source(&self, node: Option<&Rc<Node>>) -> Option<ImageSource> {
        ImageSource::of(node?, self.files, self.report)
    }

    /// What every kind of layer has.
    fn layer(&self, fields: &Fields<'_>, group: &Layer) -> Layer {
        let properties = Properties::of(fields.node);
        let height = properties.length("height", self.report);
        let mut tint = fields.parsed("tintcolor", colour).unwrap_or([255; 4]);
        let opacity = fields.number("opacity", 0.0..=1.0).unwrap_or(1.0);
        tint[3] = (f64::from(tint[3]) * opacity).round() as u8;
        let offset = ["offsetx", "offsety"].map(|it| fields.number(it, OFFSET).unwrap_or(0.0));
        Layer {
            name: fields.string("name").unwrap_or_default(),
            class: fields.string("class").unwrap_or_else(|| group.class.clone()),
            offset: [0, 1].map(|axis| group.offset[axis] + offset[axis]),
            height: [group.height, height].into_iter().flatten().reduce(|a, b| a + b),
            tint: tinted(group.tint, tint),
            is_visible: group.is_visible && fields.switch("visible").unwrap_or(true),
            properties: properties.over(&group.properties),
            content: Content::Tiles(Vec::new()),
            at: fields.node.at,
        }
    }

    /// The tile that a global id stands for, if any tileset's ids start at or before it.
    fn tile(&self, global_id: u32) -> Option<TileRef> {
        let (id, flips) = split_id(global_id);
        let &(first, tileset) = self.first_ids.iter().rfind(|it| it.0 <= id)?;
        Some(TileRef { tileset, id: id - first, flips })
    }
}

/// The top three bits of a global id are its flips. The fourth is for hexagonal maps.
fn split_id(global_id: u32) -> (u32, [bool; 3]) {
    (global_id & 0x0fff_ffff, [31, 30, 29].map(|bit| global_id >> bit & 1 != 0))
}
