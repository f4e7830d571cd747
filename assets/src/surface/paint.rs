//! Turns appearances into flat pictures at the size they have on screen.
//!
//! Every pixel of these pictures is opaque, so their alpha channel holds the bump map's height.

use std::collections::HashMap;
use std::rc::Rc;

use super::SurfaceError;
use super::artwork::{ArtworkStore, FLAT_HEIGHT};
use super::layout::Appearance;
use super::noise::Mask;
use crate::art::{Image, Rgba};
use crate::model::Facing;

/// Pixels that may be painted for one pack, each layer and octave counted. It bounds time and memory.
const MAX_PAINTED_PIXELS: u64 = 96 << 20;
/// The longest period of a `perlin` material on a floor, in pixels; on a wall it is half of this.
const MAX_NOISE_PERIOD: u32 = 512;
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
    fn of(self, axis: usize, units: f64) -> f64 {
        units * f64::from(self.pixels[axis]) / 65_536.0
    }
}

/// One period of an appearance that repeats.
pub(super) struct Pattern {
    pub picture: Image,
    /// False if its period was rounded, so that it drifts against the world anyway.
    pub exact: bool,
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
                let (size, exact) = period(art.size().map(f64::from), scale);
                self.spend(size, 1)?;
                Pattern { picture: art.with_heights(size), exact }
            }
            Appearance::NoiseLayers(base, layers) => {
                self.noise_layers(store, base, layers, scale)?
            }
            _ => checkerboard(scale),
        });
        self.patterns.insert(key, pattern.clone());
        Ok(pattern)
    }

    /// A square that holds whole periods of every part and of the noise, so that it has no seam.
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
        let sides = || parts.iter().flat_map(|it| [it.picture.width(), it.picture.height()]);
        let limit = sides().fold(longest, u32::max);
        let unit = sides().chain([4]).fold(1, |unit, side| {
            Some(lcm(unit, side))
                .filter(|&both| both <= u64::from(limit))
                .map_or(unit, |both| both as u32)
        });
        let feature = layers.iter().flat_map(|it| it.0.feature).max().unwrap_or(0);
        let wanted = (scale.of(0, 6.0 * f64::from(feature)) as u32).clamp(longest / 2, longest);
        let side = wanted.div_ceil(unit).min(limit / unit) * unit;
        self.spend([side; 2], passes(layers))?;
        // A part whose period does not divide the square is stretched a little until it does.
        let pixel = |part: &Pattern, at: [u32; 2]| {
            let size = [part.picture.width(), part.picture.height()].map(i64::from);
            let [x, y] = [0, 1].map(|axis| {
                let repeats = (i64::from(side) + size[axis] / 2) / size[axis];
                i64::from(at[axis]) * repeats.max(1) * size[axis] / i64::from(side)
            });
            part.picture.get_tiled(x, y)
        };
        let picture = Image::from_fn(side, side, |x, y| {
            pixel(&parts[top_layer(layers, [x.into(), y.into()], side, scale)], [x, y])
        });
        Ok(Pattern { picture, exact: parts.iter().all(|part| part.exact) })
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
                    parts[top_layer(layers, in_texture_space(x, y), 1 << 16, scale)].get(x, y)
                })
            }
            _ => {
                let pattern = self.pattern(store, appearance, scale)?;
                Image::from_fn(width, height, |x, y| {
                    let [s, t] = in_texture_space(x, y);
                    pattern.picture.get_tiled(s, t)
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
fn top_layer(layers: &[(Mask, Appearance)], at: [i64; 2], period: u32, scale: Scale) -> usize {
    let shows = |(mask, _): &(Mask, Appearance)| {
        let features = [0, 1].map(|axis| {
            let count = f64::from(period) / scale.of(axis, mask.feature[axis].into());
            (count.round() as u32).clamp(2, period.max(2))
        });
        mask.shows(at, period, features)
    };
    layers.iter().rposition(shows).map_or(0, |layer| layer + 1)
}

/// A tile's size in pixels, and whether that is exact.
fn period(units: [f64; 2], scale: Scale) -> ([u32; 2], bool) {
    let wanted = [0, 1].map(|axis| scale.of(axis, units[axis]));
    let exact = wanted.iter().all(|side| side.fract() == 0.0);
    // An odd side needs several periods to line up with the map's patches. On a large tile, being
    // a pixel out is the lesser cost.
    let rounded = |side: f64| {
        let near = [4.0, 2.0].map(|step| (side / step).round() * step);
        let even = near.into_iter().find(|it| !exact && side >= 32.0 && (it - side).abs() <= 1.0);
        even.unwrap_or(side.round()).max(1.0) as u32
    };
    (wanted.map(rounded), exact)
}

/// Light has no angle of incidence, so only their tones tell the three facings apart.
fn checkerboard(scale: Scale) -> Pattern {
    let tones: [Rgba; 2] = match scale.facing {
        Facing::Floor => [[214, 212, 204, FLAT_HEIGHT], [196, 194, 188, FLAT_HEIGHT]],
        Facing::WallX => [[164, 166, 172, FLAT_HEIGHT], [150, 152, 160, FLAT_HEIGHT]],
        Facing::WallY => [[118, 122, 136, FLAT_HEIGHT], [106, 110, 126, FLAT_HEIGHT]],
    };
    let (square, exact) = period([CHECKER_SIZE; 2], scale);
    let tone = |x: u32, y: u32| tones[((x / square[0] + y / square[1]) % 2) as usize];
    Pattern { picture: Image::from_fn(2 * square[0], 2 * square[1], tone), exact }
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

pub(super) fn lcm(a: u32, b: u32) -> u64 {
    u64::from(a / gcd(a, b)) * u64::from(b)
}
