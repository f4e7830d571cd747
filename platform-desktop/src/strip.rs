//! Parts of a [`Picture`] that different threads can change.

use isolume_core::{Band, Rect};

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

    fn reborrow(&mut self) -> Strip<'_> {
        Strip { indices: self.indices, colours: self.colours, ..*self }
    }

    /// Takes the rows of `area`, which it holds, and keeps only those below.
    pub(crate) fn cut(&mut self, area: Rect) -> Option<Self> {
        let offset =
            |y: i32| usize::try_from(y - self.area.top()).map(|rows| rows * self.stride).ok();
        let (start, end) = (offset(area.top())?, offset(area.bottom())?);
        let indices = &mut self.indices.split_off_mut(..end)?[start..];
        let colours = &mut self.colours.split_off_mut(..end)?[start..];
        self.area = rows_of(self.area, area.bottom(), self.area.bottom());
        Some(Self { area, stride: self.stride, indices, colours })
    }

    /// The part of it that is in `area`, if any.
    pub(crate) fn part(&mut self, area: Rect) -> Option<Strip<'_>> {
        let area = Some(area.intersection(&self.area)).filter(|it| !it.is_empty())?;
        self.reborrow().cut(area)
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
        let fresh = vec![index; self.area.width() as usize];
        for (indices, colours) in self.rows().filter(|(indices, _)| **indices != *fresh) {
            table.update(&fresh, indices, colours);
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
pub(crate) fn rows_of(area: Rect, top: i32, bottom: i32) -> Rect {
    Rect::new(area.left(), top, area.width(), (bottom - top).max(0) as u32)
}
