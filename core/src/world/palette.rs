//! The colours on screen: the shown scene's palette, cycled, faded and flashed.

use super::WorldState;
use crate::math::{Fx, Rgb};
use crate::pack::format::{Cycle, Span};
use crate::save::{Fields, Saved};
use bytemuck::{Pod, Zeroable};

/// A colour blended over the whole picture, and how its strength is changing.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Fade {
    strength: Fx,
    goal: Fx,
    ticks_left: u32,
    colour: Rgb,
    reserved: u8,
}

impl Fade {
    /// Starts toward `strength` from the strength that it has now.
    pub(crate) fn start(&mut self, colour: Rgb, strength: Fx, ticks: u16) {
        (self.colour, self.goal, self.ticks_left) = (colour, strength.share(), ticks.into());
        if ticks == 0 {
            self.strength = self.goal;
        }
    }

    pub(crate) fn colour(&self) -> Rgb {
        self.colour
    }

    pub(crate) fn is_running(&self) -> bool {
        self.ticks_left > 0
    }

    pub(crate) fn advance(&mut self) {
        if self.is_running() {
            self.strength += (self.goal - self.strength) / self.ticks_left as i32;
            self.ticks_left -= 1;
        }
    }
}

impl Saved for Fade {
    fn fields(&mut self, fields: &mut Fields<'_>) {
        let Self { strength, goal, ticks_left, colour, reserved: _ } = self;
        fields.tagged(1, strength);
        fields.tagged(2, goal);
        fields.tagged(3, ticks_left);
        fields.tagged(4, colour);
        (*strength, *goal, *ticks_left) =
            (strength.share(), goal.share(), u32::min(*ticks_left, 0xffff));
    }
}

/// The colour of each palette index at one moment.
#[derive(Clone, Copy, Debug)]
pub struct Palette<'a> {
    /// Before cycling and fading.
    pub(crate) colours: &'a [Rgb],
    pub(crate) cycles: &'a [Cycle],
    ticks: u32,
    fade: Rgb,
    /// In 256ths.
    strength: u32,
}

impl Palette<'_> {
    /// The colours in order: at least one and at most 256.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Rgb> {
        (0..self.colours.len()).map(|index| self.colour(index as u8))
    }

    /// The colour of one index; black, faded, for an index that is not used.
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
        let mix = |own: u8, fade: u8| {
            ((u32::from(own) * (256 - self.strength) + u32::from(fade) * self.strength + 128) >> 8)
                as u8
        };
        Rgb::new(mix(colour.r, self.fade.r), mix(colour.g, self.fade.g), mix(colour.b, self.fade.b))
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

    /// Changes when the cycles or the fade do; it does not tell one scene from another.
    pub(crate) fn state(&self) -> [u32; 2] {
        let turns = self
            .cycles
            .iter()
            .fold(0_u32, |sum, it| sum.wrapping_mul(257).wrapping_add(self.turns(it)));
        let fade =
            if self.strength == 0 { 0 } else { self.fade.to_hex() << 8 | (self.strength - 1) };
        [turns << 1 | u32::from(self.strength == 0), fade]
    }
}

impl<'a> WorldState<'a> {
    pub(crate) fn palette(&self) -> Palette<'a> {
        let all = &self.pack.tables;
        let (colours, cycles) = self.active.map_or((&[Rgb::BLACK][..], &[][..]), |scene| {
            let shading = &scene.record.shading;
            let bytes =
                Span { start: shading.palette, len: 3 * u32::from(shading.colours) }.of(all.bytes);
            (bytemuck::cast_slice(bytes), shading.cycles.of(all.cycles))
        });
        let strength = (self.fade.strength.to_bits() >> 8) as u32;
        Palette { colours, cycles, ticks: self.ticks, fade: self.fade.colour, strength }
    }
}
