//! Finds earlier copies of the text at a position.

use super::pxa::{MAX_DISTANCE, MIN_REPEAT};

const HASH_BITS: u32 = 15;
/// How many earlier positions are tried. It bounds the time on text of few distinct characters.
const MAX_TRIES: usize = 512;
const NONE: u32 = u32::MAX;

pub struct Finder<'a> {
    code: &'a [u8],
    /// For each position, the last one before it whose three characters have the same hash.
    previous: Vec<u32>,
}

impl Finder<'_> {
    pub fn new(code: &[u8]) -> Finder<'_> {
        let mut latest = vec![NONE; 1 << HASH_BITS];
        let link = |(start, position): (&[u8], u32)| {
            let hash = u32::from_le_bytes([start[0], start[1], start[2], 0])
                .wrapping_mul(0x9e37_79b1)
                >> (32 - HASH_BITS);
            std::mem::replace(&mut latest[hash as usize], position)
        };
        Finder {
            code,
            previous: code.windows(MIN_REPEAT).zip(0..).map(link).collect(),
        }
    }

    /// The distances and lengths of ever longer copies, each the nearest of its length.
    pub fn copies(&self, position: usize) -> impl Iterator<Item = (usize, usize)> {
        let text = &self.code[position..];
        let before = |&start: &usize| {
            self.previous
                .get(start)
                .filter(|&&link| link != NONE)
                .map(|&link| link as usize)
        };
        let mut longest = MIN_REPEAT - 1;
        std::iter::successors(before(&position), before)
            .take(MAX_TRIES)
            .take_while(move |start| position - start <= MAX_DISTANCE)
            .filter_map(move |start| {
                if self.code[start + longest] != *text.get(longest)? {
                    return None;
                }
                let length = text
                    .iter()
                    .zip(&self.code[start..])
                    .take_while(|(a, b)| a == b)
                    .count();
                (length > longest).then(|| {
                    longest = length;
                    (position - start, length)
                })
            })
    }
}
