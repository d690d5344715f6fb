//! Holds a comparison's own words against the category that it was taken to be about.

use std::ops::Range;

use super::Problem;
use super::lexicon::{Class, Group};
use super::mentions::speaks_of;
use super::pieces::Cutter;
use super::senses::{CONTEST, HEIGHT, Hints, Sense, TIME};
use super::tokens::Token;
use super::wordnet::List;
use crate::scale::{Dimension, Sort, Unit, multiplier};

pub const EITHER_WAY: &str = "may point either way here";

impl Cutter<'_> {
    /// Whether the category runs against the sense's usual way. Where nothing says so or not, that is a fork.
    pub fn is_reversed(&self, sense: &Sense, category: usize, words: Range<usize>, hints: Hints<'_>) -> bool {
        let own = &self.reader.grid.categories[category];
        let says = |wanted: &str| self.words[words.clone()].iter().any(|word| word.is(wanted));
        let turns = || self.forks.turns(words.clone(), EITHER_WAY);
        let Some(scale) = &own.scale else {
            // A file lists values upward. A setter may list them either way.
            return self.reader.is_pasted && turns();
        };
        let (is_in_years, is_depth) = (scale.unit.is_some_and(Unit::is_calendar), own.is_about(Group::AboutDepth));
        match self.reader.sort_of(category, hints) {
            _ if sense.is(&TIME) && own.is_about(Group::AboutPast) => scale.numbers.iter().all(|&it| it > 0.0),
            // Who finished earlier took fewer days, but who started earlier has served more years.
            Sort::Duration if sense.is(&TIME) && is_in_years => !hints.say_a(Group::Ending) && turns(),
            Sort::Moment if says("longer shorter") && is_in_years => !turns(),
            _ if is_depth && sense.is(&HEIGHT) && !says("over under") => {
                says("up down above below beneath underneath") || !turns()
            }
            _ if is_depth => says("up"),
            Sort::Rank if sense.is(&HEIGHT) && hints.say("number numbered") => !turns(),
            // Who finished before another may have scored more.
            Sort::Plain | Sort::Length if sense.is(&TIME) && hints.follow(Group::Placing) => {
                (own.is_about(Group::AboutMerit) || scale.sort == Sort::Length) && !turns()
            }
            Sort::Plain if sense.is(&CONTEST) => {
                let is_merit = own.is_about(Group::AboutMerit) || hints.say_a(Group::AboutMerit);
                let is_golf = own.is_about(Group::AboutFaults)
                    || self.reader.story.groups.has(Group::AboutFaults)
                    || self.reader.story.says_lowest;
                (is_golf || !is_merit) && turns()
            }
            _ => false,
        }
    }

    /// Every word inside a comparison must speak of its category: "more siblings than" is not about ages.
    /// `unit` is that of the comparison's amount.
    pub fn account_for(&self, mut words: Range<usize>, category: usize, unit: Option<Unit>) -> Result<(), Problem> {
        match words.find(|&at| !self.measures(at, category, unit.is_some())) {
            Some(at) => Err(Problem::new(at..at + 1, "is compared, but no category seems to measure it.")),
            None => Ok(()),
        }
    }

    fn measures(&self, at: usize, category: usize, has_unit: bool) -> bool {
        let (word, grid, index) = (&self.words[at], self.reader.grid, &self.reader.index);
        let own = &grid.categories[category];
        let (sort, own_unit) = own.scale.as_ref().map_or((Sort::Plain, None), |scale| (scale.sort, scale.unit));
        let before = self.words[..at].last();
        if speaks_of(own, word) || index.is_companion(category, word) || before.is_some_and(|it| it.is("per")) {
            return true;
        }
        if let Some(said) = Unit::named(&word.key) {
            // "10% more" is a share of the other, unless the values are themselves in percent.
            let is_percent = |unit: Unit| unit.dimension == Dimension::Percent;
            return !is_percent(said) || own_unit.is_some_and(is_percent);
        }
        if !matches!(word.class, Class::Unknown | Class::Kin) || word.number.or(multiplier(&word.key)).is_some() {
            return true;
        }
        if word.is("times") || index.is_cue(word) && (index.speaks_of_a_scale(word) || !has_unit && sort == Sort::Age) {
            return false;
        }
        let is_neutral =
            [Group::MeasureWord, Group::NeutralWord, Group::NeutralNoun].map(|it| word.is_a(it)).contains(&true)
                || word.is_a(Group::Season) && !own.is_about(Group::AboutMerit)
                || word.is_a(Group::NeutralVerb) && (word.is_past() || before.is_some_and(|it| it.is("to")))
                || Sense::of_adjective(word).is_some();
        let is_tied = self.reader.story.has(word) || before.is_some_and(|it| own.has_cue(it));
        // A unit, or the lack of any other amount, leaves no doubt of the category: "9 ounces more gold".
        let is_only_amount = !matches!(sort, Sort::Age | Sort::Moment | Sort::Rank | Sort::Ordinal)
            && grid.listed().iter().filter(|it| it.scale.is_some()).count() <= 1;
        is_neutral || is_tied || (has_unit || is_only_amount) && is_stuff(word)
    }

    /// A bare "more than" takes its measure from the verb: "likes tea more than" has none.
    pub fn require_measure(&self, phrase: &Range<usize>, category: usize) -> Result<(), Problem> {
        let own = &self.reader.grid.categories[category];
        let is_verb = |word: &&Token<'_>| matches!(word.class, Class::Verb | Class::Helper) || word.looks_like_verb();
        let Some(verb) = self.words[..phrase.start].iter().rev().find(is_verb) else { return Ok(()) };
        let is_amount = own.scale.as_ref().is_none_or(|scale| !matches!(scale.sort, Sort::Age | Sort::Moment));
        let is_measured =
            verb.is_a(Group::Measuring) && is_amount || speaks_of(own, verb) || self.reader.story.has(verb);
        if is_measured || self.is_survey || is_amount && self.reader.usage().links(category, verb) {
            return Ok(());
        }
        Err(Problem::new(phrase.clone(), "does not say more of what."))
    }
}

/// Whether the word is a noun for what there can be more of.
fn is_stuff(word: &Token<'_>) -> bool {
    let is = |list: List| list.has(&word.word);
    (is(List::Things) || is(List::Notions) || word.word.ends_with('s'))
        && !is(List::WarningNouns)
        && word.class != Class::Kin
}
