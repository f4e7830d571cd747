//! `points="x,y x,y x,y"`, and scales.

use crate::diagnostic::Location;
use crate::limits;
use crate::model::{Point2, Values};
use crate::room::polygon::{TINY, crossing, edges, winding};
use crate::xml::Fields;
use crate::xml::value::{self, Parsed};

/// A corner of a polygon, with its values if it has any.
pub(super) type Corner = (Point2, Option<Values>);

/// The corners of a `<walkbox>`, and where it is written.
pub(super) type Walkbox = (Vec<Corner>, Location);

pub(super) fn points(corners: &[Corner]) -> Vec<Point2> {
    corners.iter().map(|it| it.0).collect()
}

/// A size or a speed.
pub(super) fn scale(text: &str) -> Parsed<f64> {
    let remedy = || {
        format!(
            "use {} to {}, where 1 is the art's own size",
            limits::SCALE.start(),
            limits::SCALE.end()
        )
    };
    match value::number(text)? {
        scale if limits::SCALE.contains(&scale) => Ok(scale),
        0.0 => Err(("has a scale of 0, at which an actor would vanish or never move", remedy())),
        _ => Err(("has a scale that is out of range", remedy())),
    }
}

/// A size and the speeds, which follow it unless they are given.
pub(super) fn values(fields: &Fields<'_>, names: [&'static str; 3], usual: f64) -> Values {
    let size = fields.parsed(names[0], scale).unwrap_or(usual);
    let speed = |name| fields.parsed(name, scale).unwrap_or(size);
    [size, speed(names[1]), speed(names[2])]
}

/// The element's `points`, if it has them and they make a polygon. Faults are reported.
pub(super) fn polygon(fields: &Fields<'_>, takes_values: bool) -> Option<Vec<Corner>> {
    let text = fields.text("points")?;
    let corners = corners(text.value, takes_values).and_then(|it| check(&points(&it)).map(|()| it));
    let complain = |(cause, remedy)| {
        fields.report.error(text.at, format!("this <{}> {cause}", fields.node.name), remedy);
    };
    corners.map_err(complain).ok()
}

fn corners(text: &str, takes_values: bool) -> Result<Vec<Corner>, (String, String)> {
    let tidy = text.split(',').map(str::trim).collect::<Vec<_>>().join(",");
    let mut corners: Vec<Corner> = Vec::new();
    for word in tidy.split_whitespace() {
        let explain = |(cause, remedy)| (format!("has the corner `{word}`, which {cause}"), remedy);
        corners.push(corner(word, takes_values).map_err(explain)?);
    }
    corners.dedup_by_key(|it| it.0);
    if corners.len() > 1 && corners[0].0 == corners[corners.len() - 1].0 {
        corners.pop();
    }
    Ok(corners)
}

fn corner(word: &str, takes_values: bool) -> Parsed<Corner> {
    let parts: Vec<_> = word.split(',').collect();
    let values = match parts[..] {
        [_, _] => None,
        [_, _, size] if takes_values => Some([scale(size)?; 3]),
        [_, _, size, x, y] if takes_values => Some([scale(size)?, scale(x)?, scale(y)?]),
        _ => {
            let forms =
                if takes_values { "x,y or x,y,scale or x,y,scale,speedX,speedY" } else { "x,y" };
            return Err((
                "has the wrong number of parts",
                format!("write {forms}, with spaces between corners"),
            ));
        }
    };
    let point = [value::number(parts[0])?, value::number(parts[1])?];
    match point.iter().all(|it| limits::CORNER.contains(it)) {
        true => Ok((point, values)),
        false => Err((
            "is out of range",
            format!("use {} to {}", limits::CORNER.start(), limits::CORNER.end()),
        )),
    }
}

fn check(polygon: &[Point2]) -> Result<(), (String, String)> {
    if !(3..=limits::POLYGON_CORNERS).contains(&polygon.len()) {
        let remedy = format!("give 3 to {} corners", limits::POLYGON_CORNERS);
        return Err((format!("has {} corners", polygon.len()), remedy));
    }
    let mut pairs = edges(polygon).flat_map(|one| edges(polygon).map(move |other| [one, other]));
    if let Some(pair) = pairs.find(|&[one, other]| crossing(one, other).is_some()) {
        let [one, other] =
            pair.map(|[[x, y], [to_x, to_y]]| format!("from {x},{y} to {to_x},{to_y}"));
        let cause = format!("crosses itself: the edge {one} cuts the edge {other}");
        return Err((cause, "list the corners in order round the outline".into()));
    }
    match winding(polygon).abs() > TINY {
        true => Ok(()),
        false => Err((
            "has no area".into(),
            "list the corners in order round the outline, and not all in a line".into(),
        )),
    }
}
