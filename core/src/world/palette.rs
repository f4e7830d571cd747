//! The colours on screen: the shown scene's palette, cycled, faded and flashed.

use super::World;
use crate::math::{Fx, Rgb};
use crate::pack::format::{Cycle, Span};

/// A colour laid over the whole picture, and how its strength is changing.
#[derive(Clone, Copy, Default)]
pub(super) struct Wash {
    colour: Rgb,
    strength: Fx,
    goal: Fx,
    ticks_left: u16,
}

impl Wash {
    pub(super) fn advance(&mut self) {
        if self.ticks_left > 0 {
            self.strength += (self.goal - self.strength) / i32::from(self.ticks_left);
            self.ticks_left -= 1;
        }
    }
}

/// The colour of each palette index at one moment.
#[derive(Clone, Copy, Debug)]
pub struct Palette<'a> {
    /// Before cycling and washing.
    pub(crate) colours: &'a [Rgb],
    pub(crate) cycles: &'a [Cycle],
    ticks: u32,
    wash: Rgb,
    /// In 256ths.
    strength: u32,
}

impl Palette<'_> {
    /// The colours in order: at least one and at most 256.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Rgb> {
        (0..self.colours.len()).map(|index| self.colour(index as u8))
    }

    /// The colour of one index; black, washed, for an index that is not used.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn colour(&self, index: u8) -> Rgb {
        let cycle = self.cycles.iter().find(|it| index.wrapping_sub(it.first) < it.count);
        let source = cycle.map_or(index.into(), |cycle| {
            let place = u32::from(index.wrapping_sub(cycle.first)) + self.turns(cycle);
            usize::from(cycle.first) + (place % u32::from(cycle.count)) as usize
        });
        let colour = self.colours.get(source).copied().unwrap_or(Rgb::BLACK);
        if self.strength == 0 {
            return colour;
        }
        let mix = |own: u8, wash: u8| {
            ((u32::from(own) * (256 - self.strength) + u32::from(wash) * self.strength + 128) >> 8)
                as u8
        };
        Rgb::new(mix(colour.r, self.wash.r), mix(colour.g, self.wash.g), mix(colour.b, self.wash.b))
    }

    /// Whether [`Palette::iter`] gives these. For the desktop crate, which asks every frame.
    #[doc(hidden)]
    pub fn is(&self, colours: &[Rgb]) -> bool {
        let bytes = bytemuck::cast_slice::<Rgb, u8>;
        match self.cycles.is_empty() && self.strength == 0 {
            true => bytes(self.colours) == bytes(colours),
            false => self.iter().eq(colours.iter().copied()),
        }
    }

    /// How far along its cycle each entry looks for its colour. Colours move to higher entries.
    fn turns(&self, cycle: &Cycle) -> u32 {
        let count = u32::from(cycle.count.max(1));
        count - self.ticks / u32::from(cycle.ticks) % count
    }

    /// Changes when the cycles or the wash do; it does not tell one scene from another.
    pub(crate) fn state(&self) -> [u32; 2] {
        let turns = self
            .cycles
            .iter()
            .fold(0_u32, |sum, it| sum.wrapping_mul(257).wrapping_add(self.turns(it)));
        let wash =
            if self.strength == 0 { 0 } else { self.wash.to_hex() << 8 | (self.strength - 1) };
        [turns << 1 | u32::from(self.strength == 0), wash]
    }
}

impl<'a> World<'a> {
    /// The colours to show the picture in now. With no scene shown, there is only black.
    pub fn palette(&self) -> Palette<'a> {
        let all = &self.pack.tables;
        let (colours, cycles) = self.stage.map_or((&[Rgb::BLACK][..], &[][..]), |stage| {
            let shading = &stage.record.shading;
            let bytes =
                Span { start: shading.palette, len: 3 * u32::from(shading.colours) }.of(all.bytes);
            (bytemuck::cast_slice(bytes), shading.cycles.of(all.cycles))
        });
        let strength = (self.wash.strength.to_bits() >> 8) as u32;
        Palette { colours, cycles, ticks: self.ticks, wash: self.wash.colour, strength }
    }

    /// Fades the picture toward a colour until, after `ticks`, it is `strength` (0 to 1) of the way
    /// there. Fading to a strength of 0 brings the picture back.
    pub fn fade(&mut self, colour: Rgb, strength: Fx, ticks: u16) {
        let goal = strength.share();
        let strength = if ticks == 0 { goal } else { self.wash.strength };
        self.wash = Wash { colour, strength, goal, ticks_left: ticks };
    }

    /// Floods the picture with a colour at `strength` (0 to 1), which dies away over `ticks`.
    pub fn flash(&mut self, colour: Rgb, strength: Fx, ticks: u16) {
        self.fade(colour, strength, 0);
        self.fade(colour, Fx::ZERO, ticks);
    }

    /// Whether a fade or flash is still under way.
    pub fn is_fading(&self) -> bool {
        self.wash.ticks_left > 0
    }
}
