//! The functions that read the players' buttons.

use super::map::bit;
use super::{Args, Function, Reply, Section};

#[rustfmt::skip]
pub const BUTTONS: Section = Section { title: "Buttons", functions: &[
    Function { name: "btn", params: "[button] [player]", results: "held",
        native: Some(|machine, args| query(args, |player| machine.held_buttons(player))),
        help: "Whether a button is held: 0 to 5 are left, right, up, down, O and X. With no arguments, a bit for each." },
    Function { name: "btnp", params: "[button] [player]", results: "pressed",
        native: Some(|machine, args| query(args, |player| machine.pressed_buttons(player))),
        help: "Like btn, but true only when the button has just gone down, and again as it repeats." },
]};

/// One button of one player, or else a byte for each of the first two players.
fn query(args: &Args, buttons: impl Fn(usize) -> u8) -> Reply {
    match args.opt_int(0) {
        Some(button) => Reply::one(buttons(args.int(1) as usize) & bit(button) != 0),
        None => Reply::one(i32::from(buttons(0)) | i32::from(buttons(1)) << 8),
    }
}
