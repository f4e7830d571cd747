//! A scene as plain numbers, and as XML.

use isolume_assets::{Compiled, Image};

use crate::Project;

/// x, y and z, in world units.
pub type Point = [f64; 3];

/// Everything that decides the `facing` and `light` views. The grid is 1 unit, so planes and blocks
/// must have whole coordinates.
#[derive(Clone, Debug)]
pub struct Scene {
    /// Otherwise it is FFilmation's.
    pub pixel_projection: bool,
    /// Scales the whole picture.
    pub zoom: f64,
    /// Width and height in pixels; both even.
    pub screen: [u32; 2],
    /// Near the middle of the screen.
    pub camera: Point,
    /// White light everywhere, in percent.
    pub global: u8,
    /// Floors and walls.
    pub planes: Vec<Plane>,
    /// Boxes.
    pub blocks: Vec<Block>,
    /// Point lights and suns.
    pub lights: Vec<Light>,
    /// Characters.
    pub actors: Vec<Actor>,
}

/// A rectangle: its corners are equal on exactly one axis.
#[derive(Clone, Debug)]
pub struct Plane {
    /// The least corner.
    pub min: Point,
    /// The greatest corner.
    pub max: Point,
    /// Where they overlap, the later one decides.
    pub holes: Vec<Hole>,
    /// Whether it casts shadows.
    pub casts: bool,
    /// Whether it takes any light but the global one.
    pub receives_lights: bool,
    /// Whether shadows fall on it.
    pub receives_shadows: bool,
}

/// The `n`th hole of plane `p` has the id `hole{p}_{n}`.
#[derive(Clone, Copy, Debug)]
pub struct Hole {
    /// Its least `u` and `v`, from the plane's least corner.
    pub at: [f64; 2],
    /// Along `u` and `v`.
    pub size: [f64; 2],
    /// Whether sight and light pass.
    pub open: bool,
}

/// A box.
#[derive(Clone, Copy, Debug)]
pub struct Block {
    /// The least corner.
    pub min: Point,
    /// The greatest corner.
    pub max: Point,
    /// Which of `src1` to `src6` it has.
    pub sides: [bool; 6],
}

/// The `n`th light has the id `light{n}`.
#[derive(Clone, Copy, Debug)]
pub struct Light {
    /// Where it is.
    pub at: Point,
    /// 0 for a sun.
    pub size: f64,
    /// In percent.
    pub decay: u8,
    /// In percent.
    pub intensity: u8,
    /// Red, green and blue.
    pub colour: [u8; 3],
}

/// A character whose sprite is a full rectangle. The `n`th has the id `actor{n}`.
#[derive(Clone, Copy, Debug)]
pub struct Actor {
    /// The middle of its base.
    pub at: Point,
    /// Its body, seen from above.
    pub shape: Shape,
    /// Its body's height.
    pub height: f64,
    /// Its sprite's width (even) and height, in pixels before the zoom.
    pub sprite: [u32; 2],
}

/// A body's footprint.
#[derive(Clone, Copy, Debug)]
pub enum Shape {
    /// Of this radius.
    Cylinder(f64),
    /// Of this size along x and y.
    Box([f64; 2]),
}

impl Default for Scene {
    fn default() -> Self {
        let (planes, blocks, lights, actors) = Default::default();
        Self {
            pixel_projection: true,
            zoom: 1.0,
            screen: [160, 128],
            camera: [0.0; 3],
            global: 20,
            planes,
            blocks,
            lights,
            actors,
        }
    }
}

impl Plane {
    /// With no holes, casting and receiving.
    pub fn new(min: Point, max: Point) -> Self {
        Self {
            min,
            max,
            holes: Vec::new(),
            casts: true,
            receives_lights: true,
            receives_shadows: true,
        }
    }

    /// The axis that it is flat along.
    pub fn flat(&self) -> usize {
        (0..3).find(|&axis| self.min[axis] == self.max[axis]).expect("a flat plane")
    }

    /// The axes that `u` and `v` run along.
    pub fn axes(&self) -> [usize; 2] {
        [[1, 2], [0, 2], [0, 1]][self.flat()]
    }

    fn xml(&self, number: usize) -> String {
        let [u, v] = self.axes().map(|axis| self.max[axis] - self.min[axis]);
        let (tag, shape) = [
            ("wall", r#"src="Plaster" direction="vertical" size"#),
            ("wall", r#"src="Brick" size"#),
            ("floor", r#"src="Stone" width"#),
        ][self.flat()];
        let flags = [
            ("castShadows", self.casts),
            ("receiveLights", self.receives_lights),
            ("receiveShadows", self.receives_shadows),
        ];
        let flags =
            flags.map(|(name, on)| if on { String::new() } else { format!(r#" {name}="false""#) });
        let holes = each(&self.holes, |n, Hole { at: [u, v], size: [width, height], open }| {
            format!(
                r#"<hole id="hole{number}_{n}" u="{u}" v="{v}" width="{width}" height="{height}" open="{open}"/>"#
            )
        });
        format!(
            r#"<{tag} {} {shape}="{u}" height="{v}"{}>{holes}</{tag}>"#,
            position(self.min),
            flags.concat()
        )
    }
}

impl Block {
    /// With every side but the bottom.
    pub fn new(min: Point, max: Point) -> Self {
        Self { min, max, sides: [true, true, true, true, true, false] }
    }

    /// The sides that it has.
    pub fn planes(&self) -> impl Iterator<Item = Plane> {
        let places = [
            (1, self.min),
            (0, self.max),
            (1, self.max),
            (0, self.min),
            (2, self.max),
            (2, self.min),
        ];
        places.into_iter().zip(self.sides).filter(|(_, exists)| *exists).map(
            |((axis, corner), _)| {
                let mut side = Plane::new(self.min, self.max);
                (side.min[axis], side.max[axis]) = (corner[axis], corner[axis]);
                side
            },
        )
    }
}

impl Actor {
    /// The least and greatest corners of its body.
    pub fn bounds(&self) -> [Point; 2] {
        let [across, along] = match self.shape {
            Shape::Cylinder(radius) => [radius; 2],
            Shape::Box(size) => size.map(|side| side / 2.0),
        };
        let [x, y, z] = self.at;
        [[x - across, y - along, z], [x + across, y + along, z + self.height]]
    }

    fn definition(&self, n: usize) -> String {
        let body = match self.shape {
            Shape::Cylinder(radius) => format!(r#"cylinder radius="{radius}""#),
            Shape::Box([width, depth]) => format!(r#"box width="{width}" depth="{depth}""#),
        };
        format!(
            r#"<objectDefinition name="Actor{n}"><displayModel><sprite angle="0" src="Actor{n}"/></displayModel><collisionModel><{body} height="{}"/></collisionModel></objectDefinition>"#,
            self.height
        )
    }
}

impl Scene {
    /// Pixels for a unit of x or y, and for a unit of z.
    pub fn scales(&self) -> [f64; 2] {
        let upright = if self.pixel_projection { self.zoom } else { 0.7906 * self.zoom };
        [if self.pixel_projection { upright } else { upright * 2.0 / 5f64.sqrt() }, upright]
    }

    /// Where a point lies on the endless picture of the scene.
    pub fn project(&self, [x, y, z]: Point) -> [f64; 2] {
        let [level, upright] = self.scales();
        [level * (x + y), level * (y - x) / 2.0 - upright * z]
    }

    /// The point at height `z` that lies at a place on that picture.
    pub fn unproject(&self, [across, down]: [f64; 2], z: f64) -> Point {
        let [level, upright] = self.scales();
        let down = down + upright * z;
        [(across / 2.0 - down) / level, (across / 2.0 + down) / level, z]
    }

    /// The place on that picture at the middle of the screen.
    pub fn centre(&self) -> [f64; 2] {
        self.project(self.camera).map(f64::round)
    }

    /// The scene file. Its camera stands on a whole pixel, so how cameras round does not matter.
    pub fn xml(&self) -> String {
        let projection = if self.pixel_projection { r#" projection="pixel""# } else { "" };
        let (zoom, global) = (self.zoom, self.global);
        let definitions = each(&self.actors, |n, actor| actor.definition(n));
        let body = [
            format!("<camera {}/>\n", position(self.unproject(self.centre(), self.camera[2]))),
            each(&self.planes, |n, plane| plane.xml(n)),
            each(&self.blocks, |_, Block { min, max, sides }| {
                let [x, y, z] = [0, 1, 2].map(|axis| max[axis] - min[axis]);
                let sides = (1..).zip(sides).filter(|(_, exists)| **exists);
                let sides: String = sides.map(|(n, _)| format!(r#" src{n}="Wood""#)).collect();
                format!(r#"<box {} sizex="{x}" sizey="{y}" sizez="{z}"{sides}/>"#, position(*min))
            }),
            each(&self.lights, |n, Light { at, size, decay, intensity, colour: [r, g, b] }| {
                let place = position(*at);
                format!(
                    r##"<light id="light{n}" {place} size="{size}" decay="{decay}" intensity="{intensity}" color="#{r:02x}{g:02x}{b:02x}"/>"##
                )
            }),
            each(&self.actors, |n, actor| {
                format!(
                    r#"<character id="actor{n}" definition="Actor{n}" {}/>"#,
                    position(actor.at)
                )
            }),
        ];
        format!(
            r#"<scene gridsize="1" levelsize="1" zoom="{zoom}"{projection}>
<head><definitions src="kit.xml"/><light intensity="{global}"/>
{definitions}</head><body>
{}</body></scene>"#,
            body.concat()
        )
    }

    /// Compiles [`Self::xml`], with a sprite of one colour for each actor.
    pub fn compile(&self) -> Compiled {
        let project =
            self.actors.iter().enumerate().fold(Project::default(), |project, (n, actor)| {
                let colour = [0, 1, 2].map(|bit| if (n % 7 + 1) >> bit & 1 == 1 { 255 } else { 0 });
                let sprite = Image::filled(
                    actor.sprite[0],
                    actor.sprite[1],
                    [colour[0], colour[1], colour[2], 255],
                );
                project.image(&format!("Actor{n}"), &sprite)
            });
        project.compile(&self.xml())
    }
}

fn position([x, y, z]: Point) -> String {
    format!(r#"x="{x}" y="{y}" z="{z}""#)
}

fn each<T>(items: &[T], line: impl Fn(usize, &T) -> String) -> String {
    items.iter().enumerate().map(|(n, item)| line(n, item) + "\n").collect()
}
