//! A fantasy console that runs PICO-8 carts.

pub mod cart;
pub mod cli;
pub mod console;
pub mod fix;
pub mod host;
pub mod lang;
pub mod machine;
pub mod p8scii;
