//! Size and speed from where an actor's feet are.

use super::SceneLayout;
use super::polygon::{self, Side, WHOLE, mix, share, times, weight};
use crate::math::{Fx, Vec3};
use crate::pack::format::{Corner, Facet, Knot, MapRun, SLOPE_BITS, Scaling, Tables};
use crate::world::{Actor, WorldState};

/// How large and how fast things are at one point. 1 is the art's own size, and the speed asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scale([Fx; 3]);

impl Scale {
    const PLAIN: Self = Self([Fx::ONE; 3]);

    /// What an actor's size is multiplied by.
    pub fn size(&self) -> Fx {
        self.0[0]
    }

    /// What a speed along `x` is multiplied by.
    pub fn speed_x(&self) -> Fx {
        self.0[1]
    }

    /// What a speed along `y` is multiplied by.
    pub fn speed_y(&self) -> Fx {
        self.0[2]
    }

    #[inline(never)]
    fn toward(mut self, other: &[Fx; 3], share: u32) -> Self {
        self.0.iter_mut().zip(other).for_each(|(own, &other)| *own = mix(*own, other, share));
        self
    }
}

impl SceneLayout<'_> {
    #[inline(never)]
    pub(super) fn scale_at(&self, point: Vec3) -> Scale {
        let (all, point, mut scale) = (self.tables(), Corner::under(point), Scale::PLAIN);
        for scaling in self.record.scalings.of(all.scalings) {
            let weight = match scaling.region.of(all.corners) {
                [] => WHOLE,
                region => weight(region, scaling.blend, point),
            };
            if weight > 0
                && let Some(own) = evaluate(scaling, all, point)
            {
                scale = scale.toward(&own.0, weight);
            }
        }
        scale
    }

    pub(crate) fn scale_under(&self, actor: &Actor) -> Scale {
        if actor.is_unscaled() { Scale::PLAIN } else { self.scale_at(actor.position) }
    }

    /// Its own scale times that under its feet.
    pub(crate) fn size_of(&self, actor: &Actor) -> Fx {
        times(actor.scale, self.scale_under(actor).size()).not_negative().min(Actor::MAX_SCALE)
    }
}

fn evaluate(scaling: &Scaling, all: &Tables<'_>, point: Corner) -> Option<Scale> {
    if scaling.facets.len > 0 {
        return by_facets(scaling.facets.of(all.facets), point, scaling.extends != 0);
    }
    let key = match scaling.map_rows {
        0 => point.y,
        _ => Fx::from_int(alpha(scaling, all, point).filter(|&it| it != 0)?.into()),
    };
    by_knots(scaling.knots.of(all.knots), key)
}

fn by_knots(knots: &[Knot], key: Fx) -> Option<Scale> {
    let next = knots.iter().take_while(|it| it.key <= key).count();
    let (from, to) = (knots.get(next.saturating_sub(1))?, knots.get(next).or(knots.last())?);
    let share = share(key.wide() - from.key.wide(), to.key.wide() - from.key.wide());
    Some(Scale(from.values).toward(&to.values, share))
}

fn by_facets(facets: &[Facet], point: Corner, extends: bool) -> Option<Scale> {
    let under = facets.iter().find(|it| polygon::side(&it.corners, point) != Side::Outside);
    let mut best = (under, point, i64::MAX);
    for facet in facets.iter().filter(|_| extends && under.is_none()) {
        let (near, squared) = polygon::nearest(&facet.corners, point);
        if squared < best.2 {
            best = (Some(facet), near, squared);
        }
    }
    let facet = best.0?;
    let (mut values, offset) = (facet.values, facet.corners[0].to(best.1));
    for (value, slopes) in values.iter_mut().zip(facet.slopes) {
        let change = (offset.along(slopes) + (1 << (SLOPE_BITS - 1))) >> SLOPE_BITS;
        *value += Fx::from_bits(change as i32);
    }
    Some(Scale(values))
}

fn alpha(scaling: &Scaling, all: &Tables<'_>, point: Corner) -> Option<u8> {
    let pixel = |at: Fx, count: u16| {
        let nearest = at.floor().min(i32::from(count) - 1).max(0);
        (nearest == at.floor() || scaling.extends != 0).then_some(nearest as usize)
    };
    let (mut x, y) = (pixel(point.x, scaling.map_columns)?, pixel(point.y, scaling.map_rows)?);
    let map = scaling.map.of(all.bytes);
    let row = map.get(u32::from_le_bytes(*map.as_chunks().0.get(y)?) as usize..)?;
    for &[len, first, fraction, low, high] in row.as_chunks().0 {
        match x.checked_sub(len.into()) {
            Some(rest) => x = rest,
            None => return Some(MapRun { len, first, fraction, step: [low, high] }.at(x as u8)),
        }
    }
    None
}

impl WorldState<'_> {
    pub(crate) fn scale_at(&self, point: Vec3) -> Scale {
        self.shown_layout().map_or(Scale::PLAIN, |layout| layout.scale_at(point))
    }

    /// The size that an actor is drawn at: its own scale times the scaling under its feet.
    #[inline]
    pub(crate) fn drawn_scale(&self, actor: &Actor) -> Fx {
        self.layout(actor.scene).map_or(actor.scale, |layout| layout.size_of(actor))
    }
}
