//! A copy of the shown scene's textures, for boards whose pack lies in slow flash.

use super::WorldState;
use crate::pack::format::{NONE, PieceFlags, Scene, Tables, Texture};

/// Marks a texture that the scene draws, until it is given a place.
const WANTED: u32 = NONE - 1;
/// Textures up to this size are copied first, since they repeat most for the memory that they take.
const SMALL_BYTES: usize = 4096;

#[derive(Default)]
pub(super) struct TextureCopies<'a> {
    /// For each of the pack's textures, where its copy starts in `memory`, or a number beyond that.
    starts: &'a mut [u32],
    memory: &'a mut [u8],
    /// The hash of the name of the scene that the copies are for, or 0.
    scene: u32,
}

impl<'a> TextureCopies<'a> {
    pub(super) fn new(memory: &'a mut [u32], all: &Tables<'_>) -> Self {
        let Some((starts, memory)) = memory.split_at_mut_checked(all.textures.len()) else {
            return Self::default();
        };
        starts.fill(NONE);
        Self { starts, memory: bytemuck::cast_slice_mut(memory), scene: 0 }
    }

    /// Holds as many of a scene's textures as fit.
    pub(super) fn hold(&mut self, scene: &Scene, all: &Tables<'_>) {
        if self.memory.is_empty() || self.scene == scene.name.hash {
            return;
        }
        self.scene = scene.name.hash;
        self.starts.fill(NONE);
        for piece in scene.pieces.of(all.pieces) {
            if piece.flags.contains(PieceFlags::DRAWN)
                && let Some(start) = self.starts.get_mut(usize::from(piece.texture))
            {
                *start = WANTED;
            }
        }
        let mut used = 0;
        for most_bytes in [SMALL_BYTES, usize::MAX] {
            for (start, texture) in self.starts.iter_mut().zip(all.textures) {
                let len = texture.texel_bytes();
                if *start == WANTED
                    && len <= most_bytes
                    && let Some(copy) = self.memory.get_mut(used..).and_then(|it| it.get_mut(..len))
                    && let Some(texels) = texels_onward(texture, all).get(..len)
                {
                    copy.copy_from_slice(texels);
                    (*start, used) = (used as u32, used + len);
                }
            }
        }
    }
}

#[inline(always)]
fn texels_onward<'a>(texture: &Texture, all: &Tables<'a>) -> &'a [u8] {
    all.bytes.get(texture.texels as usize..).unwrap_or_default()
}

impl WorldState<'_> {
    /// Bytes that start with the texels of the pack's `index`th texture, which is `texture`.
    #[inline(always)]
    pub(crate) fn texels(&self, index: u16, texture: &Texture) -> &[u8] {
        let TextureCopies { starts, memory, .. } = &self.textures;
        let copy = starts.get(usize::from(index)).and_then(|&it| memory.get(it as usize..));
        copy.unwrap_or_else(|| texels_onward(texture, &self.pack.tables))
    }
}

#[cfg(test)]
mod tests {
    extern crate std;

    use super::*;
    use crate::memory::{Arena, Capacities};
    use crate::pack::Pack;

    #[test]
    fn as_many_of_the_shown_scenes_textures_are_copied_as_fit() {
        let hall = concat!(env!("CARGO_MANIFEST_DIR"), "/../benches/scenes/hall.xml");
        let bare = r#"<scene><body><floor width="64" height="64"/></body></scene>"#;
        let compiler = isolume_assets::Compiler::new().scene(hall).scene_xml("bare.xml", bare);
        let compiled = compiler.compile().unwrap();
        let (pack, capacities) = (Pack::open(compiled.bytes()).unwrap(), Capacities::SMALL);
        let all = pack.tables;
        let ahead = all.shade_table_bytes() / 4 + all.textures.len();
        let mut counts = std::vec::Vec::new();
        for spare in [0, ahead, ahead + 1024, ahead + (1 << 16)] {
            let mut memory = std::vec![0; WorldState::words(&capacities) + spare];
            let mut world =
                WorldState::new(pack, &capacities, &mut Arena::new(&mut memory)).unwrap();
            for nth in [0, 1, 1, 0] {
                let (scene, _) = pack.scenes().nth(nth).unwrap();
                world.load(scene).and_then(|_| world.show(scene)).unwrap();
                let (mut copied, mut drawn) = (0, 0);
                for (index, texture) in (0..).zip(all.textures) {
                    let (found, own) = (world.texels(index, texture), texels_onward(texture, &all));
                    assert!(found.starts_with(&own[..texture.texel_bytes()]));
                    copied += usize::from(found.as_ptr() != own.as_ptr());
                    let mut pieces = all.scenes[nth].pieces.of(all.pieces).iter();
                    drawn += usize::from(
                        pieces
                            .any(|it| it.texture == index && it.flags.contains(PieceFlags::DRAWN)),
                    );
                }
                counts.extend((nth == 0).then_some((copied, drawn)));
            }
        }
        let [none, _, no_space, _, some, _, every, again] = counts[..] else { panic!() };
        assert!(none.0 == 0 && no_space.0 == 0 && (1..some.1).contains(&some.0), "{counts:?}");
        assert!(every.0 == every.1 && again == every, "{counts:?}");
    }
}
