//! Gathers the categories that are never listed from the values that the clues name.
//!
//! Values that share a telling slot go together: "drinks tea" and "drinks milk". After "has" or "is" anything may stand,
//! so those go by their sort. A group is a category only if it has exactly as many values as there are rows.

use hashbrown::{HashMap, HashSet};
use unstuck_base::words::on_one_line;

use super::Said;
use super::choose::keys;
use super::lists::{List, Mark};
use super::phrases::{Phrase, Slot, Usage};
use super::sorts::{SORTS, Sort, nation};
use super::story::{asks, relates};
use super::words::{Set, has};
use crate::english::{MOST_WORDS, Token, tokens, wordnet};
use crate::grid::{MOST_CATEGORIES, MOST_ROWS};

/// Text with more would be no puzzle, and grouping them takes more than linear time.
const MOST_VALUES: usize = 600;

#[derive(Default)]
pub struct Gathered {
    pub categories: Vec<List>,
    /// Groups with too few values or too many, the likeliest category first.
    pub unfinished: Vec<List>,
    pub rows: Option<usize>,
    /// Whether the clues have words that could be values and are in no category.
    pub has_leftovers: bool,
}

struct Value {
    text: String,
    keys: Vec<String>,
    sorts: Vec<Sort>,
    slots: Vec<Slot>,
    cues: Vec<String>,
    /// Whether it has a capital only for opening its sentences.
    opens_sentence: bool,
    /// Whether only the question or the story names it. Such a value may complete a group, but starts none.
    is_aside: bool,
    /// Whether a clue names it that says nothing without it.
    is_needed: bool,
}

#[derive(Default)]
struct Group {
    members: Vec<usize>,
    sort: Option<Sort>,
}

pub fn unlisted(said: &[&Said<'_>], listed: &[List], rows: Option<usize>) -> Gathered {
    let stems =
        |texts: &mut dyn Iterator<Item = &String>| texts.flat_map(|it| tokens(it)).flat_map(|it| keys(&it)).collect();
    let (words, cues) =
        (stems(&mut listed.iter().flat_map(|it| &it.items)), stems(&mut listed.iter().map(|it| &it.name)));
    let usage = Usage::new(said, words, cues);
    let mut values = values(said, &usage);
    // Where names have capitals, a word with neither one nor a slot is no value.
    values.retain(|value| !usage.has_case || value.is_capital() || value.slots != [Slot::Bare]);
    if values.len() < 2 || values.len() > MOST_VALUES {
        return Gathered::default();
    }
    let Some(rows) = rows.or_else(|| usual_size(&Grouping::of(&values, usize::MAX).groups)) else {
        return Gathered::default();
    };
    let mut grouping = Grouping::of(&values, rows);
    let mut gathered = Gathered { rows: Some(rows), ..Gathered::default() };
    let has_labels = listed.iter().any(|list| list.mark == Mark::Labelled);
    let is_listed = |list: &List, sort: Option<Sort>| {
        let is_people =
            |it: &List| tokens(&it.name).iter().all(|word| word.is("name names person people friend friends"));
        list.name == "name" && listed.iter().any(is_people)
            || sort == Some(Sort::Nation) && listed.iter().any(|it| Sort::of_list(&it.items) == sort)
    };
    let mut completed = 0;
    for group in std::mem::take(&mut grouping.groups).iter().filter(|it| 2 * it.members.len() > rows.max(2)) {
        let list = grouping.list(group, usage.has_case);
        let is_telling =
            group.sort.is_some() || grouping.slots(group).any(|slot| slot.is_telling() || *slot == Slot::Bare);
        // Beside lists, words that every clue can do without are scenery.
        let needed = group.members.iter().filter(|&&at| values[at].is_needed).count();
        let is_scenery = has_labels && list.name != "name" && (!is_telling || 2 * needed < list.items.len());
        if is_listed(&list, group.sort) || is_scenery {
            continue;
        }
        let is_whole = list.items.len() == rows && !grouping.holds_two_values(group);
        completed += if is_whole { group.members.iter().filter(|&&at| values[at].is_aside).count() } else { 0 };
        if is_whole { &mut gathered.categories } else { &mut gathered.unfinished }.push(list);
    }
    let placed = gathered.categories.len() * rows;
    gathered.has_leftovers = values.iter().filter(|value| !value.is_aside).count() + completed > placed;
    gathered.categories.truncate(MOST_CATEGORIES + 1);
    // Two colours are told apart by what has them.
    let names: Vec<String> = gathered.categories.iter().map(|list| list.name.clone()).collect();
    for list in gathered.categories.iter_mut().filter(|list| names.iter().filter(|it| **it == list.name).count() > 1) {
        if let Some(cue) = list.label.split(' ').nth(1) {
            list.name = format!("{cue} {}", list.name);
        }
    }
    gathered.unfinished.sort_by_key(|list| list.items.len().abs_diff(rows));
    gathered
}

/// In the order in which the text first names them.
fn values(said: &[&Said<'_>], usage: &Usage<'_>) -> Vec<Value> {
    let is_item = |it: &Said<'_>| it.sentence.is_numbered || it.sentence.is_bulleted;
    let is_story = |it: &Said<'_>| {
        has(&it.words, "each every different certain same") && !has(&it.words, "other")
            || it.line.ends_with(':')
            || it.line.starts_with('#')
    };
    let has_items = 2 * said.iter().filter(|it| is_item(it)).count() > said.len().min(6);
    let (mut values, mut places): (Vec<Value>, HashMap<String, usize>) = Default::default();
    for it in said.iter().filter(|it| it.words.len() <= MOST_WORDS && !is_story(it)) {
        let (phrases, is_question) = (usage.phrases(&it.words), asks(it.line, &it.words));
        if phrases.is_empty() || !is_question && Set::Talk.is_in(&it.words) {
            continue;
        }
        let is_known = |word: &Token<'_>| usage.is_listed(word) || word.number.is_some() && !word.is("one");
        let listed = it.words.chunk_by(|a, b| is_known(a) == is_known(b)).filter(|run| is_known(&run[0])).count();
        let is_aside = is_question || has_items && !is_item(it);
        let is_pairing = phrases.len() + usize::from(it.words.iter().any(|word| usage.is_listed(word))) >= 2;
        if !(is_question || is_pairing || !is_aside && (listed > 0 || relates(&it.words))) {
            continue;
        }
        for phrase in phrases {
            let new = Value { is_needed: listed < 2, ..value(it, &phrase, is_aside) };
            let words = &it.words[phrase.words];
            let key = nation(words).map_or_else(|| new.keys.concat(), String::from);
            match places.get(&key) {
                Some(&place) => values[place].add(new),
                None if values.len() <= MOST_VALUES => {
                    places.insert(key, values.len());
                    values.push(new);
                }
                None => return values,
            }
        }
    }
    values
}

fn value(said: &Said<'_>, phrase: &Phrase, is_aside: bool) -> Value {
    let words = &said.words[phrase.words.clone()];
    let bytes = words[0].within(said.line).start..words[words.len() - 1].within(said.line).end;
    let sorts = if matches!(phrase.slot, Slot::Amount(_)) { Vec::new() } else { Sort::all_of(words) };
    // "In May", "in red" and "in Paris" are three slots.
    let is_plain = matches!(sorts[..], [Sort::Month | Sort::Weekday, ..]) && matches!(phrase.slot, Slot::After(_));
    Value {
        text: on_one_line(&said.line[bytes]),
        keys: words.iter().map(|word| word.key.clone()).collect(),
        sorts,
        slots: vec![if is_plain { Slot::Is } else { phrase.slot.clone() }],
        cues: phrase.cue.iter().map(|&at| said.words[at].word.clone()).collect(),
        opens_sentence: phrase.words.start == 0,
        is_aside,
        is_needed: false,
    }
}

impl Value {
    fn add(&mut self, other: Self) {
        if self.opens_sentence && !other.opens_sentence || self.is_aside && !other.is_aside {
            (self.text, self.opens_sentence) = (other.text, other.opens_sentence);
        }
        self.is_aside &= other.is_aside;
        self.is_needed |= other.is_needed;
        if self.slots.len() < MOST_ROWS && !self.slots.contains(&other.slots[0]) {
            self.slots.extend(other.slots);
        }
        if self.cues.len() < MOST_ROWS && other.cues.iter().all(|cue| !self.cues.contains(cue)) {
            self.cues.extend(other.cues);
        }
    }

    fn is_capital(&self) -> bool {
        self.text.starts_with(char::is_uppercase)
    }

    fn may_be_name(&self) -> bool {
        self.slots.contains(&Slot::Bare) && !self.slots.contains(&Slot::Is)
    }
}

/// The larger of two sizes that are as common, since the clues may leave a value out but add none.
fn usual_size(groups: &[Group]) -> Option<usize> {
    let sizes = || groups.iter().map(|group| group.members.len()).filter(|size| (2..=MOST_ROWS).contains(size));
    let largest = sizes().max()?;
    sizes().filter(|size| size + 1 >= largest).max_by_key(|&size| (sizes().filter(|&it| it == size).count(), size))
}

/// Each slot, and whether it is colours that fill it.
type Slots = HashSet<(Slot, bool)>;

struct Grouping<'a> {
    values: &'a [Value],
    rows: usize,
    groups: Vec<Group>,
}

impl<'a> Grouping<'a> {
    fn of(values: &'a [Value], rows: usize) -> Self {
        let mut grouping = Self { values, rows, groups: Vec::new() };
        let (asides, named): (Vec<usize>, Vec<usize>) = (0..values.len()).partition(|&at| values[at].is_aside);
        let left = grouping.by_slot(named);
        let left = grouping.by_sort(left);
        grouping.by_open_slot(left);
        grouping.complete(&asides);
        grouping.groups.iter_mut().for_each(|group| group.members.sort_unstable());
        grouping.groups.sort_by_key(|group| group.members[0]);
        grouping
    }

    fn slots(&self, group: &Group) -> impl Iterator<Item = &'a Slot> {
        let values = self.values;
        group.members.iter().flat_map(move |&at| &values[at].slots)
    }

    fn has_room(&self, group: &Group) -> bool {
        group.members.len() < self.rows
    }

    /// Joins the values that share a telling slot, and gives back those that have none.
    fn by_slot(&mut self, named: Vec<usize>) -> Vec<usize> {
        let values = self.values;
        // "The red house" and "the brick house" tell of two categories.
        let has_colours: HashSet<&Slot> = named
            .iter()
            .filter(|&&at| values[at].keys.iter().all(|it| Set::Colours.has(it)))
            .flat_map(|&at| &values[at].slots)
            .collect();
        let (mut parts, mut left): (Vec<(Slots, Vec<usize>)>, _) = (Vec::new(), Vec::new());
        for at in named {
            let value = &values[at];
            let is_colour =
                |slot: &Slot| *slot != Slot::Name && has_colours.contains(slot) && value.sorts.contains(&Sort::Colour);
            let mut slots: Slots =
                value.slots.iter().filter(|it| it.is_telling()).map(|it| (it.clone(), is_colour(it))).collect();
            if slots.is_empty() {
                left.push(at);
                continue;
            }
            let mut members = vec![at];
            let own = slots.clone();
            for (others, joined) in parts.extract_if(.., |part| !part.0.is_disjoint(&own)) {
                slots.extend(others);
                members.extend(joined);
            }
            parts.push((slots, members));
        }
        for (slots, members) in parts {
            let family = slots
                .iter()
                .filter_map(|it| if let Slot::Family(family) = it.0 { Some(family.name) } else { None })
                .min();
            let shared = Sort::shared(members.iter().map(|&at| &values[at].sorts[..]));
            let is_named =
                slots.contains(&(Slot::Name, false)) && shared != Some(Sort::Nation) || family == Some("smoke");
            let group = Group { sort: shared.or(family.and_then(Sort::named)).filter(|_| !is_named), members };
            self.join(group);
        }
        left
    }

    /// Adds a group, to another of its sort if they are a category together. Red cars and blue hats are not.
    fn join(&mut self, group: Group) {
        let is_alike = |other: &Group| {
            let fits = other.members.len() + group.members.len() <= self.rows;
            let is_worn = |it: &Group| self.slots(it).all(|slot| !matches!(slot, Slot::Before(_)));
            let is_one = group.sort != Some(Sort::Colour)
                || is_worn(other) && is_worn(&group)
                || [other, &group]
                    .iter()
                    .any(|it| self.slots(it).all(|slot| matches!(slot, Slot::Family(it) if it.name == "colour")));
            group.sort.is_some() && other.sort == group.sort && fits && is_one
        };
        match self.groups.iter().position(is_alike) {
            Some(other) => self.groups[other].members.extend(group.members),
            None => self.groups.push(group),
        }
    }

    /// Puts values with those of their sort, first where that makes a category, and gives back the rest.
    fn by_sort(&mut self, mut left: Vec<usize>) -> Vec<usize> {
        let (values, mut sorts) = (self.values, SORTS.map(|it| it.0).to_vec());
        while !sorts.is_empty() {
            let open = |sort: Sort| -> Vec<usize> {
                (0..self.groups.len())
                    .filter(|&at| self.groups[at].sort == Some(sort) && self.has_room(&self.groups[at]))
                    .collect()
            };
            let size = |sort: Sort| open(sort).first().map_or(0, |&it| self.groups[it].members.len());
            // Ruby and Baker are people, but "Tea is …" may complete the drinks.
            let members = |sort: Sort| -> Vec<usize> {
                let is_proper = matches!(sort, Sort::Nation | Sort::Month | Sort::Weekday);
                let is_common = |it: &Value| {
                    !it.may_be_name() || !it.is_capital() || !open(sort).is_empty() && (is_proper || it.opens_sentence)
                };
                let mut members = left.clone();
                members.retain(|&at| values[at].sorts.contains(&sort) && is_common(&values[at]));
                // A painter has a hobby only where that completes the hobbies.
                if sort != Sort::Job && members.len() + size(sort) != self.rows {
                    members.retain(|&at| !values[at].sorts.contains(&Sort::Job));
                }
                members
            };
            let merit = |&at: &usize| {
                let size = members(sorts[at]).len() + size(sorts[at]);
                (size == self.rows, size)
            };
            let best = (0..sorts.len()).rev().max_by_key(merit).unwrap_or(0);
            let (members, open) = (members(sorts[best]), open(sorts[best]));
            let sort = sorts.remove(best);
            match open[..] {
                [group] => self.groups[group].members.extend(&members),
                [] if members.len() >= 2 => self.add_sorted(&members, sort),
                _ => continue,
            }
            left.retain(|at| !members.contains(at));
        }
        left
    }

    /// Pets that are owned and pets that are liked may be two categories.
    fn add_sorted(&mut self, members: &[usize], sort: Sort) {
        let slot = &self.values[members[0]].slots[0];
        let (one, other): (Vec<usize>, Vec<usize>) =
            members.iter().partition(|&&at| self.values[at].slots.contains(slot));
        let halves =
            if one.len() == self.rows && other.len() == self.rows { vec![one, other] } else { vec![members.to_vec()] };
        self.groups.extend(halves.into_iter().map(|members| Group { members, sort: Some(sort) }));
    }

    /// What has neither a telling slot nor a shared sort is a name, a word unknown to WordNet, or of a group by its slot.
    fn by_open_slot(&mut self, left: Vec<usize>) {
        let mut rest: Vec<(&Slot, bool, Group)> = Vec::new();
        let has_capitals = self
            .values
            .iter()
            .any(|it| it.is_capital() && !it.opens_sentence || it.slots.contains(&Slot::Name) && it.is_capital());
        for at in left {
            let value = &self.values[at];
            let is_name = value.may_be_name() && (value.is_capital() || !has_capitals);
            let is_home = |group: &Group| {
                if is_name {
                    self.slots(group).any(|slot| *slot == Slot::Name)
                } else {
                    self.may_complete(group, value)
                }
            };
            let slot = if is_name { &Slot::Bare } else { &value.slots[0] };
            let homes: Vec<usize> = (0..self.groups.len()).filter(|&it| is_home(&self.groups[it])).collect();
            match (&homes[..], rest.iter_mut().find(|it| it.0 == slot && it.1 == value.is_capital())) {
                (&[home], _) => self.groups[home].members.push(at),
                _ if *slot == Slot::Bare && !is_name => {}
                (_, Some((.., group))) => group.members.push(at),
                (_, None) => rest.push((slot, value.is_capital(), Group { members: vec![at], sort: None })),
            }
        }
        // A cat, a pie and a violin have only "has" in common.
        let is_mixed = |(slot, _, group): &(&Slot, bool, Group)| {
            let sorted = group.members.iter().filter(|&&at| !self.values[at].sorts.is_empty()).count();
            **slot != Slot::Bare && !self.values[group.members[0]].is_capital() && 2 * sorted > group.members.len()
        };
        rest.retain(|it| !is_mixed(it));
        self.groups.extend(rest.into_iter().map(|it| it.2));
    }

    /// Whether a value could be one that the group lacks: it fills the same slot, and is not known to be of another sort.
    fn may_complete(&self, group: &Group, value: &Value) -> bool {
        let shares =
            |is_telling: bool| self.slots(group).any(|it| it.is_telling() == is_telling && value.slots.contains(it));
        let is_shaped = group.members.iter().any(|&at| self.values[at].is_capital() == value.is_capital());
        let is_unknown =
            group.sort.is_none() && value.is_aside || value.keys.iter().all(|key| !wordnet::is_english(key));
        let is_sorted = group.sort.is_some_and(|sort| value.sorts.contains(&sort));
        // "Prefers Rothmans" may stand for "smokes Rothmans".
        let is_preferred = value.slots.iter().all(|slot| matches!(slot, Slot::Family(it) if it.name == "favourite"))
            && self.slots(group).any(|slot| matches!(slot, Slot::Family(it) if !it.is_open));
        let is_free = !value.slots.iter().any(Slot::is_telling);
        let is_name = value.may_be_name() && value.is_capital() && self.slots(group).any(|slot| *slot == Slot::Name);
        self.has_room(group)
            && (shares(true)
                || is_sorted
                || is_name
                || is_free && (shares(false) || is_preferred) && is_shaped && is_unknown)
    }

    /// Adds what only the question names, where there is no doubt of its group and that has room for all such.
    fn complete(&mut self, asides: &[usize]) {
        let home = |&at: &usize| {
            let value = &self.values[at];
            let mut homes: Vec<usize> =
                (0..self.groups.len()).filter(|&it| self.groups[it].members.len() > 1 || self.rows <= 3).collect();
            homes.retain(|&it| self.may_complete(&self.groups[it], value));
            if homes.len() > 1 {
                homes.retain(|&it| self.slots(&self.groups[it]).any(|slot| value.slots.contains(slot)));
            }
            (homes.len() == 1).then(|| (homes[0], at))
        };
        let homes: Vec<(usize, usize)> = asides.iter().filter_map(home).collect();
        for (index, group) in self.groups.iter_mut().enumerate() {
            let new: Vec<usize> = homes.iter().filter(|it| it.0 == index).map(|it| it.1).collect();
            if group.members.len() + new.len() <= self.rows {
                group.members.extend(new);
            }
        }
        // "Who owns the zebra?" puts pets in doubt that seemed complete without it.
        for &at in asides.iter().filter(|&&at| homes.iter().all(|it| it.1 != at)) {
            let value = &self.values[at];
            let is_alike = |group: &Group| {
                group.sort.is_some_and(|sort| value.sorts.contains(&sort))
                    && self.slots(group).any(|it| value.slots.contains(it))
            };
            if let Some(group) = self.groups.iter().position(is_alike) {
                self.groups[group].members.push(at);
            }
        }
    }

    /// "Red Ford" is two values if the clues also name red, and a Ford.
    fn holds_two_values(&self, group: &Group) -> bool {
        let is_value = |keys: &[String]| self.values.iter().any(|value| value.keys == keys);
        let is_double = |keys: &[String]| (1..keys.len()).any(|at| is_value(&keys[..at]) && is_value(&keys[at..]));
        group.members.iter().any(|&at| is_double(&self.values[at].keys))
    }

    fn list(&self, group: &Group, has_case: bool) -> List {
        let members = || group.members.iter().map(|&at| &self.values[at]);
        let is_common = has_case && members().any(|value| !value.is_capital());
        let spelled =
            |it: &Value| if is_common && it.opens_sentence { it.text.to_lowercase() } else { it.text.clone() };
        let by_slot = |slot: &'a Slot| match slot {
            Slot::Name => Some("name"),
            Slot::Family(family) if !family.is_open => Some(family.name),
            Slot::Amount(name) => Some(*name),
            Slot::Before(noun) => {
                members().flat_map(|it| &it.cues).find(|cue| tokens(cue)[0].key == *noun).map(String::as_str)
            }
            Slot::After(words)
                if words.rsplit(' ').next().is_some_and(|it| ["from", "in", "to", "at"].contains(&it)) =>
            {
                Some("location")
            }
            _ => None,
        };
        let by_open_slot = |slot: &Slot| match slot {
            Slot::Bare => Some("name"),
            Slot::Family(family) => Some(family.name),
            _ => None,
        };
        let is_place = |it: &Value| !wordnet::is_nationality(&it.text.to_lowercase());
        let name = match group.sort {
            Some(Sort::Nation) if members().all(is_place) => "origin",
            Some(sort) => sort.name(),
            None => self
                .slots(group)
                .find_map(by_slot)
                .or_else(|| self.slots(group).find_map(by_open_slot))
                .unwrap_or("item"),
        };
        let mut label = vec![name];
        for cue in members().flat_map(|it| &it.cues).filter(|_| name != "name") {
            if !label.contains(&cue.as_str()) && tokens(cue).iter().all(Token::is_content) {
                label.push(cue);
            }
        }
        let items = members().map(spelled).collect();
        List { name: name.into(), label: label.join(" "), items, bytes: 0..0, heading: None, mark: Mark::Loose }
    }
}
