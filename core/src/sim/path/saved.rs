//! Saving what a body is doing about a path.

use super::search::Phase;
use super::{Route, Trip};
use crate::save::{Fields, Saved};
use crate::sim::Ignored;
use crate::sim::collision::ColliderId;
use crate::world::ActorId;

impl Saved for Route {
    fn fields(&mut self, fields: &mut Fields<'_>) {
        if let Some(saved) = fields.trimmed(1, bytemuck::bytes_of(self)) {
            *self = saved.to_pod();
        }
    }
}

impl Saved for Trip {
    fn fields(&mut self, fields: &mut Fields<'_>) {
        let Self { goal, range, drop, spacing, physics, any_height, ignored } = self;
        fields.tagged(1, goal);
        fields.tagged(2, range);
        fields.tagged(3, drop);
        fields.tagged(4, spacing);
        fields.tagged(5, physics);
        fields.tagged(6, any_height);
        let all = [
            ("nobody", Ignored::Nobody),
            ("walkers", Ignored::Walkers),
            ("characters", Ignored::Characters),
        ];
        fields.choice("ignored", ignored, &all);
    }
}

impl Phase {
    /// Saves or loads a search's phase, and says whether it is one that can go on with `used` nodes.
    /// A search that has ended is saved as one that has yet to start.
    pub(super) fn save(&mut self, used: u16, fields: &mut Fields<'_>) -> bool {
        let (mut numbers, mut piece, mut actor) = ([0_u16; 3], None::<u16>, None::<ActorId>);
        match *self {
            Self::Starting | Self::Found | Self::Failed(_) => {}
            Self::Searching => numbers[0] = 1,
            Self::Outlining { node, after } => {
                numbers = [2, node, 0];
                match after {
                    Some(ColliderId::Piece(it)) => piece = Some(it),
                    Some(ColliderId::Actor(it)) => actor = Some(it),
                    None => {}
                }
            }
            Self::Smoothing { anchor, reached } => numbers = [3, anchor, reached],
        }
        fields.tagged(8, &mut numbers);
        fields.tagged(9, &mut piece);
        fields.tagged(10, &mut actor);
        if fields.is_loading() {
            let after = piece.map(ColliderId::Piece).or(actor.map(ColliderId::Actor));
            *self = match numbers {
                [1, ..] => Self::Searching,
                [2, node, _] => Self::Outlining { node, after },
                [3, anchor, reached] => Self::Smoothing { anchor, reached },
                _ => Self::Starting,
            };
        }
        numbers[1].max(numbers[2]) < used.max(1)
    }
}
