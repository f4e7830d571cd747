//! What can be pointed at, and the `<on>` elements that say what it does.

use crate::gameplay::Item;
use crate::math::{Angle, Fx, Point, Vec3};
use crate::pack::{Data, ItemId, NodeId};
use crate::runtime::World;
use crate::world::{ActorId, Area, AreaKind};

/// The verb of the second button, and the verb or item that stands for all the others.
pub(super) const LOOK: &str = "Look";
const ANY: &str = "any";
/// The entry among an item's verbs that picks it up, to use on something else.
pub(super) const HOLD: &str = "Use on…";
/// The space left between the hero and an actor that it walks up to.
const PERSONAL_SPACE: Fx = Fx::from_int(8);

/// Something in the scene. It names no part of the pack, so a game can keep it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Target {
    /// A hotspot or an exit, by its place in [`World::areas`].
    Area(usize),
    Actor(ActorId),
    Item(ItemId),
}

/// What the player does to a [`Target`], or what happens.
#[derive(Clone, Copy)]
pub(super) enum Action<'t> {
    Verb(&'t str),
    Item(ItemId),
    Event(&'static str),
}

/// Where the hero goes to act on a target.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Approach {
    pub(super) goal: Vec3,
    pub(super) range: Fx,
}

impl Action<'_> {
    /// The node that some elements' `<on>` children name for it. One for `any` comes last.
    pub(super) fn node_in<'a>(
        self,
        owners: impl Iterator<Item = Data<'a>> + Clone,
    ) -> Option<NodeId> {
        let key = match self {
            Self::Verb(_) => "verb",
            Self::Item(_) => "item",
            Self::Event(_) => "event",
        };
        let is_own = |value: &str| match self {
            Self::Verb(name) | Self::Event(name) => value.eq_ignore_ascii_case(name),
            Self::Item(item) => ItemId::named(value) == item,
        };
        let find = |matches: &dyn Fn(&str) -> bool| {
            handlers(owners.clone()).find(|it| it.get(key).is_some_and(matches))
        };
        find(&is_own).or_else(|| find(&|it| it == ANY))?.get("node").map(NodeId::named)
    }
}

fn handlers<'a>(owners: impl Iterator<Item = Data<'a>>) -> impl Iterator<Item = Data<'a>> {
    owners.flat_map(|it| it.children()).filter(|it| it.name().eq_ignore_ascii_case("on"))
}

impl Target {
    /// The nearest actor on a pixel that has a name or a handler, or else the hotspot or exit there.
    pub(super) fn at(world: &World<'_>, pixel: Point, hero: Option<ActorId>) -> Option<Self> {
        world.viewport().contains(pixel).then_some(())?;
        let is_wanted = |actor| {
            let target = Self::Actor(actor);
            Some(actor) != hero
                && (!target.name(world).is_empty() || handlers(target.data(world)).next().is_some())
        };
        let area = || {
            let point = world.to_world(pixel, Fx::ZERO)?;
            let is_usable = |it: &Area<'_>| {
                matches!(it.kind(), AreaKind::Hotspot | AreaKind::Exit) && it.is_enabled()
            };
            let under =
                world.areas().enumerate().filter(|(_, it)| is_usable(it) && it.contains(point));
            under.last().map(|it| Self::Area(it.0))
        };
        world.state.actor_at_of(pixel, is_wanted).map(Self::Actor).or_else(area)
    }

    pub(super) fn area<'a>(self, world: &World<'a>) -> Option<Area<'a>> {
        if let Self::Area(index) = self { world.areas().nth(index) } else { None }
    }

    pub(super) fn exit<'a>(self, world: &World<'a>) -> Option<Area<'a>> {
        self.area(world).filter(|it| it.kind() == AreaKind::Exit && it.is_enabled())
    }

    /// To show, translated.
    pub(super) fn name<'a>(self, world: &World<'a>) -> &'a str {
        match self {
            Self::Area(_) => world.translate(self.area(world).map_or("", |it| it.name())),
            Self::Actor(actor) => {
                world.translate(world.actor_attribute(actor, "name").unwrap_or(""))
            }
            Self::Item(item) => world.item(item).as_ref().map_or("", Item::name),
        }
    }

    /// Its element, and for an actor its definition's as well.
    pub(super) fn data<'a>(
        self,
        world: &World<'a>,
    ) -> impl Iterator<Item = Data<'a>> + Clone + use<'a> {
        let both = match self {
            Self::Area(_) => [self.area(world).map(|it| it.data()), None],
            Self::Actor(actor) => world.all_actor_data(actor),
            Self::Item(item) => [world.item(item).map(|it| it.data()), None],
        };
        both.into_iter().flatten()
    }

    /// The verbs that it has a handler for, each once.
    pub(super) fn verbs<'a>(self, world: &World<'a>) -> heapless::Vec<&'a str, 12> {
        let mut verbs = heapless::Vec::<&str, 12>::new();
        for verb in handlers(self.data(world)).filter_map(|it| it.get("verb")) {
            if verb != ANY && !verbs.iter().any(|it| it.eq_ignore_ascii_case(verb)) {
                verbs.push(verb).ok();
            }
        }
        verbs
    }

    /// Its verbs as a menu has them.
    pub(super) fn menu<'a>(self, world: &World<'a>) -> heapless::Vec<&'a str, 13> {
        matches!(self, Self::Item(_)).then_some(HOLD).into_iter().chain(self.verbs(world)).collect()
    }

    /// Its own node for an action, or else the scene's. Two items combine either way round.
    pub(super) fn node(self, world: &World<'_>, action: Action<'_>) -> Option<NodeId> {
        let reversed = || match (self, action) {
            (Self::Item(own), Action::Item(held)) => {
                Action::Item(own).node_in(Self::Item(held).data(world))
            }
            _ => None,
        };
        action
            .node_in(self.data(world))
            .or_else(reversed)
            .or_else(|| action.node_in(world.scene_data().into_iter()))
    }

    /// `None` for an item, which is at hand.
    pub(super) fn approach(self, world: &World<'_>, hero: ActorId) -> Option<Approach> {
        let at = |goal| Approach { goal, range: Fx::ZERO };
        let Self::Actor(actor) = self else { return self.area(world).map(|it| at(it.stand())) };
        let (own, other) = (world.actor(hero)?, world.actor(actor)?);
        let place = other.position();
        if let Some((x, y)) =
            world.actor_attribute(actor, "stand").and_then(|it| it.split_once(','))
        {
            return Some(at(Vec3 {
                x: x.trim().parse().ok()?,
                y: y.trim().parse().ok()?,
                ..place
            }));
        }
        let radii = world.body_shape(own).0.x + world.body_shape(other).0.x;
        let range = (radii + PERSONAL_SPACE) * world.scale_at(place).size();
        // In a room, two who stand side by side do not hide each other.
        let beside = place.level()
            + Vec3 { x: if own.position().x < place.x { -range } else { range }, ..Vec3::ZERO };
        Some(if world.is_walkable(beside) { at(beside) } else { Approach { goal: place, range } })
    }

    /// The way to face it from a place.
    pub(super) fn heading_from(self, world: &World<'_>, place: Vec3) -> Option<Angle> {
        let middle = match (self, self.area(world)) {
            (Self::Actor(actor), _) => world.actor(actor)?.position(),
            (_, Some(area)) if area.kind() == AreaKind::Hotspot && area.facing().is_some() => {
                return area.facing();
            }
            (_, area) => {
                let corners = area?.corners().map(|it| crate::math::Bounds { min: it, max: it });
                corners.reduce(|all, it| all.union(&it))?.centre()
            }
        };
        Some((middle - place).level()).filter(|&it| it != Vec3::ZERO).map(Vec3::heading)
    }
}
