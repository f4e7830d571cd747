//! Drawing bullets that have no sprite.

use crate::math::Point;
use crate::sim::{Bullet, Query};
use embedded_graphics_core::draw_target::DrawTarget;
use embedded_graphics_core::geometry::Size;
use embedded_graphics_core::primitives::Rectangle;

/// How [`Bullet::draw`] shows a bullet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BulletLook {
    /// A square this many pixels wide.
    Dot(u8),
    /// A line this many pixels wide, as long as one tick's flight.
    Line(u8),
}

pub(crate) fn draw_bullet<D: DrawTarget>(
    query: Query<'_, '_>,
    bullet: &Bullet,
    look: BulletLook,
    colour: D::Color,
    target: &mut D,
) -> Result<(), D::Error> {
    let (BulletLook::Dot(width) | BulletLook::Line(width)) = look;
    let Some([tail, head]) = visible_part(query, bullet, look) else { return Ok(()) };
    let (across, down) = (head.x - tail.x, head.y - tail.y);
    let count = across.abs().max(down.abs());
    let along = |span: i32, n: i32| (2 * span * n + count).div_euclid(2 * count.max(1));
    (0..=count).try_for_each(|n| {
        let corner = [tail.x + along(across, n), tail.y + along(down, n)];
        let corner = corner.map(|it| it - i32::from(width / 2)).into();
        target.fill_solid(&Rectangle::new(corner, Size::new_equal(width.into())), colour)
    })
}

/// The ends on the screen of the part that nothing hides. Bisection finds where it goes out of sight.
fn visible_part(query: Query<'_, '_>, bullet: &Bullet, look: BulletLook) -> Option<[Point; 2]> {
    let mut ends = bullet.trail(query.world)?;
    if !matches!(look, BulletLook::Line(_)) {
        ends[0] = ends[1];
    }
    let head_shows = query.is_unoccluded(ends[1]);
    let tail_shows = if ends[0] == ends[1] { head_shows } else { query.is_unoccluded(ends[0]) };
    if head_shows != tail_shows {
        let (mut seen, mut hidden) = (ends[usize::from(head_shows)], ends[usize::from(tail_shows)]);
        for _ in 0..4 {
            let middle = seen.zip(hidden, |a, b| a.half() + b.half());
            *if query.is_unoccluded(middle) { &mut seen } else { &mut hidden } = middle;
        }
        ends[usize::from(tail_shows)] = seen;
    }
    (head_shows || tail_shows)
        .then_some([query.world.to_screen(ends[0])?, query.world.to_screen(ends[1])?])
}
