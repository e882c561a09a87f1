//! The font, sizes and modes of a print, and the cell that they give each character.

use crate::machine::address::{self, switch};
use crate::machine::display::SIDE;
use crate::machine::draw::Point;
use crate::machine::font::{self, Glyph};
use crate::machine::ram::Ram;

/// The bits of [`Style::modes`], which are also those of [`address::TEXT_DEFAULTS`].
pub mod mode {
    /// Wide, tall and dotted. In RAM, this bit instead says that the others count.
    pub const PINBALL: u8 = 0x01;
    pub const PADDING: u8 = 0x02;
    pub const WIDE: u8 = 0x04;
    pub const TALL: u8 = 0x08;
    pub const BACKGROUND: u8 = 0x10;
    pub const INVERT: u8 = 0x20;
    pub const STRIPES: u8 = 0x40;
    pub const CUSTOM_FONT: u8 = 0x80;
}

/// The attributes that stand in place of a custom font's first glyph.
const FONT_OFFSET: usize = address::CUSTOM_FONT + 3;
const FONT_FLAGS: usize = address::CUSTOM_FONT + 5;
const FONT_TAB: usize = address::CUSTOM_FONT + 6;
const ADJUSTS_SIZES: u8 = 1;
const TABS_FROM_HOME: u8 = 2;

#[derive(Clone, Copy, Default)]
pub struct Outline {
    pub colour: u8,
    /// A bit for each of the eight neighbours, in reading order.
    pub neighbours: u8,
    /// Whether the glyph itself is left out.
    pub is_hollow: bool,
}

#[derive(Default)]
pub struct Style {
    pub modes: u8,
    /// The width of a cell, for characters below and from [`font::FIRST_WIDE`].
    pub widths: [i32; 2],
    /// How much wider the font makes the second.
    extra_width: i32,
    pub height: i32,
    pub offset: Point,
    pub tab: i32,
    /// A poke in the text changes the pen in RAM, but not this.
    pub pen: u8,
    pub background: u8,
    pub outline: Outline,
    pub underlines: bool,
    pub wraps: bool,
    /// The x that wrapped text stays left of.
    pub boundary: i32,
}

/// A glyph with its place, before scaling.
pub struct Cell {
    pub glyph: Glyph,
    pub size: Point,
    /// From the cursor.
    pub offset: Point,
    pub is_padded: bool,
}

impl Style {
    /// What every print starts with.
    pub fn new(ram: &Ram) -> Style {
        let [modes, size, wide_and_tab, offset] = ram.array(address::TEXT_DEFAULTS);
        let mut style = Style {
            modes: if modes & 1 != 0 {
                modes & !mode::PINBALL
            } else {
                mode::PADDING
            },
            tab: 16,
            pen: ram.pen(),
            wraps: ram.switch(switch::WRAP),
            boundary: SIDE as i32,
            ..Style::default()
        };
        style.set_font(ram, style.has(mode::CUSTOM_FONT));
        let nibble =
            |byte: u8, shift: u8| Some(i32::from(byte >> shift & 15)).filter(|&value| value != 0);
        style.widths = [
            nibble(size, 0).unwrap_or(style.widths[0]),
            nibble(wide_and_tab, 0).unwrap_or(style.widths[1]),
        ];
        style.height = nibble(size, 4).unwrap_or(style.height);
        style.tab = nibble(wide_and_tab, 4).map_or(style.tab, |cells| 4 * (cells + 1));
        style.offset = Point::new(
            nibble(offset, 0).unwrap_or(style.offset.x),
            nibble(offset, 4).unwrap_or(style.offset.y),
        );
        style
    }

    #[inline]
    pub fn has(&self, mode: u8) -> bool {
        self.modes & mode != 0
    }

    pub fn set(&mut self, modes: u8, on: bool) {
        self.modes = if on {
            self.modes | modes
        } else {
            self.modes & !modes
        };
    }

    /// Switches fonts, and takes the new one's sizes.
    pub fn set_font(&mut self, ram: &Ram, is_custom: bool) {
        self.set(mode::CUSTOM_FONT, is_custom);
        if is_custom {
            let [narrow, wide, height] = ram.array(address::CUSTOM_FONT).map(i32::from);
            let [x, y] = ram.array(FONT_OFFSET).map(i32::from);
            (self.widths, self.height, self.offset) = ([narrow, wide], height, Point::new(x, y));
        } else {
            let widths = [font::FIRST_GLYPH, font::FIRST_WIDE].map(font::width);
            (self.widths, self.height, self.offset) = (widths, font::LINE_HEIGHT, Point::default());
        }
        self.extra_width = self.widths[1] - self.widths[0];
    }

    pub fn set_width(&mut self, width: i32) {
        self.widths = [width, width + self.extra_width];
    }

    /// A size in the font's pixels, as the screen's.
    #[inline]
    pub fn scaled(&self, size: Point) -> Point {
        Point::new(
            size.x << u8::from(self.has(mode::WIDE | mode::PINBALL)),
            size.y << u8::from(self.has(mode::TALL | mode::PINBALL)),
        )
    }

    /// The first tab stop right of `x`. Left of the origin, rounding towards zero can skip one.
    pub fn next_tab(&self, ram: &Ram, x: i32, home: i32) -> i32 {
        let is_custom = self.has(mode::CUSTOM_FONT);
        let origin = if is_custom && ram.bytes[FONT_FLAGS] & TABS_FROM_HOME != 0 {
            home
        } else {
            0
        };
        let width = if is_custom && ram.bytes[FONT_TAB] != 0 {
            ram.bytes[FONT_TAB].into()
        } else {
            self.tab
        };
        origin + (x - origin + width) / width * width
    }

    #[inline]
    pub fn cell(&self, ram: &Ram, character: u8) -> Cell {
        let size = Point::new(
            self.widths[usize::from(character >= font::FIRST_WIDE)],
            self.height,
        );
        let mut cell = Cell {
            glyph: font::glyph(character),
            size,
            offset: self.offset,
            is_padded: self.has(mode::PADDING),
        };
        if self.has(mode::CUSTOM_FONT) {
            let index = usize::from(character);
            cell.glyph = ram.array(address::CUSTOM_FONT + index * 8);
            if ram.bytes[FONT_FLAGS] & ADJUSTS_SIZES != 0 {
                let nibble =
                    i32::from(ram.bytes[address::CUSTOM_FONT + index / 2] >> (index % 2 * 4));
                cell.size.x += (nibble & 3) - (nibble & 4);
                cell.offset.y -= nibble >> 3 & 1;
            }
        }
        cell
    }
}
