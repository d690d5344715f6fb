//! Accounts for every word that is no part of a value or a relation.
//!
//! A word passes if it is known to be neutral, if the puzzle ties it to the category that it stands by, or if its part of
//! speech and its slot leave it no way to change the meaning. Any other word is a doubt.

use std::ops::Range;

use unstuck_base::words::{nearest, quoted};

use super::Problem;
use super::lexicon::{Class, Group, neutral_words};
use super::mentions::speaks_of;
use super::pieces::Part;
use super::senses::Sense;
use super::slots::{Line, Slot, before};
use super::tokens::Token;
use super::wordnet::{List, is_english};
use crate::scale::{Sort, Unit, multiplier};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Suspicion {
    /// Nothing says what it does.
    Unknown,
    /// It sounds like a denial, but may be what the puzzle is about.
    Denial,
    /// It is a denial.
    SureDenial,
    TwoPeople,
}

/// Words that may deny or change the piece that they bear on.
#[derive(Clone, Debug)]
pub struct Doubt {
    pub words: Range<usize>,
    pub target: Option<usize>,
    pub suspicion: Suspicion,
}

#[derive(Default)]
pub struct Account {
    /// At most one for each piece.
    pub doubts: Vec<Doubt>,
    /// A word that passed on less than the others.
    pub guess: Option<usize>,
}

enum Verdict {
    Neutral,
    /// Very likely neutral.
    Guessed,
    Doubted(Suspicion),
}

use Verdict::{Doubted, Guessed, Neutral};

const UNKNOWN: Verdict = Doubted(Suspicion::Unknown);

fn passed(is_neutral: bool) -> Verdict {
    if is_neutral { Neutral } else { UNKNOWN }
}

impl Line<'_> {
    pub fn account(&self) -> Result<Account, Problem> {
        self.refuse_relative_rank()?;
        let (mut account, mut doubts) = (Account::default(), Vec::new());
        for (at, piece) in self.pieces.iter().enumerate() {
            match self.verdict(at)? {
                Neutral => {}
                Guessed => account.guess = Some(piece.words.start),
                Doubted(suspicion) => {
                    doubts.push(Doubt { words: piece.words.clone(), target: self.target(at), suspicion })
                }
            }
        }
        // "Hates to miss tea" and "never refuses tea" deny twice.
        let is_lone = doubts.len() == 1 && !(0..self.pieces.len()).any(|at| self.is_not(at));
        for mut doubt in doubts.into_iter().chain(self.second_people()) {
            if doubt.suspicion == Suspicion::SureDenial && !is_lone {
                doubt.suspicion = Suspicion::Denial;
            }
            match account.doubts.iter_mut().find(|known| known.target == doubt.target) {
                Some(known) if known.suspicion == Suspicion::SureDenial => {}
                Some(known) => {
                    known.words = known.words.start.min(doubt.words.start)..known.words.end.max(doubt.words.end);
                    known.suspicion =
                        if doubt.suspicion == Suspicion::Unknown { known.suspicion } else { doubt.suspicion };
                }
                None => account.doubts.push(doubt),
            }
        }
        Ok(account)
    }

    /// "The first to finish after Bob" and "the oldest after Bob" count from Bob.
    fn refuse_relative_rank(&self) -> Result<(), Problem> {
        for link in (0..self.pieces.len()).filter(|&at| matches!(self.part(at), Some(Part::Link(_)))) {
            let is_between =
                |&at: &usize| self.is_nominal(at) || self.is(at, "to") || self.is(before(at), "to") && self.is_verb(at);
            let Some(rank) = (0..link).rev().find(|at| !is_between(at)).filter(|&at| self.is_about_values(at)) else {
                continue;
            };
            let is_rank =
                |word: &Token<'_>| word.is_ordinal || word.is("last") || Sense::of_superlative(word).is_some();
            let said = &self.words[self.pieces[rank].words.clone()];
            if said.iter().any(is_rank) && !said.iter().any(|word| word.is_capital() && word.number.is_none()) {
                let words = self.pieces[rank].words.start..self.pieces[link].words.end;
                return Err(Problem::new(words, "may count from another row, and I cannot tell how."));
            }
        }
        Ok(())
    }

    fn verdict(&self, at: usize) -> Result<Verdict, Problem> {
        let Some(word) = self.word(at) else { return Ok(Neutral) };
        Ok(match self.pieces[at].part {
            Part::Idiom { is_neutral: true } => Neutral,
            Part::Idiom { is_neutral: false } => Doubted(Suspicion::Denial),
            Part::Word(Class::Helper) if word.is("can would") => {
                let is_conditional = self.pieces.iter().any(|piece| matches!(piece.part, Part::If(_)));
                passed(
                    self.is_not(at + 1)
                        || self.is_naming(at)
                        || is_conditional
                        || word.is("can") && self.is(at + 1, "be") && self.is_verb(at + 2),
                )
            }
            Part::Word(Class::Preposition) => self.preposition(at, word),
            Part::Word(Class::Unknown) if word.is_a(Group::Particle) && self.slot(at) != Slot::Attribute => {
                self.preposition(at, word)
            }
            _ if self.is_open(at) => return self.open_word(at, word),
            _ => Neutral,
        })
    }

    fn preposition(&self, at: usize, word: &Token<'_>) -> Verdict {
        let next = at + 1 + usize::from(self.is(at + 1, "the"));
        let scale = self.value(next).and_then(|thing| self.reader.grid.categories[thing.category].scale.as_ref());
        let follows_helper = self.class(before(at)) == Some(Class::Helper) || self.is_not(before(at));
        if word.is_a(Group::Particle) {
            let opens_list = at == 0 && word.is("out") && self.is(1, "of");
            passed(opens_list || self.reader.index.is_cue(word) || self.is_naming(at) && self.is_story_verb(before(at)))
        } else if word.is("to") && self.begins_predicate(at + 1) {
            // "Plans to get a dog" does not get one.
            let is_done = self.is_a(before(at), Group::Achieving)
                || self.is_naming(at)
                || self.reader.story.has(&self.words[self.pieces[at + 1].words.start]);
            passed(is_done || !self.is_about_values(self.run(at).end))
        } else if let Some(scale) = scale.filter(|_| next == at + 1) {
            // "About $8" and "from $8" are not $8, nor is "won by 10" a score, nor "for 20 years" an age.
            passed(match &*word.word {
                "from" => scale.sort != Sort::Money && !self.is(at + 2, "on"),
                "for" => scale.sort != Sort::Age,
                "by" => {
                    scale.sort == Sort::Moment
                        || self.word(at + 2).is_some_and(|it| List::People.has(&it.word) || it.is("people"))
                }
                _ => word.is("at in on of with as to into during"),
            })
        } else if word.is("by") && follows_helper && self.is(at + 1, "the") {
            // "Is by the house" is beside it.
            passed(!self.reader.is_spatial && self.reader.grid.listed().iter().any(|it| it.scale.is_some()))
        } else {
            // "Has on cat" is a slip.
            passed(
                !(word.is("against") && follows_helper
                    || word.is("on") && self.is(before(at), "has have had") && !self.is(at + 1, "a an the")),
            )
        }
    }

    fn is_story_verb(&self, at: usize) -> bool {
        self.word(at).is_some_and(|word| self.reader.story.has(word))
    }

    fn open_word(&self, at: usize, word: &Token<'_>) -> Result<Verdict, Problem> {
        if word.class == Class::Person && !self.follows_same(at) {
            return Ok(Neutral);
        }
        let (slot, grid) = (self.slot(at), self.reader.grid);
        let category = self.target(at).and_then(|target| self.category(target));
        if self.is_own_name(at, word) {
            return Err(Problem::new(self.pieces[at].words.clone(), "is compared, but no category measures it."));
        }
        if category.is_some_and(|it| speaks_of(&grid.categories[it], word)) {
            return Ok(Neutral);
        }
        if self.follows_same(at) {
            let is_row = matches!(word.class, Class::Person | Class::Spot) || self.reader.index.is_cue(word);
            return Ok(passed(is_row || self.reader.usage().is_row_noun(word)));
        }
        if let Some(verdict) = self.listed_word(at, word, slot, category) {
            return Ok(verdict);
        }
        if grid.listed().iter().any(|it| speaks_of(it, word)) && (slot != Slot::Verb || !is_warning(word, slot)) {
            return Ok(Neutral);
        }
        let is_name = word.is_capital() && self.reader.index.has_case && (at > 0 || !is_english(&word.word));
        if is_name && word.is_spelled() {
            return self.outsider(at, word, slot);
        }
        if is_warning(word, slot) {
            let is_verb_of_link = slot == Slot::Verb && self.is_relation(at + 1);
            let is_tied = is_verb_of_link || category.is_some_and(|it| self.reader.usage().links_surely(it, word));
            // "The *protest* that was held in May", "the one who prefers city *breaks*".
            let is_row =
                slot == Slot::Noun && self.is_naming(at) && !self.is(at + 1, "of to on") && !word.is_a(Group::Warning);
            let is_sort = slot == Slot::Head
                && word.word.ends_with('s')
                && self.is_closing(at)
                && self.is_verb(before(before(at)));
            let is_subject = slot == Slot::Head
                && self.is_closing(at)
                && self.begins_predicate(at + 1)
                && !List::People.has(&word.word);
            let is_thing =
                is_row || (is_sort || is_subject) && (List::Things.has(&word.word) || List::Notions.has(&word.word));
            return Ok(if is_tied || is_thing { Guessed } else { Doubted(Suspicion::Denial) });
        }
        if self.reader.story.has(word) {
            return Ok(Neutral);
        }
        if !is_english(&word.word) {
            self.refuse_slip(at, word)?;
        }
        let is_tied = category.is_some_and(|it| self.reader.usage().links(it, word));
        Ok(self.by_part_of_speech(at, word, slot, is_tied))
    }

    fn follows_same(&self, at: usize) -> bool {
        matches!(self.part(before(self.phrase(at).start)), Some(Part::Together))
    }

    /// "Ann's name is longer than".
    fn is_own_name(&self, at: usize, word: &Token<'_>) -> bool {
        word.key == "name" && self.is_relation(self.run(at).end) && self.class(before(at)) == Some(Class::Article)
    }

    /// The verdict on a word that `words/classes.txt` has for this slot.
    fn listed_word(&self, at: usize, word: &Token<'_>, slot: Slot, category: Option<usize>) -> Option<Verdict> {
        let usage = || self.reader.usage();
        if word.is_a(Group::Denying) {
            return Some(match category {
                Some(it) if usage().links_surely(it, word) => Guessed,
                Some(it)
                    if usage().has_other_verb(it, word)
                        && !usage().names_a_row(it, word)
                        && !self.reader.story.has(word)
                        && matches!(slot, Slot::Verb | Slot::Bare) =>
                {
                    Doubted(Suspicion::SureDenial)
                }
                _ => Doubted(Suspicion::Denial),
            });
        }
        if slot == Slot::Verb && word.is_a(Group::Parting) && self.has_direct_object(at) {
            let is_tied = self.reader.story.has(word) || category.is_some_and(|it| usage().links(it, word));
            return Some(if is_tied { Guessed } else { Doubted(Suspicion::Denial) });
        }
        let is_participle = word.is_past() || word.word.ends_with("ing");
        let is_neutral_verb = word.is_a(Group::NeutralVerb) || word.is_a(Group::Copula);
        let is_indefinite = self.is(before(self.phrase(at).start), "a an");
        let is_neutral = match slot {
            // "Does note drink" is a slip.
            Slot::Verb
                if self.class(before(at)) == Some(Class::Helper)
                    && self.class(at + 1) == Some(Class::Verb)
                    && !is_participle =>
            {
                false
            }
            Slot::Verb => is_neutral_verb || word.is_a(Group::NeutralWord) || word.is_a(Group::Person),
            // "Was in place" has no value for its place.
            Slot::Bare if word.class == Class::Spot && !self.is_measure(at) => {
                self.is_relation(at + 1) || self.is(at + 1, "number #")
            }
            // "A thing about", "a mile from".
            Slot::Noun
                if is_indefinite
                    && self.is(at + 1, "about for to on from")
                    && !word.is_a(Group::Spot)
                    && !List::People.has(&word.word) =>
            {
                false
            }
            _ if word.is_a(Group::Warning) => slot == Slot::Attribute && word.is_a(Group::NeutralWord),
            _ => {
                [Group::NeutralNoun, Group::NeutralWord, Group::Season, Group::Spot, Group::Title]
                    .into_iter()
                    .any(|it| word.is_a(it))
                    || is_neutral_verb && is_participle
                    || word.is_a(Group::Somewhere) && self.is_relation(self.run(at).end)
                    || !word.is_spelled()
                    || self.is(before(at), "per")
                    || Unit::named(&word.key).is_some()
                    || multiplier(&word.key).is_some()
            }
        };
        // "The *house* cats", "the lemon *drinks* from": a noun that only looks like a verb.
        let is_neutral_noun = slot == Slot::Verb
            && word.is_a(Group::NeutralNoun)
            && !is_participle
            && self.is_about_values(before(at))
            && !self.is_bare_name(before(at));
        (is_neutral || is_neutral_noun).then_some(Neutral)
    }

    /// Whether a value that is no amount is this verb's object: "sold the cat", but not "sold for $5" or "lost 3 pounds".
    fn has_direct_object(&self, at: usize) -> bool {
        let end = self.run(at).end;
        let is_thing = self.value(end).is_some_and(|it| self.reader.grid.categories[it.category].scale.is_none());
        let is_passive = self.is_a(before(at), Group::Copula) && self.word(at).is_some_and(Token::is_past);
        is_thing && !is_passive && (at + 1..end).all(|at| self.class(at) != Some(Class::Preposition))
    }

    /// A name that is no value.
    fn outsider(&self, at: usize, word: &Token<'_>, slot: Slot) -> Result<Verdict, Problem> {
        let is_part_of_name = matches!(slot, Slot::Head | Slot::Modifier);
        if self.reader.story.has(word) || is_part_of_name && at > 0 || word.word.len() == 1 && slot == Slot::Attribute {
            return Ok(Neutral);
        }
        self.refuse_slip(at, word)?;
        // "The farm Michael will dust".
        let is_in_description = self.is_naming(at) && self.is_open(before(at)) && self.begins_predicate(at + 1);
        let is_noun = matches!(slot, Slot::Noun | Slot::Attribute)
            && (self.is_naming(at) && is_english(&word.word) || !word.text.contains(char::is_lowercase));
        let is_receiver =
            self.is_verb(before(at)) && self.class(at + 1) == Some(Class::Article) && !self.is(at + 1, "'s");
        if is_in_description || is_noun || is_receiver || self.reader.usage().is_bystander(word) {
            return Ok(Guessed);
        }
        Err(self.unlisted(at, word))
    }

    fn unlisted(&self, at: usize, word: &Token<'_>) -> Problem {
        let grid = self.reader.grid;
        let advice = match nearest(word.text, grid.things().map(|thing| &*grid.value(thing).text)) {
            Some(value) => format!("Did you mean {}?", quoted(value)),
            None => "Add it to its category, or use the listed word for it.".into(),
        };
        Problem::mended(self.pieces[at].words.clone(), format!("is not a listed value. {advice}"))
    }

    /// A value with a slip of the pen in it must not pass for scenery.
    fn refuse_slip(&self, at: usize, word: &Token<'_>) -> Result<(), Problem> {
        let is_slip = word.key.len() >= 3 && self.reader.index.first_keys().any(|key| is_slip_for(&word.key, key));
        if is_slip { Err(self.unlisted(at, word)) } else { Ok(()) }
    }

    /// The verdict on a word that is on no list of ours. `is_tied` says that the clues use it for this category.
    fn by_part_of_speech(&self, at: usize, word: &Token<'_>, slot: Slot, is_tied: bool) -> Verdict {
        let is = |list: List| list.has(&word.word);
        let is_noun = is(List::Things) || is(List::People) || is(List::Notions);
        let (is_naming, is_closing) = (self.is_naming(at), self.is_closing(at));
        let is_row_noun = || self.reader.usage().is_row_noun(word);
        let is_repeated = !self.reader.index.is_rare(word);
        let opener = before(self.phrase(at).start);
        let is_owned = self.is(opener, "'s");
        let is_misspelt =
            || word.key.len() > 5 && !is_english(&word.word) && neutral_words().any(|it| is_slip_for(&word.key, it));
        let guessed = |is_likely: bool| if is_likely { Guessed } else { UNKNOWN };
        match slot {
            _ if is_naming && is_misspelt() => Guessed,
            Slot::Verb if self.is_relation(at + 1) => Neutral,
            // After a value, a plural may be taken for a verb: "the lemon *cakes* from".
            Slot::Verb if is_noun && !word.is_past() && is_row_noun() => Neutral,
            Slot::Verb => {
                let is_dated = self.target(at).is_some_and(|it| self.is_ordered(it) && self.is(before(it), "in on at"));
                let is_passive = word.is_past()
                    && self.is(at + 1, "by")
                    && (is(List::Actions) || self.is_bare_name(self.run(at).end));
                guessed(is_tied && is(List::Actions) || (is_tied || is_naming) && (is_dated || is_passive))
            }
            _ if self.is_measure(at) => passed(is_noun || is(List::Adjectives) || is_repeated),
            Slot::Attribute
                if self.word(self.phrase(at).end - 1).is_some_and(|it| self.reader.index.is_cue(it))
                    && is_english(&word.word) =>
            {
                Guessed
            }
            Slot::Head if self.is_ordered(opener) => {
                let last = self.word(self.phrase(at).end - 1);
                passed(is_noun || is_closing || is_tied || last.is_some_and(|it| it.word.ends_with('s')))
            }
            Slot::Head if is(List::People) => passed(is_closing || is_doer(word) || is_row_noun() || is_tied),
            Slot::Head => {
                passed(is_noun || is_row_noun() || is_tied || is_closing && (is_repeated || is(List::Adjectives)))
            }
            Slot::Modifier => passed(is_noun || is(List::Adjectives) || is_tied),
            Slot::Noun if is_naming && !self.is(at + 1, "of to") => {
                passed(is_noun || is_tied || self.is(opener, "the"))
            }
            Slot::Noun if self.follows_count(at) || is_row_noun() || is_doer(word) => Neutral,
            Slot::Noun if is_owned || is_closing => passed(is_noun || is_tied),
            Slot::Noun if is(List::People) => {
                guessed(self.is_a(before(opener), Group::Copula) && !self.is(at + 1, "of to"))
            }
            Slot::Noun => {
                // "A ticket for" turns on its noun more than "a box of" or "the box from" does.
                let is_loose = self.is(opener, "a an") && !self.is(at + 1, "of") && !word.is_a(Group::NeutralVerb);
                guessed(is(List::Things) && !is_loose || is_naming && is_noun || is_tied)
            }
            Slot::Attribute => {
                let is_described = is_naming || is_closing || is_owned || self.follows_count(at);
                guessed(
                    is_described && (is_noun || is(List::Adjectives) || is_repeated)
                        || is_tied
                        || is_repeated && is_english(&word.word)
                        || is_row_noun(),
                )
            }
            Slot::Bare if is_closing => guessed(is_noun || is(List::Adjectives) || is_repeated),
            Slot::Bare => guessed(is_naming && is_noun || is_tied && (is_noun || is_repeated)),
        }
    }

    fn is_ordered(&self, at: usize) -> bool {
        self.category(at).is_some_and(|it| self.reader.grid.categories[it].scale.is_some())
    }

    /// "14 ounces of *gold*", "$28 per *share*".
    fn is_measure(&self, at: usize) -> bool {
        let (value, opener) = (before(self.run(at).start), before(self.phrase(at).start));
        let has_unit = opener > value.wrapping_add(1) || self.pieces.get(value).is_some_and(|it| it.words.len() > 1);
        self.is_ordered(value)
            && self.is_about_values(value)
            && (self.is(opener, "of per") || self.is(opener, "in") && has_unit)
            && (value + 1..opener).all(|at| self.is_nominal(at))
    }

    /// "three different *apps*", "the four *hikers*".
    fn follows_count(&self, at: usize) -> bool {
        let opener = before(self.phrase(at).start);
        matches!(self.part(opener), Some(Part::Different)) || self.word(opener).is_some_and(|it| it.number.is_some())
    }
}

fn is_warning(word: &Token<'_>, slot: Slot) -> bool {
    let is_verb = slot == Slot::Verb || word.is_past() || word.word.ends_with("ing") && !List::Things.lists(&word.word);
    word.is_a(Group::Warning) || if is_verb { List::WarningVerbs } else { List::WarningNouns }.has(&word.word)
}

/// Whether the word is for one who does something neutral: "buyer", "collector".
fn is_doer(word: &Token<'_>) -> bool {
    let start = word.key.strip_suffix("er").or(word.key.strip_suffix("or"));
    start.is_some_and(|start| {
        let groups = super::lexicon::Groups::of(&format!("{start}ing"));
        groups.has(Group::NeutralVerb) && !groups.has(Group::Parting)
    })
}

/// Whether a letter was dropped, added, changed or swapped, but not the first.
fn is_slip_for(typed: &str, word: &str) -> bool {
    typed.len().abs_diff(word.len()) <= 1
        && word.len() >= 3
        && typed.bytes().next() == word.bytes().next()
        && strsim::osa_distance(typed, word) == 1
}
