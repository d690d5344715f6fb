//! From a model's outcome to an answer that says how sure it is.

use std::ops::ControlFlow;

use num_bigint::BigUint;
use unstuck_base::answer::{Answer, Arrangement, Review, Uniqueness};
use unstuck_base::budget::{Budget, Progress};
use unstuck_base::error::{Error, Result};
use unstuck_base::kind::{Explain, Options};
use unstuck_base::words::counted;

use super::steps::Walk;
use super::{ArrangementRules, Candidate, Entry};
use crate::sat::{Lit, Outcome, Solution};

/// A puzzle that has been searched for a first and a second solution.
pub struct Driver<'a, R> {
    rules: R,
    pub(super) outcome: Outcome,
    budget: &'a Budget,
}

/// What is proven of the puzzle as a whole.
struct Verdict {
    uniqueness: Uniqueness,
    count: Option<BigUint>,
    /// What a narrower reading takes for granted, to follow "One solution fits if".
    condition: String,
}

impl<'a, R: ArrangementRules> Driver<'a, R> {
    pub fn new(rules: R, budget: &'a Budget) -> Result<Self> {
        Ok(Self { outcome: rules.model().solve()?, rules, budget })
    }

    pub fn rules(&self) -> &R {
        &self.rules
    }

    pub fn outcome(&self) -> &Outcome {
        &self.outcome
    }

    pub fn answer(self, options: Options) -> Result<Answer> {
        let verdict = self.verdict(options)?;
        self.answer_with(verdict, options.explain)
    }

    /// The answer of `narrowed`, which is this puzzle on some `condition`. Uniqueness and the count are this one's.
    pub fn answer_assuming(self, narrowed: Self, condition: &str, options: Options) -> Result<Answer> {
        let plain = self.verdict(options)?;
        let is_assumed = plain.uniqueness == Uniqueness::Several && matches!(narrowed.outcome, Outcome::Unique(_));
        if !is_assumed {
            return self.answer_with(plain, options.explain);
        }
        narrowed.answer_with(
            Verdict { uniqueness: Uniqueness::Assumed, condition: condition.into(), ..plain },
            options.explain,
        )
    }

    /// Gives `each` every solution, and fails as [`Self::answer`] does where there is none.
    pub fn list(&self, each: &mut dyn FnMut(Answer) -> ControlFlow<()>) -> Result<()> {
        let uniqueness = self.verdict(Options::default())?.uniqueness;
        if self.rules.is_endless() {
            return Err(Error::invalid("The solutions cannot be listed, since there are infinitely many."));
        }
        let (mut fault, mut number, slots) = (Ok(()), 0_u64, self.rules.slot_count());
        self.rules.model().each(|solution| match self.replayed(solution) {
            Ok(values) => {
                number += 1;
                let summary = self.rules.summary(&values).unwrap_or_else(|| format!("Number {number}"));
                let arrangement = Arrangement::new(Some(self.rules.reported(&values)), uniqueness);
                each(Walk::new(vec![None; slots]).whole(arrangement, summary, self.rules.painter(&values)))
            }
            Err(error) => {
                fault = Err(error);
                ControlFlow::Break(())
            }
        })?;
        fault
    }

    fn solution(&self) -> Result<&Solution> {
        self.outcome.solution().ok_or_else(|| match self.rules.model().conflict() {
            Ok(clues) => self.rules.conflict(&clues),
            Err(_) => Error::unsolvable("The clues cannot all hold. A limit ended the search for those that conflict."),
        })
    }

    fn verdict(&self, options: Options) -> Result<Verdict> {
        self.solution()?;
        let is_endless = self.rules.is_endless();
        let count = (options.count && !is_endless).then(|| self.rules.model().count()).transpose()?;
        let uniqueness = match (&self.outcome, &count) {
            _ if is_endless => Uniqueness::Several,
            (_, Some(count)) if *count == BigUint::from(1_u8) => Uniqueness::Unique,
            (Outcome::Several(_), _) | (_, Some(_)) => Uniqueness::Several,
            (Outcome::Unique(_), _) => Uniqueness::Unique,
            _ => Uniqueness::Unproven,
        };
        Ok(Verdict { uniqueness, count, condition: String::new() })
    }

    fn replayed(&self, solution: &Solution) -> Result<R::Values> {
        let values = self.rules.decode(solution)?;
        if self.rules.check(&values)? { Ok(values) } else { Err(Error::bug("it breaks a clue")) }
    }

    /// Judges the player's entries, and gives those that a solution can be built on.
    fn review(&mut self) -> Result<(Option<Review>, Vec<Entry>)> {
        let entries = self.rules.entries()?;
        if entries.is_empty() {
            return Ok((None, entries));
        }
        let literals: Vec<Lit> = entries.iter().map(|entry| entry.literal).collect();
        let (model, solution) = (self.rules.model(), self.solution()?);
        let solution = model.extended(solution)?;
        let differing: Vec<usize> = (0..literals.len()).filter(|&place| !solution.holds(literals[place])).collect();
        let is_settled = differing.is_empty() || matches!(self.outcome, Outcome::Unique(_)) && !self.rules.is_endless();
        let (impossible, clashing) = if is_settled { (differing, Vec::new()) } else { model.misfits(&literals)? };
        let quotes = |places: &[usize]| places.iter().map(|&place| entries[place].quote.clone()).collect();
        let review = Review::new(entries.len(), quotes(&impossible), quotes(&clashing));
        let is_kept = |(place, _): &(usize, Entry)| !impossible.contains(place) && !clashing.contains(place);
        Ok((Some(review), entries.into_iter().enumerate().filter(is_kept).map(|(_, entry)| entry).collect()))
    }

    fn answer_with(mut self, verdict: Verdict, explain: Explain) -> Result<Answer> {
        let (review, kept) = self.review()?;
        let given: Vec<Lit> = kept.iter().map(|entry| entry.literal).collect();
        let mut solution = self.solution()?.clone();
        if !given.is_empty() {
            solution = self.rules.model().extended(&solution)?;
        }
        if !given.iter().all(|&entry| solution.holds(entry)) {
            solution = self.rules.model().example(&given)?;
        }
        let values = self.replayed(&solution)?;

        let is_several = verdict.uniqueness == Uniqueness::Several;
        let candidates = (is_several || explain != Explain::Nothing).then(|| self.rules.candidates(&values));
        let open = match &candidates {
            Some(Ok(candidates)) if is_several => self.open(&solution, candidates).ok(),
            _ => None,
        };
        let slots = self.rules.slot_count();
        // Where a limit hides which slots differ, none may look certain.
        let mut walk = Walk::new(open.clone().unwrap_or_else(|| vec![is_several.then(Vec::new); slots]));
        walk.is_proven = verdict.uniqueness != Uniqueness::Unproven;

        let standing = self.standing(&verdict);
        let mut arrangement = Arrangement::new(None, verdict.uniqueness);
        arrangement.count = verdict.count.map(|count| count.to_string());
        let mut answer = if explain == Explain::First {
            walk.whole(arrangement, standing.clone(), self.rules.painter(&values))
        } else {
            let summary = self.rules.summary(&values);
            let is_summed_up = verdict.uniqueness == Uniqueness::Unique && summary.is_some();
            arrangement.values = Some(self.rules.reported(&values));
            let headline = headline(&standing, verdict.uniqueness, summary);
            let answer = walk.whole(arrangement, headline, self.rules.painter(&values));
            match &open {
                _ if is_summed_up => answer.noting(format!("This is the only {}.", R::NOUN)),
                Some(open) => self.rules.with_open(answer, &values, open),
                None if is_several => answer.noting("A limit ended the search for what is certain."),
                None => answer,
            }
        };
        answer = answer.standing(standing);
        if let Some(review) = review {
            answer = answer.reviewing(review);
        }
        answer = self.rules.with_readings(answer);

        let (Some(most), Some(candidates)) = (explain.most_steps(), candidates) else { return Ok(answer) };
        if self.budget.has_listener() && explain == Explain::All {
            self.budget.report(Progress::Better(&answer));
        }
        let deduced = candidates.and_then(|all| walk.deduce(&mut self.rules, &values, &solution, &all, &kept, most));
        if deduced.is_err() {
            answer = answer.noting("A limit ended the search for the reasoning.");
        }
        Ok(walk.explain(answer, self.rules.painter(&values), explain == Explain::First, deduced.is_ok()))
    }

    fn open(&self, solution: &Solution, candidates: &[Candidate]) -> Result<Vec<Option<Vec<usize>>>> {
        let (model, literals) = (self.rules.model(), Vec::from_iter(candidates.iter().map(|it| it.literal)));
        let certain = model.certain(&model.extended(solution)?, &literals)?;
        let mut open = vec![Some(Vec::new()); self.rules.slot_count()];
        for (candidate, certain) in candidates.iter().zip(certain) {
            match (certain, &mut open[candidate.slot]) {
                (Some(true), options) => *options = None,
                (None, Some(options)) => options.push(candidate.option),
                _ => {}
            }
        }
        Ok(open)
    }

    /// How many solutions there are, in words that give none of them away.
    fn standing(&self, verdict: &Verdict) -> String {
        let (noun, condition) = (R::NOUN, &verdict.condition);
        match (verdict.uniqueness, &verdict.count) {
            (Uniqueness::Unique, _) => format!("Exactly one {noun} fits"),
            (Uniqueness::Assumed, None) => format!("One {noun} fits if {condition}, and several otherwise"),
            (Uniqueness::Assumed, Some(count)) => format!("{} fit, and one if {condition}", counted(count, noun)),
            (Uniqueness::Several, _) if self.rules.is_endless() => format!("Infinitely many {noun}s fit"),
            (Uniqueness::Several, Some(count)) => format!("{} fit", counted(count, noun)),
            (Uniqueness::Several, None) => format!("Several {noun}s fit"),
            _ => format!("One {noun} fits, but a limit ended the search for another"),
        }
    }
}

fn headline(standing: &str, uniqueness: Uniqueness, summary: Option<String>) -> String {
    match (uniqueness, summary) {
        (Uniqueness::Unique, Some(summary)) => summary,
        (Uniqueness::Several, Some(summary)) => format!("{standing}; this is one. {summary}"),
        (Uniqueness::Several, None) => format!("{standing}; this is one"),
        (_, Some(summary)) => format!("{standing}. {summary}"),
        (_, None) => standing.to_owned(),
    }
}
