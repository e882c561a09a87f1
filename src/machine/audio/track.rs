//! A player with a voice of its own, cut from ticks into blocks.

use super::TICK;
use super::mixer::Block;
use super::player::Player;
use super::status::Place;
use super::switches::Switches;
use super::voice::Voice;
use crate::machine::ram::Ram;

/// How far PICO-8 is into a tick when a cart starts.
const HEAD_START: usize = 90;

pub struct Track<P> {
    pub player: P,
    voice: Voice,
    /// Samples of the latest tick that have been played.
    played: usize,
    /// Where the first two ticks of the latest block left the player.
    pub heard: [Place; 2],
}

impl<P: Player> Track<P> {
    pub fn new(player: P, phase: u16) -> Track<P> {
        Track { player, voice: Voice::new(phase), played: HEAD_START, heard: Default::default() }
    }

    /// The next `length` samples, unless they are silent.
    pub fn play(&mut self, ram: &Ram, switches: Switches, length: usize) -> Option<Block> {
        let wanted = if switches.half_rate { length.div_ceil(2) } else { length };
        let (mut block, mut filled, mut ticks) = (None, 0, 0);
        while filled < wanted {
            if self.played == TICK {
                let before = self.player.place();
                self.voice.render(self.player.tick(ram), switches, ram);
                let place = Place { patterns_played: before.patterns_played, ..self.player.place() };
                self.heard.iter_mut().skip(ticks).for_each(|heard| *heard = place);
                (self.played, ticks) = (0, ticks + 1);
            }
            let count = (TICK - self.played).min(wanted - filled);
            if let Some(tick) = self.voice.samples() {
                let block: &mut Block = block.get_or_insert([0; _]);
                block[filled..][..count].copy_from_slice(&tick[self.played..][..count]);
            }
            (filled, self.played) = (filled + count, self.played + count);
        }
        if let Some(block) = &mut block {
            if switches.half_rate {
                (0..length).rev().for_each(|at| block[at] = block[at / 2]);
            }
            switches.distort(block);
        }
        block
    }
}
