//! Screenshots and GIFs, by the player's keys and by the cart.

use crate::gravel::Gravel;

#[test]
fn the_shortcuts_and_extcmd_each_save_a_new_file() {
    let desktop = desktop!();
    let code = "function _draw() cls(8) end function _update() if(btnp(4)) extcmd'screen'\nend";
    let gravel = Gravel::play(&desktop, code, &[]);
    gravel.shows("the cart", |shot| shot.at(0, 0) == 8);
    let capture = |name: &str| desktop.path(".local/share/gravel/captures").join(name);
    for (key, name) in [
        ("ctrl+6", "cart_0.png"),
        ("F6", "cart_1.png"),
        ("z", "cart_2.png"),
    ] {
        desktop.keys(key);
        gravel.wait_for_stderr(name);
        // The notice in the window is not part of the picture.
        assert!(
            image::open(capture(name))
                .unwrap()
                .to_rgb8()
                .pixels()
                .all(|pixel| pixel.0 == [0xff, 0x00, 0x4d])
        );
    }
    desktop.keys("ctrl+8 ctrl+9");
    gravel.wait_for_stderr("cart_0.gif");
    let mut gif = gif::DecodeOptions::new()
        .read_info(std::fs::File::open(capture("cart_0.gif")).unwrap())
        .unwrap();
    assert!(
        gif.read_next_frame()
            .unwrap()
            .unwrap()
            .buffer
            .iter()
            .all(|&colour| colour == 8)
    );
}
