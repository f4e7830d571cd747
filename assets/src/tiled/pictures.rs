//! The pictures of tiles: cut from their images, then flipped, tinted, resized and turned.

use std::collections::HashMap;
use std::rc::Rc;

use super::tmx::{ImageSource, Map, TileRef, Tileset, tinted};
use crate::art::{ArtError, Image, Rgba};
use crate::model::Library;
use crate::read::Files;
use crate::units::ticks;

/// How much of what is under a pixel it hides, over all the frames of a picture.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Opacity {
    Clear,
    Partial,
    Opaque,
}

/// What Tiled draws for a tile, at the size that it has on the screen.
pub(super) struct Picture {
    /// At least one, and all of one size. Each comes with the tick at which it ends.
    pub frames: Vec<(Image, u32)>,
    /// Its top left corner, from its cell's bottom left or its object's position.
    pub offset: [i32; 2],
    pub size: [i32; 2],
    opacity: Vec<Opacity>,
}

impl Picture {
    fn new(frames: Vec<(Image, u32)>, offset: [i32; 2]) -> Self {
        let first = &frames[0].0;
        let opacity = (0..first.pixels().len()).map(|index| {
            let mut alphas = frames.iter().map(|it| it.0.pixels()[index][3]);
            match alphas.clone().all(|it| it == 255) {
                true => Opacity::Opaque,
                false if alphas.all(|it| it == 0) => Opacity::Clear,
                false => Opacity::Partial,
            }
        });
        let (size, opacity) = ([first.width() as i32, first.height() as i32], opacity.collect());
        Self { frames, offset, size, opacity }
    }

    /// Outside the picture it is clear.
    pub fn opacity(&self, x: i32, y: i32) -> Opacity {
        match (0..self.size[0]).contains(&x) && (0..self.size[1]).contains(&y) {
            true => self.opacity[(y * self.size[0] + x) as usize],
            false => Opacity::Clear,
        }
    }

    /// The ticks after which its animation repeats.
    pub fn period(&self) -> u32 {
        self.frames[self.frames.len() - 1].1
    }

    pub fn frame_at(&self, tick: u32) -> &Image {
        &self.frames[self.frames.partition_point(|it| it.1 <= tick % self.period())].0
    }
}

/// How a tile is to be drawn.
#[derive(Clone, Copy, Debug)]
pub(super) struct Style {
    pub tint: Rgba,
    /// The screen's pixels for each of the map's, across and down.
    pub scale: [f64; 2],
    /// For a tile object, its size in the map's pixels (0 for the tile's own) and its rotation.
    pub object: Option<([f64; 2], f64)>,
}

impl Style {
    pub const PLAIN: Self = Self { tint: [255; 4], scale: [1.0; 2], object: None };
}

/// Makes each picture once.
pub(super) struct Pictures<'a> {
    pub all: Vec<Picture>,
    map: &'a Map,
    files: &'a mut Files,
    library: &'a mut Library,
    images: HashMap<ImageSource, Rc<Image>>,
    /// A style holds floats, so it cannot be hashed, but it prints exactly.
    known: HashMap<(TileRef, String), usize>,
}

impl<'a> Pictures<'a> {
    pub fn new(map: &'a Map, files: &'a mut Files, library: &'a mut Library) -> Self {
        Self { all: Vec::new(), map, files, library, images: HashMap::new(), known: HashMap::new() }
    }

    /// The index of a tile's picture.
    pub fn of_tile(&mut self, tile: TileRef, style: Style) -> Result<usize, ArtError> {
        let key = (tile, format!("{style:?}"));
        if let Some(&index) = self.known.get(&key) {
            return Ok(index);
        }
        let tileset = &self.map.tilesets[tile.tileset];
        let frames = self.frames(tileset, tile)?;
        let (corner, size) = self.extent(tileset, &frames[0].0, style);
        let index = self.add(frames, corner, size, style)?;
        self.known.insert(key, index);
        Ok(index)
    }

    /// The index of an image layer's picture.
    pub fn of_image(&mut self, source: &ImageSource, style: Style) -> Result<usize, ArtError> {
        let image = Image::clone(&*self.image(source)?);
        let size = [image.width(), image.height()].map(f64::from);
        self.add(vec![(image, 1)], [0.0; 2], size, style)
    }

    fn add(
        &mut self,
        mut frames: Vec<(Image, u32)>,
        corner: [f64; 2],
        size: [f64; 2],
        style: Style,
    ) -> Result<usize, ArtError> {
        let [width, height] = [0, 1].map(|n| (size[n] * style.scale[n]).round().max(1.0) as u32);
        Image::check_size(width, height)?;
        self.library.spend(frames.len() * (width * height) as usize, frames.len())?;
        if (0..2).any(|n| (corner[n] * style.scale[n]).abs() > f64::from(Image::MAX_SIDE)) {
            return Err(ArtError::new(
                "its picture is moved too far",
                "reduce the tileset's drawing offset",
            ));
        }
        let corner = [0, 1].map(|n| (corner[n] * style.scale[n] + 0.5).floor() as i32);
        let mut offset = corner;
        for (image, _) in &mut frames {
            let sized = image.resized(width, height);
            *image = Image::from_fn(width, height, |x, y| tinted(sized.get(x, y), style.tint));
            if let Some((_, degrees)) = style.object.filter(|it| it.1 != 0.0) {
                (*image, offset) = rotated(image, corner, degrees)?;
            }
        }
        self.all.push(Picture::new(frames, offset));
        Ok(self.all.len() - 1)
    }

    /// Where Tiled draws a tile: as [`Picture::offset`], and its size, in the map's pixels.
    fn extent(&self, tileset: &Tileset, image: &Image, style: Style) -> ([f64; 2], [f64; 2]) {
        let own = [image.width(), image.height()].map(f64::from);
        let (space, alignment) = match style.object {
            Some((size, _)) if size[0] > 0.0 && size[1] > 0.0 => (size, tileset.alignment),
            Some(_) => (own, tileset.alignment),
            None if tileset.fits_cell => (self.map.cell_size.map(f64::from), [0.0, 1.0]),
            None => (own, [0.0, 1.0]),
        };
        let mut scale = [0, 1].map(|n| space[n] / own[n]);
        if tileset.keeps_aspect {
            scale = [scale[0].min(scale[1]); 2];
        }
        let size = [0, 1].map(|n| own[n] * scale[n]);
        let corner = |n: usize| {
            tileset.offset[n] * scale[n] - space[n] * alignment[n] + (space[n] - size[n]) / 2.0
        };
        ([0, 1].map(corner), size)
    }

    /// A tile's frames, flipped, on canvases of one size.
    fn frames(&mut self, tileset: &Tileset, tile: TileRef) -> Result<Vec<(Image, u32)>, ArtError> {
        let still = [(tile.id, 0)];
        let listed = tileset.tiles.get(&tile.id).map(|it| &it.frames[..]);
        let listed = listed.filter(|it| !it.is_empty()).unwrap_or(&still);
        let is_animated = listed.iter().any(|it| it.1 > 0);
        let (mut frames, mut millis, mut end) = (Vec::new(), 0, 0);
        for &(id, duration) in if is_animated { listed } else { &listed[..1] } {
            millis += duration;
            end = ticks(millis).max(end + 1);
            frames.push((flipped(&self.cut(tileset, id)?, tile.flips), end));
        }
        let width = frames.iter().map(|it| it.0.width()).fold(0, u32::max);
        let height = frames.iter().map(|it| it.0.height()).fold(0, u32::max);
        Image::check_size(width, height)?;
        self.library.spend(frames.len() * (width * height) as usize, 0)?;
        for (image, _) in &mut frames {
            let above = height - image.height();
            *image = Image::from_fn(width, height, |x, y| image.get(x, y.wrapping_sub(above)));
        }
        Ok(frames)
    }

    fn cut(&mut self, tileset: &Tileset, id: u32) -> Result<Image, ArtError> {
        if let Some(fault) = &tileset.fault {
            return Err(fault.clone());
        }
        let missing = || {
            let cause = format!("the tileset `{}` has no tile {id}", tileset.name);
            ArtError::new(cause, "erase or repaint it in Tiled, or restore the tileset's image")
        };
        let (image, [left, top, width, height]) = match &tileset.sheet {
            Some(sheet) => {
                let image = self.image(&sheet.source)?;
                let step = sheet.tile_size.map(|side| side + sheet.spacing);
                let count =
                    |side: u32, step| (side + sheet.spacing).saturating_sub(sheet.margin) / step;
                let (columns, rows) =
                    (count(image.width(), step[0]), count(image.height(), step[1]));
                if id >= columns * rows {
                    return Err(missing());
                }
                let [left, top] = [id % columns * step[0], id / columns * step[1]];
                let [width, height] = sheet.tile_size;
                (image, [left + sheet.margin, top + sheet.margin, width, height])
            }
            None => {
                let own = tileset.tiles.get(&id).and_then(|it| it.image.as_ref());
                let (source, part) = own.ok_or_else(missing)?;
                let image = self.image(source)?;
                let whole = [0, 0, image.width(), image.height()];
                (image, [0, 1, 2, 3].map(|n| part[n].unwrap_or(whole[n])))
            }
        };
        Image::check_size(width, height)?;
        self.library.spend((width * height) as usize, 0)?;
        Ok(image.cropped(left, top, width, height))
    }

    fn image(&mut self, source: &ImageSource) -> Result<Rc<Image>, ArtError> {
        if !self.images.contains_key(source) {
            self.library.spend(0, 0)?;
            let image = source.load(self.files)?;
            self.library.spend(image.pixels().len(), 0)?;
            self.images.insert(source.clone(), Rc::new(image));
        }
        Ok(self.images[source].clone())
    }
}

/// Tiled flips about the diagonal first.
fn flipped(image: &Image, [horizontally, vertically, diagonally]: [bool; 3]) -> Image {
    let (width, height) = (image.width(), image.height());
    let (width, height) = if diagonally { (height, width) } else { (width, height) };
    Image::from_fn(width, height, |x, y| {
        let x = if horizontally { width - 1 - x } else { x };
        let y = if vertically { height - 1 - y } else { y };
        if diagonally { image.get(y, x) } else { image.get(x, y) }
    })
}

/// A point turned clockwise on the picture about the origin.
pub(super) fn turned([x, y]: [f64; 2], degrees: f64) -> [f64; 2] {
    // The standard library's sine may differ between systems, and packs must not.
    let (sin, cos) = libm::sincos(degrees.to_radians());
    [x * cos - y * sin, x * sin + y * cos]
}

/// An image whose top left is at `corner`, turned about the origin, and its new top left.
fn rotated(image: &Image, corner: [i32; 2], degrees: f64) -> Result<(Image, [i32; 2]), ArtError> {
    let [left, top] = corner.map(f64::from);
    let [right, bottom] = [left + f64::from(image.width()), top + f64::from(image.height())];
    let corners = [[left, top], [right, top], [left, bottom], [right, bottom]];
    let [min, max] = crate::room::polygon::bounds(&corners.map(|it| turned(it, degrees)));
    let (min, max) = (min.map(f64::floor), max.map(f64::ceil));
    let [width, height] = [0, 1].map(|n| (max[n] - min[n]) as u32);
    Image::check_size(width, height)?;
    let image = Image::from_fn(width, height, |x, y| {
        let [x, y] = turned([min[0] + f64::from(x) + 0.5, min[1] + f64::from(y) + 0.5], -degrees);
        image.get((x - left).floor() as i32 as u32, (y - top).floor() as i32 as u32)
    });
    Ok((image, min.map(|it| it as i32)))
}
