//! A fixed-capacity pool whose handles go stale when their value is removed.

use super::{Arena, Pool, words_for};
use crate::error::Error;
use crate::save::{Fields, Saved, saved_as};
use bytemuck::{Pod, Zeroable};

/// A slot and its generation. The zeroed handle is always stale.
///
/// A stale handle could match again only after its slot has been reused 32,768 times.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Handle {
    index: u16,
    generation: u16,
}

impl Handle {
    pub(crate) fn index(self) -> usize {
        self.index.into()
    }

    pub(crate) fn new(index: u16, generation: u16) -> Self {
        Self { index, generation }
    }

    pub(crate) fn generation(self) -> u16 {
        self.generation
    }

    /// Becomes `new` if it is `old`.
    pub(crate) fn replace(&mut self, old: Self, new: Self) {
        if *self == old {
            *self = new;
        }
    }
}

saved_as!(Handle, bytemuck::cast::<Handle, u32>, bytemuck::cast::<u32, Handle>);

/// Whether one generation comes after another, given that they wrap.
fn is_later(generation: u16, other: u16) -> bool {
    generation.wrapping_sub(other) as i16 > 0
}

pub(crate) struct Slots<'a, T> {
    pool: Pool,
    values: &'a mut [T],
    /// Odd while the slot is in use.
    generations: &'a mut [u16],
    /// Every slot before this one is in use.
    first_free: usize,
    /// No slot from this one on has ever been used. As the lowest free slot is always the next
    /// taken, it is also the most that were ever in use at once.
    peak: usize,
    len: usize,
    /// The latest generation that a slot had before it was [revived](Self::revive), or 0. A slot that
    /// is freed goes on from there, so that no handle is given out twice.
    pub(crate) floor: u16,
}

impl<'a, T: Pod> Slots<'a, T> {
    pub(crate) const fn words(capacity: usize) -> usize {
        words_for::<T>(capacity) + words_for::<u16>(capacity)
    }

    pub(crate) fn new(pool: Pool, capacity: usize, arena: &mut Arena<'a>) -> Result<Self, Error> {
        let (values, generations) = (arena.take(capacity)?, arena.take(capacity)?);
        Ok(Self { pool, values, generations, first_free: 0, peak: 0, len: 0, floor: 0 })
    }

    /// Fails unless `count` more values would fit.
    pub(crate) fn ensure_space(&self, count: usize) -> Result<(), Error> {
        let capacity = self.values.len();
        if count <= capacity - self.len {
            Ok(())
        } else {
            Err(Error::Full { pool: self.pool, capacity })
        }
    }

    #[inline(never)] // Inlined, it links in `memmove`, which is over a kilobyte.
    pub(crate) fn insert(&mut self, value: T) -> Result<Handle, Error> {
        self.ensure_space(1)?;
        let taken = self.generations[self.first_free..].iter().take_while(|&&it| it % 2 == 1);
        let index = self.first_free + taken.count();
        self.values[index] = value;
        self.generations[index] += 1;
        self.first_free = index + 1;
        self.peak = self.peak.max(index + 1);
        self.len += 1;
        Ok(Handle { index: index as u16, generation: self.generations[index] })
    }

    /// Puts a value back under a handle that has gone stale, if its slot is free.
    pub(crate) fn revive(&mut self, handle: Handle, value: T) -> bool {
        let free = self.generations.get_mut(handle.index()).filter(|it| **it % 2 == 0);
        let Some(generation) = free.filter(|_| handle.generation % 2 == 1) else { return false };
        let latest = core::mem::replace(generation, handle.generation);
        if self.floor == 0 || is_later(latest, self.floor) {
            self.floor = latest;
        }
        self.values[handle.index()] = value;
        self.peak = self.peak.max(handle.index() + 1);
        self.len += 1;
        true
    }

    /// Has it give out none of the handles that another pool has.
    pub(crate) fn continue_from<U>(&mut self, other: &Slots<'_, U>) {
        let used = other.generations[..other.peak].iter().map(|it| it.wrapping_add(it % 2));
        self.floor = used.fold(other.floor, u16::max);
        self.generations
            .iter_mut()
            .filter(|it| **it % 2 == 0)
            .for_each(|it| *it = self.floor.max(*it));
    }

    /// Makes it as it was when it was new.
    pub(crate) fn clear(&mut self) {
        self.generations.fill(0);
        (self.first_free, self.peak, self.len, self.floor) = (0, 0, 0, 0);
    }

    /// How many values it has, and can have.
    pub(crate) fn usage(&self) -> [usize; 2] {
        [self.len, self.values.len()]
    }

    pub(crate) fn remove(&mut self, handle: Handle) -> Option<T> {
        let value = *self.get(handle)?;
        let next = handle.generation.wrapping_add(1);
        self.generations[handle.index()] =
            if self.floor != 0 && is_later(self.floor, next) { self.floor } else { next };
        self.first_free = self.first_free.min(handle.index());
        self.len -= 1;
        Some(value)
    }

    pub(crate) fn retain(&mut self, keep: impl Fn(&T) -> bool) {
        for index in 0..self.peak {
            if let Some((handle, value)) = self.at(index)
                && !keep(value)
            {
                self.remove(handle);
            }
        }
    }

    fn is_live(&self, handle: Handle) -> bool {
        handle.generation % 2 == 1
            && self.generations.get(handle.index()) == Some(&handle.generation)
    }

    pub(crate) fn get(&self, handle: Handle) -> Option<&T> {
        self.values.get(handle.index()).filter(|_| self.is_live(handle))
    }

    pub(crate) fn get_mut(&mut self, handle: Handle) -> Option<&mut T> {
        if self.is_live(handle) { self.values.get_mut(handle.index()) } else { None }
    }

    /// What is in a slot now.
    pub(crate) fn at(&self, index: usize) -> Option<(Handle, &T)> {
        let handle = Handle { index: index as u16, generation: *self.generations.get(index)? };
        Some((handle, self.get(handle)?))
    }

    /// What is or was last in a slot, for an index that is known to be in the pool.
    pub(crate) fn raw(&self, index: usize) -> &T {
        &self.values[index]
    }

    pub(crate) fn raw_mut(&mut self, index: usize) -> &mut T {
        &mut self.values[index]
    }

    /// In slot order.
    pub(crate) fn iter(&self) -> impl Iterator<Item = (Handle, &T)> {
        live(&self.generations[..self.peak], self.values.iter())
    }

    /// The first value from `slot` on that passes a test, after which `slot` is just past it. The
    /// test is also given what was last in free slots, which makes this quicker than `iter` when
    /// few pass.
    #[inline(never)]
    pub(crate) fn next_where(
        &self,
        slot: &mut usize,
        test: impl Fn(&T) -> bool + Copy,
    ) -> Option<(Handle, &T)> {
        loop {
            *slot += self.values.get(*slot..self.peak)?.iter().position(test)? + 1;
            if let Some(found) = self.at(*slot - 1) {
                return Some(found);
            }
        }
    }

    pub(crate) fn iter_mut(&mut self) -> impl Iterator<Item = (Handle, &mut T)> {
        live(&self.generations[..self.peak], self.values.iter_mut())
    }

    pub(crate) fn peak(&self) -> usize {
        self.peak
    }
}

/// Only which handles it has given out. Loaded into an empty pool, it leaves that empty.
impl<T> Saved for Slots<'_, T> {
    fn fields(&mut self, fields: &mut Fields<'_>) {
        let mut freed = self.generations[..self.peak].iter().map(|it| it.div_ceil(2).into());
        if let Some(saved) = fields.integers(1, &mut freed) {
            for (generation, saved) in self.generations.iter_mut().zip(saved.integers()) {
                (*generation, self.peak) = ((saved as u16).wrapping_mul(2), self.peak + 1);
            }
        }
        fields.changed(2, &mut self.floor, 0);
        self.floor &= !1;
    }
}

fn live<V>(
    generations: &[u16],
    values: impl Iterator<Item = V>,
) -> impl Iterator<Item = (Handle, V)> {
    let slots = generations.iter().zip(values).enumerate();
    slots.filter_map(|(index, (&generation, value))| {
        (generation % 2 == 1).then_some((Handle { index: index as u16, generation }, value))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fills_refuses_one_more_and_reuses_a_slot_under_a_new_handle() {
        let mut words = [0; Slots::<u32>::words(2)];
        let mut slots = Slots::<u32>::new(Pool::Lights, 2, &mut Arena::new(&mut words)).unwrap();
        assert_eq!(slots.get(Handle::default()), None);
        let [first, second] = [1, 2].map(|value| slots.insert(value).unwrap());
        assert_eq!(slots.insert(3), Err(Error::Full { pool: Pool::Lights, capacity: 2 }));

        assert_eq!([slots.remove(first), slots.remove(first)], [Some(1), None]);
        let third = slots.insert(3).unwrap();
        assert_eq!(third.index(), first.index());
        assert_eq!([first, second, third].map(|it| slots.get(it)), [None, Some(&2), Some(&3)]);
        assert_eq!(slots.peak(), 2);
    }

    #[test]
    fn a_slot_survives_its_generation_wrapping() {
        let mut words = [0; Slots::<u32>::words(1)];
        let mut slots = Slots::<u32>::new(Pool::Actors, 1, &mut Arena::new(&mut words)).unwrap();
        for value in 0..70_000 {
            let handle = slots.insert(value).unwrap();
            assert_eq!(slots.remove(handle), Some(value));
        }
    }
}
