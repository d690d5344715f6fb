//! The SAT solver, loaded with a model and bound by its budget.

use std::cell::Cell;

use batsat::{Callbacks, ClauseKind, Lit, Solver, SolverInterface, SolverOpts, Var, lbool};
use unstuck_base::budget::{Budget, MEGABYTE, Progress, Reservation};
use unstuck_base::error::{Error, Result};

use super::exclusion::Exclusion;
use super::propagator::Consulted;
use super::{Choice, Model};

/// The solver asks at every decision whether to stop, which is too often to read the clock.
const DECISIONS_BETWEEN_CHECKS: u64 = 16;
const DECISIONS_BETWEEN_REPORTS: u64 = 2048;
/// A decision is one step of patience, and a conflict takes about so much longer.
const STEPS_A_CONFLICT: u64 = 20;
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
    decisions: Cell<u64>,
    conflicts: u64,
    /// The search gives up once it has taken so many steps.
    most_steps: u64,
    ended: Cell<bool>,
    /// Bytes of the clauses that came after the model's own.
    learnt: usize,
    memory: Reservation,
    full: Option<Error>,
}

impl Watch {
    fn steps(&self) -> u64 {
        self.decisions.get() + STEPS_A_CONFLICT * self.conflicts
    }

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
    fn on_new_clause(&mut self, clause: &[Lit], kind: ClauseKind) {
        self.conflicts += u64::from(kind == ClauseKind::Learnt);
        self.charge(clause);
    }

    fn on_delete_clause(&mut self, clause: &[Lit]) {
        self.learnt = self.learnt.saturating_sub(Self::cost(clause));
    }

    fn stop(&self) -> bool {
        let done = self.decisions.get() + 1;
        self.decisions.set(done);
        if done.is_multiple_of(DECISIONS_BETWEEN_CHECKS) && self.budget.check().is_err() {
            self.ended.set(true);
        }
        if done.is_multiple_of(DECISIONS_BETWEEN_REPORTS) {
            self.budget.report(Progress::Working { task: "cases tried", done, total: None });
        }
        self.ended.get() || self.full.is_some() || self.steps() > self.most_steps
    }
}

pub(super) struct Oracle {
    solver: Solver<Watch>,
    propagators: Option<Consulted>,
    clause: Vec<Lit>,
    _memory: Reservation,
}

impl Oracle {
    /// `given` holds for good. With `near`, every guess follows that solution, so the solutions found resemble it.
    pub fn new(model: &Model, given: &[Lit], near: Option<&Solution>) -> Result<Self> {
        model.check()?;
        let (budget, memory) = (model.budget.clone(), model.budget.reserve(0)?);
        let watch = Watch {
            budget,
            decisions: Cell::new(0),
            conflicts: 0,
            most_steps: u64::MAX,
            ended: Cell::new(false),
            learnt: 0,
            memory,
            full: None,
        };
        let _memory = model.budget.reserve(model.solver_bytes())?;
        let propagators =
            (!model.propagators.is_empty()).then(|| Consulted::new(&model.propagators, model.variables as usize));
        let mut oracle =
            Self { solver: Solver::new(SolverOpts::default(), watch), propagators, clause: Vec::new(), _memory };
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
        oracle.load_exclusions(model)?;
        Ok(oracle)
    }

    /// Applies those in which a literal is known to hold, for as long as that settles more, and then writes the rest.
    fn load_exclusions(&mut self, model: &Model) -> Result<()> {
        let (mut left, mut before) = (Vec::from_iter(&model.exclusions), usize::MAX);
        let (mut open, mut excuses) = (Vec::new(), Vec::new());
        let mut is_last_round = false;
        while !left.is_empty() {
            model.budget.check()?;
            self.solver.simplify();
            is_last_round |= left.len() + left.len() / 16 >= before;
            before = left.len();
            left.retain(|exclusion| {
                let value = |literal: Lit| self.solver.value_lvl_0(literal);
                excuses.clear();
                excuses.extend(exclusion.excuses.iter().filter(|&&it| value(it) != lbool::FALSE));
                if let Some(holding) = exclusion.literals.iter().position(|&it| value(it) == lbool::TRUE) {
                    for (_, &other) in exclusion.literals.iter().enumerate().filter(|&(place, _)| place != holding) {
                        self.load(excuses.iter().copied().chain([!other]));
                    }
                    return false;
                }
                if is_last_round {
                    open.clear();
                    open.extend(exclusion.literals.iter().filter(|&&it| value(it) != lbool::FALSE));
                    Exclusion::pairs(&open, &excuses, |pair| self.load(pair.iter().copied()));
                }
                !is_last_round
            });
        }
        Ok(())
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

    /// From now on the searches together may take so many steps.
    pub fn allow(&mut self, steps: u64) {
        let watch = self.solver.cb_mut();
        watch.most_steps = watch.steps().saturating_add(steps);
    }

    pub fn is_possible(&mut self, assumed: &[Lit]) -> Result<bool> {
        let result = match &mut self.propagators {
            Some(propagators) => self.solver.solve_limited_th(propagators, assumed),
            None => self.solver.solve_limited(assumed),
        };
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
        self.solve_assuming(&[])
    }

    pub fn solve_assuming(&mut self, assumed: &[Lit]) -> Result<Option<Solution>> {
        let found = self.is_possible(assumed)?;
        let truth = |variable| self.holds(Lit::new(Var::unsafe_from_idx(variable), true));
        Ok(found.then(|| Solution((0..self.solver.num_vars()).map(truth).collect())))
    }

    /// The work done so far, in a measure that is the same on every machine.
    pub fn effort(&self) -> u64 {
        self.solver.num_propagations()
    }

    /// Some of the clues that cannot hold with `assumed`; `None` where all of them can.
    /// There is none to spare, unless to prove that takes more than `patience` steps.
    pub fn minimal_core(&mut self, selectors: &[Lit], assumed: &[Lit], patience: u64) -> Result<Option<Vec<usize>>> {
        let mut core: Vec<usize> = (0..selectors.len()).collect();
        if !self.narrow(&mut core, selectors, assumed)? {
            return Ok(None);
        }
        self.allow(patience);
        for clue in core.clone().into_iter().rev() {
            let mut others: Vec<usize> = core.iter().copied().filter(|&other| other != clue).collect();
            if others.len() == core.len() {
                continue;
            }
            match self.narrow(&mut others, selectors, assumed) {
                Ok(true) => core = others,
                Ok(false) => {}
                Err(_) if patience < u64::MAX => break,
                Err(error) => return Err(error),
            }
        }
        self.allow(u64::MAX);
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
