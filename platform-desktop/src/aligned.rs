//! Pixels that start on a line of the CPU's cache, so that few vectors straddle two.

use std::fmt;
use std::ops::{Deref, DerefMut};

/// The bytes in a cache line.
const LINE: usize = 64;

/// A slice that owns its memory. A clone has the same items, but need not be aligned.
#[derive(Clone)]
pub(crate) struct Aligned<T> {
    memory: Vec<T>,
    start: usize,
}

impl<T: Copy> Aligned<T> {
    /// Allocates extra and skips to a cache line, because `vec!` gets zeros from the system untouched and an aligned allocation
    /// does not. A large picture's empty rows are then all one page, which stays in the cache.
    pub(crate) fn filled(item: T, len: usize) -> Self {
        let mut memory = vec![item; len + LINE];
        let start = memory.as_ptr().align_offset(LINE).min(LINE);
        memory.truncate(start + len);
        Self { memory, start }
    }
}

impl<T> Deref for Aligned<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.memory[self.start..]
    }
}

impl<T> DerefMut for Aligned<T> {
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.memory[self.start..]
    }
}

impl<T: PartialEq> PartialEq for Aligned<T> {
    fn eq(&self, other: &Self) -> bool {
        **self == **other
    }
}

impl<T: Eq> Eq for Aligned<T> {}

impl<T: fmt::Debug> fmt::Debug for Aligned<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (**self).fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_starts_on_a_line_and_only_its_items_are_compared() {
        let all: Vec<_> = (0..8).map(|_| Aligned::filled(7_u32, 5)).collect();
        for each in &all {
            assert_eq!((each.as_ptr().addr() % LINE, &**each), (0, &[7; 5][..]));
            assert_eq!(each.clone(), all[0]);
        }
        let mut changed = all[0].clone();
        changed[4] = 0;
        assert_ne!(changed, all[0]);
    }
}
