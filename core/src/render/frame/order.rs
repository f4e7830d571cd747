//! The order in which sprites are drawn over each other.

use super::SpriteInstance;

/// Whether `a` is drawn before `b` where they overlap. `on_tie` answers for two in the same place.
pub(crate) fn is_behind(a: &SpriteInstance, b: &SpriteInstance, on_tie: bool) -> bool {
    match (a.body.is_nearer_on_any_axis(&b.body), b.body.is_nearer_on_any_axis(&a.body)) {
        (false, true) => true,
        (true, false) => false,
        // The bodies pass through each other, and one is low enough for the other to stand in.
        (false, false) if is_underfoot(a, b) != is_underfoot(b, a) => is_underfoot(a, b),
        // Otherwise they are much alike, or only their art overlaps.
        _ if key(a) == key(b) => on_tie,
        _ => key(a) < key(b),
    }
}

/// Whether the top of `low` is within the lowest third of `other`, as a rug's is.
fn is_underfoot(low: &SpriteInstance, other: &SpriteInstance) -> bool {
    low.body.max[2] - other.body.min[2] <= (other.body.max[2] - other.body.min[2]) / 3
}

#[inline(always)]
fn key(instance: &SpriteInstance) -> (i32, i32) {
    (instance.nearness(), instance.body.min[2])
}

/// A sprite's progress through [`arrange`].
#[derive(Clone, Copy, Default, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(super) struct SortNode {
    pub(super) slot: u16,
    state: u16,
    /// The sprite that is waiting for this one to be drawn.
    caller: u16,
    /// The next sprite to compare it with.
    next: u16,
}

const WAITING: u16 = 1;
const DONE: u16 = 2;

impl SortNode {
    pub(super) fn of(slot: u16) -> Self {
        Self { slot, ..Self::default() }
    }
}

/// Writes the slots of `nodes` to `order`, back to front. Says whether some sprites hid each other
/// in a ring, which no order can satisfy, and where moving one sprite can reorder others.
pub(super) fn arrange(
    sprites: &[SpriteInstance],
    nodes: &mut [SortNode],
    order: &mut [u16],
) -> bool {
    let instance = |visit: &SortNode| &sprites[usize::from(visit.slot)];
    sort(sprites, nodes);

    // Sprites can overlap only if their nearness is within this, which keeps crowds near linear.
    let offsets = nodes.iter().map(instance).map(|it| {
        let row = it.nearness() >> 9;
        (it.rect.top - row, it.rect.bottom - row)
    });
    let (above, below) = offsets.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or_default();
    let window = (below - above + 1).saturating_mul(1 << 9);

    // Depth first: before drawing a sprite, draw whatever overlaps it from behind.
    let (mut drawn, mut ring) = (order.iter_mut(), false);
    for root in 0..nodes.len() {
        let mut at = root;
        while nodes[root].state != DONE {
            if nodes[at].state != WAITING {
                (nodes[at].state, nodes[at].next) = (WAITING, root as u16);
            }
            let (visit, this) = (nodes[at], instance(&nodes[at]));
            let last = this.nearness().saturating_add(window);
            let rest = nodes.iter().enumerate().skip(visit.next.into());
            let behind =
                rest.take_while(|(_, it)| instance(it).nearness() <= last).find(|&(index, it)| {
                    it.state != DONE
                        && index != at
                        && instance(it).rect.meets(&this.rect)
                        && is_behind(instance(it), this, it.slot < visit.slot)
                });
            if let Some((index, _)) = behind {
                nodes[at].next = index as u16 + 1;
                if nodes[index].state == WAITING {
                    ring = true;
                } else {
                    (nodes[index].caller, at) = (at as u16, index);
                }
            } else {
                nodes[at].state = DONE;
                drawn.next().into_iter().for_each(|place| *place = visit.slot);
                at = visit.caller.into();
            }
        }
    }
    ring
}

/// Shell sort: a tenth of the code of `sort_unstable_by_key`, and as quick at these sizes.
fn sort(sprites: &[SpriteInstance], nodes: &mut [SortNode]) {
    for &gap in &[8929_u16, 2161, 505, 109, 19, 5, 1] {
        let gap = usize::from(gap);
        for index in gap..nodes.len() {
            let (slot, mut place) = (nodes[index].slot, index);
            while place >= gap && precedes(sprites, slot, nodes[place - gap].slot) {
                nodes[place].slot = nodes[place - gap].slot;
                place -= gap;
            }
            nodes[place].slot = slot;
        }
    }
}

#[cfg_attr(target_os = "none", inline(never))]
fn precedes(sprites: &[SpriteInstance], a: u16, b: u16) -> bool {
    let (first, second) = (&sprites[usize::from(a)], &sprites[usize::from(b)]);
    match first.nearness() - second.nearness() {
        0 => (first.body.min[2], a) < (second.body.min[2], b),
        nearer => nearer < 0,
    }
}
