//! Light that sums past full keeps its hue.

use fastrand::Rng;
use isolume_assets::{Compiler, Image, Rgba};
use isolume_core::bench::Motion;
use isolume_core::{DebugView, Rect, Shadows};
use isolume_tests::{Project, Rig, assert_same, bench_scene};

use crate::cutting::shattered;

const ORANGE: [f64; 3] = [1.0, 0.5, 0.125];
const BLOCK: &str = r#"<media src="art"/><objectDefinition name="Block"><displayModel src="Block"/>
<collisionModel><cylinder radius="4" height="20"/></collisionModel></objectDefinition>"#;

fn project() -> Project {
    let white = |width, height| Image::filled(width, height, [255; 4]);
    Project::default().image("Block", &white(16, 20)).image("Paper", &white(64, 64))
}

fn lamps(count: usize, place: &str) -> String {
    format!(r##"<light {place} size="900" decay="90" intensity="100" color="#ff8020"/>"##)
        .repeat(count)
}

/// The mean colour of the 4 by 4 pixels from a corner is full orange, to within a level and a half.
#[track_caller]
fn assert_orange(picture: &Image, [left, top]: [u32; 2], lamps: usize) {
    let pixels: Vec<Rgba> = (0..16).map(|n| picture.get(left + n % 4, top + n / 4)).collect();
    let mean =
        [0, 1, 2].map(|n| pixels.iter().map(|it| f64::from(it[n]) / 255.0).sum::<f64>() / 16.0);
    let is_near = mean.iter().zip(ORANGE).all(|(found, wanted)| (found - wanted).abs() < 0.11);
    assert!(is_near, "{lamps} lamps give {mean:?} at {left}, {top}");
}

#[test]
fn any_number_of_orange_lamps_make_floors_and_sprites_orange() {
    for count in [1, 2, 3, 5, 12] {
        let compiled = project().compile(&format!(
            r#"<scene projection="pixel"><head>{BLOCK}<light intensity="0"/>
            <materialDefinition name="Paper" type="tile" diffuse="Paper"/></head>
            <body><floor src="Paper" width="200" height="200"/><camera x="100" y="100"/>
            <character definition="Block" x="100" y="100"/>{}</body></scene>"#,
            lamps(count, r#"x="60" y="140" z="60""#)
        ));
        let mut rig = Rig::new(&compiled, [64, 64]);
        for floor_or_sprite in [[4, 52], [30, 20]] {
            assert_orange(&rig.picture(), floor_or_sprite, count);
        }
        // The light view shows how much arrives, channel by channel.
        let [red, green, blue, _] = rig.debug(DebugView::Light).get(4, 52);
        assert_eq!([red, green], [255, if count == 1 { 128 } else { 255 }]);
        assert!(usize::from(blue).abs_diff((32 * count).min(255)) <= count, "{count}: {blue}");
    }
}

#[test]
fn so_they_do_in_a_room() {
    for count in [1, 2, 3, 5, 12] {
        let compiled = project().compile(&format!(
            r#"<room background="Paper"><head>{BLOCK}<light intensity="0"/></head>
            <body><character definition="Block" x="32" y="40"/>{}</body></room>"#,
            lamps(count, r#"x="32" y="40""#)
        ));
        let mut rig = Rig::new(&compiled, [64, 64]);
        assert_orange(&rig.picture(), [30, 28], count);
        assert!(count == 1 || rig.debug(DebugView::Light).get(30, 28)[..2] == [255, 255]);
    }
}

#[test]
fn the_hue_does_not_depend_on_how_the_screen_is_cut() {
    let compiled = Compiler::new().scene(bench_scene("hall-overlit.xml")).compile().unwrap();
    let (mut rig, mut rng) = (Rig::new(&compiled, [240, 160]), Rng::with_seed(17));
    for frame in 0..12 {
        Motion::All.pose(&mut rig.world, 5 * frame);
        let lighting = rig.world.lighting_mut().unwrap();
        lighting.set_soft_shadows(frame % 2 == 0);
        lighting
            .set_shadows([Shadows::Body, Shadows::Blob, Shadows::Silhouette][frame as usize % 3]);
        let parts = shattered(Rect::of(rig.world.screen()), 7, &mut rng);
        assert_same(&format!("overlit-{frame}"), &rig.picture(), &rig.picture_in(&parts));
    }
}
