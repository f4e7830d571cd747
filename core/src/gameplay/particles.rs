//! The births, flights and deaths of particles.
//!
//! A particle collides with nothing. It looks once for the floor under its birthplace, and its life
//! is cut short to end there. What shades it is looked for about once in [`SHADE_TICKS`].

use crate::math::{Bounds, Fx, Point, Rect, Vec3, longest};
use crate::pack::format::{Emitter, HAS_EMITTERS};
use crate::pack::{ElementId, Particles};
use crate::render::particles::{colour_indices, floor_under, shade_at};
use crate::world::{KindSlot, Particle, WorldState};
use bytemuck::Zeroable;

const SHADE_TICKS: u8 = 64;
/// How many pixels off the screen emitters still work, so that particles drift in from there.
const MARGIN: i32 = 40;
/// An emitter that is wider than this, in units, is first cut down to the part near the screen.
const CROPPED_SIZE: Fx = Fx::from_int(128);
/// The most births that one emitter tries at once, in multiples of the pool's size.
const MOST_TRIES: usize = 4;

/// Starts afresh in a scene that has just been shown, as if its emitters had always been running.
pub(crate) fn restart(world: &mut WorldState<'_>) {
    world.particles.len = 0;
    world.particles.kinds.fill(KindSlot::zeroed());
    world.particles.version = world.particles.version.wrapping_add(1);
    run_emitters(world, true);
}

/// Lets one tick pass.
pub(crate) fn advance(world: &mut WorldState<'_>) {
    let pool = &mut world.particles;
    pool.version = pool.version.wrapping_add((pool.len > 0).into());
    let mut rest = pool.slots.get_mut(..pool.len).unwrap_or_default();
    // The last takes the place of one that dies, so that the rest need not move.
    while let Some((particle, others)) = core::mem::take(&mut rest).split_first_mut() {
        rest = others;
        particle.age += 1;
        while particle.age >= particle.life {
            pool.len -= 1;
            let Some(last) = rest.split_off_last_mut() else { break };
            *particle = Particle { age: last.age + 1, ..*last };
        }
    }
    // They take turns, so that a burst does not have them all look in one tick.
    let mut index = usize::from(pool.turn % SHADE_TICKS);
    pool.turn = pool.turn.wrapping_add(1);
    while let Some(particle) = world.particles.alive().get(index) {
        // What it found at its birth serves for the whole of a short life.
        if particle.life > SHADE_TICKS / 2 {
            world.particles.slots[index].shaded = shade_of(world, particle);
        }
        index += usize::from(SHADE_TICKS);
    }
    run_emitters(world, false);
}

/// Makes `count` particles at a point, in place of others if need be.
pub(crate) fn burst(
    world: &mut WorldState<'_>,
    kind: &Particles,
    at: Vec3,
    count: usize,
) -> Option<()> {
    let slot = slot_for(world, kind)?;
    let (floor, shaded) =
        (floor_under(world, at), if kind.is_emissive() { 0 } else { shade_at(world, at) });
    let pool = &mut world.particles;
    let count = count.min(pool.slots.len());
    pool.len = pool.len.min(pool.slots.len() - count);
    for _ in 0..count {
        let particle = Particle { shaded, ..newborn(world, slot, at, floor) };
        push(world, particle);
    }
    Some(())
}

/// With `from_the_past`, each makes all that it would have alive by now.
fn run_emitters(world: &mut WorldState<'_>, from_the_past: bool) {
    let emitters = if HAS_EMITTERS { world.pack.tables.emitters } else { &[] };
    for emitter in emitters {
        if world.is_shown(emitter.scene as u8) && emitter.rate > Fx::ZERO {
            run_emitter(world, emitter, from_the_past);
        }
    }
}

fn run_emitter(world: &mut WorldState<'_>, emitter: &Emitter, from_the_past: bool) -> Option<()> {
    let (kind, mut area) = (&emitter.kind, emitter.area);
    if emitter.follow != 0 {
        let actor = world.actor(world.find_actor(ElementId(emitter.follow)).ok()?)?;
        let offset = (!actor.is_hidden()).then_some(actor.position)?;
        area = Bounds { min: area.min + offset, max: area.max + offset };
    }
    let ticks = if from_the_past { i32::from(kind.life) } else { 1 };
    let (mut expected, capacity) = (emitter.rate * ticks, world.particles.slots.len());
    // The game may yet move the camera, so a scene starts with all of them if there is ample space.
    let is_culled = !from_the_past || expected.ceil() as usize > capacity / 8;
    // Rounding at random gives the right rate in the long run, and most ticks end here.
    let rounding = world.effects_random.fraction();
    (expected + rounding >= Fx::ONE).then_some(())?;
    let seen = births_seen(world, kind, area.max.z)?;
    if is_culled && longest(area.max - area.min) > CROPPED_SIZE {
        expected = emitter.rate * crop(world, &mut area, &seen)? * ticks;
    }
    let tries = (expected + rounding).floor().max(0) as usize;
    for _ in 0..tries.min(MOST_TRIES * capacity) {
        (world.particles.len < capacity).then_some(())?;
        let random = &mut world.effects_random;
        let [x, y, z] =
            [(area.min.x, area.max.x), (area.min.y, area.max.y), (area.min.z, area.max.z)].map(
                |(least, most)| if least == most { least } else { random.between(least, most) },
            );
        let (at, age) =
            (Vec3::new(x, y, z), if from_the_past { random.below(ticks as u32) as u8 } else { 0 });
        if is_culled && !seen.contains(world.active.as_ref()?.project(at)) {
            continue;
        }
        let slot = slot_for(world, kind)?;
        let floor = floor_under(world, at);
        let mut particle = Particle { age, ..newborn(world, slot, at, floor) };
        if age < particle.life {
            particle.shaded = shade_of(world, &particle);
            push(world, particle);
        }
    }
    Some(())
}

/// The part of the map in which a particle that is born at a height may come to be seen.
fn births_seen(world: &WorldState<'_>, kind: &Particles, height: Fx) -> Option<Rect> {
    let scene = world.active.as_ref()?;
    let screen = Rect::of(world.screen()).moved(world.window_origin()?);
    let flight = scene.project(Particle::zeroed().position_at(kind, kind.life));
    // One that falls goes no further than the bottom of the scene.
    let drop = scene.project(Vec3 { z: -height, ..Vec3::ZERO }).y;
    let back = Point::new(-flight.x, -flight.y.min(drop));
    let Rect { left, top, right, bottom } = screen.union(&screen.moved(back));
    Some(Rect {
        left: left - MARGIN,
        top: top - MARGIN,
        right: right + MARGIN,
        bottom: bottom + MARGIN,
    })
}

/// Cuts an area down to the ground round a part of the map, and gives the share of it that is left.
fn crop(world: &WorldState<'_>, area: &mut Bounds, seen: &Rect) -> Option<Fx> {
    let middle = Point::new((seen.left + seen.right) >> 1, (seen.top + seen.bottom) >> 1);
    let centre = world.to_world(middle - world.window_origin()?, area.centre().z)?;
    let scene = world.active.as_ref()?;
    let corner = scene.along_ground((seen.width() as i32) << 7, (seen.height() as i32) << 7);
    let reach = corner.x.abs().max(corner.y.abs()) + (area.max.z - area.min.z).half();
    let mut share = Fx::ONE;
    let Bounds { min, max } = area;
    for (least, most, centre) in
        [(&mut min.x, &mut max.x, centre.x), (&mut min.y, &mut max.y, centre.y)]
    {
        let length = *most - *least;
        (*least, *most) = ((*least).max(centre - reach), (*most).min(centre + reach));
        (*least <= *most).then_some(())?;
        if *most - *least < length {
            share = share * ((*most - *least) / length);
        }
    }
    Some(share)
}

/// The slot that holds a kind, unless all are taken by other kinds that are alive.
fn slot_for(world: &mut WorldState<'_>, kind: &Particles) -> Option<u8> {
    let pool = &world.particles;
    if let Some(slot) = pool.kinds.iter().position(|it| it.kind == *kind) {
        return Some(slot as u8);
    }
    let alive = pool.alive().iter().fold(0_u32, |all, it| all | 1 << it.kind);
    let is_unused = |&slot: &usize| alive >> slot & 1 == 0;
    let slot =
        (0..pool.kinds.len()).filter(is_unused).min_by_key(|&it| pool.kinds[it].kind.life != 0)?;
    world.particles.kinds[slot] = KindSlot { kind: *kind, indices: colour_indices(world, kind)? };
    Some(slot as u8)
}

/// A particle that will die by the time that it falls to `floor`.
fn newborn(world: &mut WorldState<'_>, slot: u8, at: Vec3, floor: Fx) -> Particle {
    let kind = &world.particles.kinds[usize::from(slot)].kind;
    let [x, y, life, _] = world.effects_random.bits().to_le_bytes();
    let (x, y) = (x as i8, y as i8);
    // The corners of the square are pulled in, so that a burst is round.
    let is_corner = i32::from(x).pow(2) + i32::from(y).pow(2) > 128 * 128;
    let half_units = |it: Fx| (it.to_bits() >> 15).clamp(i16::MIN.into(), i16::MAX.into()) as i16;
    let mut particle = Particle {
        origin: <[Fx; 3]>::from(at).map(half_units),
        scatter: if is_corner { [x / 2, y / 2] } else { [x, y] },
        life: (kind.life - ((u32::from(kind.life) * u32::from(life)) >> 9) as u8).max(1),
        kind: slot,
        ..Particle::zeroed()
    };
    let has_landed = |age: u8| particle.height_at(kind, age) < floor;
    if has_landed(particle.life) {
        let (mut flying, mut landed) = (0, particle.life);
        while landed - flying > 1 {
            let middle = flying.midpoint(landed);
            *if has_landed(middle) { &mut landed } else { &mut flying } = middle;
        }
        particle.life = landed;
    }
    particle
}

/// [`Particle::shaded`] for the middle of the time until its next turn.
fn shade_of(world: &WorldState<'_>, particle: &Particle) -> u8 {
    let kind = &world.particles.kinds[usize::from(particle.kind)].kind;
    let ahead = SHADE_TICKS.min(particle.life - particle.age) / 2;
    if kind.is_emissive() {
        0
    } else {
        shade_at(world, particle.position_at(kind, particle.age + ahead))
    }
}

fn push(world: &mut WorldState<'_>, particle: Particle) {
    let pool = &mut world.particles;
    if let Some(slot) = pool.slots.get_mut(pool.len) {
        (*slot, pool.len) = (particle, pool.len + 1);
        (pool.peak, pool.version) = (pool.peak.max(pool.len), pool.version.wrapping_add(1));
    }
}
