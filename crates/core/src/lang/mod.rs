//! The subset of Python in which rules, equations and formal clues are written.
//!
//! All three share the parser. Rules go on to be compiled for a small machine.

#[cfg(feature = "rules")]
pub mod compile;
#[cfg(feature = "rules")]
pub mod datum;
mod expressions;
#[cfg(feature = "rules")]
mod fault;
mod lexer;
#[cfg(feature = "rules")]
pub mod machine;
mod operands;
#[cfg(feature = "rules")]
mod ops;
mod parser;
#[cfg(feature = "rules")]
mod statements;
pub mod syntax;

pub use lexer::is_name;
pub use parser::{Dialect, parse_expression};
