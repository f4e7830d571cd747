//! What is at an actor's feet: flat things that it stands in, and exits on other storeys.

use isolume_assets::Image;
use isolume_core::{ElementId, SceneId, Vec3};
use isolume_tests::{Project, Rig};

const RED: [u8; 4] = [255, 0, 0, 255];
const HEAD: &str = r#"<head><definitions src="kit.xml"/><media src="art"/><light intensity="100"/>
<objectDefinition name="Hero"><displayModel src="Hero"/>
<collisionModel><cylinder radius="4" height="20"/></collisionModel></objectDefinition>
<objectDefinition name="Rug"><displayModel src="Rug" anchor="40,20"/>
<collisionModel><box width="40" depth="40" height="1"/></collisionModel></objectDefinition></head>"#;

fn project() -> Project {
    let project = Project::default().image("Hero", &Image::filled(8, 20, RED));
    let project = project.image("Rug", &Image::filled(80, 40, [0, 0, 255, 255]));
    project.image("Back", &Image::filled(160, 160, [0, 128, 0, 255]))
}

#[test]
fn a_rug_is_drawn_under_whoever_stands_anywhere_on_it() {
    let things = r#"<character id="hero" definition="Hero" x="80" y="80"/>
<object definition="Rug" x="80" y="80" solid="false"/>"#;
    let floor = r#"<floor src="White" width="160" height="160"/>"#;
    for xml in [
        format!(r#"<room background="Back" shadows="none">{HEAD}<body>{things}</body></room>"#),
        format!(
            r#"<scene gridsize="16" projection="pixel">{HEAD}<body>{floor}{things}</body></scene>"#
        ),
    ] {
        let compiled = project().compile(&xml);
        let mut rig = Rig::new(&compiled, [160, 160]);
        let hero = rig.world.find_actor(ElementId::named("hero")).unwrap();
        for (x, y) in [(80, 80), (65, 65), (95, 65), (65, 95), (95, 95)] {
            rig.world.actor_mut(hero).unwrap().set_position(Vec3::from_ints(x, y, 0));
            let red = rig.picture().pixels().iter().filter(|it| it[0] > 200 && it[2] < 50).count();
            assert_eq!(red, 8 * 20, "at {x}, {y} in {}", &xml[..6]);
        }
    }
}

fn balcony(exit: &str) -> String {
    format!(
        r#"<scene gridsize="16" levelsize="8">{HEAD}<body><floor src="White" width="160" height="160"/>
<floor src="White" z="48" width="64" height="64"/><character id="hero" definition="Hero" x="80" y="80"/>
<exit points="16,16 48,16 48,48 16,48" to="test" at="100,100" {exit}/></body></scene>"#
    )
}

#[test]
fn an_exit_is_taken_only_at_its_own_height() {
    for (exit, heights) in
        [(r#"z="48""#, [48, 60].as_slice()), (r#"z="0""#, &[0]), (r#"height="50""#, &[0, 30, 48])]
    {
        let compiled = project().compile(&balcony(exit));
        assert_eq!(compiled.warnings(), []);
        let world = &mut Rig::new(&compiled, [8, 8]).world;
        let hero = world.find_actor(ElementId::named("hero")).unwrap();
        for z in [0, 30, 48, 60, 70] {
            world.actor_mut(hero).unwrap().set_position(Vec3::from_ints(32, 32, z));
            let expected = heights.contains(&z).then_some(SceneId::named("test"));
            assert_eq!(world.take_exit(hero), Ok(expected), "{exit} at {z}");
        }
        assert_eq!(world.areas().next().unwrap().stand().z.round(), heights[0]);
    }
}

#[test]
fn an_exit_over_two_storeys_asks_which_is_meant() {
    let compiled = project().compiler(&[("test", &balcony(""))]).compile().unwrap();
    assert!(compiled.warnings()[0].to_string().contains(r#"add z="0" or z="48""#));
}
