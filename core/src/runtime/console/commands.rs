//! The commands.

use super::error::{ConsoleError, mistake};
use super::names::{self, Node};
use super::words::Words;
use super::{Console, Reply};
use crate::error::{Error, PathError};
use crate::gameplay::{Address, Message, Task};
use crate::math::{Fx, Vec3};
use crate::pack::{DefinitionId, ElementId, MessageId};
use crate::runtime::{Aspects, EntityMut, World};
use crate::sim::Trip;
use crate::world::ActorId;
use core::fmt::Write;

const USAGES: [(&str, &str); 17] = [
    ("ls", "write: ls PATH"),
    ("get", "write: get PATH VAR"),
    ("set", "write: set PATH VAR VALUE..."),
    ("new", "write: new /lib/NAME ID X Y Z"),
    ("rm", "write: rm PATH"),
    ("walk", "write: walk PATH X Y [Z]"),
    ("steer", "write: steer PATH X Y Z"),
    ("open", "write: open PATH"),
    ("close", "write: close PATH"),
    ("send", "write: send PATH MESSAGE [TICKS]"),
    ("play", "write: play SOUND"),
    ("music", "write: music NAME, or music off"),
    ("tick", "write: tick N"),
    ("shot", "write: shot FILE"),
    ("save", "write: save FILE"),
    ("load", "write: load FILE"),
    ("help", "write: help"),
];

/// The spacing of a search that is tried again because it ran out of nodes.
const COARSE_SPACING: Fx = Fx::from_int(64);

pub(super) type Outcome<'l, T = ()> = Result<T, ConsoleError<'l>>;

/// One command being run.
pub(super) struct Call<'c, 'a, 'l> {
    pub(super) console: &'c Console,
    pub(super) world: &'c mut World<'a>,
    pub(super) words: Words<'l>,
    pub(super) out: &'c mut dyn Write,
    pub(super) after_tick: &'c mut dyn FnMut(&mut World<'_>),
}

impl<'a, 'l> Call<'_, 'a, 'l> {
    pub(super) fn run(
        &mut self,
        command: &'l str,
        aspects: &mut Aspects<'_>,
    ) -> Outcome<'l, Reply<'l>> {
        let known = USAGES.iter().find(|it| it.0 == command);
        self.words.usage =
            known.ok_or(mistake("there is no command", command, "`help` lists them"))?.1;
        match command {
            "shot" => return self.words.finally(Words::word).map(Reply::Shot),
            "save" => return self.words.finally(Words::word).map(Reply::Save),
            "load" => return self.words.finally(Words::word).map(Reply::Load),
            "play" => self.play()?,
            "music" => self.music()?,
            "help" => USAGES
                .iter()
                .try_for_each(|it| writeln!(self.out, "{}", &it.1["write: ".len()..]))?,
            "tick" => {
                for _ in 0..self.words.finally(Words::count)? {
                    self.world.step_entities(aspects)?;
                    self.world.state.fade.advance();
                    self.world.end_tick(false);
                    (self.after_tick)(self.world);
                }
            }
            _ => {
                let path = if command == "ls" && !self.words.has_more() {
                    "/"
                } else {
                    self.words.word()?
                };
                let missing =
                    mistake("there is nothing at", path, "`ls` lists what is in a folder");
                let node = names::resolve(self.world, path).ok_or(missing)?;
                self.run_on(command, node, path)?;
            }
        }
        Ok(Reply::Done)
    }

    fn run_on(&mut self, command: &str, node: Node, path: &'l str) -> Outcome<'l> {
        if matches!(command, "ls" | "rm" | "open" | "close") {
            self.words.finally(|_| Ok(()))?;
        }
        let refuse = |cause, remedy| Err(mistake(cause, path, remedy));
        match (command, node) {
            ("ls", _) => Ok(names::list(self.world, node, self.out)?),
            ("get", _) => self.get(node),
            ("set", _) => self.set(node),
            ("new", Node::Prototype(index)) => self.clone_prototype(index),
            ("new", _) => refuse("cannot clone", "name a definition, as in /lib/NAME"),
            ("rm", Node::Actor(actor)) if self.world.remove_actor(actor) => Ok(()),
            ("rm", Node::Light(light)) if self.world.remove_light(light) => Ok(()),
            ("rm", Node::Camera(camera)) if self.world.remove_camera(camera) => Ok(()),
            ("rm", _) => {
                refuse("cannot remove", "name an object, a character, a light or a spare camera")
            }
            ("open" | "close", Node::Surface(id)) => {
                Ok(self.world.set_open(self.world.find_hole(id)?, command == "open")?)
            }
            ("open" | "close", _) => refuse("there is no hole in", "name a hole or a door"),
            ("walk", Node::Actor(actor)) => self.walk(actor),
            ("steer", Node::Actor(actor)) => {
                let goal = self.words.finally(Words::point)?;
                Ok(self.mover(actor)?.order(Task::Steer(goal))?)
            }
            ("send", Node::Actor(actor)) => {
                self.world.wake(actor)?;
                self.send(Address::Entity(actor))
            }
            ("send", Node::Side(side)) => self.send(Address::Side(side)),
            ("send", Node::Scene) => self.send(Address::All),
            ("send", _) => refuse("cannot send to", "name an entity, a side or /usr/scene"),
            _ => refuse("cannot move", "name a character"),
        }
    }

    /// An entity that has physics.
    pub(super) fn mover(&mut self, actor: ActorId) -> Outcome<'l, EntityMut<'_, 'a>> {
        match self.world.actor(actor).is_some_and(|it| it.is_character()) {
            true => Ok(self.world.wake(actor)?),
            false => Err(mistake("an object cannot move", "", "set its `dynamic` to 1 first")),
        }
    }

    fn clone_prototype(&mut self, index: usize) -> Outcome<'l> {
        let (id, position) = (self.words.word()?, self.words.finally(Words::point)?);
        if id.contains('/') || id.starts_with('#') || id.len() > names::LONGEST {
            return Err(mistake("cannot use the id", id, "use up to 64 bytes, with no / or #"));
        }
        if names::element(self.world, ElementId::named(id)).is_some() {
            return Err(mistake("there is already a", id, "choose another id"));
        }
        let definition = DefinitionId(self.world.state.pack.tables.definitions[index].name.hash);
        let mut entity = self.world.spawn_entity(definition, position)?;
        let (actor, named) = (entity.id(), entity.set_name(id));
        if named.is_err() {
            self.world.remove_actor(actor);
        }
        Ok(named?)
    }

    fn walk(&mut self, actor: ActorId) -> Outcome<'l> {
        let (x, y) = (self.words.number()?, self.words.number()?);
        let z = self.words.finally(|it| it.has_more().then(|| it.number()).transpose())?;
        let trip = Trip::to(Vec3::new(x, y, z.unwrap_or_default()));
        let trip = if z.is_none() { trip.at_any_height() } else { trip };
        let mut entity = self.mover(actor)?;
        let coarse = trip.with_spacing(COARSE_SPACING);
        Ok(match entity.walk_to(trip) {
            // A fine grid can have more cells than there can be nodes.
            Err(error @ Error::Path(PathError::OutOfNodes { .. })) => {
                entity.walk_to(coarse).map_err(|_| error)
            }
            // Those who hem it in may be told to walk next.
            Err(Error::Path(PathError::NoPath)) => entity.walk_to(trip.ignoring_characters()),
            result => result,
        }?)
    }

    fn send(&mut self, to: Address) -> Outcome<'l> {
        let word = self.words.word()?;
        let (name, value) = word.split_once('=').unwrap_or((word, "0"));
        let mut value = Words::new(value);
        value.usage = "write: MESSAGE=NUMBER";
        let value: Fx = value.number()?;
        let delay = self.words.finally(|it| if it.has_more() { it.count() } else { Ok(0) })?;
        Ok(self.world.send(to, Message::new(MessageId::named(name)).with_value(value), delay)?)
    }
}
