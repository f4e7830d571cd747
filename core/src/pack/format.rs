//! The layout of a pack, declared once for the compiler and the engine.
//!
//! A pack is little-endian and read in place: a [`Header`], a directory of [`Section`]s, then the
//! sections, each starting on a multiple of 4 bytes and holding an array of one record type. The
//! total length is a multiple of 4. A missing section is empty and an unknown one is ignored, so a
//! new feature adds a section and leaves existing records as they are.
//!
//! Every [`Span`] and index counts records from the start of its section, unless it says otherwise.

#![allow(
    missing_docs,
    reason = "hidden from users; fields are described where a name is not enough"
)]

pub use super::art::*;
pub use super::audio::*;
pub use super::backdrop::*;
pub use super::baked::*;
pub use super::entity::*;
pub use super::font::*;
pub use super::framing::*;
pub use super::geometry::*;
pub use super::optional::*;
pub use super::particles::*;
pub use super::platform::*;
pub use super::room::*;
pub use super::scene::*;
pub use super::script::*;
pub use super::shade::*;
pub use super::tiles::*;
pub use super::view::*;
use bytemuck::{Pod, Zeroable};

pub const MAGIC: [u8; 8] = *b"ISOLUME\x1a";
pub const VERSION: u32 = 2;
/// Stands for "none" in a `u32` index.
pub const NONE: u32 = u32::MAX;

/// Declares plain records, which have no padding and are valid for any bytes.
macro_rules! records {
    ($($(#[$doc:meta])* $name:ident { $($(#[$field_doc:meta])* $field:ident: $type:ty,)* })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, bytemuck::Pod, bytemuck::Zeroable)]
        #[repr(C)]
        pub struct $name { $($(#[$field_doc])* pub $field: $type,)* }
    )*};
}
pub(crate) use records;

/// Declares a set of flags that a record can hold.
macro_rules! flags {
    ($name:ident: $bits:ty { $($constants:tt)* }) => {
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, bytemuck::Pod, bytemuck::Zeroable)]
        #[repr(transparent)]
        pub struct $name($bits);

        bitflags::bitflags! {
            impl $name: $bits { $($constants)* }
        }
    };
}
pub(crate) use flags;

records! {
    Header {
        magic: [u8; 8],
        version: u32,
        /// [`checksum`] of every byte after the header.
        checksum: u32,
        /// Of the whole pack, in bytes.
        length: u32,
        sections: u32,
    }

    /// Where one section lies, in bytes from the start of the pack.
    Section {
        tag: [u8; 4],
        offset: u32,
        length: u32,
    }

    /// A run of records.
    Span {
        start: u32,
        len: u32,
    }

    /// Text that things are looked up by. The default is "no name".
    Name {
        /// [`name_hash`] of the text. The compiler refuses two names of a kind that share one.
        hash: u32,
        /// In `text`.
        text: Span,
    }

    /// An XML element or attribute, kept for the game to read.
    Node {
        name: Name,
        /// In `text`: an attribute's value, or an element's trimmed text.
        value: Span,
        /// In `nodes`.
        attributes: Span,
        /// In `nodes`.
        children: Span,
    }
}

impl Span {
    /// The records it covers, or none if it does not lie in `records`.
    #[inline]
    pub fn of<T>(self, records: &[T]) -> &[T] {
        self.get(records).unwrap_or(&[])
    }

    #[inline]
    pub fn get<T>(self, records: &[T]) -> Option<&[T]> {
        records.get(self.start as usize..)?.get(..self.len as usize)
    }

    pub fn of_text(self, text: &str) -> Option<&str> {
        text.get(self.start as usize..)?.get(..self.len as usize)
    }
}

/// A type that fills a section.
pub trait Record: Pod + Zeroable {
    const TAG: [u8; 4];
}

pub const TEXT_TAG: [u8; 4] = *b"TEXT";
pub const BYTES_TAG: [u8; 4] = *b"BYTE";

macro_rules! sections {
    ($($field:ident: $record:ident = $tag:literal,)*) => {
        $(impl Record for $record { const TAG: [u8; 4] = *$tag; })*

        /// Every section of a pack, as a typed slice.
        #[derive(Clone, Copy, Default)]
        pub struct Tables<'a> {
            /// UTF-8.
            pub text: &'a str,
            /// Texels, sprite runs and shade tables.
            pub bytes: &'a [u8],
            $(pub $field: &'a [$record],)*
        }

        impl<'a> Tables<'a> {
            /// The tag and the bytes of every section that this engine knows, empty or not.
            pub fn sections(&self) -> impl Iterator<Item = ([u8; 4], &'a [u8])> + use<'a> {
                let records = [$((*$tag, bytemuck::cast_slice(self.$field)),)*];
                [(TEXT_TAG, self.text.as_bytes()), (BYTES_TAG, self.bytes)].into_iter().chain(records)
            }

            /// Takes in one section. `None` if the bytes cannot be an array of its records.
            pub(super) fn insert(&mut self, tag: [u8; 4], bytes: &'a [u8]) -> Option<()> {
                // Whole words are a third of the code of patterns of bytes.
                let is = |known: [u8; 4]| u32::from_le_bytes(tag) == u32::from_le_bytes(known);
                match () {
                    _ if bytes.is_empty() => {}
                    _ if is(TEXT_TAG) => self.text = core::str::from_utf8(bytes).ok()?,
                    _ if is(BYTES_TAG) => self.bytes = bytes,
                    $(_ if is(*$tag) => self.$field = bytemuck::try_cast_slice(bytes).ok()?,)*
                    _ => {}
                }
                Some(())
            }
        }
    };
}

sections! {
    nodes: Node = b"NODE",
    scenes: Scene = b"SCEN",
    placements: Placement = b"PLAC",
    lights: Light = b"LITE",
    cameras: Camera = b"CAMS",
    regions: Region = b"REGN",
    emitters: Emitter = b"EMIT",
    platform_paths: PlatformPath = b"PPTH",
    path_points: PathPoint = b"PPNT",
    scene_outlines: SceneOutline = b"SOUT",
    camera_settings: CameraSettings = b"CSET",
    planes: Plane = b"PLAN",
    variants: Variant = b"VARI",
    holes: Hole = b"HOLE",
    pieces: Piece = b"PIEC",
    grid_levels: GridLevel = b"GLEV",
    grid_cells: GridCell = b"GCEL",
    textures: Texture = b"TEXS",
    texture_animations: TextureAnimation = b"TANI",
    texture_frames: TextureFrame = b"TFRM",
    tile_layers: TileLayer = b"TLAY",
    tile_kinds: TileKind = b"TKND",
    definitions: Definition = b"DEFN",
    animations: Animation = b"ANIM",
    directions: Direction = b"DIRS",
    steps: Step = b"STEP",
    sprites: Sprite = b"SPRT",
    silhouettes: Silhouette = b"SILH",
    cycles: Cycle = b"CYCL",
    sprite_banks: SpriteBank = b"BANK",
    remaps: Remap = b"RMAP",
    layouts: Layout = b"LAYO",
    corners: Corner = b"CORN",
    areas: Area = b"AREA",
    scalings: Scaling = b"SCAL",
    knots: Knot = b"KNOT",
    facets: Facet = b"FACE",
    details: Detail = b"DETL",
    backdrops: Backdrop = b"BACK",
    layers: Layer = b"LAYR",
    props: Prop = b"PROP",
    facings: AreaFacing = b"AFAC",
    fonts: Font = b"FONT",
    glyphs: Glyph = b"GLYF",
    prototypes: Prototype = b"PROT",
    features: Feature = b"FEAT",
    scripts: Script = b"YARN",
    baked_scenes: BakedScene = b"BKSC",
    bvh_nodes: BvhNode = b"BVHN",
    baked_lights: BakedLight = b"BKLT",
    fragments: Fragment = b"FRGM",
    fragment_lights: FragmentLight = b"FRLT",
    baked_outlines: BakedOutline = b"BOUT",
    edges: Edge = b"EDGE",
    audio: AudioWord = b"AUDI",
}

impl<'a> Tables<'a> {
    /// The text that `span` covers, or "" if it covers none.
    pub fn text(&self, span: Span) -> &'a str {
        span.of_text(self.text).unwrap_or("")
    }

    /// The most bytes that any one scene's shade tables take, rounded up to whole words.
    pub fn shade_table_bytes(&self) -> usize {
        let each = self.scenes.iter().map(|it| it.shading.extent().len as usize);
        each.max().unwrap_or(0).next_multiple_of(4)
    }
}

/// 32-bit FNV-1a, never 0. Names are known by hash so that a game's constants outlive a reload.
pub const fn name_hash(name: &str) -> u32 {
    let (bytes, mut hash, mut at) = (name.as_bytes(), 0x811c_9dc5_u32, 0);
    while at < bytes.len() {
        hash = (hash ^ bytes[at] as u32).wrapping_mul(0x0100_0193);
        at += 1;
    }
    if hash == 0 { 1 } else { hash }
}

/// Takes a word at a time to keep start-up quick. Every step can be undone, so damage within one
/// word always changes the result.
pub fn checksum(bytes: &[u8]) -> u32 {
    bytes.as_chunks().0.iter().fold(0x811c_9dc5, |sum: u32, word| {
        (sum ^ u32::from_le_bytes(*word)).wrapping_mul(0x9e37_79b1).rotate_left(15)
    })
}
