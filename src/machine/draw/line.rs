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
        let (start, delta) = if is_reversed { (to, from - to) } else { (from, to - from) };
        let steps = delta.x.abs().max(delta.y);
        let step = |delta: i32| match delta.abs() {
            0 => 0,
            length if length == steps => delta.signum() << 16,
            _ => ((i64::from(delta) << 16) / i64::from(steps)) as i32,
        };
        Line { start, step: Point::new(step(delta.x), step(delta.y)), steps, is_reversed }
    }

    /// The steps that are inside `clip` along the longer axis: never more than the clip is long.
    #[inline]
    fn steps_near(&self, clip: Rect) -> Range<i32> {
        let (first, end) = match self.step.x {
            0x10000 => (clip.left - self.start.x, clip.right - self.start.x),
            -0x10000 => (self.start.x - clip.right + 1, self.start.x - clip.left + 1),
            _ => (clip.top - self.start.y, clip.bottom - self.start.y),
        };
        first.max(0)..end.min(self.steps + 1)
    }

    /// Visits each pixel inside `clip`, with its number as counted from the end given first.
    #[inline(always)]
    pub fn trace(&self, clip: Rect, mut visit: impl FnMut(Point, i32)) {
        let along = |start: i32, step: i32, count: i32| start + ((i64::from(step) * i64::from(count) + 0x8000) >> 16) as i32;
        for count in self.steps_near(clip) {
            let at = Point::new(along(self.start.x, self.step.x, count), along(self.start.y, self.step.y, count));
            if clip.contains(at) {
                visit(at, if self.is_reversed { self.steps - count } else { count });
            }
        }
    }
}
