//! Material definitions, with every name resolved. They never refer to themselves, however indirectly.

use crate::diagnostic::Location;

/// An index into the pack's list of materials, which all its scenes share.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct MaterialId(pub usize);

/// An index into the list of images that the materials use, decoded and at the art's own size.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct ImageId(pub usize);

#[derive(Clone, Debug)]
pub(crate) struct Material {
    pub name: String,
    pub kind: MaterialKind,
    /// The definition, or for a built-in material or a stand-in its first use.
    pub at: Location,
}

/// Lengths are world units, finite and not negative.
#[derive(Clone, Debug)]
pub(crate) enum MaterialKind {
    /// The built-in `default`.
    Default,
    /// The built-in `invisible`.
    Invisible,
    /// Repeats at one texel a unit.
    Tile {
        diffuse: ImageId,
        bump: Option<ImageId>,
    },
    /// Stretched over the plane; its transparent rectangles are holes.
    Clip {
        diffuse: ImageId,
        bump: Option<ImageId>,
    },
    /// A material each for floors, for walls along x and for walls along y.
    Cube([MaterialId; 3]),
    Perlin {
        base: MaterialId,
        layers: Vec<Layer>,
    },
    Door(Door),
    Window(Window),
    Fence(Fence),
    /// Painted by what the compiler was given under `class`, which is known to exist.
    /// `parameters` holds the name and text of each of the definition's other attributes and children.
    Procedural {
        class: String,
        parameters: Vec<(String, String)>,
    },
}

#[derive(Clone, Debug)]
pub(crate) struct Layer {
    pub material: MaterialId,
    pub noise: Noise,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Noise {
    /// Never 0: the reader turns that into a seed of its own, the same on every run.
    pub seed: u32,
    /// The size of features along `u` and `v`; at least 1.
    pub base: [f64; 2],
    /// 1 to 8.
    pub octaves: u32,
    /// False selects turbulence.
    pub fractal: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Door {
    pub base: MaterialId,
    /// Absent only if `frame_size` is 0.
    pub frame: Option<MaterialId>,
    pub door: MaterialId,
    /// Both above 0, but perhaps too large for a plane that uses it.
    pub width: f64,
    pub height: f64,
    /// -100 (flush with the wall's start) to 100 (flush with its end).
    pub position: f64,
    pub frame_size: f64,
}

#[derive(Clone, Debug)]
pub(crate) struct Window {
    pub base: MaterialId,
    /// Absent only if `frame_size` is 0.
    pub frame: Option<MaterialId>,
    /// Both above 0, and more than the bars between panes take up.
    pub width: f64,
    pub height: f64,
    /// -100 (at the wall's foot) to 100 (at its top).
    pub position: f64,
    pub frame_size: f64,
    pub separation: f64,
    /// Panes; at least 1 each.
    pub columns: u32,
    pub rows: u32,
}

#[derive(Clone, Debug)]
pub(crate) struct Fence {
    pub base: MaterialId,
    /// A post's width; at least 1.
    pub width: f64,
    pub gap: f64,
    /// The most by which a post is lowered, 0 to 100 percent.
    pub irregular: f64,
}
