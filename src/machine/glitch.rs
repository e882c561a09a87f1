//! The moment of interference that PICO-8 shows when a cart first reaches for the hidden colours
//! or a scanline mode.

use super::display::{self, Picture, SIDE};
use super::{Machine, address};

/// How long it lasts, in 60ths of a second.
const DURATION: u32 = 8;
/// The bit that tells a hidden colour in a [`Picture`].
const HIDDEN: u8 = 16;

#[derive(Default)]
pub(super) struct Glitch {
    /// When the next picture shows, counted from the one that set it off. That happens only once.
    age: Option<u32>,
    is_showing: bool,
}

impl Machine {
    /// Sets off the glitch if the display is now in a state that does.
    pub fn watch_display(&mut self) {
        let palette: [u8; 16] = self.ram.array(address::DISPLAY_PALETTE);
        if palette.iter().any(|&entry| entry >= 0x80) || display::has_scanline_mode(&self.ram) {
            self.glitch.age.get_or_insert(0);
        }
    }

    /// Takes a new picture, to be shown for this many 60ths of a second.
    pub fn refresh_display(&mut self, ticks: u32) {
        self.watch_display();
        self.glitch.is_showing = matches!(self.glitch.age, Some(1..=DURATION));
        self.glitch.age = self.glitch.age.map(|age| age.saturating_add(ticks));
    }

    /// Works out what the screen shows.
    pub fn render(&self, picture: &mut Picture) {
        display::render(&self.ram, picture);
        if self.glitch.is_showing {
            distort(picture);
        }
    }
}

/// Pulls every other row to the left, and speckles every fourth.
fn distort(picture: &mut Picture) {
    for y in (0..SIDE).step_by(2) {
        // The top row wraps round, and the others end with the next row's first pixel.
        let last = picture[if y == 0 { 0 } else { (y + 1) * SIDE }];
        let row = &mut picture[y * SIDE..][..SIDE];
        row.copy_within(1.., 0);
        row[SIDE - 1] = last;
        for (x, colour) in row.iter_mut().enumerate() {
            if y % 4 == 0 && x % 8 < 2 && (x + 1) * (y + 13) % 19 != 10 {
                *colour = if *colour % HIDDEN == 0 {
                    1
                } else {
                    *colour ^ HIDDEN
                };
            }
        }
    }
}
