//! PICO-8's Lua dialect.
