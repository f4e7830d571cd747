//! Each scene's art colours, and the texels that stand for them in the pack.
//!
//! Art that several scenes show is stored once, with texels that they agree on. Where they cannot
//! agree, a sprite gets a remap, and a texture or background is stored for each scene.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::Builder;
use super::banks::{self, Bank};
use super::sprite::store;
use crate::art::{ArtError, Image, Rgba, report_art};
use crate::colour::{ArtColours, Columns, Histogram, Rgb};
use crate::compiled::ColourReduction;
use crate::diagnostic::Report;
use crate::model::{Library, Scene, SpriteId};
use crate::surface::{SceneSurfaces, ShearedTexture};

/// Gives the texel for a colour.
pub(crate) type Texels<'a> = &'a dyn Fn(Rgb) -> u8;

/// The texel for each pixel, whatever its alpha.
pub(super) fn texels_of(pixels: &[Rgba], texel: Texels<'_>) -> Vec<u8> {
    let runs = pixels.chunk_by(|a, b| a == b).map(|run| (run[0], run.len()));
    runs.flat_map(|([r, g, b, _], len)| std::iter::repeat_n(texel([r, g, b]), len)).collect()
}

/// Art that is drawn without a remap.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Picture {
    Texture(usize),
    /// That of the scene with this index, and of later scenes that have the same.
    Background(usize),
}

/// The colours of every picture in a pack.
pub(super) struct PackColours<'a> {
    library: &'a Library,
    /// For each scene: the colours of its own art, what they are reduced to, and how those are numbered.
    pub histograms: Vec<Histogram>,
    pub art: Vec<ArtColours>,
    pub columns: Vec<Columns>,
    pub banks: Vec<Bank>,
    pub bank_of: HashMap<SpriteId, usize>,
    /// Sprites of too many colours for one bank, in fewer.
    limited: HashMap<SpriteId, Image>,
    backgrounds: Vec<Picture>,
    /// The numbering of each picture that several scenes agree on.
    shared: BTreeMap<Picture, Bank>,
}

impl<'a> PackColours<'a> {
    pub fn new(
        scenes: &[Scene],
        built: &[SceneSurfaces],
        library: &'a Library,
        textures: &[ShearedTexture],
        report: &Report,
    ) -> Option<Self> {
        let own =
            scenes.iter().zip(built).map(|(it, built)| histogram(it, built, library, textures));
        let histograms: Vec<Histogram> = own.collect();
        let art = scenes.iter().zip(&histograms).map(|(scene, histogram)| {
            let art = ArtColours::of_scene(histogram, &scene.colours);
            art.map_err(|error| report_art(report, scene.at, &error)).ok()
        });
        let art: Vec<ArtColours> = art.collect::<Option<_>>()?;
        let mut columns: Vec<Columns> = art.iter().map(Columns::new).collect();

        let same =
            |index| (0..index).find(|&it| background(&scenes[it]) == background(&scenes[index]));
        let backgrounds: Vec<Picture> =
            (0..scenes.len()).map(|it| Picture::Background(same(it).unwrap_or(it))).collect();
        let mut shared = BTreeMap::new();
        for (picture, users) in shared_pictures(built, &backgrounds) {
            let mut histogram = Histogram::default();
            histogram.add_pixels(match picture {
                Picture::Texture(index) => &textures[index].texels,
                Picture::Background(scene) => background(&scenes[scene]).map_or(&[], Image::pixels),
            });
            let mut bank = Bank::new(users);
            if bank.add(&histogram, &art) {
                bank.share(&mut columns);
                shared.extend(bank.is_direct.then_some((picture, bank)));
            }
        }

        let sprites = library.sprites.iter().enumerate();
        let limited: HashMap<_, _> = sprites
            .filter_map(|(index, it)| Some((SpriteId(index), ArtColours::limit(&it.image)?)))
            .collect();
        let image = |id: SpriteId| limited.get(&id).unwrap_or(&library.sprites[id.0].image);
        let (mut banks, bank_of) = banks::of_sprites(scenes, library, image, &art);
        let (mut common, private): (Vec<_>, Vec<_>) =
            banks.iter_mut().partition(|it| it.scenes.len() > 1);
        common.sort_by_key(|it| Reverse(it.scenes.len()));
        common.into_iter().for_each(|bank| bank.share(&mut columns));
        for ((columns, art), built) in columns.iter_mut().zip(&art).zip(built) {
            columns
                .complete(&art.grouped(built.textures.iter().map(|&it| &textures[it].texels[..])));
        }
        private.into_iter().for_each(|bank| bank.adopt(&columns[bank.scenes[0]]));
        Some(Self {
            library,
            histograms,
            art,
            columns,
            banks,
            bank_of,
            limited,
            backgrounds,
            shared,
        })
    }

    /// The texel for a colour of art that only this scene shows.
    pub fn texel(&self, scene: usize, colour: Rgb) -> u8 {
        self.columns[scene].texel(self.art[scene].index(colour))
    }

    /// The texels of the texture with this index, for one scene.
    pub fn texture(&self, scene: usize, index: usize, pixels: &[Rgba]) -> Vec<u8> {
        self.picture(scene, Picture::Texture(index), pixels)
    }

    /// The texels of a room's background.
    pub fn background(&self, scene: usize, image: &Image) -> Vec<u8> {
        self.picture(scene, self.backgrounds[scene], image.pixels())
    }

    fn picture(&self, scene: usize, picture: Picture, pixels: &[Rgba]) -> Vec<u8> {
        match self.shared.get(&picture) {
            Some(bank) => texels_of(pixels, &|colour| bank.texel(colour)),
            None => texels_of(pixels, &|colour| self.texel(scene, colour)),
        }
    }

    /// A sprite's picture, in colours that its bank has.
    pub fn sprite_image(&self, id: SpriteId) -> &Image {
        self.limited.get(&id).unwrap_or(&self.library.sprites[id.0].image)
    }

    /// Stores a sprite's picture, or some of its pixels, and gives its index in the pack.
    pub fn store_sprite(
        &self,
        pack: &mut Builder,
        id: SpriteId,
        image: &Image,
    ) -> Result<u32, ArtError> {
        let bank = &self.banks[self.bank_of[&id]];
        store(pack, image, self.library.sprites[id.0].anchor, &|colour| bank.texel(colour))
    }

    /// What each scene lost, if its art has more colours than it can show.
    pub fn reductions(&self, scenes: &[Scene]) -> Vec<ColourReduction> {
        let each = scenes.iter().zip(&self.histograms).zip(&self.art);
        let reductions = each.map(|((scene, histogram), art)| {
            let (mut sum, mut channels, mut worst_error) = (0, 0, 0);
            for (colour, count) in histogram.sorted() {
                for error in colour.into_iter().zip(art.nearest(colour)).map(|(a, b)| a.abs_diff(b))
                {
                    (sum, channels) = (sum + u64::from(error) * count, channels + count);
                    worst_error = worst_error.max(error);
                }
            }
            ColourReduction {
                scene: scene.name.clone(),
                colours: histogram.len(),
                kept: art.counts(histogram).iter().filter(|it| it.1 > 0).count(),
                mean_error: sum as f64 / channels as f64,
                worst_error,
            }
        });
        reductions.filter(|it| it.worst_error > 0).collect()
    }
}

fn background(scene: &Scene) -> Option<&Image> {
    scene.layout.room.as_ref().map(|room| &room.background)
}

/// Counts the colours of a scene's textures and background, and of all that it defines.
fn histogram(
    scene: &Scene,
    built: &SceneSurfaces,
    library: &Library,
    textures: &[ShearedTexture],
) -> Histogram {
    let mut histogram = Histogram::default();
    built.textures.iter().for_each(|&index| histogram.add_pixels(&textures[index].texels));
    background(scene).into_iter().for_each(|image| histogram.add(image));
    let layers = scene.layout.room.iter().flat_map(|room| &room.layers);
    layers.flat_map(|it| &it.frames).for_each(|(sprite, _)| histogram.add(&sprite.image));
    let sprites = scene.definitions.iter().flat_map(|id| library.definitions[id.0].sprites());
    for sprite in sprites.collect::<BTreeSet<_>>() {
        histogram.add(&library.sprites[sprite.0].image);
    }
    let lit = scene.emitters.iter().filter(|it| !it.kind.is_emissive());
    // Each counts for as much as one colour of a small sprite.
    lit.flat_map(|it| it.kind.colours()).for_each(|colour| histogram.add_count(colour.into(), 256));
    histogram
}

/// Each picture that several scenes show, with those scenes. The most widely shown come first, so
/// that they get the lowest texels and every scene's tables stay narrow.
fn shared_pictures(built: &[SceneSurfaces], backgrounds: &[Picture]) -> Vec<(Picture, Vec<usize>)> {
    let mut users = BTreeMap::<Picture, Vec<usize>>::new();
    for (scene, (built, &background)) in built.iter().zip(backgrounds).enumerate() {
        let pictures = built.textures.iter().map(|&it| Picture::Texture(it)).chain([background]);
        pictures.for_each(|picture| users.entry(picture).or_default().push(scene));
    }
    let mut shared: Vec<_> = users.into_iter().filter(|(_, scenes)| scenes.len() > 1).collect();
    shared.sort_by_key(|(_, scenes)| Reverse(scenes.len()));
    shared
}
