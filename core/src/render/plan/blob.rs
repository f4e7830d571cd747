//! Lists the blob shadows on a floor.

use super::Planner;
use super::store::{Blob, Face, ListRange, OutlineKind};
use crate::pack::format::{PieceFlags, facing};
use crate::render::shape::{AxisPlane, PIXEL, Ratio};
use crate::world::Shadows;

impl Planner<'_, '_> {
    #[inline(never)]
    pub(super) fn add_blobs(&mut self, face: &Face) -> ListRange {
        let piece = &self.view.geometry.grid.pieces[usize::from(face.piece)];
        let (plane, start) = (AxisPlane::of(piece), self.lists.outlines.len());
        let takes_blobs =
            piece.facing == facing::FLOOR && piece.flags.contains(PieceFlags::RECEIVES_SHADOWS);
        let hex = self.on_map(&face.hex);
        for instance in self
            .view
            .each_sprite()
            .map(|(_, it)| it)
            .filter(|it| takes_blobs && it.casts(Shadows::Blob) && it.ground == plane.at)
        {
            let (centre, radius) = instance.blob();
            let Some(part) = instance.blob_outline().intersection(&hex).filter(|_| radius >= PIXEL)
            else {
                continue;
            };
            let [x, y] = plane.on_map(centre);
            let centre = [x - self.origin.x * PIXEL, y - self.origin.y * PIXEL];
            // A circle on the ground is sqrt(2) as wide on the map.
            let blob = Blob { centre, per_width: Ratio::new(181 << 16, radius as u32).of(1) };
            let edges = self.lists.edges.len();
            if self.lists.push_as_edges(&blob) {
                self.lists.add_outline(
                    &part,
                    self.origin,
                    edges,
                    OutlineKind::Blob,
                    instance.opacity,
                );
            }
        }
        ListRange::since(start, &self.lists.outlines)
    }
}
