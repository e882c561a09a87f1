//! The waveforms. Each is the sum of two voices, the second at half the level of the first.
//!
//! The loops keep to 16 bits and have no branches, so that they run eight samples at a time.

use super::noise::Noise;
use super::sfx::Sfx;
use super::tone::{Tone, Wave};
use crate::machine::ram::Ram;

/// Where PICO-8's start-up chime leaves the first track.
const CHIME_PHASE: u16 = 26056;

#[derive(Clone, Copy)]
pub struct Oscillator {
    phase: u16,
    /// The second voice's phase. It counts two periods, for the buzzing saw.
    second_phase: u32,
    noise: Noise,
}

impl Oscillator {
    /// The oscillator of the track with this number, as a cart finds it.
    pub fn new(track: usize) -> Oscillator {
        let phase = if track == 0 { CHIME_PHASE } else { 0 };
        Oscillator {
            phase,
            second_phase: phase.into(),
            noise: Noise::new(track as u32),
        }
    }

    /// A copy to carry on the old tone. Its noise goes its own way.
    pub fn fork(&self) -> Oscillator {
        Oscillator {
            noise: self.noise.fork(),
            ..*self
        }
    }

    /// Fills `out` with `tone`, then moves on by `elapsed` samples.
    pub fn render(&mut self, tone: &Tone, ram: &Ram, out: &mut [i16], elapsed: usize) {
        // A rest restarts the first voice, unless an echo is ringing.
        if tone.volume == 0 && tone.filters.reverb == 0 {
            self.phase = 0;
            return out.fill(0);
        }
        let (buzz, detune) = (tone.filters.buzz, usize::from(tone.filters.detune));
        // The second voice's step in 256ths of the first's, for each level of detune.
        let ratios = match tone.wave {
            Wave::Triangle => [256, 193, 384],
            Wave::Phaser => [254, 250, 508],
            _ => [256, 255, 255],
        };
        let (step, second_step) = (tone.step as u32, tone.step as u32 * ratios[detune] / 256);
        if ratios[detune] == 256 {
            self.second_phase = self.phase.into();
        }
        let octave = u32::from(detune == 2 && !matches!(tone.wave, Wave::Triangle | Wave::Phaser));
        let is_boosted =
            detune > 0 && !matches!(tone.wave, Wave::Noise | Wave::Phaser | Wave::Drawn(_));
        // In 3072nds.
        let volume = tone.volume * (4 + i32::from(is_boosted)) / 4 * 3 / 2;
        let voices = Voices {
            phases: [self.phase.into(), self.second_phase << octave],
            steps: [step, second_step << octave],
            gain: (volume * 32 / 3) as u16,
        };
        let phase = self.phase;
        // Noise has no use for the second phase, nor stepped noise for the first: they stand still.
        if !(tone.wave == Wave::Noise && tone.filters.noiz) {
            self.phase = phase.wrapping_add((step * elapsed as u32) as u16);
        }
        match (tone.wave, buzz) {
            (Wave::Triangle | Wave::Phaser, false) => {
                voices.sum(
                    out,
                    |a| scale(triangle(a), 0xc000),
                    |b| scale(triangle(b), 0x6000),
                );
            }
            (Wave::Triangle | Wave::Phaser, true) => voices.twice(out, buzzing_triangle),
            (Wave::TiltedSaw, false) => voices.twice(out, tilted_saw::<8>),
            (Wave::TiltedSaw, true) => voices.twice(out, tilted_saw::<16>),
            (Wave::Saw, false) => voices.twice(out, saw),
            (Wave::Saw, true) => voices.buzzing_saw(out, octave),
            (Wave::Square, false) => voices.pulse(out, 0x8000),
            (Wave::Square, true) => voices.pulse(out, 0x9800),
            (Wave::Pulse, false) => voices.pulse(out, 0xb000),
            (Wave::Pulse, true) => voices.pulse(out, 0xc800),
            (Wave::Organ, false) => voices.twice(out, organ),
            (Wave::Organ, true) => voices.sum(out, organ, |b| pulse(b, 0x8000, 1535)),
            (Wave::Noise, _) if tone.filters.noiz => return self.noise.stepped(tone, volume, out),
            (Wave::Noise, _) => return self.noise.walk(tone, volume, phase, out),
            (Wave::Drawn(index), _) => {
                voices.twice(out, |phase| drawn(Sfx::read(ram, index), phase))
            }
        }
        self.second_phase = (self.second_phase + second_step * elapsed as u32) & 0x1ffff;
    }
}

struct Voices {
    phases: [u32; 2],
    steps: [u32; 2],
    /// In 32768ths.
    gain: u16,
}

impl Voices {
    fn sum(&self, out: &mut [i16], first: impl Fn(u16) -> i16, second: impl Fn(u16) -> i16) {
        let [mut a, mut b] = self.phases.map(|phase| phase as u16);
        for sample in out {
            *sample = self.amplify(first(a) + second(b));
            a = a.wrapping_add(self.steps[0] as u16);
            b = b.wrapping_add(self.steps[1] as u16);
        }
    }

    /// Both voices with the same shape.
    fn twice(&self, out: &mut [i16], shape: impl Fn(u16) -> i16) {
        self.sum(out, &shape, |b| shape(b) / 2);
    }

    fn pulse(&self, out: &mut [i16], rise: u16) {
        self.sum(out, |a| pulse(a, rise, 6143), |b| pulse(b, rise, 3071));
    }

    /// Each voice is the mean of a saw and one at half its phase.
    fn buzzing_saw(&self, out: &mut [i16], octave: u32) {
        let wrap = (0x20000 << octave) - 1;
        let [mut a, mut b] = self.phases;
        for sample in out {
            let first = saw(a as u16) + saw(a as u16 / 2);
            let second = saw(b as u16) + (((b & wrap) >> 1) as i32 / 4 - 0x2000) as i16;
            *sample = self.amplify(first / 2 + second / 4);
            (a, b) = (a + self.steps[0], b + self.steps[1]);
        }
    }

    fn amplify(&self, level: i16) -> i16 {
        with_sign_of(level, high_half(level.unsigned_abs() << 1, self.gain))
    }
}

fn high_half(a: u16, b: u16) -> u16 {
    ((u32::from(a) * u32::from(b)) >> 16) as u16
}

fn with_sign_of(level: i16, size: u16) -> i16 {
    (size as i16 ^ level >> 15) - (level >> 15)
}

/// Multiplies by a count of 65536ths, rounding towards zero.
fn scale(level: i16, factor: u16) -> i16 {
    with_sign_of(level, high_half(level.unsigned_abs(), factor))
}

/// Rises from -16384 to 16384 and falls back.
fn triangle(phase: u16) -> i16 {
    (phase as i16).unsigned_abs().wrapping_sub(0x4000) as i16
}

fn buzzing_triangle(phase: u16) -> i16 {
    scale(scale(triangle(phase), 0xc000), 0xc000) + tilted_saw::<8>(phase) / 4
}

/// Falls for the last of the period's `PARTS` parts.
fn tilted_saw<const PARTS: u16>(phase: u16) -> i16 {
    const HEIGHT: u16 = 24572;
    let slope = (u32::from(HEIGHT) * u32::from(PARTS) / u32::from(PARTS - 1)) as u16;
    let (rising, falling) = (
        high_half(phase, slope),
        high_half((!phase).wrapping_mul(PARTS), HEIGHT),
    );
    (if !phase > u16::MAX / PARTS {
        rising
    } else {
        falling
    }) as i16
        - (HEIGHT / 2) as i16
}

fn saw(phase: u16) -> i16 {
    (phase ^ 0x8000) as i16 / 4
}

fn pulse(phase: u16, rise: u16, level: i16) -> i16 {
    if phase < rise { -level } else { level }
}

/// A tall triangle, then one of two thirds its height.
fn organ(phase: u16) -> i16 {
    let height = ((phase << 1) as i16).unsigned_abs();
    (if phase < 0x8000 {
        height / 2
    } else {
        height / 3
    }) as i16
        - 8192
}

fn drawn(sfx: Sfx, phase: u16) -> i16 {
    let (index, fraction) = (phase >> 10, i32::from(phase & 1023));
    ((sfx.sample(index) * (1024 - fraction) + sfx.sample(index + 1) * fraction) >> 3) as i16
}
