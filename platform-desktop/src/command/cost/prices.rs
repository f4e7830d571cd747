//! What each kind of work costs, in Cortex-M0 instructions.
//!
//! The prices were fitted to `emulate m0` with the motion `scroll`, over views of the benchmark
//! scenes and of Wick, and a test holds the totals near what the emulator counts.

use isolume_core::format::Scene;
use isolume_core::{Fx, Light, Vec3, World};

use super::work::{LightWork, PlanSize, Work, pixels_near};

/// About what an RP2040 runs in a thirtieth of a second, on both cores and with flash misses.
pub(super) const FRAME: usize = 4_500_000;

const COVERED_PIXEL: usize = 8;
const FACE: usize = 5000;
const OVERLAP: usize = 3300;
const ACTOR: usize = 12_600;
const LIGHT: usize = 11_800;
const LIT_PIXEL: usize = 4;
const SHARP_PIXEL: usize = 34;
const BUMPY_PIXEL: usize = 190;
const PLANE_SHADOW: usize = 2800;
const ACTOR_SHADOW: usize = 23_000;
const SOFT_EDGE: usize = 5400;

/// How many of the dearest lights are listed by name.
const NAMED_LIGHTS: usize = 3;
/// A light has a sharp edge if it fades from full strength to nothing in fewer pixels than this.
const SHARP_FADE: f64 = 18.0;

/// One thing that a view spends time on.
pub(super) struct Part {
    pub(super) instructions: usize,
    pub(super) what: String,
    pub(super) remedy: Option<&'static str>,
}

/// A cost that is good only for ranking views.
pub(super) fn rough(plan: PlanSize, world: &World<'_>, scene: &Scene) -> usize {
    // A light fills about a quarter of the rectangle around it.
    let lights = world.lights().filter(|(_, light)| light.is_on());
    let lit = lights.map(|(_, light)| price_of_pixel(light, scene) * pixels_near(world, light) / 4);
    FACE * plan.faces + OVERLAP * plan.outlines + lit.sum::<usize>()
}

pub(super) fn parts(work: &Work, world: &World<'_>, scene: &Scene) -> Vec<Part> {
    let screen = world.screen().width as usize * world.screen().height as usize;
    let mut parts = Vec::new();
    let mut add = |instructions, what, remedy| parts.push(Part { instructions, what, remedy });
    let covered = work.covered_pixels * 100 / screen;
    add(COVERED_PIXEL * work.covered_pixels, format!("textures on {covered}% of the screen"), None);
    add(
        FACE * work.faces + OVERLAP * work.overlaps,
        format!(
            "{} in view, with {}",
            counted(work.faces, "face"),
            counted(work.overlaps, "overlap")
        ),
        Some("join small boxes and walls into larger ones, or raise the zoom"),
    );
    let actor_shadows = work.lights.iter().map(|it| it.actor_shadows).sum();
    add(
        ACTOR * work.actors,
        format!("{} in view", counted(work.actors, "actor")),
        Some("spread objects and characters out"),
    );
    add(
        ACTOR_SHADOW * actor_shadows,
        format!("{} of actors, counting each light and face", counted(actor_shadows, "shadow")),
        Some("set castShadows=\"false\" on small objects"),
    );
    let mut lights: Vec<_> = work.lights.iter().map(|it| (price_of(it, scene), it)).collect();
    lights.sort_by_key(|it| std::cmp::Reverse(it.0));
    let (named, rest) = lights.split_at(lights.len().min(NAMED_LIGHTS));
    for group in named.chunks(1).chain([rest]).filter(|it| !it.is_empty()) {
        let sum = |count: fn(&LightWork) -> usize| group.iter().map(|it| count(it.1)).sum();
        let sharp = group.iter().filter(|it| is_sharp(&it.1.light, scene)).count();
        let subject = match group {
            [(_, only)] => format!("{} reaches", name_of(&only.light, world, scene)),
            _ => format!("{} other lights reach", group.len()),
        };
        let (pixels, shadows): (usize, _) = (sum(|it| it.pixels), sum(|it| it.plane_shadows));
        let (percent, shadows) = (pixels * 100 / screen, counted(shadows, "shadow"));
        let mut what = format!("{subject} {percent}% of the screen, with {shadows} of planes");
        let mut remedy = "use fewer or smaller lights where they overlap";
        if sharp > 0 {
            what += &match group.len() {
                1 => ", and has a sharp edge".to_owned(),
                _ => format!(", and {sharp} of them have sharp edges"),
            };
            remedy = "soften a light's sharp edge with a lower decay or a larger size";
        }
        add(group.iter().map(|it| it.0).sum(), what, Some(remedy));
    }
    let bumpy_pixels: usize = work.lights.iter().map(|it| it.bumpy_pixels).sum();
    add(
        BUMPY_PIXEL * bumpy_pixels,
        format!("bumps that change {}% of the screen", bumpy_pixels * 100 / screen),
        Some("keep bump=\"true\" for small lights"),
    );
    if world.lighting().is_some_and(|it| it.soft_shadows()) {
        let shadows = actor_shadows + work.lights.iter().map(|it| it.plane_shadows).sum::<usize>();
        add(
            SOFT_EDGE * shadows,
            format!("soft edges on {}", counted(shadows, "shadow")),
            Some("set softShadows=\"false\" on the scene"),
        );
    }
    parts
}

fn price_of(lit: &LightWork, scene: &Scene) -> usize {
    LIGHT + price_of_pixel(&lit.light, scene) * lit.pixels + PLANE_SHADOW * lit.plane_shadows
}

fn price_of_pixel(light: &Light, scene: &Scene) -> usize {
    LIT_PIXEL + if is_sharp(light, scene) { SHARP_PIXEL } else { 0 }
}

fn is_sharp(light: &Light, scene: &Scene) -> bool {
    let real = |it: Fx| f64::from(it.to_bits()) / f64::from(Fx::ONE.to_bits());
    let (colour, reach) = (light.colour(), real(light.size()) * real(scene.projection.horizontal));
    let peak = real(light.intensity()) * f64::from(colour.r.max(colour.g).max(colour.b)) / 255.0;
    reach > 0.0 && reach * (1.0 - real(light.decay())) < SHARP_FADE * peak
}

/// A light's id, or else its place.
fn name_of(light: &Light, world: &World<'_>, scene: &Scene) -> String {
    let tables = world.pack().tables();
    let mut records = scene.lights.of(tables.lights).iter();
    let record = records.find(|it| it.position == light.position() && it.size == light.size());
    let Vec3 { x, y, z } = light.position();
    match record.map_or("", |it| tables.text(it.id.text)) {
        "" => format!("the light at {x},{y},{z}"),
        id => format!("light `{}`", id.escape_debug()),
    }
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
