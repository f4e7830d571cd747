//! Finds which pictures show on a face or over a sprite, and paints them.
//!
//! The view never rotates, so a face's texture is simply what Tiled draws there, less whatever the
//! engine itself draws in front of it. The picture is then Tiled's whatever the geometry is.

use std::collections::HashMap;
use std::hash::Hash;
use std::ops::Range;

use isolume_core::format::{Piece, PieceFlags, ViewBox, facing};
use isolume_core::offline::{self, Hex, Interval};
use isolume_core::{Point, Rect};

use super::layout::Item;
use super::pictures::{Opacity, Picture};
use super::solids::{Face, Solids};
use crate::art::{ArtError, Image, Rgba};
use crate::bake::Bvh;

/// The pixels that may be looked at for one map. It bounds the time that a compile takes.
const MAX_WORK: usize = 1 << 30;
/// What looking at one more picture counts as, in pixels.
const WORK_FOR_ITEM: usize = 100;
/// How far a tile's edge is spread to fill a crack beside it, nearest first.
const AROUND: [[i32; 2]; 8] = [[0, 1], [0, -1], [1, 0], [-1, 0], [0, 2], [0, -2], [2, 0], [-2, 0]];

/// A picture, at its place in some region.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Stamp {
    picture: usize,
    at: [i32; 2],
    /// Where it is left out, because it shows there on faces of its own that are in front.
    masks: Vec<Hex>,
}

/// Numbers each distinct value, so that what is worked out for one tile serves all that are like it.
struct Numbered<T> {
    all: Vec<T>,
    numbers: HashMap<T, usize>,
}

impl<T: Clone + Eq + Hash> Numbered<T> {
    fn new() -> Self {
        Self { all: Vec::new(), numbers: HashMap::new() }
    }

    fn add(&mut self, value: T) -> usize {
        *self.numbers.entry(value).or_insert_with_key(|value| {
            self.all.push(value.clone());
            self.all.len() - 1
        })
    }
}

/// Where in a region a stamp makes a difference. Each names another stamp.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Shows {
    Anywhere,
    Through(usize),
    On(usize),
}

/// The stamps that make up a face, from the bottom.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Recipe {
    /// The number of the face's outline, measured from the patch that holds its top left corner.
    region: usize,
    owner: Option<usize>,
    /// With each, whether it is the overhang of other geometry.
    stamps: Vec<(usize, bool)>,
}

impl Recipe {
    pub fn without_overhangs(&self) -> Self {
        let kept = self.stamps.iter().filter(|it| !it.1);
        Self { stamps: kept.copied().collect(), ..*self }
    }
}

pub(super) struct Painter<'a> {
    pictures: &'a [Picture],
    items: &'a [Item],
    solids: &'a Solids,
    /// The body of each item that is a sprite and stays where it is.
    bodies: &'a HashMap<usize, ViewBox>,
    tree: Bvh,
    stamps: Numbered<Stamp>,
    regions: Numbered<Hex>,
    counts: HashMap<(usize, usize, Shows), usize>,
    work: usize,
}

impl<'a> Painter<'a> {
    pub fn new(
        pictures: &'a [Picture],
        items: &'a [Item],
        solids: &'a Solids,
        bodies: &'a HashMap<usize, ViewBox>,
    ) -> Self {
        let tree = Bvh::new(items.iter().map(|it| it.rect(pictures)).zip(0..));
        let (stamps, regions, counts) = (Numbered::new(), Numbered::new(), HashMap::new());
        Self { pictures, items, solids, bodies, tree, stamps, regions, counts, work: 0 }
    }

    /// What shows within `hex`, a face's outline, whose top left patch starts at `corner`.
    pub fn recipe(&mut self, face: &Face, hex: &Hex, corner: Point) -> Result<Recipe, ArtError> {
        let (region, items) = (self.regions.add(hex.moved(-corner)), self.items);
        let owner = face.owner.map(|(index, _)| (index, self.stamp(index, corner, Vec::new())));
        let mut stamps = Vec::new();
        for index in self.near(hex)? {
            let shows = match owner {
                Some((own, stamp)) if index == own => {
                    stamps.push((stamp, false));
                    continue;
                }
                Some((own, stamp)) if index < own => Shows::Through(stamp),
                _ => Shows::Anywhere,
            };
            let hides = |body| {
                face.owner.is_some_and(|it| offline::hides_sprite(&self.solids.all[it.1], body))
            };
            if items[index].is_sprite && !self.bodies.get(&index).is_some_and(hides) {
                continue;
            }
            let in_front = items[index].boxes.iter().filter_map(|&view| {
                let block =
                    Piece { view, facing: facing::BLOCK, flags: PieceFlags::HIDES, ..face.piece };
                offline::occluder((0, &face.piece), (1, &block))?.intersection(hex)
            });
            let stamp = self.stamp(index, corner, in_front.collect());
            let count = self.count(region, stamp, shows)?;
            let is_overhang = owner.is_some() && !items[index].boxes.is_empty();
            stamps.extend((count > 0).then_some((stamp, is_overhang)));
        }
        Ok(Recipe { region, owner: owner.map(|it| it.1), stamps })
    }

    /// The stamps that Tiled draws over a sprite and the engine would draw under it.
    pub fn over_sprite(&mut self, sprite: usize) -> Result<Vec<usize>, ArtError> {
        let (items, mut stamps) = (self.items, Vec::new());
        let Some(body) = self.bodies.get(&sprite) else { return Ok(stamps) };
        let hex = Hex::of_rect(&items[sprite].rect(self.pictures));
        let corner = Point::new(hex.x.start, hex.y.start);
        let (region, own) =
            (self.regions.add(hex.moved(-corner)), self.stamp(sprite, corner, Vec::new()));
        for index in self.near(&hex)?.into_iter().filter(|&it| it > sprite) {
            let is_under = |other| offline::is_drawn_before(other, body);
            if items[index].is_sprite && !self.bodies.get(&index).is_some_and(is_under) {
                continue;
            }
            let boxes = items[index].boxes.iter();
            let in_front = boxes.filter(|it| offline::hides_sprite(self.solids.holding(it), body));
            let masks = in_front.filter_map(|it| Hex::of_box(it).intersection(&hex)).collect();
            let stamp = self.stamp(index, corner, masks);
            stamps.extend((self.count(region, stamp, Shows::On(own))? > 0).then_some(stamp));
        }
        Ok(stamps)
    }

    /// The items that may show within an outline, in drawing order.
    fn near(&mut self, hex: &Hex) -> Result<Vec<usize>, ArtError> {
        let mut near = self.tree.search(&hex.rect());
        near.sort_unstable();
        self.spend(near.len() * WORK_FOR_ITEM).map(|()| near)
    }

    fn stamp(&mut self, index: usize, corner: Point, mut masks: Vec<Hex>) -> usize {
        let Item { picture, at: [x, y], .. } = self.items[index];
        masks.iter_mut().for_each(|it| *it = it.moved(-corner));
        self.stamps.add(Stamp { picture, at: [x - corner.x, y - corner.y], masks })
    }

    /// How many pixels of a region a stamp changes.
    fn count(&mut self, region: usize, stamp: usize, shows: Shows) -> Result<usize, ArtError> {
        if let Some(&count) = self.counts.get(&(region, stamp, shows)) {
            return Ok(count);
        }
        let opacity = |stamp: usize, x: i32, y: i32| {
            let Stamp { picture, at, .. } = &self.stamps.all[stamp];
            self.pictures[*picture].opacity(x - at[0], y - at[1])
        };
        let mut count = 0;
        let work = self.each_run(stamp, &self.regions.all[region], |y, run| {
            let matters = |x| match shows {
                Shows::Anywhere => true,
                Shows::Through(other) => opacity(other, x, y) != Opacity::Opaque,
                Shows::On(other) => opacity(other, x, y) != Opacity::Clear,
            };
            count += run.filter(|&x| opacity(stamp, x, y) != Opacity::Clear && matters(x)).count();
        });
        self.counts.insert((region, stamp, shows), count);
        self.spend(work).map(|()| count)
    }

    /// Visits the stretches of a region's rows that lie in a stamp's rectangle and not in its masks.
    /// Gives the work that it took.
    fn each_run(
        &self,
        stamp: usize,
        region: &Hex,
        mut visit: impl FnMut(i32, Range<i32>),
    ) -> usize {
        let Stamp { picture, at, masks } = &self.stamps.all[stamp];
        let [columns, rows] =
            [0, 1].map(|n| Interval::new(at[n], at[n] + self.pictures[*picture].size[n]));
        let (rows, mut holes, mut work) = (rows.intersection(region.y), Vec::new(), 0);
        for y in rows.start..rows.end {
            let row = region.row(y).intersection(columns);
            holes.extend(
                masks.iter().map(|it| it.row(y).intersection(row)).filter(|it| !it.is_empty()),
            );
            holes.sort_unstable_by_key(|it| it.start);
            let mut start = row.start;
            for hole in holes.drain(..).chain([Interval::new(row.end, row.end)]) {
                if start < hole.start {
                    visit(y, start..hole.start);
                }
                start = start.max(hole.end);
            }
            work += (row.start..row.end).len();
        }
        work
    }

    fn spend(&mut self, pixels: usize) -> Result<(), ArtError> {
        self.work += pixels;
        if self.work <= MAX_WORK {
            return Ok(());
        }
        let cause = format!("the map takes more than {} megapixels of painting", MAX_WORK >> 20);
        Err(ArtError::new(cause, "use fewer layers, smaller tiles or a smaller map"))
    }

    pub fn region(&self, recipe: &Recipe) -> Hex {
        self.regions.all[recipe.region]
    }

    /// The pictures of a recipe, with that of the face's own tile first.
    pub fn pictures_of(&self, recipe: &Recipe) -> impl Iterator<Item = &'a Picture> {
        let stamps = recipe.owner.into_iter().chain(recipe.stamps.iter().map(|it| it.0));
        stamps.map(|it| &self.pictures[self.stamps.all[it].picture])
    }

    /// Paints a face at one tick. What no picture covers is black, as the void is; or with
    /// `fills_cracks`, the colour of its own tile's edge if that is near.
    pub fn face(
        &mut self,
        recipe: &Recipe,
        tick: u32,
        fills_cracks: bool,
    ) -> Result<Canvas, ArtError> {
        let region = self.region(recipe);
        let (width, height) = (region.x.end as usize, region.y.end as usize);
        let mut canvas = Canvas { width, pixels: vec![[0, 0, 0, 255]; width * height] };
        if let Some(own) = recipe.owner.filter(|_| fills_cracks) {
            let Stamp { picture, at, .. } = self.stamps.all[own];
            let image = self.pictures[picture].frame_at(tick);
            for (index, pixel) in canvas.pixels.iter_mut().enumerate() {
                let [x, y] = [(index % width) as i32 - at[0], (index / width) as i32 - at[1]];
                let mut around =
                    AROUND.iter().map(|[dx, dy]| image.get((x + dx) as u32, (y + dy) as u32));
                *pixel = around.find(|it| it[3] == 255).unwrap_or(*pixel);
            }
        }
        for &(stamp, _) in &recipe.stamps {
            self.draw(stamp, tick, &region, &mut canvas, None)?;
        }
        Ok(canvas)
    }

    /// Cuts out of a sprite's frame what the stamps from [`Self::over_sprite`] cover.
    pub fn sprite(&mut self, frame: &Image, stamps: &[usize]) -> Result<Image, ArtError> {
        let region = Hex::of_rect(&Rect::new(0, 0, frame.width(), frame.height()));
        let mut canvas = Canvas { width: frame.width() as usize, pixels: frame.pixels().to_vec() };
        stamps
            .iter()
            .try_for_each(|&it| self.draw(it, 0, &region, &mut canvas, Some(Image::CLEAR)))?;
        Ok(Image::from_fn(frame.width(), frame.height(), |x, y| canvas.row(y as i32)[x as usize]))
    }

    /// `in_place_of_opaque` is drawn for the stamp's opaque pixels, if it is given.
    fn draw(
        &mut self,
        stamp: usize,
        tick: u32,
        region: &Hex,
        canvas: &mut Canvas,
        in_place_of_opaque: Option<Rgba>,
    ) -> Result<(), ArtError> {
        let Stamp { picture, at, .. } = self.stamps.all[stamp];
        let image = self.pictures[picture].frame_at(tick);
        let work = self.each_run(stamp, region, |y, run| {
            let source = &image.pixels()
                [((y - at[1]) * image.width() as i32 + run.start - at[0]) as usize..];
            let target =
                &mut canvas.pixels[y as usize * canvas.width + run.start as usize..][..run.len()];
            for (below, &top) in target.iter_mut().zip(source) {
                match top[3] {
                    0 => {}
                    255 => *below = in_place_of_opaque.unwrap_or(top),
                    _ => *below = over(top, *below),
                }
            }
        });
        self.spend(work)
    }
}

/// The pixels of a region's rectangle, from the origin on.
pub(super) struct Canvas {
    width: usize,
    pixels: Vec<Rgba>,
}

impl Canvas {
    pub fn row(&self, y: i32) -> &[Rgba] {
        &self.pixels[y as usize * self.width..][..self.width]
    }
}

/// One colour over another, which keeps its alpha.
fn over(top: Rgba, below: Rgba) -> Rgba {
    let alpha = u32::from(top[3]);
    let mix = |n: usize| {
        ((u32::from(top[n]) * alpha + u32::from(below[n]) * (255 - alpha) + 127) / 255) as u8
    };
    [mix(0), mix(1), mix(2), below[3]]
}
