//! Cuts one plane into the rectangles that are drawn, cast shadows and stop bodies.

use isolume_core::format::piece_flag::{
    CASTS, DRAWN, GAP, HIDES, RECEIVES_LIGHTS, RECEIVES_SHADOWS, SOLID,
};

use super::area::Area;
use super::layout::{Coat, Layout, Look};
use crate::model::Flags;

/// A piece that has yet to be given its texture.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cut<'a> {
    pub area: Area,
    /// Present if it is drawn.
    pub coat: Option<&'a Coat>,
    pub flags: u8,
    /// The gate of the hole that it covers, or 0.
    pub gate: u16,
}

/// A `<hole>`.
pub(super) struct Hatch {
    pub area: Area,
    /// Without one, it closes with whatever the plane would have had there.
    pub cover: Option<Coat>,
    pub gate: u16,
}

/// `door_gate` closes every opening of `layout` that has a cover.
pub(super) fn cut<'a>(
    layout: &'a Layout,
    hatches: &'a [Hatch],
    door_gate: u16,
    flags: Flags,
) -> Vec<Cut<'a>> {
    let mut cutter = Cutter { layout, flags, cuts: Vec::new() };
    let hatch_areas =
        |from: usize| hatches[from..].iter().map(|hatch| hatch.area).collect::<Vec<_>>();
    cutter.fill(layout.base.extent, &hatch_areas(0), 0);
    for (index, hatch) in hatches.iter().enumerate() {
        // Where holes overlap, the later one decides.
        let later = hatch_areas(index + 1);
        match &hatch.cover {
            Some(cover) => {
                cutter.add(cutter.closed(hatch.area, &later), cover, hatch.gate, u8::MAX)
            }
            None => {
                for part in hatch.area.without(later) {
                    cutter.fill(part, &[], hatch.gate);
                }
            }
        }
    }
    for opening in &layout.openings {
        if let Some(cover) = &opening.cover {
            cutter.add(vec![opening.area], cover, door_gate, u8::MAX);
        }
    }
    cutter.cuts.retain(|cut| cut.flags & (DRAWN | CASTS | SOLID) != 0);
    cutter.cuts
}

struct Cutter<'a> {
    layout: &'a Layout,
    flags: Flags,
    cuts: Vec<Cut<'a>>,
}

impl<'a> Cutter<'a> {
    /// `area` less `holes` and the material's own openings.
    fn closed(&self, area: Area, holes: &[Area]) -> Vec<Area> {
        area.without(self.layout.openings.iter().map(|it| it.area).chain(holes.iter().copied()))
    }

    /// Adds the material's pieces within `area`.
    fn fill(&mut self, area: Area, holes: &[Area], gate: u16) {
        let Layout { base, trims, posts, .. } = self.layout;
        if let Some(posts) = posts {
            for post in posts.iter().filter_map(|post| post.within(area)) {
                self.add(self.closed(post, holes), base, gate, u8::MAX);
            }
            let flags = if self.flags.solid { SOLID | GAP } else { 0 };
            return self.add_unseen(self.closed(area, holes), flags, gate);
        }
        let trims: Vec<_> =
            trims.iter().filter_map(|(it, coat)| Some((it.within(area)?, coat))).collect();
        // Frames multiply the pieces to draw, but fewer and larger ones can cast for them all.
        let merged = !trims.is_empty()
            && base.look != Look::Unseen
            && trims.iter().all(|it| it.1.look != Look::Unseen);
        let allowed = if merged { !(CASTS | SOLID) } else { u8::MAX };
        let trimmed: Vec<Area> = trims.iter().map(|it| it.0).chain(holes.iter().copied()).collect();
        self.add(self.closed(area, &trimmed), base, gate, allowed);
        for (trim, coat) in trims {
            self.add(self.closed(trim, holes), coat, gate, allowed);
        }
        if merged {
            self.add_unseen(self.closed(area, holes), self.visible_flags() & !allowed, gate);
        }
    }

    fn add(&mut self, areas: Vec<Area>, coat: &'a Coat, gate: u16, allowed: u8) {
        let flags = self.visible_flags() & allowed;
        if coat.look == Look::Unseen {
            return self.add_unseen(areas, flags & SOLID, gate);
        }
        self.cuts.extend(areas.into_iter().map(|area| Cut { area, coat: Some(coat), flags, gate }));
    }

    fn add_unseen(&mut self, areas: Vec<Area>, flags: u8, gate: u16) {
        self.cuts.extend(areas.into_iter().map(|area| Cut { area, coat: None, flags, gate }));
    }

    fn visible_flags(&self) -> u8 {
        let Flags { solid, receive_lights, receive_shadows, cast_shadows } = self.flags;
        [
            (solid, SOLID),
            (receive_lights, RECEIVES_LIGHTS),
            (receive_shadows, RECEIVES_SHADOWS),
            (cast_shadows, CASTS),
        ]
        .into_iter()
        .fold(DRAWN | HIDES, |all, (set, flag)| if set { all | flag } else { all })
    }
}
