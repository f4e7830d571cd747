//! Scenes to move in, and a slow, obvious account of what is solid in them.

use isolume_assets::Compiled;
use isolume_core::*;
use isolume_tests::Project;

/// Each definition's name, body, and the angle of its one sprite.
const BODIES: [(&str, &str, i32); 7] = [
    ("Giant", r#"<cylinder radius="12" height="48"/>"#, 0),
    ("Mouse", r#"<cylinder radius="1" height="3"/>"#, 0),
    ("Tower", r#"<cylinder radius="70" height="40"/>"#, 0),
    ("Robot", r#"<box width="8" depth="8" height="26"/>"#, 0),
    ("Plank", r#"<box width="20" depth="6" height="26"/>"#, 30),
    ("Raft", r#"<box width="40" depth="40" height="4"/>"#, 0),
    ("Crate", r#"<box width="12" depth="12" height="12"/>"#, 0),
];

/// A box that turns as it faces.
const CART: &str = r#"<objectDefinition name="Cart"><displayModel><sprite angle="0" src="Walker"/>
<sprite angle="45" src="Walker"/><sprite angle="90" src="Walker"/><sprite angle="180" src="Walker"/></displayModel>
<collisionModel><box width="20" depth="6" height="26"/></collisionModel></objectDefinition>"#;

pub const FLOOR: &str = r#"<floor src="White" width="320" height="320"/>"#;

/// A scene on a grid of 16 by 8, with the kit's `Walker` (radius 4, height 26) and `BODIES`.
pub fn scene_xml(body: &str) -> String {
    let definitions = BODIES.map(|(name, shape, angle)| {
        format!(
            r#"<objectDefinition name="{name}"><displayModel><sprite angle="{angle}" src="Walker"/></displayModel>
<collisionModel>{shape}</collisionModel></objectDefinition>"#
        )
    });
    format!(
        r#"<scene gridsize="16" levelsize="8" projection="pixel"><head><definitions src="kit.xml"/>{}</head>
<body>{body}</body></scene>"#,
        definitions.concat() + CART
    )
}

pub fn scene(body: &str) -> Compiled {
    Project::default().compile(&scene_xml(body))
}

pub fn world_of(compiled: Compiled, capacities: Capacities) -> World<'static> {
    let memory = vec![0; capacities.world_words()].leak();
    let mut world = World::new(Box::leak(Box::new(compiled)).pack(), &capacities, memory).unwrap();
    world.show(SceneId::named("test")).unwrap();
    world
}

/// `FLOOR` and `body`.
pub fn yard(body: &str) -> World<'static> {
    world_of(scene(&format!("{FLOOR}{body}")), Capacities::SMALL.with(Pool::Actors, 100))
}

pub fn wall_x(x: i32, y: i32, size: i32, holes: &str) -> String {
    format!(
        r#"<wall src="White" x="{x}" y="{y}" size="{size}" height="64" direction="horizontal">{holes}</wall>"#
    )
}

pub fn wall_y(x: i32, y: i32, size: i32, holes: &str) -> String {
    wall_x(x, y, size, holes).replace("horizontal", "vertical")
}

pub fn block([x, y, z]: [i32; 3], [width, depth, height]: [i32; 3]) -> String {
    let faces: String = (1..=6).map(|n| format!(r#" src{n}="White""#)).collect();
    format!(
        r#"<box x="{x}" y="{y}" z="{z}" sizex="{width}" sizey="{depth}" sizez="{height}"{faces}/>"#
    )
}

pub fn v(x: i32, y: i32, z: i32) -> Vec3 {
    Vec3::from_ints(x, y, z)
}

pub fn fx(value: f64) -> Fx {
    Fx::from_bits((value * 65536.0).round() as i32)
}

pub fn real(value: Fx) -> f64 {
    f64::from(value.to_bits()) / 65536.0
}

pub fn reals(vector: Vec3) -> [f64; 3] {
    <[Fx; 3]>::from(vector).map(real)
}

pub fn between(random: &mut fastrand::Rng, low: f64, high: f64) -> Fx {
    fx(low + random.f64() * (high - low))
}

pub fn spawn(world: &mut World, name: &str, at: Vec3) -> ActorId {
    world.spawn(DefinitionId::named(name), at).unwrap()
}

pub fn place(world: &World, actor: ActorId) -> Vec3 {
    world.actor(actor).unwrap().position()
}

pub fn put(world: &mut World, actor: ActorId, at: Vec3) {
    world.actor_mut(actor).unwrap().set_position(at);
}

/// Walks for `ticks`, and gives the events and where it ends.
pub fn stroll(
    world: &mut World,
    actor: ActorId,
    velocity: Vec3,
    ticks: u32,
) -> (Vec3, Vec<BodyEvent>) {
    let mut events = Vec::new();
    for _ in 0..ticks {
        world.walk_with(actor, velocity, &Physics::WALKER, |event| events.push(event));
    }
    (place(world, actor), events)
}

pub fn collisions(events: &[BodyEvent]) -> Vec<Obstacle> {
    let with = |event: &BodyEvent| match *event {
        BodyEvent::Collide { with, .. } => Some(with),
        _ => None,
    };
    events.iter().filter_map(with).collect()
}

/// Walls with doorways, blocks, ledges and objects, and the boxes that its planes fill.
pub fn clutter(random: &mut fastrand::Rng) -> (String, Vec<Bounds>) {
    let (mut xml, mut solids) = (String::new(), Vec::new());
    for _ in 0..random.usize(10..30) {
        let (x, y, size) = (16 * random.i32(1..14), 16 * random.i32(1..14), 16 * random.i32(2..7));
        match random.u8(..6) {
            kind @ 0..2 => {
                let width = random.i32(8..30);
                let (u, top) = (random.i32(0..=size - width), random.i32(20..60));
                let hole =
                    format!(r#"<hole u="{u}" v="0" width="{width}" height="{top}" open="true"/>"#);
                let at = |along, z| if kind == 0 { v(x + along, y, z) } else { v(x, y + along, z) };
                xml += &[wall_x, wall_y][usize::from(kind)](x, y, size, &hole);
                let parts = [(0, u, 0), (u, u + width, top), (u + width, size, 0)];
                let parts = parts.into_iter().filter(|(from, to, _)| from < to);
                solids.extend(parts.map(|(from, to, z)| Bounds::between(at(from, z), at(to, 64))));
            }
            2..5 => {
                let z = if random.u8(..5) == 0 { 8 * random.i32(1..6) } else { 0 };
                let size = [16 * random.i32(1..5), 16 * random.i32(1..5), 8 * random.i32(1..4)];
                xml += &block([x, y, z], size);
                solids.push(Bounds::between(v(x, y, z), v(x + size[0], y + size[1], z + size[2])));
            }
            _ => {
                let name = random.choice(["Giant", "Plank", "Crate", "Mouse"]).unwrap();
                let (x, y) = (x + random.i32(0..16), y + random.i32(0..16));
                xml += &format!(r#"<object definition="{name}" x="{x}" y="{y}"/>"#);
            }
        }
    }
    (xml, solids)
}

/// How deep a cylinder, or an unturned box, is in `solid` as seen from above; 0 or less if not.
pub fn depth_in(body: &Bounds, is_round: bool, solid: &Bounds) -> f64 {
    if body.min.z >= solid.max.z || body.max.z <= solid.min.z {
        return 0.0;
    }
    let (centre, min, max) = (reals(body.centre()), reals(solid.min), reals(solid.max));
    let [x, y] =
        [0, 1].map(|axis| (min[axis] - centre[axis]).max(centre[axis] - max[axis]).max(0.0));
    real(body.max.x - body.min.x) / 2.0 - if is_round { x.hypot(y) } else { x.max(y) }
}

/// Puts an actor somewhere at height `z` that is clear of everything.
pub fn put_somewhere(
    world: &mut World,
    actor: ActorId,
    z: i32,
    solids: &[Bounds],
    random: &mut fastrand::Rng,
) {
    loop {
        let at =
            Vec3::new(between(random, 13.0, 307.0), between(random, 13.0, 307.0), Fx::from_int(z));
        put(world, actor, at);
        let own = world.actor_bounds(actor).unwrap();
        let others =
            world.actors().filter(|it| it.0 != actor).map(|it| world.actor_bounds(it.0).unwrap());
        if !others.chain(solids.iter().copied()).any(|it| it.touches(&own)) {
            return;
        }
    }
}
