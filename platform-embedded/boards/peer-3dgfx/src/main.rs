//! The benchmark's lit peer: `embedded-3dgfx` drawing the benchmark room under its three point
//! lights, with no shadows. It follows the library's `docs/app-integration.md`: clear, record and
//! execute, into a frame of RGB565 with a 16-bit depth buffer, on a Cortex-M4 with its FPU.
//!
//! The library drops any triangle with a corner off the screen, so it draws only part of the picture.
//! It prints a line of JSON for each of two ways to draw: with textures, and with plain colours.
#![no_std]
#![no_main]

mod room;

use core::convert::Infallible;
use core::f32::consts::TAU;
use embedded_3dgfx::pipeline::shade::retro::texture_lod::TextureMapping;
use embedded_3dgfx::prelude::*;
use embedded_graphics_core::pixelcolor::Rgb565;
use embedded_graphics_core::prelude::*;
use isolume_qemu::cpu::{stopwatch_start, stopwatch_stop, stopwatch_take};
use nalgebra::{ComplexField, Vector3};
use room::{Model, at};

const SIDE: usize = 240;
const FRAMES: u32 = 16;
/// Nothing in the room is lit in this colour, so pixels that keep it were not drawn.
const BACKGROUND: Rgb565 = Rgb565::MAGENTA;
/// The camera is far off with a narrow lens, which is nearly the isometric view.
const DISTANCE: f32 = 2000.0;
/// The world units across the screen, which is the scale that Isolume draws the room at.
const VIEW_WIDTH: f32 = 170.0;

const CHARACTERS: [[f32; 2]; 8] = [
    [130.0, 170.0],
    [176.0, 190.0],
    [100.0, 190.0],
    [170.0, 120.0],
    [220.0, 230.0],
    [140.0, 250.0],
    [120.0, 70.0],
    [180.0, 240.0],
];
/// Each light's position, radius and colour.
const LIGHTS: [([f32; 3], f32, Rgb565); 3] = [
    ([120.0, 180.0, 36.0], 120.0, Rgb565::new(31, 48, 14)),
    ([222.0, 120.0, 44.0], 100.0, Rgb565::new(8, 35, 31)),
    ([140.0, 60.0, 30.0], 100.0, Rgb565::new(13, 63, 13)),
];

/// Bricks, 32 by 32. What a texture shows makes no difference to the count.
static TEXELS: [Rgb565; 32 * 32] = {
    let (mut texels, mut nth) = ([Rgb565::new(28, 54, 25); _], 0);
    while nth < texels.len() {
        if nth / 32 % 8 == 0 || (nth + nth / 256 * 8) % 16 == 0 {
            texels[nth] = Rgb565::new(16, 32, 15);
        }
        nth += 1;
    }
    texels
};

struct Screen([Rgb565; SIDE * SIDE]);

static mut SCREEN: Screen = Screen([Rgb565::BLACK; _]);
static mut DEPTHS: [ZDepth; SIDE * SIDE] = [0; _];
static mut MODELS: [Model; 3] = [Model::EMPTY; _];
static mut COMMANDS: CommandBuffer<512> = CommandBuffer::new();

impl OriginDimensions for Screen {
    fn size(&self) -> Size {
        Size::new_equal(SIDE as u32)
    }
}

impl DrawTarget for Screen {
    type Color = Rgb565;
    type Error = Infallible;

    #[inline]
    fn draw_iter<I: IntoIterator<Item = Pixel<Rgb565>>>(
        &mut self,
        pixels: I,
    ) -> Result<(), Infallible> {
        for Pixel(Point { x, y }, colour) in pixels {
            if (x as usize) < SIDE && (y as usize) < SIDE {
                self.0[y as usize * SIDE + x as usize] = colour;
            }
        }
        Ok(())
    }

    fn clear(&mut self, colour: Rgb565) -> Result<(), Infallible> {
        self.0.fill(colour);
        Ok(())
    }
}

/// Where the benchmark's motion `all` has taken the `nth` thing.
fn on_circle(nth: usize, frame: u32) -> Vector3<f32> {
    let (sin, cos) = (TAU * (nth as f32 / 8.0 + frame as f32 / FRAMES as f32)).sin_cos();
    at(cos, sin, 0.0) * 16.0
}

/// Moves the camera, the lights and the characters.
fn pose(engine: &mut K3dengine, characters: &mut [K3dMesh<'_>], frame: u32) {
    let target = at(175.0, 155.0, 0.0) + on_circle(0, frame);
    engine.camera.set_position((target + at(-0.612, 0.612, 0.5) * DISTANCE).into());
    engine.camera.set_target(target.into());
    engine.clear_point_lights();
    for (nth, ([x, y, z], radius, colour)) in LIGHTS.into_iter().enumerate() {
        let position = at(x, y, z) + on_circle(1 + nth, frame);
        engine.add_point_light(PointLight::new(position.into(), colour, radius));
    }
    for (nth, (mesh, [x, y])) in characters.iter_mut().zip(CHARACTERS).enumerate() {
        let position = at(x, y, 0.0) + on_circle(4 + nth, frame);
        mesh.set_position(position.x, position.y, position.z);
    }
}

#[unsafe(no_mangle)]
extern "C" fn main() -> ! {
    let (screen, depths) = (&raw mut SCREEN, &raw mut DEPTHS);
    let (models, commands) = (&raw mut MODELS, &raw mut COMMANDS);
    // SAFETY: this runs once.
    let (screen, depths, [planes, boxes, character], commands) =
        unsafe { (&mut *screen, &mut *depths, &mut *models, &mut *commands) };
    let [_, instructions, ticks, ..] = isolume_qemu::calibration();
    let per_tick = instructions as f32 / ticks as f32;

    let mut engine = K3dengine::new(SIDE as u16, SIDE as u16);
    apply_default_caps(&mut engine);
    engine.camera.set_fovy(VIEW_WIDTH / DISTANCE);
    engine.camera.set_near_far(DISTANCE - 400.0, DISTANCE + 400.0);
    // This is its faster mapping, and at this distance it looks the same.
    engine.set_texture_mapping(TextureMapping::Affine);
    let mut textures = TextureManager::<1>::new();
    let texture = textures.add_texture(Texture::new(&TEXELS, 32, 32)).unwrap();

    planes.add_room();
    boxes.add_boxes();
    character.add_box([-4.0, -4.0, 8.0, 8.0, 26.0]);
    let mut meshes: [_; 2 + CHARACTERS.len()] = core::array::from_fn(|nth| {
        K3dMesh::new([&*planes, &*boxes].get(nth).unwrap_or(&&*character).geometry(texture))
    });

    let sun = Vector3::new(-0.1, 0.2, -0.05);
    let modes = [
        ("textured", RenderMode::TexturedGouraud(sun)),
        ("plain", RenderMode::GouraudLightDir(sun)),
    ];
    for (name, mode) in modes {
        meshes.iter_mut().for_each(|mesh| mesh.set_render_mode(mode.clone()));
        let (mut total, mut worst, mut drawn) = (0.0, 0_f32, 0);
        for frame in 0..FRAMES {
            pose(&mut engine, &mut meshes[2..], frame);
            stopwatch_take();
            stopwatch_start();
            let Ok(()) = screen.clear(BACKGROUND);
            engine.record(&meshes, commands, None).unwrap();
            let target = &mut FrameCtx { zbuffer: depths, width: SIDE, height: SIDE };
            engine.execute_with_textures(screen, target, commands, &textures, None).unwrap();
            stopwatch_stop();
            let per_pixel = stopwatch_take() as f32 * per_tick / (SIDE * SIDE) as f32;
            (total, worst) = (total + per_pixel, worst.max(per_pixel));
            drawn += screen.0.iter().filter(|&&it| it != BACKGROUND).count();
        }
        let (mean, percent) =
            (total / FRAMES as f32, drawn * 100 / (FRAMES as usize * SIDE * SIDE));
        let ram = size_of_val(screen) + size_of_val(depths) + size_of_val(commands);
        semihosting::println!(
            r#"{{"mode":"{name}","instructions_per_pixel":{mean:.2},"worst_instructions_per_pixel":{worst:.2},"percent_drawn":{percent},"buffer_bytes":{ram}}}"#
        );
    }
    semihosting::process::exit(0)
}
