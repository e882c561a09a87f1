//! The draw state: palettes, clip, camera, pen and fill pattern. Each setter returns what it replaced.

use super::address::{self, pattern_flag};
use super::draw::{Point, Rect};
use super::ram::Ram;
use crate::fix::Fix;

pub const DEFAULT_PEN: u8 = 6;
/// Only colour 0.
pub const DEFAULT_TRANSPARENCY: u16 = 0x8000;
/// The bit that `palt` sets in an entry of the draw palette.
pub(super) const TRANSPARENT: u8 = 0x10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Palette {
    Draw,
    Display,
    Secondary,
}

impl Palette {
    /// In the order of their numbers in `pal`.
    pub const ALL: [Palette; 3] = [Palette::Draw, Palette::Display, Palette::Secondary];

    const fn address(self) -> usize {
        match self {
            Palette::Draw => address::DRAW_PALETTE,
            Palette::Display => address::DISPLAY_PALETTE,
            Palette::Secondary => address::SECONDARY_PALETTE,
        }
    }

    pub(super) const fn default_entries(self) -> [u8; 16] {
        match self {
            Palette::Draw => [
                TRANSPARENT,
                1,
                2,
                3,
                4,
                5,
                6,
                7,
                8,
                9,
                10,
                11,
                12,
                13,
                14,
                15,
            ],
            Palette::Display => [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15],
            Palette::Secondary => {
                0x00_01_12_13_24_15_d6_67_48_49_9a_3b_dc_5d_8e_ef_u128.to_be_bytes()
            }
        }
    }
}

impl Ram {
    /// Resets the draw state and the hardware state, all but the text cursor and the random state.
    pub(super) fn reset_registers(&mut self) {
        let text: [u8; 4] = self.array(address::MARGIN);
        let random: [u8; 8] = self.array(address::RANDOM);
        self.bytes[address::DRAW_PALETTE..address::GPIO].fill(0);
        self.set_array(address::MARGIN, text);
        self.set_array(address::RANDOM, random);
        self.reset_palettes();
        self.set_clip(Rect::SCREEN, false);
        self.bytes[address::PEN] = DEFAULT_PEN;
        self.bytes[address::SCREEN_PAGE] = (address::SCREEN >> 8) as u8;
        self.bytes[address::MAP_PAGE] = (address::MAP >> 8) as u8;
        self.bytes[address::MAP_WIDTH] = 128;
        self.bytes[address::BITPLANES] = 0xff;
    }

    pub fn reset_palettes(&mut self) {
        for palette in Palette::ALL {
            self.reset_palette(palette);
        }
    }

    #[inline]
    pub fn reset_palette(&mut self, palette: Palette) {
        self.set_array(palette.address(), palette.default_entries());
    }

    /// An entry of the draw palette takes only a colour, and keeps its transparency.
    #[inline]
    pub fn set_palette_entry(&mut self, palette: Palette, colour: u8, value: u8) -> u8 {
        let entry = &mut self.bytes[palette.address() + usize::from(colour & 15)];
        let (kept, taken) = if palette == Palette::Draw {
            (TRANSPARENT, 0x0f)
        } else {
            (0, 0xff)
        };
        std::mem::replace(entry, *entry & kept | value & taken) & !kept
    }

    /// A colour's low nibble, through the draw palette.
    #[inline]
    pub(super) fn drawn_colour(&self, colour: u8) -> u8 {
        self.bytes[address::DRAW_PALETTE + usize::from(colour & 15)] & 15
    }

    #[inline]
    pub fn set_transparent(&mut self, colour: u8, transparent: bool) -> bool {
        let entry = &mut self.bytes[address::DRAW_PALETTE + usize::from(colour & 15)];
        std::mem::replace(
            entry,
            *entry & 15 | if transparent { TRANSPARENT } else { 0 },
        ) & TRANSPARENT
            != 0
    }

    /// Sets the transparency of all colours, with colour 0 in the highest bit.
    pub fn set_transparency(&mut self, bits: u16) -> u16 {
        (0..16).fold(0, |old, colour| {
            old << 1 | u16::from(self.set_transparent(colour, bits << colour & 0x8000 != 0))
        })
    }

    /// The clip as it is stored, which may be inside out or larger than the screen.
    #[inline]
    fn stored_clip(&self) -> Rect {
        let [left, top, right, bottom] = self.array(address::CLIP).map(i32::from);
        Rect {
            left,
            top,
            right,
            bottom,
        }
    }

    /// The part of the screen that can be drawn on.
    #[inline]
    pub(super) fn clip(&self) -> Rect {
        self.stored_clip().intersect(Rect::SCREEN)
    }

    /// Sets the clip, with each edge brought inside the screen or the previous clip.
    pub fn set_clip(&mut self, clip: Rect, inside_previous: bool) -> Rect {
        let old = self.stored_clip();
        let limit = if inside_previous { old } else { Rect::SCREEN };
        let x = |x: i32| x.min(limit.right).max(limit.left) as u8;
        let y = |y: i32| y.min(limit.bottom).max(limit.top) as u8;
        self.set_array(
            address::CLIP,
            [x(clip.left), y(clip.top), x(clip.right), y(clip.bottom)],
        );
        old
    }

    #[inline]
    fn point(&self, at: usize) -> Point {
        let half = |at| i16::from_le_bytes(self.array(at)).into();
        Point {
            x: half(at),
            y: half(at + 2),
        }
    }

    #[inline]
    fn replace_point(&mut self, at: usize, point: Point) -> Point {
        let old = self.point(at);
        self.set_array(at, (point.x as i16).to_le_bytes());
        self.set_array(at + 2, (point.y as i16).to_le_bytes());
        old
    }

    /// Where the camera puts a point on the screen. Like any number, that wraps.
    #[inline]
    pub(super) fn to_screen(&self, point: Point) -> Point {
        (point - self.point(address::CAMERA)).wrapped()
    }

    pub fn set_camera(&mut self, camera: Point) -> Point {
        self.replace_point(address::CAMERA, camera)
    }

    /// Notes where a line ends, and gives the previous end unless the line was broken there.
    #[inline]
    pub fn continue_line(&mut self, end: Point) -> Option<Point> {
        let start = self.replace_point(address::LINE_END, end);
        (std::mem::take(&mut self.bytes[address::LINE_BROKEN]) == 0).then_some(start)
    }

    pub fn break_line(&mut self) {
        self.bytes[address::LINE_BROKEN] = 1;
    }

    #[inline]
    pub fn pen(&self) -> u8 {
        self.bytes[address::PEN]
    }

    /// Sets the pen, and also the fill pattern if the colour carries one.
    #[inline]
    pub fn set_pen(&mut self, colour: Fix) -> u8 {
        if self.bytes[address::COLOUR_MODE] & 1 != 0 && colour.floor() & 0x1000 != 0 {
            self.set_array(address::PATTERN, (colour.0 as u16).to_le_bytes());
            self.bytes[address::PATTERN_FLAGS] = (colour.floor() >> 8) as u8 & 7;
        }
        std::mem::replace(&mut self.bytes[address::PEN], colour.floor() as u8)
    }

    /// Whether a fill in this colour paints around its shape instead.
    #[inline]
    pub fn inverts(&self, colour: Fix) -> bool {
        self.bytes[address::COLOUR_MODE] & 2 != 0 && colour.floor() & 0x1800 == 0x1800
    }

    /// The pattern is the whole part, and its flags are the top of the fraction, in reverse.
    pub fn set_pattern(&mut self, pattern: Fix) -> Fix {
        let [low, high, flags] = self.array(address::PATTERN);
        let [_, fraction, new_low, new_high] = pattern.0.to_le_bytes();
        self.set_array(
            address::PATTERN,
            [new_low, new_high, fraction.reverse_bits() & 7],
        );
        let reported = flags & (pattern_flag::TRANSPARENT | pattern_flag::SPRITES);
        Fix(i32::from_le_bytes([0, reported.reverse_bits(), low, high]))
    }
}
