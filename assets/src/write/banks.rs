//! Sorting sprites into banks: sets that the same scenes define, and that number their colours alike.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use crate::art::Image;
use crate::colour::{ArtColours, Columns, Histogram, Rgb, share};
use crate::model::{Library, Scene, SpriteId};

/// Pictures that several scenes may show, with one numbering of their colours.
#[derive(Default)]
pub(super) struct Bank {
    /// The scenes whose own art they are, in rising order.
    pub scenes: Vec<usize>,
    /// How much more a pixel of theirs matters than an object's, in a scene that they visit.
    pub weight: u64,
    /// For each of the bank's colours, the index of its art colour in each of `scenes`.
    pub indices: Vec<Vec<u8>>,
    /// For each, one colour of the pictures that it stands for, and how many pixels it stands for.
    pub counts: Vec<(Rgb, u64)>,
    /// For each, its texel.
    pub texels: Vec<u8>,
    /// Whether every one of `scenes` has those texels as its own, and so needs no remap.
    pub is_direct: bool,
    by_colour: HashMap<Rgb, usize>,
    by_indices: HashMap<Vec<u8>, usize>,
}

impl Bank {
    pub fn new(scenes: Vec<usize>) -> Self {
        Self { scenes, ..Self::default() }
    }

    /// Takes in a picture's colours, unless that would make more than a texel can tell apart.
    /// `art` has the art colours of every scene of the pack.
    pub fn add(&mut self, picture: &Histogram, art: &[ArtColours]) -> bool {
        let colours = picture.sorted();
        let (mut new, mut unseen) = (Vec::new(), BTreeSet::new());
        for &(colour, _) in colours.iter().filter(|it| !self.by_colour.contains_key(&it.0)) {
            let indices: Vec<u8> = self.scenes.iter().map(|&it| art[it].index(colour)).collect();
            if !self.by_indices.contains_key(&indices) {
                unseen.insert(indices.clone());
            }
            if self.indices.len() + unseen.len() > 256 {
                return false;
            }
            new.push((colour, indices));
        }
        for (colour, indices) in new {
            let place = *self.by_indices.entry(indices).or_insert_with_key(|indices| {
                self.indices.push(indices.clone());
                self.counts.push((colour, 0));
                self.indices.len() - 1
            });
            self.by_colour.insert(colour, place);
        }
        for (colour, count) in colours {
            self.counts[self.by_colour[&colour]].1 += count;
        }
        true
    }

    /// Numbers its colours so that all its scenes can use them as they are, if that can be done.
    pub fn share(&mut self, columns: &mut [Columns]) {
        let shared = share(columns, &self.scenes, &self.indices);
        self.is_direct = shared.is_some();
        self.texels = shared.unwrap_or_else(|| (0..=u8::MAX).take(self.indices.len()).collect());
    }

    /// Numbers its colours as its only scene does.
    pub fn adopt(&mut self, columns: &Columns) {
        self.is_direct = true;
        self.texels = self.indices.iter().map(|indices| columns.texel(indices[0])).collect();
    }

    pub fn texel(&self, colour: Rgb) -> u8 {
        self.by_colour.get(&colour).map_or(0, |&place| self.texels[place])
    }
}

/// The banks of every definition's sprites, and the bank that each sprite is in.
pub(super) fn of_sprites<'a>(
    scenes: &[Scene],
    library: &Library,
    image: impl Fn(SpriteId) -> &'a Image,
    art: &[ArtColours],
) -> (Vec<Bank>, HashMap<SpriteId, usize>) {
    let weights = visit_weights(scenes, library);
    let mut uses = BTreeMap::<SpriteId, (BTreeSet<usize>, u64)>::new();
    for (index, scene) in scenes.iter().enumerate() {
        for id in &scene.definitions {
            for sprite in library.definitions[id.0].sprites() {
                let (users, weight) = uses.entry(sprite).or_default();
                users.insert(index);
                *weight = weights[id.0].max(*weight);
            }
        }
    }
    let (mut banks, mut bank_of) = (Vec::<Bank>::new(), HashMap::new());
    let mut latest = HashMap::<_, usize>::new();
    for (sprite, key) in uses {
        let mut histogram = Histogram::default();
        histogram.add(image(sprite));
        if !latest.get(&key).is_some_and(|&bank| banks[bank].add(&histogram, art)) {
            let mut bank = Bank { weight: key.1, ..Bank::new(key.0.iter().copied().collect()) };
            assert!(bank.add(&histogram, art), "a sprite has at most 256 colours");
            latest.insert(key.clone(), banks.len());
            banks.push(bank);
        }
        bank_of.insert(sprite, latest[&key]);
    }
    (banks, bank_of)
}

/// For each definition, how likely the game is to take it into another scene: a hero very, other
/// characters and what is there to be spawned less, and scenery hardly.
fn visit_weights(scenes: &[Scene], library: &Library) -> Vec<u64> {
    let [scenery, character, hero] = [1, 1 << 8, 1 << 16];
    let mut weights = vec![character; library.definitions.len()];
    let actors = || scenes.iter().flat_map(|scene| &scene.actors);
    actors().for_each(|it| weights[it.definition.0] = scenery);
    actors().filter(|it| it.is_character).for_each(|it| weights[it.definition.0] = character);
    let followed = scenes.iter().flat_map(|scene| {
        scene.cameras.iter().filter_map(|camera| Some(&scene.actors[camera.follow?]))
    });
    let first = actors().find(|it| it.is_character);
    followed.chain(first).for_each(|it| weights[it.definition.0] = hero);
    weights
}
