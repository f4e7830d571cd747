//! Custom properties, held as an element's attributes so that they can be read as XML is.

use std::rc::Rc;

use crate::diagnostic::{Location, Report};
use crate::limits;
use crate::model::Custom;
use crate::xml::{Attribute, Node, value};

/// A property whose value is a class, or whose name is `child.attribute`, makes a child element.
#[derive(Clone, Default)]
pub(crate) struct Properties {
    attributes: Vec<Attribute>,
    /// Each child's name and place, and its own properties.
    children: Vec<(String, Location, Properties)>,
    /// The names of the attributes whose values are the ids of objects.
    references: Vec<String>,
}

impl Properties {
    /// Those of a map, layer, tileset, tile, object or property.
    pub fn of(owner: &Node) -> Self {
        let mut all = Self::default();
        let lists = owner.children.iter().filter(|it| it.is("properties"));
        for node in lists.flat_map(|it| &it.children).take(limits::PROPERTIES) {
            let text = |name: &str| node.attribute(name).map(|it| it.value.as_str());
            let (name, value) =
                (text("name").unwrap_or("").trim(), text("value").unwrap_or(&node.text));
            match text("type") {
                _ if name.is_empty() => {}
                Some("class") => all.children.push((name.into(), node.at, Self::of(node))),
                // Tiled puts the alpha first, and the engine has no use for it.
                Some("color") if value.len() == 9 && value.is_ascii() => {
                    all.add(name, &format!("#{}", &value[3..]), node.at);
                }
                Some("object") => {
                    all.references.push(name.into());
                    all.add(name, value, node.at);
                }
                _ => all.add(name, value, node.at),
            }
        }
        all
    }

    fn add(&mut self, name: &str, value: &str, at: Location) {
        let Some((child, attribute)) = name.split_once('.').filter(|it| it.0 == "entity") else {
            return self.set(name, value, at);
        };
        let index = self.children.iter().position(|it| it.0 == child).unwrap_or_else(|| {
            self.children.push((child.into(), at, Self::default()));
            self.children.len() - 1
        });
        self.children[index].2.set(attribute, value, at);
    }

    /// Adds an attribute, or replaces the one of that name.
    pub fn set(&mut self, name: &str, value: impl ToString, at: Location) {
        self.attributes.retain(|it| !it.name.eq_ignore_ascii_case(name));
        self.attributes.push(Attribute { name: name.into(), value: value.to_string(), at });
    }

    pub fn add_child(&mut self, name: &str, properties: Self, at: Location) {
        self.children.push((name.into(), at, properties));
    }

    /// Adds an attribute unless there is one of that name.
    pub fn set_default(&mut self, name: &str, value: impl ToString, at: Location) {
        if self.get(name).is_none() {
            self.set(name, value, at);
        }
    }

    /// These, with those that only `base` has.
    pub fn over(&self, base: &Self) -> Self {
        let mut all = base.clone();
        self.attributes.iter().for_each(|it| all.set(&it.name, &it.value, it.at));
        for (name, at, own) in &self.children {
            match all.children.iter_mut().find(|it| it.0 == *name) {
                Some((.., child)) => *child = own.over(child),
                None => all.children.push((name.clone(), *at, own.clone())),
            }
        }
        all.references.extend(self.references.iter().cloned());
        all
    }

    /// Only the attributes with these names.
    pub fn only(&self, names: &[&str]) -> Self {
        let attributes = names.iter().filter_map(|name| self.get(name)).cloned().collect();
        Self { attributes, ..Self::default() }
    }

    /// Replaces each reference to an object with what `name_of` gives for its id, if anything.
    pub fn resolve_references<'a>(&mut self, name_of: impl Fn(&str) -> Option<&'a str>) {
        for attribute in self.attributes.iter_mut().filter(|it| self.references.contains(&it.name))
        {
            attribute.value = name_of(&attribute.value).unwrap_or_default().into();
        }
    }

    /// The attribute of this name, in any letter case, unless it is empty.
    pub fn get(&self, name: &str) -> Option<&Attribute> {
        let found = self.attributes.iter().find(|it| it.name.eq_ignore_ascii_case(name));
        found.filter(|it| !it.value.trim().is_empty())
    }

    /// A map that was made for another game may mean something else by a name, so a value that
    /// cannot be read is only a warning.
    pub fn parsed<T>(
        &self,
        name: &str,
        parse: impl Fn(&str) -> value::Parsed<T>,
        report: &Report,
    ) -> Option<T> {
        let Attribute { name, value, at } = self.get(name)?;
        let warn = |(cause, remedy)| {
            let cause = format!("the property {name}=\"{value}\" {cause}, so it has no effect");
            report.warning("property", *at, cause, remedy);
        };
        parse(value.trim()).map_err(warn).ok()
    }

    pub fn switch(&self, name: &str, report: &Report) -> Option<bool> {
        self.parsed(name, value::switch, report)
    }

    /// A number that is no further from 0 than a scene is long.
    pub fn length(&self, name: &str, report: &Report) -> Option<f64> {
        let parse = |text: &str| match value::number(text)? {
            number if number.abs() <= f64::from(limits::EXTENT) => Ok(number),
            _ => Err(("is out of range", format!("use at most {}", limits::EXTENT))),
        };
        self.parsed(name, parse, report)
    }

    /// An element that has these attributes and children.
    pub fn element(&self, name: &str, at: Location) -> Rc<Node> {
        let children = self.children.iter().map(|(name, at, own)| own.element(name, *at)).collect();
        let (name, attributes) = (name.into(), self.attributes.clone());
        Rc::new(Node { name, attributes, children, text: String::new(), at })
    }

    /// These as the game reads them, in an element called `name`.
    pub fn custom(&self, name: &str) -> Custom {
        Custom {
            element: name.into(),
            attributes: self
                .attributes
                .iter()
                .map(|it| (it.name.clone(), it.value.clone()))
                .collect(),
            children: self.element(name, Location::default()).children.clone(),
            text: String::new(),
        }
    }
}
