//! Adds the pieces and textures of a scene's tilemaps, which come ready made.

use std::collections::BTreeSet;

use isolume_core::format::{self, NONE, PATCH_WIDTH, Piece, facing};
use isolume_core::offline::Hex;
use isolume_core::{Bounds, Vec3};

use super::scene::MAX_PIECES;
use super::shear::{self, ShearedTexture};
use super::{SurfaceError, Surfaces};
use crate::diagnostic::Report;
use crate::model::{Geometry, TileTexture, Tilemap};

/// How many bytes a map's textures may grow to by being repeated sideways, which draws faster.
const WIDENED_BYTES: usize = 16 << 10;

/// What a scene's tilemaps add to it.
#[derive(Default)]
pub(super) struct TilemapSurfaces {
    /// These go in the grid.
    pub unseen: Vec<Piece>,
    /// These do not, as only the renderer looks for them, and it has trees of its own.
    pub drawn: Vec<Piece>,
    pub textures: BTreeSet<usize>,
    pub animations: Vec<TextureAnimation>,
}

/// The index of each frame's texture and the tick at which it ends. Pieces name the first.
pub(crate) type TextureAnimation = Vec<(usize, u32)>;

impl TilemapSurfaces {
    /// Adds all but the drawn pieces to those of the scene, if there is room for those too.
    pub fn add_to(
        &mut self,
        pieces: &mut Vec<Piece>,
        textures: &mut Vec<usize>,
        geometry: &Geometry,
        report: &Report,
    ) {
        let count = pieces.len() + self.unseen.len() + self.drawn.len();
        if let Some(map) = geometry.tilemaps.last().filter(|_| count > MAX_PIECES) {
            let cause = format!(
                "with this map, the scene is cut into {count} rectangles, and the limit is {MAX_PIECES}"
            );
            return report.error(
                map.at,
                cause,
                "split the map, or paint larger areas of one height and one tile",
            );
        }
        pieces.append(&mut self.unseen);
        self.textures.extend(textures.drain(..));
        textures.extend(&self.textures);
    }
}

impl Surfaces<'_> {
    /// Adds a plane for the map as a whole, and one for each piece that bodies can meet.
    pub(super) fn add_tilemap(
        &mut self,
        map: &Tilemap,
        added: &mut TilemapSurfaces,
    ) -> Result<(), SurfaceError> {
        let planes = &mut self.records.planes;
        let mut add_plane = |bounds, facing: u8| {
            planes.push(format::Plane {
                node: NONE,
                bounds,
                facing: facing.into(),
                ..Default::default()
            });
            planes.len() as u32 - 1
        };
        let whole = add_plane(map.bounds, facing::FLOOR);
        for piece in &map.unseen {
            // A scene's bounds hold its planes, and should not grow by what leans out of the map.
            let Bounds { min, max } = map.bounds;
            let within = |at: Vec3| {
                Vec3::new(
                    at.x.clamp(min.x, max.x),
                    at.y.clamp(min.y, max.y),
                    at.z.clamp(min.z, max.z),
                )
            };
            let bounds = Bounds { min: within(piece.bounds.min), max: within(piece.bounds.max) };
            let plane =
                if piece.facing >= facing::BLOCK { whole } else { add_plane(bounds, piece.facing) };
            added.unseen.push(Piece { plane, ..*piece });
        }
        // Only a texture that is drawn across several tiles at once gains by being wider.
        let is_repeated = |it: &&Piece| {
            let shape = &map.textures[usize::from(it.texture)].shape;
            Hex::of_box(&it.view).rect().width() as usize
                > 4 * PATCH_WIDTH * usize::from(shape.width)
        };
        let repeated: BTreeSet<_> =
            map.drawn.iter().filter(is_repeated).map(|it| usize::from(it.texture)).collect();
        let share = WIDENED_BYTES
            / repeated.iter().map(|&it| map.textures[it].frames.len()).sum::<usize>().max(1);
        let mut numbers = Vec::new();
        for TileTexture { shape, frames } in &map.textures {
            let most_bytes = if repeated.contains(&numbers.len()) { share } else { 0 };
            let mut animation = TextureAnimation::new();
            for (texels, end) in frames {
                let texture = ShearedTexture {
                    record: *shape,
                    texels: texels.clone(),
                    bump: None,
                    material: map.material,
                };
                // The engine knows an animation by its first texture, so nothing else may use that.
                let is_shared = frames.len() == 1 || !animation.is_empty();
                let index =
                    self.textures.add_sheared(shear::repeated(texture, most_bytes), is_shared)?;
                animation.push((index.into(), *end));
            }
            numbers.push(animation[0].0 as u16);
            added.textures.extend(animation.iter().map(|it| it.0));
            added.animations.extend((frames.len() > 1).then_some(animation));
        }
        let drawn = map.drawn.iter().map(|it| Piece {
            plane: whole,
            texture: numbers[usize::from(it.texture)],
            ..*it
        });
        added.drawn.extend(drawn);
        Ok(())
    }
}
