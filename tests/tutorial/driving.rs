//! How the car handles, and how it meets traffic.

use crate::stage::{Stage, assert_near};

const LEFT: u8 = 1;
const RIGHT: u8 = 2;
pub const UP: u8 = 4;
const DOWN: u8 = 8;
const X: u8 = 32;
const SECOND: usize = 30;

/// Both kinds of road, made straight and empty.
fn straight_roads() -> [Stage; 2] {
    ["11-driving", "14-bands"].map(|name| {
        let mut stage = Stage::start(name);
        stage.run("for c in all(track) do c.turn=0 c.tunnel=false end waves={} traffic={}");
        stage
    })
}

/// The car's x, speed and damage after a second of these buttons.
fn after_a_second(stage: &mut Stage, x: f64, speed: u32, buttons: u8) -> [f64; 3] {
    stage.run(&format!(
        "car={{x={x},speed={speed},damage=0,off=abs({x})>1}}"
    ));
    stage.play(SECOND, buttons);
    stage.numbers("car.x,car.speed,car.damage")
}

#[test]
fn pedals_change_the_speed_at_their_rates() {
    for mut stage in straight_roads() {
        for (from, buttons, to) in [
            (0, UP, 155.0),
            (300, UP, 330.0),
            (300, 0, 266.0),
            (300, DOWN, 40.0),
            (9, DOWN, 0.0),
        ] {
            assert_near(after_a_second(&mut stage, 0.0, from, buttons)[1], to, 0.1);
        }
    }
}

#[test]
fn steering_weakens_with_speed() {
    for mut stage in straight_roads() {
        let rate = 1.15 - 330.0 / 700.0;
        assert_near(
            after_a_second(&mut stage, 0.0, 330, UP | RIGHT)[0],
            rate,
            0.001,
        );
        assert_near(
            after_a_second(&mut stage, 0.0, 330, UP | LEFT)[0],
            -rate,
            0.001,
        );
        assert_eq!(after_a_second(&mut stage, 0.0, 0, LEFT)[0], 0.0);
    }
}

#[test]
fn grass_caps_the_speed_and_wrecks_the_car() {
    for mut stage in straight_roads() {
        let [_, speed, damage] = after_a_second(&mut stage, 1.2, 330, UP);
        assert_near(speed, 330.0 - 34.0 - 135.0, 0.1);
        assert_near(damage, 4.0, 0.01);
        stage.play(10 * SECOND, UP);
        assert_near(stage.numbers::<1>("car.speed")[0], 88.0, 4.0);
        stage.play(16 * SECOND, UP);
        assert_eq!(stage.numbers("car.speed,car.damage"), [0.0, 100.0]);
        stage.play(SECOND, UP | X);
        assert!(
            stage.numbers::<1>("car.speed")[0] > 0.0,
            "the car was not repaired"
        );
    }
}

/// Takes the sharpest corner from its inside edge at full lock, and returns the car's last x.
fn x_after_the_sharpest_corner(speed: u32) -> f64 {
    let mut stage = Stage::start("11-driving");
    stage.run("while track[cam_corner].side!=sign do move_camera(1) end");
    stage.run(&format!("top_speed={speed} car.speed={speed} car.x=1"));
    while stage.numbers("track[cam_corner].side==sign and 1 or 0") == [1.0] {
        stage.play(1, UP | RIGHT);
    }
    stage.numbers::<1>("car.x")[0]
}

#[test]
fn the_sharpest_corner_needs_the_brake() {
    assert!(x_after_the_sharpest_corner(330) < -1.0);
    assert_near(x_after_the_sharpest_corner(129), 1.0, 0.05);
}

#[test]
fn only_a_car_in_our_lane_is_hit() {
    for (name, ahead) in [("12-traffic", 3), ("14-bands", 250)] {
        for (lane, damage) in [(0.0, 10.0), (0.72, 0.0)] {
            let mut stage = Stage::start(name);
            stage.run("for c in all(track) do c.turn=0 end waves={} car.speed=330");
            stage.run(&format!(
                "traffic={{{{x={lane},speed=110,ahead={ahead},colour=9}}}}"
            ));
            stage.play(SECOND, 0);
            let [got, speed] = stage.numbers("car.damage,car.speed");
            assert_eq!(
                (got, speed < 110.0),
                (damage, damage > 0.0),
                "{name}, lane {lane}"
            );
        }
    }
}

#[test]
fn cars_are_drawn_far_to_near() {
    for name in ["12-traffic", "14-bands"] {
        let mut stage = Stage::patched(
            name,
            "function sspr(sx,sy,sw,sh,x,y,w) if sy==16 then report(w) end end",
        );
        let mut most = 0;
        for _ in 0..10 * SECOND {
            let widths = stage.play(1, UP);
            assert!(widths.is_sorted(), "{name}: {widths:?}");
            most = most.max(widths.len());
        }
        assert_eq!(most, 4);
    }
}
