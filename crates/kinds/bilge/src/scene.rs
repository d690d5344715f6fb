//! The board as a grid.

use unstuck_base::picture::Cell;
use unstuck_base::scene::{Art, Figure, Grid, Group, Mark, Shape, Thing, Tone};

use super::Bilge;
use super::rules::{Board, COLUMNS, Piece, ROWS, cells};

/// The letters of the tones that [`Tone::nth`] gives, so that `G` is drawn green.
pub const INITIALS: [char; 10] = ['R', 'B', 'G', 'Y', 'V', 'O', 'T', 'P', 'L', 'S'];

const WATER_PERCENT: u8 = 24;

/// A number for each piece, which stays with it as it moves.
pub type Ids = [[usize; COLUMNS]; ROWS];

pub fn first_ids() -> Ids {
    std::array::from_fn(|row| std::array::from_fn(|column| row * COLUMNS + column))
}

impl Bilge {
    pub(super) fn figure(&self, board: &Board, ids: &Ids, active: &[Cell]) -> Figure {
        let tones = self.tones();
        let group = |cell: Cell| {
            let piece = board[cell]?;
            Some(Group {
                id: format!("piece {}", ids[cell.row][cell.column]),
                label: self.symbol(piece).into(),
                tone: if let Piece::Colour(colour) = piece { tones[usize::from(colour)] } else { Tone::Plain },
                cells: vec![cell],
                mark: active.contains(&cell).then_some(Mark::Active),
            })
        };
        let groups = cells().filter_map(group).collect();
        let under_water = cells().filter(|cell| cell.row + self.rules.water >= ROWS).collect();
        let water = Thing::new("water", Shape::Shade { cells: under_water, percent: WATER_PERCENT }).toned(Tone::Blue);
        Figure::Grid(Grid {
            rows: ROWS,
            columns: COLUMNS,
            groups,
            things: vec![water],
            art: Art::Gems,
            ..Grid::default()
        })
    }

    /// Letters that name no tone take the spare ones in alphabetical order, so a tone lasts from board to board.
    fn tones(&self) -> Vec<Tone> {
        let spare: Vec<usize> =
            (0..12).filter(|&tone| INITIALS.get(tone).is_none_or(|initial| !self.letters.contains(initial))).collect();
        let tone = |letter: &char| match INITIALS.iter().position(|initial| initial == letter) {
            Some(own) => Tone::nth(own),
            None => {
                let earlier = self.letters.iter().filter(|&other| other < letter && !INITIALS.contains(other));
                Tone::nth(spare[earlier.count()])
            }
        };
        self.letters.iter().map(tone).collect()
    }
}
