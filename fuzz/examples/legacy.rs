//! The old compression: any bytes give code or an error.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let _ = gravel::cart::decompress(&[b":c:\0", bytes].concat());
});
