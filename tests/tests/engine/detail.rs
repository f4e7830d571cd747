//! A lamp with a table is worked out pixel by pixel only where it must be. One without goes through
//! every cell, which is slow and plainly right.

use fastrand::Rng;
use isolume_core::{Pool, Shadows};
use isolume_tests::reference::{Ingredients, random_scene};
use isolume_tests::{ROOMY, Rig, assert_same};

#[test]
fn steep_lights_and_soft_and_fading_shadows_draw_alike_with_and_without_tables() {
    let mut rng = Rng::with_seed(47);
    for seed in 0..24 {
        let mut scene = random_scene(rng.u64(..), Ingredients { lamps: 4, suns: 0, actors: 5 });
        for light in &mut scene.lights {
            light.decay = [0, 55, 75, 90, 100][rng.usize(..5)];
        }
        let (compiled, is_soft) = (scene.compile(), seed % 2 == 0);
        let [sifted, plain] = [8, 0].map(|tables| {
            let mut rig =
                Rig::with(&compiled, scene.screen, &ROOMY.with(Pool::LightTables, tables));
            let lighting = rig.world.lighting_mut().unwrap();
            lighting.set_soft_shadows(is_soft);
            lighting.set_shadows([Shadows::Body, Shadows::Silhouette, Shadows::Blob][seed % 3]);
            rig.picture()
        });
        assert_same(&format!("tables-{seed}"), &plain, &sifted);
    }
}
