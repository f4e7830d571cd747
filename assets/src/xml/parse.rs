//! Text to a tree of [`Node`]s.

use std::rc::Rc;

use quick_xml::events::attributes::AttrError;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, escape::unescape};

use super::{Attribute, Node};
use crate::diagnostic::{Location, Report};
use crate::limits;

/// Parses one file's text, or reports the first fault in it.
pub(crate) fn parse(text: &str, file: u32, report: &Report) -> Option<Rc<Node>> {
    let parser = Parser { text, file, open: Vec::new(), root: None, elements: 0 };
    parser.run().map_err(|Fault(at, cause, remedy)| report.error(at, cause, remedy)).ok()
}

/// Where, the cause and the remedy.
struct Fault(Location, String, String);

struct Parser<'a> {
    text: &'a str,
    file: u32,
    open: Vec<Node>,
    root: Option<Rc<Node>>,
    elements: usize,
}

impl Parser<'_> {
    fn run(mut self) -> Result<Rc<Node>, Fault> {
        let mut reader = Reader::from_str(self.text);
        let config = reader.config_mut();
        // End tags are matched here, in any letter case.
        config.check_end_names = false;
        config.allow_unmatched_ends = true;
        config.allow_dangling_amp = true;
        loop {
            let start = reader.buffer_position() as usize;
            let event = reader.read_event().map_err(|error| {
                let remedy = "look here for a missing `>`, `-->` or closing quote";
                Fault(self.at(start, 1), format!("this is not XML: {error}"), remedy.into())
            })?;
            let at = self.at(start, reader.buffer_position() as usize - start);
            match event {
                Event::Start(tag) => self.begin(&tag, start)?,
                Event::Empty(tag) => {
                    self.begin(&tag, start)?;
                    self.end(tag.name().0, at)?;
                }
                Event::End(tag) => self.end(tag.name().0, at)?,
                Event::Text(text) => self.add_text(&text.xml10_content(), at)?,
                Event::CData(text) => self.add_text(&text.xml10_content(), at)?,
                Event::GeneralRef(name) => {
                    self.add_text(&unescaped(&format!("&{};", &*name), at)?, at)?;
                }
                Event::Eof => return self.finish(),
                _ => {}
            }
        }
    }

    fn at(&self, offset: usize, length: usize) -> Location {
        Location { file: self.file, offset: offset as u32, length: length as u32 }
    }

    fn begin(&mut self, tag: &BytesStart<'_>, start: usize) -> Result<(), Fault> {
        let name = tag.name().0;
        let at = self.at(start + 1, name.len());
        self.elements += 1;
        let (cause, remedy) = if self.root.is_some() {
            (format!("<{name}> comes after the end of the root element"), "move it inside")
        } else if self.open.len() == limits::NESTING {
            let cause = format!("elements nest more than {} deep", limits::NESTING);
            (cause, "end elements that have no children with `/>`")
        } else if self.elements > limits::XML_ELEMENTS {
            (format!("the file has more than {} elements", limits::XML_ELEMENTS), "split it up")
        } else if name.is_empty() || name.contains('<') {
            ("this `<` does not start an element".into(), "write `&lt;` for the sign itself")
        } else {
            let attributes = self.attributes(tag, at)?;
            let (name, text) = (name.to_owned(), String::new());
            self.open.push(Node { name, attributes, children: Vec::new(), text, at });
            return Ok(());
        };
        Err(Fault(at, cause, remedy.into()))
    }

    fn attributes(&self, tag: &BytesStart<'_>, element: Location) -> Result<Vec<Attribute>, Fault> {
        let mut list: Vec<Attribute> = Vec::new();
        for attribute in tag.attributes().with_checks(false) {
            let attribute = attribute.map_err(|error| self.attribute_fault(error, element))?;
            let (name, raw) = (attribute.key.0, &*attribute.value);
            let offset = |part: &str| part.as_ptr().addr() - tag.as_ptr().addr();
            let length = offset(raw) + raw.len() + 1 - offset(name);
            let at = self.at(element.offset as usize + offset(name), length);
            let (cause, remedy) = if list.iter().any(|old| old.name.eq_ignore_ascii_case(name)) {
                (format!("`{name}` is given twice"), "remove one")
            } else if list.len() == limits::ATTRIBUTES {
                let cause = format!("this element has more than {} attributes", limits::ATTRIBUTES);
                (cause, "move custom data into child elements")
            } else if raw.contains('<') {
                let remedy = "add the missing quote, or write `&lt;` for the sign itself";
                (format!("the value of `{name}` runs into a `<`"), remedy)
            } else {
                let value = unescaped(&raw.replace("\r\n", " ").replace(['\r', '\n'], " "), at)?;
                list.push(Attribute { name: name.to_owned(), value, at });
                continue;
            };
            return Err(Fault(at, cause, remedy.into()));
        }
        Ok(list)
    }

    fn attribute_fault(&self, error: AttrError, element: Location) -> Fault {
        let (offset, cause) = match error {
            AttrError::ExpectedName(offset) | AttrError::Duplicated(offset, _) => {
                (offset, "an attribute has no name")
            }
            AttrError::ExpectedEq(offset) => (offset, "an attribute's name has no `=` after it"),
            AttrError::ExpectedValue(offset) => (offset, "an attribute has no value"),
            AttrError::UnquotedValue(offset) => (offset, "a value is not in straight quotes"),
            AttrError::ExpectedQuote(offset, _) => (offset, "a value has no closing quote"),
        };
        let remedy = "write each attribute as name=\"value\", and end the tag with `>` or `/>`";
        Fault(self.at(element.offset as usize + offset, 1), cause.into(), remedy.into())
    }

    fn end(&mut self, name: &str, at: Location) -> Result<(), Fault> {
        if !self.open.iter().rev().any(|node| node.is(name)) {
            let remedy = match self.open.last() {
                Some(node) => format!("the open element is <{}>", node.name),
                None => "remove it".into(),
            };
            return Err(Fault(at, format!("</{name}> closes nothing"), remedy));
        }
        let Some(mut node) = self.open.pop_if(|node| node.is(name)) else {
            return self.check_closed();
        };
        node.text = node.text.trim().to_owned();
        match self.open.last_mut() {
            Some(parent) => parent.children.push(Rc::new(node)),
            None => self.root = Some(Rc::new(node)),
        }
        Ok(())
    }

    fn add_text(&mut self, text: &str, at: Location) -> Result<(), Fault> {
        match self.open.last_mut() {
            Some(node) if !node.text.is_empty() => node.text += text,
            Some(node) => node.text += text.trim_start(),
            None if text.trim().is_empty() => {}
            None => {
                let rest = self.text.get(at.offset as usize..).unwrap_or_default();
                let at = self.at(self.text.len() - rest.trim_start().len(), 1);
                let remedy = "check that this is an XML file; put notes in <!-- comments -->";
                return Err(Fault(at, "there is text outside any element".into(), remedy.into()));
            }
        }
        Ok(())
    }

    fn check_closed(&self) -> Result<(), Fault> {
        let Some(Node { name, at, .. }) = self.open.last() else { return Ok(()) };
        let remedy = format!("end the tag with `/>`, or add </{name}>");
        Err(Fault(*at, format!("<{name}> is never closed"), remedy))
    }

    fn finish(self) -> Result<Rc<Node>, Fault> {
        self.check_closed()?;
        let (at, remedy) = (self.at(0, 0), "start with <scene> or <definitions>");
        self.root.ok_or_else(|| Fault(at, "the file has no elements".into(), remedy.into()))
    }
}

fn unescaped(text: &str, at: Location) -> Result<String, Fault> {
    unescape(text).map(String::from).map_err(|_| {
        let remedy = "write `&amp;` for the sign itself, and other characters as they are";
        Fault(at, "an `&` here starts no entity that XML knows".into(), remedy.into())
    })
}
