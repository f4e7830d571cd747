//! Colour: the art's own colours, and each scene's palette and shade tables.
//!
//! A scene's colours depend on that scene alone. Its [`ArtColours`] are chosen first. Then [`fit`] works
//! out which mixes of light are likely (`light_sampling`) and gives them rows (`rows`), fits a palette
//! to the art as those mixes shade it (`palette`), and finds the entries that best show each art
//! colour in each mix (`matcher`).
//!
//! The rest of the pack decides only what cannot be seen in a scene's own art: the numbers of its
//! texels (`columns`), and the colours of the spare palette entries that it keeps for sprites which
//! visit from other scenes (`spare`).

mod art_colours;
mod cluster;
mod columns;
mod fit;
mod histogram;
mod light_sampling;
mod lighting;
mod matcher;
mod nearest;
mod palette;
mod rows;
mod spare;
#[cfg(test)]
mod tests;

pub(crate) use art_colours::ArtColours;
pub(crate) use columns::{Columns, share};
pub(crate) use fit::{Visitors, fit};
pub(crate) use histogram::Histogram;
pub(crate) use lighting::Lighting;

pub(crate) use crate::model::Rgb;

const BLACK: Rgb = [0; 3];
const WHITE: Rgb = [255; 3];

fn point(colour: Rgb) -> cluster::Point {
    colour.map(f32::from)
}

fn rounded(point: cluster::Point) -> Rgb {
    point.map(|channel| channel.round() as u8)
}

/// A texel in a light, both from 0 to 255.
fn lit(texel: Rgb, light: cluster::Point) -> cluster::Point {
    [0, 1, 2].map(|channel| f32::from(texel[channel]) * light[channel] / 255.0)
}

/// How much a given error shows in this colour: more in the dark, where it changes the hue.
fn sensitivity([red, green, blue]: cluster::Point) -> f32 {
    100.0 / (40.0 + red.max(green).max(blue))
}
