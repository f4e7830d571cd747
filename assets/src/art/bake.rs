//! Drawing a model as a sprite, in a scene's projection.
//!
//! The model is drawn at three times the size, in a few flat shades. Each pixel then takes one of
//! its nine samples and never a blend, so the result has the hard edges of pixel art.

use super::alpha::passes_dither;
use super::model::{Model, Triangle, Vector, blend};
use super::{ArtError, Image, Rgba};

/// Samples along each side of a pixel.
const SAMPLES: u32 = 3;
/// How far a sprite may reach from the model's origin, in pixels.
const MAX_REACH: f32 = 512.0;
/// The most samples tested for one sprite, which bounds the time it takes.
const MAX_WORK: u64 = 200_000_000;
/// Toward the light that gives a model its form: above, and to the viewer's left.
const KEY_LIGHT: Vector = [-0.55, 0.2, 0.81];
/// A surface takes the first brightness for which it faces the key light at least this much.
const SHADES: [(f32, f32); 3] = [(0.72, 1.0), (0.36, 0.82), (0.0, 0.64)];
const DARKEST_SHADE: f32 = 0.5;
const OUTLINE_SHADE: f32 = 0.3;

/// How to draw a model.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Bake {
    /// The orientation it faces, in degrees.
    pub angle: f64,
    /// Screen pixels for each world unit of `x + y`.
    pub across: f64,
    /// Screen pixels for each world unit of `z`.
    pub up: f64,
    /// World units for each of the model's.
    pub scale: f64,
    /// Whether to draw a dark line around it.
    pub outline: bool,
}

/// A drawn model.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Baked {
    pub image: Image,
    /// Where the model's origin lies, in pixels from the image's top left corner.
    pub anchor: (i32, i32),
}

pub(super) fn bake(model: &Model, how: &Bake) -> Result<Baked, ArtError> {
    let view = View::new(how);
    let mut canvas = Canvas::around(model, &view)?;
    for triangle in &model.triangles {
        canvas.draw(model, triangle, &view)?;
    }
    let mut image = canvas.resolve();
    if image.is_blank() && canvas.span >= 1.0 {
        // A flat model that is seen edge on covers no sample, but should not blink out as it turns.
        for triangle in &model.triangles {
            canvas.draw_edges(model, triangle, &view)?;
        }
        image = canvas.resolve();
    }
    if image.is_blank() && canvas.span < 1.0 {
        return Err(ArtError::new("the model is too small to cover a pixel", "raise its scale"));
    }
    Ok(Baked { image: if how.outline { outlined(&image) } else { image }, anchor: canvas.anchor })
}

struct View {
    sin: f32,
    cos: f32,
    across: f32,
    up: f32,
}

impl View {
    fn new(how: &Bake) -> Self {
        // The standard library's sine may differ between systems, and packs must not.
        let (sin, cos) = libm::sincos(how.angle.to_radians());
        let (across, up) = ((how.across * how.scale) as f32, (how.up * how.scale) as f32);
        Self { sin: sin as f32, cos: cos as f32, across, up }
    }

    fn to_world(&self, [left, up, ahead]: Vector) -> Vector {
        [ahead * self.cos + left * self.sin, ahead * self.sin - left * self.cos, up]
    }

    /// Pixels right and down from the origin, and nearness to the viewer.
    fn project(&self, position: Vector) -> Vector {
        let [x, y, z] = self.to_world(position);
        [(x + y) * self.across, (y - x) * self.across / 2.0 - z * self.up, y - x + z]
    }

    /// Faces have two sides, as files disagree about which is the outside.
    fn brightness(&self, normal: Vector) -> f32 {
        let normal = self.to_world(normal);
        let side = dot(normal, [-1.0, 1.0, self.across / self.up]).signum();
        let facing = side * dot(normal, KEY_LIGHT) / dot(normal, normal).sqrt();
        SHADES.iter().find(|&&(least, _)| facing >= least).map_or(DARKEST_SHADE, |shade| shade.1)
    }
}

struct Canvas {
    samples: Image,
    nearness: Vec<f32>,
    anchor: (i32, i32),
    /// The longer side of the box round the projected model, in pixels.
    span: f32,
    work: u64,
}

impl Canvas {
    /// A canvas that holds the model, with a pixel to spare on each side for an outline.
    fn around(model: &Model, view: &View) -> Result<Self, ArtError> {
        let corners = model.triangles.iter().flat_map(|triangle| &triangle.corners);
        let points: Vec<Vector> = corners.map(|corner| view.project(corner.position)).collect();
        if !points.iter().all(|[x, y, _]| x.abs() <= MAX_REACH && y.abs() <= MAX_REACH) {
            return Err(ArtError::new(
                format!("the model reaches more than {MAX_REACH} pixels from its origin"),
                "lower its scale, or move it so that it stands on the origin",
            ));
        }
        let [(left, right), (top, bottom)] = [0, 1].map(|axis| extent(&points, axis));
        let side = |from: i32, to: i32| (to - from + 2) as u32 * SAMPLES;
        let samples = Image::filled(side(left, right), side(top, bottom), Image::CLEAR);
        let nearness = vec![f32::NEG_INFINITY; samples.pixels().len()];
        let [across, down] = [0, 1].map(|axis| {
            let along = || points.iter().map(|point| point[axis]);
            along().fold(f32::MIN, f32::max) - along().fold(f32::MAX, f32::min)
        });
        Ok(Self { samples, nearness, anchor: (1 - left, 1 - top), span: across.max(down), work: 0 })
    }

    fn draw(&mut self, model: &Model, triangle: &Triangle, view: &View) -> Result<(), ArtError> {
        let face = self.project(model, triangle, view);
        let [(left, right), (top, bottom)] = [0, 1].map(|axis| extent(&face.points, axis));
        self.spend((right - left) * (bottom - top))?;
        for y in top as u32..bottom as u32 {
            for x in left as u32..right as u32 {
                if let Some(weights) = weights(face.points, [x as f32 + 0.5, y as f32 + 0.5]) {
                    self.plot(&face, weights, x, y);
                }
            }
        }
        Ok(())
    }

    /// Draws the edges of a triangle as lines one pixel wide.
    fn draw_edges(
        &mut self,
        model: &Model,
        triangle: &Triangle,
        view: &View,
    ) -> Result<(), ArtError> {
        let face = self.project(model, triangle, view);
        let [(left, right), (top, bottom)] = [0, 1].map(|axis| extent(&face.points, axis));
        let steps = (right - left).max(bottom - top);
        self.spend(steps * (3 * SAMPLES * SAMPLES) as i32)?;
        for (from, step) in (0..3).flat_map(|from| (0..steps).map(move |step| (from, step))) {
            let (mut weights, share) = ([0.0; 3], (step as f32 + 0.5) / steps as f32);
            (weights[from], weights[(from + 1) % 3]) = (1.0 - share, share);
            // The nudge keeps a line that lies between two pixels from wavering between them.
            let [x, y, _] =
                blend(face.points, weights).map(|at| (at + 0.01) as u32 / SAMPLES * SAMPLES);
            for sample in 0..SAMPLES * SAMPLES {
                self.plot(&face, weights, x + sample % SAMPLES, y + sample / SAMPLES);
            }
        }
        Ok(())
    }

    fn project<'a>(&self, model: &'a Model, triangle: &'a Triangle, view: &'a View) -> Face<'a> {
        let positions = triangle.corners.map(|corner| corner.position);
        let points = positions.map(|position| {
            let [x, y, nearness] = view.project(position);
            let sample = |at: f32, origin: i32| (at + origin as f32) * SAMPLES as f32;
            [sample(x, self.anchor.0), sample(y, self.anchor.1), nearness]
        });
        let flat = face_normal(positions);
        let normals = triangle.corners.map(|corner| corner.normal.unwrap_or(flat));
        Face { model, triangle, view, points, normals }
    }

    /// Sets one sample to a point of a face, unless something nearer is there.
    fn plot(&mut self, face: &Face<'_>, weights: [f32; 3], x: u32, y: u32) {
        let nearness = blend(face.points, weights)[2];
        let nearest = &mut self.nearness[(y * self.samples.width() + x) as usize];
        let colour = face.model.colour_at(face.triangle, weights);
        if nearness > *nearest && passes_dither(colour[3], x / SAMPLES, y / SAMPLES) {
            *nearest = nearness;
            self.samples.set(
                x,
                y,
                shaded(colour, face.view.brightness(blend(face.normals, weights))),
            );
        }
    }

    fn spend(&mut self, samples: i32) -> Result<(), ArtError> {
        self.work += samples as u64;
        match self.work <= MAX_WORK {
            true => Ok(()),
            false => Err(ArtError::new(
                "the model has too many large faces",
                "simplify it, or lower its scale",
            )),
        }
    }

    /// The picture, with one of each pixel's samples standing for them all.
    fn resolve(&self) -> Image {
        self.samples.resized(self.samples.width() / SAMPLES, self.samples.height() / SAMPLES)
    }
}

/// A triangle that has been projected onto the canvas.
struct Face<'a> {
    model: &'a Model,
    triangle: &'a Triangle,
    view: &'a View,
    /// Each corner's place in samples, and its nearness to the viewer.
    points: [Vector; 3],
    normals: [Vector; 3],
}

/// The whole numbers on either side of `points`, along one axis.
fn extent(points: &[Vector], axis: usize) -> (i32, i32) {
    points.iter().fold((i32::MAX, i32::MIN), |(low, high), point| {
        (low.min(point[axis].floor() as i32), high.max(point[axis].ceil() as i32))
    })
}

/// How much each corner counts at a point, if the point is in the triangle.
fn weights([a, b, c]: [Vector; 3], [x, y]: [f32; 2]) -> Option<[f32; 3]> {
    // Neighbours compute a shared edge with opposite signs exactly, so no crack opens.
    let edge = |p: Vector, q: Vector| (p[0] - x) * (q[1] - y) - (p[1] - y) * (q[0] - x);
    let areas = [edge(b, c), edge(c, a), edge(a, b)];
    let whole = areas[0] + areas[1] + areas[2];
    let weights = areas.map(|area| area / whole);
    (whole != 0.0 && weights.iter().all(|&weight| weight >= 0.0)).then_some(weights)
}

fn dot(a: Vector, b: Vector) -> f32 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

fn face_normal([a, b, c]: [Vector; 3]) -> Vector {
    let [u, v] = [b, c].map(|to| [0, 1, 2].map(|axis| to[axis] - a[axis]));
    [(1, 2), (2, 0), (0, 1)].map(|(i, j)| u[i] * v[j] - u[j] * v[i])
}

fn shaded([red, green, blue, _]: Rgba, brightness: f32) -> Rgba {
    let dim = |channel: u8| (f32::from(channel) * brightness).round() as u8;
    [dim(red), dim(green), dim(blue), 255]
}

/// Rings the picture in one dark shade of its own prevailing colour.
fn outlined(image: &Image) -> Image {
    let body: Vec<Rgba> = image.pixels().iter().copied().filter(|&p| Image::is_opaque(p)).collect();
    let ink = shaded(Image::representative(&body), OUTLINE_SHADE);
    let drawn = |(x, y)| Image::is_opaque(image.get(x, y));
    Image::from_fn(image.width(), image.height(), |x, y| {
        let beside = [(x.wrapping_sub(1), y), (x + 1, y), (x, y.wrapping_sub(1)), (x, y + 1)];
        if !drawn((x, y)) && beside.into_iter().any(drawn) { ink } else { image.get(x, y) }
    })
}
