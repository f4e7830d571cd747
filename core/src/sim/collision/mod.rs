//! Collision detection: what is near a place, whether two shapes overlap, and what a ray hits.
//!
//! The broad phase finds actors through [`BroadPhase`] and pieces of planes through the pack's
//! grid. The narrow phase is [`Collider::overlap`].

mod aabb;
mod broad_phase;
mod candidates;
mod collider;
mod contact_cache;
mod exposure;
mod ramp;
mod ray;
mod scene;
mod touching;

pub use ray::Crossing;

pub(crate) use broad_phase::BroadPhase;
pub(crate) use candidates::Ignored;
pub(crate) use contact_cache::ContactCache;

pub(super) use aabb::Aabb;
pub(super) use candidates::{Candidates, SubstepHints, Surface};
pub(super) use collider::{Collider, Overlap};
pub(super) use ray::{Ray, stops_bullets};
pub(super) use scene::{ColliderId, CollisionScene};
