//! A golden picture of each feature of the look, and the rules that they keep.

use isolume_assets::Image;
use isolume_core::{DebugView, DefinitionId, ElementId, Fx, Light, Rgb, Shadows, Vec3};
use isolume_tests::{Project, Rig, assert_golden, compile, fx, gallery, hall, vec3};

const SCREEN: [u32; 2] = [240, 240];

#[track_caller]
fn assert_hall(name: &str, edits: &[(&str, &str)]) {
    assert_golden(&format!("look-{name}"), &Rig::new(&hall(edits), SCREEN).picture());
}

#[test]
fn shadows_switch_at_run_time() {
    let compiled = hall(&[]);
    let mut rig = Rig::new(&compiled, SCREEN);
    for shadows in [Shadows::None, Shadows::Blob, Shadows::Body, Shadows::Silhouette] {
        rig.world.lighting_mut().unwrap().set_shadows(shadows);
        assert_golden(&format!("look-shadows-{shadows:?}").to_lowercase(), &rig.picture());
    }
    rig.world.lighting_mut().unwrap().set_soft_shadows(true);
    assert_golden("look-shadows-soft", &rig.picture());
}

#[test]
fn dither_turns_off() {
    assert_hall("no-dither", &[("<scene ", r#"<scene dither="false" "#)]);
}

#[test]
fn what_is_in_front_dithers_away() {
    assert_hall("see-through", &[(r#""walker4""#, r#""walker4" seeThrough="true""#)]);
}

#[test]
fn sprites_scale_glow_and_go_unlit() {
    let edits = [
        ("</head>", r##"<emissive colors="#ff7466 #c9424a"/></head>"##),
        (r#""walker3""#, r#""walker3" scale="1.5""#),
        (r#""walker1""#, r#""walker1" scale="0.6""#),
        (r#""walker8""#, r#""walker8" unlit="true""#),
    ];
    assert_hall("sprites", &edits);
}

#[test]
fn the_global_light_differs_by_facing() {
    let edits = [(r#"intensity="19""#, r#"intensity="70" horizontal="75" vertical="50""#)];
    assert_hall("facings", &edits);
}

#[test]
fn small_palettes_still_read() {
    let ramp = |colours: &[u32]| colours.iter().map(|it| format!("{it:06x}\n")).collect::<String>();
    let four = ramp(&[0x10_1820, 0x38_5050, 0x80_a078, 0xe0_f0c8]);
    let sixteen = ramp(&[
        0x0c_0c14, 0x24_2438, 0x44_4858, 0x88_8c94, 0xf0_ece0, 0x3c_2418, 0x70_4424, 0xb0_7838,
        0xe0_b070, 0xb0_3c38, 0x20_4830, 0x48_8844, 0x90_cc78, 0x20_3468, 0x40_68b0, 0x84_acec,
    ]);
    for (name, colours) in [("4", four), ("16", sixteen)] {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("colours.hex");
        std::fs::write(&path, colours).unwrap();
        let palette = format!(r#"<palette src="{}"/></head>"#, path.display());
        assert_hall(&format!("palette-{name}"), &[("</head>", &palette)]);
    }
}

#[test]
fn lights_change_and_are_made_at_run_time() {
    let compiled = hall(&[]);
    let mut rig = Rig::new(&compiled, SCREEN);
    let [torch, moon] =
        ["torch", "moon"].map(|id| rig.world.find_light(ElementId::named(id)).unwrap());
    let torch = rig.world.light_mut(torch).unwrap();
    torch.set_size(fx(64.0));
    torch.set_decay(Fx::ONE);
    torch.set_intensity(fx(0.6));
    rig.world.light_mut(moon).unwrap().set_colour(Rgb::hex(0xff_5030));
    rig.world
        .add_light(Light::new(Vec3::from_ints(150, 250, 24), fx(80.0), Rgb::hex(0xc0_60ff)))
        .unwrap();
    assert_golden("look-live-lights", &rig.picture());
}

#[test]
fn everything_at_once_then_cycled_flickered_and_flashed() {
    let compiled = gallery();
    let mut rig = Rig::new(&compiled, [320, 240]);
    assert_golden("look-gallery", &rig.picture());
    rig.world.flash(Rgb::hex(0xff_2010), fx(0.6), 16);
    (0..8).for_each(|_| rig.world.advance());
    assert_golden("look-flash", &rig.picture());
}

const FLOOR: &str = r#"<camera x="100" y="100"/><floor src="White" width="200" height="200"/>"#;

fn red_at(rig: &mut Rig<'_>, point: [f64; 3]) -> i32 {
    let pixel = rig.world.to_screen(vec3(point)).unwrap();
    rig.debug(DebugView::Light).get(pixel.x as u32, pixel.y as u32)[0].into()
}

#[test]
fn every_kind_of_shadow_fades_as_its_caster_rises() {
    let compiled =
        compile("", &format!(r#"{FLOOR}<light x="-20000" y="100" z="20000" intensity="100"/>"#));
    for shadows in [Shadows::Blob, Shadows::Body, Shadows::Silhouette] {
        let mut rig = Rig::new(&compiled, [160, 160]);
        rig.world.lighting_mut().unwrap().set_shadows(shadows);
        let walker = rig.world.spawn(DefinitionId::named("Walker"), Vec3::ZERO).unwrap();
        let lights = [25.0, 50.0, 75.0, 100.0].map(|height| {
            // The sun is 45 degrees up, so this keeps the shadow of its middle in one place.
            let x = if shadows == Shadows::Blob { 130.0 } else { 130.0 - height - 13.0 };
            rig.world.actor_mut(walker).unwrap().set_position(vec3([x, 100.0, height]));
            red_at(&mut rig, [130.0, 100.0, 0.0])
        });
        assert!(
            lights.is_sorted_by(|a, b| a + 40 < *b) && lights[3] == 255,
            "{shadows:?}: {lights:?}"
        );
    }
}

#[test]
fn a_sprite_fades_as_it_steps_into_shadow() {
    let wall = r#"<wall src="White" x="60" size="100" height="200" direction="vertical"/>"#;
    let compiled =
        compile("", &format!(r#"{FLOOR}{wall}<light x="400" y="100" z="30" intensity="100"/>"#));
    let mut rig = Rig::new(&compiled, [200, 160]);
    let walker = rig.world.spawn(DefinitionId::named("Walker"), Vec3::ZERO).unwrap();
    let tints: Vec<_> = (0..40)
        .map(|step| {
            let y = 90.0 + f64::from(step) / 2.0;
            rig.world.actor_mut(walker).unwrap().set_position(vec3([40.0, y, 0.0]));
            red_at(&mut rig, [40.0, y, 13.0])
        })
        .collect();
    assert_eq!([tints[0], tints[39]], [0, 255]);
    assert!(tints.windows(2).all(|pair| (0..=34).contains(&(pair[1] - pair[0]))), "{tints:?}");
}

#[test]
fn flicker_wanders_smoothly_within_its_share() {
    let compiled = compile("", &format!(r#"{FLOOR}<light z="90" intensity="100" flicker="40"/>"#));
    let mut rig = Rig::new(&compiled, [8, 8]);
    let levels: Vec<_> =
        (0..300).map(|_| (rig.world.advance(), red_at(&mut rig, [100.0, 100.0, 0.0])).1).collect();
    let (least, most) = (levels.iter().min().unwrap(), levels.iter().max().unwrap());
    assert!(*least >= 152 && most - least > 40, "{least} to {most}");
    assert!(levels.windows(2).all(|pair| (pair[0] - pair[1]).abs() <= 16), "{levels:?}");
}

#[test]
fn bumps_need_both_the_material_and_the_light() {
    let ridges = Image::from_fn(8, 8, |x, _| [x as u8 * 32, x as u8 * 32, x as u8 * 32, 255]);
    let project = Project::default().image("Ridges", &ridges);
    let light = |map: &str, bump: bool| {
        let compiled = project.compile(&format!(
            r#"<scene projection="pixel"><head><definitions src="kit.xml"/>
            <materialDefinition name="M" type="tile"><diffuse>Ridges</diffuse>{map}</materialDefinition></head>
            <body><floor src="M" width="128" height="128"/>
            <light x="64" y="64" z="20" size="90" intensity="60" bump="{bump}"/></body></scene>"#
        ));
        Rig::new(&compiled, [96, 64]).debug(DebugView::Light).pixels().to_vec()
    };
    let (map, flat) = ("<bump>Ridges</bump>", light("", false));
    assert_eq!(
        [light(map, false) == flat, light("", true) == flat, light(map, true) == flat],
        [true, true, false]
    );
}
