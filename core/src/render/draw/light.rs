//! Adds each lamp's light to a face, less its shadows.

use super::Scratch;
use super::mask::{CELLS, Mask, Tile};
use super::sums::{Details, Strip};
use crate::math::{Point, Rect};
use crate::render::frame::{DISTANCE_BITS, Slopes, View};
use crate::render::level::WHOLE;
use crate::render::plan::{Card, Edge, Face, Lit, Outline, OutlineKind, Plan, SOFTNESS};
use core::ops::Range;

/// A lamp's distances along one row of samples.
#[derive(Clone, Copy)]
pub(super) struct Row {
    pub(super) across: i32,
    /// The other two terms of the squared distance.
    pub(super) rest: u32,
}

impl Row {
    /// Starting at the middle of a pixel, or with `in_cell` the middle of the cell that it starts.
    #[inline(always)]
    pub(super) fn new(lit: &Lit, slopes: &Slopes, at: Point, in_cell: bool) -> Self {
        let across = slopes
            .across_by_column
            .wrapping_mul(at.x)
            .wrapping_add(slopes.across_by_row.wrapping_mul(at.y));
        let (mut across, mut down) = (
            lit.across.wrapping_add(across),
            lit.down.wrapping_add(slopes.down_by_row.wrapping_mul(at.y)),
        );
        if in_cell {
            across = across.wrapping_add((3 * slopes.across_by_column + slopes.across_by_row) >> 1);
            down = down.wrapping_add(slopes.down_by_row >> 1);
        }
        Self { across, rest: square(down).wrapping_add(lit.height_squared) }
    }

    #[inline(always)]
    pub(super) fn distance_squared(&self) -> u32 {
        square(self.across).wrapping_add(self.rest)
    }
}

#[inline(always)]
fn square(distance: i32) -> u32 {
    let coarse = distance >> (DISTANCE_BITS / 2);
    coarse.wrapping_mul(coarse) as u32
}

impl Plan<'_> {
    /// Sums the light on a face's covered cells, and says whether there is any but the global light.
    /// `None` if too many cells needed details.
    #[inline(never)]
    pub(super) fn light_face(
        &self,
        view: &View<'_>,
        face: &Face,
        tile: &Tile,
        scratch: &mut Scratch,
    ) -> Option<bool> {
        let piece = &view.scenery.grid.pieces[usize::from(face.piece)];
        let global = view.global[usize::from(piece.facing) % 3];
        let (mut lamps, mut room, mut next) = (0, 3, face.first_lit);
        while let Some(lit) = self.lits.get(usize::from(next)) {
            next = lit.next;
            let Some(part) =
                Some(tile).filter(|it| lit.hex.nears(&it.area)).and_then(|it| it.within(&lit.hex))
            else {
                continue;
            };
            if lamps == 0 {
                scratch.sums.reset(tile, global);
            } else if room == 0 {
                scratch.sums.saturate(tile);
                room = 3;
            }
            (lamps, room) = (lamps + 1, room - 1);
            self.add_lamp(view, face, lit, &part, scratch);
            scratch.sums.is_whole().then_some(())?;
        }
        for blob in face.blobs.of(self.outlines) {
            let Some(part) = tile.within(&blob.hex) else { continue };
            if lamps == 0 {
                scratch.sums.reset(tile, global);
            }
            lamps += 1;
            self.add_blob(blob, &part, scratch);
        }
        (lamps == 0 || scratch.sums.is_whole()).then_some(lamps > 0)
    }

    fn add_lamp(
        &self,
        view: &View<'_>,
        face: &Face,
        lit: &Lit,
        tile: &Tile,
        scratch: &mut Scratch,
    ) {
        let mut reach = *tile;
        if view.setting.lighting.soft_shadows() {
            let Rect { left, top, right, bottom } = tile.area;
            reach.area = Rect {
                left: left - SOFTNESS.x,
                top: top - SOFTNESS.y,
                right: right + SOFTNESS.x,
                bottom: bottom + SOFTNESS.y,
            };
        }
        scratch.dark.fill(&reach, 0);
        let shadows =
            || lit.shadows.of(self.outlines).iter().filter(|it| it.hex.nears(&reach.area));
        let mut fading = false;
        for shadow in shadows() {
            if u32::from(shadow.opacity) == WHOLE {
                self.draw_shadow(view, shadow, &reach, &mut scratch.dark);
            } else {
                fading = true;
            }
        }
        if fading || lit.detailed != 0 {
            return self.add_lamp_in_detail(view, face, lit, [tile, &reach], scratch);
        }
        let Some(table) = view.light_tables.get(usize::from(lit.table)) else { return };
        let axis = view.scenery.grid.pieces[usize::from(face.piece)].facing;
        let (slopes, cells) = (view.lamps[usize::from(lit.lamp)].slopes(axis.into()), tile.cells());
        for index in tile.strips() {
            let strip = &mut scratch.sums.strips[index];
            let cells = strip.extent().start.max(cells.start)..strip.extent().end.min(cells.end);
            let row = Row::new(lit, &slopes, tile.corner(index, cells.start), true);
            if !cells.is_empty() && row.rest >> DISTANCE_BITS == 0 {
                let masks = [scratch.cover.cells(index), scratch.dark.cells(index)];
                add_along(
                    strip,
                    cells,
                    masks,
                    row,
                    4 * slopes.across_by_column,
                    &table.lights,
                    &mut scratch.sums.details,
                );
            }
        }
    }

    #[inline]
    pub(super) fn draw_shadow(
        &self,
        view: &View<'_>,
        shadow: &Outline,
        tile: &Tile,
        mask: &mut Mask,
    ) -> Option<()> {
        let edges = shadow.edges.of(self.edges);
        if shadow.is(OutlineKind::Silhouette) {
            let (edges, card) =
                edges.split_last_chunk::<{ size_of::<Card>() / size_of::<Edge>() }>()?;
            let card: &Card = bytemuck::cast_ref(card);
            let shape = view.scenery.tables().silhouettes.get(card.silhouette as usize)?;
            mask.draw_silhouette(tile, &shadow.hex, edges, card, shape);
        } else {
            mask.draw::<true>(tile, &shadow.hex, edges);
        }
        Some(())
    }
}

/// Adds a lamp to some cells of a strip, sampling it once in each.
#[inline(never)]
fn add_along(
    strip: &mut Strip,
    cells: Range<usize>,
    [cover, dark]: [&[u8; CELLS]; 2],
    mut row: Row,
    step: i32,
    table: &[u32; 256],
    details: &mut Details,
) {
    for cell in cells.start..cells.end.min(CELLS) {
        if let Some(&light) = table.get((row.distance_squared() >> (DISTANCE_BITS - 8)) as usize) {
            match dark[cell] {
                0 => strip.sums[cell] += light,
                u8::MAX => {}
                dark => strip.add_partly(cell, light, [cover[cell], dark], details),
            }
        }
        row.across = row.across.wrapping_add(step);
    }
}
