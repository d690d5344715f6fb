//! A board's shape and its gap's home, turned and mirrored to a standard form, so that like boards share tables.

use super::board::Board;

/// Cells are numbered in reading order, without the holes.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Layout {
    columns: usize,
    /// The gap's home, as a row and a column like the cells.
    gap: (usize, usize),
    cells: Vec<(usize, usize)>,
}

/// The layout's number for each cell of the board.
pub type View = Vec<usize>;

impl Layout {
    /// With two views of the board. They differ where the layout is its own mirror image, and each gives a bound.
    pub fn of(board: &Board) -> (Self, [View; 2]) {
        let turned = |symmetry: usize| {
            let place = |cell: usize| {
                let (row, column) = (cell / board.columns, cell % board.columns);
                let row = if symmetry & 1 == 0 { row } else { board.rows - 1 - row };
                let column = if symmetry & 2 == 0 { column } else { board.columns - 1 - column };
                if symmetry & 4 == 0 { (row, column) } else { (column, row) }
            };
            let mut cells: Vec<_> = board.floor().map(place).collect();
            cells.sort_unstable();
            let view: View =
                (0..board.homes.len()).map(|cell| cells.binary_search(&place(cell)).unwrap_or(0)).collect();
            let columns = if symmetry & 4 == 0 { board.columns } else { board.rows };
            (Self { columns, gap: place(board.homes[board.gap]), cells }, view)
        };
        let mut all: [_; 8] = std::array::from_fn(turned);
        all.sort();
        let [(layout, first), (next, second), ..] = all;
        let second = if next == layout { second } else { first.clone() };
        (layout, [first, second])
    }

    pub fn len(&self) -> usize {
        self.cells.len()
    }

    pub fn gap(&self) -> usize {
        self.cells.partition_point(|&cell| cell < self.gap)
    }

    /// Tells layouts apart, in a form that suits a file name.
    pub fn name(&self) -> String {
        let places: String = self.cells.iter().map(|(row, column)| format!("{row},{column} ")).collect();
        format!("{}-{}-{:08x}", self.len(), self.gap(), crc32fast::hash(places.as_bytes()))
    }

    /// For each cell, the set of those beside it.
    pub fn neighbours(&self) -> Vec<u32> {
        let beside = |&(row, column): &(usize, usize)| self.set(|(r, c)| r.abs_diff(row) + c.abs_diff(column) == 1);
        self.cells.iter().map(beside).collect()
    }

    pub fn set(&self, holds: impl Fn((usize, usize)) -> bool) -> u32 {
        self.cells.iter().enumerate().map(|(index, &cell)| u32::from(holds(cell)) << index).sum()
    }

    /// Splits the tiles into groups of neighbours, since those get in each other's way most. The top row comes last;
    /// the rest is walked in strips two cells wide, down one and up the next.
    pub fn groups(&self, size: usize) -> Vec<Vec<usize>> {
        let mut order: Vec<usize> = (0..self.len()).filter(|&cell| self.gap.0 > 0 || cell != self.gap()).collect();
        order.sort_by_key(|&cell| {
            let (row, column) = self.cells[cell];
            (row == 0, column / 2, if column / 2 % 2 == 0 { row } else { usize::MAX - row })
        });
        let groups = order.chunks(size).map(|group| group.iter().copied().filter(|&it| it != self.gap()).collect());
        groups.filter(|group: &Vec<usize>| !group.is_empty()).collect()
    }
}
