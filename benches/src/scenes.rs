//! The benchmark room, rooms that differ from it in one way each, and the ordinary worlds.

use isolume_assets::{Compiled, Compiler};

use crate::{Result, in_project};

const HALL: &str = include_str!("../scenes/hall.xml");

/// A scene's XML.
#[derive(Clone)]
pub struct Scene(String);

impl Scene {
    pub fn hall() -> Self {
        Self(HALL.into())
    }

    /// One of the ordinary worlds.
    pub fn world(name: &str) -> Result<Self> {
        Ok(Self(std::fs::read_to_string(in_project(&format!("benches/scenes/{name}.xml")))?))
    }

    /// Without the lines that start so, and with more in the body.
    fn changed(without: &str, with: impl Iterator<Item = String>) -> Self {
        let kept: Vec<_> = HALL.lines().filter(|it| !it.trim().starts_with(without)).collect();
        Self(kept.join("\n").replace("</body>", &(with.collect::<String>() + "</body>")))
    }

    /// With this many lights, all in view.
    pub fn with_lights(count: u32) -> Self {
        let lights = (0..count).map(|nth| {
            let ([x, y], colour) =
                (scattered(nth), ["ffc070", "408cff", "6cff6c"][nth as usize % 3]);
            format!("<light x='{x}' y='{y}' z='36' size='100' intensity='75' color='#{colour}'/>")
        });
        Self::changed("<light id=", lights)
    }

    /// With this many characters, nearly all in view.
    pub fn with_characters(count: u32) -> Self {
        let walker = |[x, y]: [u32; 2]| format!("<character definition='Walker' x='{x}' y='{y}'/>");
        Self::changed("<character", (0..count).map(scattered).map(walker))
    }

    /// The same view, with copies of the room's planes out of sight: `side * side` rooms in all.
    pub fn with_rooms(side: u32) -> Self {
        const PITCH: u32 = 640;
        let is_plane = |line: &&str| {
            ["<floor", "<wall", "<hole", "</wall", "<box"].iter().any(|it| line.starts_with(it))
        };
        let copies = (1..side * side).flat_map(|nth| {
            let offset = [nth % side * PITCH, nth / side * PITCH];
            HALL.lines().map(str::trim).filter(is_plane).map(move |line| match line {
                "</wall>" => line.into(),
                _ if line.starts_with("<hole") => line.replace("id=\"", &format!("id=\"r{nth}")),
                _ => increased(&increased(line, "x", offset[0]), "y", offset[1]),
            })
        });
        Self(HALL.replace("</body>", &(copies.collect::<String>() + "</body>")))
    }

    /// The same view, with `side * side` objects and as many lights out of sight.
    pub fn with_things_out_of_sight(side: u32) -> Self {
        let things = (0..side * side).map(|nth| {
            let place = format!("x='{}' y='{}'", 1000 + nth % side * 64, 1000 + nth / side * 64);
            format!("<object definition='Walker' {place}/><light {place} z='36' size='100'/>")
        });
        Self(HALL.replace("</body>", &(things.collect::<String>() + "</body>")))
    }

    pub fn with_cell_size(size: u32) -> Self {
        Self(HALL.replace("gridsize=\"16\"", &format!("gridsize=\"{size}\"")))
    }

    /// `kind` is what characters cast.
    pub fn with_shadows(kind: &str) -> Self {
        Self::with_attribute("shadows", kind)
    }

    pub fn with_attribute(name: &str, value: &str) -> Self {
        Self(HALL.replace("<scene ", &format!("<scene {name}='{value}' ")))
    }

    pub fn compile(&self) -> Result<Compiled> {
        let path = in_project("benches").join("scenes/hall.xml");
        Ok(Compiler::new().scene_xml(path, &self.0).compile()?)
    }
}

/// Points spread evenly over the floor in view, however many are taken.
fn scattered(nth: u32) -> [u32; 2] {
    let along = |step: u32| (80 + nth * step / 10) % 160;
    [90 + along(1208), 80 + along(912)]
}

/// An element with more added to one whole-number attribute, which is 0 if it is missing.
fn increased(element: &str, name: &str, by: u32) -> String {
    let start = format!(" {name}=\"");
    let found = element.split_once(&start).and_then(|(before, rest)| {
        let (value, after) = rest.split_once('"')?;
        Some(format!("{before}{start}{}\"{after}", value.parse::<u32>().ok()? + by))
    });
    found.unwrap_or_else(|| element.replacen(' ', &format!("{start}{by}\" "), 1))
}
