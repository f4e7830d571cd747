//! The pool of parts: 16-byte records in singly linked chains. Each entity has one chain of tasks,
//! and one of the values in [`parts`](super::parts).

use crate::error::Error;
use crate::memory::Pool;
use bytemuck::{Pod, Zeroable};

/// One more than a part's index, or 0 for none.
pub(super) type Link = u16;

#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Part {
    next: Link,
    /// A [`PartValue::KIND`], or in a chain of tasks the kind of task.
    pub(super) kind: u8,
    /// One more byte: a task's flags, a name's length, or whether a child was solid.
    pub(super) extra: u8,
    pub(super) data: [u32; 3],
}

/// A type that a part can hold.
pub(super) trait PartValue: Pod {
    const KIND: u8;
}

impl Part {
    pub(super) fn new<T: Pod>(kind: u8, value: T) -> Self {
        let mut part = Self { kind, ..Self::default() };
        part.write(value);
        part
    }

    pub(super) fn of<T: PartValue>(value: T) -> Self {
        Self::new(T::KIND, value)
    }

    pub(super) fn with_extra(self, extra: u8) -> Self {
        Self { extra, ..self }
    }

    pub(super) fn is<T: PartValue>(&self) -> bool {
        self.kind == T::KIND
    }

    pub(super) fn value<T: PartValue>(&self) -> Option<T> {
        self.is::<T>().then(|| self.read())
    }

    /// The start of its data, as a `T`.
    pub(super) fn read<T: Pod>(&self) -> T {
        *bytemuck::from_bytes(&bytemuck::bytes_of(&self.data)[..size_of::<T>()])
    }

    pub(super) fn write<T: Pod>(&mut self, value: T) {
        const { assert!(size_of::<T>() <= 12 && align_of::<T>() <= 4) };
        let bytes = &mut bytemuck::bytes_of_mut(&mut self.data)[..size_of::<T>()];
        *bytemuck::from_bytes_mut(bytes) = value;
    }

    /// All of it but its place in the pool.
    pub(crate) fn content(&self) -> &[u8] {
        &bytemuck::bytes_of(self)[size_of::<Link>()..]
    }

    pub(super) fn content_mut(&mut self) -> &mut [u8] {
        &mut bytemuck::bytes_of_mut(self)[size_of::<Link>()..]
    }
}

pub(super) struct PartPool<'a> {
    all: &'a mut [Part],
    /// The chain of those that have been used and are free again.
    free: Link,
    peak: u16,
    used: u16,
}

fn index(link: Link) -> usize {
    usize::from(link).wrapping_sub(1)
}

impl<'a> PartPool<'a> {
    pub(super) fn new(all: &'a mut [Part]) -> Self {
        Self { all, free: 0, peak: 0, used: 0 }
    }

    pub(super) fn peak(&self) -> usize {
        self.peak.into()
    }

    pub(super) fn used(&self) -> usize {
        self.used.into()
    }

    pub(super) fn capacity(&self) -> usize {
        self.all.len()
    }

    pub(super) fn clear(&mut self) {
        (self.free, self.peak, self.used) = (0, 0, 0);
    }

    /// Changes the parts of a chain that `wanted` picks.
    pub(super) fn for_each_mut(
        &mut self,
        mut link: Link,
        wanted: fn(&Part) -> bool,
        change: impl Fn(&mut Part),
    ) {
        while let Some(part) = self.all.get_mut(index(link)) {
            if wanted(part) {
                change(part);
            }
            link = part.next;
        }
    }

    pub(super) fn ever_used(&self) -> &[Part] {
        &self.all[..self.peak()]
    }

    pub(super) fn ensure_space(&self, count: usize) -> Result<(), Error> {
        let capacity = self.all.len();
        if count <= capacity - self.used() {
            Ok(())
        } else {
            Err(Error::Full { pool: Pool::Parts, capacity })
        }
    }

    pub(super) fn get(&self, link: Link) -> Option<&Part> {
        self.all.get(index(link))
    }

    pub(super) fn get_mut(&mut self, link: Link) -> Option<&mut Part> {
        self.all.get_mut(index(link))
    }

    pub(super) fn chain(&self, head: Link) -> impl Iterator<Item = &Part> {
        core::iter::successors(self.all.get(index(head)), |it| self.all.get(index(it.next)))
    }

    /// The values of one type in a chain.
    pub(super) fn values<T: PartValue>(&self, head: Link) -> impl Iterator<Item = T> {
        self.chain(head).filter_map(Part::value)
    }

    pub(super) fn find(&self, mut link: Link, wanted: impl Fn(&Part) -> bool) -> Option<Link> {
        loop {
            let part = self.all.get(index(link))?;
            if wanted(part) {
                return Some(link);
            }
            link = part.next;
        }
    }

    /// Adds a part to the end of a chain.
    pub(super) fn push(&mut self, head: &mut Link, part: Part) -> Result<(), Error> {
        self.ensure_space(1)?;
        let link = match self.all.get(index(self.free)) {
            Some(reused) => core::mem::replace(&mut self.free, reused.next),
            None => {
                self.peak += 1;
                self.peak
            }
        };
        self.used += 1;
        self.all[index(link)] = Part { next: 0, ..part };
        *self.find(*head, |it| it.next == 0).map_or(head, |it| &mut self.all[index(it)].next) =
            link;
        Ok(())
    }

    /// Adds a part to the start of a chain.
    pub(super) fn push_front(&mut self, head: &mut Link, part: Part) -> Result<(), Error> {
        let mut link = 0;
        self.push(&mut link, part)?;
        self.all[index(link)].next = core::mem::replace(head, link);
        Ok(())
    }

    /// Frees the parts of a chain that `unwanted` picks, asking in order.
    pub(super) fn remove(&mut self, head: &mut Link, mut unwanted: impl FnMut(&Part) -> bool) {
        let (mut before, mut link) = (0, *head);
        while let Some(part) = self.all.get_mut(index(link)) {
            let next = part.next;
            if unwanted(part) {
                part.next = core::mem::replace(&mut self.free, link);
                self.used -= 1;
                *self.get_mut(before).map_or(&mut *head, |it| &mut it.next) = next;
            } else {
                before = link;
            }
            link = next;
        }
    }

    /// Frees the first part of a chain that `unwanted` picks.
    pub(super) fn remove_one(&mut self, head: &mut Link, unwanted: impl Fn(&Part) -> bool) {
        let mut looking = true;
        self.remove(head, |it| unwanted(it) && core::mem::take(&mut looking));
    }
}
