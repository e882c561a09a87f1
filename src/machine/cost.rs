//! What calls cost on PICO-8, beyond the Lua that makes them, in cycles of 2^23 a second.
//!
//! The figures come from `stat(1)` on PICO-8 0.2.7. Those for curves and text are close fits, and
//! the rest are exact. Reading and writing single values and setting the draw state are free.

use super::Machine;
use super::draw::Point;

pub const CLEAR: i32 = 2048;
pub const RESET: i32 = 48;
pub const BUTTON: i32 = 8;
/// `sfx` and `music`.
pub const SOUND: i32 = 8;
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

pub fn serial(bytes: usize) -> i32 {
    1 + bytes as i32 / 4
}

/// Rectangles, and lines along an axis.
#[inline]
pub fn fill(pixels: i32) -> i32 {
    if pixels == 0 {
        0
    } else {
        (pixels / 16 * 2).max(LEAST)
    }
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
    if pixels == 0 {
        LEAST
    } else {
        (straight + 5 * steps(radii)).max(LEAST)
    }
}

/// The curve of a fill is paid in full, unless it is off the screen.
#[inline]
pub fn rounded_fill(radii: Point, pixels: i32, clip_pixels: i32) -> i32 {
    let curve = if pixels == 0 || pixels == clip_pixels {
        0
    } else {
        steps(radii) + 2
    };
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

#[cfg(test)]
mod tests {
    use crate::fix::Fix;
    use crate::machine::Machine;
    use crate::machine::draw::{Flip, Paint, Point, Rect};

    const ORIGIN: Point = Point::new(0, 0);
    const CENTRE: Point = Point::new(64, 64);

    #[test]
    fn calls_cost_within_a_tenth_of_what_pico8_charges() {
        type Call = fn(&mut Machine);
        let measured: &[(u32, Call)] = &[
            (12, |m| m.rect(ORIGIN, Point::new(9, 9), Paint::Fill)),
            (2048, |m| m.rect(ORIGIN, Point::new(227, 227), Paint::Fill)),
            (34, |m| m.rect(ORIGIN, Point::new(127, 9), Paint::Outline)),
            (128, |m| m.line(ORIGIN, Point::new(1000, 1000))),
            (140, |m| m.circle(CENTRE, Fix::from_int(20), Paint::Outline)),
            (426, |m| m.circle(ORIGIN, Fix::from_int(60), Paint::Outline)),
            (14, |m| m.circle(CENTRE, Fix::from_int(4), Paint::Fill)),
            (192, |m| m.circle(CENTRE, Fix::from_int(20), Paint::Fill)),
            (452, |m| m.circle(ORIGIN, Fix::from_int(60), Paint::Fill)),
            (306, |m| m.oval(ORIGIN, Point::new(120, 20), Paint::Outline)),
            (314, |m| m.oval(ORIGIN, Point::new(120, 20), Paint::Fill)),
            (470, |m| {
                m.rounded_rect(ORIGIN, Point::new(128, 128), 40, Paint::Outline)
            }),
            (162, |m| {
                m.rounded_rect(ORIGIN, Point::new(128, 10), 2, Paint::Fill)
            }),
            (64, |m| {
                m.spr(1, Point::new(-4, 0), Point::new(8, 8), Flip::default())
            }),
            (32768, |m| {
                m.sspr(
                    Rect::SCREEN,
                    Rect::sized(ORIGIN, Point::new(300, 300)),
                    Flip::default(),
                )
            }),
            (436, |m| _ = m.print(b"aaaaaaaaaa", Some(ORIGIN))),
            (1504, |m| _ = m.print(b"\x06w\x06taaaaaaaaaa", Some(ORIGIN))),
            (1086, |m| _ = m.print(b"\x06o1ffaaaaaaaaaa", Some(ORIGIN))),
        ];
        for &(cycles, call) in measured {
            let mut machine = Machine::default();
            call(&mut machine);
            assert!(
                machine.cycles.abs_diff(cycles) * 10 <= cycles,
                "{} for {cycles}",
                machine.cycles
            );
        }
    }
}
