//! Finds comparisons in an ordered category: "$5 more than", "two days before", "beat", "over 30".

use std::ops::Range;

use super::Problem;
use super::amounts::Amount;
use super::lexicon::{Class, Group};
use super::pieces::{Cutter, Part};
use super::senses::{AMOUNT, CONTEST, Form, Hints, Sense};
use crate::scale::Sort;

pub fn unordered(phrase: Range<usize>) -> Problem {
    Problem::new(phrase, "compares in a way that suits no ordered category.")
}

impl Cutter<'_> {
    pub fn comparison(&mut self, at: usize) -> Result<(), Problem> {
        let key = &self.words[at];
        let Some((mut sense, mut is_up, form)) = Sense::with_form(key) else { return Ok(()) };
        let (mut start, mut end) = (at, at + 1);
        if Sense::is_graded(key) && form == Form::Comparative {
            let Some(than) = self.than_after(at) else { return Ok(()) };
            end = than + 1;
            if let Some((own, is_own_up)) = Sense::of_adjective(&self.words[at + 1]).filter(|_| key.is("more less")) {
                (sense, is_up) = (own, is_up == is_own_up);
            }
        } else if key.is("ahead front short prior lost loses") {
            if !self.on(&mut end, "of to") || key.is("front") && !self.back(&mut start, "in") {
                return Ok(());
            }
        } else if !self.compares(at, form) {
            return Ok(());
        } else if form == Form::Verb && self.on(&mut end, "by") {
            is_up = !is_up;
        }
        let compared = start..end;
        let mut amount = self.amount_before(start, key.is("more less fewer")).or_else(|| self.margin(end));
        match amount.as_ref().map(|amount| amount.words.clone()) {
            Some(words) if words.start < start => start = words.start,
            Some(words) => self.take(words.start - 1..words.end, Part::Nothing),
            None if self.back_over(&mut start, Group::Directly) || self.on(&mut end, "directly immediately") => {
                amount = Some(Amount::steps(1))
            }
            // "The floor below".
            None if form == Form::Comparative && compared.len() == 1 && self.is_the_spot(start) => {
                amount = Some(Amount::steps(1))
            }
            None => _ = self.back_over(&mut start, Group::Somewhere),
        }
        // "Beat two runners" counts rows, and "under 20 m of water" is no bound.
        let is_limit = |limit: &Amount| {
            amount.is_none()
                && !(form == Form::Verb && sense.is(&CONTEST))
                && !(key.is("under") && self.is(limit.words.end, "of"))
        };
        let limit = self.limit(end).filter(is_limit);
        if key.is("over under past") && amount.is_none() && limit.is_none() {
            return Ok(());
        }
        // "Followed the vegan diet".
        let may_be_plain = key.stem == "follow" && amount.is_none() && start == at && self.is(end, "the a an");
        if may_be_plain && self.forks.turns(at..at + 1, "may speak of an order or not") {
            self.take(at..end, Part::Idiom { is_neutral: true });
            return Ok(());
        }
        let phrase = start..limit.as_ref().map_or(end, |limit| limit.words.end);
        let size = amount.as_ref().or(limit.as_ref());
        let hints = self.hints(phrase.clone(), size.and_then(|amount| amount.unit));
        let hints = Hints { limit: limit.as_ref().map(|limit| limit.number), object: self.bare_object(end), ..hints };
        let (category, is_rising) = self.choose(sense, hints, &phrase).ok_or_else(|| unordered(phrase.clone()))?;
        self.account_for(at + 1..compared.end, category, hints.unit)?;
        match size {
            Some(size) => self.account_for(size.words.clone(), category, size.unit)?,
            None if sense.is(&AMOUNT) && compared.len() == 2 => self.require_measure(&phrase, category)?,
            None => {}
        }
        let own = &self.reader.grid.categories[category];
        if let Some(amount) = &mut amount {
            let is_own = self.words[amount.words.clone()].iter().any(|word| own.has_cue(word));
            amount.is_steps &= !(is_own && self.reader.sort_of(category, hints) == Sort::Level);
        }
        let is_greater = (is_up == is_rising) != self.is_reversed(sense, category, compared, hints);
        if let Some(beyond) = limit.and_then(|limit| self.beyond(category, &limit, is_greater)) {
            self.take(phrase, Part::Place(beyond));
            return Ok(());
        }
        let link = self.measured(&phrase, self.link(category, Some(is_greater), amount.as_ref(), hints))?;
        self.take(start..end, Part::Link(link));
        Ok(())
    }

    fn is_the_spot(&self, end: usize) -> bool {
        self.is(end.wrapping_sub(2), "the")
            && self.before(end).is_some_and(|it| it.class == Class::Spot && !it.word.ends_with('s'))
    }

    /// The category of a value that stands here by itself, and not for its row: "before Tuesday", but not "before Tuesday's guest".
    fn bare_object(&self, at: usize) -> Option<usize> {
        let mention = self.reader.index.find(self.words, at)?;
        let is_alone = self.words.get(at + mention.length).is_none_or(|word| !word.is("'s"));
        if let ([thing], true) = (&mention.things[..], is_alone) { Some(thing.category) } else { None }
    }

    /// The "than" that closes a comparative.
    fn than_after(&self, at: usize) -> Option<usize> {
        let is_plain = |&at: &usize| {
            self.word(at).is_some_and(|word| {
                word.number.is_none()
                    && (word.class != Class::Loaded || word.is("away total") || self.reader.index.is_cue(word))
            })
        };
        let than = (at + 1..at + 7).find(|at| !is_plain(at)).filter(|&at| self.is(at, "than"))?;
        // "Closer to Bob than" measures from Bob.
        (!self.is(at, "closer nearer") || than == at + 1).then_some(than)
    }

    /// Whether a preposition or a verb compares two rows here.
    fn compares(&self, at: usize, form: Form) -> bool {
        let is_bound = self.is(at.wrapping_sub(1), "or") && self.ends_clause(at + 1);
        let is_category = form == Form::Verb && self.reader.index.is_cue(&self.words[at]);
        // "Lives behind" leaves the line.
        let is_outside = self.is(at, "behind") && self.is(at.wrapping_sub(1), "lives live lived kept");
        matches!(form, Form::Comparative | Form::Verb)
            && !(is_bound || is_category || is_outside || self.is(at.wrapping_sub(1), "the a an"))
    }

    /// The "by two years" that ends "older than Bob by two years".
    fn margin(&self, from: usize) -> Option<Amount> {
        let end = (from..self.words.len()).find(|&at| self.ends_clause(at)).unwrap_or(self.words.len());
        let is_open = !self
            .pieces
            .iter()
            .any(|piece| matches!(piece.part, Part::Link(_)) && (from..end).contains(&piece.words.start));
        self.amount_before(end, true).filter(|it| is_open && it.words.start > from && self.is(it.words.start - 1, "by"))
    }
}
