//! The steps of a search: which places are tried from a node, and how the result is smoothed.

use super::Trip;
use super::nodes::{NONE, Nodes};
use super::outline::Outline;
use super::walk_test::WalkTest;
use crate::error::PathError;
use crate::math::{Fx, Unit, Vec3, cut_to, hypot, longest};
use crate::pack::format::HAS_STAIRS;
use crate::sim::collision::{Aabb, ColliderId};
use crate::world::HoleId;

/// How costly it is to walk at a point; see [`PathFinder::advance_with_costs`](super::PathFinder).
pub(crate) type Costs<'c> = Option<&'c dyn Fn(Vec3) -> Option<u8>>;

/// The node that every search starts from.
pub(super) const START: u16 = 0;

/// Outlines are followed once the grid's best path would be this much longer than one through a gap
/// could be: 48 units, in 256ths. Most searches end before that, and do no more than walk the grid.
const DETOUR: u32 = 48 << 8;
/// About how many walks one step tests.
const WALKS_PER_STEP: u32 = 9;
/// The grid's points are at least this far apart, unless the trip asks for closer ones.
const LEAST_SPACING: Fx = Fx::from_int(8);

/// Outlines are looked for no further from a node than this.
const WIDEST_OUTLINE_SPACING: Fx = Fx::from_int(512);

/// What came of trying to walk to a point.
#[derive(Clone, Copy, PartialEq)]
enum Attempt {
    /// It has been reached as cheaply already.
    Needless,
    Blocked,
    /// The walk ends at this height.
    Walked(Fx),
}

/// How far a search has got.
#[derive(Clone, Copy, Debug)]
pub(super) enum Phase {
    Starting,
    Searching,
    /// It is trying the outlines near a node, and has done those up to `after`.
    Outlining {
        node: u16,
        after: Option<ColliderId>,
    },
    /// The path is final up to `anchor`, from which it can go straight to `reached`.
    Smoothing {
        anchor: u16,
        reached: u16,
    },
    Found,
    Failed(PathError),
}

pub(super) struct Search<'s, 'w, 'a> {
    pub(super) walk_test: WalkTest<'w, 'a>,
    pub(super) trip: &'s Trip,
    pub(super) costs: Costs<'s>,
    pub(super) follows_outlines: bool,
}

/// The length of a walk along the grid's lines and diagonals, in 256ths of a unit.
fn length(from: Vec3, to: Vec3) -> u32 {
    let [x, y] = [to.x - from.x, to.y - from.y].map(|it| it.abs().to_bits() as u32 >> 8);
    x.max(y) + x.min(y) * 106 / 256
}

impl Search<'_, '_, '_> {
    pub(super) fn step(&self, nodes: &mut Nodes<'_>, phase: Phase) -> Result<Phase, PathError> {
        match phase {
            Phase::Starting => self.begin(nodes),
            Phase::Searching => self.expand(nodes),
            Phase::Outlining { node, after } => self.try_outlines(nodes, node, after),
            Phase::Smoothing { anchor, reached } => Ok(self.smooth(nodes, anchor, reached)),
            Phase::Found | Phase::Failed(_) => Ok(phase),
        }
    }

    fn begin(&self, nodes: &mut Nodes<'_>) -> Result<Phase, PathError> {
        let (Trip { goal, range, any_height, .. }, start) = (*self.trip, self.walk_test.start());
        // Refuse a hopeless goal now, rather than fill every node in looking for it.
        let fits = || self.walk_test.is_in_scene(goal) && (any_height || self.walk_test.fits(goal));
        if range == Fx::ZERO && !self.is_goal(start) && !fits() {
            return Err(PathError::NoPath);
        }
        nodes.clear();
        nodes.reach(start, NONE, 0, self.least_left(start)).map(|()| Phase::Searching)
    }

    fn is_goal(&self, at: Vec3) -> bool {
        let (offset, range) = (self.trip.goal - at, self.trip.range);
        longest(offset) <= range
            && hypot(offset.x, offset.y) <= range
            && (self.trip.any_height || offset.z.abs() <= self.walk_test.step.max(Fx::ONE))
    }

    fn spacing(&self) -> Fx {
        let (own, cell) = (self.trip.spacing, self.walk_test.scene.record.cell.x.max(Fx::ONE));
        if own > Fx::ZERO { own } else { cell * (LEAST_SPACING / cell).ceil() }
    }

    fn expand(&self, nodes: &mut Nodes<'_>) -> Result<Phase, PathError> {
        let (index, was_deferred) = nodes.pop().ok_or(PathError::NoPath)?;
        if was_deferred {
            return self.try_outlines(nodes, index, None);
        }
        let (at, spacing) = (nodes[index].at, self.spacing());
        if self.is_goal(at) {
            return Ok(reverse_links(nodes, index));
        }
        let last = self.last_point_from(at);
        let tries_direct_walk = index == START && self.costs.is_none();
        let mut is_obstructed = false;
        if tries_direct_walk || longest(last - at) <= spacing + spacing {
            match self.try_point(nodes, index, last)? {
                Attempt::Walked(z) if tries_direct_walk && self.is_goal(Vec3 { z, ..last }) => {
                    return Ok(Phase::Searching);
                }
                attempt => is_obstructed = attempt == Attempt::Blocked,
            }
        }
        // A body an odd number of cells wide fits a corridor best on the cells' centres, and an
        // even one on their corners.
        let width =
            self.walk_test.body.extent(Unit::X).max(self.walk_test.body.extent(Unit::Y)) * 2;
        let is_odd = ((width - Fx::EPSILON).to_bits() / spacing.to_bits()) % 2 == 0;
        let origin = if is_odd { spacing.half() } else { Fx::ZERO };
        let nearest = |at: Fx| {
            origin
                + spacing * (at - origin + spacing.half()).to_bits().div_euclid(spacing.to_bits())
        };
        let (x, y) = (nearest(at.x), nearest(at.y));
        for y in [y - spacing, y, y + spacing] {
            for x in [x - spacing, x, x + spacing] {
                is_obstructed |=
                    self.try_point(nodes, index, Vec3::new(x, y, at.z))? == Attempt::Blocked;
            }
        }
        // A node that is off the grid may be on an outline, which goes on from it.
        if self.follows_outlines && (is_obstructed || (x, y) != (at.x, at.y)) {
            nodes.defer(index, DETOUR);
        }
        if HAS_STAIRS && (is_obstructed || (x, y) != (at.x, at.y)) {
            self.try_stairs(nodes, index)?;
        }
        self.try_doorways(nodes, index, width + spacing).map(|()| Phase::Searching)
    }

    fn try_outlines(
        &self,
        nodes: &mut Nodes<'_>,
        node: u16,
        mut after: Option<ColliderId>,
    ) -> Result<Phase, PathError> {
        let (at, spacing, mut walks) =
            (nodes[node].at, self.spacing().min(WIDEST_OUTLINE_SPACING), 0);
        while walks < WALKS_PER_STEP {
            let Some(outline) = Outline::next(&self.walk_test, at, spacing, after) else {
                return Ok(Phase::Searching);
            };
            outline.each_point(at, spacing, &mut |point| {
                // Most points are in or behind something, which is far cheaper to test than a walk.
                let samples = [point, at + (point - at) / 2];
                if !nodes.has_reached(point, u32::MAX)
                    && samples.into_iter().all(|it| self.walk_test.fits(it))
                    && self.walk_test.has_sure_footing(point)
                {
                    self.try_point(nodes, node, point)?;
                    walks += 1;
                }
                Ok(())
            })?;
            (after, walks) = (Some(outline.collider), walks + 1);
        }
        Ok(Phase::Outlining { node, after })
    }

    /// Where a straight walk to the goal would stop.
    fn last_point_from(&self, at: Vec3) -> Vec3 {
        let (goal, back) = (Vec3 { z: at.z, ..self.trip.goal }, at - self.trip.goal);
        let (range, distance) = (self.trip.range, hypot(back.x, back.y));
        let short = (range - Fx::from_bits(range.to_bits() >> 10)).min(distance);
        goal + Unit::toward(back.x, back.y, distance).times(short)
    }

    /// Holes are not snapped to the grid, so its points may miss one narrower than `wide`.
    fn try_doorways(&self, nodes: &mut Nodes<'_>, index: u16, wide: Fx) -> Result<(), PathError> {
        let (WalkTest { query, scene, body, .. }, at) = (&self.walk_test, nodes[index].at);
        let clear = Fx::from_int(body.bounding_radius() + 1);
        let holes = scene.record.holes;
        for (id, hole) in (holes.start..).zip(holes.of(query.world.pack.tables.holes)) {
            let (size, middle) = (hole.bounds.max - hole.bounds.min, hole.bounds.centre());
            if longest(middle - at) <= clear + self.spacing() * 2
                && longest(size) < wide
                && (hole.bounds.min.z - body.height..hole.bounds.max.z).contains(&at.z)
                && size.z > Fx::ZERO
                && query.world.is_open(HoleId(id))
            {
                let out = if size.x == Fx::ZERO { Unit::X } else { Unit::Y }.times(clear);
                for side in [middle + out, middle - out] {
                    self.try_point(nodes, index, Vec3 { z: at.z, ..side })?;
                }
            }
        }
        Ok(())
    }

    /// The grid's points may miss narrow stairs, so this tries the two ends of each flight nearby.
    fn try_stairs(&self, nodes: &mut Nodes<'_>, index: u16) -> Result<(), PathError> {
        let (test, mut result) = (&self.walk_test, Ok(()));
        let body = test.body.at(nodes[index].at);
        let reach = self.spacing().min(WIDEST_OUTLINE_SPACING).ceil() * 2;
        test.gather(Aabb::around(&body, reach, test.step.ceil(), 0)).each(test.query, &mut |it| {
            let Some(uphill) = it.ramp.map(|ramp| ramp.uphill()) else { return };
            let (middle, half) =
                (Vec3 { z: body.base.z, ..it.shape.base }, it.shape.extent(uphill));
            for along in [-half - body.extent(uphill), half] {
                let end = middle + uphill.times(along);
                result = result.and_then(|()| self.try_point(nodes, index, end).map(drop));
            }
        });
        result
    }

    /// Adds the place over `to`, if it is walked to from node `index`.
    fn try_point(&self, nodes: &mut Nodes<'_>, index: u16, to: Vec3) -> Result<Attempt, PathError> {
        let (from, so_far) = (nodes[index].at, nodes[index].cost);
        if nodes.has_reached(to, so_far.saturating_add(length(from, to))) {
            return Ok(Attempt::Needless);
        }
        let Some(z) = self.walk_test.walk(from, to, index == START) else {
            return Ok(Attempt::Blocked);
        };
        let to = Vec3 { z, ..to };
        let Some(cost) = self.cost(from, to) else { return Ok(Attempt::Blocked) };
        nodes
            .reach(to, index, so_far.saturating_add(cost), self.least_left(to))
            .map(|()| Attempt::Walked(z))
    }

    /// The heuristic: the least that the rest of a path from `at` can cost.
    fn least_left(&self, at: Vec3) -> u32 {
        let range = self.trip.range.to_bits() as u32 >> 8;
        length(at, self.trip.goal).saturating_sub(range + range / 8)
    }

    /// The cost of a straight walk, asking the game's costs at least four times a cell.
    fn cost(&self, from: Vec3, to: Vec3) -> Option<u32> {
        let Some(costs) = self.costs else { return Some(length(from, to)) };
        let (mut at, mut extra) = (from, 0_u32);
        while at != to {
            let part = cut_to(to - at, self.spacing().half().half());
            let weight = costs(at + part.map(Fx::half))?.saturating_sub(1);
            extra = extra.saturating_add(length(at, at + part).saturating_mul(weight.into()));
            at += part;
        }
        costs(to).map(|_| extra.saturating_add(length(from, to)))
    }

    /// Tries to stretch the straight line from `anchor` to the node after `reached`.
    fn smooth(&self, nodes: &mut Nodes<'_>, anchor: u16, reached: u16) -> Phase {
        let next = nodes[reached].link;
        nodes[anchor].link = reached;
        if next == NONE {
            return Phase::Found;
        }
        let (from, to) = (nodes[anchor], nodes[next]);
        // The spare 1/64 is for rounding, which must not keep a needless corner.
        let allowed = to.cost.saturating_sub(from.cost);
        let is_cheap = self.cost(from.at, to.at).is_some_and(|it| it - it / 64 <= allowed);
        let is_straight =
            is_cheap && self.walk_test.walk(from.at, to.at, anchor == START) == Some(to.at.z);
        Phase::Smoothing { anchor: if is_straight { anchor } else { reached }, reached: next }
    }
}

/// Links each node on the path to `goal` to the one after it.
fn reverse_links(nodes: &mut Nodes<'_>, goal: u16) -> Phase {
    let (mut index, mut after) = (goal, NONE);
    while index != NONE {
        (after, index) = (index, core::mem::replace(&mut nodes[index].link, after));
    }
    match nodes[START].link {
        NONE => Phase::Found,
        reached => Phase::Smoothing { anchor: START, reached },
    }
}
