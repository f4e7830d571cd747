//! From the [`model`](crate::model) to a pack.

mod audio;
mod backdrop;
mod baked;
mod banks;
mod builder;
mod colours;
mod definitions;
mod fonts;
mod framing;
mod geometry;
mod layout;
mod names;
mod prototypes;
mod scene;
mod shading;
pub(crate) mod sprite;
mod story;
mod tiles;
mod tracks;

use std::cmp::Reverse;

use isolume_core::Pack;

use crate::compiled::{AssetSize, ColourReduction, Written};
use crate::diagnostic::Report;
use crate::model::{Entity, Library, Scene};
use crate::options::{Options, Stage};
use crate::surface::Surfaces;
use builder::Builder;
use colours::PackColours;

/// Makes a pack of one or more scenes, or reports why not.
pub(crate) fn pack(
    scenes: &[Scene],
    entities: &[Entity],
    library: &Library,
    options: &Options,
    report: &Report,
) -> Option<Written> {
    names::check(scenes, library, report);
    layout::check_exits(scenes, report);
    let announce = |stage, n: usize| options.announce(stage, &scenes[n].name, n, scenes.len());
    let mut surfaces = Surfaces::new(&library.materials, &library.images, &options.procedurals);
    let built = scenes.iter().enumerate().map(|(index, scene)| {
        announce(Stage::Surfaces, index);
        let mut built = surfaces.add_scene(&scene.geometry, report);
        layout::add_switches(scene, &mut surfaces, &mut built, report);
        built
    });
    let built: Vec<_> = built.collect();
    if report.has_errors() {
        return None;
    }
    let mut records = surfaces.finish();
    let colours = PackColours::new(scenes, &built, library, &records.textures, report)?;

    let mut pack = Builder::default();
    audio::write(&mut pack, &library.audio, report);
    story::write(&mut pack, &library.story, scenes, report);
    let sprites = definitions::write(&mut pack, library, &colours, report)?;
    if scenes.iter().any(|it| !it.layout.areas.is_empty() || !it.layout.scalings.is_empty()) {
        let mut writer = layout::Writer { pack: &mut pack, colours: &colours, report };
        writer.details(scenes, library, &sprites);
        for (index, (scene, surfaces)) in scenes.iter().zip(&built).enumerate() {
            writer.layout(index, scene, surfaces, &mut records.holes);
        }
        writer.backdrops(scenes);
    }
    prototypes::write(&mut pack, entities, library);
    let announce_palette = |index| announce(Stage::Palette, index);
    let shadings = shading::write(&mut pack, scenes, &colours, &sprites, announce_palette, report)?;
    geometry::write_textures(&mut pack, &mut records, scenes, &built, library, &colours, report)?;
    for ((scene, surfaces), shading) in scenes.iter().zip(&built).zip(shadings) {
        geometry::label(&mut pack, &mut records, scene, surfaces);
        pack.record_size("scene", &scene.name);
        let merged = crate::bake::merge(surfaces.pieces.of(&records.pieces), surfaces.grid_pieces);
        let pieces = pack.extend(&merged.pieces);
        pack.record_size("geometry", "planes and grid");
        let record = scene::write(&mut pack, scene, library, (surfaces, pieces), shading);
        framing::write(&mut pack, (scene, &record), &merged.pieces, library);
        pack.record_size("scene", &scene.name);
        baked::write(&mut pack, &record, &merged);
        pack.record_size("visibility and shadows", &scene.name);
    }
    scenes.iter().enumerate().for_each(|(index, it)| tiles::write_layers(&mut pack, index, it));
    geometry::write(&mut pack, records, library);
    pack.record_size("geometry", "planes and grid");
    fonts::write(&mut pack, library, options.scripts.is_empty(), report);
    finish(pack, colours.reductions(scenes), &scenes[0], report).filter(|_| !report.has_errors())
}

fn finish(
    mut pack: Builder,
    reductions: Vec<ColourReduction>,
    first: &Scene,
    report: &Report,
) -> Option<Written> {
    let sizes = std::mem::take(&mut pack.sizes).into_iter();
    let mut sizes: Vec<_> =
        sizes.map(|((kind, name), bytes)| AssetSize { kind, name, bytes }).collect();
    let words = pack.finish();
    let bytes = words.len() * 4 - sizes.iter().map(|size| size.bytes).sum::<usize>();
    sizes.push(AssetSize { kind: "pack", name: "header".into(), bytes });
    sizes.sort_by_key(|size| Reverse(size.bytes));
    if let Err(error) = Pack::open(bytemuck::cast_slice(&words)) {
        let cause = format!("the engine refuses what the compiler made: {error}");
        report.error(first.at, cause, "split a very large pack, or else report this as a bug");
        return None;
    }
    Some(Written { words, sizes, reductions })
}
