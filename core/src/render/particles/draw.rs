//! The pixels of one particle: its shape, less what is in front of it, in the light at its middle.

use super::RADIUS;
use super::queries::shade_row;
use crate::math::{Point, Rect};
use crate::pack::Particles;
use crate::pack::format::{ParticleFlags, ViewBox};
use crate::render::draw::SpriteImage;
use crate::render::frame::{IsoView, SpriteInstance, View};
use crate::render::packed_light::{self, NEAREST};
use crate::render::shape::{AxisPlane, Interval, each, shifted};
use crate::render::{Band, Plan};
use crate::world::{Particle, WorldState};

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

/// What is left of even and odd rows in each quarter of the life of a particle that fades.
static DITHERS: [[u8; 2]; 4] = [[0xff, 0xff], [0xff, 0xff], [0x55, 0xaa], [0x55, 0]];

/// The pixels of a particle that are still to be drawn.
struct Stamp {
    /// On the map: the part of it that is in the band.
    rect: Rect,
    /// From the top left of `rect`.
    rows: [u8; SIDE],
}

impl Stamp {
    /// Leaves out some columns of a row of the map.
    #[inline(never)]
    fn erase(&mut self, y: i32, Interval { start, end }: Interval) {
        let below = |x: i32| (1_u32 << (x - self.rect.left).clamp(0, SIDE as i32)) - 1;
        if let Some(row) = self.rows.get_mut((y - self.rect.top) as usize) {
            *row &= !(below(end) & !below(start)) as u8;
        }
    }
}

pub(super) fn draw(plan: &Plan<'_>, world: &WorldState<'_>, band: &mut Band<'_>) {
    let (Some(view), area) = (plan.view, band.rect().intersection(&plan.rect())) else { return };
    let area = area.intersection(&world.viewport());
    let corner = view.origin() + Point::new(area.left - RADIUS, area.top - RADIUS);
    let (width, height) = (area.width() + 2 * RADIUS as u32, area.height() + 2 * RADIUS as u32);
    let (area, mut global) = (shifted(&area, view.origin()), None);
    for particle in world.particles.alive() {
        let at = particle.on_screen(corner);
        if (at.y as u32) < height && (at.x as u32) < width {
            draw_one(plan, world, (particle, at + corner), (band, &area), &mut global);
        }
    }
}

/// `at` and `area` are on the map. `global` keeps the sum of the global light once it is known.
#[inline(never)]
fn draw_one(
    plan: &Plan<'_>,
    world: &WorldState<'_>,
    (particle, at): (&Particle, Point),
    (band, area): (&mut Band<'_>, &Rect),
    global: &mut Option<u32>,
) -> Option<()> {
    let (view, slot) = (plan.view?, world.particles.kinds.get(usize::from(particle.kind))?);
    let (age, life) = (4 * u32::from(particle.age), u32::from(particle.life));
    let quarter = (1..4).take_while(|nth| age >= nth * life).count();
    let mut stamp = shape_of(&slot.kind, quarter, at, area)?;

    let (scene, mut index) = (world.active.as_ref()?.record, slot.indices[quarter]);
    let point = scene.projection.view(particle.position_at(&slot.kind, particle.age));
    if let View::Iso(view) = view {
        hide_behind_faces(plan, view, &point, &mut stamp);
        hide_behind_sprites(view, &point, &mut stamp);
    }
    if !slot.kind.is_emissive() && stamp.rows != [0; SIDE] {
        let mut sum = *global.get_or_insert_with(|| {
            let light = world.lighting().map(|it| it.colour().dimmed(it.intensity()));
            packed_light::of_global(&scene.shading, light.unwrap_or_default())
        });
        if let View::Iso(view) = view {
            sum = with_lights(sum, view, &point, particle.shaded);
        }
        index = *shade_row(world, packed_light::exposed(sum, NEAREST))?.get(usize::from(index))?;
    }
    let origin = view.origin();
    let mut start = band.index(stamp.rect.left - origin.x, stamp.rect.top - origin.y);
    for &row in stamp.rows.iter().take(stamp.rect.height() as usize) {
        let (mut bits, mut at) = (row, start);
        while bits != 0 {
            if bits & 1 != 0 {
                *band.pixels.get_mut(at)? = index;
            }
            (bits, at) = (bits >> 1, at + 1);
        }
        start += band.stride;
    }
    Some(())
}

/// `None` if no part of it is in `area`.
#[inline(always)]
fn shape_of(kind: &Particles, quarter: usize, at: Point, area: &Rect) -> Option<Stamp> {
    let [first, last] = kind.sizes.map(i32::from);
    let size = (first + (((last - first) * quarter as i32 * 85 + 128) >> 8)).clamp(1, SIDE as i32);
    let is_streak = kind.flags.contains(ParticleFlags::STREAK);
    let width = if is_streak { 1 } else { size };
    let (left, top) = (at.x - (width >> 1), at.y - (size >> 1));
    let rect = Rect { left, top, right: left + width, bottom: top + size }.intersection(area);
    if rect.is_empty() {
        return None;
    }
    let dither = DITHERS[if kind.flags.contains(ParticleFlags::FADES) { quarter } else { 0 }];
    let (mut rows, columns) = ([0; SIDE], ((1_u32 << rect.width()) - 1) as u8);
    for (row, y) in rows.iter_mut().zip(rect.top - top..rect.bottom - top) {
        let bits = if is_streak { 1 } else { DISCS[(size - 1) as usize % SIDE][y as usize % SIDE] };
        *row = (bits & dither[y as usize % 2]) >> (rect.left - left) & columns;
    }
    Some(Stamp { rect, rows })
}

/// The nearest face at each pixel is in the plan, and if any face there is in front, that one is.
#[inline(never)]
fn hide_behind_faces(plan: &Plan<'_>, view: &IsoView<'_>, point: &[i32; 3], stamp: &mut Stamp) {
    let in_plan = shifted(&stamp.rect, -plan.origin);
    for face in plan.faces {
        if face.hex.may_overlap(&in_plan)
            && let Some(piece) = view.geometry.grid.pieces.get(usize::from(face.piece))
            && AxisPlane::of(piece).gap(point) < 0
        {
            let (hex, rect) = (face.hex.get().moved(plan.origin), stamp.rect);
            for y in rect.top.max(hex.y.start)..rect.bottom.min(hex.y.end) {
                let row = hex.row(y);
                match &view.cutaway {
                    Some(cutaway) if face.see_through != 0 => {
                        let columns = row.start.max(rect.left)..row.end.min(rect.right);
                        let closed = columns.filter(|&x| !cutaway.is_open_at(Point::new(x, y)));
                        closed.for_each(|x| stamp.erase(y, Interval::new(x, x + 1)));
                    }
                    _ => stamp.erase(y, row),
                }
            }
        }
    }
}

#[inline(never)]
fn hide_behind_sprites(view: &IsoView<'_>, point: &[i32; 3], stamp: &mut Stamp) {
    let rect = stamp.rect;
    for sprite in view.order.iter().filter_map(|&slot| view.sprites.get(usize::from(slot))) {
        if sprite.rect.meets(&rect)
            && is_in_front(sprite, point)
            && let Some(image) = SpriteImage::new(sprite, view.geometry.tables(), Point::zero())
        {
            image.each_run(&rect, &mut |at, texels| {
                stamp.erase(at.y, Interval::new(at.x, at.x + texels.len() as i32));
            });
        }
    }
}

/// A body does not hide what is inside it, such as the sparks of a brazier.
fn is_in_front(sprite: &SpriteInstance, point: &[i32; 3]) -> bool {
    let speck = ViewBox::at(*point);
    sprite.body.is_nearer_on_any_axis(&speck)
        && (!speck.is_nearer_on_any_axis(&sprite.body) || sprite.nearness() > point[1] - point[0])
}

/// Adds to a sum the lights that reach a point, but for those whose bits are set in `shaded`.
#[inline(never)]
fn with_lights(mut sum: u32, view: &IsoView<'_>, point: &[i32; 3], shaded: u8) -> u32 {
    for (slot, light) in view.each_light() {
        let step = each(|axis| point[axis] - light.position[axis]);
        if shaded >> (slot % 8) & 1 == 0
            && (light.is_sun() || step[0].abs().max(step[1].abs()) < light.reach[0])
            && let Some(distance) = light.distance_squared(step)
        {
            sum = packed_light::added(sum, light.light_at(distance));
        }
    }
    sum
}
