//! Turns appearances into flat pictures at the size they have on screen.
//!
//! Every pixel of these pictures is opaque, so their alpha channel holds the bump map's height.

use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;

use super::SurfaceError;
use super::artwork::{ArtworkStore, FLAT_HEIGHT};
use super::layout::Appearance;
use super::noise::Mask;
use super::period::{InTile, Period};
use crate::art::{Image, Rgba};
use crate::model::Facing;

/// Pixels that may be painted for one pack, each layer and octave counted. It bounds time and memory.
const MAX_PAINTED_PIXELS: u64 = 96 << 20;
/// About the longest period of a `perlin` material on a floor, in pixels; on a wall it is half of this.
const MAX_NOISE_PERIOD: u32 = 512;
/// The pixels to a side of a tile that is all one colour, whose true size does not show.
const PLAIN_TILE: u32 = 4;
/// The `default` material's squares, in world units.
const CHECKER_SIZE: f64 = 16.0;

/// How a plane's art is scaled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Scale {
    pub facing: Facing,
    /// Pixels in 65,536 world units, along `u` and `v`.
    pub pixels: [i32; 2],
}

impl Scale {
    pub fn of(self, axis: usize, units: f64) -> f64 {
        units * f64::from(self.pixels[axis]) / 65_536.0
    }
}

/// One period of an appearance that repeats.
pub(super) struct Pattern {
    pub picture: Image,
    pub periods: [Period; 2],
}

impl Pattern {
    /// Whether it is one tile of just its true size, and so needs no help to stay on the grid.
    pub fn is_whole(&self) -> bool {
        self.periods.iter().all(|it| it.is_whole())
    }

    /// Lays out tiles. `tile` gives a pixel of one tile, which may be of two sizes along each axis.
    fn tiled(periods: [Period; 2], mut tile: impl FnMut([InTile; 2]) -> Rgba) -> Self {
        let [columns, rows] = periods.map(|period| places(period.pixels, period.stored_tile()));
        let pixel = |x: u32, y: u32| tile([columns[x as usize], rows[y as usize]]);
        Self { picture: Image::from_fn(periods[0].pixels, periods[1].pixels, pixel), periods }
    }

    fn get(&self, [x, y]: [InTile; 2]) -> Rgba {
        self.picture.get_tiled(self.periods[0].pixel(x), self.periods[1].pixel(y))
    }
}

/// Where each of a row of pixels lies among tiles of this size.
fn places(pixels: u32, tile: f64) -> Vec<InTile> {
    (0..pixels).map(|pixel| InTile::of(pixel.into(), tile)).collect()
}

/// A rectangle of texture space, in pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Region {
    /// The top left corner, measured from where patterns start.
    pub corner: [i64; 2],
    pub size: [u32; 2],
}

#[derive(Default)]
pub(super) struct Painter {
    patterns: HashMap<(Appearance, Scale), Rc<Pattern>>,
    spent: u64,
}

impl Appearance {
    /// Whether it is the same on planes of any size.
    pub fn repeats(&self) -> bool {
        match self {
            Self::Invisible | Self::Checkerboard | Self::Tiled(_) => true,
            Self::NoiseLayers(base, layers) => {
                base.repeats() && layers.iter().all(|it| it.1.repeats())
            }
            Self::Stretched(_) | Self::Bordered(_) | Self::Composite(..) => false,
        }
    }
}

impl Painter {
    /// Accounts for `passes` over a picture of `size`, before anything is allocated for it.
    fn spend(&mut self, [width, height]: [u32; 2], passes: u32) -> Result<(), SurfaceError> {
        let pixels = u64::from(width) * u64::from(height);
        let work = self.spent + pixels.saturating_mul(passes.into());
        if pixels > Image::MAX_PIXELS {
            return Err(SurfaceError::too_much_texture(format!(
                "this plane's material needs a texture of {width}x{height} pixels, and the most is {} pixels",
                Image::MAX_PIXELS
            )));
        } else if work > MAX_PAINTED_PIXELS {
            return Err(SurfaceError::too_much_texture(format!(
                "with this plane, the pack's materials take more than {MAX_PAINTED_PIXELS} pixels of painting"
            )));
        }
        self.spent = work;
        Ok(())
    }

    /// One period of an appearance that [repeats](Appearance::repeats).
    pub fn pattern(
        &mut self,
        store: &ArtworkStore,
        appearance: &Appearance,
        scale: Scale,
    ) -> Result<Rc<Pattern>, SurfaceError> {
        let key = (appearance.clone(), scale);
        if let Some(pattern) = self.patterns.get(&key) {
            return Ok(pattern.clone());
        }
        let pattern = Rc::new(match appearance {
            Appearance::Tiled(art) => {
                let art = store.get(*art);
                let mut periods = tile_periods(art.size().map(f64::from), scale);
                if art.is_plain() && !periods.iter().all(|it| it.is_whole()) {
                    periods = [Period::whole(PLAIN_TILE); 2];
                }
                self.spend(periods.map(|it| it.pixels), 1)?;
                // Resizing each tile by itself keeps a thin line in all of them or in none.
                let mut sized = BTreeMap::new();
                Pattern::tiled(periods, |[x, y]| {
                    let size = [x.width, y.width];
                    sized
                        .entry(size)
                        .or_insert_with(|| art.with_heights(size))
                        .get(x.offset, y.offset)
                })
            }
            Appearance::NoiseLayers(base, layers) => {
                self.noise_layers(store, base, layers, scale)?
            }
            _ => checkerboard(scale),
        });
        self.patterns.insert(key, pattern.clone());
        Ok(pattern)
    }

    /// A rectangle that holds whole periods of every part and of the noise, so that it has no seam.
    fn noise_layers(
        &mut self,
        store: &ArtworkStore,
        base: &Appearance,
        layers: &[(Mask, Appearance)],
        scale: Scale,
    ) -> Result<Pattern, SurfaceError> {
        let appearances = [base].into_iter().chain(layers.iter().map(|layer| &layer.1));
        let parts = appearances
            .map(|appearance| self.pattern(store, appearance, scale))
            .collect::<Result<Vec<_>, _>>()?;
        let longest = MAX_NOISE_PERIOD / if scale.facing == Facing::Floor { 1 } else { 2 };
        let feature = layers.iter().flat_map(|it| it.0.feature).max().unwrap_or(0);
        let wanted = (scale.of(0, 6.0 * f64::from(feature)) as u32).clamp(longest / 2, longest);
        let periods = whole_noise_period(&parts, wanted, longest).map_or_else(
            || [0, 1].map(|axis| noise_period(&parts, axis, wanted, longest)),
            |period| [period; 2],
        );
        let size = periods.map(|it| it.pixels);
        self.spend(size, passes(layers))?;
        // A part whose tiles do not divide the rectangle is stretched a little until they do.
        let places_in = |part: &Rc<Pattern>| {
            [0, 1].map(|axis| {
                let tiles = (periods[axis].tile / part.periods[axis].tile).round().max(1.0);
                places(size[axis], f64::from(size[axis]) / tiles)
            })
        };
        let places: Vec<_> = parts.iter().map(places_in).collect();
        let picture = Image::from_fn(size[0], size[1], |x, y| {
            let top = top_layer(layers, [x.into(), y.into()], size, scale);
            parts[top].get([places[top][0][x as usize], places[top][1][y as usize]])
        });
        Ok(Pattern { picture, periods })
    }

    /// Paints any appearance over `region`.
    pub fn picture(
        &mut self,
        store: &ArtworkStore,
        appearance: &Appearance,
        scale: Scale,
        region: Region,
    ) -> Result<Image, SurfaceError> {
        self.spend(region.size, 1)?;
        let [width, height] = region.size;
        let in_texture_space =
            |x: u32, y: u32| [region.corner[0] + i64::from(x), region.corner[1] + i64::from(y)];
        Ok(match appearance {
            Appearance::Stretched(art) => store.get(*art).with_heights(region.size),
            Appearance::Bordered(appearance) => {
                bordered(&self.picture(store, appearance, scale, region)?)
            }
            Appearance::Composite(base, overlays) => {
                let base = self.picture(store, base, scale, region)?;
                let mut picture = base.clone();
                for (area, appearance) in overlays {
                    let pixel = |axis: usize, share: i32| {
                        ((share as u64 * u64::from(region.size[axis]) + 0x8000) >> 16) as u32
                    };
                    let (left, right) = (pixel(0, area.min[0]), pixel(0, area.max[0]));
                    let (low, high) = (pixel(1, area.min[1]), pixel(1, area.max[1]));
                    let top = if scale.facing == Facing::Floor { low } else { height - high };
                    let size = [right - left, high - low];
                    let overlay = match appearance {
                        Appearance::Invisible => base.cropped(left, top, size[0], size[1]),
                        _ => self.picture(
                            store,
                            appearance,
                            scale,
                            Region::from_corner(size, scale),
                        )?,
                    };
                    for (x, y) in (0..size[1]).flat_map(|y| (0..size[0]).map(move |x| (x, y))) {
                        picture.set(left + x, top + y, overlay.get(x, y));
                    }
                }
                picture
            }
            Appearance::NoiseLayers(base, layers) if !appearance.repeats() => {
                self.spend(region.size, passes(layers))?;
                let mut parts = vec![self.picture(store, base, scale, region)?];
                for (_, appearance) in layers {
                    parts.push(self.picture(store, appearance, scale, region)?);
                }
                Image::from_fn(width, height, |x, y| {
                    parts[top_layer(layers, in_texture_space(x, y), [1 << 16; 2], scale)].get(x, y)
                })
            }
            _ => {
                let pattern = self.pattern(store, appearance, scale)?;
                Image::from_fn(width, height, |x, y| {
                    let at = in_texture_space(x, y);
                    pattern.get([0, 1].map(|axis| InTile::of(at[axis], pattern.periods[axis].tile)))
                })
            }
        })
    }
}

impl Region {
    /// A region whose patterns start at its least `u` and `v`, which on a wall is its bottom left.
    pub fn from_corner(size: [u32; 2], scale: Scale) -> Self {
        let top = if scale.facing == Facing::Floor { 0 } else { -i64::from(size[1]) };
        Self { corner: [0, top], size }
    }
}

fn passes(layers: &[(Mask, Appearance)]) -> u32 {
    1 + layers.iter().map(|(mask, _)| mask.octaves).sum::<u32>()
}

/// Which part shows at a pixel: 0 for the base, or else the layer's number from 1.
fn top_layer(layers: &[(Mask, Appearance)], at: [i64; 2], period: [u32; 2], scale: Scale) -> usize {
    let shows = |(mask, _): &(Mask, Appearance)| {
        let features = [0, 1].map(|axis| {
            let count = f64::from(period[axis]) / scale.of(axis, mask.feature[axis].into());
            (count.round() as u32).clamp(2, period[axis].max(2))
        });
        mask.shows(at, period, features)
    };
    layers.iter().rposition(shows).map_or(0, |layer| layer + 1)
}

/// The side of a square of noise, if the parts' tiles are whole numbers of pixels and the base's fill it.
fn whole_noise_period(parts: &[Rc<Pattern>], wanted: u32, longest: u32) -> Option<Period> {
    let sides = || parts.iter().flat_map(|it| it.periods.map(|it| it.pixels));
    let limit = sides().fold(longest, u32::max);
    let unit = sides().chain([4]).fold(1, |unit, side| {
        let both = Some(lcm(unit, side)).filter(|&both| both <= u64::from(limit));
        both.map_or(unit, |both| both as u32)
    });
    let side = wanted.div_ceil(unit).min(limit / unit) * unit;
    let is_filled = parts[0].periods.iter().all(|it| side.is_multiple_of(it.pixels));
    (is_filled && parts.iter().all(|it| it.is_whole())).then_some(Period::whole(side))
}

/// One side of a rectangle of noise. It holds whole tiles of the base, and of each layer if it can.
fn noise_period(parts: &[Rc<Pattern>], axis: usize, wanted: u32, longest: u32) -> Period {
    let tiles = || parts.iter().map(|it| it.periods[axis].tile);
    let largest = tiles().fold(0.0, f64::max);
    let longest = 1.25 * largest.max(longest.into());
    let base = tiles().find(|&tile| tile > f64::from(PLAIN_TILE)).unwrap_or(largest);
    let unit = tiles().fold(base, |unit, tile| {
        let mut multiples = (1..).map(|n| f64::from(n) * unit).take_while(|&it| it <= longest);
        multiples.find(|it| (it / tile - (it / tile).round()).abs() < 1e-6).unwrap_or(unit)
    });
    Period::within(unit, 0.7 * largest.max(wanted.into())..=longest).as_one_tile()
}

fn tile_periods(units: [f64; 2], scale: Scale) -> [Period; 2] {
    Period::of_tile([0, 1].map(|axis| scale.of(axis, units[axis])))
}

/// Light has no angle of incidence, so only their tones tell the three facings apart.
fn checkerboard(scale: Scale) -> Pattern {
    let tones: [Rgba; 2] = match scale.facing {
        Facing::Floor => [[214, 212, 204, FLAT_HEIGHT], [196, 194, 188, FLAT_HEIGHT]],
        Facing::WallX => [[164, 166, 172, FLAT_HEIGHT], [150, 152, 160, FLAT_HEIGHT]],
        Facing::WallY => [[118, 122, 136, FLAT_HEIGHT], [106, 110, 126, FLAT_HEIGHT]],
    };
    Pattern::tiled(tile_periods([2.0 * CHECKER_SIZE; 2], scale), |places| {
        let [right, lower] = places.map(|it| 2 * it.offset >= it.width);
        tones[usize::from(right != lower)]
    })
}

fn bordered(picture: &Image) -> Image {
    let (width, height) = (picture.width(), picture.height());
    Image::from_fn(width, height, |x, y| {
        let [red, green, blue, bump] = picture.get(x, y);
        let on_border = x == 0 || y == 0 || x + 1 == width || y + 1 == height;
        let shade =
            |channel: u8| if on_border { (u32::from(channel) * 5 / 8) as u8 } else { channel };
        [shade(red), shade(green), shade(blue), bump]
    })
}

pub(super) fn gcd(a: u32, b: u32) -> u32 {
    if b == 0 { a } else { gcd(b, a % b) }
}

pub(crate) fn lcm(a: u32, b: u32) -> u64 {
    u64::from(a / gcd(a, b)) * u64::from(b)
}
