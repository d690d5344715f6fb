//! Asks for a logic puzzle: pasted whole, category by category, or as the blanks of the Jindosh riddle.

use std::io;
use std::time::Duration;

use serde_json::{Map, json};
use unstuck_core::internals::edit::{self, Edit};
use unstuck_core::internals::kinds::logic::Logic;
use unstuck_core::internals::kinds::{Explain, Options, example};
use unstuck_core::internals::words::{advice, comma_list};
use unstuck_core::{Budget, Puzzle};

use super::{ask, lists};
use crate::output::{DIM, styled, warn};

/// For the solve that only tells which lists were found.
const PATIENCE: Duration = Duration::from_secs(1);

pub fn ask() -> io::Result<String> {
    let ways =
        ["Paste the whole puzzle", "Type its categories, then its clues", "Fill in Dishonored 2's Jindosh riddle"];
    match ask::choose("How do you want to enter it?", &ways)? {
        0 => pasted(),
        1 => by_category(),
        _ => jindosh(),
    }
}

fn pasted() -> io::Result<String> {
    let file = ask::file("logic", json!({"text": ask::paste("Paste the puzzle")?}));
    let budget = Budget::default().with_time_limit(PATIENCE);
    let options = Options { count: false, explain: Explain::Nothing };
    let found = match Puzzle::parse(&file).and_then(|puzzle| puzzle.solve_with(options, &budget)) {
        Ok(answer) => lists::found(answer.field("categories")),
        Err(error) => lists::found(error.field("categories")),
    };
    let Some(found) = found else { return Ok(file) };
    warn("");
    edit::apply(&file, &lists::mend(&found)?).map_err(io::Error::other)
}

fn by_category() -> io::Result<String> {
    let (mut categories, mut rows) = (Map::new(), None);
    loop {
        let question =
            if categories.is_empty() { "A category, such as `pet`" } else { "Another category (blank when done)" };
        let name = ask::line(question, "", |name| match name {
            "" if categories.is_empty() => Err("Type the category's name."),
            _ if categories.contains_key(name) => Err("That category is listed already."),
            _ => Ok(name.to_owned()),
        })?;
        if name.is_empty() {
            let clues = ask::paste("Type or paste the clues")?;
            return Ok(ask::file("logic", json!({"clues": clues, "categories": categories})));
        }
        let values = ask::line("Its values, with commas between", "", |typed| values(typed, rows))?;
        rows = Some(values.len());
        categories.insert(name, values.into());
    }
}

fn values(typed: &str, rows: Option<usize>) -> Result<Vec<String>, String> {
    let values = comma_list(typed);
    if let Some(rows) = rows.filter(|&rows| rows != values.len()) {
        return Err(format!("The first category has {rows} values; this has {}.", values.len()));
    }
    let alone = ask::file("logic", json!({"clues": "", "categories": {"this category": values}}));
    Puzzle::parse(&alone).map(|_| values).map_err(|error| error.reason().to_owned())
}

fn jindosh() -> io::Result<String> {
    let template = example("jindosh-riddle").expect("it is built in").text;
    let puzzle = Puzzle::parse(template).map_err(io::Error::other)?;
    let logic: &Logic = puzzle.downcast().expect("the template is a logic puzzle");
    warn("Go through the note from the top, and type each name as it comes. Its first letters are enough.");
    let (mut edits, mut shown) = (Vec::new(), None);
    for (blank, values) in logic.blanks() {
        let clue = template.lines().find(|line| line.contains(&format!("{{{blank}}}")));
        if std::mem::replace(&mut shown, clue) != clue {
            warn(&format!("\n{}", styled(DIM, &clue.unwrap_or_default().replace('_', " "))));
        }
        let value = ask::line(&blank.replace('_', " "), "", |typed| named(typed, &values))?;
        edits.push(Edit::set(&["blanks", blank], value));
    }
    edit::apply(template, &edits).map_err(io::Error::other)
}

/// The note gives its guests titles ("Lady Winslow"), so the last word typed counts too.
fn named<'a>(typed: &str, values: &[&'a str]) -> Result<&'a str, String> {
    let typed = typed.to_lowercase();
    let last = typed.rsplit(' ').next().unwrap_or_default();
    let only = |fits: &dyn Fn(&str) -> bool| {
        let mut fitting = values.iter().copied().filter(|value| fits(&value.to_lowercase()));
        fitting.next().filter(|_| fitting.next().is_none())
    };
    only(&|value| value.starts_with(&typed))
        .or_else(|| only(&|value| value.split(' ').any(|word| word.starts_with(last))))
        .ok_or_else(|| advice("", values.iter().copied()))
}
