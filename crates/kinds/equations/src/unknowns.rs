//! What is sought, and the values that it may take.

use std::sync::Arc;

use hashbrown::HashSet;
use num_bigint::BigInt;
use unstuck_base::error::Result;
use unstuck_base::file::{Data, Text, Value};
use unstuck_base::picture::{Cell, EMPTY};
use unstuck_base::words::quoted;

use super::drawing::Drawing;

const MOST_DIGITS: usize = 40;
const MOST_VALUES: usize = 1000;

#[derive(Clone, Debug)]
pub struct Unknown {
    pub name: String,
    pub domain: Domain,
}

#[derive(Clone, Debug)]
pub enum Domain {
    Rational,
    Range(BigInt, BigInt),
    Numbers(Vec<i64>),
    Words(Vec<String>),
    Truth,
    Grid { low: BigInt, high: BigInt, columns: usize, given: Vec<Option<BigInt>>, drawing: Arc<Drawing> },
}

impl Unknown {
    /// How many values it stands for. The values of all unknowns, end to end, are the *slots*.
    pub fn slots(&self) -> usize {
        if let Domain::Grid { given, .. } = &self.domain { given.len() } else { 1 }
    }

    /// `x`, or `r1c2 of grid`.
    pub fn slot_name(&self, slot: usize) -> String {
        match self.domain {
            Domain::Grid { columns, .. } => format!("{} of {}", Cell::new(slot / columns, slot % columns), self.name),
            _ => self.name.clone(),
        }
    }
}

fn whole(typed: &str) -> Option<BigInt> {
    let typed = typed.trim().replace(['−', '–'], "-");
    (typed.len() <= MOST_DIGITS).then(|| typed.parse().ok())?
}

pub fn range(text: &Text) -> Result<(BigInt, BigInt)> {
    let ends = ["...", "..=", "..", "…", " to "].iter().find_map(|between| text.split_once(between));
    let Some((low, high)) = ends.and_then(|(low, high)| whole(low).zip(whole(high))) else {
        let error = text.error(format!("{} is not a range.", quoted(text.trim())));
        return Err(error.and(format!("Write two whole numbers of at most {MOST_DIGITS} digits, as in `0..9`.")));
    };
    if low > high {
        return Err(text.error(format!("{} is empty. Put the lower end first.", quoted(text.trim()))));
    }
    Ok((low, high))
}

impl Domain {
    pub fn read(value: &Value) -> Result<Self> {
        match &value.data {
            Data::Text(text) => range(text).map(|(low, high)| Self::Range(low, high)),
            Data::List(items) => Self::listed(items, value),
            Data::Table(table) => {
                table.only(&["range", "given"])?;
                let (low, high) = range(table.require("range", "\"1..9\"")?.text()?)?;
                let picture = table.require("given", "'''a picture, with . for unknown'''")?.picture()?;
                let given = picture.cells().map(|(cell, label)| match whole(label) {
                    _ if label == EMPTY => Ok(None),
                    Some(number) if low <= number && number <= high => Ok(Some(number)),
                    _ => Err(picture
                        .error(cell, format!("{cell} is {}, not a number from {low} to {high}.", quoted(label)))
                        .and("Write `.` for an unknown cell, and draw no lines between cells.")),
                });
                Ok(Self::Grid {
                    given: given.collect::<Result<_>>()?,
                    columns: picture.columns,
                    low,
                    high,
                    drawing: Arc::default(),
                })
            }
            _ => Err(value.expected("a range such as \"0..9\", a list of values, or a grid")),
        }
    }

    fn listed(items: &[Value], list: &Value) -> Result<Self> {
        if !(1..=MOST_VALUES).contains(&items.len()) {
            return Err(list.error(format!("A list of values needs from 1 to {MOST_VALUES} of them.")));
        }
        let mut seen = HashSet::new();
        if let Some(twice) = items.iter().find(|item| !seen.insert(item.to_json().to_string().replace(' ', ""))) {
            return Err(twice.error(format!("{} is listed twice. Keep one.", quoted(&twice.to_json().to_string()))));
        }
        match items[0].data {
            Data::Integer(_) => items.iter().map(Value::integer).collect::<Result<_>>().map(Self::Numbers),
            Data::Boolean(_) if items.len() == 2 => items[1].boolean().map(|_| Self::Truth),
            _ => items.iter().map(|item| Ok(item.text()?.trim().to_owned())).collect::<Result<_>>().map(Self::Words),
        }
    }
}
