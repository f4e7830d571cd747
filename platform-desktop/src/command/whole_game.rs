//! The pools that a whole game needs, found by taking its hero through every scene.

use isolume_core::Pack;
use isolume_core::prelude::*;
use isolume_embedded::boards;

pub(super) struct WholeGame {
    /// In the order of `Pool::ALL`.
    peaks: Vec<usize>,
    /// More changed than any scene memory can hold.
    forgets: bool,
}

impl WholeGame {
    /// The hero is the first scene's first character. In each scene, every character and pushable
    /// object is moved, every door and named area is switched, and so is every light with an id.
    pub(super) fn of(pack: &Pack<'_>) -> Self {
        let mut memory = vec![0; Capacities::LARGE.world_words()];
        let mut game = Self { peaks: Vec::new(), forgets: false };
        if let Ok(mut world) = World::new(*pack, &Capacities::LARGE, &mut memory) {
            // Content that no capacities can hold is refused when its scene is opened.
            let _ = game.tour(&mut world);
            let least = boards::capacities(pack);
            let peak = |&pool| match pool {
                Pool::SceneMemory if game.forgets => u16::MAX.into(),
                _ => world.peak(pool).unwrap_or(0).max(least.of(pool)),
            };
            game.peaks = Pool::ALL.iter().map(peak).collect();
        }
        game
    }

    fn tour(&mut self, world: &mut World<'_>) -> Result<(), Error> {
        let scenes: Vec<_> = world.pack().scenes().map(|(id, _)| id).collect();
        world.show(*scenes.first().ok_or(Error::NoScene)?)?;
        let hero = world.actors().find(|(_, it)| it.is_character()).map(|(id, _)| id);
        // With none placed, the game must make one.
        let hero = match (hero, world.pack().tables().definitions.first()) {
            (None, Some(any)) if scenes.len() > 1 => {
                let name = any.name.text.of_text(world.pack().tables().text).unwrap_or_default();
                Some(world.spawn(DefinitionId::named(name), Vec3::ZERO)?)
            }
            (hero, _) => hero,
        };
        for (index, &next) in scenes.iter().cycle().enumerate().skip(1).take(scenes.len()) {
            world.wake_placed()?;
            let Some(hero) = hero else {
                world.unload(scenes[index - 1]);
                world.show(next)?;
                continue;
            };
            change_everything(world)?;
            if let Err(Error::Full { pool: Pool::SceneMemory, .. }) =
                world.travel(hero, next, Vec3::ZERO)
            {
                self.forgets = true;
                world.set_leaving(Leaving::Forget);
                world.travel(hero, next, Vec3::ZERO)?;
            }
        }
        Ok(())
    }

    /// These capacities, grown to hold it.
    pub(super) fn grown(&self, capacities: Capacities) -> Capacities {
        self.beyond(capacities).fold(capacities, |so_far, (pool, peak)| so_far.with(pool, peak))
    }

    fn beyond(&self, capacities: Capacities) -> impl Iterator<Item = (Pool, u16)> {
        let over = Pool::ALL
            .iter()
            .copied()
            .zip(self.peaks.iter().copied())
            .filter(move |&(pool, peak)| peak > capacities.of(pool));
        over.map(|(pool, peak)| (pool, peak.try_into().unwrap_or(u16::MAX)))
    }

    /// What a game's `CAPACITIES` must be.
    pub(super) fn report(&self) -> String {
        let raises: String = self
            .beyond(Capacities::SMALL)
            .map(|(pool, peak)| format!(".with(Pool::{pool:?}, {peak})"))
            .collect();
        let mut report = if raises.is_empty() {
            "\nEvery scene can be visited, changed and remembered in Capacities::SMALL.\n"
                .to_owned()
        } else {
            format!(
                "\nThe default pools are too small for it. Before what its code makes, the game needs:\n    \
                 const CAPACITIES: Capacities = Capacities::SMALL{raises};\n"
            )
        };
        if self.forgets {
            report += "No pool can remember so many changes, so have some scenes start afresh with `World::unload`.\n";
        }
        report
    }
}

fn change_everything(world: &mut World<'_>) -> Result<(), Error> {
    let movable = world.actors().filter(|(_, it)| it.is_character() || it.is_pushable());
    for actor in movable.map(|(id, _)| id).collect::<Vec<ActorId>>() {
        if let Some(actor) = world.actor_mut(actor) {
            actor.set_position(actor.position() + Vec3::new(Fx::EPSILON, Fx::EPSILON, Fx::ZERO));
            actor.set_heading(actor.heading() + Angle::from_degrees(180));
        }
    }
    for hole in world.holes() {
        // A window cannot close.
        let _ = world.set_open(hole, !world.is_open(hole));
    }
    let (all, shown) = (*world.pack().tables(), world.scene().ok_or(Error::NoScene)?);
    let index = world.pack().scenes().position(|(id, _)| id == shown).ok_or(Error::NoScene)?;
    for name in
        all.scenes[index].lights.of(all.lights).iter().filter_map(|it| it.id.text.of_text(all.text))
    {
        let light = world.find_light(ElementId::named(name)).ok();
        light.and_then(|it| world.light_mut(it)).into_iter().for_each(|it| it.set_on(!it.is_on()));
    }
    Ok(())
}
