//! The wall clock that PICO-8 times fades by, and judges by which tick is being heard.
//!
//! Runs must be exact, so this is a model: of the web player in a browser whose clock beats every
//! 4 ms. A block lasts four beats, and about one frame in six (one in three at 30 fps) starts a
//! beat late.

const BEAT_MILLISECONDS: i64 = 4;
// In millionths of a beat for each block, fitted to a minute of frames.
const BEAT: i64 = 1_000_000;
const SLIP: i64 = 168_957;
const LEAD: i64 = 125_250;

#[derive(Default)]
pub struct Clock {
    /// When the current frame started, in milliseconds.
    pub now: i64,
    /// Whether that was a beat late.
    pub is_late: bool,
    /// How far the frames have slipped against the beats.
    slip: i64,
}

impl Clock {
    /// When a block of the current frame is mixed.
    pub fn time_of(&self, block: i64) -> i64 {
        self.now + (4 * block + 2) * BEAT_MILLISECONDS
    }

    /// Ends a frame of this many blocks.
    pub fn pass(&mut self, blocks: i64) {
        let late_beats = ((self.slip - LEAD * blocks).rem_euclid(BEAT) + SLIP * blocks) / BEAT;
        self.slip = (self.slip + SLIP * blocks) % BEAT;
        self.is_late = late_beats > 0;
        self.now += (4 * blocks + late_beats) * BEAT_MILLISECONDS;
    }
}
