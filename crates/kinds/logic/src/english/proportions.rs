//! Finds comparisons by a factor: "twice as old as", "double what Bob paid", "not as tall as".

use std::ops::Range;

use super::Problem;
use super::comparisons::unordered;
use super::lexicon::Class;
use super::pieces::{Cutter, Part};
use super::senses::{AMOUNT, Hints, Sense};
use crate::fact::Link;
use crate::scale::is_close;

impl Cutter<'_> {
    /// Moves back over "twice" or "three times", and gives the factor.
    fn factor_before(&self, start: &mut usize) -> Option<f64> {
        let mut first = start.checked_sub(1)?;
        let factor = match &*self.word(first)?.word {
            "twice" | "double" | "doubled" | "doubles" => 2.0,
            "thrice" | "triple" | "tripled" | "triples" | "treble" => 3.0,
            "quadruple" | "quadrupled" => 4.0,
            "half" => 0.5,
            "times" => {
                first = first.checked_sub(1)?;
                self.word(first).filter(|word| !word.is_ordinal)?.number?
            }
            _ => return None,
        };
        // "One and a half times", "at least twice" and "more than double" are beyond this.
        let is_part = self
            .before(first)
            .is_some_and(|word| word.is("a an the and than least most over under") || word.number.is_some());
        (!is_part).then(|| *start = first).map(|()| factor)
    }

    /// "twice as old as", "half as many points as", "not as tall as".
    pub fn proportion(&mut self, at: usize) -> Result<(), Problem> {
        let Some((sense, is_up)) = self.word(at + 1).and_then(Sense::of_adjective) else { return Ok(()) };
        let Some(end) = (at + 3..at + 7).find(|&end| self.is(end - 1, "as")) else { return Ok(()) };
        let mut start = at;
        let factor = self.factor_before(&mut start);
        // In "didn't go as far as", the grammar denies "farther than".
        let is_denied = factor.is_none() && self.back(&mut start, "not");
        let is_denied_before = self.words[..start].iter().rev().take(4).any(|word| word.is("not"));
        if factor.is_none() && !is_denied && !is_denied_before || (at..end).any(|at| self.word(at).is_none()) {
            return Ok(());
        }
        let (phrase, hints) = (start..end, Hints { inner: &self.words[at..end], ..self.hints(start..end, None) });
        let (category, is_rising) = self.choose(sense, hints, &phrase).ok_or_else(|| unordered(start..end))?;
        self.account_for(at + 2..end, category, None)?;
        let is_rising = is_rising != self.is_reversed(sense, category, at..end, hints);
        let link = match factor {
            None => self.link(category, Some((is_up == is_rising) != is_denied), None, hints),
            Some(factor) => self.multiple(category, factor).filter(|_| is_up && is_rising),
        };
        self.take_link(phrase, link)
    }

    /// "double what Bob paid", "twice the age of Bob", "half of Bob's score".
    pub fn factor(&mut self, at: usize) -> Result<(), Problem> {
        let (mut start, mut end) = (at + 1, at + 1);
        let Some(factor) = self.factor_before(&mut start) else { return Ok(()) };
        self.on(&mut end, "of");
        let is_measure = |at: usize| {
            let word = self.word(at);
            word.is_some_and(|word| word.is("amount number size") || self.reader.index.speaks_of_a_scale(word))
        };
        if self.is(end, "the") && is_measure(end + 1) && self.is(end + 2, "of") {
            end += 3;
        } else if self.is(end, "that") && self.is(end + 1, "of") {
            end += 2;
        } else if !self.on(&mut end, "what") {
            let is_owned =
                self.words[end..].iter().take_while(|word| word.class != Class::Helper).any(|word| word.is("'s"));
            let is_row = self.is(end, "the") || self.reader.index.find(self.words, end).is_some();
            if !is_owned || !is_row {
                return Ok(());
            }
        }
        let rest = (end..self.words.len()).find(|&at| self.ends_clause(at)).unwrap_or(self.words.len());
        let hints = Hints { inner: &self.words[at + 1..rest], ..self.hints(start..end, None) };
        let (category, _) = self.choose(&AMOUNT, hints, &(start..end)).ok_or_else(|| unordered(start..end))?;
        self.take_link(start..end, self.multiple(category, factor))
    }

    fn multiple(&self, category: usize, factor: f64) -> Option<Link> {
        let own = &self.reader.grid.categories[category];
        let numbers = &own.scale.as_ref().filter(|scale| scale.takes_bare_numbers())?.numbers;
        let holds = |first: usize, second: usize| is_close(numbers[first], factor * numbers[second]);
        Some(Link::new(category, numbers.len(), format!("{factor} times as high in {} as", own.name), holds))
    }

    fn take_link(&mut self, phrase: Range<usize>, link: Option<Link>) -> Result<(), Problem> {
        let link = self.measured(&phrase, link.filter(Link::is_possible))?;
        self.take(phrase, Part::Link(link));
        Ok(())
    }
}
