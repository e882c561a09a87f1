//! One track's sound: the oscillator, the fade from each tick into the next, and the filters.

use super::TICK;
use super::oscillator::Oscillator;
use super::switches::Switches;
use super::tone::{Tone, Wave};
use crate::machine::ram::Ram;

/// Samples over which a tick's tone takes over from the last.
const CROSS_FADE: usize = 64;
/// The longest echo, in ticks.
const ECHO: usize = 4;

/// A tick, and a spare sample that rounds it up to whole vectors.
pub type Samples = [i16; TICK + 1];

pub struct Voice {
    oscillator: Oscillator,
    tone: Tone,
    /// The last ticks of output.
    past: [Samples; ECHO],
    /// Which of them is the newest.
    newest: usize,
    /// Ticks since the last tone, until `past` is all silence.
    idle: usize,
}

impl Voice {
    pub fn new(track: usize) -> Voice {
        Voice {
            oscillator: Oscillator::new(track),
            tone: Tone::default(),
            past: [[0; _]; ECHO],
            newest: 0,
            idle: 0,
        }
    }

    /// Makes the next tick. Returns whether it has any sound; if not, `out` may be stale.
    pub fn render(
        &mut self,
        tone: Option<Tone>,
        switches: Switches,
        ram: &Ram,
        out: &mut Samples,
    ) -> bool {
        let Some(tone) = tone else {
            return self.release(switches, ram, out);
        };
        let old = std::mem::replace(&mut self.tone, tone);
        let mut before = self.oscillator.fork();
        self.oscillator.render(&tone, ram, out, TICK);
        self.reverberate(&tone, out);
        if old != tone || old.wave == Wave::Noise {
            let mut fading = [0; CROSS_FADE];
            before.render(&old, ram, &mut fading, CROSS_FADE);
            self.reverberate(&old, &mut fading);
            cross_fade(&fading, out);
        }
        switches.distort(out);
        self.dampen(tone.filters.dampen, out);
        self.idle = 0;
        self.remember(out)
    }

    /// Fades out whatever was sounding. An echo is cut off, and only the hardware dampens.
    fn release(&mut self, switches: Switches, ram: &Ram, out: &mut Samples) -> bool {
        if self.idle > ECHO {
            return false;
        }
        self.idle += 1;
        out.fill(0);
        if self.tone.volume > 0 {
            let mut fading = [0; CROSS_FADE];
            self.oscillator
                .render(&self.tone, ram, &mut fading, CROSS_FADE);
            self.reverberate(&self.tone, &mut fading);
            cross_fade(&fading, out);
            switches.distort(out);
            self.tone.volume = 0;
        }
        self.dampen(switches.dampen, out);
        self.remember(out)
    }

    fn remember(&mut self, samples: &Samples) -> bool {
        self.newest = (self.newest + 1) % ECHO;
        self.past[self.newest] = *samples;
        *samples != [0; _]
    }

    fn reverberate(&self, tone: &Tone, samples: &mut [i16]) {
        if tone.filters.reverb > 0 {
            let echo =
                &self.past[(self.newest + ECHO + 1 - 2 * usize::from(tone.filters.reverb)) % ECHO];
            for (sample, &echo) in samples.iter_mut().zip(echo) {
                *sample = ((i32::from(*sample) * 2 + i32::from(echo)) / 2) as i16;
            }
        }
    }

    fn dampen(&self, level: u8, samples: &mut Samples) {
        if level > 0 {
            let mut last = i32::from(self.past[self.newest][TICK - 1]);
            for sample in samples {
                last = (i32::from(*sample) + last * ((1 << level) - 1)) / (1 << level);
                *sample = last as i16;
            }
        }
    }
}

fn cross_fade(old: &[i16; CROSS_FADE], new: &mut Samples) {
    const WHOLE: i16 = CROSS_FADE as i16;
    let share = |level: i16, weight: i16| i32::from(level) * i32::from(weight);
    for at in 0..CROSS_FADE {
        new[at] = ((share(new[at], at as i16) + share(old[at], WHOLE - at as i16))
            / i32::from(WHOLE)) as i16;
    }
}
