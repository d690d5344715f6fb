//! Cuts a list into its values.

use std::ops::Range;

use unstuck_base::words::on_one_line;

use super::words::says;
use crate::english::{Class, Token, tokens};
use crate::grid::MOST_ROWS;
use crate::scale::{MONTHS, WEEKDAYS};

pub const MOST_WORDS_A_VALUE: usize = 6;
const QUOTES: [char; 4] = ['`', '"', '“', '”'];

/// The value without its quotes, its article or the stop after it.
pub fn bare(item: &str) -> &str {
    let item = item.trim().trim_end_matches([',', ';']);
    let is_abbreviation = item.rsplit(' ').next().is_some_and(|last| last.matches('.').count() > 1);
    let item = if is_abbreviation { item } else { item.trim_end_matches('.') };
    let item = item.trim_matches(|c: char| QUOTES.contains(&c) || "*_[]{}".contains(c) || c.is_whitespace());
    let item = item.strip_prefix(['\'', '‘']).and_then(|it| it.strip_suffix(['\'', '’'])).unwrap_or(item);
    ["a ", "an ", "the "].iter().find_map(|article| item.strip_prefix(article)).unwrap_or(item)
}

/// Whether the text is short and holds none of a clue's grammar. A title such as "Love Is Blind" has capitals.
pub fn is_value(item: &str) -> bool {
    if item.len() >= 80 || item.contains(['=', '<', '>', '≠']) {
        return false;
    }
    let (words, is_shouted) = (tokens(item), !item.contains(char::is_lowercase));
    let is_grammar = |at: usize| {
        let (word, is_inner) = (&words[at], at + 1 < words.len());
        let has_object = words.get(at + 1).is_some_and(|next| next.is("the a an"));
        (is_shouted && words.len() > 2 || !word.is_capital())
            && (matches!(word.class, Class::Helper | Class::Relative) && (is_inner || words.len() > 2)
                || word.is("not than")
                || is_inner && (word.class == Class::Verb || word.is("next beside between before after"))
                || has_object && word.looks_like_verb())
    };
    let is_time = |(at, _): (usize, &str)| item[..at].ends_with(|c: char| c.is_ascii_digit());
    (1..=MOST_WORDS_A_VALUE).contains(&words.iter().filter(|word| !word.is("'s ,")).count())
        && !(1..words.len()).any(is_grammar)
        && !says(&words, &["left right", "of"])
        && item.match_indices(':').all(is_time)
}

/// Without the "in some order" after it, or the "either" before it.
fn unhedged(list: &str) -> &str {
    let list = list.trim();
    let list = ["either ", "namely ", "one of "].iter().find_map(|word| list.strip_prefix(word)).unwrap_or(list);
    let hedges = ["in some order", "in no particular order", "in any order", "not necessarily in", "in random order"];
    let Some(hedge) = hedges.iter().filter_map(|hedge| list.find(hedge)).min() else { return list };
    let is_last = list[hedge..].trim_end_matches(['.', ')']).ends_with("order");
    let before = list[..hedge].trim_end().trim_end_matches("but").trim_end_matches("though");
    if is_last { before.trim_end_matches([' ', ',', '(', '-', '–', '—']) } else { list }
}

/// The values of a text that is nothing but a list.
pub fn items(list: &str) -> Option<Vec<String>> {
    let inner = list.trim().trim_end_matches('.').strip_prefix('(').and_then(|it| it.strip_suffix(')'));
    let list = unhedged(inner.filter(|it| !it.contains('(')).unwrap_or(list));
    let words = if list.len() < 30 { tokens(list) } else { Vec::new() };
    let words = &words[usize::from(words.first().is_some_and(|word| word.is("from")))..];
    if let Some((_, values)) = range(list, words, 0).filter(|(bytes, _)| bare(&list[bytes.end..]).is_empty()) {
        return Some(values);
    }
    let separators = [";", "|", "\t", ",", "•", "·", " / ", "/", " - ", " – "];
    let is_separator = |sign: &&str| list.trim_end_matches(';').contains(sign);
    let separator = separators.into_iter().find(is_separator).unwrap_or(",");
    let is_thousands = |at: usize| {
        separator == ","
            && list[..at].ends_with(|c: char| c.is_ascii_digit())
            && list[at + 1..].bytes().take_while(u8::is_ascii_digit).count() == 3
            && (list.contains(", ") || list[at + 1..].starts_with('0') || list.starts_with(['$', '£', '€']))
    };
    let cuts = list.match_indices(separator).map(|(at, _)| at).take(4 * MOST_ROWS).filter(|&at| !is_thousands(at));
    let mut start = 0;
    let item = |end: usize| list[std::mem::replace(&mut start, end + separator.len())..end].trim();
    let mut items: Vec<&str> = cuts.chain([list.len()]).map(item).collect();
    let last = items.pop()?;
    let joints = [" and ", " or ", " & ", " AND ", " OR "];
    let is_joint = |joint: &&&str| separator == "," && !items.iter().any(|item| item.contains(**joint));
    let halves = joints.iter().filter(is_joint).find_map(|joint| last.split_once(joint));
    match (joints.iter().find_map(|joint| last.strip_prefix(&joint[1..])), halves) {
        (Some(last), _) => items.push(last),
        (None, Some((one, other))) if !last.starts_with(QUOTES) || one.ends_with(QUOTES) => items.extend([one, other]),
        _ => items.extend(Some(last).filter(|last| !last.is_empty())),
    }
    let is_item = |item: &&str| item.starts_with(QUOTES) && item.len() < 80 || is_value(bare(item));
    let unwrapped = |item: &&str| bare(&on_one_line(item)).to_owned();
    (items.len() >= 2 && items.iter().all(is_item)).then(|| items.iter().map(unwrapped).collect())
}

/// The bytes and values of the "Monday through Friday", "7 to 10" or "A-D" that begins at this word.
pub fn range(line: &str, words: &[Token<'_>], at: usize) -> Option<(Range<usize>, Vec<String>)> {
    let first = words.get(at)?;
    let last = words[at + 1..].iter().take(2).find(|word| !word.is("to through thru until till , -"))?;
    let joint = line.get(first.within(line).end..last.within(line).start)?.trim();
    if !["to", "through", "thru", "until", "till", "-", "–", "..", "...", "…"].contains(&joint) {
        return None;
    }
    let named = |series: &str| {
        let names: Vec<&str> = series.split(' ').collect();
        let place = |word: &Token<'_>| names.iter().position(|name| *name == word.key || *name == word.word);
        let (from, to) = (place(first)?, place(last)?);
        let names = names.iter().cycle().skip(from).take((to + names.len() - from) % names.len() + 1);
        Some(names.map(|name| name[..1].to_uppercase() + &name[1..]).collect::<Vec<_>>())
    };
    let values = match (first.number.zip(last.number), first.text.as_bytes(), last.text.as_bytes()) {
        (Some((from, to)), ..) if from.fract() == 0.0 && from >= 0.0 && to - from < MOST_ROWS as f64 => {
            let is_plain = !first.text.contains(':') && to.fract() == 0.0;
            let spelled = |number: u64| format!("{number}{}", if last.is_ordinal { suffix(number) } else { "" });
            is_plain.then(|| (from as u64..=to as u64).map(spelled).collect())?
        }
        (None, &[from @ b'A'..=b'Z'], &[to @ b'A'..=b'Z']) => (from..=to).map(|it| char::from(it).into()).collect(),
        _ => named(WEEKDAYS).or_else(|| named(MONTHS))?,
    };
    (values.len() >= 2).then(|| (first.within(line).start..last.within(line).end, values))
}

fn suffix(ordinal: u64) -> &'static str {
    match (ordinal % 100 / 10, ordinal % 10) {
        (1, _) | (_, 0 | 4..) => "th",
        (_, 1) => "st",
        (_, 2) => "nd",
        _ => "rd",
    }
}

/// The bytes and values of "one has a cat, one has a dog, and the other keeps fish", which ends the sentence.
pub fn one_each(line: &str, words: &[Token<'_>]) -> Option<(Range<usize>, Vec<String>)> {
    let opens = |at: usize| {
        let before = words[..at].iter().rfind(|word| !word.is("the a"));
        words[at].is("one another other second third fourth fifth last")
            && before.is_none_or(|word| word.is(", ; and while"))
    };
    let starts: Vec<usize> = (0..words.len()).filter(|&at| opens(at)).collect();
    let value = |(index, &start): (usize, &usize)| {
        let clause = &words[start + 1..starts.get(index + 1).copied().unwrap_or(words.len())];
        let clause = &clause[..clause.iter().rposition(|word| !word.is(", ; and while the a"))? + 1];
        let clause = &clause[clause.iter().position(|word| !word.is("one of them"))?..];
        let is_lead = |at: usize| {
            let word = &clause[at];
            let has_more = at + 1 < clause.len();
            has_more && at == 0 && word.looks_like_verb()
                || has_more && at == 1 && word.word.ends_with("ing")
                || matches!(word.class, Class::Helper | Class::Article | Class::Preposition) && !word.is_capital()
                || has_more && (word.class == Class::Verb || word.is("named called"))
        };
        let lead = (0..clause.len()).take_while(|&at| is_lead(at)).count();
        let value = clause[lead..].split(|word| word.is("as for")).next()?;
        let text = &line[value.first()?.within(line).start..value.last()?.within(line).end];
        (is_value(text) && !text.contains(',') && !value[0].is("not no")).then(|| text.to_owned())
    };
    let values: Vec<String> = starts.iter().enumerate().map(value).collect::<Option<_>>()?;
    let first = &words[*starts.first()?];
    (values.len() >= 2 && first.is("one")).then(|| (first.within(line).start..line.len(), values))
}
