//! Pack records for what `<entity>` elements say. Inheritance is already applied.

#![allow(missing_docs, reason = "part of the hidden pack format")]

use super::format::{Name, Span, Tables, records};
use crate::math::{Fx, Vec3};

records! {
    /// These are in order of `owner`.
    Prototype {
        /// In `definitions`, or with [`PLACED`] added, in `placements`.
        owner: u32,
        side: Name,
        /// See [`SETTINGS`].
        settings: [Fx; SETTINGS.len()],
        /// The hash of the animation that it dies in, or 0.
        death: u32,
        /// The hash of the definition that its shots look like, or 0.
        projectile: u32,
        /// The hash of its weapon's type of damage, or 0.
        damage_type: u32,
        features: Span,
    }

    /// Something that a prototype may have any number of.
    Feature {
        /// One of [`feature_kind`].
        kind: u32,
        name: Name,
        number: Fx,
        point: Vec3,
    }
}

pub const PLACED: u32 = 1 << 31;

pub mod feature_kind {
    /// A variable, which starts as `number`.
    pub const VARIABLE: u32 = 0;
    /// Damage of this type, or with no name of any other, is multiplied by `number`.
    pub const ARMOUR: u32 = 1;
    pub const ASPECT: u32 = 2;
    /// A definition to attach at `point`, turned by `number` degrees.
    pub const CHILD: u32 = 3;
    /// The id of a light to carry at `point`.
    pub const LIGHT: u32 = 4;
    /// The variable that picks among the cases.
    pub const SWITCH: u32 = 5;
    /// A definition to look like.
    pub const CASE: u32 = 6;
    /// A `point` of its round.
    pub const PATROL: u32 = 7;
    /// Touching it does `number` damage of this type.
    pub const TOUCH: u32 = 8;
}

macro_rules! settings {
    ($($constant:ident $name:literal $default:literal,)*) => {
        /// The numbers that every prototype has, and their defaults.
        pub const SETTINGS: &[(&str, Fx)] = &[$(($name, Fx::from_int($default))),*];

        /// A place in [`SETTINGS`].
        #[derive(Clone, Copy)]
        pub enum Setting { $($constant),* }
    };
}

settings! {
    Hp "hp" 100,
    MaxSpeed "max_speed" 60,
    Acceleration "acceleration" 120,
    TurnRate "turn_rate" 180,
    TurnAcceleration "turn_acceleration" 0,
    ArrivalRange "arrival_range" 2,
    Vehicle "vehicle" 0,
    Mass "mass" 1,
    Gravity "gravity" 600,
    Friction "friction" 0,
    Step "step" -1,
    Importance "importance" 1,
    Damage "damage" 0,
    ShotSpeed "shot_speed" 240,
    Cooldown "cooldown" 30,
    Range "range" 128,
}

impl Tables<'_> {
    /// Whether any prototype does damage on touch.
    pub fn has_touch_damage(&self) -> bool {
        self.features.iter().any(|it| it.kind == feature_kind::TOUCH)
    }
}

impl Prototype {
    /// What an entity is if its XML says nothing.
    pub const PLAIN: Self = {
        let (mut settings, mut index) = ([Fx::ZERO; SETTINGS.len()], 0);
        while index < settings.len() {
            settings[index] = SETTINGS[index].1;
            index += 1;
        }
        let none = Span { start: 0, len: 0 };
        let side = Name { hash: 0, text: none };
        Self { owner: 0, side, settings, death: 0, projectile: 0, damage_type: 0, features: none }
    };
}
