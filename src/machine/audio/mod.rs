//! The four-channel synthesiser.
//!
//! Sound is made a *tick* of 183 samples at a time, and mixed in *blocks* of a 60th of a second.
//! Each channel has two tracks: one for `sfx()` and one for `music()`, which runs on unheard while
//! the first is busy. A track's `player` turns the sfx in memory into a `tone` for each tick, and
//! its `voice` turns that into samples.

mod clock;
mod fade;
mod mixer;
mod noise;
mod notation;
mod oscillator;
mod pcm;
mod player;
mod sfx;
mod song;
mod status;
mod switches;
mod tone;
mod track;
mod voice;

pub use status::Stat;

use super::ram::Ram;
use clock::Clock;
use fade::Fade;
use mixer::Bus;
use pcm::Pcm;
use player::{Cue, Part};
use sfx::Sfx;
use song::Pattern;
use switches::Switches;
use track::Track;

pub const SAMPLE_RATE: u32 = 22050;
pub const CHANNELS: usize = 4;
/// Samples in a tick.
const TICK: usize = 183;
/// Samples in two blocks, of which the first is the shorter.
const TWO_BLOCKS: usize = SAMPLE_RATE as usize / 30;
/// Where PICO-8's start-up chime leaves channel 0's oscillator.
const CHIME_PHASE: u16 = 26056;
/// The address and bit that turn off the smoothing of sampled sound.
const RAW_PCM: (usize, u8) = (0x5f36, 0x20);

pub struct Audio {
    cues: [Track<Cue>; CHANNELS],
    parts: [Track<Part>; CHANNELS],
    /// A bit for each channel that `sfx()` must not pick.
    reserved: u8,
    fade: Fade,
    pcm: Pcm,
    /// Samples into the current pair of blocks.
    mixed: usize,
    clock: Clock,
}

impl Default for Audio {
    fn default() -> Audio {
        Audio {
            cues: [CHIME_PHASE, 0, 0, 0].map(|phase| Track::new(Cue::default(), phase)),
            parts: std::array::from_fn(|channel| Track::new(Part::new(channel), 0)),
            reserved: 0,
            fade: Fade::default(),
            pcm: Pcm::default(),
            mixed: 0,
            clock: Clock::default(),
        }
    }
}

impl Audio {
    /// Plays on for as many samples as `out` holds: those of one frame.
    pub fn mix(&mut self, ram: &mut Ram, mut out: &mut [i16]) {
        let mut blocks = 0;
        while !out.is_empty() {
            let end = if self.mixed < TWO_BLOCKS / 2 { TWO_BLOCKS / 2 } else { TWO_BLOCKS };
            let (block, rest) = out.split_at_mut((end - self.mixed).min(out.len()));
            self.follow_fade(self.clock.time_of(blocks));
            self.mix_block(ram, block);
            self.mixed = (self.mixed + block.len()) % TWO_BLOCKS;
            (out, blocks) = (rest, blocks + 1);
        }
        self.clock.pass(blocks);
        self.follow_fade(self.clock.now);
    }

    fn follow_fade(&mut self, now: i64) {
        for part in &mut self.parts {
            part.player.volume = self.fade.volume(now);
            if self.fade.has_died_away(now) {
                part.player.stop();
            }
        }
    }

    fn mix_block(&mut self, ram: &Ram, out: &mut [i16]) {
        let (mut effects, mut music) = (Bus::default(), Bus::default());
        for (channel, (cue, part)) in self.cues.iter_mut().zip(&mut self.parts).enumerate() {
            let switches = Switches::read(ram, channel);
            cue.play(ram, switches, out.len());
            part.play(ram, switches, out.len());
            music[channel] = part.sound().filter(|_| cue.player.playback.index.is_none());
            effects[channel] = cue.sound();
        }
        mixer::mix(effects, music, out);
        self.pcm.mix(ram.bytes[RAW_PCM.0] & RAW_PCM.1 == 0, out);
    }

    /// Plays an sfx from note `offset`, for `length` notes if that is above 0. Returns its channel:
    /// the one given, or the best to be had, unless all are reserved.
    pub fn play_sfx(&mut self, ram: &Ram, index: u8, channel: Option<usize>, offset: i32, length: i32) -> Option<usize> {
        self.stop_sfx(index);
        let channel = channel.or_else(|| self.pick_channel(ram))?;
        self.cues.get_mut(channel)?.player.start(ram, index, offset.clamp(0, 31), length.min(0x7fff));
        Some(channel)
    }

    /// Prefers an idle channel, then one that the music leaves silent, then one that it plays on,
    /// and at worst takes over the fastest sfx.
    fn pick_channel(&self, ram: &Ram) -> Option<usize> {
        let part = |channel: usize| &self.parts[channel].player;
        let open = (0..CHANNELS).filter(|&channel| self.reserved >> channel & 1 == 0 || part(channel).pattern.is_none());
        open.min_by_key(|&channel| match self.cues[channel].player.playback.index {
            None => (usize::from(part(channel).pattern.is_some()) + usize::from(part(channel).playback.index.is_some()), 0),
            Some(index) => (CHANNELS + Sfx::read(ram, index).speed() as usize, CHANNELS - channel),
        })
    }

    /// Stops an sfx wherever it plays. A channel that had it as music drops out of the song.
    pub fn stop_sfx(&mut self, index: u8) {
        for (cue, part) in self.cues.iter_mut().zip(&mut self.parts) {
            cue.player.playback.index.take_if(|playing| *playing == index);
            if part.player.playback.index == Some(index) {
                part.player.stop();
            }
        }
    }

    fn is_playing(&self, index: u8) -> bool {
        let mut tracks = self.cues.iter().zip(&self.parts);
        tracks.any(|(cue, part)| [cue.player.playback.index, part.player.playback.index].contains(&Some(index)))
    }

    /// Stops a channel's sfx. Its music comes back.
    pub fn stop_channel(&mut self, channel: usize) {
        self.cues[channel % CHANNELS].player.playback.index = None;
    }

    /// Lets a channel's sfx play on past its loop.
    pub fn release_channel(&mut self, channel: usize) {
        self.cues[channel % CHANNELS].player.playback.released = true;
    }

    /// Lets the music's sfx play on past their loops, until it is started again.
    pub fn release_music(&mut self) {
        self.parts.iter_mut().for_each(|part| part.player.playback.released = true);
    }

    /// Starts the song at a pattern. `reserved` has a bit for each channel kept from `sfx()`.
    pub fn play_music(&mut self, ram: &Ram, pattern: u8, fade_milliseconds: i32, reserved: u8) {
        self.reserved = reserved;
        self.fade.rise(self.clock.now, fade_milliseconds);
        for part in &mut self.parts {
            part.player.start(ram, Pattern(pattern & 63));
        }
    }

    pub fn stop_music(&mut self, fade_milliseconds: i32) {
        self.fade.fall(self.clock.now, fade_milliseconds);
        self.follow_fade(self.clock.now);
    }

    fn has_music(&self) -> bool {
        self.parts.iter().any(|part| part.player.pattern.is_some())
    }

    /// Queues sampled sound.
    pub fn play_pcm(&mut self, bytes: impl Iterator<Item = u8>) {
        self.pcm.send(bytes);
    }

    /// Plays what follows a `\a` in printed text. Returns how many bytes belong to it.
    pub fn play_text(&mut self, ram: &mut Ram, text: &[u8]) -> usize {
        let tune = notation::parse(text);
        let index = tune.index.or_else(|| (60..64).rev().find(|&index| !self.is_playing(index))).unwrap_or(63);
        if let Some(data) = tune.data {
            ram.bytes[sfx::address(index)..][..sfx::SIZE].copy_from_slice(&data);
        }
        if let Some(channel) = self.pick_channel(ram) {
            self.cues[channel].player.start(ram, index, 0, 0);
        }
        tune.length
    }

    /// Stops music and every sound.
    pub fn stop_all(&mut self) {
        self.stop_music(0);
        (0..CHANNELS).for_each(|channel| self.stop_channel(channel));
        self.pcm = Pcm::default();
    }
}
