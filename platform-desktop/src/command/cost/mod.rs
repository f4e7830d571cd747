//! For `isolume check --board`: which view of a scene costs a board most, and what in it does.
//!
//! The renderer's own work is counted on the desktop, and priced in Cortex-M0 instructions.

mod prices;
mod work;

use isolume_core::format::Scene;
use isolume_core::{Capacities, Error, Fx, Vec3, World};

use super::{Failure, Loaded};
use prices::Part;
use work::Counter;

/// At most this many camera positions are tried along each axis.
const MOST_STEPS: i32 = 16;
/// The busiest views by a quick count are priced in full.
const PRICED_VIEWS: usize = 4;

/// A paragraph for each scene that has planes, dearest first. With `--camera`, only that view is priced.
pub(super) fn report(loaded: &Loaded) -> Result<String, Failure> {
    let (pack, mut counter, mut dearest) = (loaded.pack(), Counter::new(), Vec::new());
    let mut memory = vec![0; Capacities::LARGE.world_words()];
    for ((id, name), scene) in pack.scenes().zip(pack.tables().scenes) {
        let camera = loaded.camera;
        if scene.planes.len == 0 || (camera.is_some() && id != loaded.scene) {
            continue;
        }
        let world = &mut World::new(pack, &Capacities::LARGE, &mut memory)?;
        world.show(id)?;
        world.set_screen(loaded.size);
        let cameras = match camera {
            Some(camera) => vec![camera],
            None => busiest_views(world, scene, &mut counter)?,
        };
        let mut views = Vec::new();
        for camera in cameras {
            world.look_at(camera);
            let work = counter.count(world)?;
            views.push((camera, prices::parts(&work, world, scene)));
        }
        dearest.extend(views.into_iter().max_by_key(|it| total(&it.1)).map(|view| (name, view)));
    }
    dearest.sort_by_key(|(_, (_, parts))| std::cmp::Reverse(total(parts)));
    let pixels = loaded.size.width as usize * loaded.size.height as usize;
    let each =
        dearest.into_iter().map(|(name, (camera, parts))| describe(name, camera, parts, pixels));
    Ok(each.collect())
}

fn total(parts: &[Part]) -> usize {
    parts.iter().map(|it| it.instructions).sum()
}

/// Looks across the scene in steps of about half a screen.
fn busiest_views(
    world: &mut World<'_>,
    scene: &Scene,
    counter: &mut Counter,
) -> Result<Vec<Vec3>, Error> {
    let (low, high) = (scene.bounds.min, scene.bounds.max);
    let half_screen = Fx::from_int(world.screen().width as i32 / 4) / scene.projection.horizontal;
    let places = |from: Fx, to: Fx| {
        let (from, length) = (from.floor(), to.floor() - from.floor());
        let steps = (length / half_screen.floor().max(1)).clamp(1, MOST_STEPS);
        (0..steps).map(move |nth| from + length * (2 * nth + 1) / (2 * steps))
    };
    let z = low.z.floor().max(0).midpoint(high.z.floor());
    let mut views = Vec::new();
    for x in places(low.x, high.x) {
        for y in places(low.y, high.y) {
            let camera = Vec3::from_ints(x, y, z);
            world.look_at(camera);
            views.push((prices::rough(counter.plan(world)?, world, scene), camera));
        }
    }
    views.sort_by_key(|(cost, _)| std::cmp::Reverse(*cost));
    Ok(views.into_iter().take(PRICED_VIEWS).map(|(_, camera)| camera).collect())
}

fn describe(scene: &str, Vec3 { x, y, z }: Vec3, mut parts: Vec<Part>, pixels: usize) -> String {
    let per_pixel = |instructions: usize| instructions as f64 / pixels as f64;
    let all = total(&parts);
    let mut text = format!(
        "\n{:>9.0} instructions a pixel, roughly, for {} at --camera {x},{y},{z}\n",
        per_pixel(all),
        scene.escape_debug()
    );
    parts.retain(|it| it.instructions > 0);
    parts.sort_by_key(|it| std::cmp::Reverse(it.instructions));
    for Part { instructions, what, .. } in &parts {
        text += &format!("{:>9.1}   {what}\n", per_pixel(*instructions));
    }
    if all > prices::FRAME {
        text += "That may be under 30 frames a second on an RP2040, whenever the camera moves.\n";
        let mut remedies = Vec::new();
        for remedy in parts.iter().filter_map(|it| it.remedy) {
            if !remedies.contains(&remedy) {
                text += &format!("  help: {remedy}\n");
                remedies.push(remedy);
            }
        }
    }
    text
}
