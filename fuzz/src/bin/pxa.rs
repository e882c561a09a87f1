//! The current compression: any bytes can be unpacked, and any can be packed without loss.
#![no_main]

use gravel::cart::{compress, decompress};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let _ = decompress(&[b"\0pxa", bytes].concat());
    let code = &bytes[..bytes.len().min(600)];
    assert_eq!(decompress(&compress(code)).unwrap(), code);
});
