//! What a plan is made of, and the memory that holds it.

use super::Card;
use crate::error::Error;
use crate::math::Point;
use crate::memory::{Arena, Capacities, Pool, words_for};
use crate::pack::format::Edge;
use crate::render::frame::LightInstance;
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
    /// As that fragment's `light_bits`; all ones if there is none.
    pub(super) light_bits: u32,
    pub(crate) piece: u16,
    pub(crate) first_light: u16,
    pub(crate) texture: u16,
    pub(crate) facing: u8,
    /// 1 if the cutaway opens it.
    pub(crate) see_through: u8,
}

pub(crate) const NO_LIGHT: u16 = u16::MAX;

/// One light on one face. For the distances, see [`LightInstance`].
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
    /// Where one sample a patch is not enough: any of the bits below.
    pub(crate) detailed: u16,
}

impl FaceLight {
    /// Beside its shadows, which are soft.
    pub(crate) const BY_SHADOWS: u16 = 1;
    /// On its rim, which is sharp.
    pub(crate) const ON_RIM: u16 = 2;
    /// In any patch, whatever else is set.
    pub(crate) const ANYWHERE: u16 = 4;
    /// It is steep, so each half of a patch has its own sample.
    pub(crate) const HALVED: u16 = 8;

    /// The bits of [`FaceLight::detailed`] that a light has on every face.
    #[inline(never)]
    pub(crate) fn detail_for(light: &LightInstance, has_table: bool) -> u16 {
        let falloff = match light.sharp_rim() {
            Some(rim) if LightInstance::is_wide(rim) => Self::ON_RIM | Self::ANYWHERE,
            Some(_) => Self::ON_RIM,
            None if light.is_steep() => Self::HALVED,
            None => 0,
        };
        if has_table { falloff } else { falloff | Self::ANYWHERE }
    }

    /// Whether [`FaceLight::detailed`] has any of these bits.
    #[inline(always)]
    pub(crate) fn has(&self, bits: u16) -> bool {
        self.detailed & bits != 0
    }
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

/// The memory that plans are made in, one after another.
pub(crate) struct PlanStore<'a> {
    faces: &'a mut [Face],
    outlines: &'a mut [Outline],
    edges: &'a mut [Edge],
    casters: &'a mut [u16],
    /// Each plan takes from this what the frame's sprites need, and the rest is for lights on faces.
    shared: &'a mut [u32],
}

/// Each list has capacity for all that a single pixel can need, but for what `Stats::dropped` counts.
#[derive(Default)]
pub(super) struct PlanLists<'p> {
    pub(super) faces: SliceVec<'p, Face>,
    pub(super) face_lights: SliceVec<'p, FaceLight>,
    pub(super) outlines: SliceVec<'p, Outline>,
    pub(super) edges: SliceVec<'p, Edge>,
    pub(super) sprites: SliceVec<'p, PlannedSprite>,
    /// These two are the sprites and the pieces that may cast from the light being planned.
    pub(super) bodies: SliceVec<'p, u16>,
    pub(super) casters: SliceVec<'p, u16>,
    /// Something did not fit.
    pub(super) overflowed: bool,
}

impl<'a> PlanStore<'a> {
    /// The lengths of its fields.
    const fn lengths(capacities: &Capacities) -> [usize; 5] {
        let (pieces, outlines) =
            (capacities.of(Pool::PlanPieces), capacities.of(Pool::PlanOutlines));
        let (actors, lights) = (capacities.of(Pool::Actors), capacities.of(Pool::Lights));
        let usual = words_for::<FaceLight>(pieces * 5 / 2);
        let at_worst = words_for::<FaceLight>(pieces + lights)
            + words_for::<PlannedSprite>(actors)
            + words_for::<u16>(actors);
        let shared = if usual > at_worst { usual } else { at_worst };
        [at_most(pieces + 2), outlines, at_most(outlines * 5 / 4), at_most(pieces * 2), shared]
    }

    pub(crate) const fn words(capacities: &Capacities) -> usize {
        let [faces, outlines, edges, casters, shared] = Self::lengths(capacities);
        words_for::<Face>(faces)
            + words_for::<Outline>(outlines)
            + words_for::<Edge>(edges)
            + words_for::<u16>(casters)
            + shared
    }

    pub(crate) fn new(capacities: &Capacities, arena: &mut Arena<'a>) -> Result<Self, Error> {
        let [faces, outlines, edges, casters, shared] = Self::lengths(capacities);
        Ok(Self {
            faces: arena.take(faces)?,
            outlines: arena.take(outlines)?,
            edges: arena.take(edges)?,
            casters: arena.take(casters)?,
            shared: arena.take(shared)?,
        })
    }

    pub(crate) fn reborrow(&mut self) -> PlanStore<'_> {
        let Self { faces, outlines, edges, casters, shared } = self;
        PlanStore { faces, outlines, edges, casters, shared }
    }

    /// Memory that is free between plans. There are over four words for each actor.
    pub(crate) fn spare_words(&mut self) -> &mut [u32] {
        self.shared
    }

    /// Empty lists, with capacity for this many sprites.
    pub(super) fn lists(&mut self, sprites: usize) -> PlanLists<'_> {
        let rest = &mut &mut *self.shared;
        PlanLists {
            faces: SliceVec::from_slice_len(self.faces, 0),
            sprites: carve(rest, sprites),
            bodies: carve(rest, sprites),
            face_lights: carve(rest, u16::MAX.into()),
            outlines: SliceVec::from_slice_len(self.outlines, 0),
            edges: SliceVec::from_slice_len(self.edges, 0),
            casters: SliceVec::from_slice_len(self.casters, 0),
            overflowed: false,
        }
    }
}

/// An empty list made from the start of some words, with capacity for `len` entries or as many as fit.
#[inline(always)]
fn carve<'p, T: Pod>(words: &mut &'p mut [u32], len: usize) -> SliceVec<'p, T> {
    let taken = words.split_off_mut(..words_for::<T>(len).min(words.len())).unwrap_or_default();
    SliceVec::from_slice_len(bytemuck::pod_align_to_mut(taken).1, 0)
}

/// A place in a plan's outlines and edges to go back to.
#[derive(Clone, Copy)]
pub(super) struct Mark {
    pub(super) outlines: usize,
    edges: usize,
    overflowed: bool,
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

    /// Notes how far the outlines and edges have got.
    #[inline(always)]
    pub(super) fn mark(&self) -> Mark {
        Mark { outlines: self.outlines.len(), edges: self.edges.len(), overflowed: self.overflowed }
    }

    /// Takes back the outlines and edges that were listed since a mark.
    #[inline(never)]
    pub(super) fn rewind(&mut self, mark: Mark) {
        self.outlines.set_len(mark.outlines);
        self.edges.set_len(mark.edges);
        self.overflowed = mark.overflowed;
    }
}
