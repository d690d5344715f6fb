//! The verdict on a word that is in none of our classes: a name, a slip of the pen, or a word that only WordNet knows.

use unstuck_base::words::{nearest, quoted};

use super::Problem;
use super::account::Verdict::{self, Guessed, Neutral};
use super::lexicon::{Class, Group, Groups, neutral_words};
use super::open_words::OpenWord;
use super::pieces::Part;
use super::slots::{Slot, before};
use super::wordnet::{List, is_english};

impl OpenWord<'_> {
    /// A word with a capital that is no value.
    pub fn as_name(&self) -> Result<Verdict, Problem> {
        let (line, at, word) = (self.line, self.at, self.word);
        let is_part_of_name = matches!(self.slot, Slot::Head | Slot::Modifier) && at > 0;
        if line.reader.story.has(word) || is_part_of_name || word.word.len() == 1 && self.slot == Slot::Attribute {
            return Ok(Neutral);
        }
        let is_noun = matches!(self.slot, Slot::Noun | Slot::Attribute)
            && (line.is_naming(at) && is_english(&word.word) || !word.text.contains(char::is_lowercase));
        // "The farm *Michael* will dust", "gave *Zoe* the hat".
        let is_subject = line.is_naming(at) && line.is_open(before(at)) && line.begins_predicate(at + 1);
        let is_receiver =
            line.is_verb(before(at)) && line.class(at + 1) == Some(Class::Article) && !line.is(at + 1, "'s");
        let is_outside = is_noun || is_subject || is_receiver || line.reader.usage().is_bystander(word);
        if is_outside && !self.is_near_a_value() { Ok(Guessed) } else { Err(self.as_no_value()) }
    }

    /// A value with a slip in it must not pass for scenery.
    pub fn refuse_misspelt_value(&self) -> Result<(), Problem> {
        if !is_english(&self.word.word) && self.is_near_a_value() { Err(self.as_no_value()) } else { Ok(()) }
    }

    fn is_near_a_value(&self) -> bool {
        self.word.key.len() >= 3 && self.line.reader.index.first_keys().any(|key| is_slip_for(&self.word.key, key))
    }

    fn as_no_value(&self) -> Problem {
        let grid = self.line.reader.grid;
        let advice = match nearest(self.word.text, grid.things().map(|thing| &*grid.value(thing).text)) {
            Some(value) => format!("Did you mean {}?", quoted(value)),
            None => "Add it to its category, or use the listed word for it.".into(),
        };
        Problem::mended(self.line.pieces[self.at].words.clone(), format!("is not a listed value. {advice}"))
    }

    pub fn by_part_of_speech(&self) -> Verdict {
        let (line, at) = (self.line, self.at);
        let describes = self.is_noun() || self.is(List::Adjectives);
        match self.slot {
            _ if line.is_naming(at) && self.is_misspelt_neutral_word() => Guessed,
            Slot::Verb => self.as_verb(),
            _ if self.is_measure() => Verdict::neutral_if(describes || self.is_repeated()),
            Slot::Head => Verdict::neutral_if(self.is_plain_head() || self.is_tied()),
            Slot::Modifier => Verdict::neutral_if(describes || self.is_tied()),
            Slot::Noun => self.as_noun(),
            Slot::Attribute => {
                let is_in_description =
                    line.is_naming(at) || line.is_closing(at) || line.is(self.opener, "'s") || self.is_counted();
                let is_of_category =
                    line.word(line.phrase(at).end - 1).is_some_and(|noun| line.reader.index.is_cue(noun));
                Verdict::guessed_if(
                    is_in_description && (describes || self.is_repeated())
                        || (is_of_category || self.is_repeated()) && is_english(&self.word.word)
                        || self.is_tied()
                        || self.is_row_noun(),
                )
            }
            Slot::Bare if line.is_closing(at) => Verdict::guessed_if(describes || self.is_repeated()),
            Slot::Bare if self.is_noun() => Verdict::guessed_if(line.is_naming(at) || self.is_tied()),
            Slot::Bare => Verdict::guessed_if(self.is_repeated() && self.is_tied()),
        }
    }

    fn as_verb(&self) -> Verdict {
        let (line, at) = (self.line, self.at);
        // After a value, a plural may be taken for a verb: "the lemon *cakes* from".
        if line.is_relation(at + 1) || self.is_noun() && !self.word.is_past() && self.is_row_noun() {
            return Neutral;
        }
        let is_dated = line.target(at).is_some_and(|it| line.is_ordered(it) && line.is(before(it), "in on at"));
        let is_done_by = self.word.is_past() && line.is(at + 1, "by");
        let is_passive = is_done_by && (self.is(List::Actions) || line.is_bare_name(line.run(at).end));
        let is_tied = self.is_tied();
        Verdict::guessed_if(
            is_tied && self.is(List::Actions) || (is_tied || line.is_naming(at)) && (is_dated || is_passive),
        )
    }

    /// "The peacock *butterfly*", "84 online *connections*".
    fn is_plain_head(&self) -> bool {
        let (line, is_closing) = (self.line, self.line.is_closing(self.at));
        if line.is_ordered(self.opener) {
            let is_plural = line.word(line.phrase(self.at).end - 1).is_some_and(|noun| noun.word.ends_with('s'));
            self.is_noun() || is_closing || is_plural
        } else if self.is(List::People) {
            is_closing || self.is_doer() || self.is_row_noun()
        } else {
            self.is_noun() || self.is_row_noun() || is_closing && (self.is_repeated() || self.is(List::Adjectives))
        }
    }

    fn as_noun(&self) -> Verdict {
        let (line, at) = (self.line, self.at);
        let leads_on = line.is(at + 1, "of to");
        if line.is_naming(at) && !leads_on {
            Verdict::neutral_if(self.is_noun() || line.is(self.opener, "the") || self.is_tied())
        } else if self.is_counted() || self.is_doer() || self.is_row_noun() {
            Neutral
        } else if line.is(self.opener, "'s") || line.is_closing(at) {
            Verdict::neutral_if(self.is_noun() || self.is_tied())
        } else if self.is(List::People) {
            Verdict::guessed_if(line.is_a(before(self.opener), Group::Copula) && !leads_on)
        } else {
            // "A ticket for" turns on its noun more than "a box of" or "the box from" does.
            let is_loose =
                line.is(self.opener, "a an") && !line.is(at + 1, "of") && !self.word.is_a(Group::NeutralVerb);
            Verdict::guessed_if(
                self.is(List::Things) && !is_loose || line.is_naming(at) && self.is_noun() || self.is_tied(),
            )
        }
    }

    /// States and feelings, such as "allergy", are on none of these lists.
    fn is_noun(&self) -> bool {
        self.is(List::Things) || self.is(List::People) || self.is(List::Notions)
    }

    fn is_row_noun(&self) -> bool {
        self.line.reader.usage().is_row_noun(self.word)
    }

    fn is_repeated(&self) -> bool {
        !self.line.reader.index.is_rare(self.word)
    }

    /// "Three different *apps*", "the four *hikers*".
    fn is_counted(&self) -> bool {
        matches!(self.line.part(self.opener), Some(Part::Different))
            || self.line.word(self.opener).is_some_and(|word| word.number.is_some())
    }

    /// Whether the word is for one who does something neutral: "buyer", "collector".
    fn is_doer(&self) -> bool {
        let Some(start) = self.word.key.strip_suffix("er").or(self.word.key.strip_suffix("or")) else { return false };
        let deed = Groups::of(&format!("{start}ing"));
        deed.has(Group::NeutralVerb) && !deed.has(Group::Parting)
    }

    fn is_misspelt_neutral_word(&self) -> bool {
        self.word.key.len() > 5
            && !is_english(&self.word.word)
            && neutral_words().any(|it| is_slip_for(&self.word.key, it))
    }
}

/// Whether a letter was dropped, added, changed or swapped, but not the first.
fn is_slip_for(typed: &str, word: &str) -> bool {
    typed.len().abs_diff(word.len()) <= 1
        && word.len() >= 3
        && typed.bytes().next() == word.bytes().next()
        && strsim::osa_distance(typed, word) == 1
}
