//! A game, its world and its renderer, run together.

use super::{Game, Input};
use crate::{Capacities, Error, Frame, Pack, Renderer, World};

/// What a platform drives: call [`Engine::tick`] 60 times a second, and draw [`Engine::frame`]
/// as often as there is time for.
pub struct Engine<'a, G> {
    world: World<'a>,
    renderer: Renderer<'a>,
    game: G,
}

impl Capacities {
    /// The 32-bit words that [`Engine::start`] needs.
    pub const fn words(&self) -> usize {
        self.world_words() + self.renderer_words()
    }
}

impl<'a, G: Game> Engine<'a, G> {
    /// Shows the pack's first scene and starts the game, all in `memory`.
    pub fn start(
        pack: Pack<'a>,
        capacities: &Capacities,
        memory: &'a mut [u32],
    ) -> Result<Self, Error> {
        let (for_world, for_renderer) =
            memory.split_at_mut_checked(capacities.world_words()).ok_or(Error::TooLittleMemory)?;
        let renderer = Renderer::new(capacities, for_renderer)?;
        let mut world = World::new(pack, capacities, for_world)?;
        world.set_screen(G::SCREEN);
        let (first, _) = pack.scenes().next().ok_or(Error::NoScene)?;
        world.show(first)?;
        let game = G::start(&mut world)?;
        Ok(Self { world, renderer, game })
    }

    /// Plays one tick.
    pub fn tick(&mut self, input: Input) -> Result<(), Error> {
        self.game.tick(&mut self.world, input)?;
        self.world.advance();
        Ok(())
    }

    /// The picture as it is now.
    pub fn frame(&mut self) -> Frame<'_> {
        self.renderer.frame(&self.world)
    }

    /// The game.
    pub fn game(&self) -> &G {
        &self.game
    }

    /// The world.
    pub fn world(&self) -> &World<'a> {
        &self.world
    }

    /// The world, to change.
    pub fn world_mut(&mut self) -> &mut World<'a> {
        &mut self.world
    }

    /// The renderer.
    pub fn renderer(&mut self) -> &mut Renderer<'a> {
        &mut self.renderer
    }
}
