//! The functions of numbers.

use super::{Args, Function, Reply, Section};
use crate::fix::Fix;
use crate::machine::Machine;

#[rustfmt::skip]
pub const MATHS: Section = Section { title: "Maths", functions: &[
    Function::in_lua("flr", "x", "whole",
        "Rounds down."),
    Function::in_lua("ceil", "x", "whole",
        "Rounds up."),
    Function::in_lua("abs", "x", "size",
        "The number without its sign."),
    Function::in_lua("sgn", "x", "sign",
        "-1 for a negative number, and 1 for any other."),
    Function::in_lua("min", "x [y]", "least",
        "The smaller of two numbers."),
    Function::in_lua("max", "x [y]", "greatest",
        "The greater of two numbers."),
    Function::in_lua("mid", "x y [z]", "middle",
        "The middle one of three numbers: mid(low, x, high) clamps x."),
    Function::in_lua("sqrt", "x", "root",
        "The square root, or 0 for a negative number."),
    Function::in_lua("sin", "angle", "y",
        "The sine of an angle in turns, inverted for a screen whose y runs down."),
    Function::in_lua("cos", "angle", "x",
        "The cosine of an angle in turns."),
    Function::in_lua("atan2", "dx dy", "angle",
        "The angle of a direction, from 0 to 1, anticlockwise on the screen."),
    Function::in_lua("band", "x y", "bits",
        "The same as x & y."),
    Function::in_lua("bor", "x y", "bits",
        "The same as x | y."),
    Function::in_lua("bxor", "x y", "bits",
        "The same as x ^^ y."),
    Function::in_lua("bnot", "x", "bits",
        "The same as ~x."),
    Function::in_lua("shl", "x count", "bits",
        "The same as x << count."),
    Function::in_lua("shr", "x count", "bits",
        "The same as x >> count, which keeps the sign."),
    Function::in_lua("lshr", "x count", "bits",
        "The same as x >>> count, which shifts in zeros."),
    Function::in_lua("rotl", "x count", "bits",
        "The same as x <<> count."),
    Function::in_lua("rotr", "x count", "bits",
        "The same as x >>< count."),
    Function { name: "rnd", params: "[limit]", results: "value", native: Some(rnd),
        help: "A random number from 0 up to the limit (1 if none), or a random item of a list." },
    Function { name: "srand", params: "seed", results: "", native: Some(srand),
        help: "Seeds the random numbers: the same seed gives the same sequence." },
]};

fn rnd(machine: &mut Machine, args: &Args) -> Reply {
    machine.cycles += 8;
    Reply::one(machine.rnd(args.opt_fix(0).unwrap_or(Fix::ONE)))
}

fn srand(machine: &mut Machine, args: &Args) -> Reply {
    machine.cycles += 16;
    machine.srand(args.fix(0));
    Reply::NOTHING
}
