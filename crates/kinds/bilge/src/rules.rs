//! The plain rules, a cell at a time. Answers and games are played by these, and the bitboards are tested against them.

use std::array::from_fn;
use std::collections::BTreeSet;
use std::ops::{Index, IndexMut};

use unstuck_base::picture::Cell;

pub const ROWS: usize = 12;
pub const COLUMNS: usize = 6;

/// The game does not publish these. Beyond them, we guess that whatever a creature clears earns a point a piece, that
/// a pufferfish bursts where it stands and takes crabs with it, and that two pufferfish both burst.
pub mod guesses {
    /// What a crab that leaves earns for each row under water, beside its point as a piece.
    pub const CRAB_BONUS: u32 = 2;
    /// Of a thousand new pieces, in a game that has creatures.
    pub const CRABS: u32 = 10;
    pub const PUFFERFISH: u32 = 6;
    pub const JELLYFISH: u32 = 3;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Piece {
    Colour(u8),
    Crab,
    Pufferfish,
    Jellyfish,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scoring {
    Pieces,
    Combos,
}

impl Scoring {
    pub const NAMED: [(&str, Self); 2] = [("pieces", Self::Pieces), ("combos", Self::Combos)];
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rules {
    /// How many colours refill.
    pub colours: u8,
    /// Rows under water.
    pub water: usize,
    pub scoring: Scoring,
}

/// `None` is a piece that has not come in yet, which matches nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Board([[Option<Piece>; COLUMNS]; ROWS]);

/// Pieces that clear at once.
#[derive(Clone, Debug)]
pub struct Stage {
    /// The board while they still stand.
    pub board: Board,
    pub cleared: Vec<Cell>,
    /// The lengths of the lines among them.
    pub lines: Vec<usize>,
    pub points: u32,
}

pub fn points(stages: &[Stage]) -> u32 {
    stages.iter().map(|stage| stage.points).sum()
}

pub fn cells() -> impl Iterator<Item = Cell> {
    Cell::grid(ROWS, COLUMNS)
}

/// A swap is named by its left cell.
pub fn pair(swap: Cell) -> [Cell; 2] {
    [swap, Cell::new(swap.row, swap.column + 1)]
}

impl Index<Cell> for Board {
    type Output = Option<Piece>;

    fn index(&self, cell: Cell) -> &Option<Piece> {
        &self.0[cell.row][cell.column]
    }
}

impl IndexMut<Cell> for Board {
    fn index_mut(&mut self, cell: Cell) -> &mut Option<Piece> {
        &mut self.0[cell.row][cell.column]
    }
}

impl Board {
    pub fn allows(&self, swap: Cell) -> bool {
        let movable = |&cell: &Cell| self[cell].is_some_and(|piece| piece != Piece::Crab);
        swap.row < ROWS && swap.column < COLUMNS - 1 && pair(swap).iter().all(movable)
    }

    pub fn swaps(&self) -> impl Iterator<Item = Cell> {
        cells().filter(|&swap| self.allows(swap))
    }

    /// Makes an allowed swap and lets the board settle. `refill` gives each new piece.
    pub fn apply(&mut self, swap: Cell, rules: Rules, mut refill: impl FnMut() -> Option<Piece>) -> Vec<Stage> {
        let mut struck = self.struck(swap);
        if struck.is_empty() {
            self.0[swap.row].swap(swap.column, swap.column + 1);
        }
        let mut stages = Vec::new();
        while let Some(stage) = self.stage(std::mem::take(&mut struck), rules, stages.is_empty()) {
            for column in 0..COLUMNS {
                let cells = (0..ROWS).map(|row| Cell::new(row, column));
                let mut kept = cells.clone().filter(|cell| !stage.cleared.contains(cell));
                for cell in cells {
                    self[cell] = kept.next().map_or_else(&mut refill, |from| stage.board[from]);
                }
            }
            stages.push(stage);
        }
        stages
    }

    /// What a swap earns from the pieces now on the board.
    pub fn score(mut self, swap: Cell, rules: Rules) -> u32 {
        points(&self.apply(swap, rules, || None))
    }

    /// The cells that would clear without a swap. The game never waits on a board that has any.
    pub fn unsettled(&self, rules: Rules) -> Vec<Cell> {
        self.stage(Vec::new(), rules, false).map_or_else(Vec::new, |stage| stage.cleared)
    }

    /// The same board with its colours numbered as they first appear.
    pub(super) fn renumbered(mut self) -> Self {
        let mut seen = Vec::new();
        for cell in cells() {
            if let Some(Piece::Colour(colour)) = &mut self[cell] {
                if !seen.contains(colour) {
                    seen.push(*colour);
                }
                *colour = seen.iter().take_while(|&known| known != colour).count() as u8;
            }
        }
        self
    }

    /// What the creatures of this pair clear, in place of changing places.
    fn struck(&self, swap: Cell) -> Vec<Cell> {
        let [left, right] = pair(swap);
        let mut struck = Vec::new();
        for (at, other) in [(left, right), (right, left)] {
            let near = |cell: &Cell| cell.row.abs_diff(at.row) <= 1 && cell.column.abs_diff(at.column) <= 1;
            match (self[at], self[other]) {
                (Some(Piece::Pufferfish), _) => struck.extend(cells().filter(near).filter(|&c| self[c].is_some())),
                (Some(Piece::Jellyfish), colour @ Some(Piece::Colour(_))) => {
                    struck.extend(cells().filter(|&cell| cell == at || self[cell] == colour));
                }
                _ => {}
            }
        }
        struck
    }

    fn stage(&self, struck: Vec<Cell>, rules: Rules, first: bool) -> Option<Stage> {
        let (mut lines, mut cleared) = (Vec::new(), BTreeSet::new());
        let mut scan = |line: &[Cell]| {
            for run in line.chunk_by(|&a, &b| self[a] == self[b]) {
                if run.len() >= 3 && matches!(self[run[0]], Some(Piece::Colour(_))) {
                    lines.push(run.len());
                    cleared.extend(run);
                }
            }
        };
        (0..ROWS).for_each(|row| scan(&from_fn::<_, COLUMNS, _>(|column| Cell::new(row, column))));
        (0..COLUMNS).for_each(|column| scan(&from_fn::<_, ROWS, _>(|row| Cell::new(row, column))));
        let in_lines = cleared.len();
        let dry = cells().take((ROWS - rules.water) * COLUMNS);
        let crabs: Vec<Cell> = dry.filter(|&cell| self[cell] == Some(Piece::Crab)).collect();
        cleared.extend(crabs.iter().chain(&struck));
        let mut points = cleared.len() + crabs.len() * rules.water * guesses::CRAB_BONUS as usize;
        if first && rules.scoring == Scoring::Combos {
            let multiplier = lines.len() + usize::from(lines.len() == 4 && lines.contains(&5));
            points = points - in_lines + multiplier * lines.iter().map(|length| 2 * length - 3).sum::<usize>();
        }
        let cleared: Vec<Cell> = cleared.into_iter().collect();
        (!cleared.is_empty()).then_some(Stage { board: *self, cleared, lines, points: points as u32 })
    }
}
