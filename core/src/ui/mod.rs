//! Text, gauges and menus, drawn over the scene.
//!
//! There is no frame in memory to draw on, so a game's overlay is run once for each band that it
//! touches. It is also run once beforehand with no pixels at all. That *digest pass* finds those
//! bands, what has changed since the last frame, and the palette index of each colour.

mod bullet;
mod canvas;
mod colour_cache;
mod cursor;
mod digest;
mod font;
mod glyph_bitmap;
mod glyphs;
mod occlusion;
mod pack_font;
mod print;
mod speech;
mod sprite;
mod text;
mod theme;
mod tracker;

pub use bullet::BulletLook;
pub use canvas::Canvas;
pub use cursor::Cursor;
pub use pack_font::Font;
pub use speech::Speech;
pub use sprite::Sprite;
pub use text::{Align, Text};
pub use theme::Theme;

pub(crate) use bullet::draw_bullet;
pub(crate) use occlusion::draw_in_scene;
pub(crate) use theme::{draw_arrow, inset};
pub(crate) use tracker::OverlayTracker;

use crate::input::Button;

/// What the player knows each button as.
type ButtonNames = [&'static str; Button::NAMES.len()];
