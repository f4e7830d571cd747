//! Storing what [`bake`](crate::bake) works out for a scene.

use isolume_core::format::{
    BakedOutline, BakedScene, BvhNode, Fragment, FragmentLight, Scene, Span,
};
use isolume_core::{Point, offline};

use super::Builder;
use crate::bake::{BakedFragment, Bvh, Merged, Shape, bake};

/// Bakes a scene whose own record has just been written.
pub(super) fn write(pack: &mut Builder, scene: &Scene, pieces: &Merged) {
    let baked = bake(scene, pieces, &pack.records(scene.lights));
    let mut tree = Bvh::new(baked.fragments.iter().map(|it| it.hex.rect()).zip(0..));
    // Fragments are stored in the order that a search meets them, so that flash is read forward.
    for leaf in tree.nodes.iter_mut().filter(|it| it.link >= BvhNode::LEAF) {
        let fragment = &baked.fragments[(leaf.link - BvhNode::LEAF) as usize];
        leaf.link = BvhNode::LEAF | write_fragment(pack, fragment);
    }
    let record = BakedScene {
        piece_tree: pack.extend(&baked.piece_tree.nodes),
        ground_tree: pack.extend(&baked.ground_tree.nodes),
        fragment_tree: pack.extend(&tree.nodes),
        lights: pack.extend(&baked.lights),
        softness: baked.softness.into(),
    };
    pack.push(record);
}

fn write_fragment(pack: &mut Builder, baked: &BakedFragment) -> u32 {
    let mut fragment = Fragment {
        hex: bytemuck::cast(baked.hex),
        piece: baked.piece,
        has_baked_lights: baked.lights.is_some().into(),
        ..Fragment::default()
    };
    let origin = fragment.origin();
    fragment.occluders = write_shapes(pack, &baked.occluders, origin);
    let lights = baked.lights.iter().flatten().map(|part| {
        let shadows = write_shapes(pack, &part.shadows, origin);
        FragmentLight {
            hex: offline::packed(&part.hex, origin),
            across: part.distance.across,
            down: part.distance.down,
            height_squared: part.distance.height_squared,
            first_shadow: shadows.start,
            shadows: shadows.len as u16,
            light: part.light,
        }
    });
    let lights: Vec<_> = lights.collect();
    fragment.lights = pack.extend(&lights);
    fragment.light_bits = lights.iter().fold(0, |bits, it| bits | Fragment::light_bit(it.light));
    pack.push(fragment)
}

fn write_shapes(pack: &mut Builder, shapes: &[Shape], origin: Point) -> Span {
    let outlines = shapes.iter().map(|shape| BakedOutline {
        hex: offline::packed(&shape.hex, origin),
        first_edge: pack.extend(&shape.edges).start,
        edges: shape.edges.len() as u16,
        piece: shape.gated.unwrap_or(BakedOutline::UNGATED),
    });
    let outlines: Vec<_> = outlines.collect();
    pack.extend(&outlines)
}
