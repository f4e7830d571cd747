//! Plays the host's replay of the skirmish.
#![no_std]
#![no_main]

isolume_qemu::replay!(isolume_skirmish::Skirmish);
