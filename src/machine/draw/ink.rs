//! The colours of sprites: the draw state, tabulated for each pair of pixels on the sheet.

use super::brush::{pattern, secondary_pair, tile_row};
use super::{Brush, Pixels, Point};
use crate::machine::address::{self, pattern_flag};
use crate::machine::ram::Ram;
use crate::machine::state::{Palette, TRANSPARENT};

/// For each byte of the sheet: what to write in the low half, and its mask in the high half.
type Table = [u64; 256];

/// Sprites and textures read the draw palette a little differently.
#[derive(Clone, Copy)]
pub enum Source {
    /// Any bit in an entry's high nibble makes it transparent.
    Sprite,
    /// Only `palt`'s bit does, and with a fill pattern the entries' colours are ignored.
    Texture,
}

/// The part of the draw state that the tables are made from.
#[derive(Clone, Copy, PartialEq)]
struct Recipe {
    palette: [u8; 16],
    secondary: [u8; 16],
    pattern_flags: u8,
    bitplanes: u8,
}

pub struct Ink {
    recipe: Option<Recipe>,
    /// For clear and for set bits of the fill pattern.
    tables: Box<[Table; 2]>,
    /// The fill pattern, or 0 if sprites do not take it.
    pattern: u64,
    /// Whether the tables only hide colour 0, which is quicker to work out than to look up.
    is_plain: bool,
}

impl Default for Ink {
    fn default() -> Ink {
        Ink {
            recipe: None,
            tables: Box::new([[0; 256]; 2]),
            pattern: 0,
            is_plain: false,
        }
    }
}

impl Ink {
    /// Catches up with the draw state.
    #[inline]
    pub fn refresh(&mut self, ram: &Ram, source: Source) -> &Ink {
        let flags = ram.bytes[address::PATTERN_FLAGS];
        let is_patterned = flags & pattern_flag::SPRITES != 0;
        self.pattern = if is_patterned { pattern(ram) } else { 0 };
        let palette = ram.array(address::DRAW_PALETTE);
        let recipe = Recipe {
            palette: match source {
                Source::Sprite => palette,
                Source::Texture if is_patterned => {
                    std::array::from_fn(|colour| palette[colour] & TRANSPARENT | colour as u8)
                }
                Source::Texture => palette.map(|entry| entry & (TRANSPARENT | 15)),
            },
            secondary: ram.array(address::SECONDARY_PALETTE),
            pattern_flags: if is_patterned { flags } else { 0 },
            bitplanes: ram.bytes[address::BITPLANES],
        };
        if self.recipe != Some(recipe) {
            self.tabulate(ram, recipe);
        }
        self
    }

    fn tabulate(&mut self, ram: &Ram, recipe: Recipe) {
        self.recipe = Some(recipe);
        let is_patterned = recipe.pattern_flags != 0;
        self.is_plain = !is_patterned
            && recipe.bitplanes == 0xff
            && recipe.palette == Palette::Draw.default_entries();
        if self.is_plain {
            return;
        }
        for (bit, table) in self
            .tables
            .iter_mut()
            .enumerate()
            .take(1 + usize::from(is_patterned))
        {
            let is_hidden = bit == 1 && recipe.pattern_flags & pattern_flag::TRANSPARENT != 0;
            let singles = recipe.palette.map(|entry| {
                let colour = if is_patterned {
                    secondary_pair(ram, entry)[bit]
                } else {
                    entry
                };
                let (colour, mask) = Brush::solid(ram, colour).pixel(Point::default());
                if is_hidden || entry > 15 {
                    0
                } else {
                    u64::from(colour & 15) | u64::from(mask & 15) << 32
                }
            });
            for (row, right) in table.as_chunks_mut::<16>().0.iter_mut().zip(singles) {
                *row = singles.map(|left| left | right << 4);
            }
        }
    }

    /// What to draw for eight pixels of the sheet, the first of which lands on `at`.
    #[inline(always)]
    pub fn colour(&self, texels: u32, at: Point) -> Pixels {
        if self.is_plain {
            let halves = texels | texels >> 2;
            return Pixels {
                colours: texels,
                mask: ((halves | halves >> 1) & 0x1111_1111) * 15,
            };
        }
        let look_up = |table: &Table| {
            let [a, b, c, d] = texels.to_le_bytes().map(|pair| table[usize::from(pair)]);
            a | b << 8 | c << 16 | d << 24
        };
        let mut both = look_up(&self.tables[0]);
        if self.pattern != 0 {
            let set = tile_row(self.pattern, at.y).rotate_right((at.x & 3) as u32 * 4);
            both = both & !set | look_up(&self.tables[1]) & set;
        }
        Pixels {
            colours: both as u32,
            mask: (both >> 32) as u32,
        }
    }
}
