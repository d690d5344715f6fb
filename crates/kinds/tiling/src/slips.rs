//! A game's puzzles can all be solved, so one that cannot was noted down wrongly. Which slip would explain it?

use unstuck_base::edit::{Edit, Mend};
use unstuck_base::picture::Cell;
use unstuck_base::words::listed;

use super::board::Board;
use super::shape::Motion;
use super::{MOST_CELLS, MOST_COPIES, Tiling, file, list};

/// Pairs of slips grow with the fourth power of the pieces.
const MOST_PAIRED: usize = 16;

pub type Slip = (Tiling, Mend);

/// The likeliest first.
pub fn singles(tiling: &Tiling) -> impl Iterator<Item = Slip> {
    let pieces = changes(tiling, usize::MAX).into_iter().map(|change| vec![change]);
    placed_slips(tiling)
        .chain(piece_slips(tiling, pieces))
        .chain(board_slips(tiling))
        .chain(count_slips(tiling))
        .chain(cell_slips(tiling))
}

/// Two pieces misread.
pub fn pairs(tiling: &Tiling) -> impl Iterator<Item = Slip> {
    let changes = changes(tiling, MOST_PAIRED);
    let pairs = changes.iter().enumerate().flat_map(|(at, &a)| changes[..=at].iter().map(move |&b| vec![b, a]));
    let pairs: Vec<_> = pairs.filter(|pair| pair[0].0 != pair[1].1 && pair[0].1 != pair[1].0).collect();
    let mut seen = hashbrown::HashSet::new();
    piece_slips(tiling, pairs.into_iter()).filter(move |(mended, _)| seen.insert(mended.left()))
}

/// One piece taken back, the latest first, and at last all of them.
fn placed_slips(tiling: &Tiling) -> impl Iterator<Item = Slip> {
    let without = |taken: std::ops::Range<usize>, caption: String| {
        let mut mended = tiling.clone();
        mended.placed.drain(taken);
        let names: Vec<String> = mended.placed.iter().map(|placement| tiling.name_of(placement)).collect();
        (mended, Mend { caption, edits: vec![Edit::set(&["placed"], names)] })
    };
    let singles = tiling.placed.iter().enumerate().rev();
    let singles =
        singles.map(move |(at, placement)| without(at..at + 1, format!("Take back {}.", tiling.caption_of(placement))));
    let all = (tiling.placed.len() > 1).then(|| without(0..tiling.placed.len(), "Take back all placed pieces.".into()));
    singles.chain(all)
}

/// A piece that was typed and the one that was meant. Either may be nothing.
type Change = (Option<usize>, Option<usize>);

/// The changes among the first `most` pieces. A piece taken for its mirror image comes first.
fn changes(tiling: &Tiling, most: usize) -> Vec<Change> {
    let (pieces, left) = (&tiling.pieces, tiling.left());
    let limited = tiling.likely_pieces().into_iter().filter(|&piece| left[piece].is_some());
    let choices: Vec<Option<usize>> = limited.take(most).map(Some).chain([None]).collect();
    let mut changes: Vec<Change> =
        choices.iter().flat_map(|&typed| choices.iter().map(move |&meant| (typed, meant))).collect();
    changes.retain(|&(typed, meant)| typed != meant && typed.is_none_or(|typed| left[typed] != Some(0)));
    changes.sort_by_cached_key(|&(typed, meant)| {
        let is_mirrored = |(a, b): (usize, usize)| {
            let (a, b) = (&pieces[a].shape, &pieces[b].shape);
            a.size() == b.size() && Motion::all().any(|motion| a.moved(motion) == *b)
        };
        (!typed.zip(meant).is_some_and(is_mirrored), meant.is_some_and(|meant| !pieces[meant].is_given()))
    });
    changes
}

/// The squares of all pieces, where they must be as many as the board's cells.
fn exact_squares(tiling: &Tiling) -> Option<usize> {
    tiling.squares().filter(|_| !tiling.spare && !tiling.gaps)
}

/// The lists that these changes make, if their area fits.
fn piece_slips(tiling: &Tiling, slips: impl Iterator<Item = Vec<Change>>) -> impl Iterator<Item = Slip> {
    let size = |piece: Option<usize>| piece.map_or(0, |piece| tiling.pieces[piece].shape.size());
    let exact = exact_squares(tiling);
    let fits = move |slip: &Vec<Change>| {
        let (typed, meant): (usize, usize) =
            slip.iter().fold((0, 0), |sum, change| (sum.0 + size(change.0), sum.1 + size(change.1)));
        exact.is_none_or(|squares| squares + meant == tiling.board.cells.len() + typed)
    };
    slips.filter(fits).filter_map(|slip| changed(tiling, &slip))
}

/// One piece's count, out by more than one, and by just what the area is out.
fn count_slips(tiling: &Tiling) -> impl Iterator<Item = Slip> {
    tiling.likely_pieces().into_iter().filter_map(|piece| {
        let (size, typed) = (tiling.pieces[piece].shape.size(), tiling.pieces[piece].count?);
        let room = tiling.board.cells.len().checked_sub(exact_squares(tiling)? - typed * size)?;
        let (meant, placed) = (room / size, typed - tiling.left()[piece]?);
        if room % size != 0 || meant.abs_diff(typed) < 2 || !(placed..=MOST_COPIES).contains(&meant) {
            return None;
        }
        let mut mended = tiling.clone();
        mended.pieces[piece].count = Some(meant);
        let (name, list) = (&mended.pieces[piece].name, list::written(&mended.pieces));
        let mend = Mend {
            caption: format!("With {meant} of {name}, not {typed}: {list}."),
            edits: vec![file::pieces_edit(&mended)],
        };
        Some((mended, mend))
    })
}

fn changed(tiling: &Tiling, slip: &[Change]) -> Option<Slip> {
    let mut mended = tiling.clone();
    let name = |piece: usize| &tiling.pieces[piece].name;
    let mut phrases = Vec::new();
    for &(typed, meant) in slip {
        if let Some(typed) = typed {
            mended.left()[typed]?.checked_sub(1)?;
            *mended.pieces[typed].count.as_mut()? -= 1;
        }
        if let Some(meant) = meant {
            *mended.pieces[meant].count.as_mut()? += 1;
        }
        phrases.push(match (typed, meant) {
            (Some(typed), Some(meant)) => format!("one {} read as {}", name(typed), name(meant)),
            (Some(typed), None) => format!("one {} fewer", name(typed)),
            (None, meant) => format!("one {} more", name(meant?)),
        });
    }
    if let [first, second] = &phrases[..]
        && first == second
    {
        phrases = vec![first.replacen("one", "two", 1)];
    }
    let caption = format!("With {}: {}.", listed(phrases, "and"), list::written(&mended.pieces));
    let edits = vec![file::pieces_edit(&mended)];
    Some((mended, Mend { caption, edits }))
}

/// A side miscounted, or a picture drawn with other signs.
fn board_slips(tiling: &Tiling) -> impl Iterator<Item = Slip> {
    let board @ &Board { rows, columns, .. } = &tiling.board;
    let drawn = |cells| Board { cells, lettered: Some(Vec::new()), labels: Default::default(), ..board.clone() };
    let mut slips = Vec::new();
    match &board.lettered {
        _ if !tiling.placed.is_empty() => {}
        Some(lettered) => {
            let dots = board.cells.iter().copied().filter(|cell| lettered.binary_search(cell).is_err());
            slips.push((drawn(board.holes()), "With `#` read as the board's cells.".into()));
            slips.push((drawn(lettered.clone()), "With `.` read as no cell.".into()));
            slips.push((drawn(dots.collect()), "With only `.` read as the board's cells.".into()));
        }
        None => {
            let mut sizes = match exact_squares(tiling) {
                Some(squares) => vec![(squares / rows, rows), (columns, squares / columns)],
                None => vec![(columns + 1, rows), (columns - 1, rows), (columns, rows + 1), (columns, rows - 1)],
            };
            sizes.retain(|&(width, height)| width * height <= MOST_CELLS);
            for (width, height) in sizes {
                slips.push((Board::rectangle(width, height), format!("On a board of {width}x{height}.")));
            }
        }
    }
    slips.retain(|(other, _)| !other.cells.is_empty() && other.cells != board.cells);
    slips.into_iter().map(|(board, caption)| on_board(tiling, board, caption))
}

/// In a picture, a cell drawn as a hole or a hole as a cell, or a hole drawn one place off.
fn cell_slips(tiling: &Tiling) -> impl Iterator<Item = Slip> {
    let board = &tiling.board;
    let free = if board.lettered.is_some() { tiling.free_cells() } else { Vec::new() };
    let holes = board.holes();
    let mut slips: Vec<(Option<Cell>, Option<Cell>)> = Vec::new();
    for &hole in &holes {
        let beside = free.iter().filter(|cell| cell.row.abs_diff(hole.row) + cell.column.abs_diff(hole.column) == 1);
        slips.extend(beside.map(|&cell| (Some(hole), Some(cell))));
    }
    slips.extend(holes.iter().map(|&hole| (Some(hole), None)));
    slips.extend(free.iter().filter(|_| board.cells.len() > 1).map(|&cell| (None, Some(cell))));
    let exact = exact_squares(tiling);
    slips.retain(|(gained, lost)| {
        exact.is_none_or(|squares| squares + lost.iter().len() == board.cells.len() + gained.iter().len())
    });
    slips.into_iter().map(move |(gained, lost)| {
        let mut cells: Vec<Cell> =
            board.cells.iter().copied().filter(|&cell| Some(cell) != lost).chain(gained).collect();
        cells.sort_unstable();
        let phrases = [gained.map(|cell| format!("a cell at {cell}")), lost.map(|cell| format!("no cell at {cell}"))];
        let caption = format!("With {}.", listed(phrases.into_iter().flatten(), "and"));
        on_board(tiling, Board { cells, ..board.clone() }, caption)
    })
}

fn on_board(tiling: &Tiling, board: Board, caption: String) -> Slip {
    let edits = vec![Edit::set(&["board"], board.written())];
    (Tiling { board, ..tiling.clone() }, Mend { caption, edits })
}

pub fn rule_slips(tiling: &Tiling) -> impl Iterator<Item = Slip> {
    let (squares, cells) = (tiling.squares(), tiling.board.cells.len());
    let slips = [
        (!tiling.flip, "flip", "pieces may be mirrored", Tiling { flip: true, ..tiling.clone() }),
        (
            !tiling.spare && squares > Some(cells),
            "spare",
            "pieces may be left over",
            Tiling { spare: true, ..tiling.clone() },
        ),
        (
            !tiling.gaps && squares.is_some_and(|squares| squares < cells),
            "gaps",
            "cells may stay empty",
            Tiling { gaps: true, ..tiling.clone() },
        ),
    ];
    slips.into_iter().filter(|slip| slip.0).map(|(_, key, meaning, mended)| {
        (mended, Mend { caption: format!("If {meaning} (`{key}`)."), edits: vec![Edit::set(&[key], true)] })
    })
}
