//! Areas that are painted in a mask, one colour or palette index for each.

use super::Layouts;
use crate::art::{ArtError, Image, Rgb, report_art};
use crate::model::Point2;
use crate::room::{outlines, without_holes};
use crate::xml::{Fields, Node, Text, value};

/// How far a walkbox reaches into its neighbours in the mask, in pixels. Outlines run a little
/// inside their paint, so those that merely met would not join.
const OVERLAP: i32 = 3;

/// Which pixels of a mask are meant.
#[derive(Clone, Copy)]
enum Paint {
    /// All but those of index 0; in a picture with no palette, all but the black and the clear.
    Any,
    Index(u8),
    Colour(Rgb),
}

/// Rows of pixels: 1 in the area, and 0 outside it.
pub(super) type Region = Vec<Vec<u8>>;

fn paint(text: &str) -> value::Parsed<Paint> {
    let paint = text.parse().map(Paint::Index).or_else(|_| value::colour(text).map(Paint::Colour));
    paint.map_err(|_| ("is neither an index nor a colour", "write 0 to 255, or #rrggbb".into()))
}

impl Layouts<'_> {
    /// The pixels that the element's `index` picks from its mask. A failure is reported.
    pub(super) fn region(
        &mut self,
        name: Text<'_>,
        fields: &Fields<'_>,
        body: &Node,
    ) -> Option<Region> {
        let own = match fields.text("index") {
            Some(_) => fields.parsed("index", paint)?,
            None => Paint::Any,
        };
        let image = self.overlay(name, "mask")?;
        let indices = self.head.media.borrow_mut().indices(name.value);
        let pick = |paint| select(&image, indices.as_deref(), paint);
        let mut region =
            pick(own).map_err(|it| report_art(self.report, fields.at("index"), &it)).ok()?;
        if fields.node.is("walkbox") {
            let attribute = |node: &Node, name| {
                node.attributes
                    .iter()
                    .find(|it| it.name.eq_ignore_ascii_case(name))
                    .map(|it| it.value.trim().to_owned())
            };
            let shares_mask = |node: &Node| {
                attribute(node, "mask").is_some_and(|it| it.eq_ignore_ascii_case(name.value))
            };
            let neighbours = body.children.iter().filter(|it| it.is("walkbox") && shares_mask(it));
            let neighbours =
                neighbours.filter_map(|it| pick(paint(&attribute(it, "index")?).ok()?).ok());
            let floor: Vec<Region> = neighbours.collect();
            (0..OVERLAP).for_each(|_| region = grown(&region, &floor));
        }
        Some(region)
    }

    /// One polygon for each separate part of a region. A failure is reported.
    pub(super) fn polygons(&self, region: &Region, name: Text<'_>) -> Option<Vec<Vec<Point2>>> {
        let polygons = outlines(region, self.corners_left()).map(without_holes);
        if polygons.is_none() {
            let cause = format!("the edge of this area in `{}` is too ragged", name.value);
            self.report.error(name.at, cause, "smooth it, and remove stray pixels and pinholes");
        }
        polygons
    }
}

fn select(image: &Image, indices: Option<&[u8]>, paint: Paint) -> Result<Region, ArtError> {
    let pixels = image.pixels().iter();
    let picked: Vec<bool> = match (paint, indices) {
        (Paint::Any, Some(indices)) => indices.iter().map(|&it| it != 0).collect(),
        (Paint::Any, None) => pixels.map(|&it| Image::is_opaque(it) && it[..3] != [0; 3]).collect(),
        (Paint::Colour(colour), _) => {
            pixels.map(|&it| Image::is_opaque(it) && it[..3] == colour).collect()
        }
        (Paint::Index(index), Some(indices)) => indices.iter().map(|&it| it == index).collect(),
        (Paint::Index(_), None) => {
            let remedy =
                "export it as an indexed PNG, or give the area's colour, as in index=\"#ff0000\"";
            return Err(ArtError::new("the mask is not an indexed PNG", remedy));
        }
    };
    if !picked.contains(&true) {
        let used: std::collections::BTreeSet<_> = indices.unwrap_or_default().iter().collect();
        let remedy = match used.is_empty() {
            true => "paint the area, or correct its colour".into(),
            false => format!("it uses the indices {used:?}"),
        };
        return Err(ArtError::new("no pixel of the mask is in this area", remedy));
    }
    Ok(picked
        .chunks(image.width() as usize)
        .map(|row| row.iter().map(|&it| it.into()).collect())
        .collect())
}

/// The region, and the pixels beside it that are in any of `others`.
fn grown(region: &Region, others: &[Region]) -> Region {
    let has = |x: usize, y: usize| region.get(y).and_then(|row| row.get(x)) == Some(&1);
    let is_beside = |x: usize, y: usize| {
        has(x.wrapping_sub(1), y) || has(x + 1, y) || has(x, y.wrapping_sub(1)) || has(x, y + 1)
    };
    let pixel = |x, y: usize| has(x, y) || is_beside(x, y) && others.iter().any(|it| it[y][x] == 1);
    (0..region.len()).map(|y| (0..region[y].len()).map(|x| pixel(x, y).into()).collect()).collect()
}
