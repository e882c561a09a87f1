//! The four-channel synthesiser.

use super::ram::Ram;

pub const SAMPLE_RATE: u32 = 22050;

/// The answer to a `stat` call.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stat {
    Number(i32),
    Flag(bool),
}

#[derive(Default)]
pub struct Audio {}

impl Audio {
    /// Plays on for as many samples as `out` holds.
    pub fn mix(&mut self, _ram: &mut Ram, out: &mut [i16]) {
        out.fill(0);
    }

    /// `stat(n)`, if it is about sound.
    pub fn stat(&self, _n: i32) -> Option<Stat> {
        None
    }

    /// Plays what follows a `\a` in printed text. Returns how many bytes belong to it.
    pub fn play_text(&mut self, _ram: &mut Ram, _text: &[u8]) -> usize {
        0
    }

    /// Stops music and every sound.
    pub fn stop_all(&mut self) {}
}
