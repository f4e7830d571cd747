//! Tests of the compiler and the engine together, a module for each topic.

mod baking;
mod cell_cache;
mod changes;
mod colour;
mod cutting;
mod detail;
mod fixtures;
mod fonts;
mod hue;
mod layers;
mod look;
mod materials;
mod movement;
mod overlay;
mod picking;
mod ray_caster;
mod rooms;
mod scene_colours;
mod sealing;
mod sprites;
mod underfoot;
mod vectors;
mod wild;
mod world;
