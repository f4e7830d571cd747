//! The public [`World`]. It holds the state and the systems, and each method forwards to one of
//! them. Each file here is one topic of its documentation.

// The documentation lists the topics in this order, and the blank lines keep rustfmt from sorting them.
mod scenes;

mod actors;

mod movement;

mod carrying;

mod queries;

mod lights;

mod cameras;

mod holes;

mod areas;

mod tiles;

mod entities;

mod dialogue;

mod items;

mod languages;

mod time;

mod random;

mod particles;

mod drawing;

mod sound;

mod entity_tick;

use super::saves::{Saves, SceneMemory};
use crate::capacities::{Capacities, Pool};
use crate::error::Error;
use crate::gameplay::{Dialogue, Entities};
use crate::math::Size;
use crate::memory::Arena;
use crate::pack::Pack;
use crate::pack::format::HAS_TOUCH;
use crate::runtime::soundscape::Soundscape;
use crate::sim::{BroadPhase, Query, Solver};
use crate::world::WorldState;

/// The loaded scenes and what is in them.
///
/// Several scenes can be loaded, each keeping its state, and one is shown. Making things and
/// finding them by id happen in the shown scene; handles work wherever their owner is.
///
/// Its methods are grouped by topic: [setting up](#setting-up), [scenes](#scenes),
/// [actors](#actors), [movement](#movement), [carrying](#carrying),
/// [sight and light](#sight-and-light),
/// [lights](#lights), [cameras and the screen](#cameras-and-the-screen),
/// [doors and materials](#doors-and-materials), [areas and rooms](#areas-and-rooms),
/// [tiles](#tiles),
/// [entities](#entities), [dialogue](#dialogue), [items](#items), [languages](#languages),
/// [time](#time), [sound](#sound), [saves](#saves), [random numbers](#random-numbers),
/// [particles](#particles) and [colours and drawing](#colours-and-drawing).
pub struct World<'a> {
    pub(crate) state: WorldState<'a>,
    pub(crate) broad_phase: BroadPhase<'a>,
    pub(super) entities: Entities<'a>,
    pub(super) scene_memory: SceneMemory<'a>,
    pub(super) saves: Saves<'a>,
    soundscape: Soundscape,
    dialogue: Option<Dialogue<'a>>,
    /// Whether one of the entities' ticks is under way, in which case the clock has been consulted
    /// already.
    pub(super) is_in_entity_tick: bool,
    /// Whether the pack has any `<touch>`.
    has_touch_damage: bool,
    /// `None` until something may be carried, for the same reason as `particle_system`.
    load_updater: Option<fn(&mut Solver<'_, '_>)>,
    /// `None` until there may be particles, so that a game with none links none of their code.
    particle_system: Option<&'static particles::ParticleSystem>,
}

impl Capacities {
    /// The 32-bit words that [`World::new`] needs.
    pub const fn world_words(&self) -> usize {
        WorldState::words(self)
            + BroadPhase::words(self)
            + Entities::words(self)
            + SceneMemory::words(self)
            + Dialogue::words(self)
    }
}

/// # Setting up
impl<'a> World<'a> {
    /// An empty world with a 240x240 screen, living in `memory`.
    ///
    /// Any words beyond [`Capacities::world_words`] hold a copy of the shown scene's shade tables and
    /// then of its textures, as far as they fit. That helps where the pack lies in slow flash.
    pub fn new(
        pack: Pack<'a>,
        capacities: &Capacities,
        memory: &'a mut [u32],
    ) -> Result<Self, Error> {
        let arena = &mut Arena::new(memory);
        let (broad_phase, entities) =
            (BroadPhase::new(capacities, arena)?, Entities::new(capacities, arena)?);
        let scene_memory = SceneMemory::new(&pack.tables, capacities, arena)?;
        let dialogue = Dialogue::new(&pack.tables, capacities, arena)?;
        // The state is made last, as it takes whatever memory is left.
        let state = WorldState::new(pack, capacities, arena)?;
        Ok(Self {
            state,
            broad_phase,
            entities,
            scene_memory,
            dialogue,
            saves: Saves::default(),
            soundscape: Soundscape::new(),
            is_in_entity_tick: false,
            load_updater: None,
            has_touch_damage: HAS_TOUCH && pack.tables.has_touch_damage(),
            particle_system: particles::ParticleSystem::for_emitters_of(&pack),
        })
    }

    /// The content that the world is made from.
    pub fn pack(&self) -> &Pack<'a> {
        &self.state.pack
    }

    /// The screen's size in pixels.
    pub fn screen(&self) -> Size {
        self.state.screen()
    }

    /// Sets the screen's size, limited to 1 to [`MAX_SCREEN`](crate::MAX_SCREEN) pixels each way.
    pub fn set_screen(&mut self, size: Size) {
        self.state.set_screen(size);
    }

    /// The most that one of the world's pools has held at once; `None` for other pools.
    pub fn peak(&self, pool: Pool) -> Option<usize> {
        if pool == Pool::SceneMemory {
            return Some(self.scene_memory.peak());
        }
        self.state.peak(pool).or_else(|| self.entities.peak_of(pool))
    }

    pub(super) fn query(&self) -> Query<'_, 'a> {
        Query { world: &self.state, broad_phase: &self.broad_phase }
    }

    #[inline(always)]
    pub(super) fn solver(&mut self) -> Solver<'_, 'a> {
        self.systems().1
    }

    /// The entity system, and the solver that it acts through.
    #[inline(always)]
    pub(super) fn systems(&mut self) -> (&mut Entities<'a>, Solver<'_, 'a>) {
        (&mut self.entities, Solver { world: &mut self.state, broad_phase: &mut self.broad_phase })
    }
}
