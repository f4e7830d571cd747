//! Shares a large area among threads, each of which plans and draws its own rows.
//!
//! The rows are dealt out by what they cost in the last frame, so a thread usually has the same
//! ones, which are in its cache. Empty rows even out what is left, and a thread that is still idle
//! takes some of another's.

use std::collections::VecDeque;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use isolume_core::{Frame, Plan, Rect};

use crate::colours::Colours;
use crate::crew::Alert;
use crate::easel::Easel;
use crate::strip::{Strip, rows_of};

/// The empty rows that are cleared at once.
const BARE_ROWS: i32 = 32;

/// What is kept from one shared area to the next.
#[derive(Default)]
pub(crate) struct Sharing {
    /// How long each tile of the last took.
    costs: Vec<Duration>,
    /// For each thread but the caller's to plan in.
    memories: Vec<Vec<u32>>,
}

/// The rows that are drawn at once, and where to note how long they take.
type Tile<'a> = (Strip<'a>, &'a mut Duration);

/// As [`Frame::plans`].
type Planner<'a> = dyn FnMut(Rect, &mut dyn FnMut(&Plan<'_>)) + 'a;

/// Kept apart in memory, so that one thread's lock is not in another's cache.
#[repr(align(128))]
struct Queue<T>(Mutex<VecDeque<T>>);

impl<T> Queue<T> {
    fn lock(&self) -> MutexGuard<'_, VecDeque<T>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// All that is still to be drawn.
struct Work<'a> {
    /// For each thread, neighbouring tiles from the top down.
    hands: Vec<Queue<Tile<'a>>>,
    bare: Queue<Strip<'a>>,
    background: u8,
    colours: &'a Colours,
}

impl Sharing {
    /// Draws `occupied` and clears `bare`, with a thread at each easel. The first is the caller's.
    pub(crate) fn draw(
        &mut self,
        frame: &mut Frame<'_>,
        mut occupied: Strip<'_>,
        bare: [Strip<'_>; 2],
        colours: &Colours,
        easels: &mut [Easel],
        crew: &Alert,
    ) {
        let strips: Vec<_> = frame.tiles(occupied.area).filter_map(|it| occupied.cut(it)).collect();
        let usual = self.costs.last().copied().unwrap_or(Duration::from_micros(1));
        self.costs.resize(strips.len(), usual);
        let work = &Work {
            hands: dealt(strips, &mut self.costs, easels.len()),
            bare: Queue(Mutex::new(bare.into_iter().flat_map(in_pieces).collect())),
            background: frame.background(),
            colours,
        };
        let Some((own, others)) = easels.split_first_mut() else { return };
        self.memories.resize(others.len(), Vec::new());
        let twins = self.memories.iter_mut().map(|memory| {
            memory.resize(frame.twin_words(), 0);
            frame.twin(memory).expect("it has the words that it asked for")
        });
        let mut twins: Vec<_> = twins.collect();
        let jobs = (1..).zip(others).zip(&mut twins).map(|((nth, easel), twin)| {
            move || work.do_share(nth, easel, &mut |rect, visit| twin.plans(rect, visit))
        });
        crew.share(|| work.do_share(0, own, &mut |rect, visit| frame.plans(rect, visit)), jobs);
        twins.into_iter().for_each(|twin| frame.join(twin));
    }
}

/// Cuts a run of tiles into hands of about equal cost.
fn dealt<'a>(
    strips: Vec<Strip<'a>>,
    costs: &'a mut [Duration],
    count: usize,
) -> Vec<Queue<Tile<'a>>> {
    let mut hands: Vec<_> = (0..count).map(|_| VecDeque::with_capacity(strips.len())).collect();
    let nanoseconds = |cost: &Duration| cost.as_nanos() as u64;
    let (total, mut before) = (costs.iter().map(nanoseconds).sum::<u64>() + 1, 0);
    for (strip, cost) in strips.into_iter().zip(costs) {
        let own = nanoseconds(&std::mem::take(cost));
        hands[((before + own / 2) * count as u64 / total) as usize].push_back((strip, cost));
        before += own;
    }
    hands.into_iter().map(|hand| Queue(Mutex::new(hand))).collect()
}

fn in_pieces(mut strip: Strip<'_>) -> impl Iterator<Item = Strip<'_>> {
    let area = strip.area;
    (area.top()..area.bottom())
        .step_by(BARE_ROWS as usize)
        .filter_map(move |top| strip.cut(rows_of(area, top, area.bottom().min(top + BARE_ROWS))))
}

impl Work<'_> {
    /// All that the nth thread does.
    fn do_share(&self, nth: usize, easel: &mut Easel, planner: &mut Planner<'_>) {
        self.draw_hand(nth, easel, planner);
        let next_bare = || match nth {
            0 => self.bare.lock().pop_front(),
            _ => self.bare.lock().pop_back(),
        };
        while let Some(mut strip) = next_bare() {
            strip.clear(self.background, self.colours);
        }
        while self.steal(nth) {
            self.draw_hand(nth, easel, planner);
        }
    }

    /// Draws a hand from the top, until the rest of it has been stolen or there is none.
    fn draw_hand(&self, nth: usize, easel: &mut Easel, planner: &mut Planner<'_>) {
        let hand = &self.hands[nth];
        let area = hand.lock().iter().fold(Rect::default(), |all, it| all.union(&it.0.area));
        // A busy area has several plans, which may each cover part of a tile.
        let mut begun: Vec<Tile<'_>> = Vec::new();
        easel.planning(|easel| {
            planner(area, &mut |plan| {
                for (strip, cost) in &mut begun {
                    **cost += easel.draw(plan, strip, self.colours);
                }
                let next = || hand.lock().pop_front_if(|it| it.0.area.top() < plan.rect().bottom());
                while let Some((mut strip, cost)) = next() {
                    *cost += easel.draw(plan, &mut strip, self.colours);
                    begun.push((strip, cost));
                }
            });
        });
    }

    /// Gives the nth thread the lower half of another's hand, and says whether there was any.
    fn steal(&self, nth: usize) -> bool {
        let stolen = self.hands.iter().find_map(|other| {
            let mut other = other.lock();
            let kept = other.len().div_ceil(2);
            (kept < other.len()).then(|| other.split_off(kept))
        });
        stolen.map(|tiles| *self.hands[nth].lock() = tiles).is_some()
    }
}
