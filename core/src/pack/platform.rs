//! Pack records for the paths that platforms follow.

#![allow(missing_docs, reason = "part of the hidden pack format")]

use super::format::{Span, records};
use crate::math::{Fx, Vec3};

records! {
    /// These are in order of `placement`.
    PlatformPath {
        /// In `placements`.
        placement: u32,
        /// In units a second.
        speed: Fx,
        /// In `path_points`, from where it is placed. The first follows the last, so a path that
        /// goes there and back lists the way back too.
        points: Span,
    }

    PathPoint {
        position: Vec3,
        /// The ticks that a platform waits here, or [`PathPoint::STOP`].
        wait: u32,
    }
}

impl PathPoint {
    /// The platform waits until the game starts it again.
    pub const STOP: u32 = u32::MAX;
}
