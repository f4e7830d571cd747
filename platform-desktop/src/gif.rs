//! Animated GIFs, in the picture's own palette.

use isolume_core::{Rect, TICKS_PER_SECOND};

use crate::picture::{MAX_SCALE, Picture, enlarged};

/// The fewest ticks from one frame of a GIF to the next. Viewers cannot play 60 frames a second.
pub(crate) const TICKS_PER_FRAME: u32 = 2;
const IN_MEMORY: &str = "writing a well-formed frame to memory cannot fail";

/// A looping GIF in the making. Each frame holds only the pixels that changed.
pub(crate) struct Gif {
    encoder: gif::Encoder<Vec<u8>>,
    scale: u32,
    ticks_per_frame: u32,
    first: Picture,
    last: Option<Picture>,
    frames: u64,
}

impl Gif {
    /// Starts with this frame, enlarged as near to `scale` times as the format allows.
    pub(crate) fn new(first: &Picture, scale: u32, ticks_per_frame: u32) -> Self {
        let longest = first.size.width.max(first.size.height);
        let scale = scale.clamp(1, MAX_SCALE.min(u32::from(u16::MAX) / longest));
        let (size, palette) = (first.size * scale, bytemuck::cast_slice(&first.palette));
        let encoder = gif::Encoder::new(Vec::new(), size.width as u16, size.height as u16, palette);
        let mut encoder = encoder.expect(IN_MEMORY);
        encoder.set_repeat(gif::Repeat::Infinite).expect(IN_MEMORY);
        let mut gif =
            Self { encoder, scale, ticks_per_frame, first: first.clone(), last: None, frames: 0 };
        gif.add(first);
        gif
    }

    /// Adds a frame. If the screen has grown since the first, it is cropped.
    pub(crate) fn add(&mut self, picture: &Picture) {
        let last = self.last.as_ref().filter(|last| last.size == picture.size);
        let changed = last.map_or(Rect::of(picture.size), |last| difference(last, picture));
        let cleared = last.and_then(|last| clear_unchanged(last, picture));
        let indices = cleared.as_ref().map_or(picture.indices(), |(indices, _)| indices);
        let changed = changed.intersection(&Rect::of(self.first.size));
        let area = if changed.is_empty() { Rect::new(0, 0, 1, 1) } else { changed };
        let rows = indices.chunks(picture.size.width as usize);
        let rows = rows.skip(area.top() as usize).take(area.height() as usize);
        let rows = rows.map(|row| &row[area.left() as usize..area.right() as usize]);
        // Delays are in hundredths of a second, so they take turns at being rounded up.
        let time = |frame: u64| {
            frame * u64::from(100 * self.ticks_per_frame) / u64::from(TICKS_PER_SECOND)
        };
        let scaled = |length: u32| (length * self.scale) as u16;
        let frame = gif::Frame {
            delay: (time(self.frames + 1) - time(self.frames)) as u16,
            transparent: cleared.as_ref().map(|&(_, clear)| clear),
            dispose: gif::DisposalMethod::Keep,
            left: scaled(area.left() as u32),
            top: scaled(area.top() as u32),
            width: scaled(area.width()),
            height: scaled(area.height()),
            palette: (picture.palette != self.first.palette)
                .then(|| bytemuck::cast_slice(&picture.palette).to_vec()),
            buffer: enlarged(rows, self.scale).into(),
            ..gif::Frame::default()
        };
        self.encoder.write_frame(&frame).expect(IN_MEMORY);
        (self.last, self.frames) = (Some(picture.clone()), self.frames + 1);
    }

    pub(crate) fn finish(self) -> Vec<u8> {
        self.encoder.into_inner().expect(IN_MEMORY)
    }
}

/// The picture's indices with a spare one, also given, wherever the colour is as it was. Runs of
/// that compress far better than dither does. `None` if the changed pixels use the whole palette.
fn clear_unchanged(last: &Picture, picture: &Picture) -> Option<(Vec<u8>, u8)> {
    let pixels = last.colours.iter().zip(picture.colours()).zip(picture.indices());
    let changed = pixels.map(|((old, new), &index)| (old != new).then_some(index));
    let mut used = [false; 256];
    changed.clone().flatten().for_each(|index| used[usize::from(index)] = true);
    let clear = used.iter().take(picture.palette.len()).position(|used| !used)? as u8;
    Some((changed.map(|index| index.unwrap_or(clear)).collect(), clear))
}

/// The smallest rectangle that holds every pixel whose colour differs.
fn difference(a: &Picture, b: &Picture) -> Rect {
    let width = a.size.width as usize;
    let rows = (0..).zip(a.colours.chunks(width).zip(b.colours.chunks(width)));
    let spans = rows.filter_map(|(y, (a, b))| {
        let first = a.iter().zip(b).position(|(a, b)| a != b)?;
        let last = a.iter().zip(b).rposition(|(a, b)| a != b)?;
        Some(Rect::new(first as i32, y, (last - first + 1) as u32, 1))
    });
    spans.fold(Rect::default(), |all, span| all.union(&span))
}
