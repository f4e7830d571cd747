//! The window. Nothing outside this module knows of `minifb`.

mod clicks;
mod keyboard;
mod keys;
mod surface;

pub use keys::{Action, Key, Keys};
pub(crate) use surface::Surface;

use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

use isolume_core::{Button, Controls, Point, Size};
use minifb::{MouseButton, MouseMode, ScaleMode, WindowOptions};

use crate::picture::MAX_SCALE;
use crate::{Error, Picture};
use keyboard::Keyboard;
use surface::Viewport;

/// A new window is as large as fits in this, which a small laptop can show.
const MAX_OPENING_SIZE: Size = Size::new(1280, 720);
/// The longest side that a window opens with, in pixels. Its picture then takes at most 256 MB.
pub(crate) const MAX_SIDE: u32 = 8192;
/// No event says when the window is uncovered, so even a still picture is sent this often.
const REFRESH: Duration = Duration::from_millis(100);

/// Receives every press and release. Polling would miss a tap within one frame.
struct Listener(Sender<KeyEvent>);

enum KeyEvent {
    Key(Key, bool),
    Character(char),
}

impl minifb::InputCallback for Listener {
    fn add_char(&mut self, code: u32) {
        if let Some(character) = char::from_u32(code).filter(|&it| it == '\n' || !it.is_control()) {
            let _ = self.0.send(KeyEvent::Character(character));
        }
    }

    fn set_key_state(&mut self, key: minifb::Key, down: bool) {
        if let Some(key) = Key::from_system(key) {
            // Sending cannot fail, since the receiver lives as long as the window.
            let _ = self.0.send(KeyEvent::Key(key, down));
        }
    }
}

pub(crate) struct Window {
    system: minifb::Window,
    events: Receiver<KeyEvent>,
    keyboard: Keyboard,
    focused: bool,
    surface: Surface,
    /// When to send the picture even if it has not changed.
    stale_at: Instant,
}

impl Window {
    pub(crate) fn open(
        title: &str,
        screen: Size,
        scale: Option<u32>,
        keys: Keys,
    ) -> Result<Self, Error> {
        let keys = keys.bind_all(&std::env::var("ISOLUME_KEYS").unwrap_or_default())?;
        let most = (MAX_SIDE / screen.width.max(screen.height).max(1)).clamp(1, MAX_SCALE);
        let size =
            screen * scale.unwrap_or(Viewport::new(screen, MAX_OPENING_SIZE).scale).clamp(1, most);
        let options =
            WindowOptions { resize: true, scale_mode: ScaleMode::UpperLeft, ..Default::default() };
        let title = title.replace('\0', " ");
        let mut system =
            minifb::Window::new(&title, size.width as usize, size.height as usize, options)
                .map_err(window_error)?;
        system.set_target_fps(0);
        clicks::listen(&system);
        let (sender, events) = mpsc::channel();
        system.set_input_callback(Box::new(Listener(sender)));
        let (keyboard, surface) = (Keyboard::new(keys), Surface::default());
        Ok(Self { system, events, keyboard, focused: false, surface, stale_at: Instant::now() })
    }

    /// Passes what the player has done on to `controls`, and gives the other actions asked for.
    pub(crate) fn poll(&mut self, controls: &mut Controls) -> Vec<Action> {
        self.system.update();
        let keyboard = &mut self.keyboard;
        let mut actions: Vec<_> = self
            .events
            .try_iter()
            .filter_map(|stroke| match stroke {
                KeyEvent::Key(key, down) => keyboard.set(key, down, controls),
                KeyEvent::Character(character) => {
                    keyboard.type_in(character);
                    None
                }
            })
            .collect();
        if std::mem::replace(&mut self.focused, self.system.is_active()) && !self.focused {
            keyboard.release_all(controls);
        }
        let mouse = self.system.get_unscaled_mouse_pos(MouseMode::Discard);
        controls.set_pointer(
            mouse.and_then(|(x, y)| self.surface.fit.pixel(Point::new(x as i32, y as i32))),
        );
        let buttons =
            [(Button::Click, MouseButton::Left), (Button::RightClick, MouseButton::Right)];
        for ((button, own), presses) in buttons.into_iter().zip(clicks::take()) {
            keyboard.set_mouse(button, presses, self.system.get_mouse_down(own), controls);
        }
        actions.extend((!self.system.is_open()).then_some(Action::Quit));
        actions
    }

    pub(crate) fn keys(&self) -> &Keys {
        &self.keyboard.keys
    }

    /// What has been typed at the console since the last call.
    pub(crate) fn typed(&mut self) -> String {
        std::mem::take(&mut self.keyboard.typed)
    }

    /// Shows a picture, with whatever `decorate` draws over it at the window's own resolution.
    pub(crate) fn present(
        &mut self,
        picture: &Picture,
        changed: bool,
        decorate: impl FnOnce(&mut Surface, &Keys),
    ) -> Result<(), Error> {
        let (width, height) = self.system.get_size();
        let size = Size::new(width as u32, height as u32);
        let wanted = changed || size != self.surface.size || Instant::now() >= self.stale_at;
        // A minimised window has no size.
        if !wanted || width == 0 || height == 0 {
            return Ok(());
        }
        self.stale_at = Instant::now() + REFRESH;
        self.surface.show(picture, size);
        decorate(&mut self.surface, &self.keyboard.keys);
        self.system.update_with_buffer(&self.surface.pixels, width, height).map_err(window_error)
    }
}

fn window_error(error: minifb::Error) -> Error {
    Error::Window(match error {
        minifb::Error::WindowCreate(reason) | minifb::Error::UpdateFailed(reason) => reason,
        other => other.to_string(),
    })
}
