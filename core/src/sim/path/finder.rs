//! A search that can be spread over several ticks.

use super::nodes::{Counts, NONE, Nodes};
use super::search::{Costs, Phase, START, Search};
use super::walk_test::WalkTest;
use super::{PathNode, Route, Trip};
use crate::error::PathError;
use crate::math::Vec3;
use crate::pack::format::HAS_STAIRS;
use crate::save::Fields;
use crate::sim::Query;
use crate::world::{ActorId, SceneKind};

/// Finds paths for bodies to walk, one search at a time, in the [`PathNode`]s that it is given: an
/// array or a borrowed slice. A search takes about one node for each cell that it looks at.
///
#[doc = example_world!()]
/// let mut finder = PathFinder::new([PathNode::EMPTY; 128]);
/// let mut waypoints = [Vec3::ZERO; 8];
/// let goal = Vec3::from_ints(140, 20, 0); // Behind a wall.
/// let mut route = finder.find(&world, hero, Trip::to(goal), &mut waypoints)?;
/// while world.walk_route(hero, &mut route, &waypoints, Fx::from_int(60)) == RouteProgress::Moving {}
/// assert_eq!(world.actor(hero).unwrap().position(), goal);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct PathFinder<S> {
    nodes: S,
    job: Job,
}

/// The part of a finder that is the same whatever its storage, so that its code is too.
#[derive(Clone, Debug)]
struct Job {
    request: Option<(ActorId, Trip)>,
    phase: Phase,
    counts: Counts,
    /// Following outlines used up the nodes, so it has started again on the grid alone.
    is_grid_only: bool,
}

impl Job {
    fn new(request: Option<(ActorId, Trip)>) -> Self {
        Self { request, phase: Phase::Starting, counts: Counts::default(), is_grid_only: false }
    }
}

impl<S: AsMut<[PathNode]>> PathFinder<S> {
    /// A finder with no search. It uses up to 65,535 of `nodes`.
    pub fn new(nodes: S) -> Self {
        Self { nodes, job: Job::new(None) }
    }

    /// Begins a search, in place of any other. It starts from where the actor is at the first
    /// [`PathFinder::advance`].
    pub fn start(&mut self, actor: ActorId, trip: Trip) {
        self.job = Job::new(Some((actor, trip)));
    }

    pub(crate) fn search(
        &mut self,
        query: Query<'_, '_>,
        steps: u32,
        costs: Costs<'_>,
        waypoints: &mut [Vec3],
    ) -> Result<Option<Route>, PathError> {
        self.job.advance(self.nodes.as_mut(), query, steps, costs, waypoints)
    }

    /// How many nodes the last search has used.
    pub fn nodes_used(&self) -> usize {
        self.job.counts.used.into()
    }
}

impl PathFinder<&mut [PathNode]> {
    pub(crate) fn has_nodes(&self) -> bool {
        !self.nodes.is_empty()
    }

    /// Does up to `steps` of the search, and says whether [`Self::waypoints`] are ready.
    pub(crate) fn work(&mut self, query: Query<'_, '_>, steps: u32) -> Result<bool, PathError> {
        match self.search(query, steps, None, &mut []) {
            Err(PathError::OutOfWaypoints { .. }) => Ok(true),
            result => result.map(|route| route.is_some()),
        }
    }

    /// Saves or loads the search under way for an actor, and says whether that can go on.
    pub(crate) fn save_search(&mut self, actor: ActorId, fields: &mut Fields<'_>) -> bool {
        let Job { request, phase, counts, is_grid_only } = &mut self.job;
        let mut trip = request.map(|it| it.1).unwrap_or_default();
        fields.tagged(2, &mut trip);
        fields.tagged(3, is_grid_only);
        *request = Some((actor, trip));
        Nodes::new(self.nodes, counts).save(4, fields) && phase.save(counts.used, fields)
    }

    /// The waypoints that were found, however many there are.
    pub(crate) fn waypoints(&self) -> impl Iterator<Item = Vec3> {
        let after = |node: &&PathNode| self.nodes.get(usize::from(node.link));
        core::iter::successors(self.nodes.get(usize::from(START)), after).skip(1).map(|it| it.at)
    }
}

impl Job {
    fn advance(
        &mut self,
        nodes: &mut [PathNode],
        query: Query<'_, '_>,
        steps: u32,
        costs: Costs<'_>,
        waypoints: &mut [Vec3],
    ) -> Result<Option<Route>, PathError> {
        let (actor, trip) = self.request.as_mut().ok_or(PathError::NoPath)?;
        let scene = query.world.actor(*actor).ok_or(PathError::NoPath)?.scene;
        match query.world.kind_of(scene) {
            SceneKind::Room => return cross_room(nodes, query, *actor, trip, waypoints).map(Some),
            SceneKind::Isometric => {}
        }
        let walk_test = WalkTest::new(query, *actor, trip).ok_or(PathError::NoPath)?;
        if HAS_STAIRS && matches!(self.phase, Phase::Starting) {
            trip.goal = walk_test.rested_on_stairs(trip.goal);
        }
        let mut search = Search { walk_test, trip, costs, follows_outlines: !self.is_grid_only };
        let nodes = &mut Nodes::new(nodes, &mut self.counts);
        for _ in 0..steps {
            self.phase = match search.step(nodes, self.phase) {
                Ok(phase) => phase,
                Err(PathError::OutOfNodes { .. }) if !self.is_grid_only => {
                    (self.is_grid_only, search.follows_outlines) = (true, false);
                    Phase::Starting
                }
                // There may be a gap that it had too few nodes to find.
                Err(PathError::NoPath) if self.is_grid_only => Phase::Failed(nodes.out_of_nodes()),
                Err(error) => Phase::Failed(error),
            };
            if matches!(self.phase, Phase::Found | Phase::Failed(_)) {
                break;
            }
        }
        match self.phase {
            Phase::Found => write_route(nodes, waypoints).map(Some),
            Phase::Failed(error) => Err(error),
            _ => Ok(None),
        }
    }
}

/// A room needs no nodes to search in. The path is left in them too, linked as a search leaves it.
fn cross_room(
    nodes: &mut [PathNode],
    query: Query<'_, '_>,
    actor: ActorId,
    trip: &Trip,
    waypoints: &mut [Vec3],
) -> Result<Route, PathError> {
    let (capacity, mut link) = (nodes.len(), NONE);
    let route = query.route_in_room(
        actor,
        trip.goal,
        trip.range,
        trip.ignored,
        waypoints,
        &mut |number, at| {
            if let Some([before, node]) = nodes.get_mut(number..number + 2) {
                (node.at, node.link) = (at, link);
                link = number as u16 + 1;
                before.link = link;
            }
        },
    );
    match route {
        Err(PathError::OutOfWaypoints { needed }) if waypoints.is_empty() && needed >= capacity => {
            Err(PathError::OutOfNodes { capacity })
        }
        route => route,
    }
}

fn write_route(nodes: &Nodes<'_>, waypoints: &mut [Vec3]) -> Result<Route, PathError> {
    let after = |&index: &u16| Some(nodes[index].link).filter(|&it| it != NONE);
    let path = core::iter::successors(after(&START), after);
    let needed = path.clone().count();
    if needed > waypoints.len().min(Route::MAX_WAYPOINTS) {
        return Err(PathError::OutOfWaypoints { needed });
    }
    waypoints.iter_mut().zip(path).for_each(|(waypoint, index)| *waypoint = nodes[index].at);
    Ok(Route::new(needed))
}
