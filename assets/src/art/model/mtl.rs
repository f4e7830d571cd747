//! Material libraries.

use std::path::{Path, PathBuf};

use super::{ArtError, Statement, Texture, UvTransform, Vector, without_comment};
use crate::art::file::{self, Inputs};

#[derive(Default)]
pub(super) struct Material {
    pub name: String,
    /// `Kd`, in sRGB.
    pub colour: Option<Vector>,
    /// `d`, as an alpha.
    pub alpha: Option<u8>,
    /// The `map_Kd` statement, and the library that it is in. It is read only if a face uses it.
    map: Option<(Statement, PathBuf)>,
}

pub(super) fn parse(path: &Path, inputs: &mut Inputs) -> Result<Vec<Material>, ArtError> {
    let text = file::text(&inputs.read(path)?)?;
    // Blender writes its materials' colours in linear light, where other tools write sRGB.
    let is_linear = text.split_whitespace().take(2).eq(["#", "Blender"]);
    let mut materials: Vec<Material> = Vec::new();
    for statement in Statement::all(&text) {
        match (statement.keyword.as_str(), materials.last_mut()) {
            ("newmtl", _) => {
                materials.push(Material { name: statement.rest, ..Material::default() })
            }
            ("kd", Some(material)) => {
                let colour = match statement.numbers(1)?[..] {
                    [grey] => [grey; 3],
                    [red, green, blue, ..] => [red, green, blue],
                    _ => return Err(statement.error("Kd needs three numbers")),
                };
                material.colour = Some(if is_linear { colour.map(to_srgb) } else { colour });
            }
            // Some exporters write 0 for an opaque material, as they would for `Tr`. No one models
            // what cannot be seen, so that is how it is taken.
            ("d", Some(material)) => {
                let opacity = statement.numbers(1).map_or(0.0, |it| it[0]);
                material.alpha =
                    (opacity > 0.0).then_some(((opacity * 255.0).round() as u8).max(16));
            }
            // Blender writes a dot for an image that was never saved.
            ("map_kd", Some(material)) if !matches!(statement.rest.as_str(), "" | ".") => {
                material.map = Some((statement, path.to_owned()));
            }
            _ => {}
        }
    }
    Ok(materials)
}

fn to_srgb(linear: f32) -> f32 {
    if linear <= 0.003_130_8 {
        12.92 * linear
    } else {
        1.055 * libm::powf(linear, 1.0 / 2.4) - 0.055
    }
}

impl Material {
    /// Reads the material's texture, if it has one.
    pub fn texture(&self, inputs: &mut Inputs) -> Result<Option<Texture>, ArtError> {
        let Some((statement, library)) = &self.map else { return Ok(None) };
        let (transform, name) = options(&statement.rest);
        // Some versions of Blockbench leave the extension out.
        let spellings = [name, without_comment(name), &format!("{name}.png")];
        let path = spellings
            .into_iter()
            .find_map(|it| file::find(library, it))
            .ok_or_else(|| inputs.not_found(library, "texture", name).on_line(statement.line))?;
        Ok(Some(Texture { image: inputs.read_png(&path)?, transform }))
    }
}

/// Splits what follows `map_Kd` into its options and the file's name, which may hold spaces.
fn options(mut text: &str) -> (UvTransform, &str) {
    let mut transform = UvTransform { scale: [1.0; 2], offset: [0.0; 2], is_clamped: false };
    while let Some((option, rest)) = first_word(text).filter(|(word, _)| word.starts_with('-')) {
        text = rest;
        let numbers = match option {
            "-s" => &mut transform.scale,
            "-o" => &mut transform.offset,
            "-t" | "-mm" => &mut [0.0; 2],
            _ => {
                // Every other option takes one word.
                let Some((value, rest)) = first_word(text) else { break };
                transform.is_clamped |= option == "-clamp" && value == "on";
                text = rest;
                continue;
            }
        };
        for axis in 0..3 {
            let Some((Ok(number), rest)) =
                first_word(text).map(|(word, rest)| (word.parse(), rest))
            else {
                break;
            };
            numbers.iter_mut().skip(axis).take(1).for_each(|it| *it = number);
            text = rest;
        }
    }
    (transform, text)
}

/// The first word and what follows it, unless it is the only word.
fn first_word(text: &str) -> Option<(&str, &str)> {
    text.split_once(char::is_whitespace).map(|(word, rest)| (word, rest.trim_start()))
}
