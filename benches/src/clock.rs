//! A clock that stops while other programs have the CPU.

use std::time::Duration;

/// Does some work, and gives the CPU time that this thread spent on it.
#[cfg(unix)]
pub fn timed<T>(work: impl FnOnce() -> T) -> (T, Duration) {
    #[allow(unsafe_code)]
    let now = || {
        // SAFETY: a `timespec` is only numbers, and the call only fills it in.
        let time = unsafe {
            let mut time: libc::timespec = std::mem::zeroed();
            assert_eq!(libc::clock_gettime(libc::CLOCK_THREAD_CPUTIME_ID, &mut time), 0);
            time
        };
        Duration::new(time.tv_sec as u64, time.tv_nsec as u32)
    };
    let start = now();
    (work(), now() - start)
}

/// Does some work, and gives the time that passed, for want of a finer clock of CPU time.
#[cfg(not(unix))]
pub fn timed<T>(work: impl FnOnce() -> T) -> (T, Duration) {
    let start = std::time::Instant::now();
    (work(), start.elapsed())
}
