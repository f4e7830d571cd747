//! WAV files.
//!
//! They are read here rather than with `hound`, which refuses some that common tools write: those
//! with 64-bit floats, a chunk of odd length, or no length because they went through a pipe.

use super::Recording;
use crate::art::ArtError;
use crate::limits;

const INTEGER: u16 = 1;
const FLOAT: u16 = 3;
/// The encoding is the start of a GUID further on.
const EXTENSIBLE: u16 = 0xfffe;
/// A writer that cannot go back to fill in a length puts at least this.
const UNKNOWN_LENGTH: usize = 0x7fff_0000;
const REMEDY: &str = "save it again as a WAV of 16-bit PCM";

pub(super) fn decode(bytes: &[u8]) -> Result<Recording, ArtError> {
    let fault = |cause: String| ArtError::new(cause, REMEDY);
    if !bytes.starts_with(b"RIFF") {
        return Err(fault("this is a big-endian or 64-bit WAV, which is not read".into()));
    }
    let (format, data) = (chunk(bytes, "fmt ")?, chunk(bytes, "data")?);
    let number = |at: usize| {
        let bytes = format.get(at..).and_then(<[u8]>::first_chunk);
        bytes
            .map(|it| u16::from_le_bytes(*it))
            .ok_or_else(|| fault("its header is too short".into()))
    };
    let encoding = if number(0)? == EXTENSIBLE { number(24)? } else { number(0)? };
    let (channels, bits) = (usize::from(number(2)?), number(14)?);
    let rate = u32::from(number(4)?) | u32::from(number(6)?) << 16;
    let (least, most) = limits::SAMPLE_RATES.into_inner();
    if channels == 0 {
        return Err(fault("it has no channels".into()));
    } else if !limits::SAMPLE_RATES.contains(&rate) {
        return Err(fault(format!("its rate of {rate} Hz is not from {least} to {most}")));
    }
    let width = usize::from(bits.div_ceil(8));
    let value: fn(&[u8]) -> f32 = match (encoding, width) {
        (INTEGER, 1) => |it| f32::from(it[0]) / 128.0 - 1.0,
        // The mixer keeps fewer bits than the top 16.
        (INTEGER, 2..=4) => {
            |it| f32::from(i16::from_le_bytes([it[it.len() - 2], it[it.len() - 1]])) / 32768.0
        }
        (FLOAT, 4) => bytemuck::pod_read_unaligned::<f32>,
        (FLOAT, 8) => |it| bytemuck::pod_read_unaligned::<f64>(it) as f32,
        (INTEGER | FLOAT, _) => return Err(fault(format!("its samples have {bits} bits"))),
        _ => {
            let name = match encoding {
                2 | 0x11 => "ADPCM".into(),
                6 => "A-law".into(),
                7 => "µ-law".into(),
                0x55 => "MP3".into(),
                other => format!("format {other:#x}"),
            };
            return Err(fault(format!("it is compressed as {name}, which is not read")));
        }
    };
    let frames = data.chunks_exact(width * channels);
    let seconds = frames.len() / rate as usize;
    if frames.len() == 0 {
        return Err(fault("it has no samples".into()));
    } else if frames.len() > limits::SOUND_SECONDS * rate as usize {
        let remedy = format!("the limit is {} seconds; shorten it", limits::SOUND_SECONDS);
        return Err(ArtError::new(format!("it lasts {seconds} seconds"), remedy));
    }
    let mono = |frame: &[u8]| frame.chunks_exact(width).map(value).sum::<f32>() / channels as f32;
    let values: Vec<f32> = frames.map(mono).collect();
    if !values.iter().all(|it| it.is_finite()) {
        return Err(fault("some of its samples are not numbers".into()));
    }
    Ok(Recording::new(rate.into(), values.into_iter().map(|it| it.clamp(-1.0, 1.0)).collect()))
}

/// The content of the first chunk with this name.
fn chunk<'a>(file: &'a [u8], name: &str) -> Result<&'a [u8], ArtError> {
    let mut rest = file.get(12..).unwrap_or_default();
    while let Some((header, content)) = rest.split_first_chunk::<8>() {
        let length = bytemuck::pod_read_unaligned::<u32>(&header[4..]) as usize;
        if header.starts_with(name.as_bytes()) {
            return content
                .get(..length)
                .or((length >= UNKNOWN_LENGTH).then_some(content))
                .ok_or_else(|| {
                    let cause =
                        format!("it is cut short: {} bytes are missing", length - content.len());
                    ArtError::new(cause, "copy or save it again")
                });
        }
        rest = content.get(length.saturating_add(length % 2)..).unwrap_or_default();
    }
    Err(ArtError::new(
        format!("it is cut short or damaged: it has no `{}` chunk", name.trim()),
        REMEDY,
    ))
}
