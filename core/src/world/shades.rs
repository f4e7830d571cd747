//! Reading the shown scene's shade tables, from a copy on boards whose pack lies in slow flash.

use super::WorldState;
use crate::pack::format::{Remap, Span, packed_light_map_index};

pub(super) struct ShadeCopy<'a> {
    memory: &'a mut [u8],
    /// The part of the pack's bytes that `memory` starts with.
    held: Span,
}

impl<'a> ShadeCopy<'a> {
    pub(super) fn new(memory: &'a mut [u32]) -> Self {
        Self { memory: bytemuck::cast_slice_mut(memory), held: Span::default() }
    }

    /// Holds this part of `bytes`, or nothing if it does not fit.
    pub(super) fn hold(&mut self, part: Span, bytes: &[u8]) {
        let source = part.of(bytes);
        match self.memory.get_mut(..source.len()) {
            Some(_) if self.held == part => {}
            Some(copy) => {
                copy.copy_from_slice(source);
                self.held = part;
            }
            None => self.held = Span::default(),
        }
    }
}

impl WorldState<'_> {
    /// The bytes from an offset in the shown scene's `Shading`, at least to the end of its tables.
    pub(crate) fn shade_bytes(&self, offset: u32) -> Option<&[u8]> {
        let ShadeCopy { memory, held } = &self.shades;
        match offset.wrapping_sub(held.start) {
            within if within < held.len => memory.get(within as usize..held.len as usize),
            _ => self.pack.tables.bytes.get(offset as usize..),
        }
    }

    /// The remap that one of the pack's sprites needs in the shown scene, if it needs one.
    #[inline(always)]
    pub(crate) fn remap(&self, sprite: u32) -> Option<&Remap> {
        let all = &self.pack.tables;
        let first = all.sprite_banks.get(sprite as usize)?.remaps;
        let remap = all.remaps.get(first as usize..)?.get(self.active.as_ref()?.index as usize)?;
        (remap.columns.len != 0).then_some(remap)
    }

    /// Fills in the shade row of a remapped sprite under a packed light, and gives how much of the
    /// row its texels use.
    #[inline(never)]
    pub(crate) fn fill_row(&self, remap: &Remap, light: u32, row: &mut [u8; 256]) -> Option<usize> {
        let light_map = self.shade_bytes(self.active.as_ref()?.record.shading.light_map)?;
        let number = u32::from(*light_map.get(packed_light_map_index(light))?);
        let shades =
            self.shade_bytes(remap.stride.wrapping_mul(number).wrapping_add(remap.table))?;
        let columns = remap.columns.of(self.pack.tables.bytes).as_chunks().0;
        for &[texel, column] in columns {
            row[usize::from(texel)] = *shades.get(usize::from(column))?;
        }
        Some(usize::from(columns.last()?[0]) + 1)
    }
}

#[cfg(test)]
mod tests {
    extern crate std;

    use super::WorldState;
    use crate::memory::{Arena, Capacities};
    use crate::pack::Pack;
    use std::format;

    #[test]
    fn the_shown_scenes_tables_are_copied_whenever_they_fit() {
        let scene = |colour| {
            let head = format!(r#"<head><light intensity="60" color="{colour}"/></head>"#);
            format!(r#"<scene>{head}<body><floor width="64" height="64"/></body></scene>"#)
        };
        let compiler = isolume_assets::Compiler::new().scene_xml("red.xml", scene("0xff4020"));
        let compiled = compiler.scene_xml("blue.xml", scene("0x2040ff")).compile().unwrap();
        let pack = Pack::open(compiled.bytes()).unwrap();
        let (all, capacities) = (pack.tables, Capacities::SMALL);
        let words = all.scenes[0].shading.extent().len.div_ceil(4) as usize;
        for (spare, is_copied) in [(0, false), (words - 1, false), (words, true)] {
            let mut memory = std::vec![0; WorldState::words(&capacities) + spare];
            let mut world =
                WorldState::new(pack, &capacities, &mut Arena::new(&mut memory)).unwrap();
            for nth in [0, 1, 1, 0] {
                let (scene, _) = pack.scenes().nth(nth).unwrap();
                world.load(scene).and_then(|_| world.show(scene)).unwrap();
                let shading = all.scenes[nth].shading;
                let end = (shading.extent().start + shading.extent().len) as usize;
                for offset in shading.tables.into_iter().chain([shading.light_map]) {
                    let (found, own) =
                        (world.shade_bytes(offset).unwrap(), &all.bytes[offset as usize..end]);
                    assert!(found.starts_with(own));
                    assert_eq!(found.as_ptr() != own.as_ptr(), is_copied);
                }
            }
        }
    }
}
