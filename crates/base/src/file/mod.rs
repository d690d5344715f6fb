//! The puzzle file as a tree of values that know where they stand, so that every complaint can point.

#[cfg(test)]
mod tests;
mod text;
mod tidy;
mod value;

pub use text::Text;
pub use tidy::{plain_lines, tidy_toml};
pub use value::{Data, Table, Value};
