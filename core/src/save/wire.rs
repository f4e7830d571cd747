//! Fields as bytes.
//!
//! A field starts with a varint (LEB128) of its tag times 4 plus its kind of [`Value`]. Tag 0 ends a
//! record. Signed numbers are zigzag encoded, so that small ones are short.

use crate::math::Fx;

/// The greatest tag.
pub(super) const MAX_TAG: u32 = u32::MAX >> 2;

#[derive(Clone, Copy)]
pub(super) enum Value<'b> {
    /// Kind 0: a varint.
    Integer(i64),
    /// Kind 1: four bytes, for a name's hash.
    Word(u32),
    /// Kind 2: a varint of its length, and then text, a record or a list of varints.
    Bytes(&'b [u8]),
    /// Kind 3: a varint of [`pack_fixed`].
    Fixed(Fx),
}

/// Twice a whole number, or else twice its bits plus 1, as most are whole.
pub(super) fn pack_fixed(value: Fx) -> i64 {
    let bits = i64::from(value.to_bits());
    if bits & 0xffff == 0 { bits >> 15 } else { bits << 1 | 1 }
}

pub(super) fn unpack_fixed(packed: i64) -> Fx {
    Fx::from_bits(if packed & 1 == 0 { (packed as i32) << 15 } else { (packed >> 1) as i32 })
}

/// The bytes of a record or of a list of varints. Reading stops at anything malformed.
#[derive(Clone, Copy, Default)]
pub(crate) struct Record<'b>(pub(crate) &'b [u8]);

impl<'b> Record<'b> {
    fn take_varint(&mut self) -> Option<u64> {
        let length = self.0.iter().take(10).position(|&it| it < 0x80)? + 1;
        let bytes = self.0.split_off(..length)?;
        Some(bytes.iter().rev().fold(0, |value, byte| value << 7 | u64::from(byte & 0x7f)))
    }

    fn take_integer(&mut self) -> Option<i64> {
        self.take_varint().map(|it| (it >> 1) as i64 ^ -((it & 1) as i64))
    }

    #[inline(never)]
    pub(super) fn take_field(&mut self) -> Option<(u32, Value<'b>)> {
        let key = u32::try_from(self.take_varint()?).ok().filter(|it| it >> 2 != 0)?;
        let value = match key & 3 {
            0 => Value::Integer(self.take_integer()?),
            1 => Value::Word(u32::from_le_bytes(self.0.split_off(..4)?.try_into().ok()?)),
            2 => {
                let length = self.take_varint()?.try_into().ok()?;
                Value::Bytes(self.0.split_off(..length)?)
            }
            _ => Value::Fixed(unpack_fixed(self.take_integer()?)),
        };
        Some((key >> 2, value))
    }

    /// Takes fields up to and including the next record with this tag.
    #[inline(never)]
    pub(crate) fn take_record(&mut self, tag: u32) -> Option<Self> {
        loop {
            if let (found, Value::Bytes(bytes)) = self.take_field()?
                && found == tag
            {
                return Some(Self(bytes));
            }
        }
    }

    /// The records that have this tag.
    pub(crate) fn records(mut self, tag: u32) -> impl Iterator<Item = Self> + Clone {
        core::iter::from_fn(move || self.take_record(tag))
    }

    /// The first record that has this tag.
    pub(crate) fn record(mut self, tag: u32) -> Option<Self> {
        self.take_record(tag)
    }

    /// Itself, as a list of varints.
    pub(crate) fn integers(mut self) -> impl Iterator<Item = i64> + use<'b> {
        core::iter::from_fn(move || self.take_integer())
    }

    /// Itself, as the bytes of a `T` that has lost its trailing zeros.
    pub(crate) fn to_pod<T: bytemuck::Pod>(self) -> T {
        let mut value = T::zeroed();
        bytemuck::bytes_of_mut(&mut value)
            .iter_mut()
            .zip(self.0)
            .for_each(|(to, from)| *to = *from);
        value
    }

    /// The bytes that it takes in another record, under a tag below 32.
    pub(crate) fn size_as_field(self) -> usize {
        2 + self.0.len().max(1).ilog2() as usize / 7 + self.0.len()
    }

    pub(super) fn count(mut self) -> usize {
        core::iter::from_fn(|| self.take_field()).count()
    }
}

/// Writes fields into a buffer. Past its end, it only counts.
pub(super) struct Writer<'b> {
    buffer: &'b mut [u8],
    len: usize,
}

impl<'b> Writer<'b> {
    pub(super) fn new(buffer: &'b mut [u8]) -> Self {
        Self { buffer, len: 0 }
    }

    /// How many bytes it has written, if they all fitted.
    pub(super) fn written(&self) -> Option<usize> {
        (self.len <= self.buffer.len()).then_some(self.len)
    }

    fn byte(&mut self, byte: u8) {
        if let Some(place) = self.buffer.get_mut(self.len) {
            *place = byte;
        }
        self.len += 1;
    }

    #[inline(never)]
    fn varint(&mut self, mut value: u64) {
        while value >= 0x80 {
            self.byte(value as u8 | 0x80);
            value >>= 7;
        }
        self.byte(value as u8);
    }

    fn key(&mut self, tag: u32, kind: u32) {
        self.varint((tag << 2 | kind).into());
    }

    pub(super) fn integer(&mut self, value: i64) {
        self.varint((value << 1 ^ value >> 63) as u64);
    }

    pub(super) fn field(&mut self, tag: u32, value: Value<'_>) {
        match value {
            Value::Integer(value) => {
                self.key(tag, 0);
                self.integer(value);
            }
            Value::Word(word) => {
                self.key(tag, 1);
                word.to_le_bytes().into_iter().for_each(|it| self.byte(it));
            }
            Value::Bytes(bytes) => {
                self.key(tag, 2);
                self.varint(bytes.len() as u64);
                bytes.iter().for_each(|&it| self.byte(it));
            }
            Value::Fixed(value) => {
                self.key(tag, 3);
                self.integer(pack_fixed(value));
            }
        }
    }

    /// Begins a field of bytes whose length is not yet known, and gives where they start.
    pub(super) fn open(&mut self, tag: u32) -> usize {
        self.key(tag, 2);
        self.byte(0);
        self.len
    }

    /// Ends it. One byte was kept for the length, so a longer one moves the rest along.
    pub(super) fn close(&mut self, start: usize) {
        let (end, length) = (self.len, self.len - start);
        let extra = length.max(1).ilog2() as usize / 7;
        if extra > 0 && end + extra <= self.buffer.len() {
            self.buffer.copy_within(start..end, start + extra);
        }
        self.len = start - 1;
        self.varint(length as u64);
        self.len = end + extra;
    }
}
