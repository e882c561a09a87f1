//! Short names for local variables.

use std::collections::{HashMap, HashSet};

use crate::lang::ast::{Chunk, ExprKind, VariableId};
use crate::lang::lexer::tokenize;
use crate::lang::token::Kind;
use crate::lang::walk::{Node, walk};

/// The new name for each mention of a local, by where the mention starts.
///
/// No new name is also a global's, and two locals share one only if all mentions of the first
/// come before the second is declared. So none hides another.
pub fn short_names(chunk: &Chunk) -> HashMap<usize, Vec<u8>> {
    let mut mentions: Vec<Vec<usize>> = chunk
        .variables
        .iter()
        .map(|variable| Vec::from_iter(variable.span.map(|span| span.start)))
        .collect();
    let mut taken = HashSet::new();
    walk(&chunk.main.body, &mut |node| {
        let Node::Expr(expr) = node else { return };
        match expr.kind {
            ExprKind::Local(id) => mentions[id].push(expr.span.start),
            ExprKind::Global(_, name) => _ = taken.insert(name),
            _ => {}
        }
    });
    let (kept, mut renamed): (Vec<_>, Vec<_>) =
        (0..mentions.len()).partition(|&id| name_matters(chunk, id));
    taken.extend(kept.into_iter().map(|id| chunk.variables[id].name));
    let mut unused = (0..)
        .map(nth_name)
        .filter(|name| !taken.contains(&name[..]) && is_name(name));

    // The locals that are done with first, inner ones among them, get the shortest names.
    renamed.sort_by_key(|&id| mentions[id].last().copied());
    let mut last_mentions: Vec<(Vec<u8>, usize)> = Vec::new();
    let mut names = HashMap::new();
    for id in renamed {
        let index = last_mentions
            .iter()
            .position(|&(_, last)| last < mentions[id][0])
            .unwrap_or_else(|| {
                last_mentions.extend(unused.next().map(|name| (name, 0)));
                last_mentions.len() - 1
            });
        for &start in &mentions[id] {
            last_mentions[index].1 = start;
            names.insert(start, last_mentions[index].0.clone());
        }
    }
    names
}

/// `?` looks for `print`, and PICO-8's main loop, which follows the cart's last line, for its
/// callbacks and what it needs to end a frame.
fn name_matters(chunk: &Chunk, id: VariableId) -> bool {
    let variable = &chunk.variables[id];
    variable.span.is_none()
        || matches!(variable.name, b"_ENV" | b"print")
        || matches!(
            variable.name,
            [b'_', _, ..] | b"flip" | b"holdframe" | b"stat"
        ) && chunk.top_level.contains(&id)
}

/// `a` to `z`, then `aa` and so on.
fn nth_name(index: usize) -> Vec<u8> {
    let mut name = if index < 26 {
        Vec::new()
    } else {
        nth_name(index / 26 - 1)
    };
    name.push(b'a' + (index % 26) as u8);
    name
}

fn is_name(word: &[u8]) -> bool {
    tokenize(word).is_ok_and(|tokens| tokens[0].kind == Kind::Name)
}
