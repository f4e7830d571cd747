//! The `<entity>` elements of definitions, objects and characters.

use std::ops::RangeInclusive;
use std::rc::Rc;

use isolume_core::format::{PLACED, SETTINGS, feature_kind};

use super::inherit::merge;
use crate::diagnostic::Report;
use crate::model::{Custom, DefinitionId, Entity, Feature, Library, Scene};
use crate::suggest;
use crate::xml::{Fields, Node, Text, value};

const NUMBER: RangeInclusive<f64> = -32767.0..=32767.0;
const NOWHERE: [f64; 3] = [0.0; 3];
const OFFSET: RangeInclusive<f64> = -2047.0..=2047.0;
/// What the actor or the running game decides, so that no `<entity>` can.
const STATE: [&str; 8] =
    ["position", "velocity", "force", "heading", "pitch", "angular_velocity", "torque", "scale"];

/// Reads every `<entity>`, in the order of their owners. They are read last, as they may name what any scene defines.
pub(crate) fn entities(scenes: &[Scene], library: &Library, report: &Report) -> Vec<Entity> {
    let defined = library.definitions.iter().zip(0..).filter_map(|(it, owner)| {
        Some((owner, DefinitionId(owner as usize), entity(&it.custom)?.clone()))
    });
    let placed =
        scenes.iter().flat_map(|it| &it.actors).zip(PLACED..).filter_map(|(actor, owner)| {
            let own = entity(&actor.custom)?;
            let base = entity(&library.definitions[actor.definition.0].custom);
            Some((owner, actor.definition, base.map_or_else(|| own.clone(), |it| merge(it, own))))
        });
    let mut entities = Vec::new();
    for (owner, definition, node) in defined.chain(placed) {
        if entities.len() == usize::from(u16::MAX) {
            let remedy = "move what objects and characters share into their definitions";
            report.error(node.at, "there are more than 65,535 <entity> elements", remedy);
            break;
        }
        let reader = Reader { scenes, library, report, features: Vec::new() };
        entities.push(reader.entity(&Fields::new(&node, report), owner, definition));
    }
    entities
}

fn entity(custom: &Custom) -> Option<&Rc<Node>> {
    custom.children.iter().find(|it| it.is("entity"))
}

struct Reader<'a> {
    scenes: &'a [Scene],
    library: &'a Library,
    report: &'a Report,
    features: Vec<Feature>,
}

impl<'a> Reader<'a> {
    fn entity(mut self, fields: &Fields<'_>, owner: u32, definition: DefinitionId) -> Entity {
        let setting = |&(name, _): &(&'static str, _)| match name {
            "vehicle" => fields.switch(name).map(f64::from),
            _ => fields.number(name, 0.0..=*NUMBER.end()),
        };
        let settings = SETTINGS.iter().map(setting).collect();
        let (side, damage_type) = (fields.string("side"), fields.string("damage_type"));
        let projectile = fields.text("projectile").map(|it| self.definition(it).to_owned());
        let look = &self.library.definitions[definition.0];
        let death = fields.text("death").filter(|_| !look.is_stand_in).map(|death| {
            let animations = look.directions[0].animations.iter().map(|it| it.name.as_str());
            self.known("animation", death, animations).to_owned()
        });
        for aspect in fields.text("aspects").iter().flat_map(|it| value::words(it.value)) {
            self.add(feature_kind::ASPECT, aspect, 0.0, NOWHERE);
        }
        self.variables(fields);
        self.children(fields);
        let features = self.features;
        Entity { owner, definition, settings, side, death, projectile, damage_type, features }
    }

    fn variables(&mut self, fields: &Fields<'_>) {
        for attribute in fields.other_attributes() {
            let (name, at) = (&attribute.name, attribute.at);
            match value::number(attribute.value.trim()).ok().filter(|it| NUMBER.contains(it)) {
                _ if STATE.iter().any(|it| it.eq_ignore_ascii_case(name)) => {
                    let remedy = "set it on the object or character, or from the game";
                    self.report.error(at, format!("<entity> cannot set `{name}`"), remedy);
                }
                Some(number) => self.add(feature_kind::VARIABLE, name, number, NOWHERE),
                None => {
                    let cause =
                        format!("the variable `{name}` is not a number from -32767 to 32767");
                    self.report.error(at, cause, "put text on the element that holds the <entity>");
                }
            }
        }
    }

    fn children(&mut self, parent: &Fields<'_>) {
        let report = self.report;
        let each = |name| parent.children(name).map(|it| Fields::new(it, report));
        let point = |fields: &Fields<'_>, range: RangeInclusive<f64>| {
            ["x", "y", "z"].map(|axis| fields.number(axis, range.clone()).unwrap_or(0.0))
        };
        for armour in each("armour") {
            let factor = armour.required_number("factor", 0.0..=256.0);
            let kind = armour.string("type").unwrap_or_default();
            self.add(feature_kind::ARMOUR, &kind, factor, NOWHERE);
        }
        if let Some(touch) = parent.child("touch").map(|it| Fields::new(it, report)) {
            let damage = touch.required_number("damage", 0.0..=*NUMBER.end());
            self.add(
                feature_kind::TOUCH,
                &touch.string("type").unwrap_or_default(),
                damage,
                NOWHERE,
            );
            touch.warn_of_others();
        }
        for stop in each("patrol") {
            self.add(feature_kind::PATROL, "", 0.0, point(&stop, NUMBER));
        }
        for child in each("child") {
            let turn = child.number("orientation", NUMBER).unwrap_or(0.0);
            let lights =
                self.scenes.iter().flat_map(|it| &it.lights).filter_map(|it| it.id.as_deref());
            let (kind, name) = match child.text("light") {
                Some(light) => (feature_kind::LIGHT, Some(self.known("light", light, lights))),
                None => (
                    feature_kind::CHILD,
                    child.required("definition").map(|it| self.definition(it)),
                ),
            };
            self.add(kind, name.unwrap_or_default(), turn, point(&child, OFFSET));
        }
        if let Some(switch) = parent.child("switch").map(|it| Fields::new(it, report)) {
            self.switch(&switch, parent);
        }
    }

    fn switch(&mut self, switch: &Fields<'_>, entity: &Fields<'_>) {
        let Some(variable) = switch.required("variable") else { return };
        let own = entity.other_attributes().into_iter().map(|it| it.name.as_str());
        let variable = self.known("variable", variable, SETTINGS.iter().map(|it| it.0).chain(own));
        self.add(feature_kind::SWITCH, variable, 0.0, NOWHERE);
        for (index, case) in switch.children("case").enumerate() {
            let case = Fields::new(case, self.report);
            let from = case.number("from", NUMBER).unwrap_or(index as f64);
            let name = case.required("definition").map_or("", |it| self.definition(it));
            self.add(feature_kind::CASE, name, from, NOWHERE);
        }
    }

    fn add(&mut self, kind: u32, name: &str, number: f64, point: [f64; 3]) {
        let name = (!name.is_empty()).then(|| name.to_owned());
        self.features.push(Feature { kind, name, number, point });
    }

    fn definition(&self, name: Text<'_>) -> &'a str {
        self.known("definition", name, self.library.definitions.iter().map(|it| it.name.as_str()))
    }

    /// The name as it was defined. Letter case counts only if it has to.
    fn known<'n>(&self, kind: &str, name: Text<'_>, all: impl Iterator<Item = &'n str>) -> &'n str {
        let all: Vec<_> = all.collect();
        let exact = all.iter().find(|&&it| it == name.value);
        let found = exact.or_else(|| all.iter().find(|it| it.eq_ignore_ascii_case(name.value)));
        found.copied().unwrap_or_else(|| {
            let remedy =
                suggest::remedy(name.value, all.iter().copied(), "define it, or name another");
            self.report.error(
                name.at,
                format!("there is no {kind} called `{}`", name.value),
                remedy,
            );
            ""
        })
    }
}
