//! Light that varies within a cell: steep falloff, bumps, and soft and fading shadows.
//! A face that has none of these never comes here.

use super::Scratch;
use super::light::{Sample, step_of};
use super::mask::{CELLS, Mask, Pen, Tile};
use super::sums::{DETAILS, Sums, add_each};
use super::texture::{Texels, TextureWalk};
use crate::math::{Point, Rect};
use crate::pack::format::{CELL_PIXELS, NONE};
use crate::render::frame::{Lamp, Slopes, View};
use crate::render::level::{self, WHOLE};
use crate::render::plan::{Face, Lit, Plan};
use crate::render::shape::{PIXEL, Ratio, Sheet, square_root};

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
    /// detail, it adds only what comes through fading shadows, and leaves those in the dark mask.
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
        scratch.claimed.fill(0);
        for opacity in (1..WHOLE).rev().filter(|it| opacities >> it & 1 != 0) {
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
            let tile = &Tile { area, ..*tile };
            scratch.spare.remove(tile, &scratch.claimed);
            scratch.claimed.add(tile, &scratch.spare);
            beam.add(tile, scratch, WHOLE - opacity, soft);
        }
        if lit.detailed == 0 {
            return scratch.dark.add(tile, &scratch.claimed);
        }
        scratch.spare.fill(u32::MAX);
        scratch.spare.remove(tile, &scratch.claimed);
        beam.add(tile, scratch, WHOLE, soft);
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
        spare.remove(tile, dark);
        let within = tile.cells();
        for index in tile.strips() {
            let strip = &mut strips[index];
            let (cover, spare) = (cover.cells(index), spare.cells(index));
            let cells = strip.extent().start.max(within.start)..strip.extent().end.min(within.end);
            let corner = tile.corner(index, cells.start);
            let mut sample = Sample::in_cell(self.lit, &self.slopes, corner);
            let mut bumps = self.bumps.map(|walk| walk.at(corner));
            for cell in cells.map(|it| it % CELLS) {
                let tilts = bumps.as_mut().and_then(|walk| walk.run(1).first());
                let (lit, distance) = (cover[cell] & spare[cell], sample.distance_squared());
                sample.across = sample.across.wrapping_add(4 * self.slopes.across_by_column);
                if lit == 0 {
                    continue;
                }
                let steep = self.steep_ring[0] <= distance && distance < self.steep_ring[1];
                let light = self.light_at(distance);
                if light == 0 && !steep {
                    continue;
                }
                let softened = soft && nears_shadow(dark, index, cell);
                if !steep && tilts.is_none() && !softened {
                    let light = if share == WHOLE { light } else { level::dimmed(light, share) };
                    strip.add_partly(cell, light, [cover[cell], !lit], details);
                    continue;
                }
                let (corner, mut lights) = (tile.corner(index, cell), [light; CELL_PIXELS]);
                if steep {
                    self.sample_each(corner, &mut lights);
                }
                if let Some(tilts) = tilts {
                    self.bump(corner, tilts, &mut lights);
                }
                if softened || share != WHOLE {
                    let open =
                        if softened { openness(dark, index, cell) } else { [WHOLE as u8; _] };
                    dim(&mut lights, open, share);
                }
                add_each(strip.each_pixel(cell, details), &lights, lit);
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
    fn bump(&self, corner: Point, tilts: &Texels, lights: &mut [u32; CELL_PIXELS]) {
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

/// Leaves each pixel its own share of `share`.
#[inline(never)]
fn dim(lights: &mut [u32; CELL_PIXELS], open: [u8; CELL_PIXELS], share: u32) {
    for (light, open) in lights.iter_mut().zip(open) {
        *light = level::dimmed(*light, (u32::from(open) * share) >> 4);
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

/// Whether a cell, or any next to it, has a dark pixel.
#[inline(never)]
fn nears_shadow(dark: &Mask, strip: usize, cell: usize) -> bool {
    let (left, right) = (cell.wrapping_sub(1) % CELLS, (cell + 1) % CELLS);
    let around = |cells: &[u8; CELLS]| cells[left] | cells[cell % CELLS] | cells[right];
    around(dark.cells(strip.wrapping_sub(1)))
        | around(dark.cells(strip))
        | around(dark.cells(strip + 1))
        != 0
}

/// How much light each pixel of a cell keeps for being near a shadow. Shadows only grow, so
/// softening them cannot let light through a wall.
#[inline(never)]
fn openness(dark: &Mask, strip: usize, cell: usize) -> [u8; CELL_PIXELS] {
    // For each of six rows, the dark pixels within three columns of each of the cell's four, a byte each.
    let mut counts = [[0_u32; 2]; 3];
    for (nth, counts) in counts.iter_mut().enumerate() {
        let cells = dark.cells((strip + nth).wrapping_sub(1));
        for (side, near) in NEAR.iter().enumerate() {
            let bits = usize::from(cells[(cell + side).wrapping_sub(1) % CELLS]);
            (counts[0], counts[1]) = (counts[0] + near[bits % 16], counts[1] + near[bits / 16]);
        }
    }
    let [[first, a], [b, c], [d, last]] = counts;
    // Next to a straight edge, 15 of the 35 are dark. Each byte is 16 less 7/8 of that, or else 0.
    let open = |counts: u32| {
        let left = 0x9090_9090 - (counts - (counts >> 3 & 0x1f1f_1f1f));
        left & ((left >> 7 & 0x0101_0101) * 0x7f)
    };
    bytemuck::cast([open(a + b + c + d + first), open(a + b + c + d + last)])
}

/// For the four bits of the cell to the left, the cell itself and the one to the right: how many
/// are within three columns of each of the middle cell's pixels.
static NEAR: [[u32; 16]; 3] = {
    let mut table = [[0; 16]; 3];
    let mut n = 0;
    while n < 3 * 16 * 4 {
        let (cell, bits, pixel) = (n / 64, n / 4 % 16, n % 4);
        table[cell][bits] += (bits << (4 * cell) & 0x7f << (pixel + 1)).count_ones() << (8 * pixel);
        n += 1;
    }
    table
};
