//! What the tables must hold. How good the pictures are is tested through the renderer.

use isolume_core::format::{Shading, light_map_index};
use proptest::prelude::*;

use super::cluster::distance_squared;
use super::fit::Shades;
use super::nearest::Nearest;
use super::*;
use crate::art::tests::seeded;
use crate::art::{ArtError, Rgba};
use crate::model::{Colours, Cycle, GlobalLight};

const GAME_BOY: [Rgb; 4] = [[155, 188, 15], [139, 172, 15], [48, 98, 48], [15, 56, 15]];
const DUSK: Rgb = [37, 30, 61];
const WATER: [Rgb; 3] = [[0, 40, 200], [0, 80, 220], [90, 160, 255]];
const FLAME: Rgb = [255, 200, 40];

fn opaque([red, green, blue]: Rgb) -> Rgba {
    [red, green, blue, 255]
}

/// Distinct colours from all over the cube.
fn scattered(count: u32) -> Vec<Rgb> {
    let colour = |n: u32| [0, 8, 16].map(|shift| (n.wrapping_mul(0x9e_3779) >> shift) as u8);
    (1..=count).map(colour).collect()
}

fn histogram(colours: &[Rgb]) -> Histogram {
    let mut histogram = Histogram::default();
    histogram.add_pixels(&colours.iter().copied().map(opaque).collect::<Vec<_>>());
    histogram
}

fn head(global: Rgb) -> Colours {
    let global = GlobalLight { colour: global, intensity: 100.0, facings: [100.0; 3] };
    Colours { global: Some(global), run_time_lights: vec![[255, 180, 90]], ..Colours::default() }
}

struct Fitted {
    art: ArtColours,
    shades: Shades,
    record: Shading,
}

impl Fitted {
    fn new(colours: &[Rgb], head: &Colours) -> Result<Self, ArtError> {
        let art = ArtColours::of_scene(&histogram(colours), head)?;
        let mut columns = Columns::new(&art);
        columns.complete(&art.grouped(std::iter::empty()));
        let shades = fit(&Lighting::unplaced(head, &art, &histogram(colours)), &columns, None)?;
        Ok(Self { art, record: shades.record_at(0), shades })
    }

    fn palette(&self) -> &[Rgb] {
        self.shades.bytes[self.record.palette as usize..].as_chunks().0
    }

    /// The palette index in each table, with the light rounded to the nearest value.
    fn entries(&self, texel: Rgb, light: Rgb) -> [u8; 3] {
        let Self { record, shades: Shades { bytes, .. }, art } = self;
        let steps = [0, 1, 2].map(|c| ((record.level_of(c, light[c]) + 8) / 16) as u8);
        let row = usize::from(bytes[record.light_map as usize + light_map_index(steps)]);
        let at = row * usize::from(record.stride) + usize::from(art.index(texel));
        record.tables.map(|table| bytes[table as usize + at])
    }

    fn shown(&self, texel: Rgb, light: Rgb) -> [Rgb; 3] {
        self.entries(texel, light).map(|entry| self.palette()[usize::from(entry)])
    }
}

#[test]
fn art_of_256_colours_keeps_them_all() {
    let colours = scattered(256);
    let art = ArtColours::of_scene(&histogram(&colours), &head(DUSK)).unwrap();
    assert!(colours.iter().all(|&c| art.nearest(c) == c));
}

#[test]
fn art_of_more_is_reduced_to_its_own_colours_and_none_becomes_emissive() {
    let colours = scattered(50_000);
    let head = Colours { emissive: vec![FLAME], ..head(DUSK) };
    let art = ArtColours::of_scene(&histogram(&colours), &head).unwrap();
    assert_eq!(art.colours().len(), 256);
    assert!(art.colours().iter().all(|colour| *colour == FLAME || colours.contains(colour)));
    let stand_in = |colour| art.nearest(colour);
    assert_eq!(stand_in(FLAME), FLAME);
    assert_ne!(stand_in([255, 200, 41]), FLAME);
    // An even grid of 255 colours would be off by 20 on average, as a root of squares.
    let squares = colours.iter().map(|&c| distance_squared(point(c), point(stand_in(c))));
    assert!((squares.sum::<f32>() / 50_000.0).sqrt() < 21.0);
}

#[test]
fn full_light_is_exact_and_no_light_is_black() {
    for (count, global) in [(0, DUSK), (1, BLACK), (128, DUSK), (248, WHITE)] {
        let colours = scattered(count);
        let fitted = Fitted::new(&colours, &head(global)).unwrap();
        for colour in colours {
            assert_eq!(fitted.shown(colour, WHITE), [colour; 3]);
            assert_eq!(fitted.shown(colour, BLACK), [BLACK; 3]);
        }
        assert_eq!(fitted.palette()[usize::from(fitted.record.background)], BLACK);
    }
}

#[test]
fn a_full_palette_keeps_black_white_and_the_huds_colours() {
    let browns =
        |count: u32| (0..count).map(|n| [100 + n % 64, 60 + n / 64, 40].map(|it| it as u8));
    let cycles = vec![Cycle { colours: WATER.into(), millis: 250 }];
    let own = Colours { cycles, emissive: vec![FLAME], hud: vec![[1, 2, 3]], ..head(WHITE) };
    for (head, hud) in [(head(WHITE), [0, 255, 255]), (own, [1, 2, 3]), (head(DUSK), [255, 0, 0])] {
        for count in [248, 249, 250, 256, 2000] {
            let fitted = Fitted::new(&browns(count).collect::<Vec<_>>(), &head).unwrap();
            assert!([BLACK, WHITE, hud].iter().all(|it| fitted.palette().contains(it)), "{count}");
            assert_eq!(fitted.palette()[usize::from(fitted.record.background)], BLACK);
            for colour in browns(count).filter(|_| head.global_light() == WHITE) {
                assert_eq!(fitted.shown(colour, WHITE)[0], fitted.art.nearest(colour));
            }
        }
    }
}

#[test]
fn the_global_light_alone_keeps_its_hue() {
    let colours = scattered(24);
    let fitted = Fitted::new(&colours, &head(DUSK)).unwrap();
    for colour in colours {
        let (shown, wanted) = (point(fitted.shown(colour, DUSK)[0]), lit(colour, point(DUSK)));
        assert!(distance_squared(shown, wanted).sqrt() < 8.0, "{shown:?} for {wanted:?}");
    }
}

#[test]
fn emissive_cycling_and_hud_colours_keep_their_entries() {
    let cycles = vec![Cycle { colours: WATER.into(), millis: 250 }];
    let head = Colours { cycles, emissive: vec![FLAME], hud: vec![[1, 2, 3]], ..head(DUSK) };
    let almost_water = [0, 41, 200];
    let colours = [&scattered(20)[..], &WATER, &[FLAME, almost_water]].concat();
    let fitted = Fitted::new(&colours, &head).unwrap();
    let [cycle] = fitted.shades.cycles[..] else { panic!("one cycle was asked for") };
    assert_eq!((cycle.count, cycle.ticks), (3, 15));
    assert_eq!(fitted.palette()[cycle.first.into()..], WATER);
    assert!(fitted.palette().contains(&[1, 2, 3]));
    for light in [scattered(200), vec![BLACK, WHITE]].concat() {
        assert_eq!(fitted.shown(FLAME, light), [FLAME; 3]);
        assert_eq!(fitted.entries(WATER[1], light), [cycle.first + 1; 3]);
        assert!(fitted.entries(almost_water, light).iter().all(|&entry| entry < cycle.first));
    }
}

#[test]
fn a_cycle_must_be_a_run_of_a_fixed_palette() {
    let fitted = |colours: &[Rgb]| {
        let cycles = vec![Cycle { colours: colours.into(), millis: 1 }];
        Fitted::new(&GAME_BOY, &Colours { cycles, palette: Some(GAME_BOY.into()), ..head(DUSK) })
    };
    assert_eq!(fitted(&GAME_BOY[1..3]).unwrap().shades.cycles[0].first, 1);
    assert_eq!(fitted(&GAME_BOY).unwrap().shades.cycles[0].ticks, 1);
    assert!(fitted(&[GAME_BOY[0], GAME_BOY[2]]).is_err());
}

#[test]
fn a_fixed_palette_is_kept_and_art_drawn_in_it_is_exact() {
    for palette in [vec![FLAME], GAME_BOY.into(), scattered(16), scattered(256)] {
        let head = Colours { palette: Some(palette.clone()), ..head(DUSK) };
        let fitted = Fitted::new(&palette, &head).unwrap();
        assert_eq!(fitted.palette(), palette);
        for colour in palette {
            assert_eq!(fitted.shown(colour, WHITE), [colour; 3]);
        }
    }
}

#[test]
fn a_ramp_of_four_runs_from_darkest_to_lightest_through_mixes() {
    let head = Colours { palette: Some(GAME_BOY.into()), ..head(DUSK) };
    let fitted = Fitted::new(&[WHITE, [200, 30, 30]], &head).unwrap();
    let green = |value| fitted.shown(WHITE, [value; 3]).map(|colour| u32::from(colour[1]));
    let mut tones: Vec<u32> = (0..=255).map(green).map(|[_, even, odd]| (even + odd) / 2).collect();
    tones.dedup();
    assert!(tones.is_sorted() && tones.len() >= 6, "{tones:?}");
    assert_eq!((tones[0], tones[tones.len() - 1]), (56, 188));
}

#[test]
fn fitting_again_gives_the_same_bytes() {
    let fitted = || Fitted::new(&scattered(300), &head(DUSK)).unwrap().shades;
    assert!(fitted() == fitted());
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn the_nearest_point_is_the_one_a_full_search_finds(
        colours in prop::collection::vec((any::<Rgb>(), 0..2000u16), 1..60),
        target in any::<Rgb>(),
    ) {
        let points = || colours.iter().map(|&(colour, penalty)| (point(colour), f32::from(penalty)));
        let costs = points().map(|(at, penalty)| (distance_squared(at, point(target)) + penalty) as u32);
        let expected = costs.enumerate().min_by_key(|&(_, cost)| cost).map(|(index, _)| index);
        prop_assert_eq!(Some(Nearest::with_penalties(points()).find(point(target))), expected);
    }
}
