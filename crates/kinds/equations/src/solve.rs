//! Answers, and the conditions that conflict where there is none.

use std::ops::ControlFlow;

use serde_json::{Map, Value as Json};
use unstuck_base::answer::{Answer, Step};
use unstuck_base::budget::Budget;
use unstuck_base::error::{Error, Result};
use unstuck_base::kind::Options;
use unstuck_base::scene::Mark;
use unstuck_engines::deductions::{explained, uniqueness};
use unstuck_engines::sat::Outcome;
use unstuck_engines::sat::formula::{Part, Value};

use super::reasoning::{Deduced, few, text};
use super::system::System;
use super::unknowns::Domain;
use super::wording::{decimal, has_decimals};
use super::{Condition, Equations, scene};

/// Up to this many conditions with rational unknowns, each is left out in turn to find the few that conflict.
const MOST_LEFT_OUT: usize = 40;

impl Equations {
    pub(super) fn slot_names(&self) -> Vec<String> {
        self.unknowns.iter().flat_map(|unknown| (0..unknown.slots()).map(|slot| unknown.slot_name(slot))).collect()
    }

    fn system<'a>(&'a self, budget: &'a Budget) -> Result<System<'a>> {
        System::new(self, &Vec::from_iter(&self.conditions), budget)
    }

    fn impossible(&self, system: &System) -> Error {
        let error = Error::unsolvable("No values fit.");
        let error = self.notes.iter().fold(error, Error::and);
        let Ok(clues) = system.model.conflict() else { return error };
        // The model's clues leave out the equations that algebra has used up.
        let whole = if system.pivots.is_empty() { None } else { self.conflict(system.budget) };
        let quotes: Vec<&str> = match &whole {
            Some(conditions) => conditions.iter().map(|condition| condition.quote.as_str()).collect(),
            None => clues.iter().map(|&clue| system.clues[clue].as_str()).collect(),
        };
        let what = match quotes.len() {
            _ if whole.is_none() && !system.pivots.is_empty() => "The other equations rule this out",
            1 => "This cannot hold",
            _ => "These cannot all hold",
        };
        let parts: Vec<_> = match &whole {
            Some(conditions) => conditions.iter().map(|&it| (it, Part::whole(&it.expr))).collect(),
            None => clues.iter().map(|&clue| system.parts[clue].clone()).collect(),
        };
        let error = error.marking(self.slots_in(&parts, system.budget).unwrap_or_default());
        error.and(format!("{what}:\n  {}", quotes.join("\n  ")))
    }

    fn conflict(&self, budget: &Budget) -> Option<Vec<&Condition>> {
        let mut kept: Vec<&Condition> =
            (self.conditions.len() <= MOST_LEFT_OUT).then(|| self.conditions.iter().collect())?;
        for index in (0..kept.len()).rev() {
            let spared = kept.remove(index);
            let outcome = System::new(self, &kept, budget).and_then(|system| system.model.solve());
            budget.check().ok()?;
            if !matches!(outcome, Ok(Outcome::Impossible)) {
                kept.insert(index, spared);
            }
        }
        Some(kept)
    }

    /// The last scene shows every value, unless the steps are only a hint. `open` slots differ between solutions.
    fn shown(&self, values: &[Value], open: &[usize], deduced: Vec<Deduced>, is_hint: bool) -> Answer {
        let texts: Vec<String> = values.iter().map(text).collect();
        let (mut fields, mut said, mut rest) = (Map::new(), Vec::new(), &texts[..]);
        let in_decimals = !self.questions.is_empty() || self.conditions.iter().any(|it| has_decimals(&it.quote));
        for unknown in self.unknowns.iter() {
            let own = rest.split_off(..unknown.slots()).expect("every unknown has its slots");
            let field: Json = match unknown.domain {
                Domain::Grid { columns, .. } => own.chunks(columns).collect(),
                _ => own[0].as_str().into(),
            };
            said.push(match field.as_str() {
                Some(value) => {
                    let decimal = in_decimals.then(|| decimal(value)).flatten();
                    let sought = self.questions.iter().find(|(name, _)| *name == unknown.name).map(|it| &it.1);
                    format!("{} = {}", sought.unwrap_or(&unknown.name), decimal.as_deref().unwrap_or(value))
                }
                None => format!("{} filled in", unknown.name),
            });
            fields.insert(unknown.name.clone(), field);
        }
        let summary = match self.spelled(&fields) {
            Some(sum) => sum,
            None if said.is_empty() => "It holds".into(),
            None => few(said.into_iter()),
        };
        let (steps, settled): (Vec<Step>, Vec<Vec<usize>>) = deduced.into_iter().unzip();
        let (unknowns, open) = (self.unknowns.clone(), open.to_vec());
        let scenes = move |made: usize| {
            let (mut known, mut marks) = (vec![None; texts.len()], vec![None; texts.len()]);
            if made == settled.len() && !is_hint {
                known = texts.iter().map(|text| Some(text.as_str())).collect();
                open.iter().for_each(|&slot| marks[slot] = Some(Mark::Faint));
            }
            settled[..made].iter().flatten().for_each(|&slot| known[slot] = Some(&texts[slot]));
            settled[..made].last().into_iter().flatten().for_each(|&slot| marks[slot] = Some(Mark::Active));
            scene::draw(&unknowns, &known, &marks)
        };
        Answer::new(summary, steps, scenes).with("values", fields)
    }

    /// A cryptarithm's sum, in digits.
    fn spelled(&self, values: &Map<String, Json>) -> Option<String> {
        let [sum, _] = &self.conditions[..] else { return None };
        let digit = |letter| values.get(letter).and_then(Json::as_str).unwrap_or(letter);
        (!self.words.is_empty()).then(|| sum.quote.split_inclusive(|_| true).map(digit).collect())
    }

    pub(super) fn answer(&self, options: Options, budget: &Budget) -> Result<Answer> {
        let mut system = self.system(budget)?;
        let outcome = system.model.solve()?;
        let Some(solution) = outcome.solution() else { return Err(self.impossible(&system)) };
        let (values, free) = (system.values(solution)?, system.free());
        let count = (options.count && free.is_empty()).then(|| system.model.count()).transpose()?;
        let is_unique = matches!(outcome, Outcome::Unique(_)) && free.is_empty();
        let mut notes = vec![if free.is_empty() { uniqueness(&outcome, count.as_ref()) } else { system.endless() }];
        let open = if is_unique { Vec::new() } else { system.open(&values).unwrap_or_default() };
        if !open.is_empty() && free.is_empty() {
            let names = self.slot_names();
            let rest = if open.len() < names.len() { "; the rest is certain" } else { "" };
            notes.push(format!("They differ in {}{rest}.", few(open.iter().map(|&slot| names[slot].clone()))));
        }
        let finished = |deduced: Vec<Deduced>, is_hint: bool| {
            let answer = self.shown(&values, &open, deduced, is_hint).with("unique", is_unique);
            let answer = count.iter().fold(answer, |answer, count| answer.with_count("count", count));
            let answer = if free.is_empty() { answer } else { answer.with("free", free.clone()) };
            notes.iter().chain(&self.notes).fold(answer.with("readings", self.readings.clone()), Answer::noting)
        };
        Ok(explained(options.explain, budget, |most| system.deductions(&values, most), finished))
    }

    pub(super) fn list(&self, budget: &Budget, each: &mut dyn FnMut(Answer) -> ControlFlow<()>) -> Result<()> {
        let (system, mut fault) = (self.system(budget)?, Ok(()));
        let is_endless = !system.free().is_empty();
        let found = system.model.each(|solution| {
            match system.values(solution) {
                Ok(_) if is_endless => {
                    fault = Err(Error::invalid("The solutions cannot be listed.").and(system.endless()))
                }
                Ok(values) => return each(self.shown(&values, &[], Vec::new(), false)),
                Err(error) => fault = Err(error),
            }
            ControlFlow::Break(())
        })?;
        if found == 0 { Err(self.impossible(&system)) } else { fault }
    }
}
