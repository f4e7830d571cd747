//! Fills a plan from the visibility and the shadows that the compiler has baked.

use super::Planner;
use super::lighting::LightContext;
use super::store::{Face, ListRange, Outline, OutlineKind, push};
use crate::math::Point;
use crate::pack::format::{BakedOutline, Edge, Fragment, NONE, Span};
use crate::render::frame::Distance;
use crate::render::shape::{Hex, PackedHex, each_leaf, shifted};

impl Planner<'_, '_> {
    /// Adds a face for each fragment in the plan's rectangle.
    #[inline(never)]
    pub(super) fn add_baked_faces(&mut self) {
        let tree = self.view.geometry.fragment_tree;
        each_leaf(tree, &self.area.rect(), &mut |index| {
            self.add_fragment(index);
        });
    }

    fn add_fragment(&mut self, index: u32) -> Option<()> {
        let geometry = &self.view.geometry;
        let fragment = geometry.tables().fragments.get(index as usize)?;
        let piece = geometry.grid.pieces.get(usize::from(fragment.piece))?;
        if self.lists.overflowed || !geometry.exists(piece) {
            return None;
        }
        let (mut hex, clipped): (&Hex, _);
        hex = bytemuck::cast_ref(&fragment.hex);
        if !self.area.contains(hex) {
            clipped = self.area.intersection(hex)?;
            hex = &clipped;
        }
        let start = self.lists.outlines.len();
        if fragment.occluders.len != 0 {
            self.copy_outlines(fragment.occluders, self.offset_of(fragment));
        }
        let is_lit = fragment.has_baked_lights != 0;
        let face = Face {
            occluders: ListRange::since(start, &self.lists.outlines),
            piece: fragment.piece,
            fragment: if is_lit { index } else { NONE },
            light_bits: if is_lit { fragment.light_bits } else { u32::MAX },
            ..Face::default()
        };
        self.push_face(face, piece, hex)
    }

    /// Adds a light that is where it was baked to each face that it reaches.
    #[inline(never)]
    pub(super) fn add_baked_light(&mut self, faces: &mut [Face], source: &LightContext<'_>) {
        let bit = Fragment::light_bit(source.light.baked as u16);
        for face in faces {
            if face.light_bits & bit != 0 {
                self.light_fragment(face, source);
            }
        }
    }

    #[inline(never)]
    fn light_fragment(&mut self, face: &mut Face, source: &LightContext<'_>) -> Option<()> {
        let (all, index) = (self.view.geometry.tables(), source.light.baked as u16);
        let Some(fragment) = all.fragments.get(face.fragment as usize) else {
            self.add_live_light(core::slice::from_mut(face), source);
            return None;
        };
        let record =
            fragment.lights.get(all.fragment_lights)?.iter().find(|it| it.light == index)?;
        let offset = self.offset_of(fragment);
        let hex = PackedHex::moved(&record.hex, offset);
        if !hex.may_overlap(&self.clip) {
            return None;
        }
        let mark = self.lists.mark();
        if record.shadows != 0 {
            self.copy_outlines(record.shadows(), offset);
        }
        if !source.bodies.is_empty() && self.add_sprite_shadows(face, &hex, source).is_none() {
            self.lists.rewind(mark);
            return None;
        }
        let slopes = source.light.slopes(face.facing.into());
        let by_columns = slopes.across_by_column.wrapping_mul(offset.x);
        let by_rows = slopes.across_by_row.wrapping_mul(offset.y);
        let distance = Distance {
            across: record.across.wrapping_sub(by_columns).wrapping_sub(by_rows),
            down: record.down.wrapping_sub(slopes.down_by_row.wrapping_mul(offset.y)),
            height_squared: record.height_squared,
        };
        self.push_face_light(face, source, (hex, distance), mark)
    }

    /// What to add to a fragment's outlines to have them in plan space.
    #[inline(always)]
    fn offset_of(&self, fragment: &Fragment) -> Point {
        let Point { x, y } = fragment.origin();
        Point::new(x.wrapping_sub(self.origin.x), y.wrapping_sub(self.origin.y))
    }

    /// Lists those of some baked outlines that exist now and may overlap the plan.
    #[inline(never)]
    fn copy_outlines(&mut self, outlines: Span, offset: Point) {
        let away = Point::new(offset.x.wrapping_neg(), offset.y.wrapping_neg());
        let (geometry, clip) = (&self.view.geometry, shifted(&self.clip, away));
        for baked in outlines.of(geometry.tables().baked_outlines) {
            let gated = || geometry.grid.pieces.get(usize::from(baked.piece));
            if bytemuck::cast_ref::<_, PackedHex>(&baked.hex).may_overlap(&clip)
                && (baked.piece == BakedOutline::UNGATED
                    || gated().is_some_and(|it| geometry.exists(it)))
            {
                let hex = PackedHex::moved(&baked.hex, offset);
                let mut outline = Outline::of_hex(hex, OutlineKind::Plain);
                if baked.edges != 0 {
                    outline.edges = self.copy_edges(baked, offset);
                }
                push(&mut self.lists.outlines, outline, &mut self.lists.overflowed);
            }
        }
    }

    #[inline(never)]
    fn copy_edges(&mut self, baked: &BakedOutline, offset: Point) -> ListRange {
        let (lists, rows) = (&mut self.lists, offset.y as u16);
        let (start, edges) =
            (lists.edges.len(), Span { start: baked.first_edge, len: baked.edges.into() });
        for edge in edges.of(self.view.geometry.tables().edges) {
            let moved = Edge {
                x: edge.x.wrapping_add(offset.x << 16),
                slope: edge.slope,
                top: edge.top.wrapping_add(rows),
                bottom: edge.bottom.wrapping_add(rows),
            };
            push(&mut lists.edges, moved, &mut lists.overflowed);
        }
        ListRange::since(start, &lists.edges)
    }
}

const _: () = assert!(size_of::<Hex>() == size_of::<[i32; 8]>());
