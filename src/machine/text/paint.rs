//! Drawing one glyph, with its background, outline and underline.

use super::style::{Cell, Style, mode};
use crate::machine::draw::{Brush, Canvas, Pixels, Point, Rect, spread};
use crate::machine::font::Glyph;
use crate::machine::ram::Ram;

const NEIGHBOURS: [(i32, i32); 8] = [(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)];

impl Style {
    #[inline]
    pub fn paint(&self, ram: &mut Ram, cell: &Cell, cursor: Point) {
        let bounds = Rect::sized(ram.to_screen(cursor) + cell.offset, self.scaled(cell.size));
        let pen = Brush::solid(ram, ram.drawn_colour(ram.pen()));
        let mut canvas = Canvas::new(ram);
        let is_plain = !self.has(mode::BACKGROUND | mode::INVERT) && self.outline.neighbours == 0 && !self.outline.is_hollow;
        if is_plain && !self.underlines {
            self.stencil(&mut canvas, &cell.glyph, bounds, pen, false);
        } else {
            self.paint_decorated(&mut canvas, cell, bounds, pen);
        }
    }

    fn paint_decorated(&self, canvas: &mut Canvas, cell: &Cell, bounds: Rect, pen: Brush) {
        let pixel = self.scaled(Point::new(1, 1));
        let padding = if cell.is_padded { pixel } else { Point::default() };
        let padded = Rect::sized(bounds.corner() - padding, bounds.size() + padding);
        if self.has(mode::BACKGROUND) {
            canvas.fill(padded, Brush::new(canvas.ram, self.background));
        }
        let brush = self.outline.colour.map_or(pen, |colour| Brush::solid(canvas.ram, canvas.ram.drawn_colour(colour)));
        for (bit, (x, y)) in NEIGHBOURS.into_iter().enumerate() {
            if self.outline.neighbours >> bit & 1 != 0 {
                let beside = Rect::sized(bounds.corner() + Point::new(x, y), bounds.size());
                self.stencil(canvas, &cell.glyph, beside, brush, false);
            }
        }
        if self.has(mode::INVERT) {
            let mut inside = Canvas { clip: canvas.clip.intersect(padded), base: canvas.base, ram: canvas.ram };
            inside.fill_around(Rect::sized(bounds.corner(), self.scaled(Point::new(8, 8))), pen);
        }
        if !self.outline.is_hollow {
            self.stencil(canvas, &cell.glyph, bounds, pen, self.has(mode::INVERT));
        }
        if self.underlines {
            canvas.fill(Rect::sized(Point::new(bounds.left - pixel.x, bounds.bottom), Point::new(cell.size.x + 1, 1)), pen);
        }
    }

    /// Draws the glyph's pixels, or all the others of its square, cropped to `bounds`.
    #[inline(always)]
    fn stencil(&self, canvas: &mut Canvas, glyph: &Glyph, bounds: Rect, brush: Brush, invert: bool) {
        let square = Rect::sized(bounds.corner(), self.scaled(Point::new(8, 8)));
        let area = bounds.intersect(square).intersect(canvas.clip);
        let (colours, mask) = brush.row(0);
        let flipped = if invert { u32::MAX } else { 0 };
        let pixels = |shape: u32| Pixels { colours: colours as u32, mask: (shape ^ flipped) & mask as u32 };
        if !self.has(mode::WIDE | mode::TALL) {
            return canvas.strip(bounds.left, area, |_, y| pixels(spread(glyph[(y - bounds.top) as usize % 8])));
        }
        for x in square.columns().step_by(8) {
            canvas.strip(x, area, |_, y| pixels(spread((self.scaled_row(glyph, y - bounds.top) >> (x - bounds.left)) as u8)));
        }
    }

    /// A row of the enlarged glyph. Stripes keep the top row and the right column of a doubled pixel.
    fn scaled_row(&self, glyph: &Glyph, y: i32) -> u16 {
        let (is_tall, has_stripes) = (self.has(mode::TALL), self.has(mode::STRIPES));
        if is_tall && has_stripes && y % 2 == 1 {
            return 0;
        }
        let row = u16::from(glyph[(y >> u8::from(is_tall)) as usize % 8]);
        if !self.has(mode::WIDE) {
            return row;
        }
        let spaced = [(4, 0x0f0f), (2, 0x3333), (1, 0x5555)].iter().fold(row, |row, (shift, keep)| (row | row << shift) & keep);
        spaced * if has_stripes { 0b10 } else { 0b11 }
    }
}
