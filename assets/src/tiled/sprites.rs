//! The tiles that become objects: their bodies, their definitions and their elements.

use std::collections::HashMap;
use std::rc::Rc;

use isolume_core::format::{Projection, ViewBox, checksum};

use super::grid::{self, PIXEL};
use super::layout::{SpriteItem, SpriteSource};
use super::paint::Painter;
use super::pictures::Picture;
use super::tmx::Properties;
use super::{Site, objects};
use crate::art::{ArtError, Image};
use crate::diagnostic::Location;
use crate::limits;
use crate::model::{Body, Frame, Library, Sprite};
use crate::xml::Node;

/// The switches that a tile, its tileset or its layer passes on to its object.
const SWITCHES: [&str; 5] = ["solid", "receiveLights", "receiveShadows", "castShadows", "unlit"];

/// A definition with one direction and one animation.
pub(crate) struct TileDefinition {
    pub name: String,
    pub body: Body,
    pub frames: Vec<Frame>,
    pub at: Location,
}

/// A sprite that has its place in the world.
pub(super) struct Placed {
    pub item: usize,
    /// What its definition is named after.
    name: String,
    /// The point of its picture that stands on its position.
    anchor: [i32; 2],
    body: Body,
    /// Its body in view space, unless the game may move it.
    pub fixed_body: Option<ViewBox>,
    /// Its element's name and attributes, less the definition.
    element: &'static str,
    properties: Properties,
    at: Location,
}

pub(super) fn place(site: &Site<'_>, sprite: &SpriteItem<'_>, pictures: &[Picture]) -> Placed {
    let Site { map, layout, projection, report, .. } = site;
    let (layer, item, grid) = (&map.layers[sprite.layer], &layout.items[sprite.item], &layout.grid);
    let tileset = &map.tilesets[sprite.tile.tileset];
    let outline = Outline::of(&pictures[item.picture], grid.half[1] as u32 + 1);
    let (own, foot, at) = match sprite.source {
        SpriteSource::Cell(cell) => {
            let [left, bottom] = grid.corner(cell, layer.offset);
            let middle = [left + grid.half[0] as i32, bottom - grid.half[1] as i32];
            (tileset.properties_of(sprite.tile.id), middle, layer.at)
        }
        SpriteSource::Object(object, _) => {
            let foot = [outline.base_middle, outline.bottom - outline.base_width / 4];
            (object.properties.clone(), [0, 1].map(|n| item.at[n] + foot[n]), object.at)
        }
    };
    let point = foot.map(f64::from);
    let mut position = grid::under(point, site.level_at(sprite.layer, point));
    let (anchor, units) = (grid::pixel_of(position), site.units());
    let base_radius = f64::from(outline.base_width) / 8f64.sqrt();
    let radius = own.length("radius", report).map(|it| it * grid.scale[0]);
    let radius = radius.unwrap_or(base_radius.min(grid.side() / 2.0).floor()) * units[0];
    let pixels_tall = f64::from(anchor[1] - item.at[1] - outline.top);
    let height = own.length("height", report).map(|it| it * grid.scale[1]);
    let size = |it: f64| it.clamp(1.0, limits::BODY);
    let body = match sprite.source {
        SpriteSource::Object(_, true) => {
            let (side, top) =
                (f64::from(outline.base_width) / 2.0, f64::from(outline.base_width) / 4.0);
            let height = size(height.unwrap_or(pixels_tall - top) * units[1]);
            Body::Box { width: size(side * units[0]), depth: size(side * units[0]), height }
        }
        _ => Body::Cylinder {
            radius: size(radius),
            height: size(height.unwrap_or(pixels_tall) * units[1]),
        },
    };

    let inherited = own.over(&layer.properties);
    let (element, mut properties) = match sprite.source {
        SpriteSource::Object(object, _) => site.actor_of(object),
        SpriteSource::Cell(_) => ("object", Properties::default()),
    };
    for name in SWITCHES {
        inherited.switch(name, report).into_iter().for_each(|it| properties.set(name, it, at));
    }
    properties = properties.over(&inherited.only(&["shadows"]));
    // Grass can be walked through, and a branch walked under.
    let is_obstacle = pixels_tall > 1.5 * grid.half[1]
        && f64::from(anchor[1] - item.at[1] - outline.bottom) < grid.half[1];
    let is_actor =
        matches!(sprite.source, SpriteSource::Object(it, _) if objects::is_actor(&it.class));
    if !is_obstacle && !is_actor {
        properties.set_default("solid", false, at);
        properties.set_default("castShadows", false, at);
    }
    // What stands just outside the world stands on its edge, and is drawn where it was.
    position = position.map(|it| it.max(0));
    let anchor = grid::pixel_of(position);
    if is_actor {
        position[2] += grid.height(own.length("z", report).unwrap_or(0.0));
    }
    objects::set_position(&mut properties, grid::in_units(position, projection), at);
    if element == "platform" {
        site.add_path(&mut properties, grid::in_units(position, projection), Vec::new(), at);
    }
    Placed {
        item: sprite.item,
        name: format!("{} {}", tileset.name, sprite.tile.id),
        anchor: [0, 1].map(|n| anchor[n] - item.at[n]),
        body,
        fixed_body: (!is_actor).then(|| view_of(body, position, projection)),
        element,
        properties,
        at,
    }
}

fn view_of(body: Body, position: [i32; 3], projection: &Projection) -> ViewBox {
    let (half, height) = match body {
        Body::Cylinder { radius, height } => (radius, height),
        Body::Box { width, height, .. } => (width / 2.0, height),
    };
    let [u, v, w] = projection.view(crate::units::vec3([half, half, height]));
    grid::moved(&ViewBox { min: [-u, -v, 0], max: [u, v, w.max(PIXEL)] }, position)
}

/// The extent of a picture's opaque pixels.
struct Outline {
    top: i32,
    bottom: i32,
    /// These two are of its lowest rows, on which it stands.
    base_middle: i32,
    base_width: i32,
}

impl Outline {
    fn of(picture: &Picture, base_rows: u32) -> Self {
        let image = &picture.frames[0].0;
        let is_opaque = |x, y| Image::is_opaque(image.get(x, y));
        let mut rows = (0..image.height()).filter(|&y| (0..image.width()).any(|x| is_opaque(x, y)));
        let top = rows.next().unwrap_or(0);
        let bottom = rows.next_back().unwrap_or(top) + 1;
        let base = bottom.saturating_sub(base_rows)..bottom;
        let mut columns = (0..image.width()).filter(|&x| base.clone().any(|y| is_opaque(x, y)));
        let left = columns.next().unwrap_or(0) as i32;
        let right = columns.next_back().map_or(left, |it| it as i32) + 1;
        Self {
            top: top as i32,
            bottom: bottom as i32,
            base_middle: (left + right) / 2,
            base_width: right - left,
        }
    }
}

/// Makes a definition for each distinct sprite, and an element for each placed one.
pub(super) fn define(
    site: &Site<'_>,
    sprites: Vec<Placed>,
    pictures: &[Picture],
    painter: &mut Painter<'_>,
    library: &mut Library,
) -> Result<(Vec<TileDefinition>, Vec<Rc<Node>>), ArtError> {
    let (mut definitions, mut elements, mut names) = (Vec::new(), Vec::new(), HashMap::new());
    for Placed { item, name, anchor, body, element, mut properties, at, .. } in sprites {
        let (picture, covering) = (site.layout.items[item].picture, painter.over_sprite(item)?);
        let looks = format!("{anchor:?}{body:?}");
        let key = (picture, covering, looks);
        if !names.contains_key(&key) {
            let (mut frames, mut millis) = (Vec::new(), 0);
            // The name stands for the content, so that scenes share only what is the same.
            let mut content = key.2.clone().into_bytes();
            for (image, end) in &pictures[picture].frames {
                library.spend(image.pixels().len(), 1)?;
                let image = hardened(&painter.sprite(image, &key.1)?);
                content.extend(end.to_le_bytes().iter().chain(image.pixels().as_flattened()));
                let sprite = library.add_sprite(Sprite { image, anchor: anchor.into() });
                let start = std::mem::replace(&mut millis, end * 50 / 3);
                frames.push(Frame { sprite, shadow: None, millis: millis - start });
            }
            content.resize(content.len().next_multiple_of(4), 0);
            let name = format!("{name} {:08x}", checksum(&content));
            names.insert(key.clone(), name.clone());
            definitions.push(TileDefinition { name, body, frames, at });
        }
        properties.set("definition", &names[&key], at);
        elements.push(properties.element(element, at));
    }
    Ok((definitions, elements))
}

/// A picture with no partly clear pixels. The seams of vector art are nearly opaque, and dithering
/// them would leave pinholes.
fn hardened(image: &Image) -> Image {
    let pixel = |x, y| match image.get(x, y) {
        [red, green, blue, 192..=255] => [red, green, blue, 255],
        pixel => pixel,
    };
    Image::from_fn(image.width(), image.height(), pixel).dithered_at(image.width(), image.height())
}
