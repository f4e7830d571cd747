//! Tests of the compiler and the engine together, a module for each topic.

mod colour;
mod cutting;
mod materials;
mod movement;
mod overlay;
mod ray_caster;
mod sealing;
mod sprites;
