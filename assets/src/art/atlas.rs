//! Packed atlases: an image, and the JSON that Aseprite or TexturePacker writes to describe it.

use serde_json::Value;

use super::clip::{Animation, Clip, Frame, Tag};
use super::{ArtError, Image, file};

/// Loads the image that an atlas names, if it names one.
pub(super) type LoadImage<'a> = &'a mut dyn FnMut(Option<&str>) -> Result<Image, ArtError>;

/// The frames and animations of an atlas, or `None` if the file is some other JSON.
pub(super) fn clip(bytes: &[u8], load: LoadImage<'_>) -> Result<Option<Clip>, ArtError> {
    let text = file::text(bytes)?;
    if !text.contains("\"frames\"") || !text.contains("\"frame\"") {
        return Ok(None);
    }
    let root: Value = serde_json::from_str(&text).map_err(|error| {
        ArtError::new(format!("not valid JSON: {error}"), REMEDY).on_line(error.line())
    })?;
    // TexturePacker's form for Phaser has a page for each image.
    let pages = root["textures"].as_array().map_or(std::slice::from_ref(&root), Vec::as_slice);
    if !pages.iter().flat_map(entries).any(|(_, entry)| entry["frame"].is_object()) {
        return Ok(None);
    }
    let (mut names, mut frames, mut pixels) = (Vec::new(), Vec::new(), 0);
    Clip::check_frame_count(pages.iter().map(|page| entries(page).len()).sum())?;
    for page in pages {
        let image = load(page["image"].as_str().or(page["meta"]["image"].as_str()))?;
        pixels += image.pixels().len() as u64;
        for (name, entry) in entries(page) {
            let frame = frame(name, entry, &image)?;
            pixels += frame.image.pixels().len() as u64;
            Clip::check_pixel_count(pixels)?;
            names.push(name);
            frames.push(frame);
        }
    }
    let mut clip = Clip { frames, animations: Vec::new() };
    for tag in root["meta"]["frameTags"].as_array().into_iter().flatten() {
        clip.add_tag(&frame_tag(tag).ok_or_else(|| invalid("a tag lacks its name, from or to"))?)?;
    }
    for (name, listed) in root["animations"].as_object().into_iter().flatten() {
        let index = |wanted: &Value| names.iter().position(|name| wanted == name);
        let listed = listed.as_array().filter(|it| (1..=Clip::MAX_FRAMES).contains(&it.len()));
        let frames = listed.and_then(|it| it.iter().map(index).collect());
        let frames = frames.ok_or_else(|| {
            invalid(format!("the animation {name:?} does not list frames of the atlas"))
        })?;
        clip.animations.push(Animation { name: name.clone(), frames, looping: true });
    }
    // Aseprite names every frame after its file, so only its tags say what the animations are.
    let has_own_names = !pages.iter().flat_map(entries).any(|(_, it)| it["duration"].is_number());
    if has_own_names {
        add_animations_by_name(&mut clip, &names);
    }
    Ok(Some(clip))
}

const REMEDY: &str = "export the atlas again, as JSON (Hash) or JSON (Array)";

fn invalid(cause: impl Into<String>) -> ArtError {
    ArtError::new(cause, REMEDY)
}

/// The name and the description of each frame of a page, in the file's order.
fn entries(page: &Value) -> Vec<(&str, &Value)> {
    match &page["frames"] {
        Value::Object(hash) => hash.iter().map(|(name, entry)| (name.as_str(), entry)).collect(),
        Value::Array(list) => {
            list.iter().map(|it| (it["filename"].as_str().unwrap_or(""), it)).collect()
        }
        _ => Vec::new(),
    }
}

/// Cuts one frame out, turns it upright, and gives it back the clear border that was trimmed off.
fn frame(name: &str, entry: &Value, atlas: &Image) -> Result<Frame, ArtError> {
    let pair = |rectangle: &str, keys: [&str; 2]| {
        let number =
            |key| entry[rectangle][key].as_f64().filter(|it| (0.0..=65_535.0).contains(it));
        Some([number(keys[0])? as u32, number(keys[1])? as u32])
    };
    let ([left, top], [width, height]) = (pair("frame", ["x", "y"]).zip(pair("frame", ["w", "h"])))
        .ok_or_else(|| invalid(format!("the frame {name:?} lacks its x, y, w or h")))?;
    // A rotated frame lies a quarter turn clockwise, and its `w` and `h` are from before that.
    let is_rotated = entry["rotated"] == true;
    let [across, down] = if is_rotated { [height, width] } else { [width, height] };
    if left + across > atlas.width() || top + down > atlas.height() {
        let size = format!("{}x{}", atlas.width(), atlas.height());
        return Err(invalid(format!("the frame {name:?} lies outside the image, which is {size}")));
    }
    let [inset_x, inset_y] = pair("spriteSourceSize", ["x", "y"]).unwrap_or([0; 2]);
    let whole = pair("sourceSize", ["w", "h"]).unwrap_or([inset_x + width, inset_y + height]);
    Image::check_size(whole[0], whole[1])?;
    let image = Image::from_fn(whole[0], whole[1], |x, y| {
        match (x.wrapping_sub(inset_x), y.wrapping_sub(inset_y)) {
            (x, y) if x >= width || y >= height => Image::CLEAR,
            (x, y) if is_rotated => atlas.get(left + height - 1 - y, top + x),
            (x, y) => atlas.get(left + x, top + y),
        }
    });
    let millis = entry["duration"].as_f64().map(|it| it.clamp(1.0, 65_535.0) as u32);
    let pivot = pivot(entry)
        .map(|it| [0, 1].map(|axis| (it[axis] * f64::from(whole[axis])).round() as i32));
    Ok(Frame { image, millis: millis.unwrap_or(Clip::DEFAULT_MILLIS), pivot })
}

/// A frame's pivot, as shares of its untrimmed size. TexturePacker writes the middle for a frame whose
/// pivot was never set, and so do other packers with the top left corner, so those count as none.
fn pivot(entry: &Value) -> Option<[f64; 2]> {
    let point = entry.get("pivot").or(entry.get("anchor"))?;
    let share = |axis: &str| point[axis].as_f64().filter(|it| it.abs() <= 8.0);
    Some([share("x")?, share("y")?]).filter(|it| ![[0.5; 2], [0.0; 2]].contains(it))
}

fn frame_tag(tag: &Value) -> Option<Tag<'_>> {
    let direction = tag["direction"].as_str().unwrap_or("forward");
    // Aseprite writes this number as a string.
    let repeats = tag["repeat"].as_str().and_then(|it| it.parse().ok()).or(tag["repeat"].as_u64());
    Some(Tag {
        name: tag["name"].as_str()?,
        frames: tag["from"].as_u64()? as usize..=tag["to"].as_u64()? as usize,
        is_reversed: direction.ends_with("reverse"),
        is_ping_pong: direction.starts_with("pingpong"),
        repeats: repeats.unwrap_or(0).min(u16::MAX.into()) as u16,
    })
}

/// Makes `walk_1.png`, `walk_2.png` and so on into the animation `walk`, in the order of their
/// numbers. Frames that an animation already plays are left out.
fn add_animations_by_name(clip: &mut Clip, names: &[&str]) {
    let mut is_played = vec![false; names.len()];
    clip.animations.iter().flat_map(|it| &it.frames).for_each(|&frame| is_played[frame] = true);
    let mut groups: Vec<(&str, Vec<(u64, usize)>)> = Vec::new();
    for (index, name) in names.iter().enumerate().filter(|(index, _)| !is_played[*index]) {
        let is_extension = |end: &str| end.chars().all(char::is_alphabetic);
        let stem =
            name.rsplit_once('.').filter(|(_, end)| is_extension(end)).map_or(*name, |it| it.0);
        let prefix = stem.trim_end_matches(|it: char| it.is_ascii_digit());
        let member = (stem[prefix.len()..].parse().unwrap_or(0), index);
        let group = prefix.trim_end_matches(['_', '-', ' ', '/', '.']);
        match groups.iter_mut().find(|(known, _)| *known == group) {
            Some((_, members)) => members.push(member),
            None => groups.push((group, vec![member])),
        }
    }
    for (name, mut members) in groups {
        members.sort_unstable();
        let name = if name.is_empty() { Clip::DEFAULT_ANIMATION } else { name }.to_owned();
        let frames = members.into_iter().map(|(_, index)| index).collect();
        clip.animations.push(Animation { name, frames, looping: true });
    }
}
