//! Systems that are slow as clauses: products of wide ranges, and many long sums.
//!
//! They are searched by bounds propagation. The driver then gets a model that is just a table of the solutions found,
//! which are enough to show what is certain and what is not.

use num_traits::ToPrimitive;
use unstuck_base::budget::Budget;
use unstuck_base::error::Result;
use unstuck_engines::integers::{Constraint, Problem, Relation, Search};
use unstuck_engines::sat::formula::{Formula, Value};
use unstuck_engines::sat::{Model, Number, error_of};

use crate::Equations;
use crate::system::System;
use crate::unknowns::Domain;

/// About two seconds of it. Then the clauses get their turn.
const MOST_WORK: u64 = 60_000_000;
const MOST_LISTED: usize = 2000;
const MOST_UNKNOWNS: usize = 150;
/// Two factors with more pairs of values than this are multiplied in binary.
const MOST_PAIRS: i128 = 4096;
const LONG_SUM: usize = 4;
const MANY_UNKNOWNS: usize = 16;

pub struct Survey {
    /// Each has a value for every slot.
    pub solutions: Vec<Vec<i64>>,
}

impl Survey {
    /// Whether the solutions agree on some slot that was not given.
    pub fn has_news(&self, ranges: &[(i64, i64)]) -> bool {
        let is_certain = |slot: usize| self.solutions.iter().all(|it| it[slot] == self.solutions[0][slot]);
        (0..ranges.len()).any(|slot| ranges[slot].0 < ranges[slot].1 && is_certain(slot))
    }
}

impl Equations {
    fn ranges(&self) -> Option<Vec<(i64, i64)>> {
        let mut ranges = Vec::new();
        for unknown in self.unknowns.iter() {
            match &unknown.domain {
                Domain::Range(low, high) => ranges.push((low.to_i64()?, high.to_i64()?)),
                Domain::Grid { low, high, given, .. } => {
                    for given in given.iter().map(Option::as_ref) {
                        ranges.push((given.unwrap_or(low).to_i64()?, given.unwrap_or(high).to_i64()?));
                    }
                }
                _ => return None,
            }
        }
        (ranges.len() <= MOST_UNKNOWNS).then_some(ranges)
    }

    /// `None` unless the system is of the sort that this module is for.
    pub(super) fn integer_problem(&self, budget: &Budget) -> Option<Problem> {
        let ranges = self.ranges()?;
        let widest = ranges.iter().map(|&(low, high)| i128::from(high) - i128::from(low) + 1).max()?;
        if widest < 16 {
            return None;
        }
        let mut model = Model::sketch(budget).ok()?;
        let slots: Vec<Value> = ranges.iter().map(|_| model.free().into()).collect();
        let names = self.names(&slots, &mut model).ok()?;
        for condition in &self.conditions {
            let mut formula = Formula::new(&mut model, &names, &condition.text);
            for part in formula.parts(&condition.expr).ok()? {
                formula.require(&part).ok()?;
            }
            formula.meaningless().is_none().then_some(())?;
        }
        let problem = model.integer_problem(&ranges)?;
        let size = |variable: usize| i128::from(problem.ranges[variable].1 - problem.ranges[variable].0) + 1;
        let is_slow = |constraint: &Constraint| match constraint {
            Constraint::Product { one, other, .. } => size(*one) * size(*other) > MOST_PAIRS,
            Constraint::Linear { terms, relation, .. } => {
                *relation == Relation::Zero && terms.len() >= LONG_SUM && problem.unknowns >= MANY_UNKNOWNS
            }
        };
        problem.constraints.iter().any(is_slow).then_some(problem)
    }
}

/// `None` where that is too much work, or where all solutions are wanted and they are too many.
pub fn survey(problem: &Problem, wants_all: bool, budget: &Budget) -> Result<Option<Survey>> {
    let mut search = Search::new(problem, MOST_WORK, budget);
    let mut find = || -> Result<Vec<Vec<i64>>> {
        let mut solutions = search.solutions(if wants_all { MOST_LISTED } else { 2 }, None)?;
        for (slot, &(low, high)) in problem.ranges[..problem.unknowns].iter().enumerate().filter(|_| !wants_all) {
            let [first, _, ..] = &solutions[..] else { break };
            let value = first[slot];
            for (low, high) in [(low, value - 1), (value + 1, high)] {
                if solutions.iter().all(|solution| solution[slot] == value) {
                    solutions.extend(search.solutions(1, Some((slot, low, high)))?);
                }
            }
        }
        Ok(solutions)
    };
    match find() {
        Ok(solutions) => Ok((!wants_all || solutions.len() < MOST_LISTED).then_some(Survey { solutions })),
        Err(_) => budget.check().map(|()| None),
    }
}

impl<'a> System<'a> {
    /// A model with one clue, which is that the slots have the values of one of the solutions.
    pub fn tabled(puzzle: &'a Equations, survey: &Survey, problem: &Problem, budget: &'a Budget) -> Result<Self> {
        let mut model = Model::new(budget)?;
        // Without the clue they may have other values, or there would be nothing to deduce.
        let rows = model.choice(survey.solutions.len() + 1);
        let is_other = rows.is(survey.solutions.len());
        model.clue(|model| model.require([!is_other]));
        let slot = |(slot, &(low, high)): (usize, &(i64, i64))| {
            let values = survey.solutions.iter().map(|solution| solution[slot]).chain([low - 1]);
            let cases = values.map(Into::into).zip(rows.options().iter().copied());
            Value::from(if low == high { Number::whole(low) } else { model.number(cases) })
        };
        let slots: Vec<Value> = problem.ranges[..problem.unknowns].iter().enumerate().map(slot).collect();
        let names = puzzle.names(&slots, &mut model).map_err(error_of)?;
        let clues = vec!["all the conditions together, by a search of the ranges".to_owned()];
        Ok(Self {
            puzzle,
            budget,
            model,
            names,
            slots,
            slot_names: puzzle.slot_names(),
            pivots: Vec::new(),
            clues,
            parts: Vec::new(),
        })
    }
}
