//! Playing a module from its start until it repeats.

use std::collections::{BTreeMap, HashSet};

use super::channel::Channel;
use super::effects::{Moment, is_supported, slide};
use super::{Cell, Module};
use crate::art::ArtError;
use crate::audio::{RATE, Score, Sequence};
use crate::limits;

/// The rows of a pattern that the song names but the file lacks.
const EMPTY_ROWS: usize = 64;
/// Effects that are reported one by one.
const MOST_REPORTED: usize = 5;

/// All that decides which row comes next.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Place {
    order: usize,
    row: usize,
    /// How many more times each channel's pattern loop goes round.
    loops_left: Vec<u8>,
    /// After a pattern loop, FastTracker starts the next pattern at the row where the loop did.
    next_first_row: usize,
}

struct Player<'a> {
    module: &'a Module,
    channels: Vec<Channel<'a>>,
    place: Place,
    /// The row at which each channel's pattern loop starts.
    loop_starts: Vec<usize>,
    speed: u8,
    tempo: u16,
    global_volume: i32,
    sequence: Sequence,
}

impl Module {
    /// With `looping`, the part that repeats is played a second time, as notes that ring on into it
    /// can make that time differ.
    pub(crate) fn play(self, looping: bool) -> Result<Score, ArtError> {
        let mut player = Player::new(&self);
        player.play_until_repeat()?;
        if looping {
            player.sequence.loop_start = Some(player.sequence.tick_lengths.len());
            player.play_until_repeat()?;
        }
        Ok(Score { sequence: player.sequence, waveforms: self.waveforms })
    }

    /// A warning for each kind of effect in the song that is not played, with the first place that has it.
    pub(crate) fn unsupported_effects(&self) -> Vec<ArtError> {
        let mut found = BTreeMap::new();
        for (number, cells) in
            self.patterns.iter().enumerate().filter(|it| self.orders.contains(&(it.0 as u8)))
        {
            for (index, cell) in
                cells.iter().enumerate().filter(|it| !is_supported(it.1, self.format))
            {
                let kind =
                    (cell.effect, matches!(cell.letter(), 'E' | 'X').then_some(cell.digits().0));
                found.entry(kind).or_insert((cell, Vec::new())).1.push((number, index));
            }
        }
        let describe = |(cell, places): (&Cell, Vec<(usize, usize)>)| {
            let place = |&(pattern, index): &(usize, usize)| {
                format!(
                    "pattern {pattern}, row {}, channel {}",
                    index / self.channels,
                    index % self.channels + 1
                )
            };
            let mut listed: Vec<_> = places.iter().take(MOST_REPORTED).map(place).collect();
            if places.len() > MOST_REPORTED {
                listed.push(format!("and {} more", places.len() - MOST_REPORTED));
            }
            let cause = format!(
                "the effect {}{:02X} is not played: {}",
                cell.letter(),
                cell.parameter,
                listed.join("; ")
            );
            ArtError::new(cause, "remove it in a tracker, or use one that docs/sound.md lists")
        };
        found.into_values().map(describe).collect()
    }

    fn pattern(&self, order: usize) -> Option<&[Cell]> {
        self.patterns.get(usize::from(self.orders[order])).map(Vec::as_slice)
    }

    fn rows(&self, order: usize) -> usize {
        self.pattern(order).map_or(EMPTY_ROWS, |it| it.len() / self.channels)
    }
}

impl<'a> Player<'a> {
    fn new(module: &'a Module) -> Self {
        Self {
            module,
            channels: (0..module.channels).map(|_| Channel::new(module)).collect(),
            place: Place {
                order: 0,
                row: 0,
                loops_left: vec![0; module.channels],
                next_first_row: 0,
            },
            loop_starts: vec![0; module.channels],
            speed: module.speed,
            tempo: module.tempo,
            global_volume: 64,
            sequence: Sequence { tracks: vec![Vec::new(); module.channels], ..Sequence::default() },
        }
    }

    fn play_until_repeat(&mut self) -> Result<(), ArtError> {
        let (mut seen, first) = (HashSet::new(), self.sequence.tick_lengths.len());
        while seen.insert(self.place.clone()) {
            self.play_row();
            if self.sequence.tick_lengths.len() - first > limits::MODULE_TICKS {
                let cause = format!(
                    "the song runs for more than {} ticks without repeating",
                    limits::MODULE_TICKS
                );
                return Err(ArtError::new(
                    cause,
                    "shorten it: that is 20 minutes at the usual tempo",
                ));
            }
        }
        Ok(())
    }

    fn play_row(&mut self) {
        let (module, Place { order, row, .. }) = (self.module, &self.place);
        let empty = vec![Cell::default(); module.channels];
        let cells = module
            .pattern(*order)
            .map_or(&empty[..], |it| &it[row * module.channels..][..module.channels]);
        let mut repeats = 0;
        for cell in cells {
            match (cell.letter(), cell.parameter) {
                ('F', 1..32) => self.speed = cell.parameter,
                ('F', 32..) => self.tempo = cell.parameter.into(),
                ('G', volume) => self.global_volume = volume.min(64).into(),
                ('E', 0xe0..=0xef) => repeats = cell.digits().1,
                _ => {}
            }
        }
        // Trackers round a tick down to whole samples.
        let length = (RATE * 2.5 / f64::from(self.tempo)) as u16;
        for (pass, tick) in
            (0..=repeats).flat_map(|pass| (0..self.speed).map(move |tick| (pass, tick)))
        {
            for (channel, cell) in self.channels.iter_mut().zip(cells) {
                channel.play(cell, Moment { tick, speed: self.speed, is_repeat: pass > 0 });
                if cell.letter() == 'H' {
                    let change =
                        slide(channel.memory.recall('H', cell.parameter)) * i32::from(tick > 0);
                    self.global_volume = (self.global_volume + change).clamp(0, 64);
                }
            }
            for (channel, track) in self.channels.iter_mut().zip(&mut self.sequence.tracks) {
                track.push(channel.finish_tick(f64::from(self.global_volume) / 64.0, length));
            }
            self.sequence.tick_lengths.push(length);
        }
        self.move_on(cells);
    }

    /// Goes to the row that follows one with these cells.
    fn move_on(&mut self, cells: &[Cell]) {
        let (module, place) = (self.module, &mut self.place);
        let (mut jump, mut first_row, mut loop_to) = (None, None, None);
        for ((cell, start), left) in
            cells.iter().zip(&mut self.loop_starts).zip(&mut place.loops_left)
        {
            match (cell.letter(), cell.digits()) {
                ('B', _) => (jump, first_row) = (Some(usize::from(cell.parameter)), None),
                ('D', (tens, units)) => first_row = Some(usize::from(10 * tens + units)),
                ('E', (6, 0)) => *start = place.row,
                ('E', (6, times)) => {
                    *left = left.checked_sub(1).unwrap_or(times);
                    loop_to = (*left > 0).then_some(*start).or(loop_to);
                }
                _ => {}
            }
        }
        let (order, row) = match (jump, first_row, loop_to) {
            (None, None, Some(row)) => {
                place.next_first_row = if module.format.is_xm() { row } else { 0 };
                (place.order, row)
            }
            (None, None, None) if place.row + 1 < module.rows(place.order) => {
                (place.order, place.row + 1)
            }
            (None, None, None) => (place.order + 1, std::mem::take(&mut place.next_first_row)),
            _ => {
                place.next_first_row = 0;
                (jump.unwrap_or(place.order + 1), first_row.unwrap_or(0))
            }
        };
        place.order = if order < module.orders.len() { order } else { module.restart };
        place.row = if row < module.rows(place.order) { row } else { 0 };
        if order >= module.orders.len() && module.restart == 0 {
            // A song that ends by slowing down or fading out starts again as it first did.
            (self.speed, self.tempo, self.global_volume) = (module.speed, module.tempo, 64);
        }
    }
}
