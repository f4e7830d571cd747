//! What `<head>` says about light and colour.

use crate::limits;
use crate::model::{Colours, Cycle, GlobalLight, Rgb, dimmed};
use crate::xml::{Fields, value};

pub(super) const WHITE: Rgb = [255; 3];

/// Adds what a head or a definitions file declares. The first global light is kept.
pub(super) fn read(colours: &mut Colours, parent: &Fields<'_>) {
    let each = |name| parent.children(name).map(|node| Fields::new(node, parent.report));
    for light in each("light") {
        light.ignore(&["id", "type", "size", "decay"]);
        let colour = light.parsed("color", value::colour).unwrap_or(WHITE);
        let intensity = light.percent("intensity");
        let facings =
            ["floor", "horizontal", "vertical"].map(|it| light.percent(it).unwrap_or(100.0));
        let is_run_time = light.switch("runtime").unwrap_or(false);
        super::mistakes::warn_of_attributes(&light);
        if is_run_time {
            colours.run_time_lights.push(dimmed(colour, intensity.unwrap_or(100.0)));
        } else if colours.global.is_none() {
            let intensity = given_intensity(&light, intensity);
            colours.global = Some(GlobalLight { colour, intensity, facings });
        } else {
            let cause = "the scene already has a global light, so this one is not used";
            let remedy = "move it to <body>, or add runtime=\"true\" if the game will make it";
            parent.report.warning("repeat", light.node.at, cause, remedy);
        }
    }
    for emissive in each("emissive") {
        add_new(&mut colours.emissive, &emissive);
    }
    for hud in each("hud") {
        add_new(&mut colours.hud, &hud);
    }
    for cycle in each("cycle") {
        let millis = cycle.whole("ms", 1..=60_000).unwrap_or(100);
        match listed(&cycle) {
            Some(list) if list.len() < 2 => {
                cycle.error("a cycle has one colour", "list two or more")
            }
            Some(list) => colours.cycles.push(Cycle { colours: list, millis }),
            None => {}
        }
    }
    let cycling: usize = colours.cycles.iter().map(|cycle| cycle.colours.len()).sum();
    let reserved = colours.emissive.len() + colours.hud.len() + cycling;
    if reserved > limits::RESERVED_COLOURS {
        let cause = format!("there are {reserved} emissive, cycling and HUD colours");
        parent.error(cause, format!("the limit is {}", limits::RESERVED_COLOURS));
        (colours.emissive, colours.hud, colours.cycles) = Default::default();
    }
}

/// A light with no `intensity` is off, as in FFilmation, which is seldom what was meant.
pub(super) fn given_intensity(light: &Fields<'_>, intensity: Option<f64>) -> f64 {
    if light.text("intensity").is_none() {
        let cause = "this light has no `intensity`, so it gives no light";
        light.report.warning("dark", light.node.at, cause, "add intensity=\"80\", say");
    }
    intensity.unwrap_or(0.0)
}

fn listed(fields: &Fields<'_>) -> Option<Vec<Rgb>> {
    fields.required("colors")?;
    fields.parsed("colors", |text| value::words(text).map(value::colour).collect())
}

fn add_new(list: &mut Vec<Rgb>, fields: &Fields<'_>) {
    for colour in listed(fields).unwrap_or_default() {
        if list.len() <= limits::RESERVED_COLOURS && !list.contains(&colour) {
            list.push(colour);
        }
    }
}
