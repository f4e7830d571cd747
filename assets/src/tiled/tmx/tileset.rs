//! Tilesets: sheets and collections, in the map or in files of their own.

use std::collections::HashMap;
use std::path::PathBuf;
use std::rc::Rc;

use super::{OFFSET, Properties, cells, class_of, colour, json};
use crate::art::{ArtError, Image, Rgb, read_image};
use crate::diagnostic::Report;
use crate::limits;
use crate::read::{Files, remedy_for};
use crate::xml::{Fields, Node, Text};

/// The values of `objectalignment`, and where each puts an object's position in its picture.
const ALIGNMENTS: [(&str, [f64; 2]); 10] = [
    ("unspecified", [0.5, 1.0]),
    ("topleft", [0.0, 0.0]),
    ("top", [0.5, 0.0]),
    ("topright", [1.0, 0.0]),
    ("left", [0.0, 0.5]),
    ("center", [0.5, 0.5]),
    ("right", [1.0, 0.5]),
    ("bottomleft", [0.0, 1.0]),
    ("bottom", [0.5, 1.0]),
    ("bottomright", [1.0, 1.0]),
];

#[derive(Default)]
pub(crate) struct Tileset {
    pub name: String,
    /// The file that it was to be read from, if any.
    pub path: Option<PathBuf>,
    /// Why it could not be read. As in Tiled, that matters only if one of its tiles is used.
    pub fault: Option<ArtError>,
    pub sheet: Option<Sheet>,
    /// How far its pictures are moved, in pixels.
    pub offset: [f64; 2],
    /// As [`ALIGNMENTS`].
    pub alignment: [f64; 2],
    /// Whether its pictures are resized to the map's cells, and whether they then keep their shape.
    pub fits_cell: bool,
    pub keeps_aspect: bool,
    pub properties: Properties,
    /// The tiles that the file says anything about.
    pub tiles: HashMap<u32, Tile>,
}

pub(crate) struct Sheet {
    pub source: ImageSource,
    pub tile_size: [u32; 2],
    pub spacing: u32,
    pub margin: u32,
}

#[derive(Default)]
pub(crate) struct Tile {
    pub class: String,
    pub properties: Properties,
    /// In a collection, its image, and the left, top, width and height of its part of that.
    pub image: Option<(ImageSource, [Option<u32>; 4])>,
    /// The id of each frame's tile, and its milliseconds.
    pub frames: Vec<(u32, u32)>,
}

/// An `<image>`, which is decoded only if it is used.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct ImageSource {
    bytes: ImageBytes,
    /// The colour that stands for clear.
    key: Option<Rgb>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
enum ImageBytes {
    File(PathBuf),
    Base64(Rc<str>),
}

impl ImageSource {
    /// `None` if the element names no image.
    pub(super) fn of(node: &Node, files: &Files, report: &Report) -> Option<Self> {
        let fields = Fields::foreign(node, report);
        let file = fields.text("source").map(|it| ImageBytes::File(files.resolve(it)));
        let bytes =
            file.or_else(|| Some(ImageBytes::Base64(fields.child("data")?.text[..].into())))?;
        let key = fields.parsed("trans", colour).map(|[red, green, blue, _]| [red, green, blue]);
        Some(Self { bytes, key })
    }

    pub fn load(&self, files: &mut Files) -> Result<Image, ArtError> {
        let image = match &self.bytes {
            ImageBytes::File(path) => {
                files.inputs.insert(path.clone());
                if !path.exists() {
                    let cause = format!("the image `{}` does not exist", path.display());
                    return Err(ArtError::new(cause, remedy_for(path, "find it again in Tiled")));
                }
                read_image(path)?
            }
            ImageBytes::Base64(text) => {
                let bytes = cells::base64(text);
                Image::from_png(
                    &bytes.map_err(|it| ArtError::new(it, "save the image as a file"))?,
                )?
            }
        };
        Ok(self.key.map_or_else(|| image.clone(), |key| image.keyed(key)))
    }
}

impl Tileset {
    /// Reads a `<tileset>` of a map or a template, or the file that it names.
    pub(super) fn read(node: &Node, files: &mut Files, report: &Report) -> Self {
        let Some(source) = Fields::foreign(node, report).text("source") else {
            return Self::of(node, files, report);
        };
        let path = Some(files.resolve(source));
        match load(source, "tileset", files, report) {
            Ok(root) => Self { path, ..Self::of(&root, files, report) },
            Err(fault) => Self { path, fault: Some(fault), ..Self::default() },
        }
    }

    fn of(node: &Node, files: &Files, report: &Report) -> Self {
        let fields = Fields::foreign(node, report);
        let pixels = |name| fields.whole(name, 0..=Image::MAX_SIDE).unwrap_or(0);
        let source = fields.child("image").and_then(|it| ImageSource::of(it, files, report));
        let sheet = source.map(|source| Sheet {
            source,
            tile_size: ["tilewidth", "tileheight"]
                .map(|it| fields.required_number(it, 1.0..=Image::MAX_SIDE.into()) as u32),
            spacing: pixels("spacing"),
            margin: pixels("margin"),
        });
        let offset = fields.child("tileoffset").map(|it| Fields::foreign(it, report));
        let along = |axis| offset.as_ref().and_then(|it| it.number(axis, OFFSET)).unwrap_or(0.0);
        let tiles = fields.children("tile").map(|it| tile(&Fields::foreign(it, report), files));
        Self {
            name: fields.string("name").unwrap_or_else(|| "tiles".into()),
            path: None,
            fault: None,
            sheet,
            offset: ["x", "y"].map(along),
            alignment: fields.keyword("objectalignment", &ALIGNMENTS).unwrap_or(ALIGNMENTS[0].1),
            fits_cell: fields.string("tilerendersize").is_some_and(|it| it == "grid"),
            keeps_aspect: fields.string("fillmode").is_some_and(|it| it == "preserve-aspect-fit"),
            properties: Properties::of(node),
            tiles: tiles.collect(),
        }
    }

    pub fn class_of(&self, id: u32) -> &str {
        self.tiles.get(&id).map_or("", |it| &it.class)
    }

    /// A tile's own properties, over those of the tileset.
    pub fn properties_of(&self, id: u32) -> Properties {
        let own = self.tiles.get(&id).map(|it| it.properties.over(&self.properties));
        own.unwrap_or_else(|| self.properties.clone())
    }
}

fn tile(fields: &Fields<'_>, files: &Files) -> (u32, Tile) {
    let report = fields.report;
    let whole = |fields: &Fields<'_>, name| fields.whole(name, 0..=u32::MAX).unwrap_or(0);
    let frames = fields.child("animation").map_or_else(Vec::new, |it| {
        Fields::foreign(it, report).children_up_to("frame", limits::FRAMES)
    });
    let frames = frames.into_iter().map(|it| Fields::foreign(it, report));
    let part = ["x", "y", "width", "height"].map(|it| fields.whole(it, 0..=Image::MAX_SIDE));
    let source = fields.child("image").and_then(|it| ImageSource::of(it, files, report));
    let tile = Tile {
        class: class_of(fields),
        properties: Properties::of(fields.node),
        image: source.map(|it| (it, part)),
        frames: frames
            .map(|it| (whole(&it, "tileid"), whole(&it, "duration").min(60_000)))
            .collect(),
    };
    (whole(fields, "id"), tile)
}

/// Loads the file that `source` names, whose root must be called `kind`.
pub(super) fn load(
    source: Text<'_>,
    kind: &str,
    files: &mut Files,
    report: &Report,
) -> Result<Rc<Node>, ArtError> {
    let path = files.resolve(source);
    files.inputs.insert(path.clone());
    let fault = |cause: &str, remedy: &str| {
        ArtError::new(format!("the {kind} `{}` {cause}", path.display()), remedy)
    };
    if !path.is_file() {
        return Err(fault("does not exist", &remedy_for(&path, "find it again in Tiled")));
    }
    let root = match json::is_json(&path) {
        true => Some(json::read(&path, kind, files.whole_file(&path))?),
        false => files
            .load(&path, report)
            .map_err(|error| fault(&format!("cannot be read: {error}"), "check its permissions"))?,
    };
    root.filter(|it| it.is(kind)).ok_or_else(|| fault("is not valid", "save it again from Tiled"))
}
