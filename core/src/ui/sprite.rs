//! The pack's sprites in the overlay.

use crate::math::{Angle, Fx, Point, Rect};
use crate::pack::format::Tables;
use crate::pack::{AnimationId, DefinitionId};
use crate::render::ScaledBlit;
use crate::world::{Actor, Body};

/// The art of an `<objectDefinition>`, for [`Canvas::sprite`](super::Canvas::sprite).
///
/// ```
/// # use isolume_core::{AnimationId, Canvas, DefinitionId, Point, Rect, Sprite, World};
/// # const COIN: DefinitionId = DefinitionId::named("Coin");
/// # const SPIN: AnimationId = AnimationId::named("spin");
/// fn overlay(world: &World<'_>, canvas: &mut Canvas<'_>) {
///     canvas.sprite(Sprite::new(COIN, Point::new(12, 20)).animation(SPIN, world.ticks()));
///     canvas.sprite(Sprite::within(COIN, Rect::new(200, 4, 16, 16)));
/// }
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Sprite {
    definition: DefinitionId,
    place: Place,
    animation: u32,
    ticks: u32,
    angle: Angle,
    scale: Fx,
}

#[derive(Clone, Copy, Debug)]
enum Place {
    Anchor(Point),
    Within(Rect),
}

/// One of the pack's sprites, laid on the screen.
pub(super) struct PlacedSprite {
    pub(super) index: u32,
    pub(super) anchor: Point,
    pub(super) scale: i32,
    pub(super) rect: Rect,
}

impl Sprite {
    /// The first frame of its first animation, facing the viewer, with its anchor (by default, the
    /// middle of its foot) on `position`.
    pub const fn new(definition: DefinitionId, position: Point) -> Self {
        Self::at(definition, Place::Anchor(position))
    }

    /// The same in the middle of `area`, and shrunk if it would not fit.
    pub const fn within(definition: DefinitionId, area: Rect) -> Self {
        Self::at(definition, Place::Within(area))
    }

    const fn at(definition: DefinitionId, place: Place) -> Self {
        // 135 degrees.
        let angle = Angle::from_bits(0x6000);
        Self { definition, place, animation: 0, ticks: 0, angle, scale: Fx::ONE }
    }

    /// As an animation is `ticks` in. If the definition has none of that name, its first is used.
    pub const fn animation(self, animation: AnimationId, ticks: u32) -> Self {
        Self { animation: animation.0, ticks, ..self }
    }

    /// The `<sprite>` whose `angle` is nearest to this one.
    pub const fn angle(self, angle: Angle) -> Self {
        Self { angle, ..self }
    }

    /// At this size, up to [`Actor::MAX_SCALE`]; 1 is as drawn.
    pub const fn scale(self, scale: Fx) -> Self {
        Self { scale, ..self }
    }

    /// An actor that looks like it.
    fn actor(&self, all: &Tables<'_>) -> Option<Actor> {
        let definition = all.definitions.iter().position(|it| it.name.hash == self.definition.0)?;
        Some(Actor {
            definition: definition as u16,
            animation: self.animation,
            clock: self.ticks,
            body: Body { heading: self.angle, ..Body::default() },
            ..bytemuck::Zeroable::zeroed()
        })
    }

    /// What all the frames of its animation cover, about an anchor at 0,0. Centring this, and not
    /// each frame, keeps it steady as it plays.
    pub(super) fn extent(&self, all: &Tables<'_>, scale: Fx) -> Option<Rect> {
        let steps = self.actor(all)?.direction(all)?.1.steps.of(all.steps);
        let sprites = steps.iter().filter_map(|it| all.sprites.get(it.sprite as usize));
        let scale = ScaledBlit::scale_of(scale);
        sprites.map(|it| ScaledBlit::rect_of(it, Point::zero(), scale)).reduce(|a, b| a.union(&b))
    }

    pub(super) fn placed(&self, all: &Tables<'_>) -> Option<PlacedSprite> {
        let mut scale = self.scale.min(Actor::MAX_SCALE);
        let anchor = match self.place {
            Place::Anchor(position) => position,
            Place::Within(area) => {
                let whole = self.extent(all, Fx::ONE)?;
                let fit = |room: u32, own: u32| ((room.min(1 << 14) << 16) / own.max(1)) as i32;
                let most = fit(area.width(), whole.width()).min(fit(area.height(), whole.height()));
                scale = scale.min(Fx::from_bits(most));
                let own = self.extent(all, scale)?;
                let corner = |start: i32, room: u32, own_start: i32, own: u32| {
                    start
                        .saturating_add_unsigned(room.saturating_sub(own) / 2)
                        .saturating_sub(own_start)
                };
                let x = corner(area.left, area.width(), own.left, own.width());
                Point::new(x, corner(area.top, area.height(), own.top, own.height()))
            }
        };
        let index = self.actor(all).filter(|_| scale > Fx::ZERO)?.step(all)?.1.sprite;
        let scale = ScaledBlit::scale_of(scale);
        let rect = ScaledBlit::rect_of(all.sprites.get(index as usize)?, anchor, scale);
        Some(PlacedSprite { index, anchor, scale, rect })
    }
}
