//! The geometry of an OBJ file.

use std::collections::HashMap;
use std::path::Path;

use super::mtl::{self, Material};
use super::triangulate::triangulate;
use super::{ArtError, Corner, Model, Statement, Triangle, Vector, without_comment};
use crate::art::file::{self, Inputs};

/// The colour of a face with no material.
const UNPAINTED: Vector = [0.8; 3];
/// The most corners of one face, which bounds the time that it takes to triangulate.
const MAX_CORNERS: usize = 16_384;
const MAX_LIBRARIES: usize = 64;
/// The most pixels in all of a model's textures.
const MAX_TEXTURE_PIXELS: usize = 64 << 20;

/// Reads the model at `path`, with its material libraries and textures.
pub(in crate::art) fn parse(path: &Path, inputs: &mut Inputs) -> Result<Model, ArtError> {
    let text = file::text(&inputs.read(path)?)?;
    let mut reader = Reader::default();
    // A face may come before its vertices or its library, so those are all read first.
    Statement::all(&text).try_for_each(|statement| reader.define(&statement, path, inputs))?;
    let mut colours = reader.colours.iter().flatten().flatten();
    if colours.any(|&channel| channel >= 2.0) {
        // Some scanners and converters write colours from 0 to 255.
        reader.colours.iter_mut().flatten().flatten().for_each(|channel| *channel /= 255.0);
    }
    let (mut paint, mut defined) = (Paint::NONE, [0; 3]);
    for statement in Statement::all(&text) {
        match statement.keyword.as_str() {
            "v" => defined[0] += 1,
            "vt" => defined[1] += 1,
            "vn" => defined[2] += 1,
            "usemtl" => paint = reader.paint(&statement, path, inputs)?,
            "f" => reader.face(&statement, paint, defined)?,
            _ => {}
        }
    }
    match reader.model.triangles.is_empty() {
        true => Err(ArtError::new("the model has no faces", "export it with its faces")),
        false => Ok(reader.model),
    }
}

/// What a material gives the faces that use it.
#[derive(Clone, Copy)]
struct Paint {
    colour: Vector,
    alpha: u8,
    texture: Option<usize>,
}

impl Paint {
    const NONE: Self = Self { colour: UNPAINTED, alpha: u8::MAX, texture: None };
}

#[derive(Default)]
struct Reader {
    positions: Vec<Vector>,
    /// The colour of each position, if it has one. Blender writes them mesh by mesh.
    colours: Vec<Option<Vector>>,
    uvs: Vec<[f32; 2]>,
    normals: Vec<Vector>,
    libraries: Vec<String>,
    materials: HashMap<String, Material>,
    /// The materials that have been used so far, by name.
    paints: HashMap<String, Paint>,
    model: Model,
}

impl Reader {
    fn define(
        &mut self,
        statement: &Statement,
        path: &Path,
        inputs: &mut Inputs,
    ) -> Result<(), ArtError> {
        match statement.keyword.as_str() {
            "v" => {
                let numbers = statement.numbers(3)?;
                let vectors = numbers.as_chunks().0;
                self.positions.push(vectors[0]);
                self.colours.push(vectors.get(1).copied());
            }
            "vt" => {
                let numbers = statement.numbers(1)?;
                self.uvs.push([numbers[0], numbers.get(1).copied().unwrap_or(0.0)]);
            }
            // Exporters write `nan` for the normal of a face with no area, which is never drawn.
            "vn" => {
                self.normals.push(statement.numbers(3).map_or([0.0; 3], |it| [it[0], it[1], it[2]]))
            }
            "mtllib" => {
                for name in library_names(path, &statement.rest) {
                    self.add_library(name, statement, path, inputs)?;
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn add_library(
        &mut self,
        name: &str,
        statement: &Statement,
        path: &Path,
        inputs: &mut Inputs,
    ) -> Result<(), ArtError> {
        if self.libraries.iter().any(|known| known == name) {
            return Ok(());
        } else if self.libraries.len() == MAX_LIBRARIES {
            return Err(
                statement.error(format!("there are more than {MAX_LIBRARIES} material libraries"))
            );
        }
        self.libraries.push(name.to_owned());
        let library = file::find(path, name).ok_or_else(|| {
            inputs.not_found(path, "material library", name).on_line(statement.line)
        })?;
        let materials = mtl::parse(&library, inputs).map_err(|error| error.in_file(&library))?;
        self.materials.extend(materials.into_iter().map(|it| (it.name.clone(), it)));
        Ok(())
    }

    fn paint(
        &mut self,
        statement: &Statement,
        path: &Path,
        inputs: &mut Inputs,
    ) -> Result<Paint, ArtError> {
        let name = statement.rest.as_str();
        if let Some(&paint) = self.paints.get(name) {
            return Ok(paint);
        }
        let mut paint = Paint::NONE;
        if let Some(material) =
            self.materials.get(name).or(self.materials.get(without_comment(name)))
        {
            let textures = &mut self.model.textures;
            paint.colour = material.colour.unwrap_or(UNPAINTED);
            paint.alpha = material.alpha.unwrap_or(u8::MAX);
            if let Some(texture) = material.texture(inputs)? {
                paint.texture = Some(textures.len());
                textures.push(texture);
            }
            if textures.iter().map(|it| it.image.pixels().len()).sum::<usize>() > MAX_TEXTURE_PIXELS
            {
                let cause =
                    format!("the model's textures pass {} megapixels", MAX_TEXTURE_PIXELS >> 20);
                return Err(ArtError::new(cause, "use fewer or smaller textures"));
            }
        } else if !["", "(null)", "none"].contains(&name.to_lowercase().as_str()) {
            // Those three are how exporters write an empty material slot.
            let cause = format!("no material library defines `{name}`, so its faces are grey");
            let known = self.materials.keys().map(String::as_str);
            let remedy =
                crate::suggest::remedy(name, known, "export the model again, with its materials");
            self.model
                .warnings
                .push(ArtError::new(cause, remedy).on_line(statement.line).in_file(path));
        }
        self.paints.insert(name.to_owned(), paint);
        Ok(paint)
    }

    /// `defined` counts the positions, texture coordinates and normals that come before the face,
    /// which is where negative indices count back from.
    fn face(
        &mut self,
        statement: &Statement,
        paint: Paint,
        defined: [usize; 3],
    ) -> Result<(), ArtError> {
        let corner = |word| {
            let cause =
                || format!("the corner `{word}` names a vertex that the file does not have");
            self.corner(word, paint, defined).ok_or_else(|| statement.error(cause()))
        };
        let corners = statement.words().map(corner).collect::<Result<Vec<_>, _>>()?;
        if corners.len() > MAX_CORNERS {
            return Err(statement.error(format!("this face has more than {MAX_CORNERS} corners")));
        }
        let positions: Vec<_> = corners.iter().map(|corner| corner.position).collect();
        let triangle = |indices: [usize; 3]| Triangle {
            corners: indices.map(|n| corners[n]),
            texture: paint.texture,
            alpha: paint.alpha,
        };
        self.model.triangles.extend(triangulate(&positions).into_iter().map(triangle));
        Ok(())
    }

    /// Reads `position`, `position/uv`, `position//normal` or `position/uv/normal`.
    fn corner(&self, word: &str, paint: Paint, defined: [usize; 3]) -> Option<Corner> {
        let mut indices = [None; 3];
        for ((index, part), defined) in indices.iter_mut().zip(word.split('/')).zip(defined) {
            *index = match part {
                "" => None,
                _ => Some(match part.parse::<isize>().ok()? {
                    number @ 1.. => number as usize - 1,
                    0 => return None,
                    back => defined.checked_add_signed(back)?,
                }),
            };
        }
        let [position, uv, normal] = indices;
        let normal = normal.map_or(Some([0.0; 3]), |n| self.normals.get(n).copied())?;
        Some(Corner {
            position: *self.positions.get(position?)?,
            normal: (normal != [0.0; 3]).then_some(normal),
            colour: self.colours[position?].unwrap_or(paint.colour),
            uv: uv.map_or(Some([0.0; 2]), |n| self.uvs.get(n).copied())?,
        })
    }
}

/// `mtllib` takes several names with spaces between them, but exporters also write one name that
/// has spaces in it.
fn library_names<'a>(obj: &Path, text: &'a str) -> Vec<&'a str> {
    if file::find(obj, text).is_some() {
        return vec![text];
    }
    let names = without_comment(text).split_inclusive(".mtl ").map(str::trim);
    names.filter(|name| !name.is_empty()).collect()
}
