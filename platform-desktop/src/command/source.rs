//! Where content comes from: scene files to compile, or a pack.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use isolume_assets::{AssetSize, ColourReduction, Compiler};
use isolume_core::{Pack, format};

use super::{Failure, output, progress};
use crate::watch::Build;

#[derive(Clone)]
pub(super) enum Source {
    Pack(PathBuf),
    Scenes { paths: Vec<PathBuf>, zoom: Option<f64>, placeholders: bool },
}

impl Source {
    pub(super) fn new(
        paths: &[PathBuf],
        zoom: Option<f64>,
        placeholders: bool,
    ) -> Result<Self, Failure> {
        let Some(pack) = paths.iter().find(|path| is_pack(path)) else {
            return Ok(Self::Scenes { paths: paths.to_vec(), zoom, placeholders });
        };
        let cannot = |what| {
            let cause = format!("{} is a pack, which cannot be {what}", pack.display());
            Err(Failure::usage(cause, "give the scene files that it was made from"))
        };
        match (paths, zoom) {
            ([_], None) => Ok(Self::Pack(pack.clone())),
            ([_], Some(_)) => cannot("zoomed"),
            _ => cannot("joined to other scenes"),
        }
    }

    /// Reads everything afresh.
    pub(super) fn build(&self) -> Build {
        match self {
            Self::Pack(path) => Build {
                outcome: read_pack(path).map_err(|failure| failure.to_string()),
                warnings: Vec::new(),
                inputs: vec![path.clone()],
                sizes: Vec::new(),
                reductions: Vec::new(),
            },
            Self::Scenes { paths, zoom, placeholders } => {
                let compiler = paths.iter().fold(Compiler::new(), Compiler::scene);
                let compiler = zoom.iter().copied().fold(compiler, Compiler::zoom);
                progress::compile(compiler.placeholders(*placeholders))
            }
        }
    }

    /// Builds once, and prints any warnings.
    pub(super) fn load(&self) -> Result<Content, Failure> {
        let build = self.build();
        build.print_warnings();
        let Build { outcome, inputs, sizes, reductions, .. } = build;
        Ok(Content { words: outcome.map_err(Failure::worded)?, inputs, sizes, reductions })
    }
}

/// A damaged pack may be known only by its name. Only plain files can be read twice.
fn is_pack(path: &Path) -> bool {
    let mut start = format::MAGIC.map(|_| 0);
    let read =
        path.is_file() && File::open(path).and_then(|mut it| it.read_exact(&mut start)).is_ok();
    match read {
        true if start == format::MAGIC => true,
        _ => has_extension(path, "pack"),
    }
}

pub(super) fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|it| it.eq_ignore_ascii_case(extension))
}

fn read_pack(path: &Path) -> Result<Vec<u32>, Failure> {
    let bytes = std::fs::read(path).map_err(|error| {
        Failure::file(path, format!("cannot read it: {error}"), "check its path")
    })?;
    let mut words = vec![0_u32; bytes.len().div_ceil(4)];
    let aligned = &mut bytemuck::cast_slice_mut(&mut words)[..bytes.len()];
    aligned.copy_from_slice(&bytes);
    Pack::open(aligned).map_err(|error| {
        let message = error.to_string();
        let (cause, remedy) = message.split_once("; ").unwrap_or((&message, "rebuild it"));
        Failure::file(path, cause, remedy)
    })?;
    Ok(words)
}

/// A valid pack, and where it came from.
pub(super) struct Content {
    pub(super) words: Vec<u32>,
    inputs: Vec<PathBuf>,
    /// This and `reductions` are empty unless it has just been compiled.
    pub(super) sizes: Vec<AssetSize>,
    pub(super) reductions: Vec<ColourReduction>,
}

impl Content {
    pub(super) fn bytes(&self) -> &[u8] {
        bytemuck::cast_slice(&self.words)
    }

    pub(super) fn pack(&self) -> Pack<'_> {
        Pack::open(self.bytes()).expect("these bytes have been opened once already")
    }

    /// Writes something made from this content, whole or not at all, and never over an input.
    pub(super) fn write(&self, path: &Path, bytes: &[u8]) -> Result<(), Failure> {
        if let Ok(target) = path.canonicalize()
            && target.is_file()
            && self.inputs.iter().any(|input| input.canonicalize().is_ok_and(|it| it == target))
        {
            let cause = "the output would replace one of the scene's own files";
            return Err(Failure::file(path, cause, "give the output another name"));
        }
        output::write(path, bytes)
    }
}
