//! The queue of what is waiting to be sent to the panel.

use super::spi::Bus;
use heapless::{Deque, Vec};
use isolume_embedded::boards::{WIRE_BUFFER_PIXELS, WIRE_BUFFERS};
use isolume_embedded::spare_ram::EXTRA_WIRE_BUFFERS;

pub(crate) type Buffer = [u16; WIRE_BUFFER_PIXELS];

const MOST_BUFFERS: usize = WIRE_BUFFERS + EXTRA_WIRE_BUFFERS;

pub(super) enum Transfer {
    /// A command and its arguments. Those that open a window have four at most.
    Command(u8, Vec<u8, 4, u8>),
    /// A buffer, and how many of its pixels to send.
    Pixels(&'static mut Buffer, u16),
    /// Holds back what follows until the panel's scan is in the right place.
    FrameStart,
}

pub(super) struct Queue {
    pub(super) bus: Bus,
    pub(super) waiting: Deque<Transfer, 32>,
    pub(super) free_buffers: Vec<&'static mut Buffer, MOST_BUFFERS>,
    /// The buffer that DMA is reading.
    sending: Option<&'static mut Buffer>,
    buffer_count: usize,
    /// Whether a [`Transfer::FrameStart`] is waiting. There is never more than one.
    pub(super) holds_frame: bool,
    /// Whether more of the latest frame is still to be added.
    pub(super) is_mid_frame: bool,
    /// Whether the tearing signal is arriving. While it is not, frames are not held back.
    pub(super) is_synchronised: bool,
}

impl Queue {
    pub(super) fn new(bus: Bus) -> Self {
        Self {
            bus,
            waiting: Deque::new(),
            free_buffers: Vec::new(),
            sending: None,
            buffer_count: 0,
            holds_frame: false,
            is_mid_frame: false,
            is_synchronised: false,
        }
    }

    pub(super) fn add_buffers(&mut self, buffers: &'static mut [Buffer]) {
        for buffer in buffers.iter_mut().take(MOST_BUFFERS - self.buffer_count) {
            self.buffer_count += 1;
            let _ = self.free_buffers.push(buffer);
        }
    }

    pub(super) fn is_idle(&self) -> bool {
        self.waiting.is_empty() && self.sending.is_none()
    }

    /// Starts whatever can be started. `is_scan_ready` says that a frame which began now would
    /// follow the panel's scan down the screen.
    #[inline(never)]
    pub(super) fn advance(&mut self, is_scan_ready: bool) {
        if self.bus.is_reading() {
            return;
        }
        if let Some(buffer) = self.sending.take() {
            let _ = self.free_buffers.push(buffer);
        }
        while self.sending.is_none() {
            let is_held = self.is_synchronised && !(is_scan_ready && self.has_head_start());
            if is_held && matches!(self.waiting.front(), Some(Transfer::FrameStart)) {
                return;
            }
            match self.waiting.pop_front() {
                None => return,
                Some(Transfer::FrameStart) => self.holds_frame = false,
                Some(Transfer::Command(command, arguments)) => {
                    self.bus.command(command, &arguments);
                }
                Some(Transfer::Pixels(buffer, count)) => {
                    // SAFETY: the buffer stays in `sending` until DMA has finished.
                    unsafe { self.bus.send(&buffer[..usize::from(count)]) };
                    self.sending = Some(buffer);
                }
            }
        }
    }

    /// Whether enough of the held frame is drawn that the rest will arrive before the next scan.
    fn has_head_start(&self) -> bool {
        let is_half_full = 2 * self.free_buffers.len() <= self.buffer_count;
        !self.is_mid_frame || is_half_full || self.waiting.is_full()
    }
}
