//! What is certain, and the steps that lead to it.

use unstuck_base::answer::Step;
use unstuck_base::error::Result;
use unstuck_base::words::listed;
use unstuck_engines::deductions::error_of;
use unstuck_engines::sat::formula::Value;
use unstuck_engines::sat::{Lit, Model};

use super::system::System;

const MOST_LISTED: usize = 12;

/// A step, with the slots that it settles.
pub type Deduced = (Step, Vec<usize>);

pub fn text(value: &Value) -> String {
    match value {
        Value::Truth(truth) => (*truth == Model::constant(true)).to_string(),
        _ => value.shown().unwrap_or_default(),
    }
}

pub fn few(items: impl ExactSizeIterator<Item = String>) -> String {
    let more = items.len().checked_sub(MOST_LISTED).filter(|&more| more > 0).map(|more| format!("{more} more"));
    listed(items.take(MOST_LISTED).chain(more), "and")
}

impl System<'_> {
    pub fn endless(&self) -> String {
        let free = few(self.free().iter().map(|name| name.to_string()));
        format!("There are infinitely many solutions, since the equations leave {free} free.")
    }

    /// For each slot, whether it has this value; false where it depends on a free unknown.
    fn facts(&mut self, values: &[Value]) -> Result<Vec<Lit>> {
        let mut facts = Vec::new();
        for (slot, value) in self.slots.iter().zip(values) {
            facts.push(match (slot, value) {
                (Value::Number(number), Value::Number(value)) if self.model.free_in(number).is_none() => {
                    self.model.equal(number, value).map_err(error_of)?
                }
                (Value::Truth(truth), Value::Truth(value)) => !self.model.xor(*truth, *value),
                (Value::Word(words), Value::Word(value)) => {
                    self.model.any(words.iter().filter(|word| word.0 == value[0].0).map(|word| word.1))
                }
                _ => Model::constant(false),
            });
        }
        Ok(facts)
    }

    /// The slots that have another value in some other solution.
    pub fn open(&mut self, values: &[Value]) -> Result<Vec<usize>> {
        let facts = self.facts(values)?;
        let certain = self.model.certain(&self.model.example()?, &facts)?;
        Ok((0..facts.len()).filter(|&slot| certain[slot] != Some(true)).collect())
    }

    pub fn deductions(&mut self, values: &[Value], most: usize) -> Result<Vec<Deduced>> {
        let names = self.puzzle.slot_names();
        let settles = |&slot: &usize| format!("{} = {}", names[slot], text(&values[slot]));
        let mut deduced = Vec::new();
        for pivot in self.pivots.iter().take(most) {
            let others: Vec<usize> = pivot.settled.iter().copied().filter(|&slot| slot != pivot.slot).collect();
            let result = pivot.result.as_ref().map(|result| format!("{} = {result}", pivot.name));
            let result = result.unwrap_or_else(|| format!("{} follows from the other unknowns", pivot.name));
            let caption =
                if others.is_empty() { result } else { format!("{result}, so {}", few(others.iter().map(settles))) };
            deduced.push((Step::new(caption).because(vec![pivot.because.clone()]), pivot.settled.clone()));
        }
        let facts = self.facts(values)?.into_iter().enumerate();
        let (slots, mut facts): (Vec<usize>, Vec<Lit>) = facts.filter(|fact| Model::fixed(fact.1).is_none()).unzip();
        // Named values are few, so ruling one out is a step worth showing.
        let mut rivals = Vec::new();
        for (slot, value) in self.slots.iter().enumerate() {
            let Value::Word(words) = value else { continue };
            for (word, literal) in words.iter().filter(|word| *word.0 != text(&values[slot])) {
                rivals.push((slot, word));
                facts.push(*literal);
            }
        }
        for deduction in self.model.explain(&self.model.example()?, &facts, most - deduced.len())? {
            let settled: Vec<usize> =
                deduction.facts.iter().filter_map(|&(fact, _)| slots.get(fact).copied()).collect();
            let ruled_out = deduction.facts.iter().filter_map(|fact| rivals.get(fact.0.checked_sub(slots.len())?));
            let ruled_out = ruled_out.filter(|(slot, _)| !settled.contains(slot));
            let ruled_out = ruled_out.map(|(slot, word)| format!("{} ≠ {word}", names[*slot]));
            let caption = few(settled.iter().map(settles).chain(ruled_out).collect::<Vec<_>>().into_iter());
            let clues = deduction.clues.iter().map(|&clue| self.clues[clue].clone()).collect();
            deduced.push((Step::new(caption).because(clues), settled));
        }
        Ok(deduced)
    }
}
