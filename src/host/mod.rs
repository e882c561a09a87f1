//! The console's clients: windows, speakers, files and clocks.

pub mod bench;
pub mod capture;
pub mod headless;
pub mod keys;
mod names;
mod pads;
mod platform;
mod printh;
mod prompt;
pub mod saves;
pub mod script;
pub mod session;
pub mod settings;
mod shelf;
pub mod speaker;
pub mod terminal;
pub mod tutorial;
mod watch;
pub mod window;
