//! Walkboxes, obstacles, hotspots, exits, tints and walk-behinds.

use isolume_core::format::area_kind::{EXIT, HOTSPOT, OBSTACLE, TINT, WALK_BEHIND, WALKBOX};

use super::points::{self, Walkbox};
use super::{BLEND, Layouts};
use crate::art::Image;
use crate::limits;
use crate::model::{Area, Point2, Sprite, dimmed};
use crate::read::colours::WHITE;
use crate::read::scene::in_order;
use crate::read::{COORDINATE, LENGTH, custom};
use crate::room::polygon::{between, bounds, edges, surrounds};
use crate::xml::{Fields, value};

/// The height of an exit that has only a `z`: more than a step, and less than a storey.
const EXIT_HEIGHT: f64 = 16.0;

/// The element for each kind of area. The first three may be in an isometric scene too.
const KINDS: [(&str, u8); 6] = [
    ("walkbox", WALKBOX),
    ("hotspot", HOTSPOT),
    ("exit", EXIT),
    ("obstacle", OBSTACLE),
    ("tint", TINT),
    ("walkbehind", WALK_BEHIND),
];

impl Layouts<'_> {
    /// Gives the walkboxes, which scaling may need.
    pub(super) fn areas(&mut self, body: &Fields<'_>) -> Vec<Walkbox> {
        let kinds = &KINDS[..if self.layout.room.is_some() { KINDS.len() } else { 3 }];
        let names: Vec<_> = kinds.iter().map(|it| it.0).collect();
        let mut walkboxes = Vec::new();
        for fields in in_order(body, &names, limits::AREAS) {
            let kind = kinds.iter().find(|it| fields.node.is(it.0)).map_or(HOTSPOT, |it| it.1);
            let cut_out = if kind == WALK_BEHIND { fields.text("src") } else { None };
            let corners = match cut_out {
                Some(_) => Some(Vec::new()),
                None => fields
                    .required("points")
                    .and_then(|_| points::polygon(&fields, kind == WALKBOX)),
            };
            let Some(corners) = corners else { continue };
            if corners.len() > self.corners_left() {
                let cause =
                    format!("the scene's polygons pass {} corners here", limits::SCENE_CORNERS);
                fields.error(cause, "use simpler outlines");
                break;
            }
            let mut area = Area::new(kind, points::points(&corners), fields.node.at);
            match kind {
                WALKBOX => walkboxes.push((corners, area.at)),
                EXIT => {
                    area.destination = destination(&fields);
                    let z = fields.number("z", COORDINATE);
                    area.height =
                        fields.number("height", 1.0..=*LENGTH.end()).or(z.map(|_| EXIT_HEIGHT));
                    area.length = z.unwrap_or_default();
                }
                TINT => {
                    let colour = fields.parsed("color", value::colour).unwrap_or(WHITE);
                    area.colour = dimmed(colour, fields.percent("intensity").unwrap_or(100.0));
                    area.length = fields.number("blend", LENGTH).unwrap_or(BLEND);
                }
                WALK_BEHIND => {
                    let art = cut_out.map(|name| self.overlay(name, "walk-behind"));
                    let Some(()) = self.walk_behind(&mut area, art, &fields) else { continue };
                }
                _ => {}
            }
            label(&mut area, &fields);
            self.layout.areas.push(area);
        }
        walkboxes
    }

    /// Its pixels are the background's within its polygon, or else those of its own `art`, which
    /// are then painted on the background too.
    fn walk_behind(
        &mut self,
        area: &mut Area,
        art: Option<Option<Image>>,
        fields: &Fields<'_>,
    ) -> Option<()> {
        let zoom = self.zoom;
        let picture = match art {
            Some(art) => {
                let art = art?;
                let opaque = (0..art.height()).flat_map(|y| (0..art.width()).map(move |x| (x, y)));
                let opaque = opaque.filter(|&(x, y)| Image::is_opaque(art.get(x, y)));
                let ends =
                    opaque.flat_map(|(x, y)| [[x, y], [x + 1, y + 1]]).map(|it| it.map(f64::from));
                let [[left, top], [right, bottom]] = bounds(&ends.collect::<Vec<_>>());
                area.corners = vec![[left, top], [right, top], [right, bottom], [left, bottom]];
                let art = self.zoomed(&art, fields);
                let background = &mut self.layout.room.as_mut()?.background;
                *background = Image::from_fn(background.width(), background.height(), |x, y| {
                    let own = (x < art.width() && y < art.height()).then(|| art.get(x, y));
                    own.filter(|&it| Image::is_opaque(it)).unwrap_or(background.get(x, y))
                });
                Sprite { image: art, anchor: (0, 0) }
            }
            None => {
                let background = &self.layout.room.as_ref()?.background;
                let outline: Vec<_> =
                    area.corners.iter().map(|it| it.map(|at| at * zoom)).collect();
                let ([min, max], size) =
                    (bounds(&outline), [background.width(), background.height()]);
                let [left, top] = [0, 1].map(|axis| (min[axis] as u32).min(size[axis] - 1));
                let [right, bottom] = [0, 1].map(|axis| (max[axis] as u32).min(size[axis] - 1));
                let (width, height) = (right + 1 - left, bottom + 1 - top);
                let spent = self.library.spend(width as usize * height as usize, 0);
                spent.map_err(|it| fields.error(it.message(), it.help())).ok()?;
                let image = Image::from_fn(width, height, |x, y| {
                    let middle = [left + x, top + y].map(|it| f64::from(it) + 0.5);
                    if surrounds(&outline, middle) {
                        background.get(left + x, top + y)
                    } else {
                        Image::CLEAR
                    }
                });
                Sprite { image, anchor: (-(left as i32), -(top as i32)) }
            }
        };
        area.picture = Some(picture);
        area.length = fields.number("baseline", COORDINATE).unwrap_or(bounds(&area.corners)[1][1]);
        Some(())
    }
}

fn label(area: &mut Area, fields: &Fields<'_>) {
    area.id = fields.string("id");
    area.name = fields.string("name");
    area.enabled = fields.switch("enabled").unwrap_or(true);
    area.stand =
        fields.parsed("stand", value::pair).unwrap_or_else(|| default_stand_point(&area.corners));
    area.custom = custom::read(fields);
    if !area.enabled && area.id.is_none() {
        fields.error(
            "this area starts switched off and has no id to switch it on by",
            "add id=\"...\"",
        );
    }
}

/// The middle of the lowest edge, half a pixel inside, so that walking to an exit enters it.
fn default_stand_point(polygon: &[Point2]) -> Point2 {
    let middles = edges(polygon).map(|[from, to]| between(from, to, 0.5));
    let [x, y] = middles.max_by(|a, b| a[1].total_cmp(&b[1])).unwrap_or_default();
    [x, y - 0.5]
}

fn destination(fields: &Fields<'_>) -> Option<(String, [f64; 3])> {
    let (scene, _) = (fields.required("to"), fields.required("at"));
    let position = fields.parsed("at", |text| {
        match value::list(text).map(value::number).collect::<Result<Vec<_>, _>>()?[..] {
            [x, y] => Ok([x, y, 0.0]),
            [x, y, z] => Ok([x, y, z]),
            _ => Err(("is not a position", "write x,y or x,y,z".into())),
        }
    });
    Some((scene?.value.to_owned(), position?))
}
