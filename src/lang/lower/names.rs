//! Where each variable and helper lives, within LuaJIT's 60 upvalues and 200 locals a function.
//!
//! Variables that too many others are captured with are *spilled* to a table made in their block.
//! A helper is an upvalue where there is room for it, and a field of `helpers` elsewhere.

use std::collections::HashSet;

use super::Lowering;
use crate::lang::ast::{Chunk, Function, VariableId};

const MAX_UPVALUES: usize = 60;
/// The upvalues that a cart's variables may take; the rest is for spill tables and `cycles`.
const MAX_CAPTURES: usize = 40;
/// The locals of the main function that its variables and the helpers may take.
const MAX_MAIN_LOCALS: usize = 170;

pub struct Names<'a> {
    spilled: Vec<bool>,
    /// For each spilled variable, the variable after which its table is named.
    homes: Vec<VariableId>,
    /// The table for the next variables spilled in this block.
    pub home: Option<VariableId>,
    /// The helpers of each open function, the main one first.
    open: Vec<Helpers<'a>>,
}

struct Helpers<'a> {
    held: Vec<&'a str>,
    room: usize,
}

impl<'a> Names<'a> {
    pub fn new(chunk: &Chunk) -> Self {
        let mut spilled = vec![false; chunk.variables.len()];
        for captures in &chunk.captures {
            let held: Vec<_> = captures
                .iter()
                .filter(|&&id| !spilled[id] && !chunk.variables[id].is_fixed_builtin())
                .collect();
            for &id in held.into_iter().skip(MAX_CAPTURES) {
                spilled[id] = true;
            }
        }
        let locals = chunk
            .variables
            .iter()
            .filter(|variable| variable.depth == 0 && !variable.is_fixed_builtin())
            .count();
        let main = Helpers {
            held: Vec::new(),
            room: MAX_MAIN_LOCALS.saturating_sub(locals),
        };
        Names {
            homes: vec![0; spilled.len()],
            spilled,
            home: None,
            open: vec![main],
        }
    }

    pub fn enter(&mut self, chunk: &Chunk, function: &Function) {
        let captures = chunk.captures[function.id]
            .iter()
            .filter(|&&id| !chunk.variables[id].is_fixed_builtin());
        let upvalues: HashSet<_> = captures
            .map(|&id| {
                if self.spilled[id] {
                    (true, self.homes[id])
                } else {
                    (false, id)
                }
            })
            .collect();
        self.open.push(Helpers {
            held: Vec::new(),
            room: (MAX_UPVALUES - 1).saturating_sub(upvalues.len()),
        });
    }

    pub fn leave(&mut self) {
        self.open.pop();
    }

    /// Makes the helper a local of the main function and an upvalue of all others that are open,
    /// if they have room.
    fn hold(&mut self, helper: &'a str) -> bool {
        let lacking = self
            .open
            .iter()
            .rposition(|function| function.held.contains(&helper))
            .map_or(0, |at| at + 1);
        let fits = self.open[lacking..]
            .iter()
            .all(|function| function.held.len() < function.room);
        if fits {
            self.open[lacking..]
                .iter_mut()
                .for_each(|function| function.held.push(helper));
        }
        fits
    }

    pub fn helper_declarations(&self) -> String {
        self.open[0]
            .held
            .iter()
            .map(|name| format!("local {name}=helpers.{name};"))
            .collect()
    }
}

/// The cart's name for a variable of the output.
pub fn demangle(name: &[u8]) -> Option<&[u8]> {
    let rest = name.strip_prefix(b"_v")?;
    let digits = rest.iter().take_while(|byte| byte.is_ascii_digit()).count();
    rest[digits..].strip_prefix(b"_")
}

/// Whether LuaJIT accepts this byte of a name.
pub fn is_portable(byte: &u8) -> bool {
    !byte.is_ascii_control()
}

impl<'a> Lowering<'a> {
    pub(super) fn helper(&mut self, name: &'a str) {
        if !self.names.hold(name) {
            self.put("helpers.");
        }
        self.put(name);
    }

    /// Starts a call of the helper.
    pub(super) fn open(&mut self, name: &'a str) {
        self.helper(name);
        self.put("(");
    }

    fn mangled(&mut self, id: VariableId) {
        self.put_number(format_args!("_v{id}_"));
        self.program.lua.extend(
            self.chunk.variables[id]
                .name
                .iter()
                .filter(|byte| is_portable(byte)),
        );
    }

    pub(super) fn label(&mut self, name: &[u8]) {
        self.put("_l");
        name.iter()
            .for_each(|byte| self.put_number(format_args!("{byte:02x}")));
    }

    pub(super) fn variable(&mut self, id: VariableId) {
        let variable = &self.chunk.variables[id];
        if variable.is_fixed_builtin() {
            return self.helper(str::from_utf8(variable.name).unwrap_or_default());
        }
        if self.names.spilled[id] {
            self.put_number(format_args!("spill{}.", { self.names.homes[id] }));
        }
        self.mangled(id);
    }

    /// Writes the names of new variables. `spill` must follow, once they have their values.
    pub(super) fn declare(&mut self, ids: &[VariableId]) {
        for (index, &id) in ids.iter().enumerate() {
            self.put(if index > 0 { "," } else { "" });
            self.mangled(id);
        }
    }

    pub(super) fn is_spilled(&self, id: VariableId) -> bool {
        self.names.spilled[id]
    }

    /// Moves those of the new variables that are spilled to their table.
    pub(super) fn spill(&mut self, ids: &[VariableId]) {
        for &id in ids {
            if !self.is_spilled(id) {
                continue;
            }
            if self.names.home.is_none() {
                self.put_number(format_args!("local spill{id}={{}};"));
            }
            self.names.homes[id] = *self.names.home.get_or_insert(id);
            self.variable(id);
            self.put("=");
            self.mangled(id);
            self.put(";");
        }
    }
}
