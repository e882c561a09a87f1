//! PICO-8's Lua dialect: read, checked and lowered to plain Lua for LuaJIT.

pub mod ast;
mod cost;
mod count;
pub mod lexer;
mod lint;
mod lower;
mod minify;
mod parser;
mod recover;
pub mod token;
mod walk;

pub use count::count_tokens;
pub use lint::{Finding, Review, Severity, review};
pub use lower::Program;
pub use minify::minify;
pub use parser::parse;
pub use recover::line_around;

/// Why code cannot be compiled.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct SyntaxError {
    pub message: String,
    pub span: token::Span,
}

/// Compiles P8SCII code.
pub fn compile(code: &[u8]) -> Result<Program, SyntaxError> {
    Ok(lower::lower(&parse(code)?))
}
