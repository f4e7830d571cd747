//! Built-in commands that take time, while they are under way.

use super::Runner;
use crate::math::{Fx, Vec3};
use crate::sim::Route;
use bytemuck::{Pod, Zeroable};

/// What an action has to itself: an actor, by the hash of its id, or one of the constants. A command
/// waits until its subject is free, so the outcome does not depend on how fast lines are read.
#[derive(Clone, Copy, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct Subject(pub(crate) u32);

impl Subject {
    /// That of an empty slot.
    pub(crate) const NONE: Self = Self(0);
    pub(crate) const SPEECH: Self = Self(1);
    pub(crate) const CAMERA: Self = Self(2);
    pub(crate) const FADE: Self = Self(3);
    pub(crate) const TIMER: Self = Self(4);
}

#[derive(Clone, Copy, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct ActionKind(u8);

impl ActionKind {
    /// It only lets its duration pass.
    pub(crate) const TIMER: Self = Self(0);
    pub(crate) const WALK: Self = Self(1);
    pub(crate) const ANIMATE: Self = Self(2);
    pub(crate) const PAN: Self = Self(3);
    pub(crate) const FADE: Self = Self(4);
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Action {
    pub(crate) subject: Subject,
    /// The line that is said, the hash of the actor that the camera pans to, or how short of its
    /// goal a walk stops, as the bits of an `Fx`.
    pub(crate) detail: u32,
    pub(crate) goal: Vec3,
    /// A walk's next two waypoints, which are all that it keeps of its path. A pan starts at the first.
    pub(crate) waypoints: [Vec3; 2],
    pub(crate) route: Route,
    pub(crate) speed: Fx,
    pub(crate) elapsed: u16,
    pub(crate) duration: u16,
    pub(crate) kind: ActionKind,
    /// Whether the current instruction is waiting for it.
    pub(crate) is_awaited: u8,
    /// Whether a walk's path goes on past its waypoints.
    pub(crate) has_more_path: u8,
    /// How often a walk has been blocked.
    pub(crate) blockages: u8,
}

impl Action {
    #[inline(never)]
    pub(crate) fn new(kind: ActionKind, subject: Subject, duration: u16) -> Self {
        Self { kind, subject, duration, ..Self::zeroed() }
    }

    pub(crate) fn is_active(&self) -> bool {
        self.subject != Subject::NONE
    }
}

impl Runner {
    #[inline(never)]
    pub(crate) fn has_actions(&self) -> bool {
        self.actions.iter().any(Action::is_active)
    }

    #[inline(never)]
    pub(crate) fn action_on(&self, subject: Subject) -> Option<&Action> {
        self.actions.iter().find(|it| it.subject == subject)
    }

    /// Whether a command on this subject can start now.
    #[inline(never)]
    pub(crate) fn is_free(&self, subject: Subject) -> bool {
        self.action_on(subject).is_none() && self.action_on(Subject::NONE).is_some()
    }

    /// Takes a slot, which [`Self::is_free`] has found.
    pub(crate) fn add_action(&mut self, action: Action, is_awaited: bool) {
        if let Some(slot) = self.actions.iter_mut().find(|it| !it.is_active()) {
            *slot = Action { is_awaited: is_awaited.into(), ..action };
        }
    }

    #[inline(never)]
    pub(super) fn end_actions(&mut self, is_ended: fn(&Action) -> bool) {
        self.actions.iter_mut().filter(|it| is_ended(it)).for_each(|it| *it = Action::zeroed());
    }
}
