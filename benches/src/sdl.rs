//! SDL2's software blitter, lighting a floor the usual way: light blobs are added into a light map,
//! which then multiplies the picture.
//!
//! Every surface is in the screen's format and the tile is run-length encoded, which are the cases
//! that SDL's documentation says are fastest. It draws no walls, boxes, characters or shadows.

use std::ffi::{c_int, c_void};
use std::ptr::{NonNull, null};

use isolume_core::{Fx, Point, Rgb, Size, Vec3, World};

/// The benchmark room's floor is this many tiles each way, and a tile is this many units.
const TILES: i32 = 10;
const TILE: i32 = 32;

const XRGB8888: u32 = 0x1616_1804;
const BLEND_ADD: c_int = 2;
const BLEND_MULTIPLY: c_int = 4;
const CLEAR: u32 = 0xff_00ff;

/// Left, top, width and height.
type Area = [c_int; 4];

#[link(name = "SDL2")]
unsafe extern "C" {
    fn SDL_CreateRGBSurfaceWithFormatFrom(
        pixels: *mut u32,
        width: c_int,
        height: c_int,
        depth: c_int,
        pitch: c_int,
        format: u32,
    ) -> *mut c_void;
    fn SDL_FreeSurface(surface: *mut c_void);
    fn SDL_SetColorKey(surface: *mut c_void, on: c_int, key: u32) -> c_int;
    fn SDL_SetSurfaceRLE(surface: *mut c_void, on: c_int) -> c_int;
    fn SDL_SetSurfaceBlendMode(surface: *mut c_void, mode: c_int) -> c_int;
    fn SDL_FillRect(surface: *mut c_void, area: *const Area, colour: u32) -> c_int;
    fn SDL_UpperBlit(from: *mut c_void, part: *const Area, to: *mut c_void, at: *mut Area)
    -> c_int;
}

/// An SDL surface over pixels that it owns. Every call below passes only live surfaces.
struct Surface {
    raw: NonNull<c_void>,
    size: Point,
    pixels: Vec<u32>,
}

impl Surface {
    /// `colour` is given each pixel's place, from -1 to 1 each way.
    fn new(size: Point, colour: impl Fn(f32, f32) -> u32) -> Self {
        let from_middle = |n: i32, of: i32| (2 * n + 1) as f32 / of as f32 - 1.0;
        let mut pixels: Vec<u32> = (0..size.x * size.y)
            .map(|n| colour(from_middle(n % size.x, size.x), from_middle(n / size.x, size.y)))
            .collect();
        let (start, pitch) = (pixels.as_mut_ptr(), 4 * size.x);
        // SAFETY: the pixels are of this size, and outlive the surface.
        let raw = unsafe {
            SDL_CreateRGBSurfaceWithFormatFrom(start, size.x, size.y, 32, pitch, XRGB8888)
        };
        Self { raw: NonNull::new(raw).expect("SDL makes a surface"), size, pixels }
    }

    fn blended(self, mode: c_int) -> Self {
        // SAFETY: see the type.
        assert_eq!(unsafe { SDL_SetSurfaceBlendMode(self.raw.as_ptr(), mode) }, 0);
        self
    }

    fn keyed(self) -> Self {
        let raw = self.raw.as_ptr();
        // SAFETY: see the type.
        assert_eq!(unsafe { SDL_SetColorKey(raw, 1, CLEAR) | SDL_SetSurfaceRLE(raw, 1) }, 0);
        self
    }

    fn fill(&mut self, colour: u32) {
        // SAFETY: see the type.
        assert_eq!(unsafe { SDL_FillRect(self.raw.as_ptr(), null(), colour) }, 0);
    }

    fn blit(&mut self, other: &Self, middle: Point) {
        let corner = middle - other.size / 2;
        let mut at = [corner.x, corner.y, 0, 0];
        // SAFETY: see the type. SDL clips to both surfaces.
        let status =
            unsafe { SDL_UpperBlit(other.raw.as_ptr(), null(), self.raw.as_ptr(), &mut at) };
        assert_eq!(status, 0);
    }
}

impl Drop for Surface {
    fn drop(&mut self) {
        // SAFETY: it is not used again, and SDL leaves borrowed pixels alone.
        unsafe { SDL_FreeSurface(self.raw.as_ptr()) }
    }
}

/// Draws the benchmark room's floor and lights where a world has them.
pub struct Blitter {
    screen: Surface,
    light_map: Surface,
    tile: Surface,
    blobs: Vec<Surface>,
    ambient: u32,
}

fn on_floor(world: &World<'_>, point: Vec3) -> Point {
    world.to_screen(Vec3 { z: Fx::ZERO, ..point }).expect("a scene is shown")
}

fn dimmed(colour: Rgb, share: f32) -> u32 {
    Rgb::from(<[u8; 3]>::from(colour).map(|it| (f32::from(it) * share) as u8)).to_hex()
}

fn real(value: Fx) -> f32 {
    value.to_bits() as f32 / 65536.0
}

impl Blitter {
    /// Makes its surfaces for the world's screen, zoom and lights.
    pub fn new(world: &World<'_>) -> Self {
        let (Size { width, height }, origin) = (world.screen(), on_floor(world, Vec3::ZERO));
        let screen = Point::new(width as i32, height as i32);
        let across = on_floor(world, Vec3::from_ints(TILE, TILE, 0)).x - origin.x;
        let tile = Surface::new(Point::new(across, across / 2), |x, y| {
            let stone = dimmed(Rgb::WHITE, 1.0 - 0.3 * (x.abs() + y.abs()).powi(4));
            if x.abs() + y.abs() <= 1.0 { stone } else { CLEAR }
        });
        let blobs = world.lights().map(|(_, light)| {
            // Only as large as the pool of light that reaches the floor.
            let radius = (real(light.size()).powi(2) - real(light.position().z).powi(2)).sqrt();
            let width = (radius * 2_f32.sqrt() * across as f32 / TILE as f32) as i32;
            let fade = |x: f32, y| dimmed(light.colour(), 0.8 * (1.0 - x.hypot(y)).max(0.0));
            Surface::new(Point::new(width, width / 2), fade).blended(BLEND_ADD)
        });
        Self {
            screen: Surface::new(screen, |_, _| 0),
            light_map: Surface::new(screen, |_, _| 0).blended(BLEND_MULTIPLY),
            tile: tile.keyed(),
            blobs: blobs.collect(),
            ambient: dimmed(world.lighting().expect("a scene is shown").colour(), 0.19),
        }
    }

    /// Draws a whole frame, and gives its pixels as `0x00RRGGBB`.
    pub fn draw(&mut self, world: &World<'_>) -> &[u32] {
        let first = on_floor(world, Vec3::from_ints(TILE / 2, TILE / 2, 0));
        let step = self.tile.size / 2;
        self.screen.fill(0);
        for (x, y) in (0..TILES * TILES).map(|n| (n % TILES, n / TILES)) {
            self.screen.blit(&self.tile, first + Point::new((x + y) * step.x, (y - x) * step.y));
        }
        self.light_map.fill(self.ambient);
        for ((_, light), blob) in world.lights().zip(&self.blobs) {
            self.light_map.blit(blob, on_floor(world, light.position()));
        }
        self.screen.blit(&self.light_map, self.screen.size / 2);
        &self.screen.pixels
    }
}
