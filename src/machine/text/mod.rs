//! Printing.

use super::Machine;
use super::draw::Point;

#[derive(Default)]
pub(super) struct Text {}

impl Machine {
    pub fn set_cursor(&mut self, at: Point) -> Point { at }
    pub fn print(&mut self, _text: &[u8], at: Option<Point>) -> (i32, i32) { at.map_or((0, 0), |at| (at.x, at.y)) }
    pub fn resume_print(&mut self) -> (i32, i32) { (0, 0) }
}
