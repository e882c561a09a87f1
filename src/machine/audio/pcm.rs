//! Sampled sound, sent through `serial(0x808)`: unsigned bytes at a quarter of the sample rate.

/// Bytes sent beyond this many overwrite the oldest, though they still take their time to play.
const RING: usize = 2048;
const SAMPLES_PER_BYTE: usize = 4;

pub struct Pcm {
    ring: [u8; RING],
    /// Where the next byte to play is.
    next: usize,
    queued: usize,
    /// The level of the byte in play, and how many more samples it lasts.
    level: i16,
    left: usize,
}

impl Default for Pcm {
    fn default() -> Pcm {
        Pcm {
            ring: [0; RING],
            next: 0,
            queued: 0,
            level: 0,
            left: 0,
        }
    }
}

impl Pcm {
    pub fn send(&mut self, bytes: &[u8]) {
        let (overwritten, kept) = bytes.split_at(bytes.len().saturating_sub(RING));
        self.queued += overwritten.len();
        for &byte in kept {
            self.ring[(self.next + self.queued) % RING] = byte;
            self.queued = self.queued % (1 << 30) + 1;
        }
    }

    /// Bytes that have yet to play.
    pub fn queued(&self) -> usize {
        self.queued
    }

    /// Adds to `out`. Smoothing averages each sample with the one before.
    pub fn mix(&mut self, smooth: bool, out: &mut [i16]) {
        for sample in out {
            let before = self.level;
            if self.left == 0 && self.queued > 0 {
                self.level = (i16::from(self.ring[self.next]) - 128) * 192;
                (self.next, self.queued, self.left) =
                    ((self.next + 1) % RING, self.queued - 1, SAMPLES_PER_BYTE);
            } else if self.left == 0 {
                if before == 0 {
                    return;
                }
                (self.level, self.left) = (0, 1);
            }
            self.left -= 1;
            *sample = sample.saturating_add(if smooth {
                self.level.midpoint(before)
            } else {
                self.level
            });
        }
    }
}
