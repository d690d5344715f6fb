//! The keys of an entry's kind that are worked out from the player's values.

use serde_json::Value as Json;
use unstuck_base::error::Result;
use unstuck_base::field::{Field, FieldShape, Values};
use unstuck_base::file::{Data, Text, Value};
use unstuck_base::picture::Picture;
use unstuck_lang::compile::Source;

use crate::entry::field_named;
use crate::evaluate::{Evaluator, Expression, Lets, cells};

pub struct Fill {
    /// The keys that lead to it in the kind's file.
    pub path: Vec<String>,
    with: With,
}

enum With {
    Value(Expression),
    /// A field that is a table, as a file writes it.
    Table(Box<Field>),
    /// A picture of the size of a grid, with that grid's labels unless `cell` gives others.
    Picture {
        grid: Box<Field>,
        cell: Option<Expression>,
        lets: Lets,
    },
}

impl Fill {
    /// `path` has dots between its keys.
    pub fn read(path: &Text, value: &Value, fields: &[Field]) -> Result<Self> {
        let with = match &value.data {
            Data::Text(text) => With::Value(Source::expression(text.clone())?),
            Data::Table(table) if let Some(name) = table.get("table") => {
                table.only(&["table"])?;
                With::Table(Box::new(field_named(name, fields)?.clone()))
            }
            Data::Table(table) if table.get("picture").is_some() => {
                table.only(&["picture", "cell", "let"])?;
                let name = table.require("picture", "\"board\"")?;
                let grid = field_named(name, fields)?;
                if !matches!(grid.shape, FieldShape::Grid(_)) {
                    return Err(name.error("`picture` needs a field that is a grid."));
                }
                let cell = table.get("cell").map(|cell| Source::expression(cell.text()?.clone())).transpose()?;
                With::Picture { grid: Box::new(grid.clone()), cell, lets: Lets::read(table)? }
            }
            _ => {
                let error = value.expected("an expression in quotes, or `{ picture = \"board\" }`,");
                return Err(error.and("A key with a dot goes in quotes too: `\"state.litres\"`."));
            }
        };
        Ok(Self { path: path.split('.').map(str::to_owned).collect(), with })
    }

    pub fn sources(&self) -> Vec<&Expression> {
        match &self.with {
            With::Value(source) => vec![source],
            With::Table(_) => Vec::new(),
            With::Picture { cell, lets, .. } => lets.sources().chain(cell).collect(),
        }
    }

    /// The key of the field that it copies unchanged.
    pub fn copied(&self) -> Option<&str> {
        match &self.with {
            With::Picture { grid: field, cell: None, .. } | With::Table(field) => Some(&field.key),
            _ => None,
        }
    }

    /// Whether it would only copy a field that the player has left out.
    pub fn is_absent(&self, values: &Values) -> bool {
        let source = match &self.with {
            With::Value(source) => Some(source.text.as_str()),
            With::Picture { grid: field, .. } | With::Table(field) => Some(field.key.as_str()),
        };
        self.path.len() == 1 && source.and_then(|key| values.get(key)).is_some_and(Json::is_null)
    }

    pub fn value(&self, evaluator: &mut Evaluator, values: &Values) -> Result<Json> {
        match &self.with {
            With::Table(table) => Ok(table.shape.written(&values[&table.key])),
            With::Value(source) => Ok(evaluator.value(source, &Vec::new())?.to_json()),
            With::Picture { grid, cell: None, .. } => Ok(grid.shape.written(&values[&grid.key])),
            With::Picture { grid, cell: Some(label), lets } => {
                let mut rows: Vec<Vec<String>> = Vec::new();
                for (cell, bound) in cells(grid, values) {
                    let bound = lets.bind(evaluator, bound)?;
                    rows.resize(cell.row + 1, Vec::new());
                    rows[cell.row].push(evaluator.value(label, &bound)?.to_string());
                }
                Ok(Picture::written(&rows).into())
            }
        }
    }
}
