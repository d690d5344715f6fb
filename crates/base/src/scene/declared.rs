//! The `[draw.NAME]` tables of a file, and the keys in them that suit any board: borders, clues, tokens, shades and lines.

use super::{Nook, Pen, Shape, Spot, Thing, TokenSymbol, Tone};
use crate::error::Result;
use crate::file::{Data, Table, Text, Value};
use crate::picture::{Cell, Picture};
use crate::words::{advice, counted, quoted};

const BOARD_KEYS: [&str; 13] = [
    "boxes", "regions", "walls", "top", "bottom", "left", "right", "signs", "lines", "arrows", "tokens", "notes",
    "shades",
];
pub const SYMBOLS: [(&str, TokenSymbol); 6] = [
    ("disc", TokenSymbol::Disc),
    ("square", TokenSymbol::Square),
    ("diamond", TokenSymbol::Diamond),
    ("triangle", TokenSymbol::Triangle),
    ("star", TokenSymbol::Star),
    ("cross", TokenSymbol::Cross),
];
pub const NOOKS: [(&str, Nook); 4] = [
    ("top left", Nook::TopLeft),
    ("top right", Nook::TopRight),
    ("bottom left", Nook::BottomLeft),
    ("bottom right", Nook::BottomRight),
];
/// Light enough for a label to be read through it.
const SHADE_PERCENT: u8 = 35;
/// In cells. A nonogram of side 100 may have 50 clues to a line.
const DEEPEST_MARGIN: usize = 50;
/// In cells. Margins and lines cost as much as a board is long.
const LONGEST_SIDE: usize = 200;
/// Of one key.
const MOST_SPOTS: usize = 10_000;

/// Each `[draw.NAME]`, with the index of its name among those that can be drawn.
pub fn tables<'a>(file: &'a Table, drawable: &[&str]) -> Result<Vec<(usize, &'a Table)>> {
    let Some(draw) = file.get("draw") else { return Ok(Vec::new()) };
    let mut tables = Vec::new();
    for (name, value) in draw.table()?.entries() {
        let Ok(table) = value.table() else {
            let example = drawable.first().unwrap_or(&"NAME");
            let error = name.error(format!("{} needs a heading that names what is drawn.", quoted(name)));
            return Err(error.and(format!("Write `[draw.{example}]` above it.")));
        };
        let Some(index) = drawable.iter().position(|known| *known == name.as_str()) else {
            let error = name.error(format!("{} is nothing that this puzzle draws.", quoted(name)));
            return Err(if drawable.is_empty() { error } else { error.and(advice(name, drawable.iter().copied())) });
        };
        tables.push((index, table));
    }
    Ok(tables)
}

/// `[draw.start]`, for a kind that has one thing to draw.
pub fn start_table(file: &Table) -> Result<Option<&Table>> {
    Ok(tables(file, &["start"])?.pop().map(|(_, table)| table))
}

/// What `[draw.start]` adds to the board of a kind whose `start` is a picture.
pub fn on_start(file: &Table, start: &Picture) -> Result<Vec<Thing>> {
    match start_table(file)? {
        Some(table) => on_board(table, start.rows, start.columns, &[]),
        None => Ok(Vec::new()),
    }
}

/// What a table adds to a board of this size. The caller reads `own_keys` itself.
pub fn on_board(table: &Table, rows: usize, columns: usize, own_keys: &[&str]) -> Result<Vec<Thing>> {
    table.only(&[&BOARD_KEYS, own_keys].concat())?;
    let mut board = Decorated { rows, columns, things: Vec::new() };
    for (key, value) in table.entries() {
        if rows.max(columns) > LONGEST_SIDE {
            return Err(key.error(format!("[draw] takes boards of at most {LONGEST_SIDE} cells a side.")));
        }
        match key.to_lowercase().as_str() {
            own if own_keys.contains(&own) => {}
            "boxes" => board.add_boxes(value.text()?)?,
            "regions" => board.add_regions(value)?,
            "walls" => board.add_walls(value)?,
            "signs" => board.add_signs(value)?,
            "tokens" => board.add_tokens(value)?,
            "notes" => board.add_notes(value)?,
            "shades" => board.add_shades(value)?,
            "lines" => board.add_paths(value, "line", |through| Shape::Line { through, pen: Pen::Solid })?,
            "arrows" => board.add_paths(value, "arrow", |through| Shape::Arrow { through })?,
            side @ ("top" | "bottom" | "left" | "right") => board.add_margin(side, value)?,
            _ => {}
        }
    }
    Ok(board.things)
}

/// The token that `described` asks for: a colour, a symbol and a text, in that order and each optional.
pub fn token(at: Spot, described: &str) -> Thing {
    let mut words = described.split_whitespace().peekable();
    let tone = words.next_if(|word| Tone::named(word).is_some()).and_then(Tone::named);
    let symbol_named = |word: &str| SYMBOLS.iter().find(|(name, _)| name.eq_ignore_ascii_case(word)).map(|it| it.1);
    let symbol = words.next_if(|word| symbol_named(word).is_some()).and_then(symbol_named);
    let text = Vec::from_iter(words).join(" ");
    let shape = Shape::Token { at, symbol: symbol.unwrap_or(TokenSymbol::Disc), text };
    Thing { tone, ..Thing::new(format!("token {at}"), shape) }
}

/// Small print in a corner of a cell.
pub fn note(cell: Cell, nook: Nook, text: String) -> Thing {
    Thing::new(format!("note {cell}"), Shape::Note { cell, nook, text })
}

/// A wash over one cell or more.
pub fn shade(cells: Vec<Cell>, tone: Tone) -> Thing {
    Thing::new(format!("shade {}", cells[0]), Shape::Shade { cells, percent: SHADE_PERCENT }).toned(tone)
}

struct Decorated {
    rows: usize,
    columns: usize,
    things: Vec<Thing>,
}

fn require_few(count: usize, value: &Value) -> Result<()> {
    if count <= MOST_SPOTS {
        return Ok(());
    }
    Err(value.error(format!("This may name at most {MOST_SPOTS} places.")))
}

fn written(value: &Value) -> Result<String> {
    match &value.data {
        Data::Integer(number) => Ok(number.to_string()),
        Data::Text(text) => Ok(text.trim().to_owned()),
        _ => Err(value.expected("a whole number, or a text in quotes,")),
    }
}

impl Decorated {
    fn add_boxes(&mut self, size: &Text) -> Result<()> {
        let side = |typed: &str| typed.trim().parse::<usize>().ok().filter(|&side| side > 0);
        let sides = size.split_once(['x', 'X', '×']).and_then(|(width, height)| side(width).zip(side(height)));
        let Some((width, height)) = sides else {
            return Err(size.error(format!("{} is not a size. Write width by height, as in `3x2`.", quoted(size))));
        };
        let border = Shape::border(self.rows, self.columns, |cell| (cell.row / height, cell.column / width));
        self.things.push(Thing::new("boxes", border));
        Ok(())
    }

    fn add_regions(&mut self, value: &Value) -> Result<()> {
        let regions = value.picture()?;
        if (regions.rows, regions.columns) != (self.rows, self.columns) {
            let board = format!("{} of {}", counted(self.rows, "row"), counted(self.columns, "cell"));
            return Err(value.error(format!("`regions` has {}, but the board has {board}.", regions.size_in_words())));
        }
        self.things.push(Thing::new("regions", Shape::border(self.rows, self.columns, |cell| regions.label(cell))));
        Ok(())
    }

    fn add_walls(&mut self, value: &Value) -> Result<()> {
        require_few(value.list()?.len(), value)?;
        for wall in value.list()? {
            let name = wall.text()?;
            let Some(edge) = Spot::named(name).filter(|&spot| spot.is_edge() && self.reaches(spot, 0)) else {
                let error = name.error(format!("{} is not an edge of this board.", quoted(name)));
                return Err(error.and("Name the two cells that share it, as in `r1c1 r1c2`."));
            };
            self.things.push(Thing::new(edge.to_string(), Shape::Border { edges: vec![edge] }));
        }
        Ok(())
    }

    fn add_signs(&mut self, value: &Value) -> Result<()> {
        require_few(value.table()?.entries().len(), value)?;
        for (name, text) in value.table()?.entries() {
            let at = self.spot(name, name)?;
            self.things.push(Thing::new(format!("sign {at}"), Shape::Text { at, text: written(text)? }));
        }
        Ok(())
    }

    fn add_tokens(&mut self, value: &Value) -> Result<()> {
        require_few(value.table()?.entries().len(), value)?;
        for (name, described) in value.table()?.entries() {
            self.things.push(token(self.spot(name, name)?, &written(described)?));
        }
        Ok(())
    }

    /// Each key is a cell, perhaps followed by one of its corners.
    fn add_notes(&mut self, value: &Value) -> Result<()> {
        require_few(value.table()?.entries().len(), value)?;
        for (name, text) in value.table()?.entries() {
            let (cell, corner) = name.trim().split_once(' ').unwrap_or((name.trim(), NOOKS[0].0));
            let Some(&(_, nook)) = NOOKS.iter().find(|(known, _)| known.eq_ignore_ascii_case(corner.trim())) else {
                let error = name.error_in(corner, format!("{} is not a corner of a cell.", quoted(corner)));
                return Err(error.and(advice(corner, NOOKS.iter().map(|&(known, _)| known))));
            };
            self.things.push(note(self.cell(name, cell)?, nook, written(text)?));
        }
        Ok(())
    }

    fn add_shades(&mut self, value: &Value) -> Result<()> {
        let mut cells_so_far = 0;
        for (names, colour) in value.table()?.entries() {
            let cells: Vec<Cell> =
                names.split_whitespace().map(|name| self.cell(names, name)).collect::<Result<_>>()?;
            if cells.is_empty() {
                return Err(names.error("Name the cells to shade, as in `\"r1c1 r1c2\"`."));
            }
            cells_so_far += cells.len();
            require_few(cells_so_far, value)?;
            let colour = colour.text()?;
            let Some(tone) = Tone::named(colour.trim()) else {
                let error = colour.error(format!("{} is not a colour.", quoted(colour)));
                return Err(error.and(advice(colour, Tone::NAMED.iter().map(|&(known, _)| known))));
            };
            self.things.push(shade(cells, tone));
        }
        Ok(())
    }

    /// Each path names cells, or after the word `corners` their top left corners.
    fn add_paths(&mut self, value: &Value, noun: &str, shape: fn(Vec<Spot>) -> Shape) -> Result<()> {
        let mut spots_so_far = 0;
        for (index, path) in value.list()?.iter().enumerate() {
            let path = path.text()?;
            let mut names = path.split_whitespace().peekable();
            let shift = if names.next_if(|word| word.eq_ignore_ascii_case("corners")).is_some() { -1 } else { 0 };
            let mut through = Vec::new();
            for name in names {
                through.push(self.spot(path, name)?.shifted(shift, shift));
            }
            through.dedup();
            if through.len() < 2 {
                return Err(path.error(format!("This {noun} needs two cells or more, as in `r1c1 r1c3`.")));
            }
            spots_so_far += through.len();
            require_few(spots_so_far, value)?;
            self.things.push(Thing::new(format!("{noun} {}", index + 1), shape(through)));
        }
        Ok(())
    }

    /// The words of one clue take a cell each, and read downwards or from the left.
    fn add_margin(&mut self, side: &str, value: &Value) -> Result<()> {
        let clues = value.list()?;
        let (lines, noun) =
            if matches!(side, "top" | "bottom") { (self.columns, "column") } else { (self.rows, "row") };
        if clues.len() != lines {
            let (has, needs) = (counted(clues.len(), "clue"), counted(lines, noun));
            let error = value.error(format!("`{side}` has {has}, but the board has {needs}."));
            return Err(error.and("Write `\"\"` where there is none."));
        }
        let mut words_so_far = 0;
        for (line, clue) in clues.iter().enumerate() {
            let text = written(clue)?;
            let words: Vec<&str> = text.split_whitespace().collect();
            if words.len() > DEEPEST_MARGIN {
                return Err(clue.error(format!("A clue in the margin may have at most {DEEPEST_MARGIN} words.")));
            }
            words_so_far += words.len();
            require_few(words_so_far, value)?;
            for (index, word) in words.iter().enumerate() {
                let before_board = -2 * (words.len() - index) as i32;
                let at = match side {
                    "top" => Spot::from(Cell::new(0, line)).shifted(before_board, 0),
                    "left" => Spot::from(Cell::new(line, 0)).shifted(0, before_board),
                    "bottom" => Cell::new(self.rows + index, line).into(),
                    _ => Cell::new(line, self.columns + index).into(),
                };
                self.things.push(Thing::new(format!("{side} {}", line + 1), Shape::Text { at, text: (*word).into() }));
            }
        }
        Ok(())
    }

    /// `name` is a part of `text`.
    fn cell(&self, text: &Text, name: &str) -> Result<Cell> {
        let cell = Cell::named(&name.to_lowercase()).filter(|cell| cell.row < self.rows && cell.column < self.columns);
        cell.ok_or_else(|| text.error_in(name, format!("{} is not a cell of this board.", quoted(name))))
    }

    /// `name` is a part of `text`.
    fn spot(&self, text: &Text, name: &str) -> Result<Spot> {
        match Spot::named(name) {
            Some(spot) if self.reaches(spot, DEEPEST_MARGIN) => Ok(spot),
            Some(_) => {
                Err(text.error_in(name, format!("{} is over {DEEPEST_MARGIN} cells from the board.", quoted(name))))
            }
            None => Err(text
                .error_in(name, format!("{} is not a place.", quoted(name)))
                .and("A cell is `r2c3`; a sign may also stand on an edge, `r2c3 r2c4`, or on `corner r2c3`.")),
        }
    }

    /// Whether the spot is on the board, or in a margin of so many cells.
    fn reaches(&self, spot: Spot, margin: usize) -> bool {
        let span = |cells: usize| -2 * margin as i32..=2 * (cells + margin) as i32;
        span(self.rows).contains(&spot.y) && span(self.columns).contains(&spot.x)
    }
}
