//! Actors, lights and cameras, as a save tells them apart and compares them with their scene's file.

use super::{Actor, ActorId, Camera, CameraId, Light, WorldState};
use crate::math::{Fnv, Fx, Vec3};
use crate::memory::{Handle, Pool, Slots};
use crate::pack::ElementId;
use crate::pack::format::{self, NONE, Name, Placement, Tables};
use crate::save::Fields;
use bytemuck::{Pod, bytes_of};

/// A scene of the pack, loaded or not.
#[derive(Clone, Copy)]
pub(crate) struct SceneRef<'a> {
    pub(crate) index: u8,
    pub(crate) record: &'a format::Scene,
}

impl<'a> SceneRef<'a> {
    pub(crate) fn at(all: &Tables<'a>, index: u8) -> Option<Self> {
        Some(Self { index, record: all.scenes.get(usize::from(index))? })
    }

    pub(crate) fn named(all: &Tables<'a>, hash: u32) -> Option<Self> {
        Self::at(all, all.scenes.iter().position(|it| it.name.hash == hash)?.try_into().ok()?)
    }

    /// Each element of one kind that its file places.
    pub(crate) fn origins<E: Element>(self) -> impl Iterator<Item = Origin<'a>> + use<'a, E> {
        (0..E::count(self.record)).map(move |index| Origin { scene: self, index })
    }
}

/// Where an element comes from: a scene's file, and its place among those of its kind there.
#[derive(Clone, Copy)]
pub(crate) struct Origin<'a> {
    pub(crate) scene: SceneRef<'a>,
    pub(crate) index: u32,
}

impl<'a> Origin<'a> {
    /// How many earlier elements have its key.
    pub(crate) fn repeat<E: Element>(self, all: &Tables<'_>) -> usize {
        let (key, earlier) =
            (E::key(all, self), self.scene.origins::<E>().take(self.index as usize));
        earlier.filter(|&it| E::key(all, it) == key).count()
    }

    /// The element that has a key, after `repeat` others that have it.
    pub(crate) fn find<E: Element>(
        all: &Tables<'_>,
        scene: SceneRef<'a>,
        key: u32,
        repeat: usize,
    ) -> Option<Self> {
        scene.origins::<E>().filter(|&it| E::key(all, it) == key).nth(repeat)
    }

    fn of<T: Copy + Default>(self, span: format::Span, records: &[T]) -> T {
        span.of(records).get(self.index as usize).copied().unwrap_or_default()
    }
}

/// Something that a scene's file can place, and the game can make, change and remove.
pub(crate) trait Element: Pod + PartialEq {
    const POOL: Pool;

    fn pool<'w, 'a>(world: &'w WorldState<'a>) -> &'w Slots<'a, Self>;

    fn pool_mut<'w, 'a>(world: &'w mut WorldState<'a>) -> &'w mut Slots<'a, Self>;

    /// The index of the scene that it is in.
    fn scene(&self) -> u8;

    /// How many a scene's file places.
    fn count(scene: &format::Scene) -> u32;

    /// A placed one's id, which may be no name.
    fn id(all: &Tables<'_>, origin: Origin<'_>) -> Name;

    /// What finds a placed one again after its file is edited: its id, or else what and where it is.
    fn key(all: &Tables<'_>, origin: Origin<'_>) -> u32;

    /// As its file has it or, with no origin, what one that the game made is compared with.
    fn initial(all: &Tables<'_>, origin: Option<Origin<'_>>, scene: u8) -> Self;

    /// The placed element that a live one is.
    fn origin<'a>(world: &WorldState<'a>, handle: Handle) -> Option<Origin<'a>>;

    /// The live element in its own scene that a placed one is.
    fn instance(world: &WorldState<'_>, origin: Origin<'_>) -> Option<Handle>;

    /// Whether a placed one has come to its scene from elsewhere, and so must not be made again.
    fn has_arrived(world: &WorldState<'_>, origin: Origin<'_>) -> bool;

    /// Without what is not worth remembering in a scene that has been left.
    fn settled(self, _world: &WorldState<'_>, _origin: Option<Origin<'_>>) -> Self {
        self
    }

    /// Saves what differs from `base`, or loads it. It returns false if this can no longer be made.
    fn changes(&mut self, base: &Self, fields: &mut Fields<'_>) -> bool;
}

/// A key made of some bytes.
pub(crate) fn key_of(parts: &[&[u8]]) -> u32 {
    let mut hash = Fnv::default();
    parts.iter().for_each(|it| hash.add(it.iter().copied()));
    (hash.0 ^ hash.0 >> 32) as u32
}

fn placement(all: &Tables<'_>, origin: Origin<'_>) -> Placement {
    origin.of(origin.scene.record.placements, all.placements)
}

impl Element for Actor {
    const POOL: Pool = Pool::Actors;

    fn pool<'w, 'a>(world: &'w WorldState<'a>) -> &'w Slots<'a, Self> {
        &world.actors
    }

    fn pool_mut<'w, 'a>(world: &'w mut WorldState<'a>) -> &'w mut Slots<'a, Self> {
        &mut world.actors
    }

    fn scene(&self) -> u8 {
        self.scene
    }

    fn count(scene: &format::Scene) -> u32 {
        scene.placements.len
    }

    fn id(all: &Tables<'_>, origin: Origin<'_>) -> Name {
        placement(all, origin).id
    }

    fn key(all: &Tables<'_>, origin: Origin<'_>) -> u32 {
        let placements = origin.scene.record.placements.of(all.placements);
        match placements.get(origin.index as usize) {
            Some(it) if it.id.hash == 0 => {
                let name = all.definitions.get(it.definition as usize).map_or(0, |it| it.name.hash);
                format::checksum(bytes_of(&it.position)) ^ name
            }
            named => named.map_or(0, |it| it.id.hash),
        }
    }

    fn initial(all: &Tables<'_>, origin: Option<Origin<'_>>, scene: u8) -> Self {
        match origin {
            Some(it) => Self::placed(
                scene,
                it.scene.record.placements.start + it.index,
                &placement(all, it),
            ),
            None => {
                let record = Placement { definition: NONE, scale: Fx::ONE, ..Placement::default() };
                Self::placed(scene, NONE, &record)
            }
        }
    }

    fn origin<'a>(world: &WorldState<'a>, handle: Handle) -> Option<Origin<'a>> {
        let placement = world.actors.get(handle)?.placement;
        (0..u8::MAX).zip(world.pack.tables.scenes).find_map(|(scene, record)| {
            let index = placement.wrapping_sub(record.placements.start);
            let origin = Origin { scene: SceneRef { index: scene, record }, index };
            (index < record.placements.len).then_some(origin)
        })
    }

    fn instance(world: &WorldState<'_>, Origin { scene, index }: Origin<'_>) -> Option<Handle> {
        let placement = scene.record.placements.start + index;
        let mut actors = world.actors.iter();
        actors.find(|(_, it)| it.placement == placement && it.scene == scene.index).map(|it| it.0)
    }

    fn has_arrived(world: &WorldState<'_>, origin: Origin<'_>) -> bool {
        let id = ElementId(Self::id(&world.pack.tables, origin).hash);
        world.find_actor_in(origin.scene.index, id).is_some()
            || Self::instance(world, origin).is_some()
    }

    fn settled(self, world: &WorldState<'_>, _: Option<Origin<'_>>) -> Self {
        self.at_rest(&world.pack.tables)
    }

    fn changes(&mut self, base: &Self, fields: &mut Fields<'_>) -> bool {
        self.save_changes(base, fields);
        fields.content.is_some_and(|all| self.record(all).is_some())
    }
}

/// Lights and cameras keep no index of their record, so they are matched with it by key.
fn origin_by_key<'a, E: Element>(
    world: &WorldState<'a>,
    handle: Handle,
    key: fn(&E) -> u32,
) -> Option<Origin<'a>> {
    let (all, element) = (&world.pack.tables, E::pool(world).get(handle)?);
    let is_alike = |it: &E| it.scene() == element.scene() && key(it) == key(element);
    let repeat = E::pool(world).iter().filter(|it| is_alike(it.1)).position(|it| it.0 == handle)?;
    Origin::find::<E>(all, SceneRef::at(all, element.scene())?, key(element), repeat)
}

fn instance_by_key<E: Element>(
    world: &WorldState<'_>,
    origin: Origin<'_>,
    key: fn(&E) -> u32,
) -> Option<Handle> {
    let (all, scene) = (&world.pack.tables, origin.scene.index);
    let wanted = E::key(all, origin);
    let mut alike =
        E::pool(world).iter().filter(|(_, it)| it.scene() == scene && key(it) == wanted);
    alike.nth(origin.repeat::<E>(all)).map(|it| it.0)
}

fn light_key(id: u32, position: Vec3) -> u32 {
    if id == 0 { format::checksum(bytes_of(&position)) } else { id }
}

impl Element for Light {
    const POOL: Pool = Pool::Lights;

    fn pool<'w, 'a>(world: &'w WorldState<'a>) -> &'w Slots<'a, Self> {
        &world.lights
    }

    fn pool_mut<'w, 'a>(world: &'w mut WorldState<'a>) -> &'w mut Slots<'a, Self> {
        &mut world.lights
    }

    fn scene(&self) -> u8 {
        self.scene
    }

    fn count(scene: &format::Scene) -> u32 {
        scene.lights.len
    }

    fn id(all: &Tables<'_>, origin: Origin<'_>) -> Name {
        origin.of(origin.scene.record.lights, all.lights).id
    }

    fn key(all: &Tables<'_>, origin: Origin<'_>) -> u32 {
        let record = origin.scene.record.lights.of(all.lights).get(origin.index as usize);
        record.map_or(0, |it| light_key(it.id.hash, it.position))
    }

    fn initial(all: &Tables<'_>, origin: Option<Origin<'_>>, scene: u8) -> Self {
        let record = origin.map(|it| it.of(it.scene.record.lights, all.lights));
        Self::placed(scene, &record.unwrap_or_default())
    }

    fn origin<'a>(world: &WorldState<'a>, handle: Handle) -> Option<Origin<'a>> {
        origin_by_key(world, handle, |it: &Self| light_key(it.id, it.position()))
    }

    fn instance(world: &WorldState<'_>, origin: Origin<'_>) -> Option<Handle> {
        instance_by_key(world, origin, |it: &Self| light_key(it.id, it.position()))
    }

    fn has_arrived(world: &WorldState<'_>, origin: Origin<'_>) -> bool {
        Self::id(&world.pack.tables, origin).hash != 0 && Self::instance(world, origin).is_some()
    }

    fn changes(&mut self, base: &Self, fields: &mut Fields<'_>) -> bool {
        self.save_changes(base, fields);
        true
    }
}

/// `None` for the default camera of a scene that places none.
fn camera_record<'a>(all: &Tables<'a>, origin: Origin<'_>) -> Option<&'a format::Camera> {
    origin.scene.record.cameras.of(all.cameras).get(origin.index as usize)
}

impl Element for Camera {
    const POOL: Pool = Pool::Cameras;

    fn pool<'w, 'a>(world: &'w WorldState<'a>) -> &'w Slots<'a, Self> {
        &world.cameras
    }

    fn pool_mut<'w, 'a>(world: &'w mut WorldState<'a>) -> &'w mut Slots<'a, Self> {
        &mut world.cameras
    }

    fn scene(&self) -> u8 {
        self.scene
    }

    fn count(scene: &format::Scene) -> u32 {
        scene.cameras.len.max(1)
    }

    fn id(all: &Tables<'_>, origin: Origin<'_>) -> Name {
        camera_record(all, origin).map(|it| it.id).unwrap_or_default()
    }

    fn key(all: &Tables<'_>, origin: Origin<'_>) -> u32 {
        Self::id(all, origin).hash
    }

    fn initial(all: &Tables<'_>, origin: Option<Origin<'_>>, scene: u8) -> Self {
        match origin.map(|it| (it.index, it.scene.record)) {
            Some((index, home)) if index < home.cameras.len => {
                Self::placed(all, scene, home.cameras.start + index)
            }
            Some((_, home)) => Self::new(scene, 0, home.bounds.centre()),
            None => Self::new(scene, 0, Vec3::ZERO),
        }
    }

    fn origin<'a>(world: &WorldState<'a>, handle: Handle) -> Option<Origin<'a>> {
        origin_by_key(world, handle, |it: &Self| it.id)
    }

    fn instance(world: &WorldState<'_>, origin: Origin<'_>) -> Option<Handle> {
        instance_by_key(world, origin, |it: &Self| it.id)
    }

    fn has_arrived(_: &WorldState<'_>, _: Origin<'_>) -> bool {
        false
    }

    /// One that only follows as it will again on the next visit has nothing to remember.
    fn settled(self, world: &WorldState<'_>, origin: Option<Origin<'_>>) -> Self {
        let (Some(origin), Some(target)) = (origin, world.actors.get(self.target)) else {
            return self;
        };
        let initial = Self::initial(&world.pack.tables, Some(origin), self.scene);
        let follows_anyway = match world.placed_follow(origin) {
            Some((id, offset)) => target.id == id.0 && self.offset() == offset,
            None => origin.scene.record.cameras.len == 0 && target.scene != self.scene,
        };
        if follows_anyway && self.aimed_as(&initial) == initial { initial } else { self }
    }

    fn changes(&mut self, base: &Self, fields: &mut Fields<'_>) -> bool {
        self.save_changes(base, fields);
        true
    }
}

impl WorldState<'_> {
    /// Whom a placed camera follows, and from where.
    fn placed_follow(&self, origin: Origin<'_>) -> Option<(ElementId, Vec3)> {
        let all = &self.pack.tables;
        let camera = camera_record(all, origin).filter(|it| it.follow != 0)?;
        let placements = origin.scene.record.placements.of(all.placements);
        let target = placements.iter().find(|it| it.id.hash == camera.follow)?;
        Some((ElementId(camera.follow), camera.position - target.position))
    }

    /// Has a camera that has just been made follow what its file says or, if it is a scene's
    /// default one, the first character.
    pub(crate) fn aim_placed_camera(&mut self, origin: Origin<'_>) -> Option<()> {
        let (camera, scene) = (CameraId(Camera::instance(self, origin)?), origin.scene.index);
        let (target, offset) = if origin.scene.record.cameras.len == 0 {
            let first = self.actors.iter().find(|(_, it)| it.scene == scene && it.is_character());
            (ActorId(first?.0), Vec3::ZERO)
        } else {
            let (id, offset) = self.placed_follow(origin)?;
            (self.find_actor_in(scene, id)?, offset)
        };
        let position = self.actor(target)?.position + offset;
        let camera = self.cameras.get_mut(camera.0)?;
        camera.look_at(position);
        camera.follow(target, offset);
        Some(())
    }
}
