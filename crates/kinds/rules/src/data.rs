//! The values of `[state]` and `[constants]`.

use unstuck_base::error::Result;
use unstuck_base::file::{Data, Table, Text, Value};
use unstuck_base::picture::{Cell, Picture};
use unstuck_base::words::quoted;
use unstuck_lang::datum::Datum;
use unstuck_lang::is_name;

/// The entries of a table that may be absent.
pub fn entries<'a>(file: &'a Table, key: &str) -> Result<&'a [(Text, Value)]> {
    file.get(key).map_or(Ok(&[]), |table| table.table().map(Table::entries))
}

pub fn named_values(file: &Table, key: &str) -> Result<Vec<(Text, Datum)>> {
    entries(file, key)?.iter().map(|(name, value)| Ok((checked_name(name)?.clone(), datum(value)?))).collect()
}

pub fn checked_name(name: &Text) -> Result<&Text> {
    if is_name(name) {
        return Ok(name);
    }
    let advice = "Use letters, digits and `_`, begin with a letter, and avoid Python's key words.";
    Err(name.error(format!("{} cannot be a name in the rules. {advice}", quoted(name))))
}

pub fn is_picture(value: &Value) -> bool {
    matches!(&value.data, Data::Text(text) if text.contains('\n'))
}

pub fn datum(value: &Value) -> Result<Datum> {
    match &value.data {
        _ if is_picture(value) => value.picture().map(|picture| rows_of(&picture)),
        Data::Integer(number) => Ok(Datum::Number(*number)),
        Data::Boolean(truth) => Ok(Datum::Boolean(*truth)),
        Data::Text(text) => Ok(Datum::Text(text.to_string())),
        Data::List(items) => items.iter().map(datum).collect::<Result<_>>().map(Datum::List),
        Data::Float(_) => Err(value.expected("a whole number").and("Count in smaller units.")),
        Data::Table(_) => Err(value.expected("a number, boolean, string, list or picture").and("Use a list.")),
    }
}

fn rows_of(picture: &Picture) -> Datum {
    let cell = |row, column| Datum::Text(picture.label(Cell::new(row, column)).to_owned());
    let row = |row| Datum::List((0..picture.columns).map(|column| cell(row, column)).collect());
    Datum::List((0..picture.rows).map(row).collect())
}
