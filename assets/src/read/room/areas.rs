//! Walkboxes, obstacles, hotspots, exits, tints and walk-behinds.

use isolume_core::format::area_kind::{EXIT, HOTSPOT, OBSTACLE, TINT, WALK_BEHIND, WALKBOX};

use super::masks::Region;
use super::points::{self, Corner, Walkbox};
use super::{BLEND, Layouts};
use crate::art::Image;
use crate::limits;
use crate::model::{Area, Heading, Point2, Sprite, dimmed};
use crate::read::colours::WHITE;
use crate::read::scene::in_order;
use crate::read::{COORDINATE, LENGTH, custom};
use crate::room::polygon::{between, bounds, edges, surrounds, winding};
use crate::xml::{Fields, Text, value};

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

/// How an element gives its area.
enum Shape<'a> {
    Points(Vec<Corner>),
    /// The mask's name, and the pixels picked from it.
    Mask(Text<'a>, Region),
    /// A walk-behind's own art, and its top left in zoomed pixels.
    CutOut(Image, [i32; 2]),
}

impl Layouts<'_> {
    /// Gives the walkboxes, which scaling may need.
    pub(super) fn areas(&mut self, body: &Fields<'_>) -> Vec<Walkbox> {
        let kinds = &KINDS[..if self.layout.room.is_some() { KINDS.len() } else { 3 }];
        let names: Vec<_> = kinds.iter().map(|it| it.0).collect();
        let mut walkboxes = Vec::new();
        for fields in in_order(body, &names, limits::AREAS) {
            let kind = kinds.iter().find(|it| fields.node.is(it.0)).map_or(HOTSPOT, |it| it.1);
            let Some(shape) = self.shape(kind, &fields, body) else { continue };
            let parts: Vec<Vec<Corner>> = match &shape {
                Shape::Points(corners) => vec![corners.clone()],
                Shape::Mask(name, region) if kind != WALK_BEHIND => {
                    let Some(polygons) = self.polygons(region, *name) else { continue };
                    polygons
                        .into_iter()
                        .map(|it| it.into_iter().map(|at| (at, None)).collect())
                        .collect()
                }
                _ => vec![Vec::new()],
            };
            if parts.iter().map(Vec::len).sum::<usize>() > self.corners_left() {
                let cause =
                    format!("the scene's polygons pass {} corners here", limits::SCENE_CORNERS);
                fields.error(cause, "use simpler outlines");
                break;
            }
            let mut outlines: Vec<_> = parts.iter().map(|it| points::points(it)).collect();
            // The largest part stands for them all.
            outlines.sort_by(|a, b| winding(b).abs().total_cmp(&winding(a).abs()));
            let mut area = Area::new(kind, outlines.remove(0), fields.node.at);
            match kind {
                WALKBOX => walkboxes.extend(parts.into_iter().map(|it| (it, area.at))),
                HOTSPOT => area.facing = fields.parsed("facing", heading),
                EXIT => {
                    area.destination = destination(&fields);
                    area.facing = fields.parsed("facing", heading);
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
                    let Some(()) = self.walk_behind(&mut area, shape, &fields) else { continue };
                }
                _ => {}
            }
            label(&mut area, &fields);
            let others =
                outlines.into_iter().map(|corners| Area { corners, is_part: true, ..area.clone() });
            self.layout.areas.push(area.clone());
            self.layout.areas.extend(others);
        }
        walkboxes
    }

    /// A failure is reported.
    fn shape<'f>(&mut self, kind: u8, fields: &Fields<'f>, body: &Fields<'_>) -> Option<Shape<'f>> {
        if let Some(name) = fields.text("mask").filter(|_| !fields.has("points")) {
            return Some(Shape::Mask(name, self.region(name, fields, body.node)?));
        }
        if let Some(name) = (kind == WALK_BEHIND).then(|| fields.text("src")).flatten() {
            let (art, position) = (self.image(name)?, self.position(fields));
            let (size, otherwise) = ([art.width(), art.height()], ", or place it with `x` and `y`");
            let is_placed = fields.has("x") || fields.has("y");
            (is_placed || self.fits(name, "walk-behind", size, otherwise)).then_some(())?;
            return Some(Shape::CutOut(art, position));
        }
        fields.required("points")?;
        points::polygon(fields, kind == WALKBOX).map(Shape::Points)
    }

    /// Its pixels are the background's within its shape. A cut-out is painted on the background first.
    fn walk_behind(
        &mut self,
        area: &mut Area,
        shape: Shape<'_>,
        fields: &Fields<'_>,
    ) -> Option<()> {
        let zoom = self.zoom;
        let picture = match shape {
            Shape::CutOut(art, [left, top]) => {
                let corner = [left, top].map(|it| f64::from(it) / zoom);
                area.corners =
                    rectangle_round(&art).map(|[x, y]| [x + corner[0], y + corner[1]]).into();
                let art = self.zoomed(&art, fields);
                let at = |x: u32, y: u32| {
                    art.get(x.wrapping_sub(left as u32), y.wrapping_sub(top as u32))
                };
                for (frame, _) in &mut self.painted {
                    *frame = Image::from_fn(frame.width(), frame.height(), |x, y| {
                        Some(at(x, y)).filter(|&it| Image::is_opaque(it)).unwrap_or(frame.get(x, y))
                    });
                }
                self.cut(&area.corners, fields, |x, y| Image::is_opaque(at(x, y)))?
            }
            Shape::Mask(_, region) => {
                let (width, height) = (region[0].len() as u32, region.len() as u32);
                let mask =
                    Image::from_fn(width, height, |x, y| [255 * region[y as usize][x as usize]; 4]);
                area.corners = rectangle_round(&mask).into();
                let mask = self.zoomed(&mask, fields);
                self.cut(&area.corners, fields, |x, y| Image::is_opaque(mask.get(x, y)))?
            }
            Shape::Points(_) => {
                let outline: Vec<_> =
                    area.corners.iter().map(|it| it.map(|at| at * zoom)).collect();
                self.cut(&area.corners, fields, |x, y| {
                    surrounds(&outline, [x, y].map(|it| f64::from(it) + 0.5))
                })?
            }
        };
        area.picture = Some(picture);
        area.length = fields.number("baseline", COORDINATE).unwrap_or(bounds(&area.corners)[1][1]);
        Some(())
    }

    /// The pixels of the zoomed background that `holds` picks, all of which are near `corners`.
    fn cut(
        &mut self,
        corners: &[Point2],
        fields: &Fields<'_>,
        holds: impl Fn(u32, u32) -> bool,
    ) -> Option<Sprite> {
        let (background, _) = self.painted.first()?;
        let size = [background.width(), background.height()];
        let [[left, top], [right, bottom]] = bounds(corners).map(|corner| {
            [0, 1].map(|axis| ((corner[axis] * self.zoom) as u32).min(size[axis] - 1))
        });
        let (width, height) = (right + 1 - left, bottom + 1 - top);
        let spent = self.library.spend(width as usize * height as usize, 0);
        spent.map_err(|it| fields.error(it.message(), it.help())).ok()?;
        let image = Image::from_fn(width, height, |x, y| match holds(left + x, top + y) {
            true => background.get(left + x, top + y),
            false => Image::CLEAR,
        });
        Some(Sprite { image, anchor: (-(left as i32), -(top as i32)) })
    }
}

/// The corners of the rectangle that holds an image's opaque pixels.
fn rectangle_round(image: &Image) -> [Point2; 4] {
    let pixels = (0..image.height()).flat_map(|y| (0..image.width()).map(move |x| (x, y)));
    let opaque = pixels.filter(|&(x, y)| Image::is_opaque(image.get(x, y)));
    let ends = opaque.flat_map(|(x, y)| [[x, y], [x + 1, y + 1]]).map(|it| it.map(f64::from));
    let ends: Vec<_> = ends.collect();
    let [[left, top], [right, bottom]] =
        if ends.is_empty() { Default::default() } else { bounds(&ends) };
    [[left, top], [right, top], [right, bottom], [left, bottom]]
}

fn heading(text: &str) -> value::Parsed<Heading> {
    let word = ["right", "down", "left", "up"].iter().position(|it| it.eq_ignore_ascii_case(text));
    match (word, value::number(text)) {
        (Some(quarters), _) => Ok(Heading::Screen(90.0 * quarters as f64)),
        (_, Ok(degrees)) => Ok(Heading::World(degrees.rem_euclid(360.0))),
        _ => Err(("is not a direction", "write left, right, up, down, or degrees".into())),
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
