//! Finds the actors near a place without looking at the rest.
//!
//! Each actor is filed by the cell that holds its centre, in one of a few grids whose cells are at
//! least as wide as it is. The cells of all grids and scenes share one hash table.

use super::nearby::Area;
use super::solid::Solid;
use crate::math::Vec3;
use crate::memory::{Arena, words_for};
use crate::{Actor, ActorId, Error, World};
use bytemuck::{Pod, Zeroable};

const GRIDS: usize = 6;

pub(crate) struct Crowd<'a> {
    /// For each bucket, one more than the slot of its first actor; 0 if it has none.
    heads: &'a mut [u16],
    links: &'a mut [Link],
    /// The largest reach filed in each grid.
    reaches: [u16; GRIDS],
    grids_used: usize,
    /// The slot last handed out to be changed, which may be filed in the wrong place.
    lent: Option<usize>,
}

#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
struct Link {
    next: u16,
    bucket: u16,
    /// 0 while the slot is not filed.
    reach: u16,
}

/// A grid's cells are `1 << shift(grid)` units wide.
const fn shift(grid: usize) -> usize {
    5 + 2 * grid
}

fn grid_for(reach: u16) -> usize {
    (0..GRIDS - 1).find(|&grid| reach <= 1 << (shift(grid) - 1)).unwrap_or(GRIDS - 1)
}

impl<'a> Crowd<'a> {
    pub(crate) const fn words(actors: usize) -> usize {
        words_for::<u16>(actors.next_power_of_two()) + words_for::<Link>(actors)
    }

    pub(crate) fn new(actors: usize, arena: &mut Arena<'a>) -> Result<Self, Error> {
        let (heads, links) = (arena.take(actors.next_power_of_two())?, arena.take(actors)?);
        Ok(Self { heads, links, reaches: [0; GRIDS], grids_used: 0, lent: None })
    }

    fn bucket(&self, scene: u8, x: i32, y: i32) -> usize {
        (x + y * 1_237 + i32::from(scene) * 89) as usize & (self.heads.len() - 1)
    }

    /// Files the actor in `slot` by where it is now.
    pub(super) fn file(&mut self, slot: usize, scene: u8, base: Vec3, reach: i32) {
        let reach = reach as u16;
        let grid = grid_for(reach);
        let (x, y) = (base.x.floor() >> shift(grid), base.y.floor() >> shift(grid));
        let bucket = self.bucket(scene, x, y);
        if (usize::from(self.links[slot].bucket), self.links[slot].reach) != (bucket, reach) {
            self.unfile(slot);
            self.links[slot] = Link { next: self.heads[bucket], bucket: bucket as u16, reach };
            self.heads[bucket] = slot as u16 + 1;
            self.reaches[grid] = self.reaches[grid].max(reach);
            self.grids_used = self.grids_used.max(grid + 1);
        }
    }

    fn unfile(&mut self, slot: usize) {
        let link = core::mem::take(&mut self.links[slot]);
        if link.reach != 0 {
            let mut pointer = &mut self.heads[usize::from(link.bucket)];
            while usize::from(*pointer) != slot + 1 {
                let next = usize::from(*pointer) - 1;
                pointer = &mut self.links[next].next;
            }
            *pointer = link.next;
        }
    }
}

impl World<'_> {
    /// Call it before changing, or after adding or removing, the actor in `slot`.
    pub(crate) fn note_actor(&mut self, slot: usize) {
        if self.crowd.lent != Some(slot) && slot < self.crowd.links.len() {
            self.file_lent_actor();
            self.crowd.lent = Some(slot);
        }
    }

    /// Call it after adding, removing or moving many actors.
    pub(crate) fn note_all_actors(&mut self) {
        for slot in 0..self.actors.peak() {
            self.note_actor(slot);
        }
    }

    pub(super) fn file_lent_actor(&mut self) {
        let Some(slot) = self.crowd.lent.take() else { return };
        match self.actors.at(slot) {
            Some((_, actor)) => {
                let reach = self.solid_of(actor).reach();
                self.crowd.file(slot, actor.scene, actor.position, reach);
            }
            None => self.crowd.unfile(slot),
        }
    }

    pub(crate) fn solid_of(&self, actor: &Actor) -> Solid {
        Solid::of_body(&actor.body(&self.pack.tables))
    }

    /// Visits once each unhidden actor that may reach into `area`, at any height.
    pub(super) fn each_actor_near(&self, scene: u8, area: &Area, visit: &mut dyn FnMut(ActorId)) {
        let crowd = &self.crowd;
        let mut offer = |slot: usize, reach: i32| {
            if let Some((handle, actor)) = self.actors.at(slot)
                && area.is_within(reach, actor.position)
                && actor.scene == scene
                && !actor.is_hidden()
            {
                visit(ActorId(handle));
            }
        };
        if let Some(slot) = crowd.lent {
            offer(slot, self.actors.at(slot).map_or(0, |(_, it)| self.solid_of(it).reach()));
        }
        for (grid, &reach) in crowd.reaches[..crowd.grids_used].iter().enumerate() {
            let (reach, shift) = (i32::from(reach), shift(grid));
            let cells = |axis: usize| {
                ((area.min[axis] - reach) >> shift)..((area.max[axis] + reach) >> shift) + 1
            };
            for y in cells(1) {
                for x in cells(0) {
                    let mut next = crowd.heads[crowd.bucket(scene, x, y)];
                    while let Some(slot) = usize::from(next).checked_sub(1) {
                        let (link, at) = (&crowd.links[slot], self.actors.raw(slot).position);
                        next = link.next;
                        // Other cells share the bucket, and may be in this query too.
                        if at.x.floor() >> shift == x
                            && at.y.floor() >> shift == y
                            && area.is_within(link.reach.into(), at)
                            && grid_for(link.reach) == grid
                            && crowd.lent != Some(slot)
                        {
                            offer(slot, link.reach.into());
                        }
                    }
                }
            }
        }
    }
}
