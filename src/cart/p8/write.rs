//! Writes a `.p8` file, or some sections of one.

use super::rows::Kind;
use super::{HEADER, Line, Part, heading, split_lines, whole_lines, without_bom};
use crate::cart::directive::{Directive, Scanner};
use crate::cart::error::refuse;
use crate::cart::{Cart, FormatError, Place, Source};
use crate::p8scii;

pub fn write(cart: &Cart) -> Result<Vec<u8>, FormatError> {
    let code = code_text(&cart.code);
    check_lines(&code, &cart.code)?;
    let mut text = format!(
        "{HEADER} // http://www.pico-8.com\nversion {}\n__lua__\n{code}",
        cart.version
    );
    for kind in Kind::ALL {
        // A heading of an unknown name does not end the code, so a known one must come first.
        let is_needed = kind == Kind::Sprites
            && cart
                .extras
                .iter()
                .any(|extra| !extra.name.starts_with("meta:"));
        text += &section(kind, cart, "\n", is_needed);
    }
    let mut file = text.into_bytes();
    for section in &cart.extras {
        file.extend(format!("__{}__\n", section.name).bytes());
        file.extend(
            section
                .lines
                .iter()
                .flat_map(|line| line.iter().chain(b"\n")),
        );
    }
    Ok(file)
}

/// Refuses code with a line that would not be read back as code.
fn check_lines(text: &str, code: &Source) -> Result<(), FormatError> {
    let mut scanner = Scanner::default();
    for Line { number, text } in split_lines(text.as_bytes()) {
        let effect = match scanner.scan(text) {
            Some(Directive::Include { .. }) => "include a file",
            _ if heading(text, true).is_some() => "end the code",
            _ => continue,
        };
        let Place { file, line } = code.locate(number);
        refuse!("line {line} of {file} would {effect}, if it were written to a .p8 file");
    }
    Ok(())
}

/// The code as lines of a file. A CR that ends a line is doubled, because reading takes one off.
pub fn code_text(code: &Source) -> String {
    (p8scii::to_unicode(code.text()) + "\n").replace("\r\n", "\r\r\n")
}

/// The file with these sections taken from the cart, and every other byte as it was.
pub fn rewrite(file: &[u8], cart: &Cart, kinds: &[Kind]) -> Result<Vec<u8>, FormatError> {
    let mut lines = whole_lines(without_bom(file)).peekable();
    let first = lines.peek().copied().unwrap_or_default();
    let ending = ["\r\n", "\r"]
        .into_iter()
        .find(|ending| first.ends_with(ending.as_bytes()))
        .unwrap_or("\n");
    let mut result = file[..file.len() - without_bom(file).len()].to_vec();
    let mut unwritten = kinds.to_vec();
    let mut part = None;
    for (line, number) in lines.zip(1..) {
        part = heading(line, part == Some(Part::Code))
            .map(|(part, _)| part)
            .or(part);
        match part {
            Some(Part::Rows(kind)) if kinds.contains(&kind) => {
                if cart.stray_lines.binary_search(&number).is_ok() {
                    let message = format!(
                        "this row does not fit in __{}__ and would be lost: fix it first",
                        kind.name()
                    );
                    return Err(FormatError::new(message).at(number));
                }
                for kind in unwritten.extract_if(.., |other| *other == kind) {
                    result.extend(section(kind, cart, ending, true).bytes());
                }
            }
            _ => result.extend(line),
        }
    }
    if !result.ends_with(&ending.as_bytes()[ending.len() - 1..]) {
        result.extend(ending.bytes());
    }
    result.extend(
        unwritten
            .into_iter()
            .flat_map(|kind| section(kind, cart, ending, false).into_bytes()),
    );
    Ok(result)
}

/// A heading and its rows. A blank section is left out unless it is needed.
fn section(kind: Kind, cart: &Cart, ending: &str, is_needed: bool) -> String {
    let rows = kind.rows(cart);
    if rows.is_empty() && !is_needed {
        return String::new();
    }
    [format!("__{}__", kind.name())]
        .into_iter()
        .chain(rows)
        .map(|line| line + ending)
        .collect()
}
