//! Rooms' backgrounds, and every scene's scaling and areas.

use std::collections::{BTreeSet, HashMap};

use isolume_core::format::{
    self, Corner, Detail, Facet, Knot, MOST_TURNS, NONE, SLOPE_BITS, Span, area_kind, name_hash,
};
use isolume_core::{Angle, Bounds, Vec3};

use super::Builder;
use super::colours::PackColours;
use super::sprite::store;
use crate::art::report_art;
use crate::diagnostic::Report;
use crate::model::{Area, Facing, Library, Point2, Scaling, Scene, SpriteId};
use crate::room::{Waypoints, compress, details, is_walkable, polygon, slopes};
use crate::suggest;
use crate::surface::{SceneSurfaces, Surfaces};
use crate::units::{angle, fx, vec3};

/// Sets the bounds of a room, and gives each area that has an id a hole whose gate switches it.
pub(super) fn add_switches(
    scene: &Scene,
    surfaces: &mut Surfaces<'_>,
    built: &mut SceneSurfaces,
    report: &Report,
) {
    if let Some(room) = &scene.layout.room {
        built.bounds.max = Vec3::from_ints(room.size[0] as i32, room.size[1] as i32, 0);
    }
    for area in scene.layout.areas.iter().filter(|it| it.id.is_some() && !it.is_part) {
        let [min, max] = polygon::bounds(&area.corners).map(|[x, y]| vec3([x, y, 0.0]));
        let open = area.enabled != (area.kind == area_kind::OBSTACLE);
        if surfaces.add_switch(built, Bounds { min, max }, open).is_none() {
            return report.error(
                area.at,
                "the pack has too many holes and areas with ids",
                "use several packs",
            );
        }
    }
}

/// Checks the exits that lead to scenes of this pack. A scene compiled alone may lead anywhere.
pub(super) fn check_exits(scenes: &[Scene], report: &Report) {
    scenes.iter().for_each(|scene| check_storeys(scene, report));
    for exit in scenes.iter().flat_map(|scene| &scene.layout.areas) {
        let Some((name, [x, y, z])) = &exit.destination else { continue };
        let (cause, remedy) = match scenes.iter().find(|it| it.name == *name).map(|it| &it.layout) {
            None if scenes.len() > 1 => {
                let names = scenes.iter().map(|it| it.name.as_str());
                let remedy =
                    suggest::remedy(name, names, "compile that scene's file with this one");
                (format!("this exit leads to `{name}`, which is not in the pack"), remedy)
            }
            Some(there) if there.room.is_some() && !is_walkable(&there.areas, [*x, *y]) => (
                format!("this exit arrives outside the walkable area of `{name}`"),
                "change `at`".into(),
            ),
            Some(there)
                if there.areas.iter().any(|it| {
                    it.kind == area_kind::EXIT
                        && it.enabled
                        && it
                            .height
                            .is_none_or(|height| (it.length..it.length + height).contains(z))
                        && polygon::contains(&it.corners, [*x, *y])
                }) =>
            {
                (
                    format!("this exit arrives inside an exit of `{name}`"),
                    "move `at` clear of it".into(),
                )
            }
            _ => continue,
        };
        report.warning("exit", exit.at, cause, remedy);
    }
}

/// An exit with no `z` is at every height, which is unlikely to be meant where one floor is over
/// another.
fn check_storeys(scene: &Scene, report: &Report) {
    /// Floors that are nearer together than this are steps, and not storeys.
    const HEADROOM: i32 = 16;
    /// A narrower floor is taken for the top of a wall, as over a doorway.
    const LEAST_WIDTH: i32 = 24;
    let exits = scene.layout.areas.iter().filter(|it| it.kind == area_kind::EXIT);
    for exit in exits.filter(|it| it.height.is_none()) {
        let [min, max] = polygon::bounds(&exit.corners);
        let middle = polygon::between(min, max, 0.5).map(|it| it as i32);
        let holds = |origin: [i32; 3], size: &[i32]| {
            (0..2).all(|axis| (0..size[axis]).contains(&(middle[axis] - origin[axis])))
        };
        let is_buried = |z: i32| {
            scene.geometry.boxes.iter().any(|it| {
                holds(it.origin, &it.size) && (0..it.size[2]).contains(&(z - it.origin[2]))
            })
        };
        let floors = scene
            .geometry
            .planes
            .iter()
            .filter(|it| it.facing == Facing::Floor && holds(it.origin, &it.size));
        let floors = floors.filter(|it| it.size.iter().all(|&side| side >= LEAST_WIDTH));
        let heights = floors.map(|it| it.origin[2]).filter(|&z| !is_buried(z));
        if let Some((low, high)) =
            heights.clone().min().zip(heights.max()).filter(|(low, high)| high - low > HEADROOM)
        {
            let cause = format!(
                "this exit is over floors at z = {low} and {high}, and leads out from both"
            );
            report.warning("exit", exit.at, cause, format!("add z=\"{low}\" or z=\"{high}\""));
        }
    }
}

pub(super) struct Writer<'a> {
    pub pack: &'a mut Builder,
    pub colours: &'a PackColours<'a>,
    pub report: &'a Report,
}

impl Writer<'_> {
    /// Stores the thin lines of the sprites that rooms define. `stored` says where each sprite is.
    pub fn details(
        &mut self,
        scenes: &[Scene],
        library: &Library,
        stored: &HashMap<SpriteId, u32>,
    ) {
        let rooms = scenes.iter().filter(|it| it.layout.room.is_some());
        let sprites: BTreeSet<_> = rooms
            .flat_map(|it| &it.definitions)
            .flat_map(|it| library.definitions[it.0].sprites())
            .collect();
        let mut records =
            vec![Detail { sprite: NONE }; if sprites.is_empty() { 0 } else { stored.len() }];
        for id in sprites {
            let lines = details(self.colours.sprite_image(id))
                .and_then(|image| self.colours.store_sprite(self.pack, id, &image).ok());
            records[stored[&id] as usize].sprite = lines.unwrap_or(NONE);
        }
        if !records.is_empty() {
            self.pack.extend(&records);
            self.pack.record_size("sprites", "thin lines");
        }
    }

    /// Stores the layout of the scene with this index. `holes` are the whole pack's, and each scene's
    /// last holes are the switches of its areas.
    pub fn layout(
        &mut self,
        index: usize,
        scene: &Scene,
        built: &SceneSurfaces,
        holes: &mut [format::Hole],
    ) {
        let layout = &scene.layout;
        let mut record = format::Layout::default();
        if let Some(room) = &layout.room {
            let Waypoints { turns, nooks } = Waypoints::of(&layout.areas);
            if turns.len() > MOST_TURNS {
                let cause = format!("the walkable area has {} corners to walk round", turns.len());
                let (at, remedy) = match layout.areas.iter().find(|it| it.kind == area_kind::RIM) {
                    Some(map) => (
                        map.at,
                        "smooth the edge of this scale map's paint, or use simpler outlines",
                    ),
                    None => (scene.at, "use simpler outlines"),
                };
                self.report.error(at, cause, format!("the limit is {MOST_TURNS}; {remedy}"));
            }
            record = format::Layout {
                background: self
                    .pack
                    .bytes(&self.colours.background(index, &room.background))
                    .start,
                width: room.background.width() as u16,
                height: room.background.height() as u16,
                turns: self.corners(&turns[..turns.len().min(MOST_TURNS)]),
                nooks: self.corners(&nooks),
                walk_speed: fx(room.walk_speed),
                // A little short, so that a heading midway between two sprites always takes the earlier.
                sprite_turn: angle((room.front - 90.0).rem_euclid(360.0)) - Angle::from_bits(16),
                ..record
            };
            self.pack.record_size("background", &scene.name);
        }
        let mut switches = built.holes.start + built.hole_sources.len() as u32..;
        let (mut areas, mut hole) = (Vec::new(), NONE);
        for area in &layout.areas {
            if !area.is_part {
                hole = area.id.as_ref().and_then(|_| switches.next()).unwrap_or(NONE);
            }
            let record = self.area(index, area, hole);
            if let Some(hole) = holes.get_mut(hole as usize) {
                (hole.id, hole.node) = (record.id, record.node);
            }
            areas.push(record);
        }
        record.areas = self.pack.extend(&areas);
        self.pack.record_size("areas", &scene.name);
        let scalings: Vec<_> = layout.scalings.iter().map(|it| self.scaling(it)).collect();
        record.scalings = self.pack.extend(&scalings);
        self.pack.push(record);
        self.pack.record_size("scaling", &scene.name);
    }

    fn area(&mut self, scene: usize, area: &Area, hole: u32) -> format::Area {
        let sprite = area.picture.as_ref().and_then(|picture| {
            store(self.pack, &picture.image, picture.anchor, &|it| self.colours.texel(scene, it))
                .map_err(|error| report_art(self.report, area.at, &error))
                .ok()
        });
        format::Area {
            id: self.pack.id(&area.id),
            name: self
                .pack
                .text(area.name.as_ref().or(area.id.as_ref()).map_or("", String::as_str)),
            node: self.pack.node(&area.custom),
            hole,
            corners: self.corners(&area.corners),
            kind: area.kind,
            colour: area.colour.into(),
            length: fx(area.length),
            stand: corner(area.stand),
            scene: area.destination.as_ref().map_or(0, |it| name_hash(&it.0)),
            arrival: area.destination.as_ref().map_or(Vec3::ZERO, |it| vec3(it.1)),
            sprite: sprite.or(area.height.map(|it| fx(it).to_bits() as u32)).unwrap_or(NONE),
        }
    }

    fn scaling(&mut self, scaling: &Scaling) -> format::Scaling {
        let knots = scaling
            .knots
            .iter()
            .map(|&(key, values)| Knot { key: fx(key), values: values.map(fx) });
        let facets = scaling.facets.iter().map(|&triangle| Facet {
            corners: triangle.map(|it| corner(it.0)),
            values: triangle[0].1.map(fx),
            slopes: slopes(triangle)
                .map(|it| it.map(|it| (it * f64::from(1 << SLOPE_BITS)).round() as i32)),
        });
        format::Scaling {
            region: self.corners(&scaling.region),
            blend: fx(scaling.blend),
            knots: self.pack.extend(&knots.collect::<Vec<_>>()),
            facets: self.pack.extend(&facets.collect::<Vec<_>>()),
            map: self.pack.bytes(&compress(&scaling.map)),
            map_rows: scaling.map.len() as u16,
            map_columns: scaling.map.first().map_or(0, Vec::len) as u16,
            extends: scaling.extends.into(),
        }
    }

    fn corners(&mut self, points: &[Point2]) -> Span {
        self.pack.extend(&points.iter().copied().map(corner).collect::<Vec<_>>())
    }
}

fn corner([x, y]: Point2) -> Corner {
    Corner { x: fx(x), y: fx(y) }
}
