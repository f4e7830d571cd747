//! Where one can walk: inside a walkbox, on the map's paint, and clear of obstacles.

use crate::math::Fx;
use crate::pack::format::{Corner, NONE, area_kind};
use crate::world::scene::polygon::{Side, WHOLE, edges, share, side};
use crate::world::{Actor, SceneKind, SceneLayout, WorldState};

/// An obstacle's outline is not walkable, so a point on it is moved by this much.
const NUDGE: Fx = Fx::from_bits(1 << 12);
const NUDGES: [[i8; 2]; 9] =
    [[0, 0], [0, 1], [0, -1], [1, 0], [-1, 0], [1, 1], [-1, 1], [1, -1], [-1, -1]];

/// The kind of border of an actor. Unlike an obstacle's, its outline is walkable.
const ACTOR: u8 = u8::MAX;

/// A room's walkable area.
#[derive(Clone, Copy)]
pub(crate) struct WalkableArea<'w> {
    pub(crate) layout: SceneLayout<'w>,
    /// Where an actor stands that a gate has closed on. Obstacles that hold this point are left out.
    trapped_at: Option<Corner>,
    /// Whether walkboxes that are off count as on, if they hold `trapped_at`.
    keeps_walkboxes: bool,
    /// The outlines of the actors that a route must go round.
    pub(super) actors: &'w [[Corner; 8]],
}

impl<'w> WalkableArea<'w> {
    /// `None` for a kind of scene whose ground is not a walkable area.
    pub(crate) fn of(world: &'w WorldState<'w>, scene: u8) -> Option<Self> {
        match world.kind_of(scene) {
            SceneKind::Room => world.layout(scene).map(|layout| Self {
                layout,
                trapped_at: None,
                keeps_walkboxes: false,
                actors: &[],
            }),
            SceneKind::Isometric => None,
        }
    }

    /// The floor as it is for one actor. If an obstacle has been switched on over it, or a walkbox
    /// off under it, that has not happened until it has walked clear.
    #[inline(never)]
    pub(crate) fn for_actor(world: &'w WorldState<'w>, actor: &Actor) -> Option<Self> {
        let (mut floor, feet) = (Self::of(world, actor.scene)?, Corner::under(actor.position));
        if !floor.is_walkable(feet) {
            floor.trapped_at = Some(feet);
            floor.keeps_walkboxes = !floor.is_walkable(feet);
        }
        Some(floor)
    }

    pub(super) fn is_trapped(&self) -> bool {
        self.trapped_at.is_some()
    }

    /// The floor as it is for those that no gate has closed on.
    pub(super) fn for_anyone(self) -> Self {
        Self { trapped_at: None, ..self }
    }

    /// Visits the kind and the outline of each thing that shapes the floor now.
    #[inline(never)]
    fn each_border(&self, visit: &mut dyn FnMut(u8, &[Corner])) {
        for area in self.layout.areas().iter().filter(|it| it.kind <= area_kind::RIM) {
            let (outline, is_on) = (self.layout.outline(area), self.layout.is_on(area));
            let is_in_it = || {
                area.hole != NONE
                    && self.trapped_at.is_some_and(|it| side(outline, it) != Side::Outside)
            };
            let counts = match area.kind {
                area_kind::OBSTACLE => is_on && !is_in_it(),
                _ => is_on || self.keeps_walkboxes && is_in_it(),
            };
            if counts {
                visit(area.kind, outline);
            }
        }
        self.actors.iter().for_each(|outline| visit(ACTOR, outline));
    }

    #[inline(never)]
    pub(crate) fn is_walkable(&self, point: Corner) -> bool {
        let (mut in_walkbox, mut blocked, mut on_rim, mut painted) = (false, false, false, None);
        self.each_border(&mut |kind, outline| match (kind, side(outline, point)) {
            (area_kind::RIM, side) => {
                on_rim |= side == Side::On;
                *painted.get_or_insert(false) ^= side == Side::Inside;
            }
            (_, Side::Outside) | (ACTOR, Side::On) => {}
            (area_kind::WALKBOX, _) => in_walkbox = true,
            _ => blocked = true,
        });
        in_walkbox && !blocked && (on_rim || painted != Some(false))
    }

    /// Whether every point between two walkable points is walkable. That can change only where
    /// the line crosses a border, so one point is tried between each crossing and the next.
    #[inline(never)]
    pub(crate) fn is_clear(&self, from: Corner, to: Corner) -> bool {
        let mut done = 0;
        while done < WHOLE {
            let mut next = WHOLE;
            self.each_border(&mut |_, outline| {
                for edge in edges(outline) {
                    next = next
                        .min(crossing([from, to], edge).filter(|&it| it > done).unwrap_or(next));
                }
            });
            if !self.is_walkable(from.toward(to, done.midpoint(next))) {
                return false;
            }
            done = next;
        }
        true
    }

    /// The walkable point nearest to `point`, of those that `accepts` allows.
    #[inline(never)]
    pub(crate) fn nearest(
        &self,
        point: Corner,
        accepts: &dyn Fn(Corner) -> bool,
    ) -> Option<Corner> {
        if self.is_walkable(point) && accepts(point) {
            return Some(point);
        }
        let mut best = (None, i64::MAX);
        let consider: &mut dyn FnMut(Corner) = &mut |near| {
            let squared = point.to(near).squared();
            for [x, y] in NUDGES {
                let nudge = |by: i8| Fx::from_bits(NUDGE.to_bits() * i32::from(by));
                let near = Corner { x: near.x + nudge(x), y: near.y + nudge(y) };
                if squared < best.1 && self.is_walkable(near) && accepts(near) {
                    best = (Some(near), squared);
                }
            }
        };
        self.each_border(&mut |_, outline| {
            edges(outline).for_each(|edge| consider(point.nearest_on(edge)));
        });
        self.layout
            .record
            .nooks
            .of(self.layout.tables().corners)
            .iter()
            .for_each(|&nook| consider(nook));
        best.0
    }

    /// How far a step gets: all the way, or sliding along the border. From off the floor, a step
    /// may only bring it nearer.
    pub(super) fn step(&self, from: Corner, to: Corner) -> Corner {
        if self.is_walkable(from) {
            let within = |it: Corner| it.to(to).squared() <= from.to(to).squared();
            return self.nearest(to, &|it| within(it) && self.is_clear(from, it)).unwrap_or(from);
        }
        // Each place is measured to its own nearest point, or sliding could lead away from the floor.
        let gap = |point: Corner| self.nearest(point, &|_| true).map(|it| point.to(it).squared());
        if gap(to) < gap(from) { to } else { from }
    }
}

/// The share of the way along a line at which it meets an edge that it does not run along.
fn crossing([from, to]: [Corner; 2], [start, end]: [Corner; 2]) -> Option<u32> {
    if from.x.max(to.x) < start.x.min(end.x)
        || from.x.min(to.x) > start.x.max(end.x)
        || from.y.max(to.y) < start.y.min(end.y)
        || from.y.min(to.y) > start.y.max(end.y)
    {
        return None;
    }
    let line = from.to(to);
    let (before, after) = (line.cross(from.to(start)), line.cross(from.to(end)));
    if before.signum() == after.signum() {
        return None;
    }
    let (part, whole) = (from.to(start).cross(start.to(end)), after - before);
    Some(if whole < 0 { share(-part, -whole) } else { share(part, whole) })
}
