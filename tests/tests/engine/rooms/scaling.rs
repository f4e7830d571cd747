//! The four methods, against their formulas.

use super::*;

fn scale(world: &World<'_>, x: f64, y: f64) -> [f64; 3] {
    let scale = world.scale_at(at(x, y));
    [scale.size(), scale.speed_x(), scale.speed_y()].map(real)
}

#[test]
fn by_y_runs_straight_between_two_lines_and_holds_beyond_them() {
    let compiled = room(
        r#"<scaling method="y" top="90" topScale="0.25" bottom="190" bottomScale="1" topSpeedY="0.125"/>"#,
    );
    let world = Rig::new(&compiled, SIZE).world;
    assert_eq!(scale(&world, 5.0, 140.0), [0.625, 0.625, 0.5625]);
    assert_eq!(scale(&world, 5.0, 10.0), [0.25, 0.25, 0.125]);
    assert_eq!(scale(&world, -9000.0, 30000.0), [1.0; 3]);
}

#[test]
fn by_walkbox_is_exact_on_a_plane_and_takes_the_nearest_value_outside() {
    let compiled = room(&format!(r#"{CORRIDOR}<scaling method="walkbox"/>{HERO}"#));
    let (Rig { world, .. }, hero) = open(&compiled);
    for x in 75..245 {
        assert_eq!(scale(&world, x.into(), 140.0), [0.625; 3]);
    }
    assert_eq!(scale(&world, 160.0, 20.0), [0.25; 3]);
    assert_near(real(world.scale_of(hero).unwrap()), 0.925, 0.0001);
}

#[test]
fn by_walkbox_is_continuous_where_a_corner_meets_the_middle_of_an_edge() {
    let compiled = room(
        r#"<walkbox points="0,100,0.5 300,100,0.7 300,190,1 150,150,2,1,3 0,190,1"/>
           <walkbox points="100,20,0.2 200,20,0.3 200,100,0.9 100,100,0.4"/>"#,
    );
    let world = Rig::new(&compiled, SIZE).world;
    assert_eq!(scale(&world, 150.0, 150.0), [2.0, 1.0, 3.0]);
    for x in 100..=200 {
        assert_near(scale(&world, x.into(), 99.98)[0], scale(&world, x.into(), 100.02)[0], 0.002);
    }
}

#[test]
fn a_map_comes_back_exactly_and_is_smaller_than_its_pixels() {
    let alpha = |x: u32, y: u32| if y < 20 { 0 } else { 1 + (x * 2 + y * 3) / 5 };
    let body = r#"<scaling method="map" src="Scale" min="0.25" max="1"/>"#;
    let compiled = project().image("Scale", &map(alpha)).compile(&xml("", body));
    let world = Rig::new(&compiled, SIZE).world;
    for (x, y) in (0..SIZE[0]).flat_map(|x| (0..SIZE[1]).map(move |y| (x, y))) {
        let wanted = 0.25 + 0.75 * f64::from(alpha(x, y.max(20)) - 1) / 254.0;
        assert_near(scale(&world, x.into(), y.into())[0], wanted, 0.0001);
        assert_eq!(world.is_walkable(at(f64::from(x) + 0.5, f64::from(y) + 0.5)), y >= 20);
    }
    assert!(compiled.pack().tables().scalings[0].map.len < SIZE[0] * SIZE[1] / 10);
}

#[test]
fn pivots_slow_the_vertical_speed_by_their_slope_and_blend_between_sets() {
    let compiled = room(
        r#"<scaling method="pivots" depth="100">
             <pivot y="100" scale="0.2"/><pivot y="120" scale="0.8"/><pivot y="190" scale="0.8"/>
             <set points="200,0 320,0 320,200 200,200" blend="40"><pivot y="0" scale="0.4"/></set>
           </scaling>"#,
    );
    let world = Rig::new(&compiled, SIZE).world;
    let [size, across, down] = scale(&world, 50.0, 110.0);
    assert_near(size, 0.5, 0.0001);
    assert_near(across, 0.5, 0.0001);
    assert_near(down, 0.5 / (1.0 + (100.0 * 0.03 / 0.5_f64).powi(2)).sqrt(), 0.001);
    assert_near(scale(&world, 50.0, 150.0)[2], 0.8, 0.0001);
    for (x, wanted) in [(160.0, 0.8), (170.0, 0.7), (190.0, 0.5), (200.0, 0.4), (300.0, 0.4)] {
        assert_near(scale(&world, x, 150.0)[0], wanted, 0.001);
    }
    let sizes: Vec<_> =
        (9000..13_000).map(|y| scale(&world, 50.0, f64::from(y) / 100.0)[0]).collect();
    assert!(sizes.is_sorted());
}

#[test]
fn an_isometric_scene_scales_size_and_speed_in_a_region() {
    let compiled = isolume_tests::compile(
        r#"<light intensity="100"/>"#,
        r#"<floor width="300" height="300"/><character id="hero" definition="Walker" x="20" y="20"/>
           <scaling method="y" top="0" topScale="0.5" bottom="1" bottomScale="0.5" points="0,0 99,0 99,99 0,99"/>"#,
    );
    let (mut rig, hero) = open(&compiled);
    let height = |rig: &mut Rig<'_>| {
        let picture = rig.debug(isolume_core::DebugView::Facing);
        picture.pixels().chunks(SIZE[0] as usize).filter(|row| row.contains(&[255; 4])).count()
    };
    for (start, size) in [(20.0, 0.5), (200.0, 1.0)] {
        put(&mut rig.world, hero, start, 20.0);
        assert_eq!(height(&mut rig) as f64, 28.0 * size);
        (0..60).for_each(|_| rig.world.walk(hero, at(60.0, 0.0)));
        assert_near(feet(&rig.world, hero)[0], start + 60.0 * size, 0.01);
    }
}

#[test]
fn a_grey_map_is_the_same_as_an_alpha_one() {
    let value = |x: u32, y: u32| if x < 40 { 0 } else { y + 1 };
    let bytes = |image: Image| {
        let body = r#"<scaling method="map" src="Map"/>"#;
        project().image("Map", &image).compile(&xml("", body)).bytes().to_vec()
    };
    for outside in [[0, 0, 0, 255], [255, 255, 255, 0]] {
        let grey = |x, y| match value(x, y) as u8 {
            0 => outside,
            grey => [grey, grey, grey, 255],
        };
        assert!(bytes(Image::from_fn(SIZE[0], SIZE[1], grey)) == bytes(map(value)));
    }
}
