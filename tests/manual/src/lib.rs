//! The Rust in the README and in `docs/`. Building this crate is the test.
#![allow(unused, non_snake_case, clippy::all, reason = "examples are fragments")]

/// What the examples take for granted.
#[macro_use]
mod context {
    pub use content::*;
    pub use embedded_graphics::pixelcolor::Rgb888;
    pub use embedded_graphics::prelude::{Drawable, Primitive, RgbColor};
    pub use embedded_graphics::primitives::{Circle, PrimitiveStyle};
    pub use isolume_core::prelude::*;
    pub use isolume_desktop::{Desktop, Key, Keys};

    /// Declares a game with every field that an example uses.
    macro_rules! game {
        ($name:ident) => {
            pub struct $name {
                hero: ActorId,
                score: u32,
                health: u32,
                hint: &'static str,
                speech: Speech<'static>,
                cursor: Cursor,
                route: Route,
                waypoints: [Vec3; 8],
            }
        };
    }

    macro_rules! names {
        ($module:ident: $kind:ident = $($name:ident)*) => {
            pub mod $module {
                use isolume_core::$kind;
                $(pub const $name: $kind = $kind::named(stringify!($name));)*
            }
        };
    }

    pub mod content {
        pub const PACK: &[u8] = &[];
        pub const SOURCES: &[&str] = &[];
        names!(animations: AnimationId = IDLE WALK);
        names!(definitions: DefinitionId = GUARD);
        names!(music: MusicId = THEME);
        names!(sounds: SoundId = COIN JUMP RAIN);
        names!(ids: ElementId = DOOR HERO TORCH);
    }

    /// For an example to make a game of.
    pub struct Keep {
        pub hero: ActorId,
    }

    /// A finished game.
    pub struct Stroll;

    impl Game for Stroll {
        fn start(_: &mut World<'_>) -> Result<Self, Error> {
            Ok(Self)
        }

        fn tick(&mut self, _: &mut World<'_>, _: Input) -> Result<(), Error> {
            Ok(())
        }
    }
}

include!(concat!(env!("OUT_DIR"), "/manual.rs"));
