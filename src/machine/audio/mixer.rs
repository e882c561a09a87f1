//! Adds the tracks together in pairs, squeezing whatever is too loud.

use super::{CHANNELS, TWO_BLOCKS};

/// Room for the samples of one block.
pub type Block = [i16; TWO_BLOCKS.div_ceil(2)];
/// A block of each channel that has a sound.
pub type Bus = [Option<Block>; CHANNELS];

/// What a sum has beyond this level counts for a fifth.
const KNEE: i32 = 24576;

pub fn mix(effects: Bus, music: Bus, out: &mut [i16]) {
    let sum = |[a, b, c, d]: Bus| add(add(a, b), add(c, d));
    match add(sum(effects), sum(music)) {
        Some(block) => {
            for (out, level) in out.iter_mut().zip(block) {
                *out = (i32::from(level) * 3 >> 2) as i16;
            }
        }
        None => out.fill(0),
    }
}

fn add(a: Option<Block>, b: Option<Block>) -> Option<Block> {
    if a.is_none() && b.is_none() {
        return None;
    }
    let (mut a, b) = (a.unwrap_or([0; _]), b.unwrap_or([0; _]));
    for (a, b) in a.iter_mut().zip(b) {
        let sum = i32::from(*a) + i32::from(b);
        let kept = sum.clamp(-KNEE, KNEE);
        *a = (kept + (sum - kept) / 5) as i16;
    }
    Some(a)
}
