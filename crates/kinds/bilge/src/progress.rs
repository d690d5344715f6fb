//! Keeps advice from going round in circles.
//!
//! A strategy remembers nothing and may think by the clock, so it could undo its own quiet swap for ever. Each board
//! therefore has a *height*, which depends on nothing else that changes in a game, and a quiet swap is advised only
//! if it climbs. Heights are so defined that every board on which a line can be made has a strike or such a swap.

use std::cmp::Reverse;

use unstuck_base::picture::Cell;

use super::bits::Bits;
use super::plans::{Path, Plan};
use super::rules::{Board, COLUMNS, Piece, ROWS, Rules, cells, pair};
use super::search::{Search, Start};
use super::worth::Weights;

/// How a strategy values a board.
#[derive(Clone, Copy)]
pub enum Measure {
    /// By its best strike.
    Strike,
    /// By the best plan that a search of so many boards finds.
    Plan { boards: usize },
}

#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Height {
    /// Something is about to clear. No quiet swap leads to such a board.
    Unsettled,
    /// The fewest swaps to a line. Some swap always lowers that, unless it is `usize::MAX`.
    Barren(Reverse<usize>),
    /// The board's value, where it has a strike or its best plan climbs all the way to one.
    Fertile(f32),
}

pub struct Progress {
    board: Board,
    rules: Rules,
    measure: Measure,
    /// Of `board`, once a quiet swap has needed it.
    height: Option<Height>,
}

impl Progress {
    pub fn new(board: Board, rules: Rules, measure: Measure) -> Self {
        Self { board, rules, measure, height: None }
    }

    /// Whether every swap can be asked about in no time.
    pub fn is_cheap(&self) -> bool {
        matches!(self.measure, Measure::Strike)
    }

    pub fn is_made_by(&mut self, swap: Cell) -> bool {
        let mut after = self.board;
        if !after.apply(swap, self.rules, || None).is_empty() {
            return true;
        }
        let before = self.height.unwrap_or_else(|| self.height_of(self.board));
        self.height = Some(before);
        self.height_of(after) > before
    }

    fn height_of(&self, board: Board) -> Height {
        if !board.unsettled(self.rules).is_empty() {
            return Height::Unsettled;
        }
        self.fertile_value(board).map_or_else(|| Height::Barren(Reverse(swaps_to_a_line(&board))), Height::Fertile)
    }

    fn fertile_value(&self, mut board: Board) -> Option<f32> {
        let (value, mut next) = self.value(board);
        let mut reached = value;
        for _ in 0..Path::LONGEST {
            if Bits::of(&board).strikes().any() {
                return Some(value);
            }
            board.apply(next?, self.rules, || None);
            let (higher, after) = self.value(board);
            if higher <= reached {
                break;
            }
            (reached, next) = (higher, after);
        }
        None
    }

    /// The value of a settled board, and the first swap of the plan that gives it.
    fn value(&self, board: Board) -> (f32, Option<Cell>) {
        // The search's table of boards forgets by their colours' numbers, and the next file may number them anew.
        let (board, rules) = (Bits::of(&board.renumbered()), self.rules);
        match self.measure {
            Measure::Strike => {
                let points = board.strikes().spots().map(|swap| { board }.swap(swap, rules));
                (points.max().unwrap_or(0) as f32, None)
            }
            Measure::Plan { boards } => {
                let mut search = Search::new(Start { board, rules, weights: Weights::of(rules) }, boards, Plan::NONE);
                let mut done = 0;
                while let expanded @ 1.. = search.expand((done / 8).max(1).min(boards - done), 1) {
                    done += expanded;
                }
                (search.record.worth, search.record.path.swaps().first().map(|swap| swap.cell()))
            }
        }
    }
}

impl Board {
    /// Whether the swap puts two equal pieces in each other's place. Two pufferfish burst instead.
    pub(super) fn is_idle(&self, swap: Cell) -> bool {
        let [left, right] = pair(swap);
        self[left] == self[right] && self[left] != Some(Piece::Pufferfish)
    }
}

/// Until something clears, a piece stays in its row and passes no crab. `usize::MAX` where no line can be made.
fn swaps_to_a_line(board: &Board) -> usize {
    let mut fewest = usize::MAX;
    for cell in cells().filter(|&cell| matches!(board[cell], Some(Piece::Colour(_)))) {
        let distances = |row: usize, column: usize| {
            let reaches = move |from: &usize| {
                let mut between = column.min(*from)..=column.max(*from);
                between.all(|column| board[Cell::new(row, column)] != Some(Piece::Crab))
            };
            let twins = (0..COLUMNS).filter(move |&from| board[Cell::new(row, from)] == board[cell]);
            twins.filter(reaches).map(move |from| from as isize - column as isize)
        };
        // Across: this piece and its next two twins close their gaps.
        if let Some(third) = distances(cell.row, cell.column).filter(|&right| right > 0).nth(1) {
            fewest = fewest.min(third as usize - 2);
        }
        // Down: the nearest twins in this row and the next two come to one column.
        for column in (0..COLUMNS).filter(|_| cell.row + 2 < ROWS) {
            let nearest = |row| distances(row, column).map(isize::unsigned_abs).min();
            fewest = fewest.min((cell.row..cell.row + 3).map(nearest).sum::<Option<usize>>().unwrap_or(usize::MAX));
        }
    }
    fewest
}
