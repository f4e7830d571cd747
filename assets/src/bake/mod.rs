//! Works out ahead of time what hides each drawn piece, and what shades it from each placed light.
//!
//! The outlines come from the renderer's own geometry, so a baked scene draws exactly the pixels that
//! it would draw unbaked. The gain is that the searching is done once, and that whatever changes no
//! pixel is left out: buried faces, lights that never arrive, and shadows within other shadows.

mod bvh;
mod coverage;
mod merge;

use isolume_core::format::PieceFlags;
use isolume_core::format::{self, BakedLight, Fragment, Piece, SceneFlags, ViewBox, facing};
use isolume_core::offline::{self, Distance, FixedLight, Hex};
use isolume_core::{Point, Rect};

pub(crate) use bvh::Bvh;
use coverage::Coverage;
pub(crate) use coverage::Shape;
pub(crate) use merge::{Merged, merge};

/// A piece with more occluders or lights than these is cut up, so that a plan reads few that it does
/// not need. Each cut costs a little drawing time, so they are not smaller.
const USUAL_OCCLUDERS: usize = 64;
const USUAL_LIGHTS: usize = 24;
/// A part with no more pixels than this is not cut further.
const MIN_PIXELS: u32 = 128 * 32;
/// A fragment with more lights, or more casters for one light, is lit at run time.
const MAX_LIGHTS: usize = 48;
const MAX_CASTERS: usize = 1024;
/// A scene with more occluders than this over one fragment is not baked.
const MAX_OCCLUDERS: usize = 2048;
/// The steps of work allowed for a scene, and for each of its pieces and lights. A scene that needs
/// more, such as thousands of planes on top of each other, is not baked: compiling stays linear.
const WORK_FOR_SCENE: usize = 20_000_000;
const WORK_FOR_EACH: usize = 20_000;

/// All that is baked for one scene.
pub(crate) struct Baked {
    /// Of the pieces that are drawn or hide others.
    pub piece_tree: Bvh,
    /// Of the pieces that cast shadows, and of the floors.
    pub ground_tree: Bvh,
    pub lights: Vec<BakedLight>,
    pub softness: Point,
    /// Empty if the scene is too complex to bake.
    pub fragments: Vec<BakedFragment>,
}

/// As [`Fragment`].
pub(crate) struct BakedFragment {
    pub piece: u16,
    pub hex: Hex,
    pub occluders: Vec<Shape>,
    /// `None` if it is to be lit at run time.
    pub lights: Option<Vec<LitPart>>,
}

/// As [`format::FragmentLight`].
pub(crate) struct LitPart {
    pub light: u16,
    pub hex: Hex,
    pub distance: Distance,
    pub shadows: Vec<Shape>,
}

/// `merged` and `lights` are the scene's own.
pub(crate) fn bake(scene: &format::Scene, merged: &Merged, lights: &[format::Light]) -> Baked {
    let pieces = &merged.pieces[..];
    let lights = lights.iter().filter_map(|it| FixedLight::new(it, &scene.projection));
    let mut lights: Vec<_> = lights.take(u16::MAX.into()).collect();
    lights.sort_by_key(|it| it.record().key);
    lights.dedup_by_key(|it| it.record().key);

    let with = |flags: PieceFlags| {
        pieces.iter().enumerate().filter(move |(_, it)| it.flags.intersects(flags))
    };
    let outlines = with(PieceFlags::DRAWN | PieceFlags::HIDES)
        .filter_map(|(index, it)| Some((outline(it)?.rect(), index)));
    let on_ground = pieces[..merged.in_grid].iter().enumerate();
    let on_ground = on_ground
        .filter(|(_, it)| it.flags.contains(PieceFlags::CASTS) || it.facing == facing::FLOOR);
    let mut baker = Baker {
        pieces,
        own: merged.own,
        piece_tree: Bvh::new(outlines),
        ground_tree: Bvh::new(on_ground.map(|(index, it)| (ground_plan(&it.view), index))),
        light_tree: Bvh::new(lights.iter().enumerate().map(|(index, it)| (it.rect(), index))),
        lights: &lights,
        soft: scene.flags.contains(SceneFlags::SOFT_SHADOWS),
        ceiling: scene.projection.view_box(&scene.bounds).max[2],
        fragments: Vec::new(),
        work: 0,
        max_work: WORK_FOR_SCENE + WORK_FOR_EACH * (pieces.len() + lights.len()),
    };
    let is_whole = merged.drawn.iter().all(|&index| {
        outline(&pieces[index]).is_none_or(|hex| baker.add_part(index as u16, &hex).is_ok())
    });
    Baked {
        piece_tree: baker.piece_tree,
        ground_tree: baker.ground_tree,
        lights: lights.iter().map(FixedLight::record).collect(),
        softness: offline::shadow_softness(baker.soft),
        fragments: if is_whole { baker.fragments } else { Vec::new() },
    }
}

struct TooComplex;

struct Baker<'a> {
    pieces: &'a [Piece],
    /// As [`Merged::own`].
    own: usize,
    lights: &'a [FixedLight],
    /// These two are on the map.
    piece_tree: Bvh,
    light_tree: Bvh,
    /// This is on the ground, in view units.
    ground_tree: Bvh,
    soft: bool,
    /// The top of the highest piece, in view space.
    ceiling: i32,
    fragments: Vec<BakedFragment>,
    work: usize,
    max_work: usize,
}

impl Baker<'_> {
    /// Adds the fragments for the part of a drawn piece that is within `area`.
    fn add_part(&mut self, index: u16, area: &Hex) -> Result<(), TooComplex> {
        self.check_work()?;
        let Some(mut occluders) = self.occluders(index, area) else { return Ok(()) };
        let (rect, lights) = (area.rect(), self.lights_on(index, area));
        let is_huge = rect.width().max(rect.height()) > Fragment::MAX_SIZE as u32;
        if is_huge && occluders.is_empty() && lights.iter().all(|&it| self.lights[it].is_sun()) {
            // An empty plain stays one record however large it is, and has few shadows to find.
            self.fragments.push(BakedFragment {
                piece: index,
                hex: *area,
                occluders,
                lights: None,
            });
            return Ok(());
        }
        let is_busy = occluders.len() > USUAL_OCCLUDERS || lights.len() > USUAL_LIGHTS;
        if is_huge || is_busy && rect.width() * rect.height() > MIN_PIXELS {
            let parts = halves(&rect).map(|half| area.intersection(&Hex::of_rect(&half)));
            return parts.iter().flatten().try_for_each(|part| self.add_part(index, part));
        }
        if occluders.len() > MAX_OCCLUDERS {
            return Err(TooComplex);
        }

        // Occluders have no edges, so no origin is needed yet.
        let mut visible = Coverage::of(area, Point::zero());
        visible.subtract(&occluders, &mut self.work);
        let Some(hex) = visible.bounds().and_then(|it| it.intersection(area)) else {
            return Ok(());
        };
        let origin = Fragment { hex: bytemuck::cast(hex), ..Fragment::default() }.origin();
        let mut visible = Coverage::of(&hex, origin);
        visible.prune(&mut occluders, &mut self.work);
        visible.subtract(&occluders, &mut self.work);
        let lights = self.light_fragment(index, &hex, (&visible, origin), &lights).ok();
        self.fragments.push(BakedFragment { piece: index, hex, occluders, lights });
        Ok(())
    }

    fn check_work(&self) -> Result<(), TooComplex> {
        if self.work <= self.max_work { Ok(()) } else { Err(TooComplex) }
    }

    /// What hides a piece within `area`, or `None` if one piece always hides all of that.
    fn occluders(&mut self, index: u16, area: &Hex) -> Option<Vec<Shape>> {
        let mut piece = self.pieces[usize::from(index)];
        if usize::from(index) >= self.own {
            // Nothing in its plane overlaps a merged piece but its own parts, which must not hide it.
            piece.plane = u32::MAX;
        }
        let (face, near) = ((index, &piece), self.piece_tree.search(&area.rect()));
        self.work += 8 * near.len();
        let mut shapes = Vec::new();
        for other in near {
            let Some(cover) = offline::occluder(face, (other as u16, &self.pieces[other])) else {
                continue;
            };
            let gated = self.gated(other);
            if gated.is_none() && cover.contains(area) {
                return None;
            }
            shapes.extend(cover.intersection(area).map(|hex| Shape {
                hex,
                edges: Vec::new(),
                gated,
            }));
        }
        Some(shapes)
    }

    /// The lights that would reach a piece within `area` if nothing were in the way.
    fn lights_on(&mut self, index: u16, area: &Hex) -> Vec<usize> {
        let mut lights = self.light_tree.search(&area.rect());
        self.work += 8 * lights.len();
        lights.retain(|&it| {
            self.lights[it].lit_part(&self.pieces[usize::from(index)], area).is_some()
        });
        lights
    }

    /// Those of `lights` that reach a visible pixel of a fragment, each with its shadows.
    fn light_fragment(
        &mut self,
        index: u16,
        hex: &Hex,
        (visible, origin): (&Coverage, Point),
        lights: &[usize],
    ) -> Result<Vec<LitPart>, TooComplex> {
        if lights.len() > MAX_LIGHTS {
            return Err(TooComplex);
        }
        let (piece, mut parts) = (&self.pieces[usize::from(index)], Vec::new());
        let softness = offline::shadow_softness(self.soft);
        let visible_within =
            |hex: Hex| visible.within(&Shape { hex, edges: Vec::new(), gated: None });
        for &light in lights {
            self.check_work()?;
            let Some(reached) = self.lights[light].lit_part(piece, hex) else { continue };
            let mut shadows = self.shadows(light, piece, &reached.grown(softness), origin)?;
            let mut lit = visible_within(reached);
            lit.subtract(&shadows, &mut self.work);
            // Light is added to whole patches, so what is left out must be whole patches too.
            let cropped = |lit: Hex| reached.intersection(&Hex::of_rect(&whole_patches(&lit)));
            let Some(hex) = lit.bounds().and_then(cropped) else { continue };
            // A soft shadow darkens pixels near it, even from where it falls out of sight.
            let affected = if self.soft {
                Coverage::of(&hex.grown(softness), origin)
            } else {
                visible_within(hex)
            };
            affected.prune(&mut shadows, &mut self.work);
            let Some(distance) = self.lights[light].distance(piece, origin) else { continue };
            parts.push(LitPart { light: light as u16, hex, distance, shadows });
        }
        Ok(parts)
    }

    /// The shadows that pieces cast from a light within `area` of a piece.
    fn shadows(
        &mut self,
        light: usize,
        piece: &Piece,
        area: &Hex,
        origin: Point,
    ) -> Result<Vec<Shape>, TooComplex> {
        let (light, mut shapes) = (&self.lights[light], Vec::new());
        if !piece.flags.contains(PieceFlags::RECEIVES_SHADOWS) {
            return Ok(shapes);
        }
        let mut casters =
            self.ground_tree.search(&ground_plan(&light.caster_bounds(piece, area, self.ceiling)));
        self.work += 8 * casters.len();
        casters.retain(|&it| self.pieces[it].flags.contains(PieceFlags::CASTS));
        if casters.len() > MAX_CASTERS {
            return Err(TooComplex);
        }
        for caster in casters {
            let gated = self.gated(caster);
            light.cast([piece, &self.pieces[caster]], area, self.soft, origin, |hex, edges| {
                shapes.push(Shape { hex, edges: edges.to_vec(), gated });
            });
        }
        Ok(shapes)
    }

    /// As [`Shape::gated`].
    fn gated(&self, index: usize) -> Option<u16> {
        (self.pieces[index].gates != [0; 2]).then_some(index as u16)
    }
}

/// The map pixels that a piece covers, if any.
fn outline(piece: &Piece) -> Option<Hex> {
    let hex = Hex::of_box(&piece.view);
    hex.intersection(&hex)
}

/// A box seen from above, as a rectangle that overlaps those of the boxes that it touches.
fn ground_plan(&ViewBox { min, max }: &ViewBox) -> Rect {
    Rect::new(min[0], min[1], max[0].abs_diff(min[0]) + 1, max[1].abs_diff(min[1]) + 1)
}

fn whole_patches(hex: &Hex) -> Rect {
    let (left, top) = (hex.x.start & !3, hex.y.start & !1);
    Rect::new(left, top, ((hex.x.end + 3 - left) & !3) as u32, ((hex.y.end + 1 - top) & !1) as u32)
}

/// Cuts between patches, and prefers to cut between rows, since wide faces draw fastest.
fn halves(rect: &Rect) -> [Rect; 2] {
    let (left, top, width, height) = (rect.left(), rect.top(), rect.width(), rect.height());
    if width > 4 * height
        || height <= Fragment::MAX_SIZE as u32 && width > Fragment::MAX_SIZE as u32
    {
        let first = (((left + (width / 2) as i32) & !3) - left) as u32;
        [
            Rect::new(left, top, first, height),
            Rect::new(left + first as i32, top, width - first, height),
        ]
    } else {
        let first = (((top + (height / 2) as i32) & !1) - top) as u32;
        [
            Rect::new(left, top, width, first),
            Rect::new(left, top + first as i32, width, height - first),
        ]
    }
}
