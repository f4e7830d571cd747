//! What a search is asked for.

use crate::math::{Fx, Vec3};
use crate::sim::{Ignored, Physics};

/// Where a body wants to go, and how it may get there.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Trip {
    pub(super) goal: Vec3,
    pub(super) range: Fx,
    pub(super) drop: Fx,
    /// 0 for the scene's cell.
    pub(super) spacing: Fx,
    pub(super) physics: Physics,
    pub(super) any_height: bool,
    pub(super) ignored: Ignored,
}

impl Trip {
    /// To stand at `goal`, or within a step above or below it, going round every solid body but
    /// those that are following routes of their own.
    pub fn to(goal: Vec3) -> Self {
        Self { goal, ..Self::default() }
    }

    /// On whichever storey is quickest to reach, whatever the goal's `z`.
    #[must_use]
    pub const fn at_any_height(self) -> Self {
        Self { any_height: true, ..self }
    }

    /// Stopping this many units short, as one must of another body.
    #[must_use]
    pub const fn within(self, range: Fx) -> Self {
        Self { range: range.not_negative(), ..self }
    }

    /// Dropping off ledges of up to this many units. Otherwise it goes down only by steps, as a
    /// box that turns with its sprite always does.
    #[must_use]
    pub const fn dropping(self, height: Fx) -> Self {
        Self { drop: height.not_negative(), ..self }
    }

    /// As if characters, which may well have moved by then, were not there.
    #[must_use]
    pub const fn ignoring_characters(self) -> Self {
        Self { ignored: Ignored::Characters, ..self }
    }

    /// Trying points this many units apart (1 at least) rather than one a cell. Gaps are
    /// found at any spacing; closer points keep nearer to the shortest path, and need more nodes.
    #[must_use]
    pub fn with_spacing(self, units: Fx) -> Self {
        Self { spacing: units.max(Fx::ONE), ..self }
    }

    /// Taking the steps that these rules allow, rather than [`Physics::WALKER`]'s.
    #[must_use]
    pub const fn with_physics(self, physics: Physics) -> Self {
        Self { physics, ..self }
    }
}
