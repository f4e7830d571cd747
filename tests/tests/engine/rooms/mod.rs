//! Adventure rooms.

mod blocking;
mod drawing;
mod layers;
mod masks;
mod messages;
mod play;
mod scaling;
mod walking;

use isolume_assets::{Compiled, Image, Rgba};
use isolume_core::{ActorId, ElementId, Fx, PathFinder, RouteProgress, Trip, Vec3, World};
use isolume_tests::{Project, Rig, vec3};

const SIZE: [u32; 2] = [320, 200];
const RED: Rgba = [255, 0, 0, 255];
const YELLOW: Rgba = [255, 255, 0, 255];
const HERO: &str = r#"<character id="hero" definition="Block" x="160" y="180"/>"#;
const CORRIDOR: &str = r#"<walkbox points="20,190,1 300,190,1 200,90,0.25 120,90,0.25"/>"#;

/// Greens and blues, so that nothing in it is [`RED`] or [`YELLOW`].
fn background() -> Image {
    Image::from_fn(SIZE[0], SIZE[1], |x, y| {
        [0, 80 + (x / 3 % 4) as u8 * 40, 90 + (y / 5 % 3) as u8 * 60, 255]
    })
}

/// `Block` is red, and 20 by 40. `Pole` has a thin staff and arm, and a thin belt and eye.
/// `Strider` has a walk cycle of two frames, red then yellow, of ten ticks each.
fn project() -> Project {
    let pole = Image::from_fn(21, 40, |x, y| match (x, y) {
        (6..15, 27) | (9, 14) => YELLOW,
        (6..15, 10..) | (19, _) | (..6, 18) => RED,
        _ => Image::CLEAR,
    });
    let strides = Image::from_fn(24, 8, |x, _| [[255; 4], RED, YELLOW][x as usize / 8]);
    let project = Project::default().image("Back", &background()).image("Pole", &pole);
    project.image("Block", &Image::filled(20, 40, RED)).image("Strider", &strides)
}

fn xml(attributes: &str, body: &str) -> String {
    let define = |(name, inside): (&str, &str)| {
        format!(
            r#"<objectDefinition name="{name}"><displayModel src="{name}" {inside}</displayModel>
<collisionModel><cylinder radius="8" height="40"/></collisionModel></objectDefinition>"#
        )
    };
    let strider = r#"sheet="8x8"><animation name="idle" frames="0"/><animation name="walk" frames="1-2" ms="167"/>"#;
    let definitions = [("Block", ">"), ("Pole", ">"), ("Strider", strider)].map(define).concat();
    format!(
        r#"<room background="Back" {attributes}><head><media src="art"/>{definitions}</head>
<body>
{body}</body></room>"#
    )
}

fn room(body: &str) -> Compiled {
    project().compile(&xml(r#"shadows="none""#, body))
}

fn open(compiled: &Compiled) -> (Rig<'_>, ActorId) {
    let rig = Rig::new(compiled, SIZE);
    let hero = rig.world.find_actor(ElementId::named("hero")).unwrap();
    (rig, hero)
}

/// An image whose alpha is a function.
fn map(alpha: impl Fn(u32, u32) -> u32) -> Image {
    Image::from_fn(SIZE[0], SIZE[1], |x, y| [0, 0, 0, alpha(x, y) as u8])
}

fn real(value: Fx) -> f64 {
    f64::from(value.to_bits()) / 65_536.0
}

fn at(x: f64, y: f64) -> Vec3 {
    vec3([x, y, 0.0])
}

fn put(world: &mut World<'_>, actor: ActorId, x: f64, y: f64) {
    world.actor_mut(actor).unwrap().set_position(at(x, y));
}

fn feet(world: &World<'_>, actor: ActorId) -> [f64; 2] {
    let position = world.actor(actor).unwrap().position();
    [real(position.x), real(position.y)]
}

/// Walks to a point at 60 pixels a second, and gives where the actor was at each tick.
fn walk(world: &mut World<'_>, actor: ActorId, [x, y]: [f64; 2]) -> Vec<[f64; 2]> {
    let mut waypoints = [Vec3::ZERO; 32];
    let mut route =
        PathFinder::new([]).find(world, actor, Trip::to(at(x, y)), &mut waypoints).unwrap();
    let mut trail = Vec::new();
    loop {
        let progress = world.walk_route(actor, &mut route, &waypoints, Fx::from_int(60));
        trail.push(feet(world, actor));
        assert_ne!(progress, RouteProgress::Blocked, "at {:?} on the way to {x},{y}", trail.last());
        if progress == RouteProgress::Arrived {
            return trail;
        }
    }
}

#[track_caller]
fn assert_near(got: f64, wanted: f64, tolerance: f64) {
    assert!((got - wanted).abs() <= tolerance, "{got} is not within {tolerance} of {wanted}");
}
