//! The `.p8` reader: what it accepts is written and read back unchanged.
#![no_main]

use gravel::cart::{Cart, Format};

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    let Ok(cart) = Cart::from_bytes("game.p8", file) else {
        return;
    };
    let _ = (
        cart.title(),
        cart.description(),
        cart.code.locate(file.len()),
    );
    let Ok(written) = cart.to_bytes(Format::P8) else {
        return;
    };
    let back = Cart::from_bytes("game.p8", &written).unwrap();
    assert_eq!(back.code.text(), cart.code.text());
    assert!(back.data == cart.data && back.label == cart.label);
});
