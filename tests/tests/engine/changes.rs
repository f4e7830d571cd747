//! Drawing only what changed gives exactly the pixels of drawing everything.

use fastrand::Rng;
use isolume_assets::{Compiled, Compiler};
use isolume_core::{
    Angle, Band, Canvas, Capacities, DefinitionId, ElementId, Engine, Error, Fx, Game, Input,
    Light, MaterialId, Point, Pool, Rect, Renderer, Rgb, Scratch, Shadows, Size, Vec3, World,
};
use isolume_tests::reference::{Ingredients, random_scene};
use isolume_tests::{ROOMY, Rig, assert_same, bench_scene, fx, gallery, hall, vec3};

/// Changes one thing at random each tick, or nothing.
struct Meddler {
    rng: Rng,
    score: u32,
}

impl Meddler {
    fn nudge(&mut self, from: Vec3) -> Vec3 {
        let reach = if self.rng.u8(..4) == 0 { 40.0 } else { 3.0 };
        from + vec3([(self.rng.f64() - 0.5) * reach, (self.rng.f64() - 0.5) * reach, 0.0])
    }

    fn change_actor(&mut self, world: &mut World<'_>) -> Option<()> {
        let id = self.rng.choice(world.actors().map(|(id, _)| id).collect::<Vec<_>>())?;
        let actor = world.actor_mut(id)?;
        let kinds = [Shadows::None, Shadows::Blob, Shadows::Body, Shadows::Silhouette];
        match self.rng.u8(..12) {
            0 => actor.set_shadows(self.rng.choice(kinds)),
            1 => actor.set_scale(fx(0.4 + self.rng.f64() * 1.5)),
            2 => actor.set_hidden(!actor.is_hidden()),
            3 => actor.set_see_through(!actor.is_see_through()),
            4 => actor.set_heading(Angle::from_bits(self.rng.u16(..))),
            5 => actor.set_position(Vec3 {
                z: Fx::from_int(self.rng.i32(0..3) * 16),
                ..actor.position()
            }),
            6 if self.rng.u8(..4) == 0 => assert!(world.remove_actor(id)),
            7 => {
                let place = self.nudge(actor.position());
                world.spawn(DefinitionId::named("Walker"), place).ok();
            }
            _ => actor.set_position(self.nudge(actor.position())),
        }
        Some(())
    }

    fn change_light(&mut self, world: &mut World<'_>) -> Option<()> {
        let id = self.rng.choice(world.lights().map(|(id, _)| id).collect::<Vec<_>>())?;
        let light = world.light_mut(id)?;
        match self.rng.u8(..8) {
            0 => light.set_on(!light.is_on()),
            1 => light.set_size(fx(10.0 + self.rng.f64() * 90.0)),
            2 => light.set_decay(fx(self.rng.f64())),
            3 => light.set_colour(Rgb::hex(self.rng.u32(..))),
            4 => {
                let spark = Light::new(self.nudge(light.position()), fx(40.0), Rgb::WHITE);
                world.remove_light(id);
                world.add_light(spark).ok();
            }
            _ => light.set_position(self.nudge(light.position())),
        }
        Some(())
    }
}

impl Game for Meddler {
    const SCREEN: Size = Size::new(200, 160);

    fn start(world: &mut World<'_>) -> Result<Self, Error> {
        // A fixed camera and steady lights, or every frame would be redrawn whole.
        world.look_at(world.camera_position(world.current_camera()?).unwrap());
        for id in world.lights().map(|(id, _)| id).collect::<Vec<_>>() {
            world.light_mut(id).unwrap().set_flicker(Fx::ZERO);
        }
        Ok(Self { rng: Rng::with_seed(world.pack().checksum().into()), score: 0 })
    }

    fn tick(&mut self, world: &mut World<'_>, _: Input) -> Result<(), Error> {
        match self.rng.u8(..24) {
            0 => {
                if let Some(hole) = self.rng.choice(world.holes().collect::<Vec<_>>()) {
                    world.set_open(hole, !world.is_open(hole)).ok();
                }
            }
            1 => {
                let material = MaterialId::named(if self.rng.bool() { "Crate" } else { "Brick" });
                world.set_material(ElementId::named("north"), material).ok();
            }
            2 => world.lighting_mut().unwrap().set_soft_shadows(self.rng.u8(..3) == 0),
            3 | 4 => self.score += self.rng.u32(..500),
            5..9 => self.change_light(world).unwrap_or_default(),
            _ => self.change_actor(world).unwrap_or_default(),
        }
        Ok(())
    }

    fn overlay(&self, _: &World<'_>, canvas: &mut Canvas<'_>) {
        canvas.print(Point::new(self.score as i32 % 150, 70), format_args!("{}", self.score));
    }
}

/// Plays twice in step: one engine draws its changes, and one everything. Gives the share drawn.
fn play(name: &str, compiled: &Compiled, ticks: u32) -> f64 {
    play_on(Meddler::SCREEN, name, compiled, ticks)
}

fn play_on(size: Size, name: &str, compiled: &Compiled, ticks: u32) -> f64 {
    let start = |capacities: Capacities| {
        Engine::<Meddler>::start(compiled.pack(), &capacities, vec![0; capacities.words()].leak())
            .unwrap()
    };
    let (mut patched, mut redrawn) =
        (start(ROOMY.with(Pool::PlanPieces, 24).with(Pool::LightTables, 2)), start(ROOMY));
    [&mut patched, &mut redrawn].into_iter().for_each(|it| it.world_mut().set_screen(size));
    let (screen, width) = (Rect::of(size), size.width as usize);
    let mut pictures = [0, 1].map(|_| vec![0; width * screen.height() as usize]);
    let (scratch, mut drawn) = (&mut Scratch::new(), 0);
    for tick in 0..ticks {
        let mut frame = patched.frame();
        let (changes, (scene, overlay)) = (frame.changed(), frame.layers());
        for &rect in changes.rects() {
            scene.plans(rect, |plan| {
                for rect in changes.bands(plan, [400, 3200][tick as usize % 2]) {
                    let corner = rect.top() as usize * width + rect.left() as usize;
                    let band = &mut Band::new(rect, width, &mut pictures[0][corner..]).unwrap();
                    plan.draw(scratch, band);
                    overlay.draw(band);
                    drawn += rect.width() * rect.height();
                }
            });
        }
        redrawn.renderer_mut().redraw_all();
        redrawn.frame().draw(scratch, &mut Band::new(screen, width, &mut pictures[1]).unwrap());
        if pictures[0] != pictures[1] {
            let rig = Rig::new(compiled, size.into());
            assert_same(
                &format!("changes-{name}-{tick}"),
                &rig.coloured(&pictures[1]),
                &rig.coloured(&pictures[0]),
            );
        }
        [&mut patched, &mut redrawn].into_iter().for_each(|it| it.tick(Input::default()).unwrap());
    }
    f64::from(drawn) / f64::from(ticks) / pictures[0].len() as f64
}

#[test]
fn in_the_benchmark_room() {
    let share = play("hall", &hall(&[]), 500);
    assert!(share < 0.5, "{share} of all pixels were drawn");
}

#[test]
fn on_a_screen_so_large_that_plans_find_the_tints() {
    let share = play_on(Size::new(480, 300), "large", &hall(&[]), 200);
    assert!(share < 0.5, "{share} of all pixels were drawn");
}

#[test]
fn with_every_feature_on() {
    play("gallery", &gallery(), 250);
}

#[test]
fn in_worlds_whose_lights_start_baked_and_come_and_go_from_view() {
    for name in ["dungeon", "terraces"] {
        let compiled = Compiler::new().scene(bench_scene(&format!("{name}.xml"))).compile();
        play(name, &compiled.unwrap(), 120);
    }
}

#[test]
fn in_random_scenes() {
    for seed in 0..8 {
        let scene = random_scene(20 << 32 | seed, Ingredients { lamps: 2, suns: 1, actors: 5 });
        play(&seed.to_string(), &scene.compile(), 100);
    }
}

#[test]
fn a_still_world_changes_nothing_and_a_fade_only_the_palette() {
    fn changes(renderer: &mut Renderer<'_>, world: &mut World<'_>) -> (usize, bool) {
        world.advance();
        let changes = renderer.frame(world).changed();
        (changes.rects().len(), changes.palette_changed())
    }
    let compiled = hall(&[]);
    let Rig { world, renderer } = &mut Rig::new(&compiled, [240, 240]);
    assert_eq!([changes(renderer, world), changes(renderer, world)], [(1, true), (0, false)]);
    world.fade(Rgb::BLACK, Fx::ONE, 2);
    assert_eq!([0; 3].map(|_| changes(renderer, world)), [(0, true), (0, true), (0, false)]);
    assert!(world.palette().iter().all(|colour| colour == Rgb::BLACK));
}
