//! Adds the tracks together in pairs, squeezing whatever is too loud.

use super::{CHANNELS, TWO_BLOCKS};

/// Room for the samples of one block.
pub type Block = [i16; TWO_BLOCKS.div_ceil(2)];
/// The block of each channel that has a sound. Mixing overwrites them.
pub type Bus<'a> = [Option<&'a mut Block>; CHANNELS];

/// What a sum has beyond this level counts for a fifth.
const KNEE: i16 = 24576;

pub fn mix(effects: Bus, music: Bus, out: &mut [i16]) {
    let Some(block) = add(sum(effects), sum(music)) else {
        return out.fill(0);
    };
    // The master volume is three quarters.
    for (out, &level) in out.iter_mut().zip(&*block) {
        *out = level - (level >> 2) - i16::from(level & 3 != 0);
    }
}

fn sum([a, b, c, d]: Bus<'_>) -> Option<&mut Block> {
    add(add(a, b), add(c, d))
}

fn add<'a>(a: Option<&'a mut Block>, b: Option<&'a mut Block>) -> Option<&'a mut Block> {
    let (sum, other) = match (a, b) {
        (Some(a), Some(b)) => (a, &*b),
        (a, b) => (a.or(b)?, &[0; _]),
    };
    for (a, &b) in sum.iter_mut().zip(other) {
        let kept = a.saturating_add(b).clamp(-KNEE, KNEE);
        *a = kept + a.wrapping_add(b).wrapping_sub(kept) / 5;
    }
    Some(sum)
}
