use super::*;

fn drawn(image: &Image) -> usize {
    image.pixels().iter().filter(|pixel| pixel[3] == 255).count()
}

#[test]
fn a_translucent_area_covers_its_share_of_pixels_at_any_size() {
    for (alpha, sixteenths) in [(16, 1), (102, 6), (128, 8), (200, 13), (250, 16)] {
        for side in [8, 16, 32] {
            let mist = Image::filled(16, 16, [9, 9, 9, alpha]).dithered_at(side, side);
            assert_eq!(drawn(&mist) as u32, side * side * sixteenths / 16, "{alpha} at {side}");
        }
    }
}

#[test]
fn a_faint_line_shows_wherever_it_lies() {
    for place in 0..4 {
        let rain = Image::from_fn(4, 16, |x, _| [9, 9, 9, if x == place { 90 } else { 0 }]);
        assert!(drawn(&rain.dithered_at(4, 16)) >= 4, "column {place}");
    }
}

#[test]
fn an_anti_aliased_edge_is_cut_cleanly() {
    let coverage = |x: u32, y: u32| (7.0 - (x as f32 - 8.2).hypot(y as f32 - 7.9)).clamp(0.0, 1.0);
    let disc = Image::from_fn(16, 16, |x, y| [255, 0, 0, (coverage(x, y) * 255.0) as u8]);
    let cut =
        Image::from_fn(16, 16, |x, y| if disc.get(x, y)[3] >= 128 { RED } else { Image::CLEAR });
    assert_eq!(disc.dithered_at(16, 16), cut);
    assert!(!disc.is_translucent());
}
