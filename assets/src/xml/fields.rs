//! Typed reading of an element's attributes and children.
//!
//! A bad value is reported and read as absent, so that reading carries on. Every name asked for is
//! remembered: what is left over is the author's custom data, or a likely misspelling.

use std::cell::RefCell;
use std::ops::RangeInclusive;
use std::rc::Rc;

use super::value::{self, Parsed};
use super::{Attribute, Node};
use crate::diagnostic::{Location, Report};
use crate::suggest;

/// A value as it was written, trimmed and not empty.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Text<'a> {
    pub value: &'a str,
    pub at: Location,
}

/// Reads one element. Dropping it warns about likely misspellings.
pub(crate) struct Fields<'a> {
    pub node: &'a Node,
    pub report: &'a Report,
    /// Whether a value may also be the text of a child, as a material's are.
    from_children: bool,
    /// Whether another program wrote it, so that nothing in it is a misspelling.
    is_foreign: bool,
    attributes_asked: RefCell<Vec<&'static str>>,
    children_asked: RefCell<Vec<&'static str>>,
}

impl<'a> Fields<'a> {
    pub fn new(node: &'a Node, report: &'a Report) -> Self {
        let (attributes_asked, children_asked) = Default::default();
        Self {
            node,
            report,
            from_children: false,
            is_foreign: false,
            attributes_asked,
            children_asked,
        }
    }

    /// Reads an element of another program's format, most of which is never asked for.
    pub fn foreign(node: &'a Node, report: &'a Report) -> Self {
        let mut fields = Self::new(node, report);
        fields.is_foreign = true;
        fields
    }

    /// Reads an element whose values are written as children or as attributes.
    pub fn parameters(node: &'a Node, report: &'a Report) -> Self {
        let mut fields = Self::new(node, report);
        fields.from_children = true;
        fields
    }

    pub fn text(&self, name: &'static str) -> Option<Text<'a>> {
        self.attributes_asked.borrow_mut().push(name);
        let child = if self.from_children { self.child(name) } else { None };
        let attribute = self.node.attributes.iter().find(|it| it.name.eq_ignore_ascii_case(name));
        let text = attribute.map(|it| Text { value: it.value.trim(), at: it.at });
        let text = text.or(child.map(|it| Text { value: &it.text, at: it.at }));
        text.filter(|text| !text.value.is_empty())
    }

    pub fn string(&self, name: &'static str) -> Option<String> {
        self.text(name).map(|text| text.value.to_owned())
    }

    /// Like [`Self::text`], but its absence is an error.
    pub fn required(&self, name: &'static str) -> Option<Text<'a>> {
        let text = self.text(name);
        if text.is_none() {
            let remedy = match self.from_children {
                true => format!("add <{name}>...</{name}>"),
                false => format!("add {name}=\"...\""),
            };
            self.error(format!("<{}> has no `{name}`", self.node.name), remedy);
        }
        text
    }

    /// Whether the attribute is there at all, even with an empty value.
    pub fn has(&self, name: &str) -> bool {
        self.node.attributes.iter().any(|attribute| attribute.name.eq_ignore_ascii_case(name))
    }

    /// Marks attributes as known, though nothing is done with them.
    pub fn ignore(&self, names: &[&'static str]) {
        self.attributes_asked.borrow_mut().extend(names);
    }

    pub fn parsed<T>(&self, name: &'static str, parse: impl Fn(&str) -> Parsed<T>) -> Option<T> {
        let Text { value, at } = self.text(name)?;
        let complain = |(cause, remedy)| {
            self.report.error(at, format!("{name}=\"{value}\" {cause}"), remedy);
        };
        parse(value).map_err(complain).ok()
    }

    pub fn number(&self, name: &'static str, range: RangeInclusive<f64>) -> Option<f64> {
        self.parsed(name, |text| match value::number(text)? {
            number if range.contains(&number) => Ok(number),
            number => {
                let negative = number < 0.0 && *range.start() >= 0.0;
                let remedy = format!("use a value from {} to {}", range.start(), range.end());
                Err((if negative { "is negative" } else { "is out of range" }, remedy))
            }
        })
    }

    /// A number that must be there. After an error it is the range's start.
    pub fn required_number(&self, name: &'static str, range: RangeInclusive<f64>) -> f64 {
        let least = *range.start();
        self.required(name).and_then(|_| self.number(name, range)).unwrap_or(least)
    }

    /// A number with any fraction cut off.
    pub fn whole(&self, name: &'static str, range: RangeInclusive<u32>) -> Option<u32> {
        self.number(name, f64::from(*range.start())..=f64::from(*range.end())).map(|it| it as u32)
    }

    /// 0 to 100. FFilmation clamps these, so a value past either end is only a warning.
    pub fn percent(&self, name: &'static str) -> Option<f64> {
        let number = self.parsed(name, |text| value::number(text.trim_end_matches('%')))?;
        let clamped = number.clamp(0.0, 100.0);
        if clamped != number {
            let cause = format!("`{name}` is a percentage, so {number} counts as {clamped}");
            self.report.warning("percent", self.at(name), cause, "use a value from 0 to 100");
        }
        Some(clamped)
    }

    pub fn switch(&self, name: &'static str) -> Option<bool> {
        self.parsed(name, value::switch)
    }

    /// One of a fixed set of words, in any letter case.
    pub fn keyword<T: Copy>(&self, name: &'static str, choices: &[(&str, T)]) -> Option<T> {
        self.parsed(name, |text| {
            let found = choices.iter().find(|(word, _)| word.eq_ignore_ascii_case(text));
            found.map(|(_, choice)| *choice).ok_or_else(|| {
                let words: Vec<&str> = choices.iter().map(|(word, _)| *word).collect();
                let all = format!("use one of: {}", words.join(", "));
                ("is not a known value", suggest::remedy(text, words, &all))
            })
        })
    }

    /// Where a value is written, or else the element.
    pub fn at(&self, name: &'static str) -> Location {
        self.text(name).map_or(self.node.at, |text| text.at)
    }

    /// Reports an error at the element's name.
    pub fn error(&self, cause: impl Into<String>, remedy: impl Into<String>) {
        self.report.error(self.node.at, cause, remedy);
    }

    pub fn children(&self, name: &'static str) -> impl Iterator<Item = &'a Rc<Node>> + use<'a> {
        self.children_asked.borrow_mut().push(name);
        self.node.children.iter().filter(move |child| child.is(name))
    }

    /// The children called `name`. More than `most` is an error, and the rest are left out.
    pub fn children_up_to(&self, name: &'static str, most: usize) -> Vec<&'a Rc<Node>> {
        let mut children: Vec<_> = self.children(name).collect();
        let Some(extra) = children.get(most) else { return children };
        let cause = format!("<{}> has {} <{name}> elements", self.node.name, children.len());
        self.report.error(extra.at, cause, format!("the limit is {most}"));
        children.truncate(most);
        children
    }

    /// The first child called `name`; another draws a warning.
    pub fn child(&self, name: &'static str) -> Option<&'a Rc<Node>> {
        let mut children = self.children(name);
        let first = children.next();
        if let Some(second) = children.next() {
            let cause = format!("only the first <{name}> in <{}> is used", self.node.name);
            self.report.warning("repeat", second.at, cause, "merge them, or remove one");
        }
        first
    }

    /// The attributes that have not been asked for.
    pub fn other_attributes(&self) -> Vec<&'a Attribute> {
        let asked = self.attributes_asked.borrow();
        self.node.attributes.iter().filter(|it| !contains(&asked, &it.name)).collect()
    }

    /// The children that have not been asked for.
    pub fn other_children(&self) -> Vec<&'a Rc<Node>> {
        let asked = self.children_asked.borrow();
        self.node.children.iter().filter(|it| !contains(&asked, &it.name)).collect()
    }

    /// Warns that an attribute does nothing, in place of any advice about its spelling.
    pub fn warn_of_unknown(&self, attribute: &Attribute, remedy: &str) {
        let cause = format!("<{}> has no attribute called `{}`", self.node.name, attribute.name);
        self.report.warning("spelling", attribute.at, cause, remedy);
    }

    /// Warns about every attribute that has not been asked for, on an element that keeps no custom
    /// data. Names for people and for other tools are let be.
    pub fn warn_of_others(&self) {
        let is_remark =
            |name: &str| name.contains(':') || contains(&["id", "name", "comment", "xmlns"], name);
        let mut known = self.attributes_asked.borrow().clone();
        known.sort_unstable();
        known.dedup();
        for attribute in self.other_attributes().into_iter().filter(|it| !is_remark(&it.name)) {
            let all = format!("it takes: {}", known.join(", "));
            self.warn_of_unknown(
                attribute,
                &suggest::remedy(&attribute.name, known.iter().copied(), &all),
            );
        }
    }

    fn warn_if_near(&self, kind: &str, name: &str, at: Location, known: &[&'static str]) {
        if let Some(near) = suggest::nearest(name, known.iter().copied()) {
            let cause = format!("<{}> has no {kind} called `{name}`", self.node.name);
            self.report.warning("spelling", at, cause, format!("did you mean `{near}`?"));
        }
    }
}

impl Drop for Fields<'_> {
    fn drop(&mut self) {
        if self.is_foreign {
            return;
        }
        let others = self.other_attributes();
        if !others.is_empty() {
            // Beside `size`, a `side` is custom data rather than a slip.
            let mut absent = self.attributes_asked.borrow().clone();
            absent.retain(|name| !self.has(name));
            others.iter().for_each(|it| self.warn_if_near("attribute", &it.name, it.at, &absent));
        }
        for child in self.other_children() {
            self.warn_if_near("child", &child.name, child.at, &self.children_asked.borrow());
        }
    }
}

fn contains(names: &[&str], name: &str) -> bool {
    names.iter().any(|known| known.eq_ignore_ascii_case(name))
}
