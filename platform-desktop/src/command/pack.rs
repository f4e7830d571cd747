//! `isolume pack`.

use std::path::PathBuf;

use super::Failure;
use super::options::Common;

/// Compiles scenes into one pack, in which they share their art
#[derive(clap::Args)]
#[command(after_help = "\
The same input always gives the same bytes.

Example:
  isolume pack hall.xml cellar.xml -o game.pack")]
pub(super) struct Pack {
    /// Scenes and rooms; a game starts in the first
    #[arg(value_name = "SCENE", required = true)]
    scenes: Vec<PathBuf>,
    /// The file to write
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    #[command(flatten)]
    common: Common,
}

impl Pack {
    pub(super) fn run(self) -> Result<(), Failure> {
        let content = self.common.source(&self.scenes)?.load()?;
        content.write(&self.output, content.bytes())
    }
}
