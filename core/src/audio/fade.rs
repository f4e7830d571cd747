//! A volume that moves in a straight line.

use super::BLOCK;
use crate::pack::format::SAMPLE_RATE;
use crate::time::TICKS_PER_SECOND;

/// Extra precision, so that a long fade of a quiet sound still moves in each block.
const FRACTION_BITS: u32 = 3;

#[derive(Clone, Copy, Debug)]
pub(super) struct Fade {
    level: u16,
    target: u16,
    blocks_left: u16,
}

impl Fade {
    pub(super) const fn steady(volume: u16) -> Self {
        Self { level: volume << FRACTION_BITS, target: volume << FRACTION_BITS, blocks_left: 0 }
    }

    /// One that rises from silence.
    pub(super) fn rising(volume: u16, ticks: u16) -> Self {
        let mut fade = Self::steady(0);
        fade.go_to(volume, ticks);
        fade
    }

    pub(super) fn go_to(&mut self, volume: u16, ticks: u16) {
        // Both sides are multiplied by 2, as a tick is 367.5 samples.
        let samples = u32::from(ticks) * (2 * SAMPLE_RATE / TICKS_PER_SECOND);
        self.blocks_left = (samples / (2 * BLOCK as u32)).min(u16::MAX.into()) as u16;
        self.target = volume << FRACTION_BITS;
        if self.blocks_left == 0 {
            self.level = self.target;
        }
    }

    /// Lets a block pass.
    pub(super) fn advance(&mut self) {
        if let Some(change) = self.level.abs_diff(self.target).checked_div(self.blocks_left) {
            self.level =
                if self.target > self.level { self.level + change } else { self.level - change };
            self.blocks_left -= 1;
        }
    }

    pub(super) fn volume(&self) -> u16 {
        self.level >> FRACTION_BITS
    }

    pub(super) fn has_faded_out(&self) -> bool {
        self.level == 0 && self.target == 0
    }
}
