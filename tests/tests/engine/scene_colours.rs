//! A scene's colours are its own, whatever else is in the pack.

use isolume_assets::{Compiled, Image};
use isolume_core::{ElementId, Light, Rgb, SceneId, Vec3};
use isolume_tests::{Project, Rig, assert_same, fx};

const SCREEN: [u32; 2] = [128, 96];

/// A picture in `count` colours that lie round a hue of its own.
fn painting(hue: u32, count: u32, [width, height]: [u32; 2]) -> Image {
    Image::from_fn(width, height, |x, y| {
        let n = (x + y * width) * 7 % count;
        let [a, b, c] = [n % 11 * 6, n / 11 % 11 * 6, n / 121 * 5];
        let base = |factor: u32| 30 + hue * factor % 130;
        [base(47) + a, base(83) + b, base(29) + c, 255].map(|it| it as u8)
    })
}

/// Stripes in twelve strong colours that no painting has.
fn hero() -> Image {
    let colours: [u32; 12] = [
        0xe02080, 0xf0c0a0, 0x2030d0, 0x10c0b0, 0xf08010, 0x8010c0, 0xf0f080, 0x101030, 0x90f020,
        0xd01010, 0xa0d0ff, 0x603010,
    ];
    Image::from_fn(12, 24, |_, y| (colours[y as usize / 2] << 8 | 0xff).to_be_bytes())
}

fn definition(name: &str) -> String {
    format!(
        r#"<objectDefinition name="{name}" shadows="blob"><displayModel src="{name}"/>
<collisionModel><cylinder radius="4" height="24"/></collisionModel></objectDefinition>"#
    )
}

/// The definitions of these sprites, and a character of each, named after it.
fn cast(sprites: &[&str]) -> [String; 2] {
    let place = |(n, name)| {
        format!(r#"<character id="{name}" definition="{name}" x="{}" y="70"/>"#, 40 + 30 * n)
    };
    [sprites.iter().copied().map(definition).collect(), (0..).zip(sprites).map(place).collect()]
}

fn room(background: &str, sprites: &[&str]) -> String {
    let [head, body] = cast(sprites);
    format!(
        r#"<room background="{background}"><head><media src="art"/>{head}</head>
<body><walkbox points="0,0 128,0 128,96 0,96"/>{body}</body></room>"#
    )
}

fn yard(floor: &str, wall: &str, sprites: &[&str]) -> String {
    let [head, body] = cast(sprites);
    format!(
        r##"<scene gridsize="1" levelsize="1" projection="pixel">
<head><media src="art"/><light intensity="55"/>{head}
<materialDefinition name="Floor" type="tile" diffuse="{floor}"/>
<materialDefinition name="Wall" type="tile" diffuse="{wall}"/></head>
<body><floor src="Floor" width="128" height="128"/><wall src="Wall" y="32" size="128" height="48"/>
<light x="70" y="70" z="40" size="150" intensity="45" color="#ffc080"/>
<camera x="64" y="64"/>{body}</body></scene>"##
    )
}

fn project() -> Project {
    let counts = [192, 192, 240, 256, 1500, 24, 40];
    let backgrounds = (0..).zip(counts).fold(Project::default(), |project, (n, count)| {
        project.image(&format!("Art{n}"), &painting(n, count, SCREEN))
    });
    backgrounds
        .image("Hero", &hero())
        .image("Giant", &painting(9, 600, [40, 60]))
        .image("Imp", &painting(11, 90, [10, 20]))
}

fn compile(project: &Project, scenes: &[(&str, String)]) -> Compiled {
    let scenes: Vec<_> = scenes.iter().map(|(name, xml)| (*name, xml.as_str())).collect();
    project.compiler(&scenes).compile().unwrap()
}

/// The scene as it starts, and with a light that nothing has declared.
fn pictures(compiled: &Compiled, scene: &str) -> [Image; 2] {
    let mut rig = Rig::new(compiled, SCREEN);
    rig.world.show(SceneId::named(scene)).unwrap();
    let plain = rig.picture();
    rig.world.lighting_mut().unwrap().set_intensity(fx(0.3));
    let light = Light::new(Vec3::from_ints(50, 60, 20), fx(120.0), Rgb::hex(0x20ffc0));
    rig.world.add_light(light).unwrap();
    [plain, rig.picture()]
}

#[test]
fn a_scene_looks_the_same_in_a_pack_as_alone() {
    let fixed =
        yard("Art5", "Art6", &["Hero"]).replace("<head>", r#"<head><palette src="art/Imp.png"/>"#);
    let cycling =
        room("Art6", &["Hero"]).replace("<head>", r##"<head><cycle colors="#e02080 #2030d0"/>"##);
    let scenes = [
        ("a", room("Art0", &["Hero", "Imp"])),
        ("b", room("Art1", &[])),
        ("c", room("Art3", &["Hero", "Giant"])),
        ("d", room("Art4", &["Giant", "Imp"])),
        ("e", room("Art4", &["Hero"])),
        ("f", yard("Art5", "Art6", &["Hero", "Imp"])),
        ("g", yard("Art5", "Art4", &["Giant", "Hero"])),
        ("h", fixed),
        ("i", cycling),
    ];
    let project = project();
    let together = compile(&project, &scenes);
    for scene in scenes.chunks(1) {
        let (name, alone) = (scene[0].0, compile(&project, scene));
        for (wanted, got) in pictures(&alone, name).iter().zip(&pictures(&together, name)) {
            assert_same(&format!("in-a-pack-{name}"), wanted, got);
        }
    }
}

#[test]
fn shared_art_is_stored_once() {
    let project = project();
    let size = |scenes: &[(&str, String)], kind: &str, name: &str| -> usize {
        let compiled = compile(&project, scenes);
        let sizes = compiled.sizes().iter().filter(|it| it.kind == kind && it.name.contains(name));
        sizes.map(|it| it.bytes).sum()
    };
    let rooms =
        [("a", "Art0"), ("b", "Art4"), ("c", "Art3")].map(|it| (it.0, room(it.1, &["Giant"])));
    assert_eq!(size(&rooms, "definition", ""), size(&rooms[..1], "definition", ""));
    let yards = [("a", "Art0"), ("b", "Art1")].map(|it| (it.0, yard("Art5", it.1, &["Hero"])));
    assert_eq!(size(&yards, "material", "Floor"), size(&yards[..1], "material", "Floor"));
    let same = [("a", room("Art0", &["Hero"])), ("b", room("Art0", &[]))];
    assert_eq!(size(&same, "background", ""), size(&same[..1], "background", ""));
}

#[test]
fn scenes_that_define_the_same_sprites_need_no_remaps() {
    let scenes = [("a", room("Art0", &["Hero"])), ("b", yard("Art5", "Art6", &["Hero"]))];
    assert_eq!(compile(&project(), &scenes).pack().tables().remaps, []);
}

/// The mean and the worst difference between the hero's pixels when he has come from another scene,
/// and when he is defined in this one.
fn visitor_error(project: &Project, scene: impl Fn(&[&str]) -> String) -> (f64, u8) {
    let shown = |scenes: &[(&str, String)]| {
        let compiled = compile(project, scenes);
        let mut rig = Rig::new(&compiled, SCREEN);
        let hero = rig.world.find_actor(ElementId::named("Hero")).unwrap();
        rig.world.travel(hero, SceneId::named("there"), Vec3::from_ints(64, 70, 0)).unwrap();
        let facing = rig.debug(isolume_core::DebugView::Facing);
        let picture = rig.picture();
        let pixels = picture.pixels().iter().zip(facing.pixels());
        pixels.filter(|it| *it.1 == [255; 4]).flat_map(|it| it.0[..3].to_vec()).collect::<Vec<u8>>()
    };
    let at_home = shown(&[("there", scene(&["Hero"]))]);
    let visiting = shown(&[("home", room("Art0", &["Hero", "Imp"])), ("there", scene(&[]))]);
    assert_eq!([at_home.len(), visiting.len()], [12 * 24 * 3; 2]);
    let errors: Vec<u8> = at_home.iter().zip(visiting).map(|(a, b)| a.abs_diff(b)).collect();
    let mean = errors.iter().copied().map(f64::from).sum::<f64>() / errors.len() as f64;
    (mean, errors.into_iter().max().unwrap())
}

#[test]
fn an_actor_from_another_scene_keeps_its_colours() {
    let project = project();
    for background in ["Art1", "Art3", "Art4", "Art5"] {
        let (mean, worst) = visitor_error(&project, |cast| room(background, cast));
        assert!(mean < 1.5 && worst <= 8, "{background}: {mean}, {worst}");
    }
    for wall in ["Art6", "Art1", "Art4"] {
        let (mean, worst) = visitor_error(&project, |cast| yard("Art5", wall, cast));
        // Both pictures have the error of a shared palette. With no spare entries the mean is over 20.
        assert!(mean < 11.0, "{wall}: {mean}, {worst}");
    }
}

#[test]
fn only_a_scene_with_too_many_colours_is_reduced_and_the_loss_is_measured() {
    let compiled = compile(&project(), &[("few", room("Art2", &[])), ("many", room("Art4", &[]))]);
    assert_same("unreduced", &painting(2, 240, SCREEN), &pictures(&compiled, "few")[0]);
    let [reduction] = compiled.colour_reductions() else { panic!("one scene is reduced") };
    let (art, shown) = (painting(4, 1500, SCREEN), &pictures(&compiled, "many")[0]);
    let pairs = art.pixels().concat().into_iter().zip(shown.pixels().concat());
    let errors: Vec<u8> = pairs.map(|(a, b)| a.abs_diff(b)).collect();
    let sum: f64 = errors.iter().copied().map(f64::from).sum();
    let kept = shown.pixels().iter().collect::<std::collections::HashSet<_>>().len();
    assert_eq!((&*reduction.scene, reduction.colours, reduction.kept), ("many", 1500, kept));
    assert_eq!(Some(&reduction.worst_error), errors.iter().max());
    assert_eq!(reduction.mean_error, sum / (3 * art.pixels().len()) as f64);
}
