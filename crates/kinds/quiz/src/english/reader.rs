//! The machinery of the grammar. A rule gives every way to read the words from some place on, so a sentence with two
//! meanings is noticed, and one with a word left over has none.

use std::cell::Cell;

use super::super::claim::Claim;
use super::super::set::Set;
use super::words;

/// Each reading, with the place of the first word after it.
pub type Found<T> = Vec<(T, usize)>;

/// Tries every alternative, as `[steps] => an optional meaning`. A step is a [`Phrase`], `gap` for the place where the
/// option begins, or `name: rule(arguments)`.
macro_rules! grammar {
    ($reader:ident, $at:ident; $([$($step:tt)*] => $meaning:expr,)*) => {{
        let mut found = Vec::new();
        if $reader.may_go_on() {
            $(grammar!(@ $reader found $at () [$($step)*] $meaning);)*
        }
        found
    }};
    (@ $reader:ident $found:ident $at:ident ($($bound:ident)*) [] $meaning:expr) => {{
        $(#[allow(unused_variables)] let $bound = Clone::clone(&$bound);)*
        $found.extend(Option::map($meaning, |meaning| (meaning, $at)));
    }};
    (@ $reader:ident $found:ident $at:ident $bound:tt [$phrase:literal $($rest:tt)*] $meaning:expr) => {{
        use $crate::english::reader::Phrase;
        static PHRASE: std::sync::LazyLock<Phrase> = std::sync::LazyLock::new(|| Phrase::new($phrase));
        for at in PHRASE.ends(&$reader.keys, $at) {
            grammar!(@ $reader $found at $bound [$($rest)*] $meaning);
        }
    }};
    (@ $reader:ident $found:ident $at:ident $bound:tt [gap $($rest:tt)*] $meaning:expr) => {
        if $at == $reader.gap {
            grammar!(@ $reader $found $at $bound [$($rest)*] $meaning);
        }
    };
    (@ $reader:ident $found:ident $at:ident ($($bound:ident)*)
        [$name:ident: $rule:ident($($argument:expr),*) $($rest:tt)*] $meaning:expr) => {
        for ($name, at) in $reader.$rule($($argument,)* $at) {
            grammar!(@ $reader $found at ($($bound)* $name) [$($rest)*] $meaning);
        }
    };
}

/// A word as a number, since comparing words is most of the work. Longer words than the grammar has are all alike.
fn key(word: &str) -> u128 {
    if word.len() > 16 { u128::MAX } else { word.bytes().fold(0, |key, byte| key << 8 | u128::from(byte)) }
}

/// One of 64 bits, which a word shares with few others.
fn bit(key: u128) -> u64 {
    1 << ((key as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 58)
}

/// Words in a row. `a|b` is either word, `a_b` is two words as one alternative, and a closing `?` makes it optional.
pub struct Phrase(Vec<Slot>);

struct Slot {
    alternatives: Vec<Vec<u128>>,
    /// The bits of their first words, which turn most words away at once.
    openers: u64,
    is_optional: bool,
}

/// Places in a sentence, a bit for each.
pub struct Places(u64);

const _: () = assert!(super::MOST_WORDS < u64::BITS as usize);

impl Iterator for Places {
    type Item = usize;

    fn next(&mut self) -> Option<usize> {
        let first = (self.0 != 0).then(|| self.0.trailing_zeros() as usize)?;
        self.0 &= self.0 - 1;
        Some(first)
    }
}

impl Phrase {
    pub fn new(pattern: &'static str) -> Self {
        let slot = |slot: &'static str| {
            let alternatives = slot.trim_end_matches('?').split('|').map(|words| words.split('_').map(key).collect());
            let alternatives: Vec<Vec<u128>> = alternatives.collect();
            let openers = alternatives.iter().fold(0, |bits, words| bits | bit(words[0]));
            Slot { alternatives, openers, is_optional: slot.ends_with('?') }
        };
        Self(pattern.split_whitespace().map(slot).collect())
    }

    /// Every place at which the phrase can end.
    pub fn ends(&self, words: &[u128], at: usize) -> Places {
        let mut ends = 1 << at;
        for Slot { alternatives, openers, is_optional } in &self.0 {
            let starts = Places(ends);
            ends = if *is_optional { ends } else { 0 };
            for start in starts.filter(|&start| words.get(start).is_some_and(|&word| openers & bit(word) != 0)) {
                for alternative in alternatives {
                    if alternative[0] == words[start] && words[start + 1..].starts_with(&alternative[1..]) {
                        ends |= 1 << (start + alternative.len());
                    }
                }
            }
            if ends == 0 {
                break;
            }
        }
        Places(ends)
    }
}

/// Where a sentence stands.
#[derive(Clone, Copy)]
pub struct Setting {
    pub this: usize,
    pub questions: usize,
    pub letters: usize,
    /// The questions that the options name, where each names one.
    pub listed: Set,
}

pub struct Reader<'a> {
    pub words: &'a [&'a str],
    pub keys: Vec<u128>,
    /// The place of the option's first word.
    pub gap: usize,
    pub this: usize,
    pub last: usize,
    pub letters: usize,
    pub listed: Set,
    /// The questions that the sentence speaks of, where it begins with a phrase such as "after this one".
    pub scope: Option<Set>,
    /// How many more rules may be tried.
    tries: &'a Cell<usize>,
}

impl<'a> Reader<'a> {
    pub fn new(words: &'a [&'a str], gap: usize, setting: Setting, tries: &'a Cell<usize>) -> Self {
        let Setting { this, questions: last, letters, listed } = setting;
        Self {
            words,
            keys: words.iter().map(|word| key(word)).collect(),
            gap,
            this,
            last,
            letters,
            listed,
            scope: None,
            tries,
        }
    }

    /// Reads the rest as being about `scope` alone, unless that changes nothing and so leaves words unaccounted for.
    pub fn within(&self, scope: Set, at: usize) -> Found<Claim> {
        let found = Self { scope: Some(scope), keys: self.keys.clone(), ..*self }.sentence(at);
        let unscoped = if found.is_empty() { Vec::new() } else { self.sentence(at) };
        found.into_iter().filter(|reading| !unscoped.contains(reading)).collect()
    }

    pub fn may_go_on(&self) -> bool {
        self.tries.set(self.tries.get().saturating_sub(1));
        self.tries.get() > 0
    }

    pub fn every(&self) -> Set {
        Set::span(1, self.last) & self.scope.unwrap_or(Set::ALL)
    }

    /// Whether the sentence has these words in a row, from `at` on.
    pub fn says(&self, phrase: &[&str], at: usize) -> bool {
        self.words[at..].windows(phrase.len()).any(|words| words == phrase)
    }

    pub fn word<T>(&self, read: impl Fn(&str) -> Option<T>, at: usize) -> Found<T> {
        self.words.get(at).and_then(|word| read(word)).map(|meaning| (meaning, at + 1)).into_iter().collect()
    }

    pub fn number(&self, at: usize) -> Found<usize> {
        self.word(words::number, at)
    }

    pub fn ordinal(&self, at: usize) -> Found<usize> {
        self.word(words::ordinal, at)
    }
}
