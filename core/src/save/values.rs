//! How the plain kinds of value are saved.

use super::wire::{Value, pack_fixed, unpack_fixed};
use super::{Fields, Saved};
use crate::math::{Angle, Fx, Point, Random, Rgb, Vec3};
use crate::pack::format::{ActorFlags, LightFlags, SceneFlags};

/// Implements [`Saved`] for a type that is one field, and not a record of several.
macro_rules! single_field {
    ($type:ty, |$this:ident, $tag:ident, $fields:ident| $exchange:block) => {
        impl Saved for $type {
            fn fields(&mut self, fields: &mut Fields<'_>) {
                self.exchange(1, fields);
            }

            fn exchange(&mut self, $tag: u32, $fields: &mut Fields<'_>) {
                let $this = self;
                $exchange
            }
        }
    };
}

/// Implements [`Saved`] for a type by way of another that is, given the conversions to and from it.
macro_rules! saved_as {
    ($type:ty, $to:expr, $from:expr) => {
        impl $crate::save::Saved for $type {
            fn fields(&mut self, fields: &mut $crate::save::Fields<'_>) {
                self.exchange(1, fields);
            }

            fn exchange(&mut self, tag: u32, fields: &mut $crate::save::Fields<'_>) {
                let mut plain = $to(*self);
                $crate::save::Saved::exchange(&mut plain, tag, fields);
                *self = $from(plain);
            }
        }
    };
}
pub(crate) use saved_as;

/// Integers are all saved alike, so a field can change its width. One that no longer fits is skipped.
macro_rules! integers {
    ($($type:ty),*) => {$(
        single_field!($type, |this, tag, fields| {
            if let Some(Value::Integer(loaded)) = fields.value(tag, Value::Integer(*this as i64)) {
                match loaded as $type {
                    value if value as i64 == loaded => *this = value,
                    _ => fields.skipped += 1,
                }
            }
        });
    )*};
}

integers!(u8, u16, u32, u64, usize, i8, i16, i32, i64);

macro_rules! ids {
    ($($type:ident),*) => {$(
        single_field!(crate::pack::$type, |this, tag, fields| {
            this.0 = fields.word(tag, this.0).unwrap_or(this.0);
        });
    )*};
}

ids!(SceneId, DefinitionId, AnimationId, MaterialId, ElementId);
ids!(NodeId, ItemId, LanguageId);
ids!(FontId);
ids!(VariableId, AspectId, SideId, DamageId, MessageId);
ids!(SoundId, MusicId);

single_field!(Fx, |this, tag, fields| {
    if let Some(Value::Fixed(loaded)) = fields.value(tag, Value::Fixed(*this)) {
        *this = loaded;
    }
});

single_field!(Vec3, |this, tag, fields| {
    let packed = [this.x, this.y, this.z].map(pack_fixed);
    if let Some(loaded) = fields.integers(tag, &mut packed.into_iter()) {
        let parts = [&mut this.x, &mut this.y, &mut this.z];
        parts.into_iter().zip(loaded.integers()).for_each(|(part, it)| *part = unpack_fixed(it));
    }
});

saved_as!(bool, u8::from, |it: u8| it != 0);
saved_as!(Random, bytemuck::cast::<Random, [u32; 2]>, bytemuck::cast::<[u32; 2], Random>);
saved_as!(Angle, Angle::to_bits, Angle::from_bits);
saved_as!(Rgb, Rgb::to_hex, Rgb::hex);
saved_as!(Point, |it: Point| [it.x, it.y], |[x, y]: [i32; 2]| Point::new(x, y));
saved_as!(ActorFlags, |it: ActorFlags| it.bits(), ActorFlags::from_bits_retain);
saved_as!(LightFlags, |it: LightFlags| it.bits(), LightFlags::from_bits_retain);
saved_as!(SceneFlags, |it: SceneFlags| it.bits(), SceneFlags::from_bits_retain);

/// Nothing, for a game that has no fields of its own.
impl Saved for () {
    fn fields(&mut self, _: &mut Fields<'_>) {}
}

/// Items go by their place, so the length may change.
impl<T: Saved> Saved for [T] {
    fn fields(&mut self, fields: &mut Fields<'_>) {
        (1..).zip(self).for_each(|(tag, item)| item.exchange(tag, fields));
    }
}

impl<T: Saved, const N: usize> Saved for [T; N] {
    fn fields(&mut self, fields: &mut Fields<'_>) {
        self.as_mut_slice().fields(fields);
    }
}

impl<A: Saved, B: Saved> Saved for (A, B) {
    fn fields(&mut self, fields: &mut Fields<'_>) {
        fields.tagged(1, &mut self.0);
        fields.tagged(2, &mut self.1);
    }
}

impl<T: Saved + Default> Saved for Option<T> {
    fn fields(&mut self, fields: &mut Fields<'_>) {
        fields.optional(self, T::default);
    }
}

/// Implements [`Saved`] for the [`Option`] of a type that has no default, given any value of it.
macro_rules! saved_option {
    ($($type:ty = $blank:expr),* $(,)?) => {$(
        impl $crate::save::Saved for Option<$type> {
            fn fields(&mut self, fields: &mut $crate::save::Fields<'_>) {
                fields.optional(self, || $blank);
            }
        }
    )*};
}
pub(crate) use saved_option;

macro_rules! optional_ids {
    ($($type:ident),*) => {$(saved_option!(crate::pack::$type = crate::pack::$type(0));)*};
}

optional_ids!(SceneId, DefinitionId, AnimationId, MaterialId, ElementId);
optional_ids!(NodeId, ItemId, LanguageId);
optional_ids!(FontId);
optional_ids!(VariableId, AspectId, SideId, DamageId, MessageId);
optional_ids!(SoundId, MusicId);

impl Fields<'_> {
    /// Saves or loads the fields of an [`Option`]: one, or none.
    pub(crate) fn optional<T: Saved>(&mut self, value: &mut Option<T>, blank: impl FnOnce() -> T) {
        if let Some(record) = self.record() {
            *value = (record.count() > 0).then(|| value.take().unwrap_or_else(blank));
        }
        value.iter_mut().for_each(|it| it.exchange(1, self));
    }
}

impl<T: Saved + Default, const N: usize> Saved for heapless::Vec<T, N> {
    fn fields(&mut self, fields: &mut Fields<'_>) {
        if let Some(record) = fields.record() {
            *self = core::iter::repeat_with(T::default).take(record.count().min(N)).collect();
        }
        self.as_mut_slice().fields(fields);
    }
}

impl<const N: usize> Saved for heapless::String<N> {
    fn fields(&mut self, fields: &mut Fields<'_>) {
        self.exchange(1, fields);
    }

    fn exchange(&mut self, tag: u32, fields: &mut Fields<'_>) {
        if let Some(loaded) = fields.bytes(tag, self.as_bytes()) {
            match str::from_utf8(loaded.0).ok().and_then(|it| it.try_into().ok()) {
                Some(text) => *self = text,
                None => fields.skipped += 1,
            }
        }
    }
}
