//! Compiles a scene's planes, one after another.

use std::collections::{BTreeSet, HashMap, HashSet};

use isolume_core::format::{self, NONE, Piece, PieceFlags, Projection, Span, facing};

use super::area::Area;
use super::grid::{self, since};
use super::layout::{LayoutBuilder, Mapping};
use super::pieces::{self, DeclaredHole};
use super::tilemaps::TilemapSurfaces;
use super::{HoleSource, SceneSurfaces, SurfaceError, Surfaces, blocks, stairs};
use crate::diagnostic::Report;
use crate::model::{Facing, Geometry, MaterialId, Plane};

pub(super) const MAX_PIECES: usize = u16::MAX as usize;
/// Each error may have cost a large picture, and past a limit every later plane fails alike.
const MAX_ERRORS: usize = 3;

/// The state of a scene while its planes are being added.
struct SceneState<'a> {
    geometry: &'a Geometry,
    projection: Projection,
    first_plane: usize,
    pieces: Vec<Piece>,
    /// The mappings of drawn pieces. Textures are made later, only for pieces that prove visible.
    mappings: Vec<(Mapping, MaterialId)>,
    hole_sources: Vec<HoleSource>,
}

impl Surfaces<'_> {
    /// Adds a scene. If it reports an error, the records are incomplete.
    pub fn add_scene(&mut self, geometry: &Geometry, report: &Report) -> SceneSurfaces {
        let projection = crate::units::projection(geometry.view);
        let (start, mut tilemaps) = (self.records.planes.len(), TilemapSurfaces::default());
        // Their planes come first, so that a floor or a wall that lies on a map is the one seen.
        for map in &geometry.tilemaps {
            self.add_tilemap(map, &mut tilemaps)
                .unwrap_or_else(|it| report.error(map.at, it.cause, it.remedy));
        }
        let (first_plane, first_hole) = (self.records.planes.len(), self.records.holes.len());
        let first_gate = u32::from(self.gates) + 1;
        let mut state = SceneState {
            geometry,
            projection,
            first_plane,
            pieces: Vec::new(),
            mappings: Vec::new(),
            hole_sources: Vec::new(),
        };
        let mut errors = 0;
        for (index, plane) in geometry.planes.iter().enumerate() {
            let (bounds, facing) = (Area::of(plane).on(plane), facing_of(plane).into());
            self.records.planes.push(format::Plane {
                node: NONE,
                bounds,
                facing,
                ..Default::default()
            });
            if errors < MAX_ERRORS
                && let Err(error) = self.add_plane(&mut state, index, report)
            {
                report.error(plane.at, error.cause, error.remedy);
                errors += 1;
            }
        }
        blocks::close(geometry, projection, first_plane as u32, &mut state.pieces);
        stairs::add_ramps(geometry, projection, first_plane as u32, &mut state.pieces);
        let mut textures = self.assign_textures(&mut state).unwrap_or_else(|(plane, error)| {
            report.error(plane.at, error.cause, error.remedy);
            state.pieces.clear();
            Vec::new()
        });
        tilemaps.add_to(&mut state.pieces, &mut textures, geometry, report);

        let records = &mut self.records;
        let (first_piece, first_level) = (records.pieces.len(), records.grid_levels.len());
        grid::build(
            &mut state.pieces,
            geometry.view.ground_scale(),
            &mut records.grid_levels,
            &mut records.grid_cells,
        );
        let grid_pieces = state.pieces.len();
        records.pieces.append(&mut state.pieces);
        records.pieces.append(&mut tilemaps.drawn);
        let all_bounds = records.planes[start..].iter().map(|plane| plane.bounds);
        SceneSurfaces {
            projection,
            bounds: all_bounds.reduce(|all, one| all.union(&one)).unwrap_or_default(),
            planes: since(start, &records.planes),
            holes: since(first_hole, &records.holes),
            pieces: since(first_piece, &records.pieces),
            grid_levels: since(first_level, &records.grid_levels),
            gates: Span { start: first_gate, len: u32::from(self.gates) + 1 - first_gate },
            textures,
            animations: tilemaps.animations,
            grid_pieces,
            tilemap_planes: first_plane - start,
            hole_sources: state.hole_sources,
        }
    }

    fn add_plane(
        &mut self,
        state: &mut SceneState<'_>,
        index: usize,
        report: &Report,
    ) -> Result<(), SurfaceError> {
        let (plane, number) = (&state.geometry.planes[index], state.first_plane + index);
        let Self { cache, records, gates, .. } = self;
        let pixels_per_unit = state.geometry.view.ground_scale();
        let mut builder = LayoutBuilder { cache, plane, report, pixels_per_unit };
        let (first_hole, first_variant) = (records.holes.len(), records.variants.len());
        let mut add_hole = |area: Area, gate: u16, open: bool, hole: Option<usize>| {
            let (bounds, plane, open) = (area.on(plane), number as u32, open.into());
            records.holes.push(format::Hole {
                id: Default::default(),
                node: NONE,
                plane,
                bounds,
                gate,
                open,
            });
            state.hole_sources.push(HoleSource {
                plane: index,
                hole,
                door: hole.is_none() && gate != 0,
            });
        };

        let mut declared_holes = Vec::new();
        for (place, hole) in plane.holes.iter().enumerate() {
            let (area, gate) = (Area::sized(hole.origin, hole.size), new_gate(gates)?);
            let cover =
                hole.cover.filter(|&cover| cover != plane.material || !plane.swaps.is_empty());
            let cover = cover.map(|cover| builder.fitted(cover, area)).transpose()?;
            add_hole(area, gate, hole.open, Some(place));
            declared_holes.push(DeclaredHole { area, cover, gate });
        }
        // Doors share one gate, so that one stays open when the plane's material is swapped.
        let (mut door_gate, mut opened) = (0, HashSet::new());
        for &material in [&plane.material].into_iter().chain(&plane.swaps) {
            let variant_gate = if plane.swaps.is_empty() { 0 } else { new_gate(gates)? };
            if variant_gate != 0 {
                records
                    .variants
                    .push(format::Variant { gate: variant_gate.into(), ..Default::default() });
                records.variant_materials.push(material);
            }
            let layout = builder.layout(material, Area::of(plane))?;
            for opening in &layout.openings {
                let is_door = opening.cover.is_some();
                if is_door && door_gate == 0 {
                    door_gate = new_gate(gates)?;
                }
                if opened.insert((opening.area, is_door)) {
                    add_hole(opening.area, if is_door { door_gate } else { 0 }, !is_door, None);
                }
            }
            let mut last_mapping = None;
            for fragment in pieces::cut(&layout, &declared_holes, door_gate, plane.flags) {
                if let Some(mapping) = fragment.mapping
                    && !last_mapping.is_some_and(|last| std::ptr::eq(last, mapping))
                {
                    last_mapping = Some(mapping);
                    state.mappings.push((mapping.clone(), material));
                }
                let bounds = fragment.area.on(plane);
                state.pieces.push(Piece {
                    bounds,
                    view: state.projection.view_box(&bounds),
                    plane: number as u32,
                    // Until `assign_textures`, this is the index of its mapping.
                    texture_origin: [state.mappings.len() as i32 - 1, 0],
                    texture: 0,
                    gates: [variant_gate, fragment.gate],
                    facing: facing_of(plane),
                    flags: fragment.flags,
                });
            }
            check_pieces(state.pieces.len())?;
        }
        records.planes[number].holes = since(first_hole, &records.holes);
        records.planes[number].variants = since(first_variant, &records.variants);
        Ok(())
    }

    /// Gives every drawn piece its texture, cutting it into zones if need be, and lists those textures.
    fn assign_textures<'a>(
        &mut self,
        state: &mut SceneState<'a>,
    ) -> Result<Vec<usize>, (&'a Plane, SurfaceError)> {
        let (mut used, mut placed) = (BTreeSet::new(), HashMap::new());
        let (store, projection) = (&self.cache.store, state.projection);
        for mut piece in std::mem::take(&mut state.pieces) {
            let plane = &state.geometry.planes[piece.plane as usize - state.first_plane];
            let blame = |error| (plane, error);
            let index = std::mem::take(&mut piece.texture_origin)[0] as usize;
            if !piece.flags.contains(PieceFlags::DRAWN) {
                state.pieces.push(piece);
            } else {
                let mapping = &state.mappings[index];
                let zones = self.textures.zones(store, &mapping.0, piece.bounds, plane, projection);
                let zones = zones.map_err(blame)?;
                // Zones matter only to drawing, so one piece goes on casting and stopping bodies for them all.
                let unseen = piece.flags & (PieceFlags::CASTS | PieceFlags::SOLID);
                if zones.len() > 1 && !unseen.is_empty() {
                    state.pieces.push(Piece { flags: unseen, ..piece });
                    piece.flags &= !unseen;
                }
                for (bounds, anchor) in zones {
                    let place = match placed.get(&(index, anchor)) {
                        Some(&place) => place,
                        None => (self.textures.place(store, mapping, anchor, plane, projection))
                            .map_err(blame)?,
                    };
                    placed.insert((index, anchor), place);
                    used.insert(usize::from(place.texture));
                    let (view, texture) = (projection.view_box(&bounds), place.texture);
                    state.pieces.push(Piece {
                        bounds,
                        view,
                        texture,
                        texture_origin: place.origin,
                        ..piece
                    });
                }
            }
            check_pieces(state.pieces.len()).map_err(blame)?;
        }
        Ok(used.into_iter().collect())
    }
}

fn facing_of(plane: &Plane) -> u8 {
    match plane.facing {
        Facing::Floor => facing::FLOOR,
        Facing::WallX => facing::WALL_X,
        Facing::WallY => facing::WALL_Y,
    }
}

fn new_gate(gates: &mut u16) -> Result<u16, SurfaceError> {
    *gates = gates.checked_add(1).ok_or_else(|| SurfaceError {
        cause: format!("the pack has more than {} holes and materials to swap between", u16::MAX),
        remedy: "use fewer, or put the scenes in separate packs".into(),
    })?;
    Ok(*gates)
}

fn check_pieces(count: usize) -> Result<(), SurfaceError> {
    if count <= MAX_PIECES {
        return Ok(());
    }
    Err(SurfaceError {
        cause: format!("with this plane, the scene is cut into more than {MAX_PIECES} rectangles"),
        remedy: "use fewer planes, holes, windows or fence posts, or split the scene in two".into(),
    })
}
