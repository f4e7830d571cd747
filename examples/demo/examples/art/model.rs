//! Models made of simple solids, each a function that gives the distance to its surface.

use crate::palette::Ramp;
use crate::vector::{Vector, v};

pub struct Solid(Box<dyn Fn(Vector) -> f32>);

pub fn solid(distance: impl Fn(Vector) -> f32 + 'static) -> Solid {
    Solid(Box::new(distance))
}

pub fn ball(centre: Vector, radius: f32) -> Solid {
    solid(move |p| (p - centre).length() - radius)
}

pub fn egg(centre: Vector, radii: Vector) -> Solid {
    let least = radii.x.min(radii.y).min(radii.z);
    solid(move |p| ((p - centre).zip(radii, |a, b| a / b).length() - 1.0) * least)
}

/// A rod with round ends, each of its own radius.
pub fn limb(from: Vector, to: Vector, [first, last]: [f32; 2]) -> Solid {
    let span = to - from;
    solid(move |p| {
        let along = ((p - from).dot(span) / span.dot(span)).clamp(0.0, 1.0);
        (p - from - span * along).length() - first - (last - first) * along
    })
}

/// The box between two corners.
pub fn block(min: Vector, max: Vector) -> Solid {
    solid(move |p| {
        let out = (min - p).zip(p - max, f32::max);
        out.zip(v(0, 0, 0), f32::max).length() + out.x.max(out.y).max(out.z).min(0.0)
    })
}

/// An upright cone or cylinder, with its radii at the bottom and the top.
pub fn drum(base: Vector, height: f32, [bottom, top]: [f32; 2]) -> Solid {
    let slant = height / height.hypot(top - bottom);
    solid(move |p| {
        let p = p - base;
        let side = p.x.hypot(p.y) - bottom - (top - bottom) * p.z / height;
        (side * slant).max(-p.z).max(p.z - height)
    })
}

/// A level ring.
pub fn ring(centre: Vector, radius: f32, thickness: f32) -> Solid {
    solid(move |p| {
        ((p - centre).x.hypot((p - centre).y) - radius).hypot(p.z - centre.z) - thickness
    })
}

impl Solid {
    pub fn minus(self, cut: Self) -> Self {
        solid(move |p| self.0(p).max(-cut.0(p)))
    }

    pub fn plus(self, other: Self) -> Self {
        solid(move |p| self.0(p).min(other.0(p)))
    }

    pub fn within(self, limit: Self) -> Self {
        solid(move |p| self.0(p).max(limit.0(p)))
    }

    /// As found by looking up each point somewhere else.
    pub fn warped(self, warp: impl Fn(Vector) -> Vector + 'static) -> Self {
        solid(move |p| self.0(warp(p)))
    }

    /// With its mirror image, for a solid on the model's left.
    pub fn paired(self) -> Self {
        self.warped(|p| v(p.x.abs(), p.y, p.z))
    }
}

pub struct Part {
    solid: Solid,
    pub ramp: Ramp,
    /// How many shades lighter it is at a point.
    pub pattern: fn(Vector) -> f32,
}

/// A mark of whole pixels, such as an eye, that is too small to be left to a solid.
pub struct Dot {
    pub at: Vector,
    pub colour: u32,
    pub height: f32,
}

#[derive(Default)]
pub struct Model {
    pub parts: Vec<Part>,
    pub dots: Vec<Dot>,
}

/// Where a ray meets a model.
#[derive(Clone, Copy)]
pub struct Hit {
    pub part: usize,
    pub point: Vector,
    pub normal: Vector,
    pub distance: f32,
}

impl Model {
    pub fn add(&mut self, ramp: Ramp, solid: Solid) {
        self.add_patterned(ramp, |_| 0.0, solid);
    }

    pub fn add_patterned(&mut self, ramp: Ramp, pattern: fn(Vector) -> f32, solid: Solid) {
        self.parts.push(Part { solid, ramp, pattern });
    }

    /// A dot, and its mirror image.
    pub fn eyes(&mut self, at: Vector, colour: u32, height: f32) {
        self.dots.extend([at, v(-at.x, at.y, at.z)].map(|at| Dot { at, colour, height }));
    }

    /// The whole model, [warped](Solid::warped). Its dots are dropped.
    pub fn warped(self, warp: impl Fn(Vector) -> Vector + Copy + 'static) -> Self {
        let parts = self.parts.into_iter().map(|it| Part { solid: it.solid.warped(warp), ..it });
        Self { parts: parts.collect(), dots: Vec::new() }
    }

    /// Follows a ray in steps as long as the nearest solid allows.
    pub fn trace(&self, from: Vector, way: Vector, reach: f32) -> Option<Hit> {
        let mut distance = 0.0;
        while distance < reach {
            let point = from + way * distance;
            let gaps = self.parts.iter().map(|it| it.solid.0(point)).enumerate();
            let (part, gap) = gaps.min_by(|a, b| a.1.total_cmp(&b.1))?;
            if gap < 0.03 {
                let solid = &self.parts[part].solid.0;
                let slope = |step: Vector| solid(point + step * 0.1) - solid(point - step * 0.1);
                let normal = v(slope(v(1, 0, 0)), slope(v(0, 1, 0)), slope(v(0, 0, 1))).unit();
                return Some(Hit { part, point, normal, distance });
            }
            distance += (gap * 0.85).max(0.05);
        }
        None
    }
}
