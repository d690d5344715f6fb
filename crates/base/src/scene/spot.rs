//! Places on a board: cells, edges, corners and the margin.

use std::fmt;

use serde::Serialize;

use crate::picture::Cell;

/// A place, in half cells from the board's top left corner.
///
/// Two odd numbers are the middle of a cell, two even ones a corner, and one of each an edge. Beyond the board is the
/// margin, whose cells go on being counted: `r0c3` is above column 3.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Spot {
    /// Downwards.
    pub y: i32,
    /// To the right.
    pub x: i32,
}

impl From<Cell> for Spot {
    fn from(cell: Cell) -> Self {
        Self::corner(cell).shifted(1, 1)
    }
}

impl Spot {
    /// The top left corner of a cell.
    pub fn corner(cell: Cell) -> Self {
        Self { y: 2 * cell.row as i32, x: 2 * cell.column as i32 }
    }

    /// Halfway between two cells, which for neighbours is the edge that they share.
    pub fn between(one: Cell, other: Cell) -> Self {
        Self { y: (one.row + other.row + 1) as i32, x: (one.column + other.column + 1) as i32 }
    }

    /// So many half cells down and to the right.
    pub fn shifted(self, down: i32, right: i32) -> Self {
        Self { y: self.y + down, x: self.x + right }
    }

    /// Whether it is the middle of a cell, on the board or in the margin.
    pub fn is_middle(self) -> bool {
        self.y % 2 != 0 && self.x % 2 != 0
    }

    /// Whether it lies between two cells that share a side.
    pub fn is_edge(self) -> bool {
        (self.y + self.x) % 2 != 0
    }

    /// Reads a cell (`r2c3`), an edge (`r2c3 r2c4`) or a cell's top left corner (`corner r2c3`).
    pub fn named(name: &str) -> Option<Self> {
        match name.split_whitespace().collect::<Vec<_>>()[..] {
            [cell] => Self::middle_named(cell),
            [word, cell] if word.eq_ignore_ascii_case("corner") => Some(Self::middle_named(cell)?.shifted(-1, -1)),
            [one, other] => {
                let (one, other) = (Self::middle_named(one)?, Self::middle_named(other)?);
                let are_neighbours = one.y.abs_diff(other.y) + one.x.abs_diff(other.x) == 2;
                are_neighbours.then_some(Self { y: one.y.midpoint(other.y), x: one.x.midpoint(other.x) })
            }
            _ => None,
        }
    }

    fn middle_named(name: &str) -> Option<Self> {
        let (row, column) = name.strip_prefix(['r', 'R'])?.split_once(['c', 'C'])?;
        let halves = |number: &str| Some(2 * i32::from(number.parse::<i16>().ok()?) - 1);
        Some(Self { y: halves(row)?, x: halves(column)? })
    }
}

impl fmt::Display for Spot {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (row, column) = (self.y.div_euclid(2) + 1, self.x.div_euclid(2) + 1);
        match (self.y % 2 == 0, self.x % 2 == 0) {
            (false, false) => {}
            (false, true) => write!(out, "r{row}c{} ", column - 1)?,
            (true, false) => write!(out, "r{}c{column} ", row - 1)?,
            (true, true) => out.write_str("corner ")?,
        }
        write!(out, "r{row}c{column}")
    }
}
