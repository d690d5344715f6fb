//! Cryptarithms: each letter of a word is a digit, no two alike, and no word begins with 0.

use std::sync::Arc;

use unstuck_base::error::{Error, Result};
use unstuck_base::file::Text;
use unstuck_base::words::quoted;
use unstuck_lang::syntax::Form;
use unstuck_lang::{Dialect, parse_expression};

use super::Condition;
use super::unknowns::{Domain, Unknown};

const MOST_LETTERS: usize = 52;
const LONGEST_WORD: usize = 100;

pub const NOTE: &str = "Read as a cryptarithm: each letter is a different digit, and no word begins with 0. \
                        For plain algebra, add `cryptarithm = false` to a puzzle file.";

fn letters(words: &[&str]) -> Vec<char> {
    let mut seen = hashbrown::HashSet::new();
    words.iter().flat_map(|word| word.chars()).filter(|&letter| seen.insert(letter)).collect()
}

/// Words in too few equations for algebra to fix them: in capitals, or else in one equation without numbers.
pub fn is_likely(conditions: &[Condition], words: &[&str], declared: &[Unknown]) -> bool {
    let equations = conditions.iter().filter(|condition| matches!(condition.expr.form, Form::Compare(..))).count();
    let is_long = |word: &&str| word.chars().nth(1).is_some();
    let all_are = |test: fn(char) -> bool| words.iter().all(|word| word.chars().all(test));
    let is_bare = conditions.len() == 1 && !conditions[0].quote.contains(|c: char| c.is_ascii_digit());
    let is_sum = is_bare && words.len() > 2 && words.iter().all(is_long) && letters(words).len() <= 10;
    equations < words.len()
        && words.iter().any(is_long)
        && declared
            .iter()
            .all(|unknown| !is_long(&unknown.name.as_str()) && matches!(unknown.domain, Domain::Range(..)))
        && (all_are(char::is_uppercase) || is_sum && all_are(char::is_lowercase))
}

/// Adds the letters that have no range yet, and the condition that they all differ.
pub fn spell_out(words: &[&str], unknowns: &mut Vec<Unknown>, conditions: &mut Vec<Condition>) -> Result<()> {
    let is_word = |word: &&&str| word.chars().all(char::is_alphabetic) && word.chars().count() <= LONGEST_WORD;
    if let Some(word) = words.iter().find(|word| !is_word(word)) {
        let reason =
            format!("{} is no word of a cryptarithm, which has only letters, at most {LONGEST_WORD}.", quoted(word));
        return Err(Error::invalid(reason));
    }
    for Condition { text, expr, .. } in conditions.iter() {
        let typed = &text[expr.span.clone()];
        let is_joined =
            |&(at, c): &(usize, char)| c.is_ascii_digit() && typed[at + 1..].starts_with(char::is_uppercase);
        if let Some((at, _)) = typed.char_indices().find(is_joined) {
            let reason = "A digit before a word may be part of it or a factor. Write `2 * AB` or `200 + AB`.";
            return Err(text.error_in(&typed[at..=at], reason));
        }
    }
    let letters = letters(words);
    if !(1..=MOST_LETTERS).contains(&letters.len()) {
        return Err(Error::invalid("A cryptarithm needs from 1 to 10 different letters, one for each digit."));
    }
    for &letter in &letters {
        let leads = words.iter().any(|word| word.strip_prefix(letter).is_some_and(|rest| !rest.is_empty()));
        let name = letter.to_string();
        match unknowns.iter().find(|unknown| unknown.name == name) {
            None => unknowns.push(Unknown { name, domain: Domain::Range(u8::from(leads).into(), 9.into()) }),
            Some(Unknown { domain: Domain::Range(low, high), .. }) if *low >= 0.into() && *high <= 9.into() => {}
            Some(_) => return Err(Error::invalid(format!("`{letter}` is a digit. Give it a range within 0..9."))),
        }
    }
    let list: Vec<String> = letters.iter().map(char::to_string).collect();
    let text = Arc::new(Text::verbatim(format!("distinct([{}])", list.join(", ")), 0));
    let quote = format!("The {} letters are different digits.", letters.len());
    conditions.push(Condition { expr: parse_expression(&text, Dialect::Paper)?, text, quote });
    Ok(())
}
