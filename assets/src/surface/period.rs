//! Keeps tiles on the world's grid when their size on screen is not a whole number of pixels.
//!
//! A texture repeats after a whole number of pixels, so it holds as many tiles as bring it close to
//! one. The little that it still drifts is taken back in zones, each of which starts it afresh.

use std::ops::RangeInclusive;

/// The side that a texture may grow to by holding several tiles.
const LONGEST: f64 = 300.0;
/// A period is good enough if it drifts by a pixel in no fewer than this many.
const GOOD_LENGTH: f64 = 500.0;
/// Each zone is one more face to draw, so it is at least this many pixels and world units long.
const SHORTEST_ZONE: f64 = 256.0;
/// How far into a tile zones meet: away from its edges and its middle, where joints are drawn.
const SEAM: f64 = 0.43;

/// How a pattern repeats along one axis.
#[derive(Clone, Copy, Debug)]
pub(super) struct Period {
    /// A tile's true size, in pixels.
    pub tile: f64,
    /// The pattern has this many tiles in `pixels`.
    pub tiles: u32,
    pub pixels: u32,
}

/// Where a pixel lies in a row of tiles whose edges are rounded to whole pixels.
#[derive(Clone, Copy)]
pub(super) struct InTile {
    pub tile: i64,
    pub offset: u32,
    pub width: u32,
}

impl InTile {
    /// For tiles of `size` pixels that start at 0.
    pub fn of(pixel: i64, size: f64) -> Self {
        let tile = ((pixel as f64 + 0.5) / size).ceil() as i64 - 1;
        let width = (edge(tile + 1, size) - edge(tile, size)).max(1);
        let offset = (pixel - edge(tile, size)).clamp(0, width - 1);
        Self { tile, offset: offset as u32, width: width as u32 }
    }
}

fn edge(tile: i64, size: f64) -> i64 {
    (tile as f64 * size + 0.5).floor() as i64
}

impl Period {
    /// One tile of a whole number of pixels.
    pub fn whole(pixels: u32) -> Self {
        Self { tile: pixels.into(), tiles: 1, pixels }
    }

    /// The periods for a tile of this size in pixels.
    pub fn of_tile(size: [f64; 2]) -> [Self; 2] {
        match size.iter().all(|side| side.fract() == 0.0) {
            true => size.map(|side| Self::whole(side as u32)),
            false => size.map(|side| Self::within(side, 0.0..=LONGEST)),
        }
    }

    /// The shortest of these lengths that is good enough, or else the one that drifts least.
    pub fn within(tile: f64, lengths: RangeInclusive<f64>) -> Self {
        let most = ((lengths.end() / tile) as u32).max(1);
        let least = ((lengths.start() / tile).ceil() as u32).clamp(1, most);
        let of = |tiles: u32, step: f64| {
            let pixels = (f64::from(tiles) * tile / step).round().max(1.0) * step;
            Self { tile, tiles, pixels: pixels as u32 }
        };
        // A multiple of 4 fills the map's patches. Any other even side doubles the texture.
        let all = (least..=most).map(|tiles| of(tiles, 4.0));
        let best = all.clone().min_by(|a, b| a.drift().total_cmp(&b.drift()));
        let good = all.clone().find(|it| it.drift() * GOOD_LENGTH <= tile);
        good.or(best.filter(|it| it.drift() <= 1.25)).unwrap_or(of(least, 2.0))
    }

    /// The same length, as a single tile.
    pub fn as_one_tile(self) -> Self {
        Self { tile: self.tile * f64::from(self.tiles), tiles: 1, ..self }
    }

    /// Whether it is one tile of just its true size.
    pub fn is_whole(self) -> bool {
        self.tiles == 1 && self.drift() == 0.0
    }

    /// The mean size of the tiles in the pattern.
    pub fn stored_tile(self) -> f64 {
        f64::from(self.pixels) / f64::from(self.tiles)
    }

    /// The pixels that each tile is out by.
    fn drift(self) -> f64 {
        (self.stored_tile() - self.tile).abs()
    }

    /// The pattern's pixel for a place in a tile. Its own tile may be a pixel wider or narrower.
    pub fn pixel(self, place: InTile) -> i64 {
        let [start, end] = [0, 1].map(|next| edge(place.tile + next, self.stored_tile()));
        start + (2 * i64::from(place.offset) + 1) * (end - start) / (2 * i64::from(place.width))
    }

    /// The tiles in a zone, or `None` if there is no drift to see.
    fn zone_tiles(self, pixels_per_unit: f64) -> Option<f64> {
        let shortest = (SHORTEST_ZONE * pixels_per_unit.max(1.0) / self.tile).ceil();
        (self.drift() > 1e-6 && self.tile >= 4.0)
            .then(|| shortest.max((1.0 / self.drift()).floor()))
    }

    /// The parts of a stretch of the world that lie in each zone, in world units, each with the tile
    /// that the pattern is to be true at. That is in the zone's middle, or at the world's origin.
    pub fn zones(self, [from, to]: [f64; 2], pixels_per_unit: f64) -> Vec<([f64; 2], u32)> {
        let Some(tiles) = self.zone_tiles(pixels_per_unit) else { return vec![([from, to], 0)] };
        let tile_units = self.tile / pixels_per_unit;
        let start = |zone: f64| match zone {
            0.0 => 0.0,
            _ => ((zone * tiles + SEAM) * tile_units).round(),
        };
        let first = (from / tile_units / tiles - 1.0).max(0.0) as u32;
        let zones = (first..).map(f64::from).take_while(|&zone| start(zone) < to);
        let parts = zones.map(|zone| {
            let anchor = if zone == 0.0 { 0.0 } else { ((zone + 0.5) * tiles + SEAM).round() };
            ([start(zone).max(from), start(zone + 1.0).min(to)], anchor as u32)
        });
        parts.filter(|([from, to], _)| from < to).collect()
    }

    /// Places, in pixels, where the pattern could start for one of its tiles to begin just where the
    /// world's tile `anchor` does. The first keeps the pattern in step with the world's origin.
    pub fn starts(self, anchor: u32) -> impl Iterator<Item = f64> + Clone {
        (0..self.tiles.min(8)).map(move |nth| {
            let own = (anchor + nth) % self.tiles;
            f64::from(anchor) * self.tile - f64::from(own) * self.stored_tile()
        })
    }
}
