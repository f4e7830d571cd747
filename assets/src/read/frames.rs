//! Turning named art into sprites at the scene's zoom.

use std::collections::HashMap;
use std::rc::Rc;

use super::head::Head;
use crate::art::{ArtError, Bake, Clip, Frame, Image, Sheet, report_art};
use crate::diagnostic::{Location, Report};
use crate::model::{Library, Rgb, Sprite, SpriteId, View};
use crate::xml::{Fields, Text, value};

/// How art is cut and placed. An element takes these from its parent unless it gives its own.
#[derive(Clone, Copy)]
pub(super) struct Style<'a> {
    pub src: Option<Text<'a>>,
    pub shadow_src: Option<Text<'a>>,
    /// The size of each frame of a sheet.
    pub sheet: Option<[u32; 2]>,
    pub spacing: [u32; 2],
    pub margin: [u32; 2],
    /// Whether one of those three could not be read, so that anything said about the frames may be false.
    pub has_faulty_sheet: bool,
    /// The colour that stands for clear.
    pub key: Option<Rgb>,
    /// How far a model is turned before it is drawn, in degrees.
    pub turn: f64,
    /// The row of the sheet from which frames are counted.
    pub row: Option<u32>,
    pub anchor: Option<[f64; 2]>,
    pub flip: bool,
    /// How long each frame lasts, if not as long as its file says.
    pub millis: Option<u32>,
    /// Enlarges an image; for a model, the world units in each of its own.
    pub scale: f64,
    pub outline: bool,
}

impl<'a> Style<'a> {
    pub const PLAIN: Self = Self {
        src: None,
        shadow_src: None,
        sheet: None,
        spacing: [0; 2],
        margin: [0; 2],
        has_faulty_sheet: false,
        key: None,
        turn: 0.0,
        row: None,
        anchor: None,
        flip: false,
        millis: None,
        scale: 1.0,
        outline: false,
    };

    /// This style with the element's own attributes laid over it.
    pub fn with(self, fields: &Fields<'a>) -> Self {
        let sheet = fields.parsed("sheet", |text| value::size(text, Image::MAX_SIDE));
        let anchor = fields.parsed("anchor", |text| match value::pair(text)? {
            [x, y] if x.abs().max(y.abs()) <= 2048.0 => Ok([x, y]),
            _ => Err(("is too far from the image", "keep it within 2048 pixels".into())),
        });
        let [spacing, margin] = ["spacing", "margin"].map(|name| fields.parsed(name, gap));
        let parsed = [("sheet", sheet), ("spacing", spacing), ("margin", margin)];
        let is_faulty = parsed.iter().any(|(name, it)| it.is_none() && fields.text(name).is_some());
        Self {
            has_faulty_sheet: self.has_faulty_sheet || is_faulty,
            src: fields.text("src").or(self.src),
            shadow_src: fields.text("shadowsrc").or(self.shadow_src),
            sheet: sheet.or(self.sheet),
            spacing: spacing.unwrap_or(self.spacing),
            margin: margin.unwrap_or(self.margin),
            key: fields.parsed("key", value::colour).or(self.key),
            turn: fields.parsed("turn", value::number).unwrap_or(self.turn),
            row: fields.whole("row", 0..=Image::MAX_SIDE).or(self.row),
            anchor: anchor.or(self.anchor),
            flip: fields.switch("flip").unwrap_or(self.flip),
            millis: fields.whole("ms", 1..=60_000).or(self.millis),
            scale: fields.number("scale", 0.0001..=10_000.0).unwrap_or(self.scale),
            outline: fields.switch("outline").unwrap_or(self.outline),
        }
    }
}

/// A number of pixels, or two for x and y.
pub(super) fn gap(text: &str) -> value::Parsed<[u32; 2]> {
    let gaps = if text.contains(',') { value::pair(text)? } else { [value::number(text)?; 2] };
    match gaps.iter().all(|it| it.fract() == 0.0 && (0.0..=Image::MAX_SIDE.into()).contains(it)) {
        true => Ok(gaps.map(|it| it as u32)),
        false => Err(("is not a gap in pixels", "write a whole number, or two as x,y".into())),
    }
}

/// The frames of one file, and how many make up a row if it is a sheet.
pub(super) struct Art {
    pub clip: Clip,
    pub columns: usize,
    /// Where a baked model's origin lies. It is already at the scene's zoom.
    baked_anchor: Option<(i32, i32)>,
    /// Where the XML first names it.
    at: Location,
    /// A number that tells it from the scene's other art.
    number: usize,
}

/// Everything that a sprite depends on.
#[derive(PartialEq, Eq, Hash)]
struct SpriteKey {
    art: usize,
    frame: usize,
    size: [i32; 2],
    anchor: (i32, i32),
    flip: bool,
}

/// Loads art once, and adds the frames that are used to the pack's [`Library`].
pub(super) struct Frames<'a> {
    pub head: &'a Head,
    pub library: &'a mut Library,
    pub view: View,
    loaded: HashMap<String, Rc<Art>>,
    sprites: HashMap<SpriteKey, SpriteId>,
}

impl<'a> Frames<'a> {
    pub fn new(head: &'a Head, library: &'a mut Library, view: View) -> Self {
        Self { head, library, view, loaded: HashMap::new(), sprites: HashMap::new() }
    }

    /// The art called `name`; a model is drawn facing `angle`. A failure is reported.
    pub fn art(
        &mut self,
        name: Text<'_>,
        style: &Style<'_>,
        angle: f64,
        report: &Report,
    ) -> Option<Rc<Art>> {
        if !self.head.has_art(name, report) || style.has_faulty_sheet {
            return None;
        }
        self.load(name, style, angle, report).map_err(|it| report_art(report, name.at, &it)).ok()
    }

    fn load(
        &mut self,
        name: Text<'_>,
        style: &Style<'_>,
        angle: f64,
        report: &Report,
    ) -> Result<Rc<Art>, ArtError> {
        let mut media = self.head.media.borrow_mut();
        let (across, up) = (self.view.ground_scale(), self.view.height_scale());
        let bake = Bake {
            angle: angle + style.turn,
            across,
            up,
            scale: style.scale,
            outline: style.outline,
        };
        let bake = media.is_model(name.value).then_some(bake);
        let sheet =
            style.sheet.map(|frame| Sheet { frame, spacing: style.spacing, margin: style.margin });
        let identity = format!("{:?}", (name.value, sheet, style.key, bake));
        if let Some(art) = self.loaded.get(&identity) {
            return Ok(art.clone());
        }
        self.library.spend(0, 0)?;
        let (mut columns, mut baked_anchor) = (None, None);
        let mut clip = if let Some(how) = bake {
            let (baked, warnings) = media.bake(name.value, &how)?;
            warnings
                .iter()
                .for_each(|it| report.warning("model", name.at, it.to_string(), it.help()));
            baked_anchor = Some(baked.anchor);
            Clip::still(baked.image)
        } else if let Some(sheet) = sheet {
            let whole = media.image(name.value)?;
            columns = Some(sheet.grid(&whole)?[0] as usize);
            Clip::from_sheet(&whole, &sheet)?
        } else {
            media.clip(name.value)?
        };
        self.library.spend(clip.frames.iter().map(|it| it.image.pixels().len()).sum(), 0)?;
        if let Some(key) = style.key {
            clip.frames.iter_mut().for_each(|frame| frame.image = frame.image.keyed(key));
        }
        let (columns, number) = (columns.unwrap_or(clip.frames.len()), self.loaded.len());
        let art = Rc::new(Art { clip, columns, baked_anchor, at: name.at, number });
        self.loaded.insert(identity, art.clone());
        Ok(art)
    }

    /// The sprite for one frame of `art`.
    pub fn sprite(
        &mut self,
        art: &Art,
        frame: usize,
        style: &Style<'_>,
        report: &Report,
    ) -> Result<SpriteId, ArtError> {
        self.library.spend(0, 1)?;
        let Frame { image, pivot, .. } = &art.clip.frames[frame];
        let zoom = if art.baked_anchor.is_some() { 1.0 } else { self.view.zoom * style.scale };
        let zoomed = |length: f64| (length * zoom).round() as i32;
        let [width, height] = [image.width(), image.height()].map(|it| zoomed(it.into()).max(1));
        Image::check_size(width as u32, height as u32)?;
        let anchor = style.anchor.or(pivot.map(|it| it.map(f64::from)));
        let anchor = art.baked_anchor.or(anchor.map(|[x, y]| (zoomed(x), zoomed(y))));
        let anchor = anchor.map(|(x, y)| (if style.flip { width - x } else { x }, y));
        let anchor = anchor.unwrap_or((width / 2, height));
        let key =
            SpriteKey { art: art.number, frame, size: [width, height], anchor, flip: style.flip };
        if let Some(id) = self.sprites.get(&key) {
            return Ok(*id);
        }
        self.library.spend(width as usize * height as usize, 0)?;
        let (is_blank, image) = (image.is_blank(), image.dithered_at(width as u32, height as u32));
        if image.is_blank() && !is_blank {
            let cause = format!(
                "frame {frame} of this art is so faint or so small that nothing of it is drawn"
            );
            report.warning("faint", art.at, cause, "make it more opaque, or draw it larger");
        }
        let image = if style.flip { image.mirrored() } else { image };
        let id = self.library.add_sprite(Sprite { image, anchor });
        self.sprites.insert(key, id);
        Ok(id)
    }
}
