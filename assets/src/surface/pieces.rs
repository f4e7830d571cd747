//! Cuts one plane into the rectangles that are drawn, cast shadows and stop bodies.

use isolume_core::format::PieceFlags;

use super::area::Area;
use super::layout::{Appearance, Layout, Mapping};
use crate::model::Flags;

/// A piece that has yet to be given its texture.
#[derive(Clone, Copy, Debug)]
pub(super) struct Fragment<'a> {
    pub area: Area,
    /// What the fragment shows, or `None` if it is not drawn.
    pub mapping: Option<&'a Mapping>,
    pub flags: PieceFlags,
    /// The gate of the hole that it covers, or 0.
    pub gate: u16,
}

/// A hole that the scene file declares with `<hole>`.
pub(super) struct DeclaredHole {
    pub area: Area,
    /// What closes the hole. Without a cover, it closes with the plane's own material.
    pub cover: Option<Mapping>,
    pub gate: u16,
}

/// Cuts a plane into fragments. `door_gate` closes every opening of `layout` that has a cover.
pub(super) fn cut<'a>(
    layout: &'a Layout,
    declared_holes: &'a [DeclaredHole],
    door_gate: u16,
    flags: Flags,
) -> Vec<Fragment<'a>> {
    let mut cutter = Cutter { layout, flags, fragments: Vec::new() };
    let hole_areas = |from: usize| {
        declared_holes[from..].iter().map(|declared| declared.area).collect::<Vec<_>>()
    };
    cutter.fill(layout.base.extent, &hole_areas(0), 0);
    for (index, declared) in declared_holes.iter().enumerate() {
        // Where holes overlap, the later one decides.
        let later = hole_areas(index + 1);
        match &declared.cover {
            Some(cover) => cutter.add(
                cutter.closed(declared.area, &later),
                cover,
                declared.gate,
                PieceFlags::all(),
            ),
            None => {
                for part in declared.area.without(later) {
                    cutter.fill(part, &[], declared.gate);
                }
            }
        }
    }
    for opening in &layout.openings {
        if let Some(cover) = &opening.cover {
            cutter.add(vec![opening.area], cover, door_gate, PieceFlags::all());
        }
    }
    cutter.fragments.retain(|it| {
        it.flags.intersects(PieceFlags::DRAWN | PieceFlags::CASTS | PieceFlags::SOLID)
    });
    cutter.fragments
}

struct Cutter<'a> {
    layout: &'a Layout,
    flags: Flags,
    fragments: Vec<Fragment<'a>>,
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
                self.add(self.closed(post, holes), base, gate, PieceFlags::all());
            }
            let flags = if self.flags.solid {
                PieceFlags::SOLID | PieceFlags::GAP
            } else {
                PieceFlags::empty()
            };
            return self.add_invisible(self.closed(area, holes), flags, gate);
        }
        let trims: Vec<_> =
            trims.iter().filter_map(|(it, mapping)| Some((it.within(area)?, mapping))).collect();
        // Frames multiply the pieces to draw, but fewer and larger ones can cast for them all.
        let merged = !trims.is_empty()
            && base.appearance != Appearance::Invisible
            && trims.iter().all(|it| it.1.appearance != Appearance::Invisible);
        let allowed =
            if merged { !(PieceFlags::CASTS | PieceFlags::SOLID) } else { PieceFlags::all() };
        let trimmed: Vec<Area> = trims.iter().map(|it| it.0).chain(holes.iter().copied()).collect();
        self.add(self.closed(area, &trimmed), base, gate, allowed);
        for (trim, mapping) in trims {
            self.add(self.closed(trim, holes), mapping, gate, allowed);
        }
        if merged {
            self.add_invisible(self.closed(area, holes), self.visible_flags() & !allowed, gate);
        }
    }

    fn add(&mut self, areas: Vec<Area>, mapping: &'a Mapping, gate: u16, allowed: PieceFlags) {
        let flags = self.visible_flags() & allowed;
        if mapping.appearance == Appearance::Invisible {
            return self.add_invisible(areas, flags & PieceFlags::SOLID, gate);
        }
        self.fragments.extend(areas.into_iter().map(|area| Fragment {
            area,
            mapping: Some(mapping),
            flags,
            gate,
        }));
    }

    fn add_invisible(&mut self, areas: Vec<Area>, flags: PieceFlags, gate: u16) {
        self.fragments.extend(areas.into_iter().map(|area| Fragment {
            area,
            mapping: None,
            flags,
            gate,
        }));
    }

    fn visible_flags(&self) -> PieceFlags {
        let Flags { solid, receive_lights, receive_shadows, cast_shadows } = self.flags;
        [
            (solid, PieceFlags::SOLID),
            (receive_lights, PieceFlags::RECEIVES_LIGHTS),
            (receive_shadows, PieceFlags::RECEIVES_SHADOWS),
            (cast_shadows, PieceFlags::CASTS),
        ]
        .into_iter()
        .fold(
            PieceFlags::DRAWN | PieceFlags::HIDES,
            |all, (set, flag)| if set { all | flag } else { all },
        )
    }
}
