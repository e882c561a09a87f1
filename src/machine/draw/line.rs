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

    /// The pixels inside `clip`, each with its number as counted from the end given first.
    #[inline]
    pub fn pixels(&self, clip: Rect) -> impl ExactSizeIterator<Item = (i32, Point)> {
        let mut steps = self.steps_near(clip);
        // A line enters and leaves the clip only once.
        let first = steps.find(|&step| self.shows(step, clip));
        let last = steps.rfind(|&step| self.shows(step, clip)).or(first);
        let shown = first
            .zip(last)
            .map_or(0..0, |(first, last)| first..last + 1);
        let [mut x, mut y] = self.place(shown.start).map(|at| at as i32);
        shown.map(move |step| {
            let at = Point::new(x >> 16, y >> 16);
            (x, y) = (x + self.step.x, y + self.step.y);
            let number = if self.is_reversed {
                self.steps - step
            } else {
                step
            };
            (number, at)
        })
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

    /// Where a step falls, in 16.16, with a half added for rounding.
    #[inline]
    fn place(&self, step: i32) -> [i64; 2] {
        [(self.start.x, self.step.x), (self.start.y, self.step.y)].map(|(start, rate)| {
            (i64::from(start) << 16) + i64::from(rate) * i64::from(step) + 0x8000
        })
    }

    /// A step that falls exactly between two pixels rounds up, but not into the clip from outside it.
    #[inline]
    fn shows(&self, step: i32, clip: Rect) -> bool {
        let within = |at: i64, shown: Range<i32>| {
            at > i64::from(shown.start) << 16 && at < i64::from(shown.end) << 16
        };
        let [x, y] = self.place(step);
        within(x, clip.columns()) && within(y, clip.rows())
    }
}
