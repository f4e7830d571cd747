//! Compositing the visible layers of each frame.

use aseprite_loader::binary::blend_mode::BlendMode;
use aseprite_loader::binary::chunks::cel::{CelChunk, CelContent, parse_cel_chunk};
use aseprite_loader::binary::chunks::layer::{
    LayerChunk, LayerFlags, LayerType, parse_layer_chunk,
};
use aseprite_loader::binary::header::Header;

use super::blend::composite;
use super::cels::{Bitmap, Decoder};
use super::chunks::{CEL, LAYER, RawFrame, TILESET};
use super::palette::Palette;
use super::{ArtError, Clip, Image, Rgba, blend, damaged};

const MAX_LAYERS: usize = 1024;
/// The most pixels that are composited for the groups of one file, which bounds the time taken.
const MAX_GROUP_PIXELS: u64 = 1 << 30;
/// Marks a layer that is only there to be traced. The loader's own constant is mistaken.
const REFERENCE_LAYER: u16 = 0x40;
/// The header flag that says layers' opacities are filled in.
const LAYER_OPACITY_IS_VALID: u32 = 1;
/// The header flag that says each group is composited by itself, with its own mode and opacity.
const GROUPS_ARE_COMPOSITED: u32 = 2;

struct Layer {
    /// Whether it and all the groups around it are visible.
    is_shown: bool,
    is_group: bool,
    is_background: bool,
    /// The index of the group that it is composited into, if any.
    parent: Option<usize>,
    mode: BlendMode,
    opacity: u8,
    tileset: Option<u32>,
}

/// The picture of each frame.
pub(super) fn frames(header: &Header, frames: &[RawFrame<'_>]) -> Result<Vec<Image>, ArtError> {
    let bodies = |kind| frames.iter().flat_map(move |frame| frame.bodies(kind));
    let mut decoder = Decoder::new(header)?;
    bodies(TILESET).try_for_each(|body| decoder.add_tileset(body))?;
    let layers = layers(header, bodies(LAYER))?;
    let cels = frames.iter().map(|frame| {
        let cel = |body| {
            Some(parse_cel_chunk(body).ok()?.1)
                .filter(|it| usize::from(it.layer_index) < layers.len())
        };
        frame.bodies(CEL).map(cel).collect::<Option<Vec<_>>>().ok_or_else(damaged)
    });
    let cels = cels.collect::<Result<Vec<_>, _>>()?;
    let palette = Palette::default();
    let mut compositor =
        Compositor { header, layers: &layers, cels: &cels, decoder, palette, group_pixels: 0 };
    let picture = |(index, frame)| {
        compositor.palette.update(frame)?;
        compositor.frame(index)
    };
    frames.iter().enumerate().map(picture).collect()
}

fn layers<'a>(
    header: &Header,
    bodies: impl Iterator<Item = &'a [u8]>,
) -> Result<Vec<Layer>, ArtError> {
    let (mut layers, mut ancestry) = (Vec::<Layer>::new(), Vec::new());
    for body in bodies {
        if layers.len() == MAX_LAYERS {
            let cause = format!("the file has more than {MAX_LAYERS} layers");
            return Err(ArtError::new(cause, "merge some of them"));
        }
        let chunk = parse_layer_chunk(body).map_err(|_| damaged())?.1;
        ancestry.truncate(chunk.child_level.into());
        let group = ancestry.last().copied();
        let mut layer = Layer::new(header, &chunk)?;
        layer.is_shown &= group.is_none_or(|group: usize| layers[group].is_shown);
        layer.parent = group.filter(|_| header.flags & GROUPS_ARE_COMPOSITED != 0);
        ancestry.extend(layer.is_group.then_some(layers.len()));
        if layer.parent.is_some() {
            // Each group around a layer has a canvas in memory while the layer is drawn.
            Clip::check_pixel_count(
                u64::from(header.width) * u64::from(header.height) * ancestry.len() as u64,
            )?;
        }
        layers.push(layer);
    }
    Ok(layers)
}

impl Layer {
    fn new(header: &Header, chunk: &LayerChunk<'_>) -> Result<Self, ArtError> {
        use BlendMode::{Color, Hue, Luminosity, Normal, Saturation, Unknown};
        if matches!(chunk.layer_type, LayerType::Unknown(_))
            || matches!(chunk.blend_mode, Unknown(_))
        {
            return Err(ArtError::new(
                "the file has a layer of an unsupported kind",
                "export a PNG",
            ));
        }
        let is_background = chunk.flags.contains(LayerFlags::BACKGROUND);
        let has_opacity = header.flags & LAYER_OPACITY_IS_VALID != 0 && !is_background;
        let mode = match chunk.blend_mode {
            Hue | Saturation | Color | Luminosity if header.color_depth.bpp() == 16 => Normal,
            mode => mode,
        };
        Ok(Self {
            is_shown: chunk.flags.contains(LayerFlags::VISIBLE)
                && chunk.flags.bits() & REFERENCE_LAYER == 0,
            is_group: matches!(chunk.layer_type, LayerType::Group),
            is_background,
            parent: None,
            mode,
            opacity: if has_opacity { chunk.opacity } else { u8::MAX },
            tileset: chunk.tileset_index,
        })
    }
}

struct Compositor<'a> {
    header: &'a Header,
    layers: &'a [Layer],
    /// The cels of each frame.
    cels: &'a [Vec<CelChunk<'a>>],
    decoder: Decoder,
    /// The palette of the frame that is being drawn.
    palette: Palette,
    group_pixels: u64,
}

/// Something that is composited into a group or into the frame.
struct Item<'a> {
    layer: usize,
    /// A group has no cel.
    cel: Option<&'a CelChunk<'a>>,
}

impl<'a> Compositor<'a> {
    fn frame(&mut self, index: usize) -> Result<Image, ArtError> {
        // A group takes part only if something in it does.
        let (mut items, mut is_listed) = (Vec::new(), vec![false; self.layers.len()]);
        for cel in &self.cels[index] {
            let mut layer = usize::from(cel.layer_index);
            if !self.layers[layer].is_shown || std::mem::replace(&mut is_listed[layer], true) {
                continue;
            }
            items.push(Item { layer, cel: Some(cel) });
            while let Some(group) = self.layers[layer].parent.filter(|&it| !is_listed[it]) {
                items.push(Item { layer: group, cel: None });
                (layer, is_listed[group]) = (group, true);
            }
        }
        items.sort_by_key(|item| {
            let z_index = item.cel.map_or(0, |cel| i32::from(cel.z_index));
            (item.layer as i32 + z_index, z_index)
        });
        // On a background layer, an indexed file's transparent index is an ordinary colour.
        let has_background = self.layers.iter().any(|it| it.is_background && it.is_shown);
        let backdrop = match has_background && self.decoder.depth() == 1 {
            true => self.colour(&[self.header.transparent_index], true),
            false => Image::CLEAR,
        };
        self.group(None, &items, backdrop)
    }

    fn group(
        &mut self,
        group: Option<usize>,
        items: &[Item<'a>],
        backdrop: Rgba,
    ) -> Result<Image, ArtError> {
        let mut canvas =
            Image::filled(self.header.width.into(), self.header.height.into(), backdrop);
        self.group_pixels += canvas.pixels().len() as u64;
        if self.group_pixels > MAX_GROUP_PIXELS {
            return Err(ArtError::new(
                "the file has too many large groups",
                "flatten some of them",
            ));
        }
        let layers = self.layers;
        for item in items.iter().filter(|item| layers[item.layer].parent == group) {
            let layer = &layers[item.layer];
            match item.cel {
                Some(cel) => self.draw_cel(&mut canvas, cel, layer)?,
                None => {
                    let inner = self.group(Some(item.layer), items, Image::CLEAR)?;
                    canvas = Image::from_fn(canvas.width(), canvas.height(), |x, y| {
                        composite(canvas.get(x, y), inner.get(x, y), layer.mode, layer.opacity)
                    });
                }
            }
        }
        Ok(canvas)
    }

    fn draw_cel(
        &mut self,
        canvas: &mut Image,
        cel: &CelChunk<'_>,
        layer: &Layer,
    ) -> Result<(), ArtError> {
        let original = match cel.content {
            CelContent::LinkedCel { frame_position } => {
                let mut cels = self.cels.get(usize::from(frame_position)).into_iter().flatten();
                cels.find(|it| it.layer_index == cel.layer_index).ok_or_else(damaged)?
            }
            _ => cel,
        };
        let Bitmap { width, bytes } = self.decoder.decode(&original.content, layer.tileset)?;
        let opacity = blend::multiply(layer.opacity.into(), cel.opacity.into()) as u8;
        for (nth, pixel) in bytes.chunks(self.decoder.depth()).enumerate() {
            // Negative places wrap round to ones that are off the canvas too.
            let x = ((nth % width) as u32).wrapping_add_signed(cel.x.into());
            let y = ((nth / width) as u32).wrapping_add_signed(cel.y.into());
            let source = self.colour(pixel, layer.is_background);
            canvas.set(x, y, composite(canvas.get(x, y), source, layer.mode, opacity));
        }
        Ok(())
    }

    fn colour(&self, pixel: &[u8], is_on_background: bool) -> Rgba {
        match *pixel {
            [red, green, blue, alpha] => [red, green, blue, alpha],
            [grey, alpha] => [grey, grey, grey, alpha],
            [index] if is_on_background || index != self.header.transparent_index => {
                self.palette.colours.get(usize::from(index)).copied().unwrap_or(Image::CLEAR)
            }
            _ => Image::CLEAR,
        }
    }
}
