//! Comparing pictures.

use std::path::{Path, PathBuf};

use isolume_assets::Image;

fn golden_folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("golden")
}

/// Writes `golden/NAME.actual.png` for a person to look at, and returns its path.
pub fn save_evidence(name: &str, picture: &Image) -> PathBuf {
    let path = golden_folder().join(format!("{name}.actual.png"));
    std::fs::create_dir_all(golden_folder()).expect("a folder for pictures");
    std::fs::write(&path, picture.to_png().expect("a valid picture")).expect("a writable folder");
    path
}

/// Fails unless `picture` is exactly `golden/NAME.png`. To accept a new or changed picture, look at
/// the `NAME.actual.png` that this leaves, and rename it.
#[track_caller]
pub fn assert_golden(name: &str, picture: &Image) {
    let path = golden_folder().join(format!("{name}.png"));
    let fault = match std::fs::read(&path) {
        Ok(bytes) => difference(&Image::from_png(&bytes).expect("a valid golden picture"), picture),
        Err(error) => Some(error.to_string()),
    };
    if let Some(fault) = fault {
        panic!("{}: {fault}; see {}", path.display(), save_evidence(name, picture).display());
    }
}

/// Fails unless two pictures are equal, and then leaves both to be looked at under `name`.
#[track_caller]
pub fn assert_same(name: &str, wanted: &Image, got: &Image) {
    if let Some(fault) = difference(wanted, got) {
        let wanted = save_evidence(&format!("{name}-wanted"), wanted);
        panic!(
            "{name}: {fault}; see {} and {}",
            wanted.display(),
            save_evidence(name, got).display()
        );
    }
}

fn difference(wanted: &Image, got: &Image) -> Option<String> {
    let size = |image: &Image| (image.width(), image.height());
    if size(wanted) != size(got) {
        return Some(format!("the size is {:?}, not {:?}", size(got), size(wanted)));
    }
    let mut wrong =
        (0..).zip(wanted.pixels().iter().zip(got.pixels())).filter(|(_, (a, b))| a != b);
    let (at, (wanted_pixel, got_pixel)) = wrong.next()?;
    let (x, y) = (at % got.width(), at / got.width());
    Some(format!(
        "{} pixels differ; ({x}, {y}) is {got_pixel:?}, not {wanted_pixel:?}",
        1 + wrong.count()
    ))
}
