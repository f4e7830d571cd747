//! Rooms' viewports, layers and props, and the facings of areas.

use isolume_core::format::{self, AreaFacing, Backdrop, LayerFrame, NONE};

use super::layout::Writer;
use super::sprite::store;
use crate::art::report_art;
use crate::model::{Area, Heading, RoomLayer, Scene};
use crate::units::{angle, fx, ticks};

/// The heading that runs right across the screen in an isometric scene.
const ISOMETRIC_RIGHT: f64 = 45.0;

impl Writer<'_> {
    /// A pack that uses none of these gets none of their sections.
    pub fn backdrops(&mut self, scenes: &[Scene]) {
        let records = scenes.iter().enumerate().map(|(index, scene)| self.backdrop(index, scene));
        let records: Vec<_> = records.collect();
        if records.iter().any(|it| it.viewport != [0; 4] || it.layers.len > 0 || it.is_lit != 0) {
            self.pack.extend(&records);
        }
        for (placement, actor) in (0..).zip(scenes.iter().flat_map(|it| &it.actors)) {
            if let Some(prop) = actor.prop {
                let (baseline, parallax) = (fx(prop.baseline), prop.parallax.map(fx));
                self.pack.push(format::Prop { placement, baseline, parallax });
            }
        }
        let areas =
            scenes.iter().flat_map(|scene| scene.layout.areas.iter().map(move |it| (scene, it)));
        for (area, (scene, source)) in (0..).zip(areas) {
            if let Some(degrees) = facing(source, scene, scenes) {
                self.pack.push(AreaFacing { area, heading: angle(degrees), reserved: 0 });
            }
        }
    }

    fn backdrop(&mut self, index: usize, scene: &Scene) -> Backdrop {
        let Some(room) = &scene.layout.room else { return Backdrop::default() };
        let layers: Vec<_> = room.layers.iter().map(|it| self.layer(index, scene, it)).collect();
        let mut record =
            Backdrop { viewport: room.viewport, is_lit: room.is_lit.into(), ..Backdrop::default() };
        if !layers.is_empty() {
            record.layers = self.pack.extend(&layers);
            record.clear_runs = self.pack.bytes(bytemuck::cast_slice(&room.clear_runs));
            self.pack.record_size("layers", &scene.name);
        }
        record
    }

    fn layer(&mut self, index: usize, scene: &Scene, layer: &RoomLayer) -> format::Layer {
        let (mut frames, mut total, mut end) = (Vec::new(), 0, 0);
        for (picture, millis) in &layer.frames {
            total += millis;
            end = ticks(total).max(end + 1);
            let sprite = match picture.image.is_blank() {
                true => Ok(NONE),
                false => store(self.pack, &picture.image, picture.anchor, &|it| {
                    self.colours.texel(index, it)
                }),
            };
            let sprite = sprite.map_err(|error| report_art(self.report, scene.at, &error));
            frames.push(LayerFrame { sprite: sprite.unwrap_or(NONE), end });
        }
        let frames = self.pack.bytes(bytemuck::cast_slice(&frames));
        format::Layer { frames, parallax: layer.parallax.map(fx), order: layer.order }
    }
}

/// In degrees, in the scene that the area leads to, or else its own.
fn facing(area: &Area, own: &Scene, scenes: &[Scene]) -> Option<f64> {
    let beyond = area.destination.as_ref().and_then(|to| scenes.iter().find(|it| it.name == to.0));
    Some(match area.facing? {
        Heading::Screen(degrees) if beyond.unwrap_or(own).layout.room.is_none() => {
            degrees + ISOMETRIC_RIGHT
        }
        Heading::Screen(degrees) | Heading::World(degrees) => degrees,
    })
}
