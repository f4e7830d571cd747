//! A map as a world: its geometry, light, objects and tiles.

use isolume_core::{ActorId, ElementId, Fx, Point, Rgb, SceneId, Vec3, World};
use isolume_tests::{Rig, assert_same};

use super::*;

const CELL: [u32; 2] = [64, 32];
const SIDE: u32 = 8;

/// The middle of a cell of a map that is at the origin, at a height.
fn middle(column: i32, row: i32, z: i32) -> Vec3 {
    Vec3::from_ints(32 * (SIDE as i32 - row) - 16, 32 * column + 16, z)
}

/// A scene with a dim global light, the map, and a `hero` in cell 1,1.
fn scene(project: &Project, content: &str, attributes: &str, body: &str) -> Compiled {
    compiler(project, &map(CELL, SIDE, content));
    let compiled = project.compile(&format!(
        r#"<scene gridsize="32" levelsize="8" projection="pixel">
             <head><definitions src="kit.xml"/><light intensity="20"/></head>
             <body><tilemap src="map.tmx" {attributes}/>{body}</body>
           </scene>"#
    ));
    assert_eq!(compiled.warnings(), []);
    compiled
}

const HERO: &str = r#"<character id="hero" definition="Walker" x="16" y="16"/>"#;

fn grass() -> String {
    layer(r#"name="ground""#, SIDE, |_, _| GRASS)
}

fn actor(world: &World<'_>, id: &str) -> ActorId {
    world.find_actor(ElementId::named(id)).unwrap()
}

/// Where the hero is after walking from a place for some ticks, at a unit a tick.
fn walk(world: &mut World<'_>, from: Vec3, [x, y]: [i32; 2], ticks: u32) -> [i32; 3] {
    let hero = actor(world, "hero");
    world.teleport(hero, from, |_| {});
    for _ in 0..ticks {
        world.advance();
        world.walk(hero, Vec3::from_ints(60 * x, 60 * y, 0));
    }
    <[Fx; 3]>::from(world.actor(hero).unwrap().position()).map(Fx::round)
}

#[test]
fn a_tile_with_no_class_is_what_its_outline_shows() {
    let all = [GRASS, CUBE, SLAB, WALL, CORNER, STAIRS, TREE, STAIN, TUFTS];
    for cell in [[32, 16], [64, 32], [111, 64]] {
        let content = layer("", 9, |x, y| if y == 0 { all[x as usize] } else { 0 });
        let compiled = compile(&project(cell, ""), &map(cell, 9, &content));
        let tables = *compiled.pack().tables();
        let classes: Vec<_> = tables.tile_kinds.iter().map(|it| tables.text(it.class)).collect();
        let wanted =
            ["floor", "block", "block", "wall", "wall", "stairs", "sprite", "decal", "floor"];
        assert_eq!(classes, wanted, "{cell:?}");
    }
}

#[test]
fn blocks_walls_and_trees_stop_a_body_where_they_are_drawn() {
    let things = sparse(
        "",
        SIDE,
        &[[4, 0, CUBE], [4, 2, WALL], [4, 4, TREE], [4, 5, STAIN], [4, 6, CORNER]],
    );
    let compiled = scene(&project(CELL, ""), &(grass() + &things), "", HERO);
    let world = &mut Rig::new(&compiled, [8, 8]).world;
    let mut stop = |row, from, way| walk(world, middle(from, row, 0), [0, way], 200)[1];
    assert_eq!([stop(0, 1, 1), stop(0, 7, -1)], [124, 164]);
    assert_eq!([stop(2, 1, 1), stop(2, 7, -1)], [124, 140], "the wall is 8 thick");
    assert!((132..=138).contains(&stop(4, 1, 1)), "the trunk is in the middle of its cell");
    assert_eq!(stop(5, 1, 1), 248);
    assert_eq!(walk(world, middle(4, 7, 0) + Vec3::from_ints(0, 4, 0), [1, 0], 99)[0], 52);
    assert_eq!(walk(world, middle(4, 0, 90), [0, 0], 60)[2], 32, "it lands on the block");
}

#[test]
fn geometry_takes_light_casts_shadows_and_hides() {
    let body = format!(r#"{HERO}<light x="144" y="48" z="20" size="300" intensity="100"/>"#);
    let project = project(CELL, "");
    let compiled = scene(&project, &(grass() + &sparse("", SIDE, &[[3, 3, CUBE]])), "", &body);
    let mut rig = Rig::new(&compiled, [400, 300]);
    rig.world.look_at(middle(3, 3, 0));
    let picture = rig.picture();
    let brightness = |point: Vec3| {
        let Point { x, y } = rig.world.to_screen(point).unwrap();
        let part = picture.cropped(x as u32 - 4, y as u32 - 2, 9, 4);
        part.pixels().iter().map(|it| u32::from(it[1])).sum::<u32>()
    };
    assert!(brightness(middle(5, 6, 0)) > 2 * brightness(middle(5, 3, 0)), "the block casts");
    assert_eq!(rig.world.light_at(middle(5, 3, 1)), Rgb::new(51, 51, 51));

    let hero = actor(&rig.world, "hero");
    rig.world.actor_mut(hero).unwrap().set_casts_shadows(false);
    let mut shown_at = |place| {
        rig.world.teleport(hero, place, |_| {});
        let Point { x, y } = rig.world.to_screen(place).unwrap();
        let feet = |it: &Image| it.cropped(x as u32 - 6, y as u32 - 20, 12, 20);
        feet(&rig.picture()) != feet(&picture)
    };
    assert!(shown_at(middle(4, 4, 0)) && !shown_at(Vec3::from_ints(166, 90, 0)));
}

#[test]
fn a_layer_is_raised_by_its_offset_its_height_or_what_it_is_painted_on() {
    let cubes = layer("", SIDE, |_, _| CUBE);
    let height = r#"<properties><property name="height" value="32"/></properties><data"#;
    let ways = [
        sparse(r#"offsety="-32""#, SIDE, &[[4, 4, CUBE]]),
        format!(
            r#"<group offsety="-8">{}</group>"#,
            sparse(r#"offsety="-24""#, SIDE, &[[4, 4, CUBE]])
        ),
        sparse("", SIDE, &[[3, 3, CUBE]]).replace("<data", height),
        sparse("", SIDE, &[[3, 3, CUBE]]),
    ];
    let project = project(CELL, "");
    for way in ways {
        let compiled = scene(&project, &format!("{cubes}{way}"), "", HERO);
        let world = &mut Rig::new(&compiled, [8, 8]).world;
        assert_eq!(walk(world, middle(1, 4, 32), [0, 1], 200), [112, 124, 32]);
        assert_eq!(walk(world, middle(4, 4, 99), [0, 0], 60)[2], 64);
    }
}

#[test]
fn stairs_are_climbed() {
    let things =
        sparse("", SIDE, &[[2, 4, STAIRS], [2, 3, CUBE], [4, 4, STAIRS | 1 << 31], [3, 4, CUBE]]);
    for class in [
        "",
        r#"<tile id="6" type="stairs"><properties><property name="up" value="+x"/></properties></tile>"#,
    ] {
        let compiled = scene(&project(CELL, class), &(grass() + &things), "", HERO);
        let world = &mut Rig::new(&compiled, [8, 8]).world;
        assert_eq!(walk(world, middle(2, 5, 0), [1, 0], 64), [144, 80, 32]);
        assert_eq!(walk(world, middle(5, 4, 0), [0, -1], 64), [112, 112, 32], "its mirror image");
    }
}

#[test]
fn properties_and_collision_layers_decide_what_stops_a_body() {
    let tiles = r#"<tile id="10"><properties><property name="walkable" type="bool" value="false"/></properties></tile>
                   <tile id="2"><properties><property name="solid" type="bool" value="false"/></properties></tile>"#;
    let content = [
        grass(),
        sparse("", SIDE, &[[4, 0, WATER], [4, 2, CUBE]]),
        sparse(r#"name="Collision" visible="0""#, SIDE, &[[4, 4, STAIN]]),
        sparse(r#"name="notes" visible="0""#, SIDE, &[[4, 6, CUBE]]),
    ];
    let compiled = scene(&project(CELL, tiles), &content.concat(), "", HERO);
    let world = &mut Rig::new(&compiled, [8, 8]).world;
    assert_eq!(
        [0, 2, 4, 6].map(|row| walk(world, middle(1, row, 0), [0, 1], 200)[1]),
        [124, 248, 124, 248]
    );
    assert!(world.line_of_sight(middle(1, 0, 9), middle(7, 0, 9)));
}

#[test]
fn a_collision_layer_stays_on_the_ground_behind_raised_layers() {
    for raised in [16, 32] {
        let content = [
            grass(),
            sparse(&format!(r#"offsety="-{raised}""#), SIDE, &[[5, 5, CUBE], [6, 6, CUBE]]),
            sparse(r#"name="Collision" visible="0""#, SIDE, &[[4, 4, STAIN]]),
        ];
        let compiled = scene(&project(CELL, ""), &content.concat(), "", HERO);
        let world = &mut Rig::new(&compiled, [8, 8]).world;
        assert_eq!(walk(world, middle(1, 4, 0), [0, 1], 200)[1], 124);
    }
}

#[test]
fn objects_become_the_elements_that_their_classes_name() {
    let objects = r##"<objectgroup name="things">
      <object id="1" name="hero" type="character" x="48" y="80"><point/><properties>
        <property name="definition" value="Walker"/><property name="gold" type="int" value="12"/>
        <property name="entity.hp" value="30"/></properties></object>
      <object id="2" name="lamp" class="Light" x="64" y="64" width="64" height="64"><ellipse/><properties>
        <property name="color" type="color" value="#ff204080"/><property name="z" value="24"/></properties></object>
      <object id="3" name="main" type="camera" x="0" y="0"><properties>
        <property name="follow" type="object" value="1"/></properties></object>
      <object id="4" name="trap" type="event" x="32" y="64" width="64" height="32"><properties>
        <property name="note">two
lines &amp; a &lt;tag></property></properties></object>
      <object id="5" name="door" type="exit" x="0" y="0"><polygon points="0,0 32,0 0,32"/><properties>
        <property name="to" value="cave"/><property name="at" value="10,20"/></properties></object>
      <object id="6" name="chest" type="Chest" x="176" y="176"/>
      <object id="7" name="oak" gid="8" x="128" y="224" width="64" height="96"><properties>
        <property name="age" value="90"/></properties></object>
      <object id="8" name="other" type="BoxCollider" x="1" y="1" width="9" height="9"/>
    </objectgroup>"##;
    let content = layer("", SIDE, |_, _| SLAB) + objects;
    let compiled = scene(&project(CELL, ""), &content, r#"x="100" y="20" z="8""#, "");
    let world = &Rig::new(&compiled, [8, 8]).world;
    // What is drawn on the slabs' tops is half a cell nearer than the cell under the pointer.
    let at = |x: i32, y: i32, z: i32| Vec3::from_ints(100 + 256 - y - 16, 20 + x + 16, 24 + z);
    let (hero, named) = (actor(world, "hero"), ElementId::named);
    assert_eq!(world.actor(hero).unwrap().position(), at(48, 80, 0));
    assert!(world.actor(hero).unwrap().is_character());
    let data = world.actor_data(hero).unwrap();
    assert_eq!(
        (data.get("gold"), data.child("entity").unwrap().get("hp")),
        (Some("12"), Some("30"))
    );

    let lamp = world.light(world.find_light(named("lamp")).unwrap()).unwrap();
    assert_eq!((lamp.position(), lamp.size()), (at(96, 96, 24), Fx::from_int(40)));
    assert_eq!(lamp.colour(), Rgb::new(0x20, 0x40, 0x80));
    assert_eq!(
        world.camera_position(world.find_camera(named("main")).unwrap()),
        Some(at(48, 80, 0))
    );

    let [(name, bounds, data)] = world.regions().collect::<Vec<_>>()[..] else { panic!() };
    assert_eq!((name, bounds.min, bounds.max), (named("trap"), at(32, 96, 0), at(96, 64, 64)));
    assert_eq!(data.get("note"), Some("two\nlines & a <tag>"));
    let door = world.find_area(named("door")).unwrap();
    assert_eq!(door.destination(), Some((SceneId::named("cave"), Vec3::from_ints(10, 20, 0))));
    assert!(door.contains(at(8, 8, 0)) && !door.contains(at(24, 24, 0)));

    assert_eq!(world.actor(actor(world, "chest")).unwrap().position(), at(176, 176, 0));
    assert_eq!(world.actor_data(actor(world, "oak")).unwrap().get("age"), Some("90"));
    assert_eq!(world.actors().count(), 3);
}

#[test]
fn a_game_can_ask_which_tile_is_at_a_place() {
    let tiles = r#"<tile id="1" type="Sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>"#;
    let content = [
        layer(r#"name="ground""#, SIDE, |x, y| if x == y { SAND } else { GRASS }),
        sparse(r#"name="marks" visible="0""#, SIDE, &[[1, 2, STAIN]]),
        sparse(r#"name="bridge" offsety="-48""#, SIDE, &[[3, 3, WATER]]),
    ];
    let project = project(CELL, tiles);
    let compiled = scene(&project, &content.concat(), r#"x="64""#, "");
    let world = &Rig::new(&compiled, [8, 8]).world;
    let at = |column, row, z| middle(column, row, z) + Vec3::from_ints(64, 0, 0);
    let sand = world.tile_at(at(3, 3, 0)).unwrap();
    assert_eq!(
        (sand.id(), sand.class(), sand.tileset(), sand.cell()),
        (1, "Sand", "tiles", Point::new(3, 3))
    );
    assert_eq!(sand.data().number("speed"), Some(Fx::lit("0.5")));
    let layers = |point| world.tiles_at(point).map(|it| it.layer()).collect::<Vec<_>>();
    assert_eq!(layers(at(3, 3, 48)), ["bridge", "ground"]);
    assert_eq!(layers(at(1, 2, 0)), ["marks", "ground"]);
    let cell = |x, y| world.tile_at(Vec3::from_ints(x, y, 0)).map(|it| <[i32; 2]>::from(it.cell()));
    assert_eq!(
        [cell(63, 0), cell(64, 0), cell(96, 32), cell(319, 255), cell(320, 0)],
        [None, Some([0, 7]), Some([1, 6]), Some([7, 0]), None]
    );
}

#[test]
fn the_tile_under_an_object_is_that_of_its_cell_in_any_view() {
    let objects = |height: u32| {
        let [x, y] = [5 * height + height / 2, height + height / 2];
        format!(
            r#"<objectgroup><object id="1" name="it" type="Walker" x="{x}" y="{y}"/></objectgroup>"#
        )
    };
    for (cell, view, attributes) in [
        ([110, 64], r#"projection="pixel""#, ""),
        ([110, 64], r#"projection="pixel""#, r#"cell="16""#),
        ([64, 32], "", r#"x="13" y="7" z="5""#),
        ([64, 32], r#"zoom="0.7""#, ""),
    ] {
        let project = project(cell, "");
        compiler(&project, &map(cell, SIDE, &(grass() + &objects(cell[1]))));
        let compiled = project.compile(&format!(
            r#"<scene {view}><head><definitions src="kit.xml"/><light intensity="100"/></head>
               <body><tilemap src="map.tmx" {attributes}/></body></scene>"#
        ));
        let mut rig = Rig::new(&compiled, [64, 32]);
        let position = rig.world.actor(actor(&rig.world, "it")).unwrap().position();
        assert_eq!(rig.world.tile_at(position).unwrap().cell(), Point::new(5, 1));
        assert!(
            !rig.picture().pixels().contains(&[0, 0, 0, 255]),
            "no cracks in {view} {attributes}"
        );
    }
}

#[test]
fn a_map_looks_the_same_wherever_a_scene_puts_it() {
    let project = project(CELL, "");
    let things = sparse(
        "",
        SIDE,
        &[[4, 1, CUBE], [4, 2, WALL], [4, 4, TREE], [4, 5, STAIN], [2, 6, STAIRS]],
    );
    let alone = compile(&project, &map(CELL, SIDE, &(grass() + &things)));
    let wanted = Rig::new(&alone, [540, 360]).picture();
    for (view, [x, y, z]) in
        [("pixel", [40, 8, 0]), ("pixel", [3, 5, 7]), ("ffilmation", [0, 0, 0])]
    {
        let half = if view == "pixel" { 128.0 } else { 181.0 };
        let compiled = project.compile(&format!(
            r#"<scene projection="{view}"><head><light intensity="100"/></head><body>
                 <tilemap src="map.tmx" x="{x}" y="{y}" z="{z}"/><camera x="{}" y="{}" z="{z}"/>
               </body></scene>"#,
            half + f64::from(x),
            half + f64::from(y),
        ));
        assert_same("tiled-placed", &wanted, &Rig::new(&compiled, [540, 360]).picture());
    }
}

#[test]
fn an_animated_tile_is_drawn_again_only_when_its_frame_changes() {
    let frames = r#"<tile id="0"><animation><frame tileid="0" duration="50"/><frame tileid="1" duration="100"/></animation></tile>"#;
    let compiled = compile(&project(CELL, frames), &map(CELL, SIDE, &grass()));
    let (mut rig, mut redrawn) = (Rig::new(&compiled, [64, 32]), Vec::new());
    for tick in 0..19 {
        redrawn
            .extend((!rig.renderer.frame(&rig.world).changed().rects().is_empty()).then_some(tick));
        rig.world.advance();
    }
    assert_eq!(redrawn, [0, 3, 9, 12, 18]);
}

#[test]
fn every_file_of_a_map_is_watched() {
    let project = project(CELL, "");
    let compiled = scene(&project, &grass(), "", "");
    for name in ["map.tmx", "tiles.tsx", "art/tiles.png"] {
        assert!(compiled.inputs().contains(&project.path(name)), "{name}");
    }
}

#[test]
fn the_starters_map_is_lit_and_can_be_walked_and_placed_as_the_manual_shows() {
    let root = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let content = root.join("platform-desktop/starter/content");
    let manual = std::fs::read_to_string(root.join("docs/tiled.md")).unwrap().replace('\r', "");
    let example = manual.split("```xml\n").nth(1).unwrap().split("```").next().unwrap();
    let compiler = Compiler::new().scene(content.join("garden.tmx"));
    let compiled = compiler.scene_xml(content.join("example.xml"), example).compile().unwrap();
    assert_eq!(compiled.warnings(), []);
    let world = &mut Rig::with(&compiled, [240, 240], &isolume_core::Capacities::SMALL).world;
    let start = world.actor(actor(world, "hero")).unwrap().position();
    assert!(["torch", "glow"].iter().all(|it| world.find_light(ElementId::named(it)).is_ok()));
    assert_eq!(walk(world, start, [1, 0], 200), [183, 88, 16], "up the stairs, to the wall");
    assert_eq!(walk(world, start, [0, 1], 200), [88, 123, 0], "to the pond");
}

#[test]
fn a_polyline_is_a_platforms_path_and_a_rectangle_holds_particles() {
    let objects = r#"<objectgroup>
      <object id="1" name="raft" type="platform" x="16" y="240"><polyline points="0,0 64,0 64,-32"/><properties>
        <property name="definition" value="Chest"/><property name="mode" value="once"/></properties></object>
      <object id="2" name="lift" type="platform" gid="4" x="160" y="160" width="64" height="96"><properties>
        <property name="rise" value="40"/><property name="mode" value="once"/></properties></object>
      <object id="3" type="particles" x="0" y="0" width="64" height="32"><properties>
        <property name="type" value="dust"/></properties></object>
    </objectgroup>"#;
    let compiled = scene(&project(CELL, ""), &(grass() + objects), "", "");
    let world = &mut Rig::new(&compiled, [8, 8]).world;
    (0..600).for_each(|_| world.advance());
    let places = ["raft", "lift"].map(|it| world.actor(actor(world, it)).unwrap().position());
    assert_eq!(places, [middle(2, 6, 0), middle(4, 4, 40)]);
    let lift = world.actor_bounds(actor(world, "lift")).unwrap();
    assert_eq!(lift.max - lift.min, Vec3::from_ints(32, 32, 16));
    assert_eq!(compiled.pack().tables().emitters.len(), 1);
}
