//! The tiles of a scene's Tiled maps.

use crate::math::{Fx, Point, Vec3};
use crate::pack::Data;
use crate::pack::format::{Tables, TileLayer};
use crate::world::WorldState;

/// A tile in one cell of one layer of a Tiled map.
#[derive(Clone, Copy, Debug)]
pub struct Tile<'a> {
    id: u32,
    cell: Point,
    layer: &'a str,
    tileset: &'a str,
    class: &'a str,
    data: Data<'a>,
}

impl<'a> Tile<'a> {
    /// Its number in its tileset, from 0.
    pub fn id(&self) -> u32 {
        self.id
    }

    /// Its column and row, as Tiled shows them.
    pub fn cell(&self) -> Point {
        self.cell
    }

    /// The name of its layer.
    pub fn layer(&self) -> &'a str {
        self.layer
    }

    /// The name of its tileset.
    pub fn tileset(&self) -> &'a str {
        self.tileset
    }

    /// Its class as the tileset has it, or else the one that it was taken for, such as `floor`.
    pub fn class(&self) -> &'a str {
        self.class
    }

    /// Its custom properties, with those of its tileset, as attributes.
    pub fn data(&self) -> Data<'a> {
        self.data
    }

    fn at(point: Vec3, layer: &TileLayer, all: &Tables<'a>) -> Option<Self> {
        let [along, across] = layer.cells_per_unit.map(i64::from);
        let (x, y) =
            (point.x.wide() - layer.origin.x.wide(), point.y.wide() - layer.origin.y.wide());
        let cells = |a: i64, b: i64| {
            (a.wrapping_mul(along).wrapping_add(b.wrapping_mul(across))) >> (16 + TileLayer::BITS)
        };
        let [columns, rows] = layer.size.map(i64::from);
        let (column, row) = (cells(y, x), rows - 1 - cells(x, y));
        if !(0..columns).contains(&column) || !(0..rows).contains(&row) {
            return None;
        }
        let index = usize::try_from(row.checked_mul(columns)? + column).ok()?;
        let number = u16::from_le_bytes(*layer.cells.of(all.bytes).as_chunks().0.get(index)?);
        let kind = layer.kinds.of(all.tile_kinds).get(usize::from(number.checked_sub(1)?))?;
        let [left, top] = layer.first_cell;
        Some(Self {
            id: kind.id,
            cell: Point::new(left.wrapping_add(column as i32), top.wrapping_add(row as i32)),
            layer: all.text(layer.name),
            tileset: all.text(kind.tileset),
            class: all.text(kind.class),
            data: Data::new(all, kind.node),
        })
    }
}

impl<'a> WorldState<'a> {
    pub(crate) fn tiles_at(&self, point: Vec3) -> impl Iterator<Item = Tile<'a>> {
        let (all, scene) = (&self.pack.tables, self.active.map(|it| u32::from(it.index)));
        // The extra unit allows for heights that were rounded to whole pixels.
        let is_below =
            move |it: &&TileLayer| Some(it.scene) == scene && it.origin.z <= point.z + Fx::ONE;
        all.tile_layers.iter().rev().filter(is_below).filter_map(move |it| Tile::at(point, it, all))
    }
}
