//! Changes a list so that each comment stays with its item.

use serde_json::Value as Json;
use toml_edit::{Array, ArrayOfTables, RawString, Table, Value};

use super::{set_entries, table_to_json, to_json, to_toml, update};

/// Past this many pairs of changed items, none is taken for the other reworded.
const MOST_PAIRS: usize = 2500;
const LONGEST_COMPARED: usize = 300;
const INDENT: &str = "\n  ";

/// An item with the comments on the lines above it, and the one after it on its line.
struct Commented {
    above: Vec<String>,
    value: Value,
    beside: String,
}

pub fn update_list(list: &mut Array, items: &[Json]) {
    let origins = origins(&list.iter().map(to_json).collect::<Vec<_>>(), items);
    if list.len() == items.len() && origins.iter().enumerate().all(|(index, origin)| *origin == Some(index)) {
        return list.iter_mut().zip(items).for_each(|(old, item)| update(old, item));
    }
    let (opening, old, closing) = take_apart(list);
    list.clear();
    let mut before = opening;
    for (item, origin) in items.iter().zip(origins) {
        let (mut value, above, beside) = match origin.map(|index| &old[index]) {
            Some(Commented { above, value, beside }) => (value.clone(), &above[..], beside.as_str()),
            None => (to_toml(item), &[][..], ""),
        };
        update(&mut value, item);
        list.push_formatted(value.decorated(format!("{before}{}{INDENT}", lines(above)), ""));
        before = beside.to_owned();
    }
    list.set_trailing_comma(!items.is_empty());
    list.set_trailing(format!("{before}{}\n", lines(&closing)));
}

/// A list that is written as `[[heading]]`s.
pub fn update_tables(list: &mut ArrayOfTables, items: &[Json]) {
    let old: Vec<Table> = list.iter().cloned().collect();
    let origins = origins(&old.iter().map(|table| table_to_json(table)).collect::<Vec<_>>(), items);
    list.clear();
    for (index, (item, origin)) in items.iter().zip(origins).enumerate() {
        let mut table = origin.map_or_else(Table::new, |origin| old[origin].clone());
        table.set_position(old.get(index).and_then(Table::position));
        item.as_object().into_iter().for_each(|entries| set_entries(&mut table, entries));
        list.push(table);
    }
}

fn lines(comments: &[String]) -> String {
    comments.iter().map(|comment| format!("{INDENT}{comment}")).collect()
}

/// The comment beside the opening bracket, the items, and the comments below the last.
fn take_apart(list: &Array) -> (String, Vec<Commented>, Vec<String>) {
    let raw = |text: Option<&RawString>| text.and_then(RawString::as_str).unwrap_or_default().to_owned();
    // The text between two items, whichever side of the comma it stands on.
    let mut gaps = vec![String::new()];
    for value in list.iter() {
        *gaps.last_mut().expect("there is a first") += &raw(value.decor().prefix());
        gaps.push(raw(value.decor().suffix()));
    }
    *gaps.last_mut().expect("there is a first") += &raw(Some(list.trailing()));
    let (mut besides, mut aboves) = (Vec::new(), Vec::new());
    for gap in &gaps {
        let (beside, below) = gap.split_once('\n').unwrap_or((gap, ""));
        besides.push(beside.trim_end().to_owned());
        aboves
            .push(below.lines().map(str::trim).filter(|line| !line.is_empty()).map(str::to_owned).collect::<Vec<_>>());
    }
    let (opening, closing) = (besides.remove(0), aboves.pop().unwrap_or_default());
    let items = list.iter().cloned().zip(aboves).zip(besides);
    (opening, items.map(|((value, above), beside)| Commented { above, value, beside }).collect(), closing)
}

/// For each new item, the index of the old one that it is, changed or not.
fn origins(old: &[Json], new: &[Json]) -> Vec<Option<usize>> {
    let same_length = old.len() == new.len();
    // A number means something by its place, as a pin does. Only words can be told to have moved.
    if same_length && !old.iter().any(|item| item.is_string() || item.is_object()) {
        return (0..new.len()).map(Some).collect();
    }
    let mut origins = vec![None; new.len()];
    let mut is_taken = vec![false; old.len()];
    let mut pair = |origins: &mut [Option<usize>], from: usize, to: usize| {
        if !is_taken[from] && origins[to].is_none() {
            (origins[to], is_taken[from]) = (Some(from), true);
        }
    };
    let is_same = |&(from, to): &(usize, usize)| old[from] == new[to];
    let in_place = (0..old.len()).zip(0..new.len());
    let from_the_end = (0..old.len()).rev().zip((0..new.len()).rev());
    let at_the_ends = in_place.clone().take_while(is_same).chain(from_the_end.take_while(is_same));
    for (from, to) in at_the_ends.chain(in_place.clone().filter(|both| same_length && is_same(both))) {
        pair(&mut origins, from, to);
    }
    for (from, to) in likely_pairs(old, new, &origins) {
        pair(&mut origins, from, to);
    }
    for (from, to) in in_place.filter(|_| same_length) {
        pair(&mut origins, from, to);
    }
    origins
}

/// Of the items that have no partner yet, those that are equal or much alike, the most alike first.
fn likely_pairs(old: &[Json], new: &[Json], origins: &[Option<usize>]) -> Vec<(usize, usize)> {
    let taken: hashbrown::HashSet<usize> = origins.iter().flatten().copied().collect();
    let from: Vec<usize> = (0..old.len()).filter(|index| !taken.contains(index)).collect();
    let to: Vec<usize> = (0..new.len()).filter(|&index| origins[index].is_none()).collect();
    if from.len().saturating_mul(to.len()) > MOST_PAIRS {
        return Vec::new();
    }
    let words = |item: &Json| item.to_string().trim_matches('"').chars().take(LONGEST_COMPARED).collect::<String>();
    let mut pairs = Vec::new();
    for (&from, &to) in from.iter().flat_map(|from| to.iter().map(move |to| (from, to))) {
        let (one, other) = (words(&old[from]), words(&new[to]));
        let percent = 100 * strsim::osa_distance(&one, &other) / one.len().max(other.len()).max(1);
        // One item that is typed over is still that item, however like another it has become.
        if old[from] == new[to] || percent <= 30 && old.len() != new.len() {
            pairs.push((percent, from, to));
        }
    }
    pairs.sort_unstable();
    pairs.into_iter().map(|(_, from, to)| (from, to)).collect()
}
