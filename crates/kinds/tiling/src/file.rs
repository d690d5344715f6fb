//! A tiling's file format.

use serde_json::Value as Json;
use unstuck_base::edit::Edit;
use unstuck_base::error::Result;
use unstuck_base::file::{Data, Table, Text, Value};
use unstuck_base::picture::EMPTY;
use unstuck_base::scene::Tone;
use unstuck_base::words::quoted;

use super::board::{Board, cells_where};
use super::pieces::{Family, Piece, named, pentominoes, tetrominoes};
use super::shape::Shape;
use super::{MOST_COPIES, MOST_SQUARES, Tiling, list, placed};

const LONGEST_NAME: usize = 40;

pub fn read(file: &Table) -> Result<Tiling> {
    let board = Board::read(file.require("board", "\"8x5\"")?)?;
    let own = file.get("shapes").map_or(Ok(Vec::new()), shapes)?;
    let given = if own.is_empty() { Some(file.require("pieces", "\"T2 L J\"")?) } else { file.get("pieces") };
    let has_pentominoes = given.and_then(|given| given.text().ok()).is_some_and(|text| list::names_pentominoes(text));

    // Of two pieces with one name, the player's own wins, and then the pentomino.
    let mut pieces = own;
    for piece in (if has_pentominoes { pentominoes() } else { Vec::new() }).into_iter().chain(tetrominoes()) {
        match pieces.iter_mut().find(|known| known.name.eq_ignore_ascii_case(&piece.name)) {
            Some(known) if piece.family == Family::Pentomino => known.family = Family::Pentomino,
            Some(_) => {}
            None => pieces.push(piece),
        }
    }
    match given.map(|given| (given, &given.data)) {
        None => pieces.iter_mut().filter(|piece| piece.family == Family::Own).for_each(|piece| piece.count = Some(1)),
        Some((_, Data::Text(text))) => list::read(text, &mut pieces)?,
        Some((_, Data::Table(table))) => counts(table, &mut pieces)?,
        Some((given, _)) => return Err(given.expected("letters such as \"T2 L J\", or a table of counts,")),
    }

    let as_table = given.is_none_or(|given| given.table().is_ok());
    let (flip, spare, gaps) = (file.flag("flip")?, file.flag("spare")?, file.flag("gaps")?);
    let mut tiling = Tiling { board, pieces, placed: Vec::new(), flip, spare, gaps, as_table };
    file.get("placed").map_or(Ok(()), |value| placed::read(value, &mut tiling))?;
    Ok(tiling)
}

fn shapes(value: &Value) -> Result<Vec<Piece>> {
    let entries = value.table()?.entries();
    let piece = |(index, (name, drawing))| {
        Ok(Piece::new(Text::as_str(name), shape(name, drawing)?, Family::Own, Tone::nth(index)))
    };
    entries.iter().map(|(name, drawing)| (name, drawing)).enumerate().map(piece).collect()
}

fn shape(name: &Text, drawing: &Value) -> Result<Shape> {
    if crate::KIND.has_key(name) {
        return Err(name.stands_inside("shapes"));
    }
    if name.trim().is_empty() || name.chars().count() > LONGEST_NAME {
        return Err(name.error(format!("A shape's name has from 1 to {LONGEST_NAME} characters.")));
    }
    let picture = drawing.picture()?;
    if let Some((cell, _)) = picture.cells().find(|&(_, label)| label == "/") {
        let reason =
            format!("The shape {} has a `/`. Draw each row on a line of its own, between ''' and '''.", quoted(name));
        return Err(drawing.error(reason).at(picture.span(cell)));
    }
    let cells = cells_where(&picture, |label| label != EMPTY);
    match cells.len() {
        0 => Err(drawing.error(format!("The shape {} is empty. Draw its squares with `X`.", quoted(name)))),
        _ if picture.rows.max(picture.columns).max(cells.len()) > MOST_SQUARES => {
            Err(drawing.error(format!("A shape may have at most {MOST_SQUARES} squares, rows and columns.")))
        }
        _ => Ok(Shape::of(&cells)),
    }
}

fn counts(table: &Table, pieces: &mut [Piece]) -> Result<()> {
    let mut seen = vec![false; pieces.len()];
    for (name, count) in table.entries() {
        let Some(piece) = named(pieces, name) else {
            return Err(match crate::KIND.has_key(name) {
                true => name.stands_inside("pieces"),
                false => list::unknown(name, name, pieces),
            });
        };
        if std::mem::replace(&mut seen[piece], true) {
            return Err(name.given_twice());
        }
        let is_any = count.text().is_ok_and(|text| text.trim().eq_ignore_ascii_case(list::ANY));
        let wanted = |_| count.expected(&format!("a count from 0 to {MOST_COPIES}, or \"any\","));
        pieces[piece].count = if is_any { None } else { Some(count.within(0..=MOST_COPIES).map_err(wanted)?) };
    }
    Ok(())
}

/// The edit that makes a file give this tiling's pieces.
pub fn pieces_edit(tiling: &Tiling) -> Edit {
    if !tiling.as_table {
        return Edit::set(&["pieces"], list::written(&tiling.pieces));
    }
    let given = tiling.pieces.iter().filter(|piece| piece.is_given());
    let entries = given.map(|piece| (piece.name.as_str(), piece.count.map_or(list::ANY.into(), Json::from)));
    Edit::set(&["pieces"], entries.collect::<Json>())
}
