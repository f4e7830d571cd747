//! Keeps the lights and sprites in step with the world, and notes what that changes on the screen.

use super::dirty::DirtyRegions;
use super::order::{self, SortNode};
use super::tint::{UNTINTED, defers_tints, tint};
use super::{
    Changes, Cutaway, FrameKey, IsoView, LightInstance, LightTable, SceneGeometry, SpriteInstance,
    View,
};
use crate::error::Error;
use crate::math::{Fx, Rect};
use crate::memory::{Arena, Capacities, Pool, words_for};
use crate::pack::format::actor_flag;
use crate::render::packed_light;
use crate::render::plan::Cache;
use crate::render::room::{RoomSprite, RoomView};
use crate::render::shape::same;
use crate::world::{Gates, SceneKind, WorldState};

pub(crate) struct Extractor<'a> {
    lights: &'a mut [LightInstance],
    light_tables: &'a mut [LightTable],
    sprites: &'a mut [SpriteInstance],
    nodes: &'a mut [SortNode],
    order: &'a mut [u16],
    gates: &'a mut [u32],
    /// How many lights and sprites have ever been used.
    used: [usize; 2],
    on_screen: usize,
    ring: bool,
    cutaway: Option<Cutaway>,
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
            + words_for::<SortNode>(actors)
            + words_for::<u16>(actors)
            + Gates::words(capacities.of(Pool::Gates))
    }

    pub(crate) fn new(capacities: &Capacities, arena: &mut Arena<'a>) -> Result<Self, Error> {
        let actors = capacities.of(Pool::Actors);
        Ok(Self {
            lights: arena.take(capacities.of(Pool::Lights))?,
            light_tables: arena.take(capacities.of(Pool::LightTables))?,
            sprites: arena.take(actors)?,
            nodes: arena.take(actors)?,
            order: arena.take(actors)?,
            gates: arena.take(Gates::words(capacities.of(Pool::Gates)))?,
            used: [0; 2],
            on_screen: 0,
            ring: false,
            cutaway: None,
            last: None,
        })
    }

    pub(crate) fn redraw_all(&mut self) {
        self.last = None;
    }

    pub(crate) fn update<'f>(
        &'f mut self,
        world: &'f WorldState<'f>,
        cache: &Cache<'_>,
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

        let renewed =
            self.update_gates(world) || last.is_none_or(|it| (it.screen, it.key) != (screen, key));
        if renewed {
            changes.add(screen);
        }
        let (Some(scene), Some(key)) = (world.active, key) else { return (changes, None) };
        match scene.kind {
            SceneKind::Room => {
                // Sprites borrow the sprites' memory. Whichever finds the other's there redraws everything.
                const { assert!(size_of::<RoomSprite>() <= size_of::<SpriteInstance>()) };
                self.used[1] = self.used[1].max(world.actors.peak()).min(self.sprites.len());
                let words: &mut [u32] = bytemuck::cast_slice_mut(self.sprites);
                let sprites =
                    bytemuck::cast_slice_mut(&mut words[..words_for::<RoomSprite>(self.used[1])]);
                let room = RoomView::extract(world, &key, sprites, self.order, &mut changes);
                return (changes, room.map(View::Room));
            }
            SceneKind::Isometric => {}
        }
        let geometry = SceneGeometry::new(world, scene);
        let (lighting, shading) = (&key.lighting, &scene.record.shading);
        let global = key.global();
        let whole_global = packed_light::of_global(shading, global);

        let mut dirty = DirtyRegions::new(&mut changes, &key, renewed);
        let relit = self.update_lights(world, &geometry, &key.window, &mut dirty) || renewed;
        let shade =
            |instance: &SpriteInstance, lights: &[LightInstance]| match defers_tints(&key.window)
                && renewed
            {
                true => UNTINTED,
                false => tint(instance, whole_global, lights, &geometry, &key, cache),
            };
        if self.update_sprites(world, &geometry, &key, relit, &shade, &mut dirty) || renewed {
            self.update_order(&key.window, &mut dirty);
        }
        let global = lighting.by_facing.map(|strength| match strength {
            u8::MAX => whole_global,
            _ => packed_light::of_global(
                shading,
                global.dimmed(Fx::from_bits(i32::from(strength) * 257)),
            ),
        });
        let view = IsoView {
            geometry,
            key,
            lights: &self.lights[..self.used[0]],
            light_tables: self.light_tables,
            sprites: &self.sprites[..self.used[1]],
            order: &self.order[..self.on_screen],
            global,
            cutaway: self.cutaway,
        };
        (changes, Some(View::Iso(view)))
    }

    /// Says whether a hole or a material has changed.
    fn update_gates(&mut self, world: &WorldState<'_>) -> bool {
        let pairs = self.gates.iter_mut().zip(&*world.gates.bits);
        pairs.fold(false, |changed, (seen, &now)| (core::mem::replace(seen, now) != now) | changed)
    }

    /// Says whether any light has changed.
    fn update_lights(
        &mut self,
        world: &WorldState<'_>,
        geometry: &SceneGeometry<'_>,
        window: &Rect,
        dirty: &mut DirtyRegions<'_>,
    ) -> bool {
        self.used[0] = self.used[0].max(world.lights.peak()).min(self.lights.len());
        let (mut changed, mut tabled) = (false, 0);
        for (slot, instance) in self.lights[..self.used[0]].iter_mut().enumerate() {
            let light = world.lights.at(slot).filter(|(_, it)| world.is_shown(it.scene));
            let now = light.map_or(LightInstance::default(), |(_, light)| {
                LightInstance::new(
                    light,
                    light.shine(world.ticks(), slot as u32),
                    &geometry.scene.projection,
                    instance,
                )
            });
            if !same(&now, instance) {
                dirty.add_light(&now);
                dirty.add_light(instance);
                (*instance, changed) = (now, true);
            }
            let in_view = now.is_on() && now.rect().meets(window);
            // Lights of one colour and decay share a table.
            if in_view
                && !self.light_tables[..tabled].iter().any(|it| it.suits(&now))
                && let Some(table) = self.light_tables.get_mut(tabled)
            {
                if !table.suits(&now) {
                    table.fill(&now);
                }
                tabled += 1;
            }
        }
        changed
    }

    /// Says whether any sprite has changed in more than its tint.
    fn update_sprites(
        &mut self,
        world: &WorldState<'_>,
        geometry: &SceneGeometry<'_>,
        key: &FrameKey,
        relit: bool,
        shade: &dyn Fn(&SpriteInstance, &[LightInstance]) -> u32,
        dirty: &mut DirtyRegions<'_>,
    ) -> bool {
        self.used[1] = self.used[1].max(world.actors.peak()).min(self.sprites.len());
        let (lights, usual) = (&self.lights[..self.used[0]], key.lighting.shadows());
        let mut changed = false;
        for (slot, instance) in self.sprites[..self.used[1]].iter_mut().enumerate() {
            let now = &mut SpriteInstance::default();
            if let Some((_, actor)) = world.actors.at(slot) {
                now.fill_from(actor, world, geometry, usual);
            }
            now.tint = instance.tint;
            let moved = !same(now, instance);
            if moved {
                dirty.add_sprite(instance, lights, geometry);
                dirty.add_sprite(now, lights, geometry);
                (*instance, changed) = (*now, true);
            }
            if moved || relit {
                let on_screen = now.rect.meets(&key.window);
                instance.tint = if on_screen { shade(now, lights) } else { 0 };
                if instance.tint != now.tint {
                    dirty.add(&now.rect);
                }
            }
        }
        changed
    }

    #[inline(never)]
    fn update_order(&mut self, window: &Rect, dirty: &mut DirtyRegions<'_>) {
        let sprites = &self.sprites[..self.used[1]];
        self.on_screen = 0;
        for (slot, instance) in sprites.iter().enumerate() {
            if instance.rect.meets(window) {
                self.nodes[self.on_screen] = SortNode::of(slot as u16);
                self.on_screen += 1;
            }
        }
        let nodes = &mut self.nodes[..self.on_screen];
        let ring = order::arrange(sprites, nodes, self.order);
        if core::mem::replace(&mut self.ring, ring) || ring {
            nodes.iter().for_each(|it| dirty.add(&sprites[usize::from(it.slot)].rect));
        }
        let cutaway =
            sprites.iter().find(|it| it.has(actor_flag::SEE_THROUGH)).map(SpriteInstance::cutaway);
        if cutaway != self.cutaway {
            for it in [&cutaway, &self.cutaway].into_iter().flatten() {
                dirty.add(&it.rect());
            }
            self.cutaway = cutaway;
        }
    }
}

fn key_of(world: &WorldState<'_>) -> Option<FrameKey> {
    Some(FrameKey {
        pack: world.pack.checksum(),
        scene: world.active?.index,
        window: Rect::of(world.screen()).moved(world.window_origin()?),
        lighting: *world.lighting()?,
    })
}
