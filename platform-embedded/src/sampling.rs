//! What `isolume measure` tells the firmware that it runs.

use bytemuck::{Pod, Zeroable};

/// A game that is timed runs at 30 frames a second.
pub const TICKS_PER_FRAME: usize = 2;

/// Which frames of a replay to time. The replay follows it in memory.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Sampling {
    /// The tick of the first, counting from 1.
    pub first: u32,
    /// The tick to stop after.
    pub last: u32,
    /// Ticks from one to the next.
    pub every: u32,
    /// 1 to draw the whole screen in every timed frame, as a moving camera would.
    pub redraws: u32,
    /// The replay's length.
    pub replay_bytes: u32,
}
