//! Objects and characters.

use super::body::{Body, BodyFlags, BodyShape};
use crate::math::{Angle, Fx, Vec3};
use crate::memory::Handle;
use crate::pack::AnimationId;
use crate::pack::format::{
    ActorFlags, Animation, Definition, Direction, Placement, Step, Tables, body_shape, shadow_kind,
};
use crate::save::{Fields, saved_as};
use bytemuck::{Pod, Zeroable};

/// A handle to an [`Actor`]. It goes stale when the actor is removed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ActorId(pub(crate) Handle);

/// What an object or character casts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Shadows {
    /// Nothing.
    None = shadow_kind::NONE as isize,
    /// A soft dark disc on the floor below, whatever the lights.
    Blob = shadow_kind::BLOB as isize,
    /// The shadow of its cylinder or box, from every light.
    #[default]
    Body = shadow_kind::BODY as isize,
    /// The outline of its sprite, from every light.
    Silhouette = shadow_kind::SILHOUETTE as isize,
}

impl Shadows {
    pub(crate) fn from_kind(kind: u8) -> Option<Self> {
        [Self::None, Self::Blob, Self::Body, Self::Silhouette]
            .into_iter()
            .find(|&it| it as u8 == kind)
    }
}

/// An object or a character: a sprite with a body.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Actor {
    pub(crate) position: Vec3,
    pub(crate) scale: Fx,
    pub(crate) body: Body,
    /// The hash of its id, or 0.
    pub(crate) id: u32,
    /// Its record in the pack, or `NONE` if the game made it.
    pub(crate) placement: u32,
    pub(crate) animation: u32,
    /// How far its animation has got, in ticks.
    pub(crate) clock: u32,
    pub(crate) definition: u16,
    pub(crate) flags: ActorFlags,
    pub(crate) state: ActorState,
    /// Its right of way while it follows a route; 0 if it is not following one.
    pub(crate) priority: u8,
    pub(crate) shadows: u8,
    pub(crate) scene: u8,
}

/// An actor's flags that no pack holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct ActorState(u8);

bitflags::bitflags! {
    impl ActorState: u8 {
        /// Its animation is held at a time that the game has set.
        const POSED = 1;
        /// Its animation advances with the ground that it covers, in 256ths of a tick.
        const DISTANCE_DRIVEN = 1 << 1;
        /// It has been an entity and was put to sleep.
        const ASLEEP = 1 << 2;
        /// A number, which is 0 between moves: the depth of the move that is about to carry it.
        const CARRIED = 7 << 3;
    }
}

saved_as!(ActorState, |it: ActorState| it.bits(), ActorState::from_bits_retain);
saved_as!(BodyFlags, |it: BodyFlags| it.bits(), BodyFlags::from_bits_retain);

macro_rules! flags {
    ($($what:literal: $get:ident, $set:ident = $flag:ident;)*) => {$(
        #[doc = concat!("Whether ", $what, ".")]
        pub fn $get(&self) -> bool {
            self.flags.contains(ActorFlags::$flag)
        }

        #[doc = concat!("Sets whether ", $what, ".")]
        pub fn $set(&mut self, on: bool) {
            self.flags.set(ActorFlags::$flag, on);
        }
    )*};
}

impl Actor {
    /// The largest scale.
    pub const MAX_SCALE: Fx = Fx::from_int(16);

    pub(super) fn placed(scene: u8, placement: u32, record: &Placement) -> Self {
        Self {
            position: record.position,
            scale: record.scale.clamp(Fx::ZERO, Self::MAX_SCALE),
            body: Body { heading: record.heading, ..Body::default() },
            id: record.id.hash,
            placement,
            animation: record.animation,
            clock: 0,
            definition: record.definition as u16,
            flags: record.flags,
            state: ActorState::empty(),
            priority: 0,
            shadows: record.shadows,
            scene,
        }
    }

    /// Saves the fields that differ from those of `base`, or loads them.
    pub(super) fn save_changes(&mut self, base: &Self, fields: &mut Fields<'_>) {
        let Self {
            position,
            scale,
            body,
            id,
            animation,
            clock,
            definition,
            flags,
            state,
            priority,
            shadows,
            placement: _,
            scene: _,
        } = self;
        let Body { velocity, heading, flags: body_flags, ticks_ahead } = body;
        fields.changed(1, position, base.position);
        fields.changed(2, scale, base.scale);
        fields.changed(3, velocity, base.body.velocity);
        fields.changed(4, heading, base.body.heading);
        fields.changed(5, body_flags, base.body.flags);
        fields.changed(6, ticks_ahead, base.body.ticks_ahead);
        fields.changed_name(7, id, base.id);
        fields.changed_name(8, animation, base.animation);
        fields.changed(9, clock, base.clock);
        fields.definition(10, definition, base.definition);
        fields.changed(11, flags, base.flags);
        fields.changed(12, state, base.state);
        fields.changed(13, priority, base.priority);
        fields.changed(14, shadows, base.shadows);
        self.set_scale(self.scale);
    }

    /// A copy without the changes that come of time alone.
    pub(super) fn at_rest(mut self, all: &Tables<'_>) -> Self {
        if !self.state.contains(ActorState::POSED)
            && let Some((animation, direction)) = self.direction(all)
        {
            let has_an_end = animation.looping == 0 && direction.steps.len > 1;
            self.clock = if has_an_end { self.clock.min(direction.ticks.into()) } else { 0 };
        }
        if self.body.flags == BodyFlags::FALLS {
            self.body.flags = BodyFlags::empty();
        }
        self
    }

    /// The centre of its base.
    pub fn position(&self) -> Vec3 {
        self.position
    }

    /// Puts it somewhere, whatever is in the way.
    pub fn set_position(&mut self, position: Vec3) {
        self.position = position;
    }

    /// Its velocity in units a second, however it is being moved.
    pub fn velocity(&self) -> Vec3 {
        self.body.velocity
    }

    /// Whether its last move left it standing on something. It is true before the first.
    pub fn is_grounded(&self) -> bool {
        !self.body.flags.contains(BodyFlags::AIRBORNE)
    }

    /// The way it faces.
    pub fn heading(&self) -> Angle {
        self.body.heading
    }

    /// Turns it. The sprite with the nearest angle is shown.
    pub fn set_heading(&mut self, heading: Angle) {
        self.body.heading = heading;
    }

    /// The size of its sprite and body; 1 is as drawn.
    pub fn scale(&self) -> Fx {
        self.scale
    }

    /// Scales it about its feet, by 0 to [`Actor::MAX_SCALE`].
    pub fn set_scale(&mut self, scale: Fx) {
        self.scale = scale.clamp(Fx::ZERO, Self::MAX_SCALE);
    }

    /// Plays an animation from its start, unless it is playing already. If the actor's definition
    /// has none of that name, its first is shown.
    pub fn play(&mut self, animation: AnimationId) {
        self.state.remove(ActorState::POSED);
        if self.animation != animation.0 {
            (self.animation, self.clock) = (animation.0, 0);
            self.state.remove(ActorState::DISTANCE_DRIVEN);
        }
    }

    /// Shows an animation as it is `ticks` in, and holds it there until [`Actor::play`].
    pub fn pose(&mut self, animation: AnimationId, ticks: u32) {
        (self.animation, self.clock) = (animation.0, ticks);
        self.state.remove(ActorState::DISTANCE_DRIVEN);
        self.state.insert(ActorState::POSED);
    }

    /// Plays a walk cycle `ticks` further, and no further until this is called again.
    pub(crate) fn advance_walk_cycle(&mut self, animation: AnimationId, ticks: Fx) {
        let clock = if self.is_in_walk_cycle() { self.clock } else { 0 };
        self.clock = clock.wrapping_add((ticks.to_bits() as u32 + 128) >> 8);
        self.animation = animation.0;
        self.state.insert(ActorState::DISTANCE_DRIVEN);
    }

    /// The ticks of its walk cycle that have begun, or 0 if it is not in one.
    pub(crate) fn walk_cycle_ticks(&self) -> u32 {
        if self.is_in_walk_cycle() { self.clock.div_ceil(256) } else { 0 }
    }

    pub(crate) fn is_in_walk_cycle(&self) -> bool {
        self.state.contains(ActorState::DISTANCE_DRIVEN)
    }

    /// Its own kind of shadow, or `None` if it uses the scene's.
    pub fn shadows(&self) -> Option<Shadows> {
        Shadows::from_kind(self.shadows)
    }

    /// Gives it its own kind of shadow, or with `None` the scene's.
    pub fn set_shadows(&mut self, shadows: Option<Shadows>) {
        self.shadows = shadows.map_or(shadow_kind::INHERIT, |it| it as u8);
    }

    flags! {
        "it is a character, which can move, rather than an object": is_character, set_character = DYNAMIC;
        "it is hidden, so that it is not drawn, casts nothing and blocks nothing": is_hidden, set_hidden = HIDDEN;
        "it blocks bodies and bullets": is_solid, set_solid = SOLID;
        "it is drawn in its art's own colours, whatever the light": is_unlit, set_unlit = UNLIT;
        "what stands in front of it dithers away": is_see_through, set_see_through = SEE_THROUGH;
        "it keeps its size and speed, whatever the scene's scaling": is_unscaled, set_unscaled = UNSCALED;
        "it casts a shadow": casts_shadows, set_casts_shadows = CASTS_SHADOWS;
        "point lights reach it": receives_lights, set_receives_lights = RECEIVES_LIGHTS;
        "planes shade it": receives_shadows, set_receives_shadows = RECEIVES_SHADOWS;
        "other bodies push it along. Unless the game moves it, it then falls by itself": is_pushable, set_pushable = PUSHABLE;
    }

    pub(super) fn is_animated_by_time(&self) -> bool {
        !self.state.intersects(ActorState::POSED | ActorState::DISTANCE_DRIVEN)
    }

    pub(super) fn advance_animation(&mut self) {
        if self.is_animated_by_time() {
            self.clock = self.clock.saturating_add(1);
        }
    }

    pub(crate) fn record<'a>(&self, all: &Tables<'a>) -> Option<&'a Definition> {
        all.definitions.get(usize::from(self.definition))
    }

    /// The animation playing, as seen at the nearest angle that it was drawn for.
    pub(crate) fn direction<'a>(&self, all: &Tables<'a>) -> Option<(&'a Animation, &'a Direction)> {
        let animations = self.record(all)?.animations.of(all.animations);
        let named = animations.iter().find(|it| it.name.hash == self.animation);
        let animation = named.or(animations.first())?;
        let directions = animation.directions.of(all.directions).iter();
        Some((animation, directions.min_by_key(|it| self.body.heading.turn_to(it.angle).abs())?))
    }

    /// A copy that is turned further, for a scene kind whose sprites are drawn at other angles.
    pub(crate) fn turned(&self, turn: Angle) -> Self {
        Self { body: Body { heading: self.body.heading + turn, ..self.body }, ..*self }
    }

    /// What it looks like now, and where that is among the pack's steps.
    pub(crate) fn step<'a>(&self, all: &Tables<'a>) -> Option<(u32, &'a Step)> {
        let (animation, direction) = self.direction(all)?;
        let steps = direction.steps.of(all.steps);
        let clock = if self.is_in_walk_cycle() { self.clock >> 8 } else { self.clock };
        let time = if animation.looping != 0 && steps.len() > 1 {
            clock % u32::from(direction.ticks.max(1))
        } else {
            clock
        };
        let passed = steps.iter().take_while(|step| time >= step.end).count();
        let index = passed.min(steps.len().checked_sub(1)?);
        Some((direction.steps.start + index as u32, &steps[index]))
    }

    /// The shape of its body, scaled. A box is turned as its sprite is.
    pub(crate) fn shape(&self, all: &Tables<'_>) -> BodyShape {
        let Some(record) = self.record(all) else { return BodyShape::default() };
        let size = Vec3::new(record.half_width, record.half_depth, record.height);
        let size = if self.scale == Fx::ONE { size } else { size * self.scale };
        let is_box = record.shape == body_shape::BOX;
        let turn = is_box.then(|| self.direction(all).map_or(Angle::ZERO, |(_, it)| it.angle));
        BodyShape {
            base: self.position,
            half_width: size.x,
            half_depth: size.y,
            height: size.z,
            turn,
        }
    }
}
