//! Lines textured from the map.

use super::Point;
use super::line::Line;
use super::sprite::sprite_corner;
use crate::fix::Fix;
use crate::machine::tiles::TileFilter;
use crate::machine::{Machine, address};

/// With this precision, coordinates are in cells.
pub const DEFAULT_TEXTURE_BITS: u32 = 13;

/// Where on the map a line takes its colours. Each pair is x and y.
#[derive(Clone, Copy, Debug)]
pub struct Texture {
    pub start: [Fix; 2],
    /// The step for each pixel of the line.
    pub step: [Fix; 2],
    /// Only tiles with one of these flags are drawn, or all if there are none.
    pub layers: u8,
}

impl Machine {
    /// Sets how many low bits of a texture's coordinates lie within one pixel, and returns the old count.
    pub fn set_texture_bits(&mut self, bits: i32) -> u32 {
        std::mem::replace(&mut self.texture_bits, bits.clamp(0, 16) as u32)
    }

    pub fn tline(&mut self, from: Point, to: Point, texture: Texture) {
        let line = Line::new(self.ram.to_screen(from), self.ram.to_screen(to));
        let (filter, bits) = (TileFilter::new(&self.ram, texture.layers), self.texture_bits);
        let window: [u8; 4] = self.ram.array(address::TEXTURE_WINDOW);
        // The pixel of the map, along one axis, for a pixel of the line.
        let sample = |axis: usize, count: i32| {
            let mask = i32::from(window[axis].wrapping_sub(1)) << 16 | 0xffff;
            let place = texture.start[axis].0.wrapping_add(texture.step[axis].0.wrapping_mul(count));
            ((place & mask) + (i32::from(window[2 + axis]) << 16)) >> bits
        };
        let mut blitter = self.blitter();
        line.trace(blitter.canvas.clip, |at, count| {
            let (x, y) = (sample(0, count), sample(1, count));
            if let Some(tile) = filter.tile(blitter.canvas.ram, Point::new(x >> 3, y >> 3)) {
                blitter.texel(sprite_corner(tile) + Point::new(x & 7, y & 7), at);
            }
        });
    }
}
