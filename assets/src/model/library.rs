//! The materials of a whole pack. Scenes that define the same thing get the same id, and so share art.

use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};

use super::{ImageId, Material, MaterialId};
use crate::art::Image;

#[derive(Default)]
pub(crate) struct Library {
    pub materials: Vec<Material>,
    pub images: Vec<Image>,
    material_ids: HashMap<String, MaterialId>,
    images_by_hash: HashMap<u64, Vec<ImageId>>,
    hasher: RandomState,
}

impl Library {
    pub fn add_material(&mut self, material: Material) -> MaterialId {
        // A kind holds floats, so it cannot be hashed, but it prints exactly.
        let key = format!("{:?}", (&material.name, &material.kind));
        *self.material_ids.entry(key).or_insert_with(|| {
            self.materials.push(material);
            MaterialId(self.materials.len() - 1)
        })
    }

    pub fn add_image(&mut self, image: Image) -> ImageId {
        let alike = self.images_by_hash.entry(self.hasher.hash_one(image.pixels())).or_default();
        alike.iter().copied().find(|id| self.images[id.0] == image).unwrap_or_else(|| {
            alike.push(ImageId(self.images.len()));
            self.images.push(image);
            ImageId(self.images.len() - 1)
        })
    }
}
