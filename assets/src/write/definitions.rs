//! Definitions, their animations and their sprites.

use std::collections::HashMap;

use isolume_core::format::{self, Span, Step, body_shape};

use super::Builder;
use super::colours::PackColours;
use super::scene::{actor_flags, shadows};
use super::sprite::encode_silhouette;
use crate::art::{ArtError, report_art};
use crate::diagnostic::Report;
use crate::model::{Body, Definition, Frame, Library, Sprite, SpriteId};
use crate::units::{angle, fx, ticks};

/// Stores every definition, at the index that it has in the library, and gives where its
/// sprites are.
pub(super) fn write(
    pack: &mut Builder,
    library: &Library,
    colours: &PackColours<'_>,
    report: &Report,
) -> Option<HashMap<SpriteId, u32>> {
    let (sprites, silhouettes) = Default::default();
    let mut writer = Writer { pack, art: &library.sprites, colours, sprites, silhouettes };
    for definition in &library.definitions {
        writer.definition(definition).map_err(|it| report_art(report, definition.at, &it)).ok()?;
        writer.pack.record_size("definition", &definition.name);
    }
    Some(writer.sprites)
}

struct Writer<'a> {
    pack: &'a mut Builder,
    art: &'a [Sprite],
    colours: &'a PackColours<'a>,
    /// The index in the pack of each sprite stored so far.
    sprites: HashMap<SpriteId, u32>,
    silhouettes: HashMap<SpriteId, u32>,
}

impl Writer<'_> {
    fn definition(&mut self, definition: &Definition) -> Result<(), ArtError> {
        let mut animations = Vec::new();
        for (index, animation) in definition.directions[0].animations.iter().enumerate() {
            let mut directions = Vec::new();
            for direction in &definition.directions {
                let (steps, ticks) = self.steps(&direction.animations[index].frames)?;
                directions.push(format::Direction { steps, angle: angle(direction.angle), ticks });
            }
            animations.push(format::Animation {
                name: self.pack.name(&animation.name),
                directions: self.pack.extend(&directions),
                looping: animation.looping.into(),
            });
        }
        let (shape, [half_width, half_depth, height]) = match definition.body {
            Body::Cylinder { radius, height } => (body_shape::CYLINDER, [radius, radius, height]),
            Body::Box { width, depth, height } => {
                (body_shape::BOX, [width / 2.0, depth / 2.0, height])
            }
        };
        let record = format::Definition {
            name: self.pack.name(&definition.name),
            node: self.pack.node(&definition.custom),
            animations: self.pack.extend(&animations),
            half_width: fx(half_width),
            half_depth: fx(half_depth),
            height: fx(height),
            flags: actor_flags(definition.traits),
            shape,
            shadows: shadows(definition.traits.shadows),
        };
        self.pack.push(record);
        Ok(())
    }

    /// The steps of one animation, and its length in ticks.
    fn steps(&mut self, frames: &[Frame]) -> Result<(Span, u16), ArtError> {
        let (mut steps, mut millis, mut end) = (Vec::new(), 0, 0);
        for frame in frames {
            // Rounding the running total keeps the whole animation to its time.
            millis += frame.millis;
            end = ticks(millis).max(end + 1);
            let silhouette = self.silhouette(frame.shadow.unwrap_or(frame.sprite))?;
            steps.push(Step { sprite: self.sprite(frame.sprite)?, silhouette, end });
        }
        let too_long = |_| ArtError::new("an animation lasts more than 18 minutes", "shorten it");
        Ok((self.pack.extend(&steps), end.try_into().map_err(too_long)?))
    }

    fn sprite(&mut self, id: SpriteId) -> Result<u32, ArtError> {
        if !self.sprites.contains_key(&id) {
            let image = self.colours.sprite_image(id);
            self.sprites.insert(id, self.colours.store_sprite(self.pack, id, image)?);
        }
        Ok(self.sprites[&id])
    }

    fn silhouette(&mut self, id: SpriteId) -> Result<u32, ArtError> {
        if !self.silhouettes.contains_key(&id) {
            let Sprite { image, anchor } = &self.art[id.0];
            self.silhouettes.insert(id, self.pack.push(encode_silhouette(image, *anchor)?));
        }
        Ok(self.silhouettes[&id])
    }
}
