//! Counts solutions without visiting each: after every decision the clauses fall into parts that share no variable,
//! whose counts multiply, and a part that was met before is looked up.

use std::ops::ControlFlow;

use hashbrown::HashMap;
use num_bigint::BigUint;
use num_traits::{One, Zero};
use unstuck_base::budget::{Budget, Progress, Reservation};
use unstuck_base::error::Result;

use super::exclusion::Exclusion;
use super::{Lit, Model};

const FIRST_VISITS: u64 = 3000;
/// The clauses that this counter looks at in about the time that the solver takes to visit a solution.
const EFFORT_A_VISIT: u64 = 5000;
/// Decisions nest no deeper than this, which a small stack holds.
const MOST_DEPTH: usize = 1500;

impl Model {
    /// How many solutions there are, exactly. The solver learns from its conflicts and this counter does not, so either
    /// may be far quicker; they take turns that grow longer.
    pub fn count(&self) -> Result<BigUint> {
        let (mut visited, mut turn, mut counted) = (0, FIRST_VISITS, Ok(None));
        self.each(|_| {
            visited += 1;
            if visited == turn && self.propagators.is_empty() && self.guesses.is_empty() && !self.has_helpers {
                counted = self.count_by_parts(turn.saturating_mul(EFFORT_A_VISIT));
                turn *= 2;
            }
            if matches!(counted, Ok(None)) { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })?;
        Ok(counted?.unwrap_or(visited.into()))
    }

    /// `None` where it takes more effort than that, or the decisions nest too deep.
    pub(super) fn count_by_parts(&self, effort: u64) -> Result<Option<BigUint>> {
        let mut pairs = Vec::new();
        for exclusion in &self.exclusions {
            Exclusion::pairs(&exclusion.literals, &exclusion.excuses, |pair| pairs.push(pair.to_vec()));
        }
        let variables = self.variables as usize;
        let mut counter = Counter {
            budget: &self.budget,
            clauses: self.selectors.chunks(1).chain(self.clauses()).chain(pairs.iter().map(Vec::as_slice)).collect(),
            holders: vec![Vec::new(); 2 * variables],
            truths: vec![None; variables],
            trail: Vec::new(),
            is_unknown: vec![false; variables],
            seen: (vec![0; variables], Vec::new()),
            round: 0,
            effort_left: effort,
            known: HashMap::new(),
            known_bytes: 0,
            path_bytes: 0,
            memory: self.budget.reserve(0)?,
        };
        counter.seen.1.resize(counter.clauses.len(), 0);
        for (index, clause) in counter.clauses.iter().enumerate() {
            clause.iter().for_each(|literal| counter.holders[literal.idx() as usize].push(index as u32));
            if index % 4096 == 0 {
                self.budget.check()?;
            }
        }
        for option in self.unknowns.iter().flat_map(|unknown| unknown.options()) {
            counter.is_unknown[variable(*option)] = true;
        }
        for clause in counter.clauses.clone() {
            if clause.len() <= 1 && !clause.first().is_some_and(|&unit| counter.assume(unit)) {
                return Ok(Some(BigUint::zero()));
            }
        }
        counter.product(&Vec::from_iter(0..self.variables), 0)
    }
}

fn variable(literal: Lit) -> usize {
    literal.var().idx() as usize
}

fn literal(variable: u32, truth: bool) -> Lit {
    Lit::new(batsat::Var::unsafe_from_idx(variable), truth)
}

/// Open variables and the unsatisfied clauses that join them, both sorted. Clauses whose variables are all open
/// follow from the variables, and are left out.
#[derive(PartialEq, Eq, Hash)]
struct Component {
    variables: Vec<u32>,
    clauses: Vec<u32>,
}

impl Component {
    fn bytes(&self) -> usize {
        256 + 8 * (self.variables.len() + self.clauses.len())
    }
}

struct Counter<'a> {
    budget: &'a Budget,
    clauses: Vec<&'a [Lit]>,
    /// For each literal, the clauses that hold it.
    holders: Vec<Vec<u32>>,
    truths: Vec<Option<bool>>,
    trail: Vec<Lit>,
    is_unknown: Vec<bool>,
    /// The last round in which each variable and each clause was put into a part.
    seen: (Vec<u64>, Vec<u64>),
    round: u64,
    effort_left: u64,
    known: HashMap<Component, BigUint>,
    known_bytes: usize,
    path_bytes: usize,
    memory: Reservation,
}

impl Counter<'_> {
    fn truth(&self, literal: Lit) -> Option<bool> {
        self.truths[variable(literal)].map(|truth| truth == literal.sign())
    }

    fn set(&mut self, literal: Lit) {
        self.truths[variable(literal)] = Some(literal.sign());
        self.trail.push(literal);
    }

    /// Sets the literal and all that follows by unit propagation, unless a clause breaks.
    fn assume(&mut self, literal: Lit) -> bool {
        if let Some(truth) = self.truth(literal) {
            return truth;
        }
        let mut next = self.trail.len();
        self.set(literal);
        while let Some(&cause) = self.trail.get(next) {
            next += 1;
            for holder in 0..self.holders[(!cause).idx() as usize].len() {
                let clause = self.clauses[self.holders[(!cause).idx() as usize][holder] as usize];
                let mut live = clause.iter().copied().filter(|&literal| self.truth(literal) != Some(false));
                match (live.next(), live.next()) {
                    (None, _) => return false,
                    (Some(last), None) if self.truth(last).is_none() => self.set(last),
                    _ => {}
                }
            }
        }
        true
    }

    fn part_around(&mut self, first: u32) -> Component {
        let mut part = Component { variables: vec![first], clauses: Vec::new() };
        self.seen.0[first as usize] = self.round;
        let mut next = 0;
        while let Some(&member) = part.variables.get(next) {
            next += 1;
            for &index in [true, false].iter().flat_map(|&truth| &self.holders[literal(member, truth).idx() as usize]) {
                self.effort_left = self.effort_left.saturating_sub(1);
                let clause = self.clauses[index as usize];
                let is_new = std::mem::replace(&mut self.seen.1[index as usize], self.round) != self.round;
                if !is_new || clause.iter().any(|&literal| self.truth(literal) == Some(true)) {
                    continue;
                }
                part.clauses.extend(clause.iter().any(|&literal| self.truth(literal).is_some()).then_some(index));
                for other in clause.iter().map(|&literal| variable(literal)).filter(|&it| self.truths[it].is_none()) {
                    if std::mem::replace(&mut self.seen.0[other], self.round) != self.round {
                        part.variables.push(other as u32);
                    }
                }
            }
        }
        part.variables.sort_unstable();
        part.clauses.sort_unstable();
        part
    }

    /// The count over those of these variables that are open.
    fn product(&mut self, variables: &[u32], depth: usize) -> Result<Option<BigUint>> {
        self.budget.check()?;
        self.round += 1;
        if self.round.is_multiple_of(4096) {
            self.budget.report(Progress::Working { task: "cases counted", done: self.round, total: None });
        }
        let mut parts = Vec::new();
        for &first in variables {
            if self.truths[first as usize].is_none() && self.seen.0[first as usize] != self.round {
                parts.push(self.part_around(first));
            }
        }
        let bytes: usize = parts.iter().map(Component::bytes).sum();
        self.path_bytes += bytes;
        if self.memory.resize(self.path_bytes + self.known_bytes).is_err() || self.known.len() > 200_000 {
            (self.known, self.known_bytes) = Default::default();
            self.memory.resize(self.path_bytes)?;
        }
        let mut product = BigUint::one();
        for part in parts {
            let Some(count) = self.count(part, depth)? else { return Ok(None) };
            product *= count;
            if product.is_zero() {
                break;
            }
        }
        self.path_bytes -= bytes;
        Ok(Some(product))
    }

    fn count(&mut self, part: Component, depth: usize) -> Result<Option<BigUint>> {
        if let Some(count) = self.known.get(&part) {
            return Ok(Some(count.clone()));
        }
        if depth > MOST_DEPTH || self.effort_left == 0 {
            return Ok(None);
        }
        // Without an unknown, a part only has to be possible.
        let unknown = part.variables.iter().copied().find(|&member| self.is_unknown[member as usize]);
        let mut total = BigUint::zero();
        for truth in [true, false] {
            let mark = self.trail.len();
            if self.assume(literal(unknown.unwrap_or(part.variables[0]), truth)) {
                let Some(count) = self.product(&part.variables, depth + 1)? else { return Ok(None) };
                total += count;
            }
            self.trail.drain(mark..).for_each(|literal| self.truths[variable(literal)] = None);
            if unknown.is_none() && !total.is_zero() {
                break;
            }
        }
        self.known_bytes += part.bytes();
        self.known.insert(part, total.clone());
        Ok(Some(total))
    }
}
