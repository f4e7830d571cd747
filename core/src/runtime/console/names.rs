//! The namespace: everything in a world, by path.

use super::variables;
use crate::pack::format::{Name, name_hash};
use crate::pack::{ElementId, SideId};
use crate::runtime::World;
use crate::world::{Actor, ActorId, CameraId, LightId};
use core::fmt::{self, Write};

/// The longest id that the console gives or shows for something made at run time, in bytes.
pub(super) const LONGEST: usize = 64;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Node {
    Root,
    Sys,
    Servers,
    TimeServer,
    MessageServer,
    GameServer,
    ConsoleServer,
    Usr,
    Scene,
    Lib,
    Visuals,
    Sides,
    /// A definition, as something to clone.
    Prototype(usize),
    /// A definition, as art that actors share.
    Visual(usize),
    Side(SideId),
    Actor(ActorId),
    Light(LightId),
    Camera(CameraId),
    /// A plane or a hole.
    Surface(ElementId),
}

/// Each fixed node's folder and name.
const TREE: [(Node, &str, Node); 11] = [
    (Node::Root, "lib", Node::Lib),
    (Node::Root, "node", Node::Visuals),
    (Node::Root, "side", Node::Sides),
    (Node::Root, "sys", Node::Sys),
    (Node::Root, "usr", Node::Usr),
    (Node::Sys, "servers", Node::Servers),
    (Node::Servers, "console", Node::ConsoleServer),
    (Node::Servers, "game", Node::GameServer),
    (Node::Servers, "message", Node::MessageServer),
    (Node::Servers, "time", Node::TimeServer),
    (Node::Usr, "scene", Node::Scene),
];

/// A path with no leading slash starts from `/usr/scene`.
pub(super) fn resolve(world: &World<'_>, path: &str) -> Option<Node> {
    let start = if path.starts_with('/') { Node::Root } else { Node::Scene };
    path.split('/')
        .filter(|it| !it.is_empty())
        .try_fold(start, |node, name| child(world, node, name))
}

fn child(world: &World<'_>, folder: Node, name: &str) -> Option<Node> {
    let (all, hash) = (&world.state.pack.tables, name_hash(name));
    let definition = || all.definitions.iter().position(|it| it.name.hash == hash);
    let actor = || {
        let slot = name.strip_prefix('#').and_then(|it| it.parse::<usize>().ok());
        let mut actors = members(world, folder);
        actors.find(|&it| {
            Some(it.0.index()) == slot || world.state.actors.raw(it.0.index()).id == hash
        })
    };
    match folder {
        Node::Lib => definition().map(Node::Prototype),
        Node::Visuals => definition().map(Node::Visual),
        Node::Sides => (sides(world).any(|it| it.hash == hash)
            || world.members(SideId(hash)).next().is_some())
        .then_some(Node::Side(SideId(hash))),
        Node::Scene => element(world, ElementId(hash)).or_else(|| actor().map(Node::Actor)),
        Node::Side(_) | Node::Visual(_) => actor().map(Node::Actor),
        _ => TREE.iter().find(|it| it.0 == folder && it.1 == name).map(|it| it.2),
    }
}

/// The element of the shown scene that has this id.
pub(super) fn element(world: &World<'_>, id: ElementId) -> Option<Node> {
    let found = (world.find_actor(id).map(Node::Actor))
        .or_else(|_| world.find_light(id).map(Node::Light))
        .or_else(|_| world.find_camera(id).map(Node::Camera));
    found.ok().or_else(|| surfaces(world).any(|it| it.hash == id.0).then_some(Node::Surface(id)))
}

/// The ids of the shown scene's planes and holes. A door that shares its plane's is left out.
fn surfaces<'a>(world: &World<'a>) -> impl Iterator<Item = Name> + use<'a> {
    let (planes, holes) = (world.state.pack.tables.planes, world.state.pack.tables.holes);
    let ids = world.state.active.into_iter().flat_map(move |scene| {
        let holes = scene.record.holes.of(holes).iter();
        let own = holes
            .filter(move |hole| planes.get(hole.plane as usize).is_none_or(|it| it.id != hole.id));
        scene.record.planes.of(planes).iter().map(|it| it.id).chain(own.map(|it| it.id))
    });
    ids.filter(|it| it.hash != 0)
}

/// The sides that the XML names, with repeats.
pub(super) fn sides<'a>(world: &World<'a>) -> impl Iterator<Item = Name> + Clone + use<'a> {
    world.state.pack.tables.prototypes.iter().map(|it| it.side).filter(|it| it.hash != 0)
}

/// The actors in a folder.
pub(super) fn members(world: &World<'_>, folder: Node) -> impl Iterator<Item = ActorId> {
    let inside = move |id: ActorId, actor: &Actor| match folder {
        Node::Scene => world.state.is_shown(actor.scene),
        Node::Visual(index) => {
            world.state.is_shown(actor.scene) && usize::from(actor.definition) == index
        }
        Node::Side(side) => {
            world.entity(id).is_some_and(|it| it.side() == Some(side) && !it.is_dying())
        }
        _ => false,
    };
    world
        .state
        .actors
        .iter()
        .filter_map(move |(id, actor)| inside(ActorId(id), actor).then_some(ActorId(id)))
}

/// Writes an actor's id, or if it has none its slot, on a line.
pub(super) fn write_name(world: &World<'_>, id: ActorId, out: &mut dyn Write) -> fmt::Result {
    let (all, mut given) = (&world.state.pack.tables, heapless::Vec::<u8, LONGEST>::new());
    if let Some(entity) = world.entity(id) {
        entity.view().given_name(|byte| _ = given.push(byte));
    }
    let placed = world.actor(id).and_then(|it| all.placements.get(it.placement as usize));
    let given = given.utf8_chunks().next().map(|it| it.valid());
    match given.or(placed.map(|it| all.text(it.id.text))).filter(|it| !it.is_empty()) {
        Some(name) => writeln!(out, "{name}"),
        None => writeln!(out, "#{}", id.0.index()),
    }
}

/// Writes the names in a folder, or the variables of anything else, one to a line.
pub(super) fn list(world: &World<'_>, node: Node, out: &mut dyn Write) -> fmt::Result {
    let all = &world.state.pack.tables;
    for actor in members(world, node) {
        if node != Node::Scene || world.state.actors.raw(actor.0.index()).id != 0 {
            write_name(world, actor, out)?;
        }
    }
    let mut line = |name: &str| writeln!(out, "{name}");
    match node {
        Node::Lib | Node::Visuals => distinct(all.definitions.iter().map(|it| it.name))
            .try_for_each(|it| line(all.text(it.text))),
        Node::Sides => distinct(sides(world)).try_for_each(|it| line(all.text(it.text))),
        Node::Scene => {
            let lights = all.lights.iter().map(|it| it.id).filter(|it| it.hash != 0);
            let lights = distinct(lights.filter(|it| world.find_light(ElementId(it.hash)).is_ok()));
            let cameras = all.cameras.iter().map(|it| it.id).filter(|it| it.hash != 0);
            let cameras =
                distinct(cameras.filter(|it| world.find_camera(ElementId(it.hash)).is_ok()));
            lights.chain(cameras).chain(surfaces(world)).try_for_each(|it| line(all.text(it.text)))
        }
        Node::Side(_) | Node::Visual(_) => Ok(()),
        _ => {
            TREE.iter().filter(|it| it.0 == node).try_for_each(|it| line(it.1))?;
            variables::list(world, node, &mut line)
        }
    }
}

fn distinct(names: impl Iterator<Item = Name> + Clone) -> impl Iterator<Item = Name> {
    let numbered = names.clone().enumerate();
    numbered
        .filter(move |(n, name)| names.clone().take(*n).all(|it| it.hash != name.hash))
        .map(|it| it.1)
}
