//! What the tests of several kinds share.

use crate::{Answer, Budget, Error, Puzzle, Status};

pub fn solve(text: &str) -> Result<Answer, Error> {
    Puzzle::parse(text)?.solve(&Budget::default())
}

/// The length of a proven answer, or `None` where it is proven that there is none.
pub fn length(text: &str) -> Option<usize> {
    match solve(text) {
        Ok(answer) if answer.is_shortest() => Some(answer.steps().len()),
        Err(error) if error.status() == Status::Unsolvable => None,
        other => panic!("{other:?} for {text}"),
    }
}
