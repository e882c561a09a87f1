//! Makes the recorded drives again, which is needed after any change to the handling or the courses.

use std::fmt::Write;

use crate::game::{COURSES, Game, LONGEST_RACE, recording, throttle_only};

const BUTTONS: [&str; 4] = [" left", " right", " up", " down"];

/// The driver changes buttons no more often than this many frames.
const REACTION: u64 = 4;

#[test]
#[ignore = "rewrites tests/racer/*.input"]
fn record_the_drives() {
    for (index, course) in COURSES.iter().enumerate() {
        let mut text = format!("# Wins {course}. Made by: cargo test --test racer -- --ignored\n");
        text += &throttle_only(index);
        let mut game = Game::on_the_grid(index);
        game.eval(include_str!("driver.lua"));
        let mut held = 0;
        while game.holds("screen==race_screen") && game.frames() < LONGEST_RACE {
            let buttons = game.number("good_buttons()") as u8;
            if buttons != held {
                let names: String = (0..4)
                    .filter(|bit| buttons >> bit & 1 == 1)
                    .map(|bit| BUTTONS[bit])
                    .collect();
                writeln!(text, "{}{names}", game.frames() + 1).unwrap();
                held = buttons;
            }
            (0..REACTION).for_each(|_| game.frame(buttons));
        }
        assert_eq!(
            game.number("place"),
            1.0,
            "the driver no longer wins {course}"
        );
        std::fs::write(recording(course), text).unwrap();
    }
}
