//! Makes code smaller without changing what it does.

mod rename;

use super::lexer::tokenize;
use super::token::{Kind, Token};
use super::{SyntaxError, parse};

/// The code without comments or needless white space, and with short names for its locals.
/// The two comment lines that make a cart's title stay.
pub fn minify(code: &[u8]) -> Result<Vec<u8>, SyntaxError> {
    let names = rename::short_names(&parse(code)?);
    let tokens = tokenize(code)?;
    let mut out = title(code);
    let mut line = Line::default();
    let mut last: &[u8] = b"";
    for (index, token) in tokens[..tokens.len() - 1].iter().enumerate() {
        let text = names
            .get(&token.span.start)
            .map_or(&code[token.span.start..token.span.end], Vec::as_slice);
        match line.ending_before(token) {
            "" if would_join(last, text) => out.push(b' '),
            ending => out.extend(ending.bytes()),
        }
        line.note(&tokens, index);
        out.extend(text);
        last = text;
    }
    Ok(out)
}

fn title(code: &[u8]) -> Vec<u8> {
    let is_comment = |line: &&[u8]| {
        line.starts_with(b"--") && !line.starts_with(b"--[[") && !line.starts_with(b"--[=")
    };
    let lines = code
        .trim_ascii_start()
        .split(|&byte| byte == b'\n')
        .map(<[u8]>::trim_ascii);
    lines
        .take(2)
        .take_while(is_comment)
        .flat_map(|line| [line, b"\n"].concat())
        .collect()
}

/// Whether two tokens would read as something else with no space between them.
fn would_join(first: &[u8], second: &[u8]) -> bool {
    !first.is_empty()
        && !tokenize(&[first, second].concat())
            .is_ok_and(|tokens| tokens.len() == 3 && tokens[0].span.end == first.len())
}

/// Whether these tokens, which follow the parentheses after `if` or `while`, surely lead to a block.
fn is_long(rest: &[Token]) -> bool {
    let next_keyword = rest.iter().find_map(|token| match token.kind {
        Kind::Word(word) if word.starts_with(char::is_alphabetic) => Some(word),
        _ => None,
    });
    rest[0].kind == Kind::Word("do") || next_keyword == Some("then")
}

/// What the line so far holds that its line break ends.
#[derive(Default)]
struct Line {
    has_short_block: bool,
    has_print: bool,
    /// For each open parenthesis, whether it follows `if` or `while`.
    parentheses: Vec<bool>,
}

impl Line {
    fn note(&mut self, tokens: &[Token], index: usize) {
        match tokens[index].kind {
            Kind::Word("?") => self.has_print = true,
            Kind::Word("(") => self
                .parentheses
                .push(index > 0 && matches!(tokens[index - 1].kind, Kind::Word("if" | "while"))),
            Kind::Word(")") => {
                self.has_short_block |=
                    self.parentheses.pop() == Some(true) && !is_long(&tokens[index + 1..]);
            }
            _ => {}
        }
    }

    /// What has to stay of the space before this token.
    fn ending_before(&mut self, token: &Token) -> &'static str {
        if token.breaks == 0 || !(self.has_short_block || self.has_print) {
            return "";
        }
        // A comment after `?` carries a short block on over the next line.
        let carries_on = self.has_short_block && self.has_print && token.after_comment;
        (self.has_short_block, self.has_print) = (carries_on, false);
        match (carries_on, token.breaks) {
            (true, 1) => "--\n",
            (true, _) => "--\n\n",
            (false, _) => "\n",
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[track_caller]
    fn assert_minifies(code: &str, expected: &str) {
        assert_eq!(
            String::from_utf8(minify(code.as_bytes()).unwrap()).unwrap(),
            expected
        );
    }

    #[test]
    fn only_the_title_comments_stay() {
        assert_minifies(
            "-- game\n-- by me\n-- more\nx = 1 --[[ a\nb ]] y = '-- z' // c\n",
            "-- game\n-- by me\nx=1y='-- z'",
        );
        assert_minifies("--[[\n-- a\n]] x = 1", "x=1");
        assert_minifies("", "");
    }

    #[test]
    fn tokens_that_would_join_stay_apart() {
        assert_minifies("x = 1 .. y - -z .. .5", "x=1 ..y- -z.. .5");
        assert_minifies(
            "x = 0 x = 0xf a = t[ [[k]] ] and y",
            "x=0 x=0xf a=t[ [[k]]]and y",
        );
    }

    #[test]
    fn short_statements_keep_their_line_breaks() {
        assert_minifies(
            "x=y\nif (x) f()\ng()\nwhile (x) f()\n\n?x\nh()",
            "x=y if(x)f()\ng()while(x)f()\n?x\nh()",
        );
        assert_minifies("if (x) or y f()\ng()", "if(x)or y f()\ng()");
        assert_minifies(
            "if (x)\nthen\nf()\nend if (x) or y then\nend",
            "if(x)then f()end if(x)or y then end",
        );
        assert_minifies("if (x) ?1 -- also\nf()\ng()", "if(x)?1--\nf()\ng()");
    }

    #[test]
    fn locals_get_names_that_hide_nothing() {
        assert_minifies(
            "local speed=a function f(time) local rest=time*speed return {rest=rest} end",
            "local c=a function f(b)local d=b*c return{rest=d}end",
        );
        assert_minifies(
            "for one=1,2 do f(one) end for two=1,2 do f(two) end",
            "for a=1,2do f(a)end for a=1,2do f(a)end",
        );
    }

    #[test]
    fn locals_whose_names_matter_keep_them() {
        for code in [
            "local function _draw()end",
            "function f(_ENV)x=1end",
            "function o:f()return self end",
            "local print=f?1",
        ] {
            assert_minifies(code, code);
        }
    }
}
