//! Sprite sheets, labels and Tiled maps.

use gravel::cart::{Art, Cart};
use image::{Rgba, RgbaImage};

use crate::{Folder, assert_says, code, png, sample};

const RED: Rgba<u8> = Rgba([0xff, 0x00, 0x4d, 255]);

fn tmx(layers: &[&str]) -> String {
    let layers = layers
        .iter()
        .map(|tiles| format!("<layer name='a'><data encoding='csv'>{tiles}</data></layer>"));
    format!(
        "<map width='2' height='2'><tileset firstgid='5'/>{}</map>",
        layers.collect::<String>()
    )
}

fn import(art: Art, file: impl AsRef<[u8]>) -> Result<Cart, String> {
    let mut cart = sample();
    art.import(&mut cart, file.as_ref())
        .map(|()| cart)
        .map_err(|error| error.to_string())
}

#[test]
fn a_small_sheet_covers_only_its_corner() {
    let mut image = RgbaImage::from_pixel(3, 2, RED);
    image[(1, 0)] = Rgba([1, 2, 3, 0]);
    let cart = import(Art::Sprites, png(&image)).unwrap();
    assert_eq!(
        (&cart.data[..3], &cart.data[64..66]),
        (&[0x08, 0x38, 0x54][..], &[0x88, 0x08][..])
    );
    assert_says(
        import(Art::Sprites, png(&RgbaImage::new(129, 8))).unwrap_err(),
        "129x8",
    );
}

#[test]
fn wrong_colours_are_reported_with_their_positions() {
    let mut image = RgbaImage::from_pixel(16, 16, RED);
    image[(5, 2)] = Rgba([255, 0, 70, 255]);
    image[(6, 2)] = Rgba([255, 0, 70, 255]);
    image[(0, 9)][3] = 128;
    assert_eq!(
        import(Art::Sprites, png(&image)).unwrap_err(),
        "3 pixels are off the palette: #ff0046 at x=5 y=2 (nearest is colour 8, #ff004d); \
         #ff004d at x=0 y=9 (partly transparent)"
    );
}

#[test]
fn a_label_may_be_a_scaled_screenshot_with_hidden_colours() {
    let image = RgbaImage::from_fn(256, 256, |x, _| {
        if x < 2 {
            RED
        } else {
            Rgba([0x29, 0x18, 0x14, 255])
        }
    });
    assert_eq!(
        import(Art::Label, png(&image)).unwrap().label.unwrap()[..2],
        [8, 16]
    );
}

#[test]
fn a_maps_layers_are_merged() {
    let hidden =
        "<group visible='0'><layer><data encoding='csv'>9,9,9,9</data></layer></group></map>";
    let cart = import(
        Art::Map,
        tmx(&["6,0,\r\n5,0", "0,0,0,260"]).replace("</map>", hidden),
    )
    .unwrap();
    assert_eq!(
        (&cart.data[0x2000..0x2003], &cart.data[0x2080..0x2082]),
        (&[1, 0, 0xff][..], &[0, 255][..])
    );
}

#[test]
fn a_map_that_does_not_fit_is_told_why() {
    let plain = tmx(&["0,0,0,0"]);
    for (file, words) in [
        (
            tmx(&["0,0,0,2147483654"]),
            "x=1 y=1 of the layer \"a\" is flipped",
        ),
        (
            tmx(&["0,261,0,0"]),
            "x=1 y=0 of the layer \"a\" is not one of the 256",
        ),
        (tmx(&["6,0,0,0", "7,0,0,0"]), "covers a tile"),
        (tmx(&["0,0,0"]), "has 3 tiles"),
        (tmx(&[]), "no visible tile layer"),
        (plain.replace("csv", "base64"), "CSV"),
        (plain.replace("width='2'", "width='129'"), "129x2"),
        (plain.replace("<map", "<map infinite='1'"), "infinite"),
        (plain[..60].into(), "truncated"),
        ("<a>".repeat(1999), "truncated"),
        ("<a>".repeat(100_000), "tags"),
    ] {
        assert_says(import(Art::Map, file).unwrap_err(), words);
    }
}

#[test]
fn a_comment_links_art_that_is_read_at_load() {
    let text = "--#sprites art/sheet.png\n-- pond\n-- #map level.tmx\n--#map of the world";
    let folder = Folder::with(&[("game.lua", text), ("level.tmx", &tmx(&["7,0,0,0"]))]);
    let error = folder.load("game.lua").unwrap_err();
    assert_says(&error, "game.lua:1");
    assert!(error.files.contains(&folder.path("art/sheet.png")));

    folder.write("art/sheet.png", png(&RgbaImage::from_pixel(8, 8, RED)));
    let cart = folder.load("game.lua").unwrap();
    assert_eq!((cart.data[0], cart.data[0x2000]), (0x88, 2));
    assert_eq!(code(&cart), "-- pond\n--#map of the world");
    assert_eq!(cart.code.locate(2).line, 4);
    assert_eq!(
        cart.files,
        ["game.lua", "art/sheet.png", "level.tmx"].map(|name| folder.path(name))
    );

    folder.write("game.lua", "--#map level.tmx\n--#map level.tmx");
    assert_says(folder.load("game.lua").unwrap_err(), "only one --#map");
}
