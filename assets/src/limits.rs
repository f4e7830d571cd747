//! The most that the compiler accepts. `docs/scene-format.md` lists these for authors.

/// Bytes in one XML file.
pub(crate) const FILE_BYTES: usize = 16 << 20;
/// Bytes in all the XML files of one pack.
pub(crate) const TOTAL_BYTES: usize = 64 << 20;
/// Elements in one XML file.
pub(crate) const XML_ELEMENTS: usize = 200_000;
/// Attributes on one element.
pub(crate) const ATTRIBUTES: usize = 64;
/// Elements inside one another.
pub(crate) const NESTING: usize = 32;
/// `<definitions>` elements in a scene and the files it includes; separately, `<media>` elements.
pub(crate) const INCLUDES: usize = 1024;
/// The largest coordinate or length, in world units.
pub(crate) const EXTENT: i32 = 16_384;
/// Floors and walls in a scene, the sides of boxes included.
pub(crate) const PLANES: usize = 30_000;
/// `<hole>`s in one plane.
pub(crate) const HOLES: usize = 256;
/// Steps in a flight of stairs.
pub(crate) const STEPS: u32 = 64;
/// `<point>`s of a platform.
pub(crate) const PATH_POINTS: usize = 256;
/// `<particles>` in a scene.
pub(crate) const EMITTERS: usize = 256;
/// Materials that one plane can swap to.
pub(crate) const SWAPS: usize = 15;
/// Objects and characters in a scene; separately, its lights and its events.
pub(crate) const ELEMENTS: usize = 10_000;
/// Materials that one material is made of, counting every use.
pub(crate) const MATERIAL_PARTS: usize = 64;
/// Directions of one object definition.
pub(crate) const DIRECTIONS: usize = 64;
/// Frames in one animation.
pub(crate) const FRAMES: usize = 255;
/// The least and greatest zoom.
pub(crate) const ZOOM: std::ops::RangeInclusive<f64> = 0.05..=8.0;
/// Animations of one object definition.
pub(crate) const ANIMATIONS: usize = 128;
/// Emissive, cycling and HUD colours in a scene.
pub(crate) const RESERVED_COLOURS: usize = 128;
/// Object definitions that one scene can see.
pub(crate) const DEFINITIONS: usize = 4096;
/// A body's radius, width, depth or height, in world units.
pub(crate) const BODY: f64 = 2048.0;
/// Cameras in a scene.
pub(crate) const CAMERAS: usize = 256;
/// A cell's side, in world units.
pub(crate) const CELL: u32 = 4096;
/// How far a light or camera may be from the origin along each axis, in world units.
pub(crate) const REACH: f64 = 32_767.0;
/// Pixels of art that one pack decodes and makes into sprites.
pub(crate) const ART_PIXELS: u64 = 64 << 20;
/// Frames in all the animations of a pack, counting every direction.
pub(crate) const TOTAL_FRAMES: u64 = 200_000;
/// Effects and tunes in a pack.
pub(crate) const SOUNDS: usize = 4096;
/// Bytes that they take in it.
pub(crate) const SOUND_BYTES: usize = 64 << 20;
/// The length of a recording, or of some notes.
pub(crate) const SOUND_SECONDS: usize = 600;
/// A WAV file's samples a second.
pub(crate) const SAMPLE_RATES: std::ops::RangeInclusive<u32> = 1000..=384_000;
/// The ticks of a module before it repeats.
pub(crate) const MODULE_TICKS: usize = 60_000;
/// Bytes in one line of a script, and in one translation or phrase.
pub(crate) const LINE_BYTES: usize = 4096;
/// Names, numbers and signs in one expression of a script.
pub(crate) const EXPRESSION_TOKENS: usize = 200;
/// Parentheses inside one another, in an expression of a script.
pub(crate) const PARENTHESES: usize = 16;
/// Lines and options in a pack's scripts; separately, their variables, nodes, items and `once`s.
pub(crate) const SCRIPT_RECORDS: usize = 65_000;
/// Smart variables inside one another.
pub(crate) const SMART_NESTING: usize = 8;
/// The bytecode that smart variables may expand a pack's scripts to.
pub(crate) const CODE_BYTES: usize = 4 << 20;
/// Pairs of variables' names that are compared, to find misspellings among undeclared ones.
pub(crate) const NAME_COMPARISONS: usize = 300_000;
/// `<item>`s in a pack.
pub(crate) const ITEMS: usize = 1024;
/// `<tilemap>`s in a scene.
pub(crate) const TILEMAPS: usize = 64;
/// Tilesets of one Tiled map; separately, its layers.
pub(crate) const TILESETS: usize = 1024;
pub(crate) const TILEMAP_LAYERS: usize = 256;
/// Cells in all the layers of a map, and those of them that hold a tile.
pub(crate) const TILEMAP_CELLS: usize = 1 << 22;
pub(crate) const TILEMAP_TILES: usize = 1 << 18;
/// The width or height of a map's cells, in pixels.
pub(crate) const TILEMAP_CELL: f64 = 1024.0;
/// Custom properties of one thing in a map.
pub(crate) const PROPERTIES: usize = 256;
/// Scenes in a pack.
pub(crate) const SCENES: usize = 255;
/// Walkboxes, hotspots and other areas in a scene.
pub(crate) const AREAS: usize = 512;
/// Corners of one polygon.
pub(crate) const POLYGON_CORNERS: usize = 256;
/// Corners of all of a scene's areas.
pub(crate) const SCENE_CORNERS: usize = 2048;
/// Where a polygon's corner may be, along each axis.
pub(crate) const CORNER: std::ops::RangeInclusive<f64> = -4096.0..=EXTENT as f64;
/// `<scaling>` elements in a scene; separately, `<set>`s in one of them.
pub(crate) const SCALINGS: usize = 16;
/// Pivots in one set.
pub(crate) const PIVOTS: usize = 64;
/// A size or a speed given by scaling.
pub(crate) const SCALE: std::ops::RangeInclusive<f64> = 0.01..=16.0;
/// `<layer>`s in a room.
pub(crate) const LAYERS: usize = 32;
