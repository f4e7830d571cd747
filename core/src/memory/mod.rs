//! Where everything that changes lives: one block of words that the caller lends, cut into pools.

mod slots;

pub(crate) use crate::capacities::{Capacities, Pool};
pub(crate) use slots::{Handle, Slots};

use crate::error::Error;
use bytemuck::Pod;

/// The words that `count` values of `T` take in an [`Arena`].
pub(crate) const fn words_for<T>(count: usize) -> usize {
    (count * size_of::<T>()).div_ceil(4)
}

/// Hands out zeroed, typed parts of a block of words.
pub(crate) struct Arena<'a> {
    words: &'a mut [u32],
    zeroes: bool,
}

impl<'a> Arena<'a> {
    pub(crate) fn new(words: &'a mut [u32]) -> Self {
        Self { words, zeroes: true }
    }

    /// One that leaves the words alone, to find the same parts again.
    pub(crate) fn reopened(words: &'a mut [u32]) -> Self {
        Self { words, zeroes: false }
    }

    /// All that is left, as it was found.
    pub(crate) fn rest(&mut self) -> &'a mut [u32] {
        core::mem::take(&mut self.words)
    }

    pub(crate) fn take<T: Pod>(&mut self, count: usize) -> Result<&'a mut [T], Error> {
        const { assert!(align_of::<T>() <= 4 && size_of::<T>() > 0) };
        let len = count * size_of::<T>();
        let words = self.take_words(len.div_ceil(4)).ok_or(Error::TooLittleMemory)?;
        let bytes: &mut [u8] = bytemuck::cast_slice_mut(words);
        let bytes = bytes.get_mut(..len).ok_or(Error::TooLittleMemory)?;
        Ok(bytemuck::try_cast_slice_mut(bytes).unwrap_or_default())
    }

    #[inline(never)]
    fn take_words(&mut self, count: usize) -> Option<&'a mut [u32]> {
        let words = self.words.split_off_mut(..count)?;
        if self.zeroes {
            words.fill(0);
        }
        Some(words)
    }
}
