//! A board as it was seen in a game, and whether the next one follows from it.

use unstuck_base::picture::Cell;

use super::rules::{Board, Piece, Rules, Scoring, cells};

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Sighting {
    /// Colours are numbered as they first appear, since two sightings need not name them alike.
    board: Board,
    water: usize,
}

impl Sighting {
    pub fn new(piece: impl Fn(Cell) -> Piece, water: usize) -> Self {
        let mut board = Board::default();
        cells().for_each(|cell| board[cell] = Some(piece(cell)));
        Self { board: board.renumbered(), water }
    }

    pub fn colours(&self) -> u8 {
        let count = |cell| if let Some(Piece::Colour(colour)) = self.board[cell] { colour + 1 } else { 0 };
        cells().map(count).max().unwrap_or(0)
    }

    fn rules(&self) -> Rules {
        Rules { colours: self.colours(), water: self.water, scoring: Scoring::Pieces }
    }

    /// Whether a crab is out of the water, and so about to leave.
    pub fn is_restless(&self) -> bool {
        !self.board.unsettled(self.rules()).is_empty()
    }

    /// The water may rise while no piece moves.
    pub fn has_pieces_of(&self, other: &Self) -> bool {
        self.board == other.board
    }

    /// What a swap leaves. `None` where it clears something, so that unknown pieces come in.
    pub fn after(&self, swap: Cell) -> Option<Self> {
        let (mut board, water) = (self.board, self.water);
        board.apply(swap, self.rules(), || None).is_empty().then(|| Self { board: board.renumbered(), water })
    }

    /// Whether `next` can have come of this swap. A change of the water may have set a crab free.
    pub fn leads_to(&self, swap: Cell, next: &Self) -> bool {
        self.water != next.water || self.after(swap).is_none_or(|expected| expected == *next)
    }
}
