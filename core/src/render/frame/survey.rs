//! Keeps the lamps and figures in step with the world, and notes what that changes on the screen.

use super::dirt::Dirt;
use super::order::{self, Visit};
use super::tint::{UNTINTED, leaves_tints, tint};
use super::{Changes, Figure, Lamp, LightTable, Peephole, Scenery};
use crate::math::{Fx, Point, Rect, Rgb};
use crate::memory::{Arena, words_for};
use crate::pack::format::actor_flag;
use crate::render::level;
use crate::render::plan::Cache;
use crate::render::room::{Player, RoomView};
use crate::render::shape::same;
use crate::world::{Gates, Lighting};
use crate::{Capacities, Error, Pool, World};

/// What all of a frame's plans share.
#[derive(Clone)]
pub(crate) struct View<'f> {
    pub(crate) scenery: Scenery<'f>,
    pub(crate) setting: Setting,
    /// By slot, as are `figures`.
    pub(crate) lamps: &'f [Lamp],
    pub(crate) light_tables: &'f [LightTable],
    pub(crate) figures: &'f [Figure],
    /// The slots of the figures on the screen, back to front.
    pub(crate) order: &'f [u16],
    /// The global light's sum for each facing.
    pub(crate) global: [u32; 3],
    pub(crate) peephole: Option<Peephole>,
    /// If the scene is a room, this is drawn and the rest is empty.
    pub(crate) room: Option<RoomView<'f>>,
}

/// What changes the whole picture when it changes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Setting {
    pub(crate) pack: u32,
    pub(crate) scene: u8,
    /// The screen, on the map.
    pub(crate) window: Rect,
    pub(crate) lighting: Lighting,
}

impl Setting {
    /// How far, in columns and rows, a shadow reaches beyond its hard edge.
    #[inline]
    pub(crate) fn softness(&self) -> Point {
        if self.lighting.soft_shadows() { Point::new(3, 2) } else { Point::zero() }
    }

    /// The colour of the global light, at its intensity.
    #[inline(always)]
    pub(super) fn global(&self) -> Rgb {
        self.lighting.colour().dimmed(self.lighting.intensity())
    }

    /// The map pixel at the screen's top left.
    pub(crate) fn origin(&self) -> Point {
        Point::new(self.window.left, self.window.top)
    }
}

pub(crate) struct Survey<'a> {
    lamps: &'a mut [Lamp],
    light_tables: &'a mut [LightTable],
    figures: &'a mut [Figure],
    visits: &'a mut [Visit],
    order: &'a mut [u16],
    gates: &'a mut [u32],
    /// How many lamps and figures have ever been used.
    used: [usize; 2],
    on_screen: usize,
    ring: bool,
    peephole: Option<Peephole>,
    last: Option<Seen>,
}

#[derive(Clone, Copy)]
struct Seen {
    screen: Rect,
    setting: Option<Setting>,
    palette: [u32; 2],
}

impl<'a> Survey<'a> {
    pub(crate) const fn words(capacities: &Capacities) -> usize {
        let actors = capacities.of(Pool::Actors);
        words_for::<Lamp>(capacities.of(Pool::Lights))
            + words_for::<LightTable>(capacities.of(Pool::LightTables))
            + words_for::<Figure>(actors)
            + words_for::<Visit>(actors)
            + words_for::<u16>(actors)
            + Gates::words(capacities.of(Pool::Gates))
    }

    pub(crate) fn new(capacities: &Capacities, arena: &mut Arena<'a>) -> Result<Self, Error> {
        let actors = capacities.of(Pool::Actors);
        Ok(Self {
            lamps: arena.take(capacities.of(Pool::Lights))?,
            light_tables: arena.take(capacities.of(Pool::LightTables))?,
            figures: arena.take(actors)?,
            visits: arena.take(actors)?,
            order: arena.take(actors)?,
            gates: arena.take(Gates::words(capacities.of(Pool::Gates)))?,
            used: [0; 2],
            on_screen: 0,
            ring: false,
            peephole: None,
            last: None,
        })
    }

    pub(crate) fn redraw_all(&mut self) {
        self.last = None;
    }

    pub(crate) fn update<'f>(
        &'f mut self,
        world: &'f World<'f>,
        cache: &Cache<'_>,
    ) -> (Changes, Option<View<'f>>) {
        let screen = Rect::of(world.screen());
        let setting = setting_of(world);
        let seen = Seen { screen, setting, palette: world.palette().state() };
        let last = self.last.replace(seen);
        let colours =
            |it: &Seen| (it.palette[0], it.palette[1], it.setting.map(|it| (it.pack, it.scene)));
        let mut changes = Changes::none(screen);
        changes.palette = last.as_ref().map(colours) != Some(colours(&seen));

        let renewed = self.update_gates(world)
            || last.is_none_or(|it| (it.screen, it.setting) != (screen, setting));
        if renewed {
            changes.add(screen);
        }
        let (Some(stage), Some(setting)) = (world.stage, setting) else { return (changes, None) };
        let scenery = Scenery::new(world, stage);
        if world.is_room() {
            // Players borrow the figures' memory. Whichever finds the other's there redraws everything.
            const { assert!(size_of::<Player>() <= size_of::<Figure>()) };
            self.used[1] = self.used[1].max(world.actors.peak()).min(self.figures.len());
            let words: &mut [u32] = bytemuck::cast_slice_mut(self.figures);
            let players = bytemuck::cast_slice_mut(&mut words[..words_for::<Player>(self.used[1])]);
            let room = RoomView::survey(world, &setting, players, self.order, &mut changes);
            let (lamps, light_tables, figures, order, global, peephole) = Default::default();
            let view = View {
                scenery,
                setting,
                lamps,
                light_tables,
                figures,
                order,
                global,
                peephole,
                room,
            };
            return (changes, Some(view));
        }
        let (lighting, shading) = (&setting.lighting, &stage.record.shading);
        let global = setting.global();
        let whole_global = level::of_global(shading, global);

        let mut dirt = Dirt::new(&mut changes, &setting, renewed);
        let relit = self.update_lamps(world, &scenery, &setting.window, &mut dirt) || renewed;
        let shade = |figure: &Figure, lamps: &[Lamp]| match leaves_tints(&setting.window) && renewed
        {
            true => UNTINTED,
            false => tint(figure, whole_global, lamps, &scenery, &setting, cache),
        };
        if self.update_figures(world, &scenery, &setting, relit, &shade, &mut dirt) || renewed {
            self.update_order(&setting.window, &mut dirt);
        }
        let global = lighting.by_facing.map(|strength| match strength {
            u8::MAX => whole_global,
            _ => level::of_global(shading, global.dimmed(Fx::from_bits(i32::from(strength) * 257))),
        });
        let view = View {
            scenery,
            setting,
            lamps: &self.lamps[..self.used[0]],
            light_tables: self.light_tables,
            figures: &self.figures[..self.used[1]],
            order: &self.order[..self.on_screen],
            global,
            peephole: self.peephole,
            room: None,
        };
        (changes, Some(view))
    }

    /// Says whether a hole or a material has changed.
    fn update_gates(&mut self, world: &World<'_>) -> bool {
        let pairs = self.gates.iter_mut().zip(&*world.gates.bits);
        pairs.fold(false, |changed, (seen, &now)| (core::mem::replace(seen, now) != now) | changed)
    }

    /// Says whether any lamp has changed.
    fn update_lamps(
        &mut self,
        world: &World<'_>,
        scenery: &Scenery<'_>,
        window: &Rect,
        dirt: &mut Dirt<'_>,
    ) -> bool {
        self.used[0] = self.used[0].max(world.lights.peak()).min(self.lamps.len());
        let (mut changed, mut tabled) = (false, 0);
        for (slot, lamp) in self.lamps[..self.used[0]].iter_mut().enumerate() {
            let light = world.lights.at(slot).filter(|(_, it)| world.is_shown(it.scene));
            let now = light.map_or(Lamp::default(), |(_, light)| {
                Lamp::new(
                    light,
                    light.shine(world.ticks(), slot as u32),
                    &scenery.scene.projection,
                    lamp,
                )
            });
            if !same(&now, lamp) {
                dirt.add_lamp(&now);
                dirt.add_lamp(lamp);
                (*lamp, changed) = (now, true);
            }
            let in_view = now.is_on() && now.rect().meets(window);
            // Lamps of one colour and decay share a table.
            if in_view
                && !self.light_tables[..tabled].iter().any(|it| it.suits(&now))
                && let Some(table) = self.light_tables.get_mut(tabled)
            {
                if !table.suits(&now) {
                    table.fill(&now);
                }
                tabled += 1;
            }
        }
        changed
    }

    /// Says whether any figure has changed in more than its tint.
    fn update_figures(
        &mut self,
        world: &World<'_>,
        scenery: &Scenery<'_>,
        setting: &Setting,
        relit: bool,
        shade: &dyn Fn(&Figure, &[Lamp]) -> u32,
        dirt: &mut Dirt<'_>,
    ) -> bool {
        self.used[1] = self.used[1].max(world.actors.peak()).min(self.figures.len());
        let (lamps, usual) = (&self.lamps[..self.used[0]], setting.lighting.shadows());
        let mut changed = false;
        for (slot, figure) in self.figures[..self.used[1]].iter_mut().enumerate() {
            let now = &mut Figure::default();
            if let Some((_, actor)) = world.actors.at(slot) {
                now.stand_for(actor, world, scenery, usual);
            }
            now.tint = figure.tint;
            let moved = !same(now, figure);
            if moved {
                dirt.add_figure(figure, lamps, scenery);
                dirt.add_figure(now, lamps, scenery);
                (*figure, changed) = (*now, true);
            }
            if moved || relit {
                let on_screen = now.rect.meets(&setting.window);
                figure.tint = if on_screen { shade(now, lamps) } else { 0 };
                if figure.tint != now.tint {
                    dirt.add(&now.rect);
                }
            }
        }
        changed
    }

    #[inline(never)]
    fn update_order(&mut self, window: &Rect, dirt: &mut Dirt<'_>) {
        let figures = &self.figures[..self.used[1]];
        self.on_screen = 0;
        for (slot, figure) in figures.iter().enumerate() {
            if figure.rect.meets(window) {
                self.visits[self.on_screen] = Visit::of(slot as u16);
                self.on_screen += 1;
            }
        }
        let visits = &mut self.visits[..self.on_screen];
        let ring = order::arrange(figures, visits, self.order);
        if core::mem::replace(&mut self.ring, ring) || ring {
            visits.iter().for_each(|it| dirt.add(&figures[usize::from(it.slot)].rect));
        }
        let peephole =
            figures.iter().find(|it| it.has(actor_flag::SEE_THROUGH)).map(Figure::peephole);
        if peephole != self.peephole {
            for it in [&peephole, &self.peephole].into_iter().flatten() {
                dirt.add(&it.rect());
            }
            self.peephole = peephole;
        }
    }
}

fn setting_of(world: &World<'_>) -> Option<Setting> {
    Some(Setting {
        pack: world.pack.checksum(),
        scene: world.stage?.index,
        window: Rect::of(world.screen()).moved(world.window_origin()?),
        lighting: *world.lighting()?,
    })
}
