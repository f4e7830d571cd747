//! Where doors, windows and fence posts go.

use super::SurfaceError;
use super::area::Area;
use super::layout::{Appearance, Layout, LayoutBuilder, MAX_PARTS, Mapping, Opening};
use super::noise::hash;
use crate::model::{Door, Fence, MaterialId, Window};

pub(super) fn door(
    builder: &mut LayoutBuilder<'_, '_>,
    name: &str,
    door: &Door,
    extent: Area,
) -> Result<Layout, SurfaceError> {
    let ([start, foot], [length, height]) = (extent.origin(), extent.size());
    if door.width > length || door.height > height {
        builder.report.warning(
            "large door",
            builder.plane.at,
            format!(
                "the {}x{} door of `{name}` is cut down to fit a plane of {length}x{height}",
                door.width, door.height
            ),
            "enlarge the plane, or make the door smaller",
        );
    }
    let width = door.width.min(length);
    let left = start + (length - width) * (0.5 + door.position / 200.0);
    let mut layout = Layout::whole(builder.appearance(door.base, extent)?, extent);
    if let Some(area) = Area::sized([left, foot], [width, door.height]).within(extent) {
        layout.trims.extend(
            frame(builder, door.frame, area, door.frame_size, extent)?.map(|it| (it.extent, it)),
        );
        layout.openings.push(Opening { area, cover: Some(builder.fitted(door.door, area)?) });
    }
    Ok(layout)
}

pub(super) fn windows(
    builder: &mut LayoutBuilder<'_, '_>,
    name: &str,
    window: &Window,
    extent: Area,
) -> Result<Layout, SurfaceError> {
    let ([start, foot], [length, height]) = (extent.origin(), extent.size());
    let bar = window.frame_size;
    let count = (length / (window.width + window.separation + bar)).floor();
    check_count(count * f64::from(window.columns) * f64::from(window.rows), "panes", name)?;
    if count < 1.0 || window.height > height {
        builder.report.warning(
            "large window",
            builder.plane.at,
            format!("the windows of `{name}` do not fit a plane of {length}x{height}"),
            "enlarge the plane, or reduce the windows' size or separation",
        );
    }
    let pitch = length / (count + 1.0);
    let above = ((height - window.height) / 2.0 * (1.0 - window.position / 100.0)).round();
    let top = foot + height - above;
    let pane = [(window.width, window.columns), (window.height, window.rows)]
        .map(|(side, panes)| (side + bar) / f64::from(panes) - bar);
    let mut layout = Layout::whole(builder.appearance(window.base, extent)?, extent);
    let mut framed_to = extent.min[0];
    for number in 1..=count as u32 {
        let left = start + f64::from(number) * pitch - window.width / 2.0;
        let whole = Area::between([left, top - window.height], [left + window.width, top]);
        let Some(whole) = whole.within(extent) else { continue };
        if let Some(mapping) = frame(builder, window.frame, whole, bar, extent)? {
            // Close windows' frames overlap; the earlier one keeps what they share.
            let free = Area { min: [framed_to, extent.min[1]], ..extent };
            framed_to = mapping.extent.max[0];
            layout.trims.extend(mapping.extent.within(free).map(|area| (area, mapping)));
        }
        for (column, row) in
            (0..window.columns).flat_map(|it| (0..window.rows).map(move |row| (it, row)))
        {
            let u = left + f64::from(column) * (pane[0] + bar);
            let v = top - f64::from(row) * (pane[1] + bar);
            let area = Area::between([u, v - pane[1]], [u + pane[0], v]).within(whole);
            layout.openings.extend(area.map(|area| Opening { area, cover: None }));
        }
    }
    Ok(layout)
}

pub(super) fn fence(
    builder: &mut LayoutBuilder<'_, '_>,
    name: &str,
    fence: &Fence,
    extent: Area,
) -> Result<Layout, SurfaceError> {
    let ([start, foot], [length, height]) = (extent.origin(), extent.size());
    let pitch = fence.width + fence.gap;
    let count = (length / pitch).floor();
    check_count(count, "posts", name)?;
    // The two end posts are full height, and the first takes up what length is left over.
    let first_end = length - count * pitch + fence.gap;
    let mut posts = vec![Area::sized([start, foot], [first_end, height])];
    let seed = builder.plane.origin.iter().fold(0, |seed, &at| hash(seed, [at as u32, 0]));
    let inner = (count as u32).saturating_sub(1).max(1);
    for number in 0..=inner {
        let left = start + first_end + fence.gap + f64::from(number) * pitch;
        let share = f64::from(hash(seed, [number, 1]) & 255) / 255.0;
        let lowered = (share * height * fence.irregular / 100.0).floor();
        let size = if number < inner { [fence.width, height - lowered] } else { [length, height] };
        posts.push(Area::sized([left, foot], size));
    }
    let mut layout = Layout::whole(builder.appearance(fence.base, extent)?, extent);
    layout.posts = Some(posts.into_iter().filter_map(|post| post.within(extent)).collect());
    Ok(layout)
}

/// The band `size` wide around `opening`, with the opening not yet cut from it.
fn frame(
    builder: &mut LayoutBuilder<'_, '_>,
    material: Option<MaterialId>,
    opening: Area,
    size: f64,
    extent: Area,
) -> Result<Option<Mapping>, SurfaceError> {
    let band = Area::between([0.0; 2], [size; 2]).max[0];
    let outer = Area {
        min: opening.min.map(|at| at.saturating_sub(band)),
        max: opening.max.map(|at| at.saturating_add(band)),
    };
    let (Some(material), Some(outer), true) = (material, outer.within(extent), band > 0) else {
        return Ok(None);
    };
    let mut mapping = builder.fitted(material, outer)?;
    // A border would be most of a thinner frame.
    if size * builder.pixels_per_unit >= 2.5 && mapping.appearance != Appearance::Invisible {
        mapping.appearance = Appearance::Bordered(Box::new(mapping.appearance));
    }
    Ok(Some(mapping))
}

fn check_count(count: f64, parts: &str, name: &str) -> Result<(), SurfaceError> {
    if count <= MAX_PARTS as f64 {
        return Ok(());
    }
    Err(SurfaceError {
        cause: format!(
            "`{name}` would put {count} {parts} in this plane, and the most is {MAX_PARTS}"
        ),
        remedy: format!("use a shorter plane, or fewer and wider {parts}"),
    })
}
