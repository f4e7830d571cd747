//! The pixels of one particle: its shape, less what is in front of it, in the light at its middle.

use super::{ParticleLayer, RADIUS};
use crate::math::{Point, Rect};
use crate::pack::Particles;
use crate::pack::format::{ParticleFlags, Scene, ViewBox, packed_light_map_index, scaled};
use crate::render::draw::SpriteImage;
use crate::render::frame::{DISTANCE_BITS, IsoView, LightInstance, SpriteInstance};
use crate::render::packed_light::{self, NEAREST};
use crate::render::plan::Face;
use crate::render::shape::{AxisPlane, Interval, PIXEL, shifted};
use crate::render::{Band, Plan};
use crate::world::{KindSlot, Particle};

const SIDE: usize = Particles::MAX_SIZE as usize;

/// A disc of each size, as rows whose lowest bit is the leftmost pixel.
static DISCS: [[u8; SIDE]; SIDE] = [
    [0x01, 0, 0, 0, 0, 0, 0, 0],
    [0x03, 0x03, 0, 0, 0, 0, 0, 0],
    [0x02, 0x07, 0x02, 0, 0, 0, 0, 0],
    [0x06, 0x0f, 0x0f, 0x06, 0, 0, 0, 0],
    [0x0e, 0x1f, 0x1f, 0x1f, 0x0e, 0, 0, 0],
    [0x1e, 0x3f, 0x3f, 0x3f, 0x3f, 0x1e, 0, 0],
    [0x1c, 0x3e, 0x7f, 0x7f, 0x7f, 0x3e, 0x1c, 0],
    [0x3c, 0x7e, 0xff, 0xff, 0xff, 0xff, 0x7e, 0x3c],
];

static STREAK: [u8; SIDE] = [1; SIDE];

/// What is left of even and odd rows in each quarter of the life of a particle that fades.
static DITHERS: [[u8; 2]; 4] = [[0xff, 0xff], [0xff, 0xff], [0x55, 0xaa], [0x55, 0]];

/// The pixels of a particle's square that something hides.
#[repr(C)]
struct Hidden {
    /// On the map: the square's top left, and its part that is in the band.
    corner: Point,
    rect: Rect,
    rows: [u8; SIDE],
    has_any: bool,
}

impl Hidden {
    /// Adds some columns of a row of the map.
    #[inline(never)]
    fn add(&mut self, y: i32, Interval { start, end }: Interval) {
        let below = |x: i32| (1_u32 << (x - self.corner.x).clamp(0, SIDE as i32)) - 1;
        if let Some(row) = self.rows.get_mut((y - self.corner.y) as usize) {
            *row |= (below(end) & !below(start)) as u8;
            self.has_any = true;
        }
    }
}

/// What all the particles in one band share.
struct Painter<'p> {
    plan: &'p Plan<'p>,
    scene: &'p Scene,
    /// `None` in a room.
    view: Option<&'p IsoView<'p>>,
    /// On the map: the screen's top left, and the part of the band that is drawn.
    origin: Point,
    area: Rect,
    /// The sum of the global light.
    global: u32,
    light_map: &'p [u8],
    shades: &'p [u8],
    /// Those that reach into the band, unless `is_crowded`, in which case all must be tried.
    occluders: heapless::Vec<Occluder<'p>, 32>,
    is_crowded: bool,
}

/// Something that may hide a particle, and its columns on the map.
struct Occluder<'p> {
    left: i32,
    right: i32,
    shape: Shape<'p>,
}

enum Shape<'p> {
    Face(AxisPlane, &'p Face),
    Sprite(&'p SpriteInstance),
}

pub(super) fn draw(plan: &Plan<'_>, layer: &ParticleLayer<'_>, band: &mut Band<'_>) {
    let area = band.rect().intersection(&plan.rect()).intersection(&layer.world.viewport());
    let (top, height) = (area.top as u32, area.height() + 2 * RADIUS as u32);
    // Most are in other bands, so this loop is kept as short as it can be.
    let next = |from: usize| {
        let rest = layer.pixels.get(from..)?;
        Some(from + first_within(rest, top, height)?)
    };
    let Some(mut index) = next(0).filter(|_| !area.is_empty()) else { return };
    let Some(painter) = &mut Painter::new(plan, layer, &area) else { return };
    painter.list_occluders();
    let pool = &layer.world.particles;
    loop {
        if let Some(particle) = pool.slots.get(index)
            && let Some(kind) = pool.kinds.get(usize::from(particle.kind))
        {
            painter.draw(particle, kind, &layer.pixels[index], band);
        }
        let Some(following) = next(index + 1) else { return };
        index = following;
    }
}

#[inline(never)]
fn first_within(pixels: &[super::Pixel], top: u32, height: u32) -> Option<usize> {
    let mut rest = pixels;
    while let [[_, y], others @ ..] = rest {
        if u32::from(*y).wrapping_sub(top) < height {
            return Some(pixels.len() - rest.len());
        }
        rest = others;
    }
    None
}

impl<'p> Painter<'p> {
    #[inline(always)]
    fn new(plan: &'p Plan<'p>, layer: &ParticleLayer<'p>, area: &Rect) -> Option<Self> {
        let (world, view) = (layer.world, plan.view?);
        let (scene, origin) = (world.active.as_ref()?.record, view.origin());
        Some(Self {
            plan,
            scene,
            view: view.iso(),
            origin,
            area: shifted(area, origin),
            global: layer.global,
            light_map: world.shade_bytes(scene.shading.light_map)?,
            shades: world.shade_bytes(scene.shading.tables[0])?,
            occluders: heapless::Vec::new(),
            is_crowded: false,
        })
    }

    #[inline(never)]
    fn list_occluders(&mut self) {
        let Some(view) = self.view else { return };
        let Self { plan, area, occluders, is_crowded, .. } = self;
        each_occluder(plan, view, area, |it| *is_crowded |= occluders.push(it).is_err());
    }

    #[inline(never)]
    fn draw(
        &self,
        particle: &Particle,
        slot: &KindSlot,
        pixel: &super::Pixel,
        band: &mut Band<'_>,
    ) -> Option<()> {
        let (kind, age, life) = (&slot.kind, 4 * u32::from(particle.age), u32::from(particle.life));
        let quarter =
            usize::from(age >= life) + usize::from(age >= 2 * life) + usize::from(age >= 3 * life);
        let (first, last) = (i32::from(kind.sizes[0]), i32::from(kind.sizes[1]));
        let size =
            (first + (((last - first) * quarter as i32 * 85 + 128) >> 8)).max(1).min(SIDE as i32);
        let is_streak = kind.flags.bits() & ParticleFlags::STREAK.bits() != 0;
        let width = if is_streak { 1 } else { size };
        let x = self.origin.x + i32::from(pixel[0]) - RADIUS - (width >> 1);
        let y = self.origin.y + i32::from(pixel[1]) - RADIUS - (size >> 1);
        let (top, bottom) = (y.max(self.area.top), (y + size).min(self.area.bottom));
        let (left, right) = (x.max(self.area.left), (x + width).min(self.area.right));
        if top >= bottom || left >= right {
            return None;
        }
        let hidden = &mut Hidden {
            corner: Point { x, y },
            rect: Rect { left, top, right, bottom },
            rows: [0; SIDE],
            has_any: false,
        };
        let (mut index, mut sum) = (slot.indices[quarter % 4], self.global);
        if let Some(view) = self.view {
            // Its pixel and its height give its place to within half a pixel.
            let w = scaled(particle.height_at(kind, particle.age), self.scene.projection.vertical);
            let across = ((x + (width >> 1)) * PIXEL + PIXEL / 2) >> 1;
            let down = (y + (size >> 1)) * PIXEL + PIXEL / 2 + w;
            let point = &[across - down, across + down, w];
            self.hide(view, point, hidden);
            if !kind.is_emissive() {
                sum = with_lights(sum, view, point, particle.shaded);
            }
        }
        if !kind.is_emissive() {
            let light = packed_light_map_index(packed_light::exposed(sum, NEAREST));
            let row =
                usize::from(*self.light_map.get(light)?) * usize::from(self.scene.shading.stride);
            index = *self.shades.get(row + usize::from(index))?;
        }
        let start = band.index(left - self.origin.x, top - self.origin.y);
        let fades = kind.flags.bits() & ParticleFlags::FADES.bits() != 0;
        if width == 1 && !fades && !hidden.has_any {
            let mut at = start;
            for _ in top..bottom {
                *band.pixels.get_mut(at)? = index;
                at += band.stride;
            }
            return Some(());
        }
        let shape = if is_streak { &STREAK } else { &DISCS[(size - 1) as usize % SIDE] };
        let dither = &DITHERS[if fades { quarter % 4 } else { 0 }];
        stamp(band.pixels.get_mut(start..)?, band.stride, (shape, dither, hidden), index);
        Some(())
    }

    /// The nearest face at each pixel is in the plan, and if any face there is in front, that one is.
    #[inline(never)]
    fn hide(&self, view: &IsoView<'_>, point: &[i32; 3], hidden: &mut Hidden) {
        let Rect { left, right, .. } = hidden.rect;
        if self.is_crowded {
            return self.hide_in_a_crowd(view, point, hidden);
        }
        for it in self.occluders.as_slice() {
            if it.left < right && left < it.right {
                self.hide_behind(&it.shape, point, hidden);
            }
        }
    }

    #[cold]
    #[inline(never)]
    fn hide_in_a_crowd(&self, view: &IsoView<'_>, point: &[i32; 3], hidden: &mut Hidden) {
        each_occluder(self.plan, view, &{ hidden.rect }, |it| {
            self.hide_behind(&it.shape, point, hidden)
        });
    }

    #[inline(never)]
    fn hide_behind(&self, shape: &Shape<'_>, point: &[i32; 3], hidden: &mut Hidden) {
        let Some(view) = self.view else { return };
        match *shape {
            Shape::Face(plane, face) if plane.gap(point) < 0 => {
                self.hide_behind_face(view, face, hidden)
            }
            Shape::Sprite(sprite) if overlap(&sprite.rect, &hidden.rect) => {
                hide_behind_sprite(view, sprite, point, hidden);
            }
            _ => {}
        }
    }

    #[inline(never)]
    fn hide_behind_face(&self, view: &IsoView<'_>, face: &Face, hidden: &mut Hidden) {
        let (hex, rect) = (face.hex.get().moved(self.plan.origin), hidden.rect);
        for y in rect.top.max(hex.y.start)..rect.bottom.min(hex.y.end) {
            let row = hex.row(y).intersection(Interval::new(rect.left, rect.right));
            match &view.cutaway {
                _ if row.is_empty() => {}
                Some(cutaway) if face.see_through != 0 => {
                    let closed =
                        (row.start..row.end).filter(|&x| !cutaway.is_open_at(Point::new(x, y)));
                    closed.for_each(|x| hidden.add(y, Interval::new(x, x + 1)));
                }
                _ => hidden.add(y, row),
            }
        }
    }
}

/// Visits the faces and sprites that may hide a particle in an area of the map.
#[inline(always)]
fn each_occluder<'p>(
    plan: &'p Plan<'p>,
    view: &'p IsoView<'p>,
    area: &Rect,
    mut visit: impl FnMut(Occluder<'p>),
) {
    let in_plan = shifted(area, -plan.origin);
    for face in plan.faces {
        if face.hex.may_overlap(&in_plan)
            && let Some(piece) = view.geometry.grid.pieces.get(usize::from(face.piece))
        {
            let (plane, columns) = (AxisPlane::of(piece), face.hex.get().x);
            // None falls below the bottom of the scene.
            if plane.axis != AxisPlane::FLOOR || plane.at > 0 {
                let (left, right) = (columns.start + plan.origin.x, columns.end + plan.origin.x);
                visit(Occluder { left, right, shape: Shape::Face(plane, face) });
            }
        }
    }
    for &slot in view.order {
        if let Some(sprite) = view.sprites.get(usize::from(slot))
            && overlap(&sprite.rect, area)
        {
            let Rect { left, right, .. } = sprite.rect;
            visit(Occluder { left, right, shape: Shape::Sprite(sprite) });
        }
    }
}

/// As [`Rect::meets`], which is not inlined when optimising for size, for rectangles that are not empty.
#[inline(always)]
fn overlap(a: &Rect, b: &Rect) -> bool {
    a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom
}

/// Sets the pixels of a shape that neither the dither nor anything in front leaves out. `pixels`
/// starts at the top left of the part that is in the band.
#[inline(never)]
fn stamp(
    pixels: &mut [u8],
    stride: usize,
    (shape, dither, hidden): (&[u8; SIDE], &[u8; 2], &Hidden),
    index: u8,
) {
    let (Hidden { corner, rect, rows, .. }, mut start) = (hidden, 0);
    let (skipped, columns) = (rect.left - corner.x, (1_u32 << (rect.right - rect.left)) - 1);
    for y in (rect.top - corner.y) as usize..(rect.bottom - corner.y) as usize {
        let mut bits =
            u32::from(shape[y % SIDE] & dither[y % 2] & !rows[y % SIDE]) >> skipped & columns;
        let mut at = start;
        while bits != 0 {
            if bits & 1 != 0
                && let Some(pixel) = pixels.get_mut(at)
            {
                *pixel = index;
            }
            (bits, at) = (bits >> 1, at + 1);
        }
        start += stride;
    }
}

/// A body does not hide what is inside it, such as the sparks of a brazier.
#[inline(never)]
fn hide_behind_sprite(
    view: &IsoView<'_>,
    sprite: &SpriteInstance,
    point: &[i32; 3],
    hidden: &mut Hidden,
) {
    let (speck, rect) = (ViewBox::at(*point), hidden.rect);
    if sprite.body.is_nearer_on_any_axis(&speck)
        && (!speck.is_nearer_on_any_axis(&sprite.body) || sprite.nearness() > point[1] - point[0])
        && let Some(image) = SpriteImage::new(sprite, view.geometry.tables(), Point::zero())
    {
        image.each_run(&rect, &mut |at, texels| {
            hidden.add(at.y, Interval::new(at.x, at.x + texels.len() as i32));
        });
    }
}

/// Adds to a sum the lights that reach a point, but for those whose bits are set in `shaded`.
#[inline(always)]
fn with_lights(mut sum: u32, view: &IsoView<'_>, point: &[i32; 3], shaded: u8) -> u32 {
    for &slot in view.light_slots {
        if shaded >> (slot % 8) & 1 == 0
            && let Some(light) = view.lights.get(usize::from(slot))
        {
            sum = packed_light::added(sum, light_at(light, point));
        }
    }
    sum
}

/// As [`LightInstance::distance_squared`] and then `light_at`, but quick to find that it is out of reach.
#[inline(never)]
fn light_at(light: &LightInstance, point: &[i32; 3]) -> u32 {
    const HALF: u32 = DISTANCE_BITS / 2;
    let (from, [reach, height]) = (&light.position, light.reach);
    if light.is_sun() {
        return light.light_at(0);
    }
    let (u, v) = (point[0].abs_diff(from[0]), point[1].abs_diff(from[1]));
    // An octagon holds its disc.
    if u.max(v) >= reach as u32 || u + v >= (reach + (reach >> 1)) as u32 {
        return 0;
    }
    let level = &light.per_reach[0];
    let (u, v) = (level.of_size_inline(u) >> HALF, level.of_size_inline(v) >> HALF);
    let (across, w) = (u * u + v * v, point[2].abs_diff(from[2]));
    if across >> DISTANCE_BITS != 0 || w >= height as u32 {
        return 0;
    }
    let w = light.per_reach[1].of_size_inline(w) >> HALF;
    light.light_at(across + w * w)
}
