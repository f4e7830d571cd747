//! An entity's named numbers, and which aspects it has.

use super::part_pool::Part;
use super::parts::{AspectOverride, Force, Pitch, Variable};
use super::store::EntityFlags;
use super::{EntityEditor, EntityView};
use crate::error::Error;
use crate::math::{Angle, Fx, Vec3};
use crate::pack::format::{SETTINGS, Setting, feature_kind};
use crate::pack::{AspectId, VariableId};
use crate::sim::Physics;
use crate::world::BodyFlags;
use bytemuck::{Pod, Zeroable};

/// The default of `safe_ticks`, which a prototype holds as it does a game's own variables.
const SAFE_TICKS: Fx = Fx::from_int(60);

const SETTING_IDS: [VariableId; SETTINGS.len()] = {
    let (mut ids, mut index) = ([VariableId(0); SETTINGS.len()], 0);
    while index < ids.len() {
        ids[index] = VariableId::named(SETTINGS[index].0);
        index += 1;
    }
    ids
};

macro_rules! standard {
    ($($constant:ident $name:literal $doc:literal;)*) => {
        impl VariableId {
            $(#[doc = concat!("`", $name, "`: ", $doc, ".")]
            pub const $constant: Self = Self::named($name);)*

            pub(crate) const STANDARD: &'static [&'static str] = &[$($name),*];
        }
    };
}

standard! {
    HEADING "heading" "the way it faces, in degrees";
    PITCH "pitch" "how far a flyer's nose is raised, in degrees";
    ANGULAR_VELOCITY "angular_velocity" "how fast it turns, in degrees a second";
    TORQUE "torque" "its mass times its gain in degrees a second squared";
    SCALE "scale" "the size of its sprite and body; 1 is as drawn";
    HP "hp" "hit points. At 0 it is destroyed";
    MAX_SPEED "max_speed" "how fast its tasks move it, in units a second";
    ACCELERATION "acceleration" "when steering, in units a second squared";
    TURN_RATE "turn_rate" "when steering, in degrees a second";
    TURN_ACCELERATION "turn_acceleration" "in degrees a second squared; 0 is at once";
    ARRIVAL_RANGE "arrival_range" "how near steering must come, in units";
    VEHICLE "vehicle" "unless 0, its tasks steer rather than walk";
    MASS "mass" "what force and torque are divided by";
    GRAVITY "gravity" "in units a second squared. With 0, steering flies";
    FRICTION "friction" "braking on the ground, in units a second squared";
    STEP "step" "the tallest step that it takes; if negative, a third of its height";
    IMPORTANCE "importance" "below 1 it is updated less often, and from 2 on every tick";
    DAMAGE "damage" "what each of its shots does";
    SHOT_SPEED "shot_speed" "in units a second";
    COOLDOWN "cooldown" "ticks between shots";
    RANGE "range" "how near it comes to attack, in units";
    SAFE_TICKS "safe_ticks" "how long it is safe from touches after one has hurt it";
}

impl AspectId {
    /// The aspect that every entity has.
    pub const EVERY: Self = Self(0);
}

/// The values that an entity has now for the variables that every prototype has.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub(super) struct Settings([Fx; SETTINGS.len()]);

impl core::ops::Index<Setting> for Settings {
    type Output = Fx;
    fn index(&self, setting: Setting) -> &Fx {
        &self.0[setting as usize]
    }
}

impl Settings {
    pub(super) fn physics(&self) -> Physics {
        let physics = Physics::WALKER
            .with_gravity(self[Setting::Gravity])
            .with_friction(self[Setting::Friction]);
        if self[Setting::Step] < Fx::ZERO {
            physics
        } else {
            physics.with_step(self[Setting::Step])
        }
    }
}

impl<'a> EntityView<'_, 'a> {
    pub(crate) fn get(self, variable: VariableId) -> Option<Fx> {
        let record = self.record();
        Some(match variable {
            VariableId::HP => record.hp,
            VariableId::SCALE => self.actor().scale,
            VariableId::HEADING => self.actor().body.heading.degrees(),
            VariableId::PITCH => Fx::from_bits(Angle::ZERO.turn_to(self.pitch()) * 360),
            VariableId::ANGULAR_VELOCITY => record.spin,
            VariableId::TORQUE => self.overridden(variable).unwrap_or_default(),
            _ => match SETTING_IDS.iter().position(|&it| it == variable) {
                Some(index) => {
                    self.overridden(variable).unwrap_or(self.prototype().settings[index])
                }
                None => self
                    .overridden(variable)
                    .or_else(|| {
                        let mut own = self.features(feature_kind::VARIABLE);
                        own.find(|it| it.name.hash == variable.0).map(|it| it.number)
                    })
                    .or((variable == VariableId::SAFE_TICKS).then_some(SAFE_TICKS))?,
            },
        })
    }

    pub(crate) fn hp(self) -> Fx {
        self.record().hp
    }

    pub(crate) fn force(self) -> Vec3 {
        self.part().map_or(Vec3::ZERO, |Force(force)| force)
    }

    /// The names of the variables that its XML adds.
    pub(crate) fn own_variables(self) -> impl Iterator<Item = &'a str> + use<'a> {
        let text = self.world.pack.tables.text;
        self.features(feature_kind::VARIABLE).filter_map(move |it| it.name.text.of_text(text))
    }

    fn overridden(self, variable: VariableId) -> Option<Fx> {
        self.parts().find(|&Variable(name, _)| name == variable.0).map(|it| it.1)
    }

    pub(super) fn pitch(self) -> Angle {
        self.part().map_or(Angle::ZERO, |Pitch(pitch)| pitch)
    }

    pub(super) fn setting(self, setting: Setting) -> Fx {
        let own = self
            .is(EntityFlags::OVERRIDDEN)
            .then(|| self.overridden(SETTING_IDS[setting as usize]));
        own.flatten().unwrap_or(self.prototype().settings[setting as usize])
    }

    pub(super) fn settings(self) -> Settings {
        let mut settings = self.prototype().settings;
        if self.is(EntityFlags::OVERRIDDEN) {
            for Variable(name, value) in self.parts() {
                if let Some(index) = SETTING_IDS.iter().position(|it| it.0 == name) {
                    settings[index] = value;
                }
            }
        }
        Settings(settings)
    }

    pub(crate) fn has_aspect(self, aspect: AspectId) -> bool {
        let own = || self.parts().find(|&AspectOverride(name, _)| name == aspect.0);
        aspect == AspectId::EVERY || own().map_or_else(|| self.inherits(aspect), |it| it.1 != 0)
    }

    fn inherits(self, aspect: AspectId) -> bool {
        self.features(feature_kind::ASPECT).any(|it| it.name.hash == aspect.0)
    }
}

impl EntityEditor<'_, '_> {
    pub(crate) fn set(&mut self, variable: VariableId, value: Fx) -> Result<(), Error> {
        match variable {
            VariableId::HP => self.set_hp(value),
            VariableId::SCALE => self.actor_mut().set_scale(value),
            VariableId::HEADING => self.body_mut().heading = Angle::from_fx_degrees(value),
            VariableId::PITCH => self.set_pitch(Angle::from_fx_degrees(value))?,
            VariableId::ANGULAR_VELOCITY => self.record_mut().spin = value,
            _ => {
                self.set_keyed_part(Variable(variable.0, value))?;
                if variable == VariableId::TORQUE {
                    self.record_mut().flags.insert(EntityFlags::FORCED);
                } else if SETTING_IDS.contains(&variable) {
                    self.record_mut().flags.insert(EntityFlags::OVERRIDDEN);
                }
            }
        }
        self.apply_switch();
        Ok(())
    }

    pub(crate) fn set_position(&mut self, position: Vec3) {
        self.actor_mut().position = position;
        self.forget_path();
    }

    pub(crate) fn set_velocity(&mut self, velocity: Vec3) {
        let body = self.body_mut();
        body.velocity = velocity;
        body.flags.remove(BodyFlags::TRANSIENT_VELOCITY | BodyFlags::JUMPING);
    }

    pub(crate) fn set_force(&mut self, force: Vec3) -> Result<(), Error> {
        if force == Vec3::ZERO {
            self.remove_parts(Part::is::<Force>);
        } else {
            self.set_part(Force(force))?;
            self.record_mut().flags.insert(EntityFlags::FORCED);
        }
        Ok(())
    }

    pub(super) fn set_pitch(&mut self, pitch: Angle) -> Result<(), Error> {
        if pitch == self.view().pitch() { Ok(()) } else { self.set_part(Pitch(pitch)) }
    }

    pub(super) fn set_hp(&mut self, hp: Fx) {
        self.record_mut().hp = hp.not_negative();
        if hp <= Fx::ZERO {
            self.destroy();
        }
    }

    pub(super) fn start_variables(&mut self) {
        self.set_hp(self.view().setting(Setting::Hp));
        self.apply_switch();
    }

    pub(crate) fn set_aspect(&mut self, aspect: AspectId, on: bool) -> Result<(), Error> {
        if on != self.view().inherits(aspect) {
            return self.set_keyed_part(AspectOverride(aspect.0, on.into()));
        }
        self.remove_parts(|it| it.value().is_some_and(|AspectOverride(name, _)| name == aspect.0));
        Ok(())
    }
}
