//! Writing a scene's record, and listing the elements that one calls for.
//!
//! An element that differs from its file, or that the file does not place, has a record of its own.
//! One that is no longer there is listed as removed. The rest are not mentioned, but for runs of
//! their handles, so that those work again when the scene comes back.

use super::tag;
use crate::gameplay::Entities;
use crate::memory::{Handle, Pool};
use crate::pack::format::{Tables, checksum};
use crate::save::{Fields, Record};
use crate::world::{Actor, ActorId, Camera, Element, Light, Origin, SceneRef, Skip, WorldState};
use bytemuck::Zeroable;

/// The tags of an element's record. Those below 24 are its own fields'.
mod element {
    /// With none, the game made it.
    pub(super) const KEY: u32 = 24;
    /// How many before it in its file have the same key.
    pub(super) const REPEAT: u32 = 25;
    /// The scene whose file places it, if that is not the one that it is in.
    pub(super) const HOME: u32 = 26;
    pub(super) const NAME: u32 = 27;
    pub(super) const HANDLE: u32 = 28;
    pub(super) const ENTITY: u32 = 29;
}

/// The tags that one kind of element has in a scene's record, and what it is called in a report.
struct Kind {
    changed: u32,
    removed: u32,
    /// For each run: the index of its first element in the file, and that one's slot and generation.
    handles: u32,
    noun: &'static str,
}

const fn kind<E: Element>() -> Kind {
    let (nth, noun) = match E::POOL {
        Pool::Actors => (0, "actor"),
        Pool::Lights => (1, "light"),
        _ => (2, "camera"),
    };
    let first = tag::ELEMENTS + 3 * nth;
    Kind { changed: first, removed: first + 1, handles: first + 2, noun }
}

/// Changes when an update adds, removes or reorders the elements of a scene.
fn layout(all: &Tables<'_>, scene: SceneRef<'_>) -> u32 {
    let actors = scene.origins::<Actor>().map(|it| Actor::key(all, it));
    let lights = scene.origins::<Light>().map(|it| Light::key(all, it));
    let cameras = scene.origins::<Camera>().map(|it| Camera::key(all, it));
    actors
        .chain(lights)
        .chain(cameras)
        .fold(0, |sum, key| checksum(bytemuck::bytes_of(&[sum, key])))
}

/// Writes the record of a loaded scene.
pub(super) struct SceneWriter<'w, 'a> {
    pub(super) world: &'w WorldState<'a>,
    pub(super) entities: &'w Entities<'a>,
    pub(super) scene: SceneRef<'a>,
    pub(super) is_exact: bool,
}

impl<'a> SceneWriter<'_, 'a> {
    pub(super) fn write(&self, fields: &mut Fields<'_>) {
        let (all, name) = (&self.world.pack.tables, self.scene.record.name);
        fields.group(tag::SCENE, &mut |fields| {
            fields.word(tag::SCENE_ID, name.hash);
            fields.word(tag::LAYOUT, layout(all, self.scene));
            self.world.save_scene(self.scene, self.is_exact, fields);
            self.write_elements::<Actor>(fields);
            self.write_elements::<Light>(fields);
            self.write_elements::<Camera>(fields);
            if self.is_exact {
                fields.bytes(tag::SCENE_NAME, all.text(name.text).as_bytes());
            } else {
                self.entities.save_messages_to(self.world, self.scene.index, tag::MESSAGE, fields);
            }
        });
    }

    fn write_elements<E: Element>(&self, fields: &mut Fields<'_>) {
        let (world, all, kind) = (self.world, &self.world.pack.tables, kind::<E>());
        for (handle, _) in E::pool(world).iter().filter(|(_, it)| it.scene() == self.scene.index) {
            let origin = E::origin(world, handle);
            let Some(mut value) = self.to_write::<E>(handle, origin) else { continue };
            fields.group(kind.changed, &mut |fields| {
                if let Some(origin) = origin {
                    self.write_origin::<E>(origin, fields);
                    let name = all.text(E::id(all, origin).text);
                    if self.is_exact && !name.is_empty() {
                        fields.bytes(element::NAME, name.as_bytes());
                    }
                }
                fields.put(element::HANDLE, handle);
                value.changes(&E::initial(all, origin, self.scene.index), fields);
                if let Some(slot) = self.entity_of::<E>(handle) {
                    fields.group(element::ENTITY, &mut |fields| {
                        self.entities.save_entity(world, slot, self.is_exact, fields);
                    });
                }
            });
        }
        for origin in self.scene.origins::<E>().filter(|&it| E::instance(world, it).is_none()) {
            fields.group(kind.removed, &mut |fields| self.write_origin::<E>(origin, fields));
        }
        if !self.is_exact {
            self.write_handles::<E>(fields);
        }
    }

    /// An element as it is to be written, or `None` if it needs no record.
    fn to_write<E: Element>(&self, handle: Handle, origin: Option<Origin<'_>>) -> Option<E> {
        let (world, value) = (self.world, *E::pool(self.world).get(handle)?);
        if self.is_exact {
            return Some(value);
        }
        // Shots do not outlast a visit.
        if E::POOL == Pool::Actors && self.entities.is_projectile(ActorId(handle)) {
            return None;
        }
        let value = value.settled(world, origin);
        let is_as_placed = origin.is_some_and(|it| it.scene.index == self.scene.index)
            && value == E::initial(&world.pack.tables, origin, self.scene.index)
            && self.entity_of::<E>(handle).is_none();
        (!is_as_placed).then_some(value)
    }

    fn entity_of<E: Element>(&self, handle: Handle) -> Option<usize> {
        self.entities.slot_of(self.world, ActorId(handle)).filter(|_| E::POOL == Pool::Actors)
    }

    fn write_origin<E: Element>(&self, origin: Origin<'_>, fields: &mut Fields<'_>) {
        let all = &self.world.pack.tables;
        fields.word(element::KEY, E::key(all, origin));
        fields.changed(element::REPEAT, &mut origin.repeat::<E>(all), 0);
        if origin.scene.index != self.scene.index {
            fields.word(element::HOME, origin.scene.record.name.hash);
        }
    }

    fn write_handles<E: Element>(&self, fields: &mut Fields<'_>) {
        let mut run = None;
        let starts = self.scene.origins::<E>().filter_map(|origin| {
            let handle = E::instance(self.world, origin)?;
            let is_start = self.to_write::<E>(handle, Some(origin)).is_none()
                && run.and_then(|it| handle_in_run(it, origin.index)) != Some(handle);
            let start = [origin.index.into(), handle.index() as i64, handle.generation().into()];
            is_start.then(|| *run.insert(start))
        });
        let mut numbers = starts.flatten().peekable();
        if numbers.peek().is_some() {
            fields.integers(kind::<E>().handles, &mut numbers);
        }
    }
}

/// A run's elements are in consecutive slots, and of one generation.
fn handle_in_run([first, slot, generation]: [i64; 3], index: u32) -> Option<Handle> {
    let slot = slot.checked_add(i64::from(index).checked_sub(first)?)?;
    Some(Handle::new(slot.try_into().ok()?, generation.try_into().ok()?))
}

/// A scene's record, and the scene of this pack that it is of. The empty record is of a scene as
/// its file has it.
#[derive(Clone, Copy)]
pub(super) struct SavedScene<'b, 'a> {
    pub(super) scene: SceneRef<'a>,
    pub(super) record: Record<'b>,
    pub(super) is_exact: bool,
    /// The record is of a scene that has gone, so only those who were visiting that are kept.
    pub(super) is_refuge: bool,
}

/// An element that a [`SavedScene`] calls for.
pub(super) struct Entry<'b, 'a, E> {
    pub(super) value: E,
    /// The one that it had; stale if that is not known.
    pub(super) handle: Handle,
    pub(super) entity: Option<Record<'b>>,
    /// Where it is placed, if the record does not mention it.
    pub(super) unmentioned: Option<Origin<'a>>,
}

impl<'b, 'a> SavedScene<'b, 'a> {
    pub(super) fn fresh(scene: SceneRef<'a>) -> Self {
        Self { scene, record: Record::default(), is_exact: false, is_refuge: false }
    }

    /// Whether one of its cameras follows an actor.
    pub(super) fn has_camera_on(&self, actor: Handle) -> bool {
        self.record.records(kind::<Camera>().changed).any(|record| {
            let (base, mut camera) = (Camera::zeroed(), Camera::zeroed());
            camera.changes(&base, &mut Fields::loading(record, None)) && camera.target == actor
        })
    }

    /// `None` if the pack no longer has the scene.
    pub(super) fn open(all: &Tables<'a>, record: Record<'b>, is_exact: bool) -> Option<Self> {
        let scene = SceneRef::named(all, record.word(tag::SCENE_ID)?)?;
        Some(Self { scene, record, is_exact, is_refuge: false })
    }

    /// The record of a scene that has gone, with somewhere for its visitors to go: the scene whose
    /// file places the first of them, or else the pack's first.
    pub(super) fn refuge(all: &Tables<'a>, record: Record<'b>) -> Option<Self> {
        let mut homes =
            record.records(kind::<Actor>().changed).filter_map(|it| it.word(element::HOME));
        let scene = homes.find_map(|it| SceneRef::named(all, it)).or(SceneRef::at(all, 0))?;
        Some(Self { scene, record, is_exact: true, is_refuge: true })
    }

    /// Visits each element of one kind that is to be made.
    pub(super) fn each<E: Element>(
        &self,
        all: &Tables<'a>,
        skip: Skip<'_>,
        visit: &mut dyn FnMut(Entry<'b, 'a, E>),
    ) {
        let kind = kind::<E>();
        for record in self.record.records(kind.changed) {
            match self.entry(all, record) {
                Some(entry) => visit(entry),
                None if self.is_refuge => {}
                None => skip(kind.noun, record.record(element::NAME)),
            }
        }
        let is_same_layout = self.record.word(tag::LAYOUT) == Some(layout(all, self.scene));
        if self.is_refuge || (self.is_exact && is_same_layout) {
            return;
        }
        let runs = self.record.record(kind.handles).filter(|_| is_same_layout).unwrap_or_default();
        for origin in self.scene.origins::<E>().filter(|&it| !self.mentions::<E>(all, it)) {
            let mut numbers = runs.integers();
            let runs =
                core::iter::from_fn(|| Some([numbers.next()?, numbers.next()?, numbers.next()?]));
            let run = runs.take_while(|it| it[0] <= i64::from(origin.index)).last();
            visit(Entry {
                value: E::initial(all, Some(origin), self.scene.index),
                handle: run.and_then(|it| handle_in_run(it, origin.index)).unwrap_or_default(),
                entity: None,
                unmentioned: Some(origin),
            });
        }
    }

    fn entry<E: Element>(&self, all: &Tables<'a>, record: Record<'b>) -> Option<Entry<'b, 'a, E>> {
        let origin = match (record.word(element::KEY), record.word(element::HOME)) {
            (None, _) => None,
            (_, None) if self.is_refuge => return None,
            (Some(key), home) => {
                let home = home.map_or(Some(self.scene), |it| SceneRef::named(all, it))?;
                Some(Origin::find::<E>(all, home, key, record.get(element::REPEAT, 0))?)
            }
        };
        let base = E::initial(all, origin, self.scene.index);
        let (mut value, handle) = (base, record.get(element::HANDLE, Handle::default()));
        value.changes(&base, &mut Fields::loading(record, Some(all))).then_some(())?;
        Some(Entry { value, handle, entity: record.record(element::ENTITY), unmentioned: None })
    }

    fn mentions<E: Element>(&self, all: &Tables<'_>, origin: Origin<'_>) -> bool {
        let (kind, key) = (kind::<E>(), E::key(all, origin));
        self.record.records(kind.changed).chain(self.record.records(kind.removed)).any(|it| {
            it.word(element::KEY) == Some(key)
                && it.word(element::HOME).is_none()
                && it.get(element::REPEAT, 0) == origin.repeat::<E>(all)
        })
    }
}
