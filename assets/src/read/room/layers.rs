//! A room's background, with its animation, and the `<layer>`s behind and in front of it.

use isolume_core::format::{ClearRun, layer_order};

use super::Layouts;
use crate::art::{ArtError, Clip, Image, Sheet, report_art};
use crate::limits;
use crate::model::{Prop, RoomLayer, Sprite};
use crate::read::COORDINATE;
use crate::xml::{Fields, Text, value};

/// Animated parts of a background that are this many pixels apart are redrawn apart.
const GAP: usize = 16;
const ORDERS: [(&str, u32); 3] =
    [("behind", layer_order::BEHIND), ("over", layer_order::OVER), ("front", layer_order::FRONT)];

/// Pictures of one size, each with its milliseconds.
pub(super) type Frames = Vec<(Image, u32)>;

impl Layouts<'_> {
    /// The frames of the art called `name`, as the element's `sheet` and `ms` have them: those of the
    /// file's first animation, or else all. A failure is reported.
    pub(super) fn frames(&mut self, name: Text<'_>, fields: &Fields<'_>) -> Option<Frames> {
        let sheet = fields.parsed("sheet", |text| value::size(text, Image::MAX_SIDE));
        let millis = fields.whole("ms", 1..=60_000);
        self.head.has_art(name, self.report).then_some(())?;
        let mut load = || {
            self.library.spend(0, 0)?;
            let mut media = self.head.media.borrow_mut();
            let clip = match sheet.map(|frame| Sheet { frame, spacing: [0; 2], margin: [0; 2] }) {
                Some(sheet) => Clip::from_sheet(&media.image(name.value)?, &sheet)?,
                None => media.clip(name.value)?,
            };
            let all = || (0..clip.frames.len()).collect();
            let order: Vec<_> = clip.animations.first().map_or_else(all, |it| it.frames.clone());
            if order.len() > limits::FRAMES {
                let cause = format!("`{}` has {} frames", name.value, order.len());
                return Err(ArtError::new(cause, format!("the limit is {}", limits::FRAMES)));
            }
            let first = &clip.frames[0].image;
            self.library.spend(first.pixels().len() * order.len(), order.len())?;
            let frames = order.into_iter().map(|it| &clip.frames[it]).map(|it| {
                (it.image.cropped(0, 0, first.width(), first.height()), millis.unwrap_or(it.millis))
            });
            Ok(frames.collect())
        };
        load().map_err(|error| report_art(self.report, name.at, &error)).ok()
    }

    /// `has_clear_parts` is whether anything could show through the background.
    pub(super) fn layers(&mut self, body: &Fields<'_>, has_clear_parts: bool) -> Vec<RoomLayer> {
        let mut layers = Vec::new();
        for node in body.children_up_to("layer", limits::LAYERS) {
            let fields = Fields::new(node, self.report);
            let parallax = fields.parsed("parallax", parallax).unwrap_or([1.0; 2]);
            let order = fields.keyword("order", &ORDERS).unwrap_or(match parallax[0] {
                1.0 => layer_order::OVER,
                1.0.. => layer_order::FRONT,
                _ if has_clear_parts => layer_order::BEHIND,
                _ => layer_order::OVER,
            });
            if order == layer_order::BEHIND && !has_clear_parts && !self.stand_in {
                let cause = "this layer is behind a background that has no clear pixels";
                self.report.warning(
                    "layer",
                    node.at,
                    cause,
                    "erase the background where it should show",
                );
            }
            let [x, y] = self.position(&fields);
            let frames = fields.required("src").and_then(|name| self.frames(name, &fields));
            let frames = frames.unwrap_or_default().into_iter().map(|(image, millis)| {
                (Sprite { image: self.zoomed(&image, &fields), anchor: (-x, -y) }, millis)
            });
            layers.push(RoomLayer { frames: frames.collect(), parallax, order });
            fields.warn_of_others();
        }
        layers
    }

    /// The element's `x` and `y`, in zoomed pixels.
    pub(super) fn position(&self, fields: &Fields<'_>) -> [i32; 2] {
        ["x", "y"]
            .map(|it| (fields.number(it, limits::CORNER).unwrap_or(0.0) * self.zoom).round() as i32)
    }

    /// Makes the room's background from `self.painted`, now that the cut-outs are on that. Only
    /// what differs from its first frame is kept of the others, as layers.
    pub(super) fn finish_background(&mut self) {
        let (Some(room), [(first, _), ..]) = (&mut self.layout.room, &self.painted[..]) else {
            return;
        };
        let (width, height, frames) = (first.width(), first.height(), &self.painted);
        // A pixel that is clear in any frame is left to the layers.
        let still = Image::from_fn(width, height, |x, y| {
            let is_clear = frames.iter().any(|it| !Image::is_opaque(it.0.get(x, y)));
            if is_clear { Image::CLEAR } else { first.get(x, y) }
        });
        room.background = still.over_black();
        for (y, row) in (0..).zip(still.pixels().chunks(width as usize)) {
            let mut right = 0;
            for run in row.chunk_by(|a, b| a[3] == b[3]) {
                let left = right;
                right += run.len() as u16;
                room.clear_runs.extend((run[0] == Image::CLEAR).then_some(ClearRun {
                    y,
                    left,
                    right,
                }));
            }
        }
        let change = |frame: &Image, x, y| {
            Some(frame.get(x, y)).filter(|&it| Image::is_opaque(it) && it != still.get(x, y))
        };
        let changes =
            |&x: &u32| frames.iter().any(|it| (0..height).any(|y| change(&it.0, x, y).is_some()));
        let columns: Vec<u32> = (0..width).filter(changes).collect();
        let parts = columns.chunk_by(|a, b| b - a <= GAP as u32).map(|columns| {
            let (left, width) = (columns[0], columns[columns.len() - 1] + 1 - columns[0]);
            let frames = frames.iter().map(|(frame, millis)| {
                let image = Image::from_fn(width, height, |x, y| {
                    change(frame, left + x, y).unwrap_or(Image::CLEAR)
                });
                (Sprite { image, anchor: (-(left as i32), 0) }, *millis)
            });
            RoomLayer { frames: frames.collect(), parallax: [1.0; 2], order: layer_order::OVER }
        });
        room.layers.splice(..0, parts);
    }
}

/// The `baseline` and `parallax` of an object or character at `y`, if it has either.
pub(in crate::read) fn prop(fields: &Fields<'_>, y: f64) -> Option<Prop> {
    let (baseline, parallax) =
        (fields.number("baseline", COORDINATE), fields.parsed("parallax", parallax));
    (baseline.is_some() || parallax.is_some()).then(|| Prop {
        baseline: baseline.unwrap_or(y) - y,
        parallax: parallax.unwrap_or([1.0; 2]),
    })
}

fn parallax(text: &str) -> value::Parsed<[f64; 2]> {
    // A comma between two rates could be taken for a decimal comma.
    let rates = match text.split_whitespace().collect::<Vec<_>>()[..] {
        [x, y] => [value::number(x.trim_end_matches(','))?, value::number(y)?],
        _ => [value::number(text)?; 2],
    };
    let remedy = || "use 0 (it never scrolls) to 8; 1 scrolls with the background".into();
    rates
        .iter()
        .all(|it| (0.0..=8.0).contains(it))
        .then_some(rates)
        .ok_or_else(|| ("is out of range", remedy()))
}

/// `WIDTHxHEIGHT`, or `x,y,width,height`.
pub(super) fn viewport(text: &str) -> value::Parsed<[i16; 4]> {
    let most = isolume_core::MAX_SCREEN;
    if let Ok([width, height]) = value::size(text, most) {
        return Ok([0, 0, width as i16, height as i16]);
    }
    let parts: Option<Vec<i16>> = value::words(text).map(|it| it.parse().ok()).collect();
    let is_valid = |it: &[i16; 4]| {
        it[0] >= 0 && it[1] >= 0 && it.iter().all(|n| u32::from(n.unsigned_abs()) <= most)
    };
    parts.and_then(|it| it.try_into().ok()).filter(is_valid).ok_or_else(|| {
        (
            "is not a part of the screen",
            "write x,y,width,height in pixels, as in 0,0,320,144".into(),
        )
    })
}
