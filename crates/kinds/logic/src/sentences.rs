//! Cuts text into sentences, whether it has one a line, wrapped paragraphs or a numbered list.

use std::ops::Range;

use super::english::{Class, tokens};

#[derive(Clone, Debug)]
pub struct Sentence {
    /// Without its number or bullet.
    pub bytes: Range<usize>,
    /// From 1.
    pub line: usize,
    pub is_numbered: bool,
    pub is_bulleted: bool,
    /// The lists of a category's values in it.
    pub lists: Vec<Range<usize>>,
}

const CLOSERS: [char; 7] = ['"', '\'', '”', '’', ')', '*', '_'];

/// Whether a clue is in the formal notation.
pub fn is_formal(clue: &str) -> bool {
    clue.contains(['=', '<', '>', '≠', '≤', '≥'])
        || ["distinct(", "all(", "any(", " in ["].iter().any(|sign| clue.contains(sign))
}

/// The length of the "3.", "(b)", "Clue 3:" or bullet that the text begins with, and whether it is a number.
fn marker(text: &str) -> Option<(usize, bool)> {
    if let Some(rest) = text.strip_prefix(['-', '*', '•', '·', '–', '—', '‣', '◦', '▪', '+', '>'])
        && (rest.starts_with(char::is_whitespace)
            || !text.starts_with(['-', '*', '+'])
            || rest.starts_with(char::is_uppercase))
    {
        return Some((text.len() - rest.len(), false));
    }
    let after_word = ["clue ", "hint ", "fact "]
        .iter()
        .find_map(|word| text.get(..5).filter(|it| it.eq_ignore_ascii_case(word)).map(|_| &text[5..]));
    let label = after_word.unwrap_or(text).trim_start_matches(['(', '[', '#']);
    let digits = label.bytes().take_while(u8::is_ascii_digit).count();
    let rest = if digits > 0 {
        label[digits..]
            .strip_prefix(['.', ')', ':', ']'])
            .or_else(|| label[digits..].strip_prefix(" -"))
            .or_else(|| label[digits..].strip_prefix('\t'))?
    } else if label.starts_with(|c: char| c.is_ascii_lowercase()) {
        label[1..].strip_prefix(')').or_else(|| label[1..].strip_prefix(". "))?
    } else {
        label.strip_prefix(|c: char| c.is_ascii_uppercase())?.strip_prefix(')')?
    };
    (digits <= 3 && !rest.starts_with(|c: char| c.is_ascii_digit()))
        .then(|| (text.len() - rest.trim_start_matches(')').len(), true))
}

fn is_closed(line: &str) -> bool {
    line.trim_end().trim_end_matches(CLOSERS).ends_with(['.', '!', '?', ':'])
}

/// Whether the next line carries on this one's sentence. Where sentences end in full stops, `width` is the longest line's.
fn runs_on(line: &str, next: &str, width: Option<usize>) -> bool {
    let (length, line, next) = (line.trim_end().len(), line.trim(), next.trim());
    let is_item = marker(next).is_some_and(|(length, _)| length < next.len());
    let is_listing = next.split(' ').take(4).any(|word| word.ends_with(':'));
    if line.is_empty() || next.is_empty() || is_formal(line) || is_formal(next) || is_item || is_listing {
        return false;
    }
    let (last, first) = (line.rsplit(' ').next().unwrap_or(line), next.split(' ').next().unwrap_or(next));
    if is_closed(line) {
        return last.strip_suffix('.').is_some_and(|word| is_title(&word.to_lowercase()));
    }
    let is_cut = tokens(last).pop().is_some_and(|last| {
        last.is(", and or nor but the an of to than who whose is")
            || last.class == Class::Preposition && !last.is("up down off out in on")
    });
    let opens_sentence = tokens(first).first().is_some_and(|word| word.is_capital() && word.class != Class::Unknown);
    let is_full = |width: usize| width >= 40 && length + first.len() + 6 >= width && !opens_sentence;
    is_cut || !line.contains(": ") && width.is_some_and(|width| next.starts_with(char::is_lowercase) || is_full(width))
}

/// A short word with a stop, that a name follows.
fn is_title(word: &str) -> bool {
    "mr mrs ms dr prof st mt capt sgt lt col gen rev vs".split(' ').any(|title| title == word)
}

/// `dotted` holds the values that have a stop of their own, such as "St. Ives" or "Help!".
pub fn sentences(text: &str, dotted: &[&str]) -> Vec<Sentence> {
    let lines: Vec<&str> = text.split_inclusive('\n').collect();
    let filled = lines.iter().filter(|line| !line.trim().is_empty()).count();
    let stops = text.matches(". ").count() + lines.iter().filter(|line| is_closed(line)).count();
    let numbered = lines.iter().filter(|line| marker(line.trim()).is_some_and(|(_, is_number)| is_number)).count();
    let is_punctuated = 4 * stops.saturating_sub(numbered) >= filled;
    let width = lines.iter().map(|line| line.trim_end().len()).max().filter(|_| is_punctuated);
    let (mut found, mut start, mut end, mut first_line) = (Vec::new(), 0, 0, 1);
    for (index, line) in lines.iter().enumerate() {
        end += line.len();
        if !lines.get(index + 1).is_some_and(|next| runs_on(line, next, width)) {
            cut(text, start..end, first_line, dotted, &mut found);
            (start, first_line) = (end, index + 2);
        }
    }
    found
}

/// Cuts one paragraph or item.
fn cut(
    text: &str,
    Range { mut start, end }: Range<usize>,
    mut line: usize,
    dotted: &[&str],
    found: &mut Vec<Sentence>,
) {
    let (mut is_numbered, mut is_bulleted, mut counted) = (false, false, start);
    loop {
        start = end - text[start..end].trim_start_matches(|c: char| c.is_whitespace() || c == '\u{200b}').len();
        let rest = &text[start..end];
        if let Some((length, is_number)) = marker(rest) {
            (start, is_numbered, is_bulleted) = (start + length, is_numbered | is_number, is_bulleted | !is_number);
            continue;
        }
        if rest.is_empty() {
            return;
        }
        let mut stops = rest.match_indices(['.', '!', '?']).filter_map(|(at, _)| sentence_end(rest, at, dotted));
        let sentence = rest[..stops.next().unwrap_or(rest.len())].trim_end();
        line += text[counted..start].matches('\n').count();
        if sentence.contains(char::is_alphanumeric) {
            found.push(Sentence {
                bytes: start..start + sentence.len(),
                line,
                is_numbered,
                is_bulleted,
                lists: Vec::new(),
            });
        }
        (counted, start) = (start, start + sentence.len());
    }
}

/// Where the sentence ends, if it does so with the stop at this byte.
fn sentence_end(text: &str, at: usize, dotted: &[&str]) -> Option<usize> {
    let after = text[at + 1..].trim_start_matches(CLOSERS);
    let next = after.strip_prefix(char::is_whitespace)?.trim_start();
    let word = text[..at].rsplit(|c: char| !c.is_alphanumeric() && c != '.').next().unwrap_or_default().to_lowercase();
    let is_value = |value: &&str| {
        value.match_indices(['.', '!', '?']).any(|(stop, _)| {
            let is_here = at.checked_sub(stop).and_then(|start| text.get(start..start + value.len())) == Some(value);
            is_here && (stop + 1 < value.len() || !next.starts_with(char::is_uppercase))
        })
    };
    let short = "no ft in lb lbs oz sq mi min sec hr hrs jr sr inc co jan feb mar apr aug sep sept oct nov dec";
    let is_short = word.contains('.') || short.split(' ').any(|known| known == word);
    // "P.M. Eden" goes on; "at 3 p.m. Ann" and "in L.A. The" do not.
    let is_initials = word.contains('.')
        && !word.contains(|c: char| c.is_ascii_digit())
        && !text[..at]
            .trim_end_matches(|c: char| c.is_alphabetic() || c == '.')
            .trim_end()
            .ends_with(|c: char| c.is_ascii_digit())
        && !dotted.iter().any(|value| value.to_lowercase().contains(&word))
        && !next.starts_with("The ");
    let is_quoted = after.len() + at + 1 < text.len() && !text[at..].starts_with('.');
    let goes_on = is_title(&word)
        || (is_initials || (is_short || is_quoted) && !next.starts_with(char::is_uppercase)) && marker(next).is_none();
    (!goes_on && !dotted.iter().any(is_value)).then_some(text.len() - after.len())
}
