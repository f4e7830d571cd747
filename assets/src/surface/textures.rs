//! Finds or makes the texture for a mapping, and places it on the map.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use isolume_core::format::{Projection, Texture, VIEW_BITS};
use isolume_core::{Bounds, Fx};

use super::SurfaceError;
use super::area::Area;
use super::artwork::ArtworkStore;
use super::layout::{Appearance, Mapping};
use super::paint::{Painter, Pattern, Region, Scale};
use super::shear::{self, ShearedTexture};
use crate::art::Image;
use crate::model::{Facing, MaterialId, Plane};

/// The most texels in all the textures of a pack.
const MAX_TEXELS: usize = 24 << 20;
/// Pixels repeated around a picture that does not repeat, where rounding may sample past its edge.
const MARGIN: u32 = 2;
/// Patterns with more pixels than each of these are not worth storing again for a difference in height of
/// half a pixel, and of a whole one.
const LARGE_PATTERNS: [usize; 2] = [128 * 128, 256 * 256];
const PIXEL: i64 = 1 << VIEW_BITS;

/// A piece's `texture` and `texture_origin`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Placed {
    pub texture: u16,
    pub origin: [i32; 2],
}

#[derive(PartialEq, Eq, Hash)]
struct TextureKey {
    appearance: Appearance,
    scale: Scale,
    /// The part that is painted, or `None` for a repeating pattern.
    region: Option<Region>,
    phase: [i64; 2],
}

#[derive(Default)]
pub(super) struct Textures {
    pub all: Vec<ShearedTexture>,
    painter: Painter,
    by_key: HashMap<TextureKey, u16>,
    by_content: HashMap<u64, u16>,
    /// The texels made so far. Duplicate textures count too, as they took time to make.
    texels: usize,
}

impl Textures {
    /// Cuts a piece of a plane where its pattern has to start afresh, to stay on the grid. Each part
    /// comes with the tile at which the pattern is to be true, along `u` and `v`.
    pub fn zones(
        &mut self,
        store: &ArtworkStore,
        mapping: &Mapping,
        bounds: Bounds,
        plane: &Plane,
        projection: Projection,
    ) -> Result<Vec<(Bounds, [u32; 2])>, SurfaceError> {
        if !mapping.is_world_aligned || !mapping.appearance.repeats() {
            return Ok(vec![(bounds, [0; 2])]);
        }
        let scale = scale_of(plane.facing, projection);
        let periods = self.painter.pattern(store, &mapping.appearance, scale)?.periods;
        let [columns, rows] = [0, 1].map(|side| {
            let axis = plane.facing.axes()[side];
            let stretch = [bounds.min, bounds.max]
                .map(|corner| f64::from(<[Fx; 3]>::from(corner)[axis].to_bits()) / 65_536.0);
            let zones = periods[side].zones(stretch, scale.of(side, 1.0)).into_iter();
            let origin = f64::from(plane.origin[axis]);
            zones.map(|(part, anchor)| (part.map(|at| at - origin), anchor)).collect::<Vec<_>>()
        });
        let parts = rows.iter().flat_map(|&(v, row)| {
            columns.iter().map(move |&(u, column)| {
                (Area::between([u[0], v[0]], [u[1], v[1]]).on(plane), [column, row])
            })
        });
        Ok(parts.collect())
    }

    /// `anchor` is one of those that [`Self::zones`] gives.
    pub fn place(
        &mut self,
        store: &ArtworkStore,
        (mapping, material): &(Mapping, MaterialId),
        anchor: [u32; 2],
        plane: &Plane,
        projection: Projection,
    ) -> Result<Placed, SurfaceError> {
        let (facing, appearance) = (plane.facing, &mapping.appearance);
        let material = *material;
        let is_floor = facing == Facing::Floor;
        let scale = scale_of(facing, projection);
        let view = projection.view_box(&mapping.extent.on(plane));
        let (min, max) = (view.min.map(i64::from), view.max.map(i64::from));
        let [u, v] = facing.axes();
        let mut start = min;
        if mapping.is_world_aligned {
            (start[u], start[v]) = (0, 0);
        }

        if appearance.repeats() {
            let pattern = self.painter.pattern(store, appearance, scale)?;
            let size = [pattern.picture.width(), pattern.picture.height()];
            if let Some(shape) = shear::shape(facing, size) {
                let corner = match pattern.is_whole() || !mapping.is_world_aligned {
                    true => on_map(facing, start, [1, 1]),
                    false => nudged_start(&pattern, facing, start, anchor),
                };
                let key = TextureKey {
                    appearance: appearance.clone(),
                    scale,
                    region: None,
                    phase: phase(corner),
                };
                let texture = match self.by_key.get(&key) {
                    Some(&texture) => texture,
                    None => self.add(key, &pattern.picture, shape, material)?,
                };
                return Ok(Placed { texture, origin: patch(corner) });
            }
        }

        let mut top_left = min;
        top_left[v] = if is_floor { min[v] } else { max[v] };
        let corner = on_map(facing, top_left, [1, 1]);
        let pixels = |length: i64| (length + PIXEL / 2).div_euclid(PIXEL);
        let width = if is_floor {
            pixels(max[u] - min[u])
        } else {
            on_map(facing, max, [1, 1])[0] - corner[0]
        };
        let size = [width, pixels(max[v] - min[v])].map(|side| side.max(1) as u32);
        let mut region = Region::from_corner(size, scale);
        if mapping.is_world_aligned && !matches!(appearance, Appearance::Stretched(_)) {
            region.corner[0] += pixels(min[u]);
            region.corner[1] += if is_floor { pixels(min[v]) } else { -pixels(min[v]) };
        }
        let key = TextureKey {
            appearance: appearance.clone(),
            scale,
            region: Some(region),
            phase: phase(corner),
        };
        let texture = match self.by_key.get(&key) {
            Some(&texture) => texture,
            None => {
                let (period, shape) = enclosing(facing, size).ok_or_else(|| {
                    SurfaceError::too_much_texture(format!(
                        "a texture of {}x{} pixels is too long",
                        size[0], size[1]
                    ))
                })?;
                self.check_capacity(&shape)?;
                let picture = self.painter.picture(store, appearance, scale, region)?;
                self.add(key, &padded(&picture, period), shape, material)?
            }
        };
        Ok(Placed { texture, origin: patch(corner) })
    }

    fn check_capacity(&self, shape: &Texture) -> Result<(), SurfaceError> {
        let cause = if self.texels + shear::texel_count(shape) > MAX_TEXELS {
            format!("with this plane, the pack's textures take more than {} MB", MAX_TEXELS >> 20)
        } else if self.all.len() > usize::from(u16::MAX) {
            format!("with this plane, the pack has more than {} textures", self.all.len())
        } else {
            return Ok(());
        };
        Err(SurfaceError::too_much_texture(cause))
    }

    fn add(
        &mut self,
        key: TextureKey,
        picture: &Image,
        shape: Texture,
        material: MaterialId,
    ) -> Result<u16, SurfaceError> {
        let shape = shear::widened(shape);
        self.check_capacity(&shape)?;
        let sheared = shear::shear(picture, key.scale.facing, key.phase, shape, material);
        let index = self.add_sheared(sheared, true)?;
        self.by_key.insert(key, index);
        Ok(index)
    }

    /// Adds a texture, unless it `is_shared` and another that is has the same content.
    pub fn add_sheared(
        &mut self,
        sheared: ShearedTexture,
        is_shared: bool,
    ) -> Result<u16, SurfaceError> {
        let shape = sheared.record;
        self.check_capacity(&shape)?;
        self.texels += sheared.texels.len();
        let mut hasher = DefaultHasher::new();
        (shape.width, shape.shift, sheared.texels.as_flattened(), &sheared.bump).hash(&mut hasher);
        let same = self.by_content.get(&hasher.finish()).copied();
        let index = same
            .filter(|&it| is_shared && self.all[usize::from(it)].has_same_content(&sheared))
            .unwrap_or_else(|| {
                self.all.push(sheared);
                (self.all.len() - 1) as u16
            });
        self.by_content.extend(is_shared.then_some((hasher.finish(), index)));
        Ok(index)
    }
}

fn scale_of(facing: Facing, projection: Projection) -> Scale {
    let upright = if facing == Facing::Floor { projection.horizontal } else { projection.vertical };
    Scale { facing, pixels: [projection.horizontal.to_bits(), upright.to_bits()] }
}

/// Where on the map to start a pattern that drifts, for it to be within a pixel of true at the tile
/// `anchor`. Starting on the corner of a patch lets planes share one texture.
fn nudged_start(pattern: &Pattern, facing: Facing, origin: [i64; 3], anchor: [u32; 2]) -> [i64; 2] {
    let ([u, v], is_floor) = (facing.axes(), facing == Facing::Floor);
    // Courses must meet at the corners between walls, so a wall's height is nudged as little as can be.
    let large = LARGE_PATTERNS.iter().filter(|&&it| pattern.picture.pixels().len() > it).count();
    let (step_down, rows) = if is_floor { (4, usize::MAX) } else { (1 << large, 1) };
    let starts = pattern.periods[1].starts(anchor[1]).take(rows).flat_map(|along_v| {
        pattern.periods[0].starts(anchor[0]).map(move |along_u| {
            let mut start = origin;
            [start[u], start[v]] = [along_u, along_v].map(|at| (at * PIXEL as f64).round() as i64);
            start
        })
    });
    let best = |step_across: i64| {
        let errors = starts.clone().map(|start| {
            let corner = on_map(facing, start, [step_across, step_down]);
            let across = corner[0] * PIXEL - (start[0] + start[1]);
            let down = corner[1] * PIXEL - (start[1] - start[0] - 2 * start[2]);
            (across.abs() + if is_floor { down.abs() } else { 0 }, corner)
        });
        errors.min_by_key(|it| it.0).unwrap_or_default()
    };
    // On a floor, that sum is twice the error along `u` or `v`, whichever is greater.
    let allowed = if is_floor { 2 * PIXEL } else { PIXEL };
    Some(best(4)).filter(|it| it.0 <= allowed).unwrap_or_else(|| best(2)).1
}

/// Where a view point lies on the map, in pixels across and half pixels down, each rounded to a
/// multiple of its `step`. On a wall it moves along the wall, so that courses keep their height.
fn on_map(facing: Facing, [u, v, w]: [i64; 3], step: [i64; 2]) -> [i64; 2] {
    let rounded = |at: i64, step: i64| (at + step * PIXEL / 2 - 1).div_euclid(step * PIXEL) * step;
    let across = rounded(u + v, step[0]);
    let moved = across * PIXEL - (u + v);
    let slope = match facing {
        Facing::Floor => 0,
        Facing::WallX => -1,
        Facing::WallY => 1,
    };
    [across, rounded(v - u - 2 * w + slope * moved, step[1])]
}

/// A patch is 4 pixels across and 4 half pixels down.
fn patch(corner: [i64; 2]) -> [i32; 2] {
    corner.map(|at| (at >> 2) as i32)
}

fn phase(corner: [i64; 2]) -> [i64; 2] {
    corner.map(|at| at & 3)
}

/// A period large enough for a picture and its margins, and the texture that it makes.
fn enclosing(facing: Facing, size: [u32; 2]) -> Option<([u32; 2], Texture)> {
    let in_steps_of = |step: u32| {
        let period = size.map(|side| (side + 2 * MARGIN).next_multiple_of(step));
        Some((period, shear::shape(facing, period)?))
    };
    // A floor's texture is as wide as its sides have in common: trade a little flash for speed.
    let steps: &[u32] = if facing == Facing::Floor { &[4, 8, 16, 32, 64] } else { &[4] };
    let choices: Vec<_> = steps.iter().filter_map(|&step| in_steps_of(step)).collect();
    let least = choices.iter().map(|(_, shape)| shear::texel_count(shape)).min()?;
    let affordable =
        choices.into_iter().filter(|(_, shape)| shear::texel_count(shape) <= least + least / 4);
    affordable.min_by_key(|(_, shape)| std::cmp::Reverse(shape.width.min(16)))
}

/// Repeats a picture's edges out to `period`; the last pixels are what lies before its start.
fn padded(picture: &Image, period: [u32; 2]) -> Image {
    let inside =
        |at: u32, side: u32, period: u32| if at + MARGIN >= period { 0 } else { at.min(side - 1) };
    Image::from_fn(period[0], period[1], |x, y| {
        picture.get(inside(x, picture.width(), period[0]), inside(y, picture.height(), period[1]))
    })
}
