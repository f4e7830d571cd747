//! The pack's art colours, and each scene's shade tables.

use std::collections::BTreeSet;

use isolume_core::format::Shading;

use super::Builder;
use crate::art::report_art;
use crate::colour::{ArtColours, Histogram, Lighting, fit};
use crate::diagnostic::Report;
use crate::model::{DefinitionId, Library, Scene};
use crate::surface::ShearedTexture;

/// Every picture in the pack.
pub(super) struct Art<'a> {
    pub library: &'a Library,
    pub textures: &'a [ShearedTexture],
}

impl Art<'_> {
    /// Counts the colours of some textures and definitions, and of the backgrounds of `scenes`.
    pub fn histogram(
        &self,
        textures: &[usize],
        definitions: impl Iterator<Item = DefinitionId>,
        scenes: &[Scene],
    ) -> Histogram {
        let mut histogram = Histogram::default();
        textures.iter().for_each(|&index| histogram.add_pixels(&self.textures[index].texels));
        scenes
            .iter()
            .flat_map(|it| &it.layout.room)
            .for_each(|room| histogram.add(&room.background));
        let sprites = definitions.flat_map(|id| self.library.definitions[id.0].sprites());
        for sprite in sprites.collect::<BTreeSet<_>>() {
            histogram.add(&self.library.sprites[sprite.0].image);
        }
        histogram
    }

    pub fn choose_colours(&self, scenes: &[Scene], report: &Report) -> Option<ArtColours> {
        let textures: Vec<_> = (0..self.textures.len()).collect();
        let histogram = self.histogram(
            &textures,
            (0..self.library.definitions.len()).map(DefinitionId),
            scenes,
        );
        let unlit = scenes.iter().map(|scene| &scene.colours).flat_map(|colours| {
            colours.cycles.iter().flat_map(|cycle| &cycle.colours).chain(&colours.emissive)
        });
        let apart: Vec<_> = unlit.copied().collect::<BTreeSet<_>>().into_iter().collect();
        let chosen = ArtColours::choose(&histogram, &apart);
        let mut colours = chosen.map_err(|it| report_art(report, scenes[0].at, &it)).ok()?;
        colours.group(self.textures.iter().map(|it| &it.texels[..]));
        Some(colours)
    }
}

/// Fits a scene's palette and tables, and stores them.
pub(super) fn write(
    pack: &mut Builder,
    scene: &Scene,
    art: &ArtColours,
    usage: &Histogram,
    report: &Report,
) -> Option<Shading> {
    let lighting = Lighting::of(scene, art, usage);
    let shades = fit(&lighting).map_err(|error| report_art(report, scene.at, &error)).ok()?;
    let start = pack.bytes(&shades.bytes).start;
    let shading = Shading { cycles: pack.extend(&shades.cycles), ..shades.record_at(start) };
    pack.record_size("shade tables", &scene.name);
    Some(shading)
}
