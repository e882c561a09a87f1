//! The cart browser.

use crate::gravel::Gravel;

#[test]
fn a_folder_shows_titles_and_labels_and_the_menu_leads_back_to_it() {
    let desktop = desktop!();
    let label = format!("{}\n", "b".repeat(128)).repeat(128);
    desktop.write(
        "carts/a.p8",
        &format!("pico-8 cartridge\nversion 43\n__lua__\n-- apple\nprinth'a'\n__label__\n{label}"),
    );
    desktop.write(
        "carts/b.lua",
        "-- banana\nprinth'b' function _draw() cls(14) end",
    );
    desktop.write("carts/more/c.lua", "-- cherry\nprinth'c'");
    let mut gravel = Gravel::start(&desktop, &["carts"]);
    gravel.shows("both titles", |shot| {
        shot.says("apple") && shot.says("banana")
    });

    desktop.keys("Down");
    gravel.shows("the label", |shot| shot.count(11) == 256 * 256);
    desktop.keys("Down");
    gravel.shows("a picture in place of a label", |shot| {
        shot.count(14) == 256 * 256
    });
    desktop.keys("Return");
    gravel.prints(&["b"]);
    gravel.wait_for_title("banana - Gravel");

    desktop.keys("Escape Up Up z Home z");
    gravel.says("cherry");
    desktop.keys("Escape Down z");
    gravel.prints(&["a"]);
    assert_eq!(gravel.close(), 0);
}

#[test]
fn the_bundled_carts_can_be_browsed() {
    let desktop = desktop!();
    let gravel = Gravel::start(&desktop, &["--browse"]);
    gravel.says("bundled carts");
    desktop.keys("Down Return");
    let second = gravel::cart::bundled::load(gravel::cart::bundled::names()[1]).unwrap();
    gravel.wait_for_title(&format!("{} - Gravel", second.title().unwrap()));
}
