//! The ways in which puzz.link packs clues into letters, as robx/pzprjs defines them.

use serde_json::Value as Json;
use unstuck_base::error::{Error, Result};
use unstuck_base::picture::{EMPTY, HOLE, Picture};
use unstuck_base::words::quoted;

#[derive(Clone, Copy, PartialEq)]
enum Clue {
    None,
    /// Shown as `?`.
    Unknown,
    Number(usize),
}

pub struct Clues<'a> {
    rest: std::str::Chars<'a>,
    width: usize,
    height: usize,
}

pub fn cut_short() -> Error {
    Error::invalid("This address ends before its puzzle does. Copy the whole of it, on one line.")
}

fn stray(letter: char) -> Error {
    Error::invalid(format!(
        "This address has {} where no clue is written so. Copy it afresh.",
        quoted(&letter.to_string())
    ))
}

fn digit(letter: char, radix: u32) -> Result<usize> {
    let digit = letter.to_digit(radix).filter(|_| !letter.is_ascii_uppercase());
    digit.map(|digit| digit as usize).ok_or_else(|| stray(letter))
}

impl<'a> Clues<'a> {
    pub fn new(packed: &'a str, width: usize, height: usize) -> Self {
        Self { rest: packed.trim_end_matches('/').chars(), width, height }
    }

    pub fn finish(self) -> Result<()> {
        if self.rest.as_str().is_empty() {
            return Ok(());
        }
        Err(Error::invalid(
            "This address has more clues than its board has room for. Copy it afresh, with nothing after it.",
        ))
    }

    /// Reads one of an entry's `link.parts`, and gives the values of its fields.
    pub fn unpack(&mut self, part: &Json) -> Result<Vec<(String, Json)>> {
        let word = |key: &str| part[key].as_str();
        if part["optional"] == true && self.rest.as_str().is_empty() {
            return Ok(Vec::new());
        }
        let (cells, field) = (self.width * self.height, word("field").unwrap_or_default().to_owned());
        let label = |clue: Clue| match clue {
            Clue::None => EMPTY.to_owned(),
            Clue::Unknown => word("unknown").unwrap_or("?").to_owned(),
            Clue::Number(number) => part["labels"][number].as_str().map_or_else(|| number.to_string(), str::to_owned),
        };
        let (labels, width): (Vec<String>, usize) = match word("packing").unwrap_or_default() {
            "count" => return Ok(vec![(field, self.count()?.into())]),
            "margins" => return self.margins(part),
            "sums" => (self.sums()?, self.width + 1),
            "regions" => (self.regions()?, self.width),
            packing => {
                let read = match packing {
                    "numbers" => Self::number,
                    "fours" => Self::four,
                    "marks" => Self::mark,
                    "thirds" => Self::thirds,
                    _ => return Err(Error::bug(format!("knows no packing {packing}"))),
                };
                (self.run_of(cells, read)?.into_iter().map(label).collect(), self.width)
            }
        };
        let rows: Vec<Vec<String>> = labels.chunks(width).map(<[String]>::to_vec).collect();
        Ok(vec![(field, Picture::written(&rows).into())])
    }

    fn letter(&mut self) -> Result<char> {
        self.rest.next().ok_or_else(cut_short)
    }

    fn run_of(&mut self, length: usize, read: fn(&mut Self, &mut Vec<Clue>) -> Result<()>) -> Result<Vec<Clue>> {
        let mut clues = Vec::new();
        while clues.len() < length {
            read(self, &mut clues)?;
        }
        clues.truncate(length);
        Ok(clues)
    }

    /// A hexadecimal number, with a sign in front where it has several digits; or `g` to `z` for 1 to 20 empty cells.
    fn number(&mut self, clues: &mut Vec<Clue>) -> Result<()> {
        let (digits, offset) = match self.letter()? {
            '-' => (2, 0),
            '+' => (3, 0),
            '=' => (3, 4096),
            '%' | '@' => (3, 8192),
            letter => {
                match if letter == '.' { None } else { Some(digit(letter, 36)?) } {
                    None => clues.push(Clue::Unknown),
                    Some(number @ ..16) => clues.push(Clue::Number(number)),
                    Some(gap) => clues.resize(clues.len() + gap - 15, Clue::None),
                }
                return Ok(());
            }
        };
        let number = (0..digits).try_fold(0, |number, _| Ok::<_, Error>(16 * number + digit(self.letter()?, 16)?))?;
        clues.push(Clue::Number(number + offset));
        Ok(())
    }

    /// 0 to 4, with up to two empty cells after it in the same letter.
    fn four(&mut self, clues: &mut Vec<Clue>) -> Result<()> {
        let (clue, gap) = match self.letter()? {
            '.' => (Clue::Unknown, 0),
            letter @ ('0'..='9' | 'a'..='e') => digit(letter, 16).map(|it| (Clue::Number(it % 5), it / 5))?,
            letter @ 'g'..='z' => (Clue::None, digit(letter, 36)? - 16),
            other => return Err(stray(other)),
        };
        clues.push(clue);
        clues.resize(clues.len() + gap, Clue::None);
        Ok(())
    }

    /// A mark or none, with up to 17 empty cells after it.
    fn mark(&mut self, clues: &mut Vec<Clue>) -> Result<()> {
        let packed = digit(self.letter()?, 36)?;
        clues.push(if packed < 18 { Clue::Number(0) } else { Clue::None });
        clues.resize(clues.len() + packed % 18, Clue::None);
        Ok(())
    }

    /// Three cells, each one of three things.
    fn thirds(&mut self, clues: &mut Vec<Clue>) -> Result<()> {
        let packed = digit(self.letter()?, 27)?;
        clues.extend([9, 3, 1].map(|place| Clue::Number(packed / place % 3)));
        Ok(())
    }

    fn count(&mut self) -> Result<usize> {
        let (count, rest) = self.rest.as_str().split_once('/').unwrap_or((self.rest.as_str(), ""));
        self.rest = rest.chars();
        count.parse().map_err(|_| Error::invalid(format!("This address has {} where a number belongs.", quoted(count))))
    }

    /// The fields in `above` have a clue for each column, and then those in `beside` one for each row.
    fn margins(&mut self, part: &Json) -> Result<Vec<(String, Json)>> {
        let keys = |side: &str, length: usize| {
            part[side].as_array().into_iter().flatten().filter_map(move |key| Some((key.as_str()?.to_owned(), length)))
        };
        let fields: Vec<(String, usize)> = keys("above", self.width).chain(keys("beside", self.height)).collect();
        let mut clues = self.run_of(fields.iter().map(|field| field.1).sum(), Self::number)?.into_iter();
        let value = |clue| if let Clue::Number(number) = clue { number.into() } else { part["none"].clone() };
        Ok(fields.into_iter().map(|(key, length)| (key, clues.by_ref().take(length).map(value).collect())).collect())
    }

    fn bits(&mut self, length: usize) -> Result<Vec<bool>> {
        let mut bits = Vec::new();
        while bits.len() < length {
            let packed = digit(self.letter()?, 32)?;
            bits.extend([16, 8, 4, 2, 1].map(|bit| packed & bit != 0));
        }
        Ok(bits)
    }

    /// The borders to the right of each cell, and then those below.
    fn regions(&mut self) -> Result<Vec<String>> {
        let (width, height) = (self.width, self.height);
        let (right, below) = (self.bits((width - 1) * height)?, self.bits(width * (height - 1))?);
        let (mut labels, mut regions) = (vec![String::new(); width * height], 0_usize);
        for first in 0..labels.len() {
            if !labels[first].is_empty() {
                continue;
            }
            regions += 1;
            let label = ('A'..='Z').chain('a'..='z').nth(regions - 1).map_or_else(|| regions.to_string(), String::from);
            let mut stack = vec![first];
            while let Some(cell) = stack.pop() {
                if labels[cell].is_empty() {
                    labels[cell].clone_from(&label);
                    let (row, column) = (cell / width, cell % width);
                    stack.extend((column + 1 < width && !right[cell - row]).then(|| cell + 1));
                    stack.extend((column > 0 && !right[cell - row - 1]).then(|| cell - 1));
                    stack.extend((row + 1 < height && !below[cell]).then(|| cell + width));
                    stack.extend((row > 0 && !below[cell - width]).then(|| cell - width));
                }
            }
        }
        Ok(labels)
    }

    /// Empty where there is none.
    fn sum(&mut self) -> Result<String> {
        Ok(match self.letter()? {
            '-' | '0' => String::new(),
            capital @ 'A'..='Z' => (digit(capital.to_ascii_lowercase(), 36)? + 10).to_string(),
            letter => digit(letter, 20)?.to_string(),
        })
    }

    /// Blocks with a sum down and one across, and then the sums above and beside the board.
    fn sums(&mut self) -> Result<Vec<String>> {
        let block = |down: String, across: String| {
            if down.is_empty() && across.is_empty() { HOLE.to_owned() } else { format!("{down}\\{across}") }
        };
        let (width, mut inner) = (self.width, Vec::new());
        while inner.len() < width * self.height {
            match self.rest.clone().next().ok_or_else(cut_short)? {
                'k'..='z' => inner.resize(inner.len() + digit(self.letter()?, 36)? - 19, EMPTY.to_owned()),
                '.' => inner.push(self.letter().map(|_| HOLE.to_owned())?),
                _ => inner.push(block(self.sum()?, self.sum()?)),
            }
        }
        let mut labels = vec![HOLE.to_owned()];
        for first in &inner[..width] {
            labels.push(block(if first == EMPTY { self.sum()? } else { String::new() }, String::new()));
        }
        for row in inner.chunks(width).take(self.height) {
            labels.push(block(String::new(), if row[0] == EMPTY { self.sum()? } else { String::new() }));
            labels.extend_from_slice(row);
        }
        Ok(labels)
    }
}
