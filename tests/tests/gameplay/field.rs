//! A field to live in.

use isolume_assets::Compiled;
use isolume_core::*;
use isolume_tests::Project;

pub const CAPACITIES: Capacities = Capacities::SMALL
    .with(Pool::Actors, 80)
    .with(Pool::Entities, 70)
    .with(Pool::Parts, 128)
    .with(Pool::Messages, 256)
    .with(Pool::Shots, 4)
    .with(Pool::PathNodes, 512);

pub const WALKER: DefinitionId = DefinitionId::named("Walker");
pub const HERO: &str = r#"<character id="hero" definition="Walker" x="20" y="20"/>"#;
/// From y = 0 to 96 at x = 80.
pub const WALL: &str = r#"<wall src="White" x="80" size="96" height="64" direction="vertical"/>"#;

pub fn xml(head: &str, body: &str) -> String {
    format!(
        r#"<scene gridsize="16" levelsize="8" projection="pixel"><head><definitions src="kit.xml"/>
<light intensity="100"/>{head}</head>
<body><floor src="White" width="320" height="320"/>{body}</body></scene>"#
    )
}

/// A definition that extends `Walker`.
pub fn kind(name: &str, entity: &str) -> String {
    format!(r#"<objectDefinition name="{name}" extends="Walker">{entity}</objectDefinition>"#)
}

pub fn open(compiled: Compiled, capacities: Capacities) -> World<'static> {
    let pack = Box::leak(Box::new(compiled)).pack();
    let mut world =
        World::new(pack, &capacities, vec![0; capacities.world_words()].leak()).unwrap();
    world.show(pack.scenes().next().unwrap().0).unwrap();
    world.set_far_distance(Fx::ZERO);
    world.set_search_steps(16);
    world
}

pub fn field_with(head: &str, body: &str, capacities: Capacities) -> World<'static> {
    open(Project::default().compile(&xml(head, body)), capacities)
}

pub fn field(head: &str, body: &str) -> World<'static> {
    field_with(head, body, CAPACITIES)
}

pub fn find(world: &mut World<'_>, id: &str) -> ActorId {
    world.wake(world.find_actor(ElementId::named(id)).unwrap()).unwrap().id()
}

pub fn spawn(world: &mut World<'_>, definition: &str, x: i32, y: i32) -> ActorId {
    world.spawn_entity(DefinitionId::named(definition), v(x, y, 0)).unwrap().id()
}

pub fn at(world: &World<'_>, actor: ActorId) -> Vec3 {
    world.actor(actor).unwrap().position()
}

pub fn v(x: i32, y: i32, z: i32) -> Vec3 {
    Vec3::from_ints(x, y, z)
}

pub fn n(number: i32) -> Fx {
    Fx::from_int(number)
}

pub fn full(pool: Pool, capacity: u16) -> Error {
    Error::Full { pool, capacity: capacity.into() }
}

/// An aspect that notes every event, and the tick that it came in.
#[derive(Default)]
pub struct Log(pub Vec<(u32, ActorId, EntityEvent)>);

impl Aspect for Log {
    fn event(&mut self, me: EntityMut<'_, '_>, event: EntityEvent) -> Result<(), Error> {
        self.0.push((me.world().ticks() + 1, me.id(), event));
        Ok(())
    }
}

impl Log {
    pub fn count(&self, wanted: impl Fn(EntityEvent) -> bool) -> usize {
        self.0.iter().filter(|it| wanted(it.2)).count()
    }
}

pub fn run_with(world: &mut World<'_>, ticks: u32, aspect: &mut dyn Aspect) {
    for _ in 0..ticks {
        world.tick_entities(&mut [&mut *aspect]).unwrap();
        world.advance();
    }
}

pub fn run(world: &mut World<'_>, ticks: u32) -> Log {
    let mut log = Log::default();
    run_with(world, ticks, &mut log);
    log
}

/// What console commands, parted by semicolons, print.
#[track_caller]
pub fn say(world: &mut World<'_>, commands: &str) -> String {
    let mut out = String::new();
    for line in commands.split(';') {
        Console::new()
            .run(world, &mut [], line, &mut out)
            .unwrap_or_else(|it| panic!("{line}: {it}"));
    }
    out.trim_end().to_owned()
}
