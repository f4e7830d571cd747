//! The art and definitions of a whole pack. Scenes that define the same thing share it.

use std::collections::HashMap;
use std::hash::{BuildHasher, Hash, RandomState};

use super::{Definition, DefinitionId, ImageId, Material, MaterialId, Sprite, SpriteId};
use crate::art::{ArtError, Image};
use crate::limits;

#[derive(Default)]
pub(crate) struct Library {
    pub materials: Vec<Material>,
    pub images: Vec<Image>,
    pub sprites: Vec<Sprite>,
    pub definitions: Vec<Definition>,
    pub fonts: Vec<crate::font::Font>,
    pub audio: super::Audio,
    pub story: super::Story,
    /// Materials and definitions hold floats, so they cannot be hashed, but they print exactly.
    by_description: HashMap<String, usize>,
    image_index: Index,
    sprite_index: Index,
    pixels_spent: u64,
    frames_spent: u64,
}

impl Library {
    /// Counts work toward the pack's limits, before it is done where that is possible.
    pub fn spend(&mut self, pixels: usize, frames: usize) -> Result<(), ArtError> {
        self.pixels_spent += pixels as u64;
        self.frames_spent += frames as u64;
        let cause = if self.pixels_spent > limits::ART_PIXELS {
            format!("the pack's art passes {} megapixels here", limits::ART_PIXELS >> 20)
        } else if self.frames_spent > limits::TOTAL_FRAMES {
            format!("the pack's animations pass {} frames here", limits::TOTAL_FRAMES)
        } else {
            return Ok(());
        };
        Err(ArtError::new(cause, "use less or smaller art, or several packs"))
    }

    pub fn add_material(&mut self, material: Material) -> MaterialId {
        let key = format!("material {:?}", (&material.name, &material.kind));
        MaterialId(*self.by_description.entry(key).or_insert_with(|| {
            self.materials.push(material);
            self.materials.len() - 1
        }))
    }

    pub fn add_definition(&mut self, definition: Definition) -> DefinitionId {
        let Definition { name, traits, body, directions, is_stand_in, custom, at: _ } = &definition;
        let key =
            format!("{:?}{}", (name, traits, body, directions, is_stand_in), custom.describe());
        DefinitionId(*self.by_description.entry(key).or_insert_with(|| {
            self.definitions.push(definition);
            self.definitions.len() - 1
        }))
    }

    pub fn add_image(&mut self, image: Image) -> ImageId {
        ImageId(self.image_index.add(&mut self.images, image))
    }

    pub fn add_sprite(&mut self, sprite: Sprite) -> SpriteId {
        SpriteId(self.sprite_index.add(&mut self.sprites, sprite))
    }
}

/// Finds equal items in a list without keeping a second copy of each.
#[derive(Default)]
struct Index {
    by_hash: HashMap<u64, Vec<usize>>,
    hasher: RandomState,
}

impl Index {
    fn add<T: Hash + Eq>(&mut self, list: &mut Vec<T>, item: T) -> usize {
        let alike = self.by_hash.entry(self.hasher.hash_one(&item)).or_default();
        alike.iter().copied().find(|index| list[*index] == item).unwrap_or_else(|| {
            alike.push(list.len());
            list.push(item);
            list.len() - 1
        })
    }
}
