//! The file format of dials.

use hashbrown::HashSet;
use num_integer::Integer;
use unstuck_base::error::{Error, Result, Span};
use unstuck_base::file::{Data, Table, Value};
use unstuck_base::picture::{ANYTHING, Cell, EMPTY, HOLE, Picture};
use unstuck_base::words::{advice, counted, quoted};
use unstuck_engines::modular::MOST_PERIOD;

use super::scene::Drawing;
use super::{Control, Dials, Goal, Layout};

/// The limit on moves is the same.
const MOST_DIALS: usize = 4096;
const MOST_POSITIONS: usize = 10_000;
/// Of pairs of a move and a dial that it turns.
const MOST_EFFECTS: usize = 1_000_000;

/// What a list or a picture says of one dial.
#[derive(Clone)]
struct Word {
    text: String,
    span: Span,
}

impl Word {
    fn of(value: &Value) -> Result<Self> {
        let text = match &value.data {
            Data::Text(text) => text.trim().to_owned(),
            _ => value.integer()?.to_string(),
        };
        Ok(Self { text, span: value.span.clone() })
    }

    fn error(&self, reason: String) -> Error {
        Error::invalid(reason).at(self.span.clone())
    }

    fn amount(&self) -> Result<i64> {
        let reason = || format!("{} is not an amount to turn by. Write a whole number, or 0.", quoted(&self.text));
        if self.text == EMPTY { Ok(0) } else { self.text.replace('−', "-").parse().map_err(|_| self.error(reason())) }
    }
}

pub fn read(file: &Table) -> Result<Dials> {
    let start = file.require("start", "[0, 2, 1]")?;
    let layout = matches!(start.data, Data::Text(_)).then(|| start.picture()).transpose()?.map(|picture| {
        let cells = picture.cells().filter(|&(_, label)| label != HOLE).map(|(cell, _)| cell).collect();
        Layout { picture, cells }
    });
    let count = layout.as_ref().map_or_else(|| start.list().map(<[Value]>::len), |layout| Ok(layout.cells.len()))?;
    if !(1..=MOST_DIALS).contains(&count) {
        return Err(start.error(format!("A puzzle has 1 to {MOST_DIALS} dials, but `start` has {count}.")));
    }
    let (positions, names) = read_positions(file.require("positions", "4")?, count)?;
    let reversible = file.flag("reversible")?;
    let drawing = Drawing::read(file, layout.as_ref())?;
    let mut dials = Dials {
        positions,
        names,
        start: Vec::new(),
        goal: Goal::Same,
        controls: Vec::new(),
        reversible,
        layout,
        drawing,
    };
    let words = dials.one_a_dial(start, "`start`")?;
    dials.start = words.iter().enumerate().map(|(dial, word)| dials.position(dial, word)).collect::<Result<_>>()?;
    dials.goal = dials.read_goal(file.require("goal", "0")?)?;
    dials.controls = file.get("press").map_or(Ok(Vec::new()), |press| dials.read_press(press))?;
    if dials.controls.is_empty() || file.get("moves").is_some() {
        dials.read_moves(file.require("moves", "{ left = [1, 1, 0] }")?)?;
    }
    Ok(dials)
}

fn read_positions(value: &Value, count: usize) -> Result<(Vec<u32>, Vec<String>)> {
    let number = |value: &Value| value.within(1..=MOST_POSITIONS).map(|positions| positions as u32);
    let Data::List(items) = &value.data else { return Ok((vec![number(value)?; count], Vec::new())) };
    if items.first().is_some_and(|item| item.text().is_ok()) && items.len() <= MOST_POSITIONS {
        let (mut names, mut seen) = (Vec::new(), HashSet::new());
        for item in items {
            let name = item.text()?.trim();
            if !seen.insert(name.to_lowercase()) || [ANYTHING, "same", ""].contains(&name) {
                return Err(
                    item.error(format!("{} cannot name this position. Give it a name of its own.", quoted(name)))
                );
            }
            names.push(name.to_owned());
        }
        return Ok((vec![names.len() as u32; count], names));
    }
    if items.len() != count {
        let (has, dials) = (counted(items.len(), "item"), counted(count, "dial"));
        return Err(
            value.error(format!("`positions` has {has}, but `start` has {dials}. Give one number, or one a dial."))
        );
    }
    let positions: Vec<u32> = items.iter().map(number).collect::<Result<_>>()?;
    let period =
        positions.iter().try_fold(1, |period: u64, &n| Some(period.lcm(&n.into())).filter(|&p| p <= MOST_PERIOD));
    period
        .map(|_| (positions, Vec::new()))
        .ok_or_else(|| value.error(format!("The least common multiple of `positions` may be at most {MOST_PERIOD}.")))
}

impl Dials {
    fn one_a_dial(&self, value: &Value, what: &str) -> Result<Vec<Word>> {
        let words: Vec<Word> = match &value.data {
            Data::Text(_) => {
                let picture = value.picture()?;
                let shape = |picture: &Picture| (picture.rows, picture.columns, picture.holes());
                if let Some(Layout { picture: start, .. }) = &self.layout
                    && shape(start) != shape(&picture)
                {
                    let size = format!("{} of {}", counted(start.rows, "row"), counted(start.columns, "cell"));
                    return Err(value.error(format!(
                        "{what} must have the shape of `start`: {size}, with `#` in the same places."
                    )));
                }
                let cells = picture.cells().filter(|&(_, label)| label != HOLE);
                cells.map(|(cell, label)| Word { text: label.into(), span: picture.span(cell) }).collect()
            }
            _ => value.list()?.iter().map(Word::of).collect::<Result<_>>()?,
        };
        if words.len() != self.positions.len() {
            let (has, dials) = (counted(words.len(), "item"), counted(self.positions.len(), "dial"));
            return Err(value.error(format!("{what} has {has}, but `start` has {dials}. Give one for each dial.")));
        }
        Ok(words)
    }

    fn named(&self, text: &str) -> Option<u32> {
        let exact = self.names.iter().position(|name| name == text);
        exact.or_else(|| self.names.iter().position(|name| name.eq_ignore_ascii_case(text))).map(|at| at as u32)
    }

    fn position(&self, dial: usize, word: &Word) -> Result<u32> {
        let (positions, typed) = (self.positions[dial], &word.text);
        if self.names.is_empty() {
            typed.parse().ok().filter(|at| *at < positions).ok_or_else(|| {
                let error = word.error(format!("There is no position {} for {}.", quoted(typed), self.dial(dial)));
                let error = error.and(format!(
                    "Its {} are counted from 0 to {}.",
                    counted(positions, "position"),
                    positions - 1
                ));
                match typed.parse::<i64>() {
                    Ok(_) => error,
                    Err(_) if typed.contains(',') => error.and("A list stands in square brackets: `[0, 1]`."),
                    Err(_) => error.and("Write numbers, such as 1 for a light that is on and 0 for one that is off."),
                }
            })
        } else {
            self.named(typed).ok_or_else(|| {
                let error = word.error(format!("{} is not one of the names in `positions`.", quoted(typed)));
                error.and(advice(typed, self.names.iter().map(String::as_str)))
            })
        }
    }

    fn read_goal(&self, value: &Value) -> Result<Goal> {
        let is_one_position = |word: &Word| {
            let is_word = !word.text.contains(|c: char| c.is_whitespace() || c.is_ascii_digit() || c == '?');
            let is_lone = word.text.chars().count() == 1 || is_word && word.text.chars().count() != self.start.len();
            value.integer().is_ok() || is_lone || self.named(&word.text).is_some()
        };
        let words = match Word::of(value) {
            Ok(word) if word.text.eq_ignore_ascii_case("same") => return Ok(Goal::Same),
            Ok(word) if is_one_position(&word) => vec![word; self.start.len()],
            _ => self.one_a_dial(value, "`goal`")?,
        };
        let goal =
            |(dial, word): (usize, &Word)| (word.text != ANYTHING).then(|| self.position(dial, word)).transpose();
        let goals = words.iter().enumerate().map(goal).collect::<Result<_>>();
        goals.map(Goal::Each).map_err(|error| error.and("The goal may also be \"same\", or `?` for a free dial."))
    }

    fn control(&self, name: String, cell: Option<Cell>, amounts: impl Iterator<Item = (usize, i64)>) -> Control {
        let wrapped = amounts.map(|(dial, amount)| (dial, amount.rem_euclid(self.positions[dial].into()) as u32));
        Control { name, cell, effect: wrapped.filter(|&(_, by)| by != 0).collect() }
    }

    fn read_press(&self, value: &Value) -> Result<Vec<Control>> {
        let Some(Layout { picture: board, cells }) = &self.layout else {
            return Err(value.error("`press` needs `start` to be a picture. With a list, give [moves]."));
        };
        let press = value.picture()?;
        if press.rows % 2 == 0 || press.columns % 2 == 0 {
            let error = value.error("`press` has no middle cell to stand for the pressed one.");
            return Err(error.and("Add a row or column of 0, so that both its sides are odd."));
        }
        let mut around: Vec<(isize, isize, i64)> = Vec::new();
        for (cell, label) in press.cells().filter(|&(_, label)| label != HOLE) {
            let amount = Word { text: label.into(), span: press.span(cell) }.amount()?;
            let offset = |at: usize, side: usize| at as isize - side as isize / 2;
            around.extend((amount != 0).then_some((
                offset(cell.row, press.rows),
                offset(cell.column, press.columns),
                amount,
            )));
        }
        if around.len() * cells.len() > MOST_EFFECTS {
            return Err(value.error(format!("All presses together may turn at most {MOST_EFFECTS} dials.")));
        }
        let control = |&cell: &Cell| {
            let reached = around.iter().filter_map(|&(down, right, amount)| {
                Some((cells.binary_search(&board.beside(cell, down, right)?).ok()?, amount))
            });
            self.control(cell.to_string(), Some(cell), reached)
        };
        Ok(cells.iter().map(control).collect())
    }

    fn read_moves(&mut self, moves: &Value) -> Result<()> {
        let entries = moves.table()?.entries();
        if !(1..=MOST_DIALS).contains(&(entries.len() + self.controls.len())) {
            return Err(
                moves.error(format!("A puzzle has 1 to {MOST_DIALS} moves, each a line such as `left = [1, 1, 0]`."))
            );
        }
        let mut taken: HashSet<String> = self.controls.iter().map(|control| control.name.clone()).collect();
        for (name, amounts) in entries {
            if crate::KIND.has_key(name) && !name.eq_ignore_ascii_case("press") && amounts.list().is_err() {
                return Err(name.stands_inside("moves"));
            }
            if !taken.insert(name.to_string()) || self.reversible && !taken.insert(format!("{} back", name.as_str())) {
                return Err(name.error(format!("The name of the move {} is taken. Give it another.", quoted(name))));
            }
            let words = self.one_a_dial(amounts, &format!("The move {}", quoted(name)))?;
            let amounts: Vec<i64> = words.iter().map(Word::amount).collect::<Result<_>>()?;
            self.controls.push(self.control(name.to_string(), None, amounts.into_iter().enumerate()));
        }
        Ok(())
    }
}
