//! The console: load a cart, step a frame with some input, borrow the picture and the sound.
#![allow(unused)]

pub mod api;
mod input;
mod platform;

pub use input::{Input, Mouse};
pub use platform::{Isolated, Platform, SaveData};

use crate::cart::{Cart, Place};
use crate::fix::Fix;
use crate::machine::display::Picture;

/// How a console starts.
#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    /// As if `srand(seed)` came before the cart's first line.
    pub seed: Fix,
    /// Count every refresh as a frame, for carts that never call `flip`.
    pub no_flip: bool,
    /// Turn the JIT off. Results are the same, only slower.
    pub interpret: bool,
}

/// Why a step came to its end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// The cart finished a frame.
    Frame,
    /// The screen is due for a refresh, and the cart is still at work on its frame.
    Busy,
    /// The cart has stopped, or has run off its end. The picture is its last.
    Ended,
}

/// Something that the cart asked of its host, with `extcmd`. Texts cannot be trusted.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Request {
    Pause,
    Shutdown,
    Screenshot,
    StartGif,
    SaveGif,
    /// The name for the next capture.
    Filename(Vec<u8>),
    Title(Vec<u8>),
}

/// An entry that the cart added to the pause menu.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MenuItem {
    pub index: usize,
    pub label: Vec<u8>,
}

/// What the last frame would have cost on PICO-8.
#[derive(Clone, Copy, Debug, Default)]
pub struct Usage {
    /// The share of the frame's CPU budget: above 1 is too slow.
    pub cpu: f64,
    pub lua_kilobytes: f64,
}

/// A syntax or runtime error. It displays as a whole report, safe for a terminal.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{message}")]
pub struct CartError {
    pub message: String,
    pub place: Option<Place>,
    /// The line at `place`.
    pub line: String,
    /// The calls under way, innermost first: each function's name and where it had got to.
    pub stack: Vec<(String, Place)>,
}

pub struct Console {}

impl Console {
    /// Compiles the cart and powers on. No cart code runs before the first step.
    pub fn new(cart: Cart, options: Options, platform: impl Platform + 'static) -> Result<Console, CartError> { todo!() }
    /// Runs until the next frame or refresh. After an error, the cart has ended.
    pub fn step(&mut self, input: &Input) -> Result<Step, CartError> { todo!() }
    /// Like `step`, but goes on through refreshes, so never gives `Step::Busy`.
    pub fn frame(&mut self, input: &Input) -> Result<Step, CartError> { todo!() }
    /// What the screen shows.
    pub fn picture(&mut self) -> &Picture { todo!() }
    /// The sound of the last `step` or `frame`: 22050 Hz, mono.
    pub fn sound(&self) -> &[i16] { todo!() }
    /// How long the last `step` or `frame` lasts, in 60ths of a second.
    pub fn ticks(&self) -> u32 { todo!() }
    /// All 64 KB of memory.
    pub fn ram(&self) -> &[u8; 0x10000] { todo!() }
    /// What the cart has asked of its host since the last call.
    pub fn take_requests(&mut self) -> Vec<Request> { todo!() }
    /// The player pressed pause: whether to open the menu, which a cart can suppress.
    pub fn accept_pause(&mut self) -> bool { todo!() }
    /// The cart's entries for the pause menu, its breadcrumb among them.
    pub fn menu_items(&self) -> Vec<MenuItem> { todo!() }
    /// Runs an entry's callback with the buttons pressed. True means that the menu stays open.
    pub fn choose_menu_item(&mut self, index: usize, buttons: u8) -> Result<bool, CartError> { todo!() }
    /// Starts the running cart again, as `run()` does.
    pub fn restart(&mut self) { todo!() }
    /// Evaluates an expression or statements among the cart's globals, and describes the results.
    pub fn eval(&mut self, code: &str) -> Result<String, CartError> { todo!() }
    pub fn usage(&self) -> Usage { todo!() }
}
