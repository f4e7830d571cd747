//! What `get` and `set` reach.

use super::commands::{Call, Outcome};
use super::error::{ConsoleError, mistake};
use super::names::{self, Node};
use super::words::Words;
use crate::error::Error;
use crate::gameplay::{Task, find_prototype};
use crate::math::{Angle, Fx, Rgb, Vec3};
use crate::pack::format::{Prototype, SETTINGS, feature_kind};
use crate::pack::{DefinitionId, MaterialId, SceneId, SideId, VariableId};
use crate::runtime::World;
use crate::time::TICKS_PER_SECOND;
use crate::world::{Actor, ActorId, Light};
use core::fmt;

/// A variable's name, how to read it and how to change it.
type Property<T, V> = (&'static str, fn(&T) -> V, fn(&mut T, V));

const ACTOR_SWITCHES: [Property<Actor, bool>; 4] = [
    ("solid", Actor::is_solid, Actor::set_solid),
    ("hidden", Actor::is_hidden, Actor::set_hidden),
    ("dynamic", Actor::is_character, Actor::set_character),
    ("pushable", Actor::is_pushable, Actor::set_pushable),
];

const LIGHT_NUMBERS: [Property<Light, Fx>; 5] = [
    ("size", Light::size, Light::set_size),
    ("intensity", Light::intensity, Light::set_intensity),
    ("decay", Light::decay, Light::set_decay),
    ("flicker", Light::flicker, Light::set_flicker),
    ("on", |it| Fx::ONE * i32::from(it.is_on()), |it, on| it.set_on(on != Fx::ZERO)),
];

enum Value<'a> {
    Number(Fx),
    Count(usize),
    Point(Vec3),
    Text(&'a str),
    Actor(ActorId),
}

pub(super) fn list(
    world: &World<'_>,
    node: Node,
    line: &mut dyn FnMut(&str) -> fmt::Result,
) -> fmt::Result {
    let names = match node {
        Node::TimeServer => "ticks rate paused scale",
        Node::MessageServer => "pending sent delivered dropped",
        Node::GameServer => "scene actors entities updated parts shots lost_events far hash",
        Node::ConsoleServer => "commands failures",
        Node::Actor(_) => "position velocity force side task parent visual",
        Node::Light(_) => "position colour",
        Node::Camera(_) => "position",
        Node::Surface(id) if world.find_hole(id).is_ok() => "open",
        _ => "",
    };
    names.split_ascii_whitespace().try_for_each(&mut *line)?;
    match node {
        Node::Actor(actor) => {
            let own = world.entity(actor).into_iter().flat_map(|it| it.view().own_variables());
            let standard =
                VariableId::STANDARD.iter().copied().chain(ACTOR_SWITCHES.map(|it| it.0));
            standard.chain(own).try_for_each(line)
        }
        Node::Light(_) => LIGHT_NUMBERS.iter().try_for_each(|it| line(it.0)),
        Node::Prototype(index) => starting_values(world, index).try_for_each(|it| line(it.0)),
        _ => Ok(()),
    }
}

/// The variables that a clone of a definition starts with.
fn starting_values<'a>(
    world: &World<'a>,
    definition: usize,
) -> impl Iterator<Item = (&'a str, Fx)> {
    let all = &world.state.pack.tables;
    let prototype =
        find_prototype(all, definition as u32).map_or(&Prototype::PLAIN, |it| &all.prototypes[it]);
    let own =
        prototype.features.of(all.features).iter().filter(|it| it.kind == feature_kind::VARIABLE);
    let standard = SETTINGS.iter().map(|it| it.0).zip(prototype.settings);
    standard.chain(own.map(|it| (all.text(it.name.text), it.number)))
}

fn unknown(name: &str) -> ConsoleError<'_> {
    mistake("there is no variable", name, "`ls PATH` lists them")
}

/// To a hundredth, which hides that a turn has 65,536 steps.
fn tidy(degrees: Fx) -> Fx {
    let hundredths = (degrees.wide() * 100 + 0x8000) >> 16;
    Fx::from_wide(((hundredths % 36_000) * 0x1_0000 + 50).div_euclid(100))
}

impl<'a, 'l> Call<'_, 'a, 'l> {
    pub(super) fn get(&mut self, node: Node) -> Outcome<'l> {
        let name = self.words.finally(Words::word)?;
        let value = match node {
            Node::GameServer if name == "hash" => {
                return Ok(writeln!(self.out, "{:016x}", self.world.hash())?);
            }
            Node::Actor(actor) => self.read_actor(actor, name)?,
            _ => self.read(node, name),
        };
        Ok(match value.ok_or(unknown(name))? {
            Value::Number(number) => writeln!(self.out, "{number}"),
            Value::Count(count) => writeln!(self.out, "{count}"),
            Value::Point(Vec3 { x, y, z }) => writeln!(self.out, "{x} {y} {z}"),
            Value::Text(text) => writeln!(self.out, "{text}"),
            Value::Actor(actor) => names::write_name(self.world, actor, self.out),
        }?)
    }

    fn read(&self, node: Node, name: &str) -> Option<Value<'a>> {
        let (world, all) = (&*self.world, &self.world.entities);
        let count = |count: u32| Value::Count(count as usize);
        Some(match (node, name) {
            (Node::TimeServer, "ticks") => count(world.ticks()),
            (Node::TimeServer, "rate") => count(TICKS_PER_SECOND),
            (Node::TimeServer, "paused") => count(world.clock().is_paused().into()),
            (Node::TimeServer, "scale") => Value::Number(world.clock().scale()),
            (Node::MessageServer, "pending") => Value::Count(all.messages.pending()),
            (Node::MessageServer, "sent") => count(all.messages.sent),
            (Node::MessageServer, "delivered") => count(all.messages.delivered),
            (Node::MessageServer, "dropped") => count(all.messages.dropped),
            (Node::GameServer, "scene") => {
                Value::Text(world.state.pack.tables.text(world.state.active?.record.name.text))
            }
            (Node::GameServer, "actors") => Value::Count(world.state.actors.iter().count()),
            (Node::GameServer, "entities") => Value::Count(world.entities().count()),
            (Node::GameServer, "updated") => count(all.updated),
            (Node::GameServer, "parts") => Value::Count(all.parts_used()),
            (Node::GameServer, "shots") => Value::Count(all.shots_flying()),
            (Node::GameServer, "lost_events") => count(all.lost_events),
            (Node::GameServer, "far") => Value::Number(all.far),
            (Node::ConsoleServer, "commands") => count(self.console.commands),
            (Node::ConsoleServer, "failures") => count(self.console.failures),
            (Node::Side(_) | Node::Visual(_), "count") => {
                Value::Count(names::members(world, node).count())
            }
            (Node::Prototype(index), _) => {
                Value::Number(starting_values(world, index).find(|it| it.0 == name)?.1)
            }
            (Node::Camera(camera), "position") => Value::Point(world.camera_position(camera)?),
            (Node::Surface(id), "open") => count(world.is_open(world.find_hole(id).ok()?).into()),
            (Node::Light(light), "position") => Value::Point(world.light(light)?.position()),
            (Node::Light(light), "colour" | "color") => {
                let [_, r, g, b] =
                    world.light(light)?.colour().to_hex().to_be_bytes().map(i32::from);
                Value::Point(Vec3::from_ints(r, g, b))
            }
            (Node::Light(light), _) => {
                Value::Number(LIGHT_NUMBERS.iter().find(|it| it.0 == name)?.1(world.light(light)?))
            }
            _ => return None,
        })
    }

    /// What an actor has by itself is read without making an entity of it.
    fn read_actor(&mut self, id: ActorId, name: &str) -> Result<Option<Value<'a>>, Error> {
        let (actor, all) =
            (self.world.state.actors.raw(id.0.index()), self.world.state.pack.tables);
        if let Some((_, read, _)) = ACTOR_SWITCHES.iter().find(|it| it.0 == name) {
            return Ok(Some(Value::Count(read(actor).into())));
        }
        Ok(Some(match name {
            "position" => Value::Point(actor.position),
            "heading" => Value::Number(tidy(actor.body.heading.degrees())),
            "scale" => Value::Number(self.world.state.drawn_scale(actor)),
            "visual" => Value::Text(actor.record(&all).map_or("", |it| all.text(it.name.text))),
            "velocity" => Value::Point(actor.velocity()),
            "force" => Value::Point(self.world.wake(id)?.force()),
            "parent" => self.world.wake(id)?.parent().map_or(Value::Text("none"), Value::Actor),
            "side" => Value::Text(self.world.wake(id)?.side().map_or("none", |side| {
                let named = names::sides(self.world).find(|it| it.hash == side.0);
                named.map_or("unnamed", |it| all.text(it.text))
            })),
            "task" => Value::Text(match self.world.wake(id)?.task() {
                None => "none",
                Some(Task::GoTo(_)) => "goto",
                Some(Task::Walk(_)) => "walk",
                Some(Task::Steer(_)) => "steer",
                Some(Task::Patrol(_)) => "patrol",
                Some(Task::Follow(..)) => "follow",
                Some(Task::Attack(_)) => "attack",
                Some(Task::Wait(_)) => "wait",
            }),
            _ => {
                let number = self.world.wake(id)?.get(VariableId::named(name));
                return Ok(
                    number.map(|it| Value::Number(if name == "pitch" { tidy(it) } else { it }))
                );
            }
        }))
    }

    pub(super) fn set(&mut self, node: Node) -> Outcome<'l> {
        let name = self.words.word()?;
        let (world, words) = (&mut *self.world, &mut self.words);
        let gone = Error::Unknown("light or camera");
        match (node, name) {
            (Node::Actor(actor), _) => return self.set_actor(actor, name),
            (Node::TimeServer, "paused") => {
                world.clock_mut().set_paused(words.finally(Words::number)? != Fx::ZERO)
            }
            (Node::TimeServer, "scale") => {
                world.clock_mut().set_scale(words.finally(Words::number)?)
            }
            (Node::GameServer, "far") => world.set_far_distance(words.finally(Words::number)?),
            (Node::GameServer, "scene") => {
                world.show(SceneId::named(words.finally(Words::word)?))?
            }
            (Node::Camera(camera), "position") => {
                world.camera_mut(camera).ok_or(gone)?.look_at(words.finally(Words::point)?)
            }
            (Node::Surface(id), "open") => {
                world.set_open(world.find_hole(id)?, words.finally(Words::number)? != Fx::ZERO)?
            }
            (Node::Surface(id), "material") => {
                world.set_material(id, MaterialId::named(words.finally(Words::word)?))?
            }
            (Node::Light(light), "position") => {
                world.light_mut(light).ok_or(gone)?.set_position(words.finally(Words::point)?)
            }
            (Node::Light(light), "colour" | "color") => {
                words.flat = false;
                let colour = <[Fx; 3]>::from(words.finally(Words::point)?);
                let [r, g, b] = colour.map(|it| it.round().clamp(0, 255) as u8);
                world.light_mut(light).ok_or(gone)?.set_colour(Rgb::new(r, g, b));
            }
            (Node::Light(light), _) => {
                let (_, _, write) =
                    LIGHT_NUMBERS.iter().find(|it| it.0 == name).ok_or(unknown(name))?;
                write(world.light_mut(light).ok_or(gone)?, words.finally(Words::number)?);
            }
            _ => return Err(self.read(node, name).map_or(unknown(name), |_| read_only(name))),
        }
        Ok(())
    }

    fn set_actor(&mut self, id: ActorId, name: &'l str) -> Outcome<'l> {
        let (world, words) = (&mut *self.world, &mut self.words);
        let actor = world.actor_mut(id).ok_or(Error::Unknown("actor"))?;
        if let Some((_, _, write)) = ACTOR_SWITCHES.iter().find(|it| it.0 == name) {
            write(actor, words.finally(Words::number)? != Fx::ZERO);
            return Ok(());
        }
        match name {
            "position" => {
                let position = words.finally(Words::point)?;
                actor.position = position;
                world.entity_mut(id).into_iter().for_each(|mut it| it.set_position(position));
            }
            "heading" => actor.body.heading = Angle::from_fx_degrees(words.finally(Words::number)?),
            "scale" => actor.set_scale(words.finally(Words::number)?),
            "velocity" | "force" => {
                let value = words.finally(Words::point)?;
                match name {
                    "force" => self.mover(id)?.set_force(value)?,
                    _ => self.mover(id)?.set_velocity(value),
                }
            }
            "visual" => {
                world.wake(id)?.set_visual(DefinitionId::named(words.finally(Words::word)?))?
            }
            "side" => {
                let side = Some(words.finally(Words::word)?).filter(|&it| it != "none");
                world.wake(id)?.set_side(side.map(SideId::named))?;
            }
            "task" | "parent" => return Err(read_only(name)),
            _ => {
                let (mut entity, variable) = (world.wake(id)?, VariableId::named(name));
                entity.get(variable).ok_or(unknown(name))?;
                entity.set(variable, words.finally(Words::number)?)?;
            }
        }
        Ok(())
    }
}

fn read_only(name: &str) -> ConsoleError<'_> {
    mistake("cannot change", name, "it can only be read, with `get`")
}
