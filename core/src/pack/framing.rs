//! Pack records for how cameras follow, and what they keep within.

#![allow(missing_docs, reason = "part of the hidden pack format")]

use super::format::records;

records! {
    /// The outline on the map of all that is drawn of the scene with the same index: the least and
    /// greatest of four sums, in view units. It is all zeros if nothing is.
    SceneOutline {
        /// `u + v`, which runs across the map.
        across: [i32; 2],
        /// `v - u - 2w`, which runs down the map at twice the scale.
        down: [i32; 2],
        /// `u + w` and `v - w`, which are constant along the slanted sides.
        slants: [[i32; 2]; 2],
    }

    /// The settings of a camera that has any. These are in order of `camera`.
    CameraSettings {
        /// In `cameras`.
        camera: u32,
        limits: CameraLimits,
        elasticity: u16,
        /// One of [`camera_bounds`].
        bounds: u16,
    }

    CameraLimits {
        /// Its width and height, in pixels.
        dead_zone: [u16; 2],
        /// The least and greatest corner of [`camera_bounds::WITHIN`], in whole units.
        corners: [[i16; 3]; 2],
    }
}

pub mod camera_bounds {
    pub const SCENE: u8 = 0;
    pub const NONE: u8 = 1;
    pub const WITHIN: u8 = 2;
}
