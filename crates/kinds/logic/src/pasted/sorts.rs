//! What sort of thing a value may be.

use super::words::Set;
use crate::english::wordnet::{List, compatriots};
use crate::english::{Token, tokens};
use crate::scale::{MONTHS, WEEKDAYS};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Sort {
    Nation,
    Month,
    Weekday,
    Colour,
    Animal,
    Drink,
    Job,
    Pastime,
    Food,
}

/// Of two sorts that fit as well, the earlier is taken.
pub const SORTS: [(Sort, &str); 9] = [
    (Sort::Nation, "nationality"),
    (Sort::Month, "month"),
    (Sort::Weekday, "day"),
    (Sort::Colour, "colour"),
    (Sort::Animal, "pet"),
    (Sort::Drink, "drink"),
    (Sort::Job, "job"),
    (Sort::Pastime, "hobby"),
    (Sort::Food, "food"),
];

impl Sort {
    pub fn name(self) -> &'static str {
        SORTS[self as usize].1
    }

    pub fn named(name: &str) -> Option<Self> {
        SORTS.iter().find(|sort| sort.1 == name).map(|sort| sort.0)
    }

    /// By the value's last word, as "juice" tells of "orange juice".
    pub fn all_of(value: &[Token<'_>]) -> Vec<Self> {
        let Some(last) = value.last() else { return Vec::new() };
        let word = &*last.word;
        if nation(value).is_some() {
            return vec![Self::Nation];
        } else if Set::Colours.has(word) {
            return vec![Self::Colour];
        }
        let is_doing = |ending: &str| {
            word.ends_with(ending) && List::Verbs.has(&format!("{}ing", &word[..word.len() - ending.len()]))
        };
        // A painter is a person before it is a cougar.
        let is_person = List::People.lists(word);
        let fits = |sort: &Self| match sort {
            Self::Colour | Self::Animal | Self::Drink | Self::Food if is_person => false,
            Self::Nation => false,
            Self::Month => last.is(MONTHS),
            Self::Weekday => last.is(WEEKDAYS),
            Self::Colour => List::Colours.lists(word),
            Self::Animal => List::Animals.has(word),
            Self::Drink => List::Drinks.has(word),
            Self::Job => is_person,
            Self::Pastime => List::Pastimes.has(word) || is_doing("ing") || is_doing("er") && is_person,
            Self::Food => List::Foods.has(word) && !List::Drinks.has(word),
        };
        SORTS.iter().map(|sort| sort.0).filter(fits).collect()
    }

    /// The sort that most of the values are, if more than half are.
    pub fn shared<'a>(values: impl ExactSizeIterator<Item = &'a [Self]> + Clone) -> Option<Self> {
        let count = |sort: &Self| values.clone().filter(|sorts| sorts.contains(sort)).count();
        SORTS.iter().rev().map(|sort| sort.0).max_by_key(count).filter(|sort| 2 * count(sort) > values.len())
    }

    pub fn of_list(items: &[String]) -> Option<Self> {
        let sorts: Vec<Vec<Self>> = items.iter().map(|item| Self::all_of(&tokens(item))).collect();
        Self::shared(sorts.iter().map(Vec::as_slice))
    }
}

/// The one word for a place and its people: "denmark" for "Dane".
pub fn nation(value: &[Token<'_>]) -> Option<&'static str> {
    compatriots(&value.iter().map(|word| &*word.word).collect::<Vec<_>>().join("_")).next()
}

/// A name for a list that has none. Capitals make names of Ruby and Baker.
pub fn name_of(items: &[String]) -> Option<&'static str> {
    let is_proper = items.iter().all(|item| item.starts_with(char::is_uppercase));
    Sort::of_list(items)
        .filter(|sort| !is_proper || matches!(sort, Sort::Nation | Sort::Month | Sort::Weekday))
        .map(Sort::name)
}
