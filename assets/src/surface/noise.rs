//! Gradient noise that repeats, from arithmetic that every CPU does alike.

use crate::model::Noise;

/// Eight directions, none along an axis, which would show as straight edges.
const GRADIENTS: [[f64; 2]; 8] = {
    let (long, short) = (0.9239, 0.3827);
    [
        [long, short],
        [short, long],
        [-short, long],
        [-long, short],
        [-long, -short],
        [-short, -long],
        [short, -long],
        [long, -short],
    ]
};

/// Decides where a layer of a `perlin` material shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Mask {
    seed: u32,
    /// The size of features, in whole world units.
    pub feature: [u32; 2],
    pub octaves: u32,
    fractal: bool,
}

impl Mask {
    pub fn new(noise: &Noise) -> Self {
        let feature = noise.base.map(|size| size.round() as u32);
        Self { seed: noise.seed, feature, octaves: noise.octaves, fractal: noise.fractal }
    }

    /// Whether the layer shows at pixel `at` of a pattern that has `features` features in `period`
    /// pixels. Blending would invent colours, so the soft edge is a scatter of whole pixels.
    pub fn shows(&self, at: [i64; 2], period: [u32; 2], features: [u32; 2]) -> bool {
        let at = [0, 1].map(|axis| at[axis].rem_euclid(period[axis].into()) as u32);
        let mut sum = 0.0;
        for octave in 0..self.octaves {
            let lattice_size = features.map(|count| count << octave);
            let seed = hash(self.seed, [octave, 0]);
            // Noise is 0 at every lattice point: moving each octave keeps those from lining up.
            let point = [0, 1].map(|axis| {
                let offset = f64::from(seed >> (8 * axis) & 255) / 256.0;
                f64::from(at[axis]) * f64::from(lattice_size[axis]) / f64::from(period[axis])
                    + offset
            });
            let value = gradient_noise(seed, point, lattice_size) / f64::from(1 << octave);
            sum += if self.fractal { value } else { value.abs() };
        }
        let value = if self.fractal { 127.5 + 127.5 * sum } else { 255.0 * sum };
        let opacity = 11.0 * value - 1295.0;
        // Only the middle of the ramp scatters: all of it would read as grain, not as an edge.
        opacity > f64::from(96 + (hash(self.seed, at) & 63))
    }
}

fn gradient_noise(seed: u32, point: [f64; 2], lattice_size: [u32; 2]) -> f64 {
    let lattice_point = point.map(|along| along as u32);
    let inside = [0, 1].map(|axis| point[axis] - f64::from(lattice_point[axis]));
    let corner = |x: u32, y: u32| {
        let at =
            [(lattice_point[0] + x) % lattice_size[0], (lattice_point[1] + y) % lattice_size[1]];
        let gradient = GRADIENTS[hash(seed, at) as usize % GRADIENTS.len()];
        gradient[0] * (inside[0] - f64::from(x)) + gradient[1] * (inside[1] - f64::from(y))
    };
    let [across, down] = inside.map(|t| t * t * (3.0 - 2.0 * t));
    let row = |y| corner(0, y) * (1.0 - across) + corner(1, y) * across;
    row(0) * (1.0 - down) + row(1) * down
}

/// A number that looks unrelated to those for nearby seeds and places.
pub(super) fn hash(seed: u32, at: [u32; 2]) -> u32 {
    at.into_iter().fold(seed.wrapping_mul(0x9e37_79b1), |sum, word| {
        let sum = (sum ^ word).wrapping_add(0x7f4a_7c15).wrapping_mul(0x85eb_ca6b);
        let sum = (sum ^ sum >> 15).wrapping_mul(0xc2b2_ae35);
        sum ^ sum >> 16
    })
}
