//! Builds bounding volume hierarchies of rectangles, in the form that the renderer searches.

use isolume_core::Rect;
use isolume_core::format::BvhNode;
use isolume_core::offline::each_leaf;

/// A node with no more leaves than this has them all as its children.
const MAX_LEAVES: usize = 4;

/// A tree whose leaves are indices into a list that the caller keeps.
#[derive(Default)]
pub(crate) struct Bvh {
    pub nodes: Vec<BvhNode>,
}

impl Bvh {
    /// Each leaf is a rectangle, which must not be empty, and its index.
    pub fn new(leaves: impl IntoIterator<Item = (Rect, usize)>) -> Self {
        let (mut leaves, mut tree) = (Vec::from_iter(leaves), Self::default());
        tree.add(&mut leaves, false);
        tree
    }

    /// The leaves whose rectangles overlap `area`.
    pub fn search(&self, area: &Rect) -> Vec<usize> {
        let mut found = Vec::new();
        each_leaf(&self.nodes, area, &mut |index| found.push(index as usize));
        found
    }

    /// Adds a subtree. Only every second split gets a node, so most nodes have four children, which
    /// takes fewer tests to search than two.
    fn add(&mut self, leaves: &mut [(Rect, usize)], has_node: bool) {
        let parent = self.nodes.len();
        let has_node = (has_node || leaves.len() <= MAX_LEAVES) && leaves.len() > 1;
        if has_node {
            let bounds = leaves.iter().fold(Rect::default(), |all, (it, _)| all.union(it));
            self.nodes.push(BvhNode { bounds, link: 0 });
        }
        if leaves.len() <= MAX_LEAVES {
            let node = |&(bounds, index): &(Rect, usize)| BvhNode {
                bounds,
                link: BvhNode::LEAF | index as u32,
            };
            self.nodes.extend(leaves.iter().map(node));
        } else {
            let middle = split(leaves);
            let (first, second) = leaves.split_at_mut(middle);
            self.add(first, !has_node);
            self.add(second, !has_node);
        }
        if has_node {
            self.nodes[parent].link = (self.nodes.len() - parent - 1) as u32;
        }
    }
}

/// Reorders leaves into two groups, and gives the length of the first.
fn split(leaves: &mut [(Rect, usize)]) -> usize {
    let bounds = leaves.iter().fold(Rect::default(), |all, (it, _)| all.union(it));
    // A floor among small things would make every node above it as large as itself.
    let is_small =
        |it: &Rect| it.width() <= bounds.width() / 2 || it.height() <= bounds.height() / 2;
    let large = leaves.iter().filter(|(it, _)| !is_small(it)).count();
    if (1..=leaves.len() / 8).contains(&large) {
        leaves.sort_by_key(|(it, _)| is_small(it));
        return large;
    }
    // Plans are wider than they are tall, so cuts between rows reject more.
    match bounds.width() > 2 * bounds.height() {
        true => leaves.sort_by_key(|(it, _)| it.left() + it.right()),
        false => leaves.sort_by_key(|(it, _)| it.top() + it.bottom()),
    }
    leaves.len() / 2
}
