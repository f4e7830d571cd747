//! Viewports, parallax, animated backgrounds, cut-outs, baselines and lit backgrounds.

use isolume_core::{Angle, DebugView, Point, Rect, Size};
use isolume_tests::assert_same;

use super::drawing::{assert_bands_match_whole, extent};
use super::*;

const BLACK: Rgba = [0, 0, 0, 255];
const WHITE: Rgba = [255; 4];

/// `Window` is the background with a clear square. `Sea` is two frames of it, with a yellow patch in
/// the second.
fn layered() -> Project {
    let (back, inside) = (background(), |x, y| (100..140).contains(&x) && (20..60).contains(&y));
    let window =
        Image::from_fn(320, 200, |x, y| if inside(x, y) { Image::CLEAR } else { back.get(x, y) });
    let sea = Image::from_fn(640, 200, |x, y| match x.checked_sub(320) {
        Some(x) if inside(x, y) => YELLOW,
        _ => back.get(x % 320, y),
    });
    project()
        .image("Window", &window)
        .image("Sea", &sea)
        .image("Tile", &Image::filled(60, 10, YELLOW))
}

fn on(background: &str, attributes: &str, body: &str) -> Compiled {
    let xml = xml(&format!(r#"shadows="none" {attributes}"#), body);
    layered().compile(&xml.replace(r#""Back""#, &format!("{background:?}")))
}

#[test]
fn a_viewport_holds_the_room_and_leaves_the_rest_of_the_screen_empty() {
    for viewport in ["10,20,100,80", "10,20,-210,-100"] {
        let compiled = on("Back", &format!(r#"viewport="{viewport}""#), HERO);
        let (mut rig, hero) = open(&compiled);
        put(&mut rig.world, hero, 319.0, 199.0);
        let (view, back) = (Rect::new(10, 20, 100, 80), background());
        assert_eq!(rig.world.viewport(), view);
        let wanted = Image::from_fn(320, 200, |x, y| match (x, y) {
            (99..110, 59..99) => RED,
            (10..110, 20..100) => back.get(x + 210, y + 100),
            _ => BLACK,
        });
        assert_same("room-viewport", &wanted, &rig.picture());
        assert_eq!(rig.world.to_screen(at(220.0, 120.0)), Some(Point::new(10, 20)));
        assert_eq!([109, 110].map(|x| rig.world.actor_at(Point::new(x, 80))), [Some(hero), None]);
    }
}

#[test]
fn layers_and_props_scroll_at_their_own_rates() {
    for (body, rate) in [
        (r#"<layer src="Tile" x="110" y="30" parallax="0.5"/>"#, 0.5),
        (r#"<layer src="Tile" x="150" y="30" parallax="1.5"/>"#, 1.5),
        (r#"<layer src="Tile" x="110" y="30" parallax="0 1"/>"#, 0.0),
        (r#"<object definition="Pole" x="120" y="60" parallax="0.5"/>"#, 0.5),
    ] {
        let compiled = on("Back", "", &format!("{HERO}{body}"));
        let (mut rig, hero) = open(&compiled);
        rig.world.set_screen(Size::new(200, 200));
        let [before, after] = [100.0, 200.0].map(|x| {
            put(&mut rig.world, hero, x, 190.0);
            extent(&rig.picture(), YELLOW).left()
        });
        assert_eq!(f64::from(before - after), 100.0 * rate, "{body}");
    }
}

#[test]
fn a_far_layer_shows_through_the_background_and_a_near_one_hides_actors() {
    let compiled = on("Window", "", r#"<layer src="Tile" x="90" y="55" parallax="0.5"/>"#);
    let picture = Rig::new(&compiled, SIZE).picture();
    assert_eq!(
        (extent(&picture, YELLOW), picture.get(120, 30)),
        (Rect::new(100, 55, 40, 5), BLACK)
    );

    for (parallax, seen) in [("1.2", YELLOW), ("1", RED)] {
        let layer = format!(r#"{HERO}<layer src="Tile" x="130" y="160" parallax="{parallax}"/>"#);
        assert_eq!(Rig::new(&on("Back", "", &layer), SIZE).picture().get(160, 165), seen);
    }
}

#[test]
fn a_background_of_several_frames_plays_even_where_it_hides_an_actor() {
    let body = r#"<walkbehind points="100,20 140,20 140,90 100,90"/>
        <character id="hero" definition="Block" x="120" y="55"/>"#;
    let compiled = on("Sea", r#"sheet="320x200" ms="100""#, body);
    let (mut rig, _) = open(&compiled);
    for tick in 0..25 {
        let wanted = if tick / 6 % 2 == 1 { Rect::new(100, 20, 40, 40) } else { Rect::default() };
        let picture = rig.picture();
        assert_eq!((extent(&picture, YELLOW), extent(&picture, RED).bottom()), (wanted, 20));
        rig.world.advance();
    }
    let still = on("Back", "", body);
    assert!(compiled.bytes().len() < still.bytes().len() + 4000, "only the changes are stored");
}

#[test]
fn cut_outs_and_props_hide_feet_above_their_baseline() {
    for body in [
        r#"<walkbehind src="Tile" x="130" y="150" baseline="170"/>"#,
        r#"<object definition="Pole" x="160" y="165" baseline="170" solid="false"/>"#,
    ] {
        let compiled = on("Back", "", &format!("{HERO}{body}"));
        let (mut rig, hero) = open(&compiled);
        for (y, seen) in [(169.0, YELLOW), (171.0, RED)] {
            put(&mut rig.world, hero, 160.0, y);
            assert_eq!(rig.picture().get(160, 152), seen, "{body}");
        }
    }
}

#[test]
fn an_exit_turns_whoever_takes_it() {
    let yard = r#"<scene><head><light intensity="80"/></head><body><floor width="128" height="128"/></body></scene>"#;
    for (to, facing, quarters) in [("hall", "up", 6), ("hall", "180", 4), ("yard", "down", 3)] {
        let exit = format!(
            r#"{HERO}<exit points="150,170 170,170 160,199" to="{to}" at="50,50" facing="{facing}"/>"#
        );
        let compiled =
            project().compiler(&[("hall", &xml("", &exit)), ("yard", yard)]).compile().unwrap();
        let (mut rig, hero) = open(&compiled);
        assert!(rig.world.take_exit(hero).unwrap().is_some());
        assert_eq!(rig.world.actor(hero).unwrap().heading(), Angle::from_bits(quarters << 13));
    }
}

#[test]
fn a_light_falls_on_a_lit_background_as_on_an_actor() {
    let project = project().image("Back", &Image::filled(320, 200, WHITE));
    let light =
        r##"<light x="150" y="120" z="20" size="80" decay="25" intensity="70" color="#ffc080"/>"##;
    let dark = |attributes| {
        project
            .compile(&xml(attributes, light).replace("<head>", r#"<head><light intensity="20"/>"#))
    };
    let (unlit, lit) = (dark(""), dark(r#"litBackground="true""#));
    let plain = Rig::new(&unlit, SIZE).picture();
    assert!(plain.pixels().iter().all(|&it| it == plain.get(0, 0)));

    let mut rig = Rig::new(&lit, SIZE);
    let (picture, sums) = (rig.picture(), rig.debug(DebugView::Light));
    for (x, y) in (0..320).step_by(6).flat_map(|x| (0..200).step_by(6).map(move |y| (x, y))) {
        let distance = (f64::from(x) + 1.0 - 150.0).hypot(f64::from(y) + 1.0 - 100.0);
        let strength = ((80.0 - distance) / 60.0).clamp(0.0, 1.0) * 0.7;
        for (channel, colour) in [255.0, 192.0, 128.0].into_iter().enumerate() {
            let wanted = 51.0 + colour * strength;
            let cell =
                [(0, 0), (0, 1), (1, 0), (1, 1)].map(|it| picture.get(x + it.0, y + it.1)[channel]);
            assert_near(sums.get(x, y)[channel].into(), wanted, 5.0);
            assert_near(cell.map(f64::from).iter().sum::<f64>() / 4.0, wanted, 10.0);
        }
    }
}

#[test]
fn bands_and_dirty_rectangles_hold_for_layers_and_lights() {
    let body = format!(
        r##"{HERO}<layer src="Strider" sheet="8x8" ms="50" x="110" y="30" parallax="0.5"/>
        <layer src="Tile" x="20" y="120" parallax="2"/><walkbehind src="Tile" x="130" y="150"/>
        <light x="130" y="60" size="45" intensity="90" flicker="50" color="#ff8020"/>
        <light x="160" y="100" size="40" intensity="100"/>"##
    );
    for background in [r#""Window""#, r#""Sea" sheet="320x200""#] {
        let xml = xml(r#"litBackground="true" viewport="0,0,0,-20" zoom="0.9""#, &body);
        let xml = xml
            .replace(r#""Back""#, background)
            .replace("<head>", r#"<head><light intensity="30"/>"#);
        assert_bands_match_whole(&layered().compile(&xml));
    }
}
