//! The one table of API functions. It feeds the bindings, the reference page and editor definitions.

mod buttons;
mod docs;
mod graphics;
mod language;
mod map;
mod maths;
mod memory;
mod sound;
mod system;
mod value;

pub use docs::{editor_definitions, reference_page};
pub use value::{Args, Reply, Value};

use crate::machine::Machine;

/// One function that carts can call.
pub struct Function {
    pub name: &'static str,
    /// Names separated by spaces, the optional ones in brackets: `"x y [colour]"`.
    pub params: &'static str,
    /// The names of what it returns, separated by spaces.
    pub results: &'static str,
    /// One line of help.
    pub help: &'static str,
    /// The Rust behind it, called through the FFI. It must not panic. Where the prelude defines a
    /// function of this name, carts get that one, which may call this.
    pub native: Option<Native>,
}

/// A native gets as many arguments as `params` names, at most ten. If the first is called `text`, its
/// string is in [`Args::text`].
pub type Native = fn(&mut Machine, &Args) -> Reply;

impl Function {
    /// How many parameters it has.
    pub const fn arity(&self) -> usize {
        let (mut rest, mut count) = (self.params.as_bytes(), !self.params.is_empty() as usize);
        while let [first, others @ ..] = rest {
            (rest, count) = (others, count + (*first == b' ') as usize);
        }
        count
    }

    pub const fn takes_text(&self) -> bool {
        matches!(self.params.as_bytes(), [b't', b'e', b'x', b't', b' ', ..])
    }

    /// A function that the prelude defines.
    const fn in_lua(
        name: &'static str,
        params: &'static str,
        results: &'static str,
        help: &'static str,
    ) -> Function {
        Function {
            name,
            params,
            results,
            help,
            native: None,
        }
    }
}

/// A heading of the reference page, and the functions under it.
pub struct Section {
    pub title: &'static str,
    pub functions: &'static [Function],
}

pub const SECTIONS: &[Section] = &[
    graphics::DRAWING,
    graphics::DRAW_STATE,
    map::MAP,
    buttons::BUTTONS,
    memory::MEMORY,
    sound::SECTION,
    maths::MATHS,
    language::TABLES,
    language::STRINGS,
    language::COROUTINES,
    system::SYSTEM,
];

pub fn functions() -> impl Iterator<Item = &'static Function> {
    SECTIONS.iter().flat_map(|section| section.functions)
}

/// One of the functions that have a native, counted in the order of `functions`.
pub(super) const fn native(mut index: usize) -> Option<&'static Function> {
    let mut sections = SECTIONS;
    while let [section, later @ ..] = sections {
        let mut functions = section.functions;
        while let [function, later @ ..] = functions {
            if function.native.is_some() {
                if index == 0 {
                    return Some(function);
                }
                index -= 1;
            }
            functions = later;
        }
        sections = later;
    }
    None
}
