//! The path of a `<platform>`.

use isolume_core::format::PathPoint;

use super::LENGTH;
use super::elements::AXES;
use crate::limits;
use crate::model::PlatformPath;
use crate::xml::Fields;

#[derive(Clone, Copy, PartialEq)]
enum Mode {
    PingPong,
    Loop,
    Once,
}

/// `start` is where the platform is placed.
pub(super) fn path(fields: &Fields<'_>, start: [f64; 3]) -> PlatformPath {
    let modes = [("pingpong", Mode::PingPong), ("loop", Mode::Loop), ("once", Mode::Once)];
    let mode = fields.keyword("mode", &modes).unwrap_or(Mode::PingPong);
    let wait_of = |fields: &Fields<'_>| fields.whole("wait", 0..=u16::MAX.into());
    let (wait, mut position) = (wait_of(fields).unwrap_or(0), start);
    let mut points = vec![(start, wait)];
    for node in fields.children_up_to("point", limits::PATH_POINTS) {
        let point = Fields::new(node, fields.report);
        position = [0, 1, 2].map(|it| point.number(AXES[it], LENGTH).unwrap_or(position[it]));
        points.push((position, wait_of(&point).unwrap_or(wait)));
        point.warn_of_others();
    }
    let last = points.len() - 1;
    if last == 0 {
        let remedy = "put the places that it goes to inside it, as in <point z=\"32\"/>";
        fields.error("<platform> has no <point>", remedy);
    }
    if mode == Mode::Once {
        (points[0].1, points[last].1) = (PathPoint::STOP, PathPoint::STOP);
    }
    if mode != Mode::Loop {
        let way_back: Vec<_> = points[..last].iter().skip(1).rev().copied().collect();
        points.extend(way_back);
    }
    PlatformPath {
        speed: fields.number("speed", 0.01..=1000.0).unwrap_or(30.0),
        is_running: fields.switch("running").unwrap_or(true),
        points,
    }
}
