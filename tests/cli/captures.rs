//! Screenshots, frame dumps, sound and GIFs.

use crate::desk::Desk;

#[test]
fn a_screenshot_is_the_last_frame_in_rgb() {
    let desk = Desk::with_game("n=0 function _draw() n+=1 cls(n) pset(1,0,8) end");
    for (flag, scale) in [("", 1), ("--scale 3", 3)] {
        desk.play(&format!("--frames 3 --screenshot out.png {flag}"))
            .printed();
        let image::DynamicImage::ImageRgb8(shot) = image::open(desk.path("out.png")).unwrap()
        else {
            panic!("not RGB")
        };
        assert_eq!(shot.dimensions(), (128 * scale, 128 * scale));
        for (x, y, pixel) in shot.enumerate_pixels() {
            assert_eq!(
                pixel.0,
                if (x / scale, y / scale) == (1, 0) {
                    [0xff, 0x00, 0x4d]
                } else {
                    [0x00, 0x87, 0x51]
                }
            );
        }
    }
}

#[test]
fn a_dump_numbers_the_hidden_colours_from_16() {
    let desk = Desk::with_game("function _draw() cls(1) pal(1,130,1) end");
    desk.play("--scale 2 --dump-frames out.bin").printed();
    assert!(desk.read("out.bin") == [18; 128 * 128]);
}

#[test]
fn a_wav_holds_the_sound_of_the_whole_run() {
    let desk = Desk::with_game("print'\\a' function _update60() end function _draw() end");
    desk.play("--frames 60 --wav out.wav").printed();
    let wav = hound::WavReader::open(desk.path("out.wav")).unwrap();
    assert_eq!(
        (
            wav.spec().channels,
            wav.spec().sample_rate,
            wav.spec().bits_per_sample
        ),
        (1, 22050, 16)
    );
    assert!(wav.len().abs_diff(22050) <= 735, "{} samples", wav.len());
    assert!(
        wav.into_samples::<i16>()
            .any(|sample| sample.unwrap() > 1000)
    );
}

#[test]
fn a_gif_plays_in_real_time() {
    let desk = Desk::with_game("n=0 function _update() end function _draw() n+=1 cls(n) end");
    desk.play("--frames 15 --scale 2 --gif out.gif").printed();
    let file = desk.read("out.gif");
    let decoder = gif::DecodeOptions::new().read_info(&file[..]).unwrap();
    assert_eq!((decoder.width(), decoder.height()), (256, 256));
    let frames: Vec<_> = decoder.into_iter().map(Result::unwrap).collect();
    assert!(frames.iter().map(|frame| frame.buffer[0]).eq(1..=15));
    assert_eq!(frames.iter().map(|frame| frame.delay).sum::<u16>(), 50);
}
