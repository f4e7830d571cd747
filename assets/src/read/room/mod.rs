//! `<room>`, and the scaling and areas that an isometric scene may have too.

mod areas;
mod layers;
mod masks;
mod points;
mod scaling;

use isolume_core::format::{BLOB_LIGHT, area_kind, layer_order};

use super::head::Head;
use crate::art::{Image, report_art};
use crate::diagnostic::Report;
use crate::limits;
use crate::model::{Actor, Area, GlobalLight, Layout, Library, Room, Scene, dimmed};
use crate::room::{is_walkable, polygon};
use crate::xml::{Fields, Text, value};
pub(super) use layers::prop;

/// How far outside its polygon a scaling or a tint fades away, unless it says.
const BLEND: f64 = 16.0;
/// The size of the stand-in for a missing background.
const STAND_IN: [u32; 2] = [320, 200];

/// Reads one scene's layout.
pub(super) struct Layouts<'a> {
    head: &'a Head,
    library: &'a mut Library,
    report: &'a Report,
    zoom: f64,
    layout: Layout,
    /// Whether the background is a stand-in, so that its size means nothing.
    stand_in: bool,
    /// The background's frames, zoomed. They have clear pixels only if there are layers behind.
    painted: layers::Frames,
}

impl<'a> Layouts<'a> {
    pub fn new(head: &'a Head, library: &'a mut Library, zoom: f64, report: &'a Report) -> Self {
        let (layout, painted) = Default::default();
        Self { head, library, report, zoom, layout, stand_in: false, painted }
    }

    pub fn read(mut self, root: &Fields<'_>, body: &Fields<'_>) -> Layout {
        if root.node.is("room") {
            self.layout.room = Some(self.room(root, body));
            for plane in ["floor", "wall", "box", "stairs", "tilemap"]
                .into_iter()
                .flat_map(|name| body.children(name))
            {
                let cause = format!("<{}> has no effect in a room", plane.name);
                let remedy = "paint it on the background, and use <walkbox> and <walkbehind>";
                self.report.warning("misplaced", plane.at, cause, remedy);
            }
        }
        let walkboxes = self.areas(body);
        self.finish_background();
        self.scalings(body, &walkboxes);
        if let (Some(room), true) = (&self.layout.room, walkboxes.is_empty()) {
            let [right, bottom] = room.size.map(f64::from);
            let whole = vec![[0.0, 0.0], [right, 0.0], [right, bottom], [0.0, bottom]];
            self.layout.areas.push(Area::new(area_kind::WALKBOX, whole, root.node.at));
        }
        self.layout
    }

    fn room(&mut self, root: &Fields<'_>, body: &Fields<'_>) -> Room {
        let painted = root.required("background").and_then(|name| self.frames(name, root));
        self.stand_in = painted.is_none();
        let painted = painted.unwrap_or_else(|| {
            let grey = |x: u32, y: u32| if (x / 20 + y / 20).is_multiple_of(2) { 96 } else { 112 };
            let squares = |x, y| [grey(x, y), grey(x, y), 128, 255];
            vec![(Image::from_fn(STAND_IN[0], STAND_IN[1], squares), 1)]
        });
        let size = [painted[0].0.width(), painted[0].0.height()];
        let has_clear_parts =
            painted.iter().flat_map(|it| it.0.pixels()).any(|&it| !Image::is_opaque(it));
        let layers = self.layers(body, has_clear_parts);
        let is_see_through = layers.iter().any(|it| it.order == layer_order::BEHIND);
        for (frame, millis) in painted {
            let frame = self.zoomed(&if is_see_through { frame } else { frame.over_black() }, root);
            self.painted.push((frame, millis));
        }
        Room {
            background: self.painted[0].0.clone(),
            viewport: root.parsed("viewport", layers::viewport).unwrap_or_default(),
            is_lit: root.switch("litBackground").unwrap_or(false),
            layers,
            clear_runs: Vec::new(),
            size,
            walk_speed: root.number("walkSpeed", 1.0..=1000.0).unwrap_or(60.0),
            front: root.parsed("front", value::number).unwrap_or(135.0).rem_euclid(360.0),
        }
    }

    /// Loads the image called `name`, or reports why it cannot.
    fn image(&mut self, name: Text<'_>) -> Option<Image> {
        self.head.has_art(name, self.report).then_some(())?;
        let image =
            self.library.spend(0, 0).and_then(|()| self.head.media.borrow_mut().image(name.value));
        let counted = image.and_then(|it| self.library.spend(it.pixels().len(), 0).map(|()| it));
        counted.map_err(|error| report_art(self.report, name.at, &error)).ok()
    }

    /// An image that lies over the background, and so must be of its size.
    fn overlay(&mut self, name: Text<'_>, what: &str) -> Option<Image> {
        let image = self.image(name)?;
        self.fits(name, what, [image.width(), image.height()], "").then_some(image)
    }

    /// Whether art is of the background's size. If not, that is reported, with any other remedy.
    fn fits(&self, name: Text<'_>, what: &str, own: [u32; 2], otherwise: &str) -> bool {
        match self.layout.room.as_ref().map(|room| room.size) {
            Some([width, height]) if own != [width, height] && !self.stand_in => {
                let cause = format!(
                    "the {what} `{}` is the wrong size: it is {}x{} and the background is {width}x{height}",
                    name.value, own[0], own[1]
                );
                self.report.error(
                    name.at,
                    cause,
                    format!("make it {width}x{height} pixels{otherwise}"),
                );
                false
            }
            _ => true,
        }
    }

    fn zoomed(&mut self, image: &Image, fields: &Fields<'_>) -> Image {
        let side = |side: u32| ((f64::from(side) * self.zoom).round() as u32).max(1);
        let (width, height) = (side(image.width()), side(image.height()));
        let spent = Image::check_size(width, height)
            .and_then(|()| self.library.spend(width as usize * height as usize, 0));
        match spent {
            Ok(()) => image.dithered_at(width, height),
            Err(error) => {
                report_art(self.report, fields.node.at, &error);
                Image::filled(1, 1, [0, 0, 0, 255])
            }
        }
    }

    /// Corners that the scene may still have.
    fn corners_left(&self) -> usize {
        let areas = self.layout.areas.iter().map(|it| it.corners.len());
        limits::SCENE_CORNERS.saturating_sub(areas.sum())
    }
}

/// Lights a room fully unless it says otherwise, and notes what its palette must allow for.
pub(super) fn light(scene: &mut Scene) {
    let global =
        scene.colours.global.get_or_insert(GlobalLight { intensity: 100.0, ..GlobalLight::NONE });
    let shadow =
        dimmed(global.colour, global.intensity * f64::from((BLOB_LIGHT * 100).round()) / 100.0);
    let tints = scene.layout.areas.iter().filter(|it| it.kind == area_kind::TINT);
    scene.colours.room_lights = tints.map(|it| it.colour).chain([shadow]).collect();
}

/// Warns of characters that start where they cannot walk.
pub(super) fn warn_of_unwalkable_starts(layout: &Layout, actors: &[Actor], report: &Report) {
    let walkers = actors.iter().filter(|it| it.is_character && it.traits.flags.solid);
    for actor in walkers.filter(|_| layout.room.is_some() && !report.has_errors()) {
        let [x, y, _] = actor.position;
        if !is_walkable(&layout.areas, [x, y]) {
            let name = actor.id.as_ref().map_or("this character".into(), |id| format!("`{id}`"));
            let cause = format!("{name} stands at {x},{y}, outside the walkable area");
            let in_obstacle = |it: &Area| {
                it.kind == area_kind::OBSTACLE && polygon::contains(&it.corners, [x, y])
            };
            let remedy = match layout.areas.iter().any(in_obstacle) {
                true => "move it out of the <obstacle>",
                false => {
                    "move it inside a <walkbox> and on to any map's paint, or set solid=\"false\" to let it go anywhere"
                }
            };
            report.warning("stray", actor.at, cause, remedy);
        }
    }
}
