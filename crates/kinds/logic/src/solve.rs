//! Solves the clues, and says how sure the answer is and why.

use std::ops::ControlFlow;

use unstuck_base::answer::{Answer, Step};
use unstuck_base::budget::Budget;
use unstuck_base::error::{Error, Result};
use unstuck_base::kind::{Explain, Options};
use unstuck_base::words::{counted, listed};
use unstuck_engines::sat::{Lit, Outcome, Solution};

use super::Logic;
use super::clues::{Clue, Meaning};
use super::encode::Encoding;
use super::fact::{Arrangement, Custom};
use super::grid::Thing;
use super::reading::Reading;
use super::sheet::{Mark, Sheet};

/// Clues under the customs that they turned out to need.
pub struct Settled<'a> {
    logic: &'a Logic,
    clues: &'a [Clue],
    customs: &'static [Custom],
    encoding: Encoding,
    outcome: Outcome,
    /// Under a custom, the clues in their plain meanings. Uniqueness, the count and the list speak of those.
    plain: Option<Box<Settled<'a>>>,
    budget: &'a Budget,
}

impl Logic {
    /// The plain meanings come first. Where they leave several answers and a custom leaves one, it was meant.
    pub fn settle<'a>(&'a self, clues: &'a [Clue], budget: &'a Budget) -> Result<Settled<'a>> {
        let under = |customs: &'static [Custom]| {
            let encoding = Encoding::new(&self.grid, clues, customs, budget)?;
            Ok(Settled { logic: self, clues, customs, outcome: encoding.model.solve()?, encoding, plain: None, budget })
        };
        let plain: Settled<'a> = under(&[])?;
        if !matches!(plain.outcome, Outcome::Several(_)) {
            return Ok(plain);
        }
        let tries: [&[Custom]; 3] = [&[Custom::Distinct], &[Custom::Directly], &[Custom::Distinct, Custom::Directly]];
        let matters = |custom: &Custom| clues.iter().filter_map(Clue::fact).any(|fact| fact.depends_on(*custom));
        let narrowed = tries.into_iter().filter(|customs| customs.iter().all(matters)).map(under);
        match narrowed.flat_map(|settled: Result<Settled<'a>>| settled).find(Settled::is_unique) {
            Some(narrowed) => Ok(Settled { plain: Some(Box::new(plain)), ..narrowed }),
            None => self.require_no_sexes(clues).map(|()| plain),
        }
    }
}

impl Settled<'_> {
    pub fn is_unique(&self) -> bool {
        matches!(self.outcome, Outcome::Unique(_))
    }

    fn solution(&self) -> Result<&Solution> {
        match &self.outcome {
            Outcome::Unique(solution) | Outcome::Several(solution) | Outcome::Unproven(solution) => Ok(solution),
            Outcome::Impossible => Err(self.conflict().with("readings", self.logic.readings(self.clues, self.customs))),
        }
    }

    fn binding(&self) -> Vec<&Clue> {
        self.clues.iter().filter(|clue| clue.is_binding()).collect()
    }

    fn conflict(&self) -> Error {
        let (binding, Ok(core)) = (self.binding(), self.encoding.model.conflict()) else {
            return Error::unsolvable(
                "The clues cannot all hold. A limit ended the search for the ones that conflict.",
            );
        };
        let quotes: Vec<String> = core.iter().map(|&clue| binding[clue].quote()).collect();
        let opening = match quotes.len() {
            1 => "This clue cannot hold, as I read it:".to_owned(),
            count => format!("These {count} clues cannot all hold, though any fewer of them can:"),
        };
        let lines: String = quotes.iter().map(|quote| format!("\n  “{quote}”")).collect();
        let (suspect, advice) = self.logic.least_certain(core.iter().map(|&clue| binding[clue])).unzip();
        let reason = match advice {
            Some(advice) => format!("{advice}\n{opening}{lines}"),
            None => format!("{opening}{lines}\nCheck the wording, and how it was read."),
        };
        // A conflict proves nothing if it rests on a guess, and English that contradicts itself was likely misread.
        let is_misread = suspect.and_then(Clue::reading).is_some_and(Reading::is_guessed)
            || matches!(core[..], [only] if binding[only].fact().is_some());
        let error = if is_misread { Error::invalid(reason) } else { Error::unsolvable(reason) };
        let grid = &self.logic.grid;
        let things = (0..grid.listed).flat_map(|category| (0..grid.rows()).map(move |value| Thing { category, value }));
        let is_named = |&thing: &Thing| core.iter().filter_map(|&clue| binding[clue].fact()).any(|it| it.names(thing));
        let error = error.marking(things.filter(is_named).map(super::sheet::id));
        let error = error.with("conflict", quotes);
        match suspect.or(core.last().map(|&clue| binding[clue])) {
            Some(clue) => error.at(clue.span.clone()),
            None => error,
        }
    }

    /// The solution as a sheet, once it has passed the plain rules.
    fn replayed(&self, solution: &Solution) -> Result<Sheet> {
        let (grid, seats) = (&self.logic.grid, &self.encoding.seats);
        let arrangement: Arrangement = seats.arrangement(solution);
        if !arrangement.is_complete() {
            return Err(Error::bug("two values of one category share a row"));
        }
        for clue in self.clues {
            let holds = match &clue.meaning {
                Meaning::English(reading) => reading.fact.under(self.customs).holds(&arrangement),
                Meaning::Formal(formal) => formal.holds(grid, &arrangement, &Budget::new(Default::default))?,
                _ => true,
            };
            if !holds {
                return Err(Error::bug(format!("it breaks the clue “{}”", clue.quote())));
            }
        }
        Ok(Sheet::new(grid, seats.base, arrangement))
    }

    /// Every value outside the base in every row, with the literal that says so.
    fn cells(&self) -> (Vec<(Thing, usize)>, Vec<Lit>) {
        let (grid, seats) = (&self.logic.grid, &self.encoding.seats);
        let things = grid.things().filter(|thing| thing.category != seats.base);
        things.flat_map(|thing| (0..grid.rows()).map(move |row| ((thing, row), seats.is_in(thing, row)))).unzip()
    }

    pub fn answer(&self, options: Options) -> Result<Answer> {
        let (solution, model) = (self.solution()?, &self.encoding.model);
        let mut sheet = self.replayed(solution)?;
        let (plain, assumptions) =
            (self.plain.as_deref().unwrap_or(self), self.logic.assumptions(self.clues, self.customs));
        let (mut notes, mut options_left) = (assumptions.clone(), None);
        if let Outcome::Several(_) = self.outcome {
            notes.extend(self.logic.least_certain(self.clues.iter()).map(|(_, advice)| advice));
            let (cells, literals) = self.cells();
            match model.certain(solution, &literals) {
                Ok(certain) => {
                    sheet.leave_open(cells.into_iter().zip(certain).filter(|(_, it)| it.is_none()).map(|it| it.0))
                }
                Err(_) => notes.push("A limit ended the search for what is certain.".into()),
            }
            options_left = sheet.options();
            if options.explain != Explain::First {
                notes.extend(sheet.open_notes());
                notes.extend(self.certain_pairs(&sheet));
            }
        }
        let steps = self.steps(solution, options.explain, &mut sheet).unwrap_or_else(|_| {
            notes.push("A limit ended the search for the reasoning.".into());
            Vec::new()
        });
        let count = options.count.then(|| plain.encoding.model.count()).transpose()?;
        let conditions = listed(self.customs.iter().map(|custom| custom.condition()), "and");
        let summary = match (&plain.outcome, &count) {
            (_, Some(count)) if self.plain.is_some() => {
                format!("{} in all; only this one if {conditions}", counted(count, "answer"))
            }
            _ if self.plain.is_some() => format!("One answer fits if {conditions}"),
            (Outcome::Unique(_), _) => "Exactly one answer fits".into(),
            (_, Some(count)) => format!("{} in all; this is one", counted(count, "answer")),
            (Outcome::Several(_), _) => "Several answers fit; this is one".into(),
            _ => "This answer fits; a limit ended the search for another".to_owned(),
        };
        let is_unique = (!matches!(self.outcome, Outcome::Unproven(_))).then(|| plain.is_unique());
        let is_hint = options.explain == Explain::First && !steps.is_empty();
        let rows = sheet.rows();
        let total = steps.len();
        let mut answer =
            Answer::new(
                summary,
                steps,
                move |made| if made == total && !is_hint { sheet.finished() } else { sheet.after(made) },
            );
        answer = answer.with("rows", rows).with("unique", is_unique);
        if !assumptions.is_empty() {
            answer = answer.with("assumptions", assumptions);
        }
        answer = options_left.into_iter().fold(answer, |answer, options| answer.with("options", options));
        answer = count.into_iter().fold(answer, |answer, count| answer.with_count("count", count));
        Ok(notes
            .into_iter()
            .fold(answer, Answer::noting)
            .with("readings", self.logic.readings(self.clues, self.customs)))
    }

    /// Values that surely go together though their row is open, which the table cannot show.
    fn certain_pairs(&self, sheet: &Sheet) -> Option<String> {
        let grid = &self.logic.grid;
        let mut encoding = Encoding::new(grid, self.clues, self.customs, self.budget).ok()?;
        let pairs = sheet.open_pairs();
        let literals: Vec<Lit> = pairs.iter().map(|&(a, b)| encoding.same(a, b)).collect();
        let Outcome::Several(solution) = encoding.model.solve().ok()? else { return None };
        let certain = encoding.model.certain(&solution, &literals).ok()?;
        let mut groups: Vec<Vec<Thing>> = Vec::new();
        for (&(a, b), _) in pairs.iter().zip(certain).filter(|(_, certain)| *certain == Some(true)) {
            match groups.iter_mut().find(|group| group.contains(&a)) {
                Some(group) if group.contains(&b) => {}
                Some(group) => group.push(b),
                None => groups.push(vec![a, b]),
            }
        }
        let group = |group: &Vec<Thing>| {
            format!("{} goes with {}", grid.name(group[0]), listed(group[1..].iter().map(|&it| grid.name(it)), "and"))
        };
        (!groups.is_empty())
            .then(|| format!("Certain all the same: {}.", groups.iter().map(group).collect::<Vec<_>>().join("; ")))
    }

    fn steps(&self, solution: &Solution, explain: Explain, sheet: &mut Sheet) -> Result<Vec<Step>> {
        let Some(most) = explain.most_steps() else { return Ok(Vec::new()) };
        let ((cells, literals), binding) = (self.cells(), self.binding());
        let deductions = self.encoding.model.explain(solution, &literals, most)?;
        let steps = deductions.into_iter().map(|deduction| {
            let marks =
                deduction.facts.iter().map(|&(cell, is_in)| Mark { thing: cells[cell].0, row: cells[cell].1, is_in });
            let caption = sheet.deduce(marks.collect());
            Step::new(caption).because(deduction.clues.iter().map(|&clue| binding[clue].quote()).collect())
        });
        Ok(steps.collect())
    }

    pub fn each(&self, visit: &mut dyn FnMut(Answer) -> ControlFlow<()>) -> Result<()> {
        if let Some(plain) = &self.plain {
            return plain.each(visit);
        }
        self.solution()?;
        let (mut fault, mut number) = (None, 0);
        self.encoding.model.each(|solution| match self.replayed(solution) {
            Ok(sheet) => {
                number += 1;
                let rows = sheet.rows();
                let answer = Answer::new(format!("Answer {number}"), Vec::new(), move |_| sheet.finished());
                visit(answer.with("rows", rows).with("unique", self.is_unique()))
            }
            Err(error) => {
                fault = Some(error);
                ControlFlow::Break(())
            }
        })?;
        fault.map_or(Ok(()), Err)
    }
}
