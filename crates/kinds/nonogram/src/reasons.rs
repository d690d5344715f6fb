//! One line as a propagator, so that hints and conflicts can name the lines behind them.

use std::cell::RefCell;

use unstuck_engines::sat::{Lit, Partial, Propagator};

use crate::Run;
use crate::line::{Bits, Solver, ones};

pub struct LineRule {
    pub clue: Vec<Run>,
    /// Each cell's literal for each colour.
    pub cells: Vec<Vec<Lit>>,
    pub solver: RefCell<Solver>,
}

impl LineRule {
    fn allowed(&self, partial: Partial<'_>) -> Vec<Bits> {
        let cells_of = |colour: usize| {
            self.cells.iter().rev().fold(0, |bits, it| bits << 1 | Bits::from(!partial.fails(it[colour])))
        };
        (0..self.cells[0].len()).map(cells_of).collect()
    }
}

impl Propagator for LineRule {
    fn wakers(&self) -> Vec<Lit> {
        self.cells.iter().flatten().map(|&literal| !literal).collect()
    }

    fn propagate(&self, partial: Partial<'_>, forced: &mut Vec<Lit>) -> bool {
        let (allowed, solver) = (self.allowed(partial), &mut *self.solver.borrow_mut());
        let fits = solver.solve(&self.clue, self.cells.len(), &allowed);
        for (colour, (allowed, possible)) in allowed.iter().zip(&solver.possible).enumerate().filter(|_| fits) {
            for literal in ones(allowed & !possible).map(|cell| self.cells[cell][colour]) {
                if partial.holds(literal) {
                    return false;
                }
                forced.push(!literal);
            }
        }
        fits
    }

    /// Each colour that was ruled out is allowed again, unless the clue then fits.
    fn refute(&self, partial: Partial<'_>, because: &mut Vec<Lit>) {
        let (mut allowed, solver) = (self.allowed(partial), &mut *self.solver.borrow_mut());
        if solver.solve(&self.clue, self.cells.len(), &allowed) {
            // A cell has a colour that cannot be, and its other colours are still to be ruled out.
            for (cell, literals) in self.cells.iter().enumerate() {
                let is_lost =
                    |colour: &usize| partial.holds(literals[*colour]) && solver.possible[*colour] >> cell & 1 == 0;
                because.extend((0..allowed.len()).find(is_lost).map(|colour| literals[colour]));
            }
            return because.extend(self.cells.iter().flatten().filter(|&&it| partial.fails(it)).map(|&it| !it));
        }
        for colour in 0..allowed.len() {
            for cell in ones(!allowed[colour] & ((1 << self.cells.len()) - 1)) {
                allowed[colour] |= 1 << cell;
                if solver.solve(&self.clue, self.cells.len(), &allowed) {
                    allowed[colour] ^= 1 << cell;
                    because.push(!self.cells[cell][colour]);
                }
            }
        }
    }
}
