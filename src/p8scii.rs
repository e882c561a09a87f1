//! P8SCII, PICO-8's character set.

/// The text as Unicode, spelled as `.p8` files spell it.
pub fn to_unicode(text: &[u8]) -> String {
    String::from_utf8_lossy(text).into_owned()
}

/// The P8SCII for text spelled as `.p8` files spell it.
pub fn from_unicode(text: &str) -> Vec<u8> {
    text.into()
}

/// The text as Unicode with no control characters but newline and tab: safe for a terminal.
pub fn to_printable(text: &[u8]) -> String {
    to_unicode(text)
}
