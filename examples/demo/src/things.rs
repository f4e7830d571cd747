//! Using things and asking for hints, by running the nodes that `<on>` elements name.

use isolume_core::Line;
use isolume_core::prelude::*;

use crate::content::sounds;
use crate::guard;
use crate::hero::MOST_HEARTS;
use crate::hud::{self, Words};

/// How near the hero must be to use a thing, unless that has a `reach` of its own.
const REACH: Fx = Fx::from_int(21);
/// What a script's `near` means.
const NEAR: Fx = Fx::from_int(40);

/// The game as its scripts see it.
pub(crate) struct Host {
    pub(crate) hero: ActorId,
    pub(crate) ticks_here: u32,
}

impl ScriptHost for Host {
    fn command(&mut self, world: &mut World<'_>, it: Command<'_>) -> Result<CommandStatus, Error> {
        match it.name() {
            "heal" => world.wake(self.hero)?.set(VariableId::HP, Fx::from_int(MOST_HEARTS))?,
            _ => return Err(Error::Unknown("command")),
        }
        Ok(CommandStatus::Done)
    }

    fn function<'a>(
        &mut self,
        world: &World<'a>,
        name: &str,
        arguments: &[Value<'a>],
    ) -> Result<Value<'a>, Error> {
        match (name, arguments) {
            ("near", &[Value::Text(id)]) => {
                let thing = world.find_actor(ElementId::named(id)).ok();
                Ok(Value::Bool(
                    thing.and_then(|it| self.distance(world, it)).is_some_and(|it| it < NEAR),
                ))
            }
            ("seconds", []) => {
                Ok(Value::Number(Fx::ratio(self.ticks_here as i32, TICKS_PER_SECOND as i32)))
            }
            _ => Err(Error::Unknown("function")),
        }
    }
}

impl Host {
    /// Runs the shown scene's node for arriving in it.
    pub(crate) fn arrive(&mut self, world: &mut World<'_>) -> Result<(), Error> {
        self.start(world, node_for(world.scene_data(), "event"))
    }

    /// The shown scene's hint: the first line of its node for that.
    pub(crate) fn hint(&mut self, world: &mut World<'_>) -> Result<Words, Error> {
        self.start(world, node_for(world.scene_data(), "verb"))?;
        Ok(take_words(world, world.dialogue_line()))
    }

    /// What using the nearest thing is called, or nothing.
    pub(crate) fn verb(&mut self, world: &mut World<'_>) -> Result<Words, Error> {
        let verb = self.offer(world)?.map(|(_, verb)| verb);
        Ok(take_words(world, verb))
    }

    /// Uses the nearest thing, which may start a conversation.
    pub(crate) fn use_nearest(&mut self, world: &mut World<'_>) -> Result<(), Error> {
        let Some((index, _)) = self.offer(world)? else { return Ok(()) };
        world.play_sound(sounds::USE);
        world.choose_option(index)
    }

    /// Starts the nearest thing's node, and gives its first available option. Nothing can be used
    /// while the alarm is up.
    fn offer<'a>(&mut self, world: &mut World<'a>) -> Result<Option<(usize, Line<'a>)>, Error> {
        let in_reach = world.actors().filter(|it| !it.1.is_hidden()).filter_map(|(thing, _)| {
            let data = world.actor_data(thing);
            let (node, distance) = (node_for(data, "verb")?, self.distance(world, thing)?);
            (distance < data?.number("reach").unwrap_or(REACH)).then_some((distance, node))
        });
        let nearest = in_reach.min_by_key(|it| it.0).filter(|_| !guard::is_alarm_up(world));
        self.start(world, nearest.map(|(_, node)| node))?;
        Ok(world.dialogue_options().enumerate().find(|(_, it)| it.is_available()))
    }

    /// Runs a node as far as its first line or options.
    fn start(&mut self, world: &mut World<'_>, node: Option<NodeId>) -> Result<(), Error> {
        node.map_or(Ok(()), |it| world.start_dialogue(it))?;
        world.tick_dialogue(self)
    }

    fn distance(&self, world: &World<'_>, thing: ActorId) -> Option<Fx> {
        Some(world.actor(thing)?.position().distance(world.actor(self.hero)?.position()))
    }
}

/// The node of an element's first `<on>` that has this attribute.
fn node_for(element: Option<Data<'_>>, attribute: &str) -> Option<NodeId> {
    let mut handlers = element?.children().filter(|it| it.name() == "on");
    handlers.find(|it| it.get(attribute).is_some())?.get("node").map(NodeId::named)
}

/// Keeps the words of a line, and ends the dialogue that was started only to read them.
fn take_words(world: &mut World<'_>, line: Option<Line<'_>>) -> Words {
    world.stop_dialogue();
    line.map(|it| hud::format(format_args!("{it}"))).unwrap_or_default()
}
