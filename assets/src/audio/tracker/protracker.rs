//! MOD files.

use super::{Bytes, Cell, Format, Instrument, Module, Sample, Waveform, check_channels, damaged};
use crate::art::ArtError;

const ROWS: usize = 64;
const SIGNATURE_AT: usize = 1080;
/// The Amiga's period for each note of ProTracker's three octaves. They are not quite in tune.
const PERIODS: [u16; 36] = [
    856, 808, 762, 720, 678, 640, 604, 570, 538, 508, 480, 453, 428, 404, 381, 360, 339, 320, 302,
    285, 269, 254, 240, 226, 214, 202, 190, 180, 170, 160, 151, 143, 135, 127, 120, 113,
];
/// The note of the first of those, counted from C-0.
const FIRST_NOTE: i32 = 36;

/// The Amiga's period for a note counted from C-0.
pub(super) fn period(note: i32) -> f64 {
    let index = note - FIRST_NOTE;
    let octaves_outside = index.div_euclid(12) - index.div_euclid(12).clamp(0, 2);
    f64::from(PERIODS[(index - 12 * octaves_outside) as usize])
        * libm::exp2((-octaves_outside).into())
}

/// How many channels the file's signature stands for, if it has one.
pub(super) fn channels(bytes: &[u8]) -> Option<usize> {
    let digit = |it: u8| char::from(it).to_digit(10).map(|it| it as usize);
    match bytes.get(SIGNATURE_AT..)?.first_chunk()? {
        b"M.K." | b"M!K!" | b"M&K!" | b"N.T." | b"FLT4" => Some(4),
        b"CD81" | b"OKTA" | b"OCTA" => Some(8),
        &([count, b'C', b'H', b'N'] | [b'T', b'D', b'Z', count]) => digit(count),
        &[tens, units, b'C', b'H' | b'N'] => Some(10 * digit(tens)? + digit(units)?),
        _ => None,
    }
}

/// With no `channels` from a signature, it is read as Soundtracker's kind.
pub(super) fn decode(bytes: &[u8], channels: Option<usize>) -> Result<Module, ArtError> {
    let (is_tagged, channels) = (channels.is_some(), channels.unwrap_or(4));
    check_channels(channels)?;
    let mut file = Bytes(bytes);
    file.take(20, "header")?;
    let headers =
        file.take(if is_tagged { 31 * 30 } else { 15 * 30 }, "header")?.as_chunks::<30>().0;
    let song = file.take(if is_tagged { 134 } else { 130 }, "header")?;
    let (length, all_orders) = (usize::from(song[0]), &song[2..130]);
    let is_plausible =
        headers.iter().all(|it| it[25] <= 64) && all_orders.iter().all(|&it| it < 64);
    if !(is_tagged || is_plausible && (1..=128).contains(&length)) {
        let cause = "this is not a MOD file of a kind that is read";
        return Err(ArtError::new(cause, "save it again in a tracker, as MOD or XM"));
    } else if !(1..=128).contains(&length) {
        return Err(damaged(format!("its song has {length} positions")));
    }
    let word = |header: &[u8; 30], at: usize| {
        usize::from(u16::from_be_bytes([header[at], header[at + 1]]))
    };
    let sample_bytes: usize = headers.iter().map(|it| 2 * word(it, 22)).sum();

    // Patterns past the song's end are stored too, unless the numbers there are only litter.
    let count = |orders: &[u8]| {
        orders.iter().filter(|&&it| it < 128).max().map_or(0, |&it| usize::from(it) + 1)
    };
    let (pattern_bytes, played) = (ROWS * channels * 4, count(&all_orders[..length]));
    let is_litter = played * pattern_bytes + sample_bytes == file.0.len();
    let stored = if is_litter { played } else { count(all_orders) };
    let patterns = file.take(stored * pattern_bytes, "patterns")?.chunks(pattern_bytes);
    let patterns: Vec<Vec<Cell>> =
        patterns.map(|it| it.as_chunks().0.iter().map(cell).collect()).collect();
    let amiga_notes = FIRST_NOTE + 1..=FIRST_NOTE + PERIODS.len() as i32;
    let is_amiga_note = |it: &Cell| it.note == 0 || amiga_notes.contains(&i32::from(it.note));
    let is_amiga = channels == 4 && patterns.iter().flatten().all(is_amiga_note);

    let (mut instruments, mut waveforms) = (Vec::new(), Vec::new());
    for header in headers {
        let data = file.sample_data(2 * word(header, 22))?;
        // Soundtracker counts a loop's start in bytes, and its successors in words.
        let (start, loop_length) = (word(header, 26), 2 * word(header, 28));
        let in_bytes = !is_tagged
            || (2 * start + loop_length > data.len() && start + loop_length <= data.len());
        let start = if in_bytes { start } else { 2 * start };
        let sample = Sample {
            waveform: waveforms.len() as u16,
            length: data.len(),
            volume: header[25].min(64),
            finetune: (header[24] << 4) as i8,
            transpose: 0,
        };
        instruments.push(Instrument { samples: vec![sample], ..Instrument::default() });
        waveforms.push(waveform(data, start, loop_length, is_amiga));
    }
    let restart = usize::from(song[1]);
    Ok(Module {
        format: Format::Mod { is_amiga },
        channels,
        orders: all_orders[..length].to_vec(),
        // Some trackers keep a tempo of 120 there.
        restart: if is_tagged && restart < length && restart != 120 { restart } else { 0 },
        patterns,
        instruments,
        waveforms,
        speed: 6,
        tempo: 125,
        gain: (256 / channels).clamp(32, 128) as f64 / 256.0,
    })
}

fn cell(&[a, b, c, parameter]: &[u8; 4]) -> Cell {
    let note = match u16::from_be_bytes([a & 15, b]) {
        0 | 0xfff => 0,
        period => {
            let semitones = 12.0 * libm::log2(f64::from(PERIODS[0]) / f64::from(period));
            (FIRST_NOTE + semitones.round() as i32 + 1).clamp(1, super::NOTES as i32) as u8
        }
    };
    Cell { note, instrument: a & 0x10 | c >> 4, volume: 0, effect: c & 15, parameter }
}

fn waveform(data: &[u8], loop_start: usize, loop_length: usize, is_amiga: bool) -> Waveform {
    let mut values: Vec<f32> = data.iter().map(|&it| f32::from(it as i8) / 128.0).collect();
    let end = values.len().min(loop_start + loop_length);
    if end < loop_start + 4 {
        Waveform::new(values, None)
    } else if is_amiga && loop_start == 0 && end < values.len() {
        // ProTracker plays all of such a sample before it starts to loop.
        values.extend_from_within(..end);
        Waveform::new(values, Some(data.len()))
    } else {
        values.truncate(end);
        Waveform::new(values, Some(loop_start))
    }
}
