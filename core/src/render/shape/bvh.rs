//! Searches a bounding volume hierarchy of rectangles that the compiler has built.

use crate::math::Rect;
use crate::pack::format::BvhNode;

/// Visits, in the order that they are stored, the leaves whose bounds overlap `area`.
#[inline(never)]
pub fn each_leaf(tree: &[BvhNode], area: &Rect, visit: &mut dyn FnMut(u32)) {
    let (Rect { left, top, right, bottom }, mut rest) = (*area, tree.iter());
    while let Some(BvhNode { bounds, link }) = rest.next() {
        let overlaps = bounds.top < bottom
            && top < bounds.bottom
            && bounds.left < right
            && left < bounds.right;
        if *link >= BvhNode::LEAF {
            if overlaps {
                visit(link - BvhNode::LEAF);
            }
        } else if !overlaps {
            rest = rest.as_slice().get(*link as usize..).unwrap_or_default().iter();
        }
    }
}
