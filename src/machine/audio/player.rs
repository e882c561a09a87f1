//! What moves through an sfx a tick at a time: `Cue` for `sfx()` and `Part` for `music()`.

use super::sfx::Sfx;
use super::song::Pattern;
use super::status::Place;
use super::tone::{Cursor, Tone};
use crate::machine::ram::Ram;

/// What a voice plays.
pub trait Player {
    fn place(&self) -> Place;
    /// Moves on a tick, and gives that tick's tone.
    fn tick(&mut self, ram: &Ram) -> Option<Tone>;
}

/// An sfx in play.
#[derive(Clone, Copy)]
pub struct Playback {
    pub index: u8,
    cursor: Cursor,
    instrument: Cursor,
    /// The sfx's speed when it was last read.
    speed: i32,
}

impl Playback {
    fn new(ram: &Ram, index: u8, note: i32) -> Playback {
        let speed = Sfx::read(ram, index).speed();
        Playback { index, cursor: Cursor::at(note * speed), instrument: Cursor::default(), speed }
    }

    fn place(self) -> Place {
        let ticks = self.cursor.position;
        Place { sfx: Some(self.index), note: Some(ticks / self.speed), ticks: Some(ticks), ..Place::default() }
    }

    fn tick(&mut self, ram: &Ram, may_loop: bool) -> Tone {
        let sfx = Sfx::read(ram, self.index);
        let tone = self.cursor.tone(sfx, &mut self.instrument, ram);
        self.cursor.advance(sfx, may_loop);
        self.speed = sfx.speed();
        tone
    }
}

/// One channel's sound effect.
#[derive(Default)]
pub struct Cue {
    pub playback: Option<Playback>,
    /// Ticks until it is cut short.
    limit: Option<i32>,
    /// Whether it has been let out of its loop.
    pub released: bool,
}

impl Cue {
    /// Plays from note `offset`, for `length` notes if that is above 0.
    pub fn new(ram: &Ram, index: u8, offset: i32, length: i32) -> Cue {
        let playback = Playback::new(ram, index, offset);
        Cue { playback: Some(playback), limit: (length > 0).then(|| length * playback.speed), released: false }
    }
}

impl Player for Cue {
    fn place(&self) -> Place {
        self.playback.map(Playback::place).unwrap_or_default()
    }

    fn tick(&mut self, ram: &Ram) -> Option<Tone> {
        let playback = self.playback.as_mut()?;
        let tone = playback.tick(ram, !self.released);
        self.limit = self.limit.map(|ticks| ticks - 1);
        if self.limit == Some(0) || Sfx::read(ram, playback.index).has_ended_at(playback.cursor.position) {
            self.playback = None;
        }
        Some(tone)
    }
}

/// Full volume, for a fade.
const LOUD: i32 = 1 << 16;

/// One channel's part in the music. Each follows the song on its own, as one may be at half rate.
pub struct Part {
    channel: usize,
    pub playback: Option<Playback>,
    pub pattern: Option<Pattern>,
    /// Patterns finished since the music started.
    played: i32,
    /// Ticks until the pattern ends.
    left: i32,
    volume: i32,
    /// What each tick adds to the volume.
    fade: i32,
}

impl Part {
    pub fn new(channel: usize) -> Part {
        Part { channel, playback: None, pattern: None, played: 0, left: 0, volume: 0, fade: 0 }
    }

    pub fn start(&mut self, ram: &Ram, pattern: Pattern, fade_milliseconds: i32) {
        self.enter(ram, Some(pattern));
        self.played = 0;
        (self.volume, self.fade) = if fade_milliseconds > 0 { (0, fade_rate(fade_milliseconds)) } else { (LOUD, 0) };
    }

    pub fn stop(&mut self, fade_milliseconds: i32) {
        if fade_milliseconds > 0 {
            self.fade = -fade_rate(fade_milliseconds);
        } else {
            (self.pattern, self.playback, self.volume) = (None, None, 0);
        }
    }

    fn enter(&mut self, ram: &Ram, pattern: Option<Pattern>) {
        let length = pattern.and_then(|pattern| pattern.length(ram));
        (self.pattern, self.left) = (length.and(pattern), length.unwrap_or(0));
        self.playback = pattern.and_then(|pattern| pattern.sfx(ram, self.channel)).map(|index| Playback::new(ram, index, 0));
    }
}

fn fade_rate(milliseconds: i32) -> i32 {
    (LOUD * 183 / 22 / milliseconds).max(1)
}

impl Player for Part {
    fn place(&self) -> Place {
        Place {
            pattern: self.pattern.map(|pattern| pattern.0),
            patterns_played: self.pattern.and(Some(self.played)),
            ..self.playback.map(Playback::place).unwrap_or_default()
        }
    }

    fn tick(&mut self, ram: &Ram) -> Option<Tone> {
        let pattern = self.pattern?;
        let tone = self.playback.as_mut().map(|playback| playback.tick(ram, true));
        let tone = tone.map(|tone| Tone { volume: tone.volume * (self.volume >> 8) / 256, ..tone });
        self.volume = (self.volume + self.fade).min(LOUD);
        self.left -= 1;
        if self.volume <= 0 {
            self.stop(0);
        } else if self.left == 0 {
            self.enter(ram, pattern.next(ram));
            self.played = self.played.wrapping_add(1);
        }
        tone
    }
}
