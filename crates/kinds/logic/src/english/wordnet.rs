//! What WordNet knows of a word: its dictionary form, its part of speech and its sort.
//!
//! `words/wordnet/extract.py` writes the lists, each in sorted order.

use std::borrow::Cow;
use std::sync::{LazyLock, OnceLock};

use hashbrown::HashMap;

macro_rules! list {
    ($name:literal) => {
        include_str!(concat!("../../words/wordnet/", $name, ".txt"))
    };
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum List {
    /// Nouns for objects, creatures, texts, events and deeds.
    Things,
    /// Nouns for qualities, ideas, places, amounts and times.
    Notions,
    People,
    Verbs,
    /// Verbs for doing something, rather than for feeling, thinking or being.
    Actions,
    Adjectives,
    /// Sorts of refusing, lacking, disliking, pretending, outdoing and the like.
    WarningVerbs,
    WarningNouns,
    Colours,
    Drinks,
    Foods,
    Animals,
    Pastimes,
}

const LISTS: [(List, &str); 13] = [
    (List::Things, list!("things")),
    (List::Notions, list!("notions")),
    (List::People, list!("people")),
    (List::Verbs, list!("verbs")),
    (List::Actions, list!("actions")),
    (List::Adjectives, list!("adjectives")),
    (List::WarningVerbs, list!("warning-verbs")),
    (List::WarningNouns, list!("warning-nouns")),
    (List::Colours, list!("colours")),
    (List::Drinks, list!("drinks")),
    (List::Foods, list!("foods")),
    (List::Animals, list!("animals")),
    (List::Pastimes, list!("pastimes")),
];

impl List {
    /// Whether a word in lower case is on the list, as it is or in its dictionary form.
    pub fn has(self, word: &str) -> bool {
        self.lists(word)
            || match self {
                Self::Adjectives => false,
                Self::Verbs | Self::Actions | Self::WarningVerbs => verb_bases(word).any(|base| self.lists(&base)),
                _ => noun_bases(word).any(|base| self.lists(&base)),
            }
    }

    /// Whether the word is on the list just as it is.
    pub fn lists(self, word: &str) -> bool {
        static WORDS: [OnceLock<Vec<&str>>; LISTS.len()] = [const { OnceLock::new() }; LISTS.len()];
        let words = WORDS[self as usize].get_or_init(|| LISTS[self as usize].1.split_ascii_whitespace().collect());
        words.binary_search(&word).is_ok()
    }
}

pub fn is_english(word: &str) -> bool {
    LISTS.iter().any(|(list, _)| list.has(word))
}

type Bases = LazyLock<HashMap<&'static str, &'static str>>;

fn pairs(list: &'static str) -> HashMap<&'static str, &'static str> {
    list.split_ascii_whitespace().filter_map(|pair| pair.split_once(':')).collect()
}

/// The dictionary form of a verb such as "took".
pub fn irregular_base(word: &str) -> Option<&'static str> {
    static BASES: Bases = LazyLock::new(|| pairs(list!("irregular-verbs")));
    BASES.get(word).copied()
}

/// What the word could be the plural of. Not all of these are words.
pub fn noun_bases(word: &str) -> impl Iterator<Item = Cow<'_, str>> {
    static BASES: Bases = LazyLock::new(|| pairs(list!("irregular-nouns")));
    let irregular = BASES.get(word).map(|&base| base.into());
    irregular.into_iter().chain(bases(word, &[("s", ""), ("es", ""), ("ies", "y"), ("men", "man")]))
}

/// What the word could be a form of, as a verb. Not all of these are words.
pub fn verb_bases(word: &str) -> impl Iterator<Item = Cow<'_, str>> {
    const ENDINGS: [(&str, &str); 8] =
        [("s", ""), ("es", ""), ("ies", "y"), ("ed", "e"), ("ed", ""), ("ied", "y"), ("ing", "e"), ("ing", "")];
    let doubled = word.strip_suffix("ed").or(word.strip_suffix("ing")).and_then(|start| {
        let mut letters = start.chars();
        letters.next_back().filter(|&last| letters.as_str().ends_with(last)).map(|_| letters.as_str().into())
    });
    irregular_base(word).map(Cow::from).into_iter().chain(bases(word, &ENDINGS)).chain(doubled)
}

fn bases<'a>(word: &'a str, endings: &'static [(&str, &str)]) -> impl Iterator<Item = Cow<'a, str>> {
    endings.iter().filter_map(move |&(ending, base)| {
        let start = word.strip_suffix(ending).filter(|start| start.len() > 1)?;
        let is_spelled_so = match (ending, base) {
            ("s", _) => !start.ends_with('s'),
            ("es", _) => start.ends_with(['s', 'x', 'z', 'h', 'o']),
            // "Hat" would give "hatted", so "hated" is no form of it.
            ("ed" | "ing", "") => !doubles_its_end(start),
            _ => true,
        };
        is_spelled_so.then(|| if base.is_empty() { start.into() } else { format!("{start}{base}").into() })
    })
}

/// Whether the word has one vowel, and one consonant after it.
fn doubles_its_end(word: &str) -> bool {
    let is_vowel = |c: char| "aeiou".contains(c);
    word.find(is_vowel) == Some(word.len() - 2) && !word.ends_with(|c: char| is_vowel(c) || "wxy".contains(c))
}

/// The other words for the same place and its people: "danish" and "denmark" for "dane". A `_` stands for a space.
pub fn compatriots(word: &str) -> impl Iterator<Item = &'static str> + use<> {
    static FAMILIES: LazyLock<HashMap<&str, &str>> = LazyLock::new(|| {
        let mut families = HashMap::new();
        for family in include_str!("../../words/peoples.txt").lines().chain(list!("places").lines()) {
            for word in members(family).filter(|_| !family.starts_with('#')) {
                families.entry(word).or_insert(family);
            }
        }
        families
    });
    FAMILIES.get(word).copied().into_iter().flat_map(members)
}

/// Whether the word is for the people of a place, as "dane" and "danish" are and "denmark" is not.
pub fn is_nationality(word: &str) -> bool {
    let Some(place) = compatriots(word).next() else { return false };
    let families = include_str!("../../words/peoples.txt").lines().chain(list!("places").lines());
    let mut families = families.filter(|family| family.starts_with(place)).filter_map(|family| family.split_once(':'));
    families.any(|(_, people)| members(people).any(|it| it == word))
}

fn members(family: &str) -> impl Iterator<Item = &str> {
    family.split([' ', ':']).filter(|word| !word.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_lists_are_sorted_and_in_their_places() {
        for (at, (list, words)) in LISTS.into_iter().enumerate() {
            assert!(list as usize == at && words.split_ascii_whitespace().is_sorted(), "{list:?}");
        }
    }

    #[test]
    fn words_are_found_in_any_form() {
        assert!(["sipped", "carries", "baking", "threw"].into_iter().all(|word| List::Actions.has(word)));
        assert!(List::Animals.has("geese") && List::People.has("firemen") && List::WarningVerbs.has("loathed"));
        assert!(verb_bases("hated").all(|base| base != "hat") && !is_english("wasnt"));
        assert!(compatriots("moroccan").any(|word| word == "morocco") && is_nationality("dane"));
        assert!(!is_nationality("denmark"));
    }
}
