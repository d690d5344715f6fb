//! Constraints over finite choices, decided by a SAT solver.
//!
//! A [`Model`] has *unknowns*, which tell one solution from another; *rules*, which always hold; and *clues*, which
//! can be switched off one by one, so that a conflict or a deduction can name the clues behind it.

mod binary;
mod count;
mod diagram;
mod explain;
pub mod formula;
mod model;
mod number;
mod oracle;
mod products;
mod solve;
mod sums;
#[cfg(test)]
mod tests;

pub use batsat::Lit;
pub use explain::Deduction;
pub use model::{Choice, Model};
pub use number::Number;
pub use oracle::Solution;
pub use solve::Outcome;
pub use sums::{Fault, Worked, error_of};
