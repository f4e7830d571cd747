//! A room's background, and the scaling and areas that any scene may have.

use isolume_core::format::ClearRun;

use super::{Custom, Rgb, Sprite};
use crate::art::Image;
use crate::diagnostic::Location;

/// `x` and `y`.
pub(crate) type Point2 = [f64; 2];
/// Size, horizontal speed and vertical speed.
pub(crate) type Values = [f64; 3];

#[derive(Debug, Default)]
pub(crate) struct Layout {
    /// `None` in an isometric scene.
    pub room: Option<Room>,
    pub areas: Vec<Area>,
    pub scalings: Vec<Scaling>,
}

#[derive(Debug)]
pub(crate) struct Room {
    /// The background, made opaque and zoomed.
    pub background: Image,
    /// The background's size before zoom.
    pub size: [u32; 2],
    pub walk_speed: f64,
    /// The angle of the sprite that faces the viewer.
    pub front: f64,
    /// As the pack's `Backdrop` has it.
    pub viewport: [i16; 4],
    /// Whether point lights reach the background.
    pub is_lit: bool,
    /// From the back to the front.
    pub layers: Vec<RoomLayer>,
    pub clear_runs: Vec<ClearRun>,
}

#[derive(Debug)]
pub(crate) struct RoomLayer {
    /// Each picture, anchored at the background's top left, and its milliseconds.
    pub frames: Vec<(Sprite, u32)>,
    pub parallax: [f64; 2],
    /// One of the pack's layer orders.
    pub order: u32,
}

/// How an object or character of a room is sorted and scrolled, if not as usual.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Prop {
    /// From its `y`.
    pub baseline: f64,
    pub parallax: [f64; 2],
}

/// An area's `facing`, in degrees.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Heading {
    World(f64),
    /// Clockwise from the right of the screen, in whichever kind of scene it applies to.
    Screen(f64),
}

#[derive(Clone, Debug)]
pub(crate) struct Area {
    /// One of the pack's area kinds.
    pub kind: u8,
    pub id: Option<String>,
    pub name: Option<String>,
    pub corners: Vec<Point2>,
    pub enabled: bool,
    /// A tint's light.
    pub colour: Rgb,
    /// A tint's blend, or a walk-behind's baseline.
    pub length: f64,
    pub stand: Point2,
    /// An exit's scene, and the position there.
    pub destination: Option<(String, [f64; 3])>,
    /// How far an exit reaches up from its `z`, which is in `length`; `None` for every height.
    pub height: Option<f64>,
    /// A walk-behind's pixels.
    pub picture: Option<Sprite>,
    pub facing: Option<Heading>,
    /// Whether it is one more part of the area before it, as a mask can have, and is switched with that.
    pub is_part: bool,
    pub custom: Custom,
    pub at: Location,
}

impl Area {
    pub fn new(kind: u8, corners: Vec<Point2>, at: Location) -> Self {
        let (id, name, colour, length, stand, destination, picture, custom) = Default::default();
        let (enabled, height) = (true, None);
        Self {
            kind,
            id,
            name,
            corners,
            enabled,
            colour,
            length,
            stand,
            destination,
            height,
            picture,
            facing: None,
            is_part: false,
            custom,
            at,
        }
    }
}

/// The pack's record of the same name says what the fields mean.
#[derive(Debug, Default)]
pub(crate) struct Scaling {
    pub region: Vec<Point2>,
    pub blend: f64,
    pub knots: Vec<(f64, Values)>,
    pub facets: Vec<[(Point2, Values); 3]>,
    /// Rows of alpha.
    pub map: Vec<Vec<u8>>,
    pub extends: bool,
}
