//! `<displayModel>`: an object's directions and animations.

use std::rc::Rc;

use super::frames::{Art, Frames, Style};
use crate::art::{Clip, report_art};
use crate::diagnostic::{Location, Report};
use crate::model::{Animation, Direction, Frame};
use crate::xml::{Fields, Node, Text, value};
use crate::{limits, suggest};

/// One direction, before its art is loaded.
#[derive(Clone)]
struct DirectionSpec<'a> {
    angle: f64,
    /// The angle that a model is drawn at, which differs in a mirrored direction.
    drawn_angle: f64,
    style: Style<'a>,
    animations: Vec<&'a Rc<Node>>,
    mirrored: bool,
    at: Location,
}

/// Reads a `<displayModel>`. Every direction gets the same animations in the same order.
pub(super) fn read(
    node: &Node,
    frames: &mut Frames<'_>,
    report: &Report,
) -> Option<Vec<Direction>> {
    let specs = specs(&Fields::new(node, report));
    // Every direction is read before giving up, so that all missing art is reported at once.
    let directions: Vec<_> =
        specs.iter().map(|spec| Reader { frames, spec, report }.direction()).collect();
    let mut directions = directions.into_iter().collect::<Option<Vec<_>>>()?;
    let mut names: Vec<String> = Vec::new();
    for animation in directions.iter().flat_map(|direction| &direction.animations) {
        if !names.contains(&animation.name) && names.len() <= limits::ANIMATIONS {
            names.push(animation.name.clone());
        }
    }
    if names.len() > limits::ANIMATIONS {
        let cause = format!("there are more than {} animations", limits::ANIMATIONS);
        report.error(node.at, cause, "split the definition");
        return None;
    }
    for (direction, spec) in directions.iter_mut().zip(&specs) {
        let own = std::mem::take(&mut direction.animations);
        for name in &names {
            let found = own.iter().find(|animation| animation.name == *name).unwrap_or_else(|| {
                let cause = format!("only other directions have the animation `{name}`");
                let remedy = format!("add it here too, or this direction shows `{}`", own[0].name);
                report.warning("animation", spec.at, cause, remedy);
                &own[0]
            });
            direction.animations.push(Animation { name: name.clone(), ..found.clone() });
        }
    }
    directions.sort_by(|a, b| a.angle.total_cmp(&b.angle));
    (!directions.is_empty()).then_some(directions)
}

fn specs<'a>(model: &Fields<'a>) -> Vec<DirectionSpec<'a>> {
    let style = Style::PLAIN.with(model);
    let shared = model.children_up_to("animation", limits::ANIMATIONS);
    let spec = |angle: f64, style, own: Vec<_>, at| {
        let angle = angle.rem_euclid(360.0);
        let animations = shared.iter().copied().chain(own).collect();
        DirectionSpec { angle, drawn_angle: angle, style, animations, mirrored: false, at }
    };
    let mut specs: Vec<DirectionSpec<'a>> = Vec::new();
    for node in model.children_up_to("sprite", limits::DIRECTIONS) {
        let fields = Fields::new(node, model.report);
        let angle = fields.parsed("angle", value::number).unwrap_or(0.0);
        let own = fields.children_up_to("animation", limits::ANIMATIONS);
        let spec = spec(angle, style.with(&fields), own, node.at);
        fields.warn_of_others();
        if specs.iter().any(|other| other.angle == spec.angle) {
            let cause = format!("two sprites have the angle {}", spec.angle);
            model.report.warning("repeat", node.at, cause, "only the first is shown");
        } else {
            specs.push(spec);
        }
    }
    let count = model.whole("directions", 1..=limits::DIRECTIONS as u32);
    if specs.is_empty() {
        // Evenly spaced: a model is turned, and a sheet gives a row to each.
        let by_row = count.is_some() && style.sheet.is_some();
        let count = count.unwrap_or(1);
        specs.extend((0..count).map(|n| {
            let row = if by_row { Some(style.row.unwrap_or(0) + n) } else { style.row };
            let angle = 360.0 * f64::from(n) / f64::from(count);
            spec(angle, Style { row, ..style }, Vec::new(), model.node.at)
        }));
    } else if count.is_some() {
        model.error("there are both `directions` and <sprite> children", "remove one or the other");
    }
    if model.switch("mirror").unwrap_or(false) {
        for mut spec in specs.clone() {
            // On screen 135 and 315 point straight down and up, so angles reflect about them.
            spec.angle = (270.0 - spec.angle).rem_euclid(360.0);
            spec.mirrored = true;
            if specs.iter().all(|other| other.angle != spec.angle) {
                specs.push(spec);
            }
        }
    }
    model.warn_of_others();
    specs
}

struct Reader<'a, 'b> {
    frames: &'a mut Frames<'b>,
    spec: &'a DirectionSpec<'a>,
    report: &'a Report,
}

impl Reader<'_, '_> {
    fn direction(&mut self) -> Option<Direction> {
        let mut animations: Vec<Animation> = Vec::new();
        for node in &self.spec.animations {
            let animation = self.declared(&Fields::new(node, self.report))?;
            match animations.iter_mut().find(|old| old.name == animation.name) {
                Some(old) => *old = animation,
                None => animations.push(animation),
            }
        }
        let style = &self.spec.style;
        if style.src.is_some() || animations.is_empty() {
            let art = self.sources(style, self.spec.at)?;
            for tag in art[0].clip.animations.iter().take(limits::ANIMATIONS + 1) {
                if animations.iter().all(|declared| declared.name != tag.name) {
                    let frames = self.pick(&art, &tag.frames, style, self.spec.at)?;
                    let (name, looping) = (tag.name.clone(), tag.looping);
                    animations.push(Animation { name, looping, frames });
                }
            }
            if animations.is_empty() {
                let frames = self.pick(&art, &every_frame(&art, style), style, self.spec.at)?;
                animations.push(Animation {
                    name: Clip::DEFAULT_ANIMATION.into(),
                    looping: true,
                    frames,
                });
            }
        }
        Some(Direction { angle: self.spec.angle, animations })
    }

    fn declared(&mut self, fields: &Fields<'_>) -> Option<Animation> {
        let name = fields.required("name")?;
        let style = self.spec.style.with(fields);
        let (listed, tag_name) = (fields.parsed("frames", frame_list), fields.text("tag"));
        let (times, looping) = (fields.parsed("times", time_list), fields.switch("loop"));
        fields.warn_of_others();
        let art = self.sources(&style, fields.node.at)?;
        let tags = &art[0].clip.animations;
        let wanted = tag_name.unwrap_or(name).value;
        let tag = tags.iter().find(|tag| tag.name == wanted);
        if let (Some(Text { at, .. }), None) = (tag_name, tag) {
            let known: Vec<_> = tags.iter().map(|tag| tag.name.as_str()).collect();
            let otherwise = format!("its tags are: {}", known.join(", "));
            let remedy = suggest::remedy(wanted, known, &otherwise);
            self.report.error(at, format!("the art has no tag called `{wanted}`"), remedy);
            return None;
        }
        let numbers = listed.or_else(|| tag.map(|tag| tag.frames.clone()));
        let numbers = numbers.unwrap_or_else(|| every_frame(&art, &style));
        let mut frames = self.pick(&art, &numbers, &style, fields.at("frames"))?;
        if let Some(times) = times {
            if times.len() != frames.len() {
                let cause = format!("there are {} times for {} frames", times.len(), frames.len());
                self.report.error(fields.at("times"), cause, "give one each, or `ms` for all");
            }
            frames.iter_mut().zip(times).for_each(|(frame, millis)| frame.millis = millis);
        }
        let looping = looping.or(tag.map(|tag| tag.looping)).unwrap_or(true);
        Some(Animation { name: name.value.to_owned(), looping, frames })
    }

    /// The files that `src` lists.
    fn sources(&mut self, style: &Style<'_>, at: Location) -> Option<Vec<Rc<Art>>> {
        let src = style.src.filter(|src| value::list(src.value).next().is_some());
        let Some(Text { value, at }) = src else {
            self.report.error(at, "no art is named here", "add <sprite angle=\"0\" src=\"...\"/>");
            return None;
        };
        let is_one_name = self.frames.head.media.borrow().contains(value);
        let names: Vec<_> = if is_one_name { vec![value] } else { value::list(value).collect() };
        self.check_length(names.len(), at)?;
        let load =
            |value| self.frames.art(Text { value, at }, style, self.spec.drawn_angle, self.report);
        names.into_iter().map(load).collect::<Vec<_>>().into_iter().collect()
    }

    /// As in FFilmation, a `shadowsrc` that is not found leaves the sprite to cast its own outline.
    fn shadow_name<'t>(&self, style: &Style<'t>) -> Option<Text<'t>> {
        let (name, media) = (style.shadow_src?, self.frames.head.media.borrow());
        if media.contains(name.value) {
            return Some(name);
        }
        let cause = format!("there is no image called `{}` to cast the shadow", name.value);
        let remedy = suggest::remedy(name.value, media.names(), "remove `shadowsrc`, or add it");
        self.report.warning("image", name.at, cause, remedy);
        None
    }

    fn check_length(&self, frames: usize, at: Location) -> Option<()> {
        if frames > limits::FRAMES {
            let remedy = format!("the limit is {}; declare <animation>s", limits::FRAMES);
            self.report.error(at, format!("an animation has {frames} frames"), remedy);
        }
        (frames <= limits::FRAMES).then_some(())
    }

    /// Frames by number, counted through all the files from the start of the style's row.
    fn pick(
        &mut self,
        art: &[Rc<Art>],
        numbers: &[usize],
        style: &Style<'_>,
        at: Location,
    ) -> Option<Vec<Frame>> {
        self.check_length(numbers.len(), at)?;
        let style = Style { flip: style.flip != self.spec.mirrored, ..*style };
        let angle = self.spec.drawn_angle;
        let shadow =
            self.shadow_name(&style).and_then(|it| self.frames.art(it, &style, angle, self.report));
        let first = style.row.unwrap_or(0) as usize * art[0].columns;
        let frame = |number: &usize| {
            let Some((file, index)) = nth_frame(art, first + number) else {
                let row = style.row.map(|row| format!(" in row {row}")).unwrap_or_default();
                let cause =
                    format!("there is no frame {number}{row}: the art has {}", frame_count(art));
                self.report.error(at, cause, "frames and rows count from 0; `sheet` cuts an image");
                return None;
            };
            let mut sprite = |art: &Art, index| {
                let sprite = self.frames.sprite(art, index, &style, self.report);
                sprite.map_err(|error| report_art(self.report, at, &error)).ok()
            };
            let silhouette = |art: &Rc<Art>| sprite(art, (first + number) % art.clip.frames.len());
            let shadow = shadow.as_ref().and_then(silhouette);
            let millis = style.millis.unwrap_or(file.clip.frames[index].millis);
            Some(Frame { sprite: sprite(file, index)?, shadow, millis })
        };
        numbers.iter().map(frame).collect()
    }
}

fn frame_count(art: &[Rc<Art>]) -> usize {
    art.iter().map(|file| file.clip.frames.len()).sum()
}

/// The file that holds a frame, and the frame's place in it.
fn nth_frame(art: &[Rc<Art>], mut number: usize) -> Option<(&Art, usize)> {
    for file in art {
        match number.checked_sub(file.clip.frames.len()) {
            Some(rest) => number = rest,
            None => return Some((file, number)),
        }
    }
    None
}

/// The numbers of all the frames, or with a `row`, of those in it.
fn every_frame(art: &[Rc<Art>], style: &Style<'_>) -> Vec<usize> {
    (0..if style.row.is_some() { art[0].columns } else { frame_count(art) }).collect()
}

/// Frame numbers and ranges, which may run backward: `0-3, 2, 1`.
pub(super) fn frame_list(text: &str) -> value::Parsed<Vec<usize>> {
    let remedy = || format!("list up to {} numbers or ranges, as in 0-3, 2, 1", limits::FRAMES);
    let mut frames = Vec::new();
    for item in value::words(text) {
        let (from, to) = item.split_once('-').unwrap_or((item, item));
        match (from.parse::<u16>().map(usize::from), to.parse::<u16>().map(usize::from)) {
            _ if frames.len() > limits::FRAMES => return Err(("is too long", remedy())),
            (Ok(from), Ok(to)) if from <= to => frames.extend(from..=to),
            (Ok(from), Ok(to)) => frames.extend((to..=from).rev()),
            _ => return Err(("is not a list of frames", remedy())),
        }
    }
    if frames.is_empty() { Err(("lists no frames", remedy())) } else { Ok(frames) }
}

fn time_list(text: &str) -> value::Parsed<Vec<u32>> {
    let time = |word: &str| word.parse().ok().filter(|millis| (1..=60_000).contains(millis));
    let remedy = "list whole milliseconds from 1 to 60000, as in 100, 100, 400";
    let times: Option<_> = value::words(text).map(time).collect();
    times.ok_or_else(|| ("is not a list of times", remedy.into()))
}
