//! Backtracking that branches on the variable with the fewest values for its failures (dom/wdeg), with restarts.

use unstuck_base::budget::{Budget, Progress};
use unstuck_base::error::{Error, Result};

use super::propagate::{Domain, Wiped, propagate};
use super::{Constraint, Problem, Relation};

const FIRST_RESTART: u64 = 60;
/// With no more than these, a bad early choice costs little, and a restart only repeats work.
const FEW_UNKNOWNS: usize = 12;
const WORK_BETWEEN_CHECKS: u64 = 1 << 16;

pub struct Search<'a> {
    problem: &'a Problem,
    budget: &'a Budget,
    /// For each variable, the constraints that hear of every change, and those that hear only of its being fixed.
    listeners: Vec<[Vec<usize>; 2]>,
    failures: Vec<u64>,
    queue: std::collections::VecDeque<usize>,
    is_queued: Vec<bool>,
    random: u64,
    /// Runs of a constraint, so far and at most.
    work: u64,
    most_work: u64,
}

impl<'a> Search<'a> {
    pub fn new(problem: &'a Problem, most_work: u64, budget: &'a Budget) -> Self {
        let mut listeners = vec![[Vec::new(), Vec::new()]; problem.ranges.len()];
        for (index, constraint) in problem.constraints.iter().enumerate() {
            let is_patient = matches!(constraint, Constraint::Linear { relation: Relation::NotZero, .. });
            constraint.variables().into_iter().for_each(|it| listeners[it][usize::from(is_patient)].push(index));
        }
        let (failures, is_queued) = (vec![1; problem.ranges.len()], vec![false; problem.constraints.len()]);
        Self {
            problem,
            budget,
            listeners,
            failures,
            queue: Default::default(),
            is_queued,
            random: budget.seed(),
            work: 0,
            most_work,
        }
    }

    /// Up to `most` solutions, which are all of them where there are fewer. `within` narrows one unknown.
    pub fn solutions(&mut self, most: usize, within: Option<(usize, i64, i64)>) -> Result<Vec<Vec<i64>>> {
        let mut root: Vec<Domain> = self.problem.ranges.iter().map(|&range| Domain::new(range)).collect();
        let mut found: Vec<Vec<i64>> = Vec::new();
        if let Some((unknown, low, high)) = within {
            let Ok(narrowed) = root[unknown].within(low.into(), high.into()) else { return Ok(found) };
            root[unknown] = narrowed;
        }
        (0..self.problem.constraints.len()).for_each(|index| self.wake(index));
        if !self.settle(&mut root)? {
            return Ok(found);
        }
        let (mut seen, mut patience) = (hashbrown::HashSet::new(), FIRST_RESTART);
        let mut memory = self.budget.reserve(0)?;
        loop {
            // Each is a state, and what is still to be tried in it.
            let (mut stack, mut failures) = (vec![(root.clone(), None)], 0);
            while failures < patience {
                let Some((mut domains, tried)) = stack.pop() else { return Ok(found) };
                if let Some((variable, domain)) = tried {
                    domains[variable] = domain;
                    self.changed(variable, domain);
                }
                if !self.settle(&mut domains)? {
                    failures += 1;
                } else if let Some(variable) = self.hardest(&domains) {
                    memory.resize(
                        (stack.len() + 2) * size_of_val(&domains[..]) + found.len() * 24 * self.problem.unknowns,
                    )?;
                    let parts = self.split(domains[variable]).into_iter().flatten();
                    stack.extend(parts.map(|part| (domains.clone(), Some((variable, part)))));
                } else {
                    let values: Vec<i64> = domains[..self.problem.unknowns].iter().map(|domain| domain.low).collect();
                    found.extend(seen.insert(values.clone()).then_some(values));
                    if found.len() >= most {
                        return Ok(found);
                    }
                }
            }
            patience =
                if self.problem.unknowns > FEW_UNKNOWNS { patience.saturating_add(patience / 16) } else { u64::MAX };
        }
    }

    fn hardest(&self, domains: &[Domain]) -> Option<usize> {
        let open = (0..self.problem.unknowns).filter(|&it| !domains[it].is_fixed());
        let ease = |&it: &usize| domains[it].size() as f64 / self.failures[it] as f64;
        open.min_by(|one, other| ease(one).total_cmp(&ease(other)))
    }

    /// A narrow domain is tried value by value, and a wide one by halves. The part to try last comes first.
    fn split(&mut self, domain: Domain) -> [std::result::Result<Domain, Wiped>; 2] {
        let (low, high) = (i128::from(domain.low), i128::from(domain.high));
        if !domain.is_narrow() {
            let middle = (low + high).div_euclid(2);
            return [domain.within(middle + 1, high), domain.within(low, middle)];
        }
        // Knuth's linear congruential generator, of which the high bits are the good ones.
        self.random = self.random.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        let from = low + i128::from(self.random >> 33) % (high - low + 1);
        let value = domain.within(from, high).map_or(domain.high, |rest| rest.low);
        [domain.without(value), domain.within(value.into(), value.into())]
    }

    fn wake(&mut self, constraint: usize) {
        if !std::mem::replace(&mut self.is_queued[constraint], true) {
            self.queue.push_back(constraint);
        }
    }

    fn changed(&mut self, variable: usize, domain: Domain) {
        for sort in 0..1 + usize::from(domain.is_fixed()) {
            (0..self.listeners[variable][sort].len())
                .for_each(|place| self.wake(self.listeners[variable][sort][place]));
        }
    }

    /// Gives `false` where a variable is left without a value.
    fn settle(&mut self, domains: &mut [Domain]) -> Result<bool> {
        let mut changed = Vec::new();
        while let Some(index) = self.queue.pop_front() {
            self.is_queued[index] = false;
            self.work += 1;
            if self.work.is_multiple_of(WORK_BETWEEN_CHECKS) {
                self.budget.check()?;
                self.budget.report(Progress::Working { task: "bounds narrowed", done: self.work, total: None });
                if self.work > self.most_work {
                    return Err(Error::stopped("A limit ended the search."));
                }
            }
            let constraint = &self.problem.constraints[index];
            if propagate(constraint, domains, &mut changed).is_err() {
                constraint.variables().into_iter().for_each(|variable| self.failures[variable] += 1);
                self.queue.drain(..).for_each(|index| self.is_queued[index] = false);
                return Ok(false);
            }
            changed.drain(..).for_each(|variable| self.changed(variable, domains[variable]));
        }
        Ok(true)
    }
}
