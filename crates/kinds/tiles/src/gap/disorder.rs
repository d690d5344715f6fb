//! How untidy a board looks to the beam. It is no bound, and its weights come from trials on random boards.
//!
//! Distances are squared, so that no tile is left far behind, and two tiles that must pass each other in their own
//! row or column count extra. On a large board one line is the focus: its tiles weigh more, and draw the gap.

use super::board::Board;

const CONFLICT: i32 = 11;
const FOCUS_WEIGHT: i32 = 3;
const PULL: i32 = 6;
/// In a longer line, conflicts take more time to count than they are worth.
const LONGEST_LINE: usize = 32;

#[derive(Clone, Copy)]
struct Spot {
    row: i16,
    column: i16,
    /// Of the tile whose home this is.
    weight: i32,
    /// Where a layout keeps that tile's cell, if it is in focus.
    slot: Option<u16>,
}

/// It judges layouts: the tile on each cell, followed by the cell of each tile in focus.
pub struct Disorder<'a> {
    spots: Vec<Spot>,
    focus: &'a [usize],
    rows: usize,
    columns: usize,
}

impl<'a> Disorder<'a> {
    /// With no focus, every tile is wanted at home.
    pub fn new(board: &Board, focus: &'a [usize]) -> Self {
        let (rows, columns) = (board.rows, board.columns);
        let spot = |cell| Spot { row: (cell / columns) as i16, column: (cell % columns) as i16, weight: 1, slot: None };
        let mut spots: Vec<Spot> = (0..rows * columns).map(spot).collect();
        spots[board.homes[board.gap]].weight = 0;
        for (slot, &home) in (spots.len() as u16..).zip(focus) {
            (spots[home].weight, spots[home].slot) = (FOCUS_WEIGHT, Some(slot));
        }
        Self { spots, focus, rows, columns }
    }

    pub fn layout(&self, board: &Board) -> Vec<u16> {
        let cells = self.focus.iter().filter_map(|tile| board.homes.iter().position(|home| home == tile));
        board.homes.iter().copied().chain(cells).map(|cell| cell as u16).collect()
    }

    #[inline]
    pub fn slide(&self, layout: &mut [u16], from: u16, to: u16) {
        layout.swap(from.into(), to.into());
        if let Some(slot) = self.spots[usize::from(layout[usize::from(to)])].slot {
            layout[usize::from(slot)] = to;
        }
    }

    /// Whether the tile is wanted at home and is not there.
    #[inline]
    pub fn is_astray(&self, tile: usize, cell: usize) -> bool {
        tile != cell
            && if self.focus.is_empty() { self.spots[tile].weight > 0 } else { self.spots[tile].slot.is_some() }
    }

    #[inline]
    fn distance(&self, a: usize, b: usize) -> i32 {
        let (a, b) = (self.spots[a], self.spots[b]);
        i32::from((a.row - b.row).abs() + (a.column - b.column).abs())
    }

    /// What sliding the tile on `from` into the gap adds.
    #[inline]
    pub fn change(&self, layout: &[u16], from: usize, gap: usize) -> i32 {
        let tile = usize::from(layout[from]);
        let (home, is_vertical) = (self.spots[tile], self.spots[from].row != self.spots[gap].row);
        // A tile keeps its order in the line that it slides along, so only the line across can change.
        let share = |cell: usize| {
            let (far, here) = (self.distance(tile, cell), self.spots[cell]);
            let conflicts = if is_vertical && here.row == home.row && self.columns <= LONGEST_LINE {
                let row = (0..self.columns).map(|column| here.row as usize * self.columns + column);
                self.conflicts(layout, tile, cell, row, |other| other.row == home.row)
            } else if !is_vertical && here.column == home.column && self.rows <= LONGEST_LINE {
                let column = (0..self.rows).map(|row| row * self.columns + here.column as usize);
                self.conflicts(layout, tile, cell, column, |other| other.column == home.column)
            } else {
                0
            };
            home.weight * far * (far + 1) + CONFLICT * conflicts
        };
        share(gap) - share(from)
    }

    #[inline]
    fn conflicts(
        &self,
        layout: &[u16],
        tile: usize,
        cell: usize,
        line: impl Iterator<Item = usize>,
        belongs: impl Fn(Spot) -> bool,
    ) -> i32 {
        let conflict = |at: usize| {
            let other = usize::from(layout[at]);
            let must_pass = belongs(self.spots[other]) & ((other < tile) != (at < cell));
            i32::from(must_pass) * self.spots[other].weight.min(self.spots[tile].weight)
        };
        line.map(conflict).sum()
    }

    /// What the gap's distance from its work adds, once the tile on `from` has slid into it.
    #[inline]
    pub fn pull(&self, layout: &[u16], from: usize, gap: usize) -> i32 {
        let cells =
            layout[self.spots.len()..].iter().map(|&cell| if usize::from(cell) == from { gap } else { cell.into() });
        let astray = cells.zip(self.focus).filter(|&(cell, &home)| cell != home);
        PULL * astray.map(|(cell, _)| self.distance(cell, from)).min().unwrap_or(0)
    }
}
