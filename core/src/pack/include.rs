//! Putting a pack inside a program.

/// Includes a pack file in the program as a `&'static [u8]`, aligned as
/// [`Pack::open`](crate::Pack::open) needs. The path is from the file that this is written in.
#[macro_export]
macro_rules! include_pack {
    ($path:expr) => {{
        #[repr(C, align(4))]
        struct Aligned<Bytes: ?Sized>(Bytes);
        static PACK: &Aligned<[u8]> = &Aligned(*::core::include_bytes!($path));
        &PACK.0
    }};
}

/// Declares `pub mod content`, which holds what `isolume_assets::build` made in `build.rs`.
///
/// | Item | Holds |
/// |---|---|
/// | `PACK` | The pack's bytes. |
/// | `SOURCES` | The scene files' full paths, for reloading while the game runs. |
/// | `scenes`, `definitions`, `animations`, `materials`, `ids` | A typed constant for each name. |
/// | `nodes`, `script_variables`, `items`, `languages` | The same for scripts, `<item>`s and `<translation>`s. |
/// | `variables`, `aspects`, `damage_types`, `sides` | The same for the names in `<entity>`s. |
///
/// `Crate 1` and `frontDoor` become `CRATE_1` and `FRONT_DOOR`. Names that would get the same
/// constant each have their hash added to it.
#[macro_export]
macro_rules! include_content {
    () => {
        /// The compiled scenes and art, and a constant for each name in them.
        pub mod content {
            ::core::include!(::core::concat!(::core::env!("OUT_DIR"), "/content.rs"));
        }
    };
}
