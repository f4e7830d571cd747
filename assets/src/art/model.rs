//! Wavefront OBJ models with their MTL colours and textures.

use std::cell::RefCell;
use std::collections::HashMap;
use std::path::Path;

use super::{ArtError, Image, Rgba, file};

/// The colour of a face with no material.
const UNPAINTED: [f32; 3] = [0.8; 3];

/// Reads a file that a model names, such as its material library.
pub(super) type ReadFile<'a> = &'a mut dyn FnMut(&Path) -> Result<Vec<u8>, ArtError>;

/// Triangles in the model's own space: +Y is up, and its front faces +Z.
#[derive(Debug)]
pub(super) struct Model {
    pub triangles: Vec<Triangle>,
    /// For each material, its texture if it has one.
    textures: Vec<Option<Image>>,
}

#[derive(Debug)]
pub(super) struct Triangle {
    pub corners: [Corner; 3],
    material: Option<usize>,
}

#[derive(Debug)]
pub(super) struct Corner {
    pub position: [f32; 3],
    pub normal: Option<[f32; 3]>,
    /// From 0 to 1.
    colour: [f32; 3],
    uv: [f32; 2],
}

impl Model {
    /// Parses an OBJ file that lies in `folder`.
    pub fn parse(bytes: &[u8], folder: &Path, read: ReadFile<'_>) -> Result<Self, ArtError> {
        let options = tobj::LoadOptions { single_index: false, ..tobj::GPU_LOAD_OPTIONS };
        // The parser takes a shared closure, and keeps none of our errors.
        let (read, failure) = (RefCell::new(read), RefCell::new(None));
        let library = |name: &Path| {
            let path = folder.join(name.to_string_lossy().replace('\\', "/"));
            materials(&path, *read.borrow_mut()).map_err(|error| {
                failure.replace(Some(error));
                tobj::LoadError::GenericFailure
            })
        };
        let parsed = tobj::load_obj_buf(&mut file::text(bytes)?.as_bytes(), &options, library);
        if let Some(error) = failure.into_inner() {
            return Err(error);
        }
        let (parts, materials) = parsed.map_err(|cause| invalid("OBJ", cause))?;
        let materials = materials.unwrap_or_default();

        let mut triangles = Vec::new();
        for mesh in parts.iter().map(|part| &part.mesh) {
            let paint = mesh.material_id.and_then(|id| materials.get(id)?.diffuse);
            for first in (0..mesh.indices.len()).step_by(3) {
                let [Some(a), Some(b), Some(c)] = [0, 1, 2].map(|n| corner(mesh, first + n, paint))
                else {
                    return Err(invalid("OBJ", "a corner has no finite position"));
                };
                triangles.push(Triangle { corners: [a, b, c], material: mesh.material_id });
            }
        }
        if triangles.is_empty() {
            return Err(ArtError::new("the model has no faces", "export it with its faces"));
        }
        let textures = materials.iter().map(|material| {
            let Some(name) = &material.diffuse_texture else { return Ok(None) };
            let path = Path::new(name);
            let image = Image::from_png(&read.borrow_mut()(path)?);
            image.map(Some).map_err(|error| error.in_file(path))
        });
        Ok(Self { triangles, textures: textures.collect::<Result<_, _>>()? })
    }

    /// The unlit colour at the point of `triangle` with these weights on its corners.
    pub fn colour_at(&self, triangle: &Triangle, weights: [f32; 3]) -> Rgba {
        let corners = triangle.corners.each_ref();
        let Some(texture) = triangle.material.and_then(|id| self.textures.get(id)?.as_ref()) else {
            let colour = blend(corners.map(|corner| corner.colour), weights);
            let [red, green, blue] = colour.map(|channel| (channel * 255.0).round() as u8);
            return [red, green, blue, 255];
        };
        let [u, v] = blend(corners.map(|corner| corner.uv), weights);
        let texel = |at: f32, side: u32| (at * side as f32).floor() as i64;
        texture.get_tiled(texel(u, texture.width()), texel(1.0 - v, texture.height()))
    }
}

/// Mixes three corners' values. Equal values come back exactly, so flat faces stay one colour.
pub(super) fn blend<const N: usize>([a, b, c]: [[f32; N]; 3], weights: [f32; 3]) -> [f32; N] {
    std::array::from_fn(|n| a[n] + (b[n] - a[n]) * weights[1] + (c[n] - a[n]) * weights[2])
}

fn invalid(kind: &str, cause: impl std::fmt::Display) -> ArtError {
    ArtError::new(format!("not a valid {kind} file: {cause}"), "export the model again")
}

/// Loads a material library, turning its textures' names into paths.
fn materials(
    path: &Path,
    read: ReadFile<'_>,
) -> Result<(Vec<tobj::Material>, HashMap<String, usize>), ArtError> {
    let statements = file::text(&read(path)?)
        .and_then(|it| used_statements(&it))
        .map_err(|e| e.in_file(path))?;
    let parsed = tobj::load_mtl_buf(&mut statements.as_bytes());
    let (mut materials, names) = parsed.map_err(|cause| invalid("MTL", cause).in_file(path))?;
    for name in materials.iter_mut().filter_map(|material| material.diffuse_texture.as_mut()) {
        // Options such as `-s 1 1 1` come before the file's name.
        let last_word = name.split_whitespace().next_back().filter(|_| name.starts_with('-'));
        let relative = last_word.unwrap_or(name).replace('\\', "/");
        *name = path.with_file_name("").join(relative).to_string_lossy().into_owned();
    }
    Ok((materials, names))
}

/// The parser panics on a colour of fewer than three numbers, though one number is a valid grey.
/// So it is given only the statements that we use, with each colour written in full.
fn used_statements(library: &str) -> Result<String, ArtError> {
    let mut used = String::new();
    for (number, line) in (1..).zip(library.lines()) {
        let words: Vec<&str> = line.split_whitespace().take_while(|&word| word != "#").collect();
        let statement = match words[..] {
            ["newmtl" | "map_Kd", ..] | ["Kd", _, _, _, ..] => line.to_owned(),
            ["Kd", grey] => format!("Kd {grey} {grey} {grey}"),
            ["Kd", ..] => return Err(invalid("MTL", "Kd needs three numbers").on_line(number)),
            _ => continue,
        };
        used.extend([&statement, "\n"]);
    }
    Ok(used)
}

fn corner(mesh: &tobj::Mesh, at: usize, paint: Option<[f32; 3]>) -> Option<Corner> {
    fn pick<const N: usize>(values: &[f32], index: Option<&u32>) -> Option<[f32; N]> {
        let value = *values.as_chunks::<N>().0.get(*index? as usize)?;
        value.iter().all(|part| part.is_finite()).then_some(value)
    }
    let vertex = mesh.indices.get(at);
    Some(Corner {
        position: pick(&mesh.positions, vertex)?,
        normal: pick(&mesh.normals, mesh.normal_indices.get(at)),
        colour: pick(&mesh.vertex_color, vertex).or(paint).unwrap_or(UNPAINTED),
        uv: pick(&mesh.texcoords, mesh.texcoord_indices.get(at)).unwrap_or_default(),
    })
}
