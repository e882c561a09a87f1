//! Numbers to and from text.

use std::fmt;

use super::Fix;

impl fmt::Display for Fix {
    /// Four decimal places, ties to even, without trailing zeros.
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sign = if self.0 < 0 { "-" } else { "" };
        let size = self.0.unsigned_abs();
        let (whole, fraction) = (size >> 16, size & 0xffff);
        if !(0x0007..=0xfff9).contains(&fraction) {
            return write!(out, "{sign}{}", whole + (fraction >> 15));
        }
        let mut places = (f64::from(fraction * 10_000) / 65536.0).round_ties_even() as u32;
        let mut width = 4;
        while places.is_multiple_of(10) {
            (places, width) = (places / 10, width - 1);
        }
        write!(out, "{sign}{whole}.{places:0width$}")
    }
}

impl Fix {
    /// Reads a number as `tonum` does: white space, a sign, then decimal, hex or binary.
    pub fn parse(text: &[u8]) -> Option<Fix> {
        let is_space = |byte: &u8| matches!(byte, b' ' | 9..=13);
        let start = text.iter().position(|byte| !is_space(byte))?;
        let end = text.iter().rposition(|byte| !is_space(byte))?;
        match &text[start..=end] {
            [b'-', rest @ ..] => Fix::parse_unsigned(rest).map(|value| -value),
            [b'+', rest @ ..] | rest => Fix::parse_unsigned(rest),
        }
    }

    fn parse_unsigned(text: &[u8]) -> Option<Fix> {
        match text {
            [b'0', b'x' | b'X', digits @ ..] => Fix::from_digits(digits, 4),
            [b'0', b'b' | b'B', digits @ ..] => Fix::from_digits(digits, 1),
            [b'0'..=b'9' | b'.', ..] => str::from_utf8(text).ok()?.parse().ok().map(Fix::from_f64),
            _ => None,
        }
    }

    /// Digits of `bits` bits each, with an optional point.
    fn from_digits(text: &[u8], bits: u32) -> Option<Fix> {
        let digit = |byte: &u8| char::from(*byte).to_digit(1 << bits);
        let mut parts = text.splitn(2, |&byte| byte == b'.');
        let (whole, fraction) = (parts.next()?, parts.next().unwrap_or_default());
        let high = whole
            .iter()
            .try_fold(0u32, |sum, byte| Some(sum << bits | digit(byte)?))?;
        let low = fraction
            .iter()
            .try_rfold(0, |sum, byte| Some((digit(byte)? << 16 | sum) >> bits))?;
        (whole.len() + fraction.len() > 0).then_some(Fix((high << 16 | low) as i32))
    }
}
