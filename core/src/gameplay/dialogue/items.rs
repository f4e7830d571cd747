//! The inventory. Each item has one variable, which holds its count and its place in the order.

use super::Dialogue;
use crate::error::Error;
use crate::pack::format::{ScriptItem, ScriptVariable, Tables};
use crate::pack::{Data, DefinitionId, ItemId};

/// An `<item>`, as it was when it was asked for.
#[derive(Clone, Copy, Debug)]
pub struct Item<'a> {
    record: &'a ScriptItem,
    name: &'a str,
    data: Data<'a>,
    count: u16,
}

impl<'a> Item<'a> {
    /// Its id.
    pub fn id(&self) -> ItemId {
        ItemId(self.record.id.hash)
    }

    /// Its `name` in the current language, to show the player.
    pub fn name(&self) -> &'a str {
        self.name
    }

    /// The definition whose sprite stands for it.
    pub fn icon(&self) -> Option<DefinitionId> {
        Some(DefinitionId(self.record.icon)).filter(|it| it.0 != 0)
    }

    /// How many are carried.
    pub fn count(&self) -> u16 {
        self.count
    }

    /// Its custom attributes and children.
    pub fn data(&self) -> Data<'a> {
        self.data
    }
}

impl<'a> Dialogue<'a> {
    pub(crate) fn find_item(&self, id: u32) -> Option<&'a ScriptItem> {
        self.script.items().iter().find(|it| it.id.hash == id)
    }

    #[inline(never)]
    fn variable_of(&self, item: &ScriptItem) -> Option<&'a ScriptVariable> {
        self.script.variables().get(item.variable as usize)
    }

    /// An item's place in the inventory, and its count. Places need not be consecutive.
    #[inline(never)]
    fn holding(&self, item: &ScriptItem) -> (u16, u16) {
        let bits = self.variable_of(item).map_or(0, |it| self.read(it).bits);
        ((bits >> 16) as u16, bits as u16)
    }

    #[inline(never)]
    fn set_holding(&mut self, item: &ScriptItem, place: u16, count: u16) {
        if let Some(variable) = self.variable_of(item) {
            self.write(variable, u32::from(place) << 16 | u32::from(count));
        }
    }

    pub(crate) fn item_count(&self, id: u32) -> u16 {
        self.find_item(id).map_or(0, |it| self.holding(it).1)
    }

    pub(crate) fn item(&self, record: &'a ScriptItem, tables: &Tables<'a>) -> Item<'a> {
        let name = tables.text(record.name);
        let (name, data) = (self.translate(name).unwrap_or(name), Data::new(tables, record.node));
        Item { record, name, data, count: self.holding(record).1 }
    }

    /// What is carried, in the order that it was got.
    pub(crate) fn inventory(&self) -> impl Iterator<Item = &'a ScriptItem> {
        // An edit to the content can give two items one place, so the index settles ties.
        let mut last = (0, usize::MAX);
        core::iter::from_fn(move || {
            let items = self.script.items().iter().enumerate();
            let places = items.map(|(index, it)| (self.holding(it).0, index));
            last = places.filter(|&it| it > last).min()?;
            self.script.items().get(last.1)
        })
    }

    /// Changes an item's count, within 0 to 32,767 so that a script's numbers can hold it.
    pub(crate) fn add_item(&mut self, id: u32, change: i32) -> Result<(), Error> {
        let (item, all) = (self.find_item(id).ok_or(Error::Unknown("item"))?, self.script.items());
        let (place, count) = self.holding(item);
        let count = (i32::from(count) + change).clamp(0, i16::MAX.into()) as u16;
        let last = all.iter().map(|it| self.holding(it).0).max().unwrap_or(0);
        match (place, count) {
            (0, 0) => {}
            (0, _) => self.set_holding(item, last.saturating_add(1), count),
            (_, 1..) => self.set_holding(item, place, count),
            (_, 0) => {
                self.set_holding(item, 0, 0);
                for other in all {
                    let (its_place, count) = self.holding(other);
                    self.set_holding(other, its_place - u16::from(its_place > place), count);
                }
            }
        }
        Ok(())
    }
}
