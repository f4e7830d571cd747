//! An adventure's own menu: saving, loading and the language.

use crate::error::Error;
use crate::input::{Button, Input};
use crate::runtime::World;
use crate::runtime::kit::{Choice, Menu, MenuEntry};
use crate::ui::{Canvas, Theme};

/// The most entries, languages included.
const ENTRIES: usize = 24;

#[derive(Clone, Copy, Debug)]
pub(super) struct GameMenu {
    menu: Menu,
    save_slot: Option<u8>,
    /// Whether Save, and whether Load, has failed. It is then greyed, and the menu stays open.
    has_failed: [bool; 2],
}

impl GameMenu {
    pub(super) fn new(theme: Theme, save_slot: Option<u8>) -> Self {
        Self { menu: Menu::new().theme(theme), save_slot, has_failed: [false; 2] }
    }

    /// Says whether it is still open.
    pub(super) fn update(&mut self, world: &mut World<'_>, input: Input) -> Result<bool, Error> {
        let entries = self.entries(world);
        let index = match self.menu.update(world, input, &entries) {
            None => return Ok(!input.pressed(Button::Y)),
            Some(Choice::Chosen(index @ 1..)) => index - 1,
            Some(_) => return Ok(false),
        };
        match (self.save_slot, index) {
            (Some(slot), 0) => self.has_failed[0] = world.save_game(slot, &mut ()).is_err(),
            (Some(slot), 1) => self.has_failed[1] = world.load_game(slot, &mut ()).is_err(),
            (slot, index) => {
                let language = world.languages().nth(index - slot.map_or(0, |_| 2));
                return language.map_or(Ok(()), |it| world.set_language(it.0)).map(|()| false);
            }
        }
        Ok(self.has_failed[index])
    }

    pub(super) fn draw(&self, world: &World<'_>, canvas: &mut Canvas<'_>) {
        self.menu.draw(world, canvas, &self.entries(world));
    }

    fn entries<'a>(&self, world: &World<'a>) -> heapless::Vec<MenuEntry<'a>, ENTRIES> {
        let labels = [["Save", "Could not save"], ["Load", "Could not load"]];
        let saving = labels.into_iter().zip(self.has_failed).filter(|_| self.save_slot.is_some());
        let saving = saving.map(|(labels, has_failed)| {
            MenuEntry::new(labels[usize::from(has_failed)], !has_failed)
        });
        let languages =
            world.languages().map(|it| it.1.into()).filter(|_| world.languages().count() > 1);
        ["Continue".into()].into_iter().chain(saving).chain(languages).take(ENTRIES).collect()
    }
}
