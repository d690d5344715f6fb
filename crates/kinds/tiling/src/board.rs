//! The board: a size, or a picture with holes.

use std::sync::Arc;

use unstuck_base::error::Result;
use unstuck_base::file::{Text, Value};
use unstuck_base::picture::{Cell, EMPTY, HOLE, Picture};
use unstuck_base::words::quoted;

use super::MOST_CELLS;

#[derive(Clone, Debug)]
pub struct Board {
    pub rows: usize,
    pub columns: usize,
    /// In reading order.
    pub cells: Vec<Cell>,
    /// The cells that were drawn with neither `.` nor `#`. `None` where the board was given as a size.
    pub lettered: Option<Vec<Cell>>,
    /// What the picture has in each place, such as a calendar's dates, which a mend keeps.
    pub labels: Arc<[String]>,
}

impl Board {
    pub fn rectangle(columns: usize, rows: usize) -> Self {
        Self { rows, columns, cells: Cell::grid(rows, columns).collect(), lettered: None, labels: Arc::default() }
    }

    pub fn read(value: &Value) -> Result<Self> {
        let text = value.text().map_err(|_| value.expected("a size such as \"8x5\", or a picture,"))?;
        let line = text.trim();
        if !line.contains(['\n', '#']) && line.contains(|c: char| c.is_numeric()) {
            return Self::sized(text);
        }
        let picture = value.picture()?;
        let (rows, columns) = (picture.rows, picture.columns);
        if rows == 1 && !line.contains(['.', '#']) && line.chars().any(|c| !line.starts_with(c) && c != ' ') {
            return Self::sized(text);
        }
        if rows * columns > MOST_CELLS {
            return Err(value.error(too_large(columns, rows)));
        }
        let cells = cells_where(&picture, |label| label != HOLE);
        if cells.is_empty() {
            return Err(value.error("The board has no cells. Draw them with `.`; `#` is no cell."));
        }
        let lettered = Some(cells_where(&picture, |label| label != HOLE && label != EMPTY));
        let labels = picture.cells().map(|(_, label)| label.to_owned()).collect();
        Ok(Self { rows, columns, cells, lettered, labels })
    }

    fn sized(text: &Text) -> Result<Self> {
        let line = text.trim().to_lowercase().replace("by", "x");
        let is_number = |side: &&str| !side.is_empty() && side.bytes().all(|byte| byte.is_ascii_digit());
        let sides = line.split_once(['x', '×', '✕', '*']).map(|(width, height)| [width.trim(), height.trim()]);
        let Some([width, height]) = sides.filter(|sides| sides.iter().all(is_number)) else {
            let error = text.error(format!("{} is not a size.", quoted(text.trim())));
            return Err(error.and("Write the width, then the height, such as `8x5`."));
        };
        let [columns, rows] = [width, height].map(|side| side.parse().unwrap_or(usize::MAX));
        match columns.saturating_mul(rows) {
            0 => Err(text.error("A board is at least 1 cell wide and 1 high.")),
            1..=MOST_CELLS => Ok(Self::rectangle(columns, rows)),
            _ => Err(text.error(too_large(format!("{width:.20}"), format!("{height:.20}")))),
        }
    }

    pub fn has(&self, cell: Cell) -> bool {
        self.cells.binary_search(&cell).is_ok()
    }

    pub fn holes(&self) -> Vec<Cell> {
        Cell::grid(self.rows, self.columns).filter(|&cell| !self.has(cell)).collect()
    }

    /// As the file would give it.
    pub fn written(&self) -> String {
        if self.lettered.is_none() {
            return format!("{}x{}", self.columns, self.rows);
        }
        let label = |row, column| match self.labels.get(row * self.columns + column) {
            _ if !self.has(Cell::new(row, column)) => HOLE,
            Some(label) if label != HOLE => label,
            _ => EMPTY,
        };
        let width = self.labels.iter().map(|label| label.chars().count()).max().unwrap_or(1);
        let line = |row| {
            let labels: Vec<String> =
                (0..self.columns).map(|column| format!("{:width$}", label(row, column))).collect();
            format!("{}\n", labels.join(if width > 1 { " " } else { "" }).trim_end())
        };
        (0..self.rows).map(line).collect()
    }
}

fn too_large(width: impl std::fmt::Display, height: impl std::fmt::Display) -> String {
    format!("A board may have at most {MOST_CELLS} cells, holes included, and this one is {width} by {height}.")
}

pub fn cells_where(picture: &Picture, wanted: impl Fn(&str) -> bool) -> Vec<Cell> {
    picture.cells().filter(|(_, label)| wanted(label)).map(|(cell, _)| cell).collect()
}
