//! The pause menu.

use crate::gravel::Gravel;

const CART: &str = "
    printh'start'
    menuitem(1,'stay',function(b) printh('stay '..b) return true end)
    menuitem(2,'leave',function() printh'leave' end)
    function _update()
        if(btn(4)) printh'o'
        if(btnp(5)) printh'x'
    end
    function _draw() cls(12) end";

fn playing(gravel: &Gravel) {
    gravel.shows("the cart", |shot| shot.count(12) == shot.pixels.len());
}

fn paused(gravel: &Gravel) {
    gravel.shows("the menu", |shot| shot.count(12) == 0);
}

#[test]
fn a_carts_entries_run_their_callbacks_and_the_keys_stay_in_the_menu() {
    let desktop = desktop!();
    let mut gravel = Gravel::play(&desktop, CART, &[]);
    playing(&gravel);
    desktop.keys("Return Down Left Right z Down z");
    gravel.prints(&["start", "stay 1", "stay 2", "stay 112", "leave"]);
    playing(&gravel);
    desktop.keys("x");
    gravel.prints(&["x"]);
}

#[test]
fn enter_p_and_escape_open_and_close_it() {
    let desktop = desktop!();
    let gravel = Gravel::play(&desktop, CART, &[]);
    for key in ["Return", "p", "Escape"] {
        playing(&gravel);
        desktop.keys(key);
        paused(&gravel);
        desktop.keys(key);
    }
    playing(&gravel);
}

#[test]
fn it_changes_the_volume_resets_and_quits() {
    let desktop = desktop!();
    let mut gravel = Gravel::play(&desktop, CART, &[]);
    playing(&gravel);
    desktop.keys("p Up Up Up");
    let full = gravel
        .shows("the volume's bars", |shot| shot.count(11) == 90 * 16)
        .count(11);
    desktop.keys("Left");
    gravel.shows("one bar fewer", |shot| shot.count(11) == full - 15 * 16);
    desktop.keys("ctrl+m");
    gravel.shows("no bars", |shot| shot.count(11) == 0);
    desktop.keys("Down z");
    gravel.prints(&["start", "start"]);
    desktop.keys("ctrl+r");
    gravel.prints(&["start"]);
    desktop.keys("Escape Up Return");
    assert_eq!(gravel.exit_status(), 0);
}

#[test]
fn a_cart_can_refuse_the_pause_button_but_not_escape() {
    let desktop = desktop!();
    let code = format!(
        "{CART} function _update() if btn(6) then poke(0x5f30,1) printh'refused' elseif btnp(5) then printh'x' end end"
    );
    let mut gravel = Gravel::play(&desktop, &code, &[]);
    playing(&gravel);
    desktop.keys("Return");
    gravel.prints(&["start", "refused"]);
    desktop.keys("x");
    gravel.wait_for("x");
    desktop.keys("Escape");
    paused(&gravel);
}

#[test]
fn a_cart_can_open_it() {
    let desktop = desktop!();
    let gravel = Gravel::play(
        &desktop,
        &format!("{CART} function _update() if(btnp(5)) extcmd'pause'\nend"),
        &[],
    );
    playing(&gravel);
    desktop.keys("x");
    paused(&gravel);
}
