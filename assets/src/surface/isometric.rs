//! Takes a tile that is drawn isometrically apart into the flat pictures that materials are made of.
//!
//! This undoes the [shear](super::shear) pixel for pixel, so a 2:1 tile is drawn again as it was.

use isolume_core::Point;
use isolume_core::format::{VIEW_BITS, ViewBox};
use isolume_core::offline::Hex;

use super::artwork::filled_in;
use super::shear::source;
use crate::art::Image;
use crate::model::Facing;

/// How far a picture's area may be from that of the diamond or the cube that it is taken for.
const AREA_TOLERANCE: f64 = 0.12;

/// Where a diamond or a cube is in a picture.
#[derive(Clone, Copy, Debug)]
pub(crate) struct IsometricTile {
    left: u32,
    top: u32,
    width: u32,
    /// The height of its top, and that of its upright edges, which a diamond does not have.
    top_height: u32,
    side_height: u32,
    /// Whether its outline is plainly such a shape.
    pub is_plain: bool,
}

impl IsometricTile {
    /// `None` if the picture is too small to hold one.
    pub fn find(image: &Image) -> Option<Self> {
        let is_opaque = |x, y| Image::is_opaque(image.get(x, y));
        let rows_in = |x| (0..image.height()).filter(move |&y| is_opaque(x, y));
        let mut columns = (0..image.width()).filter(|&x| rows_in(x).next().is_some());
        let (first, last) = (columns.next()?, columns.next_back()?);
        let top = (first..=last).filter_map(|x| rows_in(x).next()).min()?;
        let height = (first..=last).filter_map(|x| rows_in(x).next_back()).max()? + 1 - top;
        // A diamond's corners are too thin to fill the pixels at its sides.
        let margin = u32::from((last + 1 - first) % 4 == 2 && rows_in(first).count() <= 2);
        let (left, width) = (first.wrapping_sub(margin), last + 1 - first + 2 * margin);
        let top_height = match rows_in(first).count() {
            ..=3 => height,
            _ => 2 * (rows_in(first).next()? - top),
        };
        let top_height = if top_height.abs_diff(width / 2) <= 2 { width / 2 } else { top_height };
        let side_height = Some(height.saturating_sub(top_height)).filter(|&it| it > 1).unwrap_or(0);
        let area = f64::from(width) * (f64::from(top_height) / 2.0 + f64::from(side_height));
        let opaque = image.pixels().iter().filter(|&&it| Image::is_opaque(it)).count() as f64;
        let corners = [first, last].into_iter().flat_map(|x| [(x, top), (x, top + height - 1)]);
        let is_plain = (opaque / area - 1.0).abs() <= AREA_TOLERANCE
            && width <= 4 * top_height
            && !corners.into_iter().any(|(x, y)| is_opaque(x, y));
        let tile = Self { left, top, width, top_height, side_height, is_plain };
        (width >= 4 && top_height >= 2).then_some(tile)
    }

    pub fn is_cube(&self) -> bool {
        self.side_height > 0
    }

    /// The side of its top in texels, if it is not resized.
    pub fn side(&self) -> u32 {
        self.width.div_ceil(4) * 2
    }

    /// The width and height of the whole tile, if its top is `side` texels square.
    pub fn size(&self, side: u32) -> [u32; 2] {
        let height = (self.side_height * side + self.top_height / 2) / self.top_height;
        [2 * side, side + height.max(self.is_cube().into())]
    }

    /// What `image`, or a bump map that lies over it, shows on one face. `side` must be even.
    pub fn face(&self, image: &Image, facing: Facing, side: u32) -> Image {
        let whole = Image::from_fn(self.width, self.top_height + self.side_height, |x, y| {
            image.get(self.left.wrapping_add(x), self.top + y)
        });
        let [width, height] = self.size(side);
        let (whole, half) = (filled_in(&whole).resized(width, height), i64::from(side / 2));
        let rise = height - side;
        // The face's top left corner in the picture, its rows, and its corners on a box at the origin.
        let ([left, top], rows, min, max) = match facing {
            Facing::Floor => ([0, half], side, [0, 0, rise], [side, side, rise]),
            Facing::WallY => ([0, half], rise, [0, 0, 0], [0, side, rise]),
            Facing::WallX => ([2 * half, 2 * half], rise, [0, side, 0], [side, side, rise]),
        };
        let [min, max] = [min, max].map(|corner| corner.map(|it| (it as i32) << VIEW_BITS));
        let outline =
            Hex::of_box(&ViewBox { min, max }).moved(Point::new(0, (side / 2 + rise) as i32));
        let mut face = Image::filled(side, rows, Image::CLEAR);
        for y in outline.y.start..outline.y.end {
            for x in outline.row(y).start..outline.row(y).end {
                let [s, t] = source(facing, i64::from(x) - left, 2 * (i64::from(y) - top));
                let [s, t] = [s.rem_euclid(side.into()), t.rem_euclid(rows.into())];
                face.set(s as u32, t as u32, whole.get(x as u32, y as u32));
            }
        }
        face
    }
}
