//! Making MOD and XM files.
//!
//! A song is text. `/` ends a pattern, `;` a row and `|` a channel. A cell has any of a note (`C-4`,
//! or `off`), an instrument (`i2`), an XM's volume column (`v40`) and an effect (`A04`).

use std::f64::consts::TAU;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Mod,
    LinearXm,
    AmigaXm,
}

const CHANNELS: usize = 4;

/// Note from 1, instrument, volume column, effect and parameter.
type Cell = [u8; 5];

fn cell(text: &str) -> Cell {
    let mut cell = [0; 5];
    let hex = |digits: &str| u8::from_str_radix(digits, 16).unwrap();
    for word in text.split_whitespace() {
        let names = ["C-", "C#", "D-", "D#", "E-", "F-", "F#", "G-", "G#", "A-", "A#", "B-"];
        let (first, rest) = word.split_at(1);
        match (names.iter().position(|it| word.starts_with(it)), first) {
            (Some(semitone), _) => cell[0] = 1 + semitone as u8 + 12 * hex(&word[2..]),
            (_, "o") => cell[0] = 97,
            (_, "i") => cell[1] = hex(rest),
            (_, "v") => cell[2] = hex(rest),
            _ => [cell[3], cell[4]] = [u8::from_str_radix(first, 36).unwrap(), hex(rest)],
        }
    }
    cell
}

fn patterns(song: &str) -> Vec<Vec<[Cell; CHANNELS]>> {
    let row = |text: &str| {
        std::array::from_fn(|channel| cell(text.split('|').nth(channel).unwrap_or("")))
    };
    song.split('/').map(|pattern| pattern.split(';').map(row).collect()).collect()
}

/// A cycle of 16 values with a few harmonics.
fn organ() -> Vec<f64> {
    let angle = |index: usize| TAU * index as f64 / 16.0;
    (0..32).map(|it| 0.6 * angle(it).sin() + 0.3 * (3.0 * angle(it)).sin()).collect()
}

/// A tone that rises as it dies away, so that it shows how far in it is.
fn chirp() -> Vec<f64> {
    let value =
        |time: f64| (1.0 - time / 4000.0) * (TAU * (time / 24.0 + time * time / 60_000.0)).sin();
    (0..4000).map(|it| 0.9 * value(it.into())).collect()
}

/// Instrument 1 is a looped organ, and 2 a chirp. 3 is the organ, quieter and out of tune.
/// In an XM, 3 also has envelopes and a fade, 4 is the chirp in 16 bits with a ping-pong loop, 5 is the
/// organ with vibrato, and 6 is the organ below C-5 and the chirp from there up.
pub fn module(kind: Kind, song: &str) -> Vec<u8> {
    if kind == Kind::Mod { protracker(song) } else { xm(song, kind == Kind::LinearXm) }
}

fn protracker(song: &str) -> Vec<u8> {
    let (mut file, patterns) = (vec![0; 1084], patterns(song));
    let samples = [(organ(), 0, 64, 16), (chirp(), 0, 64, 1), (organ(), 5, 40, 16)];
    for (header, (values, finetune, volume, loop_words)) in file[20..].chunks_mut(30).zip(&samples)
    {
        header[22..24].copy_from_slice(&(values.len() as u16 / 2).to_be_bytes());
        [header[24], header[25], header[29]] = [*finetune, *volume, *loop_words];
    }
    [file[950], file[951]] = [patterns.len() as u8, 127];
    file[1080..].copy_from_slice(b"M.K.");
    for (index, mut rows) in patterns.into_iter().enumerate() {
        file[952 + index] = index as u8;
        // A MOD's patterns have 64 rows, so a shorter one ends with a break.
        let last = rows.last_mut().unwrap();
        if last.iter().all(|it| !matches!(it[3], 0xb | 0xd)) {
            last[CHANNELS - 1][3] = 0xd;
        }
        rows.resize(64, Default::default());
        for [note, instrument, _, effect, parameter] in rows.into_iter().flatten() {
            let period =
                if note == 0 { 0.0 } else { 428.0 * ((49.0 - f64::from(note)) / 12.0).exp2() };
            file.extend((period.round() as u16).to_be_bytes());
            file.extend([instrument << 4 | effect, parameter]);
        }
    }
    file.extend(samples.iter().flat_map(|it| &it.0).map(|it| (it * 127.0) as i8 as u8));
    file
}

fn words(values: impl IntoIterator<Item = usize>) -> Vec<u8> {
    values.into_iter().flat_map(|it| (it as u16).to_le_bytes()).collect()
}

fn xm(song: &str, is_linear: bool) -> Vec<u8> {
    let patterns = patterns(song);
    let mut file = b"Extended Module: A test              \x1aFastTracker v2.00   ".to_vec();
    file.extend(words([
        0x104,
        276,
        0,
        patterns.len(),
        0,
        CHANNELS,
        patterns.len(),
        6,
        is_linear.into(),
        6,
        125,
    ]));
    file.extend((0..=255).map(|it| if usize::from(it) < patterns.len() { it } else { 0 }));
    for rows in patterns {
        // The first channel is packed, and the others are written in full.
        let pack = |cell: &Cell| {
            let present = (0..5).filter(|&field| cell[field] != 0);
            [
                vec![present.clone().fold(0x80, |bits, it| bits | 1 << it)],
                present.map(|it| cell[it]).collect(),
            ]
            .concat()
        };
        let data: Vec<u8> =
            rows.iter().flat_map(|row| [pack(&row[0]), row[1..].concat()].concat()).collect();
        file.extend([vec![9, 0, 0, 0, 0], words([rows.len(), data.len()]), data].concat());
    }
    // Each is its values, its flags, volume, finetune and transposition.
    let looped = || (organ(), 1, 64, 0, 0);
    let instruments = [
        vec![looped()],
        vec![(chirp(), 0, 64, 0, 0)],
        vec![(organ(), 1, 40, 80, 7)],
        vec![(chirp()[..1200].to_vec(), 0x12, 64, 0, 0)],
        vec![looped()],
        vec![looped(), (chirp(), 0, 48, 0, 244)],
    ];
    for (number, samples) in (1..).zip(instruments) {
        let mut header = vec![0; 263];
        let mut put = |at: usize, bytes: &[u8]| header[at..][..bytes.len()].copy_from_slice(bytes);
        put(0, &words([263]));
        put(27, &words([samples.len(), 40]));
        match number {
            3 => {
                put(129, &words([0, 10, 5, 64, 12, 30, 20, 50, 40, 20]));
                put(177, &words([0, 32, 10, 0, 20, 64, 30, 32]));
                // Counts, then sustain and loop points, then flags.
                put(225, &[5, 4, 2, 0, 0, 0, 0, 3, 3, 5]);
                put(239, &words([900]));
            }
            5 => put(235, &[0, 20, 15, 24]),
            6 => put(33 + 60, &[1; 36]),
            _ => {}
        }
        file.extend(header);
        let mut data: Vec<u8> = Vec::new();
        for (values, flags, volume, finetune, transpose) in samples {
            let (width, mut before) = (1 + usize::from(flags >> 4), 0_i16);
            let length = values.len() * width;
            file.extend(words([length, 0, 0, 0, length, 0]));
            file.extend([&[volume, finetune, flags, 128, transpose][..], &[0; 23]].concat());
            for value in
                values.iter().map(|it| (it * if width == 2 { 32767.0 } else { 127.0 }) as i16)
            {
                data.extend(
                    &value.wrapping_sub(std::mem::replace(&mut before, value)).to_le_bytes()
                        [..width],
                );
            }
        }
        file.extend(data);
    }
    file
}
