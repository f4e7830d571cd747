//! The kinds of scene, and the projection of each.
//!
//! Whatever differs between kinds matches on [`SceneKind`], so a new variant makes the compiler
//! list what it must supply: a projection here, a ground and a route finder in `sim`, and a view
//! in `render`.

use super::{ActiveScene, iso, room};
use crate::math::{Angle, Fx, Point, Size, Vec3};
use crate::pack::format::{HAS_ROOMS, Layout};
use crate::world::WorldState;

/// How a scene is seen and walked in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SceneKind {
    /// A `<scene>`: floors and walls, seen from one corner, with lights and shadows.
    Isometric,
    /// A `<room>`: a painted background, with actors that shrink into its distance.
    Room,
}

impl SceneKind {
    /// In a pack, a room is a scene whose layout has a background.
    #[inline]
    fn of(layout: Option<&Layout>) -> Self {
        if HAS_ROOMS && layout.is_some_and(|it| it.width != 0) {
            Self::Room
        } else {
            Self::Isometric
        }
    }

    /// A key that is greater for a point that is nearer to the viewer.
    pub(in crate::world) fn nearness(self, point: Vec3) -> (Fx, Fx) {
        match self {
            Self::Isometric => (point.y - point.x, point.z),
            Self::Room => (point.y, point.z),
        }
    }
}

/// What a camera keeps at the centre of the screen.
pub(in crate::world) enum Focus {
    Point(Vec3),
    /// An actor that it moves in step with.
    Actor {
        position: Vec3,
        offset: Vec3,
    },
}

impl ActiveScene<'_> {
    #[inline]
    pub(crate) fn kind(&self) -> SceneKind {
        SceneKind::of(self.layout)
    }

    /// The map pixel that a point falls in.
    pub(crate) fn project(&self, point: Vec3) -> Point {
        match self.kind() {
            SceneKind::Isometric => iso::to_map(&self.record.projection, point, 0),
            SceneKind::Room => room::to_map(&self.record.projection, point),
        }
    }

    /// The point at height `z` in the middle of `pixel`, on a screen whose top left is the map
    /// pixel `origin`.
    pub(in crate::world) fn unproject(&self, pixel: Point, origin: Point, z: Fx) -> Vec3 {
        let projection = &self.record.projection;
        // These are in 65536ths of a pixel.
        let centre = |pixel: i32, origin: i32| {
            ((i64::from(pixel) + i64::from(origin)).clamp(-1 << 24, 1 << 24) << 16) + 0x8000
        };
        let across = centre(pixel.x, origin.x);
        let down = centre(pixel.y, origin.y) + ((z.wide() * projection.vertical.wide()) >> 16);
        let ground = match self.kind() {
            SceneKind::Isometric => iso::to_ground(across, down),
            SceneKind::Room => [across, down],
        };
        let [x, y] = ground.map(|it| Fx::from_wide((it << 16) / projection.horizontal.wide()));
        Vec3::new(x, y, z)
    }

    /// The map pixel at the screen's top left.
    pub(in crate::world) fn window_origin(&self, focus: &Focus, screen: Size) -> Point {
        match self.kind() {
            SceneKind::Isometric => iso::window_origin(&self.record.projection, focus, screen),
            SceneKind::Room => room::window_origin(self, focus, screen),
        }
    }

    /// What is added to an actor's heading to choose its sprite.
    pub(crate) fn sprite_turn(&self) -> Angle {
        match self.kind() {
            SceneKind::Isometric => Angle::ZERO,
            SceneKind::Room => self.layout.map_or(Angle::ZERO, |it| it.sprite_turn),
        }
    }
}

impl WorldState<'_> {
    /// The kind of the scene with this index in the pack.
    #[inline]
    pub(crate) fn kind_of(&self, scene: u8) -> SceneKind {
        SceneKind::of(self.pack.tables.layout(scene))
    }
}
