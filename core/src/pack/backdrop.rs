//! Pack records for how a room is shown: its viewport, its layers and its props.

#![allow(missing_docs, reason = "part of the hidden pack format")]

use super::format::{HAS_ROOMS, Span, Tables, records};
use crate::math::{Angle, Fx, Point, Rect, Size};

records! {
    /// A pack has none, or one for each scene and in their order.
    Backdrop {
        /// Left, top, width and height on the screen. A width or height of 0 or less is measured
        /// back from the screen's far edge, so all zeros is the whole screen.
        viewport: [i16; 4],
        /// From the back to the front.
        layers: Span,
        /// In `bytes`: the background's [`ClearRun`]s, by rising `y`.
        clear_runs: Span,
        /// 1 if point lights reach the background and the layers.
        is_lit: u32,
    }

    /// A picture that scrolls at its own rate, or the part of a background that is animated.
    Layer {
        /// In `bytes`: its [`LayerFrame`]s.
        frames: Span,
        /// How far it moves for each pixel that the background does, along `x` and `y`.
        parallax: [Fx; 2],
        /// One of [`layer_order`].
        order: u32,
    }

    LayerFrame {
        /// In `sprites`, anchored at the background's top left.
        sprite: u32,
        /// The tick of the loop at which the next frame takes over.
        end: u32,
    }

    /// Pixels of one row of a background through which the layers behind it show.
    ClearRun {
        y: u16,
        left: u16,
        right: u16,
    }

    /// An object or character of a room that is not sorted or scrolled as the others are. These are
    /// in order of `placement`.
    Prop {
        placement: u32,
        /// Added to its `y` to sort it.
        baseline: Fx,
        parallax: [Fx; 2],
    }

    /// The way to face at a hotspot, or on arriving through an exit.
    AreaFacing {
        /// In `areas`.
        area: u32,
        heading: Angle,
        reserved: u16,
    }
}

pub mod layer_order {
    /// Seen through the background's clear pixels.
    pub const BEHIND: u32 = 0;
    /// Over the background, and under the actors.
    pub const OVER: u32 = 1;
    /// Over the actors.
    pub const FRONT: u32 = 2;
}

impl<'a> Tables<'a> {
    #[inline]
    pub(crate) fn backdrop(&self, scene: u8) -> Option<&'a Backdrop> {
        self.backdrops.get(usize::from(scene)).filter(|_| HAS_ROOMS)
    }

    pub(crate) fn prop(&self, placement: u32) -> Option<&'a Prop> {
        let props = if HAS_ROOMS { self.props } else { &[] };
        props.get(props.binary_search_by_key(&placement, |it| it.placement).ok()?)
    }
}

impl Backdrop {
    /// The part of the screen that shows the room.
    pub(crate) fn viewport(&self, screen: Size) -> Rect {
        let [left, top, width, height] = self.viewport.map(i32::from);
        let end = |start, length, side: u32| if length > 0 { start } else { side as i32 } + length;
        let (right, bottom) = (end(left, width, screen.width), end(top, height, screen.height));
        Rect { left, top, right, bottom }.intersection(&Rect::of(screen))
    }

    pub(crate) fn clear_runs<'a>(&self, all: &Tables<'a>) -> &'a [ClearRun] {
        bytemuck::try_cast_slice(self.clear_runs.of(all.bytes)).unwrap_or(&[])
    }
}

impl Layer {
    /// The sprite that it shows at a tick of the world.
    pub(crate) fn sprite_at(&self, all: &Tables<'_>, ticks: u32) -> Option<u32> {
        let frames: &[LayerFrame] = bytemuck::try_cast_slice(self.frames.of(all.bytes)).ok()?;
        let time = if frames.len() > 1 { ticks.checked_rem(frames.last()?.end)? } else { 0 };
        frames.iter().find(|it| time < it.end).map(|it| it.sprite)
    }
}

/// How far something with this parallax is moved on the map, when the view has scrolled by `scroll`.
#[inline(never)]
pub(crate) fn parallax_offset(parallax: [Fx; 2], scroll: Point) -> Point {
    let along = |rate: Fx, scroll: i32| {
        // In 4096ths, so that the product fits for the widest background.
        scroll - (scroll.wrapping_mul(rate.to_bits() >> 4).wrapping_add(1 << 11) >> 12)
    };
    Point::new(along(parallax[0], scroll.x), along(parallax[1], scroll.y))
}
