//! A light, as the renderer sees it.
//!
//! On any plane, the squared distance to a light is `across^2 + down^2 + height^2`, where `across`
//! is linear in a pixel's column and row, `down` is linear in its row alone, and `height` is fixed.
//! A table turns the sum into light, so there is no root or division for any pixel.

use crate::math::{Fx, Point, Rect, Rgb};
use crate::pack::format::{BakedLight, Piece, PieceFlags, Projection, VIEW_BITS, ViewBox, scaled};
use crate::render::packed_light;
use crate::render::shape::{AxisPlane, FAR, Hex, Interval, PIXEL, Ratio, each, square_root};
use crate::world::Light;
use bytemuck::{Pod, Zeroable};

/// A light's size is `1 << DISTANCE_BITS`, in distances and in squared distances alike.
pub(crate) const DISTANCE_BITS: u32 = 24;

/// Light is sampled at the middles of cells, so it can spill a little beyond its true reach.
const SPILL: i32 = 2 * PIXEL;

/// The distance, in 4096ths of a light's size, in the middle of each 256th of its square.
pub(crate) static DISTANCES: [u16; 256] = {
    let mut table = [0; 256];
    let mut step = 0;
    while step < 256 {
        table[step] = ((2 * step as u32 + 1) << 15).isqrt() as u16;
        step += 1;
    }
    table
};

/// How a light's distances change from pixel to pixel on one kind of plane.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Slopes {
    pub(crate) across_by_column: i32,
    pub(crate) across_by_row: i32,
    pub(crate) down_by_row: i32,
}

/// The three parts of the distance from a light to the middle of a pixel on a plane.
#[derive(Clone, Copy, Debug)]
pub struct Distance {
    /// It may have wrapped, if the pixel is far away.
    pub across: i32,
    /// So may this.
    pub down: i32,
    /// It is the same all over the plane.
    pub height_squared: u32,
}

/// The zeroed light is off.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct LightInstance {
    /// In view space.
    pub(crate) position: [i32; 3],
    /// Its size in view units, horizontally and vertically; 0 for a sun.
    pub(crate) reach: [i32; 2],
    /// Turn view lengths into distances, horizontally and vertically.
    pub(crate) per_reach: [Ratio; 2],
    /// By facing.
    slopes: [Slopes; 3],
    pub(crate) colour: [u8; 3],
    pub(crate) bumps: u8,
    /// Strength in 256ths gained per 4096th of its size inward from the rim, times 65,536.
    fade: u32,
    /// Its index among the scene's baked lights, or `NONE` if it is not where one was baked.
    pub(crate) baked: u32,
}

impl LightInstance {
    /// What it must become to stand for a light that shines with a colour, or `None` if it does so
    /// already. `find_baked` gives [`LightInstance::baked`] for a new place or size.
    #[inline(always)]
    pub(in crate::render) fn updated(
        &self,
        (light, shine): (&Light, Rgb),
        projection: &Projection,
        find_baked: impl FnOnce(&BakedLight) -> u32,
    ) -> Option<Self> {
        let reach =
            [projection.horizontal, projection.vertical].map(|scale| scaled(light.size(), scale));
        let colour = packed_light::of_light(shine).map(|it| it as u8);
        let [red, green, blue] = colour;
        // A speck of light would overflow the steps from pixel to pixel.
        if red | green | blue == 0
            || (light.size() > Fx::ZERO && reach[0].min(reach[1]) < 2 * PIXEL)
        {
            return self.is_on().then(Self::default);
        }
        let fading = (Fx::ONE - light.decay()).to_bits().max(256) as u32;
        let (fade, bumps) = (Ratio::new(1 << 20, fading).of_size(256), light.bumps().into());
        let position @ [u, v, w] = projection.view(light.position());
        let is_sized = reach[0] == self.reach[0] && reach[1] == self.reach[1];
        let ([own_u, own_v, own_w], [own_red, own_green, own_blue]) = (self.position, self.colour);
        let is_placed = is_sized && self.is_on() && (u, v, w) == (own_u, own_v, own_w);
        let look = (own_red, own_green, own_blue, self.bumps, self.fade);
        if is_placed && look == (red, green, blue, bumps, fade) {
            return None;
        }
        let sized = if is_sized { *self } else { Self::reaching(reach) };
        let mut now = Self { position, colour, bumps, fade, ..sized };
        if !is_placed {
            now.baked = find_baked(&now.baked_key());
        }
        Some(now)
    }

    #[cold]
    #[inline(never)]
    fn reaching(reach: [i32; 2]) -> Self {
        if reach[0] == 0 {
            return Self::default();
        }
        let per_reach = reach.map(|it| Ratio::new(1 << DISTANCE_BITS, it as u32));
        let [level, upright] = per_reach.map(|it| it.of(PIXEL));
        let floor = Slopes {
            across_by_column: Ratio::new(46_341, 1 << 16).of(level),
            across_by_row: 0,
            down_by_row: Ratio::new(46_341, 1 << 15).of(level),
        };
        // A column steps one unit along a wall and half a unit up it; complete the square.
        let rise = Ratio::new(upright as u32, level as u32).of_size(1 << 12).min(1 << 15);
        let slant = square_root((1 << 26) + rise * rise);
        let wall = Slopes {
            across_by_column: Ratio::new(slant, 1 << 13).of(level),
            across_by_row: Ratio::new(rise, slant).of(upright),
            down_by_row: Ratio::new(1 << 13, slant).of(upright),
        };
        let slopes = [Slopes { across_by_row: -wall.across_by_row, ..wall }, wall, floor];
        Self { reach, per_reach, slopes, ..Self::default() }
    }

    #[inline(always)]
    pub(crate) fn is_on(&self) -> bool {
        self.colour[0] | self.colour[1] | self.colour[2] != 0
    }

    #[inline(always)]
    pub(crate) fn is_sun(&self) -> bool {
        self.reach[0] == 0
    }

    #[inline(always)]
    pub(crate) fn slopes(&self, axis: usize) -> &Slopes {
        &self.slopes[axis.min(2)]
    }

    /// What its shadows depend on, in the form that baked lights are looked up by.
    #[inline(always)]
    pub(crate) fn baked_key(&self) -> BakedLight {
        let [u, v, w] = self.position;
        BakedLight { key: [u, v, w, self.reach[0], self.reach[1]] }
    }

    /// Its distance at a pixel of the map, on a drawn piece that is a squared height below it.
    #[inline(always)]
    pub(crate) fn distance_on(&self, piece: &Piece, height_squared: u32, pixel: Point) -> Distance {
        // Distances are measured from the whole pixel nearest the light's foot, so that every plan
        // steps them alike.
        let plane = AxisPlane::of(piece);
        let (slopes, [x, y]) = (self.slopes(plane.axis), plane.on_map(plane.flat(&self.position)));
        let whole = pixel - Point::new(x >> VIEW_BITS, y >> VIEW_BITS);
        let along = |slope: i32, whole: i32, exact: i32| {
            let to_middle = ((slope >> 4) * (PIXEL / 2 - (exact & (PIXEL - 1)))) >> 4;
            slope.wrapping_mul(whole).wrapping_add(to_middle)
        };
        let by_columns = along(slopes.across_by_column, whole.x, x);
        Distance {
            across: by_columns.wrapping_add(along(slopes.across_by_row, whole.y, y)),
            down: along(slopes.down_by_row, whole.y, y),
            height_squared,
        }
    }

    /// The square of its height above a drawn piece's plane, or `None` if it cannot light that plane.
    #[inline(always)]
    pub(crate) fn squared_height_above(&self, piece: &Piece) -> Option<u32> {
        let plane = AxisPlane::of(piece);
        let height = plane.gap(&self.position);
        if height <= 0 || !piece.flags.contains(PieceFlags::RECEIVES_LIGHTS) {
            return None;
        }
        self.squared(height, plane.axis)
    }

    /// A box that holds all that it lights.
    pub(crate) fn sphere(&self) -> ViewBox {
        if self.is_sun() {
            return ViewBox { min: [-FAR; 3], max: [FAR; 3] };
        }
        ViewBox::at(self.position).grown(self.reach.map(with_margin))
    }

    /// A rectangle of the map that holds all that it lights.
    pub(crate) fn rect(&self) -> Rect {
        if self.is_sun() {
            return Rect { left: -FAR, top: -FAR, right: FAR, bottom: FAR };
        }
        let centre = crate::pack::format::map_pixel(self.position, 0);
        let reach = with_margin(self.reach[0].max(self.reach[1])) / PIXEL + 1;
        // A sphere is sqrt(2) wide and sqrt(1.5) high on the map.
        let (across, down) = (reach + reach / 2, reach + reach / 4);
        Rect {
            left: centre.x - across,
            top: centre.y - down,
            right: centre.x + across,
            bottom: centre.y + down,
        }
    }

    /// The square of a view length along an axis, or `None` if that is out of reach.
    #[inline]
    pub(crate) fn squared(&self, length: i32, axis: usize) -> Option<u32> {
        let distance =
            self.per_reach[axis / 2 % 2].of_size(length.unsigned_abs()) >> (DISTANCE_BITS / 2);
        (distance < 1 << (DISTANCE_BITS / 2)).then(|| distance * distance)
    }

    /// The square of a step in view space, or `None` if that is out of reach.
    pub(crate) fn distance_squared(&self, step: [i32; 3]) -> Option<u32> {
        let sum =
            self.squared(step[0], 0)? + self.squared(step[1], 1)? + self.squared(step[2], 2)?;
        (sum >> DISTANCE_BITS == 0).then_some(sum)
    }

    /// No more than the squared distance to a box grown by `margin`, or `None` if its light cannot
    /// spill that far.
    #[inline(never)]
    pub(crate) fn distance_to(&self, solid: &ViewBox, margin: i32) -> Option<u32> {
        let gap = |n: usize| (solid.min[n] - self.position[n]).max(self.position[n] - solid.max[n]);
        self.distance_squared(each(|n| (gap(n) - margin - SPILL).max(0)))
    }

    /// How far it reaches along a line at a squared distance from it, with a margin.
    #[inline(never)]
    fn reach_at(&self, distance_squared: u32, axis: usize) -> i32 {
        let step = (distance_squared >> (DISTANCE_BITS - 8)) as usize % 256;
        let (share, reach) = (i32::from(DISTANCES[255 - step]) + 80, self.reach[axis / 2 % 2]);
        with_margin((((reach >> 12) + 1) * share).min(reach))
    }

    /// An outline on the map that holds every cell that it lights of a flat piece, a squared height
    /// below it. Follow it with [`Hex::intersection`]. It must not be a sun.
    #[inline(never)]
    pub(crate) fn footprint_on(&self, piece: &Piece, height_squared: u32) -> Option<Hex> {
        let plane = AxisPlane::of(piece);
        let second_axis = if plane.axis == AxisPlane::FLOOR { 1 } else { 2 };
        let foot = plane.flat(&self.position);
        let (min, max) = (plane.flat(&piece.view.min), plane.flat(&piece.view.max));
        let aside = |n: usize, axis: usize| match (min[n] - foot[n]).max(foot[n] - max[n]) - SPILL {
            gap @ 1.. => self.squared(gap, axis),
            _ => Some(0),
        };
        let aside = [aside(0, 0)?, aside(1, second_axis)?];
        if (height_squared + aside[0] + aside[1]) >> DISTANCE_BITS != 0 {
            return None;
        }
        // A piece that is off to one side meets only a chord of the disc.
        let s = self.reach_at(height_squared + aside[1], 0);
        let t = self.reach_at(height_squared + aside[0], second_axis);
        let mut hex = Hex::of_box(&ViewBox {
            min: plane.point([foot[0] - s, foot[1] - t]),
            max: plane.point([foot[0] + s, foot[1] + t]),
        });
        // On the map a disc is sqrt(2) by sqrt(1/2) on a floor, and sqrt(5/4) high on a wall.
        let longer_axis = if self.reach[1] > self.reach[0] { second_axis } else { 0 };
        let ([x, y], radius) = (plane.on_map(foot), self.reach_at(height_squared, longer_axis));
        let around = |middle: i32, half: i32| Interval::of_pixels(middle - half, middle + half);
        if plane.axis == AxisPlane::FLOOR {
            let half = ((radius >> 7) + 1) * 91;
            (hex.x, hex.y) = (around(x, 2 * half), around(y, half));
        } else {
            hex.y = around(y, radius + (radius >> 3));
        }
        Some(hex)
    }

    /// The light that it gives at a squared distance.
    #[inline(never)]
    pub(crate) fn light_at(&self, distance_squared: u32) -> u32 {
        let Some(&distance) = DISTANCES.get((distance_squared >> (DISTANCE_BITS - 8)) as usize)
        else {
            return 0;
        };
        self.attenuation().at(distance)
    }

    #[inline(always)]
    fn attenuation(&self) -> Attenuation {
        let [red, green, blue] = each(|channel| self.colour[channel].into());
        Attenuation {
            red_and_blue: (red << 16 | blue) as u32,
            green: green as u32,
            fade: self.fade >> 1,
            sun: self.is_sun(),
        }
    }

    /// Whether it changes by more than this many 50ths of full light in two pixels.
    #[inline(always)]
    fn is_steeper_than(&self, fiftieths: u32) -> bool {
        let pixels = (self.reach[0] / PIXEL) as u32;
        let peak = u32::from(self.colour[0].max(self.colour[1]).max(self.colour[2]));
        !self.is_sun() && (peak * self.fade) >> 12 > pixels * fiftieths * 11 / 4
    }

    /// Whether it fades too fast to be sampled once a patch, so that each half of one must be.
    pub(crate) fn is_steep(&self) -> bool {
        self.is_steeper_than(2)
    }

    /// If it fades too fast even for that, the squared distances between which each of a patch's
    /// pixels must be sampled.
    pub(crate) fn sharp_rim(&self) -> Option<[u32; 2]> {
        if !self.is_steeper_than(5) {
            return None;
        }
        let margin = (self.per_reach[0].of_size(3 * PIXEL as u32) >> (DISTANCE_BITS / 2)) + 16;
        let inner = 4096_u32.saturating_sub(Ratio::new(1 << 16, self.fade).of_size(256) + margin);
        Some([inner * inner, (4096 + margin) * (4096 + margin)])
    }

    /// Whether a sharp rim is most of what its light lights.
    #[inline(always)]
    pub(crate) fn is_wide([inner, outer]: [u32; 2]) -> bool {
        inner < outer / 2
    }
}

/// A light's colour and falloff, in the form that is quickest to use.
#[derive(Clone, Copy)]
struct Attenuation {
    red_and_blue: u32,
    green: u32,
    fade: u32,
    sun: bool,
}

impl Attenuation {
    /// Its light at a distance in 4096ths of its size.
    #[inline(always)]
    fn at(self, distance: u16) -> u32 {
        let faded = ((4096 - u32::from(distance)) * self.fade) >> 15;
        let strength = if self.sun { 256 } else { faded.min(256) };
        let outer = self.red_and_blue * strength + 0x0080_0080;
        packed_light::pack([outer >> 24, (self.green * strength + 128) >> 8, outer >> 8 & 0xff])
    }
}

fn with_margin(reach: i32) -> i32 {
    reach + (reach >> 8) + SPILL
}

/// [`LightInstance::light_at`] for each 256th of a light's squared size.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct LightTable {
    key: [u32; 2],
    pub(crate) lights: [u32; 256],
}

impl LightTable {
    fn key(light: &LightInstance) -> [u32; 2] {
        [Rgb::from(light.colour).to_hex(), if light.is_sun() { 0 } else { light.fade }]
    }

    pub(crate) fn suits(&self, light: &LightInstance) -> bool {
        let [colour, fade] = Self::key(light);
        self.key[0] == colour && self.key[1] == fade
    }

    #[inline(never)]
    pub(super) fn fill(&mut self, light: &LightInstance) {
        self.key = Self::key(light);
        let attenuation = light.attenuation();
        for (entry, &distance) in self.lights.iter_mut().zip(&DISTANCES) {
            *entry = attenuation.at(distance);
        }
    }
}
