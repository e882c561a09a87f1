//! P8SCII, PICO-8's character set.

use std::collections::HashMap;
use std::sync::LazyLock;

/// How `.p8` files spell characters 0..=31.
const LOW: &str = "\0¹²³⁴⁵⁶⁷⁸\t\nᵇᶜ\rᵉᶠ▮■□⁙⁘‖◀▶「」¥•、。゛゜";

/// How `.p8` files spell characters 127..=255.
const HIGH: &str = "○█▒🐱⬇░✽●♥☉웃⌂⬅😐♪🅾◆…➡★⧗⬆ˇ∧❎▤▥\
    あいうえおかきくけこさしすせそたちつてとなにぬねのはひふへほまみむめもやゆよらりるれろわをんっゃゅょ\
    アイウエオカキクケコサシスセソタチツテトナニヌネノハヒフヘホマミムメモヤユヨラリルレロワヲンッャュョ◜◝";

/// Asks for a glyph's emoji form. It is part of the spelling of these five.
const EMOJI_SELECTOR: char = '\u{fe0f}';
const EMOJI: [char; 5] = ['⬇', '⬅', '🅾', '➡', '⬆'];

static GLYPHS: LazyLock<Vec<char>> =
    LazyLock::new(|| LOW.chars().chain(' '..='~').chain(HIGH.chars()).collect());

/// The character for each glyph. PICO-8's clipboard spells `A` to `Z` as small italics.
static CODES: LazyLock<HashMap<char, u8>> = LazyLock::new(|| {
    GLYPHS
        .iter()
        .copied()
        .zip(0..=255)
        .chain(('𝘢'..='𝘻').zip(b'A'..=b'Z'))
        .collect()
});

/// The text as Unicode, spelled as `.p8` files spell it.
pub fn to_unicode(text: &[u8]) -> String {
    let mut unicode = String::with_capacity(text.len());
    for &code in text {
        let glyph = GLYPHS[usize::from(code)];
        unicode.push(glyph);
        if code > 127 && EMOJI.contains(&glyph) {
            unicode.push(EMOJI_SELECTOR);
        }
    }
    unicode
}

/// The P8SCII for text spelled as `.p8` files spell it.
pub fn from_unicode(text: &str) -> Vec<u8> {
    from_file(text.as_bytes())
}

/// The P8SCII for a file's text. As in PICO-8, what is not a glyph in UTF-8 stands for its own
/// bytes, which is how old carts hold their glyphs.
pub fn from_file(text: &[u8]) -> Vec<u8> {
    if text.is_ascii() {
        return text.to_vec();
    }
    let mut codes = Vec::with_capacity(text.len());
    for chunk in text.utf8_chunks() {
        let mut glyphs = chunk.valid().chars().peekable();
        while let Some(glyph) = glyphs.next() {
            if glyph.is_ascii() {
                codes.push(glyph as u8);
            } else if let Some(&code) = CODES.get(&glyph)
                && (!EMOJI.contains(&glyph) || glyphs.next_if_eq(&EMOJI_SELECTOR).is_some())
            {
                codes.push(code);
            } else {
                codes.extend(glyph.encode_utf8(&mut [0; 4]).bytes());
            }
        }
        codes.extend(chunk.invalid());
    }
    codes
}

/// The text as Unicode with no control characters but newline and tab: safe for a terminal.
pub fn to_printable(text: &[u8]) -> String {
    to_unicode(text).replace('\0', "␀").replace('\r', "␍")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_character_survives_unicode() {
        let all: Vec<u8> = (0..=255).collect();
        assert_eq!(GLYPHS.len(), 256);
        assert_eq!(from_unicode(&to_unicode(&all)), all);
    }

    #[test]
    fn glyphs_have_their_numbers() {
        assert_eq!(
            from_unicode("¹▮○█⬅️🅾️❎あア◝𝘢𝘻"),
            [1, 16, 127, 128, 139, 142, 151, 154, 204, 255, b'A', b'Z']
        );
        assert_eq!(to_unicode(&[139, 151]), "⬅\u{fe0f}❎");
    }

    #[test]
    fn other_text_stands_for_its_bytes() {
        assert_eq!(from_file(b"btn(\x8b)\x97"), b"btn(\x8b)\x97");
        assert_eq!(from_unicode("é"), [0xc3, 0xa9]);
        assert_eq!(
            from_unicode("⬅"),
            "⬅".as_bytes(),
            "an arrow without its selector"
        );
    }

    #[test]
    fn printable_text_has_no_control_characters() {
        let all: Vec<u8> = (0..=255).collect();
        assert_eq!(
            to_printable(&all)
                .chars()
                .filter(|c| c.is_control())
                .collect::<String>(),
            "\t\n"
        );
    }
}
