//! Compiling scenes that are written in the test.

use isolume_assets::{Compiled, Compiler, Image};
use tempfile::TempDir;

use crate::kit;

/// A temporary folder of art. A scene in it can use `<definitions src="kit.xml"/>`, which gives:
///
/// - the tiles `Stone`, `Brick`, `Wood`, `Grass`, `Plaster` and `White`;
/// - `Walker`, a 12x28 sprite on a cylinder of radius 4 and height 26;
/// - `Chest`, a 24x20 sprite on a box of 12x12x12;
/// - every image added with [`Project::image`], by its name.
pub struct Project {
    folder: TempDir,
}

impl Default for Project {
    fn default() -> Self {
        let project = Self { folder: TempDir::new().expect("a temporary folder") };
        std::fs::create_dir(project.folder.path().join("art")).expect("an art folder");
        let project = project.file("kit.xml", kit::definitions());
        kit::images().iter().fold(project, |project, (name, image)| project.image(name, image))
    }
}

impl Project {
    /// Adds an image.
    #[must_use]
    pub fn image(self, name: &str, image: &Image) -> Self {
        self.file(&format!("art/{name}.png"), image.to_png().expect("a valid image"))
    }

    /// Adds any file.
    #[must_use]
    pub fn file(self, name: &str, contents: impl AsRef<[u8]>) -> Self {
        std::fs::write(self.folder.path().join(name), contents).expect("a writable folder");
        self
    }

    /// Where a file of the project is, or would be.
    pub fn path(&self, name: &str) -> std::path::PathBuf {
        self.folder.path().join(name)
    }

    /// A compiler for whole scene files, each given as its name and its XML.
    pub fn compiler(&self, scenes: &[(&str, &str)]) -> Compiler {
        scenes.iter().fold(Compiler::new(), |compiler, (name, xml)| {
            compiler.scene_xml(self.folder.path().join(format!("{name}.xml")), xml)
        })
    }

    /// Compiles one whole scene file, as the scene `test`.
    #[track_caller]
    pub fn compile(&self, xml: &str) -> Compiled {
        self.compiler(&[("test", xml)]).compile().unwrap_or_else(|error| panic!("{error}\n{xml}"))
    }
}

/// Compiles a scene in pixel projection on a grid of 1, with the kit of [`Project`] included.
#[track_caller]
pub fn compile(head: &str, body: &str) -> Compiled {
    Project::default().compile(&format!(
        r#"<scene gridsize="1" levelsize="1" projection="pixel">
<head><definitions src="kit.xml"/>{head}</head>
<body>{body}</body>
</scene>"#
    ))
}
