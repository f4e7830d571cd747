//! Fills a plan from the visibility and the shadows that the compiler has baked.

use super::Planner;
use super::store::{Face, ListRange, Outline, OutlineKind, push};
use crate::math::Point;
use crate::pack::format::{BakedOutline, Edge, Fragment, NONE, Span};
use crate::render::frame::LightInstance;
use crate::render::shape::{Hex, PackedHex, each_leaf, same};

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
        let hex = self.area.intersection(bytemuck::cast_ref(&fragment.hex))?;
        let start = self.lists.outlines.len();
        self.copy_outlines(fragment.occluders, self.offset_of(fragment));
        let face = Face {
            occluders: ListRange::since(start, &self.lists.outlines),
            piece: fragment.piece,
            fragment: if fragment.has_baked_lights != 0 { index } else { NONE },
            ..Face::default()
        };
        self.push_face(face, piece, &hex)
    }

    /// The index among the scene's baked lights of one that has this light's place and size.
    #[inline(never)]
    pub(super) fn find_baked_light(&self, light: &LightInstance) -> Option<u16> {
        let (lights, key) = (self.view.geometry.baked_lights, light.baked_key());
        let index = lights.partition_point(|it| it.key < key.key);
        same(lights.get(index)?, &key).then_some(index as u16)
    }

    /// Lists the shadows that pieces cast on a fragment from a baked light, and gives the part of
    /// the fragment that the light may reach. `None` if that is not in the plan.
    #[inline(never)]
    pub(super) fn add_baked_shadows(&mut self, fragment: u32, light: u16) -> Option<PackedHex> {
        let all = self.view.geometry.tables();
        let fragment = all.fragments.get(fragment as usize)?;
        let record = fragment.lights.of(all.fragment_lights).iter().find(|it| it.light == light)?;
        let offset = self.offset_of(fragment);
        let hex = PackedHex::moved(&record.hex, offset);
        hex.may_overlap(&self.clip).then(|| {
            self.copy_outlines(record.shadows(), offset);
            hex
        })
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
        let geometry = &self.view.geometry;
        for baked in outlines.of(geometry.tables().baked_outlines) {
            let hex = PackedHex::moved(&baked.hex, offset);
            let gated = || geometry.grid.pieces.get(usize::from(baked.piece));
            if hex.may_overlap(&self.clip)
                && (baked.piece == BakedOutline::UNGATED
                    || gated().is_some_and(|it| geometry.exists(it)))
            {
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
