//! A scene's areas as outlines, and a room's scale as a heat map.

use isolume_core::{AreaKind, Fx, Point, Rect, Rgb, World};

use super::pen::{Pen, to_f64, world_point};

/// The side of a square of the heat map, in the game's pixels.
const SQUARE: u32 = 2;
/// The heat map's colours at a scale of 0, 0.25, 0.5 and so on.
const HEAT: [[f64; 3]; 7] = [
    [80.0, 0.0, 160.0],
    [0.0, 80.0, 255.0],
    [0.0, 220.0, 220.0],
    [40.0, 230.0, 40.0],
    [255.0, 230.0, 0.0],
    [255.0, 120.0, 0.0],
    [255.0, 0.0, 0.0],
];

/// Tints wherever one can walk by the size there.
pub(super) fn heat_map(pen: &mut Pen<'_>, world: &World<'_>) {
    let along = |side: u32| (0..side as i32).step_by(SQUARE as usize);
    let screen = world.screen();
    for y in along(screen.height).filter(|_| world.is_room()) {
        for x in along(screen.width) {
            let point = world.to_world(Point::new(x, y), Fx::ZERO);
            if let Some(point) = point.filter(|&it| world.is_walkable(it)) {
                pen.tint(
                    Rect::new(x, y, SQUARE, SQUARE),
                    heat(to_f64(world.scale_at(point).size())),
                );
            }
        }
    }
}

fn heat(size: f64) -> Rgb {
    let along = (size * 4.0).clamp(0.0, (HEAT.len() - 1) as f64);
    let [low, high] = [along.floor(), along.ceil()].map(|it| HEAT[it as usize]);
    [0, 1, 2].map(|c| (low[c] + (high[c] - low[c]) * along.fract()) as u8).into()
}

/// Outlines every area, in grey if it is switched off.
pub(super) fn outlines(pen: &mut Pen<'_>, world: &World<'_>) {
    for area in world.areas() {
        let colour = Rgb::hex(match area.kind() {
            _ if !area.is_enabled() => 0x909090,
            AreaKind::Obstacle => 0xff4040,
            AreaKind::Hotspot => 0xffe040,
            AreaKind::Exit => 0xff60ff,
            AreaKind::Tint => 0xffa040,
            AreaKind::WalkBehind => 0x80e0ff,
            _ => 0xffffff,
        });
        let corners: Vec<_> = area.corners().map(world_point).collect();
        pen.polygon(&corners, colour);
        if let Some(y) = area.baseline().map(to_f64) {
            let end = |pick: fn(f64, f64) -> f64| corners.iter().map(|it| it[0]).reduce(pick);
            let [left, right] = [end(f64::min), end(f64::max)].map(Option::unwrap_or_default);
            pen.line([left - 4.0, y, 0.0], [right + 4.0, y, 0.0], colour);
        }
    }
}
