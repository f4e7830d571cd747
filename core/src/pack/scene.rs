//! Pack records for a scene and what stands in it.

#![allow(missing_docs, reason = "part of the hidden pack format")]

use super::format::{Name, Projection, Shading, Span, flags, records};
use crate::math::{Angle, Bounds, Fx, Rgb, Vec3};

records! {
    Scene {
        name: Name,
        /// The root element, without its children.
        node: u32,
        projection: Projection,
        /// `gridsize`, `gridsize`, `levelsize`.
        cell: Vec3,
        /// Holds every plane.
        bounds: Bounds,
        shading: Shading,
        /// From 0 to 1.
        global_intensity: Fx,
        global_colour: Rgb,
        /// One of [`shadow_kind`], not `INHERIT`.
        shadows: u8,
        /// The global light's strength on each [`facing`](super::geometry::facing); 255 is full.
        global_by_facing: [u8; 3],
        flags: SceneFlags,
        placements: Span,
        lights: Span,
        cameras: Span,
        regions: Span,
        planes: Span,
        holes: Span,
        /// At most 65,535, in the order that `grid_cells` needs.
        pieces: Span,
        grid_levels: Span,
        /// The gates that this scene's pieces use. No two scenes share one, and none is 0.
        gates: Span,
    }

    /// An `<object>` or `<character>`.
    Placement {
        id: Name,
        node: u32,
        /// In `definitions`.
        definition: u32,
        position: Vec3,
        scale: Fx,
        /// The hash of the animation it starts in, or 0 for its definition's first.
        animation: u32,
        /// The definition's defaults are already applied.
        flags: ActorFlags,
        heading: Angle,
        /// One of [`shadow_kind`].
        shadows: u8,
        reserved: [u8; 3],
    }

    Light {
        id: Name,
        node: u32,
        position: Vec3,
        /// 0 for a sun.
        size: Fx,
        /// This, `decay` and `flicker` run from 0 to 1.
        intensity: Fx,
        decay: Fx,
        /// The share of its intensity that it can lose as it flickers.
        flicker: Fx,
        colour: Rgb,
        flags: LightFlags,
    }

    Camera {
        id: Name,
        /// With `follow`, the camera keeps the offset between this and where its target starts.
        position: Vec3,
        /// The hash of the id of a placement in the same scene, or 0.
        follow: u32,
    }

    /// An `<event>`. Its far sides are outside it.
    Region {
        name: Name,
        node: u32,
        bounds: Bounds,
    }
}

flags! {
    SceneFlags: u8 {
        const DITHER = 1;
        const SOFT_SHADOWS = 1 << 1;
    }
}

pub mod shadow_kind {
    /// Whatever the scene uses.
    pub const INHERIT: u8 = 0;
    pub const NONE: u8 = 1;
    pub const BLOB: u8 = 2;
    pub const BODY: u8 = 3;
    pub const SILHOUETTE: u8 = 4;
}

flags! {
    ActorFlags: u16 {
        const SOLID = 1;
        const RECEIVES_LIGHTS = 1 << 1;
        const RECEIVES_SHADOWS = 1 << 2;
        const CASTS_SHADOWS = 1 << 3;
        /// A character, or an object with `dynamic="true"`.
        const DYNAMIC = 1 << 4;
        /// Drawn in the art's own colours.
        const UNLIT = 1 << 5;
        /// What stands in front of it dithers away.
        const SEE_THROUGH = 1 << 6;
        const HIDDEN = 1 << 7;
        /// The scaling under its feet does not apply to it.
        const UNSCALED = 1 << 8;
        /// Left for the game to draw.
        const SELF_DRAWN = 1 << 9;
        /// It has a record in `platform_paths`.
        const PLATFORM = 1 << 12;
        /// A platform that is not following its path now.
        const STOPPED = 1 << 13;
        /// Other bodies shove it.
        const PUSHABLE = 1 << 14;
    }
}

flags! {
    LightFlags: u8 {
        const BUMP = 1;
        /// Starts switched off.
        const OFF = 1 << 1;
    }
}
