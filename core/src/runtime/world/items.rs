//! The inventory.

use super::World;
use crate::error::Error;
use crate::gameplay::Item;
use crate::pack::ItemId;

/// # Items
impl<'a> World<'a> {
    /// The items that are carried, in the order that they were got.
    pub fn inventory(&self) -> impl Iterator<Item = Item<'a>> {
        let tables = &self.state.pack.tables;
        self.dialogue().into_iter().flat_map(|all| all.inventory().map(|it| all.item(it, tables)))
    }

    /// An item, carried or not.
    pub fn item(&self, item: ItemId) -> Option<Item<'a>> {
        let dialogue = self.dialogue()?;
        Some(dialogue.item(dialogue.find_item(item.0)?, &self.state.pack.tables))
    }

    /// Whether at least one of an item is carried.
    pub fn has_item(&self, item: ItemId) -> bool {
        self.dialogue().is_some_and(|it| it.item_count(item.0) > 0)
    }

    /// Adds to the inventory, which holds up to 32,767 of each item.
    pub fn give_item(&mut self, item: ItemId, count: u16) -> Result<(), Error> {
        self.dialogue_mut().ok_or(Error::Unknown("item"))?.add_item(item.0, count.into())
    }

    /// Takes `count` of an item from the inventory, or as many as there are.
    pub fn take_item(&mut self, item: ItemId, count: u16) -> Result<(), Error> {
        self.dialogue_mut().ok_or(Error::Unknown("item"))?.add_item(item.0, -i32::from(count))
    }
}
