//! Keeps a room's actors in step with the world, and notes what that changes on the screen.

use super::blit::ScaledBlit;
use super::{LIT, RoomLight, RoomView, Shades, common, moved};
use crate::math::{Fx, Rect, Rgb};
use crate::pack::format::{ActorFlags, BLOB_LIGHT, Corner, Definition, FULL_LIGHT, area_kind};
use crate::render::frame::{Changes, FrameKey};
use crate::render::packed_light;
use crate::world::SceneLayout;
use crate::world::scene::polygon::{WHOLE, times, weight};
use crate::world::{ActiveScene, Actor, Shadows, WorldState};
use bytemuck::{Pod, Zeroable};

/// Half the width of the widest blob, in pixels. It keeps the sums for an ellipse in 32 bits.
const WIDEST_BLOB: i32 = 160;
/// A body no taller than this lies flat, however narrow it is.
const FLAT: Fx = Fx::from_int(2);

/// An actor as it is drawn. The zeroed sprite has no pixels.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct RoomSprite {
    /// Its sprite and its shadow, on the map.
    pub(super) rect: Rect,
    pub(super) blob: Rect,
    pub(super) feet: [i32; 2],
    /// The `y` that it is sorted by.
    pub(super) depth: Fx,
    pub(super) sprite: u32,
    /// In units of [`ONE`](super::blit::ONE).
    pub(super) scale: i32,
    pub(super) light: u32,
}

/// What is remembered of a room's last frame, besides its sprites and lights.
#[derive(Default)]
pub(crate) struct RoomHistory {
    ticks: u32,
    /// How many lights reached its background.
    pub(in crate::render) lights: usize,
}

/// What sprites are made from.
struct RoomExtractor<'f> {
    world: &'f WorldState<'f>,
    layout: SceneLayout<'f>,
    scene: &'f ActiveScene<'f>,
    key: &'f FrameKey,
    global: Rgb,
}

impl RoomExtractor<'_> {
    #[inline(never)]
    fn instance(&self, actor: &Actor) -> Option<RoomSprite> {
        let unseen = actor.flags.intersects(ActorFlags::HIDDEN | ActorFlags::SELF_DRAWN);
        if unseen || actor.scene != self.scene.index {
            return None;
        }
        let (all, zoom) = (self.layout.tables(), self.scene.record.projection.horizontal);
        let turned = actor.turned(self.scene.sprite_turn());
        let sprite = turned.step(all)?.1.sprite;
        let size = Some(self.layout.size_of(actor)).filter(|&it| it > Fx::ZERO)?;
        let scale = ScaledBlit::scale_of(size);
        let parallax = self.world.parallax_of(actor);
        let feet = self.scene.project(actor.position) + parallax;
        let rect = ScaledBlit::rect_of(all.sprites.get(sprite as usize)?, feet, scale);

        let mut blob = Rect::default();
        let shadows = actor.shadows().unwrap_or(self.key.lighting.shadows());
        if actor.casts_shadows() && shadows != Shadows::None {
            let radius = times(actor.record(all)?.half_width, times(size, zoom)).round();
            let wide = (radius + radius / 2).clamp(1, WIDEST_BLOB);
            let deep = (wide + 1) / 4 + 1;
            let ground = self.scene.project(actor.position.level()) + parallax;
            blob = moved(&Rect { left: -wide, top: -deep, right: wide, bottom: deep }, ground);
        }
        let seen = [&rect, &blob].iter().any(|it| common(it, &self.key.window).is_some());
        seen.then(|| {
            let light = if actor.is_unlit() { self.sum(Rgb::WHITE) } else { self.light_on(actor) };
            RoomSprite {
                rect,
                blob,
                feet: feet.into(),
                depth: self.depth_of(actor, feet.y - rect.top),
                sprite,
                scale,
                light,
            }
        })
    }

    /// Its baseline or its `y`, unless it lies flat as a rug does. It is then sorted by its far edge, so
    /// that whoever stands in it is drawn over it. Its sprite reaches `above` pixels up from its feet.
    fn depth_of(&self, actor: &Actor, above: i32) -> Fx {
        if let Some(prop) = self.layout.tables().prop(actor.placement) {
            return actor.position.y + prop.baseline;
        }
        let is_flat =
            |it: &&Definition| it.height <= it.half_width.max(it.half_depth).half().max(FLAT);
        let Some(record) = actor.record(self.layout.tables()).filter(is_flat) else {
            return actor.position.y;
        };
        let height = times(record.height, self.layout.size_of(actor));
        let above = Fx::from_int(above) / self.scene.record.projection.horizontal;
        actor.position.y - (above - height).not_negative()
    }

    /// The global light, turned toward that of each tint it stands in, plus the lights near it.
    fn light_on(&self, actor: &Actor) -> u32 {
        let (mut light, feet) = (self.global, Corner::under(actor.position));
        if !actor.receives_lights() {
            return self.sum(light);
        }
        for tint in self.layout.areas() {
            if tint.kind == area_kind::TINT && self.layout.is_on(tint) {
                let share = weight(self.layout.outline(tint), tint.length, feet) / (WHOLE / 256);
                light = mixed(light, 256 - share, tint.colour, share);
            }
        }
        let mut total = <[u8; 3]>::from(light).map(u32::from);
        for (handle, source) in self.world.lights() {
            let share =
                feet.nearness(source.position(), source.size(), source.decay()) / (WHOLE / 256);
            let shine = source.shine(self.world.ticks(), handle.0.index() as u32);
            for (total, part) in total.iter_mut().zip(<[u8; 3]>::from(shine)) {
                *total += (u32::from(part) * share) >> 8;
            }
        }
        // A sum holds four times full light. Past that, halving every channel keeps the hue.
        while (total[0] | total[1] | total[2]) >= 1024 {
            total = total.map(|it| it / 2);
        }
        let full = Rgb::from(total.map(|it| it.min(255) as u8));
        let excess = total.map(|it| (it.saturating_sub(255) * FULL_LIGHT) >> 8);
        self.sum(full) + packed_light::pack(excess.map(|it| (it + 8) & !15))
    }

    /// Rounded to whole levels, so that a change too small to see redraws nothing.
    #[inline(never)]
    fn sum(&self, light: Rgb) -> u32 {
        let sum = packed_light::clipped(packed_light::of_global(&self.scene.record.shading, light));
        ((sum - packed_light::NEAREST) & (0xf0 * packed_light::EACH)) | (0x0f * packed_light::EACH)
    }
}

/// The sum of two lights, each at a strength in 256ths.
#[inline(never)]
fn mixed(one: Rgb, strength: u32, other: Rgb, other_strength: u32) -> Rgb {
    let mix = |a: u8, b: u8| {
        ((u32::from(a) * strength + u32::from(b) * other_strength) >> 8).min(255) as u8
    };
    Rgb::new(mix(one.r, other.r), mix(one.g, other.g), mix(one.b, other.b))
}

impl<'f> RoomView<'f> {
    /// Looks at the shown scene, which is a room. `sprites` holds what it last saw, by slot.
    #[inline(never)]
    pub(in crate::render) fn extract(
        world: &'f WorldState<'f>,
        key: &FrameKey,
        sprites: &'f mut [RoomSprite],
        order: &'f mut [u16],
        (lights, history): (&'f mut [RoomLight], &mut RoomHistory),
        changes: &mut Changes,
    ) -> Option<Self> {
        let (layout, scene, origin) = (world.shown_layout()?, world.active.as_ref()?, key.origin());
        let global = key.lighting.colour().dimmed(key.lighting.intensity());
        let (extractor, mut count) = (RoomExtractor { world, layout, scene, key, global }, 0);
        for slot in 0..sprites.len().min(order.len()) {
            let now = world
                .actors
                .at(slot)
                .and_then(|(_, it)| extractor.instance(it))
                .unwrap_or_default();
            let before = core::mem::replace(&mut sprites[slot], now);
            if bytemuck::bytes_of(&before) != bytemuck::bytes_of(&now) {
                for rect in [&before.rect, &before.blob, &now.rect, &now.blob] {
                    changes.add(moved(rect, -origin));
                }
            }
            if now.scale != 0 {
                let mut at = count;
                while at > 0 && sprites[usize::from(order[at - 1])].depth > now.depth {
                    order[at] = order[at - 1];
                    at -= 1;
                }
                order[at] = slot as u16;
                count += 1;
            }
        }
        let sums = [
            extractor.sum(global),
            extractor.sum(mixed(global, BLOB_LIGHT.to_bits() as u32 >> 8, global, 0)),
        ];
        let (all, backdrop) = (layout.tables(), scene.backdrop);
        if backdrop.is_some_and(|it| it.is_lit != 0) {
            let last = (&mut *lights, history.lights);
            history.lights = RoomLight::extract(world, scene, &key.window, last, changes);
        }
        let view = Self {
            layout,
            shading: &scene.record.shading,
            origin,
            sprites,
            order: &order[..count],
            particles: None,
            global: sums,
            light: if history.lights == 0 { sums } else { [LIT, LIT + 1] },
            lights: lights.get(..history.lights)?,
            dither: key.lighting.dither(),
            shades: Shades::new(world, &scene.record.shading),
            viewport: moved(&world.viewport(), origin),
            scroll: world.room_scroll(),
            layers: backdrop.map_or(&[], |it| it.layers.of(all.layers)),
            clear_runs: backdrop.map_or(&[], |it| it.clear_runs(all)),
        };
        view.add_animated_layers(core::mem::replace(&mut history.ticks, world.ticks()), changes);
        Some(view)
    }
}
