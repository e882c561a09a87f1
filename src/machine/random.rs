//! The random number generator. Its two words of state lie in RAM.

use super::{Machine, address};
use crate::fix::Fix;

impl Machine {
    pub fn srand(&mut self, seed: Fix) {
        let seed = seed.0 as u32 & 0x7fff_ffff;
        match seed {
            0 => self.set_random_state(0x6000_9755, 0xdead_beef),
            _ => self.set_random_state(seed ^ 0xbead_29ba, seed),
        }
        for _ in 0..32 {
            self.next_random();
        }
    }

    /// A number from 0 up to `limit`, which counts as unsigned. A limit of 0 draws none.
    #[inline]
    pub fn rnd(&mut self, limit: Fix) -> Fix {
        if limit == Fix::ZERO {
            limit
        } else {
            Fix((self.next_random() % limit.0 as u32) as i32)
        }
    }

    /// An index from 0 into a list of this length. A length of 0 draws none.
    #[inline]
    pub fn rnd_index(&mut self, length: u32) -> u32 {
        if length == 0 {
            0
        } else {
            (self.next_random() >> 8) % length
        }
    }

    #[inline]
    pub(super) fn next_random(&mut self) -> u32 {
        let word = |at| u32::from_le_bytes(self.ram.array(at));
        let (high, low) = (word(address::RANDOM), word(address::RANDOM + 4));
        let high = high.rotate_left(16).wrapping_add(low);
        self.set_random_state(high, low.wrapping_add(high));
        high
    }

    #[inline]
    fn set_random_state(&mut self, high: u32, low: u32) {
        self.ram.set_array(address::RANDOM, high.to_le_bytes());
        self.ram.set_array(address::RANDOM + 4, low.to_le_bytes());
    }
}
