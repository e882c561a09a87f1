//! The music's volume over time.

/// Full volume.
pub const LOUD: i32 = 256;

/// A straight line from one volume to another. Times are in milliseconds.
#[derive(Clone, Copy, Default)]
pub struct Fade {
    from: i32,
    to: i32,
    start: i64,
    length: i64,
}

impl Fade {
    /// Rises from silence, unless the last music was left at full volume.
    pub fn rise(&mut self, now: i64, length: i32) {
        let from = if self.volume(now) == LOUD { self.to } else { 0 };
        *self = Fade {
            from,
            to: LOUD,
            start: now,
            length: length.into(),
        };
    }

    pub fn fall(&mut self, now: i64, length: i32) {
        *self = Fade {
            from: self.volume(now),
            to: 0,
            start: now,
            length: length.into(),
        };
    }

    pub fn volume(self, now: i64) -> i32 {
        let (gone, left) = (now - self.start, self.start + self.length - now);
        if left <= 0 {
            self.to
        } else {
            ((i64::from(self.from) * left + i64::from(self.to) * gone) / self.length) as i32
        }
    }

    pub fn has_died_away(self, now: i64) -> bool {
        self.to == 0 && self.volume(now) == 0
    }
}
