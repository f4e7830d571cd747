//! A sound device on Windows or macOS, through `cpal`.

use std::collections::VecDeque;
use std::sync::{Arc, Condvar, Mutex};

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use isolume_core::SAMPLE_RATE;

use super::{BUFFER, Block, RETRY};

/// The system holds about a third of [`BUFFER`] itself.
const QUEUE_SAMPLES: usize = SAMPLE_RATE as usize * BUFFER.as_millis() as usize * 2 / 3000;

#[derive(Default)]
struct Queue {
    samples: Mutex<VecDeque<i16>>,
    taken: Condvar,
}

pub(super) struct Device {
    queue: Arc<Queue>,
    _stream: cpal::Stream,
}

impl Device {
    /// Not every device takes the mixer's rate, so this keeps the device's own, and interpolates.
    pub(super) fn open() -> Option<Self> {
        let device = cpal::default_host().default_output_device()?;
        let config = device.default_output_config().ok()?.config();
        let step = SAMPLE_RATE as f32 / config.sample_rate as f32;
        let (queue, channels) = (Arc::<Queue>::default(), usize::from(config.channels));
        let (source, mut between, mut phase) = (queue.clone(), [0.0; 2], 0.0);
        let fill = move |output: &mut [f32], _: &cpal::OutputCallbackInfo| {
            let Ok(mut samples) = source.samples.lock() else { return };
            for frame in output.chunks_mut(channels) {
                phase += step;
                while phase >= 1.0 {
                    let next = f32::from(samples.pop_front().unwrap_or(0)) / 32768.0;
                    (between, phase) = ([between[1], next], phase - 1.0);
                }
                frame.fill(between[0] + (between[1] - between[0]) * phase);
            }
            source.taken.notify_one();
        };
        // A lost device stops asking for samples, which `write` notices.
        let stream = device.build_output_stream(config, fill, |_| (), None).ok()?;
        stream.play().ok()?;
        Some(Self { queue, _stream: stream })
    }

    /// Waits for space in the queue. It gives `None` if the device has been lost.
    pub(super) fn write(&mut self, block: &Block) -> Option<()> {
        let Queue { samples, taken } = &*self.queue;
        let is_full = |samples: &mut VecDeque<i16>| samples.len() >= QUEUE_SAMPLES;
        let (mut samples, wait) =
            taken.wait_timeout_while(samples.lock().ok()?, RETRY, is_full).ok()?;
        (!wait.timed_out()).then(|| samples.extend(block))
    }

    pub(super) fn keeps_time(&self) -> bool {
        true
    }
}
