//! The lines of code that name another file.

use std::path::Path;

use super::Art;

/// A line that the loader replaces.
#[derive(Debug, PartialEq, Eq)]
pub enum Directive {
    /// `#include FILE` or `#include FILE:TAB`.
    Include { name: String, tab: Option<usize> },
    /// `--#sprites FILE.png`, `--#label FILE.png` or `--#map FILE.tmx`: a comment to PICO-8.
    Art { art: Art, name: String },
}

/// Finds directives line by line, and passes over those inside strings and comments.
#[derive(Default)]
pub struct Scanner {
    inside: Option<Quoted>,
}

/// Text that is not code, by what ends it.
#[derive(Clone, Copy)]
enum Quoted {
    Quote(u8),
    /// A long string or comment, with this many `=` in its brackets.
    Brackets(usize),
}

impl Scanner {
    /// The directive that the next line is, if it is one.
    pub fn scan(&mut self, line: &[u8]) -> Option<Directive> {
        if self.inside.is_none()
            && let Some(directive) = parse(line.trim_ascii())
        {
            return Some(directive);
        }
        self.skip(line);
        None
    }

    fn skip(&mut self, line: &[u8]) {
        let mut rest = line;
        while let [first, after @ ..] = rest {
            let here = std::mem::replace(&mut rest, after);
            match (self.inside, *first) {
                (None, b'"' | b'\'') => self.inside = Some(Quoted::Quote(*first)),
                (None, b'[') => self.inside = bracket_level(here, b'[').map(Quoted::Brackets),
                (None, b'/') if after.starts_with(b"/") => return,
                (None, b'-') if after.starts_with(b"-") => match bracket_level(&after[1..], b'[') {
                    Some(level) => self.inside = Some(Quoted::Brackets(level)),
                    None => return,
                },
                // A backslash that ends the line carries the string over to the next.
                (Some(Quoted::Quote(_)), b'\\') if after.is_empty() || after == b"z" => return,
                (Some(Quoted::Quote(_)), b'\\') => rest = &after[1..],
                (Some(Quoted::Quote(quote)), byte) if byte == quote => self.inside = None,
                (Some(Quoted::Brackets(level)), b']')
                    if bracket_level(here, b']') == Some(level) =>
                {
                    self.inside = None
                }
                _ => {}
            }
        }
        self.inside
            .take_if(|inside| matches!(inside, Quoted::Quote(_)));
    }
}

/// How many `=` are in the long bracket, such as `[==[`, that starts this text.
fn bracket_level(text: &[u8], bracket: u8) -> Option<usize> {
    let rest = text.strip_prefix(&[bracket])?;
    let level = rest.iter().take_while(|&&byte| byte == b'=').count();
    (rest.get(level) == Some(&bracket)).then_some(level)
}

fn parse(line: &[u8]) -> Option<Directive> {
    if let Some(comment) = line.strip_prefix(b"--") {
        return Art::ALL.into_iter().find_map(|art| {
            let name = argument(comment.trim_ascii_start(), art.name())?;
            Path::new(&name)
                .extension()?
                .eq_ignore_ascii_case(art.extension())
                .then_some(Directive::Art { art, name })
        });
    }
    let name = argument(line, "include")?;
    let split = name
        .rsplit_once(':')
        .and_then(|(file, tab)| Some((file, tab_number(tab)?)));
    Some(Directive::Include {
        name: split.map_or(&*name, |(file, _)| file).into(),
        tab: split.map(|(_, tab)| tab),
    })
}

/// PICO-8 numbers its tabs 0 to f.
fn tab_number(text: &str) -> Option<usize> {
    usize::from_str_radix(text, if text.len() == 1 { 16 } else { 10 }).ok()
}

/// The file name that follows `#` and this keyword, without any comment after it.
fn argument(line: &[u8], keyword: &str) -> Option<String> {
    let (word, rest) = line.strip_prefix(b"#")?.split_at_checked(keyword.len())?;
    if !word.eq_ignore_ascii_case(keyword.as_bytes()) || !rest.first()?.is_ascii_whitespace() {
        return None;
    }
    let rest = String::from_utf8_lossy(rest)
        .replace('\t', " ")
        .replace('\\', "/");
    Some(rest.split(" --").next()?.trim().to_owned())
}
