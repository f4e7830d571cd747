//! One list of a value's fields, which serves both to save and to load it.

use super::wire::{MAX_TAG, Record, Value, Writer};
use crate::pack::format::{Tables, name_hash};
use core::mem::discriminant;

/// Something that can be saved. Numbers, ids, handles, arrays, [`Option`]s and the engine's small
/// values are; so is every [`Game`](crate::Game), through [`Game::fields`](crate::Game::fields).
///
/// ```
/// use isolume_core::{Fields, Saved};
///
/// struct Settings {
///     volume: u8,
///     scores: [u32; 5],
/// }
///
/// impl Saved for Settings {
///     fn fields(&mut self, fields: &mut Fields<'_>) {
///         fields.field("volume", &mut self.volume);
///         fields.field("scores", &mut self.scores);
///     }
/// }
/// ```
pub trait Saved {
    /// Lists its fields by name. This is called both to save and to load.
    fn fields(&mut self, fields: &mut Fields<'_>);

    /// Saves or loads the whole of it as one field.
    #[doc(hidden)]
    fn exchange(&mut self, tag: u32, fields: &mut Fields<'_>) {
        fields.group(tag, &mut |fields| self.fields(fields));
    }
}

/// The fields of a value that is being [saved](Saved) or loaded.
///
/// They are found by name, so an update can add, drop and reorder them. One that the save lacks, or
/// that has become another kind of thing, keeps the value that it has.
pub struct Fields<'f> {
    mode: Mode<'f>,
    /// For turning indices into names and back. A record has none.
    pub(crate) content: Option<&'f Tables<'f>>,
    /// The save is of this very pack and simulation, so its caches still hold.
    pub(crate) keeps_caches: bool,
    /// How many fields of the records read so far went unused.
    pub(crate) skipped: usize,
}

enum Mode<'f> {
    Saving(Writer<'f>),
    Loading(Reader<'f>),
}

struct Reader<'f> {
    record: Record<'f>,
    /// What follows the last field found. Fields mostly come in the order that they are asked for.
    rest: Record<'f>,
    used: usize,
}

impl<'f> Reader<'f> {
    fn new(record: Record<'f>) -> Self {
        Self { record, rest: record, used: 0 }
    }

    fn find(&mut self, tag: u32, like: &Value<'_>) -> Option<Value<'f>> {
        for mut rest in [self.rest, self.record] {
            while let Some((found, value)) = rest.take_field() {
                if found == tag && discriminant(&value) == discriminant(like) {
                    (self.rest, self.used) = (rest, self.used + 1);
                    return Some(value);
                }
            }
        }
        None
    }
}

impl Fields<'_> {
    /// Saves or loads one field.
    pub fn field(&mut self, name: &str, value: &mut (impl Saved + ?Sized)) {
        value.exchange(tag_of(name), self);
    }

    /// Saves or loads a field that is one of a few named values, as a plain `enum` is. A value that
    /// is not listed is not saved.
    pub fn choice<T: Clone + PartialEq>(&mut self, name: &str, value: &mut T, all: &[(&str, T)]) {
        let chosen = all.iter().find(|it| it.1 == *value).map_or(0, |it| name_hash(it.0));
        if let Some(loaded @ 1..) = self.word(tag_of(name), chosen) {
            match all.iter().find(|it| name_hash(it.0) == loaded) {
                Some((_, found)) => *value = found.clone(),
                None => self.skipped += 1,
            }
        }
    }

    /// Whether the fields are being loaded, rather than saved.
    pub fn is_loading(&self) -> bool {
        self.record().is_some()
    }
}

fn tag_of(name: &str) -> u32 {
    (name_hash(name) & MAX_TAG).max(1)
}

/// The engine's own fields have small numbers for tags.
impl<'f> Fields<'f> {
    pub(crate) fn saving(buffer: &'f mut [u8], content: Option<&'f Tables<'f>>) -> Self {
        Self { mode: Mode::Saving(Writer::new(buffer)), content, keeps_caches: true, skipped: 0 }
    }

    pub(crate) fn loading(record: Record<'f>, content: Option<&'f Tables<'f>>) -> Self {
        Self { mode: Mode::Loading(Reader::new(record)), content, keeps_caches: false, skipped: 0 }
    }

    /// How many bytes have been saved, if they all fitted.
    pub(crate) fn written(&self) -> Option<usize> {
        match &self.mode {
            Mode::Saving(writer) => writer.written(),
            Mode::Loading(_) => None,
        }
    }

    /// The record being loaded.
    pub(crate) fn record(&self) -> Option<Record<'f>> {
        match &self.mode {
            Mode::Saving(_) => None,
            Mode::Loading(reader) => Some(reader.record),
        }
    }

    /// Saves `value`, or gives the loaded one if there is one of its kind.
    #[inline(never)]
    pub(super) fn value(&mut self, tag: u32, value: Value<'_>) -> Option<Value<'f>> {
        match &mut self.mode {
            Mode::Saving(writer) => {
                writer.field(tag, value);
                None
            }
            Mode::Loading(reader) => reader.find(tag, &value),
        }
    }

    /// As [`Self::value`], for a name's hash.
    pub(crate) fn word(&mut self, tag: u32, word: u32) -> Option<u32> {
        match self.value(tag, Value::Word(word))? {
            Value::Word(word) => Some(word),
            _ => None,
        }
    }

    /// As [`Self::value`], for bytes.
    pub(crate) fn bytes(&mut self, tag: u32, bytes: &[u8]) -> Option<Record<'f>> {
        match self.value(tag, Value::Bytes(bytes))? {
            Value::Bytes(bytes) => Some(Record(bytes)),
            _ => None,
        }
    }

    /// As [`Self::bytes`], less their trailing zeros, for [`Record::to_pod`].
    pub(crate) fn trimmed(&mut self, tag: u32, bytes: &[u8]) -> Option<Record<'f>> {
        self.bytes(tag, &bytes[..bytes.iter().rposition(|&it| it != 0).map_or(0, |it| it + 1)])
    }

    /// As [`Self::value`], for a list of integers.
    pub(crate) fn integers(
        &mut self,
        tag: u32,
        integers: &mut dyn Iterator<Item = i64>,
    ) -> Option<Record<'f>> {
        let Mode::Saving(writer) = &mut self.mode else { return self.bytes(tag, &[]) };
        let start = writer.open(tag);
        integers.for_each(|it| writer.integer(it));
        writer.close(start);
        None
    }

    /// Saves or loads a record within this one. When loading, `fields` runs only if there is one.
    #[inline(never)]
    pub(crate) fn group(&mut self, tag: u32, fields: &mut dyn FnMut(&mut Self)) {
        if let Mode::Saving(writer) = &mut self.mode {
            let start = writer.open(tag);
            fields(self);
            if let Mode::Saving(writer) = &mut self.mode {
                writer.close(start);
            }
        } else if let Some(record) = self.bytes(tag, &[]) {
            let outer = core::mem::replace(&mut self.mode, Mode::Loading(Reader::new(record)));
            fields(self);
            if let Mode::Loading(inner) = core::mem::replace(&mut self.mode, outer) {
                self.skipped += record.count().saturating_sub(inner.used);
            }
        }
    }

    /// Saves or loads one field.
    pub(crate) fn tagged(&mut self, tag: u32, value: &mut impl Saved) {
        value.exchange(tag, self);
    }

    /// Saves one field.
    pub(crate) fn put(&mut self, tag: u32, mut value: impl Saved) {
        value.exchange(tag, self);
    }

    /// As [`Self::tagged`], but it is left out of the save if it equals `base`.
    pub(crate) fn changed<T: Saved + PartialEq>(&mut self, tag: u32, value: &mut T, base: T) {
        if self.is_loading() || *value != base {
            value.exchange(tag, self);
        }
    }

    /// As [`Self::changed`], for a name's hash.
    pub(crate) fn changed_name(&mut self, tag: u32, hash: &mut u32, base: u32) {
        if self.is_loading() || *hash != base {
            *hash = self.word(tag, *hash).unwrap_or(*hash);
        }
    }

    /// Saves or loads the index of a scene, by its name. It returns false if the scene has gone.
    pub(crate) fn scene(&mut self, tag: u32, index: &mut u8) -> bool {
        let scenes = self.content.map_or(&[][..], |it| it.scenes);
        let name = scenes.get(usize::from(*index)).map_or(0, |it| it.name.hash);
        let Some(name) = self.word(tag, name) else { return true };
        scenes.iter().position(|it| it.name.hash == name).map(|it| *index = it as u8).is_some()
    }

    /// As [`Self::changed`], for the index of a definition, by its name. If that has gone, the index
    /// is left as it is.
    pub(crate) fn definition(&mut self, tag: u32, index: &mut u16, base: u16) {
        let all = self.content.map_or(&[][..], |it| it.definitions);
        if (self.is_loading() || *index != base)
            && let Some(name) =
                self.word(tag, all.get(usize::from(*index)).map_or(0, |it| it.name.hash))
            && let Some(found) = all.iter().position(|it| it.name.hash == name)
        {
            *index = found as u16;
        }
    }
}

impl Record<'_> {
    /// One field, or `default` if it has none with this tag.
    pub(crate) fn get<T: Saved>(self, tag: u32, mut default: T) -> T {
        default.exchange(tag, &mut Fields::loading(self, None));
        default
    }

    /// The hash of a name.
    pub(crate) fn word(self, tag: u32) -> Option<u32> {
        Fields::loading(self, None).word(tag, 0)
    }
}
