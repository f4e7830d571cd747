//! Builds planes straight from the model, and reads the records back the slow and obvious way.

mod cutting;
mod texturing;

use isolume_core::Fx;
use isolume_core::format::{Piece, PieceFlags};
use proptest::test_runner::{Config, RngSeed};

use super::*;
use crate::art::Rgba;
use crate::diagnostic::{Location, Report, Source};
use crate::model::{
    Block, Facing, Flags, Geometry, Hole, ImageId, MaterialKind, Plane, Projection, View,
};

const PIXEL: View = View { projection: Projection::Pixel, zoom: 1.0 };
const FACINGS: [Facing; 3] = [Facing::Floor, Facing::WallX, Facing::WallY];

pub(super) fn seeded() -> Config {
    Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// Each pixel's red and green are its own x and y.
fn numbered([width, height]: [u32; 2]) -> Image {
    Image::from_fn(width, height, |x, y| [x as u8, y as u8, 0, 255])
}

fn plane(facing: Facing, origin: [i32; 3], size: [i32; 2], material: MaterialId) -> Plane {
    let (id, swaps, holes, side, custom, at) = Default::default();
    Plane { id, facing, origin, size, material, swaps, flags: Flags::ALL, holes, side, custom, at }
}

fn hole(origin: [f64; 2], size: [f64; 2], cover: Option<MaterialId>) -> Hole {
    let (id, custom, at) = Default::default();
    Hole { id, origin, size, open: false, cover, custom, at }
}

#[derive(Default)]
struct Fixture {
    materials: Vec<Material>,
    images: Vec<Image>,
    procedurals: Procedurals,
    boxes: Vec<Block>,
}

impl Fixture {
    fn material(&mut self, kind: MaterialKind) -> MaterialId {
        self.materials.push(Material { name: "Stuff".into(), kind, at: Location::default() });
        MaterialId(self.materials.len() - 1)
    }

    fn image(&mut self, image: Image) -> ImageId {
        self.images.push(image);
        ImageId(self.images.len() - 1)
    }

    fn tile(&mut self, image: Image) -> MaterialId {
        let diffuse = self.image(image);
        self.material(MaterialKind::Tile { diffuse, bump: None })
    }

    fn clip(&mut self, image: Image) -> MaterialId {
        let diffuse = self.image(image);
        self.material(MaterialKind::Clip { diffuse, bump: None })
    }

    fn paint(&mut self, blue: u8) -> MaterialId {
        self.tile(Image::filled(4, 4, [0, 0, blue, 255]))
    }

    /// The records, and the messages of any warnings and errors.
    fn attempt(&self, view: View, planes: Vec<Plane>) -> (Records, Vec<String>) {
        let geometry = Geometry {
            view,
            grid_size: 1,
            cell_height: 1,
            planes,
            boxes: self.boxes.clone(),
            flights: vec![],
            tilemaps: Vec::new(),
        };
        let report = Report::default();
        let mut surfaces = Surfaces::new(&self.materials, &self.images, &self.procedurals);
        surfaces.add_scene(&geometry, &report);
        let said = report.finish(&[Source { path: "test.xml".into(), text: String::new() }]);
        (surfaces.finish(), said.iter().map(|it| it.message().to_owned()).collect())
    }

    fn build(&self, view: View, planes: Vec<Plane>) -> Records {
        let (records, said) = self.attempt(view, planes);
        assert_eq!(said, [""; 0]);
        records
    }
}

fn units(corner: isolume_core::Vec3) -> [f64; 3] {
    <[Fx; 3]>::from(corner).map(|at| f64::from(at.to_bits()) / 65_536.0)
}

impl Records {
    fn with(&self, flags: PieceFlags) -> impl Iterator<Item = &Piece> {
        self.pieces.iter().filter(move |piece| piece.flags.contains(flags))
    }

    fn texel(&self, piece: &Piece, [i, j]: [i32; 2]) -> Rgba {
        let texture = &self.textures[usize::from(piece.texture)];
        texture.texels[texture.record.texel_offset(piece.texture_origin, i, j)]
    }

    /// Every map pixel of every drawn piece, the view point (in pixels) at its centre, and its texel.
    fn pixels(&self) -> Vec<([i32; 2], [f64; 3], Rgba)> {
        let mut all = Vec::new();
        for piece in self.with(PieceFlags::DRAWN) {
            let [min, max] =
                [piece.view.min, piece.view.max].map(|it| it.map(|at| f64::from(at) / 256.0));
            let rows = ((min[1] - max[0]) / 2.0 - max[2]) as i32 - 1
                ..=((max[1] - min[0]) / 2.0 - min[2]) as i32;
            let columns = (min[0] + min[1]) as i32..=(max[0] + max[1]) as i32;
            for (i, j) in rows.flat_map(|j| columns.clone().map(move |i| (i, j))) {
                let (x, y, flat) =
                    (f64::from(i) + 0.5, f64::from(j) + 0.5, usize::from(piece.facing));
                let v = [x - min[0], min[1], x / 2.0 + y + min[2]][flat];
                let point = [x - v, v, v - x / 2.0 - y];
                if (0..3).all(|axis| axis == flat || (min[axis]..max[axis]).contains(&point[axis]))
                {
                    all.push(([i, j], point, self.texel(piece, [i, j])));
                }
            }
        }
        all.sort_by_key(|(pixel, ..)| *pixel);
        all
    }

    fn texel_count(&self) -> usize {
        self.textures.iter().map(|texture| texture.texels.len()).sum()
    }
}
