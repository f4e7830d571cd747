//! Keeps the lights and sprites in step with the world, and notes what that changes on the screen.

use super::culling::{CullRegion, add_caster_region, largest_actor};
use super::dirty::DirtyRegions;
use super::order::{self, SortNode};
use super::tint::{UNTINTED, defers_tints, tint};
use super::view::in_slots;
use super::{
    Changes, Cutaway, FrameKey, IsoView, LightInstance, LightTable, SceneGeometry, SpriteInstance,
    View,
};
use crate::error::Error;
use crate::math::{Fx, Rect};
use crate::memory::{Arena, Capacities, Pool, words_for};
use crate::pack::format::{ActorFlags, HAS_ROOMS, map_pixel};
use crate::render::Stats;
use crate::render::packed_light;
use crate::render::plan::Cache;
use crate::render::room::{RoomHistory, RoomLight, RoomSprite, RoomView};
use crate::render::shape::{FAR, Ratio, same};
use crate::world::{Actor, Gates, Light, SceneKind, WorldState};
use tinyvec::SliceVec;

pub(crate) struct Extractor<'a> {
    lights: &'a mut [LightInstance],
    light_tables: &'a mut [LightTable],
    sprites: &'a mut [SpriteInstance],
    order: &'a mut [u16],
    gates: &'a mut [u32],
    /// As [`IsoView::light_slots`] and [`IsoView::sprite_slots`].
    light_slots: SliceVec<'a, u16>,
    sprite_slots: SliceVec<'a, u16>,
    /// As [`largest_actor`], and the largest scale that an actor has had in this scene.
    actor_size: i32,
    actor_scale: Fx,
    /// Whether a light on the screen had no table in the last frame.
    lacks_tables: bool,
    on_screen: usize,
    /// Whether some sprites hid each other in a ring when they were last sorted.
    ring: bool,
    /// As in [`IsoView`].
    has_shadows_on_bodies: bool,
    cutaway: Option<Cutaway>,
    /// These two are as in [`IsoView`].
    live_area: Rect,
    ceiling: i32,
    /// The checksum of the pack, and the index of the scene, that the instances are for.
    scene: Option<(u32, u8)>,
    /// How many words of `sprites` a room has used.
    room_words: usize,
    room: RoomHistory,
    last: Option<PreviousFrame>,
}

#[derive(Clone, Copy)]
struct PreviousFrame {
    screen: Rect,
    key: Option<FrameKey>,
    palette: [u32; 2],
}

impl<'a> Extractor<'a> {
    pub(crate) const fn words(capacities: &Capacities) -> usize {
        let actors = capacities.of(Pool::Actors);
        words_for::<LightInstance>(capacities.of(Pool::Lights))
            + words_for::<LightTable>(capacities.of(Pool::LightTables))
            + words_for::<SpriteInstance>(actors)
            + 2 * words_for::<u16>(actors)
            + words_for::<u16>(capacities.of(Pool::Lights))
            + Gates::words(capacities.of(Pool::Gates))
    }

    pub(crate) fn new(capacities: &Capacities, arena: &mut Arena<'a>) -> Result<Self, Error> {
        let actors = capacities.of(Pool::Actors);
        Ok(Self {
            lights: arena.take(capacities.of(Pool::Lights))?,
            light_tables: arena.take(capacities.of(Pool::LightTables))?,
            sprites: arena.take(actors)?,
            order: arena.take(actors)?,
            gates: arena.take(Gates::words(capacities.of(Pool::Gates)))?,
            light_slots: SliceVec::from_slice_len(arena.take(capacities.of(Pool::Lights))?, 0),
            sprite_slots: SliceVec::from_slice_len(arena.take(actors)?, 0),
            actor_size: 0,
            actor_scale: Fx::ONE,
            lacks_tables: false,
            on_screen: 0,
            ring: false,
            has_shadows_on_bodies: false,
            cutaway: None,
            live_area: Rect::default(),
            ceiling: 0,
            scene: None,
            room_words: 0,
            room: RoomHistory::default(),
            last: None,
        })
    }

    pub(crate) fn redraw_all(&mut self) {
        self.last = None;
    }

    /// `spare` is working memory, of at least two words for each actor.
    pub(crate) fn update<'f>(
        &'f mut self,
        world: &'f WorldState<'f>,
        cache: &mut Cache<'_>,
        spare: &mut [u32],
        stats: &mut Stats,
    ) -> (Changes, Option<View<'f>>) {
        let screen = Rect::of(world.screen());
        let key = key_of(world);
        let seen = PreviousFrame { screen, key, palette: world.palette().state() };
        let last = self.last.replace(seen);
        let colours = |it: &PreviousFrame| {
            (it.palette[0], it.palette[1], it.key.map(|it| (it.pack, it.scene)))
        };
        let mut changes = Changes::none(screen);
        changes.palette = last.as_ref().map(colours) != Some(colours(&seen));

        let gates_changed = self.update_gates(world);
        let renewed = gates_changed || last.is_none_or(|it| (it.screen, it.key) != (screen, key));
        if renewed {
            changes.add(screen);
        }
        let (Some(scene), Some(key)) = (world.active, key) else { return (changes, None) };
        let last_key = last.and_then(|it| it.key);
        let is_new_scene = self.scene.replace((key.pack, key.scene)) != self.scene;
        if is_new_scene {
            self.forget_instances();
        }
        match scene.kind() {
            SceneKind::Room => {
                // A room keeps its sprites and lights in the memory of the isometric ones.
                const { assert!(size_of::<RoomSprite>() <= size_of::<SpriteInstance>()) };
                let needed = words_for::<RoomSprite>(world.actors.peak().min(self.sprites.len()));
                self.room_words = self.room_words.max(needed);
                let words: &mut [u32] = bytemuck::cast_slice_mut(self.sprites);
                let sprites = bytemuck::cast_slice_mut(&mut words[..self.room_words]);
                const { assert!(size_of::<RoomLight>() <= size_of::<LightInstance>()) };
                let lights = (bytemuck::pod_align_to_mut(self.lights).1, &mut self.room);
                let room =
                    RoomView::extract(world, &key, sprites, self.order, lights, &mut changes);
                return (changes, room.map(View::Room));
            }
            SceneKind::Isometric => {}
        }
        let geometry = SceneGeometry::new(world, scene);
        if is_new_scene {
            let layout = geometry.tables().layout(scene.index);
            let has_scalings = layout.is_some_and(|it| it.scalings.len != 0);
            self.actor_scale = if has_scalings { Actor::MAX_SCALE } else { Fx::ONE };
            self.actor_size = largest_actor(&geometry);
        }
        let is_relit = gates_changed || last_key.is_none_or(|it| it.lighting != key.lighting);
        let pass = &mut Pass {
            geometry: &geometry,
            key: &key,
            dirty: DirtyRegions::new(&mut changes, &key, renewed),
            relit: if is_relit { EVERYWHERE } else { Rect::default() },
            has_moved: renewed,
        };
        self.update_instances(pass);
        self.update_tables(&key.window);
        self.update_tints(pass, renewed && defers_tints(&key.window), cache, stats);
        if pass.has_moved {
            self.update_order(pass, bytemuck::pod_align_to_mut(spare).1);
        }

        let (shading, global) = (&scene.record.shading, key.global());
        let global = key.lighting.by_facing.map(|strength| {
            let share = Fx::from_bits(i32::from(strength) * 257);
            packed_light::of_global(
                shading,
                if strength == u8::MAX { global } else { global.dimmed(share) },
            )
        });
        let view = IsoView {
            geometry,
            key,
            lights: self.lights,
            light_slots: &self.light_slots,
            light_tables: self.light_tables,
            sprites: self.sprites,
            sprite_slots: &self.sprite_slots,
            order: &self.order[..self.on_screen],
            global,
            cutaway: self.cutaway,
            particles: None,
            has_shadows_on_bodies: self.has_shadows_on_bodies,
            live_area: self.live_area,
            ceiling: self.ceiling,
        };
        (changes, Some(View::Iso(view)))
    }

    #[cold]
    #[inline(never)]
    fn forget_instances(&mut self) {
        // A tool's pools are megabytes long, so only what was used is zeroed.
        for &slot in self.light_slots.iter() {
            self.lights[usize::from(slot)] = LightInstance::default();
        }
        for &slot in self.sprite_slots.iter() {
            self.sprites[usize::from(slot)] = SpriteInstance::default();
        }
        let words: &mut [u32] = bytemuck::cast_slice_mut(self.sprites);
        words[..core::mem::take(&mut self.room_words)].fill(0);
        if HAS_ROOMS {
            let used = core::mem::take(&mut self.room.lights);
            self.lights.iter_mut().take(used).for_each(|it| *it = LightInstance::default());
        }
        self.light_slots.set_len(0);
        self.sprite_slots.set_len(0);
    }

    /// Says whether a hole or a material has changed.
    fn update_gates(&mut self, world: &WorldState<'_>) -> bool {
        let pairs = self.gates.iter_mut().zip(&*world.gates.bits);
        pairs.fold(false, |changed, (seen, &now)| (core::mem::replace(seen, now) != now) | changed)
    }

    /// Brings up to date the lights and sprites that may affect the screen, and zeroes the rest.
    #[inline(never)]
    fn update_instances(&mut self, pass: &mut Pass<'_, '_>) {
        let (geometry, window) = (pass.geometry, &pass.key.window);
        loop {
            let scale = self.actor_scale;
            let size = Ratio::new(scale.to_bits() as u32, 1 << 16).of(self.actor_size) + 1;
            // A sprite at the screen's edge is tinted by the light at the middle of its body.
            self.update_lights(&CullRegion::around(window, 2 * size, geometry), pass);
            let mut casters = *window;
            for (_, light) in in_slots(self.lights, &self.light_slots) {
                if light.rect().meets(window) {
                    add_caster_region(&mut casters, window, light, size, geometry);
                }
            }
            self.update_sprites(&CullRegion::around(&casters, size, geometry), pass);
            // An actor that is larger than any before needs wider margins than were just used.
            if self.actor_scale == scale {
                return;
            }
        }
    }

    #[inline(never)]
    fn update_lights(&mut self, region: &CullRegion, pass: &mut Pass<'_, '_>) {
        let (world, scene) = (pass.geometry.world, pass.key.scene);
        let matters = |light: &Light| region.may_be_lit_by(light) && light.scene == scene;
        for &slot in self.light_slots.iter() {
            if !world.lights.at(slot.into()).is_some_and(|(_, it)| matters(it)) {
                pass.update_light(self.lights, slot.into(), None);
            }
        }
        self.light_slots.set_len(0);
        let mut slot = 0;
        while let Some((handle, light)) = world.lights.next_where(&mut slot, region.light_filter())
        {
            if matters(light) && pass.update_light(self.lights, handle.index(), Some(light)) {
                self.light_slots.push(handle.index() as u16);
            }
        }
    }

    #[inline(never)]
    fn update_sprites(&mut self, region: &CullRegion, pass: &mut Pass<'_, '_>) {
        let (world, scene) = (pass.geometry.world, pass.key.scene);
        let lights = (&*self.lights, &*self.light_slots);
        let matters = |actor: &Actor| region.may_hold(actor) && actor.scene == scene;
        for &slot in self.sprite_slots.iter() {
            if !world.actors.at(slot.into()).is_some_and(|(_, it)| matters(it)) {
                pass.update_sprite(self.sprites, slot.into(), None, lights);
            }
        }
        self.sprite_slots.set_len(0);
        let mut largest = self.actor_scale;
        let (mut slot, filter) = (0, region.actor_filter(largest));
        while let Some((handle, actor)) = world.actors.next_where(&mut slot, filter) {
            largest = largest.max(actor.scale);
            if matters(actor)
                && pass.update_sprite(self.sprites, handle.index(), Some(actor), lights)
            {
                self.sprite_slots.push(handle.index() as u16);
            }
        }
        self.actor_scale = largest;
    }

    /// Gives tables to the lights on the screen. While there are too few, as among flickering
    /// torches, they go first to the lights that cover the most eighths of it.
    #[inline(never)]
    fn update_tables(&mut self, window: &Rect) {
        let (eighth, mut used) = (window.width() * window.height() / 8, 0);
        let rounds: &[u32] = if self.lacks_tables { &[5, 3, 1, 0] } else { &[0] };
        for eighths in rounds {
            for (_, light) in in_slots(self.lights, &self.light_slots) {
                let covered = light.rect().intersection(window);
                if !covered.is_empty()
                    && covered.width() * covered.height() >= eighths * eighth
                    && !give_table(self.light_tables, &mut used, light)
                {
                    self.lacks_tables = true;
                    return;
                }
            }
        }
        self.lacks_tables = false;
    }

    /// Finds again each tint that may have changed. With `defer`, that is left to the plans.
    #[inline(never)]
    fn update_tints(
        &mut self,
        pass: &mut Pass<'_, '_>,
        defer: bool,
        cache: &mut Cache<'_>,
        stats: &mut Stats,
    ) {
        let (lights, scene) = ((&*self.lights, &*self.light_slots), (pass.geometry, pass.key));
        for &slot in self.sprite_slots.iter() {
            let Some(sprite) = self.sprites.get_mut(usize::from(slot)) else { continue };
            if !sprite.rect.meets(&pass.key.window) {
                sprite.tint = 0;
            } else if sprite.tint == 0 || pass.relit.contains(map_pixel(sprite.body.centre(), 0)) {
                let now = if defer { UNTINTED } else { tint(sprite, lights, scene, cache, stats) };
                if core::mem::replace(&mut sprite.tint, now) != now {
                    pass.dirty.add(&sprite.rect);
                }
            }
        }
    }

    /// Sorts the sprites that are on the screen, and finds the cutaway and the ceiling.
    #[inline(never)]
    fn update_order(&mut self, pass: &mut Pass<'_, '_>, nodes: &mut [SortNode]) {
        let (sprites, dirty, mut cutaway) = (&*self.sprites, &mut pass.dirty, None);
        (self.on_screen, self.ceiling) = (0, pass.geometry.extent.max[2]);
        self.has_shadows_on_bodies = false;
        for (slot, sprite) in in_slots(sprites, &self.sprite_slots) {
            self.has_shadows_on_bodies |= sprite.shades_a_body();
            if sprite.rect.meets(&pass.key.window) {
                nodes[self.on_screen] = SortNode::of(slot);
                self.on_screen += 1;
            }
            if sprite.has(ActorFlags::SEE_THROUGH) && cutaway.is_none() {
                cutaway = Some(sprite.cutaway());
            }
            self.ceiling = self.ceiling.max(sprite.caster().unwrap_or(sprite.body).max[2]);
        }
        let nodes = &mut nodes[..self.on_screen];
        let ring = order::arrange(sprites, nodes, self.order);
        if core::mem::replace(&mut self.ring, ring) || ring {
            nodes.iter().for_each(|it| dirty.add(&sprites[usize::from(it.slot)].rect));
        }
        if cutaway != self.cutaway {
            for it in [&cutaway, &self.cutaway].into_iter().flatten() {
                dirty.add(&it.rect());
            }
            self.cutaway = cutaway;
        }
        self.live_area =
            cutaway.as_ref().map(|it| it.opened_area(pass.geometry)).unwrap_or_default();
    }
}

const EVERYWHERE: Rect = Rect { left: -FAR, top: -FAR, right: FAR, bottom: FAR };

/// What one frame's extraction works with, and what it has found to have changed.
struct Pass<'p, 'f> {
    geometry: &'p SceneGeometry<'f>,
    key: &'p FrameKey,
    dirty: DirtyRegions<'p>,
    /// Holds the part of the map where the light has changed.
    relit: Rect,
    /// Whether the screen, or any sprite, has changed in more than its light.
    has_moved: bool,
}

impl Pass<'_, '_> {
    /// Makes the instance in a slot stand for a light, or for none. Says whether it is on.
    #[inline(never)]
    fn update_light(
        &mut self,
        all: &mut [LightInstance],
        slot: usize,
        light: Option<&Light>,
    ) -> bool {
        let Some(instance) = all.get_mut(slot) else { return false };
        let geometry = self.geometry;
        let changed = match light {
            Some(light) => {
                let shine = light.shine(geometry.world.ticks(), slot as u32);
                let find_baked = |key: &_| geometry.find_baked_light(key);
                instance.updated((light, shine), &geometry.scene.projection, find_baked)
            }
            None => instance.is_on().then(LightInstance::default),
        };
        if let Some(now) = changed {
            for light in [&now, &*instance].into_iter().filter(|it| it.is_on()) {
                self.dirty.add_light(light);
                self.relit = self.relit.union(&light.rect());
            }
            *instance = now;
        }
        instance.is_on()
    }

    /// Makes the instance in a slot stand for an actor, or for none. Says whether it is shown.
    #[inline(never)]
    fn update_sprite(
        &mut self,
        all: &mut [SpriteInstance],
        slot: usize,
        actor: Option<&Actor>,
        lights: (&[LightInstance], &[u16]),
    ) -> bool {
        let Some(instance) = all.get_mut(slot) else { return false };
        let (now, geometry, usual) =
            (&mut SpriteInstance::default(), self.geometry, self.key.lighting.shadows());
        let is_shown =
            actor.and_then(|it| now.fill_from(it, geometry.world, geometry, usual)).is_some();
        now.tint = instance.tint;
        if !same(now, instance) {
            self.dirty.add_sprite(instance, lights, geometry);
            self.dirty.add_sprite(now, lights, geometry);
            (*instance, instance.tint, self.has_moved) = (*now, 0, true);
        }
        is_shown
    }
}

/// Makes one of the first `used` tables suit a light, or says that there are too few. Lights of one
/// colour and decay share a table.
fn give_table(tables: &mut [LightTable], used: &mut usize, light: &LightInstance) -> bool {
    if !tables.iter().take(*used).any(|it| it.suits(light)) {
        let Some(table) = tables.get_mut(*used) else { return false };
        if !table.suits(light) {
            table.fill(light);
        }
        *used += 1;
    }
    true
}

fn key_of(world: &WorldState<'_>) -> Option<FrameKey> {
    Some(FrameKey {
        pack: world.pack.checksum(),
        scene: world.active?.index,
        window: Rect::of(world.screen()).moved(world.window_origin()?),
        lighting: *world.lighting()?,
        textures: world.pack.tables.texture_state(world.active?.index, world.ticks),
    })
}
