//! Saving the broad phase. It is a cache, but the order within its buckets is the order in which a
//! body meets others, so play goes on exactly as it would have only if that is kept.

use super::{BroadPhase, Dirty, LEVELS, Proxy, level_for};
use crate::save::{Fields, Record};
use crate::sim::collision::Collider;
use crate::world::WorldState;

const ORDER: u32 = 1;
/// A slot and its proxy, for each proxy that is not as its actor would make it now.
const STALE: u32 = 2;
const RADII: u32 = 3;
const LEVELS_USED: u32 = 4;
/// 0 for none, 1 for all, or else two more than the slot.
const DIRTY: u32 = 5;

/// A proxy's fields, less its link.
type Place = [i64; 4];

fn place_of(proxy: &Proxy) -> Place {
    [proxy.at[0].into(), proxy.at[1].into(), proxy.level.into(), proxy.scene.into()]
}

fn fresh_place(world: &WorldState<'_>, slot: usize) -> Option<Place> {
    let (_, actor) = world.actors.at(slot)?;
    let level = level_for(Collider::of(world, actor).bounding_radius() as u16);
    let [x, y] = [actor.position.x, actor.position.y].map(|it| (it.floor() as i16).into());
    Some([x, y, level as i64, i64::from(actor.scene) + 1])
}

impl BroadPhase<'_> {
    pub(crate) fn save(&self, world: &WorldState<'_>, fields: &mut Fields<'_>) {
        let slot = |link: u16| usize::from(link).checked_sub(1);
        let chain =
            |&head: &u16| core::iter::successors(slot(head), |&it| slot(self.proxies[it].next));
        let slots = || self.heads.iter().flat_map(chain);
        fields.integers(ORDER, &mut slots().map(|it| it as i64));
        let places = slots().map(|it| (it, place_of(&self.proxies[it])));
        let stale = places.filter(|&(slot, place)| fresh_place(world, slot) != Some(place));
        fields.integers(
            STALE,
            &mut stale.flat_map(|(slot, [x, y, level, scene])| [slot as i64, x, y, level, scene]),
        );
        fields.put(RADII, self.radii);
        fields.put(LEVELS_USED, self.levels_used);
        let dirty = match self.dirty {
            Dirty::None => 0,
            Dirty::All => 1,
            Dirty::One(slot) => slot + 2,
        };
        fields.put(DIRTY, if self.proxies.is_empty() { 1 } else { dirty });
    }

    /// Starts again for a world that has been loaded: as it was saved, if that is given and fits.
    pub(crate) fn restore(&mut self, world: &WorldState<'_>, saved: Option<Record<'_>>) {
        self.clear();
        if saved.and_then(|it| self.refill(world, it)).is_none() {
            self.clear();
        }
    }

    fn clear(&mut self) {
        self.heads.fill(0);
        self.proxies.fill(Proxy::default());
        (self.radii, self.levels_used, self.dirty) = ([0; LEVELS], 0, Dirty::All);
    }

    fn refill(&mut self, world: &WorldState<'_>, saved: Record<'_>) -> Option<()> {
        self.proxies.first()?;
        let mut stale = saved.record(STALE)?.integers().peekable();
        for slot in saved.record(ORDER)?.integers() {
            let [x, y, level, scene] = match stale.next_if_eq(&slot) {
                Some(_) => [stale.next()?, stale.next()?, stale.next()?, stale.next()?],
                None => fresh_place(world, slot.try_into().ok()?)?,
            };
            let proxy =
                Proxy { next: 0, at: [x as i16, y as i16], level: level as u8, scene: scene as u8 };
            let slot = usize::try_from(slot).ok().filter(|&it| it < world.actors.peak())?;
            (self.proxies.get(slot)?.scene == 0
                && proxy.scene != 0
                && usize::from(proxy.level) < LEVELS)
                .then_some(())?;
            self.proxies[slot] = proxy;
            let mut link = &mut self.heads[self.bucket_of(&proxy)];
            while let Some(last) = usize::from(*link).checked_sub(1) {
                link = &mut self.proxies[last].next;
            }
            *link = slot as u16 + 1;
        }
        self.radii = saved.get(RADII, self.radii);
        self.levels_used = saved.get(LEVELS_USED, 0).min(LEVELS);
        self.dirty = match saved.get(DIRTY, 1_usize) {
            0 => Dirty::None,
            one @ 2.. if one - 2 < self.proxies.len() => Dirty::One(one - 2),
            _ => Dirty::All,
        };
        Some(())
    }
}
