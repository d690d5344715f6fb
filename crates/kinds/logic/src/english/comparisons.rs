//! Finds comparisons in an ordered category: "$5 more than", "two days before", "twice as old as", "over 30".

use std::ops::Range;

use super::Problem;
use super::amounts::{Amount, readings};
use super::lexicon::Class;
use super::pieces::{Cutter, Part};
use super::relations::{DIRECTLY, SOMEWHERE};
use super::senses::{Hints, ORDER, Sense};
use super::tokens::{Token, tokens};
use crate::fact::{Fact, Link};
use crate::grid::set_of;
use crate::scale::{Sort, Unit, is_close, multiplier};

/// Each adjective of "as … as", before its comparative.
const ADJECTIVES: &str = "old older,young younger,tall taller,short shorter,long longer,heavy heavier,big bigger,\
    large larger,high higher,fast faster,far farther,much more,many more,expensive dearer,early earlier,late later";

pub fn unordered(phrase: Range<usize>) -> Problem {
    Problem::new(phrase, "compares in a way that suits no ordered category.")
}

impl Cutter<'_> {
    /// "twice as old as", "half as many points as", "not as tall as".
    pub fn proportion(&mut self, at: usize) -> Result<(), Problem> {
        let adjective =
            ADJECTIVES.split(',').filter_map(|pair| pair.split_once(' ')).find(|pair| self.is(at + 1, pair.0));
        let Some((sense, is_up)) = adjective.and_then(|pair| Sense::of(&tokens(pair.1)[0])) else { return Ok(()) };
        let Some(end) = (at + 3..at + 6).find(|&end| self.is(end - 1, "as")) else { return Ok(()) };
        let mut start = at;
        let factor = if self.back(&mut start, "twice") {
            Some(2.0)
        } else if self.back(&mut start, "half") {
            Some(0.5)
        } else if self.back(&mut start, "times")
            && let Some(count) = self.before(start).and_then(|word| word.number)
        {
            start -= 1;
            Some(count)
        } else if self.back(&mut start, "not") {
            None
        } else {
            return Ok(());
        };
        if (at..end).any(|at| self.word(at).is_none()) {
            return Ok(());
        }
        let (grid, hints) = (self.reader.grid, self.hints(start..end, None));
        let (category, is_rising) = self.reader.choose(sense, hints).ok_or_else(|| unordered(start..end))?;
        let own = &grid.categories[category];
        let link = match factor {
            None => self.link(category, Some(is_up != is_rising), None, hints),
            Some(factor) => {
                own.scale.as_ref().filter(|scale| is_up && is_rising && scale.takes_bare_numbers()).map(|scale| {
                    let holds =
                        |first: usize, second: usize| is_close(scale.numbers[first], factor * scale.numbers[second]);
                    Link::new(category, grid.rows(), format!("{factor} times as high in {} as", own.name), holds)
                })
            }
        };
        let link = self.measured(&(start..end), link.filter(Link::is_possible))?;
        self.take(start..end, Part::Link(link));
        Ok(())
    }

    pub fn comparison(&mut self, at: usize) -> Result<(), Problem> {
        let key = &self.words[at];
        let Some((mut sense, mut is_up)) = Sense::of(key) else { return Ok(()) };
        let (mut start, mut end) = (at, at + 1);
        let is_graded = key.is("more less fewer worse") || key.word.ends_with("er") && !key.is("after over under");
        if is_graded {
            let is_plain = |&at: &usize| {
                self.word(at).is_some_and(|word| {
                    word.number.is_none()
                        && (word.class != Class::Loaded || word.is("away total") || self.reader.index.is_cue(word))
                })
            };
            end = (end..end + 6).find(|at| !is_plain(at)).unwrap_or(end);
            if !self.on(&mut end, "than") || key.is("closer nearer") && end > at + 2 {
                return Ok(());
            }
            if let Some((own, is_own_up)) = Sense::of(&self.words[at + 1]).filter(|_| key.is("more less")) {
                (sense, is_up) = (own, is_up == is_own_up);
            }
        } else if key.is("ahead front short prior lost") && !self.on(&mut end, "of to")
            || key.is("front") && !self.back(&mut start, "in")
            || key.is("recent recently quickly slowly expensive costly cheap cheaply")
            || self.is(at.wrapping_sub(1), "named the look looks looked")
            || key.is("behind") && self.is(at.wrapping_sub(1), "lives live lived kept")
        {
            return Ok(());
        } else if key.is("followed preceded beaten outscored outweighed trailed") && self.on(&mut end, "by") {
            is_up = !is_up;
        }
        let mut amount = self.amount_before(start, key.is("more less fewer")).or_else(|| self.margin(end));
        match amount.as_ref().map(|amount| amount.words.clone()) {
            Some(words) if words.start < start => start = words.start,
            Some(words) => self.take(words.start - 1..words.end, Part::Nothing),
            None if self.back(&mut start, DIRECTLY) || self.is(end, "directly immediately") => {
                amount = Some(Amount::steps(1))
            }
            None => _ = self.back(&mut start, SOMEWHERE),
        }
        let limit = self.limit(end).filter(|_| amount.is_none());
        if key.is("over under past") && amount.is_none() && limit.is_none() {
            return Ok(());
        }
        let phrase = start..limit.as_ref().map_or(end, |limit| limit.words.end);
        let hints = self.hints(phrase.clone(), amount.as_ref().or(limit.as_ref()).and_then(|amount| amount.unit));
        let hints = Hints { limit: limit.as_ref().map(|limit| limit.number), ..hints };
        let Some((category, is_rising)) = self.reader.choose(sense, hints) else {
            return Err(unordered(phrase));
        };
        let own = &self.reader.grid.categories[category];
        if let Some(amount) = &mut amount {
            let is_own = self.words[amount.words.clone()].iter().any(|word| own.has_cue(word));
            amount.is_steps &= !(is_own && self.reader.sort_of(category, hints) == Sort::Level);
        }
        let is_greater = is_up == is_rising;
        if let Some(beyond) = limit.and_then(|limit| self.beyond(category, &limit, is_greater)) {
            self.take(phrase, Part::Place(beyond));
            return Ok(());
        }
        let link = self.measured(&phrase, self.link(category, Some(is_greater), amount.as_ref(), hints))?;
        self.take(start..end, Part::Link(link));
        Ok(())
    }

    /// "at least $10".
    pub fn bounded(&mut self, at: usize) -> Result<(), Problem> {
        let Some(limit) = self.limit(at + 1) else { return Ok(()) };
        let phrase = at - 1..limit.words.end;
        let hints = Hints { limit: Some(limit.number), ..self.hints(phrase.clone(), limit.unit) };
        let (category, _) = self.reader.choose(&ORDER, hints).ok_or_else(|| unordered(phrase.clone()))?;
        if let Some(beyond) = self.beyond(category, &limit, self.is(at, "most")) {
            self.take(at - 1..at, Part::Not);
            self.take(at..phrase.end, Part::Place(beyond));
        }
        Ok(())
    }

    /// That a row's value is above the limit, or below it.
    fn beyond(&self, category: usize, limit: &Amount, is_above: bool) -> Option<Fact> {
        let own = &self.reader.grid.categories[category];
        own.scale.as_ref().filter(|scale| scale.takes_bare_numbers())?;
        let (numbers, wanted) = readings(self.reader.grid, category, Some(limit)).swap_remove(0);
        let set =
            set_of(numbers.len(), |value| !is_close(numbers[value], wanted) && (numbers[value] > wanted) == is_above);
        Some(Fact::among(
            category,
            set,
            format!("{} {wanted} in {}", if is_above { "above" } else { "below" }, own.name),
        ))
    }

    /// The "by two years" that ends "older than Bob by two years".
    fn margin(&self, from: usize) -> Option<Amount> {
        let end = (from..self.words.len()).find(|&at| self.words[at].is(", and but ;")).unwrap_or(self.words.len());
        let is_open = !self
            .pieces
            .iter()
            .any(|piece| matches!(piece.part, Part::Link(_)) && (from..end).contains(&piece.words.start));
        self.amount_before(end, true).filter(|it| is_open && it.words.start > from && self.is(it.words.start - 1, "by"))
    }

    /// The number in "older than 30" or "more than $5".
    fn limit(&self, start: usize) -> Option<Amount> {
        let is_sign = |word: &Token<'_>| !word.is_spelled() && Unit::named(&word.key).is_some();
        let at = start + usize::from(self.word(start).is_some_and(is_sign));
        self.word(at).filter(|word| word.number.is_some() && !word.is_ordinal && !word.is("one"))?;
        let end = at + 1 + usize::from(self.word(at + 1).is_some_and(|word| multiplier(&word.key).is_some()));
        let has_noun = self.word(end).is_some_and(|word| {
            Unit::named(&word.key).is_some() || self.reader.index.is_cue(word) && !word.word.ends_with("ed")
        });
        self.amount_before(end + usize::from(has_noun), true).map(|amount| Amount { is_steps: false, ..amount })
    }
}
