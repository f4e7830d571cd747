//! A scene as collision sees it: pieces of planes, and actors.

use super::ramp::Ramp;
use super::{Aabb, Collider};
use crate::grid::Grid;
use crate::pack::ElementId;
use crate::pack::format::{HAS_STAIRS, Piece, PieceFlags, Region, Scene, facing};
use crate::sim::{Obstacle, Query};
use crate::world::{ActorId, HoleId, WorldState};

/// The scene that a body is in, which need not be the one shown.
#[derive(Clone, Copy)]
pub(crate) struct CollisionScene<'a> {
    pub(crate) index: u8,
    pub(crate) record: &'a Scene,
    pub(crate) pieces: &'a [Piece],
}

/// A piece of a [`CollisionScene`], or an actor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum ColliderId {
    Piece(u16),
    Actor(ActorId),
}

/// A collider that the broad phase has found, as it is now.
pub(crate) struct Candidate {
    pub(crate) id: ColliderId,
    pub(crate) shape: Collider,
    /// Whether it is solid. What is not can only be walked over.
    pub(crate) blocks: bool,
    pub(crate) ramp: Option<Ramp>,
}

impl<'a> CollisionScene<'a> {
    pub(crate) fn new(world: &WorldState<'a>, index: u8) -> Option<Self> {
        let all = &world.pack.tables;
        let record = all.scenes.get(usize::from(index))?;
        Some(Self { index, record, pieces: record.pieces.of(all.pieces) })
    }

    /// A number for each actor and each plane, the same for all of a plane's pieces.
    pub(crate) fn owner_of(&self, id: ColliderId) -> u32 {
        match id {
            ColliderId::Piece(index) => self.pieces[usize::from(index)].plane,
            ColliderId::Actor(actor) => 1 << 31 | actor.0.index() as u32,
        }
    }

    pub(crate) fn regions(&self, world: &WorldState<'a>) -> &'a [Region] {
        self.record.regions.of(world.pack.tables.regions)
    }

    /// Blocks are left out, as bodies collide with their sides, and so are steps, for their ramp.
    pub(super) fn each_piece_in(
        &self,
        world: &WorldState<'_>,
        area: &Aabb,
        visit: &mut dyn FnMut(u16, &Piece),
    ) {
        let grid = Grid::new(&world.pack.tables, self.record);
        grid.each_touching(&area.bounds(), &mut |index, piece| {
            let is_step = HAS_STAIRS && piece.flags.contains(PieceFlags::STEP);
            if piece.facing != facing::BLOCK && !is_step && area.touches(&piece.bounds) {
                visit(index, piece);
            }
        });
    }

    pub(super) fn each_collider_in(
        &self,
        query: Query<'_, '_>,
        area: &Aabb,
        visit: &mut dyn FnMut(ColliderId),
    ) {
        self.each_piece_in(query.world, area, &mut |index, _| visit(ColliderId::Piece(index)));
        query.each_actor_near(self.index, area, usize::MAX, &mut |id, _| {
            visit(ColliderId::Actor(id))
        });
    }

    /// With the blocks too, which cast shadows on behalf of their sides.
    pub(super) fn each_collider_or_block_in(
        &self,
        query: Query<'_, '_>,
        area: &Aabb,
        visit: &mut dyn FnMut(ColliderId),
    ) {
        let grid = Grid::new(&query.world.pack.tables, self.record);
        grid.each_touching(&area.bounds(), &mut |index, _| visit(ColliderId::Piece(index)));
        query.each_actor_near(self.index, area, usize::MAX, &mut |id, _| {
            visit(ColliderId::Actor(id))
        });
    }

    /// `None` for a piece whose gate is off, or an actor that is gone.
    pub(crate) fn candidate(&self, world: &WorldState<'_>, id: ColliderId) -> Option<Candidate> {
        let (shape, blocks, ramp) = match id {
            ColliderId::Piece(index) => {
                let piece =
                    self.pieces.get(usize::from(index)).filter(|it| world.gates.admit(it))?;
                let is_solid = piece.flags.contains(PieceFlags::SOLID);
                (Collider::of_bounds(&piece.bounds), is_solid, Ramp::of(piece))
            }
            ColliderId::Actor(actor) => {
                world.actor(actor).map(|it| (Collider::of(world, it), it.is_solid(), None))?
            }
        };
        Some(Candidate { id, shape, blocks, ramp })
    }

    /// A collider, as games know it.
    pub(crate) fn obstacle(&self, world: &WorldState<'_>, id: ColliderId) -> Obstacle {
        let piece = match id {
            ColliderId::Actor(actor) => return Obstacle::Actor(actor),
            ColliderId::Piece(index) => &self.pieces[usize::from(index)],
        };
        let (all, holes) = (&world.pack.tables, self.record.holes);
        if piece.gates != [0, 0]
            && let Some((index, _)) = (holes.start..)
                .zip(holes.of(all.holes))
                .find(|(_, hole)| hole.gate != 0 && piece.gates.contains(&hole.gate))
        {
            return Obstacle::Door(HoleId(index));
        }
        let id = all.planes.get(piece.plane as usize).map(|it| it.id.hash);
        Obstacle::Plane(id.filter(|&hash| hash != 0).map(ElementId))
    }
}
