//! Finds the boxes that a tile's picture shows, from its outline and its class.

use super::pictures::Picture;
use crate::art::Image;
use crate::model::Up;

/// How much of a cell's box the picture must fill, and how well they must match, for the picture to
/// be taken for that box. The rest may be tufts of grass or a rough edge.
const LEAST_FILL: f64 = 0.95;
const LEAST_CELL_MATCH: f64 = 0.7;
/// How well any other shape must match. An ellipse matches the box around it to 0.91.
const LEAST_MATCH: f64 = 0.94;
/// How much better another shape must match to be chosen over a simpler one.
const MARGIN: f64 = 0.01;

/// What a tile is in the world.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Class {
    Floor,
    Wall,
    Block,
    Stairs,
    Sprite,
    Decal,
}

impl Class {
    const NAMES: [(&str, Self); 6] = [
        ("floor", Self::Floor),
        ("wall", Self::Wall),
        ("block", Self::Block),
        ("stairs", Self::Stairs),
        ("sprite", Self::Sprite),
        ("decal", Self::Decal),
    ];

    pub fn named(name: &str) -> Option<Self> {
        Self::NAMES.iter().find(|it| it.0.eq_ignore_ascii_case(name)).map(|it| it.1)
    }

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize].0
    }
}

/// A box in a cell. Its `x` and `y` are in cells from the cell's least corner, and its `z` is in the
/// map's pixels above the layer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Part {
    pub min: [f64; 3],
    pub max: [f64; 3],
}

impl Part {
    pub fn whole_cell(bottom: f64, top: f64) -> Self {
        Self { min: [0.0, 0.0, bottom], max: [1.0, 1.0, top] }
    }

    /// This, cut down to a range of one axis.
    fn sliced(mut self, axis: usize, [from, to]: [f64; 2]) -> Self {
        (self.min[axis], self.max[axis]) = (from, to);
        self
    }
}

#[derive(Clone, Debug)]
pub(super) struct Shape {
    pub class: Class,
    /// None for a sprite or a decal.
    pub parts: Vec<Part>,
    pub up: Option<Up>,
    /// Whether it may be a floor and keeps close to its cell, as grass, a shore or rubble does.
    pub is_ground: bool,
    /// Whether its far edges are also too uneven to show its height.
    pub is_rough: bool,
}

/// What the tile's class and properties say.
#[derive(Clone, Copy, Default)]
pub(super) struct Hints {
    pub class: Option<Class>,
    pub height: Option<f64>,
    pub up: Option<Up>,
    pub steps: Option<u32>,
}

/// `picture` is at the map's own size, as is `cell`.
pub(super) fn fit(picture: &Picture, cell: [u32; 2], hints: Hints) -> Shape {
    let outline = Outline::new(picture, cell);
    let (cell_box, best) = (outline.cell_box(), |all| outline.best(all));
    let is_cell_box = outline.fill(&cell_box.parts) >= LEAST_FILL
        && outline.likeness(&cell_box.parts) >= LEAST_CELL_MATCH;
    let whole = |class, top| Shape::of(class, vec![Part::whole_cell(0.0, top)]);
    let top = cell_box.parts[0].max[2];
    let is_ground = matches!(hints.class, None | Some(Class::Floor)) && outline.is_ground(top);
    let is_rough = is_ground && outline.is_rough(top);
    let shape = match hints.class {
        Some(class @ (Class::Sprite | Class::Decal)) => Some(Shape::of(class, Vec::new())),
        _ if is_rough => Some(whole(Class::Floor, 0.0)),
        Some(Class::Stairs) => best(outline.stairs(hints)),
        Some(class @ (Class::Floor | Class::Block)) if is_cell_box => {
            Some(Shape { class, ..cell_box })
        }
        Some(class @ (Class::Floor | Class::Block)) => {
            let fitted = outline.any_box().filter(|it| outline.likeness(&it.parts) >= LEAST_MATCH);
            let top = if class == Class::Floor { 0.0 } else { outline.tallest() };
            Some(fitted.map_or_else(|| whole(class, top), |it| Shape { class, ..it }))
        }
        Some(Class::Wall) => {
            let simple = [whole(Class::Wall, outline.tallest()), cell_box];
            let simple = simple.into_iter().skip(is_cell_box.into()).take(1);
            let all = simple.chain(outline.any_box()).chain(outline.corners()).collect();
            best(all).map(|it| Shape { class: Class::Wall, ..it })
        }
        None if !is_cell_box && outline.is_on_the_ground() => {
            Some(Shape::of(Class::Decal, Vec::new()))
        }
        None => {
            let others = outline.any_box().into_iter().chain(outline.corners());
            let is_tall = outline.tallest() >= outline.half[1] / 2.0;
            let others = others
                .chain(outline.stairs(Hints::default()))
                .filter(|it| is_tall || it.parts.len() == 1);
            let others = others.filter(|it| outline.likeness(&it.parts) >= LEAST_MATCH);
            best(is_cell_box.then_some(cell_box).into_iter().chain(others).collect())
        }
    };
    let mut shape = shape.unwrap_or(Shape::of(Class::Sprite, Vec::new()));
    if let (Some(height), Some(Class::Wall | Class::Block)) = (hints.height, hints.class) {
        shape.parts.iter_mut().for_each(|it| it.max[2] = height.max(it.min[2]));
    }
    Shape { is_ground, is_rough, ..shape }
}

impl Shape {
    pub fn of(class: Class, parts: Vec<Part>) -> Self {
        Self { class, parts, up: None, is_ground: false, is_rough: false }
    }
}

/// A picture's opaque pixels, column by column. Places are measured from the cell's left corner.
struct Outline {
    /// For each column, how many opaque pixels lie above each row, and above its bottom edge.
    columns: Vec<Vec<u32>>,
    /// The picture's top left.
    corner: [f64; 2],
    /// Half of the cell's width and height.
    half: [f64; 2],
    area: f64,
}

impl Outline {
    fn new(picture: &Picture, cell: [u32; 2]) -> Self {
        let image = &picture.frames[0].0;
        let column = |x| {
            let sums = (0..image.height()).scan(0, |sum, y| {
                *sum += u32::from(Image::is_opaque(image.get(x, y)));
                Some(*sum)
            });
            [0].into_iter().chain(sums).collect::<Vec<_>>()
        };
        let columns: Vec<_> = (0..image.width()).map(column).collect();
        let half = cell.map(|side| f64::from(side) / 2.0);
        let corner = [picture.offset[0].into(), f64::from(picture.offset[1]) + half[1]];
        let area = columns.iter().map(|it| f64::from(it[it.len() - 1])).sum();
        Self { columns, corner, half, area }
    }

    /// For each column that has opaque pixels, its middle, and their top and bottom edges.
    fn spans(&self) -> impl Iterator<Item = [f64; 3]> {
        self.columns.iter().zip(0..).filter_map(|(sums, x)| {
            let total = Some(sums[sums.len() - 1]).filter(|&it| it > 0)?;
            let ends =
                [sums.partition_point(|&it| it == 0) - 1, sums.partition_point(|&it| it < total)];
            let [top, bottom] = ends.map(|row| row as f64 + self.corner[1]);
            Some([f64::from(x) + 0.5 + self.corner[0], top, bottom])
        })
    }

    /// The top and bottom of a box's outline at `x`.
    fn span_of(&self, Part { min, max }: &Part, x: f64) -> Option<[f64; 2]> {
        let sum = x / self.half[0];
        let row = |along_x: f64, z: f64| (sum - 2.0 * along_x) * self.half[1] - z;
        (min[0] + min[1]..max[0] + max[1])
            .contains(&sum)
            .then(|| [row(max[0].min(sum - min[1]), max[2]), row(min[0].max(sum - max[1]), min[2])])
    }

    /// How many opaque pixels lie within the outline of some boxes, and how large that outline is.
    fn overlap(&self, parts: &[Part]) -> [f64; 2] {
        let (mut shared, mut area) = (0.0, 0.0);
        let left = self.corner[0].min(0.0) as i32;
        let right = (self.corner[0] + self.columns.len() as f64).max(2.0 * self.half[0]) as i32;
        for x in (left..right).map(f64::from) {
            let spans = parts.iter().filter_map(|it| self.span_of(it, x + 0.5));
            let Some(span) = spans.reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])]) else {
                continue;
            };
            let [top, bottom] = span.map(|it| (it - self.corner[1]).round());
            area += bottom - top;
            if let Some(sums) = self.columns.get((x - self.corner[0]) as isize as usize) {
                let above = |row: f64| f64::from(sums[(row as usize).min(sums.len() - 1)]);
                shared += above(bottom) - above(top);
            }
        }
        [shared, area.max(1.0)]
    }

    /// The share of the outline of some boxes that is opaque.
    fn fill(&self, parts: &[Part]) -> f64 {
        let [shared, area] = self.overlap(parts);
        shared / area
    }

    /// The intersection over the union of the picture and some boxes.
    fn likeness(&self, parts: &[Part]) -> f64 {
        let [shared, area] = self.overlap(parts);
        shared / (area + self.area - shared)
    }

    /// The best match of some shapes, of which the simpler come first.
    fn best(&self, shapes: Vec<Shape>) -> Option<Shape> {
        let scored = shapes.into_iter().map(|it| (self.likeness(&it.parts), it));
        let is_better = |new: &(f64, Shape), old: &(f64, Shape)| {
            new.0
                > old.0
                    + if new.1.class == old.1.class && old.1.parts.len() > 1 { 0.0 } else { MARGIN }
        };
        scored.reduce(|old, new| if is_better(&new, &old) { new } else { old }).map(|it| it.1)
    }

    fn is_on_the_ground(&self) -> bool {
        self.overlap(&[Part::whole_cell(-1.0, 1.0)])[0] >= 0.97 * self.area
    }

    /// Whether it is about as large as its cell and keeps close to it. `top` is its fitted height.
    fn is_ground(&self, top: f64) -> bool {
        let [width, height] = self.half.map(|it| 2.0 * it);
        let near = self.overlap(&[Part::whole_cell(-height / 4.0, height / 3.0)])[0];
        self.heights().count() as f64 >= 0.85 * width
            && self.area >= 0.75 * width * height / 2.0
            && near >= 0.95 * self.area
            && top < height / 4.0
    }

    /// Whether over a quarter of its far edges are more than a pixel or so from a top at that height.
    fn is_rough(&self, top: f64) -> bool {
        let strays = self.heights().filter(|it| (it[1] - top).abs() > 0.75 * self.tolerance());
        4 * strays.count() > self.heights().count()
    }

    /// How far an artist's edge may be from the true one, in pixels.
    fn tolerance(&self) -> f64 {
        (self.half[1] / 10.0).max(1.1)
    }

    /// A height in whole pixels, or in whole halves of the cell's height if it is near one.
    fn snapped(&self, height: f64) -> f64 {
        let near = (height / self.half[1]).round() * self.half[1];
        if (near - height).abs() <= self.tolerance() { near.round() } else { height.round() }
    }

    /// For each column over the cell, how far its bottom and top are above the cell's own outline.
    fn heights(&self) -> impl Iterator<Item = [f64; 2]> {
        self.spans().filter_map(|[x, top, bottom]| {
            let [far, near] = self.span_of(&Part::whole_cell(0.0, 0.0), x)?;
            Some([near - bottom, far - top])
        })
    }

    fn tallest(&self) -> f64 {
        self.snapped(self.heights().map(|it| it[1] - 0.25).fold(0.0, f64::max))
    }

    /// The box on the whole cell that most columns agree with.
    fn cell_box(&self) -> Shape {
        // Tufts only add to the outline, so the quartile nearer the box is taken for its edge.
        let quartile = |end: usize, quarters: usize| {
            let mut all: Vec<_> = self.heights().map(|it| it[end]).collect();
            all.sort_by(f64::total_cmp);
            all.get(all.len() * quarters / 4).copied().unwrap_or(0.0)
        };
        let (bottom, top) = (quartile(0, 3), quartile(1, 1));
        let (class, part) = match self.snapped(top) {
            level if top - bottom <= 2.0 * self.tolerance() => {
                (Class::Floor, Part::whole_cell(level, level))
            }
            top => {
                let class = if top <= 0.0 { Class::Floor } else { Class::Block };
                (class, Part::whole_cell(self.snapped(bottom).min(top), top))
            }
        };
        Shape::of(class, vec![part])
    }

    /// The box whose outline just holds the picture, unless it is too slight to count as geometry.
    fn any_box(&self) -> Option<Shape> {
        // In cells, a box's outline bounds `x + y`, `x + z` and `y - z`.
        let mut ranges = [[f64::MAX, f64::MIN]; 3];
        for [x, top, bottom] in self.spans() {
            let across = x / self.half[0];
            for (edge, row) in [(-0.5, top + 0.25), (0.5, bottom - 0.25)] {
                let down = row / self.half[1];
                let sums =
                    [across + edge / self.half[0], (across - down) / 2.0, (across + down) / 2.0];
                for (range, sum) in ranges.iter_mut().zip(sums) {
                    *range = [range[0].min(sum), range[1].max(sum)];
                }
            }
        }
        let [xy, xz, yz] = ranges.map(|[from, to]| to - from);
        let slack = self.tolerance() / self.half[0];
        let snap = |it: f64| if (it - it.round()).abs() <= slack { it.round() } else { it };
        let [width, depth] = [xy + xz - yz, xy + yz - xz].map(|it| snap(it / 2.0).max(0.0));
        if self.area == 0.0 || width.max(depth) < 0.9 && width.min(depth) < 0.25 {
            return None;
        }
        // Only a side that spans the cell shows how high the box is off the ground.
        let cell_height = 2.0 * self.half[1];
        let bottom = match (width, depth) {
            (1.0, _) => self.snapped(ranges[1][0] * cell_height),
            (_, 1.0) => self.snapped((1.0 - ranges[2][1]) * cell_height),
            _ => 0.0,
        };
        let top = bottom + self.snapped((xz + yz - xy) / 2.0 * cell_height).max(0.0);
        let (x, y) =
            (snap(ranges[1][0] - bottom / cell_height), snap(ranges[2][1] + bottom / cell_height));
        let part = Part { min: [x, snap(y - depth), bottom], max: [snap(x + width), y, top] };
        let class = match top > bottom {
            true if width.min(depth) <= 0.5 * width.max(depth) => Class::Wall,
            true => Class::Block,
            false => Class::Floor,
        };
        Some(Shape::of(class, vec![part]))
    }

    /// Each way for two walls to meet at a corner of the cell.
    fn corners(&self) -> Vec<Shape> {
        let (whole, side) = (Part::whole_cell(0.0, self.tallest()), self.half[0]);
        let mut shapes = Vec::new();
        let thicknesses = (0..=(side / 2.0) as usize).step_by(1 + side as usize / 64);
        for thickness in thicknesses.map(|it| it as f64 / side).filter(|_| whole.max[2] > 0.0) {
            // Along each axis: where a wall lies, and what it leaves of the cell.
            let ends = [
                [[0.0, thickness], [thickness, 1.0]],
                [[1.0 - thickness, 1.0], [0.0, 1.0 - thickness]],
            ];
            for ([x, rest], [y, _]) in ends.into_iter().flat_map(|x| ends.map(|y| (x, y))) {
                let parts = vec![whole.sliced(0, x), whole.sliced(0, rest).sliced(1, y)];
                shapes.push(Shape::of(Class::Wall, parts));
            }
        }
        shapes
    }

    /// Each flight of stairs that the hints allow.
    fn stairs(&self, hints: Hints) -> Vec<Shape> {
        let height = hints.height.unwrap_or(self.tallest()).max(0.0);
        let ways = [Up::PlusX, Up::MinusY, Up::MinusX, Up::PlusY];
        let ways = ways.into_iter().filter(|&it| hints.up.is_none_or(|up| up == it));
        let counts = hints.steps.map_or(2..=8, |it| it..=it);
        let flight = |up: Up, count: u32| {
            let is_forward = matches!(up, Up::PlusX | Up::PlusY);
            let step = |nth: u32| {
                let [from, to] = [nth, nth + 1].map(|it| f64::from(it) / f64::from(count));
                let range = if is_forward { [from, to] } else { [1.0 - to, 1.0 - from] };
                Part::whole_cell(0.0, (height * to).round()).sliced(up.axis(), range)
            };
            let parts = (0..count).map(step).collect();
            Shape { up: Some(up), ..Shape::of(Class::Stairs, parts) }
        };
        ways.flat_map(|up| counts.clone().map(move |count| flight(up, count))).collect()
    }
}
