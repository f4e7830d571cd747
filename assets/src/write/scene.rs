//! A scene's own record, and those of what stands in it.

use isolume_core::format::{self, ActorFlags, LightFlags, SceneFlags, name_hash, shadow_kind};
use isolume_core::{Bounds, Rgb, Vec3};

use super::Builder;
use crate::model::{
    Actor, Emitter, Event, GlobalLight, Library, Light, PlatformPath, Scene, Shadows, Traits,
};
use crate::surface::SceneSurfaces;
use crate::units::{angle, fx, vec3};

pub(super) fn write(
    pack: &mut Builder,
    scene: &Scene,
    library: &Library,
    (surfaces, pieces): (&SceneSurfaces, format::Span),
    shading: format::Shading,
) -> format::Scene {
    let placements: Vec<_> = scene.actors.iter().map(|it| placement(pack, it, library)).collect();
    let lights: Vec<_> = scene.lights.iter().map(|it| light(pack, it)).collect();
    let regions: Vec<_> = scene.events.iter().map(|it| region(pack, it)).collect();
    let cameras = scene.cameras.iter().map(|camera| format::Camera {
        id: pack.id(&camera.id),
        position: vec3(camera.position),
        follow: camera.follow.and_then(|it| scene.actors[it].id.as_deref()).map_or(0, name_hash),
    });
    let cameras: Vec<_> = cameras.collect();
    let global = scene.colours.global.unwrap_or(GlobalLight::NONE);
    let [floor, wall_x, wall_y] = global.facings.map(|percent| (percent * 2.55).round() as u8);
    let (grid, height) = (scene.geometry.grid_size, scene.geometry.cell_height);
    let record = format::Scene {
        name: pack.name(&scene.name),
        node: pack.node(&scene.custom),
        projection: surfaces.projection,
        cell: Vec3::from_ints(grid, grid, height),
        bounds: surfaces.bounds,
        shading,
        global_intensity: fx(global.intensity / 100.0),
        global_colour: rgb(global.colour),
        shadows: shadows(Some(scene.shadows)),
        global_by_facing: [wall_y, wall_x, floor],
        flags: bits([
            (scene.dither, SceneFlags::DITHER),
            (scene.soft_shadows, SceneFlags::SOFT_SHADOWS),
        ]),
        placements: pack.extend(&placements),
        lights: pack.extend(&lights),
        cameras: pack.extend(&cameras),
        regions: pack.extend(&regions),
        planes: surfaces.planes,
        holes: surfaces.holes,
        pieces,
        grid_levels: surfaces.grid_levels,
        gates: surfaces.gates,
    };
    let index = pack.push(record);
    scene.emitters.iter().for_each(|it| write_emitter(pack, (scene, index), it));
    for (placement, actor) in (record.placements.start..).zip(&scene.actors) {
        actor.path.iter().for_each(|it| write_path(pack, placement, it));
    }
    record
}

fn write_emitter(pack: &mut Builder, (scene, index): (&Scene, u32), emitter: &Emitter) {
    let min = vec3(emitter.origin);
    let record = format::Emitter {
        id: pack.id(&emitter.id),
        scene: index,
        follow: emitter.follow.and_then(|it| scene.actors[it].id.as_deref()).map_or(0, name_hash),
        area: Bounds { min, max: min + vec3(emitter.size) },
        rate: fx(emitter.rate / f64::from(isolume_core::TICKS_PER_SECOND)),
        kind: emitter.kind,
        reserved: [0; 2],
    };
    pack.push(record);
}

fn write_path(pack: &mut Builder, placement: u32, path: &PlatformPath) {
    let point = |&(position, wait): &_| format::PathPoint { position: vec3(position), wait };
    let points = pack.extend(&path.points.iter().map(point).collect::<Vec<_>>());
    pack.push(format::PlatformPath { placement, speed: fx(path.speed), points });
}

fn placement(pack: &mut Builder, actor: &Actor, library: &Library) -> format::Placement {
    let animations = &library.definitions[actor.definition.0].directions[0].animations;
    format::Placement {
        id: pack.id(&actor.id),
        node: pack.node(&actor.custom),
        definition: actor.definition.0 as u32,
        position: vec3(actor.position),
        scale: fx(actor.scale),
        animation: if actor.animation == 0 {
            0
        } else {
            name_hash(&animations[actor.animation].name)
        },
        flags: actor_flags(actor.traits)
            | bits([
                (actor.is_character, ActorFlags::DYNAMIC),
                (!actor.scaled, ActorFlags::UNSCALED),
                (actor.path.is_some(), ActorFlags::PLATFORM),
                (actor.path.as_ref().is_some_and(|it| !it.is_running), ActorFlags::STOPPED),
            ]),
        heading: angle(actor.orientation),
        shadows: shadows(actor.traits.shadows),
        reserved: [0; 3],
    }
}

fn light(pack: &mut Builder, light: &Light) -> format::Light {
    format::Light {
        id: pack.id(&light.id),
        node: pack.node(&light.custom),
        position: vec3(light.position),
        size: fx(light.size),
        intensity: fx(light.intensity / 100.0),
        decay: fx(light.decay / 100.0),
        flicker: fx(light.flicker / 100.0),
        colour: rgb(light.colour),
        flags: bits([(light.bump, LightFlags::BUMP), (!light.enabled, LightFlags::OFF)]),
    }
}

fn region(pack: &mut Builder, event: &Event) -> format::Region {
    let min = vec3(event.origin);
    let max = vec3([0, 1, 2].map(|axis| event.origin[axis] + event.size[axis]));
    let (name, node) = (pack.name(&event.name), pack.node(&event.custom));
    format::Region { name, node, bounds: Bounds { min, max } }
}

pub(super) fn actor_flags(traits: Traits) -> ActorFlags {
    bits([
        (traits.flags.solid, ActorFlags::SOLID),
        (traits.flags.receive_lights, ActorFlags::RECEIVES_LIGHTS),
        (traits.flags.receive_shadows, ActorFlags::RECEIVES_SHADOWS),
        (traits.flags.cast_shadows, ActorFlags::CASTS_SHADOWS),
        (traits.unlit, ActorFlags::UNLIT),
        (traits.see_through, ActorFlags::SEE_THROUGH),
        (traits.hidden, ActorFlags::HIDDEN),
        (traits.pushable, ActorFlags::PUSHABLE),
    ])
}

pub(super) fn shadows(shadows: Option<Shadows>) -> u8 {
    match shadows {
        None => shadow_kind::INHERIT,
        Some(Shadows::None) => shadow_kind::NONE,
        Some(Shadows::Blob) => shadow_kind::BLOB,
        Some(Shadows::Body) => shadow_kind::BODY,
        Some(Shadows::Silhouette) => shadow_kind::SILHOUETTE,
    }
}

/// The bits whose conditions hold.
fn bits<T: FromIterator<T>, const N: usize>(choices: [(bool, T); N]) -> T {
    choices.into_iter().filter_map(|(set, bit)| set.then_some(bit)).collect()
}

fn rgb([r, g, b]: [u8; 3]) -> Rgb {
    Rgb::new(r, g, b)
}
