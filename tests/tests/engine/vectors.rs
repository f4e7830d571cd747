//! Each set of vector instructions draws exactly what the portable loops do.

use fastrand::Rng;
use isolume_assets::{Compiled, Compiler, Image};
use isolume_core::bench::{Motion, NO_FAST_PATH};
use isolume_core::{Rect, Shadows};
use isolume_core::{Vectors, limit_vectors};
use isolume_tests::reference::{Ingredients, random_scene};
use isolume_tests::{Project, Rig, assert_same, bench_scene, gallery, hall};

use crate::cutting::shattered;

/// Other tests may draw while this changes the limit, but none can tell.
fn compare(name: &str, compiled: &Compiled, screen: [u32; 2], rng: &mut Rng) {
    let mut rig = Rig::new(compiled, screen);
    for frame in 0..3 {
        Motion::All.pose(&mut rig.world, frame);
        let lighting = rig.world.lighting_mut().unwrap();
        lighting.set_soft_shadows(rng.u8(..4) == 0);
        lighting.set_dither(rng.u8(..4) != 0);
        lighting.set_shadows([Shadows::Body, Shadows::Blob, Shadows::Silhouette][frame as usize]);
        assert_eq!(limit_vectors(Vectors::None), Vectors::None);
        let expected = rig.picture();
        let sets = [Vectors::Baseline, Vectors::Avx2].into_iter();
        for vectors in sets.filter(|&it| limit_vectors(it) == it) {
            let name = format!("{vectors:?}-{name}-{frame}");
            assert_same(&name, &expected, &rig.picture());
            let mut parts = shattered(Rect::of(rig.world.screen()), 5, rng);
            rng.shuffle(&mut parts);
            assert_same(&name, &expected, &rig.picture_in(&parts));
        }
    }
}

/// A lit, bumpy floor and box of noise, in a tile of a random size, and wide sprites of it with gaps.
fn noisy_scene(colours: usize, rng: &mut Rng) -> Compiled {
    let palette: Vec<_> = (0..colours).map(|_| [rng.u8(..), rng.u8(..), rng.u8(..), 255]).collect();
    let (width, height) = (rng.u32(16..40), rng.u32(16..40));
    let texels: Vec<_> = (0..width * height).map(|_| palette[rng.usize(..colours)]).collect();
    let noise = Image::from_fn(width, height, |x, y| texels[(y * width + x) as usize]);
    let ragged = |x, y| {
        if (x * x + 3 * y) % 37 < 3 {
            [0; 4]
        } else {
            texels[((y * 50 + x) % (width * height)) as usize]
        }
    };
    Project::default().image("Noise", &noise).image("Rag", &Image::from_fn(50, 40, ragged)).compile(
        "<scene projection='pixel'>
           <head>
             <media src='art'/>
             <materialDefinition name='Noise' type='tile'><diffuse>Noise</diffuse><bump>Noise</bump></materialDefinition>
             <objectDefinition name='Rag'>
               <displayModel><sprite angle='0' src='Rag'/></displayModel>
               <collisionModel><cylinder radius='6' height='40'/></collisionModel>
             </objectDefinition>
             <light intensity='20'/>
           </head>
           <body>
             <floor src='Noise' width='200' height='200'/>
             <box x='90' y='90' sizex='20' sizey='20' sizez='20' src='Noise'/>
             <character definition='Rag' x='110' y='70'/>
             <character definition='Rag' x='120' y='95'/>
             <character definition='Rag' x='20' y='20'/>
             <light x='60' y='120' z='30' size='150' intensity='100' color='#fc8'/>
             <light x='130' y='130' z='40' size='150' intensity='100' color='#8cf'/>
             <light x='70' y='60' z='10' size='50' decay='70' intensity='100' color='#fff' bump='true'/>
           </body>
         </scene>",
    )
}

/// One test, as the limit is shared by every thread.
#[test]
fn every_set_of_vectors_draws_the_portable_pixels() {
    let has_vectors = cfg!(any(target_arch = "x86_64", target_arch = "aarch64")) && !NO_FAST_PATH;
    assert_eq!(limit_vectors(Vectors::Baseline) == Vectors::Baseline, has_vectors);
    let mut rng = Rng::with_seed(86);
    for seed in 0..12 {
        let ingredients = Ingredients { lamps: 1 + seed % 6, suns: seed % 2, actors: 4 };
        let scene = random_scene(rng.u64(..), ingredients);
        compare(&format!("scene-{seed}"), &scene.compile(), scene.screen, &mut rng);
    }
    compare("gallery", &gallery(), [240, 240], &mut rng);
    let overlit = Compiler::new().scene(bench_scene("hall-overlit.xml")).compile().unwrap();
    for _ in 0..3 {
        compare("overlit", &overlit, [240, 160], &mut rng);
    }
    // Groups of patches end at every distance from the end of a full tile.
    let hall = hall(&[]);
    for width in (252..284).step_by(3) {
        compare(&format!("width-{width}"), &hall, [width, 48], &mut rng);
    }
    // Tiles end at every distance from the end of a row block, and bands may be narrower than a group.
    for height in 1..36 {
        compare(&format!("height-{height}"), &hall, [8 + height, height], &mut rng);
    }
    // Art is looked up in a different way for each of these.
    for colours in [12, 28, 60, 120, 200] {
        let compiled = noisy_scene(colours, &mut rng);
        compare(&format!("colours-{colours}"), &compiled, [301, 97], &mut rng);
    }
}
