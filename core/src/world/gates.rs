//! Gates: the bits that open holes and swap materials.

use super::WorldState;
use crate::error::Error;
use crate::math::Bounds;
use crate::memory::{Arena, Pool};
use crate::pack::format::{Hole, Piece, Scene, Tables};
use crate::pack::{ElementId, MaterialId};

/// A handle to a hole, door or window pane.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct HoleId(pub(crate) u32);

/// The bits that switch pieces in and out of existence. Bit 0 is always set.
pub(crate) struct Gates<'a> {
    pub(crate) bits: &'a mut [u32],
    /// Each of `bits` as it was when a change to it was last reported to the game.
    reported: &'a mut [u32],
    pub(super) capacity: usize,
}

impl<'a> Gates<'a> {
    pub(crate) const fn words(capacity: usize) -> usize {
        capacity / 32 + 1
    }

    pub(super) fn new(capacity: usize, arena: &mut Arena<'a>) -> Result<Self, Error> {
        let (bits, reported) =
            (arena.take(Self::words(capacity))?, arena.take(Self::words(capacity))?);
        bits[0] = 1;
        Ok(Self { bits, reported, capacity })
    }

    /// Whether a piece exists now.
    #[inline]
    pub(crate) fn admit(&self, piece: &Piece) -> bool {
        piece.gates[0] | piece.gates[1] == 0
            || piece.gates.iter().all(|&gate| self.is_set(gate.into()))
    }

    pub(super) fn is_set(&self, gate: u32) -> bool {
        self.bits.get(gate as usize / 32).is_some_and(|word| word >> (gate % 32) & 1 != 0)
    }

    fn set(&mut self, gate: u32, on: bool) {
        if let Some(word) = self.bits.get_mut(gate as usize / 32).filter(|_| gate != 0) {
            *word = *word & !(1 << (gate % 32)) | u32::from(on) << (gate % 32);
        }
    }

    /// Whether a gate has changed since that was last reported.
    pub(super) fn has_changed(&self, gate: usize) -> bool {
        let words = self.bits.get(gate / 32).zip(self.reported.get(gate / 32));
        gate != 0 && words.is_some_and(|(now, reported)| (now ^ reported) >> (gate % 32) & 1 != 0)
    }

    /// As [`Self::has_changed`], and counts the change as reported.
    fn take_change(&mut self, gate: usize) -> bool {
        let has_changed = self.has_changed(gate);
        if let Some(word) = self.reported.get_mut(gate / 32) {
            *word ^= u32::from(has_changed) << (gate % 32);
        }
        has_changed
    }

    /// Sets a gate as a save has it.
    pub(super) fn restore(&mut self, gate: u32, on: bool, is_reported: bool) {
        self.set(gate, on == is_reported);
        self.take_change(gate as usize);
        self.set(gate, on);
    }

    /// Puts a scene's holes and materials as its XML has them.
    pub(super) fn reset(&mut self, all: &Tables<'_>, scene: &Scene) -> Result<(), Error> {
        if scene.gates.len == 0 {
            return Ok(());
        }
        if (scene.gates.start + scene.gates.len - 1) as usize > self.capacity {
            return Err(Error::Full { pool: Pool::Gates, capacity: self.capacity });
        }
        for hole in scene.holes.of(all.holes) {
            self.set(hole.gate.into(), hole.open == 0);
            self.take_change(hole.gate.into());
        }
        for plane in scene.planes.of(all.planes) {
            for (n, variant) in plane.variants.of(all.variants).iter().enumerate() {
                self.set(variant.gate, n == 0);
            }
        }
        Ok(())
    }
}

impl<'a> WorldState<'a> {
    pub(crate) fn holes(&self) -> impl Iterator<Item = HoleId> + use<> {
        let span = self.active.map(|scene| scene.record.holes).unwrap_or_default();
        (span.start..span.start + span.len).map(HoleId)
    }

    pub(crate) fn find_hole(&self, id: ElementId) -> Result<HoleId, Error> {
        let planes = self.pack.tables.planes;
        let find = |matches: &dyn Fn(&Hole) -> bool| {
            self.holes().find(|&it| self.hole(it).is_some_and(matches))
        };
        find(&|hole| hole.id.hash == id.0)
            .or_else(|| {
                find(&|hole| planes.get(hole.plane as usize).is_some_and(|it| it.id.hash == id.0))
            })
            .ok_or(Error::Unknown("hole"))
    }

    pub(crate) fn hole_bounds(&self, hole: HoleId) -> Option<Bounds> {
        Some(self.hole(hole)?.bounds)
    }

    pub(crate) fn is_open(&self, hole: HoleId) -> bool {
        self.hole(hole).is_some_and(|hole| hole.gate == 0 || !self.gates.is_set(hole.gate.into()))
    }

    pub(crate) fn set_open(&mut self, hole: HoleId, open: bool) -> Result<(), Error> {
        let hole = self.hole(hole).ok_or(Error::Unknown("hole"))?;
        if hole.gate == 0 && !open {
            return Err(Error::CannotClose);
        }
        self.gates.set(hole.gate.into(), !open);
        Ok(())
    }

    pub(crate) fn take_hole_changes(&mut self, mut changed: impl FnMut(HoleId, bool)) {
        for hole in self.holes() {
            if self.hole(hole).is_some_and(|it| self.gates.take_change(it.gate.into())) {
                changed(hole, self.is_open(hole));
            }
        }
    }

    pub(crate) fn set_material(
        &mut self,
        plane: ElementId,
        material: MaterialId,
    ) -> Result<(), Error> {
        let all = &self.pack.tables;
        let mut planes = self.shown()?.record.planes.of(all.planes).iter();
        let variants = planes
            .find(|it| it.id.hash == plane.0)
            .ok_or(Error::Unknown("plane"))?
            .variants
            .of(all.variants);
        let chosen = variants.iter().find(|it| it.material.hash == material.0);
        let chosen = chosen.ok_or(Error::Unknown("material in the plane's `swap` list"))?;
        for variant in variants {
            self.gates.set(variant.gate, variant.gate == chosen.gate);
        }
        Ok(())
    }

    pub(crate) fn hole(&self, hole: HoleId) -> Option<&'a Hole> {
        self.pack.tables.holes.get(hole.0 as usize)
    }
}
