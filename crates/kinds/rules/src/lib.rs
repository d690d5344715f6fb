//! Any puzzle whose rules can be written down, in a small subset of Python.
//!
//! `file` reads the rules and `build` compiles them, once for each choice of a move's parameters. The search (`solve`)
//! runs the compiled moves on states that `packing` keeps small.

mod build;
mod data;
mod file;
mod form;
mod packing;
mod scene;
mod solve;
#[cfg(test)]
mod tests;

use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};

use self::form::Legend;
use unstuck_base::answer::Answer;
use unstuck_base::budget::Budget;
use unstuck_base::error::{Error, Result};
use unstuck_base::field;
use unstuck_base::kind::KindInfo;
use unstuck_base::moves::{ByMoves, MoveRules, Route};
use unstuck_base::picture::Cell;
use unstuck_base::scene::Scene;
use unstuck_base::words::{counted, quoted, shortened};
use unstuck_lang::compile::Layout;
use unstuck_lang::machine::{Address, Machine, Program};

/// With every choice of parameters written out.
pub const MOST_MOVES: usize = 20_000;

pub static KIND: KindInfo = KindInfo {
    name: "rules",
    about: "Any other puzzle, with its rules in a small subset of Python",
    fields: LazyLock::new(|| field::declared(include_str!("fields.toml"))),
    own_fields: Some(form::own_fields),
    countable: false,
    read: |table| Rules::read(table).map(ByMoves::boxed),
    pasted: None,
};

/// The machine's slots for everything in `[state]`.
type State = Vec<i64>;

pub struct Rules {
    program: Program,
    layout: Layout,
    legend: Legend,
    views: scene::views::Views,
    moves: Vec<Move>,
    /// The names of the `[[move]]` tables, as typed.
    families: Vec<String>,
    goal: Option<Address>,
    never: Option<Address>,
    maximize: Option<Address>,
    /// For the plain rules; a search has its own.
    machine: Mutex<Machine>,
}

/// A `[[move]]` with one choice of its parameters.
struct Move {
    name: String,
    family: usize,
    /// Gives 0 and changes nothing where `when` does not hold.
    action: Address,
    cost: Option<Address>,
    /// The cell on which a tap means this move.
    at: Option<Cell>,
}

impl Rules {
    fn machine_at(&self, state: &[i64]) -> MutexGuard<'_, Machine> {
        let mut machine = self.machine.lock().unwrap_or_else(PoisonError::into_inner);
        machine.state().copy_from_slice(state);
        machine
    }

    fn has_costs(&self) -> bool {
        self.moves.iter().any(|step| step.cost.is_some())
    }

    /// Runs a routine that changes nothing: the goal, `never` or `maximize`, or the cost of `step`.
    fn formula(&self, machine: &mut Machine, routine: Address, step: Option<&Move>) -> Result<i64> {
        machine.run(&self.program, routine).map_err(|fault| self.blame(fault, step, machine.state()))
    }

    fn is_goal(&self, machine: &mut Machine) -> Result<bool> {
        self.goal.map_or(Ok(true), |goal| Ok(self.formula(machine, goal, None)? != 0))
    }

    fn is_forbidden(&self, machine: &mut Machine, after: &Move) -> Result<bool> {
        self.never.map_or(Ok(false), |never| Ok(self.formula(machine, never, Some(after))? != 0))
    }

    /// The machine holds the state before the move.
    fn cost(&self, machine: &mut Machine, step: &Move) -> Result<u64> {
        step.cost.map_or(Ok(1), |cost| Ok(self.formula(machine, cost, Some(step))?.cast_unsigned()))
    }

    /// Adds to a fault the move that ran into it, and the state that the failing code began with.
    #[cold]
    fn blame(&self, fault: Error, step: Option<&Move>, state: &[i64]) -> Error {
        let values: Vec<_> = self.layout.values(state).collect();
        let in_words = values.iter().map(|(name, value)| format!("{name} = {}", value.literal()));
        let in_words = shortened(&in_words.collect::<Vec<_>>().join(", "), 600).into_owned();
        let json = values.iter().map(|(name, value)| (*name, value.to_json()));
        let fault = fault.with("state", json.collect::<serde_json::Value>());
        match step {
            Some(Move { name, .. }) => {
                fault.and(format!("It happened in the move {}, with {in_words}.", quoted(name))).with("move", &**name)
            }
            None => fault.and(format!("It happened with {in_words}.")),
        }
    }
}

impl MoveRules for Rules {
    type State = State;
    /// An index of `moves`.
    type Move = usize;

    fn start(&self) -> State {
        self.program.start().to_vec()
    }

    fn bytes(state: &Self::State) -> usize {
        size_of_val(&state[..])
    }

    /// Leaving the state as it is, is how a `do` block refuses a move.
    fn moves(&self, state: &State) -> Vec<usize> {
        let is_idle = |step: &usize| matches!(self.apply(state, step), Ok(Some(after)) if after == *state);
        (0..self.moves.len()).filter(|step| !is_idle(step)).collect()
    }

    fn apply(&self, state: &State, &step: &usize) -> Result<Option<State>> {
        let (mut machine, step) = (self.machine_at(state), &self.moves[step]);
        let made = machine.run(&self.program, step.action).map_err(|fault| self.blame(fault, Some(step), state))?;
        Ok((made != 0 && !self.is_forbidden(&mut machine, step)?).then(|| machine.state().to_vec()))
    }

    fn is_solved(&self, state: &State) -> Result<bool> {
        self.is_goal(&mut self.machine_at(state))
    }

    fn name(&self, &step: &usize) -> String {
        self.moves[step].name.clone()
    }

    fn targets(&self, before: &State, step: &usize) -> Vec<String> {
        if let Some(cell) = self.moves[*step].at {
            return vec![cell.to_string()];
        }
        let after = self.apply(before, step).ok().flatten();
        after.map_or_else(Vec::new, |after| scene::changes(&self.scene(before), &self.scene(&after)))
    }

    fn scene(&self, state: &State) -> Scene {
        self.draw(state)
    }

    fn show_move(&self, before: &State, _: &usize, after: &mut Scene) {
        self.draw_arrows(&self.draw(before), after);
    }

    fn search(&self, from: &State, budget: &Budget, better: &mut dyn FnMut(Route<usize>)) -> Result<Route<usize>> {
        solve::search(self, from, budget, better)
    }

    fn annotate(&self, mut answer: Answer, route: &Route<usize>, from: &State, end: &State) -> Result<Answer> {
        let mut summary = counted(route.moves.len(), "move");
        let mut total = route.moves.len() as u64;
        if self.has_costs() {
            let mut state = from.clone();
            total = 0;
            for step in &route.moves {
                total += self.cost(&mut self.machine_at(&state), &self.moves[*step])?;
                state = self.apply(&state, step)?.unwrap_or(state);
            }
            summary += &format!(" at a cost of {total}");
        }
        if let Some(maximize) = self.maximize {
            let value = self.formula(&mut self.machine_at(end), maximize, None)?;
            summary += &format!(", for a value of {value}");
            answer = answer.with("value", value);
        }
        Ok(answer.with("cost", total).summarised(summary))
    }
}

#[cfg(test)]
unstuck_base::testing!(crate::KIND);
