use super::*;
use crate::art::bake::Baked;
use crate::art::{ArtError, Bake, Media};

const HOW: Bake = Bake { angle: 90.0, across: 1.0, up: 1.0, scale: 8.0, outline: false };

fn words(words: &[i32]) -> Vec<u8> {
    words.iter().flat_map(|it| it.to_le_bytes()).collect()
}

fn chunk(tag: &str, content: &[u8], children: &[u8]) -> Vec<u8> {
    [tag.as_bytes(), &words(&[content.len() as i32, children.len() as i32]), content, children]
        .concat()
}

fn dictionary(pairs: &[[&str; 2]]) -> Vec<u8> {
    let texts =
        pairs.iter().flatten().flat_map(|it| [words(&[it.len() as i32]), it.as_bytes().to_vec()]);
    [words(&[pairs.len() as i32])].into_iter().chain(texts).collect::<Vec<_>>().concat()
}

/// A box of 2x2x2 that has a red voxel in front, a green one behind that and a blue one on top of the
/// green. `placements` are the attributes and the frame of each of its uses.
fn file(placements: &[[&[[&str; 2]]; 2]]) -> Vec<u8> {
    let voxels = [0, 0, 0, 1, 0, 1, 0, 2, 0, 1, 1, 3];
    let mut palette = [RED, GREEN, BLUE].concat();
    palette.resize(1024, 255);
    let mut chunks = vec![
        chunk("SIZE", &words(&[2, 2, 2]), &[]),
        chunk("XYZI", &[&words(&[3])[..], &voxels].concat(), &[]),
        chunk("RGBA", &palette, &[]),
    ];
    let transform = |id: i32, [attributes, frame]: [&[[&str; 2]]; 2]| {
        let content =
            [words(&[id]), dictionary(attributes), words(&[id + 1, -1, -1, 1]), dictionary(frame)];
        chunk("nTRN", &content.concat(), &[])
    };
    if !placements.is_empty() {
        let children: Vec<_> = (0..placements.len() as i32).map(|it| 2 + 2 * it).collect();
        let group = [words(&[1, 0, children.len() as i32]), words(&children)].concat();
        chunks.extend([transform(0, [&[], &[]]), chunk("nGRP", &group, &[])]);
        for (&id, &placement) in children.iter().zip(placements) {
            chunks.extend([
                transform(id, placement),
                chunk("nSHP", &words(&[id + 1, 0, 1, 0, 0]), &[]),
            ]);
        }
    }
    [b"VOX ", &words(&[150])[..], &chunk("MAIN", &[], &chunks.concat())].concat()
}

fn baked(bytes: &[u8], how: Bake) -> Result<Baked, ArtError> {
    let root = media::folder(&[("art/M.VOX", bytes)]);
    let mut media = Media::default();
    media.add(&root.path().join("art"))?;
    assert!(media.is_model("M"));
    media.bake("M", &how).map(|it| it.0)
}

#[test]
fn voxels_are_drawn_as_the_same_boxes_in_an_obj_file_are() {
    // An OBJ file's +Y is the voxels' +Z, and its +Z is their -Y.
    let boxes = [("1 0 0", [-1, 0, 0]), ("0 1 0", [-1, 0, -1]), ("0 0 1", [-1, 1, -1])];
    let obj = boxes.map(|(colour, [x, y, z])| {
        let corners = (0..8).map(|n| format!("v {} {} {} {colour}\n", x + (n & 1), y + (n >> 1 & 1), z + (n >> 2)));
        corners.collect::<String>()
            + "f -8 -7 -5 -6\nf -4 -3 -1 -2\nf -8 -7 -3 -4\nf -6 -5 -1 -2\nf -8 -6 -2 -4\nf -7 -5 -1 -3\n"
    });
    let root = media::folder(&[("art/M.obj", obj.concat().as_bytes())]);
    let mut media = Media::default();
    media.add(&root.path().join("art")).unwrap();
    for angle in [0.0, 90.0, 180.0, 270.0] {
        let how = Bake { angle, ..HOW };
        let (ours, theirs) = (baked(&file(&[]), how).unwrap(), media.bake("M", &how).unwrap().0);
        assert!(ours == theirs, "at {angle} degrees");
    }
}

#[test]
fn objects_are_moved_turned_and_hidden_as_the_scene_says() {
    let plain = baked(&file(&[]), HOW).unwrap();
    let moved: [&[[&str; 2]]; 2] = [&[], &[["_t", "40 -7 12"]]];
    let hidden: [&[[&str; 2]]; 2] = [&[["_hidden", "1"]], &[]];
    assert!(baked(&file(&[moved, hidden]), HOW).unwrap() == plain, "it stands on its own base");

    // Half a turn about Z negates the first two rows.
    let turned = baked(&file(&[[&[], &[["_r", "52"]]]]), Bake { angle: 270.0, ..HOW });
    assert!(turned.unwrap() == plain);
    let stacked = baked(&file(&[[&[], &[]], [&[], &[["_t", "0 0 2"]]]]), HOW).unwrap();
    assert_eq!(stacked.image.height(), plain.image.height() + 16);

    let said = |bytes: &[u8]| baked(bytes, HOW).unwrap_err().to_string();
    assert!(said(&file(&[hidden])).ends_with("M.VOX: the file has no voxels that show"));
    assert!(said(&file(&[])[..40]).contains("M.VOX: "));
}

proptest! {
    #![proptest_config(seeded())]
    #[test]
    fn damaged_files_never_panic(bytes in mutated(file(&[[&[], &[["_t", "1 2 3"], ["_r", "17"]]]]))) {
        let _ = crate::art::model::parse_vox(&bytes);
    }
}
