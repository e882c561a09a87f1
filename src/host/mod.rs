//! The console's clients: windows, speakers, files and clocks.

pub mod speaker;
pub mod bench;
pub mod capture;
pub mod headless;
mod names;
mod platform;
mod printh;
pub mod saves;
pub mod script;
pub mod session;
mod shelf;
pub mod terminal;
