//! Turns the syntax tree into plain Lua for LuaJIT, each statement on its source line.
//!
//! Operators become calls to the prelude's helpers, free names become fields of `_ENV`, and every
//! stretch of code takes its cost off the counter `cycles`. A cart's names reach the output only
//! inside strings, as method names or behind a prefix, so they cannot collide with the lowering's.

mod expression;
mod names;
mod statement;

use std::collections::{HashMap, HashSet};
use std::io::Write;

use super::ast::{Chunk, GLOBALS, StatementKind};
use super::cost::Costs;
use names::Names;

/// A compiled cart.
#[derive(Default)]
pub struct Program {
    /// A chunk whose globals must be `helpers`, a table of the prelude's helpers and built-ins.
    ///
    /// It returns `function(_ENV, export)`, whose only upvalue is `cycles`. After the cart's last
    /// line, that calls `export` with a table of functions that read the top-level variables.
    pub lua: Vec<u8>,
    /// By the line on which each function starts.
    function_names: HashMap<usize, Vec<u8>>,
    /// The globals that each line uses.
    globals: HashSet<(usize, Vec<u8>)>,
}

impl Program {
    pub fn function_name(&self, line: usize) -> Option<&[u8]> {
        self.function_names.get(&line).map(Vec::as_slice)
    }

    /// Rewrites one of LuaJIT's messages about this line in the cart's own names.
    pub fn translate(&self, message: &[u8], line: usize) -> Vec<u8> {
        let [before, name, after] =
            message.splitn(3, |&byte| byte == b'\'').collect::<Vec<_>>()[..]
        else {
            return message.into();
        };
        let kind_starts = before
            .trim_ascii_end()
            .iter()
            .rposition(|&byte| byte == b' ')
            .map_or(0, |at| at + 1);
        let (before, kind) = before.split_at(kind_starts);
        let (kind, name) = match (kind, names::demangle(name)) {
            (b"local " | b"upvalue " | b"field ", Some(name)) => (&b"local "[..], name),
            (b"field ", None) if self.globals.contains(&(line, name.into())) => {
                (&b"global "[..], name)
            }
            _ => (kind, name),
        };
        [before, kind, b"'", name, b"'", after].concat()
    }
}

pub fn lower(chunk: &Chunk) -> Program {
    let mut lowering = Lowering {
        chunk,
        names: Names::new(chunk),
        program: Program::default(),
        line: 1,
        depth: 0,
    };
    lowering.main();
    let header = format!(
        "local cycles return function(globals,export,...) {}",
        lowering.names.helper_declarations()
    );
    lowering.program.lua.splice(..0, header.bytes());
    lowering.program
}

struct Lowering<'a> {
    chunk: &'a Chunk<'a>,
    names: Names<'a>,
    program: Program,
    /// The line of output being written.
    line: usize,
    /// How many functions enclose the code being written, the main one aside.
    depth: usize,
}

impl<'a> Lowering<'a> {
    fn main(&mut self) {
        let chunk = self.chunk;
        let implicit = chunk
            .variables
            .iter()
            .enumerate()
            .take_while(|(id, variable)| *id == GLOBALS || variable.builtin);
        for (id, variable) in implicit.filter(|(_, variable)| !variable.is_fixed_builtin()) {
            self.put("local ");
            self.declare(&[id]);
            self.put(if id == GLOBALS {
                "=globals"
            } else {
                "=helpers."
            });
            self.put(if id == GLOBALS { b"" } else { variable.name });
            self.put(";");
            self.spill(&[id]);
        }
        self.block_then(&chunk.main.body, 0, false, Self::export);
        self.put(" end");
    }

    fn export(&mut self) {
        let chunk = self.chunk;
        // LuaJIT cannot compile a `goto` loop whose locals are captured, so a cart with one exports
        // only `_ENV` and its callbacks.
        let loops = chunk
            .main
            .body
            .iter()
            .any(|statement| matches!(statement.kind, StatementKind::Label(_)));
        self.put("export({");
        for &id in &chunk.top_level {
            let variable = &chunk.variables[id];
            if !variable.is_fixed_builtin() && (!loops || variable.name.starts_with(b"_")) {
                self.put("[");
                self.string(variable.name);
                self.put("]=function() return ");
                self.variable(id);
                self.put(" end,");
            }
        }
        self.put("})");
    }

    fn costs(&self) -> Costs<'a> {
        Costs {
            variables: &self.chunk.variables,
            depth: self.depth,
        }
    }

    fn put(&mut self, text: impl AsRef<[u8]>) {
        self.program.lua.extend(text.as_ref());
    }

    fn put_number(&mut self, number: impl std::fmt::Display) {
        write!(self.program.lua, "{number}").expect("writing to memory");
    }

    fn string(&mut self, text: &[u8]) {
        self.put("\"");
        for &byte in text {
            match byte {
                ..b' ' | b'"' | b'\\' => self.put_number(format_args!("\\{byte:03}")),
                _ => self.put([byte]),
            }
        }
        self.put("\"");
    }

    fn move_to(&mut self, line: usize) {
        while self.line < line {
            self.put("\n");
            self.line += 1;
        }
    }

    fn separated<T>(&mut self, items: &'a [T], mut write: impl FnMut(&mut Self, &'a T)) {
        for (index, item) in items.iter().enumerate() {
            self.put(if index > 0 { "," } else { "" });
            write(self, item);
        }
    }
}
