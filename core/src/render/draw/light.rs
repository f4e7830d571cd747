//! Adds each lamp's light to a face, less its shadows.

use super::mask::{Mask, Spans, Tile};
use super::sums::Sums;
use super::{Scratch, fast};
use crate::math::{Point, Rect};
use crate::render::frame::{DISTANCE_BITS, Slopes, View};
use crate::render::level::WHOLE;
use crate::render::plan::{Card, Edge, Face, Lit, Outline, OutlineKind, Plan};

/// A lamp's distances at one place on a face.
#[derive(Clone, Copy)]
pub(super) struct Sample {
    pub(super) across: i32,
    pub(super) down: i32,
    pub(super) height_squared: u32,
}

impl Sample {
    #[inline(always)]
    pub(super) fn in_pixel(lit: &Lit, slopes: &Slopes, at: Point) -> Self {
        let across = lit.across.wrapping_add(slopes.across_by_column.wrapping_mul(at.x));
        Self {
            across: across.wrapping_add(slopes.across_by_row.wrapping_mul(at.y)),
            down: lit.down.wrapping_add(slopes.down_by_row.wrapping_mul(at.y)),
            height_squared: lit.height_squared,
        }
    }

    /// In the middle of the cell with this top left pixel.
    #[inline(always)]
    pub(super) fn in_cell(lit: &Lit, slopes: &Slopes, corner: Point) -> Self {
        let first = Self::in_pixel(lit, slopes, corner);
        let across =
            first.across.wrapping_add((3 * slopes.across_by_column + slopes.across_by_row) >> 1);
        Self { across, down: first.down.wrapping_add(slopes.down_by_row >> 1), ..first }
    }

    #[inline(always)]
    pub(super) fn distance_squared(&self) -> u32 {
        square(self.across).wrapping_add(square(self.down).wrapping_add(self.height_squared))
    }

    /// Its place in a table of light; past the end if it is out of reach.
    #[inline(always)]
    pub(super) fn step(&self) -> usize {
        (self.distance_squared() >> (DISTANCE_BITS - 8)) as usize
    }
}

#[inline(always)]
fn square(distance: i32) -> u32 {
    let coarse = distance >> (DISTANCE_BITS / 2);
    coarse.wrapping_mul(coarse) as u32
}

impl Plan<'_> {
    /// Sums the light on a face's covered cells. False if too many of them needed details.
    #[inline(never)]
    pub(super) fn light_face(
        &self,
        view: &View<'_>,
        face: &Face,
        tile: &Tile,
        scratch: &mut Scratch,
    ) -> bool {
        let (mut room, mut next) = (3, face.first_lit);
        while let Some(lit) = self.lits.get(usize::from(next)).filter(|_| scratch.sums.is_whole()) {
            next = lit.next;
            if lit.hex.nears(&tile.area)
                && let Some(part) = tile.within(&lit.hex)
            {
                if room == 0 {
                    scratch.sums.saturate(tile);
                    room = 3;
                }
                room -= 1;
                self.add_lamp(view, face, lit, &part, scratch);
            }
        }
        for blob in face.blobs.of(self.outlines) {
            if let Some(part) = tile.within(&blob.hex) {
                self.add_blob(blob, &part, scratch);
            }
        }
        scratch.sums.is_whole()
    }

    fn add_lamp(
        &self,
        view: &View<'_>,
        face: &Face,
        lit: &Lit,
        tile: &Tile,
        scratch: &mut Scratch,
    ) {
        let (Rect { left, top, right, bottom }, Point { x, y }) =
            (tile.area, view.setting.softness());
        let reach = Tile {
            area: Rect { left: left - x, top: top - y, right: right + x, bottom: bottom + y },
            ..*tile
        };
        scratch.dark.fill(&reach, 0);
        let shadows =
            || lit.shadows.of(self.outlines).iter().filter(|it| it.hex.nears(&reach.area));
        let mut fading = false;
        for shadow in shadows() {
            if u32::from(shadow.opacity) == WHOLE {
                self.draw_shadow(view, shadow, &reach, &mut scratch.dark, &mut scratch.spans);
            } else {
                fading = true;
            }
        }
        if fading || lit.detailed != 0 {
            return self.add_lamp_in_detail(view, face, lit, [tile, &reach], scratch);
        }
        let Some(table) = view.light_tables.get(usize::from(lit.table)) else { return };
        let slopes = view.lamps[usize::from(lit.lamp)].slopes(face.facing.into());
        fast::add_lamp(&mut Pass {
            tile,
            cover: &scratch.cover,
            dark: &scratch.dark,
            sums: &mut scratch.sums,
            table: &table.lights,
            start: Sample::in_cell(lit, &slopes, tile.corner(tile.strips().start, 0)),
            by_cell: 4 * slopes.across_by_column,
            by_strip: [2 * slopes.across_by_row, 2 * slopes.down_by_row],
        });
    }

    #[inline]
    pub(super) fn draw_shadow(
        &self,
        view: &View<'_>,
        shadow: &Outline,
        tile: &Tile,
        mask: &mut Mask,
        spans: &mut Spans,
    ) -> Option<()> {
        let edges = shadow.edges.of(self.edges);
        if shadow.is(OutlineKind::Silhouette) {
            let (edges, card) =
                edges.split_last_chunk::<{ size_of::<Card>() / size_of::<Edge>() }>()?;
            let card: &Card = bytemuck::cast_ref(card);
            let shape = view.scenery.tables().silhouettes.get(card.silhouette as usize)?;
            mask.draw_silhouette(tile, &shadow.hex, edges, card, shape, spans);
        } else {
            mask.draw(tile, &shadow.hex, edges, true, spans);
        }
        Some(())
    }
}

/// One lamp on one face in one tile, to be sampled once in each cell.
pub(super) struct Pass<'a> {
    pub(super) tile: &'a Tile,
    pub(super) cover: &'a Mask,
    pub(super) dark: &'a Mask,
    pub(super) sums: &'a mut Sums,
    pub(super) table: &'a [u32; 256],
    /// In the masks' first cell of the tile's first strip.
    pub(super) start: Sample,
    /// The step across, which is not negative; then the steps across and down.
    pub(super) by_cell: i32,
    pub(super) by_strip: [i32; 2],
}

impl Pass<'_> {
    /// This is the safe twin of [`fast::add_lamp`].
    #[inline(never)]
    pub(super) fn add(&mut self) {
        let (mut start, within) = (self.start, self.tile.cells());
        for index in self.tile.strips() {
            let strip = &mut self.sums.strips[index];
            let (cover, dark) = (self.cover.cells(index), self.dark.cells(index));
            for cell in strip.extent().start.max(within.start)..strip.extent().end.min(within.end) {
                let across = start.across.wrapping_add(self.by_cell.wrapping_mul(cell as i32));
                let Some(&light) = self.table.get(Sample { across, ..start }.step()) else {
                    continue;
                };
                match dark[cell] {
                    0 => strip.sums[cell] += light,
                    u8::MAX => {}
                    dark => {
                        strip.add_partly(cell, light, [cover[cell], dark], &mut self.sums.details)
                    }
                }
            }
            start.across = start.across.wrapping_add(self.by_strip[0]);
            start.down = start.down.wrapping_add(self.by_strip[1]);
        }
    }
}
