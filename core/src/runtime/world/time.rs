//! The clock, and the end of a tick.

use super::World;
use crate::pack::format::HAS_PLATFORMS;
use crate::time::Clock;

/// # Time
impl World<'_> {
    /// How many ticks have passed. It wraps after two years.
    pub fn ticks(&self) -> u32 {
        self.state.ticks()
    }

    /// How fast time runs.
    pub fn clock(&self) -> &Clock {
        &self.state.clock
    }

    /// How fast time runs, to change.
    pub fn clock_mut(&mut self) -> &mut Clock {
        &mut self.state.clock
    }

    /// Lets one tick pass, or as many as the [`Clock`] says: animations, flicker, platforms, particles
    /// and elastic cameras move on, and pushable things fall. Fades move on by one tick whatever the clock says.
    /// [`Engine`](crate::Engine) calls it after each [`Game::tick`](crate::Game::tick).
    pub fn advance(&mut self) {
        self.state.fade.advance();
        (0..self.state.clock.take()).rev().for_each(|left| self.end_tick(left == 0));
    }

    pub(in crate::runtime) fn end_tick(&mut self, is_games_turn_next: bool) {
        self.state.ticks = self.state.ticks.wrapping_add(1);
        self.state.play_frame_sounds();
        self.state.advance_animations();
        if HAS_PLATFORMS && !self.state.pack.tables.platform_paths.is_empty() {
            self.solver().advance_platforms();
        }
        self.solver().settle_bodies(is_games_turn_next);
        self.update_loads();
        self.state.advance_cameras();
        self.advance_particles();
    }

    /// How many ticks a move that the game makes now lasts.
    pub(in crate::runtime) fn ticks_due(&self) -> u32 {
        if self.is_in_entity_tick { 1 } else { self.state.clock.due() }
    }

    /// Whether time stands still. The console can tick the entities while the clock is paused.
    pub(in crate::runtime) fn is_frozen(&self) -> bool {
        self.state.clock.is_paused() && !self.is_in_entity_tick
    }

    /// The ticks that the game asks to let pass, or none while time stands still.
    pub(in crate::runtime) fn unless_frozen(&self, ticks: u32) -> u32 {
        if self.is_frozen() { 0 } else { ticks }
    }
}
