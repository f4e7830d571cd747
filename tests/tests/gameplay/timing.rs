//! The clock, the schedule and the render hooks.

use crate::field::*;
use isolume_core::*;
use isolume_tests::Project;
use std::collections::HashMap;

const ON_HERO: &str = r#"<camera follow="hero" bounds="none"/>"#;

#[derive(Default)]
struct Tally {
    updates: HashMap<ActorId, Vec<u32>>,
    by_tick: HashMap<u32, u32>,
    rendered: Vec<ActorId>,
}

impl Aspect for Tally {
    fn update(&mut self, me: EntityMut<'_, '_>, ticks: u32) -> Result<(), Error> {
        self.updates.entry(me.id()).or_default().push(ticks);
        *self.by_tick.entry(me.world().ticks()).or_default() += 1;
        Ok(())
    }

    fn pre_render(&mut self, me: EntityMut<'_, '_>) {
        self.rendered.push(me.id());
    }
}

#[test]
fn the_clock_pauses_slows_and_hurries_entities() {
    for (scale, paused, ticks) in
        [("1", true, 0), ("0.5", false, 6), ("3", false, 36), ("999", false, 192)]
    {
        let world = &mut field("", HERO);
        let hero = find(world, "hero");
        world.wake(hero).unwrap().set_velocity(v(60, 0, 0));
        world.clock_mut().set_scale(scale.parse().unwrap());
        world.clock_mut().set_paused(paused);
        run(world, 12);
        assert_eq!((world.ticks(), at(world, hero)), (ticks as u32, v(20 + ticks, 20, 0)));
    }
}

#[test]
fn the_unseen_far_and_unimportant_are_updated_less_often_with_the_true_time() {
    let (world, tally) = (&mut field("", &format!("{HERO}{ON_HERO}")), &mut Tally::default());
    world.set_far_distance(n(120));
    let cases = [
        (30, 30, 1, 1),
        (40, 40, 0, 2),
        (130, 130, 1, 2),
        (200, 200, 1, 4),
        (300, 300, 1, 8),
        (300, 280, 0, 16),
        (280, 300, 2, 1),
    ];
    let ids = cases.map(|(x, y, importance, _)| {
        let mut entity = world.spawn_entity(WALKER, v(x, y, 0)).unwrap();
        entity.set(VariableId::IMPORTANCE, n(importance)).unwrap();
        entity.id()
    });
    run_with(world, 160, tally);
    for (id, (.., period)) in ids.into_iter().zip(cases) {
        let updates = &tally.updates[&id];
        assert_eq!(updates.last(), Some(&period));
        assert!((161 - period..=160).contains(&updates.iter().sum::<u32>()));
    }
    assert_eq!(tally.rendered, ids[..2].repeat(160));
}

#[test]
fn rare_updates_are_spread_evenly() {
    let (world, tally) = (&mut field("", HERO), &mut Tally::default());
    world.set_far_distance(n(10));
    (0..64).for_each(|it| _ = spawn(world, "Walker", 200 + it % 8 * 12, 200 + it / 8 * 12));
    run_with(world, 64, tally);
    assert!((32..64).all(|tick| tally.by_tick[&tick] == 8));
}

struct Blob;

impl Aspect for Blob {
    fn draw(&self, me: EntityRef<'_, '_>, canvas: &mut Canvas<'_>) {
        assert!(me.is_visible());
        let area = me.screen_area().unwrap();
        canvas.fill(Rect::new(area.left(), area.top(), 2, 20), Rgb::BLACK);
    }

    fn post_render(&self, me: EntityRef<'_, '_>, canvas: &mut Canvas<'_>) {
        let area = me.screen_area().unwrap();
        canvas.fill(Rect::new(area.left(), area.top() - 2, 7, 1), Rgb::BLACK);
    }
}

/// The hero draws itself. A opens a console.
struct Drawn(Option<ConsolePanel>);

impl Game for Drawn {
    const CAPACITIES: Capacities = CAPACITIES;

    fn start(world: &mut World<'_>) -> Result<Self, Error> {
        let hero = find(world, "hero");
        world.wake(hero)?.set_self_drawn(true);
        world.spawn_entity(WALKER, v(310, 310, 0))?.set_self_drawn(true);
        Ok(Self(None))
    }

    fn tick(&mut self, world: &mut World<'_>, _: Input) -> Result<(), Error> {
        let panel = self.0.insert(ConsolePanel::default());
        b"get hero hp\n".iter().for_each(|&byte| panel.feed(world, &mut [], byte));
        Ok(())
    }

    fn overlay(&self, world: &World<'_>, canvas: &mut Canvas<'_>) {
        world.draw_entities(&[&Blob], canvas);
        self.0.iter().for_each(|it| it.draw(world, canvas));
    }
}

fn paint<G: Game>(engine: &mut Engine<'_, G>, rows: usize) -> Vec<Rgb> {
    let (palette, mut picture): (Vec<_>, _) =
        (engine.world().palette().iter().collect(), vec![Rgb::BLACK; 240 * 240]);
    let (mut frame, scratch) = (engine.frame(), &mut Scratch::new());
    let Ok(()) = frame.bands(frame.rect(), scratch, &mut vec![0; 240 * rows], |band| {
        let (left, top) = (band.rect().left() as usize, band.rect().top() as usize);
        for (y, row) in band.rows().enumerate() {
            for (x, &index) in row.iter().enumerate() {
                picture[(top + y) * 240 + left + x] = palette[usize::from(index)];
            }
        }
        Ok::<_, std::convert::Infallible>(())
    });
    picture
}

#[test]
fn draw_hooks_and_the_console_panel_work_in_bands() {
    let compiled = Project::default().compile(&xml("", &(HERO.replace("20", "150") + ON_HERO)));
    let memory = &mut vec![0; CAPACITIES.words()];
    let engine = &mut Engine::<Drawn>::start(compiled.pack(), &CAPACITIES, memory).unwrap();
    let picture = paint(engine, 240);
    assert!(picture == paint(engine, 4));
    let floor = picture[150 * 240 + 120];
    let marked = (80..130).flat_map(|y| &picture[y * 240..][100..140]).filter(|&&it| it != floor);
    assert_eq!(marked.count(), 2 * 20 + 7, "the hooks' pixels, and no sprite");

    engine.tick(Input::default()).unwrap();
    assert_eq!(engine.game().0.as_ref().unwrap().history(), "> get hero hp\n100\n");
    let picture = paint(engine, 240);
    assert!(picture == paint(engine, 4));
    let lettering = picture[..120 * 240].iter().filter(|&&it| it != picture[0]).count();
    assert!((60..600).contains(&lettering), "{lettering}");
}

/// Fills its area and more in white.
struct Sheet;

impl Aspect for Sheet {
    fn draw(&self, me: EntityRef<'_, '_>, canvas: &mut Canvas<'_>) {
        let area = me.screen_area().unwrap();
        canvas
            .fill(Rect::new(area.left() - 20, area.top() - 20, area.width() + 40, 60), Rgb::WHITE);
    }
}

struct Ghost;

impl Game for Ghost {
    const CAPACITIES: Capacities = CAPACITIES;

    fn start(world: &mut World<'_>) -> Result<Self, Error> {
        let hero = find(world, "hero");
        world.wake(hero)?.set_self_drawn(true);
        Ok(Self)
    }

    fn tick(&mut self, _: &mut World<'_>, _: Input) -> Result<(), Error> {
        Ok(())
    }

    fn overlay(&self, world: &World<'_>, canvas: &mut Canvas<'_>) {
        world.draw_entities(&[&Sheet], canvas);
    }
}

#[test]
fn a_self_drawn_entity_takes_its_light_and_is_hidden_by_nearer_planes() {
    let slits = |count: i32| -> String {
        (0..count)
            .map(|n| {
                format!(r#"<hole u="{}" v="4" width="1" height="20" open="true"/>"#, 20 + 2 * n)
            })
            .collect()
    };
    // The second fence is of more pieces than can be listed.
    for holes in [slits(2), slits(30)] {
        let body = format!(
            r#"<wall id="near" src="White" x="96" y="160" size="96" height="32" direction="horizontal">{holes}</wall>
            <wall src="White" x="96" y="128" size="128" height="64" direction="horizontal"/>{}"#,
            HERO.replace("20", "150")
        );
        let compiled = Project::default()
            .compile(&xml("", &body).replace(r#"intensity="100""#, r#"intensity="50""#));
        let memory = &mut vec![0; CAPACITIES.words()];
        let engine = &mut Engine::<Ghost>::start(compiled.pack(), &CAPACITIES, memory).unwrap();
        let hero = find(engine.world_mut(), "hero");
        let area = engine.world().entity(hero).unwrap().screen_area().unwrap();
        let lit = paint(engine, 240);
        engine.world_mut().actor_mut(hero).unwrap().set_unlit(true);
        let unlit = paint(engine, 240);
        assert!(unlit == paint(engine, 4));

        let (mut frame, mut counts) = (engine.frame(), [0, 0]);
        for y in area.top() - 20..area.top() + 40 {
            for x in area.left() - 20..area.left() + area.width() as i32 + 20 {
                let mut first = None;
                frame.layers().0.pick(Point::new(x, y), |it| _ = first.get_or_insert(it.element));
                let is_hidden = matches!(first, Some(Picked::Plane { id: Some(_), .. }));
                let index = (y * 240 + x) as usize;
                assert_eq!(unlit[index].g > 200, !is_hidden, "at {x}, {y}");
                assert!((64..160).contains(&lit[index].g), "{:?} at {x}, {y}", lit[index]);
                counts[usize::from(is_hidden)] += 1;
            }
        }
        assert!(counts.iter().all(|&it| it > 300), "{counts:?}");
    }
}
