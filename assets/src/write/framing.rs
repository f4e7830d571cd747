//! How a scene's cameras follow, and the outline that they keep within.

use isolume_core::format::{self, CameraSettings, Piece, PieceFlags, SceneOutline, ViewBox};

use super::Builder;
use crate::model::{Library, Scene};

/// `record` is the scene's own, and `pieces` are its pieces.
pub(super) fn write(
    pack: &mut Builder,
    (scene, record): (&Scene, &format::Scene),
    pieces: &[Piece],
    library: &Library,
) {
    for (camera, it) in (record.cameras.start..).zip(&scene.cameras) {
        if it.settings != CameraSettings::default() {
            pack.push(CameraSettings { camera, ..it.settings });
        }
    }
    let drawn = pieces.iter().filter(|it| it.flags.contains(PieceFlags::DRAWN));
    let mut outlines = drawn.map(|it| outline_of(&it.view));
    let planes = outlines.next().map(|first| outlines.fold(first, union));

    // Scenery such as a tree may stand out above every plane.
    let objects = scene.actors.iter().filter(|it| !it.is_character && !it.traits.hidden);
    let tops = objects.map(|object| {
        let sprites = library.definitions[object.definition.0].sprites();
        let pixels = sprites.map(|it| library.sprites[it.0].anchor.1).max().unwrap_or(0);
        let [u, v, w] = record.projection.view(crate::units::vec3(object.position));
        let top = [
            u,
            v,
            w + (f64::from(pixels.clamp(0, 4096) << format::VIEW_BITS) * object.scale) as i32,
        ];
        outline_of(&ViewBox { min: top, max: top })
    });
    pack.push(planes.map(|it| tops.fold(it, union)).unwrap_or_default());
}

fn outline_of(&ViewBox { min: [u0, v0, w0], max: [u1, v1, w1] }: &ViewBox) -> SceneOutline {
    SceneOutline {
        across: [u0 + v0, u1 + v1],
        down: [v0 - u1 - 2 * w1, v1 - u0 - 2 * w0],
        slants: [[u0 + w0, u1 + w1], [v0 - w1, v1 - w0]],
    }
}

fn union(a: SceneOutline, b: SceneOutline) -> SceneOutline {
    let both = |a: [i32; 2], b: [i32; 2]| [a[0].min(b[0]), a[1].max(b[1])];
    SceneOutline {
        across: both(a.across, b.across),
        down: both(a.down, b.down),
        slants: [0, 1].map(|side| both(a.slants[side], b.slants[side])),
    }
}
