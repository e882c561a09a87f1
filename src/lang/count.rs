//! Counts tokens as PICO-8 does for its limit.

use super::SyntaxError;
use super::ast::BinaryOp;
use super::lexer::tokenize;
use super::token::{Kind, Token};

/// How many of PICO-8's 8192 tokens the code takes.
pub fn count_tokens(code: &[u8]) -> Result<usize, SyntaxError> {
    let tokens = tokenize(code)?;
    let is_free = |token: &&Token| {
        matches!(
            token.kind,
            Kind::End
                | Kind::Word("," | "." | ":" | ";" | "::" | ")" | "]" | "}" | "end" | "local")
        )
    };
    let signs = tokens
        .windows(3)
        .filter(|three| is_sign(code, &three[0], &three[1], &three[2]));
    Ok(tokens.len() - tokens.iter().filter(is_free).count() - signs.count())
}

/// A `-` or `~` that touches a number is part of it, unless a value comes before.
fn is_sign(code: &[u8], before: &Token, sign: &Token, number: &Token) -> bool {
    matches!(sign.kind, Kind::Operator(BinaryOp::Sub | BinaryOp::Xor))
        && code[sign.span.start] != b'^'
        && matches!(number.kind, Kind::Number(_))
        && sign.span.end == number.span.start
        && !matches!(
            before.kind,
            Kind::Name
                | Kind::Number(_)
                | Kind::String(_)
                | Kind::Word(")" | "]" | "}" | ";" | "end")
        )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_are_pico_8s() {
        for (code, count) in [
            ("-- nothing", 0),
            ("local a,b=1,'two words'", 5),
            ("function a.b:c(...) return {[1]=2}; end", 12),
            ("::top:: a..=b goto top", 6),
            ("?a", 2),
            ("a=-1 a=~1", 6),
            ("a=- 1", 4),
            ("a=-b", 4),
            ("a=b-1", 5),
            ("a=f()-1", 6),
            ("a=b^^1", 5),
            ("a=b*-1", 5),
        ] {
            assert_eq!(count_tokens(code.as_bytes()), Ok(count), "{code}");
        }
    }
}
