//! Tilesets and templates that Tiled has saved as JSON, read as the XML that it would have saved.

use std::path::Path;
use std::rc::Rc;

use serde_json::{Map, Value};

use crate::art::{ArtError, read_text};
use crate::diagnostic::Location;
use crate::xml::{Attribute, Node};

pub(super) fn is_json(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    ["tsj", "tj", "json"].iter().any(|it| extension.eq_ignore_ascii_case(it))
}

/// `at` stands for the file.
pub(super) fn read(path: &Path, root: &str, at: Location) -> Result<Rc<Node>, ArtError> {
    let members = serde_json::from_str(&read_text(path)?).map_err(|error| {
        let cause = format!("this is not a {root} in JSON: {error}");
        ArtError::new(cause, "save it again from Tiled").in_file(path)
    })?;
    Ok(element(root, &members, at))
}

fn element(name: &str, members: &Map<String, Value>, at: Location) -> Rc<Node> {
    let mut node = empty(name, at);
    let each = |name: &str, list: &[Value]| -> Vec<_> {
        list.iter().filter_map(Value::as_object).map(|it| element(name, it, at)).collect()
    };
    let list = |name: &str, children| Rc::new(Node { children, ..empty(name, at) });
    let attribute = |name: &str, value: &Value| {
        let value = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
        Attribute { name: name.into(), value, at }
    };
    for (key, value) in members {
        match (key.as_str(), value) {
            ("tiles", Value::Array(all)) => node.children.extend(each("tile", all)),
            ("animation", Value::Array(all)) => node.children.push(list(key, each("frame", all))),
            ("properties", Value::Array(all)) => {
                node.children.push(list(key, each("property", all)))
            }
            ("image", _) => {
                let key = members.get("transparentcolor").map(|it| attribute("trans", it));
                let attributes = [attribute("source", value)].into_iter().chain(key).collect();
                node.children.push(Rc::new(Node { attributes, ..empty("image", at) }));
            }
            ("ellipse" | "point", Value::Bool(true)) => node.children.push(list(key, Vec::new())),
            (_, Value::Object(members)) => node.children.push(element(key, members, at)),
            (_, Value::Array(_)) => {}
            _ => node.attributes.push(attribute(key, value)),
        }
    }
    Rc::new(node)
}

fn empty(name: &str, at: Location) -> Node {
    let (attributes, children, text) = Default::default();
    Node { name: name.into(), attributes, children, text, at }
}
