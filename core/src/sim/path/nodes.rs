//! A search's memory: its nodes, a hash table of them, and a heap of the open ones.

use crate::error::PathError;
use crate::math::Vec3;
use crate::save::Fields;
use bytemuck::{Pod, Zeroable};

pub(super) const NONE: u16 = u16::MAX;

/// Memory for one place that a search reaches, in 32 bytes.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub struct PathNode {
    pub(super) at: Vec3,
    pub(super) cost: u32,
    /// `cost` and the least that the rest of the path can cost.
    total: u32,
    /// The node before it; once the goal is reached, the node after it.
    pub(super) link: u16,
    /// Where it is in the heap, or `NONE`.
    place: u16,
    /// The next node in its bucket.
    next: u16,
    /// These two are not about this node. They are the entries of the heap and the hash table at
    /// its index, kept here so that a search needs only one array.
    heap: u16,
    bucket: u16,
    /// 1 once it has been taken from the heap, after which its cost is final.
    is_closed: u16,
}

impl PathNode {
    /// What to fill an array with.
    pub const EMPTY: Self = Self {
        at: Vec3::ZERO,
        cost: 0,
        total: 0,
        link: 0,
        place: 0,
        next: 0,
        heap: 0,
        bucket: 0,
        is_closed: 0,
    };
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Counts {
    pub(super) used: u16,
    open: u16,
}

pub(super) struct Nodes<'n> {
    all: &'n mut [PathNode],
    counts: &'n mut Counts,
}

impl core::ops::Index<u16> for Nodes<'_> {
    type Output = PathNode;
    fn index(&self, index: u16) -> &PathNode {
        &self.all[usize::from(index)]
    }
}

impl core::ops::IndexMut<u16> for Nodes<'_> {
    fn index_mut(&mut self, index: u16) -> &mut PathNode {
        &mut self.all[usize::from(index)]
    }
}

impl<'n> Nodes<'n> {
    pub(super) fn new(all: &'n mut [PathNode], counts: &'n mut Counts) -> Self {
        let capacity = all.len().min(NONE.into());
        Self { all: &mut all[..capacity], counts }
    }

    pub(super) fn clear(&mut self) {
        *self.counts = Counts::default();
        self.all.iter_mut().for_each(|it| it.bucket = NONE);
    }

    /// Saves or loads the nodes in use, and says whether they fit and are in order. The hash table
    /// and the heap are made again, as the table depends on how many nodes there are.
    pub(super) fn save(&mut self, tag: u32, fields: &mut Fields<'_>) -> bool {
        let used = bytemuck::cast_slice(&self.all[..self.counts.used.into()]);
        let Some(saved) = fields.bytes(tag, used) else { return !fields.is_loading() };
        self.clear();
        let mut open = 0;
        for bytes in saved.0.as_chunks::<{ size_of::<PathNode>() }>().0 {
            let node: PathNode = bytemuck::pod_read_unaligned(bytes);
            let Ok(index) = self.add(node.at) else { return false };
            let PathNode { next, bucket, .. } = self[index];
            self[index] = PathNode { next, bucket, ..node };
            open += u16::from(node.place != NONE);
        }
        self.counts.open = open;
        let nodes = &self.all[..self.counts.used.into()];
        let is_in_heap = |index: usize, node: &PathNode| {
            node.place < open && usize::from(nodes[usize::from(node.place)].heap) == index
        };
        let has_an_end = |node: &PathNode| {
            let line = core::iter::successors(Some(node), |it| nodes.get(usize::from(it.link)));
            line.take(nodes.len()).last().is_some_and(|it| it.link == NONE)
        };
        nodes
            .iter()
            .enumerate()
            .all(|(index, it)| (it.place == NONE || is_in_heap(index, it)) && has_an_end(it))
    }

    fn bucket_of(&self, at: Vec3) -> u16 {
        let key = (at.x.floor() as u32).wrapping_mul(0x1_0003).wrapping_add(at.y.floor() as u32);
        (((key.wrapping_mul(0x9e37_79b1) >> 16) * self.all.len() as u32) >> 16) as u16
    }

    fn find(&self, at: Vec3) -> Option<u16> {
        let mut index = self.all.get(usize::from(self.bucket_of(at)))?.bucket;
        while index != NONE && self[index].at != at {
            index = self[index].next;
        }
        (index != NONE).then_some(index)
    }

    /// Whether a place has been reached for `cost` or less, or can no longer be improved on.
    pub(super) fn has_reached(&self, at: Vec3, cost: u32) -> bool {
        self.find(at).is_some_and(|it| self[it].cost <= cost || self[it].is_closed != 0)
    }

    /// Records a path to a place, unless one as cheap is known.
    pub(super) fn reach(
        &mut self,
        at: Vec3,
        from: u16,
        cost: u32,
        rest: u32,
    ) -> Result<(), PathError> {
        if self.has_reached(at, cost) {
            return Ok(());
        }
        let index = match self.find(at) {
            Some(index) => index,
            None => self.add(at)?,
        };
        let node = &mut self[index];
        (node.link, node.cost, node.total) = (from, cost, cost.saturating_add(rest));
        self.sift_up(index);
        Ok(())
    }

    /// Has a closed node taken again, when every other path is at least `penalty` longer than one
    /// through it could be.
    pub(super) fn defer(&mut self, index: u16, penalty: u32) {
        self[index].total = self[index].total.saturating_add(penalty);
        self[index].place = self.counts.open;
        self.counts.open += 1;
        self.sift_up(index);
    }

    fn sift_up(&mut self, index: u16) {
        let mut place = self[index].place;
        while place > 0 && self.is_before(index, self[(place - 1) / 2].heap) {
            self.put(place, self[(place - 1) / 2].heap);
            place = (place - 1) / 2;
        }
        self.put(place, index);
    }

    pub(super) fn out_of_nodes(&self) -> PathError {
        PathError::OutOfNodes { capacity: self.all.len() }
    }

    fn add(&mut self, at: Vec3) -> Result<u16, PathError> {
        let Counts { used: index, open: place } = *self.counts;
        if usize::from(index) == self.all.len() {
            return Err(self.out_of_nodes());
        }
        let bucket = self.bucket_of(at);
        let next = core::mem::replace(&mut self[bucket].bucket, index);
        self[index] = PathNode { at, next, place, is_closed: 0, ..self[index] };
        *self.counts = Counts { used: index + 1, open: place + 1 };
        Ok(index)
    }

    /// Takes the most promising open node, and says whether it had been [deferred](Self::defer).
    pub(super) fn pop(&mut self) -> Option<(u16, bool)> {
        let open = self.counts.open.checked_sub(1)?;
        self.counts.open = open;
        let (first, last, mut place) = (self[0].heap, self[open].heap, 0);
        while place < open / 2 {
            let mut child = 2 * place + 1;
            if child + 1 < open && self.is_before(self[child + 1].heap, self[child].heap) {
                child += 1;
            }
            if !self.is_before(self[child].heap, last) {
                break;
            }
            self.put(place, self[child].heap);
            place = child;
        }
        self.put(place, last);
        self[first].place = NONE;
        Some((first, core::mem::replace(&mut self[first].is_closed, 1) != 0))
    }

    /// Of equally promising nodes the furthest on is first, so open ground takes few of them.
    fn is_before(&self, a: u16, b: u16) -> bool {
        (self[a].total, self[b].cost) < (self[b].total, self[a].cost)
    }

    fn put(&mut self, place: u16, index: u16) {
        self[place].heap = index;
        self[index].place = place;
    }
}
