//! Points and rectangles, in whole pixels or cells.

use std::ops::{Add, Range, Sub};

use crate::machine::display::SIDE;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Point {
    pub x: i32,
    pub y: i32,
}

impl Point {
    #[inline]
    pub const fn new(x: i32, y: i32) -> Point {
        Point { x, y }
    }

    /// Each coordinate in the range of a number.
    #[inline]
    pub fn wrapped(self) -> Point {
        Point::new((self.x as i16).into(), (self.y as i16).into())
    }

    /// The smaller of each coordinate.
    #[inline]
    pub fn min(self, other: Point) -> Point {
        Point::new(self.x.min(other.x), self.y.min(other.y))
    }

    /// The larger of each coordinate.
    #[inline]
    pub fn max(self, other: Point) -> Point {
        Point::new(self.x.max(other.x), self.y.max(other.y))
    }
}

impl Add for Point {
    type Output = Point;
    #[inline]
    fn add(self, other: Point) -> Point {
        Point::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Point;
    #[inline]
    fn sub(self, other: Point) -> Point {
        Point::new(self.x - other.x, self.y - other.y)
    }
}

/// The right and bottom edges are exclusive. A rectangle that is inside out is empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rect {
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
}

impl Rect {
    /// The screen, and also the sprite sheet.
    pub const SCREEN: Rect = Rect::sized(Point::new(0, 0), Point::new(SIDE as i32, SIDE as i32));

    #[inline]
    pub const fn sized(corner: Point, size: Point) -> Rect {
        Rect {
            left: corner.x,
            top: corner.y,
            right: corner.x + size.x,
            bottom: corner.y + size.y,
        }
    }

    /// The smallest rectangle that holds both pixels.
    #[inline]
    pub fn spanning(a: Point, b: Point) -> Rect {
        Rect {
            left: a.x.min(b.x),
            top: a.y.min(b.y),
            right: a.x.max(b.x) + 1,
            bottom: a.y.max(b.y) + 1,
        }
    }

    /// The top left pixel.
    #[inline]
    pub fn corner(self) -> Point {
        Point::new(self.left, self.top)
    }

    #[inline]
    pub fn size(self) -> Point {
        Point::new(self.right - self.left, self.bottom - self.top)
    }

    #[inline]
    pub fn rows(self) -> Range<i32> {
        self.top..self.bottom
    }

    #[inline]
    pub fn columns(self) -> Range<i32> {
        self.left..self.right
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.left >= self.right || self.top >= self.bottom
    }

    /// How many pixels it has. It must be no larger than the screen.
    #[inline]
    pub fn area(self) -> i32 {
        self.size().x.max(0) * self.size().y.max(0)
    }

    #[inline]
    pub fn contains(self, point: Point) -> bool {
        self.columns().contains(&point.x) && self.rows().contains(&point.y)
    }

    #[inline]
    pub fn intersect(self, other: Rect) -> Rect {
        Rect {
            left: self.left.max(other.left),
            top: self.top.max(other.top),
            right: self.right.min(other.right),
            bottom: self.bottom.min(other.bottom),
        }
    }
}
