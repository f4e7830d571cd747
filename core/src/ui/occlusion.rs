//! Drawing in an actor's place: the drawing takes its light, and the planes in front clip it.

use super::Canvas;
use crate::math::{Bounds, Fx, Point, Rect, Rgb, Vec3};
use crate::pack::format::{Piece, PieceFlags, ViewBox};
use crate::render::Hex;
use crate::sim::Query;
use crate::world::{Actor, SceneKind};
use core::cell::OnceCell;

/// How many pixels beyond its sprite an actor can be drawn.
const MARGIN: i32 = 32;

/// Gives `draw` a canvas whose marks are lit and hidden as the actor's sprite would be.
pub(crate) fn draw_in_scene(
    query: Query<'_, '_>,
    actor: &Actor,
    canvas: &mut Canvas<'_>,
    draw: impl FnOnce(&mut Canvas<'_>),
) {
    let Rect { left, top, right, bottom } = query.world.screen_area(actor).unwrap_or_default();
    let (left, top, right, bottom) = (left - MARGIN, top - MARGIN, right + MARGIN, bottom + MARGIN);
    let area = Rect { left, top, right, bottom }.intersection(&canvas.clip());
    if !area.is_empty() {
        let clip =
            OcclusionClip { query, actor, area, light: OnceCell::new(), listed: OnceCell::new() };
        draw(&mut canvas.filtered(area, &|mark, colour, fill| clip.show(mark, colour, fill)));
    }
}

/// More occluders than this are found again for each mark.
const LISTED: usize = 24;

/// It works nothing out until something is drawn, as most bands miss most actors.
struct OcclusionClip<'w, 'a> {
    query: Query<'w, 'a>,
    actor: &'w Actor,
    /// The part of the screen that can be drawn on.
    area: Rect,
    light: OnceCell<Rgb>,
    /// `None` if there are too many.
    listed: OnceCell<Option<heapless::Vec<&'a Piece, LISTED>>>,
}

impl<'a> OcclusionClip<'_, 'a> {
    /// Gives `fill` the parts of a mark that can be seen, in the colour that they look.
    fn show(&self, mark: Rect, colour: Rgb, fill: &mut dyn FnMut(Rect, Rgb)) {
        let colour = self.lit(colour);
        let listed = self.listed.get_or_init(|| {
            let (mut pieces, mut fits) = (heapless::Vec::new(), true);
            self.each_in_front(&mut |piece| fits &= pieces.push(piece).is_ok());
            fits.then_some(pieces)
        });
        if listed.as_ref().is_some_and(|it| it.is_empty()) {
            return fill(mark, colour);
        }
        let origin = self.query.world.window_origin().unwrap_or_default();
        for top in mark.top..mark.bottom {
            let mut left = mark.left;
            while left < mark.right {
                // Either `left` is hidden up to `beyond`, or it is seen up to `right`.
                let (mut beyond, mut right) = (left, mark.right);
                let mut consider = |piece: &'a Piece| {
                    let row = Hex::of_box(&piece.view).moved(Point::zero() - origin).row(top);
                    if row.start <= left {
                        beyond = beyond.max(row.end);
                    } else if !row.is_empty() {
                        right = right.min(row.start);
                    }
                };
                match listed {
                    Some(pieces) => pieces.iter().copied().for_each(consider),
                    None => self.each_in_front(&mut consider),
                }
                if beyond == left {
                    fill(Rect { left, top, right, bottom: top + 1 }, colour);
                }
                left = if beyond == left { right } else { beyond };
            }
        }
    }

    fn lit(&self, colour: Rgb) -> Rgb {
        let takes_light = match self.query.world.kind_of(self.actor.scene) {
            SceneKind::Isometric => !self.actor.is_unlit(),
            SceneKind::Room => false,
        };
        if !takes_light {
            return colour;
        }
        let middle = || self.actor.shape(&self.query.world.pack.tables).bounds().centre();
        let light = self.light.get_or_init(|| self.query.light_at(middle()));
        let times = |a: u8, b: u8| ((u32::from(a) * (u32::from(b) + 1)) >> 8) as u8;
        Rgb::new(times(colour.r, light.r), times(colour.g, light.g), times(colour.b, light.b))
    }

    /// Visits the pieces that would hide the actor's sprite, where they touch the area.
    fn each_in_front(&self, visit: &mut dyn FnMut(&'a Piece)) {
        let world = self.query.world;
        let (Some(scene), Some(origin)) = (&world.active, world.window_origin()) else { return };
        let body = self.actor.shape(&world.pack.tables).bounds();
        let view: ViewBox = scene.record.projection.view_box(&body);
        let area = Hex::of_rect(&self.area).moved(origin);
        // All that the area shows, from the ground to the top of the scene.
        let Rect { left, top, right, bottom } = self.area;
        let corners =
            [left - 1, right].into_iter().flat_map(|x| [top - 1, bottom].map(|y| Point::new(x, y)));
        let heights = [Fx::ZERO, scene.record.bounds.max.z];
        let points =
            corners.flat_map(|at| heights.map(|z| world.to_world(at, z).unwrap_or(Vec3::ZERO)));
        let shown = points.fold(body, |all, it| all.union(&Bounds { min: it, max: it }));
        scene.grid.each_touching(&shown, &mut |_, piece| {
            if piece.flags.contains(PieceFlags::DRAWN)
                && world.gates.admit(piece)
                && view.is_behind(piece)
                && Hex::of_box(&piece.view).intersection(&area).is_some()
            {
                visit(piece);
            }
        });
    }
}
