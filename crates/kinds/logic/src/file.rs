//! The keys of a logic puzzle's file.

use std::sync::Arc;

use unstuck_base::error::{Error, Result};
use unstuck_base::field::{self, ChoiceField, Field, FieldShape, Swatch, TextField};
use unstuck_base::file::{self, Data, Table, Text};
use unstuck_base::words::{advice, quoted};

use super::choices::Choices;
use super::english::{stem, tokens};
use super::grid::{Category, Grid, MOST_CATEGORIES, Thing, Value};
use super::sentences::split;
use super::{Logic, pasted};

const MOST_ALIASES: usize = 2000;

pub fn read(file: &Table) -> Result<Logic> {
    let listed = file.get("categories").map(categories).transpose()?;
    let mut logic = match (file.get("text"), file.get("clues")) {
        (Some(text), Some(_)) => return Err(text.error("There are both `text` and `clues`. Keep one.")),
        (Some(text), None) => pasted::read(text.text()?, listed)?,
        (None, _) => {
            let clues = file.require("clues", "\"Ann has the cat.\"")?.text()?;
            let missing = "`[categories]` is missing. Add that heading, and below it a line such as \
                           `pet = [\"cat\", \"dog\"]` for each category; or paste the whole puzzle as `text`.";
            let grid = listed.ok_or_else(|| Error::invalid(missing))?;
            Logic {
                sentences: split(clues, grid.things().map(|it| &*grid.value(it).text), &[])?,
                grid: Arc::new(grid),
                text: clues.clone(),
                blanks: Vec::new(),
                choices: Choices::default(),
                entered: Vec::new(),
                pasted: None,
            }
        }
    };
    if let Some(aliases) = file.get("aliases") {
        add_aliases(Arc::make_mut(&mut logic.grid), aliases)?;
    }
    if let Some(entered) = file.get("entered") {
        logic.entered = super::entered::read(entered.table()?, &logic.grid)?;
    }
    if let Some(readings) = file.get("readings") {
        logic.choices = Choices::read(readings)?;
    }
    for (name, value) in file.get("blanks").map(file::Value::table).transpose()?.map_or(&[][..], Table::entries) {
        logic.blanks.push((name.to_lowercase(), blank(&logic.grid, value.text()?)?));
        if logic.blanks.len() > MOST_ALIASES {
            return Err(name.error(format!("There may be at most {MOST_ALIASES} blanks.")));
        }
    }
    Ok(logic)
}

/// A template's blanks, each a choice among the values of the category that its word is in.
pub fn own_fields(file: &Table) -> Result<Option<Vec<Field>>> {
    let Some(blanks) = file.get("blanks").and_then(|blanks| blanks.table().ok()) else { return Ok(None) };
    let categories = file.get("categories").and_then(|table| table.table().ok()).map_or(&[][..], Table::entries);
    let lists: Vec<_> = categories.iter().take(MOST_CATEGORIES).filter_map(|(_, it)| field::legend(it).ok()).collect();
    let blank = |(name, word): &(Text, file::Value)| {
        let word = word.text().map_or("", |word| word.trim());
        let shape = match lists.iter().find(|options| Swatch::find(options, word).is_some()) {
            Some(options) => FieldShape::Choice(ChoiceField { options: options.clone(), ..ChoiceField::default() }),
            None => FieldShape::Text(TextField::default()),
        };
        Field { within: Some("blanks".into()), ..Field::new(name, &name.replace('_', " "), shape) }
    };
    let fields: Vec<Field> = blanks.entries().iter().take(MOST_ALIASES).map(blank).collect();
    Ok((!fields.is_empty()).then_some(fields))
}

fn categories(table: &file::Value) -> Result<Grid> {
    let entries = table.table()?.entries();
    if entries.len() > MOST_CATEGORIES {
        return Err(
            table.error(format!("There are {} categories; a puzzle has 1 to {MOST_CATEGORIES}.", entries.len()))
        );
    }
    let value = |item: &file::Value| {
        let text = match &item.data {
            Data::Text(text) => text.as_str().to_owned(),
            Data::Integer(number) => number.to_string(),
            Data::Float(number) if number.is_finite() => number.to_string(),
            _ => return Err(item.expected("text in quotes, or a number,")),
        };
        Ok(Value { json: item.to_json(), ..Value::new(&text) })
    };
    let mut categories: Vec<Category> = Vec::new();
    for (name, list) in entries {
        if crate::KIND.has_key(name) && list.list().is_err() {
            return Err(name.stands_inside("categories"));
        }
        let values = list.list()?.iter().map(value).collect::<Result<_>>()?;
        categories.push(Category::new(name, name, values).map_err(|error| error.at(list.span.clone()))?);
    }
    let odd = entries.iter().zip(&categories).find(|(_, it)| it.values.len() != categories[0].values.len());
    let span = odd.map_or(&table.span, |((_, list), _)| &list.span).clone();
    Grid::new(categories).map_err(|error| error.at(span))
}

fn add_aliases(grid: &mut Grid, table: &file::Value) -> Result<()> {
    let mut count = 0;
    let names: Vec<_> = grid.things().map(|thing| (thing, grid.value(thing).text.to_lowercase())).collect();
    for (name, value) in table.table()?.entries() {
        let aliases = value.list().unwrap_or(std::slice::from_ref(value)).iter().map(file::Value::text);
        let aliases: Vec<&Text> = aliases.collect::<Result<_>>()?;
        count += aliases.len().max(1);
        if count > MOST_ALIASES || aliases.iter().any(|alias| alias.len() > 200) {
            return Err(value.error(format!("There may be at most {MOST_ALIASES} aliases, of 200 characters each.")));
        }
        let typed = name.trim().to_lowercase();
        let (bare, label) = typed.strip_suffix(')').and_then(|it| it.rsplit_once(" (")).unwrap_or((&typed, ""));
        let is_meant = |category: usize, text: &str| {
            text == typed || text == bare && grid.categories[category].name.to_lowercase() == label
        };
        let things: Vec<_> =
            names.iter().filter(|(thing, text)| is_meant(thing.category, text)).map(|it| it.0).collect();
        let category = grid.listed().iter().position(|category| category.name.to_lowercase() == typed);
        match (&things[..], category) {
            ([thing], _) => {
                let own = &mut grid.categories[thing.category].values[thing.value].aliases;
                own.extend(aliases.iter().map(|alias| alias.as_str().to_owned()));
            }
            ([], Some(category)) => {
                let words = aliases.iter().flat_map(|alias| tokens(alias)).filter(|word| word.is_content());
                grid.categories[category].cues.extend(words.map(|word| stem(&word.key)));
            }
            ([], None) => return Err(unlisted(grid, name)),
            ([first, ..], _) => {
                let reason =
                    format!("{} is in several categories. Say which, as in `\"{}\"`.", quoted(name), grid.name(*first));
                return Err(name.error(reason));
            }
        }
    }
    Ok(())
}

fn blank(grid: &Grid, typed: &Text) -> Result<Thing> {
    grid.things()
        .find(|&thing| grid.value(thing).text.eq_ignore_ascii_case(typed.trim()))
        .ok_or_else(|| unlisted(grid, typed))
}

fn unlisted(grid: &Grid, typed: &Text) -> Error {
    let values = grid.things().map(|thing| &*grid.value(thing).text);
    typed.error(format!("{} is not a listed value.", quoted(typed))).and(advice(typed, values))
}
