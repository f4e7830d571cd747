//! What a material makes of a surface: what each part shows, and where it is open.

use std::collections::HashMap;

use isolume_core::Fx;

use super::area::Area;
use super::artwork::{ArtworkId, ArtworkStore, MAX_CLEAR_PARTS};
use super::noise::Mask;
use super::procedural::{Procedurals, Surface};
use super::{SurfaceError, openings};
use crate::art::Image;
use crate::diagnostic::Report;
use crate::model::{Facing, ImageId, Material, MaterialId, MaterialKind, Plane};

/// The most holes or posts that a material makes in one plane.
pub(super) const MAX_PARTS: usize = 4096;

/// The most materials, holes and posts laid out for one pack, however they nest.
const MAX_WORK: usize = 1 << 21;
/// The most pixels of art that a pack may hold before a procedural material adds to it.
const MAX_PAINTED: usize = 32 << 20;

/// A description of how to paint a surface. Equal appearances share their textures.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Appearance {
    Invisible,
    Checkerboard,
    Tiled(ArtworkId),
    Stretched(ArtworkId),
    NoiseLayers(Box<Appearance>, Vec<(Mask, Appearance)>),
    /// Another appearance with a darker border, which sets a frame off from the wall around it.
    Bordered(Box<Appearance>),
    /// A base with other appearances over it, each on an area measured in 65,536ths of the whole.
    Composite(Box<Appearance>, Vec<(Area, Appearance)>),
}

/// An appearance mapped onto a part of a plane.
#[derive(Clone, Debug)]
pub(super) struct Mapping {
    pub appearance: Appearance,
    /// The rectangle that a stretched image covers.
    pub extent: Area,
    /// Whether tiles line up with the world, and so with other planes, rather than with `extent`.
    pub is_world_aligned: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Opening {
    pub area: Area,
    /// The door that closes the opening. Without one, the opening is always open.
    pub cover: Option<Mapping>,
}

#[derive(Clone, Debug)]
pub(super) struct Layout {
    pub base: Mapping,
    /// Parts that show something other than the base. They do not overlap each other.
    pub trims: Vec<(Area, Mapping)>,
    pub openings: Vec<Opening>,
    /// The posts of a fence. Everything between them is a gap.
    pub posts: Option<Vec<Area>>,
}

impl Layout {
    pub fn whole(appearance: Appearance, extent: Area) -> Self {
        let base = Mapping { appearance, extent, is_world_aligned: true };
        Self { base, trims: Vec::new(), openings: Vec::new(), posts: None }
    }

    /// The layout's pixels without its holes, for use as a part of another material.
    fn flattened(self) -> Appearance {
        let whole = self.base.extent;
        let share = |at: [i32; 2]| {
            [0, 1].map(|axis| {
                let side = i64::from(whole.max[axis] - whole.min[axis]).max(1);
                ((i64::from(at[axis] - whole.min[axis]) << 16) / side) as i32
            })
        };
        let frames =
            self.trims.into_iter().map(|(_, mapping)| (mapping.extent, mapping.appearance));
        let mut overlays: Vec<_> = frames.collect();
        for Opening { area, cover } in self.openings {
            match cover {
                Some(cover) => overlays.push((area, cover.appearance)),
                // An unglazed pane shows the wall again, which `Invisible` stands for here.
                None if !overlays.is_empty() => overlays.push((area, Appearance::Invisible)),
                None => {}
            }
        }
        for (area, _) in &mut overlays {
            *area = Area { min: share(area.min), max: share(area.max) };
        }
        match overlays.is_empty() {
            true => self.base.appearance,
            false => Appearance::Composite(Box::new(self.base.appearance), overlays),
        }
    }
}

/// The pack's materials, and the art that they have used so far.
pub(super) struct MaterialCache<'a> {
    pub materials: &'a [Material],
    pub store: ArtworkStore,
    images: &'a [Image],
    procedurals: &'a Procedurals,
    artworks: HashMap<MaterialId, ArtworkId>,
    work: usize,
}

impl<'a> MaterialCache<'a> {
    pub fn new(
        materials: &'a [Material],
        images: &'a [Image],
        procedurals: &'a Procedurals,
    ) -> Self {
        Self {
            materials,
            images,
            procedurals,
            store: ArtworkStore::default(),
            artworks: HashMap::new(),
            work: 0,
        }
    }
}

/// Lays materials out on one plane.
pub(super) struct LayoutBuilder<'a, 'b> {
    pub cache: &'b mut MaterialCache<'a>,
    pub plane: &'b Plane,
    pub report: &'b Report,
    pub pixels_per_unit: f64,
}

impl LayoutBuilder<'_, '_> {
    pub fn layout(&mut self, id: MaterialId, extent: Area) -> Result<Layout, SurfaceError> {
        if self.cache.work > MAX_WORK {
            return Err(SurfaceError {
                cause: format!("with this plane, materials make more than {MAX_WORK} parts"),
                remedy: "use fewer windows, fence posts and materials within materials".into(),
            });
        }
        let layout = self.by_kind(id, extent)?;
        self.cache.work += 1 + layout.openings.len() + layout.posts.as_ref().map_or(0, Vec::len);
        Ok(layout)
    }

    fn by_kind(&mut self, id: MaterialId, extent: Area) -> Result<Layout, SurfaceError> {
        let material = &self.cache.materials[id.0];
        let appearance = match &material.kind {
            MaterialKind::Default => Appearance::Checkerboard,
            MaterialKind::Invisible => Appearance::Invisible,
            MaterialKind::Tile { diffuse, bump } => {
                let art = self.artwork(id, *diffuse, *bump);
                return Ok(self.tiled(material, art, extent));
            }
            MaterialKind::Clip { diffuse, bump } => {
                let art = self.artwork(id, *diffuse, *bump);
                return Ok(self.stretched(material, art, extent));
            }
            MaterialKind::Cube(faces) => {
                return self.layout(faces[self.plane.facing as usize], extent);
            }
            MaterialKind::Perlin { base, layers } => {
                let mut masked = Vec::new();
                for layer in layers {
                    masked
                        .push((Mask::new(&layer.noise), self.appearance(layer.material, extent)?));
                }
                masked.retain(|(_, appearance)| *appearance != Appearance::Invisible);
                Appearance::NoiseLayers(Box::new(self.appearance(*base, extent)?), masked)
            }
            MaterialKind::Door(door) => return openings::door(self, &material.name, door, extent),
            MaterialKind::Window(it) => return openings::windows(self, &material.name, it, extent),
            MaterialKind::Fence(fence) => {
                return openings::fence(self, &material.name, fence, extent);
            }
            MaterialKind::Procedural { class, parameters } => {
                return self.procedural(material, class, parameters, extent);
            }
        };
        Ok(Layout::whole(appearance, extent))
    }

    /// A material's pixels, without its holes.
    pub fn appearance(&mut self, id: MaterialId, extent: Area) -> Result<Appearance, SurfaceError> {
        Ok(self.layout(id, extent)?.flattened())
    }

    /// A material fitted to a part such as a door, with its art starting at that part's corner.
    pub fn fitted(&mut self, id: MaterialId, extent: Area) -> Result<Mapping, SurfaceError> {
        Ok(Mapping { appearance: self.appearance(id, extent)?, extent, is_world_aligned: false })
    }

    fn artwork(&mut self, id: MaterialId, diffuse: ImageId, bump: Option<ImageId>) -> ArtworkId {
        let MaterialCache { store, images, artworks, .. } = self.cache;
        let image = |id: ImageId| images[id.0].clone();
        *artworks.entry(id).or_insert_with(|| store.add(image(diffuse), bump.map(image)))
    }

    fn tiled(&mut self, material: &Material, art: ArtworkId, extent: Area) -> Layout {
        if !self.cache.store.get(art).clear.is_empty() {
            self.report.warning(
                "clear tile",
                material.at,
                format!(
                    "the tile of `{}` has clear pixels, which take the colour next to them",
                    material.name
                ),
                "make the image opaque, or use a clip, window or fence material for openings",
            );
        }
        Layout::whole(Appearance::Tiled(art), extent)
    }

    fn stretched(&mut self, material: &Material, art: ArtworkId, extent: Area) -> Layout {
        let artwork = self.cache.store.get(art);
        if artwork.has_leftovers {
            self.report.warning(
                "ragged clip",
                material.at,
                format!(
                    "the clear parts of `{}` make more than {MAX_CLEAR_PARTS} rectangles, so only the largest become holes",
                    material.name
                ),
                "give its openings straight, upright edges",
            );
        }
        let pixels = artwork.size().map(i64::from);
        let along = |axis: usize, at: i32| {
            let side = i64::from(extent.max[axis] - extent.min[axis]);
            extent.min[axis] + (i64::from(at) * side / pixels[axis]) as i32
        };
        let mut layout = Layout::whole(Appearance::Stretched(art), extent);
        for part in &artwork.clear {
            let [low, high] = match self.plane.facing {
                Facing::Floor => [part.min[1], part.max[1]],
                _ => [part.max[1], part.min[1]].map(|row| pixels[1] as i32 - row),
            };
            let (min, max) =
                ([along(0, part.min[0]), along(1, low)], [along(0, part.max[0]), along(1, high)]);
            layout
                .openings
                .extend(Area { min, max }.within(extent).map(|area| Opening { area, cover: None }));
        }
        layout
    }

    fn procedural(
        &mut self,
        material: &Material,
        class: &str,
        parameters: &[(String, String)],
        extent: Area,
    ) -> Result<Layout, SurfaceError> {
        let error = |cause: String| SurfaceError {
            cause: format!("`{class}` could not paint `{}`: {cause}", material.name),
            remedy: format!(
                "check the material's parameters, and the code registered as `{class}`"
            ),
        };
        let corner = <[Fx; 3]>::from(extent.on(self.plane).min);
        let surface = Surface {
            origin: corner.map(|at| f64::from(at.to_bits()) / f64::from(Fx::ONE.to_bits())),
            size: extent.size(),
            is_floor: self.plane.facing == Facing::Floor,
            parameters,
        };
        if self.cache.store.pixels > MAX_PAINTED {
            let cause = format!("the pack's art and paintings pass {MAX_PAINTED} pixels");
            return Err(SurfaceError::too_much_texture(cause));
        }
        let painter = self.cache.procedurals.get(class);
        let painter = painter.ok_or_else(|| error("it is not registered".into()))?;
        let painting = painter.paint(&surface).map_err(error)?;
        let covers = painting.holes.iter().filter_map(|hole| hole.cover.as_ref());
        for image in covers.chain(&painting.bump).chain([&painting.diffuse]) {
            Image::check_size(image.width(), image.height())
                .map_err(|it| error(it.message().into()))?;
        }
        if painting.holes.len() > MAX_PARTS {
            return Err(error(format!("it made more than {MAX_PARTS} holes")));
        }
        let art = self.cache.store.add(painting.diffuse, painting.bump);
        let mut layout = match painting.stretched {
            true => self.stretched(material, art, extent),
            false => self.tiled(material, art, extent),
        };
        for hole in painting.holes {
            let origin = [0, 1].map(|axis| extent.origin()[axis] + hole.origin[axis]);
            let area = Area::sized(origin, hole.size).within(extent);
            let area =
                area.ok_or_else(|| error("a hole is empty or outside the surface".into()))?;
            let cover = hole.cover.map(|image| {
                let appearance = Appearance::Stretched(self.cache.store.add(image, None));
                Mapping { appearance, extent: area, is_world_aligned: false }
            });
            layout.openings.push(Opening { area, cover });
        }
        Ok(layout)
    }
}
