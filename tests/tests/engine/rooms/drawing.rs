//! What a room looks like.

use isolume_core::{Band, Picked, Point, Rect, Scratch, Size};
use isolume_tests::{assert_same, fx};

use super::*;

const BUSY: &str = r##"<scaling method="y" top="20" topScale="0.2" bottom="190" bottomScale="2.3"/>
<walkbehind points="100,20 130,20 140,150 90,150"/><tint points="200,0 320,0 320,200" color="#80a0ff"/>
<light x="60" y="150" size="90" intensity="40" flicker="60"/>
<character id="hero" definition="Pole" x="160" y="180"/><character definition="Pole" x="95" y="60"/>
<character definition="Block" x="150" y="120"/><object definition="Strider" x="70" y="160"/>"##;

/// The rectangle round the pixels of one colour.
pub(super) fn extent(picture: &Image, colour: Rgba) -> Rect {
    let pixels = (0..).zip(picture.pixels()).filter(|it| *it.1 == colour);
    let width = picture.width() as i32;
    pixels.fold(Rect::default(), |all, (n, _)| all.union(&Rect::new(n % width, n / width, 1, 1)))
}

#[test]
fn the_background_is_drawn_as_painted_and_the_view_stays_within_it() {
    let compiled = room(&HERO.replace("/>", r#" hidden="true"/>"#));
    let (mut rig, hero) = open(&compiled);
    assert_same("room-background", &background(), &rig.picture());
    rig.world.set_screen(Size::new(100, 240));
    for (x, left) in [(10.0, 0), (161.0, 111), (319.0, 220)] {
        put(&mut rig.world, hero, x, 100.0);
        let painted = background();
        let wanted = Image::from_fn(100, 240, |x, y| match y {
            20..220 => painted.get(x + left, y - 20),
            _ => [0, 0, 0, 255],
        });
        assert_same("room-scrolled", &wanted, &rig.picture());
        assert_eq!(
            rig.world.to_world(Point::new(0, 20), Fx::ZERO),
            Some(at(f64::from(left) + 0.5, 0.5))
        );
    }
}

#[test]
fn feet_stay_put_and_size_never_reverses_as_scale_grows() {
    let compiled = room(HERO);
    let (mut rig, hero) = open(&compiled);
    let mut last = Rect::default();
    for scale in (1..200).map(|n| f64::from(n) / 50.0) {
        rig.world.actor_mut(hero).unwrap().set_scale(fx(scale));
        let rect = extent(&rig.picture(), RED);
        assert_eq!(rect.bottom(), 180);
        assert_near(f64::from(rect.left() + rect.right()) / 2.0, 160.0, 0.5);
        assert_near(rect.height().into(), 40.0 * scale, 0.6);
        assert_eq!(rect.union(&last), rect);
        last = rect;
    }
}

#[test]
fn thin_parts_and_thin_lines_survive_shrinking() {
    let compiled = room(&HERO.replace("Block", "Pole"));
    let (mut rig, hero) = open(&compiled);
    for scale in (25..100).map(|n| f64::from(n) / 100.0) {
        rig.world.actor_mut(hero).unwrap().set_scale(fx(scale));
        let picture = rig.picture();
        let (body, lines) = (extent(&picture, RED), extent(&picture, YELLOW));
        // The arm makes the width, the staff the height, and the eye and belt the lines' height.
        assert_near(body.width().into(), 20.0 * scale, 1.0);
        assert_near(body.height().into(), 40.0 * scale, 1.0);
        assert_near(lines.height().into(), 14.0 * scale, 1.7);
    }
}

#[test]
fn feet_decide_what_is_in_front_and_picking_agrees() {
    let compiled = room(&format!(
        r#"<walkbehind id="post" points="150,20 170,20 170,150 150,150"/>{HERO}<object definition="Strider" x="160" y="160" scale="4"/>"#
    ));
    let (mut rig, hero) = open(&compiled);
    let mut top = |y: f64, pixel: [u32; 2]| {
        put(&mut rig.world, hero, 160.0, y);
        let mut hits = Vec::new();
        rig.renderer
            .frame(&rig.world)
            .pick(Point::new(pixel[0] as i32, pixel[1] as i32), |it| hits.push(it.element));
        (rig.picture().get(pixel[0], pixel[1]), hits[0] == Picked::Actor(hero), hits.len())
    };
    assert_eq!(top(149.0, [160, 120]), (background().get(160, 120), false, 3));
    assert_eq!(top(151.0, [160, 120]), (RED, true, 2));
    assert_eq!(top(159.0, [160, 140]), ([255; 4], false, 3));
    assert_eq!(top(161.0, [160, 140]), (RED, true, 3));
}

#[test]
fn tints_light_actors_and_blobs_darken_the_floor() {
    let body =
        format!(r#"{HERO}<tint points="0,0 100,0 100,200 0,200" intensity="50" blend="40"/>"#);
    let compiled = project().compile(&xml("", &body));
    let (mut rig, hero) = open(&compiled);
    for (x, red) in [(50, 128.0), (120, 191.0), (200, 255.0)] {
        put(&mut rig.world, hero, x.into(), 100.0);
        let picture = rig.picture();
        assert_near(picture.get(x, 90)[0].into(), red, 14.0);
        assert_near(
            picture.get(x, 101)[2].into(),
            f64::from(background().get(x, 101)[2]) * 0.6,
            14.0,
        );
    }
}

#[test]
fn bands_and_dirty_rectangles_give_the_picture_drawn_whole() {
    assert_bands_match_whole(&project().compile(&xml(r#"zoom="0.9""#, BUSY)));
}

/// Moves the hero about, and checks that drawing only what changed, in bands of any size, is enough.
pub(super) fn assert_bands_match_whole(compiled: &Compiled) {
    let ((mut rig, hero), (mut fresh, twin)) = (open(compiled), open(compiled));
    let (mut dice, mut kept) = (fastrand::Rng::with_seed(3), vec![0; 320 * 200]);
    for n in 0..150 {
        let place = vec3([dice.f64() * 360.0 - 20.0, dice.f64() * 260.0 - 20.0, dice.f64() * 9.0]);
        for (world, actor) in [(&mut rig.world, hero), (&mut fresh.world, twin)] {
            world.actor_mut(actor).unwrap().set_position(place);
            world.advance();
        }
        let mut frame = rig.renderer.frame(&rig.world);
        let changes = frame.changed();
        let area: u32 = changes.rects().iter().map(|it| it.width() * it.height()).sum();
        assert!(n == 0 || area < 320 * 200 / 2);
        for &rect in changes.rects() {
            let keep = |band: &mut Band<'_>| {
                for (y, row) in (band.rect().top()..).zip(band.rows()) {
                    kept[(y * 320 + band.rect().left()) as usize..][..row.len()]
                        .copy_from_slice(row);
                }
                Ok::<(), ()>(())
            };
            frame.bands(rect, &mut Scratch::new(), &mut vec![0; dice.usize(7..400)], keep).unwrap();
        }
        assert_same("room-bands", &fresh.picture(), &rig.coloured(&kept));
    }
    assert!(rig.renderer.frame(&rig.world).changed().rects().is_empty());
}

#[test]
fn extreme_positions_and_scales_draw_without_a_fault() {
    let compiled = project().compile(&xml("", BUSY));
    let (mut rig, hero) = open(&compiled);
    let far = [Fx::MIN, Fx::ZERO, Fx::from_int(150), Fx::MAX];
    for n in 0..64 * 3 {
        let actor = rig.world.actor_mut(hero).unwrap();
        actor.set_position(Vec3::new(far[n % 4], far[n / 4 % 4], far[n / 16 % 4]));
        actor.set_scale([Fx::EPSILON, Fx::ZERO, Fx::MAX][n / 64]);
        assert_eq!(rig.picture().get(319, 199)[3], 255);
        rig.world.walk(hero, Vec3::new(far[n / 3 % 4], far[n / 5 % 4], Fx::ZERO));
        let goal = Vec3::new(far[n / 7 % 4], far[n / 2 % 4], Fx::ZERO);
        assert!(rig.world.route_in_room(hero, goal, far[n % 3], &mut [Vec3::ZERO; 4]).is_ok());
    }
}
