//! Cartridges and their file formats.

mod source;

pub use source::{Place, Source};

use crate::machine::display::Picture;

/// The bytes of sprites, map, flags, music and sound effects.
pub const DATA_SIZE: usize = 0x4300;

/// A program with its art and sound.
#[derive(Clone)]
pub struct Cart {
    pub data: Box<[u8; DATA_SIZE]>,
    pub code: Source,
    pub label: Option<Box<Picture>>,
}

impl Cart {
    /// A cart with this code and no art or sound. Errors call it `name`.
    pub fn from_code(name: &str, code: &str) -> Cart {
        Cart { data: Box::new([0; DATA_SIZE]), code: Source::new(name, crate::p8scii::from_unicode(code)), label: None }
    }
}
