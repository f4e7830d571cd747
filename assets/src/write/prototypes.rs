//! The `<entity>` elements of definitions, objects and characters.

use std::ops::RangeInclusive;
use std::rc::Rc;

use isolume_core::format::{Feature, PLACED, Prototype, SETTINGS, feature_kind, name_hash};
use isolume_core::{Fx, Vec3};

use super::{Builder, fx, vec3};
use crate::diagnostic::Report;
use crate::model::{Custom, Definition, Library, Scene};
use crate::read::merge;
use crate::suggest;
use crate::xml::{Fields, Node, Text, value};

const NUMBER: RangeInclusive<f64> = -32767.0..=32767.0;
const OFFSET: RangeInclusive<f64> = -2047.0..=2047.0;
/// What the actor or the running game decides, so that no `<entity>` can.
const STATE: [&str; 8] =
    ["position", "velocity", "force", "heading", "pitch", "angular_velocity", "torque", "scale"];

pub(super) fn write(pack: &mut Builder, scenes: &[Scene], library: &Library, report: &Report) {
    let defined = library.definitions.iter().zip(0..);
    let defined = defined.filter_map(|(it, owner)| Some((owner, it, entity(&it.custom)?.clone())));
    let placed =
        scenes.iter().flat_map(|it| &it.actors).zip(PLACED..).filter_map(|(actor, owner)| {
            let (own, definition) =
                (entity(&actor.custom)?, &library.definitions[actor.definition.0]);
            let merged =
                entity(&definition.custom).map_or_else(|| own.clone(), |base| merge(base, own));
            Some((owner, definition, merged))
        });
    for (count, (owner, definition, node)) in defined.chain(placed).enumerate() {
        if count == usize::from(u16::MAX) {
            let remedy = "move what objects and characters share into their definitions";
            return report.error(node.at, "there are more than 65,535 <entity> elements", remedy);
        }
        let mut writer = Writer { pack, scenes, library, report, features: Vec::new() };
        let prototype = writer.prototype(&Fields::new(&node, report), definition);
        pack.push(Prototype { owner, ..prototype });
        pack.charge_rest("definition", &definition.name);
    }
}

fn entity(custom: &Custom) -> Option<&Rc<Node>> {
    custom.children.iter().find(|it| it.is("entity"))
}

struct Writer<'a> {
    pack: &'a mut Builder,
    scenes: &'a [Scene],
    library: &'a Library,
    report: &'a Report,
    features: Vec<Feature>,
}

impl Writer<'_> {
    fn prototype(&mut self, fields: &Fields<'_>, definition: &Definition) -> Prototype {
        let mut prototype = Prototype::PLAIN;
        for (setting, &(name, _)) in prototype.settings.iter_mut().zip(SETTINGS) {
            let number = match name {
                "vehicle" => fields.switch(name).map(f64::from),
                _ => fields.number(name, 0.0..=*NUMBER.end()),
            };
            *setting = number.map_or(*setting, fx);
        }
        prototype.side = self.pack.id(&fields.string("side"));
        prototype.damage_type = fields.text("damage_type").map_or(0, |it| name_hash(it.value));
        prototype.projectile =
            fields.text("projectile").map_or(0, |it| name_hash(self.definition(it)));
        if let Some(death) = fields.text("death").filter(|_| !definition.is_stand_in) {
            let animations = definition.directions[0].animations.iter().map(|it| it.name.as_str());
            prototype.death = name_hash(self.known("animation", death, animations));
        }
        for aspect in fields.text("aspects").iter().flat_map(|it| it.value.split_whitespace()) {
            self.add(feature_kind::ASPECT, aspect, Fx::ZERO, Vec3::ZERO);
        }
        self.variables(fields);
        self.children(fields);
        Prototype { features: self.pack.extend(&self.features), ..prototype }
    }

    fn variables(&mut self, fields: &Fields<'_>) {
        for attribute in fields.other_attributes() {
            let (name, at) = (&attribute.name, attribute.at);
            match value::number(attribute.value.trim()).ok().filter(|it| NUMBER.contains(it)) {
                _ if STATE.contains(&name.as_str()) => {
                    let remedy = "set it on the object or character, or from the game";
                    self.report.error(at, format!("<entity> cannot set `{name}`"), remedy);
                }
                Some(number) => self.add(feature_kind::VARIABLE, name, fx(number), Vec3::ZERO),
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
            vec3(["x", "y", "z"].map(|axis| fields.number(axis, range.clone()).unwrap_or(0.0)))
        };
        for armour in each("armour") {
            let factor = fx(armour.required_number("factor", 0.0..=256.0));
            self.add(
                feature_kind::ARMOUR,
                &armour.string("type").unwrap_or_default(),
                factor,
                Vec3::ZERO,
            );
        }
        for stop in each("patrol") {
            self.add(feature_kind::PATROL, "", Fx::ZERO, point(&stop, NUMBER));
        }
        for child in each("child") {
            let turn = fx(child.number("orientation", NUMBER).unwrap_or(0.0));
            let lights =
                self.scenes.iter().flat_map(|it| &it.lights).filter_map(|it| it.id.as_deref());
            let (kind, name) = match child.text("light") {
                Some(light) => (feature_kind::LIGHT, Some(self.known("light", light, lights))),
                None => (
                    feature_kind::CHILD,
                    child.required("definition").map(|it| self.definition(it)),
                ),
            };
            let name = name.unwrap_or_default().to_owned();
            self.add(kind, &name, turn, point(&child, OFFSET));
        }
        if let Some(switch) = parent.child("switch").map(|it| Fields::new(it, report)) {
            self.switch(&switch, parent);
        }
    }

    fn switch(&mut self, switch: &Fields<'_>, entity: &Fields<'_>) {
        let Some(variable) = switch.required("variable") else { return };
        let own = entity.other_attributes().into_iter().map(|it| it.name.as_str());
        let variable = self.known("variable", variable, SETTINGS.iter().map(|it| it.0).chain(own));
        self.add(feature_kind::SWITCH, variable, Fx::ZERO, Vec3::ZERO);
        for (index, case) in switch.children("case").enumerate() {
            let case = Fields::new(case, self.report);
            let from = fx(case.number("from", NUMBER).unwrap_or(index as f64));
            let name = case.required("definition").map_or("", |it| self.definition(it)).to_owned();
            self.add(feature_kind::CASE, &name, from, Vec3::ZERO);
        }
    }

    fn add(&mut self, kind: u32, name: &str, number: Fx, point: Vec3) {
        let name = if name.is_empty() { Default::default() } else { self.pack.name(name) };
        self.features.push(Feature { kind, name, number, point });
    }

    fn definition(&self, name: Text<'_>) -> &str {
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
