//! What calls cost on PICO-8, beyond the Lua that makes them, in cycles of 2^23 a second.
//!
//! The figures come from `stat(1)` on PICO-8 0.2.7. Those for curves and text are close fits, and
//! the rest are exact. Reading and writing single values and setting the draw state are free.

use super::Machine;
use super::draw::Point;

pub const CLEAR: i32 = 2048;
pub const RESET: i32 = 48;
pub const BUTTON: i32 = 8;
/// For each `print`, whatever its text.
pub const PRINT: i32 = 72;
/// For each character or control code.
pub const CHARACTER: i32 = 4;
/// A drawing call that touches nothing.
const LEAST: i32 = 2;

impl Machine {
    #[inline]
    pub fn spend(&mut self, cycles: i32) {
        self.cycles = self.cycles.saturating_add(cycles as u32);
    }
}

/// `memcpy` and `memset`.
pub fn transfer(bytes: usize) -> i32 {
    2 * bytes.div_ceil(4) as i32
}

/// Rectangles, and lines along an axis.
#[inline]
pub fn fill(pixels: i32) -> i32 {
    if pixels == 0 { 0 } else { (pixels / 16 * 2).max(LEAST) }
}

#[inline]
pub fn slanted_line(pixels: i32) -> i32 {
    pixels.max(LEAST)
}

#[inline]
pub fn textured_line(pixels: i32) -> i32 {
    (4 * pixels).max(LEAST)
}

/// Sprites and tiles, whose transparent pixels count too.
#[inline]
pub fn blit(pixels: i32) -> i32 {
    (2 * pixels).max(LEAST)
}

/// The steps along a quarter of an ellipse.
#[inline]
fn steps(radii: Point) -> i32 {
    (radii.x as f32 * radii.x as f32 + radii.y as f32 * radii.y as f32).sqrt() as i32
}

/// A rounded outline of this size is paid in full, if any of its pixels shows.
#[inline]
pub fn rounded_outline(size: Point, radii: Point, pixels: i32) -> i32 {
    let straight = 2 * (size.x + size.y) - 4 * (radii.x + radii.y + 1);
    if pixels == 0 { LEAST } else { (straight + 5 * steps(radii)).max(LEAST) }
}

/// The curve of a fill is paid in full, unless it is off the screen.
#[inline]
pub fn rounded_fill(radii: Point, pixels: i32, clip_pixels: i32) -> i32 {
    let curve = if pixels == 0 || pixels == clip_pixels { 0 } else { steps(radii) };
    (pixels / 8 + curve).max(LEAST)
}

/// A glyph, for the pixels of its cell that are inside the clip.
#[inline]
pub fn glyph(pixels: i32, has_outline: bool) -> i32 {
    pixels * if has_outline { 12 } else { 4 } / 3
}

/// Text that scrolls the pixels of the clip.
pub fn scroll(pixels: i32) -> i32 {
    8 * pixels
}
