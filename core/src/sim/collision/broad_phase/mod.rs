//! The broad phase for actors: a spatial hash that finds those near a place.
//!
//! Each actor is in the cell that holds its centre, on the finest of a few grid levels whose cells
//! are at least as wide as it is. The cells of all levels and scenes share one hash table. A world
//! with few actors and no entities has no table, and its queries look at every actor.

mod saved;

use super::{Aabb, Collider};
use crate::error::Error;
use crate::math::{Bounds, Vec3};
use crate::memory::{Arena, Capacities, Pool, words_for};
use crate::sim::Query;
use crate::world::{Actor, ActorId, WorldState};
use bytemuck::{Pod, Zeroable};

const LEVELS: usize = 6;
/// Up to this many actors, with no entities among them, are not worth a table.
const FEW: usize = 32;

pub(crate) struct BroadPhase<'a> {
    /// For each bucket, one more than the slot of its first actor; 0 if it has none.
    heads: &'a mut [u16],
    /// By the actor's slot.
    proxies: &'a mut [Proxy],
    /// The largest bounding radius that each level has held.
    radii: [u16; LEVELS],
    levels_used: usize,
    dirty: Dirty,
}

/// The actors whose proxies may be out of date. Queries look at those directly.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Dirty {
    None,
    /// The slot of the actor that was last lent out to be changed.
    One(usize),
    All,
}

/// An actor's entry in the table.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
struct Proxy {
    /// One more than the slot of the next actor in its bucket, or 0.
    next: u16,
    /// Its centre, in whole units.
    at: [i16; 2],
    level: u8,
    /// One more than the index of its scene; 0 while the slot is not in the table.
    scene: u8,
}

/// A level's cells are `1 << shift(level)` units wide.
const fn shift(level: usize) -> usize {
    5 + 2 * level
}

fn level_for(radius: u16) -> usize {
    (0..LEVELS - 1).find(|&level| radius <= 1 << (shift(level) - 1)).unwrap_or(LEVELS - 1)
}

impl<'a> BroadPhase<'a> {
    /// How many buckets and proxies there are.
    const fn sizes(capacities: &Capacities) -> [usize; 2] {
        match capacities.of(Pool::Actors) {
            ..=FEW if capacities.of(Pool::Entities) == 0 => [0, 0],
            actors => [actors.next_power_of_two(), actors],
        }
    }

    pub(crate) const fn words(capacities: &Capacities) -> usize {
        let [heads, proxies] = Self::sizes(capacities);
        words_for::<u16>(heads) + words_for::<Proxy>(proxies)
    }

    pub(crate) fn new(capacities: &Capacities, arena: &mut Arena<'a>) -> Result<Self, Error> {
        let [heads, proxies] = Self::sizes(capacities);
        let (heads, proxies) = (arena.take(heads)?, arena.take(proxies)?);
        Ok(Self { heads, proxies, radii: [0; LEVELS], levels_used: 0, dirty: Dirty::All })
    }

    /// Call it before changing or removing the actor in `slot`, or after adding it.
    pub(crate) fn mark_dirty(&mut self, world: &WorldState<'_>, slot: usize) {
        match self.dirty {
            Dirty::All => return,
            Dirty::One(last) if last != slot => self.refresh(world, last),
            _ => {}
        }
        self.dirty = if slot < self.proxies.len() { Dirty::One(slot) } else { Dirty::None };
    }

    /// Call it after adding, removing or moving many actors.
    pub(crate) fn mark_all_dirty(&mut self) {
        self.dirty = Dirty::All;
    }

    /// Brings every proxy up to date. Each move starts with this.
    #[inline(always)]
    pub(crate) fn update(&mut self, world: &WorldState<'_>) {
        if self.dirty != Dirty::None {
            self.refresh_dirty(world);
        }
    }

    #[inline(never)]
    fn refresh_dirty(&mut self, world: &WorldState<'_>) {
        if !self.proxies.is_empty() {
            self.dirty_slots(world).for_each(|slot| self.refresh(world, slot));
            self.dirty = Dirty::None;
        }
    }

    fn dirty_slots(&self, world: &WorldState<'_>) -> core::ops::Range<usize> {
        match self.dirty {
            Dirty::None => 0..0,
            Dirty::One(slot) => slot..slot + 1,
            Dirty::All => 0..world.actors.peak(),
        }
    }

    #[inline(never)]
    fn refresh(&mut self, world: &WorldState<'_>, slot: usize) {
        match world.actors.at(slot) {
            Some((_, actor)) => {
                let radius = Collider::of(world, actor).bounding_radius();
                self.move_proxy(slot, actor.scene, actor.position, radius);
            }
            None => self.remove(slot),
        }
    }

    fn bucket(&self, scene: u8, x: i32, y: i32) -> usize {
        (x + y * 1_237 + i32::from(scene) * 89) as usize & (self.heads.len() - 1)
    }

    /// Records where the actor in `slot` is now. Most moves stay within a cell of the finest level.
    #[inline(always)]
    pub(crate) fn move_proxy(&mut self, slot: usize, scene: u8, base: Vec3, radius: i32) {
        let Some(proxy) = self.proxies.get_mut(slot) else { return };
        let (x, y) = (base.x.floor(), base.y.floor());
        let moved = ((i32::from(proxy.at[0]) ^ x) | (i32::from(proxy.at[1]) ^ y)) >> shift(0);
        let is_in_same_cell = moved == 0 && proxy.level == 0 && proxy.scene == scene + 1;
        if is_in_same_cell && radius <= i32::from(self.radii[0]) {
            proxy.at = [x as i16, y as i16];
        } else {
            self.reinsert(slot, scene, [x as i16, y as i16], radius as u16);
        }
    }

    #[inline(never)]
    fn reinsert(&mut self, slot: usize, scene: u8, at: [i16; 2], radius: u16) {
        let level = level_for(radius);
        let proxy = Proxy { next: 0, at, level: level as u8, scene: scene + 1 };
        self.radii[level] = self.radii[level].max(radius);
        self.remove(slot);
        let next = core::mem::replace(&mut self.heads[self.bucket_of(&proxy)], slot as u16 + 1);
        self.proxies[slot] = Proxy { next, ..proxy };
        self.levels_used = self.levels_used.max(level + 1);
    }

    fn bucket_of(&self, proxy: &Proxy) -> usize {
        let [x, y] = proxy.at.map(|it| i32::from(it) >> shift(proxy.level.into()));
        self.bucket(proxy.scene - 1, x, y)
    }

    fn remove(&mut self, slot: usize) {
        let proxy = core::mem::take(&mut self.proxies[slot]);
        if proxy.scene != 0 {
            let mut link = &mut self.heads[self.bucket_of(&proxy)];
            while usize::from(*link) != slot + 1 {
                let next = usize::from(*link) - 1;
                link = &mut self.proxies[next].next;
            }
            *link = proxy.next;
        }
    }

    #[inline(never)]
    fn is_any_in(&self, square: &Square, counts: &impl Fn(usize) -> bool) -> bool {
        let &Square { left, near, side, shift, scene, except } = square;
        let (first, last) = (left >> shift, (left + side as i32) >> shift);
        let (mut x, mut y, far) = (first, near >> shift, (near + side as i32) >> shift);
        loop {
            let mut slot = usize::from(self.heads[self.bucket(scene, x, y)]).wrapping_sub(1);
            while let Some(proxy) = self.proxies.get(slot) {
                if slot != except
                    && (i32::from(proxy.at[0]) - left) as u32 <= side
                    && (i32::from(proxy.at[1]) - near) as u32 <= side
                    && counts(slot)
                {
                    return true;
                }
                slot = usize::from(proxy.next).wrapping_sub(1);
            }
            if x < last {
                x += 1;
            } else if y < far {
                (x, y) = (first, y + 1);
            } else {
                return false;
            }
        }
    }
}

/// A square to search on one level, passing over the slot `except`.
struct Square {
    left: i32,
    near: i32,
    side: u32,
    shift: usize,
    scene: u8,
    except: usize,
}

impl Query<'_, '_> {
    /// Whether `counts` is true of the slot of some actor, other than `except`, that may reach within
    /// `around` whole units of `centre`. It may be asked twice of one, or of one in another scene.
    /// The broad phase must have been [updated](BroadPhase::update).
    #[inline(always)]
    pub(crate) fn is_any_actor_near(
        self,
        scene: u8,
        centre: &Vec3,
        around: i32,
        except: usize,
        counts: impl Fn(usize) -> bool,
    ) -> bool {
        let (table, mut level) = (self.broad_phase, 0);
        while level < table.levels_used.min(LEVELS) {
            let (radius, shift) = (around + i32::from(table.radii[level]), shift(level));
            let (left, near) = (centre.x.floor() - radius, centre.y.floor() - radius);
            let square = Square { left, near, side: 2 * radius as u32, shift, scene, except };
            if table.is_any_in(&square, &counts) {
                return true;
            }
            level += 1;
        }
        level == 0 && self.is_any_actor(except, &counts)
    }

    #[inline(never)]
    fn is_any_actor(self, except: usize, counts: &dyn Fn(usize) -> bool) -> bool {
        self.world.actors.iter().any(|(it, _)| it.index() != except && counts(it.index()))
    }

    /// Visits once each unhidden actor that may reach into `area`, at any height, but for the one
    /// in slot `except`.
    pub(crate) fn each_actor_near(
        self,
        scene: u8,
        area: &Aabb,
        except: usize,
        visit: &mut dyn FnMut(ActorId, &Actor),
    ) {
        let Self { world, broad_phase: table } = self;
        for slot in table.dirty_slots(world).filter(|&it| it != except) {
            let actor = world.actors.raw(slot);
            if actor.scene == scene
                && area.is_within(Collider::of(world, actor).bounding_radius(), actor.position)
            {
                offer(world, slot, scene, visit);
            }
        }
        let levels = if table.dirty == Dirty::All { 0 } else { table.levels_used };
        for (level, &radius) in table.radii.iter().enumerate().take(levels) {
            let (radius, shift) = (i32::from(radius), shift(level));
            let (left, right) = (area.min[0] - radius, area.max[0] + radius);
            let (near, far) = (area.min[1] - radius, area.max[1] + radius);
            for y in near >> shift..(far >> shift) + 1 {
                for x in left >> shift..(right >> shift) + 1 {
                    let mut next = table.heads[table.bucket(scene, x, y)];
                    while let Some(proxy) = table.proxies.get(usize::from(next).wrapping_sub(1)) {
                        let slot = usize::from(core::mem::replace(&mut next, proxy.next)) - 1;
                        let (at_x, at_y) = (i32::from(proxy.at[0]), i32::from(proxy.at[1]));
                        // Other cells share the bucket, and may be in this query too.
                        if (left..=right).contains(&at_x)
                            && (near..=far).contains(&at_y)
                            && slot != except
                            && (at_x >> shift, at_y >> shift) == (x, y)
                            && usize::from(proxy.level) == level
                            && table.dirty != Dirty::One(slot)
                        {
                            offer(world, slot, scene, visit);
                        }
                    }
                }
            }
        }
    }

    /// Visits once each unhidden actor within `range` whole units of `centre`, and maybe others.
    pub(crate) fn each_actor_within(
        self,
        scene: u8,
        centre: Vec3,
        range: i32,
        visit: &mut dyn FnMut(ActorId, &Actor),
    ) {
        let (cells, slots) =
            ((range.max(0) as usize >> (shift(0) - 1)) + 2, self.world.actors.peak());
        if cells * cells < slots {
            let area = Aabb::of(&Bounds::between(centre, centre)).grown(range, 0, 0);
            self.each_actor_near(scene, &area, usize::MAX, visit);
        } else {
            (0..slots).for_each(|slot| offer(self.world, slot, scene, visit));
        }
    }
}

#[inline(never)]
fn offer(world: &WorldState<'_>, slot: usize, scene: u8, visit: &mut dyn FnMut(ActorId, &Actor)) {
    if let Some((handle, actor)) = world.actors.at(slot)
        && actor.scene == scene
        && !actor.is_hidden()
    {
        visit(ActorId(handle), actor);
    }
}
