//! A pool of worker threads that share a frame's work.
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
const SPIN_TIME: Duration = Duration::from_micros(50);

/// A job is given the number of its worker, from 1, and that worker's own state.
type Job<'a, T> = &'a (dyn Fn(usize, &mut T) + Sync);

/// Replaces a job in a mailbox while the worker runs it.
const BUSY: *mut () = ptr::dangling_mut();

/// The threads that help the calling one, each with its own `T`.
pub(crate) struct WorkerPool<T> {
    count: usize,
    /// The workers are spawned when the pool is first woken.
    workers: Vec<(Arc<Mailbox>, JoinHandle<()>)>,
    make_state: fn() -> T,
}

/// The state that the caller shares with one worker. It is aligned to avoid false sharing.
#[derive(Default)]
#[repr(align(128))]
struct Mailbox {
    /// Null, [`BUSY`], or the address of a [`Job`] on offer.
    job: AtomicPtr<()>,
    needed: AtomicBool,
    should_exit: AtomicBool,
    panicked: AtomicBool,
}

impl<T: 'static> WorkerPool<T> {
    pub(crate) fn new(count: usize, make_state: fn() -> T) -> Self {
        Self { count, workers: Vec::new(), make_state }
    }

    /// Keeps the threads awake until [`WorkerPool::sleep`], and says how many there are. The system may
    /// refuse some.
    pub(crate) fn wake(&mut self) -> usize {
        while self.workers.len() < self.count {
            let (mailbox, nth, make_state) =
                (Arc::<Mailbox>::default(), self.workers.len() + 1, self.make_state);
            let own = Arc::clone(&mailbox);
            match thread::Builder::new().spawn(move || own.run_worker(nth, &mut make_state())) {
                Ok(thread) => self.workers.push((mailbox, thread)),
                Err(_) => self.count = self.workers.len(),
            }
        }
        for (mailbox, thread) in &self.workers {
            mailbox.needed.store(true, Relaxed);
            thread.thread().unpark();
        }
        self.count
    }

    pub(crate) fn sleep(&self) {
        self.workers.iter().for_each(|(mailbox, _)| mailbox.needed.store(false, Relaxed));
    }

    /// Offers a job to every thread while this one does `own`. Those that have not taken it by then
    /// never do, and the rest are waited for.
    pub(crate) fn run(&mut self, job: Job<'_, T>, own: impl FnOnce()) {
        let mut has_panicked = false;
        let offer = Offer {
            pool: self,
            job: (&raw const job).cast_mut().cast(),
            has_panicked: &mut has_panicked,
        };
        self.workers.iter().for_each(|(mailbox, _)| mailbox.job.store(offer.job, Release));
        own();
        drop(offer);
        assert!(!has_panicked, "a drawing thread panicked");
    }
}

/// A job on offer. Once this is dropped, even by a panic, no thread is using it or ever will.
struct Offer<'a, T: 'static> {
    pool: &'a WorkerPool<T>,
    job: *mut (),
    /// Whether the job panicked on any worker.
    has_panicked: &'a mut bool,
}

impl<T: 'static> Drop for Offer<'_, T> {
    fn drop(&mut self) {
        for (mailbox, _) in &self.pool.workers {
            if mailbox.job.compare_exchange(self.job, null_mut(), Relaxed, Relaxed).is_err() {
                while !spin_until(|| mailbox.job.load(Acquire).is_null()) {}
                *self.has_panicked |= mailbox.panicked.swap(false, Relaxed);
            }
        }
        if *self.has_panicked || thread::panicking() {
            self.pool.sleep();
        }
    }
}

impl<T> Drop for WorkerPool<T> {
    fn drop(&mut self) {
        for (mailbox, thread) in self.workers.drain(..) {
            mailbox.should_exit.store(true, Relaxed);
            thread.thread().unpark();
            // Its jobs' panics have been reported.
            _ = thread.join();
        }
    }
}

impl Mailbox {
    /// A worker's main loop.
    fn run_worker<T>(&self, nth: usize, state: &mut T) {
        let mut last_needed = Instant::now();
        while !self.should_exit.load(Relaxed) {
            if spin_until(|| !self.job.load(Relaxed).is_null()) {
                self.take_job(nth, state);
                last_needed = Instant::now();
            } else if !self.needed.load(Relaxed) && last_needed.elapsed() > SPIN_TIME {
                thread::park();
                last_needed = Instant::now();
            }
        }
    }

    fn take_job<T>(&self, nth: usize, state: &mut T) {
        let job = self.job.load(Relaxed);
        if job.is_null() {
            return;
        }
        // The offer may have been withdrawn since.
        let Ok(job) = self.job.compare_exchange(job, BUSY, Acquire, Relaxed) else { return };
        // SAFETY: it was on offer from this thread's own `WorkerPool<T>`, where the `Offer` now keeps it
        // alive until the mailbox is cleared. Only this thread puts `BUSY` there, so it is not that.
        #[allow(unsafe_code)]
        let job = unsafe { *job.cast::<Job<'_, T>>() };
        if catch_unwind(AssertUnwindSafe(|| job(nth, state))).is_err() {
            self.panicked.store(true, Relaxed);
        }
        self.job.store(null_mut(), Release);
    }
}

/// Spins on a condition for a few microseconds, and yields to other threads if it stays false.
fn spin_until(has_happened: impl Fn() -> bool) -> bool {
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
    fn every_thread_can_take_a_job_and_keeps_its_state() {
        let mut pool = WorkerPool::new(3, || 0);
        for round in 1..=20 {
            assert_eq!(pool.wake(), 3);
            let seen = Mutex::new(Vec::new());
            let job = |nth, jobs: &mut u32| {
                *jobs += 1;
                seen.lock().unwrap().push((nth, *jobs));
            };
            pool.run(&job, || while !spin_until(|| seen.lock().unwrap().len() == 3) {});
            pool.sleep();
            let mut seen = seen.into_inner().unwrap();
            seen.sort();
            assert_eq!(seen, [(1, round), (2, round), (3, round)]);
        }
    }

    #[test]
    fn a_job_is_done_or_dropped_by_the_time_that_run_returns() {
        let (mut pool, steps) = (WorkerPool::new(2, || ()), Mutex::new([0, 0]));
        pool.wake();
        for round in 0..2000 {
            let is_open = AtomicBool::new(true);
            let job = |_, (): &mut ()| {
                steps.lock().unwrap()[0] += 1;
                thread::yield_now();
                assert!(is_open.load(Relaxed));
                steps.lock().unwrap()[1] += 1;
            };
            pool.run(&job, || (0..round % 50).for_each(|_| std::hint::spin_loop()));
            is_open.store(false, Relaxed);
            let [begun, ended] = *steps.lock().unwrap();
            assert_eq!(begun, ended);
        }
    }

    #[test]
    fn a_panic_on_either_side_reaches_the_caller_and_the_pool_goes_on() {
        let mut pool = WorkerPool::new(2, || ());
        for (own_panics, others_panic) in [(true, true), (true, false), (false, true)]
            .into_iter()
            .flat_map(|it| [it, (false, false)])
        {
            pool.wake();
            let (begun, ended) = (Mutex::new(0), Mutex::new(0));
            let job = |_, (): &mut ()| {
                *begun.lock().unwrap() += 1;
                thread::sleep(Duration::from_millis(5));
                *ended.lock().unwrap() += 1;
                assert!(!others_panic);
            };
            let own = || {
                while !spin_until(|| *begun.lock().unwrap() == 2) {}
                assert!(!own_panics);
            };
            let result = catch_unwind(AssertUnwindSafe(|| pool.run(&job, own)));
            assert_eq!(result.is_err(), own_panics || others_panic);
            assert_eq!(*ended.lock().unwrap(), 2);
            assert_eq!(pool.workers[0].0.needed.load(Relaxed), result.is_ok());
        }
    }
}
