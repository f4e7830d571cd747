//! The benchmark room's floor, walls and boxes as triangles, with a box for each character.

use embedded_3dgfx::prelude::Geometry;
use heapless::Vec;
use nalgebra::Vector3;

/// Light is worked out at vertices, so planes are cut into squares of this size: the art's own.
const TILE: f32 = 32.0;
/// The library keeps up to 256 transformed vertices for a mesh, so none has more.
const MOST_VERTICES: usize = 256;
const MOST_FACES: usize = 2 * MOST_VERTICES;

/// `x`, `y`, width, depth and height, as in `hall.xml`.
const BOXES: [[f32; 5]; 7] = [
    [144.0, 144.0, 16.0, 16.0, 48.0],
    [192.0, 144.0, 16.0, 16.0, 48.0],
    [144.0, 208.0, 16.0, 16.0, 48.0],
    [192.0, 208.0, 16.0, 16.0, 48.0],
    [96.0, 128.0, 16.0, 16.0, 16.0],
    [208.0, 176.0, 16.0, 16.0, 16.0],
    [176.0, 48.0, 32.0, 32.0, 24.0],
];

/// A point of the room, in the library's axes, where `y` is up.
pub fn at(x: f32, y: f32, z: f32) -> Vector3<f32> {
    Vector3::new(x, z, y)
}

/// Triangles with their normals worked out ahead, as the library's manual recommends.
pub struct Model {
    vertices: Vec<[f32; 3], MOST_VERTICES>,
    uvs: Vec<[f32; 2], MOST_VERTICES>,
    faces: Vec<[usize; 3], MOST_FACES>,
    normals: Vec<[f32; 3], MOST_FACES>,
}

impl Model {
    pub const EMPTY: Self =
        Self { vertices: Vec::new(), uvs: Vec::new(), faces: Vec::new(), normals: Vec::new() };

    pub fn add_room(&mut self) {
        self.add_plane(at(0.0, 0.0, 0.0), at(0.0, 320.0, 0.0), at(320.0, 0.0, 0.0));
        self.add_plane(at(0.0, 96.0, 0.0), at(240.0, 0.0, 0.0), at(0.0, 0.0, 56.0));
        self.add_plane(at(240.0, 96.0, 0.0), at(0.0, 224.0, 0.0), at(0.0, 0.0, 56.0));
        self.add_plane(at(112.0, 208.0, 0.0), at(0.0, 64.0, 0.0), at(0.0, 0.0, 32.0));
    }

    pub fn add_boxes(&mut self) {
        BOXES.into_iter().for_each(|it| self.add_box(it));
    }

    /// Adds only the three sides that face the camera.
    pub fn add_box(&mut self, [x, y, width, depth, height]: [f32; 5]) {
        let (along_x, along_y) = (at(width, 0.0, 0.0), at(0.0, depth, 0.0));
        self.add_plane(at(x, y, height), along_y, along_x);
        self.add_plane(at(x, y + depth, 0.0), along_x, at(0.0, 0.0, height));
        self.add_plane(at(x, y, 0.0), along_y, at(0.0, 0.0, height));
    }

    pub fn geometry(&self, texture: u32) -> Geometry<'_> {
        let plain = Geometry::new(&self.vertices, &self.faces).with_normals(&self.normals);
        plain.with_uvs(&self.uvs).with_texture(texture)
    }

    /// The plane faces along the cross product of its two sides.
    fn add_plane(&mut self, corner: Vector3<f32>, across: Vector3<f32>, up: Vector3<f32>) {
        let [columns, rows] = [across, up].map(|it| (it.norm() as usize).div_ceil(TILE as usize));
        let (first, normal) = (self.vertices.len(), across.cross(&up).normalize());
        for row in 0..=rows {
            for column in 0..=columns {
                let u = across * (column as f32 / columns as f32);
                let v = up * (row as f32 / rows as f32);
                self.vertices.extend([(corner + u + v).into()]);
                self.uvs.extend([[u.norm() / TILE, v.norm() / TILE]]);
                if row < rows && column < columns {
                    let (near, stride) = (first + row * (columns + 1) + column, columns + 1);
                    let far = near + stride;
                    self.faces.extend([[near, near + 1, far + 1], [near, far + 1, far]]);
                    self.normals.extend([normal.into(); 2]);
                }
            }
        }
    }
}
