//! Waveform 6. It has random numbers of its own, so it neither follows nor disturbs `rnd`.

use super::tone::{FULL_VOLUME, Tone};

/// The bound on levels, before the volume is applied.
const PEAK: i32 = 6143;

#[derive(Clone, Copy, Default)]
pub struct Noise {
    seed: u32,
    level: i32,
    /// Samples that stepped noise has held its level for.
    held: i32,
}

impl Noise {
    /// Seeds must differ, or the noise of two channels would add up in step.
    pub fn new(seed: u32) -> Noise {
        Noise {
            seed: seed.wrapping_mul(0x9e37_79b9),
            ..Noise::default()
        }
    }

    pub fn fork(self) -> Noise {
        Noise {
            seed: !self.seed,
            ..self
        }
    }

    /// A number from a range of this width, centred on zero.
    fn random(&mut self, width: i32) -> i32 {
        self.seed = self
            .seed
            .wrapping_mul(747_796_405)
            .wrapping_add(2_891_336_453);
        ((u64::from(self.seed) * width as u64) >> 32) as i32 - width / 2
    }

    /// Random levels, each held for longer the lower the pitch.
    pub fn stepped(&mut self, tone: &Tone, volume: i32, out: &mut [i16]) {
        let hold = (64 - (tone.pitch >> 16)).max(1);
        for sample in out {
            if self.held == 0 {
                self.level = self.random(2 * PEAK);
            }
            self.held = if self.held + 1 < hold {
                self.held + 1
            } else {
                0
            };
            *sample = (self.level * volume / 2048) as i16;
        }
    }

    /// A random walk that moves on every second sample, further the higher the pitch. Without buzz
    /// it also leaps, at moments that the phase picks. It is brought back in bounds a sample late.
    pub fn walk(&mut self, tone: &Tone, volume: i32, mut phase: u16, out: &mut [i16]) {
        let stride = if tone.step > 78 {
            1120 + tone.step * 8
        } else {
            (1752 - (79 - tone.step) * 60).max(0)
        };
        let leaps = if tone.filters.buzz {
            0
        } else {
            (tone.step as u16 + 500) / 3
        };
        let leap = 2 * PEAK * tone.volume / FULL_VOLUME;
        let gain = volume * (48 + 2048 / ((tone.pitch >> 16) + 16).max(64));
        // The walk cannot be vectorised, so all else is done apart from it. Until it gets to a
        // sample, that says whether to leap.
        for sample in out.iter_mut() {
            *sample = ((phase
                .wrapping_add(101)
                .wrapping_mul(phase.wrapping_add(317))
                & 0x1fff)
                < leaps)
                .into();
            phase = phase.wrapping_add(tone.step as u16);
        }
        let mut walker = *self;
        for pair in out.as_chunks_mut::<2>().0 {
            walker.level += walker.random(stride);
            for sample in pair {
                if *sample != 0 {
                    walker.level += walker.random(leap);
                }
                *sample = (walker.level >> 6) as i16;
                walker.level = walker.level.clamp(-PEAK, PEAK);
            }
        }
        *self = walker;
        out.iter_mut()
            .for_each(|sample| *sample = (i32::from(*sample) * gain / 2048) as i16);
    }
}
