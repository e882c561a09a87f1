//! The parts of a cart that other programs edit, as files of their own.

use std::path::Path;

use image::{Rgba, RgbaImage};

use super::error::refuse;
use super::p8::{self, Kind};
use super::store::Store;
use super::{Cart, Format, FormatError, LoadError, picture, tiled};
use crate::machine::display::SIDE;

const SIDE_32: u32 = SIDE as u32;
/// A label may be a screenshot scaled up this many times.
const MAX_SCALE: u32 = 16;
/// How many different wrong colours a message lists.
const MAX_LISTED: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Art {
    /// The sprite sheet, as a PNG of up to 128x128 in the 16 colours.
    Sprites,
    /// The map, as a Tiled file of up to 128x64 tiles.
    Map,
    /// The label, as a PNG of 128x128 or a multiple, in all 32 colours.
    Label,
}

impl Art {
    pub const ALL: [Art; 3] = [Art::Sprites, Art::Map, Art::Label];

    /// The art that a file's extension suggests: a PNG is the sprite sheet.
    pub fn of(path: &Path) -> Option<Art> {
        Art::ALL.into_iter().find(|art| {
            path.extension()
                .is_some_and(|ending| ending.eq_ignore_ascii_case(art.extension()))
        })
    }

    pub fn name(self) -> &'static str {
        ["sprites", "map", "label"][self as usize]
    }

    pub fn extension(self) -> &'static str {
        if self == Art::Map { "tmx" } else { "png" }
    }

    /// Lays a file over this part of the cart, from its top left corner.
    pub fn import(self, cart: &mut Cart, file: &[u8]) -> Result<(), FormatError> {
        match self {
            Art::Sprites => import_sprites(cart, file),
            Art::Map => tiled::read(&mut cart.data, file),
            Art::Label => import_label(cart, file),
        }
    }

    /// The text of the `.p8` file at `cart`, with the file at `art` imported and the rest untouched.
    pub fn import_into_p8(self, cart: &Path, art: &Path) -> Result<Vec<u8>, LoadError> {
        let (text, file) = (Store::read_file(cart)?, Store::read_file(art)?);
        let in_cart = |error: FormatError| error.in_file(cart);
        if Format::announced(&text).or(Format::of(cart)) != Some(Format::P8) {
            return Err(in_cart(FormatError::new(
                "art can be imported only into a .p8 file: `gravel convert` makes one",
            )));
        }
        let mut parts = Cart::from_code("", "");
        p8::read(&text, &mut parts).map_err(in_cart)?;
        self.import(&mut parts, &file)
            .map_err(|error| error.in_file(art))?;
        let kinds: &[Kind] = if self == Art::Label {
            &[Kind::Label]
        } else {
            &[Kind::Sprites, Kind::Map]
        };
        p8::rewrite(&text, &parts, kinds).map_err(in_cart)
    }
}

impl Cart {
    /// The sprite sheet as a PNG file.
    pub fn sprites_png(&self) -> Result<Vec<u8>, FormatError> {
        let pixels = std::array::from_fn(|index| self.data[index / 2] >> (index % 2 * 4) & 15);
        picture::encode_indexed(&pixels, 16)
    }

    /// The label as a PNG file.
    pub fn label_png(&self) -> Result<Vec<u8>, FormatError> {
        let Some(label) = &self.label else {
            refuse!("the cart has no label")
        };
        picture::encode_indexed(label, 32)
    }

    /// The first `rows` of the map as a Tiled file, whose tiles are in the PNG file `sheet`.
    pub fn map_tmx(&self, rows: usize, sheet: &str) -> String {
        tiled::write(&self.data, rows, sheet)
    }
}

fn import_sprites(cart: &mut Cart, file: &[u8]) -> Result<(), FormatError> {
    let image = picture::decode(file, |width, height| match width.max(height) {
        ..=SIDE_32 => Ok(()),
        _ => {
            refuse!("the picture is {width}x{height}, and a sprite sheet is at most {SIDE}x{SIDE}")
        }
    })?;
    for (x, y, colour) in colours(&image, 1, 16)? {
        let (byte, shift) = (&mut cart.data[(y * SIDE + x) / 2], x % 2 * 4);
        *byte = *byte & !(15 << shift) | colour << shift;
    }
    Ok(())
}

fn import_label(cart: &mut Cart, file: &[u8]) -> Result<(), FormatError> {
    let image = picture::decode(file, |width, height| {
        if width != height || width % SIDE_32 != 0 || width > MAX_SCALE * SIDE_32 {
            refuse!(
                "the picture is {width}x{height}, and a label is {SIDE}x{SIDE}, or 2 to {MAX_SCALE} times that"
            );
        }
        Ok(())
    })?;
    let mut label = Box::new([0; SIDE * SIDE]);
    for (x, y, colour) in colours(&image, image.width() / SIDE_32, 32)? {
        label[y * SIDE + x] = colour;
    }
    cart.label = Some(label);
    Ok(())
}

/// The position and colour of each `scale` by `scale` block, among the palette's first `count`.
/// A transparent pixel is colour 0.
fn colours(
    image: &RgbaImage,
    scale: u32,
    count: u8,
) -> Result<Vec<(usize, usize, u8)>, FormatError> {
    let (mut found, mut wrong) = (vec![], vec![]);
    for y in 0..image.height() / scale {
        for x in 0..image.width() / scale {
            let pixel = image[(x * scale, y * scale)];
            match (0..count).find(|&colour| pixel[3] == 0 || picture::pixel(colour) == pixel) {
                Some(colour) => found.push((x as usize, y as usize, colour)),
                None => wrong.push((x * scale, y * scale, pixel)),
            }
        }
    }
    if wrong.is_empty() {
        Ok(found)
    } else {
        Err(off_palette(&wrong, count))
    }
}

/// Names the first pixel of each wrong colour.
fn off_palette(wrong: &[(u32, u32, Rgba<u8>)], count: u8) -> FormatError {
    let hex = |[red, green, blue]: [u8; 3]| format!("#{red:02x}{green:02x}{blue:02x}");
    let mut seen = std::collections::HashSet::new();
    let firsts = wrong.iter().filter(|(_, _, pixel)| seen.insert(*pixel));
    let mut list: Vec<String> = firsts
        .take(MAX_LISTED + 1)
        .map(|&(x, y, Rgba([red, green, blue, alpha]))| {
            let nearest = picture::nearest([red, green, blue], count);
            let number = if nearest < 16 { nearest } else { nearest + 112 };
            let advice = match alpha {
                255 => format!("nearest is colour {number}, {}", hex(picture::rgb(nearest))),
                _ => "partly transparent".into(),
            };
            format!("{} at x={x} y={y} ({advice})", hex([red, green, blue]))
        })
        .collect();
    if let Some(last) = list.get_mut(MAX_LISTED) {
        *last = "and more".into();
    }
    let pixels = if wrong.len() == 1 {
        "1 pixel is".into()
    } else {
        format!("{} pixels are", wrong.len())
    };
    FormatError::new(format!("{pixels} off the palette: {}", list.join("; ")))
}
