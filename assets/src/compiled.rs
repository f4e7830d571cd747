//! What a compile gives, when it works and when it does not.

use std::fmt;
use std::path::PathBuf;

use isolume_core::Pack;

use crate::{Diagnostic, Severity};

/// A pack, and what was learnt in making it.
#[derive(Clone)]
pub struct Compiled {
    words: Vec<u32>,
    sizes: Vec<AssetSize>,
    reductions: Vec<ColourReduction>,
    warnings: Vec<Diagnostic>,
    inputs: Vec<PathBuf>,
}

/// How much of a pack one asset takes up. Art that two assets share counts toward the first.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct AssetSize {
    /// What sort of thing it is, such as "material", "definition", "shade tables" or "scene".
    pub kind: &'static str,
    /// Its name in the XML.
    pub name: String,
    /// Its size in bytes.
    pub bytes: usize,
}

/// What a scene's own art lost by having more colours than one scene can show.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ColourReduction {
    /// The scene's name.
    pub scene: String,
    /// How many distinct colours its art has.
    pub colours: usize,
    /// How many it is shown in.
    pub kept: usize,
    /// The mean change to a pixel's red, green and blue, out of 255.
    pub mean_error: f64,
    /// The greatest change to any one of them.
    pub worst_error: u8,
}

/// A finished pack that the engine has been seen to accept.
pub(crate) struct Written {
    pub words: Vec<u32>,
    pub sizes: Vec<AssetSize>,
    pub reductions: Vec<ColourReduction>,
}

impl Compiled {
    pub(crate) fn new(written: Written, warnings: Vec<Diagnostic>, inputs: Vec<PathBuf>) -> Self {
        let Written { words, sizes, reductions } = written;
        Self { words, sizes, reductions, warnings, inputs }
    }

    /// The pack's bytes, aligned as [`Pack::open`] needs.
    pub fn bytes(&self) -> &[u8] {
        bytemuck::cast_slice(&self.words)
    }

    /// The pack, opened.
    pub fn pack(&self) -> Pack<'_> {
        Pack::open(self.bytes()).expect("the compiler has opened these bytes once already")
    }

    /// What may not be as the author meant.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// Every file and folder that was read or looked for, sorted. Compile again when one changes.
    pub fn inputs(&self) -> &[PathBuf] {
        &self.inputs
    }

    /// Where the bytes went, largest first. They add up to the length of the pack.
    pub fn sizes(&self) -> &[AssetSize] {
        &self.sizes
    }

    /// The scenes whose art had to be reduced to fewer colours, in their order.
    pub fn colour_reductions(&self) -> &[ColourReduction] {
        &self.reductions
    }
}

impl fmt::Debug for Compiled {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Compiled");
        fields.field("bytes", &self.bytes().len()).field("warnings", &self.warnings).finish()
    }
}

/// Why no pack was made. `Display` and `Debug` both list every problem in full.
#[derive(Clone)]
pub struct CompileError {
    diagnostics: Vec<Diagnostic>,
    inputs: Vec<PathBuf>,
}

impl CompileError {
    pub(crate) fn new(diagnostics: Vec<Diagnostic>, inputs: Vec<PathBuf>) -> Self {
        Self { diagnostics, inputs }
    }

    /// Any warnings, then the errors.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    /// The errors alone. There is at least one.
    pub fn errors(&self) -> impl Iterator<Item = &Diagnostic> {
        self.diagnostics.iter().filter(|it| it.severity() == Severity::Error)
    }

    /// Every file and folder that was read or looked for, sorted. Compile again when one changes.
    pub fn inputs(&self) -> &[PathBuf] {
        &self.inputs
    }
}

impl fmt::Display for CompileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let each: Vec<_> = self.diagnostics.iter().map(Diagnostic::to_string).collect();
        f.write_str(&each.join("\n\n"))
    }
}

impl fmt::Debug for CompileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\n{self}")
    }
}

impl std::error::Error for CompileError {}
