//! Decides which lists are categories, and how many rows there are.

use std::cell::LazyCell;

use hashbrown::{HashMap, HashSet};

use super::Said;
use super::lists::{List, Mark};
use super::story::is_task;
use super::words::{Set, has};
use crate::english::{Class, Token, tokens};
use crate::sentences::is_label;

pub struct Chosen {
    /// In the order of the text. Some may have too few values, or too many.
    pub categories: Vec<List>,
    /// Lists that say again what another does.
    pub repeats: Vec<List>,
    pub rows: Option<usize>,
}

/// The keys under which a clue may name this word.
pub fn keys(word: &Token<'_>) -> Vec<String> {
    if word.number.is_some() { vec![word.key.clone()] } else { word.relatives() }
}

/// `given` is the number of rows if the file has it, and `stated` what the text says.
pub fn choose(mut lists: Vec<List>, said: &[Said<'_>], given: Option<usize>, stated: Option<usize>) -> Chosen {
    let sentence = |list: &List| said.get(said.partition_point(|it| it.sentence.bytes.end <= list.bytes.start));
    let names: HashSet<String> = lists
        .iter()
        .filter(|list| list.mark == Mark::Labelled)
        .flat_map(|list| tokens(&list.name))
        .map(|word| word.key)
        .collect();
    lists.retain(|list| !lists_categories(list, &names) && sentence(list).is_some_and(|it| suits(list, it)));
    // Where each word is first and last used.
    let uses = LazyCell::new(|| {
        let mut uses: HashMap<String, [usize; 2]> = HashMap::new();
        for it in said {
            let at = it.sentence.bytes.start;
            it.words.iter().flat_map(keys).for_each(|key| uses.entry(key).or_insert([at, at])[1] = at);
        }
        uses
    });
    let named = |list: &List| {
        let start = sentence(list).map_or(0, |it| it.sentence.bytes.start);
        let is_used =
            |key: &String| uses.get(key).is_some_and(|[first, last]| *first < start || *last >= list.bytes.end);
        let is_telling = |word: &Token<'_>| word.is_content() || word.number.is_some() || word.is_capital();
        let is_named =
            |item: &&String| tokens(item).iter().filter(|it| is_telling(it)).flat_map(keys).any(|it| is_used(&it));
        list.items.iter().filter(is_named).count()
    };
    // "Authors" may head a category, or the puzzle's credits.
    for list in lists.iter_mut().filter(|list| list.mark == Mark::Labelled) {
        let label = tokens(&list.label);
        if (label.len() <= 2 && Set::AboutThePuzzle.is_in(&label) || is_label(&list.label))
            && (named(list) == 0 || is_task(&label))
        {
            list.mark = Mark::Loose;
        }
    }
    let labelled = lists.iter().filter(|list| list.mark == Mark::Labelled).count();
    lists.retain(|list| match list.mark {
        Mark::Labelled => true,
        Mark::Introduced => {
            labelled < 2 || sentence(list).is_some_and(|it| has(&it.words, "left order")) || named(list) > 0
        }
        _ if labelled >= 2 => named(list) + 1 >= list.items.len().max(2),
        _ => 2 * named(list) + 1 >= list.items.len().max(2),
    });
    let rows = given.or_else(|| usual_length(&lists, stated));
    let is_even = |list: &List| Some(list.items.len()) == rows;
    lists.retain(|list| {
        is_even(list)
            || list.mark == Mark::Labelled
            || list.mark == Mark::Introduced && 2 * named(list) > list.items.len()
    });
    lists.sort_by_key(|list| (!is_even(list), list.mark));
    let (mut categories, mut repeats): (Vec<List>, Vec<List>) = Default::default();
    // Each value in lower case, and the categories that have it.
    let mut owners: HashMap<String, Vec<usize>> = HashMap::new();
    for list in lists {
        match standing(&list, &owners, &categories) {
            Standing::Clue => {}
            Standing::Repeat => repeats.push(list),
            Standing::New => {
                list.items
                    .iter()
                    .for_each(|item| owners.entry(item.to_lowercase()).or_default().push(categories.len()));
                categories.push(list);
            }
        }
    }
    categories.sort_by_key(|list| list.bytes.start);
    Chosen { categories, repeats, rows }
}

/// "Attributes: food, job" and "its size, theme and year" list the categories themselves.
fn lists_categories(list: &List, names: &HashSet<String>) -> bool {
    let own = tokens(&list.name);
    let is_listed = |word: &Token<'_>| names.contains(&word.key) && own.iter().all(|it| it.key != word.key);
    // "Subjects: music, sport, language" are values all the same.
    let is_general = |word: &Token<'_>| Set::Categories.holds(word) && !Set::Categories.is_in(&own);
    let (mut listed, mut general, mut nouns) = (0, 0, HashSet::new());
    for words in list.items.iter().map(|item| tokens(item)) {
        let is_noun =
            |it: &&Token<'_>| words.iter().all(Token::is_spelled) && (nouns.insert(it.key.clone()) || it.is("name"));
        if let Some(noun) = words.last().filter(is_noun) {
            listed += usize::from(is_listed(noun));
            general += usize::from(is_listed(noun) || is_general(noun));
        }
    }
    let has_heading = list.heading.is_some() && listed < list.items.len();
    3 * general > 2 * list.items.len() && !has_heading || list.mark >= Mark::Loose && listed > 0
}

/// Whether a category could be listed in such a sentence. "Ann is not the vet, the cook or the pilot" is a clue.
fn suits(list: &List, said: &Said<'_>) -> bool {
    let words = &said.words;
    if list.mark == Mark::Labelled {
        return true;
    }
    let is_general = has(words, "each every everyone different order");
    let relates = has(words, "not neither nor either than between next beside before after") && !is_general
        || words.first().is_some_and(|word| word.is("of if"));
    let capitals = list.items.iter().filter(|item| item.starts_with(char::is_uppercase)).count();
    let start = list.bytes.start.saturating_sub(said.sentence.bytes.start);
    let (before, typed) = said.line.split_at_checked(start).unwrap_or_default();
    let is_mixed = (1..list.items.len()).contains(&capitals) && typed.contains(" the ") && !before.ends_with('(');
    let is_owned = tokens(&list.label).last().is_some_and(|word| word.is("its their his her 's different same"));
    let is_asked = said.line.ends_with('?') || is_task(words);
    !(relates || is_mixed || list.mark >= Mark::Loose && (is_owned || is_asked && capitals == 0))
}

/// The commonest length among the plainest lists.
fn usual_length(lists: &[List], stated: Option<usize>) -> Option<usize> {
    let has_labels = lists.iter().any(|list| list.mark == Mark::Labelled);
    let voters = || lists.iter().filter(|list| list.mark == Mark::Labelled || !has_labels && list.mark != Mark::Faint);
    let votes = |length: usize| voters().filter(|list| list.items.len() == length).count();
    let usual = voters().map(|list| list.items.len()).max_by_key(|&it| (votes(it), Some(it) == stated, it));
    usual.filter(|&length| has_labels || votes(length) > 1).or(stated).or(usual)
}

enum Standing {
    New,
    Repeat,
    /// It names values of other lists: "Ann, the baker and the man in red", "House 1: red, tea".
    Clue,
}

fn standing(list: &List, owners: &HashMap<String, Vec<usize>>, categories: &[List]) -> Standing {
    let of = |text: &str| owners.get(&text.to_lowercase()).map_or(&[][..], Vec::as_slice);
    let is_word = |text: &str| !text.contains(|c: char| c.is_ascii_digit());
    let has_value = |text: &str| {
        tokens(text).iter().any(|it| it.class != Class::Article && is_word(it.text) && !of(it.text).is_empty())
    };
    let whole = of(&list.items[0]).iter().find(|owner| list.items.iter().all(|item| of(item).contains(owner)));
    let is_same = whole.is_some_and(|&owner| categories[owner].items.len() == list.items.len());
    let shared = list.items.iter().filter(|item| is_word(item) && !of(item).is_empty()).count();
    let holding = list.items.iter().filter(|item| of(item).is_empty() && item.contains(' ') && has_value(item)).count();
    let label = tokens(&list.label);
    // Hats and shirts may have the same colours.
    let is_twin = label.last().is_some_and(|word| word.is_content() || word.is("name names"))
        && !Set::Extremes.is_in(&label)
        && !has(&label, "left right order")
        && whole.is_none_or(|&owner| !categories[owner].name.eq_ignore_ascii_case(&list.name));
    match list.mark {
        _ if !of(&list.label).is_empty() && shared > 0 || 2 * holding > list.items.len() => Standing::Clue,
        Mark::Labelled | Mark::Introduced if is_same && is_twin && label.len() <= 3 => Standing::New,
        Mark::Labelled if is_same && is_twin => Standing::New,
        _ if is_same => Standing::Repeat,
        Mark::Labelled if shared == list.items.len() => Standing::Clue,
        Mark::Labelled => Standing::New,
        Mark::Introduced if 2 * shared < list.items.len() && list.items.len() > 3 => Standing::New,
        _ if shared > 0 => Standing::Clue,
        _ => Standing::New,
    }
}
