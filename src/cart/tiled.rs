//! The map as a TMX file, which the Tiled editor opens.

use roxmltree::{Document, Node};

use super::FormatError;
use super::error::refuse;
use super::layout::{self, Data, MAP_HEIGHT, MAP_WIDTH};

/// Tiled keeps a tile's flips and turns in the top bits of its number.
const FLIPS: u32 = 0xf000_0000;

/// These bound the XML parser's recursion and time.
const MAX_TAGS: usize = 2000;
const MAX_ATTRIBUTES: usize = 10_000;

/// Sprite 0, which `map` does not draw, is written as no tile.
pub fn write(data: &Data, rows: usize, sheet: &str) -> String {
    let rows = rows.min(MAP_HEIGHT);
    let number = |&sprite: &u8| {
        if sprite == 0 {
            0
        } else {
            u32::from(sprite) + 1
        }
        .to_string()
    };
    let row = |y| {
        data[layout::map_row(y)..][..MAP_WIDTH]
            .iter()
            .map(number)
            .collect::<Vec<_>>()
            .join(",")
    };
    let tiles = (0..rows).map(row).collect::<Vec<_>>().join(",\n");
    let sheet = sheet
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('"', "&quot;");
    format!(
        r##"<?xml version="1.0" encoding="UTF-8"?>
<map version="1.10" orientation="orthogonal" renderorder="right-down" width="{MAP_WIDTH}" height="{rows}" tilewidth="8" tileheight="8" infinite="0" backgroundcolor="#000000" nextlayerid="2" nextobjectid="1">
 <tileset firstgid="1" name="sprites" tilewidth="8" tileheight="8" tilecount="256" columns="16">
  <image source="{sheet}" trans="000000" width="128" height="128"/>
 </tileset>
 <layer id="1" name="map" width="{MAP_WIDTH}" height="{rows}">
  <data encoding="csv">
{tiles}
</data>
 </layer>
</map>
"##
    )
}

/// Merges the visible tile layers, and lays them over the map from its top left corner.
pub fn read(data: &mut Data, file: &[u8]) -> Result<(), FormatError> {
    let text = String::from_utf8_lossy(file);
    if text.matches('<').count() > MAX_TAGS || text.matches('=').count() > MAX_ATTRIBUTES {
        refuse!(
            "the file has more than {MAX_TAGS} tags or {MAX_ATTRIBUTES} attributes: is its Tile Layer Format CSV?"
        );
    }
    let document = Document::parse(text.trim_start()).map_err(|error| {
        FormatError::new(format!("not a Tiled map, or a truncated one: {error}"))
    })?;
    let map = document.root_element();
    let (width, height) = size(map)?;
    let numbers = sprite_numbers(map)?;

    let is_visible = |layer: &Node| {
        layer
            .ancestors()
            .all(|node| node.attribute("visible") != Some("0"))
    };
    let layers: Vec<Node> = map
        .descendants()
        .filter(|node| node.has_tag_name("layer"))
        .filter(is_visible)
        .collect();
    if layers.is_empty() {
        refuse!("the map has no visible tile layer");
    }
    let mut sprites = vec![0; width * height];
    for layer in layers {
        let name = layer.attribute("name").unwrap_or_default();
        let tiles = tiles(layer)?;
        if tiles.len() != sprites.len() {
            refuse!(
                "the layer {name:?} has {} tiles, and a {width}x{height} map has {}",
                tiles.len(),
                sprites.len()
            );
        }
        for (index, tile) in tiles
            .into_iter()
            .enumerate()
            .filter(|&(_, tile)| tile != 0 && tile != numbers.start)
        {
            let fault = if tile & FLIPS != 0 {
                "is flipped or turned, which a cart's map cannot hold"
            } else if !numbers.contains(&tile) {
                "is not one of the 256 sprites of the first tileset"
            } else if sprites[index] != 0 {
                "covers a tile of another layer, and a cart's map has one layer"
            } else {
                sprites[index] = (tile - numbers.start) as u8;
                continue;
            };
            refuse!(
                "the tile at x={} y={} of the layer {name:?} {fault}",
                index % width,
                index / width
            );
        }
    }
    for (y, row) in sprites.chunks(width).enumerate() {
        data[layout::map_row(y)..][..width].copy_from_slice(row);
    }
    Ok(())
}

fn size(map: Node) -> Result<(usize, usize), FormatError> {
    if map.attribute("infinite") == Some("1") {
        refuse!("the map is infinite: turn that off in Tiled's Map Properties");
    }
    match (number(map, "width"), number(map, "height")) {
        (Some(width @ 1..=MAP_WIDTH), Some(height @ 1..=MAP_HEIGHT)) => Ok((width, height)),
        (Some(width), Some(height)) => {
            refuse!("the map is {width}x{height}, and a cart's is {MAP_WIDTH}x{MAP_HEIGHT}")
        }
        _ => refuse!("not a Tiled map: it has no <map> with a width and height"),
    }
}

/// The tile numbers that stand for sprites 0 and up.
fn sprite_numbers(map: Node) -> Result<std::ops::Range<u32>, FormatError> {
    let mut tilesets = map.children().filter(|node| node.has_tag_name("tileset"));
    let Some(sheet) = tilesets.next() else {
        return Ok(1..257);
    };
    if let Some(columns) = number::<u32>(sheet, "columns").filter(|&columns| columns != 16) {
        refuse!("the tileset is {columns} tiles wide, and the sprite sheet is 16 tiles of 8x8");
    }
    let first: u32 = number(sheet, "firstgid").unwrap_or(1);
    let next = tilesets
        .next()
        .and_then(|tileset| number(tileset, "firstgid"))
        .unwrap_or(u32::MAX);
    Ok(first..first.saturating_add(256).min(next))
}

fn tiles(layer: Node) -> Result<Vec<u32>, FormatError> {
    let Some(data) = layer.children().find(|node| node.has_tag_name("data")) else {
        return Ok(vec![]);
    };
    if data.attribute("encoding") != Some("csv") {
        refuse!(
            "the tiles are not stored as CSV: choose that Tile Layer Format in Tiled's Map Properties"
        );
    }
    let text: String = data
        .children()
        .filter(Node::is_text)
        .filter_map(|node| node.text())
        .collect();
    let parse = |word: &str| {
        word.parse()
            .map_err(|_| FormatError::new(format!("{word:.20} is not a tile's number")))
    };
    text.split([',', ' ', '\t', '\r', '\n'])
        .filter(|word| !word.is_empty())
        .map(parse)
        .collect()
}

fn number<T: std::str::FromStr>(node: Node, attribute: &str) -> Option<T> {
    node.attribute(attribute)?.trim().parse().ok()
}
