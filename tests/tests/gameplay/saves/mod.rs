//! Saved games, records, and scenes that remember.

mod damage;
mod exact;
mod fields;
mod remembering;
mod updates;

use isolume_assets::Compiled;
use isolume_core::prelude::*;
use isolume_tests::{Project, Rig};

const BUSY: Capacities = Capacities::SMALL
    .with(Pool::Actors, 96)
    .with(Pool::Entities, 64)
    .with(Pool::Parts, 400)
    .with(Pool::Messages, 64)
    .with(Pool::Shots, 16)
    .with(Pool::PathNodes, 256);

const CAST: &str = r#"<definitions><definitions src="kit.xml"/>
<objectDefinition name="Spark" solid="false"><displayModel src="White"/>
  <collisionModel><box width="2" depth="2" height="2"/></collisionModel></objectDefinition>
<objectDefinition name="Red" extends="Walker">
  <entity side="red" hp="30" damage="4" projectile="Spark" range="50" gold="1"><child definition="Spark" x="6" z="14"/></entity>
</objectDefinition>
<objectDefinition name="Blue" extends="Walker"><entity side="blue" hp="40" damage="3" range="30"/></objectDefinition>
</definitions>"#;

/// Scenes of a floor 160 units square that has a trapdoor, each given as its name and the rest of
/// its body.
fn compile(scenes: &[(impl AsRef<str>, impl AsRef<str>)]) -> Compiled {
    let xml = |body: &str| {
        format!(
            r#"<scene gridsize="16" levelsize="8" projection="pixel"><head><definitions src="cast.xml"/></head><body>
<floor id="ground" src="White" swap="Wood" width="160" height="160"><hole id="trap" u="144" v="144" width="16" height="16" src="White"/></floor>
{body}</body></scene>"#
        )
    };
    let files: Vec<_> =
        scenes.iter().map(|(name, body)| (name.as_ref(), xml(body.as_ref()))).collect();
    let files: Vec<_> = files.iter().map(|(name, xml)| (*name, xml.as_str())).collect();
    let project = Project::default().file("cast.xml", CAST);
    project.compiler(&files).compile().unwrap_or_else(|error| panic!("{error}"))
}

fn open<'a>(compiled: &'a Compiled, capacities: &Capacities) -> World<'a> {
    Rig::with(compiled, [96, 64], capacities).world
}

fn save(world: &mut World<'_>, game: &mut dyn Saved) -> Vec<u8> {
    world.save_to(&mut vec![0; 1 << 16], game).unwrap().to_vec()
}

fn at(x: i32, y: i32) -> Vec3 {
    Vec3::from_ints(x, y, 0)
}

fn find(world: &World<'_>, id: &str) -> ActorId {
    world.find_actor(ElementId::named(id)).unwrap_or_else(|_| panic!("there is no {id}"))
}

fn position(world: &World<'_>, actor: ActorId) -> Vec3 {
    world.actor(actor).expect("a live handle").position()
}

fn is_open(world: &World<'_>, id: &str) -> bool {
    world.is_open(world.find_hole(ElementId::named(id)).unwrap())
}

fn set_open(world: &mut World<'_>, id: &str) {
    world.set_open(world.find_hole(ElementId::named(id)).unwrap(), true).unwrap();
}

fn light<'w>(world: &'w mut World<'_>, id: &str) -> &'w mut Light {
    world.light_mut(world.find_light(ElementId::named(id)).unwrap()).unwrap()
}

fn tick(world: &mut World<'_>, ticks: u32) {
    for _ in 0..ticks {
        world.tick_entities(&mut []).unwrap();
        world.advance();
    }
}
