//! What a player fills in (`[form]`), and what the strings stand for (`[legend]`).

use hashbrown::HashMap;
use serde::Serialize;
use serde_json::Value as Json;
use unstuck_base::error::{Error, Result, Span};
use unstuck_base::file::{Data, Table, Text, Value};
use unstuck_base::scene::Tone;
use unstuck_base::words::{advice, quoted};

use super::data::{self, entries, is_picture};

/// A value of `[state]` or `[constants]` that differs from one puzzle to the next.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Field {
    /// For an edit: the table and the name.
    pub path: Vec<String>,
    pub label: String,
    /// A picture is a list of rows here.
    pub value: Json,
    pub picture: bool,
    /// What each string in it may be. Empty where it holds none, or any may do.
    pub choices: Vec<Swatch>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Swatch {
    pub value: String,
    pub name: String,
    pub tone: Tone,
}

pub struct Legend {
    swatches: Vec<Swatch>,
    places: HashMap<String, usize>,
}

/// The fields that `[form]` lists, or else every value. The rules need not be in order.
pub fn form(file: &Table) -> Result<Vec<Field>> {
    let legend = Legend::read(file)?;
    let field = |Asked { table, name, label, value }: Asked<'_>| {
        let datum = data::datum(value)?;
        let has_choices = datum.strings().iter().any(|text| legend.get(text).is_some());
        Ok(Field {
            path: vec![table.to_owned(), name.to_string()],
            label: label.to_string(),
            value: data::to_json(&datum),
            picture: is_picture(value),
            choices: if has_choices { legend.swatches.clone() } else { Vec::new() },
        })
    };
    asked(file)?.into_iter().map(field).collect()
}

#[derive(Clone, Copy)]
struct Asked<'a> {
    table: &'static str,
    name: &'a Text,
    label: &'a Text,
    value: &'a Value,
}

fn asked(file: &Table) -> Result<Vec<Asked<'_>>> {
    let mut all = Vec::new();
    for table in ["state", "constants"] {
        all.extend(entries(file, table)?.iter().map(|(name, value)| Asked { table, name, label: name, value }));
    }
    if file.get("form").is_none() {
        return Ok(all);
    }
    let by_name: HashMap<&str, Asked<'_>> = all.iter().map(|asked| (asked.name.as_str(), *asked)).collect();
    let listed = entries(file, "form")?.iter().map(|(name, label)| match by_name.get(name.as_str()) {
        Some(asked) => Ok(Asked { label: label.text()?, ..*asked }),
        None => Err(name
            .error(format!("{} is in [form], but not in [state] or [constants].", quoted(name)))
            .and(advice(name, all.iter().map(|asked| asked.name.as_str())))),
    });
    listed.collect()
}

impl Legend {
    pub fn read(file: &Table) -> Result<Self> {
        let swatch = |(value, name): &(Text, Value)| {
            let name = name.text()?.trim();
            let tone = name.split(|c: char| !c.is_alphabetic()).find_map(Tone::named).unwrap_or(Tone::Plain);
            Ok(Swatch { value: value.to_string(), name: name.to_owned(), tone })
        };
        let swatches: Vec<Swatch> = entries(file, "legend")?.iter().map(swatch).collect::<Result<_>>()?;
        let places = swatches.iter().enumerate().map(|(place, swatch)| (swatch.value.clone(), place)).collect();
        Ok(Self { swatches, places })
    }

    pub fn get(&self, value: &str) -> Option<&Swatch> {
        self.places.get(value).map(|&place| &self.swatches[place])
    }

    /// A slip in what the player filled in would otherwise pass for a new sort of tile.
    pub fn check_form(&self, file: &Table) -> Result<()> {
        if file.get("form").is_none() {
            return Ok(());
        }
        asked(file)?.iter().try_for_each(|asked| self.check(asked.value))
    }

    fn check(&self, value: &Value) -> Result<()> {
        match &value.data {
            _ if self.swatches.is_empty() => Ok(()),
            _ if is_picture(value) => {
                let picture = value.picture()?;
                picture.cells().try_for_each(|(cell, label)| self.require(label, picture.span(cell)))
            }
            Data::Text(text) => self.require(text, value.span.clone()),
            Data::List(items) => items.iter().try_for_each(|item| self.check(item)),
            _ => Ok(()),
        }
    }

    fn require(&self, typed: &str, span: Span) -> Result<()> {
        if self.get(typed).is_some() {
            return Ok(());
        }
        let described = |swatch: &Swatch| format!("{} ({})", quoted(&swatch.value), swatch.name);
        let is_meant = |swatch: &&Swatch| [&swatch.value, &swatch.name].iter().any(|it| it.eq_ignore_ascii_case(typed));
        let advice = match self.swatches.iter().find(is_meant) {
            Some(meant) => format!("Did you mean {}?", described(meant)),
            None => {
                let known: Vec<String> = self.swatches.iter().take(20).map(described).collect();
                format!("Add it there, or use one of {}.", known.join(", "))
            }
        };
        Err(Error::invalid(format!("{} is not in [legend]. {advice}", quoted(typed))).at(span))
    }
}
