//! The four-channel synthesiser.

use super::ram::Ram;

pub const SAMPLE_RATE: u32 = 22050;

#[derive(Default)]
pub struct Audio {}

impl Audio {
    /// Plays on for as many samples as `out` holds.
    pub fn mix(&mut self, _ram: &mut Ram, out: &mut [i16]) {
        out.fill(0);
    }
}
