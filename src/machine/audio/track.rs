//! A player with a voice of its own, cut from ticks into blocks.

use super::TICK;
use super::mixer::Block;
use super::player::Player;
use super::status::Place;
use super::switches::Switches;
use super::voice::{Samples, Voice};
use crate::machine::ram::Ram;

/// How far PICO-8 is into a tick when a cart starts.
const HEAD_START: usize = 90;

pub struct Track<P> {
    pub player: P,
    voice: Voice,
    /// The latest tick, whether it has any sound, and how much of it has been played.
    tick: Samples,
    is_audible: bool,
    played: usize,
    /// Where the first two ticks of the latest block left the player.
    pub heard: [Place; 2],
}

impl<P: Player> Track<P> {
    pub fn new(player: P, phase: u16) -> Track<P> {
        Track { player, voice: Voice::new(phase), tick: [0; _], is_audible: false, played: HEAD_START, heard: Default::default() }
    }

    /// The next `length` samples, unless they are silent.
    pub fn play(&mut self, ram: &Ram, switches: Switches, length: usize) -> Option<Block> {
        let wanted = if switches.half_rate { length.div_ceil(2) } else { length };
        let (mut block, mut filled, mut ticks) = (None, 0, 0);
        let patterns_played = self.player.place().patterns_played;
        while filled < wanted {
            if self.played == TICK {
                let tone = self.player.tick(ram, switches);
                self.is_audible = self.voice.render(tone, switches, ram, &mut self.tick);
                let place = Place { patterns_played, ..self.player.place() };
                match ticks {
                    0 => self.heard = [place; 2],
                    1 => self.heard[1] = place,
                    _ => self.heard[0] = self.heard[1],
                }
                (self.played, ticks) = (0, ticks + 1);
            }
            let count = (TICK - self.played).min(wanted - filled);
            if self.is_audible {
                let block: &mut Block = block.get_or_insert([0; _]);
                block[filled..][..count].copy_from_slice(&self.tick[self.played..][..count]);
            }
            (filled, self.played) = (filled + count, self.played + count);
        }
        if let Some(block) = block.as_mut().filter(|_| switches.half_rate) {
            (0..length).rev().for_each(|at| block[at] = block[at / 2]);
        }
        block
    }
}
