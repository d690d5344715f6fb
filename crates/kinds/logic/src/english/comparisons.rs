//! Finds comparisons in an ordered category: "$5 more than", "two days before", "beat", "over 30".

use std::ops::Range;

use super::Problem;
use super::amounts::Amount;
use super::lexicon::{Class, Group};
use super::mentions::speaks_of;
use super::pieces::{Cutter, Part};
use super::senses::{AMOUNT, CONTEST, Form, HEIGHT, Hints, Sense, TIME};
use super::wordnet::List;
use crate::scale::{Dimension, Sort, Unit, multiplier};

const EITHER_WAY: &str = "may point either way here";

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
            None => _ = self.back_over(&mut start, Group::Somewhere),
        }
        let limit = self.limit(end).filter(|_| amount.is_none());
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
        let hints = Hints { limit: limit.as_ref().map(|limit| limit.number), ..hints };
        let (category, is_rising) = self.choose(sense, hints, &phrase).ok_or_else(|| unordered(phrase.clone()))?;
        self.account_for(at + 1..compared.end, category, hints.unit)?;
        match size {
            Some(size) => self.account_for(size.words.clone(), category, size.unit)?,
            None if std::ptr::eq(sense, &AMOUNT) && compared.len() == 2 => self.require_measure(&phrase, category)?,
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

    /// Whether the category runs against the sense's usual way. Where nothing says so or not, that is a fork.
    pub fn is_reversed(&self, sense: &Sense, category: usize, words: Range<usize>, hints: Hints<'_>) -> bool {
        let own = &self.reader.grid.categories[category];
        let says = |wanted: &str| self.words[words.clone()].iter().any(|word| word.is(wanted));
        let sort = self.reader.sort_of(category, hints);
        if std::ptr::eq(sense, &TIME) {
            own.is_about(Group::AboutPast) && own.scale.as_ref().is_some_and(|it| it.numbers.iter().all(|&it| it > 0.0))
        } else if std::ptr::eq(sense, &HEIGHT) && own.is_about(Group::AboutDepth) && !says("over under") {
            says("up down above below beneath underneath") || !self.forks.turns(words, EITHER_WAY)
        } else if own.is_about(Group::AboutDepth) {
            says("up")
        } else if std::ptr::eq(sense, &HEIGHT) && sort == Sort::Rank && hints.say("number numbered") {
            !self.forks.turns(words, EITHER_WAY)
        } else if std::ptr::eq(sense, &CONTEST) && sort == Sort::Plain {
            let is_merit = own.is_about(Group::AboutMerit) || hints.say_a(Group::AboutMerit);
            let is_sure =
                is_merit && !own.is_about(Group::AboutFaults) && !self.reader.story.groups.has(Group::AboutFaults);
            !is_sure && self.forks.turns(words, EITHER_WAY)
        } else {
            false
        }
    }

    /// Every word inside a comparison must speak of its category: "more siblings than" is not about ages.
    /// `unit` is that of the comparison's amount.
    pub fn account_for(&self, words: Range<usize>, category: usize, unit: Option<Unit>) -> Result<(), Problem> {
        let (grid, index) = (self.reader.grid, &self.reader.index);
        let own = &grid.categories[category];
        let (sort, own_unit) = own.scale.as_ref().map_or((Sort::Plain, None), |scale| (scale.sort, scale.unit));
        let is_only_count = sort == Sort::Plain && grid.listed().iter().filter(|it| it.scale.is_some()).count() <= 1;
        let is_percent = |unit: Option<Unit>| unit.is_some_and(|unit| unit.dimension == Dimension::Percent);
        let is_accounted = |&at: &usize| {
            let word = &self.words[at];
            let is_neutral = [Group::MeasureWord, Group::NeutralWord, Group::NeutralNoun, Group::Season];
            if speaks_of(own, word) || index.is_companion(category, word) {
                true
            } else if let Some(said) = Unit::named(&word.key) {
                // "10% more" is a share of the other, unless the values are themselves in percent.
                !is_percent(Some(said)) || is_percent(own_unit)
            } else if !matches!(word.class, Class::Unknown | Class::Kin)
                || word.number.is_some()
                || multiplier(&word.key).is_some()
            {
                true
            } else if word.is("times") || index.speaks_of_a_scale(word) && index.is_cue(word) {
                false
            } else {
                is_neutral.into_iter().any(|group| word.is_a(group))
                    || word.is_a(Group::NeutralVerb) && (word.is_past() || self.words[at - 1].is("to"))
                    || Sense::of_adjective(word).is_some()
                    || self.reader.story.has(word)
|| own.has_cue(&self.words[at - 1])
// The unit leaves no doubt of the category: "9 ounces more gold".
                    || unit.is_some() && List::Things.has(&word.word)
                    // The puzzle's one count, under another name.
                    || is_only_count && word.word.ends_with('s') && !List::WarningNouns.has(&word.word)
            }
        };
        match words.into_iter().find(|at| !is_accounted(at) && !self.words[..*at].last().is_some_and(|it| it.is("per")))
        {
            Some(at) => Err(Problem::new(at..at + 1, "is compared, but no category seems to measure it.")),
            None => Ok(()),
        }
    }

    /// A bare "more than" takes its measure from the verb: "likes tea more than" has none.
    fn require_measure(&self, phrase: &Range<usize>, category: usize) -> Result<(), Problem> {
        let own = &self.reader.grid.categories[category];
        let is_verb =
            |word: &&super::Token<'_>| matches!(word.class, Class::Verb | Class::Helper) || word.looks_like_verb();
        match self.words[..phrase.start].iter().rev().find(is_verb) {
            Some(verb) if !verb.is_a(Group::Measuring) && !speaks_of(own, verb) => {
                let is_tied =
                    self.is_survey || self.reader.usage().links(category, verb) || self.reader.story.has(verb);
                is_tied.then_some(()).ok_or_else(|| Problem::new(phrase.clone(), "does not say more of what."))
            }
            _ => Ok(()),
        }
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
