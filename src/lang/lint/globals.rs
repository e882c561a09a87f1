//! Globals that are read but never set, among them those of stock Lua.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use super::{Finding, stock};
use crate::lang::ast::{BinaryOp, Chunk, Expr, ExprKind, GLOBALS, StatementKind, UnaryOp};
use crate::lang::lexer::is_name_byte;
use crate::lang::token::Span;
use crate::lang::walk::{Node, walk};
use crate::p8scii::to_printable;

/// How many pairs of names are compared, at most, to suggest the nearest.
const MAX_COMPARISONS: usize = 2_000_000;
/// Longer names are not compared.
const MAX_NAME: usize = 40;

pub fn review(chunk: &Chunk, builtins: &[&str]) -> Vec<Finding> {
    let mut uses = Uses::default();
    walk(&chunk.main.body, &mut |node| match node {
        Node::Statement(statement) => uses.note_statement(statement),
        Node::Expr(expr) => uses.note_expr(chunk, expr),
    });
    uses.set.extend(builtins.iter().map(|name| name.as_bytes()));
    let names: BTreeSet<_> = chunk
        .variables
        .iter()
        .map(|variable| variable.name)
        .chain(uses.set.iter().copied())
        .collect();
    let mut findings = Vec::from_iter(uses.string_methods());
    let unset = uses
        .reads
        .iter()
        .filter(|(name, _)| !uses.set.contains(*name) && !matches!(name, [128..=153]));
    for (index, (&name, reads)) in unset.enumerate() {
        let text = to_printable(name);
        let stock = Vec::from_iter(reads.iter().filter_map(|read| stock_call(&text, read)));
        if uses.has_dynamic_globals && (stock.is_empty() || uses.words.contains(name)) {
            continue;
        }
        if !stock.is_empty() {
            if !uses.tested.contains(name) {
                findings.extend(stock);
            }
            continue;
        }
        let nearest = (index * names.len() < MAX_COMPARISONS)
            .then(|| nearest(name, &names))
            .flatten();
        let advice = match nearest {
            Some(near) if near == name => ": the local of that name is out of scope here".into(),
            Some(near) => format!(": did you mean '{}'?", to_printable(near)),
            // A switch that is off, or a short way to write nil.
            None if uses.tested.contains(name) || name == b"_" => continue,
            None => String::new(),
        };
        findings.push(Finding::warning(
            "unset-global",
            format!("the global '{text}' is never set{advice}"),
            reads[0].span,
        ));
    }
    findings
}

/// What the code does with its globals.
#[derive(Default)]
struct Uses<'t> {
    set: HashSet<&'t [u8]>,
    reads: BTreeMap<&'t [u8], Vec<Read<'t>>>,
    /// Those that are tested for being there.
    tested: HashSet<&'t [u8]>,
    /// The names of fields, and the words in strings.
    words: HashSet<&'t [u8]>,
    methods: Vec<(&'t [u8], Span)>,
    /// Whether the code gets hold of `_ENV`, through which it can set any global.
    has_dynamic_globals: bool,
}

struct Read<'t> {
    span: Span,
    /// The field that is then taken from it, and where.
    field: Option<(&'t [u8], Span)>,
}

impl<'t> Uses<'t> {
    fn note_statement(&mut self, statement: &'t StatementKind) {
        match statement {
            StatementKind::Assign(targets, _) => self.set.extend(targets.iter().filter_map(global)),
            StatementKind::If(branches, _) => branches
                .iter()
                .for_each(|(condition, _)| self.note_test(condition)),
            StatementKind::While(condition, _) | StatementKind::Repeat(_, condition) => {
                self.note_test(condition)
            }
            _ => {}
        }
    }

    fn note_expr(&mut self, chunk: &Chunk, expr: &'t Expr) {
        match &expr.kind {
            ExprKind::Global(GLOBALS, name) => {
                let reads = self.reads.entry(name).or_default();
                // A read of a field has been noted already, along with the field.
                if reads.last().is_none_or(|read| read.span != expr.span) {
                    reads.push(Read {
                        span: expr.span,
                        field: None,
                    });
                }
            }
            ExprKind::Index(table, key) => {
                if let (ExprKind::Global(GLOBALS, name), ExprKind::String(field)) =
                    (&table.kind, &key.kind)
                {
                    self.reads.entry(name).or_default().push(Read {
                        span: table.span,
                        field: Some((field, key.span)),
                    });
                }
            }
            ExprKind::Local(id) => self.has_dynamic_globals |= chunk.variables[*id].name == b"_ENV",
            ExprKind::String(text) => self.words.extend(text.split(|&byte| !is_name_byte(byte))),
            ExprKind::Method(_, name, _) => self.methods.push((name, expr.span)),
            ExprKind::Unary(UnaryOp::Not, operand)
            | ExprKind::Binary(BinaryOp::And | BinaryOp::Or, operand, _) => self.note_test(operand),
            ExprKind::Binary(BinaryOp::Equal | BinaryOp::NotEqual, left, right)
                if right.is_constant() =>
            {
                self.note_test(left)
            }
            _ => {}
        }
    }

    fn note_test(&mut self, condition: &'t Expr) {
        match &condition.kind {
            ExprKind::Parenthesised(inner)
            | ExprKind::Binary(BinaryOp::And | BinaryOp::Or, _, inner) => self.note_test(inner),
            _ => self.tested.extend(global(condition)),
        }
    }

    /// Calls such as `name:sub(1,2)`, where nothing in the cart has a method of that name.
    fn string_methods(&self) -> impl Iterator<Item = Finding> {
        let unknown = self
            .methods
            .iter()
            .filter(|(name, _)| !self.words.contains(name));
        unknown.filter_map(|&(name, span)| {
            let text = to_printable(name);
            let advice = stock::method_replacement(&text).filter(|_| !self.has_dynamic_globals)?;
            let span = Span {
                end: span.end + name.len(),
                ..span
            };
            Some(Finding::warning(
                "stock-lua",
                format!("PICO-8's strings have no method '{text}': {advice}"),
                span,
            ))
        })
    }
}

fn global<'t>(expr: &'t Expr) -> Option<&'t [u8]> {
    match expr.kind {
        ExprKind::Global(_, name) => Some(name),
        _ => None,
    }
}

fn stock_call(global: &str, read: &Read) -> Option<Finding> {
    let member = read.field.and_then(|(field, span)| {
        let name = format!("{global}.{}", to_printable(field));
        Some((
            stock::replacement(&name)?,
            name,
            Span {
                end: span.end,
                ..read.span
            },
        ))
    });
    let (advice, name, span) =
        member.or_else(|| Some((stock::replacement(global)?, global.into(), read.span)))?;
    Some(Finding::warning(
        "stock-lua",
        format!("PICO-8 has no '{name}': {advice}"),
        span,
    ))
}

/// The name that differs least, if that is by no more than a slip of the fingers.
fn nearest<'t>(name: &[u8], names: &BTreeSet<&'t [u8]>) -> Option<&'t [u8]> {
    if name.len() > MAX_NAME {
        return None;
    }
    let allowed = ((name.len() + 1) / 4).min(3);
    let plain = |name: &[u8]| to_printable(name).to_lowercase();
    let wanted = plain(name);
    let similar = names
        .iter()
        .filter(|other| other.len().abs_diff(name.len()) <= allowed);
    let distances = similar.map(|&other| {
        (
            strsim::osa_distance(&wanted, &plain(other)),
            other != name,
            other,
        )
    });
    distances
        .min()
        .filter(|&(distance, ..)| distance <= allowed)
        .map(|(.., other)| other)
}
