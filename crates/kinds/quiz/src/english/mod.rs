//! Reads a question and one of its options as a claim. Every word must be accounted for, in exactly one way.

#[macro_use]
mod reader;
mod questions;
mod sentences;
mod terms;
mod words;

use std::cell::Cell;

use reader::Reader;
pub use reader::Setting;
pub use words::words;

use super::claim::Claim;
use super::set::Set;

const MOST_WORDS: usize = 60;
/// Rules tried on one sentence, and on a whole quiz. Real sentences take a few hundred.
const MOST_TRIES: usize = 5000;
pub const MOST_TRIES_A_QUIZ: usize = 1_500_000;

pub enum Unread {
    Unknown,
    Ambiguous(Box<[Claim; 2]>),
}

fn primes() -> Set {
    Set::such_that(|number| number > 1 && (2..=number.isqrt()).all(|factor| number % factor != 0))
}

/// The options that an option speaks of, such as "none of the above".
pub enum Reference {
    Above(bool),
    Others(bool),
}

pub fn reference(option: &[String], setting: Setting) -> Option<Reference> {
    let words: Vec<&str> = option.iter().map(String::as_str).collect();
    let tries = Cell::new(MOST_TRIES);
    let (reader, at) = (&Reader::new(&words, 0, setting, &tries), 0);
    let found = grammar! { reader, at;
        ["none|neither of before letter|answer?"] => Some(Reference::Above(false)),
        ["all|both of before letter|answer?"] => Some(Reference::Above(true)),
        ["none|neither of these|them|those|others|other letter|answer?"] => Some(Reference::Others(false)),
        ["all|both of these|those|others|other letter|answer?"] => Some(Reference::Others(true)),
    };
    found.into_iter().find(|(_, end)| *end == words.len()).map(|(reference, _)| reference)
}

/// The numbers and letters of an option such as "6 and 7", unless it has other words.
pub fn values(option: &[String]) -> Option<Vec<usize>> {
    let values = option.iter().filter(|word| !["and", "question", "number"].contains(&word.as_str()));
    values.map(|word| words::number(word).or_else(|| words::letter(word))).collect()
}

/// The questions that these options name, unless some option is no question, or the same as another.
pub fn listed_questions(options: &[Vec<String>], setting: Setting) -> Set {
    let named = |option: &Vec<String>| {
        let (words, tries) = (Vec::from_iter(option.iter().map(String::as_str)), Cell::new(MOST_TRIES));
        let found = (words.len() <= MOST_WORDS).then(|| Reader::new(&words, 0, setting, &tries).likened(0))?;
        found.into_iter().find(|(_, end)| *end == words.len()).map(|(question, _)| question)
    };
    let listed = options.iter().map(named).collect::<Option<Set>>();
    listed.filter(|listed| listed.iter().count() == options.len()).unwrap_or_default()
}

/// The option fills the question's blank, or else follows it, or else stands in for its "how many" or "what".
/// `tries_left` is the whole quiz's.
pub fn read(stem: &[String], option: &[String], setting: Setting, tries_left: &mut usize) -> Result<Claim, Unread> {
    let [stem, option] = [stem, option].map(|words| Vec::from_iter(words.iter().map(String::as_str)));
    let find =
        |blank: &[&str]| stem.windows(blank.len()).position(|words| words == blank).map(|at| at..at + blank.len());
    let blank = find(&[words::BLANK]).or_else(|| find(&["this", "many"])).unwrap_or(stem.len()..stem.len());
    let asking = find(&["how", "many"]).or_else(|| find(&["what"])).filter(|asking| asking.start > 0);
    for gap in [blank].into_iter().chain(asking).filter(|_| !option.is_empty()) {
        let words = [&stem[..gap.start], &option, &stem[gap.end..]].concat();
        match sentence(&words, gap.start, setting, tries_left) {
            Err(Unread::Unknown) => {}
            read => return read,
        }
    }
    Err(Unread::Unknown)
}

fn sentence(words: &[&str], gap: usize, setting: Setting, tries_left: &mut usize) -> Result<Claim, Unread> {
    if words.len() > MOST_WORDS {
        return Err(Unread::Unknown);
    }
    let allowed = MOST_TRIES.min(*tries_left);
    let tries = Cell::new(allowed);
    let reader = Reader::new(words, gap, setting, &tries);
    let mut claims = reader.whole(0).into_iter().filter(|(_, end)| *end == words.len()).map(|(claim, _)| claim);
    *tries_left -= allowed - tries.get();
    let first = claims.next().filter(|_| reader.may_go_on()).ok_or(Unread::Unknown)?;
    match claims.find(|other| *other != first) {
        Some(other) => Err(Unread::Ambiguous(Box::new([first, other]))),
        None => Ok(first),
    }
}
