//! Events for regions and cells.

use crate::math::{Bounds, Fx, Vec3};
use crate::pack::ElementId;
use crate::pack::format::{Region, Scene};
use crate::sim::collision::CollisionScene;
use crate::sim::event::Events;
use crate::sim::{BodyEvent, Solver};
use crate::world::ActorId;

fn holds(Bounds { min, max }: &Bounds, point: Vec3) -> bool {
    (min.x..max.x).contains(&point.x)
        && (min.y..max.y).contains(&point.y)
        && (min.z..max.z).contains(&point.z)
}

fn cell_of(at: Fx, size: Fx) -> i32 {
    // Dividing whole units takes a small CPU half as long.
    match size.to_bits() & 0xffff {
        0 => at.floor().div_euclid(size.floor().max(1)),
        _ => at.to_bits().div_euclid(size.to_bits().max(1)),
    }
}

/// Whether two places along an axis are in different cells, dividing as seldom as it can.
fn changes_cell(from: Fx, to: Fx, size: Fx) -> bool {
    let (differing, bits) = ((from.to_bits() ^ to.to_bits()) as u32, size.to_bits() as u32);
    // Every boundary is a multiple of the size's lowest bit.
    let lowest = bits & bits.wrapping_neg();
    differing >= lowest && (lowest == bits || cell_of(from, size) != cell_of(to, size))
}

/// False if two places at one height are surely in the same cell.
#[inline(always)]
pub(super) fn may_change_cell(scene: &Scene, from: &Vec3, to: &Vec3) -> bool {
    let differing = (from.x.to_bits() ^ to.x.to_bits()) | (from.y.to_bits() ^ to.y.to_bits());
    let sizes = (scene.cell.x.to_bits() | scene.cell.y.to_bits()) as u32;
    differing as u32 >= sizes & sizes.wrapping_neg()
}

impl Solver<'_, '_> {
    pub(crate) fn teleport(&mut self, actor: ActorId, to: Vec3, events: Events<'_>) {
        let Some(moved) = self.actor_mut(actor) else { return };
        let (from, scene) = (core::mem::replace(&mut moved.position, to), moved.scene);
        if let Some(scene) = CollisionScene::new(self.world, scene) {
            cross_boundaries(
                actor,
                scene.record,
                scene.regions(self.world),
                [&from, &to],
                false,
                events,
            );
        }
    }
}

/// Reports the regions left, the new cell and the regions entered, in that order.
pub(super) fn cross_boundaries(
    actor: ActorId,
    scene: &Scene,
    regions: &[Region],
    [&from, &to]: [&Vec3; 2],
    swept: bool,
    events: Events<'_>,
) {
    // A drop can pass right through a region in one substep.
    let passes = |it: &Bounds| {
        let (low, high) = (from.z.min(to.z), from.z.max(to.z));
        low < it.min.z && high >= it.max.z && holds(it, Vec3 { z: it.min.z, ..to })
    };
    for it in regions {
        let region = ElementId(it.name.hash);
        let passes = swept && passes(&it.bounds);
        if passes {
            events(BodyEvent::Enter { actor, region });
        }
        if passes || (holds(&it.bounds, from) && !holds(&it.bounds, to)) {
            events(BodyEvent::Leave { actor, region });
        }
    }
    let size = scene.cell;
    if changes_cell(from.x, to.x, size.x)
        || changes_cell(from.y, to.y, size.y)
        || changes_cell(from.z, to.z, size.z)
    {
        let cell = [cell_of(to.x, size.x), cell_of(to.y, size.y), cell_of(to.z, size.z)];
        events(BodyEvent::NewCell { actor, cell });
    }
    for it in regions {
        if holds(&it.bounds, to) && !holds(&it.bounds, from) {
            events(BodyEvent::Enter { actor, region: ElementId(it.name.hash) });
        }
    }
}
