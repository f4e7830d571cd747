//! Sides, armour, weapons and dying.

use super::parts::{LastFired, Side};
use super::store::EntityFlags;
use super::{Entities, EntityEditor, EntityEvent, EntityView};
use crate::error::Error;
use crate::math::{Fx, Vec3, hypot, longest};
use crate::memory::Handle;
use crate::pack::format::{Setting, feature_kind};
use crate::pack::{AnimationId, DamageId, DefinitionId, SideId};
use crate::save::Fields;
use crate::sim::{BroadPhase, Bullet, Obstacle, Query, Solver};
use crate::world::{Actor, ActorId};
use bytemuck::{Pod, Zeroable};

/// A bullet from an entity's weapon.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Shot {
    bullet: Bullet,
    damage: Fx,
    kind: u32,
    /// The side that it does not harm, or 0.
    side: u32,
    /// Ticks until it is spent.
    life: u16,
    scene: u8,
    has_sprite: u8,
}

impl Shot {
    /// Saves or loads it and its handle, and says whether it can fly on.
    pub(super) fn fields(&mut self, handle: &mut Handle, fields: &mut Fields<'_>) -> bool {
        let Self { bullet, damage, kind, side, life, scene, has_sprite } = self;
        fields.tagged(1, handle);
        fields.tagged(2, bullet);
        fields.tagged(3, damage);
        fields.changed_name(4, kind, 0);
        fields.changed_name(5, side, 0);
        fields.tagged(6, life);
        fields.tagged(7, has_sprite);
        fields.scene(8, scene) && *life > 0
    }
}

/// Ten seconds. It ends shots too slow ever to hit anything.
const SHOT_LIFE: u16 = 600;

impl DamageId {
    /// Damage of no particular type.
    pub const PLAIN: Self = Self(0);
}

impl<'a> EntityView<'_, 'a> {
    pub(crate) fn side(self) -> Option<SideId> {
        let hash = self.part().map_or(self.prototype().side.hash, |Side(hash)| hash);
        (hash != 0).then_some(SideId(hash))
    }

    /// Whether another entity is on its side; `None` unless both are on one.
    pub(crate) fn shares_side_with(self, other: ActorId) -> Option<bool> {
        Some(self.side()? == self.entities.find(self.world, other)?.side()?)
    }

    pub(crate) fn nearest_foe(self, broad_phase: &BroadPhase<'a>, range: Fx) -> Option<ActorId> {
        let (world, side, me) = (self.world, self.side()?, self.actor());
        let mut nearest = None;
        let mut consider = |id: ActorId, actor: &Actor| {
            let offset = actor.position - me.position;
            if longest(offset) <= nearest.map_or(range, |(distance, _)| distance)
                && let Some(it) = self.entities.find(world, id).filter(|it| !it.is_dying())
                && it.side().is_some_and(|it| it != side)
            {
                let found = (hypot(hypot(offset.x, offset.y), offset.z), id);
                if found.0 <= range && nearest.is_none_or(|it| found < it) {
                    nearest = Some(found);
                }
            }
        };
        Query { world, broad_phase }.each_actor_within(
            me.scene,
            me.position,
            range.ceil(),
            &mut consider,
        );
        nearest.map(|it| it.1)
    }

    #[inline(always)]
    pub(crate) fn is_dying(self) -> bool {
        self.is(EntityFlags::DESTROYED)
    }

    pub(crate) fn can_fire(self) -> bool {
        let cooldown = self.setting(Setting::Cooldown).ceil().max(0) as u32;
        let is_cool = |LastFired(tick)| self.entities.now.wrapping_sub(tick) >= cooldown;
        !self.is_dying() && self.part().is_none_or(is_cool)
    }

    /// Whether its death animation, if it has one, has played to the end.
    pub(crate) fn has_finished_dying(self) -> bool {
        self.prototype().death == 0 || self.world.is_animation_over(self.id())
    }
}

impl EntityEditor<'_, '_> {
    pub(crate) fn set_side(&mut self, side: Option<SideId>) -> Result<(), Error> {
        self.set_part(Side(side.map_or(0, |it| it.0)))
    }

    pub(crate) fn hit(&mut self, strength: Fx, kind: DamageId) -> Fx {
        let me = self.view();
        let armour = |hash| me.features(feature_kind::ARMOUR).find(|it| it.name.hash == hash);
        let factor = armour(kind.0).or_else(|| armour(0)).map_or(Fx::ONE, |it| it.number);
        let damage = if me.is_dying() { Fx::ZERO } else { strength.not_negative() * factor };
        self.set_hp(me.hp() - damage);
        self.apply_switch();
        damage
    }

    pub(crate) fn fire(&mut self, at: Vec3) -> Result<bool, Error> {
        if !self.view().can_fire() {
            return Ok(false);
        }
        self.entities.shots.ensure_space(1)?;
        self.reserve_parts(self.view().part::<LastFired>().is_none().into())?;
        let me = self.view();
        let (prototype, side, scene) = (me.prototype(), me.side(), me.actor().scene);
        let (from, damage) = (me.world.centre_of(me.id()), me.setting(Setting::Damage));
        let velocity = (at - from).with_length(me.setting(Setting::ShotSpeed));
        let mut bullet = Bullet::new(scene, from, velocity).with_shooter(me.world, me.id());
        if prototype.projectile != 0 {
            let sprite = self.solver.spawn(DefinitionId(prototype.projectile), from)?;
            self.solver.actor_mut(sprite).into_iter().for_each(|it| it.scene = scene);
            bullet = bullet.with_sprite(sprite);
            bullet.step(&mut self.solver, 0, &mut |_| {});
        }
        self.entities.shots.insert(Shot {
            bullet,
            damage,
            kind: prototype.damage_type,
            side: side.map_or(0, |it| it.0),
            life: SHOT_LIFE,
            scene,
            has_sprite: (prototype.projectile != 0).into(),
        })?;
        self.set_part(LastFired(self.entities.now)).map(|()| true)
    }

    pub(crate) fn destroy(&mut self) {
        if !self.view().is_dying() {
            self.stop();
            self.record_mut().flags.insert(EntityFlags::DESTROYED);
        }
    }

    /// Starts a destroyed entity's death animation, and says whether it had yet to be started.
    pub(crate) fn begin_dying(&mut self) -> bool {
        let (is_first, death) =
            (!self.view().is(EntityFlags::DEATH_REPORTED), self.view().prototype().death);
        self.record_mut().flags.insert(EntityFlags::DEATH_REPORTED);
        if is_first && death != 0 {
            self.actor_mut().play(AnimationId(death));
        }
        is_first
    }
}

impl<'a> Entities<'a> {
    /// No shot's slot is this high.
    pub(crate) fn shot_slots(&self) -> usize {
        self.shots.peak()
    }

    pub(crate) fn shots_flying(&self) -> usize {
        self.shots.iter().count()
    }

    /// The bullets of the shots that have no projectile to show them.
    pub(crate) fn bare_bullets(&self) -> impl Iterator<Item = &Bullet> {
        self.shots.iter().filter(|(_, it)| it.has_sprite == 0).map(|(_, it)| &it.bullet)
    }

    /// Flies the shot in a slot for one tick. If it hurts an entity, this gives that and the event.
    pub(crate) fn fly_shot(
        &mut self,
        solver: &mut Solver<'_, 'a>,
        slot: usize,
    ) -> Option<(ActorId, EntityEvent)> {
        let (handle, &(mut shot)) =
            self.shots.at(slot).filter(|it| solver.world.is_shown(it.1.scene))?;
        let mut struck = None;
        shot.bullet.step(solver, 1, &mut |it| struck = it.is_solid.then_some(it.obstacle));
        shot.life -= 1;
        *self.shots.raw_mut(slot) = shot;
        if shot.life == 0 || !shot.bullet.is_flying() {
            shot.bullet.end_flight(solver);
            self.shots.remove(handle);
        }
        let (Obstacle::Actor(target), by) = (struck?, shot.bullet.shooter()?) else { return None };
        let victim = self.find(solver.world, target)?;
        if victim.is_dying() || victim.side() == Some(SideId(shot.side)) {
            return None;
        }
        let (slot, kind) = (victim.slot, DamageId(shot.kind));
        let damage = self.edit(solver.reborrow(), slot).hit(shot.damage, kind);
        Some((target, EntityEvent::Hit { by, damage, kind }))
    }

    /// Whether an actor is what a shot looks like.
    pub(crate) fn is_projectile(&self, actor: ActorId) -> bool {
        self.shots.iter().any(|(_, it)| it.bullet.sprite == actor.0)
    }

    /// Forgets the shots in a scene that is being unloaded.
    pub(crate) fn remove_shots_in(&mut self, scene: u8) {
        self.shots.retain(|shot| shot.scene != scene);
    }
}
