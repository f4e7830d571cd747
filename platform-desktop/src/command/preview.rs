//! The actor that `view` stands under the mouse in a room, to show how it would look there.

use isolume_core::{ActorId, Angle, Canvas, DefinitionId, Fx, Point, Rgb, Text, Vec3, World};

#[derive(Default)]
pub(super) struct PreviewActor(Option<ActorId>);

impl PreviewActor {
    /// Moves the actor to the mouse. It exists only while the mouse is over a room.
    pub(super) fn follow(&mut self, world: &mut World<'_>, pointer: Option<Point>) {
        let point = pointer.filter(|_| world.is_room()).and_then(|it| world.to_world(it, Fx::ZERO));
        if let Some(last) = self.0.take() {
            world.remove_actor(last);
        }
        self.0 = point.and_then(|point| spawn_copy(world, point));
    }

    /// Says where it is, the scaling there, and what it is on.
    pub(super) fn caption(&self, world: &World<'_>, canvas: &mut Canvas<'_>) {
        let Some(point) = self.0.and_then(|it| world.actor(it)).map(|it| it.position()) else {
            return;
        };
        let scale = world.scale_at(point);
        let [size, x, y] = [scale.size(), scale.speed_x(), scale.speed_y()]
            .map(|it| f64::from(it.to_bits()) / 65_536.0);
        let floor = if world.is_walkable(point) { "" } else { " (not walkable)" };
        let name = world.hotspot_at(point).map_or("", |it| it.name());
        let caption = format!(
            "{},{}{floor} {name}\nsize {size:.2}, speed {x:.2} by {y:.2}",
            point.x.floor(),
            point.y.floor()
        );
        canvas.text(Text::new(&caption, Point::new(3, 3)).outline(Rgb::BLACK));
    }
}

/// Spawns a copy of the room's first character, or else the pack's first definition, facing the viewer.
fn spawn_copy(world: &mut World<'_>, point: Vec3) -> Option<ActorId> {
    let all = world.pack().tables();
    let first = all.definitions.first().map(|it| DefinitionId::named(all.text(it.name.text)));
    let model = world.actors().find(|(_, it)| it.is_character());
    let scale = model.map_or(Fx::ONE, |(_, it)| it.scale());
    let definition = model.and_then(|(id, _)| world.actor_definition(id)).or(first)?;
    let id = world.spawn(definition, point).ok()?;
    let actor = world.actor_mut(id)?;
    actor.set_heading(Angle::from_degrees(90));
    actor.set_scale(scale);
    Some(id)
}
