//! `<scaling>`: its four methods, each brought down to knots, facets or a map.

use isolume_core::format::area_kind;

use super::points::{self, Walkbox};
use super::{BLEND, Layouts};
use crate::art::Image;
use crate::limits;
use crate::model::{Area, Point2, Scaling, Values};
use crate::read::{COORDINATE, LENGTH};
use crate::room::{fill_gaps, outlines, triangles};
use crate::xml::Fields;

/// Knots between two pivots. Vertical speed is a curve, which they follow.
const KNOTS_PER_PIVOT: u32 = 8;

#[derive(Clone, Copy)]
enum Method {
    Y,
    Walkbox,
    Map,
    Pivots,
}

const METHODS: [(&str, Method); 4] = [
    ("y", Method::Y),
    ("walkbox", Method::Walkbox),
    ("map", Method::Map),
    ("pivots", Method::Pivots),
];

impl Layouts<'_> {
    pub(super) fn scalings(&mut self, body: &Fields<'_>, walkboxes: &[Walkbox]) {
        let nodes = body.children_up_to("scaling", limits::SCALINGS);
        let in_room = self.layout.room.is_some();
        if nodes.is_empty() && walkboxes.iter().any(has_values) {
            let facets = self.facets(walkboxes, in_room);
            self.layout.scalings.push(Scaling { facets, extends: in_room, ..Scaling::default() });
        }
        for (index, node) in nodes.into_iter().enumerate() {
            let fields = Fields::new(node, self.report);
            let mut scaling = region(&fields);
            scaling.extends = in_room && index == 0 && scaling.region.is_empty();
            match fields.required("method").and_then(|_| fields.keyword("method", &METHODS)) {
                Some(Method::Y) => scaling.knots = by_y(&fields),
                Some(Method::Walkbox) => {
                    scaling.facets = self.facets(walkboxes, scaling.extends);
                    if !walkboxes.iter().any(has_values) && !self.report.has_errors() {
                        let (cause, remedy) =
                            ("no <walkbox> has a scale at a corner", "write corners as x,y,scale");
                        self.report.warning("scaling", node.at, cause, remedy);
                    }
                }
                Some(Method::Map) => drop(self.by_map(&fields, &mut scaling)),
                Some(Method::Pivots) => {
                    self.by_pivots(&fields, scaling);
                    continue;
                }
                None => continue,
            }
            self.layout.scalings.push(scaling);
        }
    }

    /// A corner with no values takes those given at the same place, or else 1. Walkboxes with no
    /// values at all are left out, unless they are to cover `everything`.
    fn facets(&self, walkboxes: &[Walkbox], everything: bool) -> Vec<[(Point2, Values); 3]> {
        let mut given: Vec<(Point2, Values)> = Vec::new();
        for (corners, at) in walkboxes {
            for (point @ [x, y], values) in corners.iter().filter_map(|it| Some((it.0, it.1?))) {
                match given.iter().find(|it| it.0 == point) {
                    None => given.push((point, values)),
                    Some((_, first)) if *first != values => {
                        let cause = format!(
                            "the corner {x},{y} has other values in an earlier walkbox, and those are used"
                        );
                        self.report.warning(
                            "scaling",
                            *at,
                            cause,
                            "give both the same, so that size does not jump",
                        );
                    }
                    Some(_) => {}
                }
            }
        }
        let values = |point| given.iter().find(|it| it.0 == point).map_or([1.0; 3], |it| it.1);
        let used = walkboxes.iter().filter(|it| everything || has_values(it));
        let filled: Vec<Vec<_>> =
            used.map(|it| it.0.iter().map(|it| (it.0, values(it.0))).collect()).collect();
        let joints = filled.concat();
        filled.iter().flat_map(|corners| triangles(corners, &joints)).collect()
    }

    fn by_map(&mut self, fields: &Fields<'_>, scaling: &mut Scaling) -> Option<()> {
        let least = points::values(fields, ["min", "minSpeedX", "minSpeedY"], 0.25);
        let most = points::values(fields, ["max", "maxSpeedX", "maxSpeedY"], 1.0);
        let name = fields.required("src")?;
        let image = self.overlay(name, "scale map")?;
        let mut rows = scale_values(&image);
        // An indexed picture whose colours say nothing of size is a mask, with no floor at index 0.
        if rows.iter().flatten().all(|&alpha| alpha == u8::MAX)
            && let Some(indices) = self.head.media.borrow_mut().indices(name.value)
            && indices.iter().any(|&index| index != 0)
        {
            let cleared = rows.iter_mut().flatten().zip(indices).filter(|it| it.1 == 0);
            cleared.for_each(|(alpha, _)| *alpha = 0);
        }
        let remedy = "paint it in greys or in alpha, from 1 (min) to 255 (max), and leave 0 where no one walks";
        if rows.iter().flatten().all(|&alpha| alpha == 0) {
            self.report.error(
                name.at,
                format!("the scale map `{}` is wholly clear", name.value),
                remedy,
            );
            return None;
        } else if rows.iter().flatten().all(|&alpha| alpha == u8::MAX) {
            let cause =
                format!("the scale map `{}` is 255 all over, so nothing changes size", name.value);
            let remedy = format!(
                "{remedy}; for a mask of the floor, use <walkbox mask=\"{}\"/>",
                name.value
            );
            self.report.warning("scaling", name.at, cause, remedy);
        }
        if scaling.extends {
            let Some(rims) = outlines(&rows, self.corners_left()) else {
                let cause = format!(
                    "the edge of the paint in `{}` is too ragged to walk round",
                    name.value
                );
                self.report.error(
                    name.at,
                    cause,
                    "smooth it, and remove stray pixels and pinholes",
                );
                return None;
            };
            self.layout
                .areas
                .extend(rims.into_iter().map(|it| Area::new(area_kind::RIM, it, name.at)));
            fill_gaps(&mut rows);
        }
        (scaling.knots, scaling.map) = (vec![(1.0, least), (255.0, most)], rows);
        Some(())
    }

    /// The element's own pivots, or else its first `<set>`, apply wherever no other set does.
    fn by_pivots(&mut self, fields: &Fields<'_>, whole: Scaling) {
        let depth = fields.number("depth", LENGTH).unwrap_or(128.0);
        let sets = fields.children_up_to("set", limits::SCALINGS).into_iter().map(|node| {
            let set = Fields::new(node, self.report);
            Scaling { knots: pivots(&set, depth), ..region(&set) }
        });
        let mut sets: Vec<_> = sets.collect();
        let knots = match sets.is_empty() || fields.children("pivot").next().is_some() {
            true => pivots(fields, depth),
            false => sets.remove(0).knots,
        };
        self.layout.scalings.push(Scaling { knots, ..whole });
        self.layout.scalings.extend(sets);
    }
}

/// The rows of a scale map's values. They are its greys if it is painted in opaque greys, and
/// otherwise its alpha.
fn scale_values(image: &Image) -> Vec<Vec<u8>> {
    // Colour profiles and lossy tools leave a grey's channels a little apart.
    const TOLERANCE: u8 = 8;
    let (mut visible, mut solid, mut darkest, mut lightest, mut is_grey) = (0, 0, u8::MAX, 0, true);
    for &[red, green, blue, alpha] in image.pixels() {
        visible += usize::from(alpha > 0);
        if alpha == u8::MAX {
            (solid, darkest, lightest) = (solid + 1, darkest.min(green), lightest.max(green));
            is_grey &= red.abs_diff(green).max(blue.abs_diff(green)) <= TOLERANCE;
        }
    }
    let has_clear = visible < image.pixels().len();
    // One grey on clear is a mask, whose shape alone matters. A soft edge does not make an alpha map.
    let varies = lightest.saturating_sub(darkest) > TOLERANCE;
    let has_greys = varies || (solid == image.pixels().len() && lightest > 0);
    let uses_grey = is_grey && has_greys && solid * 2 > visible;
    let value = |pixel: &[u8; 4]| match uses_grey {
        // Where clear marks what is not walkable, black is only the least scale.
        true if Image::is_opaque(*pixel) => pixel[1].max(has_clear.into()),
        true => 0,
        false => pixel[3],
    };
    image
        .pixels()
        .chunks(image.width() as usize)
        .map(|row| row.iter().map(value).collect())
        .collect()
}

fn has_values((corners, _): &Walkbox) -> bool {
    corners.iter().any(|it| it.1.is_some())
}

fn region(fields: &Fields<'_>) -> Scaling {
    let region = points::points(&points::polygon(fields, false).unwrap_or_default());
    Scaling { region, blend: fields.number("blend", LENGTH).unwrap_or(BLEND), ..Scaling::default() }
}

fn by_y(fields: &Fields<'_>) -> Vec<(f64, Values)> {
    let [top, bottom] = ["top", "bottom"]
        .map(|name| fields.required(name).and_then(|_| fields.number(name, COORDINATE)));
    fields.required("topScale");
    let far = points::values(fields, ["topScale", "topSpeedX", "topSpeedY"], 1.0);
    let near = points::values(fields, ["bottomScale", "bottomSpeedX", "bottomSpeedY"], 1.0);
    let Some((top, bottom)) = top.zip(bottom) else { return Vec::new() };
    if top >= bottom {
        let cause = format!("top=\"{top}\" is not above bottom=\"{bottom}\"");
        fields.report.error(fields.at("top"), cause, "y runs down, so make top the smaller number");
    }
    vec![(top, far), (bottom, near)]
}

/// Size runs straight from pivot to pivot. A thing of scale `s` is `depth / s` away, so a pixel of
/// `y` is `depth * slope / s²` of ground away from the viewer, as well as `1 / s` across the view.
fn pivots(fields: &Fields<'_>, depth: f64) -> Vec<(f64, Values)> {
    let read = fields.children_up_to("pivot", limits::PIVOTS).into_iter().map(|node| {
        let pivot = Fields::new(node, fields.report);
        pivot.required("scale");
        let values = points::values(&pivot, ["scale", "speedX", "speedY"], 1.0);
        (pivot.required_number("y", COORDINATE), values, pivot.has("speedY"), node.at)
    });
    let mut pivots: Vec<_> = read.collect();
    pivots.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut knots = Vec::new();
    for pair in pivots.windows(2) {
        let ((top, far, far_given, _), (bottom, near, near_given, at)) = (pair[0], pair[1]);
        if top == bottom {
            fields.report.error(at, format!("two pivots are at y=\"{top}\""), "move or remove one");
            continue;
        }
        let slope = (near[0] - far[0]) / (bottom - top);
        let by_slope = |size: f64| size / (1.0 + (depth * slope / size).powi(2)).sqrt();
        for share in (0..=KNOTS_PER_PIVOT).map(|n| f64::from(n) / f64::from(KNOTS_PER_PIVOT)) {
            let mix = |from: f64, to: f64| from + (to - from) * share;
            let size = mix(far[0], near[0]);
            let speed = |given: bool, own: f64| if given { own } else { by_slope(size) };
            let vertical = mix(speed(far_given, far[2]), speed(near_given, near[2]));
            knots.push((mix(top, bottom), [size, mix(far[1], near[1]), vertical]));
        }
    }
    match pivots[..] {
        [] => fields.error(
            format!("this <{}> has no pivots", fields.node.name),
            "add <pivot y=\"...\" scale=\"...\"/>",
        ),
        [(y, values, ..)] => knots.push((y, values)),
        _ => {}
    }
    knots
}
