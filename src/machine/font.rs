//! The built-in font, drawn in `font.txt`.

/// Eight rows from the top, each with its leftmost pixel in the low bit.
pub type Glyph = [u8; 8];

/// The distance from one line to the next.
pub const LINE_HEIGHT: i32 = 6;
/// Characters below this are control codes, and have no shape.
pub const FIRST_GLYPH: u8 = 16;
/// Characters from this one on are twice as wide.
pub const FIRST_WIDE: u8 = 128;

static GLYPHS: [Glyph; 256] = parse(include_bytes!("font.txt"));

/// The shape of a P8SCII character.
pub fn glyph(character: u8) -> Glyph {
    GLYPHS[usize::from(character)]
}

/// How far a character moves the cursor, with the blank column on its right.
pub const fn width(character: u8) -> i32 {
    if character < FIRST_WIDE { 4 } else { 8 }
}

/// Reads bands of glyphs that stand side by side. A line that begins with a number starts a band
/// at that character.
const fn parse(text: &[u8]) -> [Glyph; 256] {
    let mut glyphs = [[0; 8]; 256];
    let (mut at, mut first, mut row) = (0, 0, 0);
    while at < text.len() {
        let is_heading = text[at].is_ascii_digit();
        if is_heading {
            (first, row) = (0, 0);
        }
        while text[at].is_ascii_digit() {
            first = first * 10 + (text[at] - b'0') as usize;
            at += 1;
        }
        let (start, pitch) = (at, width(first as u8) as usize);
        while text[at] != b'\n' {
            if text[at] == b'#' {
                glyphs[first + (at - start) / pitch][row] |= 1 << ((at - start) % pitch);
            }
            at += 1;
        }
        row += !is_heading as usize;
        at += 1;
    }
    glyphs
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn narrow_and_wide_glyphs_are_read_low_bit_first() {
        assert_eq!(glyph(b'f'), [0b111, 0b001, 0b011, 0b001, 0b001, 0, 0, 0]);
        assert_eq!(glyph(128), [0x7f, 0x7f, 0x7f, 0x7f, 0x7f, 0, 0, 0]);
        assert_eq!(glyph(b'\n'), [0; 8]);
    }
}
