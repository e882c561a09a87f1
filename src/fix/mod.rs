//! PICO-8's numbers: 16.16 fixed point that wraps.

mod text;
mod trig;

use std::ops::{Add, Div, Mul, Neg, Rem, Sub};

/// A number, as its raw count of 65536ths.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Fix(pub i32);

impl Fix {
    pub const ZERO: Fix = Fix(0);
    pub const ONE: Fix = Fix(0x10000);
    pub const MAX: Fix = Fix(i32::MAX);
    pub const MIN: Fix = Fix(i32::MIN);

    /// A whole number, wrapped into range.
    pub const fn from_int(value: i32) -> Fix {
        Fix(value << 16)
    }

    /// The nearest number towards zero, wrapped into range.
    pub fn from_f64(value: f64) -> Fix {
        Fix((value * 65536.0) as i64 as i32)
    }

    pub fn to_f64(self) -> f64 {
        f64::from(self.0) / 65536.0
    }

    pub const fn floor(self) -> i32 {
        self.0 >> 16
    }

    pub fn sqrt(self) -> Fix {
        // A 47-bit root is exact in a double.
        Fix((f64::from(self.0.max(0)) * 65536.0).sqrt() as i32)
    }

    /// Multiplies repeated squares for the exponent's whole bits and repeated roots for its fraction.
    pub fn pow(self, exponent: Fix) -> Fix {
        let base = if exponent.0 < 0 {
            Fix::ONE / self
        } else {
            self
        };
        // -32768 stays negative when negated, and so counts as no exponent at all.
        let bits = exponent.0.wrapping_abs().max(0);
        let mut result = Fix::ONE;
        let (mut square, mut whole) = (base, bits >> 16);
        while whole != 0 {
            if whole & 1 != 0 {
                result = result * square;
            }
            (square, whole) = (square * square, whole >> 1);
        }
        let (mut root, mut fraction) = (base, bits as u16);
        while fraction != 0 {
            root = root.sqrt();
            if fraction & 0x8000 != 0 {
                result = result * root;
            }
            fraction <<= 1;
        }
        result
    }
}

impl Add for Fix {
    type Output = Fix;
    fn add(self, other: Fix) -> Fix {
        Fix(self.0.wrapping_add(other.0))
    }
}

impl Sub for Fix {
    type Output = Fix;
    fn sub(self, other: Fix) -> Fix {
        Fix(self.0.wrapping_sub(other.0))
    }
}

impl Neg for Fix {
    type Output = Fix;
    fn neg(self) -> Fix {
        Fix(self.0.wrapping_neg())
    }
}

impl Mul for Fix {
    type Output = Fix;
    /// Rounds down and wraps.
    fn mul(self, other: Fix) -> Fix {
        Fix(((i64::from(self.0) * i64::from(other.0)) >> 16) as i32)
    }
}

impl Div for Fix {
    type Output = Fix;
    /// Rounds towards zero and saturates, also for a divisor of zero.
    fn div(self, other: Fix) -> Fix {
        if other == Fix::ONE {
            return self;
        }
        let size = (u64::from(self.0.unsigned_abs()) << 16)
            .checked_div(other.0.unsigned_abs().into())
            .map_or(i32::MAX, |size| size.min(i32::MAX as u64) as i32);
        Fix(if (self.0 < 0) == (other.0 < 0) {
            size
        } else {
            -size
        })
    }
}

impl Rem for Fix {
    type Output = Fix;
    /// Never negative, and zero for a divisor of zero.
    fn rem(self, other: Fix) -> Fix {
        Fix(self.0.checked_rem_euclid(other.0).unwrap_or(0))
    }
}
