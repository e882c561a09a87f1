//! Reading and writing packed pixels.

use super::{Brush, Point, Rect};
use crate::machine::address;
use crate::machine::display::SIDE;
use crate::machine::ram::{self, BANK, Ram};

/// The bytes in a row of the screen or the sheet.
const PITCH: usize = SIDE / 2;

/// For each x, a row with the nibbles from that x on set.
static FROM: [[u8; PITCH]; SIDE + 1] = {
    let mut rows = [[0; PITCH]; SIDE + 1];
    let mut x = SIDE;
    while x > 0 {
        x -= 1;
        rows[x] = rows[x + 1];
        rows[x][x / 2] |= 15 << (x % 2 * 4);
    }
    rows
};

/// A mask of eight pixels, with a nibble set for each bit.
#[inline]
pub fn spread(bits: u8) -> u32 {
    static MASKS: [u32; 256] = {
        let mut masks = [0; 256];
        let mut bits = 1;
        while bits < 256 {
            masks[bits] = masks[bits / 2] << 4 | ((bits as u32 & 1) * 15);
            bits += 1;
        }
        masks
    };
    MASKS[usize::from(bits)]
}

/// Eight pixels side by side, the leftmost in the low nibble.
#[derive(Clone, Copy, Default)]
pub struct Pixels {
    pub colours: u32,
    /// The bits to write.
    pub mask: u32,
}

/// The address of the byte that holds a pixel. The remainders spare callers their bounds checks.
#[inline]
fn byte_address(base: usize, at: Point) -> usize {
    base % ram::SIZE / BANK * BANK + at.y as usize % SIDE * PITCH + at.x as usize % SIDE / 2
}

/// How far a pixel's nibble is shifted in its byte.
#[inline]
fn nibble_shift(x: i32) -> i32 {
    (x & 1) * 4
}

impl Ram {
    /// A pixel of the image at `base`, which must be on it.
    #[inline]
    pub(super) fn pixel(&self, base: usize, at: Point) -> u8 {
        self.bytes[byte_address(base, at)] >> nibble_shift(at.x) & 15
    }

    /// Eight pixels from an x that is a multiple of eight.
    #[inline]
    pub(super) fn eight_pixels(&self, base: usize, at: Point) -> u32 {
        u32::from_le_bytes(self.array(byte_address(base, at) & !3))
    }

    /// Writes the bits of `mask` in one pixel.
    #[inline]
    pub(super) fn blend_pixel(&mut self, base: usize, at: Point, colour: u8, mask: u8) {
        let byte = &mut self.bytes[byte_address(base, at)];
        *byte ^= (*byte ^ colour << nibble_shift(at.x)) & (mask & 15) << nibble_shift(at.x);
    }

    #[inline]
    pub fn pget(&self, at: Point) -> u8 {
        self.pixel_or(self.screen_base(), self.to_screen(at), address::OUTSIDE_SCREEN)
    }

    #[inline]
    pub fn sget(&self, at: Point) -> u8 {
        self.pixel_or(self.sheet_base(), at, address::OUTSIDE_SHEET)
    }

    #[inline]
    fn pixel_or(&self, base: usize, at: Point, outside: usize) -> u8 {
        if Rect::SCREEN.contains(at) { self.pixel(base, at) } else { self.outside(outside) }
    }

    #[inline]
    pub fn sset(&mut self, at: Point, colour: u8) {
        if Rect::SCREEN.contains(at) {
            self.blend_pixel(self.sheet_base(), at, colour, 15);
        }
    }

    /// Fills the whole screen, whatever the draw state.
    pub(in crate::machine) fn clear_screen(&mut self, colour: u8) {
        let base = self.screen_base();
        self.bytes[base..][..BANK].fill((colour & 15) * 0x11);
    }

    /// Moves the picture up, and clears the rows that come in.
    pub(in crate::machine) fn scroll_screen(&mut self, rows: i32) {
        let (base, lost) = (self.screen_base(), rows.clamp(0, SIDE as i32) as usize * PITCH);
        let screen = &mut self.bytes[base..][..BANK];
        screen.copy_within(lost.., 0);
        screen[BANK - lost..].fill(0);
    }
}

/// The screen during one call. Coordinates are the screen's own, after the camera.
pub struct Canvas<'a> {
    pub ram: &'a mut Ram,
    pub base: usize,
    /// Never larger than the screen.
    pub clip: Rect,
}

impl<'a> Canvas<'a> {
    #[inline]
    pub fn new(ram: &'a mut Ram) -> Canvas<'a> {
        Canvas { base: ram.screen_base(), clip: ram.stored_clip().intersect(Rect::SCREEN), ram }
    }

    #[inline]
    pub fn plot(&mut self, at: Point, brush: Brush) {
        if self.clip.contains(at) {
            let (colour, mask) = brush.pixel(at);
            self.ram.blend_pixel(self.base, at, colour, mask);
        }
    }

    #[inline]
    pub fn fill(&mut self, area: Rect, brush: Brush) {
        let area = area.intersect(self.clip);
        if area.is_empty() {
            return;
        }
        // A narrow area fits in a word, which starts on a multiple of four to stay in step with the pattern.
        let start = (area.left & !3).min(SIDE as i32 - 16);
        if area.right - start <= 16 {
            return self.blend_words(start, area, |_, y| brush.row(y));
        }
        let (from, to) = (&FROM[area.left as usize], &FROM[area.right as usize]);
        let cover: [u8; PITCH] = std::array::from_fn(|at| from[at] & !to[at]);
        for y in area.rows() {
            self.blend_row(y, &cover, brush);
        }
    }

    /// Fills one row from `left` up to `right`, in the same time whatever the length.
    #[inline]
    pub fn span(&mut self, y: i32, left: i32, right: i32, brush: Brush) {
        if self.clip.rows().contains(&y) {
            let edge = |x: i32| &FROM[x.max(self.clip.left).min(self.clip.right) as usize];
            let (from, to) = (edge(left), edge(right));
            self.blend_row(y, &std::array::from_fn(|at| from[at] & !to[at]), brush);
        }
    }

    /// Draws eight columns from `x` on, as far as they are in `area`, which must be inside the clip.
    #[inline(always)]
    pub fn strip(&mut self, x: i32, area: Rect, mut row: impl FnMut(&Ram, i32) -> Pixels) {
        let area = Rect { left: area.left.max(x), right: area.right.min(x + 8), ..area };
        if area.is_empty() {
            return;
        }
        let start = (area.left & !1).min(SIDE as i32 - 16);
        // Pixels that the rotation takes round the word's end are outside the area.
        let turn = ((x - start) * 4) as u32;
        self.blend_words(start, area, |ram, y| {
            let Pixels { colours, mask } = row(ram, y);
            (u64::from(colours).rotate_left(turn), u64::from(mask).rotate_left(turn))
        });
    }

    /// Writes colours under a mask in each row of an area, which lies within 16 pixels from `start`.
    #[inline(always)]
    fn blend_words(&mut self, start: i32, area: Rect, mut row: impl FnMut(&Ram, i32) -> (u64, u64)) {
        let cover = u64::MAX >> (64 - 4 * area.size().x) << (4 * (area.left - start));
        let column = (start as usize / 2).min(PITCH - 8);
        for y in area.rows() {
            let (colours, mask) = row(self.ram, y);
            let at = byte_address(self.base, Point::new(0, y)) + column;
            let old = u64::from_le_bytes(self.ram.array(at));
            self.ram.set_array(at, (old ^ (old ^ colours) & mask & cover).to_le_bytes());
        }
    }

    /// Brushes the covered nibbles of a row. It has no branch, and compiles to vector instructions.
    #[inline(always)]
    fn blend_row(&mut self, y: i32, cover: &[u8; PITCH], brush: Brush) {
        let (colours, mask) = brush.row(y);
        let row = &mut self.ram.bytes[byte_address(self.base, Point::new(0, y))..][..PITCH];
        for (word, &cover) in row.as_chunks_mut().0.iter_mut().zip(cover.as_chunks().0) {
            let old = u64::from_le_bytes(*word);
            *word = (old ^ (old ^ colours) & mask & u64::from_le_bytes(cover)).to_le_bytes();
        }
    }
}
