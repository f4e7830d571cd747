//! XML as a tree that remembers where everything was written. Nothing here knows about scenes.

mod fields;
mod parse;
pub(crate) mod value;

use std::rc::Rc;

use crate::diagnostic::Location;
pub(crate) use fields::{Fields, Text};
pub(crate) use parse::parse;

/// An element.
#[derive(Clone, Debug)]
pub(crate) struct Node {
    pub name: String,
    pub attributes: Vec<Attribute>,
    pub children: Vec<Rc<Node>>,
    /// The text directly inside it, trimmed.
    pub text: String,
    pub at: Location,
}

#[derive(Clone, Debug)]
pub(crate) struct Attribute {
    pub name: String,
    pub value: String,
    pub at: Location,
}

impl Node {
    /// The attribute called `name`, in any letter case.
    pub fn attribute(&self, name: &str) -> Option<&Attribute> {
        self.attributes.iter().find(|it| it.name.eq_ignore_ascii_case(name))
    }

    /// Whether this element is called `name`, in any letter case.
    pub fn is(&self, name: &str) -> bool {
        self.name.eq_ignore_ascii_case(name)
    }
}
