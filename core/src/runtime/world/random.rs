//! The world's two streams of random numbers.

use super::World;
use crate::math::Random;

/// # Random numbers
impl World<'_> {
    /// Random numbers for whatever affects play. The stream is part of the world's state, so it
    /// replays and is in the [hash](World::hash).
    ///
    /// Every game starts with the same seed. For play that differs each time and still replays,
    /// seed it with the tick at which the player leaves the title screen:
    ///
    #[doc = example_world!()]
    /// *world.random() = Random::seeded(world.ticks());
    /// let gold = world.random().range(5..=20);
    /// # assert!((5..=20).contains(&gold));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn random(&mut self) -> &mut Random {
        &mut self.state.random
    }

    /// Random numbers for what is only seen or heard. The stream is not part of the world's state,
    /// so adding or changing an effect leaves play, replays and the hash as they were.
    pub fn effects_random(&mut self) -> &mut Random {
        &mut self.state.effects_random
    }
}
