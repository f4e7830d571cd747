//! Particles.

use super::World;
use crate::error::Error;
use crate::gameplay::particles;
use crate::math::Vec3;
use crate::pack::format::HAS_EMITTERS;
use crate::pack::{ElementId, Pack, Particles};
use crate::render::particles::{PARTICLE_RENDERER, ParticleRenderer};
use crate::world::WorldState;

/// The only way from the rest of the engine to the code for particles.
pub(super) struct ParticleSystem {
    restart: fn(&mut WorldState<'_>),
    advance: fn(&mut WorldState<'_>),
    pub(super) renderer: &'static ParticleRenderer,
}

static SYSTEM: ParticleSystem = ParticleSystem {
    restart: particles::restart,
    advance: particles::advance,
    renderer: &PARTICLE_RENDERER,
};

impl ParticleSystem {
    pub(super) fn for_emitters_of(pack: &Pack<'_>) -> Option<&'static Self> {
        if HAS_EMITTERS && !pack.tables.emitters.is_empty() { Some(&SYSTEM) } else { None }
    }
}

/// # Particles
///
/// They are only seen: nothing collides with them, and no hash, save or replay depends on them.
/// They need space in [`Pool::Particles`](crate::Pool::Particles), and go when another scene is shown.
impl World<'_> {
    /// Makes a burst of particles in the shown scene, in place of others if the pool is full.
    /// It fails if the pool has no space at all. While 16 other kinds are alive, it makes none.
    ///
    #[doc = example_world!()]
    /// world.emit(&Particles::SPARKS, Vec3::from_ints(40, 40, 10), 12)?;
    /// assert_eq!(world.particle_count(), 12);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn emit(&mut self, kind: &Particles, position: Vec3, count: usize) -> Result<(), Error> {
        self.state.shown()?;
        self.state.particles.ensure_exists()?;
        self.particle_system = Some(&SYSTEM);
        particles::burst(&mut self.state, kind, position, count);
        Ok(())
    }

    /// The kind that the shown scene's `<particles>` with this id makes.
    pub fn find_particles(&self, id: ElementId) -> Result<Particles, Error> {
        let mut emitters = self.state.pack.tables.emitters.iter();
        let found = emitters.find(|it| it.id.hash == id.0 && self.state.is_shown(it.scene as u8));
        found.map(|it| it.kind).ok_or(Error::Unknown("particles"))
    }

    /// How many particles are alive.
    pub fn particle_count(&self) -> usize {
        self.state.particles.len
    }

    pub(crate) fn advance_particles(&mut self) {
        if let Some(system) = self.particle_system {
            (system.advance)(&mut self.state);
        }
    }

    pub(in crate::runtime) fn restart_particles(&mut self) {
        if let Some(system) = self.particle_system {
            (system.restart)(&mut self.state);
        }
    }
}
