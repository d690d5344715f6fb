//! A chain of deductions, each from the fewest clues that force anything new.
//!
//! A *near miss* obeys the rules and all that is known, gets some facts wrong and breaks some clues. Clues that force
//! a fact must include a broken clue of every near miss that gets it wrong. So the search proposes small sets of clues
//! that do, and the solver either confirms one or supplies another near miss. Near misses are kept from step to step,
//! and are sought close to the solution, where they break few clues and stay valid long.

use unstuck_base::budget::Progress;
use unstuck_base::error::Result;

use super::oracle::Oracle;
use super::{Lit, Model, Solution};

/// The work, in propagations, that one step may spend on proving that no fewer clues will do.
const EFFORT_A_STEP: u64 = 400_000;
/// Past that effort, this many facts are given a minimal core, and the smallest is taken.
const CORES_COMPARED: usize = 6;
const MISS_BYTES: usize = 96;

/// How a deduction's clues lead to its facts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    Direct,
    /// Anything else breaks them.
    Trial,
    /// Only a search over all the clues shows it, so none is named.
    Search,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Deduction {
    pub method: Method,
    /// In order. With the earlier deductions they force the facts, and none can be left out for the first fact.
    /// Empty only for what the rules alone force.
    pub clues: Vec<usize>,
    /// All that becomes known: a place in the list of facts, and its truth. The first is the one that was sought.
    pub facts: Vec<(usize, bool)>,
}

struct NearMiss {
    wrong: Vec<usize>,
    /// Sorted.
    broken: Vec<usize>,
}

impl NearMiss {
    fn obeys(&self, clues: &[usize]) -> bool {
        clues.iter().all(|clue| self.broken.binary_search(clue).is_err())
    }
}

struct Explainer<'a> {
    model: &'a Model,
    oracle: Oracle,
    /// Each fact as it holds in the solution.
    facts: Vec<Lit>,
    /// The facts that are certain but not yet deduced, those that are true first.
    wanted: Vec<usize>,
    misses: Vec<NearMiss>,
    /// For each fact, the near misses that get it wrong.
    doubts: Vec<Vec<usize>>,
    /// Work done outside the solver.
    looked_at: u64,
}

impl Model {
    /// Deduces the facts that are certain, in at most `most` steps. `solution` is any one.
    /// Facts that are true are preferred to those that are false, and earlier ones to later.
    pub fn explain(&self, solution: &Solution, facts: &[Lit], most: usize) -> Result<Vec<Deduction>> {
        if most == 0 {
            return Ok(Vec::new());
        }
        let certain = self.certain(solution, facts)?;
        let mut wanted: Vec<usize> = (0..facts.len()).filter(|&fact| certain[fact].is_some()).collect();
        wanted.sort_by_key(|&fact| certain[fact] == Some(false));
        let total = wanted.len();
        let mut explainer = Explainer {
            model: self,
            oracle: Oracle::new(self, &[], Some(solution))?,
            facts: facts.iter().map(|&fact| solution.oriented(fact)).collect(),
            wanted,
            misses: Vec::new(),
            doubts: vec![Vec::new(); facts.len()],
            looked_at: 0,
        };
        let mut memory = self.budget.reserve(0)?;
        let mut deductions = Vec::new();
        while deductions.len() < most && !explainer.wanted.is_empty() {
            let (sought, mut clues) = explainer.easiest(usize::from(!deductions.is_empty()))?;
            clues.sort_unstable();
            let forced = explainer.learn(sought, &clues)?;
            let facts = forced.into_iter().map(|fact| (fact, solution.holds(facts[fact]))).collect();
            deductions.push(Deduction { method: Method::Direct, clues, facts });
            let sizes = explainer.misses.iter().map(|miss| MISS_BYTES + 24 * (miss.wrong.len() + miss.broken.len()));
            memory.resize(sizes.sum())?;
            let done = (total - explainer.wanted.len()) as u64;
            self.budget.report(Progress::Working { task: "facts explained", done, total: Some(total as u64) });
        }
        Ok(deductions)
    }
}

impl Explainer<'_> {
    fn effort(&self) -> u64 {
        self.oracle.effort() + self.looked_at
    }

    /// A fact and the clues that force it. No fact needs fewer than `fewest`.
    fn easiest(&mut self, fewest: usize) -> Result<(usize, Vec<usize>)> {
        let mut limit = u64::MAX;
        let wanted = self.wanted.clone();
        for size in fewest..=self.model.selectors.len() {
            if size == 2 {
                limit = self.effort() + EFFORT_A_STEP;
            }
            for &fact in &wanted {
                let mut clues = Vec::new();
                if self.extend(fact, &mut clues, size, limit)? {
                    return Ok((fact, clues));
                }
            }
            if self.effort() > limit {
                break;
            }
        }
        let mut cores = Vec::new();
        for &fact in wanted.iter().rev().step_by(wanted.len().div_ceil(CORES_COMPARED)) {
            let core = self.oracle.minimal_core(&self.model.selectors, &[!self.facts[fact]], u64::MAX)?;
            cores.extend(core.map(|core| (fact, core)));
        }
        Ok(cores.into_iter().min_by_key(|(_, core)| core.len()).expect("all the clues force a certain fact"))
    }

    /// Whether `clues` can grow to at most `size` that force the fact. If so, they have.
    fn extend(&mut self, fact: usize, clues: &mut Vec<usize>, size: usize, limit: u64) -> Result<bool> {
        if self.effort() > limit {
            return Ok(false);
        }
        let Some(miss) = self.doubt(fact, clues)? else { return Ok(true) };
        if clues.len() < size {
            for clue in self.misses[miss].broken.clone() {
                clues.push(clue);
                if self.extend(fact, clues, size, limit)? {
                    return Ok(true);
                }
                clues.pop();
            }
        }
        Ok(false)
    }

    /// A near miss that obeys these clues and gets the fact wrong, unless they force it.
    fn doubt(&mut self, fact: usize, clues: &[usize]) -> Result<Option<usize>> {
        self.looked_at += 1 + self.doubts[fact].len() as u64 / 8;
        let known = self.doubts[fact].iter().copied().filter(|&miss| self.misses[miss].obeys(clues));
        if let Some(miss) = known.min_by_key(|&miss| self.misses[miss].broken.len()) {
            return Ok(Some(miss));
        }
        let selectors = &self.model.selectors;
        let assumed: Vec<Lit> = clues.iter().map(|&clue| selectors[clue]).chain([!self.facts[fact]]).collect();
        if !self.oracle.is_possible(&assumed)? {
            return Ok(None);
        }
        self.keep(NearMiss {
            wrong: self.wanted.iter().copied().filter(|&fact| !self.oracle.holds(self.facts[fact])).collect(),
            broken: (0..selectors.len()).filter(|&clue| !self.oracle.holds(selectors[clue])).collect(),
        });
        Ok(Some(self.misses.len() - 1))
    }

    fn keep(&mut self, miss: NearMiss) {
        miss.wrong.iter().for_each(|&fact| self.doubts[fact].push(self.misses.len()));
        self.misses.push(miss);
    }

    /// Takes as known `sought` and all else that its clues force, and gives those facts.
    fn learn(&mut self, sought: usize, clues: &[usize]) -> Result<Vec<usize>> {
        let mut forced = vec![sought];
        let mut is_known = vec![false; self.facts.len()];
        for fact in self.wanted.clone() {
            is_known[fact] = fact == sought || self.doubt(fact, clues)?.is_none();
            if is_known[fact] {
                self.oracle.require([self.facts[fact]]);
                forced.extend((fact != sought).then_some(fact));
            }
        }
        self.wanted.retain(|&fact| !is_known[fact]);
        self.doubts.iter_mut().for_each(Vec::clear);
        for miss in std::mem::take(&mut self.misses) {
            if !miss.wrong.iter().any(|&fact| is_known[fact]) {
                self.keep(miss);
            }
        }
        Ok(forced)
    }
}
