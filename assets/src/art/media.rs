//! Art by name: the files that `<media>` elements bring in, read only when they are used.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

use super::bake::{Bake, Baked, bake};
use super::clip::Clip;
use super::file::{self, Inputs};
use super::model::{self, Model};
use super::{ArtError, Image, aseprite, atlas};
use crate::paths;

/// The extensions of art files. Of two files with one name, the earlier kind is used: a source
/// comes before the PNG exported from it, and a model before its texture. A JSON file beside a PNG
/// is still used, as its atlas.
const EXTENSIONS: [&str; 6] = ["vox", "obj", "aseprite", "ase", "png", "json"];

/// Every art file that a scene can name.
#[derive(Debug, Default)]
pub(crate) struct Media {
    files: BTreeMap<String, PathBuf>,
    /// The JSON file that lies beside a PNG of the same name, by the PNG's path.
    atlases: HashMap<PathBuf, PathBuf>,
    inputs: Inputs,
    /// Models are kept, as each is drawn from several sides.
    models: HashMap<PathBuf, Model>,
}

impl Media {
    /// Adds one file, or the files directly in a folder. They replace earlier art of the same names.
    pub fn add(&mut self, path: &Path) -> Result<(), ArtError> {
        let path = path.to_owned();
        self.inputs.0.insert(path.clone());
        let mut files = if path.is_file() {
            if kind(&path).is_none() {
                let remedy = "name a PNG, Aseprite, atlas, OBJ or VOX file, or a folder of them";
                return Err(ArtError::new("not a kind of art that is read", remedy).in_file(&path));
            }
            vec![path]
        } else {
            paths::list(&path).map_err(|cause| {
                let remedy = "name a folder of art or one file, relative to the XML file";
                ArtError::new(format!("cannot read the media: {cause}"), remedy).in_file(&path)
            })?
        };
        files.retain(|path| kind(path).is_some());
        files.sort_by_key(|path| std::cmp::Reverse(kind(path)));
        let mut added = BTreeMap::new();
        for path in files {
            let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
            let replaced = added.insert(name, path.clone());
            if let Some(json) =
                replaced.filter(|it| extension(it) == "json" && extension(&path) == "png")
            {
                self.atlases.insert(path, json);
            }
        }
        for (name, path) in added {
            // A game's own JSON data must not hide an earlier picture of the same name.
            if extension(&path) != "json" || !self.files.contains_key(&name) || self.is_atlas(&path)
            {
                self.files.insert(name, path);
            }
        }
        Ok(())
    }

    /// The name of each file, less its extension.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.files.keys().map(String::as_str)
    }

    /// Every folder and file that was read or looked for.
    pub fn inputs(&self) -> impl Iterator<Item = &Path> {
        self.inputs.0.iter().map(PathBuf::as_path)
    }

    pub fn contains(&self, name: &str) -> bool {
        self.path(name).is_ok()
    }

    pub fn is_model(&self, name: &str) -> bool {
        self.path(name).is_ok_and(|path| matches!(extension(&path), "obj" | "vox"))
    }

    /// A whole picture, or the first frame of an animation.
    pub fn image(&mut self, name: &str) -> Result<Image, ArtError> {
        let path = self.path(name)?;
        Ok(self.decode(&path).map_err(|error| error.in_file(&path))?.frames.swap_remove(0).image)
    }

    /// The palette index of each pixel, if the picture is an indexed PNG.
    pub fn indices(&mut self, name: &str) -> Option<Vec<u8>> {
        let path = self.path(name).ok()?;
        super::png_file::indices(&self.inputs.read(&path).ok()?)
    }

    /// All the frames of a file, or of its atlas if it has one.
    pub fn clip(&mut self, name: &str) -> Result<Clip, ArtError> {
        let path = self.path(name)?;
        if let Some(json) = self.atlases.get(&path).cloned()
            && let Some(clip) = self.atlas(&json).map_err(|error| error.in_file(&json))?
        {
            return Ok(clip);
        }
        self.decode(&path).map_err(|error| error.in_file(&path))
    }

    /// A model drawn from one side, and any warnings about its files.
    pub fn bake(&mut self, name: &str, how: &Bake) -> Result<(Baked, &[ArtError]), ArtError> {
        let path = self.path(name)?;
        if !self.models.contains_key(&path) {
            let model = match extension(&path) {
                "vox" => self.inputs.read(&path).and_then(|bytes| model::parse_vox(&bytes)),
                _ => model::parse_obj(&path, &mut self.inputs),
            };
            let model = model.map_err(|error| error.in_file(&path))?;
            self.models.insert(path.clone(), model);
        }
        let model = &self.models[&path];
        Ok((bake(model, how).map_err(|error| error.in_file(&path))?, &model.warnings))
    }

    fn decode(&mut self, path: &Path) -> Result<Clip, ArtError> {
        match extension(path) {
            "obj" | "vox" => {
                let remedy = "name a PNG or Aseprite file; models can only be sprites";
                Err(ArtError::new("a model cannot be used here", remedy))
            }
            "json" => self.atlas(path)?.ok_or_else(|| {
                ArtError::new(
                    "this JSON is not an atlas",
                    "export it from Aseprite or TexturePacker",
                )
            }),
            extension => match self.inputs.read(path)? {
                bytes if extension != "png" || aseprite::is_aseprite(&bytes) => {
                    aseprite::clip(&bytes)
                }
                bytes => Image::from_png(&bytes).map(Clip::still),
            },
        }
    }

    fn atlas(&mut self, json: &Path) -> Result<Option<Clip>, ArtError> {
        let inputs = &mut self.inputs;
        atlas::clip(&inputs.read(json)?, &mut |name| {
            // A pair of files that was renamed still has the old name in its JSON.
            let own = json
                .with_extension("png")
                .file_name()
                .unwrap_or_default()
                .to_string_lossy()
                .into_owned();
            let path = name.and_then(|it| file::find(json, it)).or_else(|| file::find(json, &own));
            let path = path.ok_or_else(|| inputs.not_found(json, "image", name.unwrap_or(&own)))?;
            inputs.read_png(&path)
        })
    }

    fn is_atlas(&mut self, json: &Path) -> bool {
        self.atlas(json).is_ok_and(|clip| clip.is_some())
    }

    /// The file of that name, in the same letter case if there is one.
    fn path(&self, name: &str) -> Result<PathBuf, ArtError> {
        let any_case = || self.files.iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
        let found = self.files.get(name).or_else(|| any_case().map(|(_, path)| path));
        found.cloned().ok_or_else(|| {
            let remedy = "add a <media> element that names its file or folder";
            ArtError::new(format!("there is no art named {name:?}"), remedy)
        })
    }
}

/// The place of a file's extension in [`EXTENSIONS`].
fn kind(path: &Path) -> Option<usize> {
    let extension = path.extension()?;
    EXTENSIONS.iter().position(|known| extension.eq_ignore_ascii_case(known))
}

/// A file's extension in lower case, if it is one of [`EXTENSIONS`].
fn extension(path: &Path) -> &'static str {
    kind(path).map_or("", |kind| EXTENSIONS[kind])
}
