//! Finds lists of values: after a label and a colon, under a heading, or in the run of a sentence.

use std::ops::Range;

use crate::english::{Class, TITLES, Token, tokens};
use crate::sentences::{Sentence, is_formal};

const MOST_WORDS_A_VALUE: usize = 5;
const MOST_LISTS: usize = 200;

pub struct List {
    pub name: String,
    /// The words that introduce it.
    pub cues: String,
    pub items: Vec<String>,
    /// Each sentence that it stands in, and its bytes there.
    pub parts: Vec<(usize, Range<usize>)>,
    /// Whether a colon or a heading marks it, so that it is surely a category.
    pub is_labelled: bool,
}

pub fn find(text: &str, sentences: &[Sentence]) -> Vec<List> {
    let (mut lists, mut at) = (Vec::new(), 0);
    while at < sentences.len() && lists.len() < MOST_LISTS {
        if let Some(list) = under_heading(text, sentences, at) {
            at += list.parts.len();
            lists.push(list);
        } else if !text[sentences[at].bytes.clone()].ends_with('?') {
            lists.extend(in_sentence(text, &sentences[at], at));
        }
        at += 1;
    }
    lists
}

/// The value without its quotes, its article or the stop after it.
fn bare(item: &str) -> &str {
    let item =
        item.trim().trim_end_matches(['.', ';']).trim_matches(['`', '"', '“', '”', '*', '_', '[', ']', '{', '}', ' ']);
    let item = item.strip_prefix(['\'', '‘']).and_then(|it| it.strip_suffix(['\'', '’'])).unwrap_or(item);
    ["a ", "an ", "the "].iter().find_map(|article| item.strip_prefix(article)).unwrap_or(item)
}

/// Whether the text is short and holds none of a clue's grammar.
fn is_value(item: &str) -> bool {
    let words = if item.len() < 80 { tokens(item) } else { Vec::new() };
    let is_grammar = |word: &Token<'_>| {
        !word.is_capital()
            && (matches!(word.class, Class::Helper | Class::Relative)
                || word.is("not than next with from between before after"))
            || words.len() > 2 && word.class == Class::Verb && !word.is_capital()
    };
    (1..=MOST_WORDS_A_VALUE).contains(&words.len())
        && !words.iter().any(is_grammar)
        && !item.contains(':') | item.starts_with(|c: char| c.is_ascii_digit())
}

fn items(list: &str) -> Option<Vec<String>> {
    let separator = [',', ';', '|', '/'].into_iter().find(|&sign| list.contains(sign));
    let is_thousands = |at: usize| {
        list[..at].ends_with(|c: char| c.is_ascii_digit())
            && list[at + 1..].bytes().take_while(u8::is_ascii_digit).count() == 3
            && list.contains(", ")
    };
    let cuts = list.match_indices(separator.unwrap_or(',')).map(|(at, _)| at).filter(|&at| !is_thousands(at));
    let mut start = 0;
    let mut items: Vec<&str> =
        cuts.chain([list.len()]).map(|end| list[std::mem::replace(&mut start, end + 1)..end].trim()).collect();
    let last = items.pop()?;
    let joints = ["and ", "or ", "& "];
    match (
        joints.iter().find_map(|joint| last.strip_prefix(joint)),
        joints.iter().find_map(|joint| {
            last.split_once(&format!(" {joint}")).filter(|_| !items.iter().any(|it| it.contains(&format!(" {joint}"))))
        }),
    ) {
        (Some(last), _) => items.push(last),
        (None, Some((one, other))) if !last.starts_with(['`', '"', '“']) || one.ends_with(['`', '"', '”']) => {
            items.extend([one, other])
        }
        _ => items.extend(Some(last).filter(|last| !last.is_empty())),
    }
    let items: Vec<&str> = items.into_iter().map(bare).collect();
    (items.len() >= 2 && items.iter().all(|item| is_value(item))).then(|| items.into_iter().map(String::from).collect())
}

fn named(label: &str, items: Vec<String>, parts: Vec<(usize, Range<usize>)>, is_labelled: bool) -> List {
    let words = tokens(label);
    let is_noun = |word: &Token<'_>| {
        word.is_content()
            && word.number.is_none()
            && !word.is("following possible order particular possibilities options")
    };
    let is_head = |word: &Token<'_>| is_noun(word) && word.class != Class::Verb;
    let place_noun =
        |at: usize| words[at].class == Class::Spot && at > 0 && words.len() > 3 && words[..at].iter().any(is_head);
    let end = (0..words.len())
        .rfind(|&at| is_head(&words[at]) && !place_noun(at))
        .or_else(|| words.iter().rposition(is_noun));
    let is_names = items.iter().all(|item| item.starts_with(char::is_uppercase));
    let says_people = words.iter().any(|word| word.is("name names named called") || word.class == Class::Person);
    let name = match end {
        _ if is_labelled && words.len() <= 2 && !words.is_empty() => bare(label.trim_matches(['#', ' '])).to_owned(),
        Some(end) if words[end].class != Class::Verb || !says_people || !is_names => {
            let start =
                (0..=end).rev().take(2).take_while(|&at| is_head(&words[at]) || at == end).last().unwrap_or(end);
            words[start..=end].iter().map(|word| word.text).collect::<Vec<_>>().join(" ")
        }
        _ if is_names => "name".into(),
        _ => "category".into(),
    };
    let cues: Vec<&str> =
        (0..words.len()).filter(|&at| is_noun(&words[at]) && !place_noun(at)).map(|at| words[at].text).collect();
    List { cues: if name == "name" { String::new() } else { cues.join(" ") }, name, items, parts, is_labelled }
}

/// A heading with its values on the next line, or one a line.
fn under_heading(text: &str, sentences: &[Sentence], at: usize) -> Option<List> {
    let (heading, rest) = sentences[at..].split_first()?;
    let label = text[heading.bytes.clone()].trim_end_matches(['*', '_']).strip_suffix(':')?;
    let part = |(index, sentence): (usize, &Sentence)| (at + 1 + index, sentence.bytes.clone());
    let first = rest.first()?;
    if let Some(items) = Some(&text[first.bytes.clone()]).filter(|line| line.contains(',')).and_then(items) {
        return Some(named(label, items, vec![part((0, first))], true));
    }
    let is_item = |(index, sentence): &(usize, &Sentence)| {
        let line = &text[sentence.bytes.clone()];
        sentence.line == first.line + index
            && sentence.is_bulleted == first.is_bulleted
            && !line.ends_with(':')
            && !is_formal(line)
            && is_value(line)
            && tokens(line).len() <= 3
    };
    let parts: Vec<_> = rest.iter().enumerate().take_while(is_item).map(part).collect();
    let items: Vec<String> = parts.iter().map(|(_, bytes)| bare(&text[bytes.clone()]).into()).collect();
    (items.len() >= 2 && !tokens(label).iter().any(|word| word.is("clues hints facts")))
        .then(|| named(label, items, parts, true))
}

fn in_sentence(text: &str, sentence: &Sentence, at: usize) -> Vec<List> {
    let (line, offset) = (&text[sentence.bytes.clone()], sentence.bytes.start);
    let is_colon = |&(at, sign): &(usize, &str)| {
        sign == "="
            || !line[at + 1..].starts_with(|c: char| c.is_ascii_digit())
            || !line[..at].ends_with(|c: char| c.is_ascii_digit())
    };
    let mark = line
        .match_indices([':', '='])
        .find(is_colon)
        .or_else(|| [" - ", " – "].iter().find_map(|dash| line.match_indices(dash).next()));
    let mut end = line.len();
    let mut lists = Vec::new();
    if let Some((colon, sign)) = mark
        && let Some(items) = items(&line[colon + sign.len()..])
            .filter(|_| !line[colon + sign.len()..].starts_with('=') && !line[..colon].ends_with(['!', '<', '>']))
        && (sign != "=" || line.contains(','))
        && (sign.len() == 1 || line.matches(sign).count() == 1)
    {
        end = colon;
        lists.push((colon + sign.len()..line.len(), items, true));
    }
    if !sentence.is_numbered && !is_formal(line) && line.len() < 4000 {
        lists.splice(0..0, runs(&line[..end]).into_iter().map(|(bytes, items)| (bytes, items, false)));
    }
    let mut label_start = 0;
    let named = lists.into_iter().map(|(bytes, items, is_labelled)| {
        let label = &line[std::mem::replace(&mut label_start, bytes.end).min(bytes.start)..bytes.start];
        named(
            label.trim_end_matches([':', '=', '-', '–', ' ']),
            items,
            vec![(at, offset + bytes.start..offset + bytes.end)],
            is_labelled,
        )
    });
    named.collect()
}

/// Lists such as "… are red, green and blue …", whose first and last items are shaped like the middle ones.
fn runs(line: &str) -> Vec<(Range<usize>, Vec<String>)> {
    let words = tokens(line);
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
            let length = (next..words.len()).take_while(|&at| is_part(at)).count();
            ranges.push(next..next + length);
            next += length;
        }
        let is_bracketed = words.get(next).is_some_and(|word| word.text == ")");
        if ranges.len() < 2
            || !(has_joint || is_bracketed)
            || ranges.iter().any(|range| range.is_empty() || range.len() > MOST_WORDS_A_VALUE)
        {
            at += 1;
            continue;
        }
        let middle = &ranges[..ranges.len() - 1];
        let is_capital = middle.iter().all(|range| words[range.start].is_capital());
        let longest = middle.iter().map(Range::len).max().unwrap_or(1);
        let fits = |at: usize| {
            is_part(at) && if is_capital { words[at].is_capital() } else { !words[at].is_capital() || longest > 1 }
        };
        // An item that runs into other words has no more words than the rest; one that punctuation sets off may.
        let mut first = (0..at).rev().take_while(|&at| fits(at)).last().unwrap_or(at);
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
        if ranges
            .iter()
            .all(|range| !(range.is_empty() || range.len() == 1 && words[range.start].is(TITLES) && is_capital))
        {
            let bytes =
                |range: &Range<usize>| words[range.start].within(line).start..words[range.end - 1].within(line).end;
            let items = ranges.iter().map(|range| line[bytes(range)].to_owned()).collect();
            found.push((bytes(&ranges[0]).start..bytes(&ranges[ranges.len() - 1]).end, items));
        }
        at = next.max(at + 1);
    }
    found
}
