//! The hardware: memory, drawing, text, sound, buttons and random numbers.

pub mod audio;
pub mod display;
pub mod font;
pub mod ram;

use audio::Audio;
use ram::Ram;

/// Everything that a cart's API calls act on.
#[derive(Default)]
pub struct Machine {
    pub ram: Ram,
    pub audio: Audio,
    /// Virtual CPU cycles spent in API calls since the console last took them.
    pub cycles: u32,
}
