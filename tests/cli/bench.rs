//! `gravel bench`. Its figures are checked for sense, never for speed.

use crate::desk::Desk;

#[test]
fn the_json_is_all_that_is_printed() {
    let desk = Desk::with_game("cartdata'a' function _draw() printh'hello' dset(0,1) end");
    let figures: serde_json::Value =
        serde_json::from_str(desk.gravel("bench game.lua --frames 50 --json").printed()).unwrap();
    let figure = |name: &str| {
        figures[name]
            .as_f64()
            .unwrap_or_else(|| panic!("no {name}"))
    };
    assert_eq!(figure("frames"), 50.0);
    assert!(figure("load_ms") > 0.0 && figure("median_ms") > 0.0);
    assert!(figure("median_ms") <= figure("p99_ms") && figure("p99_ms") <= figure("worst_ms"));
    assert!((figure("fps") * figure("run_ms") - 50_000.0).abs() < 1.0);
    assert_eq!(desk.files().len(), 1);
}

#[test]
fn the_buttons_reach_the_cart_and_an_early_end_is_reported() {
    let desk = Desk::with_game("repeat flip() until btn(5)");
    desk.write("keys", "7 x");
    let outcome = desk.gravel("bench game.lua --input keys");
    assert!(outcome.printed().contains("99th percentile"));
    assert_eq!(outcome.err, "gravel: the cart ended in frame 7\n");
}
