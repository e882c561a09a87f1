//! The compiler: any text gives a program or an error.
#![no_main]

libfuzzer_sys::fuzz_target!(|code: &[u8]| {
    let _ = gravel::lang::compile(code);
});
