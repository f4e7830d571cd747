//! What entities start as.

use isolume_core::format::{Feature, Prototype, name_hash};

use super::Builder;
use crate::model::{Entity, Library};
use crate::units::{fx, vec3};

pub(super) fn write(pack: &mut Builder, entities: &[Entity], library: &Library) {
    let hash = |name: &Option<String>| name.as_deref().map_or(0, name_hash);
    for entity in entities {
        let mut settings = Prototype::PLAIN.settings;
        for (setting, given) in settings.iter_mut().zip(&entity.settings) {
            *setting = given.map_or(*setting, fx);
        }
        let side = pack.id(&entity.side);
        let features = entity.features.iter().map(|it| Feature {
            kind: it.kind,
            name: pack.id(&it.name),
            number: fx(it.number),
            point: vec3(it.point),
        });
        let features: Vec<_> = features.collect();
        let features = pack.extend(&features);
        pack.push(Prototype {
            owner: entity.owner,
            side,
            settings,
            death: hash(&entity.death),
            projectile: hash(&entity.projectile),
            damage_type: hash(&entity.damage_type),
            features,
        });
        pack.record_size("definition", &library.definitions[entity.definition.0].name);
    }
}
