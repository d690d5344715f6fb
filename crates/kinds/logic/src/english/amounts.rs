//! Amounts such as "$25", "at least two houses" and "half an hour", and the links that they measure.

use std::ops::Range;

use super::Reader;
use super::lexicon::Class;
use super::pieces::Cutter;
use super::senses::Hints;
use super::tokens::Token;
use crate::fact::Link;
use crate::grid::Grid;
use crate::scale::{Sort, Unit, is_close, multiplier};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    Exactly,
    AtLeast,
    AtMost,
    MoreThan,
    LessThan,
}

#[derive(Clone, Debug)]
pub struct Amount {
    pub words: Range<usize>,
    pub number: f64,
    pub unit: Option<Unit>,
    pub bound: Bound,
    /// Whether it counts places in the order, whatever their values.
    pub is_steps: bool,
}

impl Amount {
    pub fn steps(number: usize) -> Self {
        Self { words: 0..0, number: number as f64, unit: None, bound: Bound::Exactly, is_steps: true }
    }

    fn admits(&self, difference: f64, wanted: f64) -> bool {
        match self.bound {
            _ if is_close(difference, wanted) => !matches!(self.bound, Bound::MoreThan | Bound::LessThan),
            Bound::Exactly => false,
            Bound::AtLeast | Bound::MoreThan => difference > wanted,
            Bound::AtMost | Bound::LessThan => difference < wanted,
        }
    }

    fn wording(&self, unit: &str) -> String {
        let bound = match self.bound {
            Bound::Exactly => "",
            Bound::AtLeast => "at least ",
            Bound::AtMost => "at most ",
            Bound::MoreThan => "more than ",
            Bound::LessThan => "less than ",
        };
        let number = (self.number * 1e6).round() / 1e6;
        match unit {
            "" => format!("{bound}{number}"),
            "%" => format!("{bound}{number}%"),
            _ if !unit.starts_with(char::is_alphabetic) => format!("{bound}{unit}{number}"),
            "place" if number != 1.0 => format!("{bound}{number} places"),
            _ => format!("{bound}{number} {unit}"),
        }
    }
}

fn fraction(word: &Token<'_>) -> Option<f64> {
    let parts = [("half", 2.0), ("quarter", 4.0), ("tenth", 10.0), ("hundredth", 100.0)];
    parts.iter().find(|(name, _)| word.word.trim_end_matches('s') == *name).map(|(_, parts)| 1.0 / parts)
}

impl Cutter<'_> {
    /// The amount that ends just before this word. A bare "one" is mostly a pronoun, so it needs `takes_one`.
    pub fn amount_before(&self, end: usize, takes_one: bool) -> Option<Amount> {
        let mut start = end - if self.is(end.wrapping_sub(2), "per") { 2 } else { 0 };
        let is_measure = |word: &&Token<'_>| {
            let is_noun = word.class == Class::Unknown && !word.word.ends_with("ed") && !word.word.ends_with("ing");
            let is_known = word.class == Class::Spot || word.is("people person") || Unit::named(&word.key).is_some();
            word.number.is_none() && multiplier(&word.key).is_none() && (is_noun || is_known || word.is("wins runs"))
        };
        let noun = self.before(start).filter(is_measure);
        start -= usize::from(noun.is_some());
        let mut unit = noun.and_then(|noun| Unit::named(&noun.key));
        if self.back(&mut start, "percentage") {
            unit = Unit::named("percent");
        }
        self.back(&mut start, "full whole square sq cubic light fluid");
        let mut number = 1.0;
        let has_article = noun.is_some() && self.back(&mut start, "a an");
        let is_part_of = has_article && self.back(&mut start, "of");
        let part = self.before(start).filter(|_| noun.is_some()).and_then(fraction);
        start += usize::from(is_part_of && part.is_none());
        if let Some(part) = part {
            (number, start) = (part, start - 1);
            if self.back(&mut start, "a") && self.is(start.wrapping_sub(1), "and") {
                (number, start) = (part + self.before(start - 1)?.number?, start - 2);
            } else if let Some(count) = self.before(start).and_then(|word| word.number) {
                (number, start) = (part * count, start - 1);
            }
        } else if has_article || unit.is_some_and(Unit::is_calendar) && self.back(&mut start, "the") {
            unit.filter(|_| noun.is_some_and(|noun| !noun.word.ends_with('s')))?;
        } else if noun.is_some() && self.back(&mut start, "no") {
            number = 0.0;
        } else {
            while let Some(times) = self.before(start).and_then(|word| multiplier(&word.key)) {
                (number, start) = (number * times, start - 1);
            }
            let count = self.before(start).filter(|word| !word.is_ordinal)?;
            (number, start) = (number * count.number?, start - 1);
            let earlier = self.words.get(start.wrapping_sub(1));
            let is_pronoun = count.is("one")
                && (earlier.is_some_and(|it| it.is("the")) || noun.map_or(!takes_one, |it| it.word.ends_with('s')));
            let is_label = unit.is_none() && earlier.is_some_and(|it| it.class == Class::Spot || it.key == "number");
            if is_pronoun || is_label || noun.is_none() && !takes_one && earlier.is_some_and(|it| it.is("at in on")) {
                return None;
            }
            if let Some(sign) =
                self.before(start).filter(|word| !word.is_spelled()).and_then(|word| Unit::named(&word.key))
            {
                (unit, start) = (Some(sign), start - 1);
            }
        }
        let mut larger = start;
        self.back(&mut larger, "and");
        if let Some((small, large)) = unit.zip(self.before(larger).and_then(|word| Unit::named(&word.key)))
            && let Some(count) = self.before(larger - 1).and_then(|word| word.number)
            && large.dimension == small.dimension
            && large.size > small.size
        {
            (number, start) = (number + count * large.size / small.size, larger - 2);
        }
        let bound = self.bound_before(&mut start);
        let is_steps = noun.is_some_and(|noun| noun.class == Class::Spot || noun.is("people person step steps"));
        Some(Amount { words: start..end, number, unit, bound, is_steps })
    }

    fn bound_before(&self, start: &mut usize) -> Bound {
        let says =
            |first: &str, second: &str| self.is(start.wrapping_sub(2), first) && self.is(start.wrapping_sub(1), second);
        let phrases = [
            ("at", "least", Bound::AtLeast),
            ("at", "most", Bound::AtMost),
            ("more", "than", Bound::MoreThan),
            ("less fewer", "than", Bound::LessThan),
        ];
        let Some(&(.., bound)) = phrases.iter().find(|(first, second, _)| says(first, second)) else {
            self.back(start, "exactly precisely just only");
            return Bound::Exactly;
        };
        *start -= 2;
        match bound {
            Bound::MoreThan if self.back(start, "no") => Bound::AtMost,
            Bound::LessThan if self.back(start, "no") => Bound::AtLeast,
            _ => bound,
        }
    }

    /// The link in which the first row's value is the greater, the smaller or, with `None`, either.
    /// There is none where no two values differ by the amount.
    pub fn link(
        &self,
        category: usize,
        is_greater: Option<bool>,
        amount: Option<&Amount>,
        hints: Hints<'_>,
    ) -> Option<Link> {
        let grid = self.reader.grid;
        let said = amount.map(|amount| {
            let unit = self.words[amount.words.clone()].iter().rev().find(|word| Unit::named(&word.key).is_some());
            (amount, unit.map_or("", |unit| unit.text))
        });
        let words = self.reader.link_words(category, is_greater, said, hints);
        readings(grid, category, amount).into_iter().find_map(|(numbers, wanted)| {
            let link = Link::new(category, grid.rows(), words.clone(), |first, second| {
                let difference = numbers[first] - numbers[second];
                first != second
                    && is_greater.is_none_or(|is_greater| is_greater == (difference > 0.0))
                    && amount.is_none_or(|amount| amount.admits(difference.abs(), wanted))
            });
            link.is_possible().then_some(link)
        })
    }
}

impl Reader<'_> {
    /// How a link is said back. An amount comes with the word for its unit.
    pub fn link_words(
        &self,
        category: usize,
        is_greater: Option<bool>,
        amount: Option<(&Amount, &str)>,
        hints: Hints<'_>,
    ) -> String {
        let (sort, name) = (self.sort_of(category, hints), &self.grid.categories[category].name);
        let is_line = category == self.grid.places;
        let is_adjacent = amount.is_some_and(|(it, _)| it.is_steps && it.number == 1.0 && it.bound == Bound::Exactly);
        let size = amount.map(|(amount, unit)| amount.wording(if amount.is_steps { "place" } else { unit }));
        let Some(is_greater) = is_greater else {
            let within = if is_line { String::new() } else { format!(" in {name}") };
            return match size {
                _ if is_adjacent => format!("next{within} to"),
                Some(size) => format!("{size} away{within} from"),
                None => "somewhere left or right of".into(),
            };
        };
        let ways = match sort {
            Sort::Side => ["left of", "right of"],
            Sort::Level if is_line => ["below", "above"],
            _ if is_line => ["before", "after"],
            Sort::Moment | Sort::Rank | Sort::Ordinal => ["earlier", "later"],
            _ => ["lower", "higher"],
        };
        let way = ways[usize::from(is_greater)];
        match size {
            _ if is_line && is_adjacent => format!("directly {way}"),
            None if is_line => format!("somewhere {way}"),
            Some(size) if is_line => format!("{size} {way}"),
            None => format!("{way} in {name} than"),
            Some(size) => format!("{size} {way} in {name} than"),
        }
    }
}

/// The category's numbers with the amount in the same unit, in each way that it may be meant.
pub fn readings(grid: &Grid, category: usize, amount: Option<&Amount>) -> Vec<(Vec<f64>, f64)> {
    let scale = grid.categories[category].scale.as_ref();
    let Some((scale, amount)) = scale.zip(amount.filter(|amount| !amount.is_steps)) else {
        return vec![(grid.ranks(category).map(|rank| rank as f64).collect(), amount.map_or(0.0, |it| it.number))];
    };
    let Some((said, own)) = amount.unit.and_then(|said| Some((said, scale.unit_for(said)?))) else {
        return vec![(scale.numbers.clone(), amount.number)];
    };
    let numbers = scale.months.as_ref().filter(|_| Some(own) != scale.unit).unwrap_or(&scale.numbers);
    let wanted = if said.dimension == own.dimension { amount.number * said.size / own.size } else { amount.number };
    let mut found = vec![(numbers.clone(), wanted)];
    found.extend(scale.is_stopwatch.then(|| (numbers.clone(), wanted * 60.0)));
    found
}
