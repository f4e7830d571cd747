//! What the kit asks of actors, and has them do.

use crate::pack::{AnimationId, Data};
use crate::runtime::World;
use crate::world::ActorId;

impl<'a> World<'a> {
    /// The custom data of an actor's element, and then of its definition.
    pub(super) fn all_actor_data(&self, actor: ActorId) -> [Option<Data<'a>>; 2] {
        let all = &self.state.pack.tables;
        let definition = self.actor(actor).and_then(|it| it.record(all));
        [self.actor_data(actor), definition.map(|it| Data::new(all, it.node))]
    }

    pub(super) fn actor_attribute(&self, actor: ActorId, name: &str) -> Option<&'a str> {
        self.all_actor_data(actor).into_iter().find_map(|it| it?.get(name))
    }

    /// Has an actor that is at rest play `talk`, if it has that, and gives what it was playing.
    pub(in crate::runtime) fn start_talking(&mut self, id: ActorId) -> Option<AnimationId> {
        let (all, actor) = (&self.state.pack.tables, self.actor(id)?);
        let (animations, before) =
            (actor.record(all)?.animations.of(all.animations), actor.animation);
        let resting = [0, AnimationId::IDLE.0, animations.first()?.name.hash];
        let can_talk = animations.iter().any(|it| it.name.hash == AnimationId::TALK.0);
        (can_talk && resting.contains(&before) && !actor.is_in_walk_cycle()).then_some(())?;
        self.actor_mut(id)?.play(AnimationId::TALK);
        Some(AnimationId(before))
    }

    /// Has an actor that is playing `talk` play something else.
    pub(in crate::runtime) fn stop_talking(&mut self, actor: ActorId, then: AnimationId) {
        if self.actor(actor).is_some_and(|it| it.animation == AnimationId::TALK.0)
            && let Some(actor) = self.actor_mut(actor)
        {
            actor.play(then);
        }
    }
}
