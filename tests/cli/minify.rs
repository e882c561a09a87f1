//! Minified carts do what the originals do.

use std::fs;
use std::path::Path;

use gravel::cart::bundled;

use crate::desk::Desk;

/// The frames and output of a cart, and of its minified copy.
fn both_runs(desk: &Desk, cart: &str) -> [(Vec<u8>, String); 2] {
    desk.gravel(&format!("convert {cart} small.p8 --minify"))
        .printed();
    [cart, "small.p8"].map(|cart| {
        let printed = desk
            .gravel(&format!(
                "run {cart} --headless --frames 20 --dump-frames frames.bin"
            ))
            .out;
        (desk.read("frames.bin"), printed)
    })
}

#[test]
fn bundled_carts_show_the_same_frames() {
    for name in bundled::names() {
        let [original, minified] = both_runs(&Desk::new(), name);
        assert!(original == minified, "{name}");
    }
}

#[test]
fn the_language_cases_print_the_same() {
    let cases =
        fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/conformance/language"))
            .unwrap();
    let carts = cases
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.extension().unwrap() == "p8");
    let mut compared = 0;
    for (text, path) in carts
        .map(|path| (fs::read_to_string(&path).unwrap(), path))
        .filter(|(text, _)| !text.contains("-- exit: 1"))
    {
        let desk = Desk::new();
        desk.write("case.p8", text);
        let [original, minified] = both_runs(&desk, "case.p8");
        assert_eq!(original.1, minified.1, "{}", path.display());
        compared += 1;
    }
    assert!(compared > 20);
}
