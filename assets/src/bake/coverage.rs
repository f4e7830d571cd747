//! Exact sets of map pixels, with which outlines that change no pixel are found and left out.

use isolume_core::format::Edge;
use isolume_core::offline::{Hex, Interval};
use isolume_core::{Point, Rect};

/// A convex outline that hides or shades part of a fragment.
#[derive(Clone)]
pub(crate) struct Shape {
    /// On the map.
    pub hex: Hex,
    /// Measured from the fragment's origin.
    pub edges: Vec<Edge>,
    /// The piece that it comes from, if that has gates and so may be absent.
    pub gated: Option<u16>,
}

impl Shape {
    /// The columns that it covers on a row of the map, by the rule that the renderer draws with.
    fn row(&self, y: i32, origin: Point) -> Interval {
        if y < self.hex.y.start || y >= self.hex.y.end {
            return Interval::default();
        }
        self.edges.iter().fold(self.hex.row(y), |span, edge| cut(span, edge, y, origin))
    }
}

fn cut(span: Interval, edge: &Edge, y: i32, origin: Point) -> Interval {
    let down = y - origin.y - i32::from(edge.top);
    if down < 0 || y - origin.y >= i32::from(edge.bottom & !Edge::ENDS) {
        return span;
    }
    let x = origin.x + (edge.x.wrapping_add(edge.slope.wrapping_mul(down)) >> 16);
    match edge.bottom & Edge::ENDS {
        0 => Interval::new(span.start.max(x), span.end),
        _ => Interval::new(span.start, span.end.min(x)),
    }
}

/// Any set of pixels, as runs along rows.
#[derive(Clone)]
pub(crate) struct Coverage {
    /// Each run with its row, from the top. None is empty.
    runs: Vec<(i32, Interval)>,
    /// The origin of the fragment whose shapes it is compared with.
    origin: Point,
}

impl Coverage {
    pub fn of(hex: &Hex, origin: Point) -> Self {
        let runs = (hex.y.start..hex.y.end).map(|y| (y, hex.row(y)));
        Self { runs: runs.filter(|(_, run)| !run.is_empty()).collect(), origin }
    }

    /// The part of it that a shape covers.
    pub fn within(&self, shape: &Shape) -> Self {
        let runs = self.runs[self.on_rows(shape.hex.y)].iter();
        let runs = runs.map(|&(y, run)| (y, run.intersection(shape.row(y, self.origin))));
        Self { runs: runs.filter(|(_, run)| !run.is_empty()).collect(), origin: self.origin }
    }

    /// Takes away what those shapes cover that are always there, and counts the runs looked at.
    pub fn subtract<'s>(&mut self, shapes: impl IntoIterator<Item = &'s Shape>, work: &mut usize) {
        let mut kept = Vec::new();
        for shape in shapes.into_iter().filter(|it| it.gated.is_none()) {
            let rows = self.on_rows(shape.hex.y);
            *work += 1 + rows.len();
            for &(y, run) in &self.runs[rows.clone()] {
                let hole = run.intersection(shape.row(y, self.origin));
                if hole.is_empty() {
                    kept.push((y, run));
                    continue;
                }
                let ends = [Interval::new(run.start, hole.start), Interval::new(hole.end, run.end)];
                kept.extend(ends.into_iter().filter(|it| !it.is_empty()).map(|it| (y, it)));
            }
            self.runs.splice(rows, kept.drain(..));
        }
    }

    /// The smallest hex that holds it, or `None` if it is empty.
    pub fn bounds(&self) -> Option<Hex> {
        let of_run = |&(y, Interval { start, end }): &(i32, Interval)| {
            Hex::of_rect(&Rect::new(start, y, (end - start) as u32, 1))
        };
        let both = |a: Interval, b: Interval| Interval::new(a.start.min(b.start), a.end.max(b.end));
        let union = |a: Hex, b: Hex| Hex {
            x: both(a.x, b.x),
            y: both(a.y, b.y),
            p: both(a.p, b.p),
            q: both(a.q, b.q),
        };
        self.runs.iter().map(of_run).reduce(union)
    }

    /// Leaves out each shape, or as much of it as a smaller rectangle can, where the others cover
    /// the same pixels of this set.
    pub fn prune(&self, shapes: &mut Vec<Shape>, work: &mut usize) {
        // Small shapes go first, so that large ones are left to cover for them.
        shapes.sort_by_key(|it| it.hex.rect().width() * it.hex.rect().height());
        let mut index = 0;
        while let Some(shape) = shapes.get(index) {
            let others = shapes[..index].iter().chain(&shapes[index + 1..]).rev();
            let overlaps = |it: &&Shape| !it.hex.x.intersection(shape.hex.x).is_empty();
            let mut needed = self.within(shape);
            *work += shapes.len() + needed.runs.len();
            needed.subtract(others.filter(overlaps), work);
            let cropped =
                needed.bounds().and_then(|it| shape.hex.intersection(&Hex::of_rect(&it.rect())));
            if let Some(hex) = cropped {
                shapes[index].hex = hex;
                let cuts = |edge: &Edge| {
                    (hex.y.start..hex.y.end)
                        .any(|y| cut(hex.row(y), edge, y, self.origin) != hex.row(y))
                };
                shapes[index].edges.retain(cuts);
                index += 1;
            } else {
                shapes.remove(index);
            }
        }
    }

    fn on_rows(&self, rows: Interval) -> std::ops::Range<usize> {
        let from = |row: i32| self.runs.partition_point(|&(y, _)| y < row);
        from(rows.start)..from(rows.end)
    }
}
