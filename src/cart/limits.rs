//! How large a cart may be.

/// The most tokens that PICO-8 runs.
pub const MAX_TOKENS: usize = 8192;
/// The most characters of code that PICO-8 runs.
pub const MAX_CHARS: usize = 65535;
/// The most bytes of compressed code that a `.p8.png` or `.rom` holds.
pub const MAX_COMPRESSED: usize = 0x3d00;

/// The most bytes that Gravel reads for one cart, over all its files.
pub const MAX_FILE_SIZE: usize = 8 << 20;
/// The most characters of code that Gravel loads, includes and all.
pub const MAX_CODE_SIZE: usize = 2 << 20;
/// The most files that one cart may name.
pub const MAX_INCLUDES: usize = 1000;
/// The most bytes in the path that an `#include` names.
pub const MAX_PATH: usize = 1024;
/// How deep includes may nest.
pub const MAX_INCLUDE_DEPTH: usize = 32;
