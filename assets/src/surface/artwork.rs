//! The images behind materials, made opaque and kept once each.

use std::collections::HashMap;
use std::rc::Rc;

use super::area::{Area, Strips};
use crate::art::{Image, Rgba};

/// The most holes that one image makes. Each adds pieces to draw and to cast shadows.
pub(super) const MAX_CLEAR_PARTS: usize = 64;
/// The height of a surface with no bump map.
pub(super) const FLAT_HEIGHT: u8 = 128;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct ArtworkId(usize);

pub(super) struct Artwork {
    diffuse: Image,
    bump: Option<Image>,
    /// The largest clear rectangles, in pixels from the top left.
    pub clear: Vec<Area>,
    /// Whether some clear pixels lie outside all of `clear`.
    pub has_leftovers: bool,
}

#[derive(Default)]
pub(super) struct ArtworkStore {
    artworks: Vec<Rc<Artwork>>,
    known: HashMap<(Image, Option<Image>), ArtworkId>,
    /// The number of pixels in all the stored images.
    pub pixels: usize,
}

impl ArtworkStore {
    pub fn add(&mut self, diffuse: Image, bump: Option<Image>) -> ArtworkId {
        *self.known.entry((diffuse, bump)).or_insert_with_key(|(diffuse, bump)| {
            self.pixels += diffuse.pixels().len() + bump.as_ref().map_or(0, |it| it.pixels().len());
            let (clear, has_leftovers) = clear_parts(diffuse);
            let (diffuse, bump) = (filled_in(diffuse), bump.as_ref().map(filled_in));
            self.artworks.push(Rc::new(Artwork { diffuse, bump, clear, has_leftovers }));
            ArtworkId(self.artworks.len() - 1)
        })
    }

    pub fn get(&self, id: ArtworkId) -> Rc<Artwork> {
        self.artworks[id.0].clone()
    }
}

impl Artwork {
    pub fn size(&self) -> [u32; 2] {
        [self.diffuse.width(), self.diffuse.height()]
    }

    /// Whether it is all one colour, and flat.
    pub fn is_plain(&self) -> bool {
        self.bump.is_none() && self.diffuse.pixels().windows(2).all(|pair| pair[0] == pair[1])
    }

    /// The art at a size in pixels, with the bump map's heights in place of alpha.
    pub fn with_heights(&self, [width, height]: [u32; 2]) -> Image {
        let colours = self.diffuse.resized(width, height);
        let heights = self.bump.as_ref().map(|bump| bump.resized(width, height));
        let brightness =
            |pixel: Rgba| (pixel[..3].iter().map(|&c| u32::from(c)).sum::<u32>() / 3) as u8;
        Image::from_fn(width, height, |x, y| {
            let [red, green, blue, _] = colours.get(x, y);
            [red, green, blue, heights.as_ref().map_or(FLAT_HEIGHT, |it| brightness(it.get(x, y)))]
        })
    }
}

fn clear_parts(image: &Image) -> (Vec<Area>, bool) {
    let (mut strips, mut has_leftovers) = (Strips::default(), false);
    for x in 0..=image.width() {
        let mut runs = Vec::<[i32; 2]>::new();
        let clear = |&y: &u32| x < image.width() && !Image::is_opaque(image.get(x, y));
        for y in (0..image.height()).filter(clear).map(|y| y as i32) {
            match runs.last_mut() {
                Some([_, end]) if *end == y => *end += 1,
                _ => runs.push([y, y + 1]),
            }
        }
        strips.advance(x as i32, runs);
        let parts = &mut strips.finished;
        if parts.len() > MAX_CLEAR_PARTS {
            parts.sort_by_key(|it| (it.min[0] - it.max[0]) * (it.max[1] - it.min[1]));
            parts.truncate(MAX_CLEAR_PARTS);
            has_leftovers = true;
        }
    }
    strips.finished.sort_by_key(|part| part.min);
    (strips.finished, has_leftovers)
}

/// Gives clear pixels the colour of the nearest opaque one, so that no
/// stray colour shows at the edge of a hole.
pub(super) fn filled_in(image: &Image) -> Image {
    let mut filled = image.clone();
    let [width, height] = [image.width(), image.height()].map(i64::from);
    let mut edge: Vec<[i64; 2]> = Vec::new();
    let clear = |image: &Image, [x, y]: [i64; 2]| {
        (0..width).contains(&x)
            && (0..height).contains(&y)
            && !Image::is_opaque(image.get(x as u32, y as u32))
    };
    let around = |[x, y]: [i64; 2]| [[x - 1, y], [x + 1, y], [x, y - 1], [x, y + 1]];
    if !image.pixels().iter().all(|&pixel| Image::is_opaque(pixel)) {
        let all = (0..height).flat_map(|y| (0..width).map(move |x| [x, y]));
        edge.extend(
            all.filter(|&at| !clear(image, at) && around(at).iter().any(|&it| clear(image, it))),
        );
    }
    while !edge.is_empty() {
        for from in std::mem::take(&mut edge) {
            for to in around(from) {
                if clear(&filled, to) {
                    filled.set(
                        to[0] as u32,
                        to[1] as u32,
                        filled.get(from[0] as u32, from[1] as u32),
                    );
                    edge.push(to);
                }
            }
        }
    }
    filled
}
