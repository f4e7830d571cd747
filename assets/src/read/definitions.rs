//! `<objectDefinition>`s.

use std::collections::HashMap;
use std::rc::Rc;

use super::frames::Frames;
use super::{SHADOWS, custom, display, inherit, read_flags};
use crate::art::Clip;
use crate::diagnostic::{Location, Report};
use crate::model::{
    Animation, Body, Custom, Definition, DefinitionId, Direction, Flags, Frame, Sprite, Traits,
};
use crate::tiled::TileDefinition;
use crate::xml::{Fields, Node, Text};
use crate::{limits, placeholder};

const PLAIN: Traits = Traits {
    flags: Flags::ALL,
    shadows: None,
    unlit: false,
    see_through: false,
    hidden: false,
    pushable: false,
};

/// Resolves one scene's definition names into the pack's library.
pub(super) struct Definitions<'a> {
    frames: Frames<'a>,
    /// The scene's grid size, by which stand-ins are sized.
    cell: f64,
    resolved: HashMap<String, DefinitionId>,
}

impl<'a> Definitions<'a> {
    pub fn new(frames: Frames<'a>, cell: i32) -> Self {
        Self { frames, cell: cell.clamp(16, 64).into(), resolved: HashMap::new() }
    }

    /// The definition called `name`. After an error it is a stand-in.
    pub fn get(
        &mut self,
        name: Text<'_>,
        is_character: bool,
        report: &Report,
    ) -> (DefinitionId, &Definition) {
        let head = self.frames.head;
        let found = head.objects.get(name.value);
        let key = found.map_or(name.value, |(defined, _)| defined);
        let id = self.resolved.get(key).copied().unwrap_or_else(|| {
            let definition = match found {
                Some((_, node)) => self.read(key, node, is_character, report),
                None => {
                    let otherwise = "add an <objectDefinition>, or include the file that has it";
                    head.undefined("definition", name, head.objects.names(), otherwise, report);
                    self.stand_in(key, self.usual_body(is_character), is_character, name.at)
                }
            };
            self.add(definition)
        });
        (id, &self.frames.library.definitions[id.0])
    }

    /// Every definition, in order of name. One that the scene does not place is there for the game
    /// to spawn; if it is faulty it is left out with a warning, as FFilmation would not mind it.
    pub fn finish(mut self, at: Location, report: &Report) -> Vec<DefinitionId> {
        let objects = &self.frames.head.objects;
        if objects.names().count() > limits::DEFINITIONS {
            let cause = format!("the scene has more than {} definitions", limits::DEFINITIONS);
            report.error(at, cause, "include only the files that it needs");
            return Vec::new();
        }
        for (name, node) in objects.names().filter_map(|name| objects.get(name)) {
            if !self.resolved.contains_key(name) {
                let own = Report::default();
                let definition = self.read(name, node, true, &own);
                if !own.has_errors() {
                    self.add(definition);
                }
                report.absorb_as_warnings(own, "unused", &format!("`{name}` is left out: "));
            }
        }
        let mut all: Vec<_> = self.resolved.into_iter().collect();
        all.sort();
        all.into_iter().map(|(_, id)| id).collect()
    }

    /// Defines a tile of a map, for the elements that the map places.
    pub fn add_tile(&mut self, TileDefinition { name, body, frames, at }: TileDefinition) {
        let animation = Animation { name: Clip::DEFAULT_ANIMATION.into(), looping: true, frames };
        let directions = vec![Direction { angle: 0.0, animations: vec![animation] }];
        let (traits, custom) = (PLAIN, Custom::default());
        self.add(Definition { name, traits, body, directions, is_stand_in: false, custom, at });
    }

    fn add(&mut self, definition: Definition) -> DefinitionId {
        let name = definition.name.clone();
        let id = self.frames.library.add_definition(definition);
        self.resolved.insert(name, id);
        id
    }

    fn read(
        &mut self,
        name: &str,
        node: &Rc<Node>,
        is_character: bool,
        report: &Report,
    ) -> Definition {
        let node = &inherit::resolve(node, self.frames.head, report);
        let fields = Fields::new(node, report);
        fields.ignore(&["name", "extends"]);
        fields.child("shadowModel");
        let traits = read_traits(&fields, PLAIN);
        if let Some(Text { at, .. }) = fields.text("scale") {
            let remedy = "put it on <displayModel> to scale the art, or on an object or character";
            report.warning("misplaced", at, "`scale` has no effect here", remedy);
        }
        let body = read_body(&fields).unwrap_or(self.usual_body(is_character));
        let model = fields.child("displayModel");
        if model.is_none() {
            let remedy = "add <displayModel><sprite angle=\"0\" src=\"...\"/></displayModel>";
            fields.error(format!("`{name}` has no <displayModel>"), remedy);
        }
        let custom = custom::read(&fields);
        match model.and_then(|model| display::read(model, &mut self.frames, report)) {
            Some(directions) => Definition {
                name: name.to_owned(),
                traits,
                body,
                directions,
                is_stand_in: false,
                custom,
                at: node.at,
            },
            None => {
                Definition { traits, custom, ..self.stand_in(name, body, is_character, node.at) }
            }
        }
    }

    fn usual_body(&self, is_character: bool) -> Body {
        let (radius, height) = if is_character { (0.3, 1.8) } else { (0.45, 2.6) };
        Body::Cylinder { radius: radius * self.cell, height: height * self.cell }
    }

    fn stand_in(&mut self, name: &str, body: Body, is_character: bool, at: Location) -> Definition {
        let (across, height) = match body {
            Body::Cylinder { radius, height } => (radius * 8f64.sqrt(), height),
            Body::Box { width, depth, height } => (width + depth, height),
        };
        let view = self.frames.view;
        let (across, height) = (across * view.ground_scale(), height * view.height_scale());
        let image = placeholder::figure(name, is_character, across, height);
        let anchor = (image.width() as i32 / 2, image.height() as i32);
        let sprite = self.frames.library.add_sprite(Sprite { image, anchor });
        let frames = vec![Frame { sprite, shadow: None, millis: 100 }];
        let animation = Animation { name: Clip::DEFAULT_ANIMATION.into(), looping: true, frames };
        let directions = vec![Direction { angle: 0.0, animations: vec![animation] }];
        Definition {
            name: name.into(),
            traits: PLAIN,
            body,
            directions,
            is_stand_in: true,
            custom: Custom::default(),
            at,
        }
    }
}

/// `base` with the element's own attributes laid over it.
pub(super) fn read_traits(fields: &Fields<'_>, base: Traits) -> Traits {
    Traits {
        flags: read_flags(fields, base.flags),
        shadows: fields.keyword("shadows", &SHADOWS).or(base.shadows),
        hidden: fields.switch("hidden").unwrap_or(base.hidden),
        pushable: fields.switch("pushable").unwrap_or(base.pushable),
        unlit: fields.switch("unlit").unwrap_or(base.unlit),
        see_through: fields.switch("seeThrough").unwrap_or(base.see_through),
    }
}

fn read_body(definition: &Fields<'_>) -> Option<Body> {
    let remedy = "add <collisionModel><cylinder radius=\"8\" height=\"30\"/></collisionModel>";
    let Some(model) = definition.child("collisionModel") else {
        definition.error("the definition has no <collisionModel>", remedy);
        return None;
    };
    let model = Fields::new(model, definition.report);
    let (cylinder, block) =
        (model.child("cylinder").or(model.child("cilinder")), model.child("box"));
    let Some(shape) = cylinder.or(block) else {
        model.error("<collisionModel> has neither a <cylinder> nor a <box>", remedy);
        return None;
    };
    let shape = Fields::new(shape, definition.report);
    let length = |name| shape.required_number(name, 0.0..=limits::BODY);
    let body = match cylinder {
        Some(_) => Body::Cylinder { radius: length("radius"), height: length("height") },
        None => {
            Body::Box { width: length("width"), depth: length("depth"), height: length("height") }
        }
    };
    shape.warn_of_others();
    Some(body)
}
