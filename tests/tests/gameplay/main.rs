//! Entities, the loop, the console and replays, through the public API.

// The adventure that `isolume new` writes knows itself by this name.
extern crate isolume_corridor as game;

mod adventure;
mod bodies;
mod combat;
mod console;
mod crowds;
mod dialogue;
mod entities;
mod field;
mod graph;
mod messages;
mod random;
mod replays;
mod runner;
mod saves;
mod sound;
mod tasks;
mod timing;
mod touch;
