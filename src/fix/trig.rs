//! Angles, in turns, at the precision of PICO-8's tables.

use std::f64::consts::TAU;
use std::sync::LazyLock;

use super::Fix;

const STEPS: usize = 16384;
const QUARTER: usize = STEPS / 4;

static QUARTER_SINE: LazyLock<[i32; QUARTER + 1]> = LazyLock::new(|| {
    std::array::from_fn(|step| (65536.0 * (TAU * step as f64 / STEPS as f64).sin()).round() as i32)
});

/// The angle of each slope from 0 to 1, in 2048ths.
static ARCTANGENT: LazyLock<[i32; 2049]> = LazyLock::new(|| {
    std::array::from_fn(|slope| (65536.0 * (slope as f64 / 2048.0).atan() / TAU).round() as i32)
});

impl Fix {
    /// Inverted, to suit a screen whose y runs down.
    pub fn sin(self) -> Fix {
        self.sine_after(2 * QUARTER)
    }

    pub fn cos(self) -> Fix {
        self.sine_after(QUARTER)
    }

    fn sine_after(self, steps: usize) -> Fix {
        let step = ((usize::from(self.0 as u16) + 2) >> 2) + steps;
        let in_half = step % (2 * QUARTER);
        let size = QUARTER_SINE[in_half.min(2 * QUARTER - in_half)];
        Fix(if step % STEPS < 2 * QUARTER {
            size
        } else {
            -size
        })
    }

    pub fn atan2(x: Fix, y: Fix) -> Fix {
        if x.0 == 0 {
            return Fix(if y.0 <= 0 { 0x4000 } else { 0xc000 });
        }
        let table = |slope: Fix| ARCTANGENT[(slope.0 >> 5) as usize];
        let slope = Fix((Fix(y.0.max(-i32::MAX)) / x).0.abs());
        let angle = if slope <= Fix::ONE {
            table(slope)
        } else {
            0x4000 - table(Fix::ONE / slope)
        };
        let angle = if x.0 < 0 { 0x8000 - angle } else { angle };
        Fix(if y.0 > 0 { -angle } else { angle } & 0xffff)
    }
}
