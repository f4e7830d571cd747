//! What an element carries for the game.

use super::mistakes;
use crate::model::Custom;
use crate::xml::Fields;

/// Everything that has not been asked for. Call it last.
pub(super) fn read(fields: &Fields<'_>) -> Custom {
    mistakes::warn_of_attributes(fields);
    mistakes::warn_of_children(fields);
    let attributes = fields.other_attributes().into_iter();
    Custom {
        element: fields.node.name.clone(),
        attributes: attributes.map(|it| (it.name.clone(), it.value.clone())).collect(),
        children: fields.other_children().into_iter().cloned().collect(),
        text: fields.node.text.clone(),
    }
}
