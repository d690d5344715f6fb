//! Routes for a `gap` puzzle that get shorter as more effort is spent.
//!
//! Equal tiles, free cells and further gaps are settled beforehand: each tile is given a home, and all gaps but one
//! count as tiles whose moves are free.

use unstuck_base::budget::{Budget, Progress};
use unstuck_base::error::Result;
use unstuck_engines::search::{Best, unless_full};

use super::board::Board;
use super::peel::Peeler;
use super::sweep::{by_lines, by_rings};
use crate::rules::{NOTHING, Tiles};
use crate::shifts::Rule;
use crate::task::{Task, is_odd};

/// All that is spent on a large board, where there is no time limit.
const POLISH: u64 = 3 << 20;
const FIRST_WIDTH: usize = 16;
/// Choosing among a wider beam's boards would keep a cancel waiting.
const MOST_WIDTH: usize = 1 << 18;

pub struct Improver<'a> {
    task: &'a Task<'a>,
    board: Board,
    /// For each cell, the shift that slides each of its neighbours into it.
    slides: Vec<Vec<u32>>,
    /// Of the next beam.
    width: usize,
    /// The effort of the last attempt, and of all.
    last: u64,
    spent: u64,
}

impl<'a> Improver<'a> {
    /// `None` unless tiles only slide into gaps, all in one area.
    pub fn new(puzzle: &Tiles, task: &'a Task, budget: &Budget) -> Result<Option<Self>> {
        let only_slides = puzzle.rule == Some(Rule::Gap) && puzzle.ready == puzzle.shifts.len();
        let gap = task.cells().find(|&cell| task.start[cell] == NOTHING);
        let Some(gap) = gap.filter(|_| only_slides && task.orbits.len() == 1) else { return Ok(None) };
        let (mut neighbours, mut slides) = (vec![Vec::new(); task.start.len()], vec![Vec::new(); task.start.len()]);
        for (id, shift) in (0..).zip(task.shifts) {
            let cells = &shift.cycles[0].cells;
            neighbours[cells[1]].push(cells[0]);
            slides[cells[1]].push(id);
        }
        let mut board = Board::new(puzzle.board.columns, neighbours, task.homes(), gap);
        let solvable = choose_homes(&mut board, task, budget)?;
        Ok(solvable.then_some(Self { task, board, slides, width: FIRST_WIDTH, last: 0, spent: 0 }))
    }

    pub fn board(&self) -> &Board {
        &self.board
    }

    /// Whether the homes were no choice, so that the board's shortest path is the puzzle's shortest route.
    pub fn is_exact(&self) -> bool {
        self.task.labels == self.task.cells().count() && self.task.cells().all(|cell| self.task.goal[cell].is_some())
    }

    /// The shifts that take the gap along a path.
    pub fn route(&self, path: impl IntoIterator<Item = usize>) -> Vec<u32> {
        let (mut labels, mut gap) = (self.task.start.clone(), self.board.gap);
        let shift = |to: usize| {
            let from = std::mem::replace(&mut gap, to);
            labels.swap(from, to);
            let index = self.board.neighbours[from].iter().position(|&cell| cell == to)?;
            (labels[from] != NOTHING).then(|| self.slides[from][index])
        };
        path.into_iter().filter_map(shift).collect()
    }

    /// Offers a first route. On a board with holes it may find none.
    pub fn begin(&mut self, budget: &Budget, best: &mut Best) -> Result<()> {
        if !self.board.is_rectangle() {
            return self.improve(1 << 18, budget, best);
        }
        let mut board = self.board.clone();
        Peeler::new(&board).finish(&mut board, budget)?;
        best.offer(self.route(board.path));
        Ok(())
    }

    /// Tries wider and wider beams, until about `effort` has been spent in all.
    pub fn improve(&mut self, effort: u64, budget: &Budget, best: &mut Best) -> Result<()> {
        while self.spent + self.last / 2 * 3 <= effort && self.width <= MOST_WIDTH && !best.is_proven() {
            let attempt = self.attempt(budget, best);
            // After a lack of memory, no wider beam need be tried.
            self.width = if attempt.is_ok() { self.width / 2 * 3 } else { usize::MAX };
            unless_full(attempt, budget)?;
        }
        Ok(())
    }

    /// Improves until the time is up or, without a time limit, for a moment.
    pub fn polish(&mut self, budget: &Budget, best: &mut Best) -> Result<()> {
        self.improve(budget.time_left().map_or(POLISH, |_| u64::MAX), budget, best)
    }

    fn attempt(&mut self, budget: &Budget, best: &mut Best) -> Result<()> {
        let mut board = self.board.clone();
        let sweep = if board.is_rectangle() { by_lines } else { by_rings };
        let expanded = sweep(&mut board, self.width, budget)?;
        // A board takes longer to judge and copy as it grows. The width counts even where the beam never fills.
        self.last = (expanded + self.width as u64) * (1 + (board.rows + board.columns) as u64 / 16);
        self.spent += self.last;
        budget.report(Progress::Working { task: "positions", done: self.spent, total: None });
        if board.is_solved() {
            best.offer(self.route(board.path));
        }
        Ok(())
    }
}

/// Lets tiles trade homes while that brings them nearer, and once more if parity needs it. False where it cannot.
fn choose_homes(board: &mut Board, task: &Task, budget: &Budget) -> Result<bool> {
    const MOST_PASSES: usize = 6;
    let cells: Vec<usize> = task.cells().collect();
    let loss = |board: &Board, a: usize, b: usize| {
        let strain = |cell: usize, tile: usize| board.distance(cell, board.homes[tile]).pow(2) as isize;
        strain(a, b) + strain(b, a) - strain(a, a) - strain(b, b)
    };
    for _ in 0..MOST_PASSES {
        let before = board.homes.clone();
        for (index, &a) in cells.iter().enumerate() {
            budget.check()?;
            for &b in &cells[..index] {
                if task.may_trade(&board.homes, a, b) && loss(board, a, b) < 0 {
                    board.homes.swap(a, b);
                }
            }
        }
        if board.homes == before {
            break;
        }
    }
    let is_far = |a: usize, b: usize| board.distance(a, b) % 2 == 1;
    if is_odd(&board.homes, cells.iter().copied()) == is_far(board.gap, board.homes[board.gap]) {
        return Ok(true);
    }
    let flips = |a: usize, b: usize| ![a, b].contains(&board.gap) || !is_far(board.homes[a], board.homes[b]);
    let pairs = cells.iter().enumerate().flat_map(|(index, &a)| cells[..index].iter().map(move |&b| (a, b)));
    let trades = pairs.filter(|&(a, b)| task.may_trade(&board.homes, a, b) && flips(a, b));
    let Some((a, b)) = trades.min_by_key(|&(a, b)| loss(board, a, b)) else { return Ok(false) };
    board.homes.swap(a, b);
    Ok(true)
}
