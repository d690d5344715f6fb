//! A grid's rules as a model, for the driver of arrangements.

use std::cell::RefCell;

use unstuck_base::answer::{Answer, Values};
use unstuck_base::budget::Budget;
use unstuck_base::error::{Error, Result};
use unstuck_base::picture::Cell;
use unstuck_base::words::{capitalised, few};
use unstuck_engines::arrangements::{ArrangementRules, Candidate, Entry, Finding, Open, Painter};
use unstuck_engines::sat::{Model, Solution};

use crate::board;
use crate::evaluate::{Bound, Evaluator};
use crate::file::{Genre, Rule};
use crate::look::Look;
use crate::names::Slot;
use crate::value::Value;
use crate::{GridPuzzle, entered, scene};

/// In steps of the solver.
const A_MOMENT: u64 = 100_000;
const MOST_IN_A_CONFLICT: usize = 8;

pub struct Encoded<'a> {
    pub genre: &'a Genre,
    pub puzzle: &'a GridPuzzle,
    pub model: Model,
    /// Those that the player fills in come first.
    slots: Vec<Slot>,
    shown: usize,
    clues: Vec<(&'a Rule, Bound<'a>)>,
    /// Knows the constants, and words the clues.
    teller: RefCell<Evaluator<'a>>,
    budget: Budget,
}

/// The case that each slot has.
pub type Chosen = Vec<usize>;

impl<'a> Encoded<'a> {
    pub fn new(puzzle: &'a GridPuzzle, budget: &Budget) -> Result<Self> {
        let (genre, mut clues) = (&puzzle.genre, Vec::new());
        let mut writer = Evaluator::new(genre, budget)?;
        writer.has_unknowns = true;
        for unknown in &genre.unknowns {
            writer.named(&unknown.name)?;
        }
        for rule in genre.rules.iter().filter(|rule| rule.checked.is_none()) {
            let guess = rule.is_guess.then(|| writer.model.new_guess());
            writer.each(&rule.each, &mut |writer| {
                let switch = guess.unwrap_or_else(|| writer.model.helper());
                let (excused, items, written) = (writer.model.excuse([!switch]), writer.items, writer.model.size());
                let open_uses = writer.open_uses;
                writer.within(&rule.that.text, |writer| writer.require(&rule.that.tree))?;
                writer.model.end_excuses(excused);
                // A rule that the clues alone meet needs no second look.
                if guess.is_none() && (writer.model.size() > written || writer.open_uses > open_uses) {
                    writer.model.add_clue(switch);
                    clues.push((rule, writer.bound.clone()));
                }
                writer.items = items.max(writer.named_items);
                writer.spend(4)
            })?;
        }
        let mut model = std::mem::replace(&mut writer.model, Model::new(budget)?);
        model.account()?;
        model.patience.sidelines = A_MOMENT;
        if genre.gives_up {
            model.patience.second_solution = A_MOMENT;
        }
        let (mut slots, hidden): (Vec<Slot>, Vec<Slot>) =
            writer.slots.drain(..).partition(|slot| !genre.unknowns[slot.unknown].is_hidden);
        let shown = slots.len();
        slots.extend(hidden);
        // What was worked out from constants alone stays true, and is not worked out again.
        writer.names.retain(|_, (_, is_open)| !*is_open);
        writer.has_unknowns = false;
        Ok(Self { genre, puzzle, model, slots, shown, clues, teller: RefCell::new(writer), budget: budget.clone() })
    }

    pub fn slots(&self) -> &[Slot] {
        &self.slots[..self.shown]
    }

    pub fn look(&self, slot: &Slot, case: usize) -> &'a Look {
        let looks = &self.genre.unknowns[slot.unknown].looks;
        looks.iter().find(|(known, _)| *known == slot.cases[case].0.written()).map_or(&Look::PLAIN, |(_, look)| look)
    }

    pub fn letter(&self, slot: &Slot, case: usize) -> String {
        self.look(slot, case).letter.clone().unwrap_or_else(|| match &slot.cases[case].0 {
            Value::Truth(literal) => if *literal == Model::constant(true) { "#" } else { "." }.to_owned(),
            other => other.to_string(),
        })
    }

    /// An evaluator in which the unknowns are plain values.
    pub fn replaying(&self, chosen: &Chosen) -> Result<Evaluator<'a>> {
        let mut evaluator = Evaluator::new(self.genre, &self.budget)?;
        evaluator.names.clone_from(&self.teller.borrow().names);
        for (index, unknown) in self.genre.unknowns.iter().enumerate() {
            let own = self.slots.iter().zip(chosen).filter(|(slot, _)| slot.unknown == index);
            let values = own.map(|(slot, &case)| (slot.place.clone(), slot.cases[case].0.clone()));
            evaluator.names.insert(&unknown.name, (Value::table(values, Value::of(false)), true));
        }
        Ok(evaluator)
    }

    fn told<T>(&self, clue: usize, tell: impl FnOnce(&mut Evaluator<'a>, &'a Rule) -> Result<T>) -> Result<T> {
        let ((rule, bound), teller) = (&self.clues[clue], &mut *self.teller.borrow_mut());
        teller.bound.clone_from(bound);
        teller.items = teller.named_items;
        tell(teller, rule)
    }

    fn grid(&self, chosen: &Chosen) -> Option<Vec<Vec<String>>> {
        let (board, mut grid) = (self.genre.board, None);
        for (place, (slot, &case)) in self.slots().iter().zip(chosen).enumerate() {
            let Value::Spot(spot) = slot.place else { continue };
            let elsewhere = &self.genre.unknowns[slot.unknown].elsewhere;
            let grid = grid.get_or_insert_with(|| vec![vec![elsewhere.clone(); board.columns]; board.rows]);
            let (spots, letter) = match slot.cases[case].0 {
                Value::Rectangle(first, last) => (board::rectangle(first, last).collect(), (place + 1).to_string()),
                _ => (vec![spot], self.letter(slot, case)),
            };
            for Cell { row, column } in spots.into_iter().filter_map(|spot| board.cell(spot)) {
                if letter != "." || grid[row][column] == *elsewhere {
                    grid[row][column].clone_from(&letter);
                }
            }
        }
        grid
    }

    fn lines(&self, chosen: &Chosen) -> Option<Vec<[String; 2]>> {
        let mut lines = None;
        for (slot, &case) in self.slots().iter().zip(chosen) {
            if let Value::Edge(one, other) = slot.place {
                let times = slot.cases[case].0.number().unwrap_or(1).clamp(0, 9) as usize;
                let ends = std::iter::repeat_with(|| [one, other].map(board::name));
                lines.get_or_insert_with(Vec::new).extend(ends.take(times));
            }
        }
        lines
    }

    /// What is said of some slots that have, or have not, the same value.
    fn finding_in_words(&self, first: Finding, places: Vec<String>) -> String {
        let (slot, many) = (&self.slots[first.slot], places.len() > 1);
        let (value, places) = (&slot.cases[first.option].0, few(places.into_iter()));
        let verb = if many { "are" } else { "is" };
        match (&self.look(slot, first.option).says, value) {
            (Some(says), _) if first.holds => format!("{says} {places}"),
            (Some(says), _) => format!("Rule out that {} {places}", says.to_lowercase()),
            (_, Value::Truth(literal)) if matches!(slot.place, Value::Edge(..)) => {
                format!("{} {places}", if *literal == Model::constant(true) { "Draw" } else { "No line on" })
            }
            (_, Value::Truth(literal)) => {
                format!("{places} {verb} {}", if *literal == Model::constant(true) { "filled" } else { "empty" })
            }
            (_, Value::Rectangle(..)) => {
                format!("The rectangle of {places} {} from {value}", if first.holds { "goes" } else { "does not go" })
            }
            _ => format!("{places} {verb} {}{value}", if first.holds { "" } else { "not " }),
        }
    }
}

impl ArrangementRules for Encoded<'_> {
    type Values = Chosen;

    const IS_TRACED: bool = true;

    fn model(&self) -> &Model {
        &self.model
    }

    fn model_mut(&mut self) -> &mut Model {
        &mut self.model
    }

    fn slot_names(&self) -> Vec<String> {
        self.slots().iter().map(|slot| slot.place.to_string()).collect()
    }

    fn slot_count(&self) -> usize {
        self.shown
    }

    fn decode(&self, solution: &Solution) -> Result<Chosen> {
        let case = |slot: &Slot| slot.cases.iter().position(|case| solution.holds(case.1));
        self.slots.iter().map(case).collect::<Option<_>>().ok_or_else(|| Error::bug("left a place open"))
    }

    fn check(&self, chosen: &Chosen) -> Result<bool> {
        let mut evaluator = self.replaying(chosen)?;
        for (rule, bound) in &self.clues {
            evaluator.bound.clone_from(bound);
            evaluator.items = evaluator.named_items;
            if evaluator.within(&rule.that.text, |it| it.condition(&rule.that.tree))? != Model::constant(true) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn candidates(&mut self, _: &Chosen) -> Result<Vec<Candidate>> {
        let of_slot = |(slot, it): (usize, &Slot)| {
            let cases = it.cases.iter().enumerate();
            cases.map(|(option, case)| Candidate { slot, option, literal: case.1 }).collect::<Vec<_>>()
        };
        Ok(self.slots().iter().enumerate().flat_map(of_slot).collect())
    }

    fn entries(&mut self) -> Result<Vec<Entry>> {
        entered::entries(self)
    }

    fn quote(&self, clue: usize) -> String {
        self.told(clue, |teller, rule| teller.sentence(&rule.says))
            .unwrap_or_else(|_| self.clues[clue].0.says.text.as_str().into())
    }

    fn marks(&self, clue: usize) -> Vec<String> {
        self.told(clue, |teller, rule| Ok(teller.marks(rule))).unwrap_or_default()
    }

    fn givens(&self) -> Vec<usize> {
        (0..self.clues.len()).filter(|&clue| self.clues[clue].0.is_given).collect()
    }

    fn conflict(&self, clues: &[usize]) -> Error {
        let error = |reason: String, clues: &[usize]| {
            Error::unsolvable(reason).marking(clues.iter().flat_map(|&it| self.marks(it)))
        };
        if let [only] = *clues {
            let told = self.told(only, |teller, rule| rule.fails.as_ref().map(|it| teller.sentence(it)).transpose());
            let reason = told.ok().flatten().unwrap_or_else(|| format!("This cannot hold: {}.", self.quote(only)));
            return error(capitalised(&reason), clues);
        }
        // What the board shows is where a slip is, so it is named first; the rules that every board has come last.
        let (shown, general): (Vec<usize>, Vec<usize>) = clues.iter().partition(|&&clue| self.clues[clue].0.is_clue);
        let mut quotes: Vec<String> = Vec::new();
        for quote in shown.iter().chain(&general).map(|&clue| self.quote(clue)) {
            if !quotes.contains(&quote) {
                quotes.push(quote);
            }
        }
        let rest = quotes.split_off(quotes.len().min(MOST_IN_A_CONFLICT)).len();
        quotes.extend((rest > 0).then(|| format!("and {rest} more")));
        let reason = format!("These cannot all hold: {}. Check the marked clues against the game.", quotes.join("; "));
        error(reason, if shown.is_empty() { clues } else { &shown })
    }

    fn caption(&self, _: &Chosen, findings: &[Finding]) -> String {
        let mut groups: Vec<(Finding, Vec<String>)> = Vec::new();
        let what = |it: &Finding| (self.slots[it.slot].unknown, &self.slots[it.slot].cases[it.option].0, it.holds);
        for finding in findings {
            let place = self.slots[finding.slot].place.to_string();
            match groups.iter_mut().find(|(first, _)| what(first) == what(finding)) {
                Some((_, places)) => places.push(place),
                None => groups.push((*finding, vec![place])),
            }
        }
        groups.sort_by_key(|(first, _)| (!first.holds, *what(first).1 == Value::of(false)));
        let sentences: Vec<String> =
            groups.into_iter().map(|(first, places)| self.finding_in_words(first, places)).collect();
        sentences.join(". ")
    }

    fn summary(&self, _: &Chosen) -> Option<String> {
        None
    }

    fn reported(&self, chosen: &Chosen) -> Values {
        Values::Board { grid: self.grid(chosen), lines: self.lines(chosen) }
    }

    fn painter(&self, chosen: &Chosen) -> Painter {
        scene::painter(self, chosen)
    }

    fn with_readings(&self, answer: Answer) -> Answer {
        answer
    }

    fn with_open(&self, answer: Answer, _: &Chosen, open: &Open) -> Answer {
        answer.noting(unstuck_engines::arrangements::drawn_faintly(open))
    }
}
