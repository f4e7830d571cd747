//! `<floor>`, `<wall>`, `<box>`, `<stairs>` and `<hole>`, snapped to the grid.

use super::materials::Materials;
use super::scene::in_order;
use super::{LENGTH, custom, read_flags};
use crate::limits;
use crate::model::{
    BOX_SIDES, Block, Facing, Flags, Flight, Geometry, Hole, MaterialId, Plane, Side, Up,
};
use crate::xml::{Fields, Text, value};

/// Adds planes to a scene's geometry.
pub(super) struct Planes<'a, 'b> {
    pub geometry: &'a mut Geometry,
    pub materials: &'a mut Materials<'b>,
}

/// The attribute that makes each of [`BOX_SIDES`].
const SIDES: [&str; 6] = ["src1", "src2", "src3", "src4", "src5", "src6"];

impl Planes<'_, '_> {
    pub fn read(&mut self, body: &Fields<'_>) {
        for fields in in_order(body, &["floor", "wall", "box", "stairs"], usize::MAX) {
            if fields.node.is("floor") {
                self.plane(&fields, Facing::Floor, ["width", "height"]);
            } else if fields.node.is("wall") {
                self.wall(&fields);
            } else if fields.node.is("stairs") {
                self.stairs(&fields);
            } else {
                self.block(&fields);
            }
            if self.geometry.planes.len() > limits::PLANES {
                let cause = format!("the scene has more than {} planes", limits::PLANES);
                return fields.error(cause, "split the scene; each side of a box is a plane");
            }
        }
    }

    fn wall(&mut self, fields: &Fields<'_>) {
        let directions = [("horizontal", Facing::WallX), ("vertical", Facing::WallY)];
        let facing = fields.keyword("direction", &directions).unwrap_or(Facing::WallX);
        self.plane(fields, facing, ["size", "height"]);
    }

    fn plane(&mut self, fields: &Fields<'_>, facing: Facing, lengths: [&'static str; 2]) {
        let [u, v] = facing.axes();
        let (origin, size) = self.snap(fields, [(lengths[0], u), (lengths[1], v)]);
        let holes = fields.children_up_to("hole", limits::HOLES).into_iter();
        let holes = holes.filter_map(|it| self.hole(&Fields::new(it, fields.report), size));
        let plane = Plane {
            id: fields.string("id"),
            facing,
            origin,
            size,
            holes: holes.collect(),
            material: self.material(fields, "src"),
            swaps: self.swaps(fields),
            flags: read_flags(fields, Flags::ALL),
            side: None,
            custom: custom::read(fields),
            at: fields.node.at,
        };
        self.geometry.planes.push(plane);
    }

    fn block(&mut self, fields: &Fields<'_>) {
        let (origin, size) = self.snap(fields, [("sizex", 0), ("sizey", 1), ("sizez", 2)]);
        let (id, swaps) = (fields.string("id"), self.swaps(fields));
        let flags = read_flags(fields, Flags::ALL);
        let named = SIDES.map(|name| fields.has(name));
        // `src` fills in every side but the bottom, and a box that names no material is still a box.
        let fill = fields.has("src") || !named.contains(&true);
        fields.ignore(&["src", "src1", "src2", "src3", "src4", "src5", "src6"]);
        let block = self.geometry.boxes.len();
        self.geometry.boxes.push(Block { origin, size });
        let holes = fields.children_up_to("hole", limits::HOLES);
        let custom = custom::read(fields);
        let first = self.geometry.planes.len();
        for (index, (name, (facing, far_axis))) in SIDES.into_iter().zip(BOX_SIDES).enumerate() {
            if !(named[index] || (fill && index < 5)) {
                continue;
            }
            let number = index as u8 + 1;
            let plane = Plane {
                id: id.as_ref().map(|id| format!("{id}_side{number}")),
                facing,
                origin: [0, 1, 2]
                    .map(|a| origin[a] + if far_axis == Some(a) { size[a] } else { 0 }),
                size: facing.axes().map(|axis| size[axis]),
                material: self.material(fields, if named[index] { name } else { "src" }),
                swaps: swaps.clone(),
                flags,
                holes: Vec::new(),
                side: Some(Side { block, number }),
                custom: custom.clone(),
                at: fields.node.at,
            };
            self.geometry.planes.push(plane);
        }
        holes.into_iter().for_each(|it| self.add_box_hole(&Fields::new(it, fields.report), first));
    }

    fn stairs(&mut self, fields: &Fields<'_>) {
        let (origin, size) = self.snap(fields, [("sizex", 0), ("sizey", 1), ("sizez", 2)]);
        if fields.text("up").is_none() {
            let remedy = "add the way that they rise: up=\"+x\", \"-x\", \"+y\" or \"-y\"";
            fields.error("<stairs> has no `up`", remedy);
        }
        let up = fields.keyword("up", &Up::NAMES).unwrap_or(Up::PlusX);
        let flight = Flight { origin, size, up, planes: 0..0 };
        let steps = fields.whole("steps", 1..=limits::STEPS.min(flight.most_steps() as u32));
        let steps = steps.map_or_else(|| flight.default_steps(), |it| it as i32);
        let material = self.material(fields, "src");
        let treads = fields.text("top").map_or(material, |name| self.materials.get(name));
        let template = Plane {
            id: fields.string("id"),
            facing: Facing::Floor,
            origin,
            size: [1; 2],
            material,
            swaps: Vec::new(),
            flags: read_flags(fields, Flags::ALL),
            holes: Vec::new(),
            side: None,
            custom: custom::read(fields),
            at: fields.node.at,
        };
        let faces = self.geometry.add_stairs(flight, steps, &template).iter_mut();
        faces.filter(|it| it.facing == Facing::Floor).for_each(|it| it.material = treads);
    }

    /// Puts a hole in the side that it names, of the box whose planes start at `first`.
    fn add_box_hole(&mut self, fields: &Fields<'_>, first: usize) {
        let sides = [("1", 1), ("2", 2), ("3", 3), ("4", 4), ("5", 5), ("6", 6)];
        if fields.text("side").is_none() {
            let remedy = "add side=\"N\", from 1 to 6: least y, greatest x, greatest y, least x, \
                          top or bottom";
            return fields.error("a <hole> in a <box> has no `side`", remedy);
        }
        let Some(number) = fields.keyword("side", &sides) else { return };
        let is_side = |it: &Plane| it.side.is_some_and(|side| side.number == number);
        let Some(index) = self.geometry.planes[first..].iter().position(is_side) else {
            let (cause, remedy) =
                (format!("the box has no side {number}"), format!("give the box a `src{number}`"));
            return fields.report.error(fields.at("side"), cause, remedy);
        };
        let hole = self.hole(fields, self.geometry.planes[first + index].size);
        self.geometry.planes[first + index].holes.extend(hole);
    }

    fn material(&mut self, fields: &Fields<'_>, name: &'static str) -> MaterialId {
        let default = Text { value: "default", at: fields.node.at };
        self.materials.get(fields.text(name).unwrap_or(default))
    }

    fn swaps(&mut self, fields: &Fields<'_>) -> Vec<MaterialId> {
        let Some(Text { value, at }) = fields.text("swap") else { return Vec::new() };
        if value::list(value).count() > limits::SWAPS {
            let remedy = format!("the limit is {}", limits::SWAPS);
            fields.report.error(at, "`swap` lists too many materials", remedy);
            return Vec::new();
        }
        value::list(value).map(|value| self.materials.get(Text { value, at })).collect()
    }

    /// The element's corner, and its lengths, each named by its attribute and axis. A length that
    /// cannot be read reaches to the scene's end, so that no hole is falsely said to lie outside it.
    fn snap<const N: usize>(
        &self,
        fields: &Fields<'_>,
        lengths: [(&'static str, usize); N],
    ) -> ([i32; 3], [i32; N]) {
        let cell = [self.geometry.grid_size, self.geometry.grid_size, self.geometry.cell_height];
        let mut moved = Vec::new();
        let mut snap = |name, axis: usize, least_cells: i32| {
            let written = fields.number(name, LENGTH);
            let cells = (written.unwrap_or(0.0) / f64::from(cell[axis])).round() as i32;
            let snapped = cells.max(least_cells) * cell[axis];
            match written {
                Some(written) if written == f64::from(snapped) => {}
                Some(written) => moved.push(format!("{name} from {written} to {snapped}")),
                None if snapped > 0 && fields.text(name).is_none() => {
                    moved.push(format!("the missing {name} to {snapped}"));
                }
                None => {}
            }
            snapped
        };
        let origin = [("x", 0), ("y", 1), ("z", 2)].map(|(name, axis)| snap(name, axis, 0));
        let size = lengths.map(|(name, axis)| {
            match fields.text(name).map(|_| fields.number(name, LENGTH)) {
                Some(None) => (limits::EXTENT - origin[axis]).max(1),
                _ => snap(name, axis, 1),
            }
        });
        if !moved.is_empty() {
            let cause = format!("snapping to the grid changes {}", moved.join(", "));
            let remedy = format!("use multiples of {}, and of {} for heights", cell[0], cell[2]);
            fields.report.warning("snapping", fields.node.at, cause, remedy);
        }
        let ends = lengths.iter().zip(size).map(|((_, axis), size)| origin[*axis] + size);
        if let Some(end) = ends.chain(origin).find(|end| *end > limits::EXTENT) {
            let cause = format!("this reaches {end}, and a scene ends at {}", limits::EXTENT);
            fields.error(cause, "move it nearer the origin, or split the scene");
        }
        (origin, size)
    }

    fn hole(&mut self, fields: &Fields<'_>, plane: [i32; 2]) -> Option<Hole> {
        let origin = ["u", "v"].map(|name| fields.number(name, LENGTH).unwrap_or(0.0));
        let size = ["width", "height"].map(|it| fields.required_number(it, 1.0..=*LENGTH.end()));
        let hole = Hole {
            id: fields.string("id"),
            origin,
            size,
            open: fields.switch("open").unwrap_or(false),
            cover: fields.text("src").map(|name| self.materials.get(name)),
            custom: custom::read(fields),
            at: fields.node.at,
        };
        let [u, v] = [0, 1].map(|axis| origin[axis] + size[axis]);
        if u > f64::from(plane[0]) || v > f64::from(plane[1]) {
            let [width, height] = plane;
            let cause = format!("the hole ends at {u},{v}, outside its {width} by {height} plane");
            fields.error(cause, "`u` and `v` count from the plane's own corner, after snapping");
            return None;
        }
        Some(hole)
    }
}
