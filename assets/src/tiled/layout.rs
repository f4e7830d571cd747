//! Lays a map's tiles out in drawing order, each with the boxes that it stands for.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use isolume_core::Rect;
use isolume_core::format::ViewBox;

use super::grid::{self, Grid, PIXEL};
use super::pictures::{Picture, Pictures, Style};
use super::shape::{self, Class, Hints, Part, Shape};
use super::tmx::{Content, ImageSource, Layer, Map, Object, ObjectShape, Properties, TileRef};
use crate::art::ArtError;
use crate::diagnostic::Report;
use crate::limits;
use crate::model::{Flags, Up};
use crate::xml::value;

/// The furthest that anything may be from the map's corner, in pixels of the screen.
pub(super) const FAR: f64 = (1 << 19) as f64;
/// The least height of what stops bodies but is not seen, in the map's pixels.
const BARRIER_HEIGHT: f64 = 96.0;

/// A picture that Tiled draws.
pub(super) struct Item {
    pub picture: usize,
    /// Its top left corner.
    pub at: [i32; 2],
    /// None for a sprite or a decal.
    pub boxes: Vec<ViewBox>,
    pub flags: Flags,
    pub up: Option<Up>,
    pub is_sprite: bool,
}

impl Item {
    fn plain(picture: usize, at: [i32; 2]) -> Self {
        Self { picture, at, boxes: Vec::new(), flags: Flags::ALL, up: None, is_sprite: false }
    }

    pub fn rect(&self, pictures: &[Picture]) -> Rect {
        let [width, height] = pictures[self.picture].size;
        Rect::new(self.at[0], self.at[1], width as u32, height as u32)
    }
}

/// An item that becomes an object or a character.
pub(super) struct SpriteItem<'a> {
    pub item: usize,
    pub layer: usize,
    pub tile: TileRef,
    pub source: SpriteSource<'a>,
}

pub(super) enum SpriteSource<'a> {
    Cell([i32; 2]),
    /// With whether its picture is that of a box.
    Object(&'a Object, bool),
}

/// What all the cells of one layer that hold one tile share.
struct Kind {
    /// `None` on a hidden layer.
    picture: Option<usize>,
    shape: Shape,
    flags: Flags,
    is_barrier: bool,
}

pub(super) struct Layout<'a> {
    pub grid: Grid,
    pub items: Vec<Item>,
    pub sprites: Vec<SpriteItem<'a>>,
    /// Boxes that only stop bodies.
    pub barriers: Vec<ViewBox>,
    /// Each layer's height in view units, or `None` if its objects stand on whatever is under them.
    pub levels: Vec<Option<i32>>,
    /// The height of the map's ground.
    pub ground: i32,
    /// What each tile was first taken for.
    pub classes: HashMap<(usize, u32), Class>,
}

pub(super) struct Builder<'a, 'b, 'c> {
    map: &'a Map,
    pictures: &'b mut Pictures<'c>,
    report: &'a Report,
    layout: Layout<'a>,
    shapes: HashMap<(TileRef, Option<&'static str>), Shape>,
    /// For each cell of the picture, the heights of the tops that have been drawn there.
    tops: HashMap<[i32; 2], BTreeSet<i32>>,
    /// The height of the first layer that has tiles.
    lowest: Option<i32>,
}

impl<'a, 'b, 'c> Builder<'a, 'b, 'c> {
    pub fn new(
        map: &'a Map,
        grid: Grid,
        pictures: &'b mut Pictures<'c>,
        report: &'a Report,
    ) -> Self {
        let (items, sprites, barriers, levels, classes) = Default::default();
        let layout = Layout { grid, items, sprites, barriers, levels, ground: 0, classes };
        let (shapes, tops) = Default::default();
        Self { map, pictures, report, layout, shapes, tops, lowest: None }
    }

    /// Faults are reported.
    pub fn build(mut self) -> Option<Layout<'a>> {
        let errors = self.report.error_count();
        for layer in &self.map.layers {
            if layer.offset.iter().any(|it| it.abs() > f64::from(limits::EXTENT)) {
                let cause = format!("layer `{}` is moved too far", layer.name);
                self.report.error(
                    layer.at,
                    cause,
                    format!("keep its offset within {}", limits::EXTENT),
                );
                return None;
            }
            let level = match &layer.content {
                Content::Tiles(cells) => Some(self.add_tiles(layer, cells)),
                Content::Objects(objects) => {
                    objects.iter().for_each(|it| self.add_object(layer, it));
                    self.stated_level(layer)
                }
                Content::Image { source, repeats } => {
                    let source = source.as_ref().filter(|_| layer.is_visible);
                    if let Some(Err(error)) = source.map(|it| self.add_image(layer, it, *repeats)) {
                        self.report.error(
                            layer.at,
                            format!("layer `{}`: {error}", layer.name),
                            error.help(),
                        );
                    }
                    None
                }
            };
            self.layout.levels.push(level);
        }
        (self.report.error_count() == errors).then_some(self.layout)
    }

    /// A layer that is moved down, or that states too little, is no lower than the first.
    fn stated_level(&self, layer: &Layer) -> Option<i32> {
        let height = layer.height.or(Some(-layer.offset[1]).filter(|&it| it != 0.0))?;
        let floor = self.lowest.filter(|_| layer.height.is_none()).unwrap_or(i32::MIN);
        Some(self.layout.grid.height(height).max(floor))
    }

    /// A layer that states no height lies on the earlier tops that most of its tiles are drawn on.
    fn guessed_level(&self, layer: &Layer, cells: &[([i32; 2], TileRef)]) -> i32 {
        // Whoever raises layers marks cells where they are, and not where a top happens to be drawn.
        let is_raised =
            |it: &Layer| matches!(it.content, Content::Tiles(_)) && self.stated_level(it) > Some(0);
        let only_marks =
            !layer.is_visible || is_collision(&layer.name) || is_collision(&layer.class);
        if only_marks && self.map.layers.iter().any(is_raised) {
            return 0;
        }
        let mut support = BTreeMap::<i32, usize>::new();
        for &level in cells.iter().filter_map(|it| self.tops.get(&it.0)).flatten() {
            *support.entry(level).or_default() += 1;
        }
        let best = support.into_iter().rev().max_by_key(|it| it.1);
        best.filter(|it| 3 * it.1 >= cells.len()).map_or(0, |it| it.0)
    }

    /// Gives the layer's height.
    fn add_tiles(&mut self, layer: &'a Layer, cells: &[([i32; 2], TileRef)]) -> i32 {
        let level = self.stated_level(layer).unwrap_or_else(|| self.guessed_level(layer, cells));
        let (mut kinds, first) = (HashMap::new(), self.layout.items.len());
        for &(cell, tile) in cells {
            kinds.entry(tile).or_insert_with(|| {
                let complain = |error: ArtError| {
                    let cause =
                        format!("layer `{}`, cell {},{}: {error}", layer.name, cell[0], cell[1]);
                    self.report.error(layer.at, cause, error.help());
                };
                self.kind(layer, tile).map_err(complain).ok()
            });
        }
        // Among rough ground, what is drawn a little higher or lower is part of the same floor.
        if kinds.values().flatten().any(|it| it.shape.is_rough) {
            for kind in kinds.values_mut().flatten().filter(|it| it.shape.is_ground) {
                kind.shape = Shape::of(Class::Floor, vec![Part::whole_cell(0.0, 0.0)]);
            }
        }
        for &(cell, tile) in cells {
            kinds[&tile].iter().for_each(|kind| self.add_tile(layer, level, (cell, tile), kind));
        }
        if self.lowest.is_none() && self.layout.items.len() > first {
            self.lowest = Some(level);
            // Bodies cannot go below the ground, so the ground is no higher than most of these tops.
            let tops = self.layout.items[first..].iter().filter_map(|it| it.boxes.last());
            let mut tops: Vec<_> = tops.map(|it| it.max[2]).collect();
            tops.sort_unstable();
            self.layout.ground = tops.get(tops.len() / 8).map_or(level, |&it| it.min(level)).min(0);
        }
        level
    }

    fn add_tile(
        &mut self,
        layer: &Layer,
        level: i32,
        (cell, tile): ([i32; 2], TileRef),
        kind: &Kind,
    ) {
        let Layout { grid, items, sprites, barriers, levels, classes, .. } = &mut self.layout;
        let place = |part: &Part| grid.place(part, cell, layer.offset, level);
        if kind.is_barrier {
            let top = kind.shape.parts.iter().map(|it| it.max[2]).fold(0.0, f64::max);
            let height = BARRIER_HEIGHT.max(3.0 * f64::from(self.map.cell_size[1]));
            barriers.push(place(&Part::whole_cell(0.0, top + height)));
        }
        let Some(picture) = kind.picture else { return };
        classes.entry((tile.tileset, tile.id)).or_insert(kind.shape.class);
        let (corner, offset) = (grid.corner(cell, layer.offset), self.pictures.all[picture].offset);
        let has_area = |it: &ViewBox| (0..3).filter(|&n| it.min[n] < it.max[n]).count() >= 2;
        let item = Item {
            boxes: kind.shape.parts.iter().map(place).filter(has_area).collect(),
            flags: kind.flags,
            up: kind.shape.up,
            is_sprite: kind.shape.class == Class::Sprite,
            ..Item::plain(picture, [0, 1].map(|n| corner[n] + offset[n]))
        };
        if item.is_sprite {
            let source = SpriteSource::Cell(cell);
            sprites.push(SpriteItem { item: items.len(), layer: levels.len(), tile, source });
        } else if let ([part], [view]) = (&kind.shape.parts[..], &item.boxes[..]) {
            let rows = (layer.offset[1] - part.max[2]) / f64::from(self.map.cell_size[1]);
            let drawn_at = cell.map(|it| it + (rows + 0.5).floor() as i32);
            self.tops.entry(drawn_at).or_default().insert(view.max[2]);
        }
        items.push(item);
    }

    fn kind(&mut self, layer: &Layer, tile: TileRef) -> Result<Kind, ArtError> {
        let (tileset, report) = (&self.map.tilesets[tile.tileset], self.report);
        let properties = tileset.properties_of(tile.id).over(&layer.properties);
        let switch = |name| properties.switch(name, report);
        let is_collision = [&layer.name, &layer.class].iter().any(|it| is_collision(it));
        let is_barrier = switch("walkable").map(|it| !it);
        if !layer.is_visible || layer.tint[3] == 0 {
            let is_barrier = is_barrier.unwrap_or(is_collision || switch("solid") == Some(true));
            let shape = Shape::of(Class::Decal, Vec::new());
            return Ok(Kind { picture: None, shape, flags: Flags::ALL, is_barrier });
        }
        let class = Class::named(tileset.class_of(tile.id)).or(Class::named(&layer.class));
        let shape = self.shape(tile, class)?;
        // A wall that is drawn flat, as on a plan, still stops bodies.
        let is_flat_wall = matches!(class, Some(Class::Wall | Class::Block))
            && shape.parts.iter().all(|it| it.min[2] == it.max[2]);
        // Blank tiles are often used to mark what is solid.
        let is_solid_mark = shape.class == Class::Decal && switch("solid") == Some(true);
        let style = Style { tint: layer.tint, scale: self.layout.grid.scale, object: None };
        Ok(Kind {
            picture: Some(self.pictures.of_tile(tile, style)?),
            flags: flags(&properties, report),
            is_barrier: is_barrier.unwrap_or(
                is_collision || is_solid_mark || is_flat_wall && switch("solid") != Some(false),
            ),
            shape,
        })
    }

    fn shape(&mut self, tile: TileRef, class: Option<Class>) -> Result<Shape, ArtError> {
        let key = (tile, class.map(Class::name));
        if let Some(shape) = self.shapes.get(&key) {
            return Ok(shape.clone());
        }
        let (properties, report) =
            (self.map.tilesets[tile.tileset].properties_of(tile.id), self.report);
        let mut hints =
            Hints { class, height: properties.length("height", report), ..Hints::default() };
        if class == Some(Class::Stairs) {
            let mirrored = |up| match (up, tile.flips[0]) {
                (_, false) => up,
                (Up::PlusX, _) => Up::MinusY,
                (Up::MinusY, _) => Up::PlusX,
                (Up::MinusX, _) => Up::PlusY,
                (Up::PlusY, _) => Up::MinusX,
            };
            hints.up = properties.parsed("up", direction, report).map(mirrored);
            hints.steps = properties.length("steps", report).map(|it| it.clamp(1.0, 32.0) as u32);
        }
        let picture = self.pictures.of_tile(tile, Style::PLAIN)?;
        let shape = shape::fit(&self.pictures.all[picture], self.map.cell_size, hints);
        self.shapes.insert(key, shape.clone());
        Ok(shape)
    }

    fn add_object(&mut self, layer: &Layer, object: &'a Object) {
        let is_drawn =
            layer.is_visible && object.is_visible || super::objects::is_actor(&object.class);
        let ObjectShape::Tile(tile) = object.shape else { return };
        if !is_drawn || object.properties.get("definition").is_some() {
            return;
        }
        let grid = self.layout.grid;
        let style = Style {
            tint: layer.tint,
            scale: grid.scale,
            object: Some((object.size, object.rotation)),
        };
        let point = grid.point(super::objects::in_cells(self.map, object.position), layer.offset);
        let made = match point.iter().all(|it| it.abs() < FAR) {
            true => {
                self.pictures.of_tile(tile, style).and_then(|it| Ok((it, self.shape(tile, None)?)))
            }
            false => Err(ArtError::new("it is far outside the map", "move it in, or delete it")),
        };
        let (picture, shape) = match made {
            Ok(made) => made,
            Err(error) => {
                let cause = format!("{}: {error}", object.describe(&layer.name));
                return self.report.error(object.at, cause, error.help());
            }
        };
        let offset = self.pictures.all[picture].offset;
        let at = [0, 1].map(|n| (point[n] + 0.5).floor() as i32 + offset[n]);
        let Layout { items, sprites, levels, .. } = &mut self.layout;
        let source = SpriteSource::Object(object, shape.class == Class::Block);
        sprites.push(SpriteItem { item: items.len(), layer: levels.len(), tile, source });
        items.push(Item { is_sprite: true, ..Item::plain(picture, at) });
    }

    /// An image starts at the top left of the map's bounding rectangle, and repeats only within that.
    fn add_image(
        &mut self,
        layer: &Layer,
        source: &ImageSource,
        repeats: [bool; 2],
    ) -> Result<(), ArtError> {
        let grid = self.layout.grid;
        let style = Style { tint: layer.tint, scale: grid.scale, object: None };
        let picture = self.pictures.of_image(source, style)?;
        let [[left, top], [right, bottom]] = self.map.extent.map(|it| it.map(f64::from));
        let between = |x: [f64; 2], y: [f64; 2], offset| {
            [grid.point(x, offset)[0], grid.point(y, offset)[1]]
                .map(|it| it.clamp(-FAR, FAR) as i32)
        };
        let start = between([0.0, self.map.rows.into()], [0.0; 2], layer.offset);
        let min = between([left, bottom], [left, top], [0.0; 2]);
        let max = between([right, top], [right, bottom], [0.0; 2]);
        let [columns, rows] =
            [0, 1].map(|n| match (repeats[n], self.pictures.all[picture].size[n]) {
                (true, size) => {
                    (min[n] - (min[n] - start[n]).rem_euclid(size)..max[n]).step_by(size as usize)
                }
                (false, _) => (start[n]..start[n] + 1).step_by(1),
            });
        if self.layout.items.len() + columns.len() * rows.len() > 2 * limits::TILEMAP_TILES {
            return Err(ArtError::new("its image repeats too many times", "use a larger image"));
        }
        let places = rows.flat_map(|y| columns.clone().map(move |x| [x, y]));
        self.layout.items.extend(places.map(|at| Item::plain(picture, at)));
        Ok(())
    }
}

impl Layout<'_> {
    /// Moves the map so that its least corner is at a view point, or within half a pixel of it.
    /// `nudge` then moves only the geometry.
    pub fn move_to(&mut self, target: [i32; 3], extent: [[i32; 2]; 2], nudge: [i32; 2]) {
        let corners = corners(&self.grid, extent, self.ground);
        // What only leans over the map's edge does not move the map.
        let slack = (self.grid.side() / 2.0) as i32 * PIXEL;
        let least = [0, 1].map(|n| {
            let boxes = self.items.iter().flat_map(|it| &it.boxes).map(|it| it.min[n]);
            boxes.filter(|&it| it < corners.min[n] - slack).fold(corners.min[n], i32::min)
        });
        let [u, v, w] = [target[0] - least[0], target[1] - least[1], target[2] - self.ground];
        let pixels = grid::pixel_of([u, v + PIXEL / 2, w - PIXEL / 4]);
        let [u, v, w] = grid::under(pixels.map(f64::from), w);
        let by = [u + nudge[0], v + nudge[1], w];
        for item in &mut self.items {
            item.at = [0, 1].map(|n| item.at[n] + pixels[n]);
            item.boxes.iter_mut().for_each(|it| *it = grid::moved(it, by));
        }
        self.barriers.iter_mut().for_each(|it| *it = grid::moved(it, [u, v, w]));
        self.levels.iter_mut().flatten().for_each(|it| *it += w);
        (self.grid.origin, self.ground) = (pixels, self.ground + w);
    }
}

/// The flat box at `level` that holds a range of cells.
pub(super) fn corners(grid: &Grid, [min, max]: [[i32; 2]; 2], level: i32) -> ViewBox {
    let corners = [min, [min[0], max[1]], [max[0], min[1]], max].map(|cell| {
        let point = grid::under(grid.point(cell.map(f64::from), [0.0; 2]), level);
        ViewBox { min: point, max: point }
    });
    corners.into_iter().fold(corners[0], grid::union)
}

fn is_collision(name: &str) -> bool {
    ["collision", "collisions"].iter().any(|it| it.eq_ignore_ascii_case(name))
}

fn flags(properties: &Properties, report: &Report) -> Flags {
    let [solid, receive_lights, receive_shadows, cast_shadows] =
        ["solid", "receiveLights", "receiveShadows", "castShadows"]
            .map(|name| properties.switch(name, report).unwrap_or(true));
    Flags { solid, receive_lights, receive_shadows, cast_shadows }
}

fn direction(text: &str) -> value::Parsed<Up> {
    let found = Up::NAMES.iter().find(|it| it.0.eq_ignore_ascii_case(text)).map(|it| it.1);
    found.ok_or_else(|| ("is not a direction", "use one of: +x, -x, +y, -y".into()))
}
