//! Every move is a shift of tiles along cycles of cells. The ready rules are lists of such shifts.
//!
//! Cells are numbered in reading order, holes included.

use unstuck_base::picture::{Cell, HOLE, Picture};
use unstuck_base::way::Way;

/// Each tile goes to the next cell, and the last to the first.
#[derive(Clone)]
pub struct Cycle {
    pub cells: Vec<usize>,
    /// The last cell must be empty.
    pub push: bool,
}

/// Cycles that share no cell, and turn together.
#[derive(Clone)]
pub struct Shift {
    pub name: String,
    pub cycles: Vec<Cycle>,
}

impl Shift {
    fn along(name: String, cells: Vec<usize>, push: bool) -> Self {
        Self { name, cycles: vec![Cycle { cells, push }] }
    }

    /// The shift that takes this one back.
    pub fn reversed(&self, name: String) -> Self {
        let reverse = |cycle: &Cycle| Cycle { cells: cycle.cells.iter().rev().copied().collect(), push: cycle.push };
        Self { name, cycles: self.cycles.iter().map(reverse).collect() }
    }

    /// Each cell that is moved, and where its content goes.
    pub fn arrows(&self) -> impl Iterator<Item = (usize, usize)> {
        self.cycles.iter().flat_map(|it| it.cells.iter().copied().zip(it.cells.iter().copied().cycle().skip(1)))
    }

    /// The cells that must be empty.
    pub fn room(&self) -> impl Iterator<Item = usize> {
        self.cycles.iter().filter(|cycle| cycle.push).filter_map(|cycle| cycle.cells.last().copied())
    }

    /// Where the content of `cell` goes.
    pub fn image(&self, cell: usize) -> usize {
        self.arrows().find(|&(from, _)| from == cell).map_or(cell, |(_, to)| to)
    }

    pub fn turn<T>(&self, board: &mut [T]) {
        for cycle in &self.cycles {
            cycle.cells[1..].iter().for_each(|&cell| board.swap(cycle.cells[0], cell));
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Rule {
    Gap,
    Push,
    Wrap,
    Turn,
}

impl Rule {
    pub const NAMED: [(&str, Self); 4] =
        [("gap", Self::Gap), ("push", Self::Push), ("wrap", Self::Wrap), ("turn", Self::Turn)];

    pub fn shifts(self, board: &Picture) -> Vec<Shift> {
        let mut shifts = match self {
            Self::Gap => slides(board),
            Self::Push | Self::Wrap => lines(board, self == Self::Push),
            Self::Turn => squares(board),
        };
        let is_floor: Vec<bool> = board.cells().map(|(_, label)| label != HOLE).collect();
        shifts.retain(|shift| shift.arrows().all(|(from, to)| from != to && is_floor[from]));
        shifts
    }
}

fn slides(board: &Picture) -> Vec<Shift> {
    let slide = |cell: Cell, way: Way| {
        let cells = vec![board.index(cell), board.index(way.from(cell, board)?)];
        Some(Shift::along(format!("{cell} {way}"), cells, true))
    };
    board.cells().flat_map(|(cell, _)| Way::ALL.into_iter().filter_map(move |way| slide(cell, way))).collect()
}

fn lines(board: &Picture, push: bool) -> Vec<Shift> {
    let (rows, columns) = (board.rows, board.columns);
    let both_ways = |line: String, cells: Vec<usize>, forth: Way, back: Way| {
        let shift = Shift::along(format!("{line} {forth}"), cells, push);
        [shift.reversed(format!("{line} {back}")), shift]
    };
    let across = (0..rows).flat_map(|row| {
        both_ways(format!("row {}", row + 1), (row * columns..(row + 1) * columns).collect(), Way::Right, Way::Left)
    });
    let down = (0..columns).flat_map(|column| {
        let cells = (column..rows * columns).step_by(columns).collect();
        both_ways(format!("column {}", column + 1), cells, Way::Down, Way::Up)
    });
    across.chain(down).collect()
}

fn squares(board: &Picture) -> Vec<Shift> {
    let both_ways = |cell: Cell| {
        let (first, last) = (board.index(cell), board.index(board.beside(cell, 1, 1)?));
        let shift = Shift::along(format!("{cell} clockwise"), vec![first, first + 1, last, last - 1], false);
        let back = shift.reversed(format!("{cell} anticlockwise"));
        Some([shift, back])
    };
    board.cells().filter_map(|(cell, _)| both_ways(cell)).flatten().collect()
}
