//! The effects that act on one channel. Those that steer the song are in [`player`](super::player).

use std::collections::BTreeMap;
use std::f64::consts::TAU;

use super::channel::Channel;
use super::{Cell, Format};

/// The periods of ProTracker's highest and lowest notes, and the range that FastTracker slides in.
const AMIGA_PERIODS: (f64, f64) = (4.0 * 113.0, 4.0 * 856.0);
const PERIODS: (f64, f64) = (1.0, 31_999.0);

/// Whether a cell's effect is played. Panning and `E0`, the Amiga's filter, are not missed.
pub(super) fn is_supported(cell: &Cell, format: Format) -> bool {
    match (cell.letter(), cell.digits().0) {
        ('E', 0xf) => cell.digits().1 == 0,
        ('0'..='9' | 'A'..='F', _) => true,
        ('G' | 'H' | 'K' | 'L' | 'P' | 'R' | 'T', _) | ('X', 1 | 2) => format.is_xm(),
        _ => false,
    }
}

/// What a channel's effects keep from row to row.
#[derive(Default)]
pub(super) struct Memory {
    /// By the effect's letter and, for one with subcommands, the subcommand.
    parameters: BTreeMap<(char, u8), u8>,
    is_glissando: bool,
    retrigger_ticks: u8,
    tremor_ticks: u8,
    /// A tremor that stops while it is off leaves the note silent.
    pub is_muted: bool,
}

impl Memory {
    pub fn restart_tremor(&mut self) {
        (self.tremor_ticks, self.is_muted) = (0, false);
    }

    /// A parameter of 0 stands for the last that the effect had.
    pub fn recall(&mut self, letter: char, parameter: u8) -> u8 {
        self.recall_part(letter, 0, parameter)
    }

    fn recall_part(&mut self, letter: char, part: u8, parameter: u8) -> u8 {
        let kept = self.parameters.entry((letter, part)).or_default();
        if parameter != 0 {
            *kept = parameter;
        }
        *kept
    }
}

/// The wave of a vibrato or a tremolo.
#[derive(Default)]
pub(super) struct Oscillator {
    /// In 64ths of a turn.
    phase: u8,
    speed: u8,
    depth: u8,
    /// Its shape in the low two bits. With the next bit set, it runs on through new notes.
    control: u8,
}

impl Oscillator {
    pub fn restart(&mut self) {
        if self.control & 4 == 0 {
            self.phase = 0;
        }
    }

    /// A 0 leaves a setting as it is.
    fn set(&mut self, speed: u8, depth: u8) {
        self.speed = if speed == 0 { self.speed } else { speed };
        self.depth = if depth == 0 { self.depth } else { depth };
    }

    /// Up to its depth each way. It stands still in a row's first tick.
    fn step(&mut self, is_first: bool) -> f64 {
        let turn = f64::from(self.phase) / 64.0;
        if !is_first {
            self.phase = (self.phase + self.speed) % 64;
        }
        let wave = match self.control & 3 {
            0 => libm::sin(turn * TAU),
            1 => 2.0 * ((turn + 0.5) % 1.0) - 1.0,
            _ if turn < 0.5 => 1.0,
            _ => -1.0,
        };
        wave * f64::from(self.depth)
    }
}

/// Where a tick is in its row.
#[derive(Clone, Copy)]
pub(super) struct Moment {
    pub tick: u8,
    /// The ticks in the row.
    pub speed: u8,
    /// Whether a pattern delay is playing the row again, which strikes no notes.
    pub is_repeat: bool,
}

/// How far `xy` slides: up by `x`, or else down by `y`.
pub(super) fn slide(parameter: u8) -> i32 {
    if parameter >> 4 != 0 { i32::from(parameter >> 4) } else { -i32::from(parameter) }
}

impl Channel<'_> {
    /// Plays one tick of a cell.
    pub fn play(&mut self, cell: &Cell, moment: Moment) {
        let delay = match (cell.letter(), cell.digits()) {
            ('E', (0xd, ticks)) => ticks,
            _ => 0,
        };
        let is_struck = moment.tick == delay && !moment.is_repeat;
        if is_struck {
            self.strike(cell);
            if delay > 0 && cell.note != Cell::KEY_OFF && self.module.format.is_xm() {
                // FastTracker strikes the last note again if the cell has none.
                if cell.note == 0 {
                    self.start_sample(0);
                }
                self.restart_envelope();
            }
        }
        let is_first = moment.tick == 0 && !(moment.is_repeat && self.module.format.is_xm());
        self.play_volume_column(cell.volume, is_struck, is_first);
        self.play_effect(cell, moment, is_first);
        self.volume = self.volume.clamp(0, 64);
    }

    fn play_volume_column(&mut self, command: u8, is_struck: bool, is_first: bool) {
        let amount = command & 15;
        match command >> 4 {
            1..=5 if is_struck && command <= 0x50 => self.volume = i32::from(command) - 0x10,
            6 if !is_first => self.volume -= i32::from(amount),
            7 if !is_first => self.volume += i32::from(amount),
            8 if is_first => self.volume -= i32::from(amount),
            9 if is_first => self.volume += i32::from(amount),
            0xa => self.vibrato.set(amount, 0),
            0xb => {
                self.vibrato.set(0, amount);
                self.vibrate(is_first);
            }
            0xf => self.slide_to_note(amount << 4, is_first),
            _ => {}
        }
        self.volume = self.volume.clamp(0, 64);
    }

    fn play_effect(&mut self, cell: &Cell, moment: Moment, is_first: bool) {
        let (letter, parameter, (x, y)) = (cell.letter(), cell.parameter, cell.digits());
        match letter {
            '0' => {
                // FastTracker counts a row's ticks backward.
                let is_backward = self.module.format.is_xm() && moment.tick > 0;
                let count = if is_backward { moment.speed - moment.tick } else { moment.tick };
                self.offsets.semitones = [0, x, y][usize::from(count % 3)];
            }
            '1' | '2' => {
                let amount = 4.0 * f64::from(self.recall_in_xm(letter, 0, parameter));
                if !is_first {
                    self.slide_period(if letter == '1' { -amount } else { amount });
                }
            }
            '3' => self.slide_to_note(parameter, is_first),
            '4' => {
                self.vibrato.set(x, y);
                self.vibrate(is_first);
            }
            '5' => self.slide_to_note(0, is_first),
            '6' => self.vibrate(is_first),
            '7' => {
                self.tremolo.set(x, y);
                let swing = 4.0 * self.tremolo.step(is_first);
                if self.volume > 0 && !(is_first && self.is_amiga()) {
                    self.offsets.volume = swing;
                }
            }
            'C' if is_first => self.volume = parameter.into(),
            'E' => self.play_extended_effect(cell, moment, is_first),
            'K' if moment.tick == parameter => self.release(),
            'L' if is_first => self.envelope_time = parameter.into(),
            'R' => self.retrigger_with_volume(cell, is_first),
            'T' => self.tremor(parameter, is_first),
            'X' if is_first && matches!(x, 1 | 2) => {
                let amount = f64::from(self.memory.recall_part(letter, x, y));
                self.slide_period(if x == 1 { -amount } else { amount });
            }
            _ => {}
        }
        if matches!(letter, '5' | '6' | 'A') {
            self.volume += slide(self.recall_in_xm('A', 0, parameter)) * i32::from(!is_first);
        }
    }

    fn play_extended_effect(&mut self, cell: &Cell, moment: Moment, is_first: bool) {
        let (is_xm, (command, amount)) = (self.module.format.is_xm(), cell.digits());
        match command {
            1 | 2 if is_first => {
                let amount = 4.0 * f64::from(self.recall_in_xm('E', command, amount));
                self.slide_period(if command == 1 { -amount } else { amount });
            }
            3 => self.memory.is_glissando = amount != 0,
            4 => self.vibrato.control = amount,
            7 => self.tremolo.control = amount,
            9 if amount > 0
                && moment.tick.is_multiple_of(amount)
                && !(is_first && (is_xm || cell.note != 0)) =>
            {
                self.start_sample(0);
                self.restart_envelope();
            }
            0xa if is_first => self.volume += i32::from(self.recall_in_xm('E', command, amount)),
            0xb if is_first => self.volume -= i32::from(self.recall_in_xm('E', command, amount)),
            0xc if moment.tick == amount => self.volume = 0,
            _ => {}
        }
    }

    pub fn is_amiga(&self) -> bool {
        self.module.format == Format::Mod { is_amiga: true }
    }

    /// In a MOD these effects have no memory, and a 0 does nothing.
    fn recall_in_xm(&mut self, letter: char, part: u8, parameter: u8) -> u8 {
        if self.module.format.is_xm() {
            self.memory.recall_part(letter, part, parameter)
        } else {
            parameter
        }
    }

    fn slide_period(&mut self, amount: f64) {
        self.offsets.is_stepped = false;
        let (least, most) = if self.is_amiga() { AMIGA_PERIODS } else { PERIODS };
        if self.period > 0.0 {
            self.period =
                (self.period + amount).clamp(least.min(self.period), most.max(self.period));
        }
    }

    fn slide_to_note(&mut self, speed: u8, is_first: bool) {
        let speed = 4.0 * f64::from(self.memory.recall('3', speed));
        self.offsets.is_stepped = self.memory.is_glissando && !(is_first && self.is_amiga());
        if let Some(target) = self.target.filter(|_| !is_first && self.period > 0.0) {
            self.period = target.clamp(self.period - speed, self.period + speed);
            // ProTracker forgets a note that it has reached.
            self.target.take_if(|it| *it == self.period && !self.module.format.is_xm());
        }
    }

    fn vibrate(&mut self, is_first: bool) {
        let swing = 8.0 * self.vibrato.step(is_first);
        if !(is_first && self.is_amiga()) {
            self.offsets.period = swing;
        }
    }

    fn retrigger_with_volume(&mut self, cell: &Cell, is_first: bool) {
        let (x, y) = cell.digits();
        let (change, every) =
            (self.memory.recall_part('R', 0, x), self.memory.recall_part('R', 1, y));
        if is_first && cell.instrument != 0 {
            self.memory.retrigger_ticks = 0;
        }
        self.memory.retrigger_ticks += u8::from(!is_first || cell.volume == 0);
        if self.memory.retrigger_ticks >= every {
            self.memory.retrigger_ticks = 0;
            self.volume = match change {
                1..=5 => self.volume - (1 << (change - 1)),
                6 => self.volume * 5 / 8,
                7 => self.volume / 2,
                9..=0xd => self.volume + (1 << (change - 9)),
                0xe => self.volume * 3 / 2,
                0xf => self.volume * 2,
                _ => self.volume,
            };
            self.start_sample(0);
        }
    }

    /// `xy` is on for `x + 1` ticks and off for `y + 1`. A row's first tick does not count.
    fn tremor(&mut self, parameter: u8, is_first: bool) {
        let parameter = self.memory.recall('T', parameter);
        let (on, off) = ((parameter >> 4) + 1, (parameter & 15) + 1);
        if !is_first {
            self.memory.tremor_ticks = self.memory.tremor_ticks % (on + off) + 1;
        }
        self.memory.is_muted = self.memory.tremor_ticks > on;
    }
}
