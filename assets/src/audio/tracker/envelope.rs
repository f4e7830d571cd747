//! An instrument's volume envelope.

/// Times are in ticks, and levels from 0 to 1.
pub(super) struct Envelope {
    /// There is at least one.
    pub points: Vec<(usize, f64)>,
    /// Where it waits until the note is released.
    pub sustain: Option<usize>,
    /// The start and end of its loop.
    pub repeat: Option<(usize, usize)>,
}

impl Envelope {
    /// The level at `time`, which then moves on by a tick.
    pub fn step(&self, time: &mut usize, is_released: bool) -> f64 {
        if let Some((start, end)) = self.repeat
            && *time == end
            // A release lets a note out of a loop that ends on the sustain point.
            && !(is_released && self.sustain == Some(end))
        {
            *time = start;
        }
        let level = self.level(*time);
        if is_released || self.sustain != Some(*time) {
            *time += 1;
        }
        level
    }

    fn level(&self, time: usize) -> f64 {
        let next = self.points.iter().position(|it| it.0 > time);
        match next {
            None => self.points[self.points.len() - 1].1,
            Some(0) => self.points[0].1,
            Some(next) => {
                let ((from, a), (to, b)) = (self.points[next - 1], self.points[next]);
                a + (b - a) * (time - from) as f64 / (to - from) as f64
            }
        }
    }
}
