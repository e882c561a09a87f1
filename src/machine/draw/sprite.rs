//! Copying from the sprite sheet: `spr`, `sspr` and `map`.

use std::ops::Range;

use super::{Canvas, Ink, Point, Rect};
use crate::machine::Machine;
use crate::machine::display::SIDE;
use crate::machine::tiles::TileFilter;

const TILE: Point = Point::new(8, 8);

#[derive(Clone, Copy, Debug, Default)]
pub struct Flip {
    pub x: bool,
    pub y: bool,
}

/// The top left pixel of a sprite on the sheet.
#[inline]
pub(super) fn sprite_corner(sprite: u8) -> Point {
    Point::new(i32::from(sprite % 16) * 8, i32::from(sprite / 16) * 8)
}

/// The screen, with the sheet and the colours to draw on it.
pub(super) struct Blitter<'a> {
    pub canvas: Canvas<'a>,
    pub ink: &'a Ink,
    pub sheet: usize,
}

impl Machine {
    #[inline(always)]
    pub(super) fn blitter(&mut self) -> Blitter<'_> {
        Blitter { ink: self.ink.refresh(&self.ram), sheet: self.ram.sheet_base(), canvas: Canvas::new(&mut self.ram) }
    }

    /// Draws `size` pixels of the sheet from a sprite's corner, as far as the sheet goes.
    pub fn spr(&mut self, sprite: u8, at: Point, size: Point, flip: Flip) {
        let source = Rect::sized(sprite_corner(sprite), size).intersect(Rect::SCREEN);
        let at = self.ram.to_screen(at);
        self.blitter().block(source, at, flip);
    }

    /// Stretches `source` over `target`, whose size may be negative.
    pub fn sspr(&mut self, source: Rect, target: Rect, flip: Flip) {
        let (at, size) = (self.ram.to_screen(target.corner()), target.size());
        let across = Stretch::new(source.columns(), at.x, size.x, flip.x);
        let down = Stretch::new(source.rows(), at.y, size.y, flip.y);
        if let Some((across, down)) = across.zip(down) {
            self.blitter().stretch(&across, &down);
        }
    }

    /// Draws the tiles in `cells` that have one of the flags in `layers`, or all if that is 0.
    pub fn map(&mut self, cells: Rect, at: Point, layers: u8) {
        let (at, filter) = (self.ram.to_screen(at), TileFilter::new(&self.ram, layers));
        let mut blitter = self.blitter();
        let size = cells.size();
        let area = Rect::sized(at, Point::new(size.x * 8, size.y * 8)).intersect(blitter.canvas.clip);
        if area.is_empty() {
            return;
        }
        for row in (area.top - at.y) / 8..(area.bottom - at.y + 7) / 8 {
            for column in (area.left - at.x) / 8..(area.right - at.x + 7) / 8 {
                if let Some(tile) = filter.tile(blitter.canvas.ram, cells.corner() + Point::new(column, row)) {
                    let source = Rect::sized(sprite_corner(tile), TILE);
                    blitter.block(source, at + Point::new(column * 8, row * 8), Flip::default());
                }
            }
        }
    }
}

/// One axis of a stretched copy.
struct Stretch {
    source: Range<i32>,
    target: Range<i32>,
    /// Pixels of the sheet for each pixel of the screen, in 16.16.
    step: i32,
    is_flipped: bool,
}

impl Stretch {
    #[inline]
    fn new(source: Range<i32>, at: i32, size: i32, flip: bool) -> Option<Stretch> {
        let length = source.end - source.start;
        ((1..=SIDE as i32).contains(&length) && size != 0).then(|| Stretch {
            source,
            target: at + size.min(0)..at + size.max(0),
            step: (length << 16) / size.abs(),
            is_flipped: flip != (size < 0),
        })
    }

    /// What a pixel of the target reads, unless that is off the sheet. A flip mirrors the part of
    /// the source that is on the sheet.
    #[inline]
    fn sample(&self, at: i32) -> Option<i32> {
        let side = SIDE as i32;
        let read = self.source.start + ((self.step / 2 + (at - self.target.start) * self.step) >> 16);
        let mirror = self.source.start.max(0) + self.source.end.min(side) - 1;
        (0..side).contains(&read).then_some(if self.is_flipped { mirror - read } else { read })
    }
}

impl Blitter<'_> {
    /// Whether drawing changes the sheet, so that each pixel must be read after the last is written.
    #[inline]
    fn feeds_back(&self) -> bool {
        self.sheet == self.canvas.base
    }

    /// Copies a block that is on the sheet, and whose left edge is a multiple of eight.
    #[inline(always)]
    fn block(&mut self, source: Rect, at: Point, flip: Flip) {
        let target = Rect::sized(at, source.size());
        let area = target.intersect(self.canvas.clip);
        if area.is_empty() {
            return;
        }
        if self.feeds_back() {
            let axis = |source, target, is_flipped| Stretch { source, target, step: 0x10000, is_flipped };
            return self.stretch(&axis(source.columns(), target.columns(), flip.x), &axis(source.rows(), target.rows(), flip.y));
        }
        let (ink, sheet) = (self.ink, self.sheet);
        let (first_row, direction) = if flip.y { (source.bottom - 1, -1) } else { (source.top, 1) };
        for offset in (0..source.size().x).step_by(8) {
            let x = if flip.x { target.right - 8 - offset } else { target.left + offset };
            self.canvas.strip(x, area, |ram, y| {
                let texels = ram.eight_pixels(sheet, Point::new(source.left + offset, first_row + (y - at.y) * direction));
                ink.colour(if flip.x { mirrored(texels) } else { texels }, Point::new(x, y))
            });
        }
    }

    fn stretch(&mut self, across: &Stretch, down: &Stretch) {
        let (columns, rows) = (&across.target, &down.target);
        let area = Rect { left: columns.start, top: rows.start, right: columns.end, bottom: rows.end }.intersect(self.canvas.clip);
        if area.is_empty() {
            return;
        }
        let (ink, sheet) = (self.ink, self.sheet);
        if self.feeds_back() {
            for y in area.rows() {
                for x in area.columns() {
                    if let Some((column, row)) = across.sample(x).zip(down.sample(y)) {
                        self.texel(Point::new(column, row), Point::new(x, y));
                    }
                }
            }
            return;
        }
        for x in area.columns().step_by(8) {
            let (mut columns, mut on_sheet) = ([0; 8], 0);
            let count = (area.right - x).min(8) as usize;
            for (index, column) in columns.iter_mut().enumerate().take(count) {
                if let Some(read) = across.sample(x + index as i32) {
                    (*column, on_sheet) = (read, on_sheet | 15 << (4 * index));
                }
            }
            // An enlarged picture reads the same row several times running.
            let (mut last_row, mut texels) = (-1, 0);
            self.canvas.strip(x, area, |ram, y| {
                let Some(row) = down.sample(y) else { return Default::default() };
                if row != last_row {
                    last_row = row;
                    let gather = |texels: u32, &column| texels << 4 | u32::from(ram.pixel(sheet, Point::new(column, row)));
                    texels = columns[..count].iter().rfold(0, gather);
                }
                let mut pixels = ink.colour(texels, Point::new(x, y));
                pixels.mask &= on_sheet;
                pixels
            });
        }
    }

    /// Copies one pixel of the sheet to a place inside the clip.
    #[inline(always)]
    pub fn texel(&mut self, from: Point, to: Point) {
        let pixels = self.ink.colour(self.canvas.ram.pixel(self.sheet, from).into(), to);
        self.canvas.ram.blend_pixel(self.canvas.base, to, pixels.colours as u8, pixels.mask as u8);
    }
}

/// Eight pixels in reverse order.
#[inline]
fn mirrored(pixels: u32) -> u32 {
    let pairs = pixels.swap_bytes();
    pairs >> 4 & 0x0f0f_0f0f | (pairs & 0x0f0f_0f0f) << 4
}
