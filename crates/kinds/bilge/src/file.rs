//! The puzzle file.

use std::ops::RangeInclusive;
use std::time::Duration;

use unstuck_base::error::Result;
use unstuck_base::file::{Data, Table, Value};
use unstuck_base::picture::Cell;
use unstuck_base::words::{listed, quoted};

use super::rules::{Board, COLUMNS, Piece, ROWS, Rules, Scoring, cells};
use super::{Bilge, Effort, Strategy};

const COLOURS: RangeInclusive<usize> = 3..=12;
/// The game's own.
pub const MOST_COLOURS: usize = 7;
pub const WATER: RangeInclusive<usize> = 3..=9;
const CREATURES: [(char, Piece); 3] = [('*', Piece::Pufferfish), ('&', Piece::Crab), ('%', Piece::Jellyfish)];

pub fn read(file: &Table) -> Result<Bilge> {
    let (board, letters) = read_board(file.require("board", "'''…'''")?)?;
    let colours = match file.get("colours") {
        Some(value) if value.within(COLOURS)? < letters.len() => {
            let reason =
                format!("`colours` is {}, but the board has {}: {}.", value.integer()?, letters.len(), all(&letters));
            return Err(value.error(reason).and("Mend a mistyped letter, or leave `colours` out."));
        }
        Some(value) => value.within(COLOURS)?,
        None => letters.len().max(*COLOURS.start()),
    };
    let water = file.declared("water").integer()? as usize;
    let scoring = file.declared("scoring").word(&Scoring::NAMED)?;
    let strategy = file.declared("strategy").word(&Strategy::NAMED)?;
    let rules = Rules { colours: colours as u8, water, scoring };
    let unsure = file.get("unsure").map_or(Ok(Vec::new()), read_cells)?;
    Ok(Bilge { board, letters, unsure, rules, strategy, effort: read_effort(file)? })
}

fn read_cells(list: &Value) -> Result<Vec<Cell>> {
    let cell = |value: &Value| {
        let cell = Cell::named(value.text()?.trim()).filter(|cell| cell.row < ROWS && cell.column < COLUMNS);
        cell.ok_or_else(|| value.expected("a cell from r1c1 to r12c6"))
    };
    list.list()?.iter().map(cell).collect()
}

fn read_effort(file: &Table) -> Result<Effort> {
    match (file.get("seconds"), file.get("work")) {
        (Some(_), Some(work)) => Err(work.error("`work` and `seconds` both say how long to think. Keep one.")),
        (None, Some(work)) => Ok(Effort::Work(work.within(1..=Effort::MOST_WORK as usize)? as u32)),
        (Some(value), None) => {
            let seconds = match value.data {
                Data::Float(seconds) => Some(seconds),
                Data::Integer(seconds) => Some(seconds as f64),
                _ => None,
            };
            seconds.and_then(Effort::seconds).ok_or_else(|| value.expected("a number above 0 and up to 3600"))
        }
        (None, None) => Ok(Effort::default()),
    }
}

impl Effort {
    pub const MOST_WORK: u32 = 1_000_000;

    /// `None` unless it is above 0 and at most an hour.
    pub fn seconds(seconds: f64) -> Option<Self> {
        (seconds > 0.0 && seconds <= 3600.0).then(|| Self::Time(Duration::from_secs_f64(seconds)))
    }
}

fn read_board(value: &Value) -> Result<(Board, Vec<char>)> {
    let picture = value.picture()?;
    let (mut board, mut letters) = (Board::default(), Vec::new());
    for (cell, label) in picture.cells() {
        let symbol = label.parse::<char>().ok();
        let creature = CREATURES.iter().find(|&&(known, _)| Some(known) == symbol).map(|&(_, creature)| creature);
        board[cell] = Some(match (creature, symbol) {
            (Some(creature), _) => creature,
            (None, Some(letter)) if letter.is_alphanumeric() => {
                if !letters.contains(&letter) {
                    letters.push(letter);
                }
                Piece::Colour(letters.iter().take_while(|&&known| known != letter).count() as u8)
            }
            _ => {
                let error = picture.error(cell, format!("{} at {cell} is not a piece.", quoted(label)));
                return Err(error.and("Use one letter for each colour, `*` pufferfish, `&` crab and `%` jellyfish."));
            }
        });
    }
    let too_many = letters.len() > *COLOURS.end();
    if too_many || letters.len() > MOST_COLOURS && case_twins(&letters).is_some() {
        let count = |cell: Cell| cells().filter(|&other| board[other] == board[cell]).count();
        let coloured = cells().filter(|&cell| matches!(board[cell], Some(Piece::Colour(_))));
        let rarest = coloured.min_by_key(|&cell| count(cell)).unwrap_or(Cell::new(0, 0));
        let reason = format!("The board has {} colours, but Bilge has at most {MOST_COLOURS}.", letters.len());
        let error = picture.error(rarest, reason).and(format!("They are {}.", all(&letters)));
        return Err(error.and("Use one letter, in one letter case, for each colour."));
    }
    Ok((board, letters))
}

/// Two letters that differ in case alone.
pub fn case_twins(letters: &[char]) -> Option<(char, char)> {
    let pairs = letters.iter().flat_map(|&a| letters.iter().map(move |&b| (a, b)));
    pairs.into_iter().find(|(a, b)| a < b && a.to_lowercase().eq(b.to_lowercase()))
}

fn all(letters: &[char]) -> String {
    listed(letters.iter().map(|letter| format!("`{letter}`")), "and")
}

impl Bilge {
    pub(super) fn symbol(&self, piece: Piece) -> char {
        match piece {
            Piece::Colour(colour) => self.letters[usize::from(colour)],
            _ => CREATURES.iter().find(|&&(_, known)| known == piece).map_or('?', |&(symbol, _)| symbol),
        }
    }

    /// The board and its rules as a puzzle file.
    pub(super) fn file(&self) -> String {
        let Rules { colours, water, scoring } = self.rules;
        let mut text = format!("kind = \"bilge\"\ncolours = {colours}\nwater = {water}\n");
        if scoring == Scoring::Pieces {
            text += "scoring = \"pieces\"\n";
        }
        text += "board = '''";
        for cell in cells() {
            text.extend((cell.column == 0).then_some('\n'));
            text.extend(self.board[cell].map(|piece| self.symbol(piece)));
        }
        text + "\n'''\n"
    }
}
