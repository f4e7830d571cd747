//! Frames and the named animations that play them.

use super::{ArtError, Image};

/// One picture of a clip.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Frame {
    pub image: Image,
    /// How long it is shown, in milliseconds.
    pub millis: u32,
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

/// The size of each frame of a sprite sheet, in pixels. Frames are numbered in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Sheet {
    pub frame_width: u32,
    pub frame_height: u32,
}

/// What one art file holds: at least one frame, all of one size.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Clip {
    pub frames: Vec<Frame>,
    pub animations: Vec<Animation>,
}

impl Clip {
    /// The most frames in one file.
    pub const MAX_FRAMES: usize = 4096;
    /// How long a frame lasts when its file does not say.
    pub const DEFAULT_MILLIS: u32 = 100;

    pub fn still(image: Image) -> Self {
        Self { frames: vec![Frame { image, millis: Self::DEFAULT_MILLIS }], animations: Vec::new() }
    }

    pub fn from_sheet(image: &Image, sheet: &Sheet) -> Result<Self, ArtError> {
        let (width, height) = (sheet.frame_width, sheet.frame_height);
        if image.width().checked_rem(width) != Some(0)
            || image.height().checked_rem(height) != Some(0)
        {
            return Err(ArtError::new(
                format!(
                    "a sheet of {}x{} pixels does not divide into frames of {width}x{height}",
                    image.width(),
                    image.height()
                ),
                "correct the frame size, or export the sheet with no border or spacing",
            ));
        }
        let columns = image.width() / width;
        let count = columns * (image.height() / height);
        Self::check_frame_count(count as usize)?;
        let frames = (0..count).map(|n| Frame {
            image: image.cropped(n % columns * width, n / columns * height, width, height),
            millis: Self::DEFAULT_MILLIS,
        });
        Ok(Self { frames: frames.collect(), animations: Vec::new() })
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
