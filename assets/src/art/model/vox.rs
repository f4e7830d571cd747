//! MagicaVoxel files, as the faces of their voxels.

use std::collections::BTreeMap;

use dot_vox::{Dict, DotVoxData, SceneNode};

use super::{Corner, Model, Triangle};
use crate::art::ArtError;

/// The most voxels and nodes in a file's scene, counting every use, and the most faces that show.
const MAX_VOXELS: usize = 2 << 20;
const MAX_NODES: usize = 4096;
const MAX_FACES: usize = 250_000;
/// How deep groups may nest, and how far one may be moved.
const MAX_DEPTH: usize = 64;
const MAX_MOVE: i32 = 1 << 16;

/// In the file's own axes: +Z is up, and a model's front faces -Y.
type Cell = [i32; 3];

/// A turn by right angles, perhaps with a mirror, and then a move.
#[derive(Clone, Copy)]
struct Transform {
    /// For each axis, the one that it is taken from, and the sign.
    rows: [(usize, i32); 3],
    translation: Cell,
}

impl Transform {
    const NONE: Self = Self { rows: [(0, 1), (1, 1), (2, 1)], translation: [0; 3] };

    fn of(frame: &Dict) -> Option<Self> {
        let bits: usize = frame.get("_r").map_or(Some(4), |it| it.trim().parse().ok())?;
        let (first, second) = (bits & 3, bits >> 2 & 3);
        let third = (0..3)
            .find(|&it| it != first && it != second)
            .filter(|_| first != second && first.max(second) < 3)?;
        let rows = [0, 1, 2]
            .map(|n| ([first, second, third][n], if bits >> (4 + n) & 1 == 0 { 1 } else { -1 }));
        let numbers = frame.get("_t").map_or("0 0 0", |it| it).split_whitespace();
        let numbers =
            numbers.map(|it| it.parse().ok().filter(|it| (-MAX_MOVE..=MAX_MOVE).contains(it)));
        Some(Self { rows, translation: numbers.collect::<Option<Vec<_>>>()?.try_into().ok()? })
    }

    /// `scale` is how many of the point's units make a voxel.
    fn apply(&self, point: Cell, scale: i32) -> Cell {
        [0, 1, 2].map(|n| self.rows[n].1 * point[self.rows[n].0] + scale * self.translation[n])
    }

    fn after(&self, inner: &Self) -> Self {
        let rows = self.rows.map(|(axis, sign)| (inner.rows[axis].0, sign * inner.rows[axis].1));
        Self { rows, translation: self.apply(inner.translation, 1) }
    }
}

pub(crate) fn parse(bytes: &[u8]) -> Result<Model, ArtError> {
    let file = &dot_vox::load_bytes(bytes).map_err(|_| damaged())?;
    let mut scene =
        Scene { file, voxels: BTreeMap::new(), corners: Vec::new(), nodes: 0, count: 0 };
    match file.scenes.is_empty() {
        true => scene.add_model(0, &Transform::NONE)?,
        false => scene.add_node(0, &Transform::NONE, 0)?,
    }
    if scene.voxels.is_empty() {
        return Err(ArtError::new(
            "the file has no voxels that show",
            "add some, or show its layers",
        ));
    }
    scene.model()
}

fn damaged() -> ArtError {
    ArtError::new("not a valid MagicaVoxel file", "save it again as .vox")
}

fn too_large(what: &str, most: usize) -> ArtError {
    ArtError::new(
        format!("the model has more than {most} {what}"),
        "use a smaller or simpler model",
    )
}

struct Scene<'a> {
    file: &'a DotVoxData,
    /// Each voxel's index in the palette.
    voxels: BTreeMap<Cell, u8>,
    /// Two opposite corners of each model's box.
    corners: Vec<Cell>,
    nodes: usize,
    count: usize,
}

impl Scene<'_> {
    /// An animated node is taken at its first frame.
    fn add_node(&mut self, index: u32, outer: &Transform, depth: usize) -> Result<(), ArtError> {
        self.nodes += 1;
        if self.nodes > MAX_NODES {
            return Err(too_large("objects and groups", MAX_NODES));
        }
        let is_hidden = |attributes: &Dict| attributes.get("_hidden").is_some_and(|it| it == "1");
        match self
            .file
            .scenes
            .get(index as usize)
            .filter(|_| depth < MAX_DEPTH)
            .ok_or_else(damaged)?
        {
            SceneNode::Transform { attributes, frames, child, layer_id } => {
                let layer = self.file.layers.get(*layer_id as usize);
                if is_hidden(attributes) || layer.is_some_and(|it| is_hidden(&it.attributes)) {
                    return Ok(());
                }
                let own = frames
                    .first()
                    .map_or(Some(Transform::NONE), |it| Transform::of(&it.attributes));
                self.add_node(*child, &outer.after(&own.ok_or_else(damaged)?), depth + 1)
            }
            SceneNode::Group { children, .. } => {
                children.iter().try_for_each(|&it| self.add_node(it, outer, depth + 1))
            }
            SceneNode::Shape { models, .. } => {
                models.first().map_or(Ok(()), |it| self.add_model(it.model_id, outer))
            }
        }
    }

    fn add_model(&mut self, index: u32, transform: &Transform) -> Result<(), ArtError> {
        let model = self.file.models.get(index as usize).ok_or_else(damaged)?;
        self.count += model.voxels.len();
        if self.count > MAX_VOXELS {
            return Err(too_large("voxels", MAX_VOXELS));
        }
        // A model turns about the corner of a voxel that is at its middle, or just below that.
        let size = [model.size.x, model.size.y, model.size.z].map(|it| it.min(256) as i32);
        let from_pivot = |point: Cell| [0, 1, 2].map(|n| point[n] - size[n] / 2);
        self.corners.extend([[0; 3], size].map(|it| transform.apply(from_pivot(it), 1)));
        for voxel in &model.voxels {
            let middle =
                from_pivot([voxel.x, voxel.y, voxel.z].map(i32::from)).map(|it| 2 * it + 1);
            self.voxels.insert(transform.apply(middle, 2).map(|it| it >> 1), voxel.i);
        }
        Ok(())
    }

    /// It stands on the middle of the bottom of the box round its models, wherever that is.
    fn model(&self) -> Result<Model, ArtError> {
        let [x, y, z] = [0, 1, 2].map(|n| {
            let along = self.corners.iter().map(|it| it[n]);
            [along.clone().min(), along.max()].map(|it| it.unwrap_or(0) as f32)
        });
        let origin = [(x[0] + x[1]) / 2.0, (y[0] + y[1]) / 2.0, z[0]];
        let mut model = Model::default();
        for (&cell, &index) in &self.voxels {
            let dot_vox::Color { r, g, b, .. } =
                *self.file.palette.get(usize::from(index)).ok_or_else(damaged)?;
            for (axis, step) in (0..3).flat_map(|axis| [(axis, -1), (axis, 1)]) {
                let mut neighbour = cell;
                neighbour[axis] += step;
                if self.voxels.contains_key(&neighbour) {
                    continue;
                } else if model.triangles.len() == 2 * MAX_FACES {
                    return Err(too_large("faces", MAX_FACES));
                }
                let corner = |along: [i32; 2]| {
                    let offsets = [(step + 1) / 2, along[0], along[1]];
                    let [x, y, z] = [0, 1, 2]
                        .map(|n| (cell[n] + offsets[(n + 3 - axis) % 3]) as f32 - origin[n]);
                    let colour = [r, g, b].map(|it| f32::from(it) / 255.0);
                    Corner { position: [x, z, -y], normal: None, colour, uv: [0.0; 2] }
                };
                for half in [[[0, 0], [1, 0], [1, 1]], [[0, 0], [1, 1], [0, 1]]] {
                    model.triangles.push(Triangle {
                        corners: half.map(corner),
                        texture: None,
                        alpha: 255,
                    });
                }
            }
        }
        Ok(model)
    }
}
