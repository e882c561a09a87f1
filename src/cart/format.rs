//! The kinds of cart file.

use std::path::Path;

use super::p8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// Text with a section for each part.
    P8,
    /// A picture of a cartridge, with the ROM in its low bits.
    Png,
    /// 32 KB of data and compressed code.
    Rom,
    /// Code alone.
    Lua,
}

impl Format {
    /// The format that a file's extension names, in any letter case.
    pub fn of(path: &Path) -> Option<Format> {
        match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "p8" => Some(Format::P8),
            "png" => Some(Format::Png),
            "rom" => Some(Format::Rom),
            "lua" => Some(Format::Lua),
            _ => None,
        }
    }

    /// The format that a file's first bytes announce, which outranks its name.
    pub(super) fn announced(bytes: &[u8]) -> Option<Format> {
        if bytes.starts_with(b"\x89PNG\r\n") {
            Some(Format::Png)
        } else {
            p8::has_header(bytes).then_some(Format::P8)
        }
    }
}
