//! The firmware that `emulate` runs. Its display is the host, which keeps the picture as a panel
//! would and hashes it.
#![no_std]
#![no_main]

use core::convert::Infallible;
use isolume_core::{Error, Pack, Rect, Rgb, Scratch, Size};
use isolume_embedded::bench::{Benchmark, Job, Message, kind};
use isolume_embedded::boards::BAND_ROWS;
use isolume_embedded::{Display, Painter};
use isolume_qemu::cpu::{stopwatch_start, stopwatch_stop, stopwatch_take};
use isolume_qemu::memory;
use semihosting::io::{self, Write};

unsafe extern "C" {
    /// Where the host puts the job, and the pack after it.
    static _job: Job;
}

static mut SCRATCH: Scratch = Scratch::new();

#[unsafe(no_mangle)]
extern "C" fn main() -> ! {
    memory::paint_stack();
    if let Err(error) = run() {
        isolume_qemu::fail(&error);
    }
    semihosting::process::exit(0)
}

/// An open pack is large, and the world keeps its own, so this one leaves the stack before drawing.
#[inline(never)]
fn with_pack<'a, T>(
    bytes: &'a [u8],
    then: impl FnOnce(&Pack<'a>) -> Result<T, Error>,
) -> Result<T, Error> {
    then(Pack::open(bytes).as_ref().map_err(|error| *error)?)
}

#[inline(never)]
fn run() -> Result<(), Error> {
    let scratch = &raw mut SCRATCH;
    // SAFETY: this runs once, and the host has loaded a job and a pack of the length it gives.
    let (job, pack, scratch, mut spare) = unsafe {
        let pack = (&raw const _job).wrapping_add(1).cast::<u8>();
        let pack = core::slice::from_raw_parts(pack, _job.pack_bytes as usize);
        (&_job, pack, &mut *scratch, memory::spare())
    };
    let Ok(out) = io::stdout() else { isolume_qemu::fail(&"semihosting is off") };
    let mut host = Host { out, size: job.size.into() };
    host.tell(isolume_qemu::calibration());

    let capacities = with_pack(pack, |pack| Ok(job.capacities(pack)))?;
    let band_words = BAND_ROWS * job.size[0] as usize / 4;
    let mut take = |words: usize| spare.split_off_mut(..words).ok_or(Error::TooLittleMemory);
    let mut painter = Painter::new(scratch, bytemuck::cast_slice_mut(take(band_words)?));
    let pools = take(capacities.words())?;
    // Moving it out of the result would keep a second copy on the stack.
    let mut started = with_pack(pack, |pack| Benchmark::new(job, pack, &capacities, pools));
    let benchmark = started.as_mut().map_err(|error| *error)?;
    benchmark.show(job)?;

    for frame in 0..job.frames {
        benchmark.pose(frame);
        stopwatch_start();
        let Ok(()) = benchmark.draw(&mut painter, &mut host);
        stopwatch_stop();
        let clock = stopwatch_take();
        host.tell([kind::FRAME, clock as u32, (clock >> 32) as u32, 0, 0]);
    }
    let [stack, pools, band] =
        [memory::deepest_stack(), 4 * capacities.words(), 4 * band_words].map(|it| it as u32);
    host.tell([kind::MEMORY, stack, pools, band, 0]);
    Ok(())
}

struct Host {
    out: io::Stdout,
    size: Size,
}

impl Host {
    fn tell(&mut self, message: Message) {
        self.write(bytemuck::bytes_of(&message));
    }

    fn write(&mut self, bytes: &[u8]) {
        if self.out.write_all(bytes).is_err() {
            semihosting::process::exit(1);
        }
    }
}

/// Sending is not timed.
impl Display for Host {
    type Error = Infallible;

    fn size(&self) -> Size {
        self.size
    }

    fn set_palette(&mut self, colours: impl Iterator<Item = Rgb>) -> Result<(), Infallible> {
        stopwatch_stop();
        for (index, colour) in (0..).zip(colours) {
            self.tell([kind::COLOUR, index, colour.to_hex(), 0, 0]);
        }
        stopwatch_start();
        Ok(())
    }

    fn send(&mut self, area: Rect, indices: &[u8]) -> Result<(), Infallible> {
        stopwatch_stop();
        self.tell([kind::BAND, area.left() as u32, area.top() as u32, area.width(), area.height()]);
        self.write(indices);
        stopwatch_start();
        Ok(())
    }
}
