//! Adds each lamp's light to a face, less its shadows.

use super::mask::{Mask, Pen, Tile};
use super::sums::Sums;
use super::{Scratch, fast};
use crate::math::Point;
use crate::render::frame::{DISTANCE_BITS, IsoView, Slopes};
use crate::render::packed_light::WHOLE;
use crate::render::plan::{Face, FaceLight, Outline, OutlineKind, Plan};
use core::mem::replace;

/// A lamp's distances at one place on a face.
#[derive(Clone, Copy)]
pub(super) struct Sample {
    pub(super) across: i32,
    pub(super) down: i32,
    pub(super) height_squared: u32,
}

impl Sample {
    #[inline(always)]
    pub(super) fn in_pixel(lit: &FaceLight, slopes: &Slopes, at: Point) -> Self {
        let across = lit.across.wrapping_add(slopes.across_by_column.wrapping_mul(at.x));
        Self {
            across: across.wrapping_add(slopes.across_by_row.wrapping_mul(at.y)),
            down: lit.down.wrapping_add(slopes.down_by_row.wrapping_mul(at.y)),
            height_squared: lit.height_squared,
        }
    }

    /// In the middle of the cell with this top left pixel.
    #[inline(always)]
    pub(super) fn in_cell(lit: &FaceLight, slopes: &Slopes, corner: Point) -> Self {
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
        step_of(self.distance_squared())
    }
}

#[inline(always)]
pub(super) fn step_of(distance_squared: u32) -> usize {
    (distance_squared >> (DISTANCE_BITS - 8)) as usize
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
        view: &IsoView<'_>,
        face: &Face,
        tile: &Tile,
        scratch: &mut Scratch,
    ) -> bool {
        let (mut room, mut has_saturated, mut next) = (3, false, face.first_light);
        while let Some(lit) = self.face_lights.get(usize::from(next)) {
            next = lit.next;
            if lit.hex.may_overlap(&tile.area) {
                if room == 0 {
                    scratch.sums.saturate(tile);
                    (room, has_saturated) = (3, true);
                }
                room -= u32::from(self.add_lamp(view, face, lit, tile, scratch));
                if !scratch.sums.is_whole() {
                    return false;
                }
            }
        }
        // Shading adds a cell's sum to its extras, which would be one lamp too many for a channel.
        if has_saturated && room == 0 {
            scratch.sums.saturate(tile);
        }
        if !face.blobs.is_empty() {
            self.add_blobs(face, tile, scratch);
        }
        scratch.sums.is_whole()
    }

    /// Says whether it may have added anything.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    fn add_lamp(
        &self,
        view: &IsoView<'_>,
        face: &Face,
        lit: &FaceLight,
        tile: &Tile,
        scratch: &mut Scratch,
    ) -> bool {
        let tile = &tile.within(&lit.hex);
        if tile.area.is_empty() {
            return false;
        }
        if replace(&mut scratch.has_shadows, !lit.shadows.is_empty()) {
            scratch.dark.fill(0);
        }
        let pen = &mut Pen { edges: self.edges, spans: &mut scratch.spans };
        let shadows = lit.shadows.of(self.outlines);
        if lit.detailed != 0
            || (scratch.dark.draw(tile, shadows, pen, true)
                && self.draw_opaque_silhouettes(view, shadows, tile, &mut scratch.dark, pen))
        {
            self.add_lamp_in_detail(view, face, lit, tile, scratch);
        }
        if lit.detailed < FaceLight::ANYWHERE
            && let Some(table) = view.light_tables.get(usize::from(lit.table))
            && let Some(lamp) = view.lights.get(usize::from(lit.light))
        {
            let slopes = lamp.slopes(face.facing.into());
            let corner = Point::new(tile.origin.x, tile.area.top & !1);
            fast::add_lamp(&mut Pass {
                tile,
                cover: &scratch.cover,
                dark: &scratch.dark,
                sums: &mut scratch.sums,
                table: &table.lights,
                start: Sample::in_cell(lit, slopes, corner),
                by_cell: 4 * slopes.across_by_column,
                by_strip: [2 * slopes.across_by_row, 2 * slopes.down_by_row],
            });
        }
        true
    }

    /// Says whether any of the shadows near the tile is fading, and so has been left out.
    #[inline(never)]
    pub(super) fn draw_opaque_silhouettes(
        &self,
        view: &IsoView<'_>,
        shadows: &[Outline],
        tile: &Tile,
        mask: &mut Mask,
        pen: &mut Pen<'_>,
    ) -> bool {
        let mut fading = false;
        for shadow in shadows {
            if shadow.is(OutlineKind::Plain) || !shadow.hex.may_overlap(&tile.area) {
            } else if u32::from(shadow.opacity) == WHOLE {
                self.draw_shadow(view, shadow, tile, mask, pen);
            } else {
                fading = true;
            }
        }
        fading
    }

    #[inline(never)]
    pub(super) fn draw_shadow(
        &self,
        view: &IsoView<'_>,
        shadow: &Outline,
        tile: &Tile,
        mask: &mut Mask,
        pen: &mut Pen<'_>,
    ) -> Option<()> {
        if shadow.is(OutlineKind::Silhouette) {
            let (outline, card) = shadow.split_card(self.edges)?;
            let shape = view.geometry.tables().silhouettes.get(card.silhouette as usize)?;
            fast::draw_silhouette(mask, tile, (&outline, card), shape, pen);
        } else {
            mask.draw_as_plain(tile, shadow, pen);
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
                if dark[cell] == u8::MAX {
                    continue;
                }
                let across = start.across.wrapping_add(self.by_cell.wrapping_mul(cell as i32));
                let Some(&light) = self.table.get(Sample { across, ..start }.step()) else {
                    continue;
                };
                match dark[cell] {
                    0 => strip.sums[cell] += light,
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
