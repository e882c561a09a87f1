//! The four-channel synthesiser.
//!
//! Sound is made a *tick* of 183 samples at a time, and mixed in *blocks* of a 60th of a second.
//! Each channel has two tracks: one for `sfx()` and one for `music()`, which runs on unheard while
//! the first is busy. A track's `player` turns the sfx in memory into a `tone` for each tick, and
//! its `voice` turns that into samples.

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
use mixer::Bus;
use pcm::Pcm;
use player::{Cue, Part, Playback};
use sfx::Sfx;
use song::Pattern;
use status::Jitter;
use switches::Switches;
use track::Track;

pub const SAMPLE_RATE: u32 = 22050;
pub const CHANNELS: usize = 4;
/// Samples in a tick.
const TICK: usize = 183;
/// Samples in two blocks, of which the first is the shorter.
const TWO_BLOCKS: usize = SAMPLE_RATE as usize / 30;
/// Where PICO-8's start-up chime leaves channel 0's oscillator.
const CHIME_PHASE: u16 = 26053;
/// The address and bit that turn off the smoothing of sampled sound.
const RAW_PCM: (usize, u8) = (0x5f36, 0x20);

pub struct Audio {
    cues: [Track<Cue>; CHANNELS],
    parts: [Track<Part>; CHANNELS],
    /// A bit for each channel that `sfx()` must not pick.
    reserved: u8,
    pcm: Pcm,
    /// Samples into the current pair of blocks.
    clock: usize,
    jitter: Jitter,
}

impl Default for Audio {
    fn default() -> Audio {
        Audio {
            cues: [CHIME_PHASE, 0, 0, 0].map(|phase| Track::new(Cue::default(), phase)),
            parts: std::array::from_fn(|channel| Track::new(Part::new(channel), 0)),
            reserved: 0,
            pcm: Pcm::default(),
            clock: 0,
            jitter: Jitter::default(),
        }
    }
}

impl Audio {
    /// Plays on for as many samples as `out` holds: those of one frame.
    pub fn mix(&mut self, ram: &mut Ram, mut out: &mut [i16]) {
        let mut blocks = 0;
        while !out.is_empty() {
            let end = if self.clock < TWO_BLOCKS / 2 { TWO_BLOCKS / 2 } else { TWO_BLOCKS };
            let (block, rest) = out.split_at_mut((end - self.clock).min(out.len()));
            self.mix_block(ram, block);
            self.clock = (self.clock + block.len()) % TWO_BLOCKS;
            (out, blocks) = (rest, blocks + 1);
        }
        self.jitter.pass(blocks);
    }

    fn mix_block(&mut self, ram: &Ram, out: &mut [i16]) {
        let (mut effects, mut music) = (Bus::default(), Bus::default());
        for (channel, (cue, part)) in self.cues.iter_mut().zip(&mut self.parts).enumerate() {
            let switches = Switches::read(ram, channel);
            effects[channel] = cue.play(ram, switches, out.len());
            music[channel] = part.play(ram, switches, out.len()).filter(|_| cue.player.playback.is_none());
        }
        mixer::mix(effects, music, out);
        self.pcm.mix(ram.bytes[RAW_PCM.0] & RAW_PCM.1 == 0, out);
    }

    /// Plays an sfx from note `offset`, for `length` notes if that is above 0. Returns its channel:
    /// the one given, or the best to be had, unless all are reserved.
    pub fn play_sfx(&mut self, ram: &Ram, index: u8, channel: Option<usize>, offset: i32, length: i32) -> Option<usize> {
        let channel = channel.or_else(|| self.pick_channel(ram, index))?;
        self.stop_sfx(index);
        self.cues.get_mut(channel)?.player = Cue::new(ram, index, offset.clamp(0, 31), length.min(0x7fff));
        Some(channel)
    }

    /// Prefers a silent channel, then one with only music, then the one with the fastest sfx.
    fn pick_channel(&self, ram: &Ram, index: u8) -> Option<usize> {
        let open = (0..CHANNELS).filter(|channel| self.reserved >> channel & 1 == 0);
        let cue = |channel: usize| self.cues[channel].player.playback;
        let has_music = |channel: usize| self.parts[channel].player.playback.is_some();
        (open.clone().find(|&channel| cue(channel).is_some_and(|playback| playback.index == index)))
            .or_else(|| open.clone().find(|&channel| cue(channel).is_none() && !has_music(channel)))
            .or_else(|| open.clone().find(|&channel| cue(channel).is_none()))
            .or_else(|| open.rev().min_by_key(|&channel| cue(channel).map(|cue| Sfx::read(ram, cue.index).speed())))
    }

    /// Stops an sfx wherever it plays, in the music too.
    pub fn stop_sfx(&mut self, index: u8) {
        for playback in self.playbacks() {
            playback.take_if(|playback| playback.index == index);
        }
    }

    fn playbacks(&mut self) -> impl Iterator<Item = &mut Option<Playback>> {
        let cues = self.cues.iter_mut().map(|cue| &mut cue.player.playback);
        cues.chain(self.parts.iter_mut().map(|part| &mut part.player.playback))
    }

    /// Stops a channel's sfx. Its music comes back.
    pub fn stop_channel(&mut self, channel: usize) {
        self.cues[channel % CHANNELS].player = Cue::default();
    }

    /// Lets a channel's sfx play on past its loop.
    pub fn release_channel(&mut self, channel: usize) {
        self.cues[channel % CHANNELS].player.released = true;
    }

    /// Starts the song at a pattern. `reserved` has a bit for each channel kept from `sfx()`.
    pub fn play_music(&mut self, ram: &Ram, pattern: u8, fade_milliseconds: i32, reserved: u8) {
        self.reserved = reserved;
        for part in &mut self.parts {
            part.player.start(ram, Pattern(pattern & 63), fade_milliseconds);
        }
    }

    pub fn stop_music(&mut self, fade_milliseconds: i32) {
        self.reserved = 0;
        for part in &mut self.parts {
            part.player.stop(fade_milliseconds);
        }
    }

    /// Queues sampled sound.
    pub fn play_pcm(&mut self, bytes: impl Iterator<Item = u8>) {
        self.pcm.send(bytes);
    }

    /// Plays what follows a `\a` in printed text. Returns how many bytes belong to it.
    pub fn play_text(&mut self, ram: &mut Ram, text: &[u8]) -> usize {
        let tune = notation::parse(text);
        let mut is_idle = |index: &u8| self.playbacks().flatten().all(|playback| playback.index != *index);
        let index = tune.index.or_else(|| (60..64).rev().find(&mut is_idle)).unwrap_or(63);
        if let Some(data) = tune.data {
            ram.bytes[sfx::address(index)..][..sfx::SIZE].copy_from_slice(&data);
        }
        self.play_sfx(ram, index, None, 0, 0);
        tune.length
    }

    /// Stops music and every sound.
    pub fn stop_all(&mut self) {
        self.stop_music(0);
        (0..CHANNELS).for_each(|channel| self.stop_channel(channel));
        self.pcm = Pcm::default();
    }
}
