//! Thin lines between points of the world.

use std::f64::consts::TAU;

use isolume_core::{Bounds, Fx, Rect, Rgb, SceneId, Vec3, World, format};

use crate::window::Surface;

/// `x`, `y` and `z` in world units.
pub(super) type WorldPoint = [f64; 3];

pub(super) fn to_f64(value: Fx) -> f64 {
    f64::from(value.to_bits()) / f64::from(Fx::ONE.to_bits())
}

pub(super) fn world_point(point: Vec3) -> WorldPoint {
    [point.x, point.y, point.z].map(to_f64)
}

pub(super) struct Pen<'a> {
    surface: &'a mut Surface,
    pub(super) scene: format::Scene,
    /// The world's origin, in the window's pixels.
    origin: [f64; 2],
    /// Window pixels to a world unit along the ground, and upward.
    pub(super) ground_scale: f64,
    height_scale: f64,
    in_room: bool,
}

impl<'a> Pen<'a> {
    /// Returns `None` if no scene is shown.
    pub(super) fn new(surface: &'a mut Surface, world: &World<'_>) -> Option<Self> {
        let (all, shown) = (world.pack().tables(), world.scene()?);
        let scene =
            *all.scenes.iter().find(|it| SceneId::named(all.text(it.name.text)) == shown)?;
        let (scale, corner) = (f64::from(surface.fit.scale), surface.fit.corner());
        let origin = world.to_screen(Vec3::ZERO)?;
        let origin = [(origin.x, corner.x), (origin.y, corner.y)]
            .map(|(origin, corner)| f64::from(origin) * scale + f64::from(corner));
        let [ground_scale, height_scale] =
            [scene.projection.horizontal, scene.projection.vertical].map(|it| to_f64(it) * scale);
        Some(Self { surface, scene, origin, ground_scale, height_scale, in_room: world.is_room() })
    }

    pub(super) fn line(&mut self, from: WorldPoint, to: WorldPoint, colour: Rgb) {
        let [from, to] = [from, to].map(|[x, y, z]| {
            let (across, down) = if self.in_room { (x, y) } else { (x + y, (y - x) / 2.0) };
            [
                self.origin[0] + across * self.ground_scale,
                self.origin[1] + down * self.ground_scale - z * self.height_scale,
            ]
        });
        self.window_line(from, to, colour);
    }

    /// A closed outline.
    pub(super) fn polygon(&mut self, corners: &[WorldPoint], colour: Rgb) {
        for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
            self.line(from, to, colour);
        }
    }

    /// An outline, the same again `height` above it, and four uprights between them.
    pub(super) fn prism(&mut self, base: &[WorldPoint], height: f64, colour: Rgb) {
        let top: Vec<_> = base.iter().map(|&[x, y, z]| [x, y, z + height]).collect();
        self.polygon(base, colour);
        self.polygon(&top, colour);
        for (&from, &to) in base.iter().zip(&top).step_by(base.len().div_ceil(4)) {
            self.line(from, to, colour);
        }
    }

    pub(super) fn cuboid(
        &mut self,
        [x0, y0, z0]: WorldPoint,
        [x1, y1, z1]: WorldPoint,
        colour: Rgb,
    ) {
        self.prism(&[[x0, y0, z0], [x1, y0, z0], [x1, y1, z0], [x0, y1, z0]], z1 - z0, colour);
    }

    pub(super) fn bounds(&mut self, bounds: Bounds, colour: Rgb) {
        self.cuboid(world_point(bounds.min), world_point(bounds.max), colour);
    }

    /// Tints a rectangle of the game's pixels with a colour.
    pub(super) fn tint(&mut self, area: Rect, colour: Rgb) {
        let (fit, scale) = (self.surface.fit, self.surface.fit.scale);
        let (left, top) = (area.left() * scale as i32, area.top() * scale as i32);
        let area = Rect::new(left, top, area.width() * scale, area.height() * scale);
        self.surface.tint(area.moved(fit.corner()).intersection(&fit.area), colour);
    }

    /// Outlines a rectangle of the game's pixels.
    pub(super) fn screen_rect(&mut self, area: Rect, colour: Rgb) {
        let (scale, corner) = (self.surface.fit.scale as i32, self.surface.fit.corner());
        let [left, right] = [area.left() * scale, area.right() * scale - 1].map(|x| x + corner.x);
        let [top, bottom] = [area.top() * scale, area.bottom() * scale - 1].map(|y| y + corner.y);
        let corners = [[left, top], [right, top], [right, bottom], [left, bottom], [left, top]];
        for ends in corners.windows(2) {
            self.window_line(ends[0].map(f64::from), ends[1].map(f64::from), colour);
        }
    }

    /// Only the part over the picture is stepped through, as a line may be far longer.
    fn window_line(&mut self, from: [f64; 2], to: [f64; 2], colour: Rgb) {
        let area = self.surface.fit.area;
        let limits = [[area.left(), area.right()], [area.top(), area.bottom()]];
        let span = [to[0] - from[0], to[1] - from[1]];
        let steps = span[0].abs().max(span[1].abs()).max(1.0);
        let (mut first, mut last) = (0.0, steps);
        for axis in 0..2 {
            let [a, b] =
                limits[axis].map(|limit| (f64::from(limit) - from[axis]) / span[axis] * steps);
            if a.is_finite() && b.is_finite() {
                (first, last) = (a.min(b).max(first), a.max(b).min(last));
            }
        }
        for step in (first as i64..=last as i64).filter(|_| first <= last) {
            let [x, y] =
                [0, 1].map(|axis| (from[axis] + span[axis] * step as f64 / steps).floor() as i32);
            self.surface.fill(Rect::new(x, y, 1, 1).intersection(&area), colour);
        }
    }
}

/// A horizontal circle, starting from its right on the screen.
pub(super) fn circle([x, y, z]: WorldPoint, radius: f64) -> [WorldPoint; 64] {
    std::array::from_fn(|corner| {
        let (sin, cos) = (TAU * (corner + 8) as f64 / 64.0).sin_cos();
        [x + radius * cos, y + radius * sin, z]
    })
}
