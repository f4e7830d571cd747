//! Entities, the loop, the console and replays, through the public API.

mod combat;
mod console;
mod entities;
mod field;
mod graph;
mod messages;
mod replays;
mod tasks;
mod timing;
