//! The game that the entities are timed, soaked and replayed with. Its scene is
//! `benches/scenes/skirmish.xml`.
#![no_std]

use isolume_core::Controls;
use isolume_core::prelude::*;

/// How many idle agents are found in one pass over the entities.
const BATCH: usize = 64;
/// Units between the homes of neighbouring agents.
const SPACING: i32 = 48;

/// Vehicles that each drive from one random point near home to the next. While A is held they also
/// fight, B lets a walker in, and the D-pad drives the `hero`.
pub struct Skirmish {
    hero: ActorId,
    agents: usize,
    random: u32,
}

impl Skirmish {
    /// The smallest capacities for this many agents while they keep the peace.
    pub const fn capacities(agents: u16) -> Capacities {
        let actors = Capacities::SMALL.with(Pool::SceneMemory, 0).with(Pool::Actors, agents + 1);
        actors.with(Pool::Entities, agents + 1).with(Pool::Parts, agents)
    }

    /// Starts with this many agents in a square.
    pub fn with_agents(world: &mut World<'_>, agents: usize) -> Result<Self, Error> {
        let mut game =
            Self { hero: world.find_actor(ElementId::named("hero"))?, agents, random: 1 };
        world.set_far_distance(Fx::ZERO);
        world.wake(game.hero)?;
        for number in 0..agents {
            game.enlist(world, number)?;
        }
        Ok(game)
    }

    /// The input of the standard replay. Its first `peace` ticks have none.
    pub fn script(tick: u32, peace: u32) -> Input {
        let mut controls = Controls::default();
        if tick >= peace {
            controls.set(
                [Button::Up, Button::Right, Button::Down, Button::Left][tick as usize / 50 % 4],
                true,
            );
            controls.set(Button::A, tick % 400 < 300);
            controls.set(Button::B, tick.is_multiple_of(200));
        }
        controls.take()
    }

    fn home(&self, number: usize) -> Vec3 {
        let across = (self.agents.max(1) - 1).isqrt() + 1;
        let along = |cell: usize| (cell as i32 + 1) * SPACING;
        Vec3::from_ints(along(number % across), along(number / across), 0)
    }

    fn below(&mut self, limit: u32) -> u32 {
        self.random = self.random.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        ((self.random >> 16) * limit) >> 16
    }

    fn enlist(&mut self, world: &mut World<'_>, number: usize) -> Result<(), Error> {
        let definition = [DefinitionId::named("Red"), DefinitionId::named("Blue")][number % 2];
        world.spawn_entity(definition, self.home(number)).map(drop)
    }

    /// Gives a task to each agent that has none.
    fn task_idle_agents(&mut self, world: &mut World<'_>, fights: bool) -> Result<(), Error> {
        loop {
            let mut idle = heapless::Vec::<(usize, ActorId), BATCH>::new();
            for (number, agent) in world.entities().enumerate() {
                if agent.task().is_none()
                    && agent.side().is_some()
                    && !agent.is_dying()
                    && idle.push((number, agent.id())).is_err()
                {
                    break;
                }
            }
            for &(number, agent) in &idle {
                let mut agent = world.wake(agent)?;
                let foe = fights.then(|| agent.nearest_foe(Fx::from_int(SPACING))).flatten();
                // The hero is the first entity.
                agent.queue(
                    foe.map_or_else(|| self.wander(number.saturating_sub(1)), Task::Attack),
                )?;
            }
            if !idle.is_full() {
                return Ok(());
            }
        }
    }

    fn wander(&mut self, number: usize) -> Task {
        let [x, y] = [(); 2].map(|()| self.below(SPACING as u32) as i32 - SPACING / 2);
        Task::GoTo(self.home(number % self.agents.max(1)) + Vec3::from_ints(x, y, 0))
    }
}

impl Game for Skirmish {
    const CAPACITIES: Capacities = Self::capacities(128)
        .with(Pool::Parts, 512)
        .with(Pool::Shots, 24)
        .with(Pool::Messages, 16)
        .with(Pool::PathNodes, 256);

    fn start(world: &mut World<'_>) -> Result<Self, Error> {
        Self::with_agents(world, 64)
    }

    fn tick(&mut self, world: &mut World<'_>, input: Input) -> Result<(), Error> {
        if let Some(mut hero) = world.entity_mut(self.hero) {
            hero.set_velocity(input.direction() * 60);
        }
        if input.pressed(Button::B) {
            let start = Vec3::from_ints(SPACING / 2, SPACING / 2, 0);
            let mut walker = world.spawn_entity(DefinitionId::named("Scout"), start)?;
            walker.order(Task::Follow(self.hero, Fx::from_int(16)))?;
            let to = Address::Entity(walker.id());
            world.send(to, Message::new(MessageId::DESTROY), 300 + self.below(200))?;
        }
        let fights = input.held(Button::A);
        self.task_idle_agents(world, fights)?;
        if fights && world.entities().filter(|it| it.side().is_some()).count() < self.agents {
            let number = self.below(self.agents as u32);
            self.enlist(world, number as usize)?;
        }
        world.tick_entities(&mut [])
    }
}
