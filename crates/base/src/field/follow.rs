//! Brings a value into its shape: what is new gets a fresh value, and what follows another field keeps up with it.

use serde_json::{Value as Json, json};

use super::tie::Leader;
use super::{Field, FieldShape, ListField, Values, items_of, option_in};
use crate::picture::{Cell, HOLE};

/// The values of a form before and after a change.
pub(super) struct Change<'a> {
    pub fields: &'a [Field],
    pub before: &'a Values,
    pub after: &'a Values,
    /// How many items may yet be made up. Lists of lists that each follow a long one would otherwise fill the memory.
    pub room: std::cell::Cell<usize>,
}

const MOST_MADE: usize = 200_000;

impl<'a> Change<'a> {
    pub fn new(fields: &'a [Field], before: &'a Values, after: &'a Values) -> Self {
        Self { fields, before, after, room: MOST_MADE.into() }
    }

    /// `shape` is as declared.
    pub fn conformed(&self, shape: &FieldShape, value: &Json) -> Json {
        match shape {
            FieldShape::Flag if value.is_null() => false.into(),
            FieldShape::Number(number) if value.is_null() => number.fresh.into(),
            FieldShape::Text(text) if value.is_null() && text.empty => "".into(),
            FieldShape::Choice(choice) if value.is_null() => choice.fresh.clone().into(),
            FieldShape::Position { of, any } => self.position(shape, of, any.as_deref(), value),
            FieldShape::List(list) => self.list(list, shape, value),
            FieldShape::Table(list) if let Some(leader) = list.follows.as_deref().and_then(|it| self.leader(it)) => {
                let entry = |label: String| (label.clone(), self.conformed(&list.item, &value[&label]));
                leader.labels().into_iter().map(entry).collect()
            }
            FieldShape::Table(list) => {
                let entries = value.as_object().into_iter().flatten();
                entries.map(|(name, item)| (name.trim(), self.conformed(&list.item, item))).collect()
            }
            FieldShape::Record { fields } => {
                let part = |field: &Field| match &value[&field.key] {
                    Json::Null if !field.required => Json::Null,
                    part => self.conformed(&field.shape, part),
                };
                fields.iter().map(|field| (field.key.as_str(), part(field))).collect()
            }
            FieldShape::Grid(grid) => {
                let FieldShape::Grid(resolved) = self.resolved(shape) else { unreachable!("a grid stays a grid") };
                let size = resolved.rows.clamp(resolved.fresh.0) * resolved.columns.clamp(resolved.fresh.1);
                if value.is_null() && !self.make(size) {
                    return Json::Null;
                }
                resolved.conformed(value, grid.like.as_deref().and_then(|like| self.leader(like)?.rows()).as_ref())
            }
            FieldShape::Cells { grid } => {
                // Cells go only with a change to the grid. One that is entered wrongly is for a check to name.
                let has_changed = self.before.get(grid) != self.after.get(grid);
                let rows = self.leader(grid).and_then(Leader::rows).filter(|_| has_changed);
                let is_on_grid = |name: &&Json| match (name.as_str().and_then(Cell::named), &rows) {
                    (Some(cell), Some(rows)) => {
                        rows.get(cell.row).and_then(|row| row.get(cell.column)).is_some_and(|label| label != HOLE)
                    }
                    _ => true,
                };
                items_of(value).iter().filter(is_on_grid).cloned().collect()
            }
            FieldShape::Pairs { grid, look } => {
                let has_changed = self.before.get(grid) != self.after.get(grid);
                let rows = self.leader(grid).and_then(Leader::rows).filter(|_| has_changed);
                let fits = |pair: &&Json| match (pair.as_str().and_then(Cell::pair_named), &rows) {
                    (Some(pair), Some(rows)) => look.fault(pair, rows.len(), rows[0].len()).is_none(),
                    _ => true,
                };
                items_of(value).iter().filter(fits).cloned().collect()
            }
            FieldShape::Either { options } => {
                let index = option_in(options, value);
                json!({ "option": index, "value": self.conformed(&options[index].shape, &value["value"]) })
            }
            _ => value.clone(),
        }
    }

    fn make(&self, items: usize) -> bool {
        self.room.get().checked_sub(items).map(|left| self.room.set(left)).is_some()
    }

    fn leader(&self, reference: &str) -> Option<Leader<'a>> {
        Leader::find(reference, self.fields, self.after)
    }

    fn resolved(&self, shape: &FieldShape) -> FieldShape {
        shape.resolved(self.fields, self.after)
    }

    fn list(&self, list: &ListField, shape: &FieldShape, value: &Json) -> Json {
        let FieldShape::List(resolved) = self.resolved(shape) else { unreachable!("a list stays a list") };
        let mut items = items_of(value).to_vec();
        if let Some(reference) = &list.follows {
            if let Some(index) = self.removed_from(reference).filter(|_| items.len() == resolved.length.most + 1) {
                items.remove(index);
            }
            items.truncate(resolved.length.most);
        }
        if self.make(resolved.length.least.saturating_sub(items.len())) {
            items.resize(items.len().max(resolved.length.least), Json::Null);
        }
        items.iter().map(|item| self.conformed(&list.item, item)).collect()
    }

    /// The index of the one item that the change took out of a list.
    fn removed_from(&self, reference: &str) -> Option<usize> {
        let before = Leader::find(reference, self.fields, self.before)?.items()?;
        let after = self.leader(reference)?.items()?;
        let index = before.iter().zip(after).take_while(|(old, new)| old == new).count();
        (before.len() == after.len() + 1 && before[index + 1..] == after[index..]).then_some(index)
    }

    /// A position stays where it was when the positions are renamed, given names or made fewer.
    fn position(&self, shape: &FieldShape, of: &str, any: Option<&str>, value: &Json) -> Json {
        let names_before = Leader::find(of, self.fields, self.before).and_then(Leader::names);
        let index = match (value, names_before) {
            _ if any.is_some_and(|any| *value == *any) => return value.clone(),
            (Json::Null, _) => Some(0),
            _ if self.before.get(of) == self.after.get(of) => return value.clone(),
            (Json::String(_), Some(names)) => names.iter().position(|name| name == value),
            _ => value.as_u64().map(|index| index as usize),
        };
        match (self.leader(of).and_then(Leader::names), self.resolved(shape)) {
            (Some(names), _) if !value.is_null() && names.contains(value) => value.clone(),
            (Some(names), _) => {
                let is_renamed = value.is_null() || names_before.is_none_or(|before| before.len() == names.len());
                match index.filter(|_| is_renamed).and_then(|index| names.get(index)) {
                    // Its name is still to be typed, and the number says which one it will be.
                    Some(Json::Null) => index.into(),
                    None if value.is_number() => value.clone(),
                    name => name.cloned().unwrap_or_default(),
                }
            }
            (None, FieldShape::Number(number)) => {
                index.filter(|&index| number.allows(index as f64)).unwrap_or(0).into()
            }
            _ => value.clone(),
        }
    }
}
