//! Finding the pitch of sampled sound, by the YIN method of de Cheveigné and Kawahara.

/// A lag is taken at once if the normalised difference there is under this.
const CLEAR: f32 = 0.15;
/// Failing that, the best lag is taken if it is under this.
const DOUBTFUL: f32 = 0.4;
/// A short period is measured again over as many cycles as fill this many values.
const REFINED_LAG: f64 = 48.0;

/// The period of `values`, if they have one of up to half their length.
pub(super) fn period(values: &[f32]) -> Option<f64> {
    let half = values.len() / 2;
    let difference = |lag: usize| {
        let (early, late) = (&values[..half], &values[lag.min(half)..][..half]);
        let (mut sum, mut index) = (0.0, 0);
        while index < half {
            sum += (early[index] - late[index]) * (early[index] - late[index]);
            index += 1;
        }
        sum
    };
    let (mut total, mut best) = (0.0, (DOUBTFUL, None));
    for lag in 1..half {
        let here = difference(lag);
        total += here;
        let normalised = here * lag as f32 / total;
        if normalised < best.0 {
            best = (normalised, Some(lag));
        } else if best.0 < CLEAR {
            break;
        }
    }
    // The lowest point of the parabola through a lag and its neighbours.
    let refine = |lag: usize| {
        let [before, at, after] = [lag - 1, lag, lag + 1].map(difference).map(f64::from);
        let curve = before + after - 2.0 * at;
        lag as f64
            + if curve > 0.0 { ((before - after) / (2.0 * curve)).clamp(-1.0, 1.0) } else { 0.0 }
    };
    let (mut period, mut cycles) = (refine(best.1?).max(2.0), 1.0);
    while period * cycles < REFINED_LAG.min(half as f64 / 2.0 - 2.0) {
        cycles *= 2.0;
        period = refine((period * cycles).round() as usize) / cycles;
    }
    Some(period)
}

/// The period of a wave that would cross zero as often as `values` do. It says how bright noise is.
pub(super) fn crossing_period(values: &[f32]) -> f64 {
    let crossings = values.windows(2).filter(|it| (it[0] < 0.0) != (it[1] < 0.0)).count();
    2.0 * values.len() as f64 / crossings.max(1) as f64
}
