//! The tutorial's viewer.

use crate::desktop::eventually;
use crate::gravel::Gravel;

#[test]
fn paging_changes_the_cart_and_the_lesson_together() {
    let desktop = desktop!();
    let mut gravel = Gravel::start(&desktop, &["tutorial"]);
    gravel.wait_for_title("the road - Gravel");
    gravel.says("look for: a map");
    gravel.says("--from 01-road");
    desktop.keys("Prior Next Next Next Next Next Prior");
    gravel.wait_for_title("turning the camera - Gravel");
    gravel.says("--from 05-camera-turn");
    gravel.shows("the new lines alone", |shot| {
        shot.says("local dx,dy,dz=-cam_z*turn,0,1") && !shot.says("function project")
    });
    assert_eq!(gravel.close(), 0);
}

#[test]
fn a_paused_stage_moves_one_frame_at_a_time() {
    let desktop = desktop!();
    let mut gravel = Gravel::start(&desktop, &["tutorial", "perspective", "--prompt"]);
    gravel.says("--from 02-perspective");
    desktop.keys("space Next");
    gravel.wait_for_title("movement - Gravel");
    gravel.says("paused");
    for (segment, key) in [("2", "period"), ("3", "F10"), ("4", "period")] {
        assert_eq!(gravel.ask("cam_seg"), segment);
        desktop.keys(key);
        eventually(|| (gravel.ask("cam_seg") != segment).then_some(())).expect("a frame");
    }
    desktop.keys("space");
    gravel.shows("the cart running", |shot| !shot.says("paused"));
}

#[test]
fn the_listing_scrolls_and_the_arrows_still_drive() {
    let desktop = desktop!();
    let mut gravel = Gravel::start(&desktop, &["tutorial", "11", "--prompt"]);
    gravel.shows("the first lines", |shot| {
        shot.says("top_speed=330") && !shot.says("draw_dials()")
    });
    desktop.keys(&["j"; 50].join(" "));
    gravel.shows("the last lines", |shot| {
        shot.says("draw_dials()") && !shot.says("top_speed=330")
    });
    desktop.xdotool("keydown Up");
    eventually(|| (gravel.ask("car.speed>0") == "true").then_some(())).expect("the car moves");
}
