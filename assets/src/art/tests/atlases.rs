use super::media::folder;
use super::*;
use crate::art::{ArtError, Clip, Media, atlas};

/// As Aseprite writes it, with the second frame trimmed.
const ASEPRITE: &str = r#"{"frames": {
  "Hero 10.aseprite": {"frame": {"x": 0, "y": 0, "w": 2, "h": 2}, "rotated": false, "duration": 50},
  "Hero 2.aseprite": {"frame": {"x": 2, "y": 0, "w": 1, "h": 1}, "duration": 70,
    "spriteSourceSize": {"x": 1, "y": 1, "w": 1, "h": 1}, "sourceSize": {"w": 2, "h": 2}}},
"meta": {"image": "C:\\work\\Packed.png", "frameTags": [
  {"name": "back", "from": 0, "to": 1, "direction": "reverse", "repeat": "2"}]}}"#;
/// As TexturePacker writes it, with one frame rotated.
const PACKER: &str = r#"{"frames": [
  {"filename": "walk_10.png", "frame": {"x": 0, "y": 0, "w": 2, "h": 3}, "rotated": true},
  {"filename": "crate.png", "frame": {"x": 0, "y": 0, "w": 1, "h": 1}},
  {"filename": "walk_9.png", "frame": {"x": 1, "y": 0, "w": 1, "h": 1}}],
"meta": {"image": "renamed since.png"}}"#;

fn packed() -> Image {
    picture(&["rgb", "kk."])
}

fn load(json: &str, image_name: &str) -> Result<Clip, ArtError> {
    let png = packed().to_png().unwrap();
    let root = folder(&[("art/Hero.json", json.as_bytes()), (image_name, &png)]);
    let mut media = Media::default();
    media.add(&root.path().join("art")).unwrap();
    media.clip("Hero")
}

fn animations(clip: &Clip) -> Vec<(&str, &[usize], bool)> {
    clip.animations.iter().map(|it| (&it.name[..], &it.frames[..], it.looping)).collect()
}

#[test]
fn aseprites_atlas_keeps_its_order_times_borders_and_tags() {
    let clip = load(ASEPRITE, "art/Packed.png").unwrap();
    let frames: Vec<_> = clip.frames.iter().map(|it| (it.image.clone(), it.millis)).collect();
    assert_eq!(frames, [(picture(&["rg", "kk"]), 50), (picture(&["..", ".b"]), 70)]);
    assert_eq!(animations(&clip), [("back", &[1, 0, 1, 0][..], false)]);
}

#[test]
fn texture_packers_atlas_is_turned_upright_and_animated_by_name() {
    let clip = load(PACKER, "art/Hero.png").unwrap();
    assert_eq!(clip.frames[0].image, picture(&["b.", "gk", "rk"]));
    assert_eq!(animations(&clip), [("walk", &[2, 0][..], true), ("crate", &[1], true)]);
}

#[test]
fn a_pivot_counts_unless_it_is_the_packers_default() {
    let pivot = |json: &str| {
        let json = ASEPRITE.replace("\"duration\": 70", json);
        load(&json, "art/Packed.png").unwrap().frames[1].pivot
    };
    assert_eq!(pivot(r#""pivot": {"x": 0.5, "y": 1}"#), Some([1, 2]));
    assert_eq!(pivot(r#""anchor": {"x": 1, "y": 0.5}"#), Some([2, 1]));
    assert_eq!(pivot(r#""pivot": {"x": 0.5, "y": 0.5}"#), None);
}

#[test]
fn other_json_leaves_its_picture_alone_and_a_faulty_atlas_is_named() {
    assert_eq!(load(r#"{"frames": 3, "frame": 1}"#, "art/Hero.png"), Ok(Clip::still(packed())));
    for (json, image_name, wanted) in [
        (PACKER.replace("true}", "true"), "art/Hero.png", "Hero.json:3: not valid JSON"),
        (PACKER.replace("true", "false"), "art/Hero.png", "\"walk_10.png\" lies outside the image"),
        (PACKER.into(), "art/Other.png", "Hero.json: the image `renamed since.png` does not exist"),
        (ASEPRITE.replace("\"to\": 1", "\"to\": 2"), "art/Hero.png", "the tag \"back\""),
    ] {
        let message = load(&json, image_name).unwrap_err().to_string();
        assert!(message.contains(wanted), "{message}");
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_damaged_atlas_is_refused_or_usable(
        bytes in prop_oneof![mutated(ASEPRITE.into()), mutated(PACKER.into())]
    ) {
        if let Ok(Some(clip)) = atlas::clip(&bytes, &mut |_| Ok(packed())) {
            let mut played = clip.animations.iter().flat_map(|animation| &animation.frames);
            prop_assert!(!clip.frames.is_empty() && played.all(|&frame| frame < clip.frames.len()));
        }
    }
}
