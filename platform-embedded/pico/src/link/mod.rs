//! The link to the panel. Pixels and commands go into a queue, which interrupts empty onto the
//! wire, so drawing waits only when it is a whole queue ahead.

mod queue;
mod spi;
mod tearing;

pub(crate) use queue::Buffer;

use crate::Board;
use crate::chip::{self, pac::Interrupt, registers};
use core::convert::Infallible;
use core::mem::MaybeUninit;
use isolume_embedded::Link;
use isolume_embedded::boards::{WIRE_BUFFER_PIXELS, WIRE_BUFFERS};
use queue::{Queue, Transfer};

static mut BUFFERS: [Buffer; WIRE_BUFFERS] = [[0; WIRE_BUFFER_PIXELS]; WIRE_BUFFERS];
/// [`DmaLink::start`] fills this in, before it enables the interrupts that use it.
static mut QUEUE: MaybeUninit<Queue> = MaybeUninit::uninit();

/// `work` must not call this again.
#[inline(always)]
fn with_queue<T>(work: impl FnOnce(&mut Queue) -> T) -> T {
    let queue = &raw mut QUEUE;
    // SAFETY: a link has been started, only the first core comes here, and its interrupts are off.
    cortex_m::interrupt::free(|_| work(unsafe { (*queue).assume_init_mut() }))
}

/// Waits until `ready` gives something. It advances the queue itself, since a panic is shown with
/// interrupts off.
#[inline(always)]
fn wait_for<T>(mut ready: impl FnMut(&mut Queue) -> Option<T>) -> T {
    loop {
        let found = with_queue(|queue| {
            queue.advance(false);
            ready(queue)
        });
        if let Some(found) = found {
            return found;
        }
    }
}

#[unsafe(no_mangle)]
extern "C" fn DMA_IRQ_0() {
    // SAFETY: 1 is the bit of channel 0.
    registers().DMA.ints0().write(|w| unsafe { w.bits(1) });
    with_queue(|queue| queue.advance(false));
}

/// Proves that a link has been started, and can wait for it.
#[derive(Clone, Copy)]
pub(crate) struct Wire(());

impl Wire {
    /// Waits until the last bit has left.
    #[inline(never)]
    pub(crate) fn drain(self) {
        wait_for(|queue| queue.is_idle().then(|| queue.bus.drain()));
    }

    /// Lengthens the queue.
    #[cold]
    pub(crate) fn add_buffers(self, buffers: &'static mut [Buffer]) {
        with_queue(|queue| queue.add_buffers(buffers));
    }
}

pub(crate) struct DmaLink {
    /// The buffer that is being filled.
    filling: Option<&'static mut Buffer>,
}

impl DmaLink {
    /// Takes over the SPI controllers and DMA, whatever they were doing, and resets the panel.
    ///
    /// # Safety
    /// Any earlier link must never be used again, nor may its interrupts run.
    #[cold]
    pub(crate) unsafe fn start(board: &Board) -> Self {
        let (queue, buffers) = (&raw mut QUEUE, &raw mut BUFFERS);
        // SAFETY: the caller vouches that nothing else uses these, and the bus has stopped DMA.
        unsafe { (*queue).write(Queue::new(spi::Bus::start(board))).add_buffers(&mut *buffers) };
        chip::enable_interrupt(Interrupt::DMA_IRQ_0);
        if let Some(pin) = board.tearing {
            tearing::start(pin);
        }
        Self { filling: None }
    }

    pub(crate) fn wire(&self) -> Wire {
        Wire(())
    }

    #[inline(never)]
    fn push(&mut self, transfer: Transfer) {
        wait_for(|queue| (!queue.waiting.is_full()).then_some(()));
        with_queue(|queue| {
            let _ = queue.waiting.push_back(transfer);
            queue.advance(false);
        });
    }
}

impl Link for DmaLink {
    type Error = Infallible;

    /// Between frames a command is sent at once, because set-up times its delays from there.
    fn command(&mut self, command: u8, arguments: &[u8]) -> Result<(), Infallible> {
        match heapless::Vec::from_slice(arguments) {
            Ok(arguments) if with_queue(|queue| queue.is_mid_frame) => {
                self.push(Transfer::Command(command, arguments));
            }
            _ => {
                self.wire().drain();
                with_queue(|queue| queue.bus.command(command, arguments));
            }
        }
        Ok(())
    }

    fn buffer(&mut self) -> &mut [u16] {
        &mut **self.filling.get_or_insert_with(|| wait_for(|queue| queue.free_buffers.pop()))
    }

    fn send(&mut self, count: usize) -> Result<(), Infallible> {
        if let Some(buffer) = self.filling.take_if(|_| count > 0) {
            self.push(Transfer::Pixels(buffer, count.min(WIRE_BUFFER_PIXELS) as u16));
        }
        Ok(())
    }

    /// The queue does the waiting. This waits only for the last frame to start, so that small
    /// frames cannot pile up and delay the picture.
    fn wait_for_blanking(&mut self) {
        wait_for(|queue| {
            (!queue.holds_frame).then(|| (queue.holds_frame, queue.is_mid_frame) = (true, true))
        });
        self.push(Transfer::FrameStart);
    }

    fn end_frame(&mut self) {
        with_queue(|queue| queue.is_mid_frame = false);
    }
}
