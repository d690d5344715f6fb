//! Finds the fixed phrases of `words/phrases.txt`.

use std::sync::LazyLock;

use hashbrown::HashMap;

use super::Problem;
use super::lexicon::{Class, entries_of, sections};
use super::pieces::{Condition, Cutter, Part, Share};
use super::tokens::Token;
use super::wordnet::verb_bases;

/// The words that may stand in one position of a phrase.
struct Position {
    words: Vec<&'static str>,
    is_optional: bool,
}

struct Phrase {
    positions: Vec<Position>,
    part: Part,
}

fn part_named(heading: &str) -> Part {
    match heading {
        "not" => Part::Not,
        "in that order" => Part::InThatOrder,
        "in some order" => Part::InSomeOrder,
        "if" => Part::If(Condition::Sufficient),
        "only if" => Part::If(Condition::Necessary),
        "if and only if" => Part::If(Condition::Both),
        "not both" => Part::NotBoth,
        "or both" => Part::OrBoth,
        "at least one of" => Part::OneOf(Share::AtLeast),
        "at most one of" => Part::OneOf(Share::AtMost),
        "at most" => Part::Bound { is_upper: true, follows: false },
        "at least" => Part::Bound { is_upper: false, follows: false },
        "at most, after" => Part::Bound { is_upper: true, follows: true },
        "at least, after" => Part::Bound { is_upper: false, follows: true },
        "together" => Part::Together,
        "nothing" => Part::Nothing,
        "verb" => Part::Idiom { is_neutral: true },
        "doubt" => Part::Idiom { is_neutral: false },
        "loaded" => Part::Word(Class::Loaded),
        _ => unreachable!("`{heading}` is no heading of phrases.txt"),
    }
}

static PHRASES: LazyLock<Vec<Phrase>> = LazyLock::new(|| {
    let position = |text: &'static str| Position {
        words: text.trim_end_matches('?').split('|').collect(),
        is_optional: text.ends_with('?'),
    };
    let mut phrases = Vec::new();
    for (heading, body) in sections(include_str!("../../words/phrases.txt")) {
        for line in entries_of(body) {
            phrases.push(Phrase { positions: line.split(' ').map(position).collect(), part: part_named(heading) });
        }
    }
    phrases
});

/// The phrases that can begin with each word.
static BY_FIRST_WORD: LazyLock<HashMap<&str, Vec<&Phrase>>> = LazyLock::new(|| {
    let mut index: HashMap<&str, Vec<&Phrase>> = HashMap::new();
    for phrase in PHRASES.iter() {
        let optional = phrase.positions.iter().take_while(|position| position.is_optional).count();
        for word in phrase.positions[..=optional].iter().flat_map(|position| &position.words) {
            index.entry(word).or_default().push(phrase);
        }
    }
    index
});

impl Position {
    fn fits(&self, word: &Token<'_>) -> bool {
        self.words.contains(&&*word.word) || verb_bases(&word.word).any(|base| self.words.contains(&&*base))
    }
}

impl Cutter<'_> {
    /// Takes the longest phrase that begins at this word.
    pub fn phrase(&mut self, at: usize) -> Result<(), Problem> {
        let word = &self.words[at].word;
        let bases = verb_bases(word).filter_map(|base| BY_FIRST_WORD.get(&*base));
        let phrases = BY_FIRST_WORD.get(&**word).into_iter().chain(bases).flatten();
        let found = phrases.filter_map(|phrase| Some((self.end_of(phrase, at)?, &phrase.part)));
        if let Some((end, part)) = found.max_by_key(|(end, _)| *end) {
            self.take(at..end, part.clone());
        }
        Ok(())
    }

    fn end_of(&self, phrase: &Phrase, start: usize) -> Option<usize> {
        let mut end = start;
        for position in &phrase.positions {
            match self.word(end) {
                Some(word) if position.fits(word) => end += 1,
                _ if position.is_optional => {}
                _ => return None,
            }
        }
        let is_fitting = match phrase.part {
            Part::Bound { follows: true, .. } => self.ends_clause(end),
            // "Ann provided the tea" and "the oven is used to bake" are plain.
            Part::If(Condition::Sufficient) if end == start + 1 => start == 0 || self.is(start - 1, ","),
            Part::Idiom { is_neutral: false } if self.is(start, "used") => {
                self.before(start).is_none_or(|word| word.class != Class::Helper && !word.is("not"))
            }
            // "Ann is not both tall and red" is another matter.
            Part::NotBoth | Part::OrBoth => self.ends_clause(end),
            _ => true,
        };
        is_fitting.then_some(end)
    }
}
