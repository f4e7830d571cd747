//! What the scene does to something drawn in an actor's place: its light, and the planes in front.

use crate::math::{Bounds, Fx, Point, Rect, Rgb, Vec3};
use crate::pack::format::{Piece, ViewBox, piece_flag};
use crate::render::Hex;
use crate::{Actor, World};
use core::cell::OnceCell;

/// More pieces than this in front are found again for each mark.
const LISTED: usize = 24;

/// It works nothing out until something is drawn, as most bands miss most actors.
pub(crate) struct Veil<'w, 'a> {
    world: &'w World<'a>,
    actor: &'w Actor,
    /// The part of the screen that can be drawn on.
    area: Rect,
    light: OnceCell<Rgb>,
    /// `None` if there are too many.
    listed: OnceCell<Option<heapless::Vec<&'a Piece, LISTED>>>,
}

impl<'w, 'a> Veil<'w, 'a> {
    pub(crate) fn new(world: &'w World<'a>, actor: &'w Actor, area: Rect) -> Self {
        Self { world, actor, area, light: OnceCell::new(), listed: OnceCell::new() }
    }

    /// Gives `fill` the parts of a mark that can be seen, in the colour that they look.
    pub(crate) fn show(&self, mark: Rect, colour: Rgb, fill: &mut dyn FnMut(Rect, Rgb)) {
        let colour = self.lit(colour);
        let listed = self.listed.get_or_init(|| {
            let (mut pieces, mut fits) = (heapless::Vec::new(), true);
            self.each_in_front(&mut |piece| fits &= pieces.push(piece).is_ok());
            fits.then_some(pieces)
        });
        if listed.as_ref().is_some_and(|it| it.is_empty()) {
            return fill(mark, colour);
        }
        let origin = self.world.window_origin().unwrap_or_default();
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
        if self.actor.is_unlit() || self.world.is_room() {
            return colour;
        }
        let middle = || self.actor.body(&self.world.pack.tables).bounds().centre();
        let light = self.light.get_or_init(|| self.world.light_at(middle()));
        let times = |a: u8, b: u8| ((u32::from(a) * (u32::from(b) + 1)) >> 8) as u8;
        Rgb::new(times(colour.r, light.r), times(colour.g, light.g), times(colour.b, light.b))
    }

    /// Visits the pieces that would hide the actor's sprite, where they touch the area.
    fn each_in_front(&self, visit: &mut dyn FnMut(&'a Piece)) {
        let world = self.world;
        let (Some(stage), Some(origin)) = (&world.stage, world.window_origin()) else { return };
        let body = self.actor.body(&world.pack.tables).bounds();
        let view: ViewBox = stage.record.projection.view_box(&body);
        let area = Hex::of_rect(&self.area).moved(origin);
        // All that the area shows, from the ground to the top of the scene.
        let Rect { left, top, right, bottom } = self.area;
        let corners =
            [left - 1, right].into_iter().flat_map(|x| [top - 1, bottom].map(|y| Point::new(x, y)));
        let heights = [Fx::ZERO, stage.record.bounds.max.z];
        let points =
            corners.flat_map(|at| heights.map(|z| world.to_world(at, z).unwrap_or(Vec3::ZERO)));
        let shown = points.fold(body, |all, it| all.union(&Bounds { min: it, max: it }));
        stage.grid.each_touching(&shown, &mut |_, piece| {
            if piece.flags & piece_flag::DRAWN != 0
                && world.gates.admit(piece)
                && view.is_behind(piece)
                && Hex::of_box(&piece.view).intersection(&area).is_some()
            {
                visit(piece);
            }
        });
    }
}
