//! Cartridges and their file formats.

mod art;
pub mod bundled;
mod cartridge;
mod compression;
mod directive;
mod error;
mod format;
pub mod layout;
pub mod limits;
mod loader;
mod p8;
mod picture;
mod png;
mod rom;
mod source;
mod store;
mod tiled;

use std::path::{Path, PathBuf};

pub use art::Art;
pub use compression::{compress, compressed_size, decompress};
pub use error::{FormatError, LoadError};
pub use format::Format;
pub use limits::{MAX_CHARS, MAX_COMPRESSED, MAX_TOKENS};
pub use source::{Place, Source};

use crate::machine::display::Picture;
use crate::p8scii;
use store::Store;

/// The bytes of sprites, map, flags, music and sound effects.
pub const DATA_SIZE: usize = 0x4300;

/// The file version of PICO-8 0.2.7.
const VERSION: u8 = 43;

/// The file that a relative name means in this folder, in whatever letter case it is spelled.
pub(crate) fn find_file(folder: &Path, name: &str) -> PathBuf {
    Store::Disk.resolve(folder, Path::new(name))
}

/// A program with its art and sound.
#[derive(Clone)]
pub struct Cart {
    pub data: Box<[u8; DATA_SIZE]>,
    pub code: Source,
    pub label: Option<Box<Picture>>,
    /// The file version of the PICO-8 that saved it.
    pub version: u8,
    /// What other tools keep in a `.p8` file.
    pub extras: Vec<Section>,
    /// Lines of a `.p8` file with text that belongs to no section, or does not fit its own.
    pub stray_lines: Vec<usize>,
    /// The parts that the code takes from files of their own.
    pub linked: Vec<Art>,
    /// Every file it was read from, its own first. A bundled cart has none.
    pub files: Vec<PathBuf>,
}

/// A `.p8` section that means nothing to the console, such as `__meta:title__`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Section {
    /// Without its underscores.
    pub name: String,
    pub lines: Vec<Vec<u8>>,
}

impl Cart {
    /// A cart with this code and no art or sound. Errors call it `name`.
    pub fn from_code(name: &str, code: &str) -> Cart {
        Cart::blank(Source::new(name, p8scii::from_unicode(code)))
    }

    fn blank(code: Source) -> Cart {
        let data = layout::blank_data();
        Cart {
            data,
            code,
            label: None,
            version: VERSION,
            extras: vec![],
            stray_lines: vec![],
            linked: vec![],
            files: vec![],
        }
    }

    /// Reads a cart in any format, with the files that it includes.
    pub fn load(path: &Path) -> Result<Cart, LoadError> {
        loader::load(Store::Disk, path)
    }

    /// The cart in this file or, if there is no such file, the bundled cart of this name.
    pub fn open(name_or_path: impl AsRef<Path>) -> Result<Cart, LoadError> {
        let path = name_or_path.as_ref();
        match path.to_str().and_then(bundled::find) {
            Some(inner) if !path.is_file() => loader::load(Store::Bundled, inner),
            _ => Cart::load(path).map_err(|error| bundled::suggest(error, path)),
        }
    }

    /// Reads a cart from a file's contents. It can include no other file.
    pub fn from_bytes(name: &str, bytes: &[u8]) -> Result<Cart, LoadError> {
        loader::load(Store::Lone(bytes), Path::new(name))
    }

    /// The cart as a file of this format. [`Format::omissions`] tells what is left out.
    pub fn to_bytes(&self, format: Format) -> Result<Vec<u8>, FormatError> {
        match format {
            Format::P8 => p8::write(self),
            Format::Png => png::write(self),
            Format::Rom => rom::write(self),
            Format::Lua => Ok(p8::code_text(&self.code).into_bytes()),
        }
    }

    /// The comment on the first line of the code, safe for a terminal.
    pub fn title(&self) -> Option<String> {
        self.heading(0)
    }

    /// The comment on the second line of the code, safe for a terminal.
    pub fn description(&self) -> Option<String> {
        self.heading(1)
    }

    fn heading(&self, index: usize) -> Option<String> {
        let text = match self
            .extras
            .iter()
            .find(|section| section.name == "meta:title")
        {
            Some(section) => p8scii::from_file(section.lines.get(index)?),
            None => {
                let lines = self
                    .code
                    .text()
                    .trim_ascii_start()
                    .split(|&byte| byte == b'\n');
                let mut comments = lines.map_while(|line| line.trim_ascii().strip_prefix(b"--"));
                comments
                    .nth(index)
                    .filter(|text| !text.starts_with(b"[[") && *text != b">8")?
                    .to_vec()
            }
        };
        let text = p8scii::to_printable(&text);
        Some(text.trim_matches(['-', ' ', '\t']).to_owned()).filter(|text| !text.is_empty())
    }
}

impl std::fmt::Debug for Cart {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_struct("Cart")
            .field("title", &self.title())
            .field("files", &self.files)
            .finish_non_exhaustive()
    }
}
