//! The heart of Isolume.
#![no_std]
