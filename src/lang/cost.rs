//! What code costs on PICO-8's CPU, in cycles.
//!
//! PICO-8 charges for each instruction of its Lua 5.2 machine: one cycle for moves, constants,
//! addition, subtraction, bit operators and peeks, and two for the rest. This counts the
//! instructions that Lua's compiler would emit.

use super::ast::{BinaryOp, Expr, ExprKind, StatementKind, UnaryOp, Variable};

const CHEAP: i32 = 1;
/// Any other instruction, such as a jump, a return or a pass of a `for` loop.
pub const INSTRUCTION: i32 = 2;
/// The right side of `and` or `or` is charged when it runs if it costs more than this.
/// Otherwise half its cost is charged whether it runs or not.
const WORTH_DEFERRING: i32 = 8;

/// Costs within one function.
pub struct Costs<'a> {
    pub variables: &'a [Variable<'a>],
    pub depth: usize,
}

impl Costs<'_> {
    /// All of a simple statement, or what a compound one does before its first body.
    pub fn statement(&self, statement: &StatementKind) -> i32 {
        match statement {
            StatementKind::Local(names, values) => self.padded(values, names.len()),
            StatementKind::LocalFunction(..) | StatementKind::Break | StatementKind::Goto(_) => {
                INSTRUCTION
            }
            StatementKind::Assign(targets, values) => match (&targets[..], &values[..]) {
                ([target], [value]) if self.in_register(target) => {
                    let needs_move = value.is_multiple()
                        || matches!(value.kind, ExprKind::Table(_) | ExprKind::Function(_));
                    self.value(value) + i32::from(needs_move)
                }
                ([target], [value]) => self.value(target) + self.operand(value),
                _ => self.values(targets) + self.padded(values, targets.len()) - CHEAP,
            },
            StatementKind::Compound(target, op, value) => {
                let store = if self.in_register(target) {
                    0
                } else {
                    INSTRUCTION
                };
                self.operation(*op, target, value) + store
            }
            StatementKind::Call(call) => self.value(call),
            StatementKind::If(branches, _) => self.test(&branches[0].0),
            StatementKind::While(condition, _) => self.test(condition),
            StatementKind::NumericFor(_, bounds, _) => {
                self.values(bounds) + i32::from(bounds.len() == 2) + 2 * INSTRUCTION
            }
            StatementKind::GenericFor(_, values, _) => self.padded(values, 3) + 2 * INSTRUCTION,
            StatementKind::Return(values) => match &values[..] {
                [tail_call] if tail_call.is_multiple() => self.value(tail_call),
                [value] if self.in_register(value) => INSTRUCTION,
                _ => self.values(values) + INSTRUCTION,
            },
            StatementKind::Do(_) | StatementKind::Repeat(..) | StatementKind::Label(_) => 0,
        }
    }

    /// Branching on the expression.
    pub fn test(&self, expr: &Expr) -> i32 {
        match &expr.kind {
            ExprKind::Boolean(true) | ExprKind::Number(_) | ExprKind::String(_) => 0,
            ExprKind::Parenthesised(inner) | ExprKind::Unary(UnaryOp::Not, inner) => {
                self.test(inner)
            }
            ExprKind::Binary(BinaryOp::And | BinaryOp::Or, left, right) => {
                self.test(left) + self.share(right)
            }
            ExprKind::Binary(op, left, right) if op.is_comparison() => {
                self.operation(*op, left, right)
            }
            _ => self.operand(expr) + INSTRUCTION,
        }
    }

    /// What the right side of `and` or `or` must charge for itself when it runs.
    pub fn deferred(&self, right: &Expr) -> Option<i32> {
        Some(self.test(right)).filter(|&cost| cost > WORTH_DEFERRING)
    }

    /// What the right side of `and` or `or` is charged in advance.
    fn share(&self, right: &Expr) -> i32 {
        let cost = self.test(right).max(INSTRUCTION);
        if cost > WORTH_DEFERRING {
            0
        } else {
            (cost + 1) / 2
        }
    }

    /// Putting the value in a register.
    fn value(&self, expr: &Expr) -> i32 {
        match &expr.kind {
            ExprKind::Number(_) | ExprKind::String(_) => CHEAP,
            ExprKind::Local(_) if self.in_register(expr) => CHEAP,
            ExprKind::Nil
            | ExprKind::Boolean(_)
            | ExprKind::Varargs
            | ExprKind::Function(_)
            | ExprKind::Local(_)
            | ExprKind::Global(..) => INSTRUCTION,
            ExprKind::Index(table, key) => {
                // One instruction indexes an upvalue too.
                let table = if matches!(table.kind, ExprKind::Local(_)) {
                    0
                } else {
                    self.value(table)
                };
                table + self.operand(key) + INSTRUCTION
            }
            ExprKind::Call(callee, arguments) => {
                self.value(callee) + self.values(arguments) + INSTRUCTION - self.refund(callee)
            }
            ExprKind::Method(object, _, arguments) => {
                self.operand(object) + self.values(arguments) + 2 * INSTRUCTION
            }
            ExprKind::Parenthesised(inner) => self.value(inner),
            ExprKind::Unary(UnaryOp::Not | UnaryOp::Length, operand) => {
                self.operand(operand) + INSTRUCTION
            }
            ExprKind::Unary(_, operand) => self.operand(operand) + CHEAP,
            ExprKind::Binary(BinaryOp::And | BinaryOp::Or, ..) => self.test(expr),
            ExprKind::Binary(op, ..) if op.is_comparison() => self.test(expr) + INSTRUCTION,
            ExprKind::Binary(op, left, right) => self.operation(*op, left, right),
            ExprKind::Table(fields) => {
                let stores = fields.iter().map(|field| match &field.key {
                    Some(key) => self.operand(key) + self.operand(&field.value) + INSTRUCTION,
                    None => self.value(&field.value),
                });
                let has_list = fields.iter().any(|field| field.key.is_none());
                stores.sum::<i32>() + INSTRUCTION * (1 + i32::from(has_list))
            }
        }
    }

    fn operation(&self, op: BinaryOp, left: &Expr, right: &Expr) -> i32 {
        use BinaryOp::*;
        let own = match op {
            // One instruction joins a whole chain.
            Concat if matches!(right.kind, ExprKind::Binary(Concat, ..)) => {
                return self.value(left) + self.value(right);
            }
            Concat => return self.value(left) + self.value(right) + INSTRUCTION,
            Add | Sub | BitAnd | BitOr | Xor | Shl | Shr | Lshr | Rotl | Rotr => CHEAP,
            _ => INSTRUCTION,
        };
        self.operand(left) + self.operand(right) + own
    }

    /// Some built-ins hand back part of the cost of calling them.
    fn refund(&self, callee: &Expr) -> i32 {
        let ExprKind::Local(id) = callee.kind else {
            return 0;
        };
        match self.variables[id].name {
            _ if !self.variables[id].is_fixed_builtin() => 0,
            b"flr" | b"ceil" | b"bnot" => CHEAP,
            b"band" | b"bor" | b"bxor" | b"shl" | b"shr" | b"lshr" | b"rotl" | b"rotr" => {
                INSTRUCTION
            }
            _ => 0,
        }
    }

    /// Instructions read constants and the function's own locals for free.
    fn operand(&self, expr: &Expr) -> i32 {
        if expr.is_constant() || self.in_register(expr) {
            0
        } else {
            self.value(expr)
        }
    }

    fn in_register(&self, expr: &Expr) -> bool {
        matches!(expr.kind, ExprKind::Local(id) if self.variables[id].depth == self.depth)
    }

    fn values(&self, exprs: &[Expr]) -> i32 {
        exprs.iter().map(|expr| self.value(expr)).sum()
    }

    /// A list filled up with nils to `wanted` values.
    fn padded(&self, exprs: &[Expr], wanted: usize) -> i32 {
        let short = exprs.len() < wanted && !exprs.last().is_some_and(Expr::is_multiple);
        self.values(exprs) + INSTRUCTION * i32::from(short)
    }
}
