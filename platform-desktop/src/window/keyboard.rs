//! Turning presses and releases into buttons and actions.

use isolume_core::{Button, Controls};

use super::{Action, Key, Keys};

pub(super) struct Keyboard {
    pub(super) keys: Keys,
    held: Vec<Key>,
    /// The mouse buttons that are down.
    mouse_held: Vec<Button>,
    /// Whether the console has the keyboard.
    typing: bool,
    pub(super) typed: String,
}

impl Keyboard {
    pub(super) fn new(keys: Keys) -> Self {
        Self { keys, held: Vec::new(), mouse_held: Vec::new(), typing: false, typed: String::new() }
    }

    /// Passes a key on to `controls`, or gives the action that pressing it asks for.
    pub(super) fn set(&mut self, key: Key, down: bool, controls: &mut Controls) -> Option<Action> {
        let action = self.keys.action(key);
        if down && self.typing && action != Some(Action::Console) && !self.is_shortcut(key) {
            match key {
                Key::Enter | Key::NumPadEnter => self.type_in('\n'),
                Key::Backspace => self.type_in('\x08'),
                Key::Escape => self.typing = false,
                _ => {}
            }
            if key == Key::Escape {
                // Escape counts as held, so that its repeats do not go on to quit the game.
                self.held.push(key);
                return Some(Action::Console);
            }
            return None;
        }
        // The system repeats the press of a key that is held down, and those repeats are ignored.
        if down == self.held.contains(&key) {
            return None;
        }
        self.held.retain(|&it| it != key);
        self.held.extend(down.then_some(key));
        if down && key == Key::Q && self.is_shortcut(key) {
            return Some(Action::Quit);
        }
        self.typing ^= down && action == Some(Action::Console);
        match action? {
            Action::Button(button) => {
                self.update(button, controls);
                None
            }
            action => down.then_some(action),
        }
    }

    pub(super) fn type_in(&mut self, character: char) {
        self.typed.extend(self.typing.then_some(character));
    }

    /// Passes on `presses` clicks, and then whether the button is down now.
    pub(super) fn set_mouse(
        &mut self,
        button: Button,
        presses: u32,
        down: bool,
        controls: &mut Controls,
    ) {
        for down in (0..presses).flat_map(|_| [false, true]).chain([down]) {
            self.mouse_held.retain(|&it| it != button);
            self.mouse_held.extend(down.then_some(button));
            self.update(button, controls);
        }
    }

    /// Releases every key when the window loses focus, as their release events will go elsewhere.
    pub(super) fn release_all(&mut self, controls: &mut Controls) {
        while let Some(&key) = self.held.last() {
            self.set(key, false, controls);
        }
    }

    fn is_shortcut(&self, key: Key) -> bool {
        let is_control = |key: &Key| matches!(key, Key::LeftCtrl | Key::RightCtrl);
        is_control(&key) || self.held.iter().any(is_control)
    }

    fn update(&self, button: Button, controls: &mut Controls) {
        let by_key = self.held.iter().any(|&key| self.keys.action(key) == Some(button.into()));
        controls.set(button, by_key || self.mouse_held.contains(&button));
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
    fn an_open_console_takes_the_keyboard() {
        let (mut keyboard, controls) = (Keyboard::new(Keys::default()), &mut Controls::default());
        keyboard.type_in('x');
        assert_eq!(keyboard.set(Key::F7, true, controls), Some(Action::Console));
        keyboard.set(Key::W, true, controls);
        keyboard.type_in('w');
        keyboard.set(Key::Enter, true, controls);
        assert_eq!((keyboard.typed.as_str(), controls.take()), ("w\n", Default::default()));
        let actions = [true, true].map(|down| keyboard.set(Key::Escape, down, controls));
        assert_eq!(actions, [Some(Action::Console), None]);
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
