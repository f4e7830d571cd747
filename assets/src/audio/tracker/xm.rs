//! XM files.

use std::f64::consts::SQRT_2;

use super::{AutoVibrato, Bytes, Cell, Envelope, Format, Instrument, Module, NOTES, Sample};
use super::{Waveform, check_channels, damaged};
use crate::art::ArtError;

const VERSION: usize = 0x104;
const MOST_PATTERNS: usize = 256;
const MOST_ROWS: usize = 1024;
const MOST_INSTRUMENTS: usize = 255;
const MOST_SAMPLES: usize = 32;
const SAMPLE_HEADER: usize = 40;
/// ModPlug's mark on a sample that it has compressed.
const ADPCM: usize = 0xad;

pub(super) fn is_xm(bytes: &[u8]) -> bool {
    bytes.get(..16).is_some_and(|it| it.eq_ignore_ascii_case(b"Extended Module:"))
}

/// A header. Trackers cut them short, and what is missing is zero.
#[derive(Clone, Copy)]
struct Header<'a>(&'a [u8]);

impl<'a> Header<'a> {
    /// One that starts with its own length.
    fn read(file: &mut Bytes<'a>, part: &str) -> Result<Self, ArtError> {
        let length = Header(file.0).long(0);
        file.take(length.max(4), part).map(Self)
    }

    fn byte(self, at: usize) -> u8 {
        self.0.get(at).copied().unwrap_or(0)
    }

    fn word(self, at: usize) -> usize {
        u16::from_le_bytes([self.byte(at), self.byte(at + 1)]).into()
    }

    fn long(self, at: usize) -> usize {
        self.word(at) | self.word(at + 2) << 16
    }
}

pub(super) fn decode(bytes: &[u8]) -> Result<Module, ArtError> {
    let mut file = Bytes(bytes);
    let title = file.take(60, "header")?;
    let version = Header(title).word(58);
    if version < VERSION {
        let cause = format!("this XM has the old format {:x}.{:02x}", version >> 8, version & 255);
        return Err(ArtError::new(cause, "load it in a tracker and save it again"));
    }
    let header = Header::read(&mut file, "header")?;
    let [length, restart, channels, patterns, instruments, flags, speed, tempo] =
        std::array::from_fn(|index| header.word(4 + 2 * index));
    check_channels(channels)?;
    if !(1..=MOST_PATTERNS).contains(&length)
        || patterns > MOST_PATTERNS
        || instruments > MOST_INSTRUMENTS
    {
        return Err(damaged(format!(
            "it has {length} positions, {patterns} patterns and {instruments} instruments"
        )));
    }
    let patterns = (0..patterns).map(|_| pattern(&mut file, channels)).collect::<Result<_, _>>()?;
    let mut waveforms = Vec::new();
    let instruments = (0..instruments).map(|_| instrument(&mut file, &mut waveforms));
    let instruments = instruments.collect::<Result<_, _>>()?;
    Ok(Module {
        format: Format::Xm { is_linear: flags & 1 != 0 },
        channels,
        orders: (0..length).map(|index| header.byte(20 + index)).collect(),
        restart: if restart < length { restart } else { 0 },
        patterns,
        instruments,
        waveforms,
        speed: if speed == 0 { 6 } else { speed.min(255) as u8 },
        tempo: if tempo == 0 { 125 } else { tempo.clamp(32, 1000) as u16 },
        gain: gain(title, file.0, channels),
    })
}

/// A channel's amplitude, which depends on the tracker that made the file. `title` is the song's name
/// and the tracker's, and OpenMPT notes its settings in tagged fields after the instruments.
fn gain(title: &[u8], trailer: &[u8], channels: usize) -> f64 {
    const FASTTRACKER_LEVELS: u8 = 5;
    let field = |tag: &[u8]| {
        trailer.windows(4).position(|it| it == tag).map(|at| Header(&trailer[at..]).byte(6))
    };
    let is = |tracker: &[u8]| title[38..].starts_with(tracker);
    // ModPlug passes for FastTracker, but does not pad the song's name with spaces.
    let (is_fasttracker, has_nulls) = (is(b"FastTracker v2.00 "), title[17..37].contains(&0));
    let is_like_fasttracker = is(b"OpenMPT") || is(b"MilkyTracker 1") || is(b"Fasttracker II");
    let scale = match field(b".MMP") {
        Some(FASTTRACKER_LEVELS) => SQRT_2,
        Some(_) => 1.0,
        None if is(b"FastTracker v 2.00") || is_fasttracker && has_nulls => modplug_scale(channels),
        None if is_fasttracker || is_like_fasttracker => SQRT_2,
        None => 1.0,
    };
    scale * f64::from(field(b".APS").unwrap_or(48)) / 256.0
}

/// ModPlug turns a song down the more channels it has. This fits what `openmpt123` was measured to do.
fn modplug_scale(channels: usize) -> f64 {
    64.0 / (96.0 + 31.0 * libm::log2(channels.max(4) as f64 / 4.0))
}

fn pattern(file: &mut Bytes<'_>, channels: usize) -> Result<Vec<Cell>, ArtError> {
    let header = Header::read(file, "patterns")?;
    let rows = header.word(5);
    if rows > MOST_ROWS {
        return Err(damaged(format!("a pattern has {rows} rows")));
    }
    let mut data = file.take(header.word(7), "patterns")?.iter().copied().peekable();
    let cell = |_| {
        // A first byte with its top bit set says which of the five fields follow.
        let present = data.next_if(|it| it & 0x80 != 0).unwrap_or(0x1f);
        let [note, instrument, volume, effect, parameter] = std::array::from_fn(|field| {
            if present >> field & 1 != 0 { data.next().unwrap_or(0) } else { 0 }
        });
        Cell {
            note: if note > Cell::KEY_OFF { 0 } else { note },
            instrument,
            volume,
            effect,
            parameter,
        }
    };
    Ok((0..if rows == 0 { 64 } else { rows } * channels).map(cell).collect())
}

fn instrument(file: &mut Bytes<'_>, waveforms: &mut Vec<Waveform>) -> Result<Instrument, ArtError> {
    let header = Header::read(file, "instruments")?;
    let count = header.word(27);
    if count > MOST_SAMPLES {
        return Err(damaged(format!("an instrument has {count} samples")));
    }
    let mut samples = Vec::new();
    for sample in file.take(count * SAMPLE_HEADER, "instruments")?.chunks(SAMPLE_HEADER).map(Header)
    {
        let (waveform, length) = waveform(sample, file)?;
        samples.push(Sample {
            waveform: waveforms.len() as u16,
            length,
            volume: sample.byte(12).min(64),
            finetune: sample.byte(13) as i8,
            transpose: sample.byte(16) as i8,
        });
        waveforms.push(waveform);
    }
    let [shape, sweep, depth, rate] = std::array::from_fn(|index| header.byte(235 + index));
    Ok(Instrument {
        keymap: (0..NOTES).map(|note| header.byte(33 + note)).collect(),
        samples,
        envelope: envelope(header),
        fade_out: header.word(239) as u16,
        vibrato: AutoVibrato { shape, sweep, depth, rate },
    })
}

fn envelope(header: Header<'_>) -> Option<Envelope> {
    let point = |at: usize| (header.word(at), header.word(at + 2).min(64) as f64 / 64.0);
    let count = header.byte(225).min(12).into();
    let points: Vec<_> = (0..count).map(|index: usize| point(129 + 4 * index)).collect();
    let [sustain, start, end] =
        [227, 228, 229].map(|at| Some(points.get(usize::from(header.byte(at)))?.0));
    let flags = header.byte(233);
    let sustain = sustain.filter(|_| flags & 2 != 0);
    let repeat = start.zip(end).filter(|_| flags & 4 != 0);
    (flags & 1 != 0 && !points.is_empty()).then_some(Envelope { points, sustain, repeat })
}

/// A sample's values with its loop made to run forward, and its length in the file.
fn waveform(header: Header<'_>, file: &mut Bytes<'_>) -> Result<(Waveform, usize), ArtError> {
    let flags = header.byte(14);
    if usize::from(header.byte(17)) == ADPCM && flags & 0x30 == 0 {
        let cause = "the module's samples are compressed as ADPCM, which is not read";
        return Err(ArtError::new(cause, "load it in a tracker and save it again"));
    }
    let (width, sides) =
        (if flags & 0x10 != 0 { 2 } else { 1 }, if flags & 0x20 != 0 { 2 } else { 1 });
    let [length, start, loop_length] = [0, 4, 8].map(|at| header.long(at) / (width * sides));
    let data = file.sample_data(header.long(0))?;
    let mut values = vec![0.0; length];
    for side in data.chunks((length * width).max(1)).take(sides) {
        // Each value is stored as its difference from the one before.
        let mut level = 0_i16;
        for (value, change) in values.iter_mut().zip(side.chunks_exact(width)) {
            level = level.wrapping_add(i16::from_le_bytes([
                change[0] * (width as u8 - 1),
                change[width - 1],
            ]));
            *value += f32::from(level) / 32768.0 / sides as f32;
        }
    }
    let end = length.min(start.saturating_add(loop_length));
    let is_looping = flags & 3 != 0 && start < end;
    if is_looping {
        values.truncate(end);
        if flags & 2 != 0 {
            values.extend_from_within(start..);
            values[end..].reverse();
        }
    }
    Ok((Waveform::new(values, is_looping.then_some(start)), if is_looping { end } else { length }))
}
