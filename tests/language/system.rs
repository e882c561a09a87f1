//! The console's facade: the menu, other carts, input and the prompt.

use gravel::cart::Cart;
use gravel::console::{Console, Input, Options, Platform, Step};

use crate::start;

fn frames(console: &mut Console, count: usize) {
    for _ in 0..count {
        assert_eq!(console.frame(&Input::default()).unwrap(), Step::Frame);
    }
}

#[test]
fn menu_callbacks_get_the_buttons_and_may_relabel_themselves() {
    let code = "menuitem(2,'sound: on',function(b) pressed=b menuitem(nil,'sound: off') return true end) function _draw() end";
    let mut console = start(code, false).unwrap();
    frames(&mut console, 1);
    assert!(console.choose_menu_item(2, 1).unwrap());
    assert_eq!(console.eval("pressed").unwrap(), "1");
    assert_eq!(console.menu_items()[0].label, b"sound: off");
}

struct TwoCarts;

impl Platform for TwoCarts {
    fn find_cart(&mut self, _: &[u8]) -> Result<Cart, String> {
        Ok(Cart::from_code(
            "level.lua",
            "name='level' function _draw() end",
        ))
    }
}

#[test]
fn load_passes_a_parameter_and_its_breadcrumb_leads_back() {
    let code = "name='hub' if (@0x4300==0) poke(0x4300,1) load('level','back to hub','hard')\nfunction _draw() end";
    let mut console = Console::new(
        Cart::from_code("hub.lua", code),
        Options::default(),
        TwoCarts,
    )
    .unwrap();
    frames(&mut console, 1);
    assert_eq!(
        console.eval("name,stat(6),stat(100)").unwrap(),
        "level\thard\tback to hub"
    );
    let breadcrumb = console.menu_items().remove(0);
    console.choose_menu_item(breadcrumb.index, 0x70).unwrap();
    frames(&mut console, 1);
    assert_eq!(console.eval("name,stat(100)").unwrap(), "hub\tnil");
}

#[test]
fn a_tap_during_a_slow_frame_is_not_lost() {
    let code = "n=0 function _update() n+=1 tapped=tapped or btnp(4) if (n==1) for i=1,600 do for j=1,1393 do end end\nend";
    let mut console = start(code, false).unwrap();
    assert_eq!(console.step(&Input::default()).unwrap(), Step::Busy);
    assert_eq!(
        console
            .step(&Input {
                buttons: [0x10, 0, 0, 0, 0, 0, 0, 0],
                ..Input::default()
            })
            .unwrap(),
        Step::Busy
    );
    frames(&mut console, 2);
    assert_eq!(console.eval("tapped").unwrap(), "true");
}

#[test]
fn the_prompt_reads_and_writes_top_level_locals() {
    let mut console = start("local speed=1 x=0 function _update() x+=speed end", false).unwrap();
    frames(&mut console, 100);
    console.eval("speed=10").unwrap();
    frames(&mut console, 1);
    assert_eq!(console.eval("x,{1,a='b'}").unwrap(), "110\t{1, a=\"b\"}");
    assert_eq!(
        console.eval("x=nothing()").unwrap_err().message,
        "attempt to call global 'nothing' (a nil value)"
    );
    frames(&mut console, 1);
}
