//! Solves a rectangle as people do: an outer row or column at a time, which is then left alone.
//!
//! What is left is always a rectangle around the gap's home, and at last a 2×2 square.

use std::collections::VecDeque;
use std::ops::Range;

use unstuck_base::budget::Budget;
use unstuck_base::error::Result;

use super::board::Board;

pub struct Line {
    pub homes: Vec<usize>,
    /// The last two homes, and the four cells inwards from them.
    window: Vec<usize>,
}

pub struct Peeler {
    rows: Range<usize>,
    columns: Range<usize>,
    /// The cells that the gap keeps out of.
    pub locked: Vec<bool>,
}

impl Peeler {
    pub fn new(board: &Board) -> Self {
        Self { rows: 0..board.rows, columns: 0..board.columns, locked: vec![false; board.homes.len()] }
    }

    pub fn cells_left(&self) -> usize {
        self.rows.len() * self.columns.len()
    }

    /// Takes the next line off the rectangle: a short side, away from the gap's home. `None` at the last square.
    pub fn next_line(&mut self, board: &Board) -> Option<Line> {
        let (stride, home) = (board.columns, board.homes[board.gap]);
        let takes_row = self.rows.len() >= self.columns.len();
        let (across, along) = if takes_row { (&mut self.rows, &self.columns) } else { (&mut self.columns, &self.rows) };
        let cell = |line: usize, at: usize| if takes_row { line * stride + at } else { at * stride + line };
        let home_line = if takes_row { home / stride } else { home % stride };
        let lines = if across.len() == 2 {
            return None;
        } else if home_line - across.start >= across.end - 1 - home_line {
            across.next().map(|first| [first, first + 1, first + 2])?
        } else {
            across.next_back().map(|last| [last, last - 1, last - 2])?
        };
        let window = lines.iter().flat_map(|&line| [2, 1].map(|back| cell(line, along.end - back))).collect();
        Some(Line { homes: along.clone().map(|at| cell(lines[0], at)).collect(), window })
    }

    /// Brings the line's tiles home, and locks them.
    pub fn peel(&mut self, board: &mut Board, line: &Line, budget: &Budget) -> Result<()> {
        for &home in &line.homes[..line.homes.len() - 2] {
            budget.check()?;
            self.carry(board, home, home, &[home]);
            self.locked[home] = true;
        }
        self.finish_line(board, &line.window);
        Ok(())
    }

    /// Solves all that is left.
    pub fn finish(&mut self, board: &mut Board, budget: &Budget) -> Result<()> {
        while let Some(line) = self.next_line(board) {
            self.peel(board, &line, budget)?;
        }
        let square: Vec<usize> = (0..board.homes.len()).filter(|&cell| !self.locked[cell]).collect();
        arrange(board, &square, &square);
        Ok(())
    }

    /// The last two tiles of a line go home together, within its window.
    fn finish_line(&mut self, board: &mut Board, window: &[usize]) {
        let (last_but_one, last) = (window[0], window[1]);
        if board.homes[last_but_one] != last_but_one || board.homes[last] != last {
            self.carry(board, last_but_one, last, &[last]);
            self.locked[last] = true;
            let at = self.carry(board, last, window[3], window);
            self.lead_gap(board, at, |cell| window.contains(&cell));
            arrange(board, window, &window[..2]);
        }
        (self.locked[last_but_one], self.locked[last]) = (true, true);
    }

    /// Moves `tile` towards a cell until it stands on one of `ends`, and tells which.
    fn carry(&self, board: &mut Board, tile: usize, towards: usize, ends: &[usize]) -> usize {
        let mut at = board.homes.iter().position(|&home| home == tile).expect("every cell is some tile's home");
        while !ends.contains(&at) {
            let is_nearer = |cell: &&usize| board.distance(**cell, towards) < board.distance(at, towards);
            let nearer: Vec<usize> = board.neighbours[at].iter().filter(is_nearer).copied().collect();
            self.lead_gap(board, at, |cell| nearer.contains(&cell));
            let next = board.gap;
            board.step(at);
            at = next;
        }
        at
    }

    /// Takes the gap to the nearest wanted cell, around the tile on `avoid`.
    fn lead_gap(&self, board: &mut Board, avoid: usize, wanted: impl Fn(usize) -> bool) {
        let (mut closed, mut reached) = (self.locked.clone(), vec![(board.gap, 0)]);
        (closed[avoid], closed[board.gap]) = (true, true);
        // The unlocked cells stay connected whichever one is avoided, so the search finds a wanted cell.
        let mut index = 0;
        while !wanted(reached[index].0) {
            let open =
                board.neighbours[reached[index].0].iter().filter(|&&it| !std::mem::replace(&mut closed[it], true));
            reached.extend(open.map(|&cell| (cell, index)));
            index += 1;
        }
        let back = std::iter::successors(Some(index), |&index| Some(reached[index].1)).take_while(|&index| index > 0);
        back.collect::<Vec<_>>().into_iter().rev().for_each(|index| board.step(reached[index].0));
    }
}

/// Brings these tiles home by the fewest moves within a few cells, which hold them and the gap.
fn arrange(board: &mut Board, cells: &[usize], tiles: &[usize]) {
    let gap_home = board.homes[board.gap];
    let tiles: Vec<usize> = tiles.iter().copied().filter(|&tile| tile != gap_home).collect();
    let places: Vec<usize> =
        tiles.iter().flat_map(|&it| cells.iter().find(|&&cell| board.homes[cell] == it)).copied().collect();
    let mut seen = hashbrown::HashSet::new();
    let mut waiting = VecDeque::from([(places, board.gap, Vec::new())]);
    while let Some((places, gap, path)) = waiting.pop_front() {
        if places == tiles {
            return path.into_iter().for_each(|cell| board.step(cell));
        }
        for &to in board.neighbours[gap].iter().filter(|cell| cells.contains(cell)) {
            let after: Vec<usize> = places.iter().map(|&place| if place == to { gap } else { place }).collect();
            if seen.insert((after.clone(), to)) {
                waiting.push_back((after, to, [&path[..], &[to]].concat()));
            }
        }
    }
}
