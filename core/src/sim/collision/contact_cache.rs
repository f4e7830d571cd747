//! A body's cache of the pieces round it, which spares most moves a search of the grid.

use super::{Aabb, Collider, CollisionScene};
use crate::math::Fx;
use crate::world::WorldState;
use bytemuck::{Pod, Zeroable};

const CAPACITY: usize = 5;
/// The furthest that a [`ContactCache`] reaches past the body, in units.
const MAX_MARGIN: i32 = 40;

/// A box round a body, and every piece that touches it. Gates are tested on each use, so it
/// stays valid whatever happens to the body or the doors.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct ContactCache {
    min: [i16; 3],
    /// Its side and its height; 0 if the cache is empty.
    size: [u8; 2],
    scene: u8,
    /// The number of `pieces` in use, and two flags.
    flags: CacheFlags,
    pieces: [u16; CAPACITY],
}

#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(transparent)]
struct CacheFlags(u8);

bitflags::bitflags! {
    impl CacheFlags: u8 {
        const COUNT = 7;
        /// The box is well away from the scene's sides.
        const INTERIOR = 1 << 6;
        /// An event region touches the box.
        const REGIONS = 1 << 7;
    }
}

impl ContactCache {
    #[inline]
    pub(super) fn covers(&self, scene: u8, area: &Aabb) -> bool {
        let along = |axis: usize, size: u8| {
            let min = i32::from(self.min[axis]);
            min <= area.min[axis] && area.max[axis] < min + i32::from(size)
        };
        let [side, height] = self.size;
        along(0, side) && along(1, side) && along(2, height) && self.scene == scene
    }

    /// Whether it covers all that `body` can touch by going `aside` whole units from its centre.
    #[inline(always)]
    pub(crate) fn holds(&self, scene: u8, body: &Collider, aside: i32) -> bool {
        let along = |axis: usize, at: Fx, below: i32, above: i32, size: u8| {
            let at = at.floor() - i32::from(self.min[axis]);
            at >= below && at + above < i32::from(size)
        };
        along(0, body.base.x, aside, aside, self.size[0])
            && along(1, body.base.y, aside, aside, self.size[0])
            && along(2, body.base.z, 0, body.height.ceil(), self.size[1])
            && self.scene == scene
    }

    #[inline(always)]
    pub(crate) fn pieces(&self) -> &[u16] {
        &self.pieces[..usize::from((self.flags & CacheFlags::COUNT).bits()).min(CAPACITY)]
    }

    pub(super) fn is_empty(&self) -> bool {
        self.size[0] == 0
    }

    pub(crate) fn is_interior(&self) -> bool {
        self.flags.contains(CacheFlags::INTERIOR)
    }

    pub(crate) fn has_regions(&self) -> bool {
        self.flags.contains(CacheFlags::REGIONS)
    }

    /// Covers as wide a margin round `area` as its capacity allows. If even `area` touches too
    /// many pieces, it is left empty.
    #[inline(never)]
    pub(super) fn fill(&mut self, world: &WorldState<'_>, scene: &CollisionScene<'_>, area: &Aabb) {
        let side = (area.max[0] - area.min[0]).max(area.max[1] - area.min[1]);
        let mut square = *area;
        (square.max[0], square.max[1]) = (square.min[0] + side, square.min[1] + side);
        *self = Self::default();

        let mut margin = MAX_MARGIN.min((254 - side) / 2);
        let Ok(height) = u8::try_from(square.max[2] - square.min[2] + 1) else { return };
        if side > 254 {
            return;
        }
        let mut nearest = [(i32::MAX, 0); CAPACITY + 1];
        scene.each_piece_in(world, &square.grown(margin, 0, 0), &mut |index, piece| {
            let mut entry = (square.gap_to(&piece.bounds), index);
            for kept in &mut nearest {
                if entry.0 < kept.0 {
                    core::mem::swap(kept, &mut entry);
                }
            }
        });
        margin = margin.min(nearest[CAPACITY].0 - 1);
        let whole = square.grown(margin, 0, 0);
        let (true, [Ok(x), Ok(y), Ok(z)]) = (margin >= 0, whole.min.map(i16::try_from)) else {
            return;
        };
        let count = nearest.iter().take_while(|it| it.0 <= margin).count() as u8;
        let regions = scene.record.regions.of(world.pack.tables.regions);
        let mut flags = CacheFlags::from_bits_retain(count);
        flags.set(CacheFlags::REGIONS, regions.iter().any(|it| whole.touches(&it.bounds)));
        flags.set(CacheFlags::INTERIOR, whole.is_inside(&scene.record.bounds, -1));
        *self = Self {
            min: [x, y, z],
            size: [(side + 2 * margin + 1) as u8, height],
            scene: scene.index,
            flags,
            pieces: core::array::from_fn(|n| nearest[n].1),
        };
    }
}
