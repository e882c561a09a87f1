//! The meter, frame stepping and the prompt.

use crate::gravel::Gravel;

const CART: &str = "n=0 function _update() n+=1 end function _draw() cls(3) end";

#[test]
fn a_frozen_cart_moves_one_frame_at_a_time() {
    let desktop = desktop!();
    let mut gravel = Gravel::play(&desktop, CART, &["--prompt"]);
    gravel.shows("the cart", |shot| shot.at(0, 0) == 3);
    desktop.keys("F5");
    gravel.says("f10 step");
    let start: u32 = gravel.ask("n").parse().unwrap();
    for frame in start + 1..start + 4 {
        desktop.keys("F10");
        gravel.says(&format!("frame {frame} "));
        assert_eq!(gravel.ask("n"), frame.to_string());
    }
    desktop.keys("F5");
    gravel.shows("the cart alone", |shot| shot.count(3) == shot.pixels.len());
}

#[test]
fn the_prompt_changes_the_running_cart_and_survives_mistakes() {
    let desktop = desktop!();
    let mut gravel = Gravel::play(&desktop, CART, &["--prompt"]);
    gravel.shows("the cart", |shot| shot.at(0, 0) == 3);
    gravel.tell("nobody.x=1");
    gravel.wait_for_stderr("nobody");
    gravel.tell("function _draw() cls(9) end");
    gravel.shows("the new _draw", |shot| shot.at(0, 0) == 9);
    assert_eq!(gravel.ask("7\\2"), "3");
}

#[test]
fn ctrl_p_toggles_the_meter() {
    let desktop = desktop!();
    let gravel = Gravel::play(&desktop, CART, &[]);
    desktop.keys("ctrl+p");
    gravel.shows("the meter", |shot| shot.says("cpu") && shot.says("memory"));
    desktop.keys("ctrl+p");
    gravel.shows("the cart alone", |shot| shot.count(3) == shot.pixels.len());
}
