//! The shadow of one who is above a crate falls on its top.

use isolume_assets::Image;
use isolume_core::*;
use isolume_tests::{Project, Rig, assert_same, vec3};

/// A white slab whose top is at a height of 14, with a walker somewhere.
fn picture(shadows: &str, [x, y, z]: [i32; 3], parts: &[Rect]) -> (Image, Point) {
    let xml = format!(
        r#"<scene gridsize="1" levelsize="1" projection="pixel" shadows="{shadows}">
<head><definitions src="kit.xml"/><light intensity="100"/><objectDefinition name="Slab" castShadows="false">
<displayModel src="Slab" anchor="24,18"/><collisionModel><box width="24" depth="24" height="6"/></collisionModel>
</objectDefinition></head><body><floor src="White" width="120" height="120"/><camera x="60" y="60" z="14"/>
<object definition="Slab" x="60" y="60" z="8"/><character definition="Walker" x="{x}" y="{y}" z="{z}"/></body></scene>"#
    );
    let compiled =
        Project::default().image("Slab", &Image::filled(48, 30, [255, 255, 0, 255])).compile(&xml);
    let mut rig = Rig::new(&compiled, [100, 100]);
    (rig.picture_in(parts), rig.world.to_screen(vec3([x.into(), y.into(), 14.0])).unwrap())
}

const WHOLE: [Rect; 1] = [Rect::new(0, 0, 100, 100)];

#[test]
fn it_is_right_under_him_fades_with_height_and_spares_the_floor() {
    for shadows in ["blob", "body", "silhouette"] {
        let brightness = [24, 70].map(|z| {
            let (picture, Point { x, y }) = picture(shadows, [58, 62, z], &WHOLE);
            assert_eq!(picture.get(x as u32 + 14, y as u32 - 2), [255, 255, 0, 255], "{shadows}");
            assert!((69..100).all(|y| picture.get(x as u32, y) == [255; 4]), "{shadows}");
            picture.get(x as u32, y as u32)[0]
        });
        assert!(
            brightness[0] < 150 && brightness[0] < brightness[1] && brightness[1] < 230,
            "{brightness:?}"
        );
    }
    let (picture, Point { x, y }) = picture("none", [58, 62, 24], &WHOLE);
    assert_eq!(picture.get(x as u32, y as u32), [255, 255, 0, 255]);
}

#[test]
fn it_ends_at_the_edge_however_the_screen_is_cut() {
    let (whole, Point { x, y }) = picture("blob", [60, 72, 30], &WHOLE);
    assert!(whole.get(x as u32 - 1, y as u32 - 1)[0] < 200);
    assert_eq!(whole.get(x as u32 + 2, y as u32 + 1), [255, 255, 0, 255], "the slab's side");
    let parts = [Rect::new(0, 0, 61, 55), Rect::new(61, 0, 39, 55), Rect::new(0, 55, 100, 45)];
    assert_same("body tops", &picture("blob", [60, 72, 30], &parts).0, &whole);
}
