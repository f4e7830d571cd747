//! The hero, the guards, Maud and her cat. A unit is a pixel of an isometric scene.

use std::f32::consts::TAU;

use crate::bake::{EIGHT, FRONT, View};
use crate::model::{Model, ball, block, drum, egg, limb, ring};
use crate::palette::*;
use crate::props::flame;
use crate::vector::{Vector, v};

const FAR: View = View { pitch: 24.0, ..View::isometric([40, 48], 41) };
/// For the painted rooms.
const NEAR: View = View { size: [84, 100], ground: 91, zoom: 2.2, pitch: 14.0 };

pub fn all() -> Pictures {
    let heroes = |torch| -> Vec<Model> {
        let poses = Pose::standing().chain(Pose::walking()).chain([Pose::LEAPING]);
        let fallen = hero(Pose::default(), false).warped(|p| v(p.x, p.z - 4.0, 13.0 - p.y));
        poses.map(|it| hero(it, torch)).chain([fallen]).collect()
    };
    let guards = |lantern| -> Vec<Model> {
        let poses = [Pose::default()].into_iter().chain(Pose::walking());
        poses
            .map(|it| guard(it, lantern, false))
            .chain([guard(Pose::default(), lantern, true)])
            .collect()
    };
    let cat_view = View { size: [48, 40], ground: 33, ..NEAR };
    vec![
        ("Hero", FAR.sheet(&EIGHT, &heroes(false))),
        ("HeroTorch", FAR.sheet(&EIGHT, &heroes(true))),
        ("HeroNear", NEAR.sheet(&[FRONT, 180.0, 225.0, 270.0, 315.0], &heroes(true)[..10])),
        ("Guard", FAR.sheet(&EIGHT, &guards(false))),
        ("Watchman", FAR.sheet(&EIGHT, &guards(true))),
        ("Maud", NEAR.sheet(&[115.0], &[0.0, 0.45].map(maud))),
        (
            "Cat",
            cat_view
                .sheet(&[160.0], &[(0.0, false), (0.5, false), (0.0, true), (2.0, true)].map(cat)),
        ),
    ]
}

#[derive(Clone, Copy, Default)]
struct Pose {
    /// From -1 to 1: how far the left foot is ahead, and how far it is raised above the right.
    stride: f32,
    lift: f32,
    /// How far the body is raised.
    bob: f32,
    /// Turns of whatever flutters.
    time: f32,
}

impl Pose {
    const LEAPING: Self = Self { stride: 1.1, lift: 1.4, bob: 1.0, time: 0.3 };

    fn standing() -> impl Iterator<Item = Self> {
        let pose =
            |n: u8| Self { bob: -f32::from(n / 2), time: f32::from(n) / 4.0, ..Self::default() };
        (0..4).map(pose)
    }

    fn walking() -> impl Iterator<Item = Self> {
        (0..6_u8).map(|n| {
            let time = f32::from(n) / 6.0;
            let (stride, lift) = (time * TAU).sin_cos();
            Self { stride, lift, bob: f32::from(n % 3 == 0), time }
        })
    }

    fn legs(self, model: &mut Model, hip: Vector, cloth: Ramp, boots: Ramp) {
        for side in [1.0, -1.0] {
            let x = side * hip.x;
            let foot = v(x, side * self.stride * 4.6, 1.6 + (side * self.lift).max(0.0) * 2.2);
            model.add(cloth, limb(v(x, 0, hip.z + self.bob), foot + v(0, 0, 2), [2.0, 1.6]));
            let boot = limb(foot + v(0, 0, 1.6), foot, [1.9, 1.8]);
            model.add(boots, boot.plus(limb(foot, foot + v(0, 1.8, 0), [1.8, 1.6])));
        }
    }
}

fn hero(pose: Pose, has_torch: bool) -> Model {
    let mut it = Model::default();
    let at = |point: Vector| point + v(0, 0, pose.bob);
    let sway = if pose.lift == 0.0 { 0.0 } else { 1.6 + (2.0 * pose.time * TAU).sin() * 0.7 };
    pose.legs(&mut it, v(2.1, 0, 9), IRON, WOOD);
    it.add(BLUE, drum(at(v(0, 0, 7.5)), 10.0, [4.6, 3.4]));
    it.add(WOOD, ring(at(v(0, 0, 11)), 3.6, 1.0));
    it.add(GOLD, ball(at(v(0, 4.2, 11)), 1.1));
    let cape = limb(at(v(0, -1.5, 16)), at(v(0, -3.2 - sway, 8.5 + sway * 0.6)), [3.4, 4.3]);
    it.add(RED, cape.within(block(v(-9, -14, 6), v(9, -1, 30))));
    it.add(RED, ring(at(v(0, 0, 17.4)), 2.9, 1.7));

    let hood = ball(at(v(0, -0.3, 23.6)), 6.3);
    let tip = limb(at(v(0, -3, 26.5)), at(v(0, -7.6 - sway * 0.4, 27.5)), [3.2, 0.9]);
    it.add(RED, hood.plus(tip).minus(egg(at(v(0, 5.2, 22.9)), v(4.7, 4.6, 4.3))));
    it.add(SKIN, ball(at(v(0, 0.7, 22.6)), 4.6));
    it.add(STRAW, egg(at(v(0.6, 2.6, 26.2)), v(3.6, 2.8, 1.5)));
    it.eyes(at(v(1.9, 4.9, 22.7)), INK, 2.0);

    for side in [1.0_f32, -1.0] {
        let is_raised = has_torch && side < 0.0;
        let swung = v(side * 5.8, -side * pose.stride * 3.6, 10.4 + pose.stride.abs());
        let hand = at(if is_raised { v(-6.8, 6, 14.5) } else { swung });
        it.add(BLUE, limb(at(v(side * 3.8, 0, 15.6)), hand, [1.7, 1.3]));
        it.add(SKIN, ball(hand, 1.55));
        if is_raised {
            let head = hand + v(-1.8, 2.6, 6.6);
            it.add(WOOD, limb(hand - v(-0.4, 0.3, 2.5), head, [0.8, 1.2]));
            flame(&mut it, head + v(0, 0, 2), 2.3, pose.time);
        }
    }
    it
}

/// The eyes glow, so that the way a guard faces shows in the dark.
fn guard(pose: Pose, has_lantern: bool, is_aiming: bool) -> Model {
    let mut it = Model::default();
    let at = |point: Vector| point + v(0, 0, pose.bob);
    pose.legs(&mut it, v(2.6, 0, 10), IRON, STEEL);
    it.add(PLUM, drum(at(v(0, 0, 7.5)), 8.0, [5.8, 4.6]));
    it.add(STEEL, egg(at(v(0, 0, 17)), v(5.2, 4.4, 4.8)));
    it.add(PLUM, egg(at(v(0, 0, 16)), v(3, 5, 6)));
    it.add(GOLD, ring(at(v(0, 0, 12.5)), 4.5, 0.8));
    it.add(STEEL, egg(at(v(5.8, 0, 19.6)), v(2.8, 2.8, 2.2)).paired());
    let visor = block(at(v(-3.4, 1.5, 22.6)), at(v(3.4, 9, 25.6)));
    it.add(STEEL, limb(at(v(0, 0, 24)), at(v(0, 0, 26.5)), [4.7, 4.7]).minus(visor));
    it.add(&[INK], ball(at(v(0, 0, 24.2)), 4.3));
    it.add(RED, limb(at(v(0, 1, 32)), at(v(0, -4.5, 31)), [1.5, 2.2]));
    it.eyes(at(v(1.7, 4.3, 23.6)), FIRE[3], 1.0);

    let (grip, nose) =
        if is_aiming { (v(-2, 4, 18.5), v(0, 14, 19)) } else { (v(-6, 3, 13), v(-4, 11, 10)) };
    let left = match (has_lantern, is_aiming) {
        (true, _) => v(8, 5, 17),
        (false, true) => v(1, 8, 17.5),
        (false, false) => v(7, -pose.stride * 3.0, 11.5),
    };
    for (side, hand) in [(1.0, at(left)), (-1.0, at(grip))] {
        it.add(IRON, limb(at(v(side * 6.0, 0, 18)), hand, [1.8, 1.5]));
        it.add(WOOD, ball(hand, 1.7));
    }
    it.add(STRAW, limb(at(grip), at(nose), [1.1, 1.0]));
    for side in [5.0, -5.0] {
        it.add(STEEL, limb(at(nose), at(nose + v(side, -2.2, 0)), [0.9, 0.7]));
    }
    if has_lantern {
        let lantern = at(left + v(0.5, 1, -8));
        it.add(FIRE, egg(lantern + v(0, 0, 2.6), v(2.4, 2.4, 3)));
        it.add(IRON, drum(lantern + v(0, 0, 5), 2.0, [2.6, 0.8]));
        it.add(IRON, drum(lantern - v(0, 0, 0.6), 1.0, [2.3, 2.3]));
    }
    it
}

fn maud(breath: f32) -> Model {
    let mut it = Model::default();
    let at = |point: Vector| point - v(0, 0, breath);
    let pleats = |p: Vector| if (p.x.atan2(p.y) * 9.0).sin() > 0.7 { -1.0 } else { 0.0 };
    it.add(WOOD, egg(v(2.4, 5, 1), v(1.8, 2.6, 1.4)).paired());
    it.add_patterned(PLUM, pleats, drum(v(0, 0, 1), 14.0, [7.0, 4.4]));
    it.add(
        SAND,
        drum(v(0, 0.5, 3.5), 10.0, [6.6, 4.9]).within(block(v(-3.4, 0, 0), v(3.4, 9, 20))),
    );
    let knit = |p: Vector| if (p.z - p.x.abs() * 0.5).rem_euclid(2.4) < 0.6 { -1.0 } else { 0.0 };
    it.add_patterned(LEAF, knit, egg(at(v(0, 0, 16)), v(6.4, 5.4, 4.6)));
    it.add(GOLD, ball(at(v(0, 5.3, 16.4)), 1.0));
    it.add(SKIN, ball(at(v(0, 2, 23)), 4.7).plus(ball(at(v(0, 6.7, 22)), 1.0)));
    let hair = ball(at(v(0, 1, 24)), 5.4).minus(egg(at(v(0, 5.5, 22)), v(4.4, 4.6, 4.4)));
    it.add(SAND, hair);
    it.add(SAND, ball(at(v(0, -1, 30)), 2.8));
    it.add(WOOD, limb(at(v(-4, -1, 32)), at(v(4, -1, 29.5)), [0.4, 0.4]));
    let lens = ring(v(0, 0, 0), 1.55, 0.28);
    it.add(IRON, lens.warped(move |p| v(p.x.abs() - 2.0, p.z - 23.4 + breath, p.y - 6.6)));
    it.eyes(at(v(2, 6.3, 23.4)), INK, 1.0);
    it.add(LEAF, limb(at(v(-5, 1, 16)), v(-6.5, 6, 13.5), [2.0, 1.6]));
    it.add(SKIN, ball(v(-6.5, 7, 14), 1.6).plus(ball(at(v(3, 5.5, 12.5)), 1.5)));
    it.add(WOOD, limb(v(-6.8, 7.5, 0.5), v(-6.5, 7, 16), [0.6, 0.8]));
    it
}

fn cat((stir, is_awake): (f32, bool)) -> Model {
    let mut it = Model::default();
    let stripes = |p: Vector| if p.x.rem_euclid(2.2) < 0.8 && p.z > 2.5 { -1.0 } else { 0.0 };
    let (body, head) = match is_awake {
        true => (egg(v(0, 0, 3.6), v(3.4, 3.4, 4.2)), v(0, 1.4, 8.6)),
        false => (egg(v(1, 0, 2.4), v(5.6, 3.8, 3.0 + stir)), v(-3, 3, 2.8)),
    };
    it.add_patterned(STRAW, stripes, body);
    it.add(STRAW, egg(head, v(3, 2.6, 2.5)));
    for side in [1.8, -1.8] {
        it.add(STRAW, drum(head + v(side, 0, 1.2), 2.8, [1.3, 0.1]));
        let at = head + v(side * 0.7, 2.3, 0.2);
        it.dots.push(crate::model::Dot {
            at,
            colour: INK,
            height: if is_awake { 1.0 } else { 0.5 },
        });
    }
    it.add(SAND, egg(head + v(0, 2, -0.9), v(1.3, 1, 0.8)));
    let tip = if is_awake { v(6.5, 0, 3.0 + stir) } else { v(1.5, 5, 1) };
    it.add(STRAW, limb(v(if is_awake { 3 } else { 6 }, 2, 1), tip, [1.1, 1.0]));
    it
}
