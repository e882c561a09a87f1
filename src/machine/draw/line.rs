//! The pixels of a line.

use std::ops::Range;

use super::{Point, Rect};

/// A line, stepped from its upper end in 16.16 numbers.
pub struct Line {
    start: Point,
    step: Point,
    /// One fewer than it has pixels.
    steps: i32,
    /// Whether its ends were given the other way round.
    is_reversed: bool,
}

impl Line {
    #[inline]
    pub fn new(from: Point, to: Point) -> Line {
        let is_reversed = from.y > to.y;
        let (start, delta) = if is_reversed {
            (to, from - to)
        } else {
            (from, to - from)
        };
        let steps = delta.x.abs().max(delta.y);
        let step = |delta: i32| match delta.abs() {
            0 => 0,
            length if length == steps => delta.signum() << 16,
            _ => ((i64::from(delta) << 16) / i64::from(steps)) as i32,
        };
        Line {
            start,
            step: Point::new(step(delta.x), step(delta.y)),
            steps,
            is_reversed,
        }
    }

    /// The steps that are inside `clip` along the longer axis: never more than the clip is long.
    #[inline]
    pub fn steps_near(&self, clip: Rect) -> Range<i32> {
        let (first, end) = match self.step.x {
            0x10000 => (clip.left - self.start.x, clip.right - self.start.x),
            -0x10000 => (self.start.x - clip.right + 1, self.start.x - clip.left + 1),
            _ => (clip.top - self.start.y, clip.bottom - self.start.y),
        };
        first.max(0)..end.min(self.steps + 1)
    }

    /// A step's pixel, unless it is clipped. One that falls exactly between two pixels rounds up,
    /// but not into the clip from outside it.
    #[inline]
    pub fn pixel(&self, step: i32, clip: Rect) -> Option<Point> {
        let along = |start: i32, rate: i32, shown: Range<i32>| {
            let at = (i64::from(start) << 16) + i64::from(rate) * i64::from(step) + 0x8000;
            (at > i64::from(shown.start) << 16 && at < i64::from(shown.end) << 16)
                .then_some((at >> 16) as i32)
        };
        Some(Point::new(
            along(self.start.x, self.step.x, clip.columns())?,
            along(self.start.y, self.step.y, clip.rows())?,
        ))
    }

    /// A step's number as counted from the end given first.
    #[inline]
    pub fn number(&self, step: i32) -> i32 {
        if self.is_reversed {
            self.steps - step
        } else {
            step
        }
    }
}
