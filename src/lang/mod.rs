//! PICO-8's Lua dialect: read, checked and lowered to plain Lua for LuaJIT.

pub mod ast;
mod cost;
mod count;
pub mod lexer;
mod lower;
mod minify;
mod parser;
pub mod token;
mod walk;

pub use count::count_tokens;
pub use lower::Program;
pub use minify::minify;
pub use parser::parse;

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
