//! Counts the renderer's work in one view, by drawing it with each light and the actors in turn.

use isolume_core::{ActorId, Band, Capacities, Fx, Light, LightId, Pool, Rect, Renderer};
use isolume_core::{Error, Rgb, Scratch, Vec3, World};

/// What one view holds. The counts are the same on every machine.
pub(super) struct Work {
    /// The pixels that show a plane.
    pub(super) covered_pixels: usize,
    pub(super) faces: usize,
    /// The outlines of planes that hide part of another.
    pub(super) overlaps: usize,
    pub(super) actors: usize,
    pub(super) lights: Vec<LightWork>,
}

pub(super) struct LightWork {
    pub(super) light: Light,
    pub(super) pixels: usize,
    /// The pixels that its bumps change.
    pub(super) bumpy_pixels: usize,
    /// One is counted for each face that a shadow falls on.
    pub(super) plane_shadows: usize,
    pub(super) actor_shadows: usize,
}

/// The sizes of a view's plans.
#[derive(Clone, Copy)]
pub(super) struct PlanSize {
    pub(super) faces: usize,
    pub(super) outlines: usize,
}

/// Draws views of a world that has [`Capacities::LARGE`].
pub(super) struct Counter {
    memory: Vec<u32>,
    scratch: Box<Scratch>,
}

impl Counter {
    pub(super) fn new() -> Self {
        Self { memory: vec![0; Capacities::LARGE.renderer_words()], scratch: Box::default() }
    }

    pub(super) fn plan(&mut self, world: &World<'_>) -> Result<PlanSize, Error> {
        // Peaks count from when a renderer was made.
        let mut renderer = Renderer::new(&Capacities::LARGE, &mut self.memory)?;
        renderer.frame(world).plans(Rect::of(world.screen()), |_| {});
        let stats = renderer.stats();
        let count = |pool| stats.peak(pool).unwrap_or(0) * stats.plans() as usize;
        Ok(PlanSize { faces: count(Pool::PlanPieces), outlines: count(Pool::PlanOutlines) })
    }

    fn draw(&mut self, world: &World<'_>) -> Result<Vec<u8>, Error> {
        let mut renderer = Renderer::new(&Capacities::LARGE, &mut self.memory)?;
        let (area, width) = (Rect::of(world.screen()), world.screen().width as usize);
        let mut pixels = vec![0; width * area.height() as usize];
        if let Some(mut band) = Band::new(area, width, &mut pixels) {
            renderer.frame(world).draw(&mut self.scratch, &mut band);
        }
        Ok(pixels)
    }

    /// Counts the work in what the camera sees. It leaves the world as it was.
    pub(super) fn count(&mut self, world: &mut World<'_>) -> Result<Work, Error> {
        let lighting = *world.lighting().ok_or(Error::NoScene)?;
        let lights: Vec<_> = world.lights().map(|(id, light)| (id, *light)).collect();
        let actors: Vec<_> = world.actors().filter(|it| !it.1.is_hidden()).map(|it| it.0).collect();
        lights.iter().for_each(|&(id, light)| put(world, id, switched_off(light)));

        set_global_light(world, Fx::ONE);
        let peopled = self.plan(world)?;
        hide(world, &actors, true);
        let (in_full_light, bare) = (self.draw(world)?, self.plan(world)?);
        set_global_light(world, Fx::ZERO);
        let dark = self.draw(world)?;
        let is_in_view = |id: &&ActorId| {
            let feet = world.actor(**id).and_then(|it| world.to_screen(it.position()));
            feet.is_some_and(|it| Rect::of(world.screen()).contains(it))
        };
        let mut work = Work {
            covered_pixels: differences(&in_full_light, &dark),
            faces: bare.faces,
            overlaps: bare.outlines,
            actors: actors.iter().filter(is_in_view).count(),
            lights: Vec::new(),
        };

        for &(id, light) in &lights {
            if !light.is_on() || pixels_near(world, &light) == 0 {
                continue;
            }
            // A bright light with a hard edge changes every pixel that it costs anything on.
            let mut bright = light;
            bright.set_colour(Rgb::hex(0xff_ffff));
            bright.set_intensity(Fx::ONE);
            bright.set_decay(Fx::ONE);
            put(world, id, bright);
            let (lit, by_planes) = (self.draw(world)?, self.plan(world)?);
            bright.set_bumps(false);
            put(world, id, bright);
            let bumpy_pixels =
                if light.bumps() { differences(&lit, &self.draw(world)?) } else { 0 };
            hide(world, &actors, false);
            let by_all = self.plan(world)?.outlines.saturating_sub(peopled.outlines);
            hide(world, &actors, true);
            put(world, id, switched_off(light));
            let plane_shadows = by_planes.outlines.saturating_sub(bare.outlines);
            let (pixels, actor_shadows) =
                (differences(&lit, &dark), by_all.saturating_sub(plane_shadows));
            work.lights.push(LightWork {
                light,
                pixels,
                bumpy_pixels,
                plane_shadows,
                actor_shadows,
            });
        }

        hide(world, &actors, false);
        lights.into_iter().for_each(|(id, light)| put(world, id, light));
        world.lighting_mut().into_iter().for_each(|it| *it = lighting);
        Ok(work)
    }
}

/// The pixels of the screen in a rectangle that holds all that a light reaches.
pub(super) fn pixels_near(world: &World<'_>, light: &Light) -> usize {
    let (size, screen) = (light.size().min(Fx::from_int(4096)), Rect::of(world.screen()));
    let corner = |x, y, z| world.to_screen(light.position() + Vec3::new(x, y, z));
    let bounds = || {
        let (left, right) = (corner(-size, -size, Fx::ZERO)?.x, corner(size, size, Fx::ZERO)?.x);
        let (top, bottom) = (corner(size, -size, size)?.y, corner(-size, size, -size)?.y);
        Some(Rect::new(left, top, right.abs_diff(left), bottom.abs_diff(top)))
    };
    // A sun, whose size is 0, reaches everything.
    let near = bounds().filter(|_| size > Fx::ZERO).map_or(screen, |it| it.intersection(&screen));
    if near.is_empty() { 0 } else { near.width() as usize * near.height() as usize }
}

fn differences(one: &[u8], other: &[u8]) -> usize {
    one.iter().zip(other).filter(|(a, b)| a != b).count()
}

fn switched_off(mut light: Light) -> Light {
    light.set_on(false);
    light
}

fn put(world: &mut World<'_>, id: LightId, light: Light) {
    if let Some(place) = world.light_mut(id) {
        *place = light;
    }
}

fn set_global_light(world: &mut World<'_>, intensity: Fx) {
    if let Some(lighting) = world.lighting_mut() {
        lighting.set_intensity(intensity);
    }
}

fn hide(world: &mut World<'_>, actors: &[ActorId], is_hidden: bool) {
    for &id in actors {
        if let Some(actor) = world.actor_mut(id) {
            actor.set_hidden(is_hidden);
        }
    }
}
