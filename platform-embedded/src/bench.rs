//! The benchmark as firmware runs it, and what passes between that firmware and its host.
//!
//! The host puts a [`Job`] and a pack in the emulated flash, so one firmware serves every scene.

use crate::{Display, Painter};
use bytemuck::{Pod, Zeroable};
use isolume_core::bench::Motion;
use isolume_core::{Capacities, Error, Pack, Pool, Renderer, Size, Vec3, World};

/// What to run. The pack follows it in memory.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Job {
    /// An index into the pack's scenes.
    pub scene: u32,
    /// An index into [`Motion::EVERY`].
    pub motion: u32,
    /// How many of the motion's frames to draw.
    pub frames: u32,
    /// The screen's width and height.
    pub size: [u32; 2],
    /// 1 to look at `camera`, or 0 to leave the scene's camera alone.
    pub aimed: u32,
    /// See `aimed`.
    pub camera: Vec3,
    /// A board's system clock. QEMU has no use for it.
    pub megahertz: u32,
    /// How many of a board's cores may draw.
    pub cores: u32,
    /// 0 to give the cell cache no entries, or else 1.
    pub has_cache: u32,
    /// The pack's length.
    pub pack_bytes: u32,
}

impl Job {
    /// The capacities to run it with.
    pub fn capacities(&self, pack: &Pack<'_>) -> Capacities {
        let capacities = crate::boards::capacities(pack).with(Pool::SceneMemory, 0);
        // A game's firmware has no memory for scripts unless its pack has some.
        let has_scripts = !pack.tables().scripts.is_empty();
        let capacities =
            if has_scripts { capacities } else { capacities.with(Pool::ScriptWords, 0) };
        if self.has_cache == 0 { capacities.with(Pool::CacheEntries, 0) } else { capacities }
    }
}

/// One message from firmware under QEMU: its [`kind`], and numbers whose meaning that gives.
pub type Message = [u32; 5];

/// What a [`Message`] says.
pub mod kind {
    /// A count of instructions, then how far the clock went in them (low word, high word).
    pub const CALIBRATION: u32 = 1;
    /// The next colour of a new palette: its index, and `0xRRGGBB`.
    pub const COLOUR: u32 = 2;
    /// Left, top, width and height. The indices follow.
    pub const BAND: u32 = 3;
    /// The frame is finished: how far the clock went in it (low word, high word).
    pub const FRAME: u32 = 4;
    /// The run is finished: bytes of stack, of pools and of band buffer.
    pub const MEMORY: u32 = 5;
}

/// A scene going through a motion.
pub struct Benchmark<'a> {
    world: World<'a>,
    renderer: Renderer<'a>,
    motion: Motion,
}

impl<'a> Benchmark<'a> {
    /// `memory` needs `capacities.words()` words. Follow it with [`Benchmark::show`], which is apart so
    /// that the stack holds fewer copies of the world.
    #[inline(never)]
    pub fn new(
        job: &Job,
        pack: &Pack<'a>,
        capacities: &Capacities,
        memory: &'a mut [u32],
    ) -> Result<Self, Error> {
        let split = memory.split_at_mut_checked(capacities.renderer_words());
        let (for_renderer, for_world) = split.ok_or(Error::TooLittleMemory)?;
        let motion = *Motion::EVERY.get(job.motion as usize).ok_or(Error::Unknown("motion"))?;
        let renderer = Renderer::new(capacities, for_renderer)?;
        World::new(*pack, capacities, for_world).map(|world| Self { world, renderer, motion })
    }

    /// Shows the job's scene.
    #[inline(never)]
    pub fn show(&mut self, job: &Job) -> Result<(), Error> {
        let (scene, _) =
            self.world.pack().scenes().nth(job.scene as usize).ok_or(Error::NoScene)?;
        self.world.show(scene)?;
        self.world.set_screen(Size::from(job.size));
        if job.aimed != 0 {
            self.world.look_at(job.camera);
        }
        Ok(())
    }

    /// See [`Motion::place`].
    pub fn pose(&mut self, frame: u32) {
        self.motion.place(&mut self.world, frame);
    }

    /// The part that is timed: from the moved world, through its particles' ticks, to finished bands.
    #[inline(never)]
    pub fn draw<D: Display>(
        &mut self,
        painter: &mut Painter<'_>,
        display: &mut D,
    ) -> Result<(), D::Error> {
        self.motion.advance_particles(&mut self.world);
        let mut frame = self.renderer.frame(&self.world);
        let mut changes = frame.changed();
        if self.motion.redraws_everything() {
            changes.add(frame.rect());
        }
        painter.paint_changes(changes, &mut frame, &|_| {}, display)
    }
}
