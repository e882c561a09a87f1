//! Lua reads a local only when an operation needs it, so a call among the later operands may have
//! changed it. The lowering's helpers and boxes would read it sooner, so here the call goes first.

use super::Lowering;
use crate::lang::ast::{BinaryOp, Expr, ExprKind};

impl<'a> Lowering<'a> {
    /// Whether `operand` is a local of this function that evaluating `later` may change.
    pub(super) fn reads_late(&self, operand: &Expr, later: &Expr) -> bool {
        match &operand.kind {
            ExprKind::Parenthesised(inner) => self.reads_late(inner, later),
            ExprKind::Local(id) => {
                let variable = &self.chunk.variables[*id];
                variable.assigned_by_closure && variable.depth == self.depth && later.has_call()
            }
            _ => false,
        }
    }

    /// The rest of a call of `swapped`, which applies the helper to `left` and `right`.
    pub(super) fn swapped(&mut self, helper: &str, left: &'a Expr<'a>, right: &'a Expr<'a>) {
        self.helper(helper);
        self.put(",");
        self.expression(right);
        self.put(",");
        self.expression(left);
        self.put(")");
    }

    pub(super) fn late_comparison(
        &mut self,
        op: BinaryOp,
        left: &'a Expr<'a>,
        right: &'a Expr<'a>,
    ) {
        self.parenthesised(right);
        self.put(match op {
            BinaryOp::Less => ">",
            BinaryOp::LessOrEqual => ">=",
            BinaryOp::Greater => "<",
            BinaryOp::GreaterOrEqual => "<=",
            BinaryOp::Equal => "==",
            _ => "~=",
        });
        self.expression(left);
    }

    /// Writes `table[key]=value`, if the table or the key must be read after the value.
    pub(super) fn late_store(&mut self, target: &'a Expr<'a>, value: &'a Expr<'a>) -> bool {
        let ExprKind::Index(table, key) = &target.kind else {
            return false;
        };
        let late_table = self.reads_late(table, key) || self.reads_late(table, value);
        let late_key = self.reads_late(key, value);
        if !late_table && !late_key {
            return false;
        }
        let mut parts = [
            ("object", &**table, late_table),
            ("key", &**key, late_key),
            ("value", value, false),
        ];
        parts.sort_by_key(|&(_, _, late)| late);
        self.put("do ");
        for (name, part, _) in parts {
            self.put(["local ", name, "="].concat());
            self.expression(part);
            self.put(";");
        }
        self.out
            .start_line(target.span.line, [self.describe(table), Vec::new()]);
        self.put("object[");
        self.open("keyed");
        self.put("key)]=value end");
        true
    }
}
