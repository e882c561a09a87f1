//! Where each part lies in a cart's data.

use std::ops::Range;

use super::DATA_SIZE;

pub type Data = [u8; DATA_SIZE];

/// Two pixels a byte, the left one in the low bits.
pub const SPRITES: Range<usize> = 0..0x2000;
/// Both the second half of the sprites and the map's last 32 rows.
pub const SHARED: Range<usize> = 0x1000..0x2000;
/// The map's first 32 rows.
pub const MAP: Range<usize> = 0x2000..0x3000;
pub const FLAGS: Range<usize> = 0x3000..0x3100;
pub const MUSIC: Range<usize> = 0x3100..0x3200;
pub const SFX: Range<usize> = 0x3200..DATA_SIZE;

pub const MAP_WIDTH: usize = 128;
pub const MAP_HEIGHT: usize = 64;

/// A sound effect is 32 notes of two bytes, then four bytes of settings.
pub(super) const SFX_SIZE: usize = 68;
pub(super) const SFX_SETTINGS: usize = 64;

/// The data of a new cart: every music channel off, and every sound at its default speed.
pub fn blank_data() -> Box<Data> {
    let mut data = Box::new([0; DATA_SIZE]);
    for pattern in data[MUSIC].chunks_mut(4) {
        pattern.copy_from_slice(&[0x41, 0x42, 0x43, 0x44]);
    }
    for (index, sfx) in data[SFX].chunks_mut(SFX_SIZE).enumerate() {
        sfx[SFX_SETTINGS + 1] = if index == 0 { 1 } else { 16 };
    }
    data
}

/// Where a row of the map starts.
pub(super) fn map_row(y: usize) -> usize {
    if y < MAP_HEIGHT / 2 {
        MAP.start + y * MAP_WIDTH
    } else {
        y * MAP_WIDTH
    }
}
