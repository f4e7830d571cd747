//! `<objectDefinition extends>`, applied to the XML itself so that everything can be inherited.

use std::rc::Rc;

use super::head::Head;
use crate::diagnostic::Report;
use crate::xml::{Node, Text};

/// The most ancestors that a definition can have.
const MAX_DEPTH: usize = 32;

/// A definition laid over all that it extends.
pub(super) fn resolve(node: &Rc<Node>, head: &Head, report: &Report) -> Rc<Node> {
    let mut ancestry = vec![node];
    while let Some(base) = ancestry.last().and_then(|it| it.attribute("extends")) {
        let name = Text { value: base.value.trim(), at: base.at };
        let Some((_, node)) = head.objects.get(name.value) else {
            head.undefined(
                "definition",
                name,
                head.objects.names(),
                "define it, or include its file",
                report,
            );
            break;
        };
        if ancestry.len() > MAX_DEPTH || ancestry.iter().any(|it| Rc::ptr_eq(it, node)) {
            let cause =
                format!("`{}` extends itself, or more than {MAX_DEPTH} definitions", name.value);
            report.error(name.at, cause, "remove one `extends`");
            break;
        }
        ancestry.push(node);
    }
    let oldest_first = ancestry.into_iter().rev().cloned();
    oldest_first.reduce(|base, own| merge(&base, &own)).unwrap_or_else(|| node.clone())
}

/// `own`, with the attributes and the kinds of children that only `base` has. An `<entity>` is
/// merged in the same way, and each type of `<armour>` is a kind of its own.
pub(super) fn merge(base: &Node, own: &Node) -> Rc<Node> {
    let inherited = base.attributes.iter().filter(|it| own.attribute(&it.name).is_none());
    let damage = |node: &Node| {
        node.attribute("type").filter(|_| node.is("armour")).map(|it| it.value.clone())
    };
    let alike = |a: &Node, b: &Node| a.is(&b.name) && damage(a) == damage(b);
    let kept = base.children.iter().filter(|it| !own.children.iter().any(|own| alike(it, own)));
    let merged = own.children.iter().map(|child| {
        let base = base.children.iter().find(|it| it.is("entity") && child.is("entity"));
        base.map_or_else(|| child.clone(), |base| merge(base, child))
    });
    Rc::new(Node {
        name: own.name.clone(),
        attributes: inherited.chain(&own.attributes).cloned().collect(),
        children: kept.cloned().chain(merged).collect(),
        text: own.text.clone(),
        at: own.at,
    })
}
