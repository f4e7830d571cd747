//! Stand-ins for missing art. A name picks a fitting look where it can, and always a colour of its own.

mod figure;
mod tile;

use crate::art::Rgba;
pub(crate) use figure::figure;
pub(crate) use tile::tile;

/// FNV-1a, which unlike the standard library's hashes is the same in every release.
pub(crate) fn hash(name: &str) -> u32 {
    let sum = name
        .bytes()
        .fold(0x811c_9dc5, |sum: u32, byte| (sum ^ u32::from(byte)).wrapping_mul(0x0100_0193));
    scatter(sum)
}

/// Spreads every bit of `value` over all the others.
fn scatter(value: u32) -> u32 {
    let value = (value ^ (value >> 16)).wrapping_mul(0x7feb_352d);
    let value = (value ^ (value >> 15)).wrapping_mul(0x846c_a68b);
    value ^ (value >> 16)
}

/// Whether `name` contains any of the space-separated `words`.
fn mentions(name: &str, words: &str) -> bool {
    let name = name.to_lowercase();
    words.split(' ').any(|word| name.contains(word))
}

/// Four tones of one hue (in degrees), darkest first. The dark ones are a little richer.
fn ramp(hue: f64, saturation: f64, value: f64) -> [Rgba; 4] {
    [(0.52, 1.2), (0.8, 1.08), (1.0, 1.0), (1.14, 0.85)].map(|(lighter, richer)| {
        let (saturation, value) = ((saturation * richer).min(1.0), (value * lighter).min(1.0));
        let channel = |offset: f64| {
            let sector = (offset + hue / 60.0).rem_euclid(6.0);
            let fall = sector.min(4.0 - sector).clamp(0.0, 1.0);
            (255.0 * value * (1.0 - saturation * fall)).round() as u8
        };
        [channel(5.0), channel(3.0), channel(1.0), 255]
    })
}
