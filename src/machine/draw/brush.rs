//! The colours of shapes: the pen, through the palettes, the fill pattern and the bitplane mask.

use super::{Point, spread};
use crate::machine::address::{self, pattern_flag};
use crate::machine::ram::Ram;

/// A tile of 4 by 4 pixels that repeats over the screen: a nibble each, in reading order from the low end.
#[derive(Clone, Copy)]
pub struct Brush {
    colours: u64,
    /// The bits to write.
    mask: u64,
}

impl Brush {
    /// A pen's two colours, in the fill pattern.
    #[inline]
    pub fn new(ram: &Ram, pen: u8) -> Brush {
        let mut pair = [ram.drawn_colour(pen), ram.drawn_colour(pen >> 4)];
        if ram.bytes[address::PATTERN_FLAGS] & pattern_flag::SHAPES != 0 {
            pair = secondary_pair(ram, pair[0]);
        }
        Brush::patterned(ram, pair)
    }

    /// Two colours that have been through the palettes, for clear and for set bits of the pattern.
    #[inline]
    pub fn patterned(ram: &Ram, pair: [u8; 2]) -> Brush {
        let flags = ram.bytes[address::PATTERN_FLAGS];
        let first = Brush::solid(ram, pair[0]);
        match pattern(ram) {
            0 => first,
            set if flags & pattern_flag::TRANSPARENT != 0 => Brush {
                mask: first.mask & !set,
                ..first
            },
            set => Brush {
                colours: first.colours & !set | Brush::solid(ram, pair[1]).colours & set,
                ..first
            },
        }
    }

    /// One colour that has been through the palettes, under the bitplane mask.
    #[inline]
    pub fn solid(ram: &Ram, colour: u8) -> Brush {
        let planes = ram.bytes[address::BITPLANES];
        Brush::uniform(colour & planes >> 4, planes)
    }

    /// The same colour and mask for every pixel.
    #[inline]
    pub fn uniform(colour: u8, mask: u8) -> Brush {
        let everywhere = |nibble: u8| u64::from(nibble & 15) * 0x1111_1111_1111_1111;
        Brush {
            colours: everywhere(colour),
            mask: everywhere(mask),
        }
    }

    /// Whether all its pixels are alike.
    #[inline]
    pub fn is_solid(self) -> bool {
        self.colours == self.colours.rotate_left(4) && self.mask == self.mask.rotate_left(4)
    }

    /// The colours and the mask of 16 pixels in a row, from an x that is a multiple of four.
    #[inline]
    pub fn row(self, y: i32) -> (u64, u64) {
        (tile_row(self.colours, y), tile_row(self.mask, y))
    }

    /// The colour and the mask of one pixel, each in the low nibble.
    #[inline]
    pub fn pixel(self, at: Point) -> (u8, u8) {
        let shift = (at.y & 3) * 16 + (at.x & 3) * 4;
        ((self.colours >> shift) as u8, (self.mask >> shift) as u8)
    }
}

/// A colour's entry in the secondary palette: its colours for clear and for set bits of the pattern.
#[inline]
pub(super) fn secondary_pair(ram: &Ram, colour: u8) -> [u8; 2] {
    let entry = ram.bytes[address::SECONDARY_PALETTE + usize::from(colour & 15)];
    [entry & 15, entry >> 4]
}

/// The fill pattern as a tile of masks.
#[inline]
pub(super) fn pattern(ram: &Ram) -> u64 {
    let bits = u16::from_le_bytes(ram.array(address::PATTERN));
    if bits == 0 {
        return 0;
    }
    let [top, bottom] = bits.reverse_bits().to_le_bytes();
    u64::from(spread(top)) | u64::from(spread(bottom)) << 32
}

/// One row of a tile, four times over.
#[inline]
pub(super) fn tile_row(tile: u64, y: i32) -> u64 {
    (tile >> ((y & 3) * 16) & 0xffff) * 0x0001_0001_0001_0001
}
