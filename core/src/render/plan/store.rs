//! What a plan is made of, and the memory that holds it.

use super::Card;
use crate::error::Error;
use crate::math::Point;
use crate::memory::{Arena, Capacities, Pool, words_for};
use crate::pack::format::Edge;
use crate::render::packed_light::WHOLE;
use crate::render::shape::{Hex, PackedHex, Ratio};
use bytemuck::{Pod, Zeroable};
use tinyvec::SliceVec;

/// A run of entries in one of a plan's lists.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct ListRange {
    start: u16,
    end: u16,
}

impl ListRange {
    /// The entries of `list` from `start` on.
    pub(super) fn since<T>(start: usize, list: &[T]) -> Self {
        Self { start: start as u16, end: list.len() as u16 }
    }

    #[inline(always)]
    pub(crate) fn is_empty(self) -> bool {
        self.start == self.end
    }

    #[inline(always)]
    pub(crate) fn of<T>(self, list: &[T]) -> &[T] {
        list.get(self.start.into()..self.end.into()).unwrap_or(&[])
    }
}

/// A piece to be drawn.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Face {
    pub(crate) hex: PackedHex,
    /// The outlines of what hides it.
    pub(crate) occluders: ListRange,
    /// The outlines of the blob shadows on it.
    pub(crate) blobs: ListRange,
    /// The texture's column and row at the cell that holds the top left of `hex`.
    pub(crate) texture_patch: [u16; 2],
    /// The fragment that it shows, if that has baked lights; otherwise `NONE`.
    pub(super) fragment: u32,
    pub(crate) piece: u16,
    pub(crate) first_light: u16,
    pub(crate) texture: u16,
    pub(crate) facing: u8,
    /// 1 if the cutaway opens it.
    pub(crate) see_through: u8,
}

pub(crate) const NO_LIGHT: u16 = u16::MAX;

/// One light on one face. For the distances, see [`LightInstance`](crate::render::frame::LightInstance).
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct FaceLight {
    /// The part of the face that it may reach.
    pub(crate) hex: PackedHex,
    /// These two are at the middle of the plan's first pixel, and may have wrapped.
    pub(crate) across: i32,
    pub(crate) down: i32,
    pub(crate) height_squared: u32,
    pub(crate) shadows: ListRange,
    pub(crate) light: u16,
    /// Among the frame's light tables; out of range if the light has none.
    pub(crate) table: u16,
    /// The face's next light.
    pub(crate) next: u16,
    /// Where it must be worked out pixel by pixel: any of the bits below.
    pub(crate) detailed: u16,
}

impl FaceLight {
    /// Beside its shadows, which are soft.
    pub(crate) const BY_SHADOWS: u16 = 1;
    /// In the ring where it is steep.
    pub(crate) const IN_RING: u16 = 2;
    /// In any cell, whatever else is set.
    pub(crate) const ANYWHERE: u16 = 4;
}

/// A convex shape: a [`PackedHex`] cut by edges of any slope.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Outline {
    pub(crate) hex: PackedHex,
    pub(crate) edges: ListRange,
    pub(crate) kind: u16,
    /// A shadow's, out of [`WHOLE`].
    pub(crate) opacity: u16,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum OutlineKind {
    /// Opaque, as most are.
    Plain,
    /// A shadow that lets some light through.
    Fading,
    /// Hides nothing where the cutaway is open.
    SeeThrough,
    /// Its last edges are really a [`Card`], which says which of its pixels count.
    Silhouette,
    /// Its edges are really a [`Blob`].
    Blob,
}

impl OutlineKind {
    /// For the shadow of a solid body.
    pub(super) fn solid(opacity: u16) -> Self {
        if u32::from(opacity) == WHOLE { Self::Plain } else { Self::Fading }
    }
}

impl Outline {
    fn new(hex: PackedHex, edges: ListRange, kind: OutlineKind, opacity: u16) -> Self {
        Self { hex, edges, kind: kind as u16, opacity }
    }

    /// One with no edges, which is opaque.
    #[inline(always)]
    pub(crate) fn of_hex(hex: PackedHex, kind: OutlineKind) -> Self {
        Self::new(hex, ListRange::default(), kind, WHOLE as u16)
    }

    /// For a silhouette: the outline with only its true edges, and its card.
    #[inline]
    pub(crate) fn split_card<'e>(&self, edges: &'e [Edge]) -> Option<(Self, &'e Card)> {
        const LEN: usize = size_of::<Card>() / size_of::<Edge>();
        let card = bytemuck::cast_ref(self.edges.of(edges).last_chunk::<LEN>()?);
        Some((
            Self { edges: ListRange { end: self.edges.end - LEN as u16, ..self.edges }, ..*self },
            card,
        ))
    }

    #[inline(always)]
    pub(crate) fn is(&self, kind: OutlineKind) -> bool {
        self.kind == kind as u16
    }
}

/// Where a blob shadow is and how big.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Blob {
    /// In plan space, in view units.
    pub(crate) centre: [i32; 2],
    /// 2^24 over its half-width on the map in view units.
    pub(crate) per_width: i32,
}

#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct PlannedSprite {
    pub(crate) occluders: ListRange,
    /// Its first row in the plan, and the one past its last.
    pub(crate) rows: [u16; 2],
    pub(crate) instance: u16,
    /// 1 if the cutaway opens it.
    pub(crate) see_through: u16,
    pub(crate) tint: u32,
}

macro_rules! store {
    ($($list:ident: $entry:ty = |$capacities:ident| $len:expr,)*) => {
        pub(crate) struct PlanStore<'a> { $($list: &'a mut [$entry],)* }

        #[derive(Default)]
        pub(super) struct PlanLists<'p> {
            $(pub(super) $list: SliceVec<'p, $entry>,)*
            /// Something did not fit.
            pub(super) overflowed: bool,
        }

        impl<'a> PlanStore<'a> {
            pub(crate) const fn words(capacities: &Capacities) -> usize {
                0 $(+ { let $capacities = capacities; words_for::<$entry>(at_most($len)) })*
            }

            pub(crate) fn new(capacities: &Capacities, arena: &mut Arena<'a>) -> Result<Self, Error> {
                Ok(Self { $($list: { let $capacities = capacities; arena.take(at_most($len))? },)* })
            }

            pub(crate) fn reborrow(&mut self) -> PlanStore<'_> {
                PlanStore { $($list: self.$list,)* }
            }

            pub(super) fn lists(&mut self) -> PlanLists<'_> {
                PlanLists { $($list: SliceVec::from_slice_len(self.$list, 0),)* overflowed: false }
            }
        }
    };
}

// Each list has room for all that a single pixel can need, but for what `Stats::dropped` counts.
// `bodies` and `casters` are what may shade anything from the light being planned.
store! {
    faces: Face = |it| it.of(Pool::PlanPieces) + 2,
    face_lights: FaceLight = |it| it.of(Pool::PlanPieces) * 2 + it.of(Pool::Lights),
    outlines: Outline = |it| it.of(Pool::PlanOutlines),
    edges: Edge = |it| it.of(Pool::PlanOutlines) * 5 / 4,
    sprites: PlannedSprite = |it| it.of(Pool::Actors),
    bodies: u16 = |it| it.of(Pool::Actors),
    casters: u16 = |it| it.of(Pool::PlanPieces) * 2,
}

/// Lists are indexed by 16 bits.
const fn at_most(len: usize) -> usize {
    if len > u16::MAX as usize { u16::MAX as usize } else { len }
}

/// Adds to a list, or notes that it is full.
#[inline(always)]
pub(super) fn push<T: Default>(
    list: &mut SliceVec<'_, T>,
    entry: T,
    overflowed: &mut bool,
) -> bool {
    let fits = list.len() < list.capacity();
    if fits {
        list.push(entry);
    } else {
        *overflowed = true;
    }
    fits
}

impl PlanLists<'_> {
    /// How full the fullest list is, in 256ths.
    pub(super) fn fullness(&self) -> u32 {
        let share =
            |len: usize, capacity: usize| Ratio::new(len as u32, capacity as u32).of_size(256);
        share(self.faces.len(), self.faces.capacity())
            .max(share(self.face_lights.len(), self.face_lights.capacity()))
            .max(share(self.outlines.len(), self.outlines.capacity()))
            .max(share(self.edges.len(), self.edges.capacity()))
    }

    /// Lists a shape on the map, with the edges from `first_edge` on.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    pub(super) fn add_outline(
        &mut self,
        hex: &Hex,
        origin: Point,
        first_edge: usize,
        kind: OutlineKind,
        opacity: u16,
    ) {
        let edges = ListRange::since(first_edge, &self.edges);
        let outline = Outline::new(PackedHex::new(hex, origin), edges, kind, opacity);
        push(&mut self.outlines, outline, &mut self.overflowed);
    }

    /// Stores a record in place of edges, and says whether it fitted.
    pub(super) fn push_as_edges<T: Pod>(&mut self, record: &T) -> bool {
        let edges: &[Edge] = bytemuck::cast_slice(core::slice::from_ref(record));
        edges.iter().all(|&edge| push(&mut self.edges, edge, &mut self.overflowed))
    }

    /// Takes back the outlines and edges from these lengths on.
    pub(super) fn rewind(&mut self, outlines: usize, edges: usize) {
        self.outlines.set_len(outlines);
        self.edges.set_len(edges);
    }
}
