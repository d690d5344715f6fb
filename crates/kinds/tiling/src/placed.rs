//! Reads the pieces that are already put down. A piece is known by its shape, so its name may be left out.

use std::collections::BTreeMap;

use unstuck_base::error::{Error, Result};
use unstuck_base::file::{Data, Value};
use unstuck_base::picture::{Cell, EMPTY, HOLE};
use unstuck_base::words::{counted, quoted};

use super::pieces::named;
use super::shape::{Shape, regions};
use super::{MOST_SQUARES, Placement, Tiling};

pub fn read(value: &Value, tiling: &mut Tiling) -> Result<()> {
    match &value.data {
        Data::List(entries) => entries
            .iter()
            .try_for_each(|entry| put_named(tiling, entry.text()?).map_err(|error| error.at(entry.span.clone()))),
        Data::Text(text) if text.trim().is_empty() => Ok(()),
        Data::Text(text) if text.split_whitespace().any(|word| Cell::named(word).is_some()) => {
            let mut lines = text.lines().filter(|line| !line.trim().is_empty());
            lines.try_for_each(|line| put_named(tiling, line).map_err(|error| error.at(text.span_of(line))))
        }
        _ => read_picture(value, tiling),
    }
}

fn read_picture(value: &Value, tiling: &mut Tiling) -> Result<()> {
    let (picture, board) = (value.picture()?, &tiling.board);
    if (picture.rows, picture.columns) != (board.rows, board.columns) {
        let sizes = format!("{}x{}, but the board is {}x{}", picture.columns, picture.rows, board.columns, board.rows);
        return Err(value.error(format!("`placed` is {sizes}. Draw the whole board, with `.` for an empty cell.")));
    }
    let mut by_label: BTreeMap<&str, Vec<Cell>> = BTreeMap::new();
    for (cell, label) in picture.cells().filter(|&(_, label)| label != EMPTY) {
        if label != HOLE {
            by_label.entry(label).or_default().push(cell);
        } else if board.has(cell) {
            return Err(picture.error(cell, format!("{cell} is a cell of the board. Draw placed pieces with letters.")));
        }
    }
    let mut drawn = Vec::new();
    for (label, cells) in by_label {
        let is_one_piece = matching(tiling, &cells, tiling.flip).iter().any(|&piece| tiling.pieces[piece].is_given());
        drawn.extend(if is_one_piece { vec![cells] } else { regions(&cells) }.into_iter().map(|cells| (cells, label)));
    }
    drawn.sort();
    for (cells, label) in drawn {
        // A label need only tell pieces apart, but where it names the piece, it chooses among equal ones.
        let piece = named(&tiling.pieces, label).filter(|piece| matching(tiling, &cells, tiling.flip).contains(piece));
        let span = picture.span(cells[0]);
        put(tiling, piece.filter(|&piece| tiling.left()[piece] != Some(0)), cells).map_err(|error| error.at(span))?;
    }
    Ok(())
}

/// Puts down a piece such as `T r1c1 r1c2 r1c3 r2c2`.
pub fn put_named(tiling: &mut Tiling, text: &str) -> Result<()> {
    if text.len() > 16 * MOST_SQUARES {
        return Err(Error::invalid(format!("A piece covers at most {MOST_SQUARES} cells.")));
    }
    let (mut name, mut cells) = (text.trim(), Vec::new());
    let is_between = |c: char| c.is_whitespace() || c == ',' || c == ':';
    while let Some(word) = name.rsplit(is_between).next()
        && let Some(cell) = Cell::named(word).filter(|_| word != name || named(&tiling.pieces, name).is_none())
    {
        cells.push(cell);
        name = name[..name.len() - word.len()].trim_end_matches(is_between);
    }
    let piece = named(&tiling.pieces, name).or_else(|| named(&tiling.pieces, name.strip_suffix(" on")?));
    if cells.is_empty() || piece.is_none() && !name.is_empty() {
        let error = Error::invalid(format!("{} is not a piece and its cells.", quoted(text.trim())));
        return Err(error.and("Write it like `T r1c1 r1c2 r1c3 r2c2`."));
    }
    cells.sort_unstable();
    cells.dedup();
    put(tiling, piece, cells)
}

fn matching(tiling: &Tiling, cells: &[Cell], flip: bool) -> Vec<usize> {
    let shape = Shape::of(cells);
    (0..tiling.pieces.len()).filter(|&piece| tiling.pieces[piece].shape.can_lie_as(&shape, flip)).collect()
}

fn put(tiling: &mut Tiling, name: Option<usize>, cells: Vec<Cell>) -> Result<()> {
    let fault = |reason: String| Err(Error::invalid(reason).marking(cells.iter().map(Cell::to_string)));
    if let Some(cell) = cells.iter().find(|&&cell| !tiling.board.has(cell)) {
        return fault(format!("{cell} is not on the board."));
    }
    if let Some(cell) =
        tiling.placed.iter().flat_map(|other| &other.cells).find(|cell| cells.binary_search(cell).is_ok())
    {
        return fault(format!("Two pieces lie on {cell}."));
    }
    let (matches, left, first) = (matching(tiling, &cells, tiling.flip), tiling.left(), cells[0]);
    let name_of = |piece: usize| &tiling.pieces[piece].name;
    let meant = name.or_else(|| {
        matches.iter().copied().min_by_key(|&piece| (left[piece] == Some(0), !tiling.pieces[piece].is_given()))
    });
    match (meant, matches.first()) {
        (Some(piece), _) if matches.contains(&piece) && left[piece] != Some(0) => {
            tiling.placed.push(Placement { piece, cells });
            Ok(())
        }
        (Some(piece), _) if matches.contains(&piece) => fault(format!(
            "The piece on {first} is {}, and `pieces` has none left. List the placed pieces there too.",
            name_of(piece)
        )),
        (Some(piece), Some(&shape)) => {
            fault(format!("The piece on {first} is {}, not {}.", name_of(shape), name_of(piece)))
        }
        _ => match matching(tiling, &cells, true).first() {
            Some(&piece) => {
                fault(format!("The piece on {first} is {} mirrored, which needs `flip = true`.", name_of(piece)))
            }
            None => fault(format!(
                "No piece has the shape of the {} from {first}. In a picture, give pieces that touch different letters.",
                counted(cells.len(), "cell")
            )),
        },
    }
}
