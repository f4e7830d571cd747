use isolume_core::format::PieceFlags;
use isolume_core::format::facing;
use proptest::prelude::*;

use super::*;
use crate::model::{Door, Fence, Side, Window};

fn wall(size: [i32; 2], material: MaterialId) -> Plane {
    plane(Facing::WallX, [0; 3], size, material)
}

/// `[left, foot, right, top]` of something on a wall along x.
fn outline(bounds: &Bounds) -> [f64; 4] {
    let (min, max) = (units(bounds.min), units(bounds.max));
    [min[0], min[2], max[0], max[2]]
}

fn holes(records: &Records) -> Vec<[f64; 4]> {
    records.holes.iter().map(|hole| outline(&hole.bounds)).collect()
}

/// The pieces with `flags` at a point of a wall along x, while just the gates in `set` are set.
fn at<'a>(
    records: &'a Records,
    flags: PieceFlags,
    set: &[u16],
    [u, v]: [f64; 2],
) -> Vec<&'a Piece> {
    let here = |piece: &&Piece| {
        let [left, foot, right, top] = outline(&piece.bounds);
        let exists = piece.gates.iter().all(|gate| *gate == 0 || set.contains(gate));
        exists && (left..right).contains(&u) && (foot..top).contains(&v)
    };
    records.with(flags).filter(here).collect()
}

fn blues(records: &Records, set: &[u16], [u, v]: [f64; 2]) -> Vec<u8> {
    let pixel = [u as i32, (-u / 2.0 - v) as i32];
    at(records, PieceFlags::DRAWN, set, [u, v])
        .into_iter()
        .map(|piece| records.texel(piece, pixel)[2])
        .collect()
}

fn door(fixture: &mut Fixture, position: f64) -> MaterialId {
    let [base, frame, door] = [10, 80, 30].map(|blue| fixture.paint(blue));
    let (width, height, frame_size) = (60.0, 70.0, 6.0);
    fixture.material(MaterialKind::Door(Door {
        base,
        frame: Some(frame),
        door,
        width,
        height,
        position,
        frame_size,
    }))
}

fn window(fixture: &mut Fixture, separation: f64) -> MaterialId {
    let (base, frame) = (fixture.paint(10), Some(fixture.paint(80)));
    let (width, height, frame_size, position) = (40.0, 30.0, 4.0, 50.0);
    fixture.material(MaterialKind::Window(Window {
        base,
        frame,
        width,
        height,
        position,
        frame_size,
        separation,
        columns: 2,
        rows: 2,
    }))
}

fn crate_at(fixture: &mut Fixture, [x, y, z]: [i32; 3], material: MaterialId) -> Vec<Plane> {
    fixture.boxes.push(Block { origin: [x, y, z], size: [8; 3] });
    let sides = [
        (Facing::WallX, [x, y, z]),
        (Facing::WallY, [x + 8, y, z]),
        (Facing::WallX, [x, y + 8, z]),
        (Facing::WallY, [x, y, z]),
        (Facing::Floor, [x, y, z + 8]),
    ];
    let side = |((facing, origin), number)| Plane {
        side: Some(Side { block: fixture.boxes.len() - 1, number }),
        ..plane(facing, origin, [8, 8], material)
    };
    sides.into_iter().zip(1..).map(side).collect()
}

#[test]
fn a_door_is_a_closed_hole_in_a_frame() {
    let mut fixture = Fixture::default();
    let material = door(&mut fixture, 50.0);
    let records = fixture.build(PIXEL, vec![wall([200, 100], material)]);
    assert_eq!(holes(&records), [[105.0, 0.0, 165.0, 70.0]]);
    assert_eq!((records.holes[0].gate, records.holes[0].open), (1, 0));
    assert_eq!([50.0, 102.0, 130.0].map(|u| blues(&records, &[1], [u, 30.0])), [[10], [80], [30]]);
    assert!(at(&records, PieceFlags::empty(), &[], [130.0, 30.0]).is_empty());
    assert_eq!(
        (records.with(PieceFlags::DRAWN).count(), records.with(PieceFlags::CASTS).count()),
        (7, 4)
    );
}

#[test]
fn panes_are_numbered_by_window_then_column_then_row() {
    let mut fixture = Fixture::default();
    let material = window(&mut fixture, 30.0);
    let records = fixture.build(PIXEL, vec![wall([210, 70], material)]);
    let first = [[50.0, 47.0, 68.0, 60.0], [50.0, 30.0, 68.0, 43.0], [72.0, 47.0, 90.0, 60.0]];
    assert_eq!(
        (&holes(&records)[..3], holes(&records)[4][0], records.holes.len()),
        (&first[..], 120.0, 8)
    );
    assert!(records.holes.iter().all(|hole| (hole.gate, hole.open) == (0, 1)));
    assert_eq!(blues(&records, &[], [70.0, 50.0]), [80]);
}

#[test]
fn a_fence_has_posts_that_cast_and_gaps_that_only_stop_bodies() {
    let mut fixture = Fixture::default();
    let base = fixture.paint(10);
    let fence = fixture.material(MaterialKind::Fence(Fence {
        base,
        width: 6.0,
        gap: 4.0,
        irregular: 50.0,
    }));
    let records = fixture.build(PIXEL, vec![wall([53, 40], fence)]);
    let mut posts: Vec<_> = records
        .with(PieceFlags::DRAWN | PieceFlags::CASTS | PieceFlags::SOLID)
        .map(|it| outline(&it.bounds))
        .collect();
    posts.sort_by_key(|post| post[0] as i32);
    let sides: Vec<_> = posts.iter().map(|post| [post[0] as i32, post[2] as i32]).collect();
    assert_eq!(sides, [[0, 7], [11, 17], [21, 27], [31, 37], [41, 47], [51, 53]]);
    assert_eq!([posts[0][3], posts[5][3]], [40.0; 2]);
    assert!(posts.iter().all(|post| post[3] >= 20.0) && posts.iter().any(|post| post[3] < 40.0));
    assert_eq!(
        at(&records, PieceFlags::empty(), &[], [9.0, 9.0])
            .iter()
            .map(|it| it.flags)
            .collect::<Vec<_>>(),
        [PieceFlags::SOLID | PieceFlags::GAP]
    );

    let fine =
        fixture.material(MaterialKind::Fence(Fence { base, width: 1.0, gap: 1.0, irregular: 0.0 }));
    assert!(fixture.attempt(PIXEL, vec![wall([16_384, 8], fine)]).1[0].contains("8192 posts"));
    let many = vec![wall([8000, 8], fine); 20];
    assert!(fixture.attempt(PIXEL, many).1[0].contains("65535 rectangles"));
}

#[test]
fn clear_rectangles_of_a_clip_are_open_holes() {
    let mut fixture = Fixture::default();
    let clear = |x, y| (2..5).contains(&x) && (1..3).contains(&y);
    let clip = fixture.clip(Image::from_fn(10, 8, |x, y| {
        if clear(x, y) { [255, 0, 255, 0] } else { [0, 0, 9, 255] }
    }));
    let records = fixture.build(PIXEL, vec![wall([100, 40], clip)]);
    assert_eq!(holes(&records), [[20.0, 25.0, 50.0, 35.0]]);
    assert!(records.textures[0].texels.iter().all(|&texel| texel == [0, 0, 9, 255]));

    let lace = fixture.clip(Image::from_fn(40, 40, |x, y| [9, 9, 9, ((x + y) % 2 * 255) as u8]));
    let (records, said) = fixture.attempt(PIXEL, vec![wall([100, 40], lace)]);
    assert_eq!((records.holes.len(), said.len()), (64, 1));
}

#[test]
fn a_part_gives_its_pixels_but_not_its_holes() {
    let mut fixture = Fixture::default();
    let base = door(&mut fixture, 0.0);
    let material = fixture.material(MaterialKind::Perlin { base, layers: Vec::new() });
    let records = fixture.build(PIXEL, vec![wall([200, 100], material)]);
    assert_eq!((records.holes.len(), records.pieces.len()), (0, 1));
    assert_eq!(
        [[100.0, 90.0], [100.0, 73.0], [100.0, 9.0]].map(|at| blues(&records, &[], at)),
        [[10], [80], [30]]
    );
}

#[test]
fn invisible_planes_are_only_solid() {
    let mut fixture = Fixture::default();
    let mut unseen = wall([9, 9], fixture.material(MaterialKind::Invisible));
    assert_eq!(fixture.build(PIXEL, vec![unseen.clone()]).pieces[0].flags, PieceFlags::SOLID);
    unseen.flags.solid = false;
    assert!(fixture.build(PIXEL, vec![unseen]).pieces.is_empty());
}

#[test]
fn swapped_materials_have_a_gate_each_and_share_their_door() {
    let mut fixture = Fixture::default();
    let (first, swaps) =
        (door(&mut fixture, 0.0), vec![fixture.paint(99), door(&mut fixture, 0.0)]);
    let records = fixture.build(PIXEL, vec![Plane { swaps, ..wall([200, 100], first) }]);
    let [_, checkerboard, third] = [0, 1, 2].map(|n| records.variants[n].gate as u16);
    assert_eq!((records.holes.len(), records.variant_materials[0]), (1, first));
    assert_eq!(blues(&records, &[checkerboard], [100.0, 9.0]), [99]);
    assert_eq!(blues(&records, &[third], [100.0, 9.0]), [0; 0]);
    assert_eq!(blues(&records, &[third, records.holes[0].gate], [100.0, 9.0]), [30]);
}

#[test]
fn procedurals_paint_open_and_refuse() {
    let painter = |surface: &Surface<'_>| {
        let blue = surface.parameter("BLUE").ok_or("no blue")?.parse().unwrap();
        let painting = Painting::tiled(Image::filled(1, 1, [0, 0, blue, 255]));
        let cover = Image::filled(1, 1, [0, 0, 7, 255]);
        Ok(painting.with_hole([1.0, 2.0], [3.0, 4.0]).with_door(
            [surface.size()[0] - 9.0, 0.0],
            [9.0, 9.0],
            cover,
        ))
    };
    let mut fixture = Fixture::default();
    fixture.procedurals.insert("Blue".into(), Box::new(painter));
    let [good, bad] = [vec![("blue".into(), "44".into())], Vec::new()].map(|parameters| {
        fixture.material(MaterialKind::Procedural { class: "Blue".into(), parameters })
    });
    let records = fixture.build(PIXEL, vec![wall([40, 20], good)]);
    assert_eq!(holes(&records), [[1.0, 2.0, 4.0, 6.0], [31.0, 0.0, 40.0, 9.0]]);
    assert_eq!([20.0, 35.0].map(|u| blues(&records, &[1], [u, 4.0])), [[44], [7]]);
    assert!(fixture.attempt(PIXEL, vec![wall([40, 20], bad)]).1[0].ends_with("no blue"));
}

#[test]
fn only_a_closed_box_is_a_block() {
    let mut fixture = Fixture::default();
    let material = fixture.paint(10);
    let mut planes = crate_at(&mut fixture, [0; 3], material);
    let records = fixture.build(PIXEL, planes.clone());
    let casters: Vec<_> = records.with(PieceFlags::CASTS).map(|it| (it.facing, it.flags)).collect();
    assert_eq!(
        casters,
        [(facing::BLOCK, PieceFlags::HIDES | PieceFlags::CASTS | PieceFlags::OPEN_BELOW)]
    );
    assert_eq!(
        (records.with(PieceFlags::DRAWN).count(), records.with(PieceFlags::SOLID).count()),
        (3, 5)
    );

    let stack = [planes.clone(), crate_at(&mut fixture, [0, 0, 8], material)].concat();
    assert_eq!(fixture.build(PIXEL, stack).with(PieceFlags::DRAWN).count(), 5);

    planes[2].holes.push(hole([0.0; 2], [4.0, 8.0], None));
    let records = fixture.build(PIXEL, planes);
    assert_eq!(
        (
            records.with(PieceFlags::DRAWN | PieceFlags::HIDES | PieceFlags::CASTS).count(),
            records.pieces.len()
        ),
        (6, 6)
    );
}

proptest! {
    #![proptest_config(Config { cases: 48, ..seeded() })]

    #[test]
    fn a_wall_is_covered_once_except_where_it_is_open(
        kind in 0..3,
        length in 100..160,
        declared_holes in prop::collection::vec(([0..70, 0..50, 1..30, 1..30], any::<[bool; 2]>()), 0..4),
    ) {
        let mut fixture = Fixture::default();
        let material = [fixture.paint(10), door(&mut fixture, -100.0), window(&mut fixture, 0.0)][kind as usize];
        let (mut wall, cover) = (wall([length, 80], material), fixture.paint(50));
        for (at, [covered, _]) in &declared_holes {
            let [u, v, width, height] = at.map(f64::from);
            wall.holes.push(hole([u, v], [width, height], covered.then_some(cover)));
        }
        let records = fixture.build(PIXEL, vec![wall]);
        let closed = |n: usize| declared_holes.get(n).map_or(length % 2 == 0, |it| it.1[1]) && records.holes[n].gate != 0;
        let set: Vec<_> = (0..records.holes.len()).filter(|&n| closed(n)).map(|n| records.holes[n].gate).collect();
        let holes = holes(&records);
        for [u, v] in (0..length * 80).map(|n| [n % length, n / length].map(|at| f64::from(at) + 0.4)) {
            let last = holes.iter().rposition(|it| (it[0]..it[2]).contains(&u) && (it[1]..it[3]).contains(&v));
            for flag in [PieceFlags::DRAWN, PieceFlags::CASTS, PieceFlags::SOLID] {
                prop_assert_eq!(at(&records, flag, &set, [u, v]).len(), usize::from(last.is_none_or(closed)));
            }
        }
    }

    #[test]
    fn the_grid_holds_every_piece_once(
        planes in prop::collection::vec((0..3_usize, [0..8000, 0..8000, 0..300], [0..14, 0..14]), 0..400),
    ) {
        let mut fixture = Fixture::default();
        let material = fixture.paint(10);
        let sized = |&(facing, origin, size): &(usize, _, [i32; 2])| plane(FACINGS[facing], origin, size.map(|it| (1 << it) + it % 2), material);
        let records = fixture.build(PIXEL, planes.iter().map(sized).collect());
        let mut found = Vec::new();
        for level in &records.grid_levels {
            let cells = level.cells.of(&records.grid_cells);
            prop_assert!(cells.is_sorted_by(|a, b| a.at < b.at));
            for cell in cells {
                for piece in &records.pieces[cell.first.into()..][..cell.count.into()] {
                    let (min, max) = (units(piece.bounds.min), units(piece.bounds.max));
                    let side = level.shift.map(|shift| f64::from(1 << shift));
                    prop_assert!((0..3).all(|n| (min[n] / side[n]) as u16 == cell.at[n] && max[n] - min[n] <= side[n]));
                    found.push(piece.plane);
                }
            }
        }
        found.sort_unstable();
        prop_assert_eq!(found, (0..planes.len() as u32).collect::<Vec<_>>());
    }
}
