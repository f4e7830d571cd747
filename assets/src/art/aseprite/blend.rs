//! The blend modes of the W3C's compositing specification, rounded as Aseprite rounds them.

use aseprite_loader::binary::blend_mode::BlendMode;

use super::Rgba;

/// Red, green and blue, from 0 to 1.
type Colour = [f64; 3];

/// Lays `source` over `backdrop`.
pub(super) fn composite(backdrop: Rgba, source: Rgba, mode: BlendMode, opacity: u8) -> Rgba {
    let alpha = multiply(source[3].into(), opacity.into());
    if alpha == 0 {
        return backdrop;
    }
    let plain = over(backdrop, source, alpha);
    if backdrop[3] == 0 || matches!(mode, BlendMode::Normal) {
        return plain;
    }
    // The mode counts only so far as there is a backdrop for it to act on.
    let (blended, coverage) =
        (over(backdrop, blend(backdrop, source, mode), alpha), backdrop[3].into());
    mix(mix(plain, blended, coverage), blended, multiply(coverage, alpha))
}

/// The source-over operator, with `alpha` in place of the source's own.
fn over(backdrop: Rgba, source: Rgba, alpha: i32) -> Rgba {
    let (below, above) = (backdrop.map(i32::from), source.map(i32::from));
    let total = alpha + below[3] - multiply(below[3], alpha);
    let channel = |c: usize| below[c] + (above[c] - below[c]) * alpha / total;
    [channel(0), channel(1), channel(2), total].map(|value| value as u8)
}

fn mix(from: Rgba, to: Rgba, share: i32) -> Rgba {
    let (from, to) = (from.map(i32::from), to.map(i32::from));
    std::array::from_fn(|c| (from[c] + multiply(to[c] - from[c], share)) as u8)
}

/// The product of two numbers for which 255 stands for 1.
pub(super) fn multiply(a: i32, b: i32) -> i32 {
    let product = a * b + 128;
    (product + (product >> 8)) >> 8
}

/// The quotient of two numbers for which 255 stands for 1, limited to 1.
fn divide(a: i32, b: i32) -> i32 {
    match a {
        0 => 0,
        _ if a >= b => 255,
        _ => (a * 255 + b / 2) / b,
    }
}

/// The colour that a mode gives where both pixels are opaque.
fn blend(backdrop: Rgba, source: Rgba, mode: BlendMode) -> Rgba {
    let [below, above] = [backdrop, source].map(|it| [0, 1, 2].map(|c| f64::from(it[c]) / 255.0));
    let colour = match mode {
        BlendMode::Hue => with_luminosity(with_saturation(above, below), below),
        BlendMode::Saturation => with_luminosity(with_saturation(below, above), below),
        BlendMode::Color => with_luminosity(above, below),
        BlendMode::Luminosity => with_luminosity(below, above),
        _ => {
            let channel = |c: usize| blend_channel(backdrop[c].into(), source[c].into(), mode);
            return std::array::from_fn(|c| channel(c) as u8);
        }
    };
    let [red, green, blue] = colour.map(|value| (value * 255.0) as u8);
    [red, green, blue, 255]
}

fn blend_channel(below: i32, above: i32, mode: BlendMode) -> i32 {
    let screen = |a, b| a + b - multiply(a, b);
    let hard_light = |a, b| if b < 128 { multiply(a, 2 * b) } else { screen(a, 2 * b - 255) };
    match mode {
        BlendMode::Multiply => multiply(below, above),
        BlendMode::Screen => screen(below, above),
        BlendMode::Overlay => hard_light(above, below),
        BlendMode::Darken => below.min(above),
        BlendMode::Lighten => below.max(above),
        BlendMode::ColorDodge => divide(below, 255 - above),
        BlendMode::ColorBurn => 255 - divide(255 - below, above),
        BlendMode::HardLight => hard_light(below, above),
        BlendMode::SoftLight => {
            (soft_light(f64::from(below) / 255.0, f64::from(above) / 255.0) * 255.0).round() as i32
        }
        BlendMode::Difference => (below - above).abs(),
        BlendMode::Exclusion => below + above - 2 * multiply(below, above),
        BlendMode::Addition => (below + above).min(255),
        BlendMode::Subtract => (below - above).max(0),
        BlendMode::Divide => divide(below, above),
        _ => above,
    }
}

fn soft_light(below: f64, above: f64) -> f64 {
    let reach = match (above <= 0.5, below <= 0.25) {
        (true, _) => below * (1.0 - below),
        (false, true) => ((16.0 * below - 12.0) * below + 4.0) * below - below,
        (false, false) => below.sqrt() - below,
    };
    below + (2.0 * above - 1.0) * reach
}

fn luminosity([red, green, blue]: Colour) -> f64 {
    0.3 * red + 0.59 * green + 0.11 * blue
}

/// The least and the greatest channel.
fn range([red, green, blue]: Colour) -> (f64, f64) {
    (red.min(green).min(blue), red.max(green).max(blue))
}

/// `colour` with the saturation of `model`.
fn with_saturation(colour: Colour, model: Colour) -> Colour {
    let ((least, most), (low, high)) = (range(colour), range(model));
    colour.map(|it| if most > least { (it - least) * (high - low) / (most - least) } else { 0.0 })
}

/// `colour` with the luminosity of `model`, drawn toward grey as far as it takes to stay in range.
fn with_luminosity(colour: Colour, model: Colour) -> Colour {
    let shift = luminosity(model) - luminosity(colour);
    let shifted = colour.map(|it| it + shift);
    let (grey, (least, most)) = (luminosity(shifted), range(shifted));
    shifted.map(|it| match () {
        () if least < 0.0 => grey + (it - grey) * grey / (grey - least),
        () if most > 1.0 => grey + (it - grey) * (1.0 - grey) / (most - grey),
        () => it,
    })
}
