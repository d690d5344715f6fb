//! The compiled rules as a space for the search engine, and what to say when it holds no goal.

use unstuck_base::budget::Budget;
use unstuck_base::error::{Error, Result, Status};
use unstuck_base::moves::Route;
use unstuck_base::words::{counted, listed, quoted};
use unstuck_engines::search::{Outcome, Space, Successors, cheapest, maximize, shortest};
use unstuck_lang::machine::Machine;

use super::packing::Packing;
use super::{Move, Rules};

/// The engine looks at the budget every few dozen states, which is too rarely where one takes more steps than this.
const STEPS_BETWEEN_CHECKS: u64 = 100_000;
const MOST_NAMED: usize = 6;

pub fn search(
    rules: &Rules,
    from: &[i64],
    budget: &Budget,
    better: &mut dyn FnMut(Route<usize>),
) -> Result<Route<usize>> {
    let _machine = budget.reserve(rules.program.machine_bytes())?;
    let (mut width, mut so_far) = (1, None);
    loop {
        let _successors = budget.reserve(rules.moves.len().saturating_mul(width * size_of::<u64>()))?;
        let mut space = Packed::new(rules, from, width, budget);
        let outcome = space.search(&mut |route| better(so_far.insert(route.map(|id| id as usize)).clone()));
        match outcome {
            _ if space.outgrown => width += 1 + width / 4 * 2,
            Ok(Outcome { route: Some(route), .. }) => return Ok(route.map(|id| id as usize)),
            Ok(Outcome { route: None, reached }) => return Err(space.unreachable(reached)),
            Err(error) => return so_far.filter(|_| error.status() == Status::Stopped).ok_or(error),
        }
    }
}

/// The most that a move has done in any state.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Effect {
    Refused,
    Idle,
    Changed,
}

struct Packed<'a> {
    rules: &'a Rules,
    budget: &'a Budget,
    packing: Packing,
    /// Between moves it holds `slots`.
    machine: Machine,
    /// The state in hand, plain and packed.
    slots: Vec<i64>,
    words: Vec<u64>,
    /// Where a move leads.
    after: Vec<u64>,
    effects: Vec<Effect>,
    /// The search must begin again with more words to a state.
    outgrown: bool,
}

impl<'a> Packed<'a> {
    fn new(rules: &'a Rules, from: &[i64], width: usize, budget: &'a Budget) -> Self {
        let mut machine = Machine::new(&rules.program);
        machine.state().copy_from_slice(from);
        Self {
            rules,
            budget,
            packing: Packing::new(from.len()),
            machine,
            slots: from.to_vec(),
            words: vec![0; width],
            after: vec![0; width],
            effects: vec![Effect::Refused; rules.moves.len()],
            outgrown: false,
        }
    }

    fn search(&mut self, better: &mut dyn FnMut(Route<u32>)) -> Result<Outcome> {
        let (start, budget) = (self.words.clone(), self.budget);
        if self.rules.maximize.is_some() {
            maximize(self, &start, budget, better)
        } else if self.rules.has_costs() {
            cheapest(self, &start, budget, better)
        } else {
            shortest(self, &start, budget)
        }
    }

    #[inline]
    fn take_in_hand(&mut self, state: &[u64]) {
        let (slots, running) = (&mut self.slots, self.machine.state());
        self.packing.differences(&self.words, state, |slot, bits| {
            slots[slot] ^= bits;
            running[slot] = slots[slot];
        });
        copy(&mut self.words, state);
    }

    /// Leaves in `after` the state that `step` leads to, unless it is refused.
    #[inline]
    fn make(&mut self, step: &Move) -> Result<Effect> {
        let rules = self.rules;
        let made = self.machine.run(&rules.program, step.action);
        if made.map_err(|fault| rules.blame(fault, Some(step), &self.slots))? == 0 {
            return Ok(Effect::Refused);
        }
        let is_allowed = !rules.is_forbidden(&mut self.machine, step)?;
        copy(&mut self.after, &self.words);
        let mut changes = 0;
        while let Some(written) = self.machine.take_written() {
            self.machine.steps += written.len() as u64;
            for slot in written {
                let old = self.slots[slot];
                let new = std::mem::replace(&mut self.machine.state()[slot], old);
                changes |= old ^ new;
                if is_allowed && self.packing.change(&mut self.after, slot, old, new).is_err() {
                    self.outgrown = true;
                    return Err(Error::invalid("The state has outgrown its words."));
                }
            }
        }
        Ok(match changes {
            _ if !is_allowed => Effect::Refused,
            0 => Effect::Idle,
            _ => Effect::Changed,
        })
    }

    /// For use after any run: looks at the budget if the machine has worked long since `steps`.
    #[inline]
    fn pace(&self, steps: &mut u64) -> Result<()> {
        if self.machine.steps - *steps < STEPS_BETWEEN_CHECKS {
            return Ok(());
        }
        *steps = self.machine.steps;
        self.budget.check()
    }

    fn unreachable(&self, reached: usize) -> Error {
        let mut error = Error::unsolvable(match reached {
            1 => "No move changes the start, and it does not meet the goal.".into(),
            _ => format!("The moves reach {}, and none meets the goal.", counted(reached, "state")),
        });
        let kinds =
            [(Effect::Refused, "never_applied", "Never allowed"), (Effect::Idle, "never_changed", "Changed nothing")];
        for (effect, field, heading) in kinds {
            let names = self.names_of(effect);
            let mut shown: Vec<String> = names.iter().take(MOST_NAMED).map(|name| quoted(name)).collect();
            shown.extend((names.len() > MOST_NAMED).then(|| format!("{} more", names.len() - MOST_NAMED)));
            if !names.is_empty() {
                error = error.and(format!("{heading}: {}.", listed(shown, "and")));
            }
            error = error.with(field, names);
        }
        error.and("Check the start, the goal and the rules against the game.").with("reached", reached)
    }

    /// The moves that got no further than `effect`. A whole `[[move]]` is the likelier fault, so those come first.
    fn names_of(&self, effect: Effect) -> Vec<&str> {
        let moves = self.rules.moves.iter().zip(&self.effects);
        let mut best = vec![Effect::Refused; self.rules.families.len()];
        moves.clone().for_each(|(step, &effect)| best[step.family] = best[step.family].max(effect));
        let whole = self.rules.families.iter().zip(&best).filter(|(_, best)| **best == effect);
        let single = moves.filter(|(step, own)| **own == effect && best[step.family] != effect);
        whole.map(|(name, _)| name.as_str()).chain(single.map(|(step, _)| step.name.as_str())).collect()
    }
}

impl Space for Packed<'_> {
    fn expand(&mut self, state: &[u64], next: &mut Successors) -> Result<()> {
        self.take_in_hand(state);
        let (rules, mut steps) = (self.rules, self.machine.steps);
        self.machine.steps += rules.program.steps();
        for (id, step) in rules.moves.iter().enumerate() {
            let effect = self.make(step)?;
            self.effects[id] = self.effects[id].max(effect);
            if effect == Effect::Changed {
                next.push_costing(id as u32, rules.cost(&mut self.machine, step)?, &self.after);
            }
            self.pace(&mut steps)?;
        }
        Ok(())
    }

    fn is_goal(&mut self, state: &[u64]) -> Result<bool> {
        self.take_in_hand(state);
        let mut steps = self.machine.steps;
        self.machine.steps += self.rules.program.steps();
        let is_goal = self.rules.is_goal(&mut self.machine)?;
        self.pace(&mut steps).map(|()| is_goal)
    }

    fn value(&mut self, goal: &[u64]) -> Result<i64> {
        self.take_in_hand(goal);
        let mut steps = self.machine.steps;
        let value = self.rules.maximize.map_or(Ok(0), |value| self.rules.formula(&mut self.machine, value, None))?;
        self.pace(&mut steps).map(|()| value)
    }
}

/// Spares the usual single word a call to `memcpy`.
#[inline]
fn copy(to: &mut [u64], from: &[u64]) {
    match (to, from) {
        ([to], [from]) => *to = *from,
        (to, from) => to.copy_from_slice(from),
    }
}
