//! What is still free and what is left to place.

use super::{Problem, neighbours};

#[derive(Clone)]
pub struct Position<'a> {
    pub problem: &'a Problem,
    pub free: Vec<bool>,
    pub room: usize,
    pub used: Vec<usize>,
}

impl<'a> Position<'a> {
    pub fn new(problem: &'a Problem) -> Self {
        let (free, used) = (problem.open.clone(), vec![0; problem.supply.len()]);
        Self { problem, free, room: problem.open_cells().count(), used }
    }

    pub fn put(&mut self, placement: u32) {
        self.problem.cells(placement).iter().for_each(|&cell| self.free[cell as usize] = false);
        self.room -= self.problem.cells(placement).len();
        self.used[self.problem.piece(placement)] += self.problem.copies(placement);
    }

    pub fn lift(&mut self, placement: u32) {
        self.problem.cells(placement).iter().for_each(|&cell| self.free[cell as usize] = true);
        self.room += self.problem.cells(placement).len();
        self.used[self.problem.piece(placement)] -= self.problem.copies(placement);
    }

    pub fn fits(&self, placement: u32) -> bool {
        self.left(self.problem.piece(placement)) >= self.problem.copies(placement)
            && self.problem.cells(placement).iter().all(|&cell| self.free[cell as usize])
    }

    /// The copies that must still be placed.
    pub fn due(&self, piece: usize) -> usize {
        self.problem.supply[piece].least.saturating_sub(self.used[piece])
    }

    pub fn left(&self, piece: usize) -> usize {
        self.problem.supply[piece].most - self.used[piece]
    }

    /// How much a placement is worth trying first: pieces that lag behind the others, and snug fits.
    pub fn promise(&self, placement: u32, urgency: f32) -> f32 {
        let (piece, cells) = (self.problem.piece(placement), self.problem.cells(placement));
        if cells.len() == 1 {
            return -1.0;
        }
        let lag = self.due(piece) as f32 / self.problem.supply[piece].least.max(1) as f32;
        let walls = self.problem.stride.map_or(0, |stride| {
            let around = cells.iter().flat_map(|&cell| neighbours(cell, stride));
            around.filter(|&cell| self.free.get(cell) != Some(&true)).count()
        });
        2.0 * lag * urgency + walls as f32 / (2 * cells.len() + 2) as f32
    }
}
