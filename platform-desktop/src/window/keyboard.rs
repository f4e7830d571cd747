//! Turning presses and releases into buttons and actions.

use isolume_core::{Button, Controls};

use super::{Action, Key, Keys};

pub(super) struct Keyboard {
    pub(super) keys: Keys,
    held: Vec<Key>,
    mouse_held: bool,
}

impl Keyboard {
    pub(super) fn new(keys: Keys) -> Self {
        Self { keys, held: Vec::new(), mouse_held: false }
    }

    /// Passes a key on to `controls`, or gives the action that pressing it asks for.
    pub(super) fn set(&mut self, key: Key, down: bool, controls: &mut Controls) -> Option<Action> {
        // A key held down repeats.
        if down == self.held.contains(&key) {
            return None;
        }
        self.held.retain(|&it| it != key);
        self.held.extend(down.then_some(key));
        let control = self.held.iter().any(|it| matches!(it, Key::LeftCtrl | Key::RightCtrl));
        if down && control && key == Key::Q {
            return Some(Action::Quit);
        }
        match self.keys.action(key)? {
            Action::Button(button) => {
                self.update(button, controls);
                None
            }
            action => down.then_some(action),
        }
    }

    pub(super) fn set_mouse(&mut self, down: bool, controls: &mut Controls) {
        self.mouse_held = down;
        self.update(Button::Click, controls);
    }

    /// For when another window takes the keyboard, and with it the news of any release.
    pub(super) fn release_all(&mut self, controls: &mut Controls) {
        while let Some(&key) = self.held.last() {
            self.set(key, false, controls);
        }
    }

    fn update(&self, button: Button, controls: &mut Controls) {
        let by_key = self.held.iter().any(|&key| self.keys.action(key) == Some(button.into()));
        controls.set(button, by_key || button == Button::Click && self.mouse_held);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_button_is_down_while_any_of_its_keys_is() {
        let (mut keyboard, controls) = (Keyboard::new(Keys::default()), &mut Controls::default());
        keyboard.set(Key::W, true, controls);
        keyboard.set(Key::Up, true, controls);
        assert!(controls.take().pressed(Button::Up));
        keyboard.set(Key::W, false, controls);
        assert!(controls.take().held(Button::Up));
        keyboard.release_all(controls);
        assert!(!controls.take().held(Button::Up));
    }

    #[test]
    fn a_repeating_key_acts_once() {
        let (mut keyboard, controls) = (Keyboard::new(Keys::default()), &mut Controls::default());
        let actions = [true, true, false].map(|down| keyboard.set(Key::F12, down, controls));
        assert_eq!(actions, [Some(Action::Screenshot), None, None]);
    }

    #[test]
    fn control_q_quits_whatever_is_bound() {
        let keys = Keys::none().bind(Key::Q, Button::A).bind(Key::LeftCtrl, Button::B);
        let (mut keyboard, controls) = (Keyboard::new(keys), &mut Controls::default());
        keyboard.set(Key::LeftCtrl, true, controls);
        assert_eq!(keyboard.set(Key::Q, true, controls), Some(Action::Quit));
    }
}
