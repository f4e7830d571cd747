//! Parts of a [`Picture`] that different threads can change.

use std::mem::take;

use isolume_core::{Band, MAX_SCREEN, Rect};

use crate::Picture;
use crate::colours::Colours;

/// Some whole rows of a picture, and the part of them to draw.
pub(crate) struct Strip<'a> {
    pub(crate) area: Rect,
    stride: usize,
    indices: &'a mut [u8],
    colours: &'a mut [u32],
}

impl<'a> Strip<'a> {
    pub(crate) fn whole(picture: &'a mut Picture) -> Self {
        let (area, stride) = (Rect::of(picture.size), picture.size.width as usize);
        Self { area, stride, indices: &mut picture.indices, colours: &mut picture.colours }
    }

    /// The same rows, with only the columns of `area`.
    fn narrowed(&mut self, area: Rect) -> Strip<'_> {
        let area = rows_of(area, self.area.top(), self.area.bottom());
        Strip { area, stride: self.stride, indices: self.indices, colours: self.colours }
    }

    /// The part of it that is in `area`, if any.
    pub(crate) fn part(&mut self, area: Rect) -> Option<Strip<'_>> {
        let area = Some(area.intersection(&self.area)).filter(|it| !it.is_empty())?;
        let mut rows = self.narrowed(area);
        rows.take_above(area.top());
        Some(rows.take_above(area.bottom()))
    }

    /// Takes those of its rows that are above this one, and keeps the rest.
    pub(crate) fn take_above(&mut self, row: i32) -> Self {
        let (top, bottom) = (self.area.top(), self.area.bottom());
        let row = row.clamp(top, bottom);
        let len = (row - top) as usize * self.stride;
        let (indices, colours);
        (indices, self.indices) = take(&mut self.indices).split_at_mut(len);
        (colours, self.colours) = take(&mut self.colours).split_at_mut(len);
        self.area = rows_of(self.area, row, bottom);
        Self { area: rows_of(self.area, top, row), stride: self.stride, indices, colours }
    }

    pub(crate) fn band(&mut self) -> Band<'_> {
        Band::new(self.area, self.stride, &mut self.indices[self.area.left() as usize..])
            .expect("a strip holds every row of its area")
    }

    /// Takes the pixels of its area, from rows with no gaps between them.
    pub(crate) fn update(&mut self, fresh: &[u8], table: &Colours) {
        if self.area.width() as usize == self.stride {
            return table.update(&fresh[..self.indices.len()], self.indices, self.colours);
        }
        for (fresh, (indices, colours)) in fresh.chunks(self.area.width() as usize).zip(self.rows())
        {
            table.update(fresh, indices, colours);
        }
    }

    /// Makes its area one colour.
    pub(crate) fn clear(&mut self, index: u8, table: &Colours) {
        let fresh = &[index; MAX_SCREEN as usize][..self.area.width() as usize];
        for (indices, colours) in self.rows().filter(|(indices, _)| **indices != *fresh) {
            table.update(fresh, indices, colours);
        }
    }

    pub(crate) fn expand(&mut self, table: &Colours) {
        self.rows().for_each(|(indices, colours)| table.expand(indices, colours));
    }

    fn rows(&mut self) -> impl Iterator<Item = (&mut [u8], &mut [u32])> {
        let (left, right) = (self.area.left() as usize, self.area.right() as usize);
        let rows = self.indices.chunks_mut(self.stride).zip(self.colours.chunks_mut(self.stride));
        rows.map(move |(indices, colours)| (&mut indices[left..right], &mut colours[left..right]))
    }
}

/// The columns of `area`, on other rows.
fn rows_of(area: Rect, top: i32, bottom: i32) -> Rect {
    Rect::new(area.left(), top, area.width(), (bottom - top).max(0) as u32)
}
