//! The values that only some entities need, each held in a part.
//!
//! Saves hold their kinds and their bytes, so neither may change, and none may be an index into the pack.

use super::part_pool::{Part, PartValue};
use super::{EntityEditor, EntityView};
use crate::error::Error;
use crate::math::{Angle, Fx, Vec3};
use crate::memory::Handle;
use crate::pack::format::name_hash;
use crate::sim::Route;
use bytemuck::{Pod, Zeroable};

macro_rules! part_values {
    ($($(#[$doc:meta])* $kind:literal => $name:ident($($field:ty),*);)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Pod, Zeroable)]
        #[repr(C)]
        pub(super) struct $name($(pub(super) $field),*);

        impl PartValue for $name {
            const KIND: u8 = $kind;
        }
    )*};
}

part_values! {
    /// The hash of a variable's name, and the value that it has been set to.
    1 => Variable(u32, Fx);
    /// The hash of an aspect's name, and 1 if it has been added or 0 if removed.
    2 => AspectOverride(u32, u32);
    /// The hash of the side that it has been given, or 0 for none.
    3 => Side(u32);
    4 => Force(Vec3);
    /// The entities' tick in which it last fired.
    5 => LastFired(u32);
    6 => Parent(Joint);
    7 => CarriedLight(Joint);
    /// How it is getting on toward its first waypoint.
    8 => Following(Route);
    9 => Waypoint(Vec3);
    /// The next bytes of an id that is not in the pack.
    10 => NameBytes([u8; 12]);
    11 => Pitch(Angle);
    /// The entities' tick in which a touch last hurt it.
    20 => LastTouched(u32);
}

/// A parent or a carried light, and where the child or the light sits.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Joint {
    pub(super) other: Handle,
    /// In sixteenths of a unit, as if the parent's heading were 0.
    pub(super) offset: [i16; 3],
    pub(super) turn: Angle,
}

impl<'w, 'a> EntityView<'w, 'a> {
    /// Its first part of a kind. This is not generic, so that firmware has one copy of it.
    pub(super) fn first_part(self, kind: u8) -> Option<&'w Part> {
        self.entities.parts.chain(self.record().parts).find(|it| it.kind == kind)
    }

    pub(super) fn part<T: PartValue>(self) -> Option<T> {
        self.first_part(T::KIND).map(Part::read)
    }

    pub(super) fn parts<T: PartValue>(self) -> impl Iterator<Item = T> + use<'w, 'a, T> {
        self.entities.parts.values(self.record().parts)
    }

    /// The id that [`EntityEditor::set_name`] gave it, a byte at a time.
    pub(crate) fn given_name(self, mut byte: impl FnMut(u8)) {
        for part in self.entities.parts.chain(self.record().parts) {
            if let Some(NameBytes(bytes)) = part.value() {
                bytes.into_iter().take(part.extra.into()).for_each(&mut byte);
            }
        }
    }
}

impl EntityEditor<'_, '_> {
    pub(super) fn reserve_parts(&mut self, count: usize) -> Result<(), Error> {
        self.entities.reserve_parts(self.solver.world, count)
    }

    pub(super) fn add_part(&mut self, part: Part) -> Result<(), Error> {
        self.reserve_parts(1)?;
        self.entities.parts.push(&mut self.entities.records[self.slot].parts, part)
    }

    /// Gives the data of `part` to the first of its kind, or else adds it. If it `is_keyed`, the
    /// first word of their data must match too.
    pub(super) fn put_part(&mut self, part: Part, is_keyed: bool) -> Result<(), Error> {
        let (head, pool) = (self.view().record().parts, &mut self.entities.parts);
        let is_same = |it: &Part| it.kind == part.kind && (!is_keyed || it.data[0] == part.data[0]);
        match pool.find(head, is_same).and_then(|it| pool.get_mut(it)) {
            Some(old) => old.data = part.data,
            None => self.add_part(part)?,
        }
        Ok(())
    }

    /// Sets a value of which an entity has at most one.
    pub(super) fn set_part<T: PartValue>(&mut self, value: T) -> Result<(), Error> {
        self.put_part(Part::of(value), false)
    }

    /// Sets a value of which an entity has one for each name or handle, which is its first field.
    pub(super) fn set_keyed_part<T: PartValue>(&mut self, value: T) -> Result<(), Error> {
        self.put_part(Part::of(value), true)
    }

    pub(super) fn remove_parts(&mut self, unwanted: impl FnMut(&Part) -> bool) {
        self.entities.parts.remove(&mut self.entities.records[self.slot].parts, unwanted);
    }

    pub(crate) fn set_name(&mut self, id: &str) -> Result<(), Error> {
        self.reserve_parts(id.len().div_ceil(size_of::<NameBytes>()))?;
        self.remove_parts(Part::is::<NameBytes>);
        for chunk in id.as_bytes().chunks(size_of::<NameBytes>()) {
            let mut bytes = NameBytes::zeroed();
            bytes.0[..chunk.len()].copy_from_slice(chunk);
            self.add_part(Part::of(bytes).with_extra(chunk.len() as u8))?;
        }
        self.actor_mut().id = name_hash(id);
        Ok(())
    }
}
