//! What the screen shows.

use super::address;
use super::ram::Ram;
use super::state::Palette;

pub const SIDE: usize = 128;

/// Row-major colours: 0..=15, and 16..=31 for the hidden colours 128..=143.
pub type Picture = [u8; SIDE * SIDE];

/// Each colour as `0xRRGGBB`.
pub const PALETTE: [u32; 32] = [
    0x000000, 0x1d2b53, 0x7e2553, 0x008751, 0xab5236, 0x5f574f, 0xc2c3c7, 0xfff1e8, 0xff004d,
    0xffa300, 0xffec27, 0x00e436, 0x29adff, 0x83769c, 0xff77a8, 0xffccaa, 0x291814, 0x111d35,
    0x422136, 0x125359, 0x742f29, 0x49333b, 0xa28879, 0xf3ef7d, 0xbe1250, 0xff6c24, 0xa8e72e,
    0x00b543, 0x065ab5, 0x754665, 0xff6e59, 0xff9d81,
];

/// Works out what the screen shows: its memory, through the display palettes and the screen mode.
pub fn render(ram: &Ram, picture: &mut Picture) {
    // Drawing to the sheet shows the sheet, while drawing to upper memory stays out of sight.
    let base = if ram.screen_base() == address::SHEET {
        address::SHEET
    } else {
        address::SCREEN
    };
    let screen = ram.image(base).as_flattened();
    let palette = shown_colours(ram, address::DISPLAY_PALETTE);
    if has_scanline_mode(ram) {
        let rows = screen
            .chunks_exact(SIDE / 2)
            .zip(picture.chunks_exact_mut(SIDE));
        for (y, (bytes, pixels)) in rows.enumerate() {
            let palette = row_palette(ram, palette, y);
            unpack(bytes, pixels, |byte| colour_pair(&palette, byte));
        }
    } else if palette == Palette::Display.default_entries() {
        // With nothing to look up, this loop vectorises.
        unpack(screen, picture, |byte| [byte & 15, byte >> 4]);
    } else {
        let pairs: [_; 256] = std::array::from_fn(|byte| colour_pair(&palette, byte as u8));
        unpack(screen, picture, |byte| pairs[usize::from(byte)]);
    }
    apply_mode(ram.bytes[address::SCREEN_MODE] & !0x40, picture);
}

pub(super) fn has_scanline_mode(ram: &Ram) -> bool {
    matches!(ram.bytes[address::SCANLINE_MODE], 0x10 | 0x30..0x40)
}

/// The palette at an address, as colours of a [`Picture`].
fn shown_colours(ram: &Ram, at: usize) -> [u8; 16] {
    ram.array(at).map(|entry| entry & 15 | entry >> 7 << 4)
}

/// The palette of one row in a scanline mode.
fn row_palette(ram: &Ram, mut palette: [u8; 16], y: usize) -> [u8; 16] {
    let mode = ram.bytes[address::SCANLINE_MODE];
    let secondary = shown_colours(ram, address::SECONDARY_PALETTE);
    let is_marked = ram.bytes[address::SCANLINES + y / 8] >> (y % 8) & 1 != 0;
    if mode != 0x10 {
        palette[usize::from(mode & 15)] = secondary[(y / 8 + usize::from(is_marked)) % 16];
    } else if is_marked {
        palette = secondary;
    }
    palette
}

fn colour_pair(palette: &[u8; 16], byte: u8) -> [u8; 2] {
    [
        palette[usize::from(byte & 15)],
        palette[usize::from(byte >> 4)],
    ]
}

#[inline]
fn unpack(bytes: &[u8], pixels: &mut [u8], colours: impl Fn(u8) -> [u8; 2]) {
    for (pair, &byte) in pixels.as_chunks_mut().0.iter_mut().zip(bytes) {
        *pair = colours(byte);
    }
}

/// Stretches, mirrors, flips or turns the picture.
fn apply_mode(mode: u8, picture: &mut Picture) {
    let same: fn(usize) -> usize = |at| at;
    let flip: fn(usize) -> usize = |at| SIDE - 1 - at;
    let change = match mode {
        1..=3 => |at| at / 2,
        5..=7 => |at: usize| at.min(SIDE - 1 - at),
        129..=131 | 133..=135 => flip,
        _ => return,
    };
    // Which of a pixel's coordinates change, and whether they then swap, to find its source.
    let (axes, swap) = match mode {
        133 => (1, true),
        134 => (3, false),
        135 => (2, true),
        _ => (mode & 3, false),
    };
    let offsets = |axis: u8, stride: usize| -> [usize; SIDE] {
        let change = if axes & axis != 0 { change } else { same };
        std::array::from_fn(|at| change(at) * stride)
    };
    let (x_stride, y_stride) = if swap { (SIDE, 1) } else { (1, SIDE) };
    let (columns, source) = (offsets(1, x_stride), *picture);
    for (pixels, row) in picture.chunks_exact_mut(SIDE).zip(offsets(2, y_stride)) {
        for (pixel, column) in pixels.iter_mut().zip(columns) {
            *pixel = source[(row + column) % source.len()];
        }
    }
}
