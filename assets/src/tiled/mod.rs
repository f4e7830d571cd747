//! Turns an isometric map from the Tiled editor into geometry, sprites and scene elements.
//!
//! The map is [read](tmx), and each tile is given a [shape] and [laid out](layout). The shapes are
//! joined into [solids], whose faces are [painted](paint) with what Tiled draws on them. Tiles that
//! have no shape become [sprites], and [objects] become the elements that their classes name.
//!
//! "The map's pixels" are those that Tiled shows, and "the picture" is the scene's endless one.

mod fringe;
mod grid;
mod layout;
mod lookup;
mod objects;
mod paint;
mod pictures;
mod shape;
mod solids;
mod sprites;
mod textures;
mod tmx;
mod variants;

use std::collections::HashMap;
use std::rc::Rc;

use isolume_core::format::{Piece, Projection};
use isolume_core::{Bounds, Fx};

pub(crate) use sprites::TileDefinition;
pub(crate) use tmx::Properties;

use crate::art::{ArtError, report_art};
use crate::diagnostic::{Location, Report};
use crate::model::{Library, Material, MaterialKind, Tilemap, View};
use crate::read::Files;
use crate::xml::Node;
use crate::{limits, units};
use grid::Grid;
use layout::Layout;
use paint::Painter;
use pictures::{Picture, Pictures};
use solids::Solids;
use tmx::{Content, Map};

/// The most that a map's picture is enlarged.
const MAX_SCALE: f64 = 16.0;

/// How a scene places a map.
pub(crate) struct Placement<'a> {
    pub name: String,
    pub view: View,
    /// Where its least corner goes.
    pub position: [f64; 3],
    /// The side that its cells are resized to, in world units.
    pub cell: Option<f64>,
    /// Whether every overhang is kept, whatever that takes.
    pub is_exact: Option<bool>,
    /// Whether the scene has an object definition of some name.
    pub is_defined: &'a dyn Fn(&str) -> bool,
    pub at: Location,
}

/// All that a map adds to a scene.
pub(crate) struct Import {
    pub tilemap: Tilemap,
    pub definitions: Vec<TileDefinition>,
    /// Children for the scene's `<body>`.
    pub elements: Vec<Rc<Node>>,
    /// The point of its ground that is in the middle of its picture.
    pub middle: [f64; 3],
}

/// A map that has its place in a scene.
struct Site<'a> {
    map: &'a Map,
    layout: Layout<'a>,
    solids: Solids,
    projection: Projection,
    /// The name of each object, by its id.
    names: HashMap<&'a str, &'a str>,
    report: &'a Report,
}

/// Imports the map whose root element is `root`. Faults are reported.
pub(crate) fn import(
    root: &Node,
    placement: &Placement<'_>,
    files: &mut Files,
    library: &mut Library,
    report: &Report,
) -> Option<Import> {
    let map = &tmx::read(root, files, report)?;
    let complain = |error: ArtError| report_art(report, map.at, &error);
    let grid = grid_of(map, placement, report).map_err(complain).ok()?;
    let mut pictures = Pictures::new(map, files, library);
    let mut layout = layout::Builder::new(map, grid, &mut pictures, report).build()?;
    let (pictures, projection) = (pictures.all, units::projection(placement.view));
    let nudge = fringe::nudge(&layout, &pictures);
    layout.move_to(projection.view(units::vec3(placement.position)), map.extent, nudge);

    let objects = map.layers.iter().flat_map(|layer| match &layer.content {
        Content::Objects(objects) => &objects[..],
        _ => &[],
    });
    let names = objects.map(|it| (it.id.as_str(), it.name.as_str())).collect();
    let site = Site { map, solids: Solids::new(&layout.items), layout, projection, names, report };
    site.import(placement, &pictures, library).map_err(complain).ok()
}

fn grid_of(map: &Map, placement: &Placement<'_>, report: &Report) -> Result<Grid, ArtError> {
    let ([width, height], view) = (map.cell_size.map(f64::from), placement.view);
    let cell =
        placement.cell.or_else(|| map.properties.length("cell", report).filter(|it| *it >= 1.0));
    let scale = cell.map_or([view.zoom; 2], |it| {
        let side = it * view.ground_scale();
        [2.0 * side / width, side / height]
    });
    if scale.iter().any(|&it| it > MAX_SCALE) {
        let cause = format!("the map would be enlarged more than {MAX_SCALE} times");
        return Err(ArtError::new(cause, "use a smaller `cell` or `zoom`"));
    }
    let half = [width * scale[0] / 2.0, height * scale[1] / 2.0];
    let grid = Grid { half, scale, first_cell: map.extent[0], origin: [0; 2] };
    let [columns, rows] = [0, 1].map(|n| map.extent[1][n] - map.extent[0][n]);
    let length = f64::from(columns.max(rows)) * grid.side() / view.ground_scale();
    if length > f64::from(limits::EXTENT) {
        let cause = format!(
            "a map of {columns}x{rows} cells is {length:.0} units long, and a scene ends at {}",
            limits::EXTENT
        );
        return Err(ArtError::new(cause, "split the map, or give it a smaller `cell`"));
    }
    Ok(grid)
}

impl Site<'_> {
    fn import(
        &self,
        placement: &Placement<'_>,
        pictures: &[Picture],
        library: &mut Library,
    ) -> Result<Import, ArtError> {
        let Self { map, layout, solids, projection, report, .. } = self;
        if layout.sprites.len() > limits::ELEMENTS {
            let cause = format!(
                "{} tiles are sprites, and the limit is {}",
                layout.sprites.len(),
                limits::ELEMENTS
            );
            return Err(ArtError::new(
                cause,
                "give some of them the class `block`, `wall` or `decal`",
            ));
        }
        let mut unseen = solids.pieces(layout.ground);
        let ground = layout::corners(&layout.grid, map.extent, layout.ground);
        let extent = solids.all.iter().map(|it| it.view).reduce(grid::union).unwrap_or(ground);
        let bounds = within_scene(grid::bounds_of(&extent, projection))?;
        unseen.extend(solids::ramps(&layout.items, projection));
        unseen.extend(solids::barriers(&layout.barriers));

        let placed: Vec<_> =
            layout.sprites.iter().map(|it| sprites::place(self, it, pictures)).collect();
        let bodies = placed.iter().filter_map(|it| Some((it.item, it.fixed_body?))).collect();
        let mut painter = Painter::new(pictures, &layout.items, solids, &bodies);
        let mut faces = fringe::faces(layout, pictures, solids);
        faces.append(&mut solids.faces());
        let is_exact = placement.is_exact.or_else(|| map.properties.switch("exact", report));
        let (mut drawn, textures) =
            textures::paint(&faces, &mut painter, is_exact, layout.grid.scale != [1.0; 2])?;
        for piece in unseen.iter_mut().chain(&mut drawn) {
            *piece = Piece { bounds: grid::bounds_of(&piece.view, projection), ..*piece };
            within_scene(piece.bounds)?;
        }

        let (definitions, mut elements) =
            sprites::define(self, placed, pictures, &mut painter, library)?;
        elements.extend(self.elements(placement.is_defined));
        let (layers, kinds) = lookup::tables(self)?;
        let (name, at) = (placement.name.clone(), placement.at);
        let material = library.add_material(Material { name, kind: MaterialKind::Default, at });
        let middle = [0, 1].map(|n| f64::from(map.extent[0][n] + map.extent[1][n]) / 2.0);
        let middle = grid::under(layout.grid.point(middle, [0.0; 2]), layout.ground);
        Ok(Import {
            tilemap: Tilemap { bounds, unseen, drawn, textures, material, layers, kinds, at },
            definitions,
            elements,
            middle: grid::in_units(middle, projection),
        })
    }

    /// The height at which something on a layer stands, if it is drawn at `point`.
    fn level_at(&self, layer: usize, point: [f64; 2]) -> i32 {
        let level = self.layout.levels[layer].or_else(|| self.solids.surface_at(point));
        level.unwrap_or(self.layout.ground).max(self.layout.ground)
    }

    /// World units for a pixel, along the ground and upward.
    fn units(&self) -> [f64; 2] {
        let Projection { horizontal, vertical } = self.projection;
        [horizontal, vertical].map(|it| 65_536.0 / f64::from(it.to_bits()))
    }
}

/// The part of a box that is not below any axis's zero, or an error if it reaches past a scene's end.
fn within_scene(bounds: Bounds) -> Result<Bounds, ArtError> {
    let [min, max] = [bounds.min, bounds.max].map(<[Fx; 3]>::from);
    // What is only drawn may lean a little way out.
    let most = limits::EXTENT + limits::EXTENT / 2;
    if min.iter().any(|it| it.floor() < -limits::EXTENT / 4)
        || max.iter().any(|it| it.floor() > most)
    {
        let cause = format!("the map reaches outside the scene, which ends at {}", limits::EXTENT);
        return Err(ArtError::new(
            cause,
            "move it nearer the origin, or reduce its offsets and heights",
        ));
    }
    let [min, max] = [min, max]
        .map(|it| it.map(|at| at.max(Fx::ZERO)))
        .map(|[x, y, z]| isolume_core::Vec3::new(x, y, z));
    Ok(Bounds { min, max })
}
