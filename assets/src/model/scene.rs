//! A scene, and what moves or shines in it.

use std::rc::Rc;

use isolume_core::format::CameraSettings;

use super::{DefinitionId, Geometry, Layout, Shadows, Traits};
use crate::diagnostic::Location;
use crate::xml::Node;

pub(crate) use crate::art::Rgb;

#[derive(Debug)]
pub(crate) struct Scene {
    pub name: String,
    pub geometry: Geometry,
    pub layout: Layout,
    pub shadows: Shadows,
    pub dither: bool,
    pub soft_shadows: bool,
    pub colours: Colours,
    /// All that it defines, placed or not.
    pub definitions: Vec<DefinitionId>,
    pub actors: Vec<Actor>,
    pub lights: Vec<Light>,
    pub cameras: Vec<Camera>,
    pub events: Vec<Event>,
    pub emitters: Vec<Emitter>,
    pub custom: Custom,
    pub at: Location,
}

/// What `<head>` says about light and colour.
#[derive(Debug, Default)]
pub(crate) struct Colours {
    pub global: Option<GlobalLight>,
    pub palette: Option<Vec<Rgb>>,
    /// The lights that the game will make, at their strength.
    pub run_time_lights: Vec<Rgb>,
    /// The lights that a room has besides the global one: in its tints and its shadows.
    pub room_lights: Vec<Rgb>,
    pub emissive: Vec<Rgb>,
    pub cycles: Vec<Cycle>,
    pub hud: Vec<Rgb>,
    /// Those of emissive particles. Unlike `emissive`, they do not change how art is lit.
    pub particles: Vec<Rgb>,
    /// Those of icons, portraits and speech, which are kept as the HUD's are.
    pub overlay: Vec<Rgb>,
}

impl Colours {
    /// The global light's colour times its intensity.
    pub fn global_light(&self) -> Rgb {
        self.global.map_or([0; 3], |light| dimmed(light.colour, light.intensity))
    }

    /// The colours of every cycle, one cycle after another.
    pub fn cycling(&self) -> impl Iterator<Item = Rgb> {
        self.cycles.iter().flat_map(|cycle| &cycle.colours).copied()
    }

    /// The colours that ignore light.
    pub fn unlit(&self) -> impl Iterator<Item = Rgb> {
        self.cycling().chain(self.emissive.iter().copied())
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct GlobalLight {
    pub colour: Rgb,
    /// Percent.
    pub intensity: f64,
    /// The percentage of it that floors, walls along x and walls along y receive.
    pub facings: [f64; 3],
}

impl GlobalLight {
    pub const NONE: Self = Self { colour: [255; 3], intensity: 0.0, facings: [100.0; 3] };
}

/// Colours that take one another's places in turn.
#[derive(Clone, Debug)]
pub(crate) struct Cycle {
    pub colours: Vec<Rgb>,
    pub millis: u32,
}

/// An `<object>`, a `<character>` or a `<platform>`.
#[derive(Debug)]
pub(crate) struct Actor {
    pub id: Option<String>,
    pub definition: DefinitionId,
    pub position: [f64; 3],
    /// Degrees, from 0 up to 360.
    pub orientation: f64,
    pub is_character: bool,
    /// An index into its definition's animations.
    pub animation: usize,
    pub traits: Traits,
    pub scale: f64,
    /// Whether the scaling under its feet applies to it.
    pub scaled: bool,
    pub prop: Option<super::Prop>,
    /// Only a `<platform>` has one.
    pub path: Option<PlatformPath>,
    pub custom: Custom,
    pub at: Location,
}

#[derive(Debug)]
pub(crate) struct PlatformPath {
    /// In units a second.
    pub speed: f64,
    pub is_running: bool,
    /// Each place and the wait there, as the pack has them.
    pub points: Vec<([f64; 3], u32)>,
}

#[derive(Debug)]
pub(crate) struct Light {
    pub id: Option<String>,
    pub position: [f64; 3],
    /// 0 for a sun.
    pub size: f64,
    pub colour: Rgb,
    /// Percent, as are `decay` and `flicker`.
    pub intensity: f64,
    pub decay: f64,
    pub flicker: f64,
    pub bump: bool,
    pub enabled: bool,
    pub custom: Custom,
    pub at: Location,
}

#[derive(Debug)]
pub(crate) struct Camera {
    pub id: Option<String>,
    pub position: [f64; 3],
    /// An index into the scene's actors.
    pub follow: Option<usize>,
    /// As the pack has them, but for the camera's index.
    pub settings: CameraSettings,
    pub at: Location,
}

/// A `<particles>` element.
#[derive(Debug)]
pub(crate) struct Emitter {
    pub id: Option<String>,
    /// An index into the scene's actors: the one that `origin` is measured from.
    pub follow: Option<usize>,
    pub origin: [f64; 3],
    pub size: [f64; 3],
    /// Births a second.
    pub rate: f64,
    pub kind: isolume_core::Particles,
    pub at: Location,
}

/// A region whose far sides lie outside it.
#[derive(Debug)]
pub(crate) struct Event {
    pub name: String,
    pub origin: [f64; 3],
    pub size: [f64; 3],
    pub custom: Custom,
    pub at: Location,
}

/// The attributes and children of an element that mean nothing to the engine, kept for the game.
#[derive(Clone, Debug, Default)]
pub(crate) struct Custom {
    /// The element's own name.
    pub element: String,
    pub attributes: Vec<(String, String)>,
    pub children: Vec<Rc<Node>>,
    pub text: String,
}

impl Custom {
    /// A description that is equal for equal data, wherever that was written.
    pub fn describe(&self) -> String {
        fn node(it: &Rc<Node>) -> String {
            let attributes: Vec<_> = it.attributes.iter().map(|it| (&it.name, &it.value)).collect();
            format!("{:?}[{}]", (&it.name, attributes, &it.text), nodes(&it.children))
        }
        fn nodes(all: &[Rc<Node>]) -> String {
            all.iter().map(node).collect()
        }
        format!("{:?}[{}]", (&self.attributes, &self.text), nodes(&self.children))
    }
}

/// A colour at a percentage of its strength.
pub(crate) fn dimmed(colour: Rgb, percent: f64) -> Rgb {
    colour.map(|channel| (f64::from(channel) * percent / 100.0).round() as u8)
}

impl Scene {
    /// Every id in the scene, and where its element is.
    pub fn ids(&self) -> Vec<(&str, Location)> {
        let planes = &self.geometry.planes;
        let all = (planes.iter().map(|it| (&it.id, it.at)))
            .chain(planes.iter().flat_map(|it| &it.holes).map(|it| (&it.id, it.at)))
            .chain(self.actors.iter().map(|it| (&it.id, it.at)))
            .chain(self.emitters.iter().map(|it| (&it.id, it.at)))
            .chain(self.lights.iter().map(|it| (&it.id, it.at)))
            .chain(self.layout.areas.iter().filter(|it| !it.is_part).map(|it| (&it.id, it.at)))
            .chain(self.cameras.iter().map(|it| (&it.id, it.at)));
        let mut ids: Vec<_> = all.filter_map(|(id, at)| Some((id.as_deref()?, at))).collect();
        // All the faces of a flight of stairs have its id.
        ids.dedup();
        ids
    }
}
