//! Frames and the named animations that play them.

use std::ops::RangeInclusive;

use super::{ArtError, Image};

/// One picture of a clip.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Frame {
    pub image: Image,
    /// How long it is shown, in milliseconds.
    pub millis: u32,
    /// The corner of a pixel that stands on the actor's position, if the file says.
    pub pivot: Option<[i32; 2]>,
}

/// A named run of frames.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Animation {
    pub name: String,
    /// Indices into [`Clip::frames`], in the order they play.
    pub frames: Vec<usize>,
    /// Whether it starts again, or rests on its last frame.
    pub looping: bool,
}

/// A run of frames as Aseprite describes it, in its own files and in its atlases.
pub(super) struct Tag<'a> {
    pub name: &'a str,
    pub frames: RangeInclusive<usize>,
    pub is_reversed: bool,
    pub is_ping_pong: bool,
    /// How many passes it makes, or 0 if it loops.
    pub repeats: u16,
}

/// How a sprite sheet is laid out, in pixels along x and y. Frames are numbered in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Sheet {
    pub frame: [u32; 2],
    /// The gap between one frame and the next.
    pub spacing: [u32; 2],
    /// The gap between the image's edge and the frames.
    pub margin: [u32; 2],
}

impl Sheet {
    /// One frame of `image`, counting from 0 in reading order.
    pub fn frame(&self, image: &Image, index: u32) -> Result<Image, ArtError> {
        let [columns, rows] = self.grid(image)?;
        if index >= columns * rows {
            let remedy = format!("its frames are numbered from 0 to {}", columns * rows - 1);
            return Err(ArtError::new(format!("the sheet has no frame {index}"), remedy));
        }
        Ok(self.cut(image, [index % columns, index / columns]))
    }

    fn cut(&self, image: &Image, place: [u32; 2]) -> Image {
        let [left, top] =
            [0, 1].map(|n| self.margin[n] + place[n] * (self.frame[n] + self.spacing[n]));
        image.cropped(left, top, self.frame[0], self.frame[1])
    }

    /// How many columns and rows of frames `image` has.
    pub fn grid(&self, image: &Image) -> Result<[u32; 2], ArtError> {
        let size = [image.width(), image.height()];
        let count = |axis: usize| {
            let (spacing, margin) = (self.spacing[axis], self.margin[axis]);
            let (pitch, length) =
                (self.frame[axis] + spacing, size[axis].checked_sub(margin)? + spacing);
            // Tools differ on whether the last frame is followed by the margin, the spacing, both
            // or neither. Where several fit, what follows the frames must be blank.
            let ends = [margin, margin + spacing, 0, spacing].into_iter();
            let spans = ends.filter_map(|end| length.checked_sub(end));
            let counts =
                spans.filter(|&span| span > 0 && span % pitch == 0).map(|span| span / pitch);
            let is_followed_by_blank = |count: &u32| {
                let mut corner = [0; 2];
                corner[axis] = margin + count * pitch - spacing;
                let rest =
                    image.cropped(corner[0], corner[1], size[0] - corner[0], size[1] - corner[1]);
                rest.pixels().windows(2).all(|pair| pair[0] == pair[1])
            };
            counts.clone().find(is_followed_by_blank).or(counts.max())
        };
        count(0).zip(count(1)).map(Into::into).ok_or_else(|| {
            let ([width, height], [across, down]) = (size, self.frame);
            let gaps = if [self.spacing, self.margin] == [[0; 2]; 2] { "" } else { " with these gaps" };
            ArtError::new(
                format!("a sheet of {width}x{height} pixels does not divide into frames of {across}x{down}{gaps}"),
                "correct `sheet`, or give the `spacing` between frames and the `margin` round them",
            )
        })
    }
}

/// What one art file holds: at least one frame, and any animations of them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Clip {
    pub frames: Vec<Frame>,
    pub animations: Vec<Animation>,
}

impl Clip {
    /// The most frames in one file.
    pub const MAX_FRAMES: usize = 4096;
    /// The most pixels in all the frames of a file, and again in all the cels of an Aseprite file.
    const MAX_PIXELS: u64 = 4 * Image::MAX_PIXELS;
    /// How long a frame lasts when its file does not say.
    pub const DEFAULT_MILLIS: u32 = 100;
    /// What an animation is called when neither the art nor the XML names it.
    pub const DEFAULT_ANIMATION: &str = "default";

    pub fn still(image: Image) -> Self {
        Self {
            frames: vec![Frame { image, millis: Self::DEFAULT_MILLIS, pivot: None }],
            animations: Vec::new(),
        }
    }

    pub fn from_sheet(image: &Image, sheet: &Sheet) -> Result<Self, ArtError> {
        let [columns, rows] = sheet.grid(image)?;
        Self::check_frame_count((columns * rows) as usize)?;
        let frames = (0..columns * rows).map(|n| Frame {
            image: sheet.cut(image, [n % columns, n / columns]),
            millis: Self::DEFAULT_MILLIS,
            pivot: None,
        });
        Ok(Self { frames: frames.collect(), animations: Vec::new() })
    }

    /// Adds the animation that a tag plays.
    pub(super) fn add_tag(&mut self, tag: &Tag<'_>) -> Result<(), ArtError> {
        if tag.frames.is_empty() || *tag.frames.end() >= self.frames.len() {
            let cause = format!("the tag {:?} covers frames that the file does not have", tag.name);
            return Err(ArtError::new(cause, "save or export the file again"));
        }
        let mut pass: Vec<usize> = tag.frames.clone().collect();
        if tag.is_reversed {
            pass.reverse();
        }
        let (bounces, looping) = (tag.is_ping_pong && pass.len() > 1, tag.repeats == 0);
        let passes = if looping { 1 + u16::from(bounces) } else { tag.repeats };
        let mut frames = pass.clone();
        for _ in 1..passes {
            if bounces {
                pass.reverse();
            }
            // A bounce does not show the frame it turns on twice.
            frames.extend(&pass[usize::from(bounces)..]);
            if frames.len() > 2 * Self::MAX_FRAMES {
                let cause = format!("the tag {:?} repeats {passes} times", tag.name);
                return Err(ArtError::new(cause, "repeat it fewer times, or for ever"));
            }
        }
        if looping && bounces {
            frames.pop();
        }
        self.animations.push(Animation { name: tag.name.to_owned(), frames, looping });
        Ok(())
    }

    pub(super) fn check_pixel_count(pixels: u64) -> Result<(), ArtError> {
        if pixels <= Self::MAX_PIXELS {
            return Ok(());
        }
        Err(ArtError::new(
            format!("the file holds {pixels} pixels, past the limit of {}", Self::MAX_PIXELS),
            "split it into several files",
        ))
    }

    pub(super) fn check_frame_count(count: usize) -> Result<(), ArtError> {
        if (1..=Self::MAX_FRAMES).contains(&count) {
            return Ok(());
        }
        Err(ArtError::new(
            format!("the file has {count} frames"),
            format!("keep between 1 and {} frames in a file", Self::MAX_FRAMES),
        ))
    }
}
