//! Deductions in the way that a player makes them: by unit propagation, then by trying a value until it fails.
//!
//! Every clue is switched on, and everything follows at once except the *goals*, which are what a player writes down.
//! A goal that is forced waits, with the clues that forced it, and the one with the fewest is the next step. So all the
//! steps together cost about one propagation of the model, where [`Model::explain`] costs many searches for each.

use unstuck_base::budget::Progress;
use unstuck_base::error::Result;

use super::explain::{Deduction, Method};
use super::units::{Cause, Units};
use super::{Lit, Model, Solution};

/// After one trial has failed, so many propagations go into looking for a simpler one.
const EFFORT_A_TRIAL: u64 = 6_000;
/// Without any, the trials end after so many.
const EFFORT_A_ROUND: u64 = 1_500_000;

/// Something that a deduction may speak of.
#[derive(Clone, Copy)]
pub struct Fact {
    pub literal: Lit,
    /// Whether it is known to be the same in every solution.
    pub is_certain: bool,
}

struct Tracer<'a> {
    units: Units<'a>,
    /// Each as it holds in the solution.
    facts: Vec<Lit>,
    /// Where the last round of trials ended.
    next_trial: usize,
}

impl Model {
    /// Deduces facts in at most `most` steps, from the `given` clues on. Those that are true in `solution` are the goals.
    /// Gives the goals that are known from the start, and the steps.
    pub fn trace(
        &self,
        solution: &Solution,
        facts: &[Fact],
        given: &[usize],
        most: usize,
    ) -> Result<(Vec<usize>, Vec<Deduction>)> {
        let is_goal = |fact: &Fact| solution.holds(fact.literal);
        let goals = facts.iter().enumerate().filter(|(_, fact)| is_goal(fact));
        let units = Units::new(self, goals.map(|(place, fact)| (fact.literal, place)), given)?;
        let oriented = facts.iter().map(|fact| solution.oriented(fact.literal)).collect();
        let mut tracer = Tracer { units, facts: oriented, next_trial: 0 };
        let (mut deductions, total) = (Vec::new(), facts.iter().filter(|fact| is_goal(fact)).count() as u64);
        let from_start: Vec<usize> =
            (0..facts.len()).filter(|&it| is_goal(&facts[it]) && !tracer.is_open(it)).collect();
        let mut done = from_start.len() as u64;
        while deductions.len() < most {
            self.budget.check()?;
            let mut left = (0..facts.len()).filter(|&it| facts[it].is_certain && is_goal(&facts[it]));
            let (method, clues, found) = if let Some((clues, found)) = tracer.units.take_easiest() {
                (Method::Direct, clues, found)
            } else if let Some((clues, found)) = tracer.try_values(self, solution, facts)? {
                (Method::Trial, clues, found)
            } else if let Some(fact) = left.find(|&fact| tracer.is_open(fact)) {
                (Method::Search, Vec::new(), vec![fact])
            } else {
                break;
            };
            found.iter().for_each(|&fact| tracer.units.assign(tracer.facts[fact], Cause::Known));
            tracer.units.settle();
            let facts: Vec<(usize, bool)> = found.into_iter().map(|fact| (fact, is_goal(&facts[fact]))).collect();
            done += facts.iter().filter(|(_, holds)| *holds).count() as u64;
            self.budget.report(Progress::Working { task: "facts explained", done, total: Some(total) });
            deductions.push(Deduction { method, clues, facts });
        }
        Ok((from_start, deductions))
    }
}

impl Tracer<'_> {
    fn is_open(&self, fact: usize) -> bool {
        !self.units.holds(self.facts[fact])
    }

    /// The fewest clues that one wrong value was seen to break, and all the facts that were seen to follow from them.
    fn try_values(
        &mut self,
        model: &Model,
        solution: &Solution,
        facts: &[Fact],
    ) -> Result<Option<(Vec<usize>, Vec<usize>)>> {
        let (mut found, mut limit) = (Vec::new(), self.units.effort + EFFORT_A_ROUND);
        let mut is_tried = vec![false; solution.variables()];
        for _ in 0..facts.len() {
            let fact = self.next_trial;
            self.next_trial = (fact + 1) % facts.len();
            let variable = self.facts[fact].var().idx() as usize;
            if !self.is_open(fact) || std::mem::replace(&mut is_tried[variable], true) {
                continue;
            }
            if let Some(clues) = self.units.refute(!self.facts[fact]) {
                limit = limit.min(self.units.effort + EFFORT_A_TRIAL);
                found.push((clues, self.units.goal_of(self.facts[fact]).unwrap_or(fact)));
            }
            if self.units.effort > limit {
                break;
            }
            model.budget.check()?;
        }
        let Some(fewest) = found.iter().map(|(clues, _)| clues).min_by_key(|clues| clues.len()).cloned() else {
            return Ok(None);
        };
        let follow = found.iter().filter(|(clues, _)| clues.iter().all(|clue| fewest.binary_search(clue).is_ok()));
        let mut following: Vec<usize> = follow.map(|&(_, fact)| fact).collect();
        following.sort_unstable();
        Ok(Some((fewest, following)))
    }
}
