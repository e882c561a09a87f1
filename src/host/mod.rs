//! The console's clients: windows, speakers, files and clocks.
