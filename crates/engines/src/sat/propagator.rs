//! Constraints that are code, since they would be too many clauses, and how the SAT solver consults them.

use std::collections::VecDeque;
use std::rc::Rc;

use batsat::{Lit, Theory, TheoryArg, lbool};

/// The stamp of a literal that does not hold.
pub(super) const NEVER: u32 = u32::MAX;

/// A partial assignment, as it stood at some moment.
#[derive(Clone, Copy)]
pub struct Partial<'a> {
    /// For each literal, how many came to hold before it.
    pub(super) stamps: &'a [u32],
    pub(super) before: u32,
    pub(super) supposed: Lit,
}

impl Partial<'_> {
    #[inline]
    pub fn holds(&self, literal: Lit) -> bool {
        self.stamps[literal.idx() as usize] < self.before || literal == self.supposed
    }

    #[inline]
    pub fn fails(&self, literal: Lit) -> bool {
        self.holds(!literal)
    }

    /// Of two literals that hold, the one with the lower age has held for longer.
    pub(super) fn age(&self, literal: Lit) -> u32 {
        self.stamps[literal.idx() as usize]
    }
}

pub trait Propagator {
    /// The literals whose coming to hold may force something.
    fn wakers(&self) -> Vec<Lit>;

    /// Adds open literals that must hold, or gives `false` where the constraint is broken.
    /// It must notice every break once all of its literals are decided.
    fn propagate(&self, partial: Partial<'_>, forced: &mut Vec<Lit>) -> bool;

    /// Adds literals that hold and together break the constraint.
    /// It is asked where [`Self::propagate`] gave `false`, and where the opposite of a forced literal is supposed.
    fn refute(&self, partial: Partial<'_>, because: &mut Vec<Lit>);
}

/// A propagator that counts only while its conditions hold, such as that its clue is switched on.
#[derive(Clone)]
pub(super) struct Conditional {
    pub conditions: Vec<Lit>,
    pub propagator: Rc<dyn Propagator>,
}

/// The propagators of one search, with the trail of literals that they have been told of.
pub(super) struct Propagators {
    all: Vec<Conditional>,
    woken_by: Vec<Vec<u32>>,
    woken: VecDeque<u32>,
    is_woken: Vec<bool>,
    pub stamps: Vec<u32>,
    pub trail: Vec<Lit>,
}

impl Propagators {
    pub fn new(all: &[Conditional], variables: usize) -> Self {
        let mut woken_by = vec![Vec::new(); if all.is_empty() { 0 } else { 2 * variables }];
        for (conditional, index) in all.iter().zip(0..) {
            for waker in conditional.propagator.wakers().iter().chain(&conditional.conditions) {
                woken_by[waker.idx() as usize].push(index);
            }
        }
        Self {
            all: all.to_vec(),
            woken_by,
            woken: (0..all.len() as u32).collect(),
            is_woken: vec![true; all.len()],
            stamps: vec![NEVER; 2 * variables],
            trail: Vec::new(),
        }
    }

    pub fn now(&self) -> Partial<'_> {
        Partial { stamps: &self.stamps, before: NEVER, supposed: Lit::UNDEF }
    }

    pub fn push(&mut self, literal: Lit) {
        self.stamps[literal.idx() as usize] = self.trail.len() as u32;
        self.trail.push(literal);
        for &index in self.woken_by.get(literal.idx() as usize).into_iter().flatten() {
            if !std::mem::replace(&mut self.is_woken[index as usize], true) {
                self.woken.push_back(index);
            }
        }
    }

    /// Goes back to a moment at which no propagator had anything to say.
    pub fn truncate(&mut self, length: usize) {
        self.trail.drain(length..).for_each(|literal| self.stamps[literal.idx() as usize] = NEVER);
        self.woken.drain(..).for_each(|index| self.is_woken[index as usize] = false);
    }

    /// Runs woken propagators until one forces something or is broken. Gives that one, and whether it is intact.
    pub fn run(&mut self, forced: &mut Vec<Lit>) -> Option<(u32, bool)> {
        forced.clear();
        while let Some(index) = self.woken.pop_front() {
            self.is_woken[index as usize] = false;
            let (Conditional { conditions, propagator }, now) = (&self.all[index as usize], self.now());
            if conditions.iter().all(|&condition| now.holds(condition)) {
                let is_intact = propagator.propagate(now, forced);
                if !is_intact || !forced.is_empty() {
                    return Some((index, is_intact));
                }
            }
        }
        None
    }

    /// Why a propagator forced a literal when the trail had this length, or with `Lit::UNDEF` why it was broken.
    pub fn explain(&self, index: u32, length: u32, forced: Lit, because: &mut Vec<Lit>) {
        let Conditional { conditions, propagator } = &self.all[index as usize];
        let supposed = if forced == Lit::UNDEF { forced } else { !forced };
        because.clear();
        propagator.refute(Partial { stamps: &self.stamps, before: length, supposed }, because);
        because.retain(|&literal| literal != supposed);
        because.extend(conditions);
    }
}

/// The propagators as `batsat` calls them. Explanations are worked out only when a conflict needs them.
pub(super) struct Consulted {
    propagators: Propagators,
    levels: Vec<usize>,
    /// For each variable that was forced, by which propagator and at what length of the trail.
    causes: Vec<(u32, u32)>,
    literals: Vec<Lit>,
}

impl Consulted {
    pub fn new(all: &[Conditional], variables: usize) -> Self {
        let (propagators, causes) = (Propagators::new(all, variables), vec![(0, 0); variables]);
        Self { propagators, levels: Vec::new(), causes, literals: Vec::new() }
    }
}

impl Theory for Consulted {
    fn final_check(&mut self, solver: &mut TheoryArg) {
        self.partial_check(solver);
    }

    fn create_level(&mut self) {
        self.levels.push(self.propagators.trail.len());
    }

    fn pop_levels(&mut self, popped: usize) {
        let kept = self.levels.len() - popped;
        if let Some(&length) = self.levels.get(kept) {
            self.propagators.truncate(length);
        }
        self.levels.truncate(kept);
    }

    fn n_levels(&self) -> usize {
        self.levels.len()
    }

    fn partial_check(&mut self, solver: &mut TheoryArg) {
        for &literal in &solver.model()[self.propagators.trail.len()..] {
            self.propagators.push(literal);
        }
        let Some((index, is_intact)) = self.propagators.run(&mut self.literals) else { return };
        let length = self.propagators.trail.len() as u32;
        if is_intact {
            for &literal in &self.literals {
                if solver.value(literal.var()) == lbool::UNDEF {
                    self.causes[literal.var().idx() as usize] = (index, length);
                    solver.propagate(literal);
                }
            }
        } else {
            self.propagators.explain(index, length, Lit::UNDEF, &mut self.literals);
            self.literals.iter_mut().for_each(|literal| *literal = !*literal);
            solver.raise_conflict(&self.literals, false);
        }
    }

    fn explain_propagation(&mut self, literal: Lit) -> &[Lit] {
        let (index, length) = self.causes[literal.var().idx() as usize];
        self.propagators.explain(index, length, literal, &mut self.literals);
        &self.literals
    }
}
