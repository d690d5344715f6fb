//! A painted grid: how it is read, written and brought to size.

use hashbrown::{HashMap, HashSet};
use serde_json::Value as Json;

use super::read::{Reader, legend_advice};
use super::{GridField, Labels, Paint, Swatch, items_of};
use crate::error::Result;
use crate::file::{Text, Value};
use crate::picture::{Cell, HOLE, Picture};
use crate::words::{counted, quoted};

pub(super) type Rows = Vec<Vec<String>>;

impl GridField {
    pub(super) fn read(&self, text: &Text, value: &Value, reader: &mut Reader<'_>) -> Option<Json> {
        let line = text.trim();
        if self.sized && !line.contains(['\n', '#']) && line.contains(char::is_numeric) {
            return self.rectangle(line);
        }
        let mut picture = self.picture(text).map_err(|fault| reader.refuse(fault)).ok()?;
        if self.packed && (picture.rows, picture.columns) == (1, self.fresh.0 * self.fresh.1) {
            (picture.rows, picture.columns) = self.fresh;
        }
        let key = quoted(value.key());
        if !self.rows.contains(picture.rows) || !self.columns.contains(picture.columns) {
            let size = picture.size_in_words();
            let (rows, columns) = (counted(self.rows, "row"), counted(self.columns, "cell"));
            reader.refuse(value.error(format!("{key} has {size}, but needs {rows} of {columns}.")));
        }
        if picture.rows * picture.columns > self.most_cells {
            reader.refuse(value.error(format!("{key} may have at most {} cells.", self.most_cells)));
        }
        let labels = self.labels_of(&picture, &key, reader);
        if self.full {
            let open = labels.iter().filter(|label| **label == self.ground).count();
            reader.gaps.extend((open > 0).then(|| counted(open, "cell")));
        }
        Some(labels.chunks(picture.columns).map(Json::from).collect())
    }

    fn picture(&self, text: &Text) -> Result<Picture> {
        if !self.ragged {
            return Picture::read(text);
        }
        let labels =
            self.legend.iter().map(|swatch| &swatch.value).chain(self.spellings.iter().map(|(other, _)| other));
        Picture::ragged(text, &self.ground, |c| labels.clone().any(|label| label.starts_with(c)))
    }

    /// What is wrong with a size is for the kind to say.
    fn rectangle(&self, size: &str) -> Option<Json> {
        let size = size.to_lowercase().replace("by", "x");
        let (width, height) = size.split_once(['x', '×', '✕', '*'])?;
        let (columns, rows): (usize, usize) = (width.trim().parse().ok()?, height.trim().parse().ok()?);
        let is_allowed = (1..=self.most_cells).contains(&rows.saturating_mul(columns));
        is_allowed.then(|| vec![vec![self.ground.clone(); columns]; rows].into())
    }

    fn labels_of(&self, picture: &Picture, key: &str, reader: &mut Reader<'_>) -> Vec<String> {
        let typed: HashSet<&str> = picture.cells().map(|(_, label)| label).collect();
        let spelling = |label: &str| self.spellings.iter().find(|(other, _)| other == label).map(|(_, usual)| usual);
        // Among other small letters, `o` and `x` are letters too.
        let is_small = |label: &&str| label.chars().all(char::is_lowercase) && spelling(label).is_none();
        let is_respelt = !typed.iter().any(is_small);
        let mut seen: HashMap<String, Cell> = HashMap::new();
        let mut labels = Vec::new();
        for (cell, label) in picture.cells() {
            let label = spelling(label)
                .filter(|_| is_respelt || !label.contains(char::is_alphabetic))
                .map_or(label, String::as_str);
            let meant = self.meant(label, &typed).unwrap_or_else(|| {
                if reader.fault.is_none() {
                    let reason = format!("{} at {cell} does not belong in {key}.", quoted(label));
                    reader.refuse(picture.error(cell, reason).and(self.advice(label)));
                }
                label.to_owned()
            });
            if self.paint == Paint::Once
                && self.is_free(&meant)
                && let Some(first) = seen.insert(meant.clone(), cell)
            {
                let reason = format!("{} stands twice in {key}: at {first} and at {cell}.", quoted(&meant));
                reader.refuse(picture.error(cell, reason).marking([first.to_string()]).and("Change one."));
            }
            labels.push(meant);
        }
        labels
    }

    /// Whether a label is the player's own, and none of the legend's.
    pub(super) fn is_free(&self, label: &str) -> bool {
        label != self.ground && self.legend.iter().all(|swatch| swatch.value != label)
    }

    fn meant(&self, label: &str, typed: &HashSet<&str>) -> Option<String> {
        match self.labels {
            _ if !self.is_free(label) || self.like.is_some() && label == HOLE => Some(label.to_owned()),
            Labels::Any => Some(label.to_owned()),
            Labels::None => Swatch::find(&self.legend, label).map(|swatch| swatch.value.clone()),
            Labels::Numbers => label.parse::<u32>().ok().map(|number| number.to_string()),
            Labels::Letters => {
                let capital = label.parse::<char>().ok().filter(char::is_ascii_alphabetic)?.to_ascii_uppercase();
                // Where both cases stand, they are two labels.
                Some(if typed.contains(&*capital.to_string()) { label.to_owned() } else { capital.to_string() })
            }
        }
    }

    fn advice(&self, typed: &str) -> String {
        let own = match self.labels {
            Labels::Letters => "a letter",
            Labels::Numbers => "a number",
            Labels::None | Labels::Any => return legend_advice(typed, &self.legend),
        };
        let others: String = self.legend.iter().map(|it| format!(", {} ({})", quoted(&it.value), it.name)).collect();
        format!("Use {own}{others}.")
    }

    pub(super) fn is_bare(&self, plain: &Json) -> bool {
        let is_bare = |label: &Json| *label == *self.ground || self.like.is_some() && *label == *HOLE;
        items_of(plain).iter().flat_map(items_of).all(is_bare)
    }

    /// A plain value as rows of one length. What is no label is the ground.
    pub(super) fn rows_of(&self, plain: &Json) -> Rows {
        let columns = items_of(plain).iter().map(|row| items_of(row).len()).max().unwrap_or(0);
        let label = |cell: &Json| match cell {
            Json::String(label) if !label.trim().is_empty() => label.trim().to_owned(),
            Json::Number(number) => number.to_string(),
            _ => self.ground.clone(),
        };
        items_of(plain).iter().map(|row| (0..columns).map(|column| label(&row[column])).collect()).collect()
    }

    /// Cropped or padded to the bounds, and with the holes and shapes of the grid that it is like.
    pub(super) fn conformed(&self, plain: &Json, leader: Option<&Rows>) -> Json {
        let mut rows = self.rows_of(plain);
        let given = rows.first().filter(|row| !row.is_empty()).map(|row| (rows.len(), row.len()));
        let (height, width) = given.unwrap_or(self.fresh);
        rows.resize(self.rows.clamp(height), Vec::new());
        rows.iter_mut().for_each(|row| row.resize(self.columns.clamp(width), self.ground.clone()));
        let Some(leader) = leader.filter(|leader| (leader.len(), leader[0].len()) == (rows.len(), rows[0].len()))
        else {
            return rows.into();
        };
        let drawn = rows.clone();
        for (label, led) in rows.iter_mut().flatten().zip(leader.iter().flatten()) {
            if led == HOLE {
                *label = HOLE.to_owned();
            } else if label == HOLE || self.paint == Paint::Places {
                label.clone_from(&self.ground);
            }
        }
        if self.paint == Paint::Places {
            let mut labels: Vec<&String> =
                drawn.iter().flatten().filter(|it| **it != self.ground && *it != HOLE).collect();
            labels.sort();
            labels.dedup();
            // One that has just been put on a single cell comes last, and so drives others out.
            labels.sort_by_key(|label| cells_of(&drawn, label).len() != cells_of(leader, label).len());
            for label in labels {
                self.set_down(&mut rows, label, &cells_of(leader, label), corner_of(&cells_of(&drawn, label)));
            }
        }
        rows.into()
    }

    /// Puts a shape as near to `corner` as the grid allows, unless a hole is in the way. Shapes under it go.
    fn set_down(&self, rows: &mut Rows, label: &str, shape: &[Cell], corner: Cell) {
        let from = corner_of(shape);
        let height = shape.iter().map(|cell| cell.row - from.row + 1).max().unwrap_or(0);
        let width = shape.iter().map(|cell| cell.column - from.column + 1).max().unwrap_or(0);
        let (top, left) = (corner.row.min(rows.len() - height), corner.column.min(rows[0].len() - width));
        let moved = |cell: &Cell| Cell::new(top + cell.row - from.row, left + cell.column - from.column);
        let cells: Vec<Cell> = shape.iter().map(moved).collect();
        let under: Vec<String> = cells.iter().map(|cell| rows[cell.row][cell.column].clone()).collect();
        if under.iter().any(|label| label == HOLE) {
            return;
        }
        rows.iter_mut()
            .flatten()
            .filter(|known| under.contains(known))
            .for_each(|known| known.clone_from(&self.ground));
        for cell in cells {
            rows[cell.row][cell.column] = label.to_owned();
        }
    }

    /// A picture, whose columns line up where labels are longer than a character.
    pub(super) fn written(&self, plain: &Json) -> String {
        let rows = self.rows_of(plain);
        if self.sized && self.is_bare(plain) {
            return format!("{}x{}", rows.first().map_or(0, Vec::len), rows.len());
        }
        Picture::written(&rows)
    }
}

fn cells_of(rows: &Rows, label: &str) -> Vec<Cell> {
    Cell::grid(rows.len(), rows[0].len()).filter(|cell| rows[cell.row][cell.column] == label).collect()
}

/// The top left of the rectangle around some cells.
fn corner_of(cells: &[Cell]) -> Cell {
    let least = |side: fn(&Cell) -> usize| cells.iter().map(side).min().unwrap_or(0);
    Cell::new(least(|cell| cell.row), least(|cell| cell.column))
}
