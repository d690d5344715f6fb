//! A game's puzzles can all be solved, so one that cannot was noted down wrongly. Which slip would explain it?

use unstuck_base::budget::Budget;
use unstuck_base::edit::{Edit, Mend};
use unstuck_base::error::{Error, Status};
use unstuck_base::words::listed;
use unstuck_engines::cover::Effort;

use super::board::Board;
use super::shape::Motion;
use super::{MOST_CELLS, Tiling, file, list, solve};

/// How many piece lists are offered, and how many slips of any other one sort.
const MOST_LISTS: usize = 4;
const MOST_OTHERS: usize = 2;
/// The steps for one slip, and for all of one sort.
const SLIP_STEPS: u64 = 2_000_000;
const SORT_STEPS: u64 = 8_000_000;

type Slip = (Tiling, Mend);

/// Adds to a proof of failure the nearest puzzles that do tile.
pub fn mending(error: Error, tiling: &Tiling, budget: &Budget) -> Error {
    if error.status() != Status::Unsolvable {
        return error;
    }
    let tiling_ones = |slips: &mut dyn Iterator<Item = Slip>, most: usize| {
        let (mut effort, mut mends) = (Effort::at_most(SORT_STEPS, budget), Vec::new());
        while mends.len() < most
            && !effort.is_spent()
            && budget.check().is_ok()
            && let Some((mended, mend)) = slips.next()
        {
            if let Ok(Some(_)) = effort.share(SLIP_STEPS, |effort| solve::search(&mended, effort)) {
                mends.push(mend);
            }
        }
        mends
    };
    let mut mends = tiling_ones(&mut placed_slips(tiling), MOST_OTHERS);
    if mends.is_empty() {
        mends = tiling_ones(&mut piece_slips(tiling, 1), MOST_LISTS);
    }
    if mends.is_empty() {
        mends = tiling_ones(&mut piece_slips(tiling, 2), MOST_LISTS);
    }
    mends.extend(tiling_ones(&mut board_slips(tiling), MOST_OTHERS));
    mends.extend(tiling_ones(&mut rule_slips(tiling), MOST_OTHERS));
    error.offering(mends)
}

/// One piece taken back, the latest first, and at last all of them.
fn placed_slips(tiling: &Tiling) -> impl Iterator<Item = Slip> {
    let without = |taken: std::ops::Range<usize>, caption: String| {
        let mut mended = tiling.clone();
        mended.placed.drain(taken);
        let names: Vec<String> = mended.placed.iter().map(|placement| tiling.name_of(placement)).collect();
        (mended, Mend { caption, edits: vec![Edit::set(&["placed"], names)] })
    };
    let singles = tiling.placed.iter().enumerate().rev().take(40);
    let singles =
        singles.map(move |(at, placement)| without(at..at + 1, format!("Take back {}.", tiling.caption_of(placement))));
    let all = (tiling.placed.len() > 1).then(|| without(0..tiling.placed.len(), "Take back all placed pieces.".into()));
    singles.chain(all)
}

/// A piece that was typed and the one that was meant. Either may be nothing.
type Change = (Option<usize>, Option<usize>);

/// The lists that are so many changes away and have a fitting area. A piece taken for its mirror image comes first.
fn piece_slips(tiling: &Tiling, distance: usize) -> impl Iterator<Item = Slip> {
    let (pieces, left) = (&tiling.pieces, tiling.left());
    let limited = tiling.likely_pieces().into_iter().filter(|&piece| left[piece].is_some());
    let choices: Vec<Option<usize>> = limited.take(16).map(Some).chain([None]).collect();
    let mut changes: Vec<Change> =
        choices.iter().flat_map(|&typed| choices.iter().map(move |&meant| (typed, meant))).collect();
    changes.retain(|&(typed, meant)| typed != meant && typed.is_none_or(|typed| left[typed] != Some(0)));
    changes.sort_by_cached_key(|&(typed, meant)| {
        let is_mirrored =
            |(a, b): (usize, usize)| Motion::all().any(|motion| pieces[a].shape.moved(motion) == pieces[b].shape);
        (!typed.zip(meant).is_some_and(is_mirrored), meant.is_some_and(|meant| !pieces[meant].is_given()))
    });

    let mut slips: Vec<Vec<Change>> = changes.iter().map(|&change| vec![change]).collect();
    if distance == 2 {
        let pairs = changes.iter().enumerate().flat_map(|(at, &a)| changes[..=at].iter().map(move |&b| vec![b, a]));
        slips = pairs.filter(|pair| pair[0].0 != pair[1].1 && pair[0].1 != pair[1].0).collect();
    }
    let size = |piece: Option<usize>| piece.map_or(0, |piece| pieces[piece].shape.size());
    let exact = tiling.squares().filter(|_| !tiling.spare && !tiling.gaps);
    slips.retain(|slip| {
        let (typed, meant): (usize, usize) =
            slip.iter().fold((0, 0), |sum, change| (sum.0 + size(change.0), sum.1 + size(change.1)));
        exact.is_none_or(|squares| squares + meant == tiling.board.cells.len() + typed)
    });
    let mut seen = hashbrown::HashSet::new();
    slips
        .into_iter()
        .filter_map(move |slip| changed(tiling, &slip))
        .filter(move |(mended, _)| seen.insert(mended.left()))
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
    let drawn = |cells| Board { cells, lettered: Some(Vec::new()), ..board.clone() };
    let mut slips = Vec::new();
    match &board.lettered {
        _ if !tiling.placed.is_empty() => {}
        Some(lettered) => {
            let dots = board.cells.iter().copied().filter(|cell| lettered.binary_search(cell).is_err());
            slips.push((drawn(board.holes()), "With `#` read as the board's cells.".into()));
            slips.push((drawn(lettered.clone()), "With `.` read as no cell.".into()));
            slips.push((drawn(dots.collect()), "With only `.` read as the board's cells.".into()));
        }
        None if tiling.spare || tiling.gaps => {}
        None => {
            let squares = tiling.squares().unwrap_or(0);
            for (width, height) in [(squares / rows, rows), (columns, squares / columns)] {
                if width.abs_diff(columns) + height.abs_diff(rows) <= 2 && width * height <= MOST_CELLS {
                    slips.push((Board::rectangle(width, height), format!("On a board of {width}x{height}.")));
                }
            }
        }
    }
    slips.retain(|(other, _)| !other.cells.is_empty() && other.cells != board.cells);
    slips.into_iter().map(|(board, caption)| {
        let edits = vec![Edit::set(&["board"], board.written())];
        (Tiling { board, ..tiling.clone() }, Mend { caption, edits })
    })
}

fn rule_slips(tiling: &Tiling) -> impl Iterator<Item = Slip> {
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
