//! A room's background and its layers, as runs of texels.

use super::blit::{ONE, ScaledBlit, TexelSpan};
use super::{RoomView, Sink, Source, common, moved};
use crate::math::{Point, Rect};
use crate::pack::format::{Layer, layer_order, parallax_offset};
use crate::render::frame::Changes;

impl RoomView<'_> {
    pub(super) fn background(&self) -> Rect {
        Rect::new(0, 0, self.layout.record.width.into(), self.layout.record.height.into())
    }

    /// All that is under the actors in `area`.
    #[inline(never)]
    pub(super) fn backdrop(&self, area: &Rect, source: Source, light: u32, sink: Sink<'_>) {
        let (all, layout) = (self.layout.tables(), self.layout.record);
        let area = common(area, &self.background()).unwrap_or_default();
        for y in area.top..area.bottom {
            let start = y as usize * usize::from(layout.width) + area.left as usize;
            let texels = all.bytes.get(layout.background as usize + start..);
            let run =
                TexelSpan::plain(Point::new(area.left, y), area.width(), texels.unwrap_or(&[]));
            sink(source, light, &run);
        }
        if self.layers.is_empty() {
            return;
        }
        let above = self.clear_runs.partition_point(|it| i32::from(it.y) < area.top);
        for run in self.clear_runs.iter().skip(above).take_while(|it| i32::from(it.y) < area.bottom)
        {
            let [top, left, right] = [run.y, run.left, run.right].map(i32::from);
            if let Some(part) = common(&Rect { left, top, right, bottom: top + 1 }, &area) {
                self.draw_layers(layer_order::BEHIND, &part, source, light, sink);
            }
        }
        self.draw_layers(layer_order::OVER, &area, source, light, sink);
    }

    #[inline(never)]
    pub(super) fn draw_layers(
        &self,
        order: u32,
        area: &Rect,
        source: Source,
        light: u32,
        sink: Sink<'_>,
    ) {
        let (all, ticks) = (self.layout.tables(), self.layout.world.ticks());
        for layer in self.layers.iter().filter(|it| it.order == order) {
            if let Some(sprite) = layer.sprite_at(all, ticks) {
                let blit = ScaledBlit::new(self.offset_of(layer), ONE, *area);
                blit.each_run(all, sprite, area, &mut |run| sink(source, light, run));
            }
        }
    }

    /// Notes the layers that show another frame than they did at the tick `before`.
    pub(super) fn add_animated_layers(&self, before: u32, changes: &mut Changes) {
        let (all, now) = (self.layout.tables(), self.layout.world.ticks());
        for layer in self.layers {
            let sprites = [before, now].map(|ticks| layer.sprite_at(all, ticks));
            if sprites[0] != sprites[1] {
                for sprite in sprites.iter().filter_map(|&it| all.sprites.get(it? as usize)) {
                    let rect = ScaledBlit::rect_of(sprite, self.offset_of(layer), ONE);
                    changes.add(moved(&rect, -self.origin));
                }
            }
        }
    }

    fn offset_of(&self, layer: &Layer) -> Point {
        parallax_offset(layer.parallax, self.scroll)
    }
}
