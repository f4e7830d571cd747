//! Draws a room: the background and its layers, blob shadows, actors in the order of their feet, and
//! then the layers in front.
//!
//! A walk-behind is drawn again over each actor that is behind it, and only there, so those that
//! no one is behind cost nothing.

mod blit;
mod extract;
mod layers;
mod light;
mod shades;

pub(crate) use blit::ScaledBlit;
pub(super) use extract::{RoomHistory, RoomSprite};
pub(super) use light::RoomLight;
pub(crate) use shades::unlit_row;

use super::Band;
use super::draw::DebugView;
use super::packed_light::{self, NEAREST};
use crate::math::{Point, Rect, Rgb};
use crate::pack::format::{ClearRun, Layer, Shading, area_kind, layer_order};
use crate::world::SceneLayout;
use blit::TexelSpan;
use shades::{ShadeRow, Shades};

/// An actor whose sprite has a remap needs a shade row of its own, so its light is passed as this plus
/// its slot. No sum of light is so large, and one comparison a run still tells when the row changes.
const REMAPPED: u32 = 1 << 31;
/// Passed in the same way for a background that point lights reach, plus 1 in a shadow.
const LIT: u32 = 1 << 30;

/// A room at one moment.
#[derive(Clone)]
pub(crate) struct RoomView<'f> {
    layout: SceneLayout<'f>,
    pub(super) shading: &'f Shading,
    /// The map pixel at the screen's top left.
    pub(super) origin: Point,
    pub(super) particles: Option<super::particles::ParticleLayer<'f>>,
    /// By slot.
    sprites: &'f [RoomSprite],
    /// The slots of those on the screen, back to front.
    order: &'f [u16],
    /// The sums of the global light, and of what is left of it in a shadow.
    global: [u32; 2],
    /// What the background's runs are passed with: `global`, or [`LIT`] if there are `lights`.
    light: [u32; 2],
    lights: &'f [RoomLight],
    dither: bool,
    shades: Shades<'f>,
    /// The part of the map that is shown, and how far that is from the background's top left.
    viewport: Rect,
    scroll: Point,
    layers: &'f [Layer],
    clear_runs: &'f [ClearRun],
}

/// What a run of texels belongs to.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Source {
    Background,
    WalkBehind,
    Actor(u16),
}

/// The shade rows last used: one of the scene's table, and one made for a remapped actor.
#[repr(C)]
struct RowCache<'a> {
    light: u32,
    row: &'a ShadeRow,
    remapped_for: u32,
    /// It is last so that a Cortex-M0 reaches the other fields with short offsets.
    remapped: ShadeRow,
}

impl<'a> RowCache<'a> {
    #[inline(never)]
    fn change(&mut self, view: &'a RoomView<'_>, light: u32) -> &ShadeRow {
        let Some(actor) = view.remapped_actor(light) else {
            (self.light, self.row) = (light, view.row(light));
            return self.row;
        };
        let world = view.layout.world;
        if core::mem::replace(&mut self.remapped_for, light) != light
            && let Some(remap) = world.remap(actor.sprite)
        {
            world.fill_row(remap, packed_light::exposed(actor.light, NEAREST), &mut self.remapped);
        }
        &self.remapped
    }
}

/// Takes runs, on the map and from the back, each with the sum of the light on it.
type Sink<'a> = &'a mut dyn FnMut(Source, u32, &TexelSpan<'_>);

// One copy of each of these, rather than one at every use, saves flash.
#[inline(never)]
fn common(one: &Rect, other: &Rect) -> Option<Rect> {
    Some(one.intersection(other)).filter(|it| !it.is_empty())
}

#[inline(never)]
fn moved(rect: &Rect, offset: Point) -> Rect {
    rect.moved(offset)
}

impl RoomView<'_> {
    /// Draws `area` of the screen, which the band holds.
    #[inline(never)]
    pub(super) fn draw(&self, area: Rect, band: &mut Band<'_>) {
        let on_map = moved(&area, self.origin);
        if common(&on_map, &self.background().intersection(&self.viewport)) != Some(on_map) {
            band.fill(&area, self.shading.background);
        }
        let light = self.global[0];
        let mut rows =
            RowCache { light, row: self.row(light), remapped_for: 0, remapped: [0; 256] };
        self.each_run(&on_map, &mut |_, light, run| {
            let start = band.index(run.at.x - self.origin.x, run.at.y - self.origin.y);
            if let Some(pixels) = band.pixels.get_mut(start..).and_then(|it| it.get_mut(..run.len))
            {
                match light {
                    _ if light == rows.light => run.shade(pixels, rows.row),
                    _ if light & !1 == LIT => self.shade_lit(run, light != LIT, pixels),
                    _ => run.shade(pixels, rows.change(self, light)),
                }
            }
        });
    }

    /// The background counts as a floor, and a walk-behind that hides someone as a wall along `x`.
    pub(super) fn debug(&self, kind: DebugView, area: Rect, put: &mut dyn FnMut(Point, Rgb)) {
        self.each_run(&area.moved(self.origin), &mut |source, light, run| {
            let light = self.remapped_actor(light).map_or(light, |actor| actor.light);
            let colour = |pixel| match (kind, source) {
                (DebugView::Light, _) if light & !1 == LIT => {
                    packed_light::to_rgb(self.shading, self.light_at(pixel, light != LIT))
                }
                (DebugView::Light, _) => packed_light::to_rgb(self.shading, light),
                (_, Source::Background) => Rgb::hex(0x00_00ff),
                (_, Source::WalkBehind) => Rgb::hex(0x00_ff00),
                (_, Source::Actor(_)) => Rgb::WHITE,
            };
            for pixel in (0..run.len as i32).map(|n| run.at + Point::new(n, 0)) {
                put(pixel - self.origin, colour(pixel));
            }
        });
    }

    /// Visits what is under a pixel of the screen, nearest first: the slots of actors, and `None`
    /// for the background and for a walk-behind in front of them.
    pub(super) fn pick(&self, pixel: Point, visit: &mut dyn FnMut(Option<u16>)) {
        let mut sources = heapless::Deque::<Source, 32>::new();
        let area = Rect::new(pixel.x, pixel.y, 1, 1).moved(self.origin);
        self.each_run(&area, &mut |source, _, _| {
            let slot_of =
                |it: &Source| if let Source::Actor(slot) = *it { Some(slot) } else { None };
            if sources.front().map(slot_of) != Some(slot_of(&source)) {
                if sources.is_full() {
                    sources.pop_back();
                }
                sources.push_front(source).ok();
            }
        });
        for source in sources {
            visit(if let Source::Actor(slot) = source { Some(slot) } else { None });
        }
    }

    fn remapped_actor(&self, light: u32) -> Option<&RoomSprite> {
        self.sprites.get(light.checked_sub(REMAPPED)? as usize)
    }

    #[inline(never)]
    fn row(&self, light: u32) -> &ShadeRow {
        self.shades.row(packed_light::exposed(light, NEAREST))
    }

    #[inline(never)]
    fn each_run(&self, area: &Rect, sink: Sink<'_>) {
        let Some(area) = &common(area, &self.viewport) else { return };
        self.backdrop(area, Source::Background, self.light[0], sink);
        for shadows in [true, false] {
            for &slot in self.order {
                let Some(instance) = self.sprites.get(usize::from(slot)) else { continue };
                let whole = if shadows { &instance.blob } else { &instance.rect };
                let Some(part) = common(whole, area) else { continue };
                match shadows {
                    true => self.blob(&instance.blob, &part, sink),
                    false => self.actor(slot, instance, &part, sink),
                }
                self.walk_behinds(instance, &part, sink);
            }
        }
        if let Some(area) = &common(area, &self.background()) {
            self.draw_layers(layer_order::FRONT, area, Source::WalkBehind, self.light[0], sink);
        }
    }

    /// Shades the ellipse that fills `rect`, which is centred on a corner of a pixel.
    fn blob(&self, rect: &Rect, area: &Rect, sink: Sink<'_>) {
        let (width, height) = (rect.width() as i32, rect.height() as i32);
        for y in area.top..area.bottom {
            // In half pixels from the centre, squeezed to the height's scale.
            let down = 2 * (y - rect.top) + 1 - height;
            let limit = (height * height - down * down) * width * width;
            let outside = |inset: &i32| ((width - 2 * inset - 1) * height).pow(2) > limit;
            let inset = (0..width / 2).take_while(outside).count() as i32;
            let row =
                Rect { left: rect.left + inset, top: y, right: rect.right - inset, bottom: y + 1 };
            let row = common(&row, area).unwrap_or_default();
            self.backdrop(&row, Source::Background, self.light[1], sink);
        }
    }

    fn actor(&self, slot: u16, instance: &RoomSprite, area: &Rect, sink: Sink<'_>) {
        let blit = ScaledBlit::new(instance.feet.into(), instance.scale, instance.rect);
        let all = self.layout.tables();
        let detail = all.details.get(instance.sprite as usize).filter(|_| blit.shrinks());
        let remap = self.layout.world.remap(instance.sprite);
        let light = remap.map_or(instance.light, |_| REMAPPED + u32::from(slot));
        for sprite in [instance.sprite, detail.map_or(u32::MAX, |it| it.sprite)] {
            blit.each_run(all, sprite, area, &mut |run| sink(Source::Actor(slot), light, run));
        }
    }

    fn walk_behinds(&self, instance: &RoomSprite, area: &Rect, sink: Sink<'_>) {
        for cover in self.layout.areas() {
            if cover.kind == area_kind::WALK_BEHIND
                && instance.depth < cover.length
                && self.layout.is_on(cover)
            {
                let blit = ScaledBlit::new(Point::zero(), blit::ONE, *area);
                let put = &mut |run: &TexelSpan<'_>| match self.layers {
                    [] => sink(Source::WalkBehind, self.light[0], run),
                    // Its own texels are those of one moment, so it serves only as a mask.
                    _ => {
                        let row = Rect::new(run.at.x, run.at.y, run.len as u32, 1);
                        self.backdrop(&row, Source::WalkBehind, self.light[0], sink);
                    }
                };
                blit.each_run(self.layout.tables(), cover.sprite, area, put);
            }
        }
    }
}
