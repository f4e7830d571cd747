//! Wavefront OBJ models with their MTL colours and textures, and MagicaVoxel ones.
//!
//! The OBJ and MTL parsers are ours because exporters bend the format in ways that the usual crates refuse, and
//! because those crates cannot say which line is at fault.

mod mtl;
mod obj;
mod triangulate;
mod vox;

use super::{ArtError, Image, Rgba};

pub(super) use obj::parse as parse_obj;
pub(super) use vox::parse as parse_vox;

/// A position, a direction, or a colour whose channels run from 0 to 1.
pub(super) type Vector = [f32; 3];

/// Triangles in the model's own space: +Y is up, and its front faces +Z.
#[derive(Debug, Default)]
pub(super) struct Model {
    pub triangles: Vec<Triangle>,
    textures: Vec<Texture>,
    /// What may not be as the artist meant.
    pub warnings: Vec<ArtError>,
}

#[derive(Debug)]
pub(super) struct Triangle {
    pub corners: [Corner; 3],
    /// An index into the model's textures.
    texture: Option<usize>,
    /// Its material's. A texture's own alpha is multiplied by it.
    alpha: u8,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Corner {
    pub position: Vector,
    pub normal: Option<Vector>,
    colour: Vector,
    uv: [f32; 2],
}

#[derive(Debug)]
struct Texture {
    image: Image,
    transform: UvTransform,
}

/// How a material maps a face's coordinates onto its texture.
#[derive(Clone, Copy, Debug)]
struct UvTransform {
    scale: [f32; 2],
    offset: [f32; 2],
    /// Whether coordinates stop at the texture's edges, where they would otherwise wrap.
    is_clamped: bool,
}

impl Model {
    /// The unlit colour at the point of `triangle` with these weights on its corners.
    pub fn colour_at(&self, triangle: &Triangle, weights: [f32; 3]) -> Rgba {
        let Some(Texture { image, transform }) = triangle.texture.map(|it| &self.textures[it])
        else {
            let colour = blend(triangle.corners.map(|corner| corner.colour), weights);
            let [red, green, blue] = colour.map(|channel| (channel * 255.0).round() as u8);
            return [red, green, blue, triangle.alpha];
        };
        let uv = blend(triangle.corners.map(|corner| corner.uv), weights);
        let [u, v] = [0, 1].map(|axis| uv[axis] * transform.scale[axis] + transform.offset[axis]);
        let texel = |at: f32, side: u32| match (at * side as f32).floor() as i64 {
            texel if transform.is_clamped => texel.clamp(0, i64::from(side) - 1),
            texel => texel,
        };
        let [red, green, blue, alpha] =
            image.get_tiled(texel(u, image.width()), texel(1.0 - v, image.height()));
        [red, green, blue, (u32::from(alpha) * u32::from(triangle.alpha) / 255) as u8]
    }
}

/// Mixes three corners' values. Equal values come back exactly, so flat faces stay one colour.
pub(super) fn blend<const N: usize>([a, b, c]: [[f32; N]; 3], weights: [f32; 3]) -> [f32; N] {
    std::array::from_fn(|n| a[n] + (b[n] - a[n]) * weights[1] + (c[n] - a[n]) * weights[2])
}

/// One statement of an OBJ or MTL file.
struct Statement {
    line: usize,
    /// The first word, in lower case.
    keyword: String,
    /// All that follows the keyword. Names may hold spaces and `#`, so any comment is still there.
    rest: String,
}

impl Statement {
    /// The statements of a file. A line that ends in a backslash continues on the next.
    fn all(text: &str) -> impl Iterator<Item = Self> {
        let mut lines =
            (1..).zip(text.lines().map(str::trim)).filter(|(_, it)| !it.starts_with('#'));
        std::iter::from_fn(move || {
            let (line, first) = lines.next()?;
            let mut whole = first.to_owned();
            while whole.ends_with('\\') {
                whole.pop();
                whole.extend([" ", lines.next().map_or("", |(_, next)| next)]);
            }
            let (keyword, rest) = whole.split_once(char::is_whitespace).unwrap_or((&whole, ""));
            Some(Self { line, keyword: keyword.to_lowercase(), rest: rest.trim().to_owned() })
        })
    }

    fn words(&self) -> impl Iterator<Item = &str> {
        without_comment(&self.rest).split_whitespace()
    }

    /// The statement's numbers, of which there must be at least `least`.
    fn numbers(&self, least: usize) -> Result<Vec<f32>, ArtError> {
        let number = |word: &str| {
            let value = word.parse().ok().filter(|value: &f32| value.is_finite());
            value.ok_or_else(|| self.error(format!("`{word}` is not a finite number")))
        };
        let numbers = self.words().map(number).collect::<Result<Vec<_>, _>>()?;
        match numbers.len() >= least {
            true => Ok(numbers),
            false => Err(self.error(format!("this needs {least} numbers"))),
        }
    }

    fn error(&self, cause: impl Into<String>) -> ArtError {
        ArtError::new(cause, "correct this line, or export the model again").on_line(self.line)
    }
}

fn without_comment(text: &str) -> &str {
    text.split('#').next().unwrap_or(text).trim_end()
}
