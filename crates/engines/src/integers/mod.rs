//! Whole numbers under sums and products, by bounds propagation and backtracking.
//!
//! As clauses, a product of wide ranges is an adder for each digit, and a long sum a large diagram. Neither lets a SAT
//! solver see what this sees at once: how large and how small each number can still be.

mod propagate;
mod search;
#[cfg(test)]
mod tests;

pub use search::Search;

/// No bound, weight or constant is larger, so that no sum or product of two overflows an `i128`.
pub const LARGEST: i64 = 1 << 52;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relation {
    Zero,
    NotZero,
    AtMostZero,
}

#[derive(Clone, Debug)]
pub enum Constraint {
    /// Each term is a weight and a variable.
    Linear {
        terms: Vec<(i64, usize)>,
        constant: i64,
        relation: Relation,
    },
    Product {
        one: usize,
        other: usize,
        result: usize,
    },
}

#[derive(Clone, Debug, Default)]
pub struct Problem {
    /// Each variable's least and greatest value.
    pub ranges: Vec<(i64, i64)>,
    /// The first so many variables decide all the others.
    pub unknowns: usize,
    pub constraints: Vec<Constraint>,
}

impl Constraint {
    fn variables(&self) -> Vec<usize> {
        match self {
            Self::Linear { terms, .. } => terms.iter().map(|term| term.1).collect(),
            Self::Product { one, other, result } => vec![*one, *other, *result],
        }
    }
}
