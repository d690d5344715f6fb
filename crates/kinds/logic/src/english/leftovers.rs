//! The part of a word that belongs to no value, place or relation.

use super::lexicon::{Class, Group};
use super::mentions::speaks_of;
use super::pieces::{Condition, Cutter, Part, Share};
use super::senses::Sense;

impl Cutter<'_> {
    pub fn single(&self, at: usize) -> Part {
        let (word, grid) = (&self.words[at], self.reader.grid);
        let (before, after) = (self.words.get(at.wrapping_sub(1)), self.words.get(at + 1));
        let is_before = |words: &str| before.is_some_and(|it| it.is(words));
        let is_cue = || grid.listed().iter().any(|category| speaks_of(category, word));
        let has_relation =
            || self.pieces.iter().any(|it| matches!(it.part, Part::Link(_) | Part::Between(_) | Part::Place(_)));
        let is_determined =
            before.is_some_and(|it| it.class == Class::Article || it.class == Class::Preposition && !it.is("to"));
        let class = match &*word.word {
            "not" | "never" => return Part::Not,
            "no" if after.is_some_and(|it| it.number.is_none()) => return Part::Not,
            "different" | "distinct" | "separate" => return Part::Different,
            "same" => return Part::Together,
            "if" if self.words[..at].iter().any(|it| it.is("only")) && !self.words[0].is("only") => {
                return Part::If(Condition::Necessary);
            }
            "if" => return Part::If(Condition::Sufficient),
            "should" if at == 0 => return Part::If(Condition::Sufficient),
            "unless" => return Part::If(Condition::Exception),
            "one" if self.begins_choice(at) && is_before("only exactly just precisely") => {
                return Part::OneOf(Share::Exactly);
            }
            "one" if self.begins_choice(at) => return Part::OneOf(Share::AtLeast),
            "one" => Class::Person,
            // "Not only" and "not always" deny less than "not".
            "only" | "just" | "always" | "both" | "all" | "much" | "very" | "so" if is_before("not never") => {
                Class::Loaded
            }
            // "Had $5 left".
            "left" if before.is_some_and(|it| it.number.is_some()) && self.ends_clause(at + 1) => Class::Loaded,
            "left" if before.is_some() && !is_determined && !is_before("is are to or") => Class::Verb,
            "so" if after.is_some_and(|it| it.class == Class::Helper) => Class::Loaded,
            "as" if after.is_some_and(|it| it.class == Class::Helper) => Class::Loaded,
            // "Only beat Bob" says more than "beat Bob".
            "only" | "just" if has_relation() && !is_before("who") && !self.is(at + 1, "one") => Class::Loaded,
            "called" | "named" if self.is(at + 1, "the a an") && !before.is_some_and(|it| it.is_a(Group::Copula)) => {
                Class::Verb
            }
            "total" | "average" if !self.words.iter().any(|it| it.is("and plus")) => Class::Unknown,
            "each" if self.is_value(at.wrapping_sub(1)) && after.is_none_or(|it| !it.is_content()) => Class::Aside,
            "something" | "ish" if word.is_hyphenated => Class::Loaded,
            // "A would-be vet".
            _ if word.class == Class::Helper && (word.is_hyphenated || after.is_some_and(|it| it.is_hyphenated)) => {
                Class::Unknown
            }
            "s" if before.is_some_and(|it| it.number.is_some() && it.touches(word)) => Class::Loaded,
            "every" if after.is_some_and(|it| it.number.is_some()) => Class::Aside,
            "once" if after.is_some_and(|it| it.is("every")) => Class::Aside,
            "that" if at == 0 => Class::Article,
            _ if word.number.is_some() && word.is_attached => Class::Unknown,
            _ if word.number.is_some() => Class::Loaded,
            _ if matches!(word.class, Class::Loaded | Class::Kin) && word.is_content() && is_cue() => Class::Unknown,
            _ if word.class == Class::Kin => Class::Unknown,
            _ if word.is_a(Group::Compound) && self.is_scenic(at) => Class::Unknown,
            _ if word.is_a(Group::Whereabouts) && self.is_scenic(at) => Class::Preposition,
            // "A score", "her drink", "33 wins".
            _ if word.class == Class::Verb && is_determined && !is_before("'s this these those") => Class::Unknown,
            _ if word.class == Class::Verb
                && is_cue()
                && (is_before("'s") || before.is_some_and(|it| it.number.is_some()))
                && !word.is_past() =>
            {
                Class::Unknown
            }
            _ if word.class == Class::Unknown && !is_cue() && Sense::is_graded(word) => Class::Loaded,
            _ => word.class,
        };
        Part::Word(class)
    }

    /// Whether this "one" begins "one of Ann and Bob".
    fn begins_choice(&self, at: usize) -> bool {
        let is_list = self.words[at..].iter().any(|word| word.is("and or"));
        let is_pronoun = self.words[..at].last().is_some_and(|word| word.is("the"));
        let has_place = self
            .pieces
            .iter()
            .any(|piece| matches!(piece.part, Part::Place(_)) && (at + 2..=at + 3).contains(&piece.words.start));
        self.is(at + 1, "of") && !self.is(at + 2, "them") && is_list && !is_pronoun && !has_place
    }

    fn is_value(&self, at: usize) -> bool {
        self.pieces.iter().any(|piece| matches!(piece.part, Part::Value(_)) && piece.words.contains(&at))
    }

    /// In a puzzle with no line, a word of whereabouts before a proper name, or as part of a noun.
    fn is_scenic(&self, at: usize) -> bool {
        let (grid, word) = (self.reader.grid, &self.words[at]);
        let has_line =
            self.reader.is_spatial || grid.places < grid.listed || grid.listed().iter().all(|it| it.scale.is_none());
        let after = self.words[at + 1..].iter().find(|word| !word.is("the"));
        let is_place_name = after.is_some_and(|it| it.is_capital()) && !self.is_somebody(at + 1);
        !has_line
            && (word.is_a(Group::Whereabouts) && is_place_name
                || word.is_a(Group::Compound) && after.is_none_or(|it| !it.is("of than from")))
    }

    fn is_somebody(&self, at: usize) -> bool {
        self.pieces.iter().any(|piece| {
            let is_name =
                matches!(piece.part, Part::Value(it) if self.reader.grid.categories[it.category].names_people());
            is_name && piece.words.start == at
        })
    }
}
