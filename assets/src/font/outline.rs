//! TrueType and OpenType fonts, drawn with no anti-aliasing.

use std::ops::RangeInclusive;

use ab_glyph::{Font, FontVec, GlyphId, PxScale, ScaleFont, point};

use super::{Face, Glyph, Glyphs, too_large};
use crate::art::ArtError;

/// The size of a font that is not pixel art, and the sizes at which one may be.
const USUAL_SIZE: u32 = 12;
const PIXEL_SIZES: RangeInclusive<u32> = 4..=32;
/// Letters with stems, curves and diagonals, in the scripts that a font is likeliest to have.
const SAMPLE: &str = "aegsRW4жяあ語";

pub(super) struct OutlineFont {
    font: FontVec,
    scale: PxScale,
}

/// How much of each pixel a glyph covers.
struct Coverage {
    corner: [i32; 2],
    size: [u32; 2],
    shares: Vec<f32>,
}

pub(super) fn parse(bytes: Vec<u8>, size: Option<u32>) -> Result<Face, ArtError> {
    let unreadable = || {
        let remedy = "name a PNG sheet, or a BDF, TTF or OTF file; convert PCF, FNT and WOFF first";
        ArtError::new("this is not a font that is read, or it is damaged", remedy)
    };
    let font = FontVec::try_from_vec(bytes).map_err(|_| unreadable())?;
    let per_em = font.height_unscaled() / font.units_per_em().ok_or_else(unreadable)?;
    let scale_for = |size: u32| PxScale::from(size as f32 * per_em);
    let mut font = OutlineFont { font, scale: scale_for(USUAL_SIZE) };
    if font.font.codepoint_ids().all(|(id, _)| font.font.outline(id).is_none()) {
        return Err(ArtError::new("the font has no outlines", "convert its bitmaps to BDF"));
    }
    // A pixel font is sharp only at its own size, which nothing in the file states.
    let own_size = || PIXEL_SIZES.into_iter().find(|&size| font.is_sharp_at(scale_for(size)));
    font.scale = scale_for(size.or_else(own_size).unwrap_or(USUAL_SIZE));
    let scaled = font.font.as_scaled(font.scale);
    let (ascent, descent) = (scaled.ascent(), scaled.line_gap() - scaled.descent());
    let (ascent, descent) = (ascent.round() as i32, descent.round() as i32);
    Ok(Face { ascent, descent, glyphs: Glyphs::Outlines(Box::new(font)) })
}

impl OutlineFont {
    pub(super) fn glyph(&self, character: char) -> Result<Option<Glyph>, ArtError> {
        let Some(id) = self.id(character) else { return Ok(None) };
        let advance = self.font.as_scaled(self.scale).h_advance(id).round() as i32;
        // There is no hinting, so the glyph is moved to where its stems best fit the pixels.
        let tries = [0.0, 0.25, -0.25, 0.5].map(|shift| self.coverage(id, self.scale, shift));
        let tries: Option<Vec<_>> = tries.into_iter().collect();
        let best = tries.and_then(|it| it.into_iter().min_by(|a, b| a.blur().total_cmp(&b.blur())));
        let best = best.ok_or_else(|| too_large(character))?;
        Glyph::new(character, best.size, best.corner, advance, |x, y| best.is_ink(x, y)).map(Some)
    }

    fn id(&self, character: char) -> Option<GlyphId> {
        Some(self.font.glyph_id(character)).filter(|it| it.0 != 0)
    }

    fn is_sharp_at(&self, scale: PxScale) -> bool {
        let drawn = SAMPLE.chars().filter_map(|it| self.coverage(self.id(it)?, scale, 0.0));
        let (blur, ink) = drawn.fold((0.0, 0.0), |(blur, ink), it| {
            (blur + it.blur(), ink + it.shares.iter().sum::<f32>())
        });
        blur < ink / 32.0
    }

    /// `None` if it is far too large.
    fn coverage(&self, id: GlyphId, scale: PxScale, shift: f32) -> Option<Coverage> {
        let Some(outline) =
            self.font.outline_glyph(id.with_scale_and_position(scale, point(shift, 0.0)))
        else {
            return Some(Coverage { corner: [0; 2], size: [0; 2], shares: Vec::new() });
        };
        let bounds = outline.px_bounds();
        let edges = [bounds.min.x, bounds.min.y, bounds.max.x, bounds.max.y];
        edges.iter().all(|it| it.abs() <= 256.0).then_some(())?;
        let size = [bounds.width() as u32, bounds.height() as u32];
        let mut shares = vec![0.0; (size[0] * size[1]) as usize];
        outline.draw(|x, y, share| shares[(y * size[0] + x) as usize] = share.min(1.0));
        Some(Coverage { corner: [bounds.min.x as i32, bounds.min.y as i32], size, shares })
    }
}

impl Coverage {
    /// How far it is from covering each pixel wholly or not at all.
    fn blur(&self) -> f32 {
        self.shares.iter().map(|share| share.min(1.0 - share)).sum()
    }

    fn at(&self, x: u32, y: u32) -> f32 {
        let is_inside = x < self.size[0] && y < self.size[1];
        if is_inside { self.shares[(y * self.size[0] + x) as usize] } else { 0.0 }
    }

    /// A stroke that falls between two pixels, and half covers neither, goes to the nearer.
    fn is_ink(&self, x: u32, y: u32) -> bool {
        let own = self.at(x, y);
        let is_ridge = |dx: u32, dy: u32| {
            let (before, after) =
                (self.at(x.wrapping_sub(dx), y.wrapping_sub(dy)), self.at(x + dx, y + dy));
            own > before && own >= after && own + before.max(after) >= 0.6
        };
        own >= 0.5 || is_ridge(1, 0) || is_ridge(0, 1)
    }
}
