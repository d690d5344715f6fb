//! The SAT solver, loaded with a model and bound by its budget.

use std::cell::Cell;

use batsat::{Callbacks, ClauseKind, Lit, Solver, SolverInterface, SolverOpts, Var, lbool};
use unstuck_base::budget::{Budget, MEGABYTE, Reservation};
use unstuck_base::error::{Error, Result};

use super::{Choice, Model};

/// The solver asks at every decision whether to stop, which is too often to read the clock.
const DECISIONS_BETWEEN_CHECKS: u32 = 16;
const CLAUSES_BETWEEN_CHECKS: usize = 4096;

/// A truth for every literal of a model.
#[derive(Clone, Debug)]
pub struct Solution(Vec<bool>);

impl Solution {
    pub fn holds(&self, literal: Lit) -> bool {
        self.0[literal.var().idx() as usize] == literal.sign()
    }

    /// The option that is taken.
    pub fn of(&self, choice: &Choice) -> usize {
        choice.options().iter().position(|&option| self.holds(option)).unwrap_or_default()
    }

    pub(super) fn variables(&self) -> usize {
        self.0.len()
    }

    /// The literal or its negation, whichever holds.
    pub(super) fn oriented(&self, literal: Lit) -> Lit {
        if self.holds(literal) { literal } else { !literal }
    }
}

struct Watch {
    budget: Budget,
    asked: Cell<u32>,
    ended: Cell<bool>,
    /// Bytes of the clauses that came after the model's own.
    learnt: usize,
    memory: Reservation,
    full: Option<Error>,
}

impl Watch {
    fn cost(clause: &[Lit]) -> usize {
        64 + 12 * clause.len()
    }

    fn charge(&mut self, clause: &[Lit]) {
        let before = self.learnt;
        self.learnt += Self::cost(clause);
        if before / MEGABYTE != self.learnt / MEGABYTE && self.full.is_none() {
            self.full = self.memory.resize(self.learnt).err();
        }
    }
}

impl Callbacks for Watch {
    fn on_new_clause(&mut self, clause: &[Lit], _: ClauseKind) {
        self.charge(clause);
    }

    fn on_delete_clause(&mut self, clause: &[Lit]) {
        self.learnt = self.learnt.saturating_sub(Self::cost(clause));
    }

    fn stop(&self) -> bool {
        self.asked.set(self.asked.get().wrapping_add(1));
        if self.asked.get().is_multiple_of(DECISIONS_BETWEEN_CHECKS) && self.budget.check().is_err() {
            self.ended.set(true);
        }
        self.ended.get() || self.full.is_some()
    }
}

pub(super) struct Oracle {
    solver: Solver<Watch>,
    clause: Vec<Lit>,
    _memory: Reservation,
}

impl Oracle {
    /// `given` holds for good. With `near`, every guess follows that solution, so the solutions found resemble it.
    pub fn new(model: &Model, given: &[Lit], near: Option<&Solution>) -> Result<Self> {
        model.check()?;
        let (budget, memory) = (model.budget.clone(), model.budget.reserve(0)?);
        let watch = Watch { budget, asked: Cell::new(0), ended: Cell::new(false), learnt: 0, memory, full: None };
        let _memory = model.budget.reserve(model.solver_bytes())?;
        let mut oracle = Self { solver: Solver::new(SolverOpts::default(), watch), clause: Vec::new(), _memory };
        for variable in 0..model.variables as usize {
            oracle.solver.new_var(near.map_or(lbool::UNDEF, |near| lbool::new(near.0[variable])), true);
            if variable % CLAUSES_BETWEEN_CHECKS == 0 {
                model.budget.check()?;
            }
        }
        for (index, clause) in given.chunks(1).chain(model.clauses()).enumerate() {
            oracle.load(clause.iter().copied());
            if index % CLAUSES_BETWEEN_CHECKS == 0 {
                model.budget.check()?;
            }
        }
        Ok(oracle)
    }

    fn load(&mut self, any: impl IntoIterator<Item = Lit>) {
        self.clause.clear();
        self.clause.extend(any);
        self.solver.add_clause_reuse(&mut self.clause);
    }

    pub fn require(&mut self, any: impl IntoIterator<Item = Lit>) {
        self.load(any);
        self.solver.cb_mut().charge(&self.clause);
    }

    pub fn is_possible(&mut self, assumed: &[Lit]) -> Result<bool> {
        let result = self.solver.solve_limited(assumed);
        let watch = self.solver.cb();
        if let Some(error) = &watch.full {
            return Err(error.clone());
        }
        watch.budget.check()?;
        if result == lbool::UNDEF {
            Err(Error::stopped("A limit ended the search."))
        } else {
            Ok(result == lbool::TRUE)
        }
    }

    /// In the solution that [`Self::is_possible`] last found.
    pub fn holds(&self, literal: Lit) -> bool {
        self.solver.value_lit(literal) == lbool::TRUE
    }

    pub fn solve(&mut self) -> Result<Option<Solution>> {
        let found = self.is_possible(&[])?;
        let truth = |variable| self.holds(Lit::new(Var::unsafe_from_idx(variable), true));
        Ok(found.then(|| Solution((0..self.solver.num_vars()).map(truth).collect())))
    }

    /// The work done so far, in a measure that is the same on every machine.
    pub fn effort(&self) -> u64 {
        self.solver.num_propagations()
    }

    /// Some of `clues`, none to spare, that cannot hold with `assumed`; `None` where all of them can.
    pub fn minimal_core(&mut self, selectors: &[Lit], assumed: &[Lit]) -> Result<Option<Vec<usize>>> {
        let mut core: Vec<usize> = (0..selectors.len()).collect();
        if !self.narrow(&mut core, selectors, assumed)? {
            return Ok(None);
        }
        for clue in core.clone().into_iter().rev() {
            let mut others: Vec<usize> = core.iter().copied().filter(|&other| other != clue).collect();
            if others.len() < core.len() && self.narrow(&mut others, selectors, assumed)? {
                core = others;
            }
        }
        Ok(Some(core))
    }

    /// Whether these clues conflict. If so, drops those that the proof did not use.
    fn narrow(&mut self, clues: &mut Vec<usize>, selectors: &[Lit], assumed: &[Lit]) -> Result<bool> {
        let assumed: Vec<Lit> = assumed.iter().copied().chain(clues.iter().map(|&clue| selectors[clue])).collect();
        let conflicts = !self.is_possible(&assumed)?;
        if conflicts {
            clues.retain(|&clue| self.solver.unsat_core_contains_var(selectors[clue].var()));
        }
        Ok(conflicts)
    }
}
