use std::fs;

use tempfile::TempDir;

use super::*;
use crate::art::{Bake, Clip, Media, Sheet};

pub(super) fn folder(files: &[(&str, &[u8])]) -> TempDir {
    let root = TempDir::new().unwrap();
    fs::create_dir(root.path().join("art")).unwrap();
    for (name, bytes) in files {
        fs::write(root.path().join(name), bytes).unwrap();
    }
    root
}

#[test]
fn art_is_found_by_name_and_later_media_win() {
    let [red, blue] = ["r", "b"].map(|row| picture(&[row]).to_png().unwrap());
    let root = folder(&[("art/Sky.PNG", &red), ("art/notes.txt", b""), ("Sky.png", &blue)]);
    let mut media = Media::default();
    media.add(&root.path().join("art")).unwrap();
    assert_eq!(media.names().collect::<Vec<_>>(), ["Sky"]);
    assert_eq!(media.image("sky"), Ok(picture(&["r"])));
    media.add(&root.path().join("Sky.png")).unwrap();
    assert_eq!(media.image("Sky"), Ok(picture(&["b"])));
    assert!(!media.contains("notes"));
    assert!(media.add(&root.path().join("gone")).unwrap_err().to_string().contains("gone"));
}

#[test]
fn a_sheet_is_cut_in_reading_order() {
    let image = picture(&["rrgg", "bb.k"]);
    let cut = |frame_width| {
        Clip::from_sheet(
            &image,
            &Sheet { frame: [frame_width, 1], spacing: [0; 2], margin: [0; 2] },
        )
    };
    let frames: Vec<_> = cut(2).unwrap().frames.into_iter().map(|frame| frame.image).collect();
    assert_eq!(frames, ["rr", "gg", "bb", ".k"].map(|row| picture(&[row])));
    for width in [3, 5] {
        assert!(cut(width).unwrap_err().to_string().contains("a sheet of 4x2"));
    }
}

#[test]
fn a_sheet_may_have_gaps_and_may_end_with_or_without_them() {
    let sheet = Sheet { frame: [2, 1], spacing: [1, 2], margin: [2, 1] };
    let rows = ["kkkkkkkkkk", "kkrrkggkkk", "kkkkkkkkkk", "kkkkkkkkkk", "kkbbk.rkkk", "kkkkkkkkkk"];
    for (width, height) in [(9, 6), (7, 5), (8, 5), (10, 6)] {
        let clip = Clip::from_sheet(&picture(&rows).cropped(0, 0, width, height), &sheet).unwrap();
        let frames: Vec<_> = clip.frames.into_iter().map(|frame| frame.image).collect();
        assert_eq!(frames, ["rr", "gg", "bb", ".r"].map(|row| picture(&[row])), "{width}x{height}");
    }
}

#[test]
fn a_model_comes_before_its_texture_and_all_its_files_are_inputs() {
    let root = folder(&[
        ("art/Fin.obj", b"mtllib Fin.mtl\nv 0 0 0\nv 9 0 0\nv 0 9 0\nusemtl a\nf 1 2 3"),
        ("art/Fin.mtl", b"newmtl a\nmap_Kd Fin.png"),
        ("art/Fin.png", &picture(&["r"]).to_png().unwrap()),
    ]);
    let mut media = Media::default();
    media.add(&root.path().join("art")).unwrap();
    assert!(media.is_model("Fin") && media.image("Fin").is_err());
    let how = Bake { angle: 135.0, across: 1.0, up: 1.0, scale: 1.0, outline: false };
    media.bake("Fin", &how).unwrap();
    let inputs: Vec<_> = media.inputs().filter_map(|path| path.file_name()).collect();
    assert_eq!(inputs, ["art", "Fin.mtl", "Fin.obj", "Fin.png"]);
}
