//! The console's clients: windows, speakers, files and clocks.

pub mod speaker;
