//! Threads that share a frame's work.
//!
//! A frame lasts about as long as waking a thread, so they are woken before they are needed, stay
//! awake until it is done, and are never waited for unless they have begun. A general pool waits for
//! every job, and its handing out and joining take a tenth of such a frame.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::ptr::{self, null_mut};
use std::sync::Arc;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicBool, AtomicPtr};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

/// How long a thread stays awake after a frame, in case another follows at once.
const LINGER: Duration = Duration::from_micros(50);

/// It is given the number of the thread, from 1, and that thread's own tools.
type Job<'a, T> = &'a (dyn Fn(usize, &mut T) + Sync);

/// In place of a job that has been taken.
const BUSY: *mut () = ptr::dangling_mut();

/// The threads that help the calling one, each with its own `T`.
pub(crate) struct Crew<T> {
    count: usize,
    /// Started when they are first alerted.
    members: Vec<(Arc<Desk>, JoinHandle<()>)>,
    tools: fn() -> T,
}

/// What the caller and one thread both use. Each has its own lines of the CPU's cache.
#[derive(Default)]
#[repr(align(128))]
struct Desk {
    /// Null, [`BUSY`], or the address of a [`Job`] on offer.
    job: AtomicPtr<()>,
    needed: AtomicBool,
    dismissed: AtomicBool,
    panicked: AtomicBool,
}

impl<T: 'static> Crew<T> {
    pub(crate) fn new(count: usize, tools: fn() -> T) -> Self {
        Self { count, members: Vec::new(), tools }
    }

    /// Keeps the threads awake until [`Crew::rest`], and says how many there are. The system may
    /// refuse some.
    pub(crate) fn alert(&mut self) -> usize {
        while self.members.len() < self.count {
            let (desk, nth, tools) = (Arc::<Desk>::default(), self.members.len() + 1, self.tools);
            let own = Arc::clone(&desk);
            match thread::Builder::new().spawn(move || own.serve(nth, &mut tools())) {
                Ok(thread) => self.members.push((desk, thread)),
                Err(_) => self.count = self.members.len(),
            }
        }
        for (desk, thread) in &self.members {
            desk.needed.store(true, Relaxed);
            thread.thread().unpark();
        }
        self.count
    }

    pub(crate) fn rest(&self) {
        self.members.iter().for_each(|(desk, _)| desk.needed.store(false, Relaxed));
    }

    /// Offers a job to every thread while this one does `own`. Those that have not taken it by then
    /// never do, and the rest are waited for.
    pub(crate) fn share(&mut self, job: Job<'_, T>, own: impl FnOnce()) {
        let mut has_panicked = false;
        let offer = Offer {
            crew: self,
            job: (&raw const job).cast_mut().cast(),
            has_panicked: &mut has_panicked,
        };
        self.members.iter().for_each(|(desk, _)| desk.job.store(offer.job, Release));
        own();
        drop(offer);
        assert!(!has_panicked, "a drawing thread panicked");
    }
}

/// A job on offer. Once this is dropped, even by a panic, no thread is using it or ever will.
struct Offer<'a, T: 'static> {
    crew: &'a Crew<T>,
    job: *mut (),
    /// Whether any thread's part of it did.
    has_panicked: &'a mut bool,
}

impl<T: 'static> Drop for Offer<'_, T> {
    fn drop(&mut self) {
        for (desk, _) in &self.crew.members {
            if desk.job.compare_exchange(self.job, null_mut(), Relaxed, Relaxed).is_err() {
                while !soon(|| desk.job.load(Acquire).is_null()) {}
                *self.has_panicked |= desk.panicked.swap(false, Relaxed);
            }
        }
        if *self.has_panicked || thread::panicking() {
            self.crew.rest();
        }
    }
}

impl<T> Drop for Crew<T> {
    fn drop(&mut self) {
        for (desk, thread) in self.members.drain(..) {
            desk.dismissed.store(true, Relaxed);
            thread.thread().unpark();
            // Its jobs' panics have been reported.
            _ = thread.join();
        }
    }
}

impl Desk {
    /// All that one thread does.
    fn serve<T>(&self, nth: usize, tools: &mut T) {
        let mut last_needed = Instant::now();
        while !self.dismissed.load(Relaxed) {
            if soon(|| !self.job.load(Relaxed).is_null()) {
                self.take_job(nth, tools);
                last_needed = Instant::now();
            } else if !self.needed.load(Relaxed) && last_needed.elapsed() > LINGER {
                thread::park();
                last_needed = Instant::now();
            }
        }
    }

    fn take_job<T>(&self, nth: usize, tools: &mut T) {
        let job = self.job.load(Relaxed);
        if job.is_null() {
            return;
        }
        // The offer may have been withdrawn since.
        let Ok(job) = self.job.compare_exchange(job, BUSY, Acquire, Relaxed) else { return };
        // SAFETY: it was on offer from this thread's own `Crew<T>`, where the `Offer` now keeps it
        // alive until the desk is cleared. Only this thread puts `BUSY` there, so it is not that.
        #[allow(unsafe_code)]
        let job = unsafe { *job.cast::<Job<'_, T>>() };
        if catch_unwind(AssertUnwindSafe(|| job(nth, tools))).is_err() {
            self.panicked.store(true, Relaxed);
        }
        self.job.store(null_mut(), Release);
    }
}

/// Watches for something for a few microseconds. If it does not happen, other threads get a turn.
fn soon(has_happened: impl Fn() -> bool) -> bool {
    for _ in 0..256 {
        if has_happened() {
            return true;
        }
        std::hint::spin_loop();
    }
    thread::yield_now();
    false
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::sync::Mutex;

    #[test]
    fn every_thread_can_take_a_job_and_keeps_its_tools() {
        let mut crew = Crew::new(3, || 0);
        for round in 1..=20 {
            assert_eq!(crew.alert(), 3);
            let seen = Mutex::new(Vec::new());
            let job = |nth, jobs: &mut u32| {
                *jobs += 1;
                seen.lock().unwrap().push((nth, *jobs));
            };
            crew.share(&job, || while !soon(|| seen.lock().unwrap().len() == 3) {});
            crew.rest();
            let mut seen = seen.into_inner().unwrap();
            seen.sort();
            assert_eq!(seen, [(1, round), (2, round), (3, round)]);
        }
    }

    #[test]
    fn a_job_is_done_or_dropped_by_the_time_that_sharing_ends() {
        let (mut crew, steps) = (Crew::new(2, || ()), Mutex::new([0, 0]));
        crew.alert();
        for round in 0..2000 {
            let is_open = AtomicBool::new(true);
            let job = |_, (): &mut ()| {
                steps.lock().unwrap()[0] += 1;
                thread::yield_now();
                assert!(is_open.load(Relaxed));
                steps.lock().unwrap()[1] += 1;
            };
            crew.share(&job, || (0..round % 50).for_each(|_| std::hint::spin_loop()));
            is_open.store(false, Relaxed);
            let [begun, ended] = *steps.lock().unwrap();
            assert_eq!(begun, ended);
        }
    }

    #[test]
    fn a_panic_on_either_side_reaches_the_caller_and_the_crew_goes_on() {
        let mut crew = Crew::new(2, || ());
        for (own_panics, others_panic) in [(true, true), (true, false), (false, true)]
            .into_iter()
            .flat_map(|it| [it, (false, false)])
        {
            crew.alert();
            let (begun, ended) = (Mutex::new(0), Mutex::new(0));
            let job = |_, (): &mut ()| {
                *begun.lock().unwrap() += 1;
                thread::sleep(Duration::from_millis(5));
                *ended.lock().unwrap() += 1;
                assert!(!others_panic);
            };
            let own = || {
                while !soon(|| *begun.lock().unwrap() == 2) {}
                assert!(!own_panics);
            };
            let result = catch_unwind(AssertUnwindSafe(|| crew.share(&job, own)));
            assert_eq!(result.is_err(), own_panics || others_panic);
            assert_eq!(*ended.lock().unwrap(), 2);
            assert_eq!(crew.members[0].0.needed.load(Relaxed), result.is_ok());
        }
    }
}
