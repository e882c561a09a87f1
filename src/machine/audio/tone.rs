//! From notes to tones: effects and custom instruments, worked out once a tick.

use super::SAMPLE_RATE;
use super::sfx::{Effect, Filters, NOTES, Note, Sfx};
use crate::machine::ram::Ram;

/// The pitch that instruments are transposed from, and that the first note slides from.
const MIDDLE_C: i32 = 24;
/// The volume of a note at 7.
pub const FULL_VOLUME: i32 = 7 << 8;
/// Pitches 36 to 48, in hertz.
const OCTAVE: [i32; 13] = [523, 554, 587, 622, 659, 698, 740, 784, 831, 880, 932, 984, 1046];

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
    /// Ticks played, loops included.
    pub age: i32,
    /// The last note to have ended.
    previous: Note,
}

impl Cursor {
    pub fn at(position: i32) -> Cursor {
        Cursor { position, ..Cursor::default() }
    }

    pub fn advance(&mut self, sfx: Sfx, may_loop: bool) {
        if (self.position + 1) % sfx.speed() == 0 {
            self.previous = self.note(sfx);
        }
        self.position = if may_loop { sfx.after(self.position) } else { self.position + 1 } & 0xfff_ffff;
        self.age = self.age.wrapping_add(1);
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
            let turn = self.age / if speed <= 8 { ticks / 2 } else { ticks };
            (sfx.note(index & !3 | turn & 3).pitch() << 16, volume)
        };
        match note.effect() {
            Effect::Slide if index == 0 => (glide(MIDDLE_C << 16, pitch), volume),
            Effect::Slide => (glide(self.previous.pitch() << 16, pitch), glide(self.previous.volume() << 8, volume)),
            Effect::FadeIn => (pitch, glide(0, volume)),
            Effect::FadeOut => (pitch, glide(volume, 0)),
            Effect::FastArpeggio => arpeggio(4),
            Effect::SlowArpeggio => arpeggio(8),
            Effect::None | Effect::Vibrato | Effect::Drop => (pitch, volume),
        }
    }

    /// The step, after the effects that act on it.
    fn bend(self, sfx: Sfx, step: i32) -> i32 {
        let (note, speed) = (self.note(sfx), sfx.speed());
        match note.effect() {
            Effect::Vibrato => step * [128, 129, 130, 129, 128, 127, 126, 127][(self.age >> 1 & 7) as usize] / 128,
            Effect::Drop if !note.is_custom() => step * (speed - self.position % speed) / speed,
            _ => step,
        }
    }

    /// The tone here. `instrument` is the place in the custom instrument, and moves on if one plays.
    pub fn tone(self, sfx: Sfx, instrument: &mut Cursor, ram: &Ram) -> Tone {
        if self.position >= NOTES * sfx.speed() {
            return Tone::default();
        }
        let note = self.note(sfx);
        let (pitch, volume) = self.pitch_and_volume(sfx);
        let mut tone = Tone { wave: wave(note), pitch, step: step(pitch), volume, filters: sfx.filters() };
        if note.is_custom() {
            let source = Sfx::read(ram, note.instrument());
            if source.is_waveform() {
                tone.wave = Wave::Drawn(note.instrument());
                tone.step >>= u8::from(source.is_bass());
            } else {
                if self.position % sfx.speed() == 0 && self.retriggers(note) {
                    *instrument = Cursor::default();
                }
                tone = instrument.play_as_instrument(source, tone);
            }
        }
        Tone { step: self.bend(sfx, tone.step), ..tone }
    }

    fn retriggers(self, note: Note) -> bool {
        let is_new = note.pitch() != self.previous.pitch() || self.previous.volume() == 0;
        self.age == 0 || is_new != (note.effect() == Effect::Drop)
    }

    fn play_as_instrument(&mut self, sfx: Sfx, played: Tone) -> Tone {
        let (pitch, volume) = self.pitch_and_volume(sfx);
        let pitch = pitch + played.pitch - (MIDDLE_C << 16);
        let tone = Tone {
            wave: wave(self.note(sfx)),
            pitch,
            step: self.bend(sfx, step(pitch)),
            volume: volume * played.volume / FULL_VOLUME,
            filters: played.filters.with(sfx.filters()),
        };
        self.advance(sfx, true);
        tone
    }
}

fn wave(note: Note) -> Wave {
    use Wave::*;
    [Triangle, TiltedSaw, Saw, Square, Pulse, Organ, Noise, Phaser][usize::from(note.instrument())]
}

/// Between two semitones the frequency is linear.
fn step(pitch: i32) -> i32 {
    let (semitones, fraction) = (pitch >> 16, pitch & 0xffff);
    let degree = semitones.rem_euclid(12) as usize;
    let step = (OCTAVE[degree] * (0x10000 - fraction) + OCTAVE[degree + 1] * fraction) / SAMPLE_RATE as i32;
    (step << (semitones.div_euclid(12) + 2) >> 5).clamp(8, 0x8000)
}
