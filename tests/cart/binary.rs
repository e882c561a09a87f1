//! `.p8.png` and `.rom` files, and the code in them.

use gravel::cart::{Cart, DATA_SIZE, Format, MAX_CHARS, compress, compressed_size, decompress};
use image::imageops::{self, FilterType};
use image::{Rgba, RgbaImage};

use crate::{assert_refused, assert_same, assert_says, code, png, sample};

fn cartridge() -> RgbaImage {
    image::load_from_memory(&sample().to_bytes(Format::Png).unwrap())
        .unwrap()
        .into_rgba8()
}

/// A code section from its size and its bits, in the order they are read.
fn pxa(size: u8, bits: &str) -> Vec<u8> {
    let bits: Vec<u8> = bits
        .bytes()
        .filter(|&bit| bit != b' ')
        .map(|bit| bit - b'0')
        .collect();
    let body = bits
        .chunks(8)
        .map(|byte| byte.iter().rfold(0, |value, bit| value << 1 | bit));
    [0, b'p', b'x', b'a', 0, size, 0, 8 + body.len() as u8]
        .into_iter()
        .chain(body)
        .collect()
}

#[test]
fn each_step_of_the_new_compression_is_read() {
    // 'a' at rank 97, plain "b", five characters from two back, and 'a' at rank 0.
    let section = pxa(
        8,
        "1 110 100011  010 0000000000 01000110 00000000  011 10000 010  1 0 0000",
    );
    assert_eq!(decompress(&section).unwrap(), b"abababaa");
    assert_says(
        decompress(&section[..section.len() - 1]).unwrap_err(),
        "truncated",
    );
    assert_says(decompress(&pxa(3, "011 00000 000")).unwrap_err(), "damaged");
    assert_says(
        decompress(&pxa(1, "1 11110 11111111")).unwrap_err(),
        "damaged",
    );
}

#[test]
fn the_old_compression_is_read() {
    assert_eq!(
        decompress(b":c:\0\0\x07\0\0\x0d\x00-\x03\x3c\x13\x01").unwrap(),
        b"a-0a-0\n"
    );
}

#[test]
fn the_line_that_old_versions_added_is_kept_but_not_run() {
    let text = "x=1\nif(_update60)_update=function()_update60()_update_buttons()_update60()end";
    let code = Cart::from_code("game", text).code;
    assert_eq!(
        (code.text(), code.runnable()),
        (text.as_bytes(), &b"x=1\n"[..])
    );
}

#[test]
fn compression_finds_repeats_and_leaves_noise_alone() {
    // One character, and one repeat whose length takes three bits for every seven.
    assert_eq!(
        compressed_size(&[b'a'; 7001]),
        8 + (10 + 8 + 3 * 1000_usize).div_ceil(8)
    );
    let noise: Vec<u8> = (1..=255).rev().collect();
    assert_eq!(compressed_size(&noise), 8 + 255 + 3);
}

#[test]
fn a_pixel_hides_its_byte_in_alpha_red_green_and_blue() {
    let image = cartridge();
    assert_eq!(image.dimensions(), (160, 205));
    assert_eq!(
        image[(2, 0)].0.map(|channel| channel & 3),
        [1, 1, 0, 1],
        "0x54"
    );
    assert_eq!(
        image[(16, 24)].0.map(|channel| channel & !3),
        [0xfc, 0xf0, 0xe8, 0xfc],
        "the label starts white"
    );
}

#[test]
fn a_cart_is_known_by_its_contents_under_any_name() {
    for (format, name) in [
        (Format::Png, "game.p8"),
        (Format::P8, "game.p8.png"),
        (Format::P8, "game.lua"),
    ] {
        assert_same(
            &Cart::from_bytes(name, &sample().to_bytes(format).unwrap()).unwrap(),
            &sample(),
        );
    }
}

#[test]
fn a_picture_that_holds_no_cart_says_why() {
    let refused = |image: RgbaImage, words| assert_refused("game.p8.png", png(&image), words);
    refused(RgbaImage::new(128, 128), "screenshot");
    refused(
        imageops::resize(&cartridge(), 320, 410, FilterType::Nearest),
        "resized",
    );
    refused(
        RgbaImage::from_pixel(160, 205, Rgba([9, 9, 9, 255])),
        "screenshot",
    );
    refused(RgbaImage::new(160, 205), "screenshot");
    let mut edited = cartridge();
    edited[(50, 50)][0] ^= 1;
    refused(edited, "edited");
    let file = png(&cartridge());
    for length in [3, 7, 20, 40, file.len() / 2, file.len() - 30] {
        assert_refused("game.p8.png", &file[..length], "truncated");
    }
    assert_refused("game.p8.png", "<!doctype html>", "web page");
    assert_refused("game.p8.png", b"\xff\xd8\xff\xe0", "JPEG");
}

#[test]
fn a_rom_may_be_short_or_code_alone() {
    let rom = sample().to_bytes(Format::Rom).unwrap();
    let section = compress(sample().code.text());
    assert_eq!(rom.len(), 0x8000);
    for file in [
        &rom[..DATA_SIZE + section.len()],
        &section,
        sample().code.text(),
    ] {
        assert_eq!(
            code(&Cart::from_bytes("game.rom", file).unwrap()),
            code(&sample())
        );
    }
    for length in [
        100,
        0x4000,
        DATA_SIZE,
        DATA_SIZE + 2,
        DATA_SIZE + 6,
        DATA_SIZE + 20,
    ] {
        assert_refused("game.rom", &rom[..length], "truncated");
    }
    assert_refused("game.rom", vec![0; 0x10000], "not a cart");
}

#[test]
fn code_past_the_size_field_is_refused() {
    assert!(
        Cart::from_code("game", &" ".repeat(MAX_CHARS))
            .to_bytes(Format::Rom)
            .is_ok()
    );
    assert_says(
        Cart::from_code("game", &" ".repeat(MAX_CHARS + 1))
            .to_bytes(Format::Rom)
            .unwrap_err(),
        "65536 characters",
    );
}
