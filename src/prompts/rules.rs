//! Asks for the values of a puzzle from the cookbook, or takes pasted rules.

use std::io;

use serde_json::Value as Json;
use unstuck_core::internals::edit::{self, Edit};
use unstuck_core::internals::file::Table;
use unstuck_core::internals::kinds::examples_of;
use unstuck_core::internals::kinds::rules::{Field, Swatch, form};
use unstuck_core::internals::picture::Picture;
use unstuck_core::internals::words::{listed, quoted};
use unstuck_core::{Error, Puzzle};

use super::ask;
use crate::output::{plain, warn};

pub fn ask() -> io::Result<String> {
    let title = |text: &str| Puzzle::parse(text).map(|puzzle| puzzle.title().unwrap_or_default().to_owned());
    let examples = examples_of("rules");
    let titles: Vec<String> =
        examples.iter().map(|example| title(example.text)).collect::<Result<_, _>>().map_err(io::Error::other)?;
    let options: Vec<&str> = titles.iter().map(String::as_str).chain(["None of these: paste a rules file"]).collect();
    let Some(example) = examples.get(ask::choose("Which is your puzzle?", &options)?) else {
        warn("`unstuck examples NAME` prints a file to start from, and docs/kinds/rules.md has the language.");
        return ask::paste("Paste the file");
    };
    let fields = Table::parse(example.text).and_then(|file| form(&file)).map_err(io::Error::other)?;
    if let Some(field) = fields.iter().find(|field| field.choices.iter().any(|it| !it.name.contains(&it.value))) {
        let legend: Vec<String> = field.choices.iter().map(|it| format!("{} {}", it.value, it.name)).collect();
        warn(&legend.join(" · "));
    }
    let edits: Vec<Edit> = fields.iter().map(ask_for).collect::<io::Result<_>>()?;
    edit::apply(example.text, &edits).map_err(io::Error::other)
}

fn ask_for(field: &Field) -> io::Result<Edit> {
    let value = if field.picture { picture(field)? } else { line(field)? };
    Ok(Edit { path: field.path.clone(), value })
}

fn picture(field: &Field) -> io::Result<Json> {
    let example = typed(&field.value, "\n");
    warn(&format!("{}, as in:\n{example}", field.label));
    loop {
        let rows = ask::lines("Type yours, one row a line")?;
        let rows = if rows.is_empty() { example.as_str() } else { &rows };
        match checked_picture(rows, field) {
            Ok(rows) => return Ok(rows.into()),
            Err(error) => warn(&plain(error.reason())),
        }
    }
}

fn checked_picture(rows: &str, field: &Field) -> Result<String, Error> {
    let picture = Picture::typed(rows)?;
    let cells: Vec<String> = picture.cells().map(|(_, label)| choice(label, field)).collect::<Result<_, _>>()?;
    let gap = if cells.iter().all(|cell| cell.chars().count() == 1) { "" } else { " " };
    Ok(cells.chunks(picture.columns).map(|row| row.join(gap) + "\n").collect())
}

fn line(field: &Field) -> io::Result<Json> {
    let read = |reply: &str| like(&field.value, reply, field).map_err(|error| error.reason().to_owned());
    ask::line(&field.label, &typed(&field.value, "; "), read)
}

/// Spaces stand between items, and `between_rows` between lists.
fn typed(value: &Json, between_rows: &str) -> String {
    match value {
        Json::Array(items) => {
            let gap = if items.first().is_some_and(Json::is_array) { between_rows } else { " " };
            items.iter().map(|item| typed(item, between_rows)).collect::<Vec<_>>().join(gap)
        }
        Json::Bool(truth) => if *truth { "yes" } else { "no" }.into(),
        Json::String(text) => text.clone(),
        _ => value.to_string(),
    }
}

/// Reads `reply` as a value of the same sort as `model`.
fn like(model: &Json, reply: &str, field: &Field) -> Result<Json, Error> {
    let unreadable = |wanted: &str| Error::invalid(format!("{} is not {wanted}.", quoted(reply)));
    match model {
        Json::Array(items) => {
            let gaps: &[char] = if items[0].is_array() { &[';'] } else { &[' ', ','] };
            let parts = reply.split(gaps).map(str::trim).filter(|part| !part.is_empty());
            parts.map(|part| like(&items[0], part, field)).collect()
        }
        Json::Bool(_) => match reply.to_lowercase().as_str() {
            "yes" | "y" | "true" => Ok(true.into()),
            "no" | "n" | "false" => Ok(false.into()),
            _ => Err(unreadable("yes or no")),
        },
        Json::String(_) => choice(reply, field).map(Json::from),
        _ => reply.parse::<i64>().map(Json::from).map_err(|_| unreadable("a whole number")),
    }
}

/// A value of the legend, which may be typed in any letter case or by its name.
fn choice(typed: &str, field: &Field) -> Result<String, Error> {
    let is_meant = |it: &&Swatch| it.value.eq_ignore_ascii_case(typed) || it.name.eq_ignore_ascii_case(typed);
    match field.choices.iter().find(is_meant) {
        Some(meant) => Ok(meant.value.clone()),
        None if field.choices.is_empty() => Ok(typed.to_owned()),
        None => {
            let known = listed(field.choices.iter().map(|it| &it.value), "or");
            Err(Error::invalid(format!("{} is not known here. Use {known}.", quoted(typed))))
        }
    }
}
