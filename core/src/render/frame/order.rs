//! The order in which sprites are drawn over each other.

use super::Figure;

/// Whether `a` is drawn before `b` where they overlap. `on_tie` answers for two in the same place.
pub(super) fn is_behind(a: &Figure, b: &Figure, on_tie: bool) -> bool {
    match (a.body.is_nearer_somehow(&b.body), b.body.is_nearer_somehow(&a.body)) {
        (false, true) => true,
        (true, false) => false,
        // The bodies pass through each other, or only their art overlaps.
        _ if key(a) == key(b) => on_tie,
        _ => key(a) < key(b),
    }
}

#[inline(always)]
fn key(figure: &Figure) -> (i32, i32) {
    (figure.nearness(), figure.body.min[2])
}

/// A figure's progress through [`arrange`].
#[derive(Clone, Copy, Default, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(super) struct Visit {
    pub(super) slot: u16,
    state: u16,
    /// The figure that is waiting for this one to be drawn.
    caller: u16,
    /// The next figure to compare it with.
    next: u16,
}

const WAITING: u16 = 1;
const DONE: u16 = 2;

impl Visit {
    pub(super) fn of(slot: u16) -> Self {
        Self { slot, ..Self::default() }
    }
}

/// Writes the slots of `visits` to `order`, back to front. Says whether some sprites hid each other
/// in a ring, which no order can satisfy, and where moving one sprite can reorder others.
pub(super) fn arrange(figures: &[Figure], visits: &mut [Visit], order: &mut [u16]) -> bool {
    let figure = |visit: &Visit| &figures[usize::from(visit.slot)];
    sort(figures, visits);

    // Sprites can overlap only if their nearness is within this, which keeps crowds near linear.
    let offsets = visits.iter().map(figure).map(|it| {
        let row = it.nearness() >> 9;
        (it.rect.top - row, it.rect.bottom - row)
    });
    let (above, below) = offsets.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or_default();
    let window = (below - above + 1).saturating_mul(1 << 9);

    // Depth first: before drawing a sprite, draw whatever overlaps it from behind.
    let (mut drawn, mut ring) = (order.iter_mut(), false);
    for root in 0..visits.len() {
        let mut at = root;
        while visits[root].state != DONE {
            if visits[at].state != WAITING {
                (visits[at].state, visits[at].next) = (WAITING, root as u16);
            }
            let (visit, this) = (visits[at], figure(&visits[at]));
            let last = this.nearness().saturating_add(window);
            let rest = visits.iter().enumerate().skip(visit.next.into());
            let behind =
                rest.take_while(|(_, it)| figure(it).nearness() <= last).find(|&(index, it)| {
                    it.state != DONE
                        && index != at
                        && figure(it).rect.meets(&this.rect)
                        && is_behind(figure(it), this, it.slot < visit.slot)
                });
            if let Some((index, _)) = behind {
                visits[at].next = index as u16 + 1;
                if visits[index].state == WAITING {
                    ring = true;
                } else {
                    (visits[index].caller, at) = (at as u16, index);
                }
            } else {
                visits[at].state = DONE;
                drawn.next().into_iter().for_each(|place| *place = visit.slot);
                at = visit.caller.into();
            }
        }
    }
    ring
}

/// Shell sort: a tenth of the code of `sort_unstable_by_key`, and as quick at these sizes.
fn sort(figures: &[Figure], visits: &mut [Visit]) {
    for &gap in &[8929_u16, 2161, 505, 109, 19, 5, 1] {
        let gap = usize::from(gap);
        for index in gap..visits.len() {
            let (slot, mut place) = (visits[index].slot, index);
            while place >= gap && precedes(figures, slot, visits[place - gap].slot) {
                visits[place].slot = visits[place - gap].slot;
                place -= gap;
            }
            visits[place].slot = slot;
        }
    }
}

#[cfg_attr(target_os = "none", inline(never))]
fn precedes(figures: &[Figure], a: u16, b: u16) -> bool {
    let (first, second) = (&figures[usize::from(a)], &figures[usize::from(b)]);
    match first.nearness() - second.nearness() {
        0 => (first.body.min[2], a) < (second.body.min[2], b),
        nearer => nearer < 0,
    }
}
