//! Questions about a model with all of its clues: one solution, all of them, what they share, or why there is none.

use std::ops::ControlFlow;

use unstuck_base::budget::Progress;
use unstuck_base::error::{Error, Result};

use super::oracle::Oracle;
use super::{Lit, Model, Solution};

/// The steps that the guesses get at first.
const FIRST_ROUND: u64 = 400_000;

#[derive(Clone, Debug)]
pub enum Outcome {
    Impossible,
    Unique(Solution),
    /// One of at least two.
    Several(Solution),
    /// A limit ended the search for a second solution.
    Unproven(Solution),
}

impl Outcome {
    pub fn solution(&self) -> Option<&Solution> {
        match self {
            Self::Impossible => None,
            Self::Unique(solution) | Self::Several(solution) | Self::Unproven(solution) => Some(solution),
        }
    }
}

impl Model {
    /// Any solution in which `given` holds, where there is known to be one.
    pub fn example(&self, given: &[Lit]) -> Result<Solution> {
        self.first(&mut self.oracle(given)?)?.ok_or_else(|| Error::bug("lost it again"))
    }

    fn oracle(&self, given: &[Lit]) -> Result<Oracle> {
        Oracle::new(self, &[&self.switched_on(), given].concat(), None)
    }

    /// Searches with all the guesses, then without the last, and so on, for longer in each round.
    fn first(&self, oracle: &mut Oracle) -> Result<Option<Solution>> {
        let (mut hopes, mut steps) = (self.guesses.len(), FIRST_ROUND);
        while hopes > 0 {
            for kept in (0..=hopes).rev() {
                let assumed =
                    self.guesses.iter().enumerate().map(|(it, &guess)| if it < kept { guess } else { !guess });
                oracle.allow(steps >> (hopes - kept).min(8));
                match oracle.solve_assuming(&assumed.collect::<Vec<_>>()) {
                    Ok(None) if kept > 0 => hopes = kept - 1,
                    Ok(found) => return Ok(found),
                    Err(_) => self.budget.check()?,
                }
            }
            steps = steps.checked_mul(2).ok_or_else(|| Error::stopped("A limit ended the search."))?;
        }
        oracle.allow(self.patience.first_solution);
        oracle.solve()
    }

    /// `known`, or another solution if gates have been added since that one was found.
    pub fn extended(&self, known: &Solution) -> Result<Solution> {
        if known.variables() == self.variables as usize { Ok(known.clone()) } else { self.example(&[]) }
    }

    /// For a model with a solution, the places of the literals that no solution has; and then of those others that
    /// cannot hold together, as minimal groups that leave the rest possible.
    pub fn misfits(&self, literals: &[Lit]) -> Result<(Vec<usize>, Vec<usize>)> {
        let mut oracle = self.oracle(&[])?;
        let (mut is_possible, mut impossible) = (vec![false; literals.len()], Vec::new());
        for (place, &literal) in literals.iter().enumerate() {
            if is_possible[place] {
                continue;
            }
            if oracle.is_possible(&[literal])? {
                is_possible.iter_mut().zip(literals).for_each(|(known, &other)| *known |= oracle.holds(other));
            } else {
                impossible.push(place);
            }
        }
        let (mut left, mut clashing) = (Vec::from_iter((0..literals.len()).filter(|&it| is_possible[it])), Vec::new());
        while let Some(core) =
            oracle.minimal_core(&Vec::from_iter(left.iter().map(|&place| literals[place])), &[], u64::MAX)?
        {
            if core.is_empty() {
                return Err(Error::bug("lost it again"));
            }
            clashing.extend(core.into_iter().rev().map(|index| left.remove(index)));
        }
        clashing.sort_unstable();
        Ok((impossible, clashing))
    }

    pub fn solve(&self) -> Result<Outcome> {
        let mut oracle = self.oracle(&[])?;
        let Some(solution) = self.first(&mut oracle)? else { return Ok(Outcome::Impossible) };
        self.exclude(&solution, &mut oracle);
        self.guesses.iter().for_each(|&guess| oracle.require([!guess]));
        oracle.allow(self.patience.second_solution);
        Ok(match oracle.is_possible(&[]) {
            Ok(false) => Outcome::Unique(solution),
            Ok(true) => Outcome::Several(solution),
            Err(_) => Outcome::Unproven(solution),
        })
    }

    fn exclude(&self, solution: &Solution, oracle: &mut Oracle) {
        oracle.require(self.unknowns.iter().map(|unknown| !unknown.is(solution.of(unknown))));
    }

    /// Visits every solution once, and gives how many it visited.
    pub fn each(&self, mut visit: impl FnMut(&Solution) -> ControlFlow<()>) -> Result<u64> {
        let mut oracle = self.oracle(&[])?;
        let mut done = 0;
        while let Some(solution) = oracle.solve()? {
            done += 1;
            if visit(&solution).is_break() {
                break;
            }
            if done % 1024 == 0 {
                self.budget.report(Progress::Working { task: "solutions", done, total: None });
            }
            self.exclude(&solution, &mut oracle);
        }
        Ok(done)
    }

    /// For each fact, the truth that it has in every solution, or `None` where it is open. `solution` is any one.
    pub fn certain(&self, solution: &Solution, facts: &[Lit]) -> Result<Vec<Option<bool>>> {
        let mut oracle = self.oracle(&[])?;
        oracle.allow(self.patience.sidelines);
        let mut certain: Vec<Option<bool>> = facts.iter().map(|&fact| Some(solution.holds(fact))).collect();
        for (index, &fact) in facts.iter().enumerate() {
            if certain[index].is_none() {
                continue;
            }
            if !oracle.is_possible(&[!solution.oriented(fact)])? {
                oracle.require([solution.oriented(fact)]);
                continue;
            }
            for (truth, &fact) in certain.iter_mut().zip(facts).skip(index) {
                *truth = truth.filter(|&truth| truth == oracle.holds(fact));
            }
        }
        Ok(certain)
    }

    /// For a model without a solution: clues, in order, that cannot all hold, though any fewer of them can
    /// unless patience ran out.
    /// Empty where the rules alone are impossible.
    pub fn conflict(&self) -> Result<Vec<usize>> {
        let off: Vec<Lit> = self.guesses.iter().chain(&self.shortcuts).map(|&switch| !switch).collect();
        Ok(Oracle::new(self, &off, None)?
            .minimal_core(&self.selectors, &[], self.patience.sidelines)?
            .unwrap_or_default())
    }
}
