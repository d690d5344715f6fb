//! Answers, deductions and the table that shows them.

use std::ops::ControlFlow;

use unstuck_base::answer::{Answer, Step};
use unstuck_base::budget::Budget;
use unstuck_base::error::{Error, Result};
use unstuck_base::kind::Options;
use unstuck_base::scene::{Entry, Figure, Mark, Scene, Table};
use unstuck_base::words::listed;
use unstuck_engines::deductions::{explained, uniqueness};
use unstuck_engines::sat::{Deduction, Lit, Outcome, Solution};

use super::encode::Encoded;
use super::{Quiz, letter};

/// Options are cut to this many characters, so that the table stays narrow.
const WIDEST_OPTION: usize = 14;

/// That the question at an index has, or does not have, a letter.
type Fact = (usize, usize, bool);

/// The options of each question.
pub struct Form(Vec<Vec<String>>);

impl Form {
    pub fn scene(&self, known: &[Fact]) -> Scene {
        let letters = self.0.iter().map(Vec::len).max().unwrap_or_default();
        let mut rows: Vec<Vec<Entry>> = Vec::new();
        for (options, number) in self.0.iter().zip(1..) {
            let mut row = vec![Entry { id: id(number - 1), ..Entry::plain(number.to_string()) }, Entry::plain("")];
            let ids = (1..).map(|place| format!("{number}{}", letter(place)));
            row.extend(options.iter().zip(ids).map(|(option, id)| Entry { id, ..Entry::plain(option) }));
            row.resize(letters + 2, Entry::default());
            rows.push(row);
        }
        for &(question, place, holds) in known {
            let row = &mut rows[question];
            for other in (1..=letters).filter(|&other| (other == place) != holds) {
                row[other + 1].mark = Some(Mark::Faint);
            }
            if holds {
                row[1].text = letter(place).into();
            }
        }
        let headings = ["", "Answer"].map(String::from).into_iter().chain((1..=letters).map(|it| letter(it).into()));
        Scene::of(Figure::Table(Table { headings: headings.collect(), rows }))
    }
}

fn id(question: usize) -> String {
    format!("question {}", question + 1)
}

fn caption(facts: &[Fact]) -> String {
    let mut facts = facts.to_vec();
    facts.sort_unstable();
    let sentences = facts.chunk_by(|one, other| one.0 == other.0).map(|facts| match facts.iter().find(|it| it.2) {
        Some(&(question, place, _)) => format!("Question {} is {}.", question + 1, letter(place)),
        None => format!("Question {} is not {}.", facts[0].0 + 1, listed(facts.iter().map(|it| letter(it.1)), "or")),
    });
    sentences.collect::<Vec<_>>().join(" ")
}

impl Quiz {
    pub(super) fn blank(&self) -> Form {
        let short = |option: &String| match option.char_indices().nth(WIDEST_OPTION - 1) {
            Some((end, _)) if option.chars().count() > WIDEST_OPTION => format!("{}…", option[..end].trim_end()),
            _ => option.clone(),
        };
        Form(self.questions.iter().map(|question| question.options.iter().map(short).collect()).collect())
    }

    fn replayed(&self, encoded: &Encoded, solution: &Solution, budget: &Budget) -> Result<Vec<usize>> {
        let answers: Vec<usize> = encoded.choices.iter().map(|choice| solution.of(choice) + 1).collect();
        if self.accepts(&answers, budget)? { Ok(answers) } else { Err(Error::bug("one of its options is false")) }
    }

    fn quote(&self, question: usize) -> String {
        let question = &self.questions[question];
        let given = question.given.map(|given| format!(" (given as {})", letter(given)));
        format!("{}{}", question.heading, given.unwrap_or_default())
    }

    fn impossible(&self, encoded: &Encoded) -> Error {
        let error = Error::unsolvable("No answers make every chosen option true.");
        let Ok(conflict) = encoded.model.conflict() else { return error };
        let quotes: String = conflict.iter().map(|&question| format!("\n  {}", self.quote(question))).collect();
        let what = if conflict.len() == 1 { "This question has no true option" } else { "These questions conflict" };
        error.and(format!("{what}, so look for a slip here:{quotes}")).marking(conflict.into_iter().map(id))
    }

    /// The last scene shows every answer, unless the steps are only a hint.
    fn shown(&self, answers: &[usize], deductions: &[(Vec<usize>, Vec<Fact>)], is_hint: bool) -> Answer {
        let step = |(clues, facts): &(Vec<usize>, Vec<Fact>)| {
            Step::new(caption(facts)).because(clues.iter().map(|&clue| self.quote(clue)).collect())
        };
        let letters: String = answers.iter().map(|&answer| letter(answer)).collect();
        let whole: Vec<Fact> = answers.iter().enumerate().map(|(question, &answer)| (question, answer, true)).collect();
        let (form, learnt) = (self.blank(), Vec::from_iter(deductions.iter().map(|(_, facts)| facts.clone())));
        let scenes = move |made: usize| {
            let known = if made == learnt.len() && !is_hint { whole.clone() } else { learnt[..made].concat() };
            let newest = made.checked_sub(1).into_iter().flat_map(|step| &learnt[step]);
            form.scene(&known).marking(&Vec::from_iter(newest.map(|fact| id(fact.0))), Mark::Active)
        };
        Answer::new(format!("Answers: {letters}"), deductions.iter().map(step).collect(), scenes)
            .with("answers", letters)
    }

    pub(super) fn answer(&self, options: Options, budget: &Budget) -> Result<Answer> {
        let encoded = Encoded::new(self, budget)?;
        let outcome = encoded.model.solve()?;
        let Some(solution) = outcome.solution() else { return Err(self.impossible(&encoded)) };
        let answers = self.replayed(&encoded, solution, budget)?;
        let count = options.count.then(|| encoded.model.count()).transpose()?;
        let mut notes = vec![uniqueness(&outcome, count.as_ref())];
        notes.extend(matches!(outcome, Outcome::Several(_)).then(|| open_questions(&encoded, solution)).flatten());
        notes.extend(self.has_other_text.then(|| "Text above and below the questions was not read.".to_owned()));
        let finished = |deductions: Vec<_>, is_hint: bool| {
            let answer =
                self.shown(&answers, &deductions, is_hint).with("unique", matches!(outcome, Outcome::Unique(_)));
            let answer = count.iter().fold(answer, |answer, count| answer.with_count("count", count));
            notes.iter().fold(answer.with("readings", self.readings.clone()), Answer::noting)
        };
        Ok(explained(options.explain, budget, |most| deductions(&encoded, solution, most), finished))
    }

    pub(super) fn list(&self, budget: &Budget, each: &mut dyn FnMut(Answer) -> ControlFlow<()>) -> Result<()> {
        let (encoded, mut fault) = (Encoded::new(self, budget)?, Ok(()));
        let found = encoded.model.each(|solution| match self.replayed(&encoded, solution, budget) {
            Ok(answers) => each(self.shown(&answers, &[], false)),
            Err(error) => {
                fault = Err(error);
                ControlFlow::Break(())
            }
        })?;
        if found == 0 { Err(self.impossible(&encoded)) } else { fault }
    }
}

fn open_questions(encoded: &Encoded, solution: &Solution) -> Option<String> {
    let chosen: Vec<Lit> = encoded.choices.iter().map(|choice| choice.is(solution.of(choice))).collect();
    let certain = encoded.model.certain(solution, &chosen).ok()?;
    let open = certain.iter().zip(1..).filter(|(truth, _)| truth.is_none()).map(|(_, number): (_, usize)| number);
    let rest = if certain.iter().any(Option::is_some) { "; the others are certain" } else { "" };
    Some(format!("They differ in question {}{rest}.", listed(open, "and")))
}

fn deductions(encoded: &Encoded, solution: &Solution, most: usize) -> Result<Vec<(Vec<usize>, Vec<Fact>)>> {
    let choices = encoded.choices.iter().enumerate();
    let options = choices.flat_map(|(question, choice)| choice.options().iter().zip(1..).map(move |it| (question, it)));
    let (places, facts): (Vec<(usize, usize)>, Vec<Lit>) =
        options.map(|(question, (&literal, place))| ((question, place), literal)).unzip();
    let named = |Deduction { clues, facts }| {
        (
            clues,
            Vec::into_iter(facts).map(|(fact, holds): (usize, bool)| (places[fact].0, places[fact].1, holds)).collect(),
        )
    };
    Ok(encoded.model.explain(solution, &facts, most)?.into_iter().map(named).collect())
}
