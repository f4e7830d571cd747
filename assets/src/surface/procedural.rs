//! Materials painted by the game's own code, while its content is compiled.

use std::collections::BTreeMap;

use crate::art::Image;

/// Every registered [`Procedural`], by its `<classname>`.
pub(crate) type Procedurals = BTreeMap<String, Box<dyn Procedural>>;

/// Paints a material of type `procedural`. Closures of the right shape implement it.
///
/// It is asked once for each plane that uses the material, and equal paintings are stored once.
/// Give the same answer to the same question, so that the same input gives the same pack.
///
/// ```
/// use isolume_assets::{Image, Painting, Procedural, Surface};
///
/// struct Stripes;
///
/// impl Procedural for Stripes {
///     fn paint(&self, surface: &Surface<'_>) -> Result<Painting, String> {
///         let width = surface.parameter("width").unwrap_or("4");
///         let width: u32 = width.parse().map_err(|_| format!("{width} is not a width"))?;
///         let colour = |x, _| if x < width { [200, 40, 40, 255] } else { [255; 4] };
///         Ok(Painting::tiled(Image::from_fn(2 * width, 1, colour)))
///     }
/// }
/// ```
pub trait Procedural: Send + Sync {
    /// Paints one surface.
    ///
    /// # Errors
    /// The text is shown to the author, with the file and line of the plane.
    fn paint(&self, surface: &Surface<'_>) -> Result<Painting, String>;
}

impl<F: Fn(&Surface<'_>) -> Result<Painting, String> + Send + Sync> Procedural for F {
    fn paint(&self, surface: &Surface<'_>) -> Result<Painting, String> {
        self(surface)
    }
}

/// The surface that a [`Procedural`] is asked to paint: a plane, or a part such as a door.
///
/// On a wall, `u` runs from left to right and `v` up from its foot. On a floor they are +x and +y.
#[derive(Clone, Copy, Debug)]
pub struct Surface<'a> {
    pub(super) origin: [f64; 3],
    pub(super) size: [f64; 2],
    pub(super) is_floor: bool,
    pub(super) parameters: &'a [(String, String)],
}

impl<'a> Surface<'a> {
    /// The corner with the least x, y and z, in world units.
    pub fn origin(&self) -> [f64; 3] {
        self.origin
    }

    /// The extent along `u` and `v`, in world units.
    pub fn size(&self) -> [f64; 2] {
        self.size
    }

    /// Whether it is horizontal rather than upright.
    pub fn is_floor(&self) -> bool {
        self.is_floor
    }

    /// The text of the material definition's attribute or child called `name`, in any letter case.
    pub fn parameter(&self, name: &str) -> Option<&'a str> {
        let named = self.parameters.iter().find(|(key, _)| key.eq_ignore_ascii_case(name));
        named.map(|(_, text)| text.as_str())
    }
}

/// What a [`Procedural`] painted. An image's top row is a wall's top, or a floor's least y.
#[derive(Clone, Debug)]
#[must_use]
pub struct Painting {
    pub(super) diffuse: Image,
    pub(super) bump: Option<Image>,
    pub(super) stretched: bool,
    pub(super) holes: Vec<PaintedHole>,
}

#[derive(Clone, Debug)]
pub(super) struct PaintedHole {
    pub origin: [f64; 2],
    pub size: [f64; 2],
    pub cover: Option<Image>,
}

impl Painting {
    /// Repeats `image` at one pixel a world unit, as a `tile` material does.
    pub fn tiled(image: Image) -> Self {
        Self { diffuse: image, bump: None, stretched: false, holes: Vec::new() }
    }

    /// Stretches `image` over the surface, as a `clip` material does: clear parts become holes.
    pub fn stretched(image: Image) -> Self {
        Self { stretched: true, ..Self::tiled(image) }
    }

    /// Adds a bump map, stretched over the image. Lighter is higher.
    pub fn with_bump(self, heights: Image) -> Self {
        Self { bump: Some(heights), ..self }
    }

    /// Adds a hole that is always open, from its least `u` and `v` and its size, in world units.
    pub fn with_hole(mut self, origin: [f64; 2], size: [f64; 2]) -> Self {
        self.holes.push(PaintedHole { origin, size, cover: None });
        self
    }

    /// Adds a door: a hole that starts closed, with `cover` stretched over it. It takes the plane's
    /// id, and all such doors of a plane open together.
    pub fn with_door(mut self, origin: [f64; 2], size: [f64; 2], cover: Image) -> Self {
        self.holes.push(PaintedHole { origin, size, cover: Some(cover) });
        self
    }
}
