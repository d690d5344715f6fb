//! What a form for entering a tiling shows and changes.

use serde::Serialize;
use unstuck_base::edit::Edit;
use unstuck_base::picture::Cell;
use unstuck_base::scene::Tone;

use super::pieces::{self, Family, Piece};
use super::{Tiling, file};

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Form {
    pub rows: usize,
    pub columns: usize,
    pub holes: Vec<Cell>,
    /// How many cells the board has.
    pub cells: usize,
    /// How many the pieces have together, unless one is unlimited.
    pub squares: Option<usize>,
    /// The pieces to choose from, also those of which there is no copy yet.
    pub pieces: Vec<PieceCount>,
    /// The pieces already put down, as the list under `placed` gives them.
    pub placed: Vec<String>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct PieceCount {
    pub name: String,
    pub tone: Tone,
    pub cells: Vec<Cell>,
    /// `None` is any number.
    pub count: Option<usize>,
}

impl Tiling {
    pub fn form(&self) -> Form {
        let has_pentominoes = self.pieces.iter().any(|piece| piece.family == Family::Pentomino);
        let is_offered = |piece: &&Piece| piece.is_given() || piece.family != Family::Tetromino || !has_pentominoes;
        let pieces = self.pieces.iter().filter(is_offered).map(|piece| PieceCount {
            name: piece.name.clone(),
            tone: piece.tone,
            cells: piece.shape.cells().to_vec(),
            count: piece.count,
        });
        Form {
            rows: self.board.rows,
            columns: self.board.columns,
            holes: self.board.holes(),
            cells: self.board.cells.len(),
            squares: self.squares(),
            pieces: pieces.collect(),
            placed: self.placed.iter().map(|placement| self.name_of(placement)).collect(),
        }
    }

    /// The edit that sets one piece's count, if there is such a piece.
    pub fn count_edit(&self, name: &str, count: Option<usize>) -> Option<Edit> {
        let mut changed = self.clone();
        changed.pieces[pieces::named(&self.pieces, name)?].count = count;
        Some(file::pieces_edit(&changed))
    }

    pub(super) fn squares(&self) -> Option<usize> {
        self.pieces.iter().map(|piece| Some(piece.count? * piece.shape.size())).sum()
    }
}
