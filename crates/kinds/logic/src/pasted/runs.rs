//! Finds lists that nothing but their commas marks, in the run of a sentence.

use std::ops::Range;

use super::items::MOST_WORDS_A_VALUE;
use super::words::Set;
use crate::english::{Class, Token};
use crate::grid::MOST_ROWS;

/// Lists such as "… are red, green and blue …", whose first and last items are shaped like the middle ones.
pub fn runs(line: &str, words: &[Token<'_>]) -> Vec<(Range<usize>, Vec<String>)> {
    let is_comma = |at: usize| words.get(at).is_some_and(|word| word.text == ",");
    let is_joint = |at: usize| words.get(at).is_some_and(|word| word.is("and or"));
    let is_part = |at: usize| {
        words.get(at).is_some_and(|word| {
            word.class == Class::Unknown || word.is_capital() && at > 0 || word.is("left middle right")
        })
    };
    let (mut found, mut at) = (Vec::new(), 1);
    while at < words.len() {
        let (mut ranges, mut next, mut has_joint) = (Vec::new(), at, false);
        while !has_joint && is_comma(next) || !ranges.is_empty() && !has_joint && is_joint(next) {
            next += usize::from(is_comma(next));
            has_joint = is_joint(next);
            next += usize::from(has_joint);
            next += usize::from(words.get(next).is_some_and(|word| word.is("a an the") && !word.is_capital()));
            let length = (next..words.len()).take(2 * MOST_WORDS_A_VALUE).take_while(|&at| is_part(at)).count();
            ranges.push(next..next + length);
            next += length;
        }
        let is_bracketed = words.get(next).is_some_and(|word| word.text == ")");
        if ranges.len() < 2
            || !(has_joint || is_bracketed)
            || ranges.iter().any(|range| range.is_empty() || range.len() > MOST_WORDS_A_VALUE)
        {
            at = if has_joint && ranges.len() <= MOST_ROWS { at + 1 } else { next.max(at + 1) };
            continue;
        }
        let middle = &ranges[..ranges.len() - 1];
        let is_capital = middle.iter().all(|range| words[range.start].is_capital());
        let longest = middle.iter().map(Range::len).max().unwrap_or(1);
        let fits = |at: usize| {
            is_part(at) && if is_capital { words[at].is_capital() } else { !words[at].is_capital() || longest > 1 }
        };
        // An item that runs into other words has no more words than the rest; one that punctuation sets off may.
        let mut first = (0..at).rev().take(MOST_WORDS_A_VALUE).take_while(|&at| fits(at)).last().unwrap_or(at);
        let is_set_off = first == 0
            || !matches!(words[first - 1].class, Class::Unknown)
                && !words[first].looks_like_verb()
                && !words[first].word.ends_with("ing");
        if !is_capital
            && !(is_set_off
                && first > 0
                && (words[first - 1].class == Class::Helper || words[first - 1].is(", a an"))
                && !words[first].word.ends_with("ed"))
        {
            first = first.max(at.saturating_sub(longest));
        }
        // "… are painted red, …"
        if first > 0 && first + 1 < at && words[first - 1].class == Class::Helper && words[first].word.len() > 5 {
            first += usize::from(words[first].word.ends_with("ed"));
        }
        let last = ranges.last_mut().expect("there are two");
        let whole = last.clone();
        last.end = last.start + whole.clone().take_while(|&at| fits(at)).count();
        if !is_capital && words.get(whole.end).is_some_and(|word| !word.is(",")) {
            last.end = last.end.min(last.start + longest);
        }
        // In "three pets, cat, dog and fish" the first word is no item.
        let is_heading = first == at
            || words[..at]
                .iter()
                .rev()
                .take(3)
                .any(|word| word.number == Some(ranges.len() as f64) && word.is_spelled());
        if is_heading && ranges.len() < 3 {
            at += 1;
            continue;
        }
        ranges.splice(0..0, (!is_heading).then_some(first..at));
        if ranges.iter().all(|range| {
            !(range.is_empty() || range.len() == 1 && Set::Titles.holds(&words[range.start]) && is_capital)
        }) {
            let bytes =
                |range: &Range<usize>| words[range.start].within(line).start..words[range.end - 1].within(line).end;
            let items = ranges.iter().map(|range| line[bytes(range)].to_owned()).collect();
            found.push((bytes(&ranges[0]).start..bytes(&ranges[ranges.len() - 1]).end, items));
        }
        at = next.max(at + 1);
    }
    found
}

/// "Ann and Bob", "a cat or a dog": a list only where there are two rows.
pub fn pairs(line: &str, words: &[Token<'_>]) -> Vec<(Range<usize>, Vec<String>)> {
    let is_item = |word: &&Token<'_>| word.class == Class::Unknown && word.is_spelled();
    let pair = |at: usize| {
        let first = words[..at].last().filter(is_item)?;
        let second = words[at + 1..].iter().find(|word| !word.is("a an")).filter(is_item)?;
        let bytes = first.within(line).start..second.within(line).end;
        (first.is_capital() == second.is_capital()).then(|| (bytes, vec![first.text.into(), second.text.into()]))
    };
    (0..words.len()).filter(|&at| words[at].is("and or")).filter_map(pair).collect()
}
