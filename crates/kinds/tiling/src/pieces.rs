//! The pieces that a file can name, and piles of equal ones.

use unstuck_base::scene::Tone;
use unstuck_base::words::listed;

use super::Tiling;
use super::shape::Shape;

const TETROMINOES: [(&str, &str, Tone); 7] = [
    ("I", "XXXX", Tone::Sky),
    ("O", "XX/XX", Tone::Yellow),
    ("T", ".X./XXX", Tone::Violet),
    ("L", "..X/XXX", Tone::Orange),
    ("J", "X../XXX", Tone::Blue),
    ("S", ".XX/XX.", Tone::Green),
    ("Z", "XX./.XX", Tone::Red),
];

const PENTOMINOES: [(&str, &str); 12] = [
    ("F", ".XX/XX./.X."),
    ("I", "XXXXX"),
    ("L", "...X/XXXX"),
    ("N", "XX../.XXX"),
    ("P", "XX/XX/X."),
    ("T", "XXX/.X./.X."),
    ("U", "X.X/XXX"),
    ("V", "X../X../XXX"),
    ("W", "X../XX./.XX"),
    ("X", ".X./XXX/.X."),
    ("Y", "..X./XXXX"),
    ("Z", "XX./.X./.XX"),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    Tetromino,
    Pentomino,
    Own,
}

#[derive(Clone, Debug)]
pub struct Piece {
    pub name: String,
    pub shape: Shape,
    pub family: Family,
    pub tone: Tone,
    /// `None` is any number.
    pub count: Option<usize>,
}

impl Piece {
    pub fn new(name: &str, shape: Shape, family: Family, tone: Tone) -> Self {
        Self { name: name.into(), shape, family, tone, count: Some(0) }
    }

    pub fn is_given(&self) -> bool {
        self.count != Some(0)
    }
}

pub fn tetrominoes() -> Vec<Piece> {
    TETROMINOES.map(|(name, rows, tone)| Piece::new(name, Shape::drawn(rows), Family::Tetromino, tone)).into()
}

pub fn pentominoes() -> Vec<Piece> {
    let piece = |(index, (name, rows))| Piece::new(name, Shape::drawn(rows), Family::Pentomino, Tone::nth(index));
    PENTOMINOES.into_iter().enumerate().map(piece).collect()
}

/// The piece with exactly this name or, failing that, with it in another letter case.
pub fn named(pieces: &[Piece], name: &str) -> Option<usize> {
    let exact = pieces.iter().position(|piece| piece.name == name);
    let is_alike =
        |known: &str| known.chars().flat_map(char::to_lowercase).eq(name.chars().flat_map(char::to_lowercase));
    exact.or_else(|| pieces.iter().position(|piece| is_alike(&piece.name)))
}

/// The copies, not yet put down, of all pieces that can lie in the same ways, such as L and J if pieces flip.
#[derive(Clone, Debug)]
pub struct Pile {
    pub pieces: Vec<usize>,
    pub orientations: Vec<Shape>,
    pub least: usize,
    /// `None` is any number.
    pub most: Option<usize>,
}

impl Pile {
    pub fn size(&self) -> usize {
        self.orientations[0].size()
    }

    pub fn has_choice(&self) -> bool {
        self.most != Some(self.least)
    }

    pub fn name(&self, tiling: &Tiling) -> String {
        listed(self.pieces.iter().map(|&piece| &tiling.pieces[piece].name), "or")
    }
}

impl Tiling {
    /// For each piece, the copies that are not yet put down.
    pub(super) fn left(&self) -> Vec<Option<usize>> {
        let mut left: Vec<_> = self.pieces.iter().map(|piece| piece.count).collect();
        for placement in &self.placed {
            left[placement.piece] = left[placement.piece].map(|left| left.saturating_sub(1));
        }
        left
    }

    pub(super) fn piles(&self) -> Vec<Pile> {
        let mut piles: Vec<Pile> = Vec::new();
        for (piece, most) in self.left().into_iter().enumerate().filter(|&(_, left)| left != Some(0)) {
            let orientations = self.pieces[piece].shape.orientations(self.flip);
            let least = most.filter(|_| !self.spare).unwrap_or(0);
            match piles.iter_mut().find(|pile| pile.orientations == orientations) {
                Some(pile) => {
                    pile.pieces.push(piece);
                    pile.least += least;
                    pile.most = pile.most.zip(most).map(|(some, more)| some + more);
                }
                None => piles.push(Pile { pieces: vec![piece], orientations, least, most }),
            }
        }
        piles
    }

    /// The pieces that the player may have meant: those given, and the rest of their families.
    pub(super) fn likely_pieces(&self) -> Vec<usize> {
        let is_given = |family| self.pieces.iter().any(|piece| piece.family == family && piece.is_given());
        let has = |family| self.pieces.iter().any(|piece| piece.family == family);
        let is_tetris = !has(Family::Pentomino) && (is_given(Family::Tetromino) || !has(Family::Own));
        let is_likely = |piece: &Piece| piece.is_given() || piece.family != Family::Tetromino || is_tetris;
        (0..self.pieces.len()).filter(|&piece| is_likely(&self.pieces[piece])).collect()
    }
}
