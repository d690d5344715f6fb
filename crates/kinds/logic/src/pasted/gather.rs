//! Gathers a category that is never listed from the slots that its values fill in the clues.
//!
//! "Drinks tea" and "drinks milk" share a slot, as do "red house" and "blue house"; names that fill no slot are the
//! people. A slot makes a category only if exactly as many values fill it as there are rows.

use hashbrown::{HashMap, HashSet};

use crate::english::{Class, Sense, TITLES, Token, stem, tokens};
use crate::grid::Category;
use crate::sentences::{Sentence, is_formal};

const PEOPLE: &str = "name";
/// Verbs that fill one slot, after its name.
const VERBS: [&str; 6] = [
    "owns own keeps keep kept rears raises breeds has have owned with",
    "drinks drink drank drunk drinking",
    "smokes smoke smoked smoking",
    "eats eat ate eaten",
    "drives drive drove driven",
    "wears wear wore worn wearing",
];

struct Find {
    text: String,
    slot: String,
    opens_sentence: bool,
}

/// Each category's name and values.
pub fn unlisted(text: &str, sentences: &[Sentence], listed: &[Category], rows: usize) -> Vec<(String, Vec<String>)> {
    let values = listed.iter().flat_map(|category| &category.values).flat_map(|value| tokens(&value.text));
    let known: HashSet<String> =
        values.flat_map(|word| word.relatives()).chain(listed.iter().flat_map(|it| it.cues.clone())).collect();
    let last_list =
        sentences.iter().rposition(|sentence| !sentence.lists.is_empty()).filter(|&last| 2 * last < sentences.len());
    let lines = sentences
        .iter()
        .enumerate()
        .filter(|(_, it)| it.lists.is_empty())
        .map(|(at, it)| (at, &text[it.bytes.clone()]));
    let lines = lines.filter(|(at, line)| {
        !is_formal(line) && (line.ends_with(['.', '?']) || *at > 0) && !line.ends_with(':') && !line.starts_with('#')
    });
    let clues: Vec<(&str, Vec<Token<'_>>)> = lines
        .map(|(at, line)| (at, line, tokens(line)))
        .filter(|(at, _, words)| {
            last_list.is_none_or(|last| *at > last)
                || words.iter().any(|word| known.contains(&word.stem) && word.is_capital())
        })
        .filter(|(_, _, words)| {
            !words.iter().any(|word| word.is("each every different same certain"))
                || words.iter().any(|word| word.is("other"))
        })
        .map(|(_, line, words)| (line, words))
        .collect();
    let lowered: HashSet<&str> =
        clues.iter().flat_map(|(_, words)| words).filter(|it| !it.is_capital()).map(|it| &*it.key).collect();
    let is_new = |word: &Token<'_>| {
        let is_open = word.class == Class::Unknown
            && word.is_spelled()
            && word.number.is_none()
            && Sense::of(word).or(Sense::of_superlative(word)).is_none();
        is_open
            && !known.contains(&word.stem)
            && !word.is("directly immediately immediate exactly just sometime leftmost rightmost")
    };
    let mut finds: Vec<(String, Find)> = Vec::new();
    for (line, words) in &clues {
        let mut at = 0;
        while at < words.len() {
            let is_capital = words[at].is_capital() && (at > 0 || !lowered.contains(&*words[at].key));
            let is_part = |it: usize| {
                if is_capital {
                    words[it].is_capital() && (is_new(&words[it]) || it > at && words[it].is_content())
                } else {
                    is_new(&words[it]) && (it == at || !words[it].is_capital() && !words[it].looks_like_verb())
                }
            };
            let end = (at..words.len()).find(|&it| !is_part(it)).unwrap_or(words.len());
            if let Some((end, slot)) =
                slot(words, at, end, is_capital).filter(|_| end > at && !(end == at + 1 && words[at].is(TITLES)))
            {
                let first = at + usize::from(end > at + 1 && words[at].is(TITLES));
                let text = line[words[first].within(line).start..words[end - 1].within(line).end].to_owned();
                let key = words[first..end].iter().map(|word| word.relatives().swap_remove(0)).collect();
                finds.push((key, Find { text, slot, opens_sentence: first == 0 }));
            }
            at = end.max(at + 1);
        }
    }
    let has_people = listed.iter().any(Category::names_people);
    // A noun's slot is its key, which is not always a word.
    let heading = |slot: String| {
        let spellings = clues.iter().flat_map(|(_, words)| words).filter(|word| word.key == slot && slot != PEOPLE);
        spellings.map(|word| word.word.clone()).min_by_key(String::len).unwrap_or(slot)
    };
    grouped(&finds)
        .into_iter()
        .filter(|(name, values)| values.len() == rows && !(has_people && name == PEOPLE))
        .map(|(slot, values)| (heading(slot), values))
        .collect()
}

/// The slot that these words fill, and where the value among them ends.
fn slot(words: &[Token<'_>], start: usize, end: usize, is_capital: bool) -> Option<(usize, String)> {
    let verb = |word: &Token<'_>| {
        let family = VERBS.iter().find(|family| word.is(family)).and_then(|family| family.split(' ').next());
        family
            .map(String::from)
            .or((word.class == Class::Verb && !word.is("lives live sits stands sat lies")).then(|| word.word.clone()))
    };
    let has_article = start > 0 && words[start - 1].is("the a an");
    let before = words.get(start.wrapping_sub(1 + usize::from(has_article)));
    let (after, second) = (words.get(end), words.get(end + 1));
    if !is_capital && has_article {
        if let Some(noun) = after.filter(|it| it.class == Class::Spot) {
            return Some((end, noun.key.clone()));
        }
        if end == start + 2 && before.and_then(verb).is_none() {
            return Some((start + 1, words[start + 1].key.clone()));
        }
    }
    let is_passive = after.is_some_and(|it| it.is("is are"))
        && second.is_some_and(|it| it.is("drunk smoked kept owned eaten driven worn"));
    if is_passive {
        return Some((end, second.and_then(verb)?));
    }
    if let Some(family) = after.and_then(|agent| {
        VERBS.iter().find(|family| agent.word.ends_with("er") && family.split(' ').any(|verb| stem(verb) == agent.stem))
    }) {
        return Some((end, family.split(' ').next()?.into()));
    }
    let is_owner = after.is_some_and(|it| it.is("'s"));
    if let Some(verb) = before.filter(|_| !is_owner).and_then(verb) {
        return Some((end, verb));
    }
    match before {
        _ if !is_capital => None,
        Some(word) if word.is("from in") && !has_article && !is_owner => Some((end, word.word.clone())),
        // A sentence's first word has its capital anyway, so it must act like a name.
        None if !has_article
            && !after.is_some_and(|it| it.class != Class::Article && it.class != Class::Preposition || it.is("'s")) =>
        {
            None
        }
        _ => Some((end, PEOPLE.into())),
    }
}

/// Each value goes to the slot that it fills most often.
fn grouped(finds: &[(String, Find)]) -> Vec<(String, Vec<String>)> {
    let mut counts: HashMap<(&str, &str), usize> = HashMap::new();
    finds.iter().for_each(|(key, find)| *counts.entry((key, &find.slot)).or_default() += 1);
    let mut best: HashMap<&str, &Find> = HashMap::new();
    for (key, find) in finds {
        let merit = |find: &Find| (counts[&(&**key, &*find.slot)], find.slot != PEOPLE);
        let entry = best.entry(key).or_insert(find);
        if merit(find) > merit(entry) {
            *entry = find;
        }
    }
    let (mut groups, mut places): (Vec<Vec<&Find>>, HashMap<&str, usize>) = Default::default();
    for find in finds.iter().filter_map(|(key, _)| best.remove(&**key)) {
        let place = *places.entry(&find.slot).or_insert_with(|| {
            groups.push(Vec::new());
            groups.len() - 1
        });
        groups[place].push(find);
    }
    let named = |group: Vec<&Find>| {
        let is_lower = group.iter().any(|find| find.text.starts_with(char::is_lowercase));
        let spell =
            |find: &&Find| if is_lower && find.opens_sentence { find.text.to_lowercase() } else { find.text.clone() };
        (group[0].slot.clone(), group.iter().map(spell).collect())
    };
    groups.into_iter().map(named).collect()
}
