//! Conditions on a row of values: all different, one of some lists, all different with a sum, and in runs of given lengths.

use hashbrown::HashMap;
use unstuck_base::error::{Error, Result};
use unstuck_engines::sat::{Cases, Lit, Model};
use unstuck_lang::syntax::Comparison;

use crate::evaluate::Evaluator;
use crate::functions::{number, usage};
use crate::value::Value;

/// Up to so many sets of numbers that make a sum are each given a literal.
const MOST_SETS: usize = 300;
const MOST_NUMBERS: usize = 16;

impl Evaluator<'_> {
    /// Whether it holds, of values that are plain.
    pub fn pattern(&mut self, name: &str, arguments: &[Value]) -> Result<bool> {
        let values = self.fixed_items(arguments.first().ok_or_else(|| usage(name))?)?;
        if !values.is_plain() {
            return Err(only_required(name));
        }
        let is_distinct =
            || values.items.iter().map(Value::canonical).collect::<hashbrown::HashSet<_>>().len() == values.items.len();
        match (name, &arguments[1..]) {
            ("distinct", []) => Ok(is_distinct()),
            ("allowed", [lists]) => Ok(self.fixed_items(lists)?.has(&Value::List(values))),
            ("adds_up", [total]) => {
                Ok(is_distinct()
                    && self.add(values.items.iter().map(|item| (item, 1)))? == Value::Number(number(total)?))
            }
            ("has_runs", [lengths]) => {
                let truths = self.truths(&arguments[0], true)?;
                let runs = truths.split(|&truth| truth == Model::constant(false)).filter(|run| !run.is_empty());
                Ok(runs.map(<[Lit]>::len).eq(self.lengths(lengths)?))
            }
            _ => Err(usage(name)),
        }
    }

    pub fn require_pattern(&mut self, name: &str, arguments: &[Value]) -> Result<()> {
        let values = self.fixed_items(arguments.first().ok_or_else(|| usage(name))?)?;
        match (name, &arguments[1..]) {
            _ if values.is_plain() => {
                let holds = self.pattern(name, arguments)?;
                self.require_any([Model::constant(holds)]);
                Ok(())
            }
            ("distinct", []) => self.require_distinct(&values.items).map(drop),
            ("allowed", [lists]) => self.require_allowed(&values.items, lists),
            ("adds_up", [total]) => self.require_sum(&values.items, number(total)?),
            ("has_runs", [lengths]) => {
                let (truths, lengths) = (self.truths(&arguments[0], true)?, self.lengths(lengths)?);
                let inputs: Vec<Cases> = truths.into_iter().map(|truth| vec![(0, !truth), (1, truth)]).collect();
                // So many runs are done, and the next has so many cells.
                let step = |_, &(done, length): &(usize, usize), is_filled| match (is_filled, length) {
                    (0, 0) => Some((done, 0)),
                    (0, _) => (lengths[done] == length).then_some((done + 1, 0)),
                    _ => (length < *lengths.get(done)?).then_some((done, length + 1)),
                };
                let accepts = |state: &(usize, usize)| step(0, state, 0) == Some((lengths.len(), 0));
                self.model.automaton(&inputs, (0, 0), step, accepts)
            }
            _ => Err(usage(name)),
        }
    }

    /// A table constraint: one list is chosen, and a value needs a chosen list that has it.
    fn require_allowed(&mut self, values: &[Value], lists: &Value) -> Result<()> {
        let cases = values.iter().map(|value| self.cases(value)).collect::<Result<Vec<_>>>()?;
        let mut supports: Vec<Vec<Vec<Lit>>> = cases.iter().map(|cases| vec![Vec::new(); cases.len()]).collect();
        for list in &self.fixed_items(lists)?.items {
            let list = self.fixed_items(list)?;
            self.spend(cases.iter().map(|cases| cases.len()).sum())?;
            let places =
                list.items.iter().zip(&cases).map(|(item, cases)| cases.iter().position(|case| case.0 == *item));
            let Some(places) = places.collect::<Option<Vec<usize>>>().filter(|_| list.items.len() == values.len())
            else {
                continue;
            };
            let is_chosen = self.model.all(places.iter().zip(&cases).map(|(&place, cases)| cases[place].1));
            places.iter().zip(&mut supports).for_each(|(&place, supports)| supports[place].push(is_chosen));
        }
        for (case, support) in cases.iter().flat_map(|cases| cases.iter()).zip(supports.into_iter().flatten()) {
            self.model.require(support.into_iter().chain([!case.1]));
        }
        Ok(())
    }

    fn lengths(&mut self, list: &Value) -> Result<Vec<usize>> {
        let lengths = self.fixed_items(list)?.items.iter().map(number).collect::<Result<Vec<i64>>>()?;
        Ok(lengths.into_iter().filter(|&length| length > 0).map(|length| length as usize).collect())
    }

    /// Gives each value with the literals that place it.
    fn require_distinct(&mut self, values: &[Value]) -> Result<Vec<(Value, Vec<Lit>)>> {
        let (mut places, mut uses) = (HashMap::new(), Vec::<(Value, Vec<Lit>)>::new());
        for value in values {
            let cases = self.cases(value)?;
            self.spend(cases.len())?;
            for (usual, (case, literal)) in cases.iter().enumerate() {
                // The unknowns mostly have the same values in the same order.
                let is_as_usual = uses.get(usual).is_some_and(|(known, _)| known == case);
                let place = if is_as_usual { usual } else { *places.entry(case.canonical()).or_insert(uses.len()) };
                if place == uses.len() {
                    uses.push((case.clone(), Vec::with_capacity(values.len())));
                }
                uses[place].1.push(*literal);
            }
        }
        if uses.len() < values.len() {
            self.model.require([]);
        }
        for (_, literals) in &uses {
            self.model.at_most_one(literals);
            if uses.len() == values.len() {
                self.model.require(literals.iter().copied());
            }
        }
        Ok(uses)
    }

    /// As a player does it: by the sets of different numbers that make the sum.
    fn require_sum(&mut self, values: &[Value], total: i64) -> Result<()> {
        let uses = self.require_distinct(values)?;
        let numbers = uses.iter().map(|(case, _)| number(case).map(i128::from)).collect::<Result<Vec<_>>>()?;
        let mut sets = Vec::new();
        if numbers.len() <= MOST_NUMBERS {
            self.spend(1 << numbers.len().saturating_sub(4))?;
            let sum =
                |set: u32| (0..numbers.len()).filter(|bit| set >> bit & 1 == 1).map(|bit| numbers[bit]).sum::<i128>();
            sets.extend(
                (0..1_u32 << numbers.len())
                    .filter(|&set| set.count_ones() as usize == values.len() && sum(set) == total.into()),
            );
        }
        if numbers.len() > MOST_NUMBERS || sets.len() > MOST_SETS {
            let Value::Total(sum) = self.add(values.iter().map(|value| (value, 1)))? else { unreachable!("not plain") };
            return self.require_total(&sum, Comparison::Equal, total);
        }
        let chosen: Vec<Lit> = sets.iter().map(|_| self.model.helper()).collect();
        self.model.require(chosen.iter().copied());
        for (bit, (_, literals)) in uses.iter().enumerate() {
            let is_used = self.model.any(literals.iter().copied());
            let with_it = sets.iter().zip(&chosen).filter(|&(set, _)| set >> bit & 1 == 1).map(|(_, &it)| it);
            self.model.require(with_it.chain([!is_used]));
            for (set, &is_chosen) in sets.iter().zip(&chosen) {
                self.model.require([!is_chosen, if set >> bit & 1 == 1 { is_used } else { !is_used }]);
            }
            let without_it = sets.iter().zip(&chosen).filter(|&(set, _)| set >> bit & 1 == 0).map(|(_, &it)| it);
            self.model.require(without_it.chain([is_used]));
        }
        Ok(())
    }
}

pub fn only_required(name: &str) -> Error {
    Error::invalid(format!("`{name}` can only be required: alone, joined by `and`, in `all`, or after the last `or`."))
}
