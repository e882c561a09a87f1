//! From notes to tones: effects and custom instruments, worked out once a tick.

use super::SAMPLE_RATE;
use super::sfx::{Effect, Filters, Note, Sfx};
use crate::machine::ram::Ram;

/// The pitch that instruments are transposed from, and that the first note slides from.
const MIDDLE_C: i32 = 24;
/// The volume of a note at 7.
pub const FULL_VOLUME: i32 = 7 << 8;
/// Pitches 36 to 48, in hertz.
const OCTAVE: [i32; 13] = [
    523, 554, 587, 622, 659, 698, 740, 784, 831, 880, 932, 984, 1046,
];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Wave {
    #[default]
    Triangle,
    TiltedSaw,
    Saw,
    Square,
    Pulse,
    Organ,
    Noise,
    Phaser,
    /// The wave drawn in this sfx.
    Drawn(u8),
}

/// What a channel sounds like for one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tone {
    pub wave: Wave,
    /// In 65536ths of a semitone.
    pub pitch: i32,
    /// In 65536ths of a period, for each sample.
    pub step: i32,
    /// Up to [`FULL_VOLUME`].
    pub volume: i32,
    pub filters: Filters,
}

/// A place in an sfx, and what effects need to know of the way there.
#[derive(Clone, Copy, Debug, Default)]
pub struct Cursor {
    /// Ticks from the start of the sfx.
    pub position: i32,
    /// The last note to have ended.
    previous: Note,
}

impl Cursor {
    /// While no custom instrument plays, its cursor waits one tick in.
    pub fn idle(&mut self) {
        self.position = 1;
    }

    pub fn advance(&mut self, sfx: Sfx, may_loop: bool) {
        if (self.position + 1) % sfx.speed() == 0 {
            self.previous = self.note(sfx);
        }
        self.position = if may_loop {
            sfx.after(self.position)
        } else {
            self.position + 1
        } & 0xfff_ffff;
    }

    fn note(self, sfx: Sfx) -> Note {
        sfx.note(self.position / sfx.speed())
    }

    /// The pitch and volume, after the effects that act on those.
    fn pitch_and_volume(self, sfx: Sfx) -> (i32, i32) {
        let speed = sfx.speed();
        let (index, tick) = (self.position / speed, self.position % speed);
        let note = sfx.note(index);
        let (pitch, volume) = (note.pitch() << 16, note.volume() << 8);
        let glide = |from: i32, to: i32| (from * (speed - tick) + to * tick) / speed;
        let arpeggio = |ticks: i32| {
            let turn = self.position / if speed <= 8 { ticks / 2 } else { ticks };
            (sfx.note(index & !3 | turn & 3).pitch() << 16, volume)
        };
        match note.effect() {
            Effect::Slide if index == 0 => (glide(MIDDLE_C << 16, pitch), volume),
            Effect::Slide => (
                glide(self.previous.pitch() << 16, pitch),
                glide(self.previous.volume() << 8, volume),
            ),
            Effect::FadeIn => (pitch, glide(0, volume)),
            Effect::FadeOut => (pitch, glide(volume, 0)),
            Effect::FastArpeggio => arpeggio(4),
            Effect::SlowArpeggio => arpeggio(8),
            Effect::None | Effect::Vibrato | Effect::Drop => (pitch, volume),
        }
    }

    /// The step, after the effects that act on it. Vibrato keeps time with `clock`.
    fn bend(self, sfx: Sfx, effect: Effect, clock: i32, step: i32) -> i32 {
        let speed = sfx.speed();
        match effect {
            Effect::Vibrato => {
                step * [128, 129, 130, 129, 128, 127, 126, 127][(clock >> 1 & 7) as usize] / 128
            }
            Effect::Drop => step * (speed - self.position % speed) / speed,
            _ => step,
        }
    }

    /// The tone here. `instrument` is the place in the custom instrument, and moves on if one plays.
    pub fn tone(self, sfx: Sfx, instrument: &mut Cursor, ram: &Ram) -> Tone {
        let note = self.note(sfx);
        let (pitch, volume) = self.pitch_and_volume(sfx);
        let mut tone = tone(note, pitch, volume, sfx.filters(), ram);
        let mut effect = note.effect();
        if note.is_custom() && !matches!(tone.wave, Wave::Drawn(_)) {
            let source = Sfx::read(ram, note.instrument());
            if self.position % sfx.speed() == 0
                && self.retriggers(note, source.has_ended_at(instrument.position))
            {
                instrument.position = 0;
            }
            tone = instrument.play_as_instrument(source, tone, self.position, ram);
            if effect == Effect::Drop {
                effect = Effect::None;
            }
        } else {
            instrument.idle();
        }
        Tone {
            step: self.bend(sfx, effect, self.position, tone.step),
            ..tone
        }
    }

    /// Whether `note` starts its custom instrument afresh. A drop inverts the rule.
    fn retriggers(self, note: Note, has_ended: bool) -> bool {
        let is_new = has_ended || self.position == 0 || note.pitch() != self.previous.pitch();
        note.instrument() != self.previous.instrument()
            || match note.effect() {
                Effect::Slide => false,
                Effect::FadeIn => true,
                Effect::Drop => !is_new,
                _ => is_new,
            }
    }

    fn play_as_instrument(&mut self, sfx: Sfx, played: Tone, clock: i32, ram: &Ram) -> Tone {
        let before = *self;
        self.advance(sfx, true);
        // An instrument's slide arrives a tick early.
        let now = Cursor {
            previous: self.previous,
            ..before
        };
        let (note, (pitch, volume)) = (now.note(sfx), now.pitch_and_volume(sfx));
        let volume = if sfx.has_ended_at(now.position) {
            0
        } else {
            volume
        };
        let (pitch, volume) = (
            pitch + played.pitch - (MIDDLE_C << 16),
            volume * played.volume / FULL_VOLUME,
        );
        let tone = tone(note, pitch, volume, played.filters.with(sfx.filters()), ram);
        Tone {
            step: now.bend(sfx, note.effect(), clock, tone.step),
            ..tone
        }
    }
}

/// The tone of a note's waveform, be it built in or drawn.
fn tone(note: Note, pitch: i32, volume: i32, filters: Filters, ram: &Ram) -> Tone {
    use Wave::*;
    let (index, source) = (note.instrument(), Sfx::read(ram, note.instrument()));
    if note.is_custom() && source.is_waveform() {
        return Tone {
            wave: Drawn(index),
            pitch,
            step: step(pitch) >> u8::from(source.is_bass()),
            volume,
            filters,
        };
    }
    let wave = [
        Triangle, TiltedSaw, Saw, Square, Pulse, Organ, Noise, Phaser,
    ][usize::from(index)];
    Tone {
        wave,
        pitch,
        step: step(pitch),
        volume,
        filters,
    }
}

/// Between two semitones the frequency is linear.
fn step(pitch: i32) -> i32 {
    let (semitones, fraction) = (pitch >> 16, pitch & 0xffff);
    let degree = semitones.rem_euclid(12) as usize;
    let step = (OCTAVE[degree] * (0x10000 - fraction) + OCTAVE[degree + 1] * fraction)
        / SAMPLE_RATE as i32;
    (step << (semitones.div_euclid(12) + 2) >> 5).clamp(8, 0x8000)
}
