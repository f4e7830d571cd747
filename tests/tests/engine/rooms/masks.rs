//! Areas painted in a mask.

use super::drawing::extent;
use super::*;
use isolume_core::Rect;

/// An indexed PNG of the background's size, whose colours say nothing of its indices.
fn mask(depth: png::BitDepth, index: impl Fn(u32, u32) -> u8) -> Vec<u8> {
    let (mut bytes, bits) = (Vec::new(), depth as u32);
    let mut encoder = png::Encoder::new(&mut bytes, SIZE[0], SIZE[1]);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_depth(depth);
    encoder.set_palette([200, 40, 40].repeat(1 << bits));
    let mut samples = vec![0; (SIZE[0] * SIZE[1] * bits / 8) as usize];
    for n in 0..SIZE[0] * SIZE[1] {
        samples[(n * bits / 8) as usize] |=
            index(n % SIZE[0], n / SIZE[0]) << (8 - bits - n * bits % 8);
    }
    encoder.write_header().unwrap().write_image_data(&samples).unwrap();
    bytes
}

/// Floor of index 1 and then 2, with a slanting border, round a pond of 3.
fn shore(x: u32, y: u32) -> u8 {
    match (x, y) {
        (_, ..100) => 0,
        _ if x.abs_diff(80).pow(2) + y.abs_diff(150).pow(2) < 900 => 3,
        _ => 1 + u8::from(x + y / 2 > 280),
    }
}

#[test]
fn any_index_but_0_is_floor_at_every_depth() {
    for depth in [png::BitDepth::One, png::BitDepth::Four, png::BitDepth::Eight] {
        let project = project().file("art/Floor.png", mask(depth, |_, y| (y >= 140).into()));
        for floor in [r#"<walkbox mask="Floor"/>"#, r#"<scaling method="map" src="Floor"/>"#] {
            let compiled = project.compile(&xml("", &format!("{HERO}{floor}")));
            let (mut rig, hero) = open(&compiled);
            assert_near(walk(&mut rig.world, hero, [160.0, 20.0]).last().unwrap()[1], 140.0, 0.2);
        }
    }
}

#[test]
fn walkboxes_of_a_mask_join_and_keep_their_holes() {
    let project = project().file("art/Floor.png", mask(png::BitDepth::Two, shore));
    let body = r#"<walkbox mask="Floor" index="1"/><walkbox id="bridge" mask="Floor" index="2"/>"#;
    let compiled = project.compile(&xml("", &format!("{HERO}{body}")));
    let (mut rig, hero) = open(&compiled);
    for goal in [[10.0, 150.0], [310.0, 110.0], [60.0, 105.0], [100.0, 105.0], [80.0, 190.0]] {
        let trail = walk(&mut rig.world, hero, goal);
        assert!(trail.iter().all(|&[x, y]| matches!(shore(x as u32, y as u32), 1 | 2)));
        assert_eq!(trail.last().unwrap().map(f64::round), goal);
    }
    rig.world.set_area_enabled(ElementId::named("bridge"), false).unwrap();
    assert_near(walk(&mut rig.world, hero, [310.0, 199.0]).last().unwrap()[0], 205.0, 26.0);
}

#[test]
fn a_hotspot_in_several_parts_is_one_and_a_walk_behind_is_exact() {
    let spots = |x: u32, y: u32| u8::from(x / 40 % 2 == 1 && (150..160).contains(&y));
    let project = project().file("art/Spots.png", mask(png::BitDepth::Eight, spots));
    let project =
        project.image("Hues", &Image::from_fn(320, 200, |x, y| [255 * spots(x, y), 0, 0, 255]));
    for picked in [r#"mask="Spots" index="1""#, r##"mask="Hues" index="#f00""##, r#"mask="Hues""#] {
        let body = format!(
            r#"{HERO}<hotspot id="a" {picked}/><walkbehind {picked} baseline="190"/><tint id="b" {picked}/>"#
        );
        let compiled = project.compile(&xml(r#"shadows="none""#, &body));
        assert_eq!(compiled.warnings().len(), 0);
        let (mut rig, _) = open(&compiled);
        let found = |world: &World<'_>| {
            (0..320).filter(|&x| world.hotspot_at(at(f64::from(x) + 0.5, 155.5)).is_some()).count()
        };
        assert_eq!(found(&rig.world), 160);
        rig.world.set_area_enabled(ElementId::named("a"), false).unwrap();
        assert_eq!(found(&rig.world), 0);
        assert!(rig.world.find_area(ElementId::named("b")).unwrap().is_enabled());
        let row = rig.picture().cropped(0, 155, 320, 1);
        assert_eq!(extent(&row, RED), Rect::new(160, 0, 10, 1));
    }
}

#[test]
fn a_faulty_mask_or_layer_is_named() {
    let project = project().file("art/Floor.png", mask(png::BitDepth::Two, shore));
    for (body, wanted) in [
        (r#"<hotspot mask="Floor" index="9"/>"#, "it uses the indices {0, 1, 2, 3}"),
        (r#"<hotspot mask="Back" index="1"/>"#, "not an indexed PNG"),
        (r#"<hotspot mask="Block"/>"#, "it is 20x40 and the background is 320x200"),
        (r#"<walkbehind src="Block"/>"#, "or place it with `x` and `y`"),
        (r#"<layer src="Block" parallax="0,5"/>"#, "decimal comma"),
    ] {
        let error =
            project.compiler(&[("room", &xml("", body))]).compile().unwrap_err().to_string();
        assert!(error.contains(wanted), "{error}");
    }
}
