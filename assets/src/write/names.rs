//! The engine knows names by their hashes, so those must tell them apart.

use std::collections::HashMap;

use isolume_core::format::name_hash;

use crate::diagnostic::{Location, Report};
use crate::model::{Library, Scene};

pub(super) fn check(scenes: &[Scene], library: &Library, report: &Report) {
    let definitions = || library.definitions.iter();
    let animations = definitions()
        .flat_map(|it| it.directions[0].animations.iter().map(|each| (each.name.as_str(), it.at)));
    let events = scenes.iter().flat_map(|scene| &scene.events).map(|it| (it.name.as_str(), it.at));
    distinct(scenes.iter().flat_map(Scene::ids).chain(events), report);
    distinct(library.materials.iter().map(|it| (it.name.as_str(), it.at)), report);
    distinct(animations, report);
    distinct(library.audio.sounds.iter().map(|it| (it.name.as_str(), it.at)), report);
    distinct(library.audio.tunes.iter().map(|it| (it.name.as_str(), it.at)), report);
    for (name, at) in distinct(scenes.iter().map(|it| (it.name.as_str(), it.at)), report) {
        report.error(at, format!("two scenes are called `{name}`"), "rename one of the files");
    }
    for (name, at) in distinct(definitions().map(|it| (it.name.as_str(), it.at)), report) {
        let cause = format!("`{name}` differs between scenes; spawning it gives the first scene's");
        report.warning("repeat", at, cause, "rename one, or give the scenes the same art and zoom");
    }
}

/// Reports different names that have one hash, and returns the names that are repeated.
fn distinct<'a>(
    names: impl Iterator<Item = (&'a str, Location)>,
    report: &Report,
) -> Vec<(&'a str, Location)> {
    let (mut seen, mut repeats) = (HashMap::new(), Vec::new());
    for (name, at) in names {
        match seen.insert(name_hash(name), name) {
            Some(other) if other != name => {
                let cause = format!("by rare chance `{name}` has the same hash as `{other}`");
                report.error(at, cause, "change a letter of either");
            }
            Some(_) => repeats.push((name, at)),
            None => {}
        }
    }
    repeats
}
