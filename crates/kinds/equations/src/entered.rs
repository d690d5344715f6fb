//! The values that the player has filled in so far, under `[entered]`.

use num_bigint::BigInt;
use num_rational::BigRational;
use unstuck_base::error::{Result, Span};
use unstuck_base::file::{self, Data, Table};
use unstuck_base::picture::EMPTY;
use unstuck_base::words::{advice, quoted};
use unstuck_engines::sat::formula::Value;
use unstuck_engines::sat::{Model, Number};

use super::unknowns::{Domain, Unknown};

const MOST_DIGITS: usize = 3000;

pub struct Entered {
    pub slot: usize,
    filled: Filled,
    pub span: Span,
}

enum Filled {
    Number(BigRational),
    Truth(bool),
    Word(String),
}

impl Entered {
    pub fn value(&self) -> Value {
        match &self.filled {
            Filled::Number(number) => Number::from(number.clone()).into(),
            Filled::Truth(truth) => Value::Truth(Model::constant(*truth)),
            Filled::Word(word) => Value::word(word),
        }
    }
}

/// `7`, `-7/2` or `3.5`.
fn number(typed: &str) -> Option<BigRational> {
    let typed = Some(typed.trim().replace(['−', '–'], "-")).filter(|typed| typed.len() <= MOST_DIGITS)?;
    let Some((whole, places)) = typed.split_once('.') else { return typed.replace(' ', "").parse().ok() };
    let digits = format!("{whole}{places}").parse().ok().filter(|_| places.bytes().all(|it| it.is_ascii_digit()))?;
    Some(BigRational::new(digits, BigInt::from(10).pow(places.len() as u32)))
}

pub fn read(table: &Table, unknowns: &[Unknown]) -> Result<Vec<Entered>> {
    let (mut entered, mut firsts, mut slots) = (Vec::new(), hashbrown::HashMap::new(), 0);
    for unknown in unknowns {
        firsts.insert(unknown.name.as_str(), (slots, &unknown.domain));
        slots += unknown.slots();
    }
    for (name, value) in table.entries() {
        let Some(&(first, domain)) = firsts.get(name.trim()) else {
            let error = name.error(format!("{} is not an unknown.", quoted(name)));
            return Err(error.and(advice(name, unknowns.iter().map(|unknown| unknown.name.as_str()))));
        };
        match domain {
            Domain::Grid { columns, given, .. } => entered.extend(cells(value, first, *columns, given)?),
            _ => entered.push(Entered { slot: first, filled: single(value, domain)?, span: value.span.clone() }),
        }
    }
    Ok(entered)
}

fn single(value: &file::Value, domain: &Domain) -> Result<Filled> {
    match domain {
        Domain::Truth => value.boolean().map(Filled::Truth),
        Domain::Words(words) => {
            let typed = value.text()?.trim();
            let exact = words.iter().find(|word| *word == typed);
            let word = exact.or_else(|| words.iter().find(|word| word.to_lowercase() == typed.to_lowercase()));
            word.cloned().map(Filled::Word).ok_or_else(|| {
                let error = value.error(format!("{} is not one of its values.", quoted(typed)));
                error.and(advice(typed, words.iter().map(String::as_str)))
            })
        }
        _ => {
            let typed = match &value.data {
                Data::Text(text) => number(text),
                Data::Integer(whole) => number(&whole.to_string()),
                Data::Float(decimal) => number(&decimal.to_string()),
                _ => None,
            };
            typed.map(Filled::Number).ok_or_else(|| value.expected("a number, such as 7 or \"7/2\""))
        }
    }
}

/// The picture may repeat the grid's givens, which are no entries.
fn cells(value: &file::Value, first: usize, columns: usize, given: &[Option<BigInt>]) -> Result<Vec<Entered>> {
    let (picture, rows) = (value.picture()?, given.len() / columns);
    if (picture.rows, picture.columns) != (rows, columns) {
        let reason = format!("The grid has {rows} rows of {columns}, but its entries are {}.", picture.size_in_words());
        return Err(value.error(reason).and("Write `.` for a cell that you have not filled in."));
    }
    let mut entered = Vec::new();
    for (cell, label) in picture.cells().filter(|&(_, label)| label != EMPTY) {
        let Some(number) = number(label) else {
            return Err(picture.error(cell, format!("{cell} is {}, which is no number.", quoted(label))));
        };
        let slot = picture.index(cell);
        match &given[slot] {
            None => {
                entered.push(Entered { slot: first + slot, filled: Filled::Number(number), span: picture.span(cell) })
            }
            Some(given) if BigRational::from(given.clone()) == number => {}
            Some(given) => {
                return Err(picture.error(cell, format!("{cell} is given as {given}, but entered as {number}.")));
            }
        }
    }
    Ok(entered)
}
