//! Finds the categories of a whole pasted puzzle: those that it lists, and those that only its clues name.

mod gather;
mod lists;

use std::sync::Arc;

use unstuck_base::error::Result;
use unstuck_base::file::Text;

use self::lists::List;
use super::Logic;
use super::english::{Class, tokens};
use super::file::split;
use super::grid::{Category, Grid, MOST_CATEGORIES, MOST_ROWS, Value};
use super::sentences::Sentence;

const HOW_TO_LIST: &str = "List each category on a line of its own, such as `Pets: cat, dog, fish`.";

/// Whether text that no other kind knows is prose enough to be a logic puzzle.
pub fn is_logic(text: &str) -> bool {
    let start = &text[..text.floor_char_boundary(4000)];
    let words = tokens(start);
    let verbs = words
        .iter()
        .filter(|word| matches!(word.class, Class::Helper | Class::Verb) || word.word.ends_with("ed"))
        .count();
    let has_list = start.lines().any(|line| line.split_once(':').is_some_and(|(_, items)| items.contains(',')));
    let has_clues = words.iter().any(|word| word.is("clues"));
    verbs >= 3 || has_list || has_clues
}

/// `given` stands in for the categories that the text lists.
pub fn read(text: &Text, given: Option<Grid>) -> Result<Logic> {
    let mut sentences = split(text, given.as_ref())?;
    let mut lists = lists::find(text, &sentences);
    // "Attributes: food, job" lists the categories themselves.
    let names: Vec<String> = lists.iter().map(|list| list.name.to_lowercase()).collect();
    lists.retain(|list| !list.items.iter().all(|item| names.contains(&item.to_lowercase())));
    let rows =
        given.as_ref().map(Grid::rows).or_else(|| usual_length(&lists)).or_else(|| stated_count(text, &sentences));
    let mut categories: Vec<Category> = Vec::new();
    lists.sort_by_key(|list| !list.is_labelled);
    let mut kept: Vec<(usize, usize)> = Vec::new();
    for list in lists.iter().filter(|list| list.is_labelled || Some(list.items.len()) == rows) {
        let shares = |category: &Category| {
            list.items.iter().filter(|item| category.values.iter().any(|it| it.text.eq_ignore_ascii_case(item))).count()
        };
        let is_repeat = !list.is_labelled && categories.iter().any(|category| shares(category) == list.items.len());
        // "Ann, the baker and the man in red" is a clue.
        if !is_repeat
            && !list.is_labelled
            && categories.iter().any(|category| category.scale.is_none() && shares(category) > 0)
        {
            continue;
        }
        for (sentence, bytes) in &list.parts {
            sentences[*sentence].lists.push(bytes.clone());
            sentences[*sentence].lists.sort_by_key(|list| list.start);
        }
        if !is_repeat {
            let span = text.span_at(list.parts[0].1.clone());
            let values = list.items.iter().map(|item| Value::new(item)).collect();
            let category =
                Category::new(&unused(&list.name, &categories), &list.cues, values).map_err(|error| error.at(span))?;
            kept.push((list.parts[0].1.start, categories.len()));
            categories.push(category);
        }
        if categories.len() > MOST_CATEGORIES {
            break;
        }
    }
    kept.sort_unstable();
    let mut categories: Vec<Category> = kept.iter().map(|&(_, at)| categories[at].clone()).collect();
    let grid = match (given, rows) {
        (Some(grid), _) => grid,
        (None, Some(rows)) => {
            for (name, values) in gather::unlisted(text, &sentences, &categories, rows) {
                let category = Category::new(
                    &unused(&name, &categories),
                    &name,
                    values.iter().map(|it| Value::new(it)).collect(),
                )?;
                categories.insert(if category.names_people() { 0 } else { categories.len() }, category);
            }
            if categories.is_empty() {
                return Err(text.error("I found no categories in this puzzle.").and(HOW_TO_LIST));
            }
            Grid::new(categories).map_err(|error| error.at(text.span()))?
        }
        (None, None) => {
            return Err(text
                .error("This may be a logic puzzle, but I found no list of values in it.")
                .and(HOW_TO_LIST));
        }
    };
    Ok(Logic {
        grid: Arc::new(grid),
        text: text.clone(),
        sentences,
        blanks: Vec::new(),
        choices: Default::default(),
        is_pasted: true,
    })
}

/// The commonest length, by the labelled lists if there are any. Two things with "and" between are rarely a list.
fn usual_length(lists: &[List]) -> Option<usize> {
    let has_labels = lists.iter().any(|list| list.is_labelled);
    let votes = |length: usize| {
        lists.iter().filter(|list| list.items.len() == length && list.is_labelled == has_labels).count()
    };
    (2..=MOST_ROWS)
        .filter(|&length| votes(length) > 0)
        .max_by_key(|&length| votes(length))
        .or(lists.first().map(|list| list.items.len()))
}

/// The five of "There are five houses".
fn stated_count(text: &str, sentences: &[Sentence]) -> Option<usize> {
    sentences.iter().take(4).find_map(|sentence| {
        let words = tokens(&text[sentence.bytes.clone()]);
        let counts = words.windows(2).filter(|pair| {
            !pair[0].is_ordinal && (pair[1].word.ends_with('s') || pair[1].is("people men women children"))
        });
        counts
            .filter_map(|pair| pair[0].number)
            .map(|number| number as usize)
            .find(|number| (2..=MOST_ROWS).contains(number))
    })
}

fn unused(name: &str, categories: &[Category]) -> String {
    let names = [name.to_owned()].into_iter().chain((2..).map(|number| format!("{name} {number}")));
    names.into_iter().find(|name| categories.iter().all(|category| category.name != *name)).unwrap_or_default()
}
