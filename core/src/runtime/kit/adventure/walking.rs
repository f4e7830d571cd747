//! Walking the hero to what was clicked on.

use super::target::{Action, Approach, Target};
use crate::error::Error;
use crate::math::{Fx, Vec3};
use crate::pack::{AnimationId, NodeId};
use crate::runtime::World;
use crate::sim::{PathFinder, PathNode, Route, RouteProgress, Trip};
use crate::world::ActorId;

/// A walk that ends further than this from where it should has not got there.
const REACH: Fx = Fx::from_int(12);
/// What a search in an isometric scene takes of the stack, at 32 bytes each.
const NODES: usize = 128;

/// What to do at the end of a walk.
#[derive(Clone, Copy, Debug)]
pub(super) struct Errand {
    pub(super) target: Target,
    /// With none, an exit is gone through.
    pub(super) node: Option<NodeId>,
    /// Whether it can be done from afar, as looking can.
    pub(super) needs_reach: bool,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Walk {
    waypoints: [Vec3; 24],
    /// `None` while the hero stands still.
    route: Option<Route>,
    errand: Option<(Errand, Approach)>,
}

impl Walk {
    pub(super) const NONE: Self = Self { waypoints: [Vec3::ZERO; 24], route: None, errand: None };

    pub(super) fn start(
        &mut self,
        world: &World<'_>,
        hero: ActorId,
        approach: Approach,
        errand: Option<Errand>,
    ) {
        let route = match world.is_room() {
            true => {
                world.route_in_room(hero, approach.goal, approach.range, &mut self.waypoints).ok()
            }
            false => {
                self.search_isometric(world, hero, Trip::to(approach.goal).within(approach.range))
            }
        };
        (self.route, self.errand) =
            (Some(route.unwrap_or_default()), errand.map(|it| (it, approach)));
    }

    /// A search that runs out of nodes is tried again with them further apart.
    #[inline(never)]
    fn search_isometric(&mut self, world: &World<'_>, hero: ActorId, trip: Trip) -> Option<Route> {
        let mut finder = PathFinder::new([PathNode::EMPTY; NODES]);
        let wider = [32, 96].map(|units| trip.with_spacing(Fx::from_int(units)));
        [trip]
            .into_iter()
            .chain(wider)
            .find_map(|it| finder.find(world, hero, it, &mut self.waypoints).ok())
    }

    /// Stops where the hero is, with the errand not done.
    pub(super) fn stop(&mut self, world: &mut World<'_>, hero: ActorId) {
        self.errand = None;
        if self.route.take().is_some() {
            world.walk_route(hero, &mut Route::default(), &[], Fx::ZERO);
            show_gait(world, hero, AnimationId::IDLE);
        }
    }

    /// Takes one tick's step, and does the errand on arriving.
    pub(super) fn advance(
        &mut self,
        world: &mut World<'_>,
        hero: ActorId,
        speed: Fx,
    ) -> Result<(), Error> {
        let Some(route) = &mut self.route else { return Ok(()) };
        let was_in_exit = world.state.exit_under(hero).is_some();
        let progress = world.walk_route(hero, route, &self.waypoints, speed);
        show_gait(world, hero, AnimationId::WALK);
        // Someone on the way to look at an exit is not leaving, and may then walk away from it.
        let may_leave = match self.errand {
            Some((errand, _)) => errand.node.is_none() && errand.target.exit(world).is_some(),
            None => !was_in_exit,
        };
        if may_leave && world.take_exit(hero)?.is_some() {
            self.stop(world, hero);
        } else if progress != RouteProgress::Moving {
            let errand = self.errand;
            self.stop(world, hero);
            errand.map_or(Ok(()), |(errand, approach)| errand.finish(world, hero, approach))?;
        }
        Ok(())
    }
}

impl Errand {
    fn finish(self, world: &mut World<'_>, hero: ActorId, approach: Approach) -> Result<(), Error> {
        let place = world.actor(hero).ok_or(Error::Unknown("actor"))?.position();
        if let Some(heading) = self.target.heading_from(world, place)
            && let Some(hero) = world.actor_mut(hero)
        {
            hero.set_heading(heading);
        }
        // What is on a wall is used from the nearest floor.
        let goal = world.nearest_walkable(approach.goal).unwrap_or(approach.goal);
        let is_near = (goal - place).level().length() <= approach.range + REACH;
        let node = match (self.node, self.target.exit(world)) {
            _ if self.needs_reach && !is_near => {
                self.target.node(world, Action::Event("unreachable"))
            }
            (None, Some(exit)) => return world.go_through(hero, &exit).map(|_| ()),
            (node, _) => node,
        };
        node.map_or(Ok(()), |it| world.start_dialogue(it))
    }
}

/// A room plays the walk cycle by itself.
fn show_gait(world: &mut World<'_>, hero: ActorId, animation: AnimationId) {
    if !world.is_room()
        && let Some(hero) = world.actor_mut(hero)
    {
        hero.play(animation);
    }
}
