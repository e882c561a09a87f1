//! One channel's sound: the oscillator, the fade from each tick into the next, and the filters.

use super::oscillator::Oscillator;
use super::tone::{Tone, Wave};
use super::TICK;
use super::switches::Switches;
use crate::machine::ram::Ram;

/// Samples over which a tick's tone takes over from the last.
const CROSS_FADE: usize = 64;
/// The longest echo, in ticks.
const ECHO: usize = 4;

/// A tick, and a spare sample that rounds it up to whole vectors.
type Samples = [i16; TICK + 1];

pub struct Voice {
    oscillator: Oscillator,
    tone: Tone,
    /// The last ticks of output.
    past: [Samples; ECHO],
    /// Which of them is the newest.
    newest: usize,
    /// How many ticks ago the last sound was made, up to `ECHO`.
    silence: usize,
}

impl Voice {
    pub fn new(phase: u16) -> Voice {
        let past = [[0; _]; ECHO];
        Voice { oscillator: Oscillator::at(phase), tone: Tone::default(), past, newest: 0, silence: ECHO }
    }

    /// The latest tick, unless it is silent.
    pub fn samples(&self) -> Option<&Samples> {
        (self.silence == 0).then_some(&self.past[self.newest])
    }

    /// Makes the next tick.
    pub fn render(&mut self, tone: Option<Tone>, switches: Switches, ram: &Ram) {
        let old = std::mem::replace(&mut self.tone, switches.apply(tone.unwrap_or_default()));
        if tone.is_none() && old.volume == 0 && self.silence == ECHO {
            return;
        }
        let mut block: Samples = [0; _];
        let mut before = self.oscillator;
        if tone.is_some() {
            self.oscillator.render(&self.tone, ram, &mut block, TICK);
        }
        self.reverberate(&self.tone, &mut block);
        if old != self.tone || old.wave == Wave::Noise {
            let mut fading = [0; CROSS_FADE];
            before.render(&old, ram, &mut fading, 0);
            self.reverberate(&old, &mut fading);
            for (weight, (new, old)) in (0..).zip(block.iter_mut().zip(fading)) {
                *new = ((i32::from(*new) * weight + i32::from(old) * (64 - weight)) / 64) as i16;
            }
        }
        self.dampen(&mut block);
        self.silence = if block == [0; _] { ECHO.min(self.silence + 1) } else { 0 };
        self.newest = (self.newest + 1) % ECHO;
        self.past[self.newest] = block;
    }

    fn reverberate(&self, tone: &Tone, samples: &mut [i16]) {
        if tone.filters.reverb > 0 {
            let echo = &self.past[(self.newest + ECHO + 1 - 2 * usize::from(tone.filters.reverb)) % ECHO];
            for (sample, &echo) in samples.iter_mut().zip(echo) {
                *sample = ((i32::from(*sample) * 2 + i32::from(echo)) / 2) as i16;
            }
        }
    }

    fn dampen(&self, block: &mut Samples) {
        let level = self.tone.filters.dampen;
        if level > 0 {
            let mut last = i32::from(self.past[self.newest][TICK - 1]);
            for sample in block {
                last = (i32::from(*sample) + last * ((1 << level) - 1)) / (1 << level);
                *sample = last as i16;
            }
        }
    }
}
