//! `<materialDefinition>`s, read when they are first used.

use std::collections::HashMap;

use super::LENGTH;
use super::frames::gap;
use super::head::Head;
use crate::art::{ArtError, Image, Sheet, report_art};
use crate::diagnostic::Report;
use crate::model::{
    Door, Facing, Fence, ImageId, Layer, Library, Material, MaterialId, MaterialKind, Noise, View,
    Window,
};
use crate::options::Options;
use crate::surface::IsometricTile;
use crate::xml::{Fields, Node, Text, value};
use crate::{limits, placeholder};

/// Resolves one scene's material names into the pack's [`Library`].
pub(super) struct Materials<'a> {
    head: &'a Head,
    library: &'a mut Library,
    options: &'a Options,
    view: View,
    report: &'a Report,
    /// Each material read so far, and how many parts it has.
    resolved: HashMap<String, (MaterialId, usize)>,
    images: HashMap<String, ImageId>,
    /// The definitions being read, outermost first, and their parts so far.
    open: Vec<(&'a str, usize)>,
}

type Reader<'a> = fn(&mut Materials<'a>, &Fields<'_>) -> Option<MaterialKind>;

impl<'a> Materials<'a> {
    pub fn new(
        head: &'a Head,
        library: &'a mut Library,
        options: &'a Options,
        view: View,
        report: &'a Report,
    ) -> Self {
        let (resolved, images, open) = Default::default();
        Self { head, library, options, view, report, resolved, images, open }
    }

    /// The material called `name`. After an error it is the default one.
    pub fn get(&mut self, name: Text<'_>) -> MaterialId {
        let (id, parts) = self.resolved.get(name.value).copied().unwrap_or_else(|| {
            let resolved = self.resolve(name);
            self.resolved.insert(name.value.to_owned(), resolved);
            resolved
        });
        if let Some((_, total)) = self.open.last_mut() {
            *total += parts;
        }
        id
    }

    fn resolve(&mut self, name: Text<'_>) -> (MaterialId, usize) {
        let (mut at, mut parts) = (name.at, 1);
        let (name, kind) = if let Some((defined, node)) = self.head.materials.get(name.value) {
            at = node.at;
            let kind = self.enter(defined, name).and_then(|()| {
                let kind = self.definition(node);
                parts = self.open.pop()?.1;
                kind
            });
            (defined, kind)
        } else if name.value.eq_ignore_ascii_case("default") {
            ("default", Some(MaterialKind::Default))
        } else if name.value.eq_ignore_ascii_case("invisible") {
            ("invisible", Some(MaterialKind::Invisible))
        } else {
            let known = self.head.materials.names().chain(["default", "invisible"]);
            let otherwise = "add a <materialDefinition>, or include the file that has it";
            self.head.undefined("material", name, known, otherwise, self.report);
            (name.value, Some(self.stand_in(name.value)))
        };
        if parts - 1 > limits::MATERIAL_PARTS {
            let cause = format!("`{name}` is made of {} materials, counting every use", parts - 1);
            self.report.error(at, cause, format!("the limit is {}", limits::MATERIAL_PARTS));
            parts = 1;
        }
        let kind = kind.unwrap_or(MaterialKind::Default);
        (self.library.add_material(Material { name: name.to_owned(), kind, at }), parts)
    }

    fn enter(&mut self, name: &'a str, used: Text<'_>) -> Option<()> {
        let cause = if let Some(start) = self.open.iter().position(|(open, _)| *open == name) {
            let chain: Vec<_> = self.open[start..].iter().map(|(name, _)| *name).collect();
            format!("`{name}` is made of itself: {} -> {name}", chain.join(" -> "))
        } else if self.open.len() > limits::MATERIAL_PARTS {
            format!("materials nest more than {} deep", limits::MATERIAL_PARTS)
        } else {
            self.open.push((name, 1));
            return Some(());
        };
        self.report.error(used.at, cause, "use a plain tile material here");
        None
    }

    fn stand_in(&mut self, name: &str) -> MaterialKind {
        let diffuse = self.library.add_image(placeholder::tile(name, self.view));
        MaterialKind::Tile { diffuse, bump: None }
    }

    fn definition(&mut self, node: &Node) -> Option<MaterialKind> {
        let readers: [(&str, Reader<'a>); 10] = [
            ("tile", Self::tile),
            ("diamond", Self::isometric),
            ("cube", Self::isometric),
            ("clip", Self::clip),
            ("perlin", Self::perlin),
            ("door", Self::door),
            ("window", Self::window),
            ("fence", Self::fence),
            ("procedural", Self::procedural),
            ("invisible", |_, _| Some(MaterialKind::Invisible)),
        ];
        let fields = Fields::parameters(node, self.report);
        fields.ignore(&["name"]);
        fields.required("type")?;
        let kind = fields.keyword("type", &readers)?(self, &fields)?;
        if !matches!(kind, MaterialKind::Procedural { .. } | MaterialKind::Invisible) {
            fields.warn_of_others();
        }
        Some(kind)
    }

    fn part(&mut self, fields: &Fields<'_>, name: &'static str) -> Option<MaterialId> {
        fields.required(name).map(|name| self.get(name))
    }

    fn image(&mut self, name: Text<'_>) -> Option<ImageId> {
        if let Some(id) = self.images.get(name.value) {
            return Some(*id);
        }
        let image: Image = match self.head.has_art(name, self.report) {
            true => {
                let image = self.decode(name.value);
                image.map_err(|error| report_art(self.report, name.at, &error)).ok()?
            }
            false => placeholder::tile(name.value, self.view),
        };
        let id = self.library.add_image(image);
        self.images.insert(name.value.to_owned(), id);
        Some(id)
    }

    fn decode(&mut self, name: &str) -> Result<Image, ArtError> {
        self.library.spend(0, 0)?;
        let image = self.head.media.borrow_mut().image(name)?;
        self.library.spend(image.pixels().len(), 0).map(|()| image)
    }

    fn maps(&mut self, fields: &Fields<'_>) -> Option<(ImageId, Option<ImageId>)> {
        let bump = fields.text("bump").filter(|name| self.head.has_art(*name, self.report));
        let bump = bump.and_then(|name| self.image(name)).and_then(|it| self.frame(fields, it));
        let key = fields.parsed("key", value::colour);
        let diffuse = self.image(fields.required("diffuse")?)?;
        let diffuse = self.frame(fields, diffuse)?;
        let keyed = key.map(|key| self.library.images[diffuse.0].keyed(key));
        Some((keyed.map_or(diffuse, |image| self.library.add_image(image)), bump))
    }

    fn tile(&mut self, fields: &Fields<'_>) -> Option<MaterialKind> {
        let (diffuse, bump) = self.maps(fields)?;
        match IsometricTile::find(&self.library.images[diffuse.0]).filter(|it| it.is_plain) {
            Some(tile) => self.unsheared(fields, &tile, (diffuse, bump)),
            None => Some(MaterialKind::Tile { diffuse, bump }),
        }
    }

    fn isometric(&mut self, fields: &Fields<'_>) -> Option<MaterialKind> {
        let maps = self.maps(fields)?;
        let Some(tile) = IsometricTile::find(&self.library.images[maps.0.0]) else {
            let remedy =
                "draw it at least 4 pixels wide, on a clear background or one of the colour `key`";
            self.report.error(fields.at("diffuse"), "this image shows no diamond or cube", remedy);
            return None;
        };
        self.unsheared(fields, &tile, maps)
    }

    /// The flat tiles that a diamond or a cube is made of.
    fn unsheared(
        &mut self,
        fields: &Fields<'_>,
        tile: &IsometricTile,
        (diffuse, bump): (ImageId, Option<ImageId>),
    ) -> Option<MaterialKind> {
        let side = fields.whole("size", 2..=1024).map_or(tile.side(), |it| it.next_multiple_of(2));
        let [width, height] = tile.size(side);
        let spent = Image::check_size(width, height)
            .and_then(|()| self.library.spend(6 * (width * height) as usize, 0));
        spent.map_err(|error| report_art(self.report, fields.at("diffuse"), &error)).ok()?;
        let flat = |library: &mut Library, facing| {
            let mut face = |id: ImageId| {
                let [own, wanted] = [id, diffuse].map(|it| &library.images[it.0]);
                library.add_image(tile.face(
                    &own.resized(wanted.width(), wanted.height()),
                    facing,
                    side,
                ))
            };
            MaterialKind::Tile { diffuse: face(diffuse), bump: bump.map(face) }
        };
        if !tile.is_cube() {
            return Some(flat(self.library, Facing::Floor));
        }
        let (name, at) = (self.open.last()?.0, fields.node.at);
        Some(MaterialKind::Cube([Facing::Floor, Facing::WallX, Facing::WallY].map(|facing| {
            let kind = flat(self.library, facing);
            self.library.add_material(Material { name: name.into(), kind, at })
        })))
    }

    /// One frame of an image, if the material cuts it up as a sheet.
    fn frame(&mut self, fields: &Fields<'_>, image: ImageId) -> Option<ImageId> {
        let [spacing, margin] =
            ["spacing", "margin"].map(|it| fields.parsed(it, gap).unwrap_or([0; 2]));
        let index = fields.whole("frame", 0..=u32::MAX).unwrap_or(0);
        let Some(frame) = fields.parsed("sheet", |it| value::size(it, Image::MAX_SIDE)) else {
            return Some(image);
        };
        let cut = Sheet { frame, spacing, margin }.frame(&self.library.images[image.0], index);
        let cut = cut.map_err(|error| report_art(self.report, fields.at("frame"), &error)).ok()?;
        Some(self.library.add_image(cut))
    }

    fn clip(&mut self, fields: &Fields<'_>) -> Option<MaterialKind> {
        let (diffuse, bump) = self.maps(fields)?;
        if self.library.images[diffuse.0].is_translucent() {
            let cause = "this image is partly clear, but a plane can only be opaque or open: \
                         an alpha under 128 makes a hole";
            let remedy = "make each pixel opaque or wholly clear, or show it as an object's sprite";
            self.report.warning("faint", fields.at("diffuse"), cause, remedy);
        }
        Some(MaterialKind::Clip { diffuse, bump })
    }

    fn perlin(&mut self, fields: &Fields<'_>) -> Option<MaterialKind> {
        let base = self.part(fields, "base");
        let mut layers = Vec::new();
        for (index, layer) in fields.children("layer").enumerate() {
            let layer = Fields::parameters(layer, self.report);
            let (material, noise) = (self.part(&layer, "material"), self.noise(&layer, index));
            layers.extend(material.zip(noise).map(|(material, noise)| Layer { material, noise }));
        }
        Some(MaterialKind::Perlin { base: base?, layers })
    }

    fn noise(&self, layer: &Fields<'_>, index: usize) -> Option<Noise> {
        let inline = layer.child("noise").filter(|node| node.text.is_empty());
        let node = match inline {
            Some(node) => node,
            None => {
                let (name, noises) = (layer.required("noise")?, &self.head.noises);
                let found = noises.get(name.value);
                if found.is_none() {
                    let otherwise = "add a <noiseDefinition>, or write its values inside <noise>";
                    self.head.undefined("noise", name, noises.names(), otherwise, self.report);
                }
                found?.1
            }
        };
        let fields = Fields::parameters(node, self.report);
        let size = |name| fields.number(name, LENGTH).filter(|size| *size > 0.0);
        let (across, down) = (size("baseX"), size("baseY"));
        let base = [across.or(down), down.or(across)].map(|size| size.unwrap_or(64.0).max(1.0));
        // FFilmation takes 0 to mean any seed. Ours must not change from one run to the next.
        let any = placeholder::hash(self.open.last()?.0).wrapping_add(2 * index as u32) | 1;
        Some(Noise {
            seed: fields.whole("seed", 0..=u32::MAX).filter(|seed| *seed != 0).unwrap_or(any),
            base,
            octaves: fields.whole("octaves", 0..=64).unwrap_or(1).clamp(1, 8),
            fractal: fields.switch("fractal").unwrap_or(true),
        })
    }

    /// What doors and windows share: frame, frame size, width, height and position.
    fn opening(&mut self, fields: &Fields<'_>) -> (Option<MaterialId>, [f64; 4]) {
        let frame_size = fields.number("framesize", LENGTH).unwrap_or(0.0);
        fields.text("frame");
        let frame = if frame_size > 0.0 { self.part(fields, "frame") } else { None };
        let size = |name| fields.required_number(name, 1.0..=*LENGTH.end());
        let position = fields.number("position", -100.0..=100.0).unwrap_or(0.0);
        (frame, [frame_size, size("width"), size("height"), position])
    }

    fn door(&mut self, fields: &Fields<'_>) -> Option<MaterialKind> {
        let (base, door) = (self.part(fields, "base"), self.part(fields, "door"));
        let (frame, [frame_size, width, height, position]) = self.opening(fields);
        let (base, door) = (base?, door?);
        Some(MaterialKind::Door(Door { base, frame, door, width, height, position, frame_size }))
    }

    fn window(&mut self, fields: &Fields<'_>) -> Option<MaterialKind> {
        let (base, errors) = (self.part(fields, "base"), self.report.error_count());
        let (frame, [frame_size, width, height, position]) = self.opening(fields);
        if self.report.error_count() > errors {
            return None;
        }
        let separation = fields.number("separation", LENGTH).unwrap_or(0.0);
        let [columns, rows] = fields.parsed("geometry", |it| value::size(it, 16)).unwrap_or([1, 1]);
        let bars = |panes: u32| f64::from(panes - 1) * frame_size;
        if bars(columns) >= width || bars(rows) >= height {
            let cause =
                format!("bars {frame_size} thick leave no space for {columns}x{rows} panes");
            let remedy = "use fewer panes, a smaller `framesize` or a larger window";
            self.report.error(fields.at("geometry"), cause, remedy);
            return None;
        }
        let base = base?;
        let window =
            Window { base, frame, width, height, position, frame_size, separation, columns, rows };
        Some(MaterialKind::Window(window))
    }

    fn fence(&mut self, fields: &Fields<'_>) -> Option<MaterialKind> {
        let width = fields.required_number("width", 1.0..=*LENGTH.end());
        let gap = fields.number("gap", LENGTH).unwrap_or(0.0);
        let irregular = fields.percent("irregular").unwrap_or(0.0);
        Some(MaterialKind::Fence(Fence { base: self.part(fields, "base")?, width, gap, irregular }))
    }

    fn procedural(&mut self, fields: &Fields<'_>) -> Option<MaterialKind> {
        let class = fields.required("classname")?;
        let known = &self.options.procedurals;
        if !known.contains_key(class.value) {
            let otherwise = "register it with `Compiler::procedural`";
            let known = known.keys().map(String::as_str);
            self.head.undefined("procedural class", class, known, otherwise, self.report);
            return Some(self.stand_in(class.value));
        }
        let children = fields.other_children().into_iter();
        let attributes =
            fields.other_attributes().into_iter().map(|it| (&it.name, it.value.trim()));
        let parameters = attributes.chain(children.map(|it| (&it.name, it.text.as_str())));
        let parameters = parameters.map(|(name, text)| (name.clone(), text.into())).collect();
        Some(MaterialKind::Procedural { class: class.value.to_owned(), parameters })
    }
}
