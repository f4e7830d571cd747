//! The scene graph: children, carried lights, and visuals that are linked or switched.

use super::part_pool::{Part, PartValue};
use super::parts::{CarriedLight, Joint, Parent};
use super::store::EntityFlags;
use super::{Entities, EntityEditor, EntityView};
use crate::error::Error;
use crate::math::{Angle, Fx, Unit, Vec3};
use crate::memory::Handle;
use crate::pack::format::feature_kind;
use crate::pack::{DefinitionId, VariableId};
use crate::sim::Solver;
use crate::world::{Actor, ActorId, ActorState, Light, LightId, WorldState};

impl Joint {
    fn new(other: Handle, offset: Vec3, turn: Angle) -> Self {
        let sixteenths =
            |it: Fx| (it.to_bits() >> 12).clamp(i16::MIN.into(), i16::MAX.into()) as i16;
        Self { other, offset: <[Fx; 3]>::from(offset).map(sixteenths), turn }
    }

    fn place_on(&self, parent: &Actor) -> Vec3 {
        let [x, y, z] = self.offset.map(|it| Fx::from_bits(i32::from(it) << 12) * parent.scale);
        let forward = Unit::at(parent.body.heading);
        parent.position + forward.times(x) + forward.across().times(y) + Vec3 { z, ..Vec3::ZERO }
    }
}

/// The longest line of ancestors. It limits recursion.
const MAX_DEPTH: usize = 16;

impl EntityView<'_, '_> {
    pub(crate) fn parent(self) -> Option<ActorId> {
        self.part().map(|Parent(joint)| ActorId(joint.other))
    }

    pub(crate) fn is_attached(self) -> bool {
        self.is(EntityFlags::ATTACHED)
    }
}

impl EntityEditor<'_, '_> {
    pub(crate) fn attach(
        &mut self,
        parent: ActorId,
        offset: Vec3,
        turn: Angle,
    ) -> Result<(), Error> {
        let find = |actor| self.entities.find(self.solver.world, actor);
        let first = find(parent).ok_or(Error::Unknown("entity"))?;
        let ancestors = core::iter::successors(Some(first), |it| find(it.parent()?));
        let is_cycle = |it: EntityView<'_, '_>| it.slot == self.slot;
        if ancestors.enumerate().any(|(depth, it)| is_cycle(it) || depth >= MAX_DEPTH) {
            return Err(Error::Cycle);
        }
        let was_solid = self.view().actor().is_solid().into();
        let part = Part::of(Parent(Joint::new(parent.0, offset, turn)));
        self.put_part(part.with_extra(was_solid), false)?;
        self.record_mut().flags.insert(EntityFlags::ATTACHED);
        self.actor_mut().set_solid(false);
        self.set_velocity(Vec3::ZERO);
        self.join_graph();
        Ok(())
    }

    pub(crate) fn detach(&mut self) {
        let Some(was_solid) = self.view().first_part(Parent::KIND).map(|it| it.extra != 0) else {
            return;
        };
        self.actor_mut().set_solid(was_solid);
        self.remove_parts(Part::is::<Parent>);
        self.record_mut().flags.remove(EntityFlags::ATTACHED);
    }

    pub(crate) fn carry_light(&mut self, light: LightId, offset: Vec3) -> Result<(), Error> {
        self.solver.world.light(light).ok_or(Error::Unknown("light"))?;
        self.set_keyed_part(CarriedLight(Joint::new(light.0, offset, Angle::ZERO)))?;
        self.join_graph();
        Ok(())
    }

    pub(crate) fn drop_light(&mut self, light: LightId) {
        self.remove_parts(|it| it.value().is_some_and(|CarriedLight(it)| it.other == light.0));
    }

    /// Puts a new joint into effect at once.
    fn join_graph(&mut self) {
        self.entities.has_graph = true;
        self.entities.follow_parent(&mut self.solver, self.slot, MAX_DEPTH, false);
    }

    pub(crate) fn set_visual(&mut self, visual: DefinitionId) -> Result<(), Error> {
        let definitions = self.solver.world.pack.tables.definitions;
        let index = definitions.iter().position(|it| it.name.hash == visual.0);
        self.actor_mut().definition = index.ok_or(Error::Unknown("definition"))? as u16;
        Ok(())
    }

    /// Takes the visual of the case that its `<switch>` picks.
    pub(super) fn apply_switch(&mut self) {
        let me = self.view();
        let Some(switch) = me.features(feature_kind::SWITCH).next() else { return };
        let value = me.get(VariableId(switch.name.hash)).unwrap_or_default();
        let reached = me.features(feature_kind::CASE).filter(|it| it.number <= value);
        let case = reached.max_by_key(|it| it.number);
        if let Some(case) = case.or_else(|| me.features(feature_kind::CASE).next()) {
            // The compiler has checked the name; were it wrong, the look would stay as it is.
            let _ = self.set_visual(DefinitionId(case.name.hash));
        }
    }

    /// Makes the children that its XML lists.
    pub(super) fn spawn_children(&mut self, generations: u8) -> Result<(), Error> {
        let (id, position) = (self.id(), self.position());
        for feature in self.view().features(feature_kind::CHILD) {
            let definition = DefinitionId(feature.name.hash);
            let slot =
                self.entities.spawn_nested(&mut self.solver, definition, position, generations)?;
            let mut child = self.entities.edit(self.solver.reborrow(), slot);
            if let Err(error) =
                child.attach(id, feature.point, Angle::from_fx_degrees(feature.number))
            {
                let child = child.id();
                self.solver.remove_actor(child);
                return Err(error);
            }
        }
        Ok(())
    }

    /// Carries the lights that its XML lists.
    pub(super) fn take_up_lights(&mut self) -> Result<(), Error> {
        let scene = self.view().actor().scene;
        for feature in self.view().features(feature_kind::LIGHT) {
            let is_named = |it: &Light| it.id == feature.name.hash && it.scene == scene;
            let light = self.solver.world.lights.iter().find(|(_, it)| is_named(it));
            match light.map(|it| LightId(it.0)) {
                Some(light) => self.carry_light(light, feature.point)?,
                // It may have left the light in another scene while it slept.
                None if self.view().actor().state.contains(ActorState::ASLEEP) => {}
                None => return Err(Error::Unknown("light")),
            }
        }
        Ok(())
    }
}

impl<'a> Entities<'a> {
    /// Puts children and carried lights where their parents are, removes the children of parents
    /// that are gone, and frees what removed entities held.
    pub(crate) fn update_graph(&mut self, solver: &mut Solver<'_, 'a>) {
        for slot in 0..if self.has_graph { self.peak } else { 0 } {
            if self.records[slot].parts != 0 && self.at(solver.world, slot).is_some() {
                self.follow_parent(solver, slot, MAX_DEPTH, true);
            }
        }
        self.free_removed(solver.world);
    }

    /// Puts an actor in a scene, with all that is attached to it and the lights that they carry.
    pub(crate) fn move_family(&self, world: &mut WorldState<'a>, root: ActorId, scene: u8) {
        for slot in 0..self.peak {
            let Some(me) = self.at(world, slot) else { continue };
            let line = core::iter::successors(Some(me.id()), |&it| self.find(world, it)?.parent());
            if line.take(MAX_DEPTH + 1).any(|it| it == root) {
                let record = self.records[slot];
                world.actors.raw_mut(record.actor.index()).scene = scene;
                for CarriedLight(joint) in self.parts.values(record.parts) {
                    world.lights.get_mut(joint.other).into_iter().for_each(|it| it.scene = scene);
                }
            }
        }
        world.actors.get_mut(root.0).into_iter().for_each(|it| it.scene = scene);
    }

    /// An orphan is removed only if `may_remove`, as an entity that is borrowed must stay alive.
    fn follow_parent(
        &self,
        solver: &mut Solver<'_, 'a>,
        slot: usize,
        depth: usize,
        may_remove: bool,
    ) {
        let me = self.view(solver.world, slot);
        let (id, parts) = (me.id(), me.record().parts);
        if let Some(Parent(joint)) = me.part() {
            let parent = ActorId(joint.other);
            let above = self.slot_of(solver.world, parent);
            if let Some((above, depth)) = above.zip(depth.checked_sub(1)) {
                self.follow_parent(solver, above, depth, may_remove);
            }
            // A parent that has been put to sleep keeps its children. One whose waking failed does not.
            let is_parent = |it: &&Actor| above.is_some() || it.state.contains(ActorState::ASLEEP);
            let Some(&parent) = solver.world.actor(parent).filter(is_parent) else {
                if may_remove {
                    solver.remove_actor(id);
                }
                return;
            };
            if let Some(actor) = solver.actor_mut(id) {
                (actor.position, actor.scene) = (joint.place_on(&parent), parent.scene);
                actor.body.heading = parent.body.heading + joint.turn;
            }
        }
        let actor = solver.world.actors.raw(id.0.index());
        for CarriedLight(joint) in self.parts.values(parts) {
            if let Some(light) = solver.world.lights.get_mut(joint.other) {
                light.set_position(joint.place_on(actor));
                light.scene = actor.scene;
            }
        }
    }
}
