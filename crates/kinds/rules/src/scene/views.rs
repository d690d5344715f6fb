//! Reads `[draw.NAME]`: how each value of the state is shown.

use hashbrown::HashMap;
use unstuck_base::error::Result;
use unstuck_base::file::{Data, Table, Text, Value};
use unstuck_base::scene::{Holder, Thing, declared};
use unstuck_base::words::{advice, quoted};
use unstuck_lang::datum::Datum;

use super::rows_in;
use crate::data::{datum, entries, is_picture};
use crate::file::Description;

pub enum View {
    Board {
        things: Vec<Thing>,
        /// The labels whose move is shown by an arrow.
        movers: Vec<String>,
    },
    Stacks(StackView),
    Rings,
    Nothing,
}

pub struct StackView {
    pub holder: Holder,
    pub contents: Contents,
    /// One for every stack, or one each. Empty where it is left to the contents.
    pub room: Vec<i64>,
}

/// How a value says what is in the stacks.
pub enum Contents {
    /// A picture, with a stack in each column.
    Columns,
    /// A list for each stack, the lowest item first.
    Lists,
    /// A number for each stack.
    Amounts,
    /// For each item, from the highest, which of these stacks it is on.
    Places(Vec<Datum>),
}

#[derive(Clone, Copy)]
enum Sort {
    Board,
    Stacks(Holder),
    Rings,
    Nothing,
}

const SORTS: [(&str, Sort); 6] = [
    ("board", Sort::Board),
    ("tubes", Sort::Stacks(Holder::Tube)),
    ("pegs", Sort::Stacks(Holder::Peg)),
    ("piles", Sort::Stacks(Holder::Pile)),
    ("rings", Sort::Rings),
    ("nothing", Sort::Nothing),
];

/// By the name of the value.
pub type Views = HashMap<String, View>;

pub fn read(file: &Table, description: &Description) -> Result<Views> {
    let names: Vec<&str> = description.state.iter().map(|(name, _)| name.as_str()).collect();
    let mut views = Views::new();
    for (index, table) in declared::tables(file, &names)? {
        let (name, start) = &description.state[index];
        let misfit = |needed: &str| {
            let reason =
                format!("{} cannot be drawn as [draw.{}] asks, since it is not {needed}.", quoted(name), &**name);
            name.error(reason)
        };
        let view = match table.get("as").map_or(Ok(Sort::Board), |sort| sort.word(&SORTS))? {
            Sort::Board => {
                let rows = rows_in(start).ok_or_else(|| misfit("a picture or a list of rows"))?;
                let columns = rows.iter().map(|row| row.len()).max().unwrap_or(0);
                let things = declared::on_board(table, rows.len(), columns, &["as", "movers"])?;
                let movers = table.get("movers").map_or(Ok(Vec::new()), |it| listed(it, &description.constants))?;
                View::Board { things, movers: movers.iter().map(Datum::to_string).collect() }
            }
            Sort::Stacks(holder) => {
                table.only(&["as", "room", "on"])?;
                let contents = match table.get("on") {
                    Some(stacks) if is_flat(start) => Contents::Places(listed(stacks, &description.constants)?),
                    Some(_) => return Err(misfit("a list that says which stack each item is on")),
                    None if is_picture(&entries(file, "state")?[index].1) => Contents::Columns,
                    None if rows_in(start).is_some() => Contents::Lists,
                    None if start.items().and_then(numbers).is_some() => Contents::Amounts,
                    None => return Err(misfit("a picture, a list of lists or a list of numbers")),
                };
                let room = table.get("room").map_or(Ok(Vec::new()), |room| read_room(room, &description.constants))?;
                View::Stacks(StackView { holder, contents, room })
            }
            Sort::Rings if is_flat(start) || rows_in(start).is_some() => table.only(&["as"]).map(|()| View::Rings)?,
            Sort::Rings => return Err(misfit("a list, or a list of lists")),
            Sort::Nothing => table.only(&["as"]).map(|()| View::Nothing)?,
        };
        views.insert(name.to_string(), view);
    }
    Ok(views)
}

fn is_flat(value: &Datum) -> bool {
    value.items().is_some_and(|items| items.iter().all(|item| item.items().is_none()))
}

pub fn numbers(items: &[Datum]) -> Option<Vec<i64>> {
    items.iter().map(|item| if let Datum::Number(number) = item { Some(*number) } else { None }).collect()
}

/// A list, a single value, or the name of a constant that is one of those.
fn listed(value: &Value, constants: &[(Text, Datum)]) -> Result<Vec<Datum>> {
    let given = match &value.data {
        Data::Text(name) => {
            let Some((_, constant)) = constants.iter().find(|(known, _)| known.as_str() == name.as_str()) else {
                let error = name.error(format!("{} is not in [constants]. Name one, or write a list.", quoted(name)));
                let known = constants.iter().map(|(known, _)| known.as_str());
                return Err(if constants.is_empty() { error } else { error.and(advice(name, known)) });
            };
            constant.clone()
        }
        _ => datum(value)?,
    };
    Ok(match given {
        Datum::List(items) => items,
        single => vec![single],
    })
}

fn read_room(value: &Value, constants: &[(Text, Datum)]) -> Result<Vec<i64>> {
    numbers(&listed(value, constants)?).ok_or_else(|| value.error("`room` is a number, or one for each stack."))
}
