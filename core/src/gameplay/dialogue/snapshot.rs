//! The walk over the scripts' state, for the hash, saves and reloading, and its inverse.
//!
//! Everything is known by the hash of its name, so the state outlives edits to the scripts.

use super::{Dialogue, Runner, Subject, Word};
use crate::pack::format::{ResumePoint, SCRIPT_FRAMES, ScriptNode};
use crate::save::{Fields, Saved};
use bytemuck::{Pod, Zeroable, bytes_of};

/// The tags of its fields in a save.
mod tag {
    pub(super) const VARIABLE: u32 = 1;
    pub(super) const LANGUAGE: u32 = 2;
    pub(super) const POSITION: u32 = 3;
}

/// One record of the state. What is as it was at the start is not visited.
#[derive(Clone, Copy)]
pub(crate) enum DialogueItem<'s> {
    /// Its key, its value and its kind.
    Variable([u32; 3]),
    /// The hash of its code.
    Language(u32),
    Position(&'s Position),
}

/// How far the running dialogue has got.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Position {
    pub(crate) runner: Runner,
    /// That of the script whose addresses `runner` holds.
    checksum: u32,
    /// One for each frame, to use with any other script.
    bookmarks: [Bookmark; SCRIPT_FRAMES],
}

/// A resume point, described so that it can be found in an edited script.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
struct Bookmark {
    node: u32,
    key: u32,
    /// Its number within the node, for when the statement itself has been edited.
    ordinal: u32,
}

impl Saved for Dialogue<'_> {
    fn fields(&mut self, fields: &mut Fields<'_>) {
        self.exchange(0, fields);
    }

    /// Loading adds to the state, so [reset](Dialogue::reset) that first.
    fn exchange(&mut self, own_tag: u32, fields: &mut Fields<'_>) {
        if !fields.is_loading() {
            return fields.group(own_tag, &mut |fields| {
                self.visit(&mut |item| match item {
                    DialogueItem::Variable(it) => _ = fields.trimmed(tag::VARIABLE, bytes_of(&it)),
                    DialogueItem::Language(code) => _ = fields.word(tag::LANGUAGE, code),
                    DialogueItem::Position(it) => _ = fields.trimmed(tag::POSITION, bytes_of(it)),
                });
            });
        }
        let record = fields.bytes(own_tag, &[]).unwrap_or_default();
        let position = record.record(tag::POSITION).map(|it| it.to_pod());
        let items = (record.records(tag::VARIABLE).map(|it| DialogueItem::Variable(it.to_pod())))
            .chain(record.word(tag::LANGUAGE).map(DialogueItem::Language))
            .chain(position.as_ref().map(DialogueItem::Position));
        fields.skipped += items.filter(|&it| self.restore(it).is_none()).count();
    }
}

impl<'a> Dialogue<'a> {
    pub(crate) fn visit(&self, visit: &mut dyn FnMut(DialogueItem<'_>)) {
        for variable in self.script.variables() {
            let value = self.read(variable).bits;
            if value != variable.initial {
                visit(DialogueItem::Variable([variable.key, value, variable.kind]));
            }
        }
        if let Some(language) = self.script.languages().get(self.language)
            && self.language != 0
        {
            visit(DialogueItem::Language(language.code.hash));
        }
        if self.is_running() {
            let checksum = self.script.record.checksum;
            let mut position = Position { runner: *self.runner, checksum, ..Position::zeroed() };
            let frames = self.runner.frames.iter().take(self.runner.depth.into());
            for (bookmark, &address) in position.bookmarks.iter_mut().zip(frames) {
                *bookmark = self.bookmark(address).unwrap_or_default();
            }
            visit(DialogueItem::Position(&position));
        }
    }

    /// Goes back to the state of a new game, ready for [`Self::restore`].
    pub(crate) fn reset(&mut self) {
        self.stop();
        self.variables.fill(0);
        self.language = 0;
    }

    /// Takes in one record, or gives `None` if the scripts no longer have what it is about.
    #[inline(never)]
    pub(crate) fn restore(&mut self, item: DialogueItem<'_>) -> Option<()> {
        match item {
            DialogueItem::Variable([key, bits, kind]) => {
                self.convert_and_write(self.find_variable(key)?, Word { kind: kind as u8, bits });
                Some(())
            }
            DialogueItem::Language(code) => self.set_language(code),
            DialogueItem::Position(position) => self.restore_position(position).or_else(|| {
                self.stop();
                None
            }),
        }
    }

    pub(crate) fn set_language(&mut self, code: u32) -> Option<()> {
        self.language = self.script.languages().iter().position(|it| it.code.hash == code)?;
        Some(())
    }

    fn restore_position(&mut self, position: &Position) -> Option<()> {
        let depth = position.runner.depth;
        let bookmarks = position.bookmarks.get(..depth.into())?;
        *self.runner = position.runner;
        if position.checksum != self.script.record.checksum {
            // The current statement starts again, as it is written now.
            *self.runner = Runner { actions: self.runner.actions, depth, ..Runner::zeroed() };
            self.runner.end_actions(|it| it.is_awaited != 0 || it.subject == Subject::SPEECH);
            for (index, bookmark) in bookmarks.iter().enumerate() {
                *self.runner.frames.get_mut(index)? = self.find_bookmark(bookmark)?;
            }
        }
        Some(())
    }

    fn resume_points_of(&self, node: &ScriptNode) -> impl Iterator<Item = &'a ResumePoint> + Clone {
        let later = self.script.nodes().iter().find(|it| it.address > node.address);
        let code = node.address..later.map_or(u32::MAX, |it| it.address);
        self.script.resume_points().iter().filter(move |it| code.contains(&it.address))
    }

    fn bookmark(&self, address: u32) -> Option<Bookmark> {
        let node = self.script.node_at(address)?;
        let points = (0..).zip(self.resume_points_of(node));
        let (ordinal, point) = points.take_while(|(_, it)| it.address <= address).last()?;
        Some(Bookmark { node: node.name.hash, key: point.key, ordinal })
    }

    fn find_bookmark(&self, bookmark: &Bookmark) -> Option<u32> {
        let mut points = self.resume_points_of(self.script.node(bookmark.node)?);
        let same = points.clone().find(|it| it.key == bookmark.key);
        Some(same.or_else(|| points.nth(bookmark.ordinal as usize))?.address)
    }
}
