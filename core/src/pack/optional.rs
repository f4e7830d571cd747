//! The parts of the engine that a build can leave out.
//!
//! The linker drops whatever only a game's own calls would reach. It cannot drop what a pack's
//! content reaches, so each such part has a Cargo feature, which `isolume firmware` turns on if the
//! game's pack does not use the part.

#![allow(missing_docs, reason = "part of the hidden pack format")]

use super::format::Tables;

/// Whether this build has the code for rooms, scaling and areas.
pub const HAS_ROOMS: bool = !cfg!(feature = "no-rooms");
/// Whether this build has the code for climbing stairs.
pub const HAS_STAIRS: bool = !cfg!(feature = "no-stairs");
/// Whether it has the code to draw a pack's own fonts.
pub const HAS_FONTS: bool = !cfg!(feature = "no-fonts");
/// Whether this build has the code for sound.
pub const HAS_SOUND: bool = !cfg!(feature = "no-sound");
/// Whether this build has the code for scripts, items and translations.
pub const HAS_SCRIPTS: bool = !cfg!(feature = "no-scripts");
/// Whether it has the commands and functions of scripts that act on scenes.
pub const HAS_CUTSCENES: bool = !cfg!(feature = "no-cutscenes");
/// Whether a script's `<<walk>>` can search for a path in an isometric scene.
pub const HAS_ISOMETRIC_WALKS: bool = !cfg!(feature = "no-isometric-walks");
/// Whether this build has the code for platforms that follow paths.
pub const HAS_PLATFORMS: bool = !cfg!(feature = "no-platforms");
/// Whether this build has the code for damage on touch.
pub const HAS_TOUCH: bool = !cfg!(feature = "no-touch");
/// Whether this build has the code for the emitters of `<particles>`. A game's own bursts do not need it.
pub const HAS_EMITTERS: bool = !cfg!(feature = "no-emitters");

/// Whether this build keeps memory for the scenes that have been left.
pub const HAS_TRAVEL: bool = !cfg!(feature = "no-travel");
/// Whether it has the code for animated tiles.
pub const HAS_ANIMATED_TILES: bool = !cfg!(feature = "no-animated-tiles");

pub struct OptionalPart {
    /// The feature of this crate that leaves the part out.
    pub feature: &'static str,
    pub is_linked: bool,
    pub is_used: fn(&Tables<'_>) -> bool,
}

pub const OPTIONAL_PARTS: &[OptionalPart] = &[
    OptionalPart { feature: "no-sound", is_linked: HAS_SOUND, is_used: |it| !it.audio.is_empty() },
    OptionalPart {
        feature: "no-rooms",
        is_linked: HAS_ROOMS,
        is_used: |it| !it.layouts.is_empty(),
    },
    OptionalPart {
        feature: "no-stairs",
        is_linked: HAS_STAIRS,
        is_used: |it| it.pieces.iter().any(|piece| piece.facing >= super::format::facing::RAMP),
    },
    OptionalPart { feature: "no-fonts", is_linked: HAS_FONTS, is_used: |it| !it.fonts.is_empty() },
    OptionalPart { feature: "no-travel", is_linked: HAS_TRAVEL, is_used: |it| it.scenes.len() > 1 },
    OptionalPart {
        feature: "no-scripts",
        is_linked: HAS_SCRIPTS,
        is_used: |it| !it.scripts.is_empty(),
    },
    OptionalPart {
        feature: "no-cutscenes",
        is_linked: HAS_CUTSCENES,
        is_used: |it| it.scripts.iter().any(|it| it.has_cutscenes != 0),
    },
    OptionalPart {
        feature: "no-isometric-walks",
        is_linked: HAS_ISOMETRIC_WALKS,
        is_used: |it| it.scripts.iter().any(|it| it.has_isometric_walks != 0),
    },
    OptionalPart {
        feature: "no-platforms",
        is_linked: HAS_PLATFORMS,
        is_used: |it| !it.platform_paths.is_empty(),
    },
    OptionalPart { feature: "no-touch", is_linked: HAS_TOUCH, is_used: |it| it.has_touch_damage() },
    OptionalPart {
        feature: "no-emitters",
        is_linked: HAS_EMITTERS,
        is_used: |it| !it.emitters.is_empty(),
    },
    OptionalPart {
        feature: "no-animated-tiles",
        is_linked: HAS_ANIMATED_TILES,
        is_used: |it| !it.texture_animations.is_empty(),
    },
];

/// Whether this build has every part that a pack uses.
pub(super) fn are_linked(all: &Tables<'_>) -> bool {
    OPTIONAL_PARTS.iter().all(|part| part.is_linked || !(part.is_used)(all))
}
