//! Particles are hidden and lit as what is round them is, and leave play alone.

use isolume_assets::{Compiler, Image};
use isolume_core::*;
use isolume_tests::{ROOMY, Rig, assert_same, bench_scene, compile, vec3};

const WHITE: &str = r#"<light intensity="100"/><hud colors="0xff00ff"/>"#;
const PINK: [u8; 4] = [255, 0, 255, 255];
const SPECK: Particles =
    Particles::DUST.with_speed(0).with_velocity(0, 0, 0).with_colours(&[Rgb::hex(0xff00ff)]);
const YARD: &str = r#"<floor src="Stone" width="160" height="160"/>
<wall src="Brick" x="20" y="100" size="90" height="50"><hole u="30" v="10" width="24" height="24" open="true"/></wall>
<wall src="Brick" x="60" y="10" size="50" height="40" direction="vertical"/>
<box src="Wood" x="100" y="30" z="30" sizex="40" sizey="40" sizez="8"/><camera x="80" y="80" z="10"/>"#;

fn at(rig: &mut Rig<'_>, point: Vec3) -> [u8; 4] {
    let Point { x, y } = rig.world.to_screen(point).unwrap();
    rig.picture().get(x as u32, y as u32)
}

#[test]
fn one_is_seen_just_where_a_ray_to_the_viewer_is_clear() {
    let (compiled, mut random) = (compile(WHITE, YARD), fastrand::Rng::with_seed(1));
    let (rig, mut counts) = (&mut Rig::new(&compiled, [340, 260]), [0; 2]);
    for _ in 0..150 {
        let point = vec3(
            [random.u8(..160), random.u8(..160), random.u8(1..45)].map(|it| f64::from(it) + 0.5),
        );
        let is_clear = |[x, y, z]: [f64; 3]| {
            let from = point + vec3([x, y, z]);
            rig.world.line_of_sight(from, from + vec3([-300.0, 300.0, 300.0]))
        };
        let rays = [[1.5, 0.0, 0.0], [-1.5, 0.0, 0.0], [0.0, 1.5, 0.0], [0.0, -1.5, 0.0], [0.0; 3]]
            .map(is_clear);
        if rays == [rays[0]; 5] {
            rig.world.show(SceneId::named("test")).unwrap();
            rig.world.emit(&SPECK.with_emissive(true), point, 1).unwrap();
            assert_eq!(at(rig, point) == PINK, rays[0], "{point:?}");
            counts[usize::from(rays[0])] += 1;
        }
    }
    assert!(counts[0] > 15 && counts[1] > 15, "{counts:?}");
}

#[test]
fn a_sprite_hides_those_behind_it_and_not_those_in_it() {
    let compiled = compile(
        WHITE,
        r#"<floor width="99" height="99"/><object definition="Chest" x="50" y="50"/>"#,
    );
    for (point, is_seen) in
        [([58.0, 42.0, 1.0], false), ([50.0, 50.0, 8.0], true), ([42.0, 58.0, 18.0], true)]
    {
        let rig = &mut Rig::new(&compiled, [100, 100]);
        rig.world.emit(&SPECK.with_emissive(true), vec3(point), 1).unwrap();
        assert_eq!(at(rig, vec3(point)) == PINK, is_seen, "{point:?}");
    }
}

#[test]
fn they_take_light_and_shadow_unless_they_are_emissive() {
    let body = r##"<floor src="White" width="200" height="99"/><camera x="80" y="50"/>
<wall src="White" x="30" size="99" height="30" direction="vertical"/>
<light x="50" y="50" z="20" size="60" decay="70" intensity="100" color="#f00"/>"##;
    let (compiled, white) = (compile("", body), SPECK.with_colours(&[Rgb::WHITE]));
    for (x, kind, expected) in [
        (70.0, white, [true, false]),
        (150.0, white, [false; 2]),
        (20.0, white, [false; 2]),
        (20.0, white.with_emissive(true), [true; 2]),
    ] {
        let (rig, point) = (&mut Rig::new(&compiled, [240, 160]), vec3([x, 50.0, 25.0]));
        rig.world.emit(&kind, point, 1).unwrap();
        let [red, green, ..] = at(rig, point);
        assert_eq!([red > 200, green > 60], expected, "at {x}: {red}, {green}");
    }
}

fn weather() -> String {
    format!(
        r#"{YARD}<character id="hero" definition="Walker" x="50" y="85" seeThrough="true"/>
<light x="90" y="80" z="30" size="90" intensity="80"/><particles type="smoke" follow="hero" z="10" rate="20"/>
<particles type="sparks" x="130" y="130" z="4"/><particles type="rain" x="0" width="60" depth="160" z="70"/>"#
    )
}

#[test]
fn drawing_what_changed_in_any_parts_gives_the_whole_picture() {
    let (compiled, mut random) =
        (compile(r#"<light intensity="40"/>"#, &weather()), fastrand::Rng::with_seed(2));
    let mut rig = Rig::new(&compiled, [300, 220]);
    let mut partial = Renderer::new(&ROOMY, vec![0; ROOMY.renderer_words()].leak()).unwrap();
    let (mut indices, mut scratch) = (vec![0; 300 * 220], Scratch::new());
    for frame in 0..40 {
        (0..random.u8(..4)).for_each(|_| rig.world.advance());
        if frame % 13 == 5 {
            rig.world.look_at(vec3([70.0 + f64::from(frame), 80.0, 0.0]));
        }
        let mut frame = partial.frame(&rig.world);
        let changes = frame.changed();
        for &rect in changes.rects() {
            frame.plans(rect, |plan| {
                for part in changes.bands(plan, random.usize(300..3000)) {
                    let start = (part.top() * 300 + part.left()) as usize;
                    plan.draw(
                        &mut scratch,
                        &mut Band::new(part, 300, &mut indices[start..]).unwrap(),
                    );
                }
            });
        }
        let drawn: Image = rig.coloured(&indices);
        assert_same("particles", &drawn, &rig.picture());
    }
    assert!(rig.world.particle_count() > 20);
    assert!(partial.frame(&rig.world).changed().rects().is_empty(), "no tick has passed");
}

#[test]
fn rain_ends_on_a_roof_and_costs_the_same_in_a_level_of_any_size() {
    let roofed = r#"<floor src="White" width="99" height="99"/><floor src="invisible" z="40" width="99" height="99"/>
<particles type="rain" x="45" y="45" z="90" width="10" depth="10" rate="300" colors="0xff00ff" emissive="true"/>"#;
    let compiled = compile(WHITE, roofed);
    let rig = &mut Rig::new(&compiled, [200, 240]);
    let roof = rig.world.to_screen(vec3([45.0, 55.0, 40.0])).unwrap().y as usize;
    (0..30).for_each(|_| rig.world.advance());
    let lowest = rig.picture().pixels().iter().rposition(|it| *it == PINK).unwrap() / 200;
    assert!((roof - 15..roof + 3).contains(&lowest), "{lowest} against {roof}");

    let counts = [1000, 16_000].map(|side| {
        let body = format!(r#"<floor width="{side}" height="{side}"/><particles type="rain"/>"#);
        let compiled = compile(WHITE, &body);
        let world = &mut Rig::new(&compiled, [240, 240]).world;
        let at_first = world.particle_count();
        (0..60).for_each(|_| world.advance());
        [at_first, world.particle_count()]
    });
    assert!(counts.as_flattened().iter().all(|it| (20..100).contains(it)), "{counts:?}");
}

#[test]
fn they_change_no_hash_and_a_full_pool_makes_way() {
    let compiled = compile(WHITE, &weather());
    let [mut small, mut large] = [10, 500]
        .map(|it| Rig::with(&compiled, [240, 240], &ROOMY.with(Pool::Particles, it)).world);
    small.emit(&Particles::SPARKS, Vec3::ZERO, 1000).unwrap();
    assert_eq!(small.particle_count(), 10);
    (0..50).for_each(|_| [&mut small, &mut large].into_iter().for_each(World::advance));
    assert_eq!(small.hash(), large.hash());

    let mut memory = vec![0; Capacities::SMALL.world_words()];
    let mut world = World::new(compiled.pack(), &Capacities::SMALL, &mut memory).unwrap();
    assert_eq!(
        world.show(SceneId::named("test")),
        Err(Error::Full { pool: Pool::Particles, capacity: 0 })
    );
    let bytes = |count| 4 * Capacities::SMALL.with(Pool::Particles, count).words();
    assert_eq!([bytes(101) - bytes(1), bytes(1) - bytes(0)], [1600, 16 + 612]);
}

#[test]
fn the_benchmark_has_a_hundred() {
    let compiled = Compiler::new().scene(bench_scene("hall-particles.xml")).compile().unwrap();
    let world = &mut Rig::new(&compiled, [240, 240]).world;
    let counts = (0..bench::FRAMES).map(|frame| {
        bench::Motion::All.pose(world, frame);
        world.particle_count()
    });
    let mean = counts.sum::<usize>() / bench::FRAMES as usize;
    assert!((100..110).contains(&mean), "{mean}");
}

#[test]
fn one_beyond_every_plane_is_in_the_occupied_part_of_the_screen() {
    let compiled = compile(WHITE, r#"<floor width="8" height="8"/>"#);
    let (mut rig, point) = (Rig::new(&compiled, [100, 100]), vec3([0.0, 0.0, 40.0]));
    rig.world.emit(&Particles::SPARKS, point, 1).unwrap();
    assert!(
        rig.renderer.frame(&rig.world).occupied().contains(rig.world.to_screen(point).unwrap())
    );
}
