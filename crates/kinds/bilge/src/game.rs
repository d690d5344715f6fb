//! A game with seeded refills.

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use unstuck_base::error::{Error, Result};
use unstuck_base::picture::Cell;

use super::file::{MOST_COLOURS, WATER};
use super::rules::{Board, Piece, Rules, Scoring, Stage, cells, guesses};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Setup {
    /// From 5 to 7.
    pub colours: usize,
    /// From 3 to 9 rows.
    pub water: usize,
    pub creatures: bool,
    pub scoring: Scoring,
}

impl Default for Setup {
    fn default() -> Self {
        Self { colours: 6, water: *WATER.start(), creatures: false, scoring: Scoring::Combos }
    }
}

#[derive(Clone, Debug)]
pub struct Game {
    pub board: Board,
    pub rules: Rules,
    creatures: bool,
    random: Xoshiro256PlusPlus,
}

impl Game {
    /// A full board on which nothing clears yet.
    pub fn new(setup: Setup, seed: u64) -> Result<Self> {
        if !(5..=MOST_COLOURS).contains(&setup.colours) || !WATER.contains(&setup.water) {
            return Err(Error::invalid("A game has 5 to 7 colours, and 3 to 9 rows under water."));
        }
        let rules = Rules { colours: setup.colours as u8, water: setup.water, scoring: setup.scoring };
        let random = Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut game = Self { board: Board::default(), rules, creatures: setup.creatures, random };
        let mut open: Vec<Cell> = cells().collect();
        while !open.is_empty() {
            open.iter().for_each(|&cell| game.board[cell] = Some(game.draw()));
            open = game.board.unsettled(rules);
        }
        Ok(game)
    }

    /// Makes an allowed swap.
    pub fn swap(&mut self, swap: Cell) -> Vec<Stage> {
        let mut board = self.board;
        let stages = board.apply(swap, self.rules, || Some(self.draw()));
        self.board = board;
        stages
    }

    fn draw(&mut self) -> Piece {
        use guesses::{CRABS, JELLYFISH, PUFFERFISH};
        match self.creatures.then(|| self.random.random_range(0..1000)) {
            Some(lot) if lot < CRABS => Piece::Crab,
            Some(lot) if lot < CRABS + PUFFERFISH => Piece::Pufferfish,
            Some(lot) if lot < CRABS + PUFFERFISH + JELLYFISH => Piece::Jellyfish,
            _ => Piece::Colour(self.random.random_range(0..self.rules.colours)),
        }
    }
}
