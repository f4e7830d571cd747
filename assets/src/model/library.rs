//! The art and definitions of a whole pack. Scenes that define the same thing share it.

use std::collections::HashMap;
use std::hash::{BuildHasher, Hash, RandomState};

use super::{Definition, DefinitionId, ImageId, Material, MaterialId, Sprite, SpriteId};
use crate::art::Image;

#[derive(Default)]
pub(crate) struct Library {
    pub materials: Vec<Material>,
    pub images: Vec<Image>,
    pub sprites: Vec<Sprite>,
    pub definitions: Vec<Definition>,
    /// Materials and definitions hold floats, so they cannot be hashed, but they print exactly.
    by_description: HashMap<String, usize>,
    image_index: Index,
    sprite_index: Index,
}

impl Library {
    pub fn add_material(&mut self, material: Material) -> MaterialId {
        let key = format!("material {:?}", (&material.name, &material.kind));
        MaterialId(*self.by_description.entry(key).or_insert_with(|| {
            self.materials.push(material);
            self.materials.len() - 1
        }))
    }

    pub fn add_definition(&mut self, definition: Definition) -> DefinitionId {
        DefinitionId(*self.by_description.entry(format!("{definition:?}")).or_insert_with(|| {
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
