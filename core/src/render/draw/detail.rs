//! Light that varies within a cell: steep falloff, bumps, and soft and fading shadows.
//! A face that has none of these never comes here.

use super::Scratch;
use super::light::{Sample, step_of};
use super::mask::{CELLS, Pen, Tile, WORDS};
use super::soft::{ALL_OPEN, nears_shadow, openness};
use super::sums::{DETAILS, Sums, add_each};
use super::texture::TextureWalk;
use crate::math::{Point, Rect};
use crate::pack::format::{CELL_PIXELS, NONE};
use crate::render::frame::{Lamp, Slopes, View};
use crate::render::level::{self, WHOLE};
use crate::render::plan::{Face, Lit, Plan};
use crate::render::shape::{PIXEL, Ratio, Sheet, square_root};
use core::mem::replace;

/// One lamp on one face.
struct Beam<'a> {
    lit: &'a Lit,
    lamp: &'a Lamp,
    table: Option<&'a [u32; 256]>,
    slopes: Slopes,
    steep_ring: [u32; 2],
    sheet: Sheet,
    plan_origin: Point,
    bumps: Option<TextureWalk<'a>>,
}

impl Plan<'_> {
    /// Adds a lamp and its shadows. The dark mask holds none but those. If the lamp itself needs no
    /// detail, it adds only what is in fading shadows and beside soft ones, and makes those parts dark.
    #[cold]
    #[inline(never)]
    pub(super) fn add_lamp_in_detail(
        &self,
        view: &View<'_>,
        face: &Face,
        lit: &Lit,
        tile: &Tile,
        scratch: &mut Scratch,
    ) {
        let (all, lamp) = (view.scenery.tables(), &view.lamps[usize::from(lit.lamp)]);
        let piece = &view.scenery.grid.pieces[usize::from(face.piece)];
        let texture = all
            .textures
            .get(usize::from(piece.texture))
            .filter(|it| lamp.bumps != 0 && it.bump != NONE);
        let beam = Beam {
            lit,
            lamp,
            table: view.light_tables.get(usize::from(lit.table)).map(|it| &it.lights),
            slopes: *lamp.slopes(piece.facing.into()),
            steep_ring: lamp.steep_ring().unwrap_or_default(),
            sheet: Sheet::of(piece),
            plan_origin: self.origin,
            bumps: texture.and_then(|it| TextureWalk::new(face, it, all.bytes, it.bump)),
        };
        // If most cells will need details and there are too many, give up before doing the work.
        let mostly = beam.bumps.is_some() || beam.steep_ring[0] < beam.steep_ring[1] / 2;
        if mostly && tile.cells().len() * tile.strips().len() > DETAILS {
            return scratch.sums.give_up();
        }
        let soft = view.setting.lighting.soft_shadows();
        let (Rect { left, top, right, bottom }, Point { x, y }) =
            (tile.area, view.setting.softness());
        let area = Rect { left: left - x, top: top - y, right: right + x, bottom: bottom + y };
        let (reach, all) = (&Tile { area, ..*tile }, lit.shadows.of(self.outlines));
        let pen = &mut Pen { edges: self.edges, spans: &mut scratch.spans };
        if scratch.dark.draw(reach, all, pen, true) {
            self.draw_opaque_silhouettes(view, all, reach, &mut scratch.dark, pen);
        }
        let shadows = || all.iter().filter(|it| it.hex.nears(&reach.area));
        let opacities = shadows().fold(0_u32, |all, it| all | 1 << (it.opacity % 32));

        // Fading shadows go darkest first, each lighting what no darker one has claimed.
        let (mut is_faded, fading) = (false, opacities & ((1 << WHOLE) - 2));
        let opacities = if fading == 0 { 0..0 } else { 1..WHOLE };
        for opacity in opacities.rev().filter(|it| fading >> it & 1 != 0) {
            scratch.spare.fill(0);
            let pen = &mut Pen { edges: self.edges, spans: &mut scratch.spans };
            let mut area = Rect::default();
            for shadow in shadows().filter(|it| u32::from(it.opacity) == opacity) {
                self.draw_shadow(view, shadow, tile, &mut scratch.spare, pen);
                area = area.union(&tile.within(&shadow.hex).area);
            }
            if area.is_empty() {
                continue;
            }
            if !replace(&mut is_faded, true) {
                scratch.claimed.fill(0);
            }
            let tile = &Tile { area, ..*tile };
            scratch.spare.remove(tile, &scratch.claimed);
            scratch.claimed.add(tile, &scratch.spare);
            beam.add(tile, scratch, WHOLE - opacity, soft);
        }
        let anywhere = lit.detailed >= Lit::ANYWHERE;
        if anywhere {
            scratch.spare.fill(u32::MAX);
        }
        if anywhere || (soft && scratch.spare.surround(tile, &scratch.dark)) {
            if is_faded {
                scratch.spare.remove(tile, &scratch.claimed);
            }
            beam.add(tile, scratch, WHOLE, soft);
            if !anywhere {
                scratch.dark.add(tile, &scratch.spare);
            }
        }
        if is_faded {
            scratch.dark.add(tile, &scratch.claimed);
        }
    }
}

impl Beam<'_> {
    #[inline(always)]
    fn light_at(&self, distance_squared: u32) -> u32 {
        match self.table {
            Some(table) => table.get(step_of(distance_squared)).copied().unwrap_or(0),
            None => self.lamp.light_at(distance_squared),
        }
    }

    /// Adds `share` of the lamp to the pixels of the spare mask that are covered and not dark.
    #[inline(never)]
    fn add(&self, tile: &Tile, scratch: &mut Scratch, share: u32, soft: bool) {
        let Scratch { cover, dark, spare, sums: Sums { strips, details }, .. } = scratch;
        let is_sifted = self.lit.detailed == Lit::BY_SHADOWS && share == WHOLE;
        let (within, step) = (tile.cells(), 4 * self.slopes.across_by_column);
        for index in tile.strips() {
            let (strip, start) = (&mut strips[index], tile.corner(index, 0));
            let first = Sample::in_cell(self.lit, &self.slopes, start);
            let mut bumps = self.bumps;
            for word in tile.words().map(|it| it % WORDS) {
                let mut four = cover.0[index][word] & spare.0[index][word] & !dark.0[index][word];
                let mut next = 4 * word;
                while four != 0 {
                    let (lit, cell) = (four as u8, next % CELLS);
                    (four, next) = (four >> 8, next + 1);
                    if lit == 0 || !within.contains(&cell) {
                        continue;
                    }
                    let across = first.across.wrapping_add(step.wrapping_mul(cell as i32));
                    let distance = Sample { across, ..first }.distance_squared();
                    let steep = self.steep_ring[0] <= distance && distance < self.steep_ring[1];
                    let light = self.light_at(distance);
                    if light == 0 && !steep {
                        continue;
                    }
                    let softened = soft && (is_sifted || nears_shadow(dark, index, cell));
                    if !steep && bumps.is_none() && !softened {
                        let light =
                            if share == WHOLE { light } else { level::dimmed(light, share) };
                        strip.add_partly(cell, light, [cover.cells(index)[cell], !lit], details);
                        continue;
                    }
                    let (corner, mut lights) = (tile.corner(index, cell), [light; CELL_PIXELS]);
                    if steep {
                        self.sample_each(corner, &mut lights);
                    }
                    if let Some(walk) = &mut bumps {
                        self.bump(corner, walk, &mut lights);
                    }
                    let extras = strip.each_pixel(cell, details);
                    if softened || share != WHOLE {
                        let open =
                            if softened { openness(dark, index, cell) } else { [ALL_OPEN; 2] };
                        add_dimmed(extras, &lights, shares(open, lit, share));
                    } else {
                        add_each(extras, &lights, lit);
                    }
                }
            }
        }
    }

    /// The light on each pixel of a cell.
    #[inline(never)]
    fn sample_each(&self, corner: Point, lights: &mut [u32; CELL_PIXELS]) {
        let (mut start, step) =
            (Sample::in_pixel(self.lit, &self.slopes, corner), self.slopes.across_by_column);
        for row in lights.as_chunks_mut::<4>().0 {
            let mut sample = start;
            for light in row {
                *light = self.light_at(sample.distance_squared());
                sample.across = sample.across.wrapping_add(step);
            }
            start.across = start.across.wrapping_add(self.slopes.across_by_row);
            start.down = start.down.wrapping_add(self.slopes.down_by_row);
        }
    }

    #[inline(never)]
    fn bump(&self, corner: Point, walk: &mut TextureWalk<'_>, lights: &mut [u32; CELL_PIXELS]) {
        *walk = walk.at(corner);
        let Some(tilts) = walk.here() else { return };
        let toward = self.toward_lamp(corner);
        for (light, &tilt) in lights.iter_mut().zip(tilts).filter(|(_, tilt)| **tilt != 0) {
            *light = bumped(*light, tilt, toward);
        }
    }

    /// The part within the plane of the unit vector from a cell to the lamp, in 256ths.
    fn toward_lamp(&self, corner: Point) -> [i32; 2] {
        let at = (self.plan_origin + corner + Point::new(2, 1)) * PIXEL;
        let (here, foot) = (self.sheet.under([at.x, at.y]), self.sheet.flat(&self.lamp.position));
        let mut to = [foot[0] - here[0], foot[1] - here[1], self.sheet.gap(&self.lamp.position)];
        while (to[0].abs() | to[1].abs() | to[2]) >> 14 != 0 {
            to = [to[0] >> 2, to[1] >> 2, to[2] >> 2];
        }
        let unit =
            Ratio::new(256, square_root((to[0] * to[0] + to[1] * to[1] + to[2] * to[2]) as u32));
        [unit.of(to[0]), unit.of(to[1])]
    }
}

/// For each pixel of a cell: its openness times `share`, or 0 if it is not `lit`.
#[inline(always)]
fn shares(open: [u32; 2], lit: u8, share: u32) -> [u8; CELL_PIXELS] {
    let row = |open: u32, lit: u8| {
        let open = open & ((u32::from(lit) * 0x0020_4081 & 0x0101_0101) * 0x1f);
        if share == WHOLE { open } else { (open * share) >> 4 & 0x0f0f_0f0f }
    };
    bytemuck::cast([row(open[0], lit % 16), row(open[1], lit / 16)])
}

/// Adds to each pixel its own share of its light.
#[cfg_attr(target_os = "none", inline(never))]
#[cfg_attr(not(target_os = "none"), inline)]
fn add_dimmed(
    extras: &mut [u32; CELL_PIXELS],
    lights: &[u32; CELL_PIXELS],
    shares: [u8; CELL_PIXELS],
) {
    let mut pixel = CELL_PIXELS;
    while pixel != 0 {
        pixel -= 1;
        extras[pixel] =
            extras[pixel].wrapping_add(level::dimmed(lights[pixel], shares[pixel].into()));
    }
}

/// Brightens a slope that faces the lamp, and dims one that faces away. A flat texel is unchanged.
#[inline]
fn bumped(light: u32, tilt: u8, toward: [i32; 2]) -> u32 {
    let (first, second) = (i32::from((tilt << 4) as i8 >> 4), i32::from(tilt as i8 >> 4));
    match ((first * toward[0] + second * toward[1]) * 3 + 128) >> 8 {
        0 => light,
        gain @ 1.. => level::saturated(light + level::dimmed(light, gain.min(WHOLE as i32) as u32)),
        loss => level::dimmed(light, (WHOLE as i32 + loss).max(0) as u32),
    }
}
