//! Ray casts: what a straight line through the scene crosses, and in what order.

use super::{Aabb, Collider, ColliderId, CollisionScene};
use crate::math::{Bounds, Fx, Unit, Vec3};
use crate::pack::format::{Piece, PieceFlags};
use crate::sim::{Obstacle, Query};

/// A fraction of a ray's length, in 2^-30ths.
type Fraction = i64;
const WHOLE: Fraction = 1 << 30;
/// A ray is searched in segments of at most this many units, so that it looks only near itself.
const SEGMENT: i32 = 64;

/// A place where a line meets a plane or enters a body.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Crossing {
    /// What it meets.
    pub obstacle: Obstacle,
    /// Where.
    pub point: Vec3,
    /// Whether that stops bullets and sight.
    pub is_solid: bool,
}

/// A crossing in the order that rays find them.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Hit {
    /// Negative for a body that the ray starts inside.
    pub(crate) at: Fraction,
    /// The same for all the pieces of a plane, so that a joint is crossed once.
    owner: u32,
    /// It is not solid.
    passes: bool,
    pub(crate) id: ColliderId,
    /// The ray comes out of it again before its end.
    pub(crate) leaves: bool,
}

pub(crate) struct Ray<'a> {
    scene: CollisionScene<'a>,
    from: Vec3,
    span: Vec3,
}

/// The fractions between which `from + span * fraction` lies from `min` to `max`.
fn slab(from: Fx, span: Fx, min: Fx, max: Fx) -> Option<[Fraction; 2]> {
    if span == Fx::ZERO {
        return (min..=max).contains(&from).then_some([Fraction::MIN, Fraction::MAX]);
    }
    let [near, far] = if span > Fx::ZERO { [min, max] } else { [max, min] };
    // Rounding away from zero keeps what is just ahead apart from what the ray starts on.
    Some([near, far].map(|side| {
        let ahead = (side.wide() - from.wide()) * span.wide().signum() * WHOLE;
        (ahead + ahead.signum() * (span.wide().abs() - 1)) / span.wide().abs()
    }))
}

fn shared(a: [Fraction; 2], b: [Fraction; 2]) -> Option<[Fraction; 2]> {
    Some([a[0].max(b[0]), a[1].min(b[1])]).filter(|[enter, leave]| enter <= leave)
}

impl<'a> Ray<'a> {
    pub(crate) fn new(scene: CollisionScene<'a>, from: Vec3, to: Vec3) -> Self {
        Self { scene, from, span: to - from }
    }

    pub(crate) fn point(&self, at: Fraction) -> Vec3 {
        self.from + self.span.map(|it| Fx::from_wide(it.wide() * at.max(0) / WHOLE))
    }

    fn through_piece(&self, Bounds { min, max }: &Bounds) -> Option<[Fraction; 2]> {
        let Self { from, span, .. } = self;
        let x = slab(from.x, span.x, min.x, max.x)?;
        let y = slab(from.y, span.y, min.y, max.y)?;
        let within = shared(shared(x, y)?, slab(from.z, span.z, min.z, max.z)?)?;
        // A ray that lies in a plane, or starts on it, does not cross it.
        let lies_in = |span: Fx, min: Fx, max: Fx| span == Fx::ZERO && min == max;
        let is_parallel = lies_in(span.x, min.x, max.x)
            || lies_in(span.y, min.y, max.y)
            || lies_in(span.z, min.z, max.z);
        (!is_parallel && within[0] > 0).then_some(within)
    }

    fn through_body(&self, body: &Collider) -> Option<[Fraction; 2]> {
        let (from, span, [width, depth]) = (self.from - body.base, self.span, body.half);
        let vertical = slab(from.z, span.z, Fx::ZERO, body.height)?;
        let horizontal = if let Some(axis) = body.axis {
            let along = |direction: Unit, half: Fx| {
                slab(direction.dot(from), direction.dot(span), -half, half)
            };
            shared(along(axis, width)?, along(axis.across(), depth)?)?
        } else {
            let length = span.level().length();
            let (along, aside) = match length.to_bits() {
                0 => (Fx::ZERO, from.level().length().wide()),
                _ => {
                    let term = |a: Fx, b: Fx| a.wide() * b.wide() / length.wide();
                    let along = Fx::from_wide(term(from.x, span.x) + term(from.y, span.y));
                    (along, Fx::from_wide(term(from.x, span.y) - term(from.y, span.x)).wide())
                }
            };
            let chord = Fx::from_wide((width.wide().pow(2) - aside.pow(2)).checked_isqrt()?);
            slab(along, length, -chord, chord)?
        };
        shared(horizontal, vertical).filter(|[_, leave]| *leave > 0)
    }

    /// The first crossing after `after`, among the bodies and the pieces that `counts`.
    pub(crate) fn next(
        &self,
        query: Query<'_, '_>,
        after: Option<Hit>,
        counts: fn(&Piece) -> bool,
    ) -> Option<Hit> {
        let longest = self.span.x.abs().max(self.span.y.abs()).ceil();
        let segment = WHOLE >> ((longest / SEGMENT + 1) as u32).next_power_of_two().ilog2();
        let mut start = after.map_or(0, |it| it.at.max(0));
        loop {
            let end = (start + segment).min(WHOLE);
            let area =
                Aabb::of(&Bounds::between(self.point(start), self.point(end))).grown(1, 1, 1);
            let mut first: Option<Hit> = None;
            self.scene.each_collider_or_block_in(query, &area, &mut |id| {
                if let Some(hit) = self.hit(query, id, counts)
                    && hit.at <= end
                    && after.is_none_or(|it| (hit.at, hit.owner) > (it.at, it.owner))
                    && first.is_none_or(|it| hit < it)
                {
                    first = Some(hit);
                }
            });
            if first.is_some() || end == WHOLE {
                return first;
            }
            start = end;
        }
    }

    fn hit(&self, query: Query<'_, '_>, id: ColliderId, counts: fn(&Piece) -> bool) -> Option<Hit> {
        let ([at, leave], solid) = match id {
            ColliderId::Piece(index) => {
                let piece = &self.scene.pieces[usize::from(index)];
                let exists = counts(piece) && query.world.gates.admit(piece);
                (exists.then(|| self.through_piece(&piece.bounds))??, true)
            }
            ColliderId::Actor(id) => {
                let actor = query.world.actor(id)?;
                (self.through_body(&Collider::of(query.world, actor))?, actor.is_solid())
            }
        };
        let at = if at > 0 { at } else { -1 };
        Some(Hit { at, owner: self.scene.owner_of(id), passes: !solid, id, leaves: leave < WHOLE })
    }

    pub(crate) fn crossing(&self, query: Query<'_, '_>, hit: Hit) -> Crossing {
        let mut point = self.point(hit.at);
        if let ColliderId::Piece(index) = hit.id {
            let Bounds { min, max } = self.scene.pieces[usize::from(index)].bounds;
            point = point.zip(min, Ord::max).zip(max, Ord::min);
        }
        Crossing {
            obstacle: self.scene.obstacle(query.world, hit.id),
            point,
            is_solid: !hit.passes,
        }
    }

    pub(crate) fn hits<'r>(
        &'r self,
        query: Query<'r, '_>,
        counts: fn(&Piece) -> bool,
    ) -> impl Iterator<Item = Hit> {
        let mut last = None;
        core::iter::from_fn(move || self.next(query, last, counts).inspect(|&it| last = Some(it)))
    }

    /// Whether nothing solid lies between its ends, bodies that hold an end aside.
    fn is_clear(&self, query: Query<'_, '_>, counts: fn(&Piece) -> bool) -> bool {
        !self.hits(query, counts).any(|it| !it.passes && it.at > 0 && it.leaves)
    }
}

pub(crate) fn stops_bullets(piece: &Piece) -> bool {
    piece.flags & (PieceFlags::SOLID | PieceFlags::GAP) == PieceFlags::SOLID
}

impl<'w, 'a> Query<'w, 'a> {
    pub(crate) fn crossings(self, from: Vec3, to: Vec3) -> impl Iterator<Item = Crossing> {
        let (ray, mut last) = (self.ray(from, to), None);
        core::iter::from_fn(move || {
            let ray = ray.as_ref()?;
            let hit = ray.next(self, last, stops_bullets)?;
            last = Some(hit);
            Some(ray.crossing(self, hit))
        })
    }

    pub(crate) fn line_of_sight(self, from: Vec3, to: Vec3) -> bool {
        self.ray(from, to).is_none_or(|ray| ray.is_clear(self, stops_bullets))
    }

    /// Whether a solid plane lies between two points of the shown scene. Bodies do not count.
    pub(crate) fn is_plane_between(self, from: Vec3, to: Vec3) -> bool {
        let is_plane = |it: Hit| matches!(it.id, ColliderId::Piece(_)) && it.leaves;
        self.ray(from, to).is_some_and(|ray| ray.hits(self, stops_bullets).any(is_plane))
    }

    /// Whether no drawn plane or solid body hides a point of the shown scene from the viewer.
    pub(crate) fn is_unoccluded(self, point: Vec3) -> bool {
        let Some(scene) = self.world.active.map(|it| it.record) else { return false };
        let far = (point.x - scene.bounds.min.x).min(scene.bounds.max.y - point.y).not_negative();
        let far = far + Fx::ONE;
        let up = far * (scene.projection.horizontal / scene.projection.vertical);
        self.ray(point, point + Vec3::new(-far, far, up))
            .is_none_or(|ray| ray.is_clear(self, |piece| piece.flags.contains(PieceFlags::DRAWN)))
    }

    /// A ray through the shown scene.
    pub(crate) fn ray(self, from: Vec3, to: Vec3) -> Option<Ray<'a>> {
        let scene = CollisionScene::new(self.world, self.world.active.as_ref()?.index)?;
        Some(Ray::new(scene, from, to))
    }
}
