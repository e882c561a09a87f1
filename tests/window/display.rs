//! What the window shows, and when.

use std::process::Command;

use crate::desktop::eventually;
use crate::gravel::{Gravel, PROGRAM};

#[test]
fn with_no_display_the_message_points_to_headless() {
    let output = Command::new(PROGRAM).env_clear().output().unwrap();
    let message = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(2));
    assert!(
        message.contains("no display") && message.contains("--headless"),
        "{message}"
    );
}

#[test]
fn the_picture_is_crisp_and_centred_at_any_size() {
    let desktop = desktop!();
    let gravel = Gravel::play(
        &desktop,
        "for y=0,127 do for x=0,127 do pset(x,y,1+(x+y*3)%15) end end",
        &[],
    );
    for (width, height, scale) in [
        (512, 512, 4),
        (701, 405, 3),
        (300, 600, 2),
        (90, 60, 1),
        (800, 640, 5),
    ] {
        desktop.xdotool(&format!(
            "windowmove {0} 0 0 windowsize {0} {width} {height}",
            gravel.window
        ));
        let source = |at: usize, size: usize| {
            at.checked_sub(size.saturating_sub(128 * scale) / 2)
                .map(|at| at / scale)
                .filter(|&at| at < 128)
        };
        let colour = |index: usize| source(index % width, width).zip(source(index / width, height));
        let wanted: Vec<_> = (0..width * height)
            .map(|index| colour(index).map_or(0, |(x, y)| 1 + (x + y * 3) % 15) as u8)
            .collect();
        gravel.shows(&format!("a scale of {scale}"), |shot| shot.pixels == wanted);
    }
}

#[test]
fn an_error_shows_its_place_line_and_stack_in_the_window_and_the_terminal() {
    let desktop = desktop!();
    let code = "function wobble()\n  hero.x+=1\nend\nfunction _update()\n  wobble()\nend\n";
    let mut gravel = Gravel::play(&desktop, code, &[]);
    for text in ["cart.lua:2", "hero.x+=1", "wobble", "cart.lua:5"] {
        gravel.says(text);
        gravel.wait_for_stderr(text);
    }
    assert_eq!(gravel.close(), 1);
}

#[test]
fn an_endless_loop_leaves_the_window_responsive() {
    let desktop = desktop!();
    let mut gravel = Gravel::play(&desktop, "cls(12) while true do end", &[]);
    gravel.shows("the screen so far", |shot| shot.at(0, 0) == 12);
    desktop.keys("Return");
    gravel.shows("the menu", |shot| shot.at(0, 0) != 12);
    desktop.keys("ctrl+q");
    assert_eq!(gravel.exit_status(), 0);
}

#[test]
fn a_cart_waits_while_the_window_is_hidden() {
    let desktop = desktop!();
    let mut gravel = Gravel::play(&desktop, "n=0 function _update60() n+=1 end", &["--prompt"]);
    // The prompt is served once a turn, so a running cart never gives one answer twice.
    desktop.xdotool(&format!("windowunmap --sync {}", gravel.window));
    eventually(|| (gravel.ask("n") == gravel.ask("n")).then_some(())).expect("the cart waits");
    desktop.xdotool(&format!("windowmap --sync {}", gravel.window));
    eventually(|| (gravel.ask("n") != gravel.ask("n")).then_some(())).expect("the cart goes on");
}

#[test]
fn a_cart_can_set_the_title_and_shut_down() {
    let desktop = desktop!();
    let code = "extcmd('set_title','my game') function _update() if(btn(4)) extcmd'shutdown'\nend";
    let mut gravel = Gravel::play(&desktop, code, &[]);
    gravel.wait_for_title("my game - Gravel");
    desktop.xdotool("keydown z");
    assert_eq!(gravel.exit_status(), 0);
}
