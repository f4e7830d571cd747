//! `<tilemap>`, and a Tiled map as a scene by itself.

use std::path::Path;
use std::rc::Rc;

use super::files::remedy_for;
use super::head::Head;
use super::{LENGTH, Reader};
use crate::limits;
use crate::model::Geometry;
use crate::tiled::{self, Import, Placement, Properties, TileDefinition};
use crate::xml::{Fields, Node};

/// The properties of a map that are attributes of the scene that it makes by itself.
const SCENE_ATTRIBUTES: [&str; 4] = ["zoom", "shadows", "dither", "softShadows"];

/// The scene that a map stands for by itself. Its `<tilemap>` holds the map in place of a `src`.
pub(super) fn scene_of(map: &Rc<Node>) -> Node {
    let (at, properties) = (map.at, Properties::of(map));
    let element = |name: &str, attributes: &Properties, children: Vec<Rc<Node>>| Node {
        children,
        ..Node::clone(&attributes.element(name, at))
    };
    let renamed = |pairs: &[(&str, &str)]| {
        let mut attributes = Properties::default();
        for (name, it) in pairs.iter().filter_map(|(from, to)| Some((to, properties.get(from)?))) {
            attributes.set(name, &it.value, it.at);
        }
        attributes
    };
    let mut light = renamed(&[("lightIntensity", "intensity"), ("lightColor", "color")]);
    light.set_default("intensity", 100, at);
    let mut head = vec![light.element("light", at)];
    let definitions = renamed(&[("definitions", "src")]);
    head.extend(definitions.get("src").map(|_| definitions.element("definitions", at)));

    let none = &Properties::default();
    let body = element("body", none, vec![Rc::new(element("tilemap", none, vec![map.clone()]))]);
    let mut scene = properties.only(&SCENE_ATTRIBUTES);
    scene.set("projection", "pixel", at);
    let cell = map.attribute("tileheight").and_then(|it| it.value.trim().parse::<u32>().ok());
    for name in ["gridsize", "levelsize"] {
        scene.set(name, cell.unwrap_or(1).clamp(1, limits::CELL), at);
    }
    element("scene", &scene, vec![Rc::new(element("head", none, head)), Rc::new(body)])
}

impl Reader<'_> {
    /// Adds each `<tilemap>` to `geometry`. Gives a `<body>` that has the elements that they place in
    /// place of them, and the definitions that those use.
    pub(super) fn tilemaps(
        &mut self,
        body: &Node,
        head: &Head,
        geometry: &mut Geometry,
    ) -> (Node, Vec<TileDefinition>) {
        let (maps, others): (Vec<_>, _) =
            body.children.iter().cloned().partition(|it| it.is("tilemap"));
        let (mut body, mut definitions) = (Node { children: others, ..body.clone() }, Vec::new());
        if let Some(extra) = maps.get(limits::TILEMAPS) {
            let cause = format!("the scene has {} <tilemap> elements", maps.len());
            self.report.error(extra.at, cause, format!("the limit is {}", limits::TILEMAPS));
            return (body, definitions);
        }
        for node in maps {
            let fields = Fields::new(&node, self.report);
            let Some(mut import) = self.tilemap(&fields, head, geometry) else { continue };
            // By itself, a map is seen from its middle unless it has a hero to follow.
            if fields.text("src").is_none() {
                let follows = |it: &Rc<Node>| it.is("camera") && it.attribute("follow").is_some();
                let following = import.elements.iter().position(follows);
                let camera = following.map(|it| import.elements.remove(it));
                body.children.push(camera.unwrap_or_else(|| camera_at(import.middle, &node)));
            }
            body.children.append(&mut import.elements);
            definitions.append(&mut import.definitions);
            geometry.tilemaps.push(import.tilemap);
        }
        (body, definitions)
    }

    fn tilemap(&mut self, fields: &Fields<'_>, head: &Head, geometry: &Geometry) -> Option<Import> {
        let root = fields.child("map").cloned().or_else(|| self.load_map(fields))?;
        let path = &self.files.sources[root.at.file as usize].path;
        let placement = Placement {
            name: path.file_name().unwrap_or_default().to_string_lossy().into(),
            view: geometry.view,
            position: ["x", "y", "z"].map(|axis| fields.number(axis, LENGTH).unwrap_or(0.0)),
            cell: fields.number("cell", 1.0..=limits::CELL.into()),
            is_exact: fields.switch("exact"),
            is_defined: &|name| head.objects.get(name).is_some(),
            at: fields.node.at,
        };
        fields.ignore(&["src"]);
        fields.warn_of_others();
        tiled::import(&root, &placement, &mut self.files, &mut self.library, self.report)
    }

    fn load_map(&mut self, fields: &Fields<'_>) -> Option<Rc<Node>> {
        let src = fields.required("src")?;
        let path = self.files.resolve(src);
        self.files.inputs.insert(path.clone());
        let (cause, remedy) = if !path.is_file() {
            let otherwise = "paths start from the folder of the file that they are written in";
            (format!("the map `{}` does not exist", path.display()), remedy_for(&path, otherwise))
        } else if is_json_map(&path) {
            (JSON_MAP[0].into(), JSON_MAP[1].into())
        } else {
            match self.files.load(&path, self.report) {
                Ok(root) => return root,
                Err(error) => (
                    format!("cannot read `{}`: {error}", path.display()),
                    "check its permissions".into(),
                ),
            }
        };
        self.report.error(src.at, cause, remedy);
        None
    }
}

/// The cause and the remedy for a map that [`is_json_map`].
pub(super) const JSON_MAP: [&str; 2] =
    ["maps in JSON cannot be read", "in Tiled, choose Save As and the format .tmx"];

pub(super) fn is_json_map(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    ["tmj", "json"].iter().any(|it| extension.eq_ignore_ascii_case(it))
}

fn camera_at(position: [f64; 3], source: &Node) -> Rc<Node> {
    let mut camera = Properties::default();
    ["x", "y", "z"]
        .into_iter()
        .zip(position)
        .for_each(|(axis, it)| camera.set(axis, it, source.at));
    camera.element("camera", source.at)
}
