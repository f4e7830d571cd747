//! An object or character, as the renderer sees it.

use super::{LightInstance, SceneGeometry};
use crate::math::{Angle, Fx, Point, Rect};
use crate::pack::format::{
    ActorFlags, Piece, PieceFlags, VIEW_BITS, ViewBox, facing, map_pixel, scaled,
};
use crate::render::packed_light::WHOLE;
use crate::render::shape::{AxisPlane, FAR, Hex, PIXEL, Ratio, same, square_root};
use crate::world::{Actor, Shadows, WorldState};
use bytemuck::{Pod, Zeroable};

/// The height above the ground, in world units, at which a shadow has faded away.
const FADE_HEIGHT: Fx = Fx::from_int(100);

/// The zeroed sprite has no pixels and casts nothing.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct SpriteInstance {
    /// The box round its body.
    pub(crate) body: ViewBox,
    /// Its sprite, on the map.
    pub(crate) rect: Rect,
    /// What casts its shadow, in view units: half its body's width and depth before turning, or for
    /// a silhouette half the width, and the height, of the upright card that carries it.
    pub(crate) caster_size: [i32; 2],
    /// The height of what it stands on or is above, in view units.
    pub(crate) ground: i32,
    /// In the pack's steps.
    pub(crate) step: u32,
    pub(crate) scale: Fx,
    /// The sum of the light on it; 0 while it is off the screen.
    pub(crate) tint: u32,
    pub(crate) turn: Angle,
    /// The actor's, and those below.
    /// The bits of its actor's [`ActorFlags`] that drawing needs, and [`BOX`].
    pub(crate) flags: u16,
    /// Its [`Shadows`], or 0 if it casts none.
    pub(super) shadows: u16,
    /// Its shadow's, out of [`WHOLE`].
    pub(crate) opacity: u16,
}

const BOX: u16 = 1 << 13;
/// Its `ground` is the top of another body.
const OVER_BODY: u16 = 1 << 14;

impl SpriteInstance {
    /// Makes a zeroed sprite the one for an actor, if that is shown.
    #[inline(never)]
    pub(super) fn fill_from(
        &mut self,
        actor: &Actor,
        world: &WorldState<'_>,
        geometry: &SceneGeometry<'_>,
        usual: Shadows,
    ) -> Option<()> {
        if actor.flags.intersects(ActorFlags::HIDDEN | ActorFlags::SELF_DRAWN)
            || !world.is_shown(actor.scene)
        {
            return None;
        }
        let actor = &Actor { scale: world.drawn_scale(actor), ..*actor };
        let (all, projection) = (geometry.tables(), &geometry.scene.projection);
        let (step, record) = actor.step(all)?;
        let sprite = all.sprites.get(record.sprite as usize)?;
        let body = actor.shape(all);

        let feet = map_pixel(projection.view(actor.position), 0);
        let sized = |pixels: i32| {
            if actor.scale == Fx::ONE { pixels } else { resized(pixels, actor.scale) }
        };
        let [left, top] = sprite.anchor.map(|it| -i32::from(it));
        self.rect = Rect {
            left: feet.x + sized(left),
            top: feet.y + sized(top),
            right: feet.x + sized(left + i32::from(sprite.width)),
            bottom: feet.y + sized(top + i32::from(sprite.height)),
        };
        self.body = projection.view_box(&body.bounds());
        self.caster_size = [
            scaled(body.half_width, projection.horizontal),
            scaled(body.half_depth, projection.horizontal),
        ];
        (self.step, self.scale, self.turn) = (step, actor.scale, body.turn.unwrap_or_default());
        self.flags = actor.flags.bits() & 0xff | (u16::from(body.turn.is_some()) * BOX);
        let shadows = actor.shadows().unwrap_or(usual);
        if actor.casts_shadows() && shadows != Shadows::None {
            self.shadows = shadows as u16;
            self.find_ground(world, geometry);
        }
        if self.casts(Shadows::Silhouette) {
            let card = all.silhouettes.get(record.silhouette as usize).copied().unwrap_or_default();
            let [left, up] = card.anchor.map(i32::from);
            let half_width = left.abs().max((i32::from(card.width) - left).abs());
            // A pixel across the screen is 1/sqrt(2) of a pixel along the ground.
            self.caster_size = [sized(half_width) * 181, sized(up.max(0)) * PIXEL];
        }
        Some(())
    }

    /// Fades its shadow by its height above the highest floor or body beneath it.
    #[inline(never)]
    fn find_ground(&mut self, world: &WorldState<'_>, geometry: &SceneGeometry<'_>) {
        let (feet, projection) = (self.body.min[2], &geometry.scene.projection);
        (self.ground, self.opacity) = (0, WHOLE as u16);
        if feet <= 0 {
            return;
        }
        let fade_height = scaled(FADE_HEIGHT, projection.vertical);
        let mut below = self.body;
        (below.min[2], below.max[2]) = (feet - fade_height, feet + PIXEL / 4);
        geometry.each_possible(&below, PieceFlags::all(), &mut |_, piece| {
            if piece.facing == facing::FLOOR && geometry.exists(piece) {
                self.ground = self.ground.max(piece.view.min[2]);
            }
        });
        let mut support = self.ground;
        if feet - support > PIXEL {
            for (_, actor) in world.actors().filter(|(_, it)| !it.is_hidden()) {
                let shape = actor.shape(geometry.tables());
                let other = projection.view_box(&shape.bounds());
                if other.touches(&below) && other.max[2] <= below.max[2] && other.min[2] < feet {
                    support = support.max(other.max[2]);
                    // A round character is taken for a creature, whose head is no surface.
                    let has_top =
                        actor.is_solid() && (shape.turn.is_some() || !actor.is_character());
                    if has_top && other.max[2] > self.ground {
                        (self.ground, self.flags) = (other.max[2], self.flags | OVER_BODY);
                    }
                }
            }
        }
        let faded =
            Ratio::new((feet - support).max(0) as u32, fade_height as u32).of_size(2 * WHOLE);
        self.opacity = WHOLE.saturating_sub(faded.div_ceil(2)) as u16;
    }

    /// Whether it casts a blob on the top of another body, as it does whatever its kind of shadow.
    #[inline(always)]
    pub(crate) fn shades_a_body(&self) -> bool {
        self.flags & OVER_BODY != 0 && self.opacity > 0
    }

    pub(crate) fn is_box(&self) -> bool {
        self.flags & BOX != 0
    }

    pub(crate) fn has(&self, flags: ActorFlags) -> bool {
        self.flags & flags.bits() != 0
    }

    #[inline(always)]
    pub(crate) fn casts(&self, shadows: Shadows) -> bool {
        self.shadows == shadows as u16 && self.opacity > 0
    }

    /// Whether a piece hides its sprite where they overlap. It is all or nothing, so that art
    /// wider than its body is never sliced.
    pub(crate) fn is_behind(&self, piece: &Piece) -> bool {
        self.body.is_behind(piece)
    }

    /// Greater for what is nearer on the ground.
    #[inline(always)]
    pub(crate) fn nearness(&self) -> i32 {
        ((self.body.min[1] + self.body.max[1]) >> 1) - ((self.body.min[0] + self.body.max[0]) >> 1)
    }

    /// The box that blocks lights for it, unless it casts no shadow from them.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    pub(crate) fn caster(&self) -> Option<ViewBox> {
        if self.casts(Shadows::Silhouette) {
            Some(self.billboard_bounds())
        } else {
            self.casts(Shadows::Body).then_some(self.body)
        }
    }

    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    pub(crate) fn may_cast_within(&self, space: &ViewBox) -> bool {
        let card;
        let bounds = if self.casts(Shadows::Body) {
            &self.body
        } else {
            card = self.caster();
            let Some(card) = &card else { return false };
            card
        };
        bounds.touches(space)
    }

    /// The box that holds the card of its silhouette, however that is turned.
    #[inline(never)]
    pub(crate) fn billboard_bounds(&self) -> ViewBox {
        let ([u, v, _], feet, [half_width, height]) =
            (self.body.centre(), self.body.min[2], self.caster_size);
        ViewBox {
            min: [u - half_width, v - half_width, feet],
            max: [u + half_width, v + half_width, feet + height],
        }
    }

    /// The middle of its blob on the ground, and the blob's radius.
    pub(crate) fn blob(&self) -> ([i32; 2], i32) {
        let [u, v, _] = self.body.centre();
        let radius = match self.casts(Shadows::Silhouette) {
            true => (self.body.max[0] - self.body.min[0]) >> 1,
            false => self.caster_size[0].max(self.caster_size[1]),
        };
        let radius = radius.min(512 * PIXEL);
        // It spreads as it fades.
        ([u, v], (radius * (24 + WHOLE as i32 - i32::from(self.opacity))) >> 4)
    }

    pub(crate) fn blob_outline(&self) -> Hex {
        let (centre, radius) = self.blob();
        let plane = AxisPlane { axis: AxisPlane::FLOOR, at: self.ground };
        outline_of(&ViewBox::at(plane.point(centre)).grown([radius + PIXEL, 0]))
    }

    /// Two rectangles of the map. Its shadow from a light, wherever that falls, lies in them or
    /// between them, with `margin` to spare.
    #[inline(never)]
    pub(super) fn shadow_ends(
        &self,
        light: &LightInstance,
        geometry: &SceneGeometry<'_>,
        margin: Point,
    ) -> Option<[Rect; 2]> {
        let (mut near, origin) = (self.caster()?, light.position);
        let nearest = square_root(light.distance_to(&near, margin.x * PIXEL)?);

        // The shadow is the caster swept away from the light, until the light gives out or the
        // shadow leaves the scene. `stretch` is how far that is, in 4096ths of the way to the caster.
        let limits = geometry.extent.intersection(&light.sphere());
        let mut stretch = Ratio::new(4096, nearest).of_size(4128);
        for (axis, origin) in origin.into_iter().enumerate() {
            let (end, clearance) = if near.min[axis] > origin {
                (limits.max[axis] - origin, near.min[axis] - origin)
            } else {
                (origin - limits.min[axis], (origin - near.max[axis]).max(0))
            };
            stretch = stretch.min(Ratio::new(end.max(1) as u32, clearance as u32).of_size(4104));
        }
        let (stretch, mut far) = (Ratio::new(stretch.max(4096) - 4095, 4096), near);
        for (axis, origin) in origin.into_iter().enumerate() {
            far.min[axis] += stretch.of(near.min[axis] - origin);
            far.max[axis] += stretch.of(near.max[axis] - origin);
            if far.min[axis] <= -FAR / 2 || far.max[axis] >= FAR / 2 {
                return Some([light.rect(); 2]);
            }
        }
        if far.min[2] < limits.min[2] {
            near.min[2] = near.min[2].min(limits.min[2]);
            (far.min[2], far.max[2]) = (limits.min[2], far.max[2].max(limits.min[2]));
        }
        Some([self.shadow_within(&near, margin), self.shadow_within(&far, margin)])
    }

    /// Holds one end of its shadow, given the box round that.
    #[inline(never)]
    fn shadow_within(&self, solid: &ViewBox, margin: Point) -> Rect {
        // A cylinder's polygon leaves out the corners of its box.
        let spare = if self.is_box() || self.casts(Shadows::Silhouette) {
            0
        } else {
            ((solid.max[0] - solid.min[0]) >> VIEW_BITS) * 15 / 64
        };
        let Hex { x, y, .. } = outline_of(solid);
        let (x, y) = (x.grown(margin.x + 1 - spare), y.grown(margin.y + 1 - spare / 2));
        Rect { left: x.start, top: y.start, right: x.end, bottom: y.end }
    }

    pub(super) fn cutaway(&self) -> Cutaway {
        let radius = (self.rect.width().max(self.rect.height()).min(1024) as i32 * 9 / 8).max(4);
        let centre = Point::new(
            (self.rect.left + self.rect.right) >> 1,
            (self.rect.top + self.rect.bottom) >> 1,
        );
        let thinning =
            [(radius * radius) as u32 / 28, (radius * radius) as u32 % 28].map(|it| it as i32);
        Cutaway { instance: Self { tint: 0, ..*self }, centre, radius, thinning }
    }
}

#[cold]
#[inline(never)]
fn resized(pixels: i32, scale: Fx) -> i32 {
    (Fx::from_int(pixels) * scale).round()
}

/// As [`Hex::of_box`], for callers that are not worth a copy of its code.
#[inline(never)]
pub(crate) fn outline_of(solid: &ViewBox) -> Hex {
    Hex::of_box(solid)
}

/// The disc in which things in front of a chosen character dither away.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cutaway {
    instance: SpriteInstance,
    /// On the map.
    pub(crate) centre: Point,
    radius: i32,
    /// Each step of the dither takes a 28th off the squared radius: the quotient and remainder.
    thinning: [i32; 2],
}

impl PartialEq for Cutaway {
    /// The rest follows from the sprite.
    fn eq(&self, other: &Self) -> bool {
        same(&self.instance, &other.instance)
    }
}

impl Cutaway {
    pub(crate) fn rect(&self) -> Rect {
        let (Point { x, y }, radius) = (self.centre, self.radius);
        Rect { left: x - radius, top: y - radius, right: x + radius, bottom: y + radius }
    }

    /// A pixel of the map is seen through if its squared distance from the centre is at most this.
    /// It repeats every four pixels each way: clear over the middle, then thinning out to the rim.
    #[inline]
    pub(crate) fn radius_squared_at(&self, x: i32, y: i32) -> i32 {
        const ORDERED: [[u8; 4]; 4] =
            [[1, 9, 3, 11], [13, 5, 15, 7], [4, 12, 2, 10], [16, 8, 14, 6]];
        let steps = i32::from(ORDERED[y as usize % 4][x as usize % 4]);
        let [whole, rest] = self.thinning;
        // The last term is `rest * steps` over 28, rounded up.
        self.radius * self.radius - whole * steps - (((rest * steps + 27) * 2341) >> 16)
    }

    pub(crate) fn is_open_at(&self, pixel: Point) -> bool {
        let Point { x, y } = pixel - self.centre;
        self.rect().contains(pixel) && x * x + y * y <= self.radius_squared_at(pixel.x, pixel.y)
    }

    pub(crate) fn opens_piece<'f>(&self, piece: &'f Piece, geometry: &SceneGeometry<'f>) -> bool {
        let occluder = geometry.occluder_of(piece);
        occluder.flags.contains(PieceFlags::HIDES)
            && self.instance.is_behind(occluder)
            && outline_of(&occluder.view).intersection(&outline_of(&self.instance.body)).is_some()
    }

    /// Its rectangle, in whole patches, if it opens any piece; otherwise an empty one.
    #[inline(never)]
    pub(super) fn opened_area(&self, geometry: &SceneGeometry<'_>) -> Rect {
        let (mut opens, Rect { left, top, right, bottom }) = (false, self.rect());
        geometry.each_within(&Hex::of_rect(&self.rect()), &mut |_, piece| {
            opens = opens
                || piece.flags.contains(PieceFlags::HIDES) && self.opens_piece(piece, geometry);
        });
        match opens {
            true => Rect {
                left: left & !3,
                top: top & !1,
                right: (right + 3) & !3,
                bottom: (bottom + 1) & !1,
            },
            false => Rect::default(),
        }
    }

    pub(crate) fn opens_sprite(&self, other: &SpriteInstance) -> bool {
        // An object that only overlaps the character's edges hides nothing that matters.
        let Rect { left, top, right, bottom } = self.instance.rect;
        let (across, down) = ((right - left) / 3, (bottom - top) / 3);
        let middle = Rect {
            left: left + across,
            top: top + down,
            right: right - across,
            bottom: bottom - down,
        };
        !other.has(ActorFlags::DYNAMIC | ActorFlags::SEE_THROUGH)
            && other.rect.meets(&middle)
            && super::order::is_behind(&self.instance, other, true)
    }
}
