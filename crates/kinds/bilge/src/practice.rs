//! A game for a player to practise on, with scenes to animate.

use serde::Serialize;
use unstuck_base::error::Result;
use unstuck_base::picture::Cell;
use unstuck_base::scene::Scene;

use super::rules::{Board, COLUMNS, ROWS, pair, points};
use super::scene::{INITIALS, Ids, first_ids};
use super::{Bilge, Effort, Game, Setup, Strategy};

#[derive(Clone, Debug)]
pub struct Practice {
    game: Game,
    ids: Ids,
    next_id: usize,
    moves: u32,
    points: u32,
}

/// What one swap did.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Turn {
    pub points: u32,
    /// One for each stage of the cascade, and then the settled board.
    pub frames: Vec<Frame>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Frame {
    /// The pieces that are about to clear are marked active.
    pub scene: Scene,
    /// What they earn.
    pub points: u32,
    /// The board as a puzzle file.
    pub file: String,
}

impl Practice {
    pub fn new(setup: Setup, seed: u64) -> Result<Self> {
        Ok(Self { game: Game::new(setup, seed)?, ids: first_ids(), next_id: ROWS * COLUMNS, moves: 0, points: 0 })
    }

    /// The present board, to rank or grade its swaps.
    pub fn puzzle(&self) -> Bilge {
        let (board, rules) = (self.game.board, self.game.rules);
        let letters = INITIALS[..rules.colours.into()].to_vec();
        Bilge { board, letters, unsure: Vec::new(), rules, strategy: Strategy::Lookahead, effort: Effort::default() }
    }

    pub fn scene(&self) -> Scene {
        self.frame(self.game.board, &[], 0).scene
    }

    /// The present board as a puzzle file.
    pub fn file(&self) -> String {
        self.puzzle().file()
    }

    pub fn moves(&self) -> u32 {
        self.moves
    }

    pub fn points(&self) -> u32 {
        self.points
    }

    /// Swaps this cell with its right neighbour.
    pub fn swap(&mut self, swap: Cell) -> Result<Turn> {
        self.puzzle().require(swap)?;
        let before = self.game.board;
        let stages = self.game.swap(swap);
        // A creature that strikes stays in its place.
        let after = stages.first().map_or(self.game.board, |stage| stage.board);
        if after[swap] == before[pair(swap)[1]] {
            self.ids[swap.row].swap(swap.column, swap.column + 1);
        }
        let mut frames = Vec::new();
        for stage in &stages {
            frames.push(self.frame(stage.board, &stage.cleared, stage.points));
            self.float_ids(&stage.cleared);
        }
        frames.push(self.frame(self.game.board, &[], 0));
        self.moves += 1;
        self.points += points(&stages);
        Ok(Turn { points: points(&stages), frames })
    }

    fn float_ids(&mut self, cleared: &[Cell]) {
        // From the bottom up, so that the cells still to go keep their places.
        for cell in cleared.iter().rev() {
            for row in cell.row..ROWS - 1 {
                self.ids[row][cell.column] = self.ids[row + 1][cell.column];
            }
            self.ids[ROWS - 1][cell.column] = self.next_id;
            self.next_id += 1;
        }
    }

    fn frame(&self, board: Board, active: &[Cell], points: u32) -> Frame {
        let puzzle = Bilge { board, ..self.puzzle() };
        Frame { scene: Scene::of(puzzle.figure(&board, &self.ids, active)), points, file: puzzle.file() }
    }
}
