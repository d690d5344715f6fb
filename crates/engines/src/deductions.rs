//! What the kinds that are solved by deduction share.

use std::fmt::Display;

use unstuck_base::answer::Answer;
use unstuck_base::budget::{Budget, Progress};
use unstuck_base::error::{Error, Result};
use unstuck_base::kind::Explain;
use unstuck_base::words::counted;

use crate::sat::{Fault, Outcome};

/// The note that says whether a solution is the only one.
pub fn uniqueness(outcome: &Outcome, count: Option<impl Display>) -> String {
    match (count, outcome) {
        (_, Outcome::Unique(_)) => "This is the only solution.".to_owned(),
        (Some(count), _) => format!("This is one of {}.", counted(count, "solution")),
        (_, Outcome::Several(_)) => "This is one of several solutions.".to_owned(),
        _ => "A limit ended the search for a second solution.".to_owned(),
    }
}

/// A known solution, with as much of its reasoning as `explain` asks for. A limit costs only the reasoning.
///
/// `deduce` works out at most so many steps. `answer` takes them, and whether they are only a hint.
pub fn explained<D>(
    explain: Explain,
    budget: &Budget,
    deduce: impl FnOnce(usize) -> Result<Vec<D>>,
    answer: impl Fn(Vec<D>, bool) -> Answer,
) -> Answer {
    let Some(most) = explain.most_steps() else { return answer(Vec::new(), false) };
    if budget.has_listener() && explain == Explain::All {
        budget.report(Progress::Better(&answer(Vec::new(), false)));
    }
    match deduce(most) {
        Ok(deductions) => answer(deductions, explain == Explain::First),
        Err(_) => answer(Vec::new(), false).noting("A limit ended the search for the reasoning."),
    }
}

/// For work on numbers that all have a range.
pub fn error_of(fault: Fault) -> Error {
    match fault {
        Fault::Error(error) => error,
        Fault::Unbounded => Error::bug("met a number without a range"),
    }
}
