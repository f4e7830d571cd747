//! Threads that share a frame's work.
//!
//! Waking a thread takes as long as planning a frame, so they are woken before they are needed, and
//! nobody sleeps until the frame is done.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use rayon_core::{ThreadPool, ThreadPoolBuilder};

/// The threads that help the calling one.
pub(crate) struct Crew {
    count: usize,
    /// Started when they are first alerted.
    pool: Option<Arc<ThreadPool>>,
}

/// A crew that is kept awake until this is dropped.
pub(crate) struct Alert {
    pool: Arc<ThreadPool>,
    needed: Arc<AtomicBool>,
}

impl Crew {
    pub(crate) fn new(count: usize) -> Self {
        Self { count, pool: None }
    }

    /// `None` if there are no other threads, or the system refuses them.
    pub(crate) fn alert(&mut self) -> Option<Alert> {
        if self.pool.is_none() && self.count > 0 {
            self.pool = ThreadPoolBuilder::new().num_threads(self.count).build().ok().map(Arc::new);
        }
        let alert = Alert { pool: self.pool.clone()?, needed: Arc::new(AtomicBool::new(true)) };
        let needed = Arc::clone(&alert.needed);
        alert.pool.spawn_broadcast(move |_| {
            while needed.load(Ordering::Relaxed) {
                rayon_core::yield_now();
                std::thread::yield_now();
            }
        });
        Some(alert)
    }
}

impl Drop for Alert {
    fn drop(&mut self) {
        self.needed.store(false, Ordering::Relaxed);
    }
}

impl Alert {
    /// Does `own` on this thread while the crew does `others`.
    pub(crate) fn share(
        &self,
        own: impl FnOnce(),
        others: impl Iterator<Item = impl FnOnce() + Send>,
    ) {
        let unfinished = AtomicUsize::new(0);
        self.pool.in_place_scope(|scope| {
            for job in others {
                let counted = Counted::new(&unfinished);
                scope.spawn(move |_| {
                    job();
                    drop(counted);
                });
            }
            own();
            while unfinished.load(Ordering::Relaxed) > 0 {
                std::thread::yield_now();
            }
        });
    }
}

/// Counts a job until it has ended, even by a panic.
struct Counted<'a>(&'a AtomicUsize);

impl<'a> Counted<'a> {
    fn new(count: &'a AtomicUsize) -> Self {
        count.fetch_add(1, Ordering::Relaxed);
        Self(count)
    }
}

impl Drop for Counted<'_> {
    fn drop(&mut self) {
        self.0.fetch_sub(1, Ordering::Relaxed);
    }
}
